//! One visit, from its arrival to its departure: a viewer, a download or the list of names.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Wake, Waker};
use std::time::{Duration, Instant};

use humantime::format_duration;
use tokio::sync::oneshot;
use tokio::time::sleep_until;

use super::cache::weight;
use super::catalogue::VisitorsPick;
use super::channel::{Cutoff, SessionChannel};
use super::departure::{Attended, Departure};
use super::invitation::Invitation;
use super::lender::Lender;
use super::locker::Locker;
use super::log::quoted;
use super::shelf;
use super::site::Site;
use super::terminal::Terminal;
use crate::document::Document;
use crate::file::{Error, MOST_LISTED, Result, count};
use crate::job::{Workers, give_way};
use crate::puzzle::{Report, Standing, without_answer};
use crate::replay::{Origin, Replay, Source, TOUR, to_checked_ron};
use crate::timeline::Address;
use crate::tui::term::{self, Inbox, LoopEnd, Profile};
use crate::tui::viewer::Viewer;
use crate::tui::{Joining, Start, Visit, Visitor};

/// Packing a replay takes about this many times the memory of the replay itself.
const PACKING_COST: usize = 4;

/// All that a client has said by the time it asks for something.
pub struct Caller {
    pub site: Arc<Site>,
    pub peer: SocketAddr,
    /// Who logged in and how, fit for the log.
    pub login: String,
    /// The user name as it was sent, without the code.
    pub user: String,
    pub invitation: Invitation,
    pub command: String,
    pub variables: HashMap<&'static str, String>,
    pub channel: Arc<SessionChannel>,
    pub inbox: Inbox,
}

/// Wakes a viewer for the host. Someone who is watching a host at work isn't idle.
struct HostActivity {
    viewer: Waker,
    last: Mutex<Instant>,
}

impl Wake for HostActivity {
    fn wake(self: Arc<Self>) {
        *self.last.lock().unwrap_or_else(PoisonError::into_inner) = Instant::now();
        self.viewer.wake_by_ref();
    }
}

impl Caller {
    pub async fn visit(self) {
        let site = Arc::clone(&self.site);
        let channel = Arc::clone(&self.channel);
        let peer = self.peer;
        let seat = match site.visitors.take(peer.ip()) {
            Ok(seat) => seat,
            Err(refusal) => {
                site.log.line(format_args!("{peer} was turned away: {refusal}"));
                drop(self);
                channel.close(Some(&Error::new(refusal).to_string()), 1).await;
                return;
            }
        };
        site.log.line(format_args!("{peer} arrived: {}", self.description()));
        let arrived = Instant::now();
        let waker = channel.remote.waker();
        let locker = Locker::new(Arc::clone(&site), peer.ip(), self.invitation.clone(), waker);
        let locker = Arc::new(locker);
        let attended = self.supervise(Arc::clone(&locker)).await;
        let mut departure = Departure::of(attended, channel.cutoff(), &site);
        if channel.cutoff() != Some(Cutoff::Closing) {
            departure.add_words(locker.reminder());
        }

        // The seat is freed first, so that whoever sees the end can come straight back.
        drop(seat);
        let stay = format_duration(Duration::from_secs(arrived.elapsed().as_secs()));
        site.log.line(format_args!("{peer} left after {stay}: {}", departure.reason));
        channel.close(departure.last_words.as_deref(), departure.status).await;
    }

    /// Runs the visit on a thread of its own, and cuts it off if it is idle or the server stops.
    async fn supervise(self, locker: Arc<Locker>) -> Result<Attended> {
        let site = Arc::clone(&self.site);
        let channel = Arc::clone(&self.channel);
        let host = HostActivity { viewer: channel.remote.waker(), last: Instant::now().into() };
        let host = Arc::new(host);
        let host_waker = Waker::from(Arc::clone(&host));
        let (report, mut reported) = oneshot::channel();
        // If the thread can't start, or panics, `report` is dropped unsent.
        let _ = std::thread::Builder::new().name("visitor".into()).spawn(move || {
            let _ = report.send(self.attend(host_waker, locker));
        });

        let idle_at = || {
            let last = *host.last.lock().unwrap_or_else(PoisonError::into_inner);
            channel.remote.last_input().map_or(last, |input| input.max(last)) + site.limits.idle
        };
        let attended = loop {
            let is_open = channel.cutoff().is_none();
            tokio::select! {
                attended = &mut reported => break attended,
                () = site.closing(), if is_open => channel.cut(Cutoff::Closing),
                () = sleep_until(idle_at().into()), if is_open && channel.has_terminal() => {
                    if idle_at() <= Instant::now() {
                        channel.cut(Cutoff::Idle);
                    }
                }
            }
        };
        attended
            .unwrap_or_else(|_| Ok(Attended::Watched(LoopEnd::Panic("its thread failed".into()))))
    }

    fn description(&self) -> String {
        let (columns, rows) = self.channel.size();
        let terminal = match self.variables.get("TERM").filter(|_| self.channel.has_terminal()) {
            Some(term) => format!("{columns}x{rows} {}", quoted(term)),
            None => "no terminal".into(),
        };
        let asks = if self.command.is_empty() { "nothing".into() } else { quoted(&self.command) };
        format!("user {}, {terminal}, naming {asks}", self.login)
    }

    /// Runs on the visitor's own thread.
    fn attend(self, host_waker: Waker, locker: Arc<Locker>) -> Result<Attended> {
        let limit = self.site.limits.command_bytes;
        if self.command.len() > limit {
            return Err(Error::new(format!("that name is too long: the limit is {limit} bytes")));
        }
        if !self.channel.has_terminal() {
            give_way();
        }
        if let Some(work) = self.site.shelf.get(&self.command, Instant::now()) {
            return self.send_work(&work);
        }
        let (choice, frame) = self.choose()?;
        let lender = Arc::new(Lender::new(Arc::clone(&self.site), self.peer));
        if self.channel.has_terminal() {
            let start = self.start(&choice, frame, &lender, host_waker, locker)?;
            self.watch(start, &lender).map(Attended::Watched)
        } else if self.command.is_empty() {
            self.send_names()
        } else if frame.is_none() {
            self.send_replay(&choice, &lender)
        } else {
            Err(Error::new("a frame can be shown only on a terminal")
                .help("use `ssh -t` to watch, or leave out the frame to download the replay"))
        }
    }

    fn choose(&self) -> Result<(VisitorsPick, Option<Address>)> {
        if self.command.is_empty() {
            return Ok((self.site.catalogue.front(), None));
        }
        self.site.catalogue.choose(&self.command).map_err(|error| {
            if !shelf::is_a_name(&self.command) {
                return error;
            }
            let life = format_duration(self.site.limits.shelf_life);
            Error::new("there is no such work here")
                .help(format!("it is kept for {life}, and only while the server runs"))
        })
    }

    fn open(&self, choice: &VisitorsPick, lender: &Lender) -> Result<Document> {
        match choice {
            VisitorsPick::List => lender.open(&Source::Replay(Origin::Bundled(TOUR))),
            VisitorsPick::Stored(source) => lender.open(source),
            VisitorsPick::Live => match self.site.catalogue.host().and_then(|host| host.document())
            {
                Some(document) => Ok(Document::clone(&document)),
                None => Err(Error::new("the host hasn't opened anything yet; try again")),
            },
        }
    }

    fn send_names(&self) -> Result<Attended> {
        let listed = self.site.catalogue.names();
        self.channel.send((listed.names.join("\n") + "\n").as_bytes())?;
        let warning = format!(
            "warning: only {MOST_LISTED} of the served replays are listed; the rest open too"
        );
        Ok(Attended::Downloaded(listed.is_cut.then_some(warning)))
    }

    /// Sends what `ruminate pack` would write, but never the answer to the host's puzzle.
    fn send_replay(&self, choice: &VisitorsPick, lender: &Lender) -> Result<Attended> {
        let document = self.open(choice, lender)?;
        let mut replay = document.to_save();
        if *choice == VisitorsPick::Live {
            replay = without_answer(&replay);
        }
        self.send_packed(&replay, weight(&document))
    }

    fn send_work(&self, work: &shelf::Shelved) -> Result<Attended> {
        if self.channel.has_terminal() {
            return Err(Error::new("that is a download").help("use `ssh -T`, and `> FILE.ron`"));
        }
        let sent = self.send_packed(&work.replay, work.bytes)?;
        work.receipt.sign();
        Ok(sent)
    }

    /// `bytes` is about how much memory `replay` takes.
    fn send_packed(&self, replay: &Replay, bytes: usize) -> Result<Attended> {
        let Some(_charge) = self.site.downloads.try_charge(PACKING_COST * bytes) else {
            return Err(Error::new("the server is busy with other downloads; try again later"));
        };
        let text = to_checked_ron(&replay.packed(), self.command.as_ref(), &self.channel.progress)?;
        self.channel.send(text.as_bytes())?;
        Ok(Attended::Downloaded(None))
    }

    fn watch(self, start: Start, lender: &Lender) -> Result<LoopEnd> {
        if self.variables.get("TERM").is_some_and(|term| term == "dumb") {
            return Err(Error::new("TERM is dumb, and the viewer has to move the cursor")
                .help("`ssh -T` with a replay's name downloads it"));
        }
        let profile = Profile::detect(|name| self.variables.get(name).cloned());
        let window = term::window(self.channel.size());
        let mut viewer = Viewer::new(start, profile.glyphs, window, Instant::now());
        if self.channel.is_too_large() {
            let (columns, rows) = self.site.limits.window;
            viewer.say(format!("The limit for a visitor's window is {columns}x{rows}."));
        }
        let mut terminal = Terminal::new(&self.channel, lender, &self.site.rota);
        let outcome = term::run_over(&mut terminal, self.inbox, &mut viewer, profile).outcome;
        if let (LoopEnd::Exit(_), Some(cutoff)) = (&outcome, self.channel.cutoff()) {
            viewer.shelve_unsaved_work(cutoff != Cutoff::HungUp);
        }
        Ok(outcome)
    }

    fn start(
        &self,
        choice: &VisitorsPick,
        frame: Option<Address>,
        lender: &Arc<Lender>,
        host_waker: Waker,
        locker: Arc<Locker>,
    ) -> Result<Start> {
        let follows = *choice == VisitorsPick::Live && frame.is_none();
        let catalogue = &self.site.catalogue;
        let document = self.open(choice, lender)?;
        let budget = lender.budget().clone();
        let lender = Arc::clone(lender);
        let start = Start {
            frame,
            paused: frame.is_some(),
            folder: catalogue.folder().map(Into::into),
            access: catalogue.access().clone(),
            drafts: None,
            workers: Workers::on(self.site.pool.clone()),
            visit: Some(Visit {
                opener: Arc::new(move |source, _| lender.open(source)),
                limits: self.site.limits.document,
                budget,
                downloads: locker,
                visitor: self.visitor(follows, host_waker),
            }),
            ..Start::new(document)
        };
        Ok(if *choice == VisitorsPick::List { start.listing() } else { start })
    }

    fn visitor(&self, follows: bool, waker: Waker) -> Visitor {
        let site = Arc::clone(&self.site);
        let invitation = self.invitation.clone();
        let link = move |source: Option<&Source>, frame| {
            invitation.to_frame(&site.catalogue.link_name(source, frame), frame)
        };
        let site = Arc::clone(&self.site);
        let who = format!("{} user {}", self.peer, quoted(&self.user));
        let puzzle_log = move |report: &Report| site.log.line(format!("{who} {}", result(report)));
        let host = self.site.catalogue.host().cloned();
        Visitor {
            link: Arc::new(link),
            puzzle_log: Arc::new(puzzle_log),
            host: host.map(|broadcast| Joining {
                broadcast,
                user: self.user.clone(),
                waker,
                follows,
            }),
        }
    }
}

/// How a puzzle was finished, for the log.
fn result(report: &Report) -> String {
    let puzzle = quoted(&report.puzzle);
    match report.standing {
        Standing::Solved => format!("solved {puzzle} in {}", count(report.tries, "try")),
        _ => format!("gave up {puzzle} after {}", count(report.tries, "try")),
    }
}

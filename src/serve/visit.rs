//! One visit, from its arrival to its departure: a viewer, a download or the list of names.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Wake, Waker};
use std::time::{Duration, Instant};

use humantime::format_duration;
use tokio::sync::oneshot;
use tokio::time::sleep_until;

use super::Site;
use super::catalogue::Choice;
use super::channel::{Cutoff, SessionChannel};
use super::invitation::Invitation;
use super::log::quoted;
use crate::document::Document;
use crate::file::{Error, Result, printable};
use crate::job::{Workers, give_way};
use crate::replay::{Origin, Source, TOUR, to_checked_ron};
use crate::timeline::Address;
use crate::tui::term::{self, HANGUP_STATUS, Inbox, Outcome, Profile};
use crate::tui::viewer::Viewer;
use crate::tui::{Start, Visit};

/// All that a client has said by the time it asks for something.
pub struct Guest {
    pub site: Arc<Site>,
    pub peer: SocketAddr,
    /// Fit for the log.
    pub user: String,
    pub invitation: Invitation,
    pub command: String,
    pub variables: HashMap<&'static str, String>,
    pub line: Arc<SessionChannel>,
    pub inbox: Inbox,
}

/// How a visit ended.
struct Departure {
    status: u8,
    /// For the log.
    reason: String,
    /// For the visitor.
    last_words: Option<String>,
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

impl Guest {
    pub async fn visit(self) {
        let (site, line, peer) = (Arc::clone(&self.site), Arc::clone(&self.line), self.peer);
        let seat = match site.visitors.take(peer.ip()) {
            Ok(seat) => seat,
            Err(refusal) => {
                site.log.line(format_args!("{peer} was turned away: {refusal}"));
                drop(self);
                return line.close(Some(&Error::new(refusal).to_string()), 1).await;
            }
        };
        site.log.line(format_args!("{peer} arrived: {}", self.description()));
        let arrived = Instant::now();
        let host = Arc::new(HostActivity { viewer: line.remote.waker(), last: arrived.into() });
        let (report, mut reported) = oneshot::channel();
        let waker = Waker::from(Arc::clone(&host));
        // If it can't start, or panics, `report` is dropped unsent.
        let _ = std::thread::Builder::new().name("visitor".into()).spawn(move || {
            let _ = report.send(self.attend(waker));
        });

        let idle_at = || {
            let last = *host.last.lock().unwrap_or_else(PoisonError::into_inner);
            line.remote.last_input().map_or(last, |input| input.max(last)) + site.limits.idle
        };
        let ended = loop {
            let is_whole = line.cause_of_cut().is_none();
            tokio::select! {
                ended = &mut reported => break ended,
                () = site.closing(), if is_whole => line.cut(Cutoff::Closing),
                () = sleep_until(idle_at().into()), if is_whole && line.has_terminal() => {
                    if idle_at() <= Instant::now() {
                        line.cut(Cutoff::Idle);
                    }
                }
            }
        };
        let ended = ended.unwrap_or_else(|_| Ok(Some(Outcome::Panic("its thread failed".into()))));
        let Departure { status, reason, last_words } = Departure::of(ended, &line, &site);
        let stay = format_duration(Duration::from_secs(arrived.elapsed().as_secs()));
        // First, so that whoever sees the end can come straight back.
        drop(seat);
        site.log.line(format_args!("{peer} left after {stay}: {reason}"));
        line.close(last_words.as_deref(), status).await;
    }

    fn description(&self) -> String {
        let (columns, rows) = self.line.size();
        let terminal = match self.variables.get("TERM").filter(|_| self.line.has_terminal()) {
            Some(term) => format!("{columns}x{rows} {}", quoted(term)),
            None => "no terminal".into(),
        };
        let asks = if self.command.is_empty() { "nothing".into() } else { quoted(&self.command) };
        format!("user {}, {terminal}, naming {asks}", self.user)
    }

    /// On the visitor's own thread. Only a viewer has an outcome.
    fn attend(self, host_waker: Waker) -> Result<Option<Outcome>> {
        let (catalogue, limit) = (&self.site.catalogue, self.site.limits.command_bytes);
        if self.command.len() > limit {
            return Err(Error::new(format!("that name is too long: the limit is {limit} bytes")));
        }
        let named = (!self.command.is_empty()).then(|| catalogue.choose(&self.command));
        let named = named.transpose()?;
        if self.line.has_terminal() {
            let (choice, frame) = named.unwrap_or_else(|| (catalogue.front(), None));
            return self.watch(&choice, frame, host_waker).map(Some);
        }
        give_way();
        let text = match named {
            None => catalogue.names().iter().map(|name| format!("{}\n", printable(name))).collect(),
            Some((choice, None)) => self.packed(&choice)?,
            Some((_, Some(_))) => {
                return Err(Error::new("a frame can be shown only on a terminal")
                    .help("use `ssh -t` to watch, or leave out the frame to download the replay"));
            }
        };
        self.line.send(text.as_bytes())?;
        Ok(None)
    }

    fn open(&self, choice: &Choice) -> Result<Document> {
        let catalogue = &self.site.catalogue;
        match choice {
            Choice::List => catalogue.open(&Source::Replay(Origin::Bundled(TOUR))),
            Choice::Stored(source) => catalogue.open(source),
            Choice::Live => match catalogue.host().and_then(|host| host.latest()) {
                Some((document, _)) => Ok(Document::clone(&document)),
                None => Err(Error::new("the host hasn't opened anything yet; try again")),
            },
        }
    }

    /// As `ruminate pack` writes it.
    fn packed(&self, choice: &Choice) -> Result<String> {
        let replay = self.open(choice)?.to_save().packed();
        to_checked_ron(&replay, self.command.as_ref(), &self.line.progress)
    }

    fn watch(self, choice: &Choice, frame: Option<Address>, host_waker: Waker) -> Result<Outcome> {
        if self.variables.get("TERM").is_some_and(|term| term == "dumb") {
            return Err(Error::new("TERM is dumb, and the viewer has to move the cursor")
                .help("`ssh -T` with a replay's name downloads it"));
        }
        let start = self.start(choice, frame, host_waker)?;
        let profile = Profile::detect(|name| self.variables.get(name).cloned());
        let window = term::window(self.line.size());
        let mut viewer = Viewer::new(start, profile.glyphs, window, Instant::now());
        if self.line.is_too_large() {
            let (columns, rows) = self.site.limits.window;
            viewer.say(format!("The limit for a visitor's window is {columns}x{rows}."));
        }
        Ok(term::run_over(&mut &*self.line, self.inbox, &mut viewer, profile).outcome)
    }

    fn start(&self, choice: &Choice, frame: Option<Address>, host_waker: Waker) -> Result<Start> {
        let catalogue = &self.site.catalogue;
        let follows = matches!(choice, Choice::Live) && frame.is_none();
        let (site, invitation) = (Arc::clone(&self.site), self.invitation.clone());
        let link = move |source: Option<&Source>, frame| {
            invitation.to_frame(&site.catalogue.name_of(source), frame)
        };
        let site = Arc::clone(&self.site);
        let start = Start {
            frame,
            paused: frame.is_some(),
            folder: catalogue.folder().map(Into::into),
            access: catalogue.access().clone(),
            drafts: None,
            link: Some(Arc::new(link)),
            visit: Some(Visit {
                opener: Arc::new(move |source, _| site.catalogue.open(source)),
                limits: self.site.limits.document,
                workers: Workers::on(self.site.pool.clone()),
                host: catalogue.host().map(|host| (host.clone(), host_waker, follows)),
            }),
            ..Start::new(self.open(choice)?)
        };
        Ok(if matches!(choice, Choice::List) { start.listing() } else { start })
    }
}

impl Departure {
    fn of(ended: Result<Option<Outcome>>, line: &SessionChannel, site: &Site) -> Self {
        let quietly =
            |status, reason: &str| Self { status, reason: reason.into(), last_words: None };
        match (ended, line.cause_of_cut()) {
            (Ok(Some(Outcome::Panic(message))), _) => Self {
                status: 101,
                reason: format!("ruminate has a bug: {message}"),
                last_words: Some("ruminate has a bug, which has ended your visit. Sorry.".into()),
            },
            (Ok(None), _) => quietly(0, "downloaded"),
            (Err(error), None | Some(Cutoff::EndOfInput)) => Self {
                status: 1,
                reason: error.summary(),
                last_words: Some(site.catalogue.without_paths(&error.to_string())),
            },
            (Ok(Some(Outcome::Exit(0))), None | Some(Cutoff::HungUp | Cutoff::EndOfInput)) => {
                quietly(0, "quit")
            }
            (Ok(_), None) | (_, Some(Cutoff::HungUp)) => quietly(HANGUP_STATUS, "hung up"),
            (ended, Some(cut)) => {
                let limits = &site.limits;
                let reason = match cut {
                    Cutoff::EndOfInput | Cutoff::HungUp => "the input came to its end".into(),
                    Cutoff::Stalled => {
                        format!("nothing was read for {}", format_duration(limits.stall))
                    }
                    Cutoff::Flooded => "keys came far faster than they could be handled".into(),
                    Cutoff::Idle => format!("idle for {}", format_duration(limits.idle)),
                    Cutoff::Closing if site.catalogue.host().is_some() => {
                        "the host has left".into()
                    }
                    Cutoff::Closing => "the server has stopped".into(),
                };
                let is_clean = ended.is_ok() && matches!(cut, Cutoff::EndOfInput | Cutoff::Closing);
                let last_words = Some(format!("The visit is over: {reason}."));
                Self { status: (!is_clean).into(), reason, last_words }
            }
        }
    }
}

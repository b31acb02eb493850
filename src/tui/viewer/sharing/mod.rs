//! A viewer's part in watching together: as the host, as a visitor, or neither.

mod broadcast;
mod card;
mod follower;
mod host;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub use broadcast::Broadcast;
pub use card::{Gate, Invite, WayToJoin};
pub use follower::{HostAt, Joining};
pub use host::{Hosting, LinkMaker};

use crate::file::Result;
use crate::job::Workers;
use crate::puzzle::{Report, Standing};
use crate::scene::ColourRole;
use crate::tui::layers::{CommandResult, Next, Step};
use crate::tui::modes::pupils::Class;
use crate::tui::stage::{DocumentId, Followed, Stage};
use crate::tui::widgets::text::clipped;
use card::Card;
use follower::{Guest, HostEvent};
use host::{Host, news_since};

/// It is told of each puzzle that a visitor finishes.
pub type PuzzleLog = Arc<dyn Fn(&Report) + Send + Sync>;

/// The server that a viewer can start and stop.
pub trait Door: Send + Sync {
    /// Starts it on `address`, as the user typed that, or else where other machines can reach it.
    fn open(&self, address: Option<&str>) -> Result<Hosting>;

    /// Sends the visitors away, without waiting for them.
    fn close(&self);
}

/// A visitor's ties to the server.
pub struct Visitor {
    pub link: LinkMaker,
    pub puzzle_log: PuzzleLog,
    pub host: Option<Joining>,
}

pub struct Sharing {
    /// What a host knows of the visitors. The panel of their results holds a clone.
    pub class: Rc<RefCell<Class>>,
    /// It stays up until the host closes it.
    pub card: Option<Card>,
    role: Role,
    door: Option<Arc<dyn Door>>,
    link: Option<LinkMaker>,
    puzzle_log: Option<PuzzleLog>,
    unfinished: Option<UnfinishedPuzzle>,
}

/// The tries at a visitor's latest unfinished puzzle, which still count if it is opened again.
struct UnfinishedPuzzle {
    puzzle: String,
    opening: DocumentId,
    tries_before_opening: usize,
    tries: usize,
}

enum Role {
    Alone,
    Host(Host),
    Guest(Guest),
}

impl Sharing {
    pub fn new(door: Option<Arc<dyn Door>>, visitor: Option<&Visitor>) -> Self {
        let host = visitor.and_then(|visitor| visitor.host.clone());
        Self {
            card: None,
            role: host.map_or(Role::Alone, |host| Role::Guest(Guest::join(host))),
            door,
            link: visitor.map(|visitor| Arc::clone(&visitor.link)),
            puzzle_log: visitor.map(|visitor| Arc::clone(&visitor.puzzle_log)),
            unfinished: None,
            class: Rc::default(),
        }
    }

    /// Becomes the host of a server that is running.
    pub fn host(&mut self, hosting: Hosting, workers: &Workers) {
        self.link = Some(Arc::clone(&hosting.link));
        self.role = Role::Host(Host::new(hosting, workers.clone()));
    }

    pub fn start(&mut self, address: Option<&str>, workers: &Workers) -> CommandResult<()> {
        let door = self.door.as_ref().ok_or("Only the owner of this viewer can share it.")?;
        let hosting = door.open(address).map_err(|error| error.summary())?;
        self.host(hosting, workers);
        Ok(())
    }

    pub fn stop(&mut self) {
        if let Some(door) = &self.door {
            door.close();
        }
        self.class.take();
        *self = Self::new(self.door.take(), None);
    }

    pub fn show_card(&mut self) {
        if let Role::Host(host) = &self.role {
            self.card = Some(Card::new(host.invite()));
        }
    }

    fn follower(&self) -> Option<&Guest> {
        if let Role::Guest(follower) = &self.role { Some(follower) } else { None }
    }

    pub fn has_a_door(&self) -> bool {
        self.door.is_some()
    }

    pub fn link(&self) -> Option<&LinkMaker> {
        self.link.as_ref()
    }

    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    pub fn has_a_host(&self) -> bool {
        self.follower().is_some()
    }

    pub fn is_following(&self) -> bool {
        self.follower().is_some_and(Guest::follows)
    }

    /// Whether following the host would take a visitor anywhere.
    pub fn is_astray(&self, stage: &Stage) -> bool {
        self.follower().is_some_and(|it| !it.follows() && !it.is_trying_the_puzzle(stage))
    }

    pub fn is_trying_the_puzzle(&self, stage: &Stage) -> bool {
        self.follower().is_some_and(|it| it.is_trying_the_puzzle(stage))
    }

    pub fn followed(&self) -> Option<Followed> {
        self.follower()?.followed()
    }

    pub fn host_at(&self) -> Option<HostAt> {
        self.follower()?.host_at()
    }

    pub fn follow(&mut self) {
        if let Role::Guest(follower) = &mut self.role {
            follower.follow();
        }
    }

    /// With `leaves_the_replay`, the host's edits stop arriving too.
    pub fn stop_following(&mut self, leaves_the_replay: bool) {
        if let Role::Guest(follower) = &mut self.role {
            follower.stop_following(leaves_the_replay);
        }
    }

    /// Passes a visitor's try at a puzzle on to the log and the host.
    pub fn report(&mut self, mut report: Report, stage: &Stage) {
        let opening = stage.open_id();
        let tries_before_opening = match self.unfinished.take() {
            Some(earlier) if earlier.puzzle != report.puzzle => 0,
            Some(earlier) if earlier.opening == opening => earlier.tries_before_opening,
            Some(earlier) => earlier.tries,
            None => 0,
        };
        report.tries += tries_before_opening;
        if report.standing == Standing::Trying {
            let puzzle = report.puzzle.clone();
            let tries = report.tries;
            self.unfinished =
                Some(UnfinishedPuzzle { puzzle, opening, tries_before_opening, tries });
        }
        if let Some(log) = self.puzzle_log.as_ref().filter(|_| report.standing != Standing::Trying)
        {
            log(&report);
        }
        if let Role::Guest(follower) = &mut self.role {
            follower.report(report, stage);
        }
    }

    /// Takes in what the others have done. If there is anything, returns the step that it leads to.
    pub fn catch_up(&mut self, stage: &mut Stage) -> Option<Step> {
        match &mut self.role {
            Role::Alone => None,
            Role::Host(host) => {
                let class = host.class_since(&self.class.borrow())?;
                let news = news_since(&class, self.class.borrow().revision);
                self.class.replace(class);
                Some(news.map_or(Step::Stay, Step::Say))
            }
            Role::Guest(follower) => Some(match follower.catch_up(stage)? {
                HostEvent::Moved => Step::Stay,
                HostEvent::SetPuzzle(puzzle) => Step::leave_for(Next::RecordOn(puzzle)),
            }),
        }
    }

    pub fn publish(&mut self, stage: &Stage) {
        if let Role::Host(host) = &mut self.role {
            host.publish(stage);
        }
    }

    /// What the top line says of the company.
    pub fn note(&self, stage: &Stage) -> Option<(String, ColourRole)> {
        let is_puzzle = stage.open_document().on_show().goal.is_some();
        let follower = match &self.role {
            Role::Host(_) => return Some(hosts_note(&self.class.borrow())),
            Role::Guest(follower) => follower,
            Role::Alone => {
                let note = ("your tries are seen".into(), ColourRole::Accent);
                return (is_puzzle && self.puzzle_log.is_some()).then_some(note);
            }
        };
        let words = match follower.host_at() {
            None => return follower.follows().then(|| ("following".into(), ColourRole::Success)),
            Some(HostAt::Frame(frame)) => format!("host at {frame}"),
            Some(HostAt::Replay(_)) if is_puzzle => "your tries are seen".into(),
            Some(HostAt::Replay(name)) if name == stage.replay().title => "your own copy".into(),
            Some(HostAt::Replay(name)) => format!("host in {}", clipped(&name, 26)),
        };
        Some((words, ColourRole::Accent))
    }
}

fn hosts_note(class: &Class) -> (String, ColourRole) {
    match (class.here(), class.solved()) {
        (0, 0) => ("0 watching".into(), ColourRole::Muted),
        (here, 0) => (format!("{here} watching"), ColourRole::Success),
        (here, solved) => (format!("{here} watching, {solved} solved"), ColourRole::Success),
    }
}

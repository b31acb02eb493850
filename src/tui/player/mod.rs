//! What modes and layers act on: one person's document, clock, camera and notice, and what the
//! simulation has been asked on their behalf. Nothing here waits long, whatever the replay's size.

mod cache;
mod editing;
mod featured;
mod files;
mod forecast;
mod fork;
mod ghosts;
mod library;
mod memo;
mod playback;
mod scene;
mod seeker;
mod sharing;
mod start;
mod tasks;
mod transport;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use cache::{AnalysisCache, Imagined};
pub use featured::Featured;
pub use files::{AfterSave, News};
pub use library::{Item, Library};
pub use memo::{Memo, Patience};
pub use playback::{Loop, Playback, Seen};
pub use scene::{Focus, SceneState};
pub use sharing::{Broadcast, Sharing};
pub use start::{LinkMaker, Opener, Start, Visit};
pub use tasks::Work;

use crate::document::{Disk, Document};
use crate::file::Access;
use crate::replay::{Replay, Verdict};
use crate::scene::{Glyphs, subject};
use crate::sim::{Animal, Release, Rules, World};
use crate::timeline::{Playhead, Timeline};
use crate::tui::keys::input::spell_arrows;
use fork::Fork;
use ghosts::Ghosts;
use seeker::Seeker;
use tasks::Tasks;

/// How often background work is looked in on.
pub const POLL: Duration = Duration::from_millis(15);

pub struct Player {
    pub document: Document,
    pub playback: Playback,
    pub scene: SceneState,
    pub analysis: AnalysisCache,
    pub ghosts: Ghosts,
    pub library: Library,
    pub disk: Disk,
    pub sharing: Sharing,
    pub settings: Settings,
    pub notice: Option<Notice>,
    /// What the checksums say, if there is something to tell.
    pub verdict: Option<Verdict>,
    /// What Space releases next.
    pub aim: Option<Release>,
    /// The solver has just released it.
    pub aim_was_released: bool,
    pub patience: Patience,
    /// The moment being handled, and where the user believes playback to be at it.
    pub now: Instant,
    pub seen: Seen,
    /// How long ago the key being handled was last pressed, if no other came between.
    pub since_same_key: Option<Duration>,
    /// Something has changed since the last screen.
    pub needs_drawing: bool,
    pub requests: VecDeque<Request>,
    fork: Option<Fork>,
    seeker: Seeker,
    tasks: Tasks,
    files: files::State,
}

/// What the user has chosen, which outlasts a document.
#[derive(Default)]
pub struct Settings {
    pub glyphs: Glyphs,
    /// Whatever `glyphs` says, the terminal gets ASCII for arrows and lines.
    pub lacks_arrows: bool,
    pub hides_panel: bool,
    /// Paths, coming events, the Space window, captions and odds.
    pub hides_future: bool,
    /// A release that is retimed takes its Spaces along.
    pub moves_together: bool,
    pub search: String,
    pub commands: Vec<String>,
    pub drill_seed: Option<u64>,
    pub drill_rules: Option<Rules>,
    /// It waits while one of its rounds is open as a replay.
    pub drill: Option<crate::drill::Session>,
    pub link: Option<LinkMaker>,
    /// The edition that last went to the clipboard.
    pub copied: Option<(u64, u64)>,
    /// Of the server.
    pub is_visitor: bool,
}

impl Settings {
    /// Names of keys. In ASCII an arrow would be `<` or `>`, which are other keys.
    pub fn spelt(&self, keys: String) -> String {
        if self.lacks_arrows || self.glyphs == Glyphs::Ascii { spell_arrows(keys) } else { keys }
    }
}

/// It stays until the next key. Only during playback does it time out: a paused viewer is silent.
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
    since: Instant,
}

/// What only the terminal's owner can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    Quit,
    Suspend,
    Redraw,
    /// Puts the text on the clipboard of the user's own machine.
    Copy(String),
}

impl Player {
    pub fn new(start: Start, glyphs: Glyphs, now: Instant) -> Self {
        let Start { mut document, folder, access, drafts, hosting, visit, .. } = start;
        let (playback, visit) = (Playback::default(), visit.as_ref());
        let limits = visit.map(|visit| visit.limits).unwrap_or_default();
        document.limits = limits;
        let workers = visit.map(|visit| visit.workers.clone()).unwrap_or_default();
        let disk = Disk::new(access, workers.clone(), drafts, visit.is_none().then_some(now));
        let opener =
            visit.map_or_else(|| Arc::new(Document::open) as Opener, |it| it.opener.clone());
        let mut player = Self {
            seeker: Seeker::new(document.timeline()),
            files: files::State::new(opener, &disk),
            tasks: Tasks::new(workers),
            sharing: Sharing::new(hosting, visit),
            library: Library::new(folder),
            settings: Settings {
                glyphs,
                drill_seed: start.drill_seed,
                drill_rules: start.drill_rules,
                link: start.link,
                is_visitor: visit.is_some(),
                ..Settings::default()
            },
            patience: Patience::new(start.is_patient),
            seen: playback.position(),
            document,
            playback,
            disk,
            scene: SceneState::default(),
            analysis: AnalysisCache::default(),
            ghosts: Ghosts::default(),
            notice: None,
            verdict: None,
            aim: None,
            aim_was_released: false,
            now,
            since_same_key: None,
            needs_drawing: true,
            requests: VecDeque::new(),
            fork: None,
        };
        player.greet_document();
        player
    }

    /// What is being played.
    pub fn timeline(&self) -> &Timeline {
        self.fork.as_ref().map_or(self.document.timeline(), |fork| &fork.timeline)
    }

    /// With the take on show, whole.
    pub fn replay(&self) -> &Replay {
        self.document.on_show()
    }

    /// It may be behind the clock, or from before an edit: see [`Self::is_catching_up`].
    pub fn playhead(&self) -> &Playhead {
        &self.seeker.playhead
    }

    /// What is on screen.
    pub fn world(&self) -> &World {
        self.playhead().world()
    }

    pub fn subject(&self) -> Option<&Animal> {
        subject(self.world(), self.scene.pinned)
    }

    /// Changes whenever the document does, or is replaced.
    pub fn edition(&self) -> (u64, u64) {
        (self.files.serial, self.document.changes())
    }

    pub fn access(&self) -> &Access {
        self.disk.access()
    }

    /// Puts the playhead on the clock's frame, or sets a job going that will.
    pub fn sync_playhead(&mut self) {
        let revision = self.document.timeline().revision();
        if let Some(fork) = self.fork.as_ref().filter(|fork| fork.of_revision != revision) {
            return self.fork_at(Some(fork.frame));
        }
        let timeline = self.timeline().clone();
        self.patience.suit(&timeline);
        self.needs_drawing |= self.seeker.sync(&timeline, &self.playback, &mut self.patience);
    }

    /// The world on screen isn't yet the one that was asked for.
    pub fn is_catching_up(&self) -> bool {
        !self.seeker.is_at(self.timeline(), self.playback.frame())
    }

    /// Lets time pass: the clock, background work and the disk.
    pub fn advance(&mut self, now: Instant) {
        const NOTICE_TIME: Duration = Duration::from_secs(6);
        self.now = now;
        self.run_clock();
        if self.playback.is_playing() {
            self.notice.take_if(|notice| now - notice.since > NOTICE_TIME);
        }
        self.poll_tasks();
        self.poll_disk();
        self.follow_host();
        self.sync_playhead();
        self.needs_drawing |= self.analysis.poll() || self.is_working();
        self.publish();
    }

    /// What is running that the screen tells of.
    fn is_working(&self) -> bool {
        let in_view = self.seeker.is_busy() || self.ghosts.are_busy() || self.analysis.is_busy();
        in_view || self.tasks.are_running() || self.disk.saving().is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_working() || self.disk.is_busy()
    }

    /// When the clock or the disk next has something to do.
    pub fn next_wake(&self) -> Option<Instant> {
        self.playback
            .next_change(self.now)
            .into_iter()
            .chain(self.disk.next_wake(&self.document))
            .min()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false, since: self.now });
        self.needs_drawing = true;
    }

    /// Puts `fuller` in the place of `part`, if that is still being said.
    pub fn add_to_notice(&mut self, part: &str, fuller: &str) {
        match self.notice.take().filter(|notice| notice.text.contains(part)) {
            Some(notice) => self.say(notice.text.replacen(part, fuller, 1)),
            None => self.say(fuller),
        }
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true, since: self.now });
        self.needs_drawing = true;
    }

    /// For what would give the future away.
    pub fn check_future_is_shown(&self) -> Result<(), String> {
        match self.settings.hides_future {
            true => Err(format!("the future is hidden; {} shows it", super::keys::Look::Hide)),
            false => Ok(()),
        }
    }

    /// For what acts on the world on screen.
    pub fn check_caught_up(&self) -> Result<(), String> {
        match self.seeker.is_at(self.timeline(), self.world().frame()) {
            true => Ok(()),
            false => Err("still catching up with the last change; try again in a moment".into()),
        }
    }
}

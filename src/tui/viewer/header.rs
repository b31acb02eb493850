//! What the top line says.

use super::files::Files;
use super::sharing::Sharing;
use crate::puzzle::is_in_course;
use crate::replay::{ChecksumResult, MAIN_TRY};
use crate::scene::ColourRole::{self, Accent, Alert, Muted};
use crate::tui::keys::{Context, Edit, Look};
use crate::tui::modes::Mode;
use crate::tui::stage::Stage;
use crate::tui::task::Tasks;
use crate::tui::widgets::header::Header;
use crate::tui::widgets::text::clipped;

type Note = (String, ColourRole);

/// All that the top line tells of, besides the stage.
pub struct Status<'a> {
    pub files: &'a Files,
    pub tasks: &'a Tasks,
    pub sharing: &'a Sharing,
    /// What the checksums say, if there is something to tell.
    pub verdict: Option<ChecksumResult>,
}

impl Status<'_> {
    /// What is running, each with its percentage.
    pub fn work(&self, stage: &Stage) -> Vec<(&'static str, u64)> {
        let playback = &stage.playback;
        let mut work = Vec::from_iter(self.files.disk.saving().map(|percent| ("saving", percent)));
        work.extend(self.tasks.running().map(|(kind, percent)| (kind.name(), percent)));
        let share = |frame: u32, of: u32| (u64::from(frame) * 100 / u64::from(of.max(1))).min(99);
        match (stage.timeline().indexed_up_to(), playback.is_catching_up()) {
            (Some(frame), true) => {
                work.push(("catching up", share(frame, playback.clock().frame())))
            }
            (Some(frame), false) => work.push(("indexing", share(frame, playback.last_frame()))),
            (None, is_behind) if is_behind || stage.answers.is_behind() => {
                work.push(("catching up", 0))
            }
            (None, _) => {}
        }
        work.extend(stage.answers.fan_percent().map(|percent| ("finding its paths", percent)));
        work.extend(stage.survey.percent().map(|percent| ("surveying", percent)));
        work
    }

    fn verdict_note(&self) -> Option<Note> {
        Some(match self.verdict? {
            ChecksumResult::MapChanged => ("map changed".into(), Alert),
            ChecksumResult::Differs { frame, .. } => (format!("differs from frame {frame}"), Alert),
            ChecksumResult::InputsEdited | ChecksumResult::Same { .. } => {
                ("edited by hand".into(), Muted)
            }
        })
    }

    pub fn header<'a>(&self, stage: &'a Stage, mode: &dyn Mode, link_is_slow: bool) -> Header<'a> {
        let replay = stage.replay();
        let document = stage.document();
        let camera = stage.viewport.camera();
        let progress = |(doing, percent): (&str, u64)| match percent {
            0 => (format!("{doing}…"), Accent),
            _ => (format!("{doing} {percent}%"), Accent),
        };
        let mut notes: Vec<Note> = self.work(stage).into_iter().take(2).map(progress).collect();
        notes.extend(self.verdict_note().filter(|_| !stage.has_scratch()));
        notes.extend(self.sharing.note(stage));
        let is_read_only = !self.files.access().may_write() && !self.sharing.is_following();
        let has_strayed = !camera.follows && mode.contexts(stage).contains(&Context::Look);
        let can_upgrade = replay.rules.is_older() && !stage.has_scratch();
        let states = [
            (document.shown_try().seed.is_some(), "new luck".into(), Accent),
            (can_upgrade, format!("older physics ({})", Edit::Upgrade), Muted),
            (stage.hides_future() && !stage.has_scratch(), "future hidden".into(), Accent),
            (self.files.is_unsaved(document) && !stage.has_scratch(), "unsaved".into(), Accent),
            (link_is_slow && stage.playback.is_playing(), "slow link".into(), Muted),
            (is_read_only, "read-only".into(), Muted),
            (has_strayed, format!("{} follows", Look::Camera), Muted),
            (true, format!("zoom {}", camera.view.zoom), Muted),
        ];
        notes.extend(
            states.into_iter().filter(|(holds, ..)| *holds).map(|(_, text, colour)| (text, colour)),
        );

        let mut details = Vec::new();
        if !stage.has_scratch() && !is_in_course(&replay.map.name()) {
            details.push(format!("map: {}", clipped(&replay.map.name(), 40)));
        }
        if stage.settings.shows_numbers {
            details.push(format!("seed {}", replay.seed));
        }
        if document.tries().len() > 1 || replay.try_ != MAIN_TRY {
            let is_the_answer = replay.goal.is_some() && replay.try_ == MAIN_TRY;
            details.push(clipped(if is_the_answer { "the answer" } else { &replay.try_ }, 24));
        }
        let title =
            if replay.title.is_empty() { document.provenance().name() } else { &replay.title };
        Header { badge: mode.badge(), title, details, notes }
    }
}

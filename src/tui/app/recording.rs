//! A take: starting and stopping it, and the game's one key.

use super::pencil::Pencil;
use super::{App, Panel};
use crate::analysis::{Paths, footing, words};
use crate::file::count;
use crate::sim::{Action, Facing, Input, Kind, Release};
use crate::tui::editable::Change;
use crate::tui::keys::Take;
use crate::tui::playback::Loop;

/// How much of the previous take stays on show.
const OLD_TAKE_FRAMES: u32 = 3000;

pub struct Recorder {
    /// What Space releases next.
    pub aim: Release,
    pub tool: Tool,
    pub old_take: Paths,
}

pub enum Tool {
    /// Space is the animal's while there is one, and releases the next when there is none.
    Space,
    /// Aiming, though an animal is still alive.
    Aim,
    Pencil(Pencil),
}

impl App {
    pub fn is_aiming(&self) -> bool {
        match self.recorder.as_ref().map(|recorder| &recorder.tool) {
            Some(Tool::Space) => !self.world().has_animals(),
            Some(Tool::Aim) => true,
            Some(Tool::Pencil(_)) | None => false,
        }
    }

    pub(super) fn take(&mut self, action: Take) {
        match action {
            Take::Start => self.start_take(),
            Take::Stop => self.stop_take(),
            Take::Space => self.press_space(),
            Take::AimNow => {
                self.hold();
                self.set_tool(Tool::Aim);
            }
            Take::Ground => self.aim_at_next_ground(),
            Take::Target => self.toggle_target(),
            Take::Pencil => self.toggle_pencil(),
            Take::Draw { land } => self.dab(land),
            Take::Brush => self.next_brush(),
        }
    }

    /// The release to start from: the last one by now, or the first to come, or a spot on the map.
    pub(super) fn usual_release(&self) -> Release {
        let inputs = &self.timeline().replay().inputs;
        let (past, coming) =
            inputs.split_at(inputs.partition_point(|input| input.frame <= self.world().frame()));
        let terrain = self.world().terrain();
        let known = past.iter().rev().chain(coming).find_map(|input| match input.action {
            Action::Release(release) => Some(release),
            _ => None,
        });
        known.unwrap_or_else(|| {
            Release::new(
                Kind::Sheep,
                footing::start(terrain).unwrap_or(terrain.bounds().centre()),
                Facing::Right,
            )
        })
    }

    pub(super) fn ensure_recorder(&mut self) {
        if self.recorder.is_none() {
            self.recorder = Some(Recorder {
                aim: self.usual_release(),
                tool: Tool::Space,
                old_take: Paths::default(),
            });
        }
        (self.playback.backward, self.playback.repeat) = (false, Loop::Off);
        self.stage.follower.camera.follows = true;
        if matches!(self.panel, Panel::Inputs { .. }) {
            self.panel = Panel::Events;
        }
    }

    pub(super) fn set_tool(&mut self, tool: Tool) {
        if let Some(recorder) = &mut self.recorder {
            recorder.tool = tool;
        }
    }

    /// The later inputs stop playing, so that the screen shows what a new input would act on. They
    /// stay in the replay until one is entered.
    pub(super) fn start_take(&mut self) {
        let frame = self.hold();
        self.ensure_recorder();
        self.set_tool(Tool::Space);
        self.document.timeline.set_horizon(None);
        self.remember_old_take(frame);
        self.document.timeline.set_horizon(Some(frame));
        match self.timeline().held_back() {
            0 => {}
            later => self.say(format!(
                "Your first new input replaces {}; Esc keeps them.",
                count(later, "later input")
            )),
        }
    }

    pub(super) fn remember_old_take(&mut self, frame: u32) {
        if let Some(recorder) = &mut self.recorder {
            (recorder.old_take, _) =
                Paths::between(&self.document.timeline, frame, frame + OLD_TAKE_FRAMES);
        }
    }

    fn stop_take(&mut self) {
        if self.is_aiming() && self.world().has_animals() {
            return self.set_tool(Tool::Space);
        }
        self.hold();
        self.recorder = None;
        self.document.timeline.set_horizon(None);
        self.say("Stopped recording. R records again from the frame on show.");
    }

    /// On the frame that the user saw, and by what that frame showed.
    fn press_space(&mut self) {
        let (frame, was_playing) = (self.believed.frame, self.believed.playing);
        self.document.timeline.seek(frame);
        let Some(aim) = self.recorder.as_ref().map(|recorder| recorder.aim) else {
            return;
        };
        if !self.is_aiming() {
            if self.world().space_goes_to().is_none() {
                return self.warn("This animal has no use for Space, so nothing was recorded. Press a to aim another.");
            }
            if self.record(Input { frame, action: Action::Space }) && was_playing {
                self.playback.carry_on_from(frame, self.now);
            }
        } else if let Some(refusal) = self.world().refusal_of(&aim) {
            self.warn(format!("Not released: {}.", words::refusal(refusal)));
        } else if self.record(Input { frame, action: Action::Release(aim) }) {
            self.set_tool(Tool::Space);
            self.stage.pinned = None;
            self.playback.backward = false;
            self.playback.play_from(frame, self.now);
        }
    }

    fn record(&mut self, input: Input) -> bool {
        let (frame, before) = (input.frame, self.timeline().replay().inputs.len());
        if self.timeline().inputs().last().is_some_and(|last| last.frame > frame) {
            self.remember_old_take(frame);
        }
        let what = words::action(&input.action);
        let recorded = self.change(Change::Record(input));
        if recorded {
            let replay = self.timeline().replay();
            let captions = match replay.marks.last() {
                Some(last) if last.frame > frame => {
                    " Later captions stay as they were; M edits one."
                }
                _ => "",
            };
            self.say(match before + 1 - replay.inputs.len() {
                0 => format!("Recorded on frame {frame}: {what}."),
                dropped => format!(
                    "Recorded on frame {frame}: {what}. {} gave way; u undoes.{captions}",
                    count(dropped, "later input")
                ),
            });
        }
        recorded
    }
}

//! The one way in which the viewer changes: an input or the time comes, and everything that the
//! next screen shows is brought up to date, always in the same order.

use std::time::{Duration, Instant};

use ratatui::layout::{Position, Rect as Area};

use super::commands::open::play_on;
use super::gestures::MouseAct;
use super::mouse::{self, Grip, Under};
use super::{Cause, Rescued, Seen, Viewer};
use crate::tui::keys::input::{Gesture, Key, UserInput};
use crate::tui::layers::Step;
use crate::tui::stage::Declared;
use crate::tui::task::Work;

/// A loop that comes back this much later than it was asked to has been stopped.
const STALL: Duration = Duration::from_secs(1);
/// A percentage on the screen is drawn again this often.
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);
/// A visitor who only waits gets a new percentage this often. A crowd that waits on heavy replays
/// would otherwise fill the server's cores with screens.
const VISITORS_PROGRESS_PERIOD: Duration = Duration::from_secs(1);
/// So many inputs can wait behind an edit. One more waits for the edit itself.
const MOST_TYPED_AHEAD: usize = 1000;

impl Viewer {
    pub fn update(&mut self, cause: Cause, now: Instant) {
        match cause {
            Cause::Time => self.pass_time(now),
            Cause::Input(input, seen) => self.take_input(input, seen, now),
        }
        self.take_news();
        self.update_mode();
        self.declare();
        self.stage.update_answers();
        self.screen.arrange(&mut self.stage, self.modes.active(), self.grip);
        self.stage.update_survey(self.modes.surveyed());
        for layer in &mut self.layers {
            self.needs_drawing |= layer.update(&self.stage, self.screen.layout());
        }
        self.needs_drawing |= self.is_showing_progress();
        self.sharing.publish(&self.stage);
        if let Some(recent) = &mut self.recent {
            recent.update(&self.stage);
        }
    }

    pub fn resize(&mut self, window: Area) {
        self.screen.resize(window);
        self.clicks.clear();
        self.needs_drawing = true;
        self.update(Cause::Time, self.stage.playback.now());
    }

    fn take_input(&mut self, input: UserInput, seen: Option<Seen>, now: Instant) {
        self.note_pointer(&input);
        if matches!(input, UserInput::Mouse(Gesture::Hover, _)) {
            return;
        }
        self.needs_drawing = true;
        self.stage.playback.note_input(seen, now);
        if self.typed_ahead.len() == MOST_TYPED_AHEAD {
            self.finish_editing();
        }
        if !self.tasks.is_running(Work::Editing) {
            self.act_on(input);
        } else if input == UserInput::Key(Key::Esc) {
            self.typed_ahead.clear();
            self.tasks.stop(Work::Editing);
            self.say("Stopped editing. Nothing was changed, and the keys since then were dropped.");
        } else {
            self.typed_ahead.push_back(input);
        }
    }

    /// What follows the mouse does so only while it moves over the scene with no button down.
    fn note_pointer(&mut self, input: &UserInput) {
        let is_heeded = self.layers.is_empty() && self.screen.heeds_pointer(self.modes.active());
        let pixel = match *input {
            UserInput::Mouse(Gesture::Hover, at) if is_heeded => {
                mouse::pixel_in_scene(&self.stage, self.screen.layout(), at)
            }
            _ => None,
        };
        self.needs_drawing |= std::mem::replace(&mut self.stage.pointer, pixel) != pixel;
    }

    fn act_on(&mut self, input: UserInput) {
        let epoch = self.stage.playback.clock().epoch();
        let edition = self.stage.open_document().edition();
        let was_following = self.sharing.is_following();
        self.stage.playback.look_back();
        match input {
            UserInput::Key(key) => {
                self.gestures.forget_press();
                self.press(key);
            }
            UserInput::Paste(text) => self.paste(&text),
            UserInput::Mouse(gesture, at) => self.point(gesture, at),
        }
        let has_left_the_replay = self.stage.open_document().edition() != edition
            || self.stage.playback.is_open_ended()
            || self.stage.has_scratch()
            || self.tasks.is_running(Work::Editing);
        let has_moved = was_following && self.stage.playback.clock().epoch() != epoch;
        if has_left_the_replay || has_moved {
            self.go_alone(has_left_the_replay);
        }
    }

    fn point(&mut self, gesture: Gesture, at: Position) {
        let now = self.stage.playback.now();
        for act in self.gestures.read(gesture, at, self.clicks.at(at), now) {
            if matches!(act, MouseAct::Run(_) | MouseAct::Press { .. }) {
                self.notice = None;
                self.held = Default::default();
                self.grip = Grip::Nothing;
            }
            let step = match (act, self.layers.last()) {
                (MouseAct::Run(command), _) => Ok(Step::Run(command)),
                (act, Some(layer)) => {
                    self.grip = Grip::Nothing;
                    Ok(mouse::over_a_layer(&act, &**layer, self.clicks.covers(at)))
                }
                (act, None) => {
                    let under = Under {
                        stage: &self.stage,
                        layout: self.screen.layout(),
                        axis: self.screen.axis(),
                        mode: self.modes.active_mut(),
                    };
                    self.grip.handle(act, under)
                }
            };
            self.attempt(step);
        }
    }

    /// A visitor has moved in time, or has begun to change the replay.
    fn go_alone(&mut self, leaves_the_replay: bool) {
        self.sharing.stop_following(leaves_the_replay);
        if self.stage.playback.clock().is_driven() {
            self.stage.playback.pause();
        }
    }

    fn pass_time(&mut self, now: Instant) {
        let playback = &mut self.stage.playback;
        let before = playback.clock().position();
        let due = playback.clock().next_change(playback.now());
        if playback.is_open_ended() && due.is_some_and(|due| now > due + STALL) {
            playback.go(before.frame, false);
            self.say("Paused, since the viewer was held up. p goes on.");
        }
        self.stage.playback.advance(now);
        let clock = self.stage.playback.clock();
        let has_ended = before.playing && !clock.is_playing() && !clock.is_backward();
        self.needs_drawing |= clock.position() != before;
        if clock.is_playing() {
            self.notice.take_if(|notice| notice.is_old(now));
        }
        if has_ended {
            self.perform(play_on(self));
        }
    }

    /// Acts on what other viewers, tasks and the disk have to tell.
    fn take_news(&mut self) {
        self.needs_drawing |= self.stage.asker().workers().take_news();
        if let Some(step) = self.sharing.catch_up(&mut self.stage) {
            self.needs_drawing = true;
            self.perform(step);
        }
        // A task's outcome is checked against what plays now.
        self.declare();
        while let Some(outcome) = self.tasks.next_outcome(&self.stage) {
            self.take_outcome(outcome);
        }
        self.act_on_typed_ahead();
        self.poll_disk();
        if let Some(step) = self.files.take_receipt() {
            self.perform(step);
        }
        if self.layers.is_empty() {
            self.files.withdraw_offer();
        }
    }

    fn update_mode(&mut self) {
        /// A mode that still wants more goes on in the next update, so that keys are still read.
        const MOST_STEPS: usize = 16;
        for _ in 0..MOST_STEPS {
            match self.modes.active_mut().update(&self.stage) {
                Step::Stay => break,
                step => self.perform(step),
            }
        }
        let written = self.progress.update(self.stage.asker().workers());
        self.perform(written);
    }

    fn act_on_typed_ahead(&mut self) {
        while !self.tasks.is_running(Work::Editing)
            && let Some(input) = self.typed_ahead.pop_front()
        {
            self.update(
                Cause::Input(input, Some(self.stage.playback.seen())),
                self.stage.playback.now(),
            );
        }
    }

    fn finish_editing(&mut self) {
        while let Some(outcome) = self.tasks.finish_editing(&self.stage) {
            self.take_outcome(outcome);
            self.act_on_typed_ahead();
        }
    }

    /// Makes the stage match what the modes declare.
    pub(super) fn declare(&mut self) {
        let mode = self.modes.active();
        let mut plays = mode.plays(&self.stage);
        // A mode that is opened over a scratch document works on that one.
        plays.scratch = self.modes.all().find_map(|mode| mode.plays(&self.stage).scratch);
        self.stage.declare(Declared {
            plays,
            focus: self.stage.focus(),
            aim: self.modes.all().find_map(|mode| mode.aim()),
            host: self.sharing.followed(),
        });
        self.stage.set_focus(mode.focus(&self.stage));
    }

    fn is_showing_progress(&self) -> bool {
        self.modes.active().is_moving(&self.stage) || !self.status().work(&self.stage).is_empty()
    }

    /// When time alone next changes anything; `None` if only the user or a job can.
    pub fn next_wake(&self) -> Option<Instant> {
        let now = self.stage.playback.now();
        let only_waits = self.files.is_visitor() && !self.modes.active().is_moving(&self.stage);
        let progress_period = if only_waits { VISITORS_PROGRESS_PERIOD } else { PROGRESS_PERIOD };
        let wakes = [
            self.stage.playback.clock().next_change(now),
            self.files.disk.next_wake(self.stage.open_document()),
            self.is_showing_progress().then(|| now + progress_period),
        ];
        wakes.into_iter().chain(self.layers.iter().map(|layer| layer.next_wake())).flatten().min()
    }

    /// A stopped process can be killed without warning, and its clock would run on meanwhile.
    pub fn prepare_to_suspend(&mut self) {
        let frame = self.stage.playback.clock().frame();
        self.stage.playback.go(frame, false);
        if let Err(error) = self.rescue() {
            self.warn(error.summary());
        }
    }

    /// A visit is being cut off, so the server keeps its unsaved work for a download. That is of use
    /// only if the visitor has the line already, or `can_be_told` it.
    pub fn shelve_unsaved_work(&mut self, can_be_told: bool) {
        let document = self.stage.open_document();
        let can_fetch = can_be_told || self.files.has_given_a_line();
        let has_an_answer = self.sharing.is_trying_the_puzzle(&self.stage);
        if can_fetch && self.files.is_unsaved(document) && !has_an_answer {
            // There is no screen left to tell of a failure.
            let _ = self.files.shelve(document);
        }
    }

    /// Writes unsaved work at once, without simulating anything.
    pub fn rescue(&mut self) -> crate::file::Result<Option<Rescued>> {
        self.finish_editing();
        self.files.disk.rescue(self.stage.open_document())
    }
}

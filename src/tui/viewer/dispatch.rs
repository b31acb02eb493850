//! From a key to its action, and from an action to whoever handles it: the top layer, or else the
//! mode, and then the viewer's own commands.

use std::time::{Duration, Instant};

use super::{Viewer, commands};
use crate::file::printable;
use crate::tui::keys::input::{Key, REPEAT_DELAY};
use crate::tui::keys::{self, Action, Always, Context};
use crate::tui::layers::command_line::CommandLine;
use crate::tui::layers::help::Help;
use crate::tui::layers::list::ReplayList;
use crate::tui::layers::{Done, Step};
use crate::tui::modes::{self, Next};

/// A key that is held repeats at least this often.
const REPEAT_PERIOD: Duration = Duration::from_millis(110);

/// The latest key, and the steps of undo that its presses have made one after another.
pub struct HeldKey {
    key: Key,
    at: Instant,
    steps: usize,
    is_repeating: bool,
}

impl Viewer {
    /// The most particular first.
    pub(in crate::tui) fn contexts(&self) -> Vec<Context> {
        match self.layers.last() {
            Some(layer) => layer.contexts().to_vec(),
            None => self.mode.contexts(&self.player),
        }
    }

    /// Its first key that is in force; or else its command.
    pub(super) fn key_for(&self, action: impl Into<Action>) -> String {
        let action = action.into();
        keys::keys_in_force(action, 1, &self.contexts())
            .unwrap_or_else(|| format!(":{}", action.command().name()))
    }

    pub(super) fn press(&mut self, key: Key) {
        let (now, document) = (self.player.now, &self.player.document);
        let (undo_steps, edition) = (document.undo_steps(), self.player.edition());
        let earlier = self.held.take().filter(|held| held.key == key);
        let since = earlier.as_ref().map(|held| now.saturating_duration_since(held.at));
        (self.player.notice, self.player.since_same_key) = (None, since);

        let action = keys::action_for(key, &self.contexts());
        match (key, self.layers.last_mut(), action) {
            (Key::Char(letter), Some(layer), _) if layer.takes_text() => {
                layer.type_text(letter.encode_utf8(&mut [0; 4]))
            }
            (.., Some((action, argument))) => {
                self.perform(Step::Run(action, argument.map(String::from)))
            }
            (.., None) => self.complain(&self.why_nothing_happens(key)),
        }

        let is_redo = action.is_some_and(|(action, _)| action == keys::Edit::Redo.into());
        let made_a_step = !is_redo
            && self.player.edition().0 == edition.0
            && self.player.document.undo_steps() == undo_steps + 1;
        let mut held = HeldKey { key, at: now, steps: made_a_step.into(), is_repeating: false };
        if let Some((earlier, since)) =
            earlier.zip(since).filter(|&(_, since)| made_a_step && since <= REPEAT_DELAY)
        {
            // Two quick presses may be meant as two. With a third, the key is being held.
            held.is_repeating =
                since <= REPEAT_PERIOD && (earlier.is_repeating || earlier.steps > 1);
            held.steps = match held.is_repeating {
                true => {
                    (0..earlier.steps).for_each(|_| self.player.document.join_last_steps());
                    1
                }
                false if earlier.is_repeating => 1,
                false => earlier.steps.min(1) + 1,
            };
        }
        (self.held, self.player.since_same_key) = (Some(held), None);
    }

    fn why_nothing_happens(&self, key: Key) -> String {
        let is_bound =
            |letter: char| keys::action_for(Key::Char(letter), &self.contexts()).is_some();
        let advice = match key {
            Key::Char(letter) if letter.is_alphabetic() && !letter.is_ascii() => {
                " Is the keyboard on another layout?".into()
            }
            Key::Char(letter) if is_bound(letter.to_ascii_lowercase()) => {
                " Is Caps Lock on?".into()
            }
            _ if self.layers.last().is_some_and(|layer| layer.page().is_none()) => String::new(),
            _ => format!(" {} lists the keys.", Always::Help),
        };
        format!(
            "{} does nothing here.{advice}",
            printable(&self.player.settings.spelt(key.to_string()))
        )
    }

    pub(super) fn paste(&mut self, text: &str) {
        (self.held, self.player.notice) = (None, None);
        match self.layers.last_mut().filter(|layer| layer.takes_text()) {
            Some(layer) => layer.type_text(text),
            None => self.player.say(format!(
                "Pasted text goes only into a prompt. To open a file, type {}open and paste its name.",
                Always::Command
            )),
        }
    }

    pub(super) fn perform(&mut self, step: Step) {
        if let Err(complaint) = self.take(step) {
            self.complain(&complaint);
        }
    }

    pub(super) fn follow(&mut self, next: Done<Next>) -> Done<bool> {
        match next? {
            Next::Step(Step::Pass) => return Ok(false),
            Next::Step(step) => self.take(step)?,
            Next::Back => _ = self.go_back(),
        }
        Ok(true)
    }

    pub(super) fn complain(&mut self, complaint: &str) {
        // A prompt has one row for it.
        let fits = complaint.chars().count() + 2 <= self.layout.window.width.into();
        if !(fits && self.layers.last_mut().is_some_and(|layer| layer.complain(complaint))) {
            self.player.warn(sentence(complaint));
        }
    }

    fn take(&mut self, step: Step) -> Done<()> {
        match step {
            Step::Stay | Step::Pass => Ok(()),
            Step::Run(action, argument) => self.run(action, argument.as_deref()),
            Step::Push(layer) => {
                if let Some(page) = layer.page() {
                    self.layers.retain(|open| open.page() != Some(page));
                }
                self.layers.push(layer);
                Ok(())
            }
            Step::Close(then) => {
                let closed = self.layers.pop();
                // What was typed isn't lost to a slip.
                self.take(*then)
                    .inspect_err(|_| self.layers.extend(closed.filter(|it| it.takes_text())))
            }
        }
    }

    fn run(&mut self, action: Action, argument: Option<&str>) -> Done<()> {
        let next = match self.layers.last_mut() {
            Some(layer) => layer.run(&mut self.player, action, argument).map(Next::Step),
            None => self.mode.run(&mut self.player, action, argument),
        };
        if self.follow(next)? {
            return Ok(());
        }
        let step = match (action, argument) {
            (Action::Always(Always::Command), _) => {
                self.player.pause_to_read();
                Step::push(CommandLine::new(self.contexts()))
            }
            (Action::Always(Always::Help), _) => {
                self.player.pause_to_read();
                Step::push(Help::new(&self.mode.contexts(&self.player), &self.player.settings))
            }
            (Action::Always(Always::Open), None) => ReplayList::open(&mut self.player),
            (Action::Always(own), _) => commands::always(&mut self.player, own, argument)?,
            _ if modes::opened_by(action).is_some() => return self.enter_mode(action, argument),
            (Action::Look(own), _) => {
                // In a burst of keys, the camera has yet to catch up with the ones before.
                self.prepare();
                commands::look(&mut self.player, own, argument, self.axis)?
            }
            (Action::Play(own), _) => commands::play(&mut self.player, own, argument)?,
            (Action::Edit(own), _) => commands::edit(&mut self.player, own, argument)?,
            (Action::Takes(own), _) => commands::takes(&mut self.player, own, argument)?,
            (Action::Files(own), _) => commands::files(&mut self.player, own, argument)?,
            _ => return Err(format!("`{}` does nothing here.", action.command().name())),
        };
        self.take(step)
    }

    /// A mode that is waiting further back is returned to, so that Esc never goes round in a circle.
    pub(super) fn enter_mode(&mut self, action: Action, argument: Option<&str>) -> Done<()> {
        let Some(mut new) = modes::opened_by(action) else {
            return Ok(());
        };
        if self.came_from.iter().any(|mode| mode.name() == new.name()) {
            while self.mode.name() != new.name() && self.go_back() {}
        }
        if self.mode.name() == new.name() {
            return self.mode.enter(&mut self.player, action, argument);
        }
        self.mode.leave(&mut self.player);
        new.enter(&mut self.player, action, argument)
            .inspect_err(|_| self.mode.resume(&mut self.player))?;
        self.came_from.push(std::mem::replace(&mut self.mode, new));
        Ok(())
    }

    /// Returns whether there was a mode to go back to.
    pub(super) fn go_back(&mut self) -> bool {
        let Some(earlier) = self.came_from.pop() else {
            return false;
        };
        std::mem::replace(&mut self.mode, earlier).leave(&mut self.player);
        self.mode.resume(&mut self.player);
        true
    }
}

/// Errors from below start in lower case and have no full stop. A key's own letter keeps its case.
fn sentence(complaint: &str) -> String {
    if complaint.ends_with(['.', '?']) {
        return complaint.into();
    }
    let mut letters = complaint.chars();
    format!(
        "{}{}.",
        String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase)),
        letters.as_str()
    )
}

//! From a key to its command, and from a command to its handler.

use std::any::Any;

use super::Viewer;
use crate::file::printable;
use crate::tui::keys::input::{Key, spell_arrows};
use crate::tui::keys::{self, Always, Answer, Command, Context, Edit};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::Mode;
use crate::tui::stage::Stage;

pub const NOT_HERE: &str = "That does nothing here.";

impl Viewer {
    /// The sections of keys in force, the most particular first.
    pub(in crate::tui) fn contexts(&self) -> Vec<Context> {
        let mut contexts = match self.layers.last() {
            Some(layer) => layer.contexts().to_vec(),
            None => self.modes.active().contexts(&self.stage),
        };
        if self.sharing.card.is_some() && self.layers.is_empty() {
            contexts.insert(0, Context::Card);
        }
        contexts.push(Context::Terminal);
        contexts
    }

    pub(super) fn press(&mut self, key: Key) {
        let document = self.stage.open_id();
        let undo_steps = self.stage.open_document().undo_steps();
        self.notice = None;
        self.held.note(key, self.stage.playback.now());
        self.stage.playback.since_press = self.held.since();

        let command = keys::command_for(key, &self.contexts());
        let text_box = self.layers.last_mut().and_then(|layer| layer.text_box());
        let step = match (key, text_box, command) {
            (Key::Char(letter), Some(text_box), _) => {
                text_box.type_text(letter.encode_utf8(&mut [0; 4]));
                Ok(Step::Stay)
            }
            (.., Some(command)) => Ok(Step::Run(command.clone())),
            (.., None) => Err(self.why_nothing_happens(key)),
        };
        self.attempt(step);
        self.stage.playback.since_press = Default::default();

        let made_a_step = command != Some(&Edit::Redo.into())
            && self.stage.open_id() == document
            && self.stage.open_document().undo_steps() == undo_steps + 1;
        for _ in 0..self.held.count_step(made_a_step) {
            self.stage.open_document_mut().join_last_steps();
        }
    }

    fn why_nothing_happens(&self, key: Key) -> String {
        let contexts = self.contexts();
        let is_bound = |letter| keys::command_for(Key::Char(letter), &contexts).is_some();
        let advice = match key {
            Key::Char(letter) if letter.is_alphabetic() && !letter.is_ascii() => {
                " Is the keyboard on another layout?".into()
            }
            Key::Char(letter) if is_bound(letter.to_ascii_lowercase()) => {
                " Is Caps Lock on?".into()
            }
            _ if contexts.contains(&Context::Answer) => {
                return format!("That isn't one of the answers; {} goes back.", Answer::Cancel);
            }
            _ if self.layers.last().is_some_and(|layer| layer.page().is_none()) => String::new(),
            _ => format!(" {} lists the keys, and {} opens the menu.", Always::Help, Always::Menu),
        };
        let name = key.to_string();
        let name = if self.stage.settings.spells_arrows() { spell_arrows(name) } else { name };
        format!("{} does nothing here.{advice}", printable(&name))
    }

    pub(super) fn paste(&mut self, text: &str) {
        self.held = Default::default();
        self.notice = None;
        match self.layers.last_mut().and_then(|layer| layer.text_box()) {
            Some(text_box) => text_box.type_text(text),
            None => self.say(format!(
                "Pasted text goes only into a prompt. To open a file, type {}open and paste its name.",
                Always::Menu
            )),
        }
    }

    /// Finds what `command` leads to. Its handler sees the frame that the user saw.
    pub(super) fn run(&mut self, command: Command) -> CommandResult {
        self.stage.playback.look_back();
        self.check(&command, &self.contexts())?;
        self.call_handler(command)
    }

    /// Refuses the command, with the reason, if it can't run under those sections of keys.
    fn check(&self, command: &Command, contexts: &[Context]) -> CommandResult<()> {
        if !contexts.contains(&command.entry().context) {
            return Err(NOT_HERE.into());
        }
        self.check_needs(command)?;
        self.modes.active().objection(command).map_or(Ok(()), Err)
    }

    /// Whether it belongs in the menu or on a button: it can run, and would do something.
    pub(super) fn is_offered(&self, command: &Command, contexts: &[Context]) -> bool {
        self.check(command, contexts).is_ok() && self.has_a_point(command)
    }

    /// The top layer, or else the active mode, which the table has said is an `Owner`.
    pub(super) fn in_charge<Owner: Any>(&mut self) -> CommandResult<(&mut Owner, &Stage)> {
        let in_charge: &mut dyn Any = match self.layers.last_mut() {
            Some(layer) => &mut **layer,
            None => self.modes.active_mut(),
        };
        Ok((in_charge.downcast_mut().ok_or(NOT_HERE)?, &self.stage))
    }

    /// Goes into the mode that `open` prepares, or back to it if it is waiting under another.
    pub(super) fn enter<M: Mode + Default>(
        &mut self,
        open: impl FnOnce(&mut M, &Stage) -> CommandResult,
    ) -> CommandResult {
        let step = self.modes.enter(&self.stage, open)?;
        self.close_layers();
        Ok(step)
    }

    /// Goes into the mode that `start` makes, which replaces any earlier one of its kind.
    pub(super) fn enter_afresh<M: Mode>(
        &mut self,
        start: impl FnOnce(Option<&M>, &Stage) -> CommandResult<(M, Step)>,
    ) -> CommandResult {
        let step = self.modes.enter_afresh(&self.stage, start)?;
        self.close_layers();
        Ok(step)
    }

    /// Goes into the mode that `open` prepares, or leaves it if it is the active one.
    pub(super) fn toggle<M: Mode + Default>(
        &mut self,
        open: impl FnOnce(&mut M, &Stage) -> CommandResult,
    ) -> CommandResult {
        if self.modes.active_as::<M>().is_some() { Ok(Step::Back) } else { self.enter(open) }
    }

    pub(super) fn close_layers(&mut self) {
        self.layers.clear();
        self.clicks.clear();
    }
}

//! From an input to its command, and from a command to whoever handles it: the top layer, or else
//! the mode, and then the viewer's own commands.

use std::rc::Rc;
use std::time::Duration;

use ratatui::layout::Position;

use super::commands::{edit, look, open, play, search, send, solve, tries};
use super::mouse::{Grip, Under};
use super::{Request, Viewer};
use crate::file::printable;
use crate::tui::keys::argument::{ExportTo, FileName};
use crate::tui::keys::input::{Gesture, Key, spell_arrows};
use crate::tui::keys::{
    self, Always, Command, Context, Edit, Files, Inputs, Look, Play, Record, Tries,
};
use crate::tui::layers::help::Help;
use crate::tui::layers::list::ReplayList;
use crate::tui::layers::menu::Menu;
use crate::tui::layers::{CommandResult, Exported, FileStep, Next, Step};
use crate::tui::modes;
use crate::tui::task::Work;

/// A second click within this long is half of a double click.
const DOUBLE_CLICK: Duration = Duration::from_millis(250);

impl Viewer {
    /// The sections of keys in force, the most particular first.
    pub(in crate::tui) fn contexts(&self) -> Vec<Context> {
        match self.layers.last() {
            Some(layer) => layer.contexts().to_vec(),
            None => self.modes.active().contexts(&self.stage),
        }
    }

    pub(super) fn press(&mut self, key: Key) {
        let document = self.stage.open_id();
        let undo_steps = self.stage.open_document().undo_steps();
        self.notice = None;
        self.held.note(key, self.stage.playback.now());

        let command = keys::command_for(key, &self.contexts());
        let step = match (key, self.layers.last_mut(), command) {
            (Key::Char(letter), Some(layer), _) if layer.tries_text() => {
                Ok(layer.type_text(letter.encode_utf8(&mut [0; 4])))
            }
            (.., Some(command)) => Ok(Step::Run(command.clone())),
            (.., None) => Err(self.why_nothing_happens(key)),
        };
        self.attempt(step);

        let made_a_step = command != Some(&Edit::Redo.into())
            && self.stage.open_id() == document
            && self.stage.open_document().undo_steps() == undo_steps + 1;
        for _ in 0..self.held.count_step(made_a_step) {
            self.stage.open_document_mut().join_last_steps();
        }
    }

    fn why_nothing_happens(&self, key: Key) -> String {
        let is_bound = |letter| keys::command_for(Key::Char(letter), &self.contexts()).is_some();
        let advice = match key {
            Key::Char(letter) if letter.is_alphabetic() && !letter.is_ascii() => {
                " Is the keyboard on another layout?".into()
            }
            Key::Char(letter) if is_bound(letter.to_ascii_lowercase()) => {
                " Is Caps Lock on?".into()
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
        match self.layers.last_mut().filter(|layer| layer.tries_text()) {
            // A pasted digit is text too, so a step that it would lead to isn't taken.
            Some(layer) => drop(layer.type_text(text)),
            None => self.say(format!(
                "Pasted text goes only into a prompt. To open a file, type {}open and paste its name.",
                Always::Menu
            )),
        }
    }

    pub(super) fn point(&mut self, gesture: Gesture, at: Position) {
        if matches!(gesture, Gesture::Press { .. }) {
            self.notice = None;
            self.held = Default::default();
        }
        let is_click = gesture == Gesture::Press { secondary: false };
        let step = if let Some(command) = self.screen.clicks().at(at).filter(|_| is_click) {
            self.grip = Grip::Nothing;
            Ok(self.click(command.clone()))
        } else if let Some(layer) = self.layers.last_mut() {
            self.grip = Grip::Nothing;
            Ok(layer.point(gesture))
        } else {
            let under = Under {
                stage: &self.stage,
                layout: self.screen.layout(),
                axis: self.screen.axis(),
                mode: self.modes.active_mut(),
            };
            self.grip.handle(gesture, at, under)
        };
        self.attempt(step);
    }

    /// A double click on Release, or on a paused animal's Space, mustn't set it off as well.
    fn click(&mut self, command: Command) -> Step {
        let now = self.stage.playback.now();
        let earlier = self.last_click.take();
        let is_under_way = self.stage.world().has_animals() && self.stage.playback.is_playing();
        let counts_once = command == Record::Space.into() && !is_under_way;
        self.last_click = counts_once.then(|| (command.clone(), now));
        let is_double =
            earlier.is_some_and(|(it, then)| it == command && now < then + DOUBLE_CLICK);
        if is_double { Step::Stay } else { Step::Run(command) }
    }

    /// Finds what `command` leads to.
    pub(super) fn run(&mut self, command: &Command) -> CommandResult {
        self.stage.playback.look_back();
        if !self.contexts().contains(&command.entry().context) {
            return Err(format!("`{}` does nothing here.", command.entry().name()));
        }
        self.circumstances().check(command)?;
        let step = match self.layers.last_mut() {
            Some(layer) => layer.run(&self.stage, command)?,
            None => self.modes.active_mut().run(&self.stage, command, self.held.since())?,
        };
        if !matches!(step, Step::Pass) {
            return Ok(step);
        }
        if let Some(mode) = modes::opened_by(command) {
            // In a burst of keys, the answers have yet to catch up with the ones before.
            self.prepare();
            self.stage.playback.look_back();
            let step = self.modes.enter(mode, &self.stage, command)?;
            self.layers.clear();
            self.screen.forget_clicks();
            return Ok(step);
        }
        match command {
            Command::Play(own) => self.run_play(own),
            Command::Look(own) => self.run_look(own),
            Command::Edit(own) => self.run_edit(own),
            Command::Tries(Tries::Ghost(name)) => {
                self.toggle_ghost(name.as_ref().map(|name| &*name.0))
            }
            Command::Tries(own) => tries::run(&self.stage, own),
            Command::Files(own) => self.run_files(own, command),
            Command::Always(own) => self.run_always(own),
            Command::Inputs(Inputs::Together) => {
                self.stage.settings.moves_together ^= true;
                let is_together = self.stage.settings.moves_together;
                Ok(Step::say(if is_together {
                    "A release now takes its Spaces along."
                } else {
                    "A release now moves alone."
                }))
            }
            _ => Err(format!("`{}` does nothing here.", command.entry().name())),
        }
    }

    fn run_play(&mut self, command: &Play) -> CommandResult {
        if let Play::Find(Some(text)) = command
            && !text.is_empty()
            && !self.stage.hides_future()
        {
            self.stage.settings.search.clone_from(text);
        }
        match play::run(&mut self.stage.playback, command) {
            Step::Pass => search::run(&self.stage, command),
            step => Ok(step),
        }
    }

    fn run_look(&mut self, command: &Look) -> CommandResult {
        if let Some(step) = look::set(&mut self.stage.settings, command) {
            return Ok(step);
        }
        // In a burst of keys, the camera has yet to catch up with the ones before.
        self.prepare();
        look::run(&self.stage, command, self.screen.axis())
    }

    fn run_edit(&mut self, command: &Edit) -> CommandResult {
        let said = match command {
            Edit::Undo => {
                let undone = self.stage.open_document_mut().undo().ok_or("Nothing to undo.")?;
                format!("Undid {undone}; {} redoes it.", Edit::Redo)
            }
            Edit::Redo => format!(
                "Redid {}.",
                self.stage.open_document_mut().redo().ok_or("Nothing to redo.")?
            ),
            Edit::Solve(None) if self.tasks.is_running(Work::Solving) => {
                self.tasks.stop(Work::Solving);
                "Stopped solving.".into()
            }
            Edit::Solve(worm) => return solve::run(&self.stage, *worm),
            Edit::New(name) => {
                let name = name.as_ref().map(|name| &*name.0);
                return open::new_shot(&self.library.borrow(), &self.stage, name);
            }
            _ => return edit::run(&self.stage, command),
        };
        Ok(Step::Pause.then(Step::Say(said)))
    }

    fn toggle_ghost(&mut self, name: Option<&str>) -> CommandResult {
        self.stage.update_ghosts();
        let said = self.stage.toggle_ghost(name)?;
        self.stage.update_ghosts();
        Ok(Step::Say(said))
    }

    fn run_files(&mut self, own: &Files, command: &Command) -> CommandResult {
        let stage = &self.stage;
        let access = self.files.access();
        match own {
            Files::Next => open::neighbour(&mut self.library.borrow_mut(), stage, 1),
            Files::Previous => open::neighbour(&mut self.library.borrow_mut(), stage, -1),
            Files::Export(_) | Files::Land(_) if self.tasks.is_running(Work::Exporting) => {
                Err("Another export is still running.".into())
            }
            Files::Export(ExportTo::Ask(extension)) => {
                Ok(send::ask_for_a_name(stage, access, command, extension))
            }
            Files::Export(ExportTo::File(FileName(name))) => {
                send::export(stage, access, Exported::Replay, name)
            }
            Files::Land(None) => Ok(send::ask_for_a_name(stage, access, command, "png")),
            Files::Land(Some(FileName(name))) => send::export(stage, access, Exported::Land, name),
            Files::Copy => send::copy(stage, self.files.is_visitor()),
            Files::Link => {
                let (line, said) = send::link(stage, &self.sharing)?;
                self.requests.push_back(Request::Copy(line));
                Ok(Step::Say(said))
            }
            Files::Share(address) => self.sharing.toggle(address.as_deref(), &mut self.stage),
            Files::Unshare => self.sharing.toggle(None, &mut self.stage),
            Files::Class => Ok(Step::Pass),
            Files::Follow if self.sharing.is_trying_the_puzzle(stage) => {
                Err("You can follow the host once this puzzle is solved or shown.".into())
            }
            Files::Follow => Ok(Step::leave_for(Next::Follow)),
            Files::Back => Ok(self.stop_or_go_back()),
        }
    }

    /// Stops the latest thing that the user is waiting for; with none, goes back a step.
    fn stop_or_go_back(&mut self) -> Step {
        let latest =
            self.tasks.running().map(|(kind, _)| kind).find(|&kind| kind != Work::Checking);
        if let Some(kind) = latest {
            self.tasks.stop(kind);
            Step::Say(format!("Stopped {}.", kind.name()))
        } else if self.files.disk.stop_saving() {
            Step::say("Stopped saving.")
        } else if let Some(command) = self.modes.way_back() {
            Step::Run(command.clone())
        } else if self.library.borrow().is_behind_the_viewer {
            Step::run(Always::Open(None))
        } else {
            Step::Say(format!("There is nothing to go back to; {} quits.", Always::Quit))
        }
    }

    fn run_always(&mut self, command: &Always) -> CommandResult {
        let stage = &self.stage;
        Ok(match command {
            Always::Menu => {
                let contexts = self.contexts();
                let items = self.circumstances().menu(&contexts, self.modes.active().useful(stage));
                Step::open(Menu::new(
                    contexts,
                    items,
                    self.files.access().clone(),
                    Rc::clone(&self.history),
                ))
            }
            Always::Help => Step::open(Help::new(self.modes.active().contexts(stage))),
            Always::Open(None) => {
                Step::open(ReplayList::new(Rc::clone(&self.library), self.files.opener(), stage))
            }
            Always::Open(Some(FileName(name))) => {
                open::by_name(&mut self.library.borrow_mut(), stage, name)?
            }
            Always::PlayAll => open::play_all(&mut self.library.borrow_mut(), stage)?,
            Always::Save => Step::File(FileStep::Save(Next::Stay)),
            Always::SaveAs(None) => Step::File(FileStep::AskForAName(Next::Stay)),
            Always::SaveAs(Some(FileName(name))) => {
                Step::File(FileStep::SaveUnder(name.clone(), Next::Stay))
            }
            Always::Recover => self.files.offer_draft(),
            Always::Suspend => {
                self.requests.push_back(Request::Suspend);
                Step::Pause
            }
            Always::Redraw => {
                self.requests.push_back(Request::Redraw);
                Step::Stay
            }
            Always::Quit => Step::leave_for(Next::Quit),
            Always::Course => modes::practice::go_on_with_the_course(stage, None),
            Always::Drill(_) => Step::Pass,
        })
    }
}

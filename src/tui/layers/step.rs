//! What a command leads to. Modes and layers change nothing themselves: they return a step, or a
//! refusal, and the viewer takes the step. A step can open a layer, so what a layer is stands here too.

use std::any::Any;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::line::LineEditor;
use crate::document::{Change, Document, Objection};
use crate::file::Replace;
use crate::puzzle::{Achievement, Report};
use crate::replay::Source;
use crate::tui::keys::{Command, Context, Hint};
use crate::tui::stage::{Stage, ViewChange};
use crate::tui::task::Task;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;

/// A refusal is a sentence for the user.
pub type CommandResult<T = Step> = Result<T, String>;

pub enum Step {
    Stay,
    /// One after another, up to the first that is refused.
    All(Vec<Step>),
    Run(Command),
    Say(String),
    Warn(String),

    /// Pauses on the frame that the user saw.
    Pause,
    /// Pauses on that frame.
    Go(u32),
    /// Plays forward from that frame.
    Play(u32),
    /// Plays on from the clock's frame, the way that it was going.
    Resume,
    /// Stands on the clock's frame for that long, and then plays on.
    Hold(Duration),
    /// Plays on if the user saw it playing, though it has run into an end that has since moved.
    CarryOn,
    /// Sets the speed, as a power of two, and ends any loop.
    Speed(i32),
    View(ViewChange),
    /// Sets whether a release that is retimed takes its Spaces along.
    MoveTogether(bool),

    /// Changes the open document, and says those words.
    Edit(Change, String),
    /// Makes an edit for which the replay is too full, by not keeping the try that it replaces.
    EditWithoutKeeping(Change, String),
    /// Makes one step of undo of the last two edits.
    JoinEdits,
    Start(Task),
    /// Sends the text to the clipboard of the user's own machine.
    Copy(String),
    File(FileStep),
    Export(Exported, PathBuf, Replace),
    /// Goes on at once. Only `Files` gives this step, once it has seen to unsaved work.
    Arrive(Destination),
    /// Adds to the record of progress.
    Note(Achievement),
    /// Tells the server and the host, if there are any, of a try at a puzzle.
    Report(Report),

    /// Opens a layer, and pauses unless a host is being followed.
    Open(Box<dyn Layer>),
    /// Closes the top layer, and then takes that step. If that is refused, a prompt comes back.
    Close(Box<Step>),
    /// Goes back to the mode that one came from.
    Back,
}

impl Step {
    pub fn run(command: impl Into<Command>) -> Self {
        Self::Run(command.into())
    }

    pub fn say(words: impl Into<String>) -> Self {
        Self::Say(words.into())
    }

    /// No terminal tells whether a copy has arrived, so the other way is given too.
    pub fn copy_line(line: String) -> Self {
        let said = "Copied, if your terminal allows that. If not, hold Shift and drag over it.";
        Self::Copy(line).then(Self::say(said))
    }

    pub fn edit(change: Change, words: impl Into<String>) -> Self {
        Self::Edit(change, words.into())
    }

    pub fn open(layer: impl Layer + 'static) -> Self {
        Self::Open(Box::new(layer))
    }

    pub fn close() -> Self {
        Self::Stay.after_closing()
    }

    pub fn after_closing(self) -> Self {
        Self::Close(Box::new(self))
    }

    /// Leaves the open document for something else, asking first if there is unsaved work.
    pub fn leave_for(next: Next) -> Self {
        Self::File(FileStep::Leave(next))
    }

    pub fn then(self, next: Self) -> Self {
        match self {
            Self::Stay => next,
            first => Self::All(vec![first, next]),
        }
    }
}

/// One step on the way through saving and leaving.
pub enum FileStep {
    /// Asks about unsaved work first.
    Leave(Next),
    /// Goes on without asking about it.
    Proceed(Next),
    /// Goes on, and keeps no draft of it.
    Discard(Next),
    Save(Next),
    /// Has the server keep a visitor's work, and gives the line that fetches it.
    Download(Next),
    AskForAName(Next),
    /// Saves under a name as the user typed it.
    SaveUnder(String, Next),
    SaveAnyway(Objection, Next),
    DeleteDraft,
}

/// Where leaving the open document ends.
pub enum Destination {
    Quit,
    /// A new shot, on a document that is at hand.
    Recording(Box<Document>),
    /// A document that a mode has made, paused on that frame. The mode waits for Esc.
    Visit(Box<Document>, u32),
    Following,
}

/// What goes into a file other than the replay's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exported {
    /// The replay or pictures of it, as the file's name says.
    Replay,
    /// The land on show, as a map.
    Land,
}

/// What the user was about to do when unsaved work got in the way.
#[derive(Clone, Default)]
pub enum Next {
    #[default]
    Stay,
    Quit,
    Open(Source),
    /// Opens it paused on that frame, if there is one.
    Resume(Source, Option<u32>),
    /// Starts a new shot on that map, or on that replay's.
    Record(Source),
    /// Starts a new shot on a document that is at hand.
    RecordOn(Box<Document>),
    /// Shows a document that a mode has made, paused on that frame. The mode waits for Esc.
    Visit(Box<Document>, u32),
    Recover,
    Follow,
}

/// The handlers of its commands are its own methods, which the table names.
pub trait Layer: Any {
    fn contexts(&self) -> &'static [Context];

    fn hints(&self) -> Vec<Hint>;

    /// `screen` is the whole window. Returns where the caret is, if text is being typed.
    fn draw(&self, stage: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position>;

    /// Its name, if it covers the whole screen. There is one such of each name at most.
    fn page(&self) -> Option<&'static str> {
        None
    }

    /// The command that opens it again, if what it leads to should lead back to it.
    fn way_back(&self) -> Option<Command> {
        None
    }

    fn takes_text(&self) -> bool {
        self.contexts().contains(&Context::Typing)
    }

    /// It has one if `Context::Typing` is among its sections.
    fn text_box(&mut self) -> Option<&mut dyn TextBox> {
        None
    }

    /// It has one if `Context::Rows` is among its sections.
    fn list(&mut self) -> Option<&mut dyn Selectable> {
        None
    }

    /// What a press of the mouse does outside its box, and away from all that can be clicked.
    fn click_away(&self, _secondary: bool) -> Step {
        Step::Stay
    }

    /// Asks what it needs to know. Returns whether it has anything new to show.
    fn update(&mut self, _stage: &Stage, _layout: &Layout) -> bool {
        false
    }

    /// When [`Self::update`] should next be called, if time alone can change anything.
    fn next_wake(&self) -> Option<Instant> {
        None
    }
}

/// A layer with a line of text in it.
pub trait TextBox {
    fn line(&mut self) -> &mut LineEditor;

    fn text_changed(&mut self) {}

    /// The whole lines that Tab offers for what has been typed.
    fn completions(&self, stage: &Stage, typed: &str) -> Vec<String>;

    fn accept(&mut self) -> CommandResult;

    /// What it led to has been refused. Returns whether it shows that itself.
    fn complain(&mut self, complaint: &str) -> bool;

    fn type_text(&mut self, text: &str) {
        self.line().insert(text);
        self.text_changed();
    }
}

/// A mode or a layer with a list. The arrows, the wheel and clicks move in all lists alike.
pub trait Selectable {
    /// The selected row, and how many there are. It may refuse, to say why the list is empty.
    fn place(&mut self, stage: &Stage) -> CommandResult<(Option<usize>, usize)>;

    fn select(&mut self, stage: &Stage, index: usize) -> Step;

    fn on_click(&self) -> RowClick {
        RowClick::OnlySelects
    }
}

/// What a click on a row does, besides selecting it.
pub enum RowClick {
    OnlySelects,
    Runs(Command),
    /// The first click previews the row, and one on the selected row runs this.
    RunsOnceSelected(Command),
}

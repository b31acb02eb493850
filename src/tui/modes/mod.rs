//! Exactly one mode is active. Each owns its state, its keys and its panel, and declares what it
//! plays. It reads the stage, and returns a step for the viewer to take.
//!
//! To add one, write its file, and in the table give it a section and a command that `opens` it.

mod class;
mod inputs;
mod notes;
mod panels;
mod pencil;
mod plan;
pub mod practice;
pub mod record;
pub mod retiming;
mod shaping;
pub mod tries;
pub mod watch;
pub mod worms;

use std::time::Duration;

use ratatui::text::{Line, Span};

use super::keys::{Command, Context, Hint, mode_opened_by};
use super::layers::{CommandResult, Step};
use super::stage::{Focus, Plays, Stage};
use super::widgets::layout::Panel;
use super::widgets::page::Page;
use crate::document::Change;
use crate::scene::{ColourRole, Pen};
use crate::sim::{Point, Release};

/// The mode that a command leads into.
pub fn opened_by(command: &Command) -> Option<Box<dyn Mode>> {
    mode_opened_by!(command)
}

/// What the mouse does in the scene and over the panel.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Press {
        pixel: Point,
        secondary: bool,
    },
    /// It follows a press that the mode took.
    Drag(Point),
    PanelWheel {
        up: bool,
    },
}

/// How long ago the key or the button behind a command was last pressed, if no other came between.
#[derive(Clone, Copy, Debug, Default)]
pub struct SincePress(pub Option<Duration>);

impl SincePress {
    pub fn is_under(self, time: Duration) -> bool {
        self.0.is_some_and(|since| since < time)
    }
}

/// A method that refuses must leave the mode as it was.
pub trait Mode {
    /// The name tells the modes apart.
    fn name(&self) -> &'static str;

    /// The sections of keys in force, the most particular first.
    fn contexts(&self, stage: &Stage) -> Vec<Context>;

    /// Takes the command that opens it, whether it is new, active, or waiting under another mode.
    fn enter(&mut self, _stage: &Stage, _command: &Command) -> CommandResult {
        Ok(Step::Pause)
    }

    /// The mode is being put aside for a document that it has opened. Returns the command with which
    /// Esc then brings it back, if it wants that.
    fn wait_for_return(&mut self) -> Option<Command> {
        None
    }

    /// It is offered every command before the viewer is.
    fn run(&mut self, stage: &Stage, command: &Command, since: SincePress) -> CommandResult;

    /// [`Step::Pass`] leaves it to the viewer, which pans, selects, plays and opens the menu.
    fn point(&mut self, _stage: &Stage, _pointer: Pointer) -> CommandResult {
        Ok(Step::Pass)
    }

    /// The document has accepted that change, whoever asked for it.
    fn edited(&mut self, _stage: &Stage, _change: &Change) {}

    /// Asks what it needs to know, after each input and as time passes.
    fn update(&mut self, _stage: &Stage) -> Step {
        Step::Stay
    }

    /// Whether its part of the screen changes by itself, as a countdown or a percentage does.
    fn is_moving(&self, _stage: &Stage) -> bool {
        false
    }

    fn plays(&self, _stage: &Stage) -> Plays {
        Plays::default()
    }

    fn focus(&self, stage: &Stage) -> Focus;

    /// What Space would release. The modes that are opened over this one see it too.
    fn aim(&self) -> Option<Release> {
        None
    }

    /// The buttons at the foot of the screen, the weightiest first.
    fn hints(&self, stage: &Stage) -> Vec<Hint>;

    /// The buttons above the scene.
    fn toolbar(&self, _stage: &Stage) -> Vec<Hint> {
        Vec::new()
    }

    /// What the menu starts with, before what is useful in any mode.
    fn useful(&self, _stage: &Stage) -> Vec<Command> {
        Vec::new()
    }

    /// Its name on the top line.
    fn badge(&self) -> Option<Span<'static>> {
        None
    }

    /// A line under the scene, in place of the replay's caption.
    fn status(&self, _stage: &Stage) -> Option<Line<'static>> {
        None
    }

    fn panel(&self, _stage: &Stage) -> Panel {
        Panel::IfRoom
    }

    fn draw_panel(&mut self, stage: &Stage, page: &mut Page);

    fn draw_tools(&self, _stage: &Stage, _pen: &mut Pen) {}
}

/// A mode's own keys, over those of the viewer.
fn over_the_viewer(own: &[Context]) -> Vec<Context> {
    [own, &Context::VIEWER].concat()
}

fn badge(name: &str, colour: ColourRole) -> Option<Span<'static>> {
    Some(Span::styled(format!(" {name} "), colour.style().reversed().bold()))
}

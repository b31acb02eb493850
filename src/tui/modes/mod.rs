//! Exactly one mode is active. Each owns its state, its keys and its panel, and declares what it
//! plays. It reads the stage, and returns a step for the viewer to take.
//!
//! To add one, write its file, and in the table give it a section and a command that enters it.

mod advice;
pub mod class;
pub mod inputs;
pub mod panels;
pub mod pencil;
pub mod placing;
pub mod plan;
pub mod practice;
pub mod pupils;
pub mod record;
pub mod retiming;
pub mod scheme;
pub mod shaping;
pub mod survey;
pub mod tries;
pub mod watch;

use std::any::Any;

use ratatui::text::{Line, Span};

use super::keys::{Command, Context, Hint};
use super::layers::{CommandResult, Selectable, Step};
use super::stage::{Focus, Plays, Stage, Walker};
use super::widgets::layout::{CloseUp, Panel};
use super::widgets::page::Page;
use crate::document::Change;
use crate::scene::{CloseUpOf, ColourRole, Pen};
use crate::sim::{Point, Release};

/// What the mouse does in the scene.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Press {
        pixel: Point,
        secondary: bool,
    },
    /// It follows a press that the mode took.
    Drag(Point),
}

/// The handlers of its commands are its own methods, which the table names. One that refuses must
/// leave the mode as it was.
pub trait Mode: Any {
    /// What tests call it.
    #[cfg_attr(not(test), expect(dead_code))]
    fn name(&self) -> &'static str;

    /// The sections of keys in force, the most particular first.
    fn contexts(&self, stage: &Stage) -> Vec<Context>;

    /// Another mode is being entered over it.
    fn covered(&mut self, _stage: &Stage) {}

    /// The mode is being put aside for a document that it has opened. Returns the command with which
    /// Esc then brings it back, if it wants that.
    fn wait_for_return(&mut self) -> Option<Command> {
        None
    }

    /// Why one of the viewer's own commands can't run under this mode just now, if it can't.
    fn objection(&self, _command: &Command) -> Option<String> {
        None
    }

    /// What it shows first, when the user is about to quit or to open the list.
    fn farewell(&self) -> Option<Step> {
        None
    }

    /// It has one if `Context::Rows` is among its sections.
    fn list(&mut self) -> Option<&mut dyn Selectable> {
        None
    }

    /// `None` if it has no use for the mouse there, which then pans, plays or opens the menu.
    fn point(&mut self, _stage: &Stage, _pointer: Pointer) -> Option<CommandResult> {
        None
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

    /// The animal whose survey is on show. The modes that are opened over this one have it too.
    fn surveys(&self) -> Option<Walker> {
        None
    }

    /// Any mode has a close-up while it aims, and under Why?.
    fn close_up(&self) -> CloseUp {
        CloseUp::Hidden
    }

    /// What the close-up is of, in place of the aim or the selected animal.
    fn sight(&self, _stage: &Stage) -> Option<CloseUpOf> {
        None
    }

    /// The buttons at the foot of the screen, the weightiest first.
    fn hints(&self, stage: &Stage) -> Vec<Hint>;

    /// The buttons above the scene.
    fn toolbar(&self, _stage: &Stage) -> Vec<Hint> {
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

    fn draw_panel(&self, stage: &Stage, page: &mut Page);

    fn draw_tools(&self, _stage: &Stage, _pen: &mut Pen) {}
}

/// A mode's own keys, over those of the viewer.
fn over_the_viewer(own: &[Context]) -> Vec<Context> {
    [own, &Context::VIEWER].concat()
}

fn badge(name: &str, colour: ColourRole) -> Option<Span<'static>> {
    Some(Span::styled(format!(" {name} "), colour.style().reversed().bold()))
}

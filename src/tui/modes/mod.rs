//! Exactly one mode is active. Each owns its state, its keys and its panel.
//!
//! To add one, write its file, give it a section in the key table, and name it in [`opened_by`].

mod drill;
mod inputs;
mod panels;
mod pencil;
mod plan;
mod record;
pub mod retiming;
mod shaping;
mod takes;
mod watch;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};
use ratatui::text::{Line, Span};

pub use watch::Watch;

use super::keys::{Action, Always, Context, Edit, Hint, Takes};
use super::layers::{Done, Step};
use super::player::{Focus, Player};
use super::widgets::layout::Panel;
use crate::scene::Pen;
use crate::sim::Point;

/// The mode that an action leads into.
pub fn opened_by(action: Action) -> Option<Box<dyn Mode>> {
    Some(match action {
        Action::Edit(Edit::Record | Edit::Retry | Edit::Aim) => Box::<record::Recording>::default(),
        Action::Edit(Edit::Inputs) => Box::<inputs::InputList>::default(),
        Action::Edit(Edit::Pencil) => Box::<pencil::Drawing>::default(),
        Action::Edit(Edit::Plan) => Box::<plan::Planning>::default(),
        Action::Takes(Takes::Panel) => Box::<takes::TakePanel>::default(),
        Action::Always(Always::Drill) => Box::<drill::Drilling>::default(),
        _ => return None,
    })
}

pub enum Next {
    Step(Step),
    /// To the mode that one came from.
    Back,
}

impl Next {
    pub const STAY: Done<Self> = Ok(Self::Step(Step::Stay));
    pub const PASS: Done<Self> = Ok(Self::Step(Step::Pass));
}

/// What the mouse does in a mode's own parts of the screen.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    Press {
        pixel: Point,
        secondary: bool,
    },
    /// After a press that the mode took.
    Drag(Point),
    PanelClick(Position),
    PanelWheel {
        up: bool,
    },
}

pub trait Mode {
    /// It tells the modes apart.
    fn name(&self) -> &'static str;

    /// The keys in force, the most particular first.
    fn contexts(&self, player: &Player) -> Vec<Context>;

    /// On the action that [`opened_by`] names, whether the mode is new or was waiting under another.
    fn enter(
        &mut self,
        _player: &mut Player,
        _action: Action,
        _argument: Option<&str>,
    ) -> Done<()> {
        Ok(())
    }

    /// Another mode has been left for this one.
    fn resume(&mut self, _player: &mut Player) {}

    /// For another mode, in either direction.
    fn leave(&mut self, _player: &mut Player) {}

    /// In place of [`Self::leave`], when another document has been opened under it.
    fn abandon(&mut self, _player: &mut Player) {}

    /// It is offered every action before the viewer is.
    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done<Next>;

    /// [`Next::PASS`] leaves it to the viewer, which selects and pans.
    fn point(&mut self, _player: &mut Player, _pointer: Pointer) -> Done<Next> {
        Next::PASS
    }

    /// Looks in on its jobs before each screen and as time passes. Returns whether any is running.
    fn update(&mut self, _player: &mut Player) -> bool {
        false
    }

    fn focus(&self, player: &Player) -> Focus;

    /// The weightiest first.
    fn hints(&self, player: &Player) -> Vec<Hint>;

    /// For the top line.
    fn badge(&self) -> Option<Span<'static>> {
        None
    }

    /// Goes under the scene, in place of the replay's caption.
    fn status(&self, _player: &Player) -> Option<Line<'static>> {
        None
    }

    fn panel(&self, _player: &Player) -> Panel {
        Panel::IfRoom
    }

    fn draw_panel(&mut self, player: &Player, area: Area, buffer: &mut Buffer);

    fn draw_tools(&self, _player: &Player, _pen: &mut Pen) {}
}

/// Its own keys, over those of the viewer.
fn over_the_viewer(own: &[Context]) -> Vec<Context> {
    [own, &Context::VIEWER].concat()
}

fn badge(name: &str, colour: crate::scene::ColourRole) -> Option<Span<'static>> {
    Some(Span::styled(format!(" {name} "), colour.style().reversed().bold()))
}

//! The drills.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::{Mode, Next};
use crate::tui::keys::{Action, Context, Hint};
use crate::tui::layers::Done;
use crate::tui::player::{Focus, Player};

#[derive(Default)]
pub struct Drilling;

impl Mode for Drilling {
    fn name(&self) -> &'static str {
        "drill"
    }

    fn contexts(&self, _: &Player) -> Vec<Context> {
        vec![Context::Drill, Context::Always]
    }

    fn enter(&mut self, _: &mut Player, _: Action, _: Option<&str>) -> Done<()> {
        Err("The drills have no screens yet.".into())
    }

    fn run(&mut self, _: &mut Player, _: Action, _: Option<&str>) -> Done<Next> {
        Next::PASS
    }

    fn focus(&self, _: &Player) -> Focus {
        Focus::default()
    }

    fn hints(&self, _: &Player) -> Vec<Hint> {
        Vec::new()
    }

    fn draw_panel(&mut self, _: &Player, _: Area, _: &mut Buffer) {}
}

//! Practice: a scene, what is hidden, and a judge. A puzzle, a drill and trying again with new luck
//! differ in where their scenes come from, and in what follows a verdict.

mod drill;
mod luck;
mod puzzle;
mod trying;

use std::time::Duration;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

pub use self::puzzle::{check_goal, go_on_with_the_course, set_goal};

use self::drill::Drills;
use self::luck::LuckRun;
use self::puzzle::PuzzleRun;
use super::{Mode, Pointer, SincePress, badge, over_the_viewer};
use crate::document::Change;
use crate::puzzle::Ruling;
use crate::scene::{ColourRole, Pen, overlay};
use crate::tui::keys::{Always, Command, Context, Edit, Hint};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Focus, Plays, Stage};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::page::Page;
use trying::mark;

/// This is longer than a keyboard waits before it repeats a key, and no longer than a round takes
/// to open its window. So a press that came before the start never spoils a good one.
const REPEAT_DELAY: Duration = Duration::from_millis(900);
/// A panel with this many rows has room for blank ones.
const TALL_ROWS: usize = 22;

pub enum Practice {
    Drills(Box<Drills>),
    Puzzle(Box<PuzzleRun>),
    NewLuck(Box<LuckRun>),
}

impl Default for Practice {
    fn default() -> Self {
        Self::Drills(Box::default())
    }
}

impl Mode for Practice {
    /// A puzzle has a name of its own, so that it waits under any other practice.
    fn name(&self) -> &'static str {
        if matches!(self, Self::Puzzle(_)) { "puzzle" } else { "practice" }
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        match self {
            Self::Drills(drills) => drills.contexts(),
            Self::Puzzle(run) => run.contexts(),
            Self::NewLuck(_) => over_the_viewer(&[Context::Practice, Context::Record]),
        }
    }

    fn enter(&mut self, stage: &Stage, command: &Command) -> CommandResult {
        match (command, &mut *self) {
            (Command::Always(Always::Drill(wanted)), Self::Drills(drills)) => {
                Ok(drills.enter(stage, *wanted))
            }
            (Command::Always(Always::Drill(_)), _) => {
                *self = Self::default();
                self.enter(stage, command)
            }
            (Command::Edit(Edit::Retry), own) => {
                let earlier = if let Self::NewLuck(run) = own { Some(&**run) } else { None };
                let (run, step) = LuckRun::start(stage, earlier)?;
                *self = Self::NewLuck(run.into());
                Ok(step)
            }
            _ => {
                let (run, step) = PuzzleRun::start(stage)?;
                *self = Self::Puzzle(run.into());
                Ok(step)
            }
        }
    }

    fn wait_for_return(&mut self) -> Option<Command> {
        if let Self::Drills(drills) = self { Some(drills.wait_for_return()) } else { None }
    }

    fn run(&mut self, stage: &Stage, command: &Command, since: SincePress) -> CommandResult {
        match self {
            Self::Drills(drills) => drills.run(stage, command, since),
            Self::Puzzle(run) => run.run(stage, command, since),
            Self::NewLuck(run) => run.run(stage, command, since),
        }
    }

    fn point(&mut self, stage: &Stage, pointer: Pointer) -> CommandResult {
        if let Self::Puzzle(run) = self { run.point(stage, pointer) } else { Ok(Step::Pass) }
    }

    fn edited(&mut self, _: &Stage, change: &Change) {
        if let Self::NewLuck(run) = self {
            run.edited(change);
        }
    }

    fn update(&mut self, stage: &Stage) -> Step {
        match self {
            Self::Drills(drills) => drills.update(stage),
            Self::Puzzle(run) => run.update(stage),
            Self::NewLuck(run) => run.update(stage),
        }
    }

    /// A drill's countdown moves while the clock stands still.
    fn is_moving(&self, stage: &Stage) -> bool {
        let is_held = stage.playback.is_playing() && stage.playback.clock().frame() == 0;
        is_held && matches!(self, Self::Drills(_))
    }

    fn plays(&self, _: &Stage) -> Plays {
        match self {
            Self::Drills(drills) => drills.plays(),
            Self::Puzzle(run) => run.plays(),
            Self::NewLuck(_) => Plays { is_open_ended: true, ..Plays::default() },
        }
    }

    fn focus(&self, stage: &Stage) -> Focus {
        match self {
            Self::Drills(drills) => drills.focus(stage),
            Self::Puzzle(run) => run.focus(stage),
            Self::NewLuck(run) => run.focus(stage),
        }
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        match self {
            Self::Drills(drills) => drills.hints(),
            Self::Puzzle(run) => run.hints(stage),
            Self::NewLuck(run) => run.hints(stage),
        }
    }

    fn toolbar(&self, _: &Stage) -> Vec<Hint> {
        if let Self::Puzzle(run) = self { run.toolbar() } else { Vec::new() }
    }

    fn badge(&self) -> Option<Span<'static>> {
        let name = match self {
            Self::Drills(_) => "DRILL",
            Self::Puzzle(_) => "PUZZLE",
            Self::NewLuck(_) => "PRACTICE",
        };
        badge(name, ColourRole::Ghost)
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        match self {
            Self::Drills(drills) => Some(drills.status(stage)),
            Self::Puzzle(run) => run.status(stage),
            Self::NewLuck(run) => Some(run.status(stage)),
        }
    }

    fn panel(&self, _: &Stage) -> Panel {
        if matches!(self, Self::NewLuck(_)) { Panel::IfRoom } else { Panel::Needed }
    }

    fn draw_panel(&mut self, stage: &Stage, page: &mut Page) {
        match self {
            Self::Drills(drills) => drills.draw_panel(page),
            Self::Puzzle(run) => run.draw_panel(stage, page),
            Self::NewLuck(run) => run.draw_panel(stage, page),
        }
    }

    fn draw_tools(&self, stage: &Stage, pen: &mut Pen) {
        match self {
            Self::Drills(drills) => drills.draw_tools(stage, pen),
            Self::Puzzle(run) => run.draw_tools(stage, pen),
            Self::NewLuck(_) => overlay::worm_arrows(pen, stage.world()),
        }
    }
}

fn write_ruling(ruling: &Ruling, page: &mut Page) {
    page.text(&ruling.verdict, mark(ruling.is_solved).1);
    if !ruling.result.is_empty() {
        page.text(&ruling.result, Style::new());
    }
}

/// As many of the latest results as fit in `columns`.
fn marks_line(results: &[bool], columns: usize) -> Line<'static> {
    let latest = &results[results.len().saturating_sub(columns / 2)..];
    let marks = latest.iter().map(|&is_right| mark(is_right));
    marks.map(|(mark, colour)| Span::styled(format!("{mark} "), colour)).collect()
}

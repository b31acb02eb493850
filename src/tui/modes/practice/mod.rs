//! Practice: a scene, what is hidden, and a judge. A puzzle, a drill and trying again with new luck
//! differ in where their scenes come from, and in what follows a verdict.

mod course;
mod drill;
mod luck;
mod puzzle;
mod trying;

use std::time::Duration;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

pub use self::course::{CourseList, go_on_with_the_course};
pub use self::drill::{DrillSummary, Drills};
pub use self::luck::LuckRun;
pub use self::puzzle::{PuzzleRun, check_goal, set_goal};

use crate::puzzle::Ruling;
use crate::tui::widgets::page::Page;
use trying::mark;

/// This is longer than a keyboard waits before it repeats a key, and no longer than a round takes
/// to open its window. So a press that came before the start never spoils a good one.
const REPEAT_DELAY: Duration = Duration::from_millis(900);
/// A panel with this many rows has room for blank ones.
const TALL_ROWS: usize = 22;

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

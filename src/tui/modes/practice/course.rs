//! The way through the course, and its ending: each puzzle's stars, and what to do next.

use std::rc::Rc;

use ratatui::layout::{Constraint, Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use crate::puzzle::{Achievement, MOST_STARS, course};
use crate::replay::{Origin, Source, bundled_title};
use crate::scene::ColourRole;
use crate::tui::keys::{Always, Answer, Context, Course, Hint, Rows};
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::{CommandResult, Layer, Next, RowClick, Selectable, SharedRecord, Step};
use crate::tui::stage::Stage;
use crate::tui::widgets::dialog::{FRAME_COLUMNS, FRAME_ROWS, draw_box};
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;

/// The width of one puzzle's row.
const ROW_COLUMNS: u16 = 34;
/// The rows above the list and under it.
const OTHER_ROWS: u16 = 7;
/// The map of the shot that the ending offers.
const FIRST_MAP: &str = "island";

fn open(name: &'static str) -> Step {
    Step::leave_for(Next::Open(Source::Replay(Origin::Bundled(name))))
}

/// Opens the first unsolved puzzle after `current`, or the ending if there is none.
pub fn go_on_with_the_course(record: &SharedRecord, current: Option<&str>) -> Step {
    match record.borrow().next_in_course(current) {
        Some(name) => open(name),
        None => Step::open(CourseEnd::new(Rc::clone(record))),
    }
}

pub fn stars(earned: usize) -> [Span<'static>; 2] {
    [
        Span::styled("★".repeat(earned), ColourRole::Accent),
        Span::styled("·".repeat(MOST_STARS - earned), ColourRole::Muted),
    ]
}

pub struct CourseEnd {
    record: SharedRecord,
    /// Each puzzle's name and title.
    puzzles: Vec<(&'static str, String)>,
    selected: usize,
}

impl CourseEnd {
    /// It starts on the puzzle with the fewest stars.
    fn new(record: SharedRecord) -> Self {
        let puzzles: Vec<_> = course().into_iter().map(|it| (it, bundled_title(it))).collect();
        let weakest =
            (0..puzzles.len()).min_by_key(|&index| record.borrow().stars(puzzles[index].0));
        Self { record, puzzles, selected: weakest.unwrap_or(0) }
    }

    pub fn play_selected(&mut self, _: &Stage) -> CommandResult {
        Ok(open(self.puzzles[self.selected].0))
    }

    pub fn new_shot(&mut self, _: &Stage) -> CommandResult {
        Ok(Step::leave_for(Next::Record(Source::Map(Origin::Bundled(FIRST_MAP)))))
    }

    pub fn start_again(&mut self, _: &Stage) -> CommandResult {
        let again = Step::Note(Achievement::CourseRestarted).then(open(self.puzzles[0].0));
        let text = "Your stars will be gone. Any puzzle can be played again without that.";
        let question = QuestionBox::new("Start the course again?", text);
        Ok(Step::open(question.or(&[Answer::Yes], "Start again", again)))
    }

    fn heading(&self) -> Line<'static> {
        let earned = self.puzzles.iter().map(|(name, _)| self.record.borrow().stars(name));
        let words = match earned.clone().filter(|&stars| stars == 0).count() {
            0 => format!("Well done: all {} puzzles are solved!", self.puzzles.len()),
            _ => "One puzzle is left to solve.".into(),
        };
        let total = format!("  ★ {} of {}", earned.sum::<usize>(), MOST_STARS * self.puzzles.len());
        Line::from_iter([Span::raw(words), Span::styled(total, ColourRole::Accent)]).bold()
    }

    fn row(&self, index: usize) -> Line<'static> {
        let (name, title) = &self.puzzles[index];
        let is_selected = index == self.selected;
        let label = format!("{}{:>2}. {title}", if is_selected { "►" } else { " " }, index + 1);
        let mut line = Line::from(padded(&label, usize::from(ROW_COLUMNS) - MOST_STARS - 4));
        line.extend(stars(self.record.borrow().stars(name)));
        line.style(if is_selected { ColourRole::Selected.style() } else { Style::new() })
    }

    /// In a window too small for them all, it shows the page that has the selected one.
    fn draw_rows(&self, abreast: u16, page: &mut Page) {
        let Area { x, y, height, .. } = page.area;
        let places = (0..abreast).flat_map(|column| (0..height).map(move |row| (column, row)));
        let first = page_start(self.selected, abreast * height);
        for (index, (column, row)) in (first..self.puzzles.len()).zip(places) {
            let area = Area::new(x + column * ROW_COLUMNS, y + row, ROW_COLUMNS - 4, 1);
            let mut place = page.at(area.intersection(page.area));
            place.clickable(Rows::clicked(index), |place| place.line(self.row(index)));
        }
    }
}

impl Selectable for CourseEnd {
    fn place(&mut self, _: &Stage) -> CommandResult<(Option<usize>, usize)> {
        Ok((Some(self.selected), self.puzzles.len()))
    }

    fn select(&mut self, _: &Stage, index: usize) -> Step {
        self.selected = index;
        Step::Stay
    }

    fn on_click(&self) -> RowClick {
        RowClick::Runs(Course::Play.into())
    }
}

impl Layer for CourseEnd {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Course, Context::Rows, Context::Always]
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::new(Course::Close, "Close"),
            Hint::select(),
            Hint::new(Course::Play, "Play it again"),
            Hint::new(Always::Open(None), "Open"),
            Hint::new(Always::Quit, "Quit"),
        ]
    }

    fn draw(&self, _: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let room = layout.page;
        let abreast = (room.width.saturating_sub(FRAME_COLUMNS) / ROW_COLUMNS).clamp(1, 2);
        let rows = (self.puzzles.len() as u16).div_ceil(abreast);
        let area = room.centered(
            Constraint::Length(2 * ROW_COLUMNS + FRAME_COLUMNS),
            Constraint::Length(rows + OTHER_ROWS + FRAME_ROWS),
        );
        // Slivers of the puzzle at its sides would read as noise.
        Clear.render(room, screen.buffer);
        let mut page = draw_box("The course", ColourRole::Ghost, area, screen);
        page.line(self.heading());
        page.skip(1);
        let list_rows = area.height.saturating_sub(OTHER_ROWS + FRAME_ROWS).max(1);
        self.draw_rows(abreast, &mut page.take(list_rows.into()));
        page.skip(1);
        page.text("Three stars are for a first try, and two for up to three.", ColourRole::Muted);
        page.skip(1);
        page.rule("what next");
        page.buttons([
            Hint::new(Course::NewShot, "A shot of your own").primary(),
            Hint::new(Course::Drill, "A drill"),
            Hint::new(Course::StartAgain, "Start again"),
        ]);
        None
    }
}

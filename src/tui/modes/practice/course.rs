//! The way through the course, and its list, which is also its ending: each puzzle's stars, and
//! what to do next.

use std::rc::Rc;

use ratatui::layout::Constraint::Length;
use ratatui::layout::{Flex, Layout as Split, Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use crate::document::Document;
use crate::file::Access;
use crate::puzzle::{Achievement, MOST_STARS, course};
use crate::replay::{Origin, Source, TOUR, bundled_title};
use crate::scene::{ColourRole, Size};
use crate::tui::keys::{Always, Answer, Command, Context, Course, Hint, Rows};
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::start::Banner;
use crate::tui::layers::{CommandResult, Layer, Next, RowClick, Selectable, SharedRecord, Step};
use crate::tui::stage::Stage;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{inset, padded};

/// The width of one puzzle's row.
const ROW_COLUMNS: u16 = 34;
/// The rows above the list and under it.
const OTHER_ROWS: u16 = 7;

fn open(name: &'static str) -> Step {
    Step::leave_for(Next::Open(Source::Replay(Origin::Bundled(name))))
}

/// Opens the first unsolved puzzle after `current`, or the ending if there is none.
pub fn go_on_with_the_course(record: &SharedRecord, current: Option<&str>) -> Step {
    match record.borrow().next_in_course(current) {
        Some(name) => open(name),
        None => Step::open(CourseList::new(Rc::clone(record), None)),
    }
}

pub fn stars(earned: usize) -> [Span<'static>; 2] {
    [
        Span::styled("★".repeat(earned), ColourRole::Accent),
        Span::styled("·".repeat(MOST_STARS - earned), ColourRole::Muted),
    ]
}

pub struct CourseList {
    record: SharedRecord,
    /// Each puzzle's name and title.
    puzzles: Vec<(&'static str, String)>,
    selected: usize,
    banner: Option<Banner>,
    banner_area: Area,
    words_area: Area,
}

impl CourseList {
    /// It starts on the puzzle named `current`, or else on the one with the fewest stars.
    pub fn new(record: SharedRecord, current: Option<&str>) -> Self {
        let puzzles: Vec<_> = course().into_iter().map(|it| (it, bundled_title(it))).collect();
        let rank = |name| (Some(name) != current, record.borrow().stars(name));
        let selected = (0..puzzles.len()).min_by_key(|&index| rank(puzzles[index].0)).unwrap_or(0);
        let nowhere = Area::default();
        Self { record, puzzles, selected, banner: None, banner_area: nowhere, words_area: nowhere }
    }

    pub fn play_selected(&mut self, _: &Stage) -> CommandResult {
        Ok(open(self.puzzles[self.selected].0))
    }

    /// It starts among the tour's worms, so that there is something to shoot at.
    pub fn new_shot(&mut self, _: &Stage) -> CommandResult {
        let tour = Document::open(&Source::Replay(Origin::Bundled(TOUR)), &Access::ReadOnly(None));
        let shot = tour.map_err(|error| error.summary())?.new_shot();
        Ok(Step::leave_for(Next::RecordOn(shot.into())))
    }

    pub fn start_again(&mut self, _: &Stage) -> CommandResult {
        let again = Step::Note(Achievement::CourseRestarted).then(open(self.puzzles[0].0));
        let text = "Your stars will be gone. Any puzzle can be played again without that.";
        let question = QuestionBox::new("Start the course again?", text);
        Ok(Step::open(question.or(&[Answer::Yes], "Start again", again)))
    }

    fn heading(&self) -> Line<'static> {
        let earned = self.puzzles.iter().map(|(name, _)| self.record.borrow().stars(name));
        let words = match earned.clone().filter(|&stars| stars > 0).count() {
            all if all == self.puzzles.len() => format!("Well done: all {all} puzzles are solved!"),
            solved => format!("The course: {solved} of {} solved.", self.puzzles.len()),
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
    fn draw_rows(&self, page: &mut Page) {
        let abreast = abreast(page.area);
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

impl Selectable for CourseList {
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

impl Layer for CourseList {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Course, Context::Rows, Context::Always]
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn page(&self) -> Option<&'static str> {
        Some("course")
    }

    fn way_back(&self) -> Option<Command> {
        Some(Always::Stars.into())
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::new(Course::Play, "Play it").primary(),
            Hint::new(Course::Close, "Close"),
            Hint::new(Always::Start, "Start screen"),
            Hint::new(Always::Help, "Help"),
            Hint::new(Always::Quit, "Quit"),
        ]
    }

    fn update(&mut self, _: &Stage, layout: &Layout) -> bool {
        let page = layout.page;
        let words = inset(page).centered_horizontally(Length(2 * ROW_COLUMNS));
        let rows = (self.puzzles.len() as u16).div_ceil(abreast(words)) + OTHER_ROWS;
        let banner_rows = Banner::rows(page.width, page.height.saturating_sub(rows + 2));
        let flex = if banner_rows == 0 { Flex::Center } else { Flex::Start };
        let gap = u16::from(banner_rows > 0);
        let parts = Split::vertical([banner_rows, gap, rows].map(Length));
        let [banner, _, rest] = parts.flex(flex).areas(page);
        if std::mem::replace(&mut self.banner_area, banner) != banner {
            self.banner = Banner::new(Size::of_cells(banner.width, banner.height));
        }
        let words = words.intersection(rest);
        std::mem::replace(&mut self.words_area, words) != words
    }

    fn draw(&self, stage: &Stage, _: &Layout, screen: &mut Page) -> Option<Position> {
        if let Some(banner) = &self.banner {
            banner.draw(stage.settings.appearance(), &mut screen.at(self.banner_area));
        }
        let mut page = screen.at(self.words_area);
        page.line(self.heading().centered());
        page.skip(1);
        self.draw_rows(
            &mut page.take(self.words_area.height.saturating_sub(OTHER_ROWS).max(1).into()),
        );
        page.skip(1);
        let key = "★★★ first try    ★★ up to three    ★ more, or after Show me";
        page.line(Line::styled(key, ColourRole::Muted).centered());
        page.skip(1);
        page.rule("what next");
        page.buttons([
            Hint::new(Course::NewShot, "A shot of your own"),
            Hint::new(Course::Drill, "A drill"),
            Hint::new(Course::StartAgain, "Start again"),
        ]);
        None
    }
}

/// How many columns of puzzles fit in `area`.
fn abreast(area: Area) -> u16 {
    (area.width / ROW_COLUMNS).max(1)
}

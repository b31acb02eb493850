//! The menu. It starts with what is useful now, searches titles and everyday words, and runs a name
//! that is typed in full.

mod typed;

use std::cell::RefCell;
use std::rc::Rc;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};
use ratatui::layout::{Constraint, Position, Rect as Area};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::line::LineEditor;
use super::{CommandResult, Layer, Step};
use crate::file::Access;
use crate::scene::ColourRole;
use crate::tui::keys::argument::Row;
use crate::tui::keys::input::Gesture;
use crate::tui::keys::{Command, Context, Hint, MenuItem, Typing};
use crate::tui::stage::Stage;
use crate::tui::widgets::buttons::KeyNames;
use crate::tui::widgets::dialog::{FRAME_ROWS, draw_box};
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;
use typed::Typed;

const MOST_REMEMBERED: usize = 100;
const MOST_ROWS: u16 = 12;
const COLUMNS: u16 = 62;
/// So many of the first rows have a digit, which chooses them while nothing is typed.
const NUMBERED_ROWS: usize = 9;

/// The commands that have been typed, the latest first. It outlasts the menu.
pub type History = Rc<RefCell<Vec<String>>>;

pub struct Menu {
    /// The sections that are in force under it.
    contexts: Vec<Context>,
    /// What can run now, the most useful first.
    items: Vec<&'static MenuItem>,
    access: Access,
    line: LineEditor,
    /// What matches the line.
    rows: Vec<Choice>,
    /// There is none until something is typed or an arrow is pressed.
    selected: Option<usize>,
    history: History,
    /// How many commands back the arrows have gone.
    recalled: usize,
}

struct Choice {
    title: String,
    /// A name that was typed may still lack its argument.
    command: CommandResult<Command>,
}

impl Choice {
    fn of(item: &MenuItem) -> Self {
        Self { title: item.title.into(), command: Ok(item.command.clone()) }
    }
}

impl Menu {
    pub fn new(
        contexts: Vec<Context>,
        items: Vec<&'static MenuItem>,
        access: Access,
        history: History,
    ) -> Self {
        let rows = items.iter().map(|item| Choice::of(item)).collect();
        let line = LineEditor::default();
        Self { contexts, items, access, line, rows, selected: None, history, recalled: 0 }
    }

    /// The items that have every word of `text`: in their title first, and then in their other words.
    fn matching(&self, text: &str) -> Vec<&'static MenuItem> {
        thread_local! {
            /// A matcher is costly to make.
            static MATCHER: RefCell<Matcher> = RefCell::default();
        }
        let pattern =
            Pattern::new(text, CaseMatching::Ignore, Normalization::Smart, AtomKind::Substring);
        let score = |text: &str| {
            let mut letters = Vec::new();
            MATCHER.with_borrow_mut(|it| pattern.score(Utf32Str::new(text, &mut letters), it))
        };
        let mut found = Vec::new();
        for &item in &self.items {
            let all_words =
                format!("{} {} {}", item.title, item.words, item.command.entry().name());
            if let Some(anywhere) = score(&all_words) {
                found.push((std::cmp::Reverse((score(item.title).is_some(), anywhere)), item));
            }
        }
        found.sort_by_key(|(rank, _)| *rank);
        found.into_iter().map(|(_, item)| item).collect()
    }

    /// Lists what the line matches. A command that it names comes first, so that Enter runs it.
    fn search(&mut self) {
        let text = self.line.text().trim().trim_start_matches(':');
        self.rows = self.matching(text).into_iter().map(Choice::of).collect();
        self.selected = (!text.is_empty()).then_some(0);
        let typed = Typed::of(text);
        let Some(entry) = typed.entry(&self.contexts).ok().filter(|_| !text.is_empty()) else {
            return;
        };
        let command = typed.command(&self.contexts);
        if command.is_err() && typed.argument.is_some() && !self.rows.is_empty() {
            return;
        }
        let first = match self.rows.iter().position(|row| row.command == command) {
            Some(index) => self.rows.remove(index),
            None => Choice { title: format!(":{}  {}", entry.usage, entry.rows[0].help), command },
        };
        self.rows.insert(0, first);
    }

    fn choose(&self, index: usize) -> CommandResult {
        let line = self.line.text().trim().trim_start_matches(':');
        let command = match self.rows.get(index) {
            Some(row) => row.command.clone()?,
            None => Typed::of(line).command(&self.contexts)?,
        };
        if !line.is_empty() {
            let mut history = self.history.borrow_mut();
            history.retain(|earlier| earlier != line);
            history.insert(0, line.into());
            history.truncate(MOST_REMEMBERED);
        }
        Ok(Step::Run(command).after_closing())
    }

    /// Above the top row lie the earlier commands.
    fn move_selection(&mut self, by: isize) {
        let is_at_the_top = self.selected.is_none_or(|selected| selected == 0);
        let has_history = !self.history.borrow().is_empty();
        if is_at_the_top && has_history && (by == -1 || (by == 1 && self.recalled > 0)) {
            return self.recall(-by);
        }
        let from = self.selected.map_or(Row::By(by - 1), |_| Row::By(by));
        self.selected = Some(from.from(self.selected.unwrap_or(0), self.rows.len()));
    }

    fn recall(&mut self, further: isize) {
        let history = Rc::clone(&self.history);
        let history = history.borrow();
        self.recalled = self.recalled.saturating_add_signed(further).min(history.len());
        self.line.set(self.recalled.checked_sub(1).map_or("", |index| &history[index]));
        self.search();
    }

    fn row(&self, index: usize, keys: KeyNames, columns: usize) -> Line<'static> {
        let Choice { title, command } = &self.rows[index];
        let is_selected = self.selected == Some(index);
        let marker = match index {
            _ if is_selected => "►".into(),
            ..NUMBERED_ROWS if self.line.text().is_empty() => (index + 1).to_string(),
            _ => " ".into(),
        };
        let name_of = |command: &Command| format!(":{}", command.entry().name());
        let way = command.as_ref().ok().filter(|_| !title.starts_with(':'));
        let way = way.map(|it| keys.of(it).unwrap_or_else(|| name_of(it))).unwrap_or_default();
        let line = Line::from_iter([
            Span::styled(format!("{marker} "), ColourRole::Muted),
            Span::raw(padded(title, columns.saturating_sub(way.width() + 3))),
            Span::styled(format!(" {way}"), ColourRole::Accent),
        ]);
        line.style(if is_selected { ColourRole::Selected.style() } else { Style::new() })
    }

    fn draw_rows(&self, page: &mut Page) {
        let keys = KeyNames { contexts: &self.contexts, ..page.keys };
        let room = page.area.height.saturating_sub(1);
        let first = page_start(self.selected.unwrap_or(0), room);
        let end = self.rows.len().min(first + usize::from(room));
        for index in first..end {
            let line = self.row(index, keys, page.width());
            page.clickable(Typing::Select(Row::Clicked(index)), |page| page.line(line));
        }
        page.skip(page.height().saturating_sub(1));
        let more = self.rows.len() - end;
        match self.line.remark() {
            Some((remark, colour)) => page.text(&remark, colour),
            None if self.rows.is_empty() => page.text("Nothing matches.", ColourRole::Muted),
            None if more > 0 => {
                page.clickable(Typing::Select(Row::By(room as isize + 1)), |page| {
                    page.text(&format!("  {more} more…"), ColourRole::Muted);
                })
            }
            None => {}
        }
    }
}

impl Layer for Menu {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Typing, Context::Always]
    }

    fn run(&mut self, stage: &Stage, command: &Command) -> CommandResult {
        let Command::Typing(own) = command else {
            return Ok(Step::Pass);
        };
        match own {
            Typing::Cancel => return Ok(Step::close()),
            Typing::Accept => return self.selected.map_or(Ok(Step::close()), |it| self.choose(it)),
            Typing::Select(Row::Clicked(index)) => return self.choose(*index),
            Typing::Select(Row::By(rows)) => self.move_selection(*rows),
            Typing::Complete(way) => {
                let find =
                    |line: &str| typed::completions(line, &self.contexts, stage, &self.access);
                self.line.complete(*way, find);
                self.search();
            }
            edit => {
                self.line.edit(edit);
                self.search();
            }
        }
        Ok(Step::Stay)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::pair(Typing::Select(Row::By(-1)), "Select", Typing::Select(Row::By(1))),
            Hint::new(Typing::Accept, "Do it").primary(),
            Hint::new(Typing::Cancel, "Close"),
        ]
    }

    fn draw(&mut self, _: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let room = if layout.middle().height >= 8 { layout.middle() } else { layout.page };
        let rows = (self.rows.len().min(MOST_ROWS.into()) as u16 + 2 + FRAME_ROWS).min(room.height);
        let area = Area { height: rows, ..room }.centered_horizontally(Constraint::Length(COLUMNS));
        let mut inside = draw_box("Menu", ColourRole::Accent, area, screen);
        let caret = self.line.draw(":", " type to search, as in: gif", &mut inside);
        self.draw_rows(&mut inside);
        caret
    }

    fn tries_text(&self) -> bool {
        true
    }

    fn type_text(&mut self, text: &str) -> Step {
        let number = text.parse::<usize>().ok().filter(|_| self.line.text().is_empty());
        let numbered = number.filter(|it| (1..=NUMBERED_ROWS.min(self.rows.len())).contains(it));
        if let Some(number) = numbered {
            return Step::run(Typing::Select(Row::Clicked(number - 1)));
        }
        self.line.insert(text);
        self.search();
        Step::Stay
    }

    fn complain(&mut self, complaint: &str) -> bool {
        // A longer one is shown as a notice, which has the window's width.
        let fits = complaint.width() + 4 <= COLUMNS.into();
        if fits {
            self.line.complain(complaint);
        }
        fits
    }

    fn point(&mut self, gesture: Gesture) -> Step {
        match gesture {
            Gesture::Press { .. } => return Step::close(),
            Gesture::Wheel { up } => {
                let by = Row::By(if up { -1 } else { 1 });
                self.selected = Some(by.from(self.selected.unwrap_or(0), self.rows.len()));
            }
            Gesture::Drag | Gesture::Release => {}
        }
        Step::Stay
    }
}

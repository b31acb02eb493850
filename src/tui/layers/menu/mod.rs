//! The menu. It opens with what can act now, searches titles and everyday words for the rest, and
//! runs a name that is typed in full.

mod choices;
mod typed;

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use ratatui::layout::{Constraint, Layout as Split, Position, Rect as Area};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use tui_input::InputRequest;
use unicode_width::UnicodeWidthStr;

use super::line::LineEditor;
use super::{CommandResult, Layer, RowClick, Selectable, Step, TextBox};
use crate::file::Access;
use crate::scene::ColourRole;
use crate::tui::keys::argument::{RowMove, Way};
use crate::tui::keys::{Context, Hint, MenuHeading, MenuItem, Rows, Typing};
use crate::tui::stage::Stage;
use crate::tui::widgets::buttons::KeyNames;
use crate::tui::widgets::dialog::{FRAME_ROWS, draw_box};
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;
use choices::MenuChoice;
use typed::Typed;

const MOST_REMEMBERED: usize = 100;
/// A search shows this many rows at a time.
const MOST_ROWS: usize = 12;
const COLUMNS: u16 = 76;
const SLIVER_COLUMNS: u16 = 12;
/// A narrower window lists everything in one column, without headings.
const LEAST_COLUMNS_FOR_TWO: u16 = 66;
/// The line that is typed, and the one under the rows.
const OTHER_ROWS: u16 = 2;

/// The commands that have been typed, the latest first. It outlasts the menu.
pub type TypedCommands = Rc<RefCell<Vec<String>>>;

pub struct Menu {
    /// The sections that are in force under it.
    contexts: Vec<Context>,
    /// All that can act now.
    items: Vec<&'static MenuItem>,
    /// The one heading that it lists, if it is a small menu.
    only: Option<MenuHeading>,
    access: Access,
    line: LineEditor,
    choices: Vec<MenuChoice>,
    /// There is none until something is typed or an arrow is pressed.
    selected: Option<usize>,
    history: TypedCommands,
    /// How many commands back the arrows have gone.
    recalled: usize,
}

/// The rows that `choices` take with their headings, and `gap` rows before each heading but the first.
fn height_of(choices: &[MenuChoice], gap: usize) -> usize {
    let headings = choices.chunk_by(|a, b| a.heading == b.heading).count();
    (choices.len() + (1 + gap) * headings).saturating_sub(gap)
}

impl Menu {
    pub fn new(
        contexts: Vec<Context>,
        items: Vec<&'static MenuItem>,
        access: Access,
        history: TypedCommands,
    ) -> Self {
        Self {
            choices: choices::under(&MenuHeading::FRONT, &items),
            contexts,
            items,
            only: None,
            access,
            line: LineEditor::default(),
            selected: None,
            history,
            recalled: 0,
        }
    }

    /// Makes it the small menu of one heading.
    pub fn only(mut self, heading: MenuHeading) -> Self {
        self.only = Some(heading);
        self.text_changed();
        self
    }

    fn typed(&self) -> &str {
        self.line.text().trim().trim_start_matches(':')
    }

    fn has_headings(&self) -> bool {
        self.only.is_none() && self.typed().is_empty()
    }

    /// The index of the first choice in the second column: the split that leaves them most level.
    fn second_column(&self) -> usize {
        let starts_heading = |&at: &usize| self.choices[at - 1].heading != self.choices[at].heading;
        let height =
            |&at: &usize| height_of(&self.choices[..at], 1).max(height_of(&self.choices[at..], 1));
        let splits = (1..self.choices.len()).filter(starts_heading);
        splits.rev().min_by_key(height).unwrap_or(self.choices.len())
    }

    /// Above the top row lie the earlier commands.
    pub fn move_or_recall(&mut self, _: &Stage, way: Way) -> CommandResult {
        let history = Rc::clone(&self.history);
        let history = history.borrow();
        let is_at_the_top = self.selected.is_none_or(|selected| selected == 0);
        self.recalled = match way {
            Way::Back if is_at_the_top && !history.is_empty() => {
                history.len().min(self.recalled + 1)
            }
            Way::On if is_at_the_top && self.recalled > 0 => self.recalled - 1,
            Way::Back => return Ok(Step::run(Rows::Select(RowMove::By(-1)))),
            Way::On => return Ok(Step::run(Rows::Select(RowMove::By(1)))),
        };
        self.line.set(self.recalled.checked_sub(1).map_or("", |index| &history[index]));
        self.text_changed();
        Ok(Step::Stay)
    }

    /// Goes to the other column; or once something is typed, moves the caret.
    pub fn move_across(&mut self, _: &Stage, way: Way) -> CommandResult {
        if !self.has_headings() {
            let request = if way == Way::On {
                InputRequest::GoToNextChar
            } else {
                InputRequest::GoToPrevChar
            };
            return Ok(Step::run(Typing::Edit(request)));
        }
        let second = self.second_column();
        let (from, to) = match (way, self.selected.unwrap_or(0)) {
            (Way::On, selected) if selected < second => (0..selected, second..self.choices.len()),
            (Way::Back, selected) if selected >= second => (second..selected, 0..second),
            _ => return Ok(Step::Stay),
        };
        let row = height_of(&self.choices[from.start..=from.end], 1);
        let distance = |&index: &usize| height_of(&self.choices[to.start..=index], 1).abs_diff(row);
        self.selected = to.clone().min_by_key(distance).or(self.selected);
        Ok(Step::Stay)
    }

    fn write_row(&self, index: usize, page: &mut Page) {
        let MenuChoice { title, command, .. } = &self.choices[index];
        let is_selected = self.selected == Some(index);
        let keys = KeyNames { contexts: &self.contexts, ..page.keys };
        let command = command.as_ref().ok().filter(|_| !title.starts_with(':'));
        let name = command.and_then(|it| it.entry().word()).filter(|_| !self.typed().is_empty());
        let key = command.and_then(|command| keys.of(command));
        let way = key.or(name.map(|name| format!(":{name}"))).unwrap_or_default();
        let line = Line::from_iter([
            Span::raw(if is_selected { "► " } else { "  " }),
            Span::raw(padded(title, page.width().saturating_sub(way.width() + 3))),
            Span::styled(format!(" {way}"), ColourRole::Muted),
        ]);
        let style = if is_selected { ColourRole::Selected.style() } else { Style::new() };
        page.clickable(Rows::clicked(index), |page| page.line(line.style(style)));
    }

    fn write_column(&self, indexes: Range<usize>, gap: usize, page: &mut Page) {
        let mut above = None;
        for index in indexes {
            let heading = self.choices[index].heading;
            if above != Some(heading) {
                page.skip(if above.is_some() { gap } else { 0 });
                page.text(heading.title(), ColourRole::Accent.style().bold());
                above = Some(heading);
            }
            self.write_row(index, page);
        }
    }

    fn write_columns(&self, gap: usize, page: &mut Page) {
        let [left, right] = Split::horizontal([Constraint::Fill(1); 2]).spacing(3).areas(page.area);
        let second = self.second_column();
        self.write_column(0..second, gap, &mut page.at(left));
        self.write_column(second..self.choices.len(), gap, &mut page.at(right));
    }

    fn write_page(&self, page: &mut Page) {
        let room = page.area.height.saturating_sub(1);
        let first = page_start(self.selected.unwrap_or(0), room);
        let end = self.choices.len().min(first + usize::from(room));
        for index in first..end {
            self.write_row(index, page);
        }
        page.skip(page.height().saturating_sub(1));
        let more = self.choices.len() - end;
        match self.line.remark() {
            Some((remark, colour)) => page.text(&remark, colour),
            None if self.choices.is_empty() => page.text("Nothing matches.", ColourRole::Muted),
            None if more > 0 => {
                let rows = (end - self.selected.unwrap_or(0)) as isize;
                let turn = Rows::Select(RowMove::By(rows + isize::from(self.selected.is_none())));
                page.clickable(turn, |page| {
                    page.text(&format!("  {more} more…"), ColourRole::Muted)
                });
            }
            None => {}
        }
    }
}

impl Selectable for Menu {
    fn place(&mut self, _: &Stage) -> CommandResult<(Option<usize>, usize)> {
        Ok((self.selected, self.choices.len()))
    }

    fn select(&mut self, _: &Stage, index: usize) -> Step {
        self.selected = Some(index);
        Step::Stay
    }

    fn on_click(&self) -> RowClick {
        RowClick::Runs(Typing::Accept.into())
    }
}

impl TextBox for Menu {
    fn line(&mut self) -> &mut LineEditor {
        &mut self.line
    }

    fn text_changed(&mut self) {
        self.choices = match (self.typed(), self.only) {
            ("", None) => choices::under(&MenuHeading::FRONT, &self.items),
            ("", Some(heading)) => choices::under(&[heading], &self.items),
            (text, _) => choices::found_by(text, &self.items, &self.contexts),
        };
        self.selected = (!self.has_headings()).then_some(0);
    }

    fn completions(&self, stage: &Stage, typed: &str) -> Vec<String> {
        typed::completions(typed, &self.contexts, stage, &self.access)
    }

    fn accept(&mut self) -> CommandResult {
        let Some(index) = self.selected else {
            return Ok(Step::close());
        };
        let line = self.typed();
        let command = match self.choices.get(index) {
            Some(choice) => choice.command.clone()?,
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

    fn complain(&mut self, complaint: &str) -> bool {
        // A longer one is shown as a notice, which has the window's width.
        let fits = complaint.width() + 4 <= COLUMNS.into() && !self.has_headings();
        if fits {
            self.line.complain(complaint);
        }
        fits
    }
}

impl Layer for Menu {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Menu, Context::Rows, Context::Pages, Context::Typing, Context::Always]
    }

    fn hints(&self) -> Vec<Hint> {
        let up = crate::tui::keys::Menu::Move(Way::Back);
        let down = crate::tui::keys::Menu::Move(Way::On);
        vec![
            Hint::pair(up, "Select", down),
            Hint::new(Typing::Accept, "Do it").primary(),
            Hint::new(Typing::Cancel, "Close"),
        ]
    }

    fn draw(&self, _: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let (left, right) = self.choices.split_at(self.second_column());
        let box_rows = |rows: usize| rows as u16 + OTHER_ROWS + FRAME_ROWS;
        let front_rows = |gap| box_rows(height_of(left, gap).max(height_of(right, gap)));
        let has_columns = self.has_headings() && layout.page.width >= LEAST_COLUMNS_FOR_TWO;
        // The gap between the headings of the two columns, if they fit at all.
        let gap =
            [1, 0].into_iter().find(|&gap| has_columns && front_rows(gap) <= layout.page.height);
        let rows = gap.map_or(box_rows(self.choices.len().min(MOST_ROWS)), front_rows);

        // It hangs under the top line wherever there is room, so that it holds still while typing.
        let top = layout.header.height.min(layout.page.height.saturating_sub(rows));
        let area = Area { y: layout.page.y + top, height: rows, ..layout.page };
        // Slivers of the scene at its sides would read as noise.
        let columns = if area.width < COLUMNS + SLIVER_COLUMNS { area.width } else { COLUMNS };
        let area =
            area.intersection(layout.page).centered_horizontally(Constraint::Length(columns));
        let title = self.only.map_or("Menu", MenuHeading::title);
        let mut inside = draw_box(title, ColourRole::Accent, area, screen);
        let caret = self.line.draw(":", " type to search, as in: picture", &mut inside);
        if let Some(gap) = gap {
            inside.skip(1);
            self.write_columns(gap, &mut inside);
        } else {
            self.write_page(&mut inside);
        }
        caret
    }

    fn text_box(&mut self) -> Option<&mut dyn TextBox> {
        Some(self)
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn click_away(&self, _: bool) -> Step {
        Step::close()
    }
}

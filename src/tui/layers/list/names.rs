//! The column of names, under their headings, and its scroll bar.

use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::previews::Synopsis;
use crate::scene::ColourRole;
use crate::tui::keys::Rows;
use crate::tui::keys::argument::RowMove;
use crate::tui::layers::library::{Group, Item, Library, Listed};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{clipped, padded, put};

/// The width of the selection's marker and its gap.
const MARKER_COLUMNS: usize = 2;
const RESULT_COLUMNS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListLine {
    Gap,
    Heading(Group),
    FolderRemark,
    Entry(usize),
}

/// What is known of an entry besides its name.
pub struct Known<'a> {
    pub summary: Option<&'a Synopsis>,
    pub is_solved: bool,
}

#[derive(Default)]
pub struct NameColumn {
    /// The first row on the screen.
    top: usize,
    /// The items that are on the screen.
    pub in_view: Vec<Item>,
}

impl NameColumn {
    /// `bar` is the column for the scroll bar.
    pub fn draw<'a>(
        &self,
        library: &Library,
        known: impl Fn(&Item) -> Known<'a>,
        bar: Area,
        page: &mut Page,
    ) {
        let rows = rows_of(library);
        let selected = library.selected();
        self.draw_scroll_bar(&rows, selected, page.height(), &mut page.at(bar));

        let width = page.width();
        for &row in rows.iter().skip(self.top).take(page.height()) {
            match row {
                ListLine::Gap => page.skip(1),
                ListLine::Heading(group) => {
                    page.line(
                        Span::styled(clipped(&library.heading(group), width), ColourRole::Accent)
                            .bold(),
                    );
                }
                ListLine::FolderRemark => {
                    let remark = format!("  {}", library.folder_remark().unwrap_or_default());
                    page.line(Span::styled(clipped(&remark, width), ColourRole::Muted));
                }
                ListLine::Entry(index) => {
                    let entry = &library.entries()[index];
                    let line =
                        entry_line(entry, &known(&entry.item), Some(index) == selected, width);
                    page.clickable(Rows::clicked(index), |page| page.line(line));
                }
            }
        }
    }

    /// The rows stay still until the selection leaves them, and then it goes to the middle. So a
    /// second click lands on the same name, and a slow link isn't sent the whole list at each key.
    pub fn scroll(&mut self, library: &Library, height: usize) {
        let rows = rows_of(library);
        let selected = library.selected();
        let row =
            selected.and_then(|index| rows.iter().position(|&row| row == ListLine::Entry(index)));
        if let Some(row) = row.filter(|row| !(self.top..self.top + height).contains(row)) {
            self.top = row.saturating_sub(height / 2);
        }
        if selected == Some(0) && height > 1 {
            self.top = 0;
        }
        self.top = self.top.min(rows.len().saturating_sub(height));
        let item = |row: &ListLine| match *row {
            ListLine::Entry(index) => Some(library.entries()[index].item.clone()),
            _ => None,
        };
        self.in_view = rows.iter().skip(self.top).take(height).filter_map(item).collect();
    }

    /// A click on it goes that far down the list.
    fn draw_scroll_bar(
        &self,
        rows: &[ListLine],
        selected: Option<usize>,
        shown: usize,
        bar: &mut Page,
    ) {
        let cells = bar.height();
        let Some(&ListLine::Entry(last)) = rows.last().filter(|_| rows.len() > shown && cells > 1)
        else {
            return;
        };
        let thumb =
            self.top * cells / rows.len()..((self.top + shown) * cells).div_ceil(rows.len());
        for (cell, area) in bar.area.rows().enumerate() {
            if thumb.contains(&cell) {
                put(bar.buffer, area.x, area.y, '┃', ColourRole::Accent);
            }
            let index = cell * last / (cells - 1);
            bar.clicks.add(
                area,
                Rows::Select(RowMove::By(index as isize - selected.unwrap_or(0) as isize)),
            );
        }
    }
}

fn rows_of(library: &Library) -> Vec<ListLine> {
    let mut rows = Vec::new();
    let mut entries = library.entries().iter().enumerate().peekable();
    for group in Group::ALL {
        let has_remark = group == Group::Files && library.folder_remark().is_some();
        if !has_remark && entries.peek().is_none_or(|(_, entry)| entry.group != group) {
            continue;
        }
        if !rows.is_empty() {
            rows.push(ListLine::Gap);
        }
        rows.push(ListLine::Heading(group));
        if has_remark {
            rows.push(ListLine::FolderRemark);
        }
        while let Some((index, _)) = entries.next_if(|(_, entry)| entry.group == group) {
            rows.push(ListLine::Entry(index));
        }
    }
    rows
}

fn entry_line(entry: &Listed, known: &Known, is_selected: bool, width: usize) -> Line<'static> {
    let room = width.saturating_sub(MARKER_COLUMNS);
    let beside = words_beside(entry, known, room.saturating_sub(entry.name.width() + 1));
    let name = padded(&entry.name, room.saturating_sub(beside.width()));
    let name_style =
        if entry.item == Item::WholeCourse { ColourRole::Muted.style() } else { Style::new() };
    let line = Line::from_iter([
        Span::raw(if is_selected { "► " } else { "  " }),
        Span::styled(name, name_style),
        Span::styled(beside, if known.is_solved { ColourRole::Success } else { ColourRole::Muted }),
    ]);
    if is_selected { line.style(ColourRole::Selected) } else { line }
}

/// The most that fits in `room`, since the name comes first.
fn words_beside(entry: &Listed, known: &Known, room: usize) -> String {
    if known.is_solved {
        return if room >= "✓ solved".width() { "✓ solved" } else { " ✓" }.into();
    }
    let Some(Synopsis { length, result, .. }) = known.summary else {
        return String::new();
    };
    // The tour's damage is no shot's result.
    let result = if entry.group == Group::ThingsToDo { "" } else { result };
    let choices = [
        format!("{length}  {result:>RESULT_COLUMNS$}"),
        if length.is_empty() { result } else { length }.into(),
    ];
    choices.into_iter().find(|words| words.width() <= room).unwrap_or_default()
}

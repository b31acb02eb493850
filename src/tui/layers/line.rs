//! One line of text, edited as a shell's is.

use ratatui::layout::{Position, Rect as Area};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_input::{Input, InputRequest};
use unicode_segmentation::UnicodeSegmentation;
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

use crate::file::printable;
use crate::scene::ColourRole;
use crate::tui::keys::Typing;
use crate::tui::keys::argument::Way;
use crate::tui::widgets::buttons::Clicks;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::clipped;

/// A path can be this long.
const MOST_LETTERS: usize = 4096;

#[derive(Default)]
pub struct LineEditor {
    input: Input,
    completions: Option<Completions>,
    complaint: Option<String>,
}

/// The lines that Tab goes round.
struct Completions {
    lines: Vec<String>,
    chosen: usize,
}

impl LineEditor {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn set(&mut self, text: impl Into<String>) {
        *self = Self { input: Input::new(text.into()), ..Self::default() };
    }

    pub fn complain(&mut self, complaint: impl Into<String>) {
        self.complaint = Some(complaint.into());
    }

    fn split_at_caret(&self) -> (&str, &str) {
        let text = self.text();
        let caret = text.char_indices().nth(self.input.cursor());
        text.split_at(caret.map_or(text.len(), |(at, _)| at))
    }

    /// Line ends become spaces, so that a paste is one line.
    pub fn insert(&mut self, text: &str) {
        let lines: Vec<_> = text.split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
        let typed = lines.join(" ").replace('\t', " ");
        let room = MOST_LETTERS.saturating_sub(self.text().chars().count());
        let kept: String = typed.chars().take(room).collect();
        let (before, after) = self.split_at_caret();
        let value = format!("{before}{kept}{after}");
        let cursor = self.input.cursor() + kept.chars().count();
        self.input = std::mem::take(&mut self.input).with_value(value).with_cursor(cursor);
        self.completions = None;
        self.complaint = (kept.len() < typed.len())
            .then(|| format!("A line holds {MOST_LETTERS} letters; the rest was left out."));
    }

    /// Returns whether the text has changed.
    pub fn edit(&mut self, request: InputRequest) -> bool {
        if request == InputRequest::Yank && self.text().chars().count() >= MOST_LETTERS {
            return false;
        }
        self.completions = None;
        self.complaint = None;
        self.input.handle(request).is_some_and(|changed| changed.value)
    }

    /// Goes round `found`, the lines that start with what was typed before the first Tab.
    pub fn complete(&mut self, way: Way, found: Vec<String>) {
        let earlier = self.completions.take();
        let previous = earlier.as_ref().map(|completions| completions.chosen);
        let lines = earlier.map_or(found, |completions| completions.lines);
        let Some(last) = lines.len().checked_sub(1) else {
            return self.complain("Nothing completes that.");
        };
        let chosen = match way {
            Way::On => previous.filter(|&index| index < last).map_or(0, |index| index + 1),
            Way::Back => previous.and_then(|index| index.checked_sub(1)).unwrap_or(last),
        };
        self.set(lines[chosen].clone());
        // The only one is settled, and the next Tab goes on from it.
        self.completions = (last > 0).then_some(Completions { lines, chosen });
    }

    /// A complaint, or how far Tab has got.
    pub fn remark(&self) -> Option<(String, ColourRole)> {
        let among = |it: &Completions| format!("{} of {}", it.chosen + 1, it.lines.len());
        let complaint = self.complaint.clone().map(|words| (words, ColourRole::Alert));
        complaint.or_else(|| Some((among(self.completions.as_ref()?), ColourRole::Muted)))
    }

    /// Writes one row, with `placeholder` while nothing is typed. Returns the caret.
    pub fn draw(&self, label: &str, placeholder: &str, page: &mut Page) -> Option<Position> {
        let area = page.area;
        let label = Span::styled(clipped(label, page.width() / 2), ColourRole::Accent).bold();
        let room = page.width().saturating_sub(label.width() + 1);
        let (before, after) = self.split_at_caret();
        // The end of a long text is what is being typed.
        let start = before.floor_char_boundary(before.len().saturating_sub(8 * room));
        let before = printable(&before[start..]);
        let (before, columns) = before.unicode_truncate_start(room);
        let x = area.x + (label.width() + columns) as u16;
        let rest = if self.text().is_empty() {
            Span::styled(clipped(placeholder, room), ColourRole::Muted)
        } else {
            Span::raw(clipped(after, room + 1 - columns))
        };
        page.line(Line::from_iter([label, before.into(), rest]));
        let caret = (!area.is_empty()).then_some(Position::new(x, area.y))?;
        self.map_clicks(caret, Area { height: 1, ..area }, page.clicks);
        Some(caret)
    }

    /// A click in `row` puts the caret before the letter there, or at the nearer end of the text.
    fn map_clicks(&self, caret: Position, row: Area, clicks: &mut Clicks) {
        // Each area runs to an end of the row, and those that are added later lie on top.
        let mut add = |left: u16, right: u16, letters: usize| {
            let area = Area { x: left, width: right.saturating_sub(left), ..row };
            clicks.add(area, Typing::Edit(InputRequest::SetCursor(letters)));
        };
        let columns = |grapheme: &str| printable(grapheme).width().min(row.width.into()) as u16;
        let (before, after) = self.split_at_caret();
        let mut letters = self.input.cursor();
        let mut x = caret.x;
        add(row.x, row.right(), letters);
        for grapheme in before.graphemes(true).rev().take(row.width.into()) {
            letters -= grapheme.chars().count();
            add(row.x, x, letters);
            x = x.saturating_sub(columns(grapheme));
        }
        letters = self.input.cursor();
        x = caret.x;
        for grapheme in after.graphemes(true).take(row.width.into()) {
            letters += grapheme.chars().count();
            x = x.saturating_add(columns(grapheme));
            add(x, row.right(), letters);
        }
    }
}

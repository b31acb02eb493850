//! One line of text, edited as a shell's is.

use ratatui::layout::Position;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use tui_input::{Input, InputRequest};
use unicode_truncate::UnicodeTruncateStr;

use crate::file::printable;
use crate::scene::ColourRole;
use crate::tui::keys::Typing;
use crate::tui::keys::argument::Way;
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

    pub fn edit(&mut self, command: &Typing) {
        let request = match command {
            Typing::Left => InputRequest::GoToPrevChar,
            Typing::Right => InputRequest::GoToNextChar,
            Typing::WordLeft => InputRequest::GoToPrevWord,
            Typing::WordRight => InputRequest::GoToNextWord,
            Typing::Start => InputRequest::GoToStart,
            Typing::End => InputRequest::GoToEnd,
            Typing::Erase => InputRequest::DeletePrevChar,
            Typing::Delete => InputRequest::DeleteNextChar,
            Typing::EraseWord => InputRequest::DeletePrevWord,
            Typing::DeleteWord => InputRequest::DeleteNextWord,
            Typing::EraseToStart => InputRequest::DeleteFromStart,
            Typing::DeleteToEnd => InputRequest::DeleteTillEnd,
            Typing::PutBack if self.text().chars().count() < MOST_LETTERS => InputRequest::Yank,
            _ => return,
        };
        self.input.handle(request);
        self.completions = None;
        self.complaint = None;
    }

    /// Goes round the lines that `find` gives for what was typed.
    pub fn complete(&mut self, way: Way, find: impl FnOnce(&str) -> Vec<String>) {
        let earlier = self.completions.take();
        let previous = earlier.as_ref().map(|completions| completions.chosen);
        let lines = earlier.map_or_else(|| find(self.text()), |completions| completions.lines);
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
        (!area.is_empty()).then_some(Position::new(x, area.y))
    }
}

//! One line of text, edited as a shell's is.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use tui_input::{Input, InputRequest};
use unicode_truncate::UnicodeTruncateStr;

use crate::file::printable;
use crate::scene::ColourRole;
use crate::tui::keys::Typing;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::text::{clipped, inset, row, write};

/// As long as a path can be.
pub const MOST_LETTERS: usize = 4096;

#[derive(Default)]
pub struct LineEditor {
    input: Input,
    /// What Tab goes round, and where it has got to.
    completions: Option<(Vec<String>, usize)>,
    pub complaint: Option<String>,
}

impl LineEditor {
    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn set(&mut self, text: impl Into<String>) {
        *self = Self { input: Input::new(text.into()), ..Self::default() };
    }

    /// Line ends become spaces, so that a paste is one line.
    pub fn insert(&mut self, text: &str) {
        let letters: Vec<char> = self.text().chars().collect();
        let (before, after) = letters.split_at(self.input.cursor());
        let room = MOST_LETTERS.saturating_sub(letters.len());
        let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty());
        let spaced = lines.flat_map(|line| [' '].into_iter().chain(line.chars())).skip(1);
        let mut typed = spaced.map(|letter| if letter == '\t' { ' ' } else { letter });
        let start: String = before.iter().copied().chain(typed.by_ref().take(room)).collect();
        let cursor = start.chars().count();
        self.input = std::mem::take(&mut self.input)
            .with_value(start + &String::from_iter(after))
            .with_cursor(cursor);
        self.completions = None;
        self.complaint = typed
            .next()
            .map(|_| format!("A line holds {MOST_LETTERS} letters; the rest was left out."));
    }

    pub fn edit(&mut self, action: Typing) {
        let request = match action {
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
        (self.completions, self.complaint) = (None, None);
    }

    /// Goes round the lines that `completions` gives for what was typed.
    pub fn complete(&mut self, onward: bool, completions: impl FnOnce(&str) -> Vec<String>) {
        let (lines, last) = match self.completions.take() {
            Some((lines, last)) => (lines, Some(last)),
            None => (completions(self.text()), None),
        };
        let count = lines.len();
        let next = match (last, onward) {
            _ if count == 0 => return self.complaint = Some("Nothing completes that.".into()),
            (None, true) => 0,
            (None, false) => count - 1,
            (Some(last), _) => (last + if onward { 1 } else { count - 1 }) % count,
        };
        self.set(lines[next].clone());
        // The only one is settled, and the next Tab goes on from it.
        self.completions = (count > 1).then_some((lines, next));
    }

    pub fn completions(&self) -> Option<(&[String], usize)> {
        self.completions.as_ref().map(|(lines, chosen)| (&lines[..], *chosen))
    }

    /// Under the scene, with `advice` beneath unless there is a complaint. Returns the caret.
    pub fn draw(
        &self,
        label: &str,
        advice: &str,
        layout: &Layout,
        buffer: &mut Buffer,
    ) -> Option<Position> {
        let area = if layout.caption.is_empty() { layout.page } else { layout.caption };
        Clear.render(row(area, 0).union(row(area, 1)), buffer);
        let (line, mut below) = (inset(row(area, 0)), inset(row(area, 1)));
        let label =
            Span::styled(clipped(label, usize::from(line.width) / 2), ColourRole::Accent).bold();
        let room = usize::from(line.width).saturating_sub(label.width() + 1);
        let caret = self
            .text()
            .char_indices()
            .nth(self.input.cursor())
            .map_or(self.text().len(), |(at, _)| at);
        let (before, after) = self.text().split_at(caret);
        // The end of a long text is what is being typed.
        let before =
            printable(&before[before.floor_char_boundary(before.len().saturating_sub(8 * room))..]);
        let (before, columns) = before.unicode_truncate_start(room);
        let x = line.x + (label.width() + columns) as u16;
        Line::from_iter([label, before.into(), clipped(after, room + 1 - columns).into()])
            .render(line, buffer);
        match &self.complaint {
            Some(complaint) => write(complaint, ColourRole::Alert, &mut below, buffer),
            None => write(advice, ColourRole::Muted, &mut below, buffer),
        }
        (!line.is_empty()).then_some(Position::new(x, line.y))
    }
}

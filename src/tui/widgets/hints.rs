//! Keys, each with a word or two.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::scene::ColourRole;

const GAP: &str = "  ";

pub type Hint = (String, &'static str);

pub fn line(hints: impl IntoIterator<Item = Hint>) -> Line<'static> {
    let spans = hints.into_iter().flat_map(|(keys, words)| {
        [
            Span::raw(GAP),
            Span::raw(keys).bold(),
            Span::raw(if words.is_empty() { "" } else { " " }),
            Span::styled(words, ColourRole::Muted),
        ]
    });
    spans.skip(1).collect()
}

/// As many of `first` as leave room for all of `last`.
pub fn fitted(mut first: Vec<Hint>, last: Vec<Hint>, columns: u16) -> Line<'static> {
    let width = |(keys, words): &Hint| {
        keys.width() + usize::from(!words.is_empty()) + words.width() + GAP.len()
    };
    let mut used: usize = last.iter().map(width).sum();
    first.retain(|hint| {
        used += width(hint);
        used <= usize::from(columns) + GAP.len()
    });
    line(first.into_iter().chain(last))
}

//! Text in pictures, in GNU Unifont: a bitmap font for all of Unicode's first plane.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthChar;
use unifont::Glyph;

use crate::sim::{Point, Rect};

pub const LINE_HEIGHT: i32 = 16;
/// The width of a Latin letter. A Chinese one takes two.
pub const LETTER_WIDTH: i32 = 8;

/// The characters that a picture has shown a stand-in for.
#[derive(Default)]
pub struct Missing(BTreeSet<char>);

impl Missing {
    pub fn note(&mut self, text: &str) {
        self.0
            .extend(text.chars().filter(|&letter| !is_invisible(letter) && own(letter).is_none()));
    }

    pub fn warning(&self) -> Option<String> {
        const LISTED: usize = 5;
        let named = |letter: &char| format!("{letter} (U+{:04X})", u32::from(*letter));
        let mut names: Vec<_> = self.0.iter().take(LISTED).map(named).collect();
        if self.0.len() > LISTED {
            names.push(format!("and {} more", self.0.len() - LISTED));
        }
        (!names.is_empty()).then(|| {
            format!("pictures can't show {}, and have a boxed ? instead", names.join(", "))
        })
    }
}

/// Joiners, selectors and the like, for which the font has a picture of their name.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{AD}' | '\u{34F}' | '\u{200B}'..='\u{200F}' | '\u{2060}'..='\u{206F}')
        || matches!(letter, '\u{FE00}'..='\u{FE0F}' | '\u{FEFF}' | '\u{E0000}'..='\u{E01EF}')
}

fn own(letter: char) -> Option<&'static Glyph> {
    // Hebrew and Arabic would come out backward.
    let runs_leftward =
        matches!(letter, '\u{590}'..='\u{8FF}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFC}');
    unifont::get_glyph(letter).filter(|_| !runs_leftward)
}

fn glyph(letter: char) -> Option<&'static Glyph> {
    if is_invisible(letter) { None } else { own(letter).or(own(char::REPLACEMENT_CHARACTER)) }
}

/// Nothing for an accent, which goes over the letter before it.
fn advance(letter: char) -> i32 {
    glyph(letter).filter(|_| letter.width() != Some(0)).map_or(0, |it| it.get_width() as i32)
}

pub fn width_of(text: &str) -> i32 {
    text.chars().map(advance).sum()
}

/// The pixels of its letters.
pub fn pixels(top_left: Point, text: &str) -> impl Iterator<Item = Point> {
    let ends = text.chars().scan(0, |end, letter| {
        *end += advance(letter);
        Some((*end, glyph(letter)))
    });
    ends.filter_map(|(end, glyph)| Some((end, glyph?))).flat_map(move |(end, glyph)| {
        let width = glyph.get_width() as i32;
        (Rect::of_size(width, LINE_HEIGHT).points())
            .filter(|at| glyph.get_pixel(at.x as usize, at.y as usize))
            .map(move |at| top_left.moved(end - width + at.x, at.y))
    })
}

/// As much of `text` as fits, with an ellipsis if that isn't all.
pub fn cut(text: &str, width: i32) -> String {
    match width_of(text) <= width {
        true => text.into(),
        false if width < advance('…') => String::new(),
        false => format!("{}…", text[..fitting(text, width - advance('…'))].trim_end()),
    }
}

/// Lines break at spaces, and between Chinese and Japanese characters. The last line is [`cut`].
pub fn wrap(mut text: &str, width: i32, most_lines: usize) -> Vec<String> {
    /// No line starts with these.
    const CLOSING: &str = "、。，．：；！？）」』】》〉ー々.,:;!?)";
    let mut lines = Vec::new();
    while lines.len() + 1 < most_lines && width_of(text) > width {
        let fits = fitting(text, width);
        let is_wide = |letter: char| letter.width() == Some(2);
        let breaks = text.char_indices().skip(1).zip(text.chars()).filter(|&((_, next), last)| {
            (next == ' ' || is_wide(next) || is_wide(last))
                && advance(next) > 0
                && !CLOSING.contains(next)
        });
        let end = breaks.map(|((at, _), _)| at).take_while(|&at| at <= fits).last();
        let (line, rest) = text.split_at(end.unwrap_or(fits));
        lines.push(line.trim_end().into());
        text = rest.trim_start();
    }
    lines.push(cut(text, width));
    lines
}

/// How many bytes of `text` fit in `width`.
fn fitting(text: &str, mut width: i32) -> usize {
    let overflow = text.char_indices().find(|&(_, letter)| {
        width -= advance(letter);
        width < 0
    });
    overflow.map_or(text.len(), |(at, _)| at)
}

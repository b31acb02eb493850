//! A first pass over a replay's text, which respells what people write as RON wants it. Every
//! token keeps its number of characters, so positions in errors hold for the original.

use std::ops::Range;

use super::v1::NAMES;

pub struct Scanned {
    pub text: String,
    /// Found without parsing, since a newer file may not parse at all.
    pub version: Option<(u64, Range<usize>)>,
    pub map: Option<Range<usize>>,
}

pub fn scan(original: &str) -> Scanned {
    let mut scanned =
        Scanned { text: String::with_capacity(original.len()), version: None, map: None };
    let (mut at, mut depth, mut field) = (0, 0_i64, "");
    while at < original.len() {
        let (kind, length) = token(&original[at..]);
        let (span, word) = (at..at + length, &original[at..at + length]);
        let top_level_value_of = |name| depth == 1 && field == name;
        match kind {
            Token::Word => {
                if top_level_value_of("version")
                    && let Ok(version) = word.parse()
                {
                    scanned.version = Some((version, span));
                }
                field = known_name(word).unwrap_or(word);
                scanned.text.push_str(field);
                scanned.text.extend(std::iter::repeat_n(' ', word.len() - field.len()));
            }
            Token::Text if top_level_value_of("map") => {
                scanned.map = Some(span);
                scanned.text.push_str(&with_forward_slashes(word));
            }
            // Web pages turn indentation into no-break spaces.
            Token::Other if word.starts_with(char::is_whitespace) && !word.is_ascii() => {
                scanned.text.push(' ')
            }
            Token::Text | Token::Comment | Token::Other => {
                depth +=
                    i64::from(matches!(word, "(" | "[")) - i64::from(matches!(word, ")" | "]"));
                scanned.text.push_str(word);
            }
        }
        at += length;
    }
    // RON wants a line comment to end with a newline.
    scanned.text.push('\n');
    scanned
}

pub fn has_comments(mut text: &str) -> bool {
    while !text.is_empty() {
        match token(text) {
            (Token::Comment, _) => return true,
            (_, length) => text = &text[length..],
        }
    }
    false
}

/// Whether `text` opens as a replay does, and as no text map can.
pub fn starts_like_a_replay(mut text: &str) -> bool {
    loop {
        text = text.trim_start();
        match (!text.is_empty()).then(|| token(text)) {
            Some((Token::Comment, length)) => text = &text[length..],
            Some((_, length)) => {
                return text.starts_with('(')
                    || text.starts_with("#![")
                    || known_name(&text[..length]) == Some("Replay");
            }
            None => return false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    Word,
    Text,
    Comment,
    Other,
}

/// The token that `rest` starts with, and its length. An unclosed one runs to the end.
fn token(rest: &str) -> (Token, usize) {
    let in_word = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_';
    let (kind, length) = match rest.as_bytes() {
        [b'/', b'/', ..] => (Token::Comment, rest.find('\n')),
        [b'/', b'*', ..] => (Token::Comment, block_comment_length(rest.as_bytes())),
        [b'"', ..] => (Token::Text, string_length(rest.as_bytes())),
        [b'r', b'"' | b'#', ..] if rest[1..].trim_start_matches('#').starts_with('"') => {
            (Token::Text, raw_string_length(rest))
        }
        [first, ..] if in_word(first) => {
            (Token::Word, rest.bytes().position(|byte| !in_word(&byte)))
        }
        _ => (Token::Other, rest.chars().next().map(char::len_utf8)),
    };
    (kind, length.unwrap_or(rest.len()))
}

fn string_length(bytes: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match bytes.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

fn raw_string_length(rest: &str) -> Option<usize> {
    let quote = rest.find('"')?;
    let closing = format!("\"{}", &rest[1..quote]);
    Some(quote + 1 + rest[quote + 1..].find(&closing)? + closing.len())
}

fn block_comment_length(bytes: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match bytes.get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}

/// Letter case and inner underscores don't matter.
fn known_name(word: &str) -> Option<&'static str> {
    let letters =
        || word.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase());
    if !word.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let length = letters().count();
    NAMES.iter().copied().find(|name| {
        name.len() == length && letters().eq(name.bytes().map(|byte| byte.to_ascii_lowercase()))
    })
}

/// In `"maps\test.txt"` nobody means a tab. Only the escapes that a path can need stay escapes.
fn with_forward_slashes(literal: &str) -> String {
    if literal.starts_with('r') {
        return literal.into();
    }
    let (mut fixed, mut rest) = (String::new(), literal);
    while let Some((before, after)) = rest.split_once('\\') {
        let escape = ["\\", "\"", "u{"].into_iter().find(|escape| after.starts_with(escape));
        fixed.extend([before, escape.map_or("/", |_| "\\"), escape.unwrap_or_default()]);
        rest = &after[escape.map_or(0, str::len)..];
    }
    fixed + rest
}

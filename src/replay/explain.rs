//! ron says what it expected. This says what the writer did, and where.

use std::ops::Range;

use ron::error::{Position, SpannedError};

use super::respell::skip_blanks;
use crate::file::{self, Error};
use crate::sim::FRAMES_PER_SECOND;

/// `error` is about `ron`, whose bytes stand where those of `text` do.
pub fn explain(SpannedError { code, span }: &SpannedError, text: &str, ron: &str) -> Error {
    let place = |position| text.floor_char_boundary(offset(ron, position));
    let start = place(span.start);
    let end = place(span.end);
    // ron's span may begin with the blanks before the culprit.
    let start = end - text[start.min(end)..end].trim_start().len();
    let (error, span) = unknown_name(code, text, start)
        .or_else(|| time_for_a_frame(text, end))
        .or_else(|| slip(code, text, end))
        .unwrap_or_else(|| (reworded(code), start..end));
    error.at(text, span)
}

pub fn not_text() -> Error {
    Error::new("expected text").help("text stands in straight \"quotes\"")
}

fn unknown_name(code: &ron::Error, text: &str, start: usize) -> Option<(Error, Range<usize>)> {
    let (what, expected) = match code {
        ron::Error::NoSuchStructField { expected, .. } => ("field", *expected),
        ron::Error::NoSuchEnumVariant { expected, .. } => ("name", *expected),
        ron::Error::ExpectedDifferentStructName { expected, .. } => {
            ("name", std::slice::from_ref(expected))
        }
        _ => return None,
    };
    let rest = &text[start..];
    let (word, after) =
        rest.split_at(rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len()));
    let found: String = word.chars().take(40).collect();
    let span = start..start + word.len();
    if what == "name" && skip_blanks(after).starts_with(':') {
        let error = Error::new(format!("a bracket is missing before the field `{found}`"))
            .help("a list ends with `]`, and each of its entries stands in `(` and `)`");
        return Some((error, span));
    }
    if what == "field" && expected.iter().any(|field| field.eq_ignore_ascii_case(word)) {
        return Some((Error::new(format!("a `:` is missing after `{found}`")), span));
    }
    // Without the aliases that respelling needs.
    let mut choices = expected.to_vec();
    choices.dedup_by(|a, b| a.replace('_', "").eq_ignore_ascii_case(&b.replace('_', "")));
    let error = Error::new(format!("unknown {what} `{found}`"));
    if let Some(version) = version_that_added(word, &choices) {
        return Some((
            error.help(format!("this version has no such field; write `version: {version}`")),
            span,
        ));
    }
    let error = match file::misspelt(word, choices.iter().copied()) {
        Some(near) => {
            error.help(format!("did you mean `{near}`? The choices are {}", choices.join(", ")))
        }
        None => error.help(format!("the choices are {}", choices.join(", "))),
    };
    Some((error, span))
}

/// The version in which `field` came to stand beside the fields `siblings`, if any did.
fn version_that_added(field: &str, siblings: &[&str]) -> Option<u8> {
    let (sibling, version) = match field.to_ascii_lowercase().as_str() {
        "rules" | "take" | "takes" => ("version", 2),
        "goal" => ("version", 3),
        "side" | "name" => ("hp", 3),
        "seed" => ("marks", 3),
        "scheme" | "mines" | "drums" => ("version", 4),
        "poisoned" | "unknown_hp" => ("hp", 4),
        "by" => ("facing", 4),
        _ => return None,
    };
    siblings.contains(&sibling).then_some(version)
}

/// The ordinary mistakes of punctuation, told by what stands where ron gave up.
fn slip(code: &ron::Error, text: &str, at: usize) -> Option<(Error, Range<usize>)> {
    use ron::Error::*;
    // These come after a whole value has been read, so what follows is not to blame.
    if matches!(
        code,
        Message(_)
            | MissingStructField { .. }
            | DuplicateStructField { .. }
            | InvalidValueForType { .. }
            | IntegerOutOfBounds
            | ExceededRecursionLimit
            | InvalidEscape(_)
            | ExpectedStringEnd
    ) {
        return None;
    }
    // ron takes a `#` before the replay for the start of an attribute.
    let at = text[..at]
        .trim_end()
        .strip_suffix('#')
        .filter(|_| matches!(code, ExpectedAttribute))
        .map_or(at, str::len);
    let (before, rest) = text.split_at(at);
    let Some(next) = rest.chars().next() else {
        let error = Error::new("the file ends too early: a bracket is still open");
        return (!matches!(code, UnclosedBlockComment)).then_some((error, at..at));
    };
    let previous = before.trim_end();
    let after_previous =
        previous.floor_char_boundary(previous.len().saturating_sub(1))..previous.len();
    let error = match (code, next) {
        (_, '#') => Error::new("`#` doesn't start a comment").help("a comment starts with `//`"),
        (_, '“' | '”' | '„' | '‘' | '’' | '\'' | '`' | '«') => {
            Error::new(format!("text can't stand in {next} quotes"))
                .help("text stands in straight \"quotes\", and names such as Sheep stand bare")
        }
        (_, '，' | '：' | '（' | '）' | '【' | '】') => {
            Error::new(format!("`{next}` is a full-width character"))
                .help("outside quotes, write , : ( ) [ ] as ASCII")
        }
        (_, '{' | '}') => {
            Error::new("a replay is RON, not JSON: it has `(` and `)` for `{` and `}`")
        }
        (UnexpectedChar(_), ',' | ')' | ']') => Error::new("a value is missing before this"),
        (SuggestRawIdentifier(_), '0'..='9') => {
            Error::new("expected a field's name, found a number")
                .help("every value follows its name, as in `x: 1500`, and a number holds no comma")
        }
        (ExpectedComma, _) if before.ends_with('"') && next.is_alphanumeric() => {
            Error::new("a quote is unmatched, here or earlier").help(r#"inside text, write \""#)
        }
        (ExpectedComma, ';') => Error::new("entries are separated by `,`, not `;`"),
        (ExpectedIdentifier, '"') => Error::new("a name can't stand in quotes")
            .help("fields, and names such as Sheep, stand bare"),
        (ExpectedIdentifier, '(' | ']') | (ExpectedComma | ExpectedStructLikeEnd, ']') => {
            return Some((Error::new("a `)` is missing here"), after_previous));
        }
        (ExpectedComma | ExpectedArrayEnd | ExpectedNamedStructLike(_), ')') => {
            Error::new("this `)` closes nothing: it is one too many, or a `]` is missing before it")
        }
        (ExpectedComma, '/' | '\\' | '.' | ':') if previous.ends_with(char::is_alphabetic) => {
            not_text()
        }
        (ExpectedComma, _) if previous.len() < before.len() => {
            return Some((Error::new("a comma is missing here"), after_previous));
        }
        (TrailingCharacters, _) => {
            Error::new("the replay has ended before this").help("is there a `)` too many above?")
        }
        _ => return None,
    };
    Some((error, at..at + next.len_utf8()))
}

/// A `frame` given as `0:24.68` or `24.68s`, in quotes or not, if ron gave up within it.
fn time_for_a_frame(text: &str, at: usize) -> Option<(Error, Range<usize>)> {
    let in_value = |c: char| c.is_ascii_digit() || matches!(c, ':' | '.' | 's' | '"');
    let lead = text[..at].trim_end_matches(in_value);
    let end = text.len() - text[at..].trim_start_matches(in_value).len();
    // With no blank after the field's colon, that was taken for part of the value.
    let span = end - text[lead.len()..end].trim_start_matches(':').len()..end;
    let field = text[..span.start].trim_end().strip_suffix(':')?.trim_end();
    field.get(field.len().checked_sub(5)?..).filter(|name| name.eq_ignore_ascii_case("frame"))?;

    let value = text[span.clone()].trim_matches('"');
    let time = value.strip_suffix('s').or(value.contains(':').then_some(value))?;
    let mut parts = time.split(':').map(|part| part.parse::<f64>().ok());
    let seconds = parts.try_fold(0.0, |sum, part| Some(sum * 60.0 + part?))?;
    let frame = (seconds * f64::from(FRAMES_PER_SECOND)).round() as u64;
    let error = Error::new("this is a time, and a frame number is wanted")
        .help(format!("at {FRAMES_PER_SECOND} frames a second, write {frame}"));
    Some((error, span))
}

fn reworded(code: &ron::Error) -> Error {
    match code {
        ron::Error::MissingStructField { field, .. } => {
            Error::new(format!("the field `{field}` is missing"))
        }
        ron::Error::DuplicateStructField { field, .. } => {
            Error::new(format!("the field `{field}` is given twice"))
        }
        ron::Error::InvalidValueForType { expected, .. } => {
            Error::new(format!("expected {expected}"))
        }
        ron::Error::ExpectedString | ron::Error::ExpectedChar => not_text(),
        // Which one, as ron saw it, may have been respelled.
        ron::Error::UnexpectedChar(_) => Error::new("unexpected character")
            .help("text stands in straight \"quotes\", and a comment starts with `//`"),
        ron::Error::IntegerOutOfBounds => Error::new("this number is negative or too large"),
        ron::Error::InvalidEscape(_) => {
            Error::new("unknown escape").help(r"for a backslash in text, write \\")
        }
        ron::Error::ExceededRecursionLimit => Error::new("too many brackets are open here")
            .help("each `(` needs its `)`, and each `[` its `]`"),
        ron::Error::ExpectedStringEnd => Error::new("this text has no closing quote"),
        ron::Error::ExpectedIdentifier | ron::Error::SuggestRawIdentifier(_) => {
            Error::new("expected a name").help("a comment starts with `//`")
        }
        _ => {
            let message = code.to_string();
            let first = message.chars().take(1).flat_map(char::to_lowercase);
            Error::new(first.chain(message.chars().skip(1).take(200)).collect::<String>())
        }
    }
}

fn offset(text: &str, Position { line, col }: Position) -> usize {
    let line_start: usize =
        text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[line_start..]
        .char_indices()
        .nth(col.saturating_sub(1))
        .map_or(text.len(), |(at, _)| line_start + at)
}

//! Text to the on-disk types, with errors that point into it.

use ron::error::{Position, SpannedError};
use ron::extensions::Extensions;

use super::scan::{Scanned, scan};
use super::{VERSION, v1};
use crate::file::{self, Error, Result};

pub fn parse(text: &str) -> Result<(v1::Replay, Scanned)> {
    let scanned = scan(text);
    if let Some((version, span)) =
        scanned.version.clone().filter(|(version, _)| *version > u64::from(VERSION))
    {
        return Err(Error::new(format!(
            "this replay is version {version}, and this ruminate reads only up to version {VERSION}"
        ))
        .at(text, span)
        .help("upgrade ruminate to open it"));
    }
    if text.trim().is_empty() {
        return Err(Error::new("the file is empty"));
    }
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    match options.from_str(&scanned.text) {
        Ok(replay) => Ok((replay, scanned)),
        Err(error) => Err(explain(&error, text)),
    }
}

fn explain(SpannedError { code, span }: &SpannedError, text: &str) -> Error {
    let unknown = |what: &str, found: &str, expected: &[&str]| {
        let nearest = file::nearest(found, expected.iter().copied()).unwrap_or_default();
        let found: String = found.chars().take(40).collect();
        Error::new(format!("unknown {what} `{found}`"))
            .help(format!("did you mean `{nearest}`? The choices are {}", expected.join(", ")))
    };
    let error = match code {
        ron::Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => unknown("name", found, expected),
        ron::Error::ExpectedDifferentStructName { expected, found } => {
            unknown("name", found, &[expected])
        }
        ron::Error::MissingStructField { field, .. } => {
            Error::new(format!("the field `{field}` is missing"))
        }
        ron::Error::DuplicateStructField { field, .. } => {
            Error::new(format!("the field `{field}` is given twice"))
        }
        ron::Error::ExpectedFloat => Error::new("expected a number"),
        ron::Error::ExpectedIdentifier | ron::Error::ExpectedString => {
            Error::new(lower_first(&code.to_string()))
                .help("text stands in straight \"quotes\", and names such as Sheep stand bare")
        }
        ron::Error::Eof => Error::new("the file ends too early: a bracket is still open"),
        _ => Error::new(lower_first(&code.to_string())),
    };
    let (start, end) = (offset(text, span.start), offset(text, span.end));
    // RON's span may begin with the blanks before the culprit.
    let start = end - text[start.min(end)..end].trim_start().len();
    error.at(text, start..end)
}

fn lower_first(message: &str) -> String {
    message
        .chars()
        .take(1)
        .flat_map(char::to_lowercase)
        .chain(message.chars().skip(1).take(200))
        .collect()
}

fn offset(text: &str, Position { line, col }: Position) -> usize {
    let line_start: usize =
        text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
    text[line_start..]
        .char_indices()
        .nth(col.saturating_sub(1))
        .map_or(text.len(), |(at, _)| line_start + at)
}

//! The one error type: a file, a place in it, a cause, and what to do.

use std::ops::Range;
use std::{fmt, io};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::printable;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, Default)]
struct Details {
    file: Option<String>,
    place: Option<FilePlace>,
    cause: String,
    help: Vec<String>,
    io_kind: Option<io::ErrorKind>,
    /// The cause as a guest may be told it, if it is known to hold nothing from a file.
    public_cause: Option<String>,
    /// Whether the cause quotes an error about a file.
    quotes_another: bool,
    /// Whether all that a guest may not see has been taken out.
    is_redacted: bool,
}

#[derive(Clone, Debug)]
enum FilePlace {
    Byte(u64),
    Line { line: usize, column: usize },
    Text { line: usize, column: usize, excerpt: String, culprit: Range<usize> },
}

impl Error {
    pub fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new(Details {
            cause: printable(&cause.to_string()).into_owned(),
            ..Details::default()
        }))
    }

    /// An error whose cause a guest may be told, whatever file it is about. So `cause` must hold no
    /// path, and no text from a file.
    pub fn public(cause: impl fmt::Display) -> Self {
        let mut error = Self::new(cause);
        error.0.public_cause = Some(error.0.cause.clone());
        error
    }

    /// Makes the error fit for a guest. One about a file keeps only its place, its public cause, and
    /// the name that `public_name` gives the file.
    pub(super) fn redacted(self, public_name: impl FnOnce(&str) -> Option<String>) -> Self {
        let is_about_a_file =
            self.0.file.is_some() || self.0.place.is_some() || self.0.quotes_another;
        if self.0.is_redacted || !is_about_a_file {
            return self;
        }
        let Details { file, place, public_cause, .. } = *self.0;
        let mut redacted = match public_cause {
            Some(cause) => Self::public(cause),
            None => Self::public("this file can't be opened")
                .help("only its owner is told why, so let them know"),
        };
        redacted.0.file = file.as_deref().and_then(public_name);
        redacted.0.place = place.map(|place| match place {
            FilePlace::Text { line, column, .. } => FilePlace::Line { line, column },
            place => place,
        });
        redacted.0.is_redacted = true;
        redacted
    }

    pub fn help(mut self, help: impl fmt::Display) -> Self {
        self.0.help.push(printable(&help.to_string()).into_owned());
        self
    }

    /// Names the file, unless an inner one has been named already.
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| printable(&name.to_string()).into_owned());
        self
    }

    pub fn at_byte(mut self, offset: u64) -> Self {
        self.0.place = Some(FilePlace::Byte(offset));
        self
    }

    /// Points at the bytes `span` of `text`.
    pub fn at(mut self, text: &str, span: Range<usize>) -> Self {
        const CONTEXT_BYTES: usize = 90;
        let start = text.floor_char_boundary(span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |length| start + length);
        let end =
            text.floor_char_boundary(span.end.min(start + CONTEXT_BYTES).clamp(start, line_end));
        // A file may be one line of many megabytes.
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES).max(line_start));
        let to = text.floor_char_boundary((end + CONTEXT_BYTES).min(line_end));

        let show = |part: &str| printable(&part.replace('\t', " ")).into_owned();
        let before = show(&text[from..start]);
        let culprit = show(&text[start..end]);
        self.0.place = Some(FilePlace::Text {
            line: 1 + text[..start].bytes().filter(|&byte| byte == b'\n').count(),
            column: 1 + text[line_start..start].chars().count(),
            culprit: before.len()..before.len() + culprit.len(),
            excerpt: before + &culprit + &show(&text[end..to]),
        });
        self
    }

    pub fn has_place(&self) -> bool {
        self.0.place.is_some()
    }

    /// Makes this the cause of another error, which has no file or place yet.
    pub fn quoted_in(mut self, context: &str) -> Self {
        self.0.cause = format!("{context}: {}", self.summary());
        self.0.quotes_another = true;
        self.0.file = None;
        self.0.place = None;
        self
    }

    /// Puts `context` before the cause.
    pub fn after(mut self, context: impl fmt::Display) -> Self {
        self.0.cause = format!("{}: {}", printable(&context.to_string()), self.0.cause);
        self
    }

    pub fn io_kind(&self) -> Option<io::ErrorKind> {
        self.0.io_kind
    }

    /// The file, the place and the cause, on one line.
    pub fn summary(&self) -> String {
        let Details { file, place, cause, .. } = &*self.0;
        let place = match place {
            Some(FilePlace::Text { line, column, .. } | FilePlace::Line { line, column }) => {
                format!(":{line}:{column}")
            }
            Some(FilePlace::Byte(offset)) => format!(", byte {offset}"),
            None => String::new(),
        };
        file.as_ref().map_or_else(|| cause.clone(), |file| format!("{file}{place}: {cause}"))
    }
}

/// Where `part`, a slice of `text`, lies in it.
pub fn span_in(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut report = Group::with_title(Level::ERROR.primary_title(self.summary()));
        if let Some(FilePlace::Text { line, excerpt, culprit, .. }) = &self.0.place {
            let pointer = AnnotationKind::Primary.span(culprit.clone());
            report = report.element(Snippet::source(excerpt).line_start(*line).annotation(pointer));
        }
        let report = report.elements(self.0.help.iter().map(|help| Level::HELP.message(help)));
        f.write_str(&Renderer::plain().render(&[report]))
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let message = error.to_string();
        let mut converted = Self::new(match error.kind() {
            io::ErrorKind::UnexpectedEof => "the file ends too early; it was cut short",
            _ => message.split(" (os error").next().unwrap_or_default(),
        });
        converted.0.io_kind = Some(error.kind());
        converted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shows_the_line_and_points_at_the_place() {
        let error = Error::new("no such thing")
            .at("one\n\té \x1bword two\n", 9..13)
            .in_file("a\x1b.ron")
            .help("try");
        let expected = [
            r"error: a\x1b.ron:2:5: no such thing",
            "  |",
            r"2 |  é \x1bword two",
            "  |        ^^^^",
            "  |",
            "  = help: try",
        ];
        assert_eq!(error.to_string(), expected.join("\n"));
    }

    #[test]
    fn a_huge_line_is_cut_but_its_column_is_true() {
        let text = "é".repeat(100_000);
        let shown = Error::new("bad").at(&text, 100_001..usize::MAX).in_file("f").to_string();
        assert!(shown.contains("f:1:50001: bad") && shown.len() < 600, "{shown}");
    }
}

//! What people write and ron can't be told to accept: `REPLAY(`, `False`, no-break spaces, and
//! Windows paths in a string. Only a file that ron refuses as it stands comes here.

/// `original` as ron wants it. Every byte keeps its place, so errors can point at the original.
pub fn respell(original: &str) -> String {
    let mut text = String::with_capacity(original.len() + 1);
    let mut rest = original;
    let mut after_map = false;
    let mut in_attribute = false;
    while !rest.is_empty() {
        let (kind, length) = piece(rest);
        let (part, after) = rest.split_at(length);
        let start = text.len();
        in_attribute = part == "#" || (in_attribute && part != "]");
        match kind {
            TokenKind::Word if in_attribute => text.push_str(part),
            // Not a number, nor the tail of one such as `1.e5`.
            TokenKind::Word if !text.ends_with('.') && !matches!(part, "inf" | "NaN") => {
                text.extend(part.split('_'));
                text[start..].make_ascii_lowercase();
                let is_field = skip_blanks(after).starts_with(':');
                if !is_field && !matches!(&text[start..], "true" | "false") {
                    text[start..=start].make_ascii_uppercase();
                }
                after_map = &text[start..] == "map";
            }
            TokenKind::Text if after_map => text.push_str(&with_forward_slashes(part, "'")),
            // Web pages turn indentation into no-break spaces.
            TokenKind::Other if part.starts_with(char::is_whitespace) && !part.is_ascii() => {}
            _ => text.push_str(part),
        }
        text.extend(std::iter::repeat_n(' ', start + length - text.len()));
        rest = after;
    }
    // ron wants a line comment to end with a newline.
    text + "\n"
}

/// In `"maps\test.txt"` nobody means a tab. Only the escapes that a path can need stay escapes,
/// and those that start with one of `also`.
pub fn with_forward_slashes(literal: &str, also: &str) -> String {
    if literal.starts_with('r') {
        return literal.into();
    }
    let mut fixed = String::new();
    let mut rest = literal;
    while let Some((before, after)) = rest.split_once('\\') {
        let escape = ["\\", "\"", "u{", also]
            .into_iter()
            .find(|escape| !escape.is_empty() && after.starts_with(escape));
        fixed.extend([before, escape.map_or("/", |_| "\\"), escape.unwrap_or_default()]);
        rest = &after[escape.map_or(0, str::len)..];
    }
    fixed + rest
}

pub fn has_comments(mut text: &str) -> bool {
    while let Some(at) = text.find(['/', '"', 'r']) {
        match piece(&text[at..]) {
            (TokenKind::Comment, _) => return true,
            (_, length) => text = &text[at + length..],
        }
    }
    false
}

/// Whether `text` opens as a replay does, and as no text map can.
pub fn starts_like_a_replay(text: &str) -> bool {
    let text = skip_blanks(text);
    text.starts_with('(')
        || text.starts_with("#![")
        || text[..piece(text).1].replace('_', "").eq_ignore_ascii_case("replay")
}

/// `text` after any blanks and comments at its start.
pub fn skip_blanks(mut text: &str) -> &str {
    loop {
        // To ron, the marks of writing direction are blanks too.
        text = text.trim_start_matches(|c: char| {
            c.is_whitespace() || matches!(c, '\u{200E}' | '\u{200F}')
        });
        match text.starts_with('/').then(|| piece(text)) {
            Some((TokenKind::Comment, length)) => text = &text[length..],
            _ => return text,
        }
    }
}

enum TokenKind {
    Word,
    Text,
    Comment,
    Other,
}

/// The piece that `rest` starts with, and its length. An unclosed one runs to the end.
fn piece(rest: &str) -> (TokenKind, usize) {
    let word = || rest.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let (kind, length) = match rest.as_bytes() {
        [b'/', b'/', ..] => (TokenKind::Comment, rest.find('\n')),
        [b'/', b'*', ..] => (TokenKind::Comment, block_comment_length(rest.as_bytes())),
        [b'"', ..] => (TokenKind::Text, string_length(rest.as_bytes())),
        [b'r', b'"' | b'#', ..] if rest[1..].trim_start_matches('#').starts_with('"') => {
            (TokenKind::Text, raw_string_length(rest))
        }
        [b'r', b'#', ..] => (TokenKind::Other, Some(2)),
        [b'0'..=b'9' | b'_', ..] => (TokenKind::Other, word()),
        [first, ..] if first.is_ascii_alphabetic() => (TokenKind::Word, word()),
        _ => (TokenKind::Other, rest.chars().next().map(char::len_utf8)),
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
    let mut at = 2;
    let mut depth = 1;
    while depth > 0 {
        match bytes.get(at..at + 2)? {
            b"/*" => {
                depth += 1;
                at += 2;
            }
            b"*/" => {
                depth -= 1;
                at += 2;
            }
            _ => at += 1,
        }
    }
    Some(at)
}

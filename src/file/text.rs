//! Small pieces of wording.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt::Write;
use std::path::Path;
use std::time::Duration;

/// Whether a terminal would act on it rather than show it.
pub fn is_terminal_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Spells out whatever a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_terminal_control) {
        return Cow::Borrowed(text);
    }
    let mut shown = String::new();
    for c in text.chars() {
        let _ = match c {
            '\n' | '\r' | '\t' => write!(shown, "{}", c.escape_default()),
            '\0'..='\u{9F}' if is_terminal_control(c) => write!(shown, "\\x{:02x}", u32::from(c)),
            _ if is_terminal_control(c) => write!(shown, "{}", c.escape_unicode()),
            _ => write!(shown, "{c}"),
        };
    }
    Cow::Owned(shown)
}

pub fn shown(path: impl AsRef<Path>) -> String {
    printable(&dunce::simplified(path.as_ref()).to_string_lossy()).into_owned()
}

/// The name for which `typed` could be a slip of the fingers, in any letter case.
pub fn misspelt<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.chars().take(40).flat_map(char::to_lowercase).collect();
    let slips = |name: &&str| strsim::osa_distance(&typed, &name.to_lowercase());
    names.into_iter().min_by_key(slips).filter(|name| {
        slips(name) <= name.len().div_ceil(4)
            || (typed.len() > 3 && name.to_lowercase().starts_with(&typed))
    })
}

/// "1 frame", "2 frames", "2 tries".
pub fn count(n: usize, noun: &str) -> String {
    match noun.strip_suffix("ry") {
        _ if n == 1 => format!("1 {noun}"),
        Some(stem) => format!("{n} {stem}ries"),
        None => format!("{n} {noun}s"),
    }
}

/// "5 minutes", "3 hours", "2 days".
pub fn spoken_time(time: Duration) -> String {
    match usize::try_from(time.as_secs() / 60).unwrap_or(usize::MAX) {
        0 => "less than a minute".into(),
        minutes @ ..120 => count(minutes, "minute"),
        minutes @ ..2880 => count(minutes / 60, "hour"),
        minutes => count(minutes / 1440, "day"),
    }
}

/// The order in which people count, ignoring case: try2 comes before try10, and both before Zed.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    alphanumeric_sort::compare_str(a.to_lowercase(), b.to_lowercase()).then_with(|| a.cmp(b))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_become_text_and_ordinary_text_stays() {
        assert_eq!(printable("a\x1b[2J\u{9b}\n\u{202E}"), r"a\x1b[2J\x9b\n\u{202e}");
        assert_eq!(printable("Żółć 羊 \\ \"x\""), "Żółć 羊 \\ \"x\"");
    }
}

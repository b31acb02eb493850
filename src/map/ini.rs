//! INI text as the game's missions have it. Names are in any letter case, a header may lack its
//! `]`, a value may be in quotes, and where a section or a key is repeated, the first counts.

use std::collections::BTreeMap;

use crate::file::{Error, Result, span_in};

/// Its sections are kept under their names in lower case.
pub struct Ini<'a>(BTreeMap<String, IniSection<'a>>);

pub struct IniSection<'a> {
    /// The whole file, for the places of errors.
    text: &'a str,
    values: BTreeMap<String, &'a str>,
}

impl<'a> Ini<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut sections = BTreeMap::new();
        // `None` before the first header, and in a repeated section.
        let mut current = None;
        for line in text.lines() {
            let line = without_comment(line).trim();
            if let Some(header) = line.strip_prefix('[') {
                let name = header.split(']').next().unwrap_or_default().trim().to_lowercase();
                current = (!sections.contains_key(&name)).then(|| name.clone());
                sections.entry(name).or_insert(IniSection { text, values: BTreeMap::new() });
            } else if let Some((key, value)) = line.split_once('=')
                && let Some(section) = current.as_ref().and_then(|name| sections.get_mut(name))
            {
                section.values.entry(key.trim().to_lowercase()).or_insert(unquoted(value));
            }
        }
        Self(sections)
    }

    pub fn section(&self, name: &str) -> Option<&IniSection<'a>> {
        self.0.get(&name.to_lowercase())
    }

    pub fn sections(&self) -> impl Iterator<Item = &IniSection<'a>> {
        self.0.values()
    }
}

/// A `;` starts a comment, unless it is inside a value's quotes.
fn without_comment(line: &str) -> &str {
    let Some(semicolon) = line.find(';') else {
        return line;
    };
    let (before, after) = line.split_at(semicolon);
    let value = before.split_once('=').map_or("", |(_, value)| value.trim_start());
    let is_in_quotes = value.starts_with('"') && value.matches('"').count() == 1;
    match after.find('"').filter(|_| is_in_quotes) {
        Some(closing) => &line[..=semicolon + closing],
        None => before,
    }
}

fn unquoted(value: &str) -> &str {
    let value = value.trim();
    let inside = |quote| value.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(value).trim()
}

impl IniSection<'_> {
    /// `None` if the key is missing or has no value.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.values.get(&key.to_lowercase()).copied().filter(|value| !value.is_empty())
    }

    /// The value as a whole number, if it is there and is one.
    pub fn any_number(&self, key: &str) -> Option<i32> {
        self.first_word(key)?.parse().ok()
    }

    /// `None` if the key is missing or has no value.
    pub fn number(&self, key: &str, least: i32, most: i32) -> Result<Option<i32>> {
        let Some(word) = self.first_word(key) else {
            return Ok(None);
        };
        match word.parse() {
            Ok(number) if (least..=most).contains(&number) => Ok(Some(number)),
            _ => Err(Error::new(format!("`{key}` takes a whole number from {least} to {most}"))
                .at(self.text, span_in(self.text, word))),
        }
    }

    /// Whether the value is a number other than zero.
    pub fn is_on(&self, key: &str) -> Result<bool> {
        Ok(self.number(key, i32::MIN, i32::MAX)?.is_some_and(|number| number != 0))
    }

    fn first_word(&self, key: &str) -> Option<&str> {
        self.text(key)?.split_whitespace().next()
    }
}

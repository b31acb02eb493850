//! Commands that are typed by name.

use crate::file::{self, Access};
use crate::tui::keys::argument::Completion;
use crate::tui::keys::{self, Command, Context, Entry, Name, SECTIONS};
use crate::tui::stage::Stage;

/// A line, split into a command's name and what follows it.
pub struct Typed<'a> {
    pub word: &'a str,
    pub argument: Option<&'a str>,
}

impl<'a> Typed<'a> {
    pub fn of(line: &'a str) -> Self {
        let line = line.trim().trim_start_matches(':');
        match line.split_once(' ') {
            Some((word, rest)) => Self { word, argument: Some(rest.trim()) },
            None => Self { word: line, argument: None },
        }
    }

    /// The entry in force that has this name.
    pub fn entry(&self, contexts: &[Context]) -> Result<(&'static Entry, &'static Name), String> {
        let word = self.word;
        if let Some(found) = named(contexts).find(|(_, it)| it.word().eq_ignore_ascii_case(word)) {
            return Ok(found);
        }
        let has_it = |entries: &[Entry]| entries.iter().any(|entry| entry.word() == Some(word));
        Err(match SECTIONS.iter().find(|section| has_it(&section.entries)) {
            Some(section) if Context::VIEWER.contains(&section.context) => {
                format!("`{word}` does nothing here.")
            }
            Some(section) => format!("`{word}` works only {}.", section.title.to_lowercase()),
            None => {
                let near = file::misspelt(word, keys::entries(contexts).filter_map(Entry::word));
                let guess = near.map(|near| format!(" Did you mean `{near}`?")).unwrap_or_default();
                format!("Nothing here matches `{word}`.{guess}")
            }
        })
    }

    pub fn command(&self, contexts: &[Context]) -> Result<Command, String> {
        let (_, name) = self.entry(contexts)?;
        if self.argument.is_some() && !name.takes_an_argument() {
            return Err(format!("Nothing follows `{}`.", name.word()));
        }
        (name.parse)(self.argument)
    }
}

fn named(contexts: &[Context]) -> impl Iterator<Item = (&'static Entry, &'static Name)> {
    keys::entries(contexts).filter_map(|entry| Some((entry, entry.name.as_ref()?)))
}

/// Those with no key come first, since typing is the quickest way to them.
pub fn starting_with(start: &str, contexts: &[Context]) -> Vec<(&'static Entry, &'static Name)> {
    let start = start.to_lowercase();
    let mut found: Vec<_> =
        named(contexts).filter(|(_, it)| it.word().starts_with(&start)).collect();
    found.sort_by_key(|(entry, it)| (it.word() != start, entry.keys().next().is_some(), it.word()));
    found
}

/// The whole lines that `line` could be the start of.
pub fn completions(
    line: &str,
    contexts: &[Context],
    stage: &Stage,
    access: &Access,
) -> Vec<String> {
    let Some((word, start)) = line.trim_start().split_once(' ') else {
        let whole = |(_, name): (_, &Name)| {
            format!("{}{}", name.word(), if name.takes_an_argument() { " " } else { "" })
        };
        return starting_with(line.trim_start(), contexts).into_iter().map(whole).collect();
    };
    let fits = |it: &String| it.to_lowercase().starts_with(&start.to_lowercase());
    let entry = Typed::of(word).entry(contexts).ok();
    let arguments = match entry.and_then(|(_, name)| (name.completion)()) {
        None => Vec::new(),
        Some(Completion::Paths) => access.complete(start),
        Some(Completion::Words(words)) => {
            words.into_iter().map(String::from).filter(fits).collect()
        }
        Some(Completion::Tries) => {
            stage.document().tries().iter().map(|try_| try_.name.clone()).filter(fits).collect()
        }
    };
    arguments.iter().map(|argument| format!("{word} {argument}")).collect()
}

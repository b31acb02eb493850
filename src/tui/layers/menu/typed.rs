//! Commands that are typed by name.

use crate::file::{self, Access};
use crate::tui::keys::argument::Completion;
use crate::tui::keys::{self, Command, Context, Entry, SECTIONS};
use crate::tui::stage::Stage;

/// The start of a name runs its command if no other name has that start. These names came later,
/// and must be typed in full, so that every start goes on meaning what it did.
#[rustfmt::skip]
const ONLY_IN_FULL: &[&str] = &[
    "new", "try", "land", "numbers", "plain", "choose", "worm", "share", "goal", "unshare",
    "class", "play-best", "tick", "no-goal", "puzzle", "course", "to-turn", "release-until",
];

/// A line, split into a command's name and what follows it.
pub struct Typed<'a> {
    pub name: &'a str,
    pub argument: Option<&'a str>,
}

impl<'a> Typed<'a> {
    pub fn of(line: &'a str) -> Self {
        let line = line.trim().trim_start_matches(':');
        match line.split_once(' ') {
            Some((name, rest)) => Self { name, argument: Some(rest.trim()) },
            None => Self { name: line, argument: None },
        }
    }

    /// The entry that has this name, or that alone has a name with this start.
    pub fn entry(&self, contexts: &[Context]) -> Result<&'static Entry, String> {
        let name = self.name;
        if let Some(entry) = named(name, contexts) {
            return Ok(entry);
        }
        let mut sections = SECTIONS.iter().filter(|section| section.context.has_commands());
        if let Some(section) = sections.find(|it| it.entries.iter().any(|it| it.name() == name)) {
            if Context::VIEWER.contains(&section.context) {
                return Err(format!("`{name}` does nothing here."));
            }
            return Err(format!("`{name}` works only {}.", section.title.to_lowercase()));
        }
        let mut starting = starting_with(name, contexts);
        starting.retain(|entry| !ONLY_IN_FULL.contains(&entry.name()));
        match starting[..] {
            [entry] => Ok(entry),
            [_, _, ..] => Err(format!("Several commands start with `{name}`.")),
            [] => {
                let near = file::misspelt(name, keys::entries(contexts).map(Entry::name));
                let guess = near.map(|near| format!(" Did you mean `{near}`?")).unwrap_or_default();
                Err(format!("Nothing here matches `{name}`.{guess}"))
            }
        }
    }

    pub fn command(&self, contexts: &[Context]) -> Result<Command, String> {
        let entry = self.entry(contexts)?;
        if self.argument.is_some() && !entry.takes_an_argument() {
            return Err(format!("Nothing follows `{}`.", entry.name()));
        }
        (entry.parse)(self.argument)
    }
}

fn named(name: &str, contexts: &[Context]) -> Option<&'static Entry> {
    keys::entries(contexts).find(|entry| entry.name().eq_ignore_ascii_case(name))
}

/// Those with no key come first, since typing is the quickest way to them.
fn starting_with(start: &str, contexts: &[Context]) -> Vec<&'static Entry> {
    let start = start.to_lowercase();
    let is_in_force =
        |entry: &&Entry| named(entry.name(), contexts).is_some_and(|it| std::ptr::eq(it, *entry));
    let starting = keys::entries(contexts).filter(|entry| entry.name().starts_with(&start));
    let mut entries: Vec<_> = starting.filter(is_in_force).collect();
    entries.sort_by_key(|it| (it.name() != start, it.keys().next().is_some(), it.name()));
    entries
}

/// The whole lines that `line` could be the start of.
pub fn completions(
    line: &str,
    contexts: &[Context],
    stage: &Stage,
    access: &Access,
) -> Vec<String> {
    let Some((name, start)) = line.trim_start().split_once(' ') else {
        let whole = |entry: &Entry| {
            format!("{}{}", entry.name(), if entry.takes_an_argument() { " " } else { "" })
        };
        return starting_with(line.trim_start(), contexts).into_iter().map(whole).collect();
    };
    let fits = |word: &String| word.to_lowercase().starts_with(&start.to_lowercase());
    let entry = Typed::of(name).entry(contexts).ok();
    let words = match entry.and_then(|entry| (entry.completion)()) {
        None => Vec::new(),
        Some(Completion::Paths) => access.complete(start),
        Some(Completion::Words(words)) => {
            words.into_iter().map(String::from).filter(fits).collect()
        }
        Some(Completion::Tries) => {
            stage.document().tries().iter().map(|try_| try_.name.clone()).filter(fits).collect()
        }
    };
    words.iter().map(|word| format!("{name} {word}")).collect()
}

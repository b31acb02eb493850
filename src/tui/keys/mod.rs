//! Commands as data. One table drives the keys, the menu, the buttons, the help and the manual, and
//! messages take their keys' names from it.

pub mod argument;
mod define;
pub mod input;
mod table;
pub mod worm_at;

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;

pub use table::*;

use argument::Completion;
use input::Key;

pub struct Section {
    pub title: &'static str,
    pub context: Context,
    pub entries: Vec<Entry>,
}

/// What the table says of one kind of command.
pub struct Entry {
    pub context: Context,
    /// Its name, and then what may follow it.
    pub usage: &'static str,
    pub needs: &'static [Need],
    /// There is at least one, and its help is the command's.
    pub rows: Vec<KeyRow>,
    /// Plumbing and twins of other commands have none.
    pub menu: Vec<MenuItem>,
    pub parse: fn(Option<&str>) -> Result<Command, String>,
    /// Gives `None` if nothing may follow the name.
    pub completion: fn() -> Option<Completion>,
    is_for: fn(&Command) -> bool,
}

pub struct KeyRow {
    pub keys: Vec<(Key, Command)>,
    pub help: &'static str,
}

pub struct MenuItem {
    pub command: Command,
    pub title: &'static str,
    /// Other words that people may look for it by.
    pub words: &'static str,
}

/// What must hold for a command to run. Otherwise it is refused, and the menu leaves it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Files may be written.
    Writing,
    /// There is a shell to go back to, and nobody depends on this viewer.
    Shell,
    /// The future isn't hidden.
    Future,
    /// An animal is out.
    Animal,
    /// The take has a release.
    Release,
    /// A worm is alive.
    Worm,
    OtherTries,
    /// The replay is a puzzle.
    Goal,
    /// An earlier viewer left unsaved work behind.
    Draft,
    /// This viewer is served or shared.
    Server,
    /// This is a visitor who has a host to follow.
    Host,
    /// This viewer can start a server.
    Door,
    /// This viewer is shared.
    Hosting,
    /// This is a host who has set a puzzle.
    Class,
}

/// A command that is offered on a button.
#[derive(Clone, Debug)]
pub struct Hint {
    pub command: Command,
    pub label: Cow<'static, str>,
    /// The command that goes the other way, on the button's left half.
    pub opposite: Option<Command>,
    /// It is the likeliest thing to do next, or the one that has been chosen.
    pub is_primary: bool,
}

impl Hint {
    pub fn new(command: impl Into<Command>, label: impl Into<Cow<'static, str>>) -> Self {
        Self { command: command.into(), label: label.into(), opposite: None, is_primary: false }
    }

    pub fn pair(back: impl Into<Command>, label: &'static str, on: impl Into<Command>) -> Self {
        Self { opposite: Some(back.into()), ..Self::new(on, label) }
    }

    pub fn primary(self) -> Self {
        self.primary_if(true)
    }

    pub fn primary_if(self, is_primary: bool) -> Self {
        Self { is_primary, ..self }
    }
}

impl Entry {
    pub fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    pub fn takes_an_argument(&self) -> bool {
        self.usage.contains(' ')
    }

    pub fn keys(&self) -> impl Iterator<Item = &(Key, Command)> {
        self.rows.iter().flat_map(|row| &row.keys)
    }
}

impl KeyRow {
    /// Its keys, as in `Shift←→ < >` or `1-6`.
    pub fn label(&self) -> String {
        let mut label = String::new();
        let mut previous = None;
        for (index, &(key, _)) in self.keys.iter().enumerate() {
            let is_last = index + 1 == self.keys.len();
            match (previous.replace(key), key) {
                (None, _) => label += &key.to_string(),
                (Some(Key::Shift(_)), Key::Shift(arrow)) => label.push(arrow.symbol()),
                (Some(Key::Char('1'..='9')), Key::Char('1'..='9')) if !is_last => {}
                (Some(Key::Char('1'..='9')), Key::Char('1'..='9')) => label += &format!("-{key}"),
                _ => label += &format!(" {key}"),
            }
        }
        label
    }
}

impl Command {
    pub fn entry(&self) -> &'static Entry {
        let mut entries = SECTIONS.iter().flat_map(|section| &section.entries);
        entries.find(|entry| (entry.is_for)(self)).expect("the table makes every command")
    }

    fn keys(&self) -> impl Iterator<Item = Key> {
        self.entry().keys().filter(move |(_, bound)| bound == self).map(|(key, _)| *key)
    }

    /// Its first key that doesn't mean something else now.
    pub fn key_in(&self, contexts: &[Context]) -> Option<Key> {
        self.keys().find(|&key| command_for(key, contexts) == Some(self))
    }
}

/// How to ask for it: its first key, or else its name.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.keys().next() {
            Some(key) => key.fmt(f),
            None => write!(f, ":{}", self.entry().name()),
        }
    }
}

pub fn sections(contexts: &[Context]) -> impl Iterator<Item = &'static Section> {
    contexts.iter().filter_map(|&context| SECTIONS.iter().find(|it| it.context == context))
}

pub fn entries(contexts: &[Context]) -> impl Iterator<Item = &'static Entry> {
    sections(contexts).flat_map(|section| &section.entries)
}

pub fn command_for(key: Key, contexts: &[Context]) -> Option<&'static Command> {
    let mut bindings = entries(contexts).flat_map(Entry::keys);
    bindings.find(|(bound, _)| *bound == key).map(|(_, command)| command)
}

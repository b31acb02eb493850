//! Commands as data. One table has each command's handler, and drives the keys, the menu, the
//! buttons, the help and the manual. Messages take their keys' names from it.

pub mod argument;
mod define;
mod entry;
pub mod input;
mod table;
pub mod worm_at;

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::fmt;

pub use entry::{KeyRow, MenuHeading, SecondClick};
pub use table::*;

use argument::RowMove;
use input::Key;

pub type Section = entry::Section<Command, Context>;
pub type Entry = entry::Entry<Command, Context>;
pub type Name = entry::Name<Command>;
pub type MenuItem = entry::MenuItem<Command>;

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

    /// The button that moves up and down a list.
    pub fn select() -> Self {
        Self::pair(Rows::Select(RowMove::By(-1)), "Select", Rows::Select(RowMove::By(1)))
    }

    pub fn primary(self) -> Self {
        self.primary_if(true)
    }

    pub fn primary_if(self, is_primary: bool) -> Self {
        Self { is_primary, ..self }
    }
}

impl Rows {
    /// What a click on the row with that index runs.
    pub fn clicked(index: usize) -> Self {
        Self::Select(RowMove::Clicked(index))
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

/// How to ask for it: its first key, or else its name, or else its title in the menu.
impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = self.entry();
        match (self.keys().next(), entry.word(), entry.menu.first()) {
            (Some(key), ..) => key.fmt(f),
            (None, Some(word), _) => write!(f, ":{word}"),
            (None, None, Some(item)) => write!(f, "“{}” in the menu", item.title),
            (None, None, None) => f.write_str("its button"),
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

//! The shape of the table. These are generic over the types of command and context, since the table
//! itself defines those.

use super::argument::Completion;
use super::input::Key;

pub struct Section<Command, Context> {
    pub title: &'static str,
    pub context: Context,
    pub entries: Vec<Entry<Command, Context>>,
}

/// What the table says of one kind of command.
pub struct Entry<Command, Context> {
    pub context: Context,
    /// What only a key, a button or the menu sends has none.
    pub name: Option<Name<Command>>,
    pub second_click: SecondClick,
    /// A command with a name has at least one, whose help is the command's.
    pub rows: Vec<KeyRow<Command>>,
    pub menu: Vec<MenuItem<Command>>,
    pub(super) is_for: fn(&Command) -> bool,
}

/// How a command is typed.
pub struct Name<Command> {
    /// The name, and then what may follow it.
    pub usage: &'static str,
    pub parse: fn(Option<&str>) -> Result<Command, String>,
    /// Gives `None` if nothing may follow the name.
    pub completion: fn() -> Option<Completion>,
}

/// What the second half of a double click does, after the first has run the command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecondClick {
    Ignored,
    /// It runs the command again, as on Step.
    Repeats,
    /// The game's Space: the next may be due within half a second, so only a quick one is ignored.
    Timed,
}

pub struct KeyRow<Command> {
    pub keys: Vec<(Key, Command)>,
    pub help: &'static str,
}

pub struct MenuItem<Command> {
    pub command: Command,
    pub title: &'static str,
    /// Other words that people may look for it by.
    pub words: &'static str,
    pub heading: MenuHeading,
}

/// Where the menu lists an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuHeading {
    /// What belongs to the active mode.
    Here,
    Shot,
    Change,
    Watch,
    Keep,
    Go,
    Program,
    /// The ways to save a copy, which share one entry and have a small menu of their own.
    Copies,
    /// The ways to change the look, which also share one entry.
    Looks,
    /// All that the table gives no heading. A search finds it, and one entry lists it for the mouse.
    Rest,
}

impl MenuHeading {
    /// Those that the menu opens with, in order.
    pub const FRONT: [Self; 7] =
        [Self::Here, Self::Shot, Self::Change, Self::Watch, Self::Keep, Self::Go, Self::Program];

    pub fn title(self) -> &'static str {
        match self {
            Self::Here => "Right now",
            Self::Shot => "The shot",
            Self::Change => "Change",
            Self::Watch => "Watch",
            Self::Keep => "Save and send",
            Self::Go => "Something else",
            Self::Program => "ruminate",
            Self::Copies => "Save a copy",
            Self::Rest => "Everything else",
            Self::Looks => "Change the look",
        }
    }
}

impl<Command, Context> Entry<Command, Context> {
    pub fn keys(&self) -> impl Iterator<Item = &(Key, Command)> {
        self.rows.iter().flat_map(|row| &row.keys)
    }

    /// Its name, without what may follow.
    pub fn word(&self) -> Option<&'static str> {
        self.name.as_ref().map(Name::word)
    }
}

impl<Command> Name<Command> {
    pub fn word(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(word, _)| word)
    }

    pub fn takes_an_argument(&self) -> bool {
        self.usage.contains(' ')
    }
}

impl<Command> KeyRow<Command> {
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

//! Every key and command. One table drives the handling, the command line, the hint line, the help
//! and the manual, and messages take their keys' names from it.

pub mod argument;
pub mod input;
mod table;

use std::fmt;

pub use table::*;

use input::Key;

/// A key, and the argument that it gives its command.
pub type Binding = (Key, Option<&'static str>);

pub struct Section {
    pub title: &'static str,
    pub context: Context,
    pub commands: &'static [Command],
}

pub struct Command {
    pub action: Action,
    /// Its name, and then what may follow it.
    pub usage: &'static str,
    /// Never none. The first one's help is the command's.
    pub rows: &'static [Row],
}

pub struct Row {
    pub keys: &'static [Binding],
    pub help: &'static str,
}

/// For the hint line: an action, how many of its keys to show, and a word or two.
pub type Hint = (Action, usize, &'static str);

/// Makes an enum for each section, and [`Action`], [`Context`] and [`SECTIONS`] from them all.
macro_rules! sections {
    ($($section:ident $title:literal {
        $($action:ident $usage:literal $([$($key:expr $(=> $argument:literal)?),*] $help:literal)+;)+
    })+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Action { $($section($section)),+ }

        /// Several are in force at once; the first that has a key or a name gets it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Context { $($section),+ }

        $(
            #[derive(Clone, Copy, Debug, PartialEq, Eq)]
            pub enum $section { $($action),+ }

            impl From<$section> for Action {
                fn from(action: $section) -> Self {
                    Self::$section(action)
                }
            }

            impl std::fmt::Display for $section {
                fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                    Action::from(*self).fmt(f)
                }
            }
        )+

        pub const SECTIONS: &[super::Section] = &[$(super::Section {
            title: $title,
            context: Context::$section,
            commands: &[$(super::Command {
                action: Action::$section($section::$action),
                usage: $usage,
                rows: &[$(super::Row {
                    keys: &[$(($key, sections!(@argument $($argument)?))),*],
                    help: $help,
                }),+],
            }),+],
        }),+];
    };
    (@argument) => { None };
    (@argument $argument:literal) => { Some($argument) };
}
use sections;

impl Command {
    pub fn name(&self) -> &'static str {
        self.usage.split_once(' ').map_or(self.usage, |(name, _)| name)
    }

    pub fn takes_an_argument(&self) -> bool {
        self.usage.contains(' ')
    }

    /// The words of a usage such as `zoom in|out|all`.
    pub fn choices(&self) -> impl Iterator<Item = &'static str> {
        let words = self.usage.split([' ', '|', '[', ']']).skip(1);
        words.filter(|word| word.starts_with(|letter: char| letter.is_ascii_lowercase()))
    }

    pub fn keys(&self) -> impl Iterator<Item = Binding> {
        self.rows.iter().flat_map(|row| row.keys).copied()
    }
}

impl Row {
    pub fn label(&self) -> String {
        label(self.keys, " ")
    }
}

impl Action {
    /// How to ask for it with that argument: by a key, or else by its command.
    pub fn with(self, argument: &str) -> String {
        let key = self.command().keys().find(|&(_, bound)| bound == Some(argument));
        key.map_or_else(
            || format!(":{} {argument}", self.command().name()),
            |(key, _)| key.to_string(),
        )
    }

    pub fn command(self) -> &'static Command {
        let mut commands = SECTIONS.iter().flat_map(|section| section.commands);
        commands.find(|command| command.action == self).expect("the table makes every action")
    }
}

/// How to ask for it: its first key, or else its command.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.command().keys().next() {
            Some((key, _)) => key.fmt(f),
            None => write!(f, ":{}", self.command().name()),
        }
    }
}

fn label(keys: &[Binding], arrow_gap: &str) -> String {
    let mut label = String::new();
    for (index, (key, _)) in keys.iter().enumerate() {
        label += &match (index.checked_sub(1).map(|before| keys[before].0), key) {
            (None, _) => key.to_string(),
            (Some(Key::Shift(_)), Key::Shift(arrow)) => arrow.symbol().into(),
            (Some(Key::Arrow(_)), Key::Arrow(_)) => format!("{arrow_gap}{key}"),
            (Some(Key::Char('1'..='9')), Key::Char('1'..='9')) if index + 1 < keys.len() => {
                continue;
            }
            (Some(Key::Char('1'..='9')), Key::Char('1'..='9')) => format!("-{key}"),
            _ => format!(" {key}"),
        };
    }
    label
}

pub fn commands(contexts: &[Context]) -> impl Iterator<Item = &'static Command> {
    let section = |&context: &Context| SECTIONS.iter().filter(move |it| it.context == context);
    contexts.iter().flat_map(section).flat_map(|section| section.commands)
}

pub fn action_for(key: Key, contexts: &[Context]) -> Option<(Action, Option<&'static str>)> {
    commands(contexts).find_map(|command| {
        Some((command.action, command.keys().find(|&(bound, _)| bound == key)?.1))
    })
}

/// Up to `most` of the action's keys, leaving out those that mean something else now.
pub fn keys_in_force(action: Action, most: usize, contexts: &[Context]) -> Option<String> {
    let holds = |&(key, argument): &Binding| action_for(key, contexts) == Some((action, argument));
    let keys: Vec<_> = action.command().keys().filter(holds).take(most).collect();
    (!keys.is_empty()).then(|| label(&keys, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_exactly_these_keys_and_commands() {
        let cell = |text: String| match text.as_str() {
            "" => text,
            _ => format!("`{}`", text.replace('|', "\\|")),
        };
        let mut tables = String::new();
        for section in SECTIONS {
            tables +=
                &format!("\n## {}\n\n| key | command | does |\n|---|---|---|\n", section.title);
            for command in section.commands {
                let mut usage =
                    Some(format!(":{}", command.usage)).filter(|_| section.context.has_commands());
                for row in command.rows {
                    let (keys, usage) = (cell(row.label()), cell(usage.take().unwrap_or_default()));
                    tables += &format!("| {keys} | {usage} | {} |\n", row.help);
                }
            }
        }
        let manual = include_str!("../../../docs/keys.md").replace('\r', "");
        assert!(
            manual.find("\n## ").is_some_and(|start| manual[start..] == tables),
            "docs/keys.md should end with:\n{tables}"
        );
    }

    #[test]
    fn no_key_or_name_has_two_meanings_in_one_context() {
        for Section { title, context, commands } in SECTIONS {
            for command in *commands {
                for (key, argument) in command.keys() {
                    let meant = Some((command.action, argument));
                    assert_eq!(action_for(key, &[*context]), meant, "{key} in {title}");
                }
                let named = commands.iter().filter(|other| other.name() == command.name());
                assert_eq!(named.count(), 1, "{} in {title}", command.name());
            }
        }
    }
}

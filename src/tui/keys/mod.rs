//! What keys mean. One table drives the handling, the hint line, the help and the manual.

mod table;

pub use table::SECTIONS;

use super::input::{Arrow, Key};
use crate::sim::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(Play),
    Look(Look),
    Take(Take),
    /// On the input selected in the list if that is open, and otherwise on the aim or the pencil.
    Adjust(Adjust),
    Edit(Edit),
    Session(Session),
    List(List),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Play {
    Toggle,
    /// By frames, and pause.
    Step(i32),
    Skip(i32),
    First,
    Last,
    GoTo,
    NextEvent,
    PreviousEvent,
    NextReversal,
    Speed(i32),
    Backward,
    Loop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    ZoomIn,
    ZoomOut,
    WholeMap,
    Pan(Arrow),
    Follow,
    NextAnimal,
    Why,
    Fan,
    Panel,
    Glyphs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Take {
    Start,
    Stop,
    Space,
    AimNow,
    Ground,
    Target,
    Pencil,
    Draw { land: bool },
    Brush,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjust {
    Move(Arrow),
    Nudge(Arrow),
    Choose(Kind),
    Flip,
    Herd,
    Velocity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Inputs,
    Select(i32),
    Jump,
    Shift(i32),
    Delete,
    InsertSpace,
    InsertRelease,
    Mark,
    Caption,
    Title,
    Seed,
    Solve,
    Undo,
    Redo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Session {
    Save,
    SaveAs,
    Open,
    Recover,
    Help,
    Redraw,
    Suspend,
    Quit,
}

/// In the help, and in the list of replays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    Move(i32),
    Choose,
    Parent,
    Close,
}

/// Several are in force at once; the first that has a key gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    List,
    Inputs,
    Pencil,
    Aiming,
    Recording,
    /// Whenever no list covers the scene.
    Viewer,
    Always,
}

pub struct Section {
    pub title: &'static str,
    pub context: Context,
    pub bindings: &'static [Binding],
}

pub struct Binding {
    pub keys: &'static [(Key, Action)],
    pub help: &'static str,
    /// For the hint line: how many of the keys to show, and a word or two.
    pub hint: Option<(usize, &'static str)>,
}

impl Binding {
    pub fn label(&self) -> String {
        label(self.keys, " ")
    }
}

fn label(keys: &[(Key, Action)], arrow_gap: &str) -> String {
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

fn bindings(contexts: &[Context]) -> impl Iterator<Item = &'static Binding> {
    contexts
        .iter()
        .flat_map(|context| SECTIONS.iter().filter(move |section| section.context == *context))
        .flat_map(|section| section.bindings)
}

pub fn action_for(key: Key, contexts: &[Context]) -> Option<Action> {
    bindings(contexts)
        .flat_map(|binding| binding.keys)
        .find(|(bound, _)| *bound == key)
        .map(|&(_, action)| action)
}

/// Each hint's keys, its words and its first action, leaving out keys that mean something else now.
pub fn hints(contexts: &[Context]) -> impl Iterator<Item = (String, &'static str, Action)> {
    bindings(contexts).filter_map(|binding| {
        let (shown, words) = binding.hint?;
        let in_force =
            binding.keys.iter().filter(|&&(key, action)| action_for(key, contexts) == Some(action));
        let keys: Vec<_> = in_force.take(shown).copied().collect();
        Some((label(&keys, ""), words, keys.first()?.1))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_exactly_these_keys() {
        let tables = SECTIONS.iter().map(|section| {
            let rows = section
                .bindings
                .iter()
                .map(|binding| format!("| `{}` | {} |\n", binding.label(), binding.help));
            format!(
                "\n## {}\n\n| key | does |\n|---|---|\n{}",
                section.title,
                rows.collect::<String>()
            )
        });
        let (tables, manual) =
            (tables.collect::<String>(), include_str!("../../../docs/keys.md").replace('\r', ""));
        assert!(
            manual.find("\n## ").is_some_and(|start| manual[start..] == tables),
            "docs/keys.md should end with:\n{tables}"
        );
    }

    #[test]
    fn no_key_has_two_meanings_in_one_context() {
        for section in SECTIONS {
            for &(key, action) in section.bindings.iter().flat_map(|binding| binding.keys) {
                assert_eq!(
                    action_for(key, &[section.context]),
                    Some(action),
                    "{key} in {}",
                    section.title
                );
            }
        }
    }
}

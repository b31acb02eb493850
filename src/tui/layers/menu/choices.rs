//! What the menu lists: about twenty things under headings, or whatever a search finds.

use std::cell::RefCell;
use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use super::typed::{Typed, starting_with};
use crate::tui::keys::{Command, Context, Entry, MenuHeading, MenuItem, Name};
use crate::tui::layers::CommandResult;

pub struct MenuChoice {
    pub title: String,
    /// A name that was typed may still lack its argument.
    pub command: CommandResult<Command>,
    pub heading: MenuHeading,
}

impl MenuChoice {
    fn of(item: &MenuItem) -> Self {
        Self { title: item.title.into(), command: Ok(item.command.clone()), heading: item.heading }
    }

    fn named(entry: &Entry, name: &Name, command: CommandResult<Command>) -> Self {
        Self {
            title: format!(":{}  {}", name.usage, entry.rows[0].help),
            command,
            heading: MenuHeading::Rest,
        }
    }
}

/// The items under each of `headings` in turn. Those that have a key come first, being the most used.
pub fn under(headings: &[MenuHeading], items: &[&MenuItem]) -> Vec<MenuChoice> {
    let place = |item: &MenuItem| headings.iter().position(|&it| it == item.heading);
    let mut listed: Vec<_> = items.iter().filter(|item| place(item).is_some()).collect();
    listed.sort_by_key(|item| (place(item), item.command.entry().keys().next().is_none()));
    listed.into_iter().map(|item| MenuChoice::of(item)).collect()
}

/// What `text` finds. A command that it names in full comes first, so that Enter runs it.
pub fn found_by(text: &str, items: &[&MenuItem], contexts: &[Context]) -> Vec<MenuChoice> {
    let matches = matching(text, items);
    let mut choices: Vec<_> = matches.iter().map(|item| MenuChoice::of(item)).collect();
    let typed = Typed::of(text);
    if let Ok((entry, name)) = typed.entry(contexts) {
        let command = typed.command(contexts);
        let is_a_phrase = command.is_err() && typed.argument.is_some() && !choices.is_empty();
        if !is_a_phrase {
            let listed = choices.iter().position(|choice| choice.command == command);
            let first = listed.map(|index| choices.remove(index));
            choices.insert(0, first.unwrap_or_else(|| MenuChoice::named(entry, name, command)));
        }
        return choices;
    }
    // A command that has only a name would otherwise never be found.
    for (entry, name) in starting_with(text, contexts) {
        if entry.menu.is_empty() {
            choices.push(MenuChoice::named(entry, name, (name.parse)(None)));
        }
    }
    choices
}

/// The items that have every word of `text`: in their title first, and then in their other words.
/// Those that share an entry are found through it.
fn matching<'a>(text: &str, items: &[&'a MenuItem]) -> Vec<&'a MenuItem> {
    thread_local! {
        /// A matcher is costly to make.
        static MATCHER: RefCell<Matcher> = RefCell::default();
    }
    let pattern =
        Pattern::new(text, CaseMatching::Ignore, Normalization::Smart, AtomKind::Substring);
    let score = |text: &str| {
        let mut letters = Vec::new();
        MATCHER.with_borrow_mut(|it| pattern.score(Utf32Str::new(text, &mut letters), it))
    };
    let mut found = Vec::new();
    for &item in items {
        let has_own_entry = !matches!(item.heading, MenuHeading::Copies | MenuHeading::Looks);
        let word = item.command.entry().word().unwrap_or_default();
        let all_words = format!("{} {} {word}", item.title, item.words);
        if let Some(anywhere) = score(&all_words).filter(|_| has_own_entry) {
            let rank = (score(item.title).is_some(), anywhere, item.heading != MenuHeading::Rest);
            found.push((Reverse(rank), item));
        }
    }
    found.sort_by_key(|(rank, _)| *rank);
    found.into_iter().map(|(_, item)| item).collect()
}

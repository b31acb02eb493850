//! One page of help: the keys for where one is, and the legend.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout as Split, Position};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{Layer, Step};
use crate::scene::ColourRole;
use crate::tui::keys::argument::{Tempo, Way, Zooming};
use crate::tui::keys::{self, Always, Command, Context, Edit, Hint, Look, Play, Tries};
use crate::tui::stage::Stage;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{inset, padded};

const KEY_COLUMNS: usize = 10;
const LEGEND_COLUMNS: u16 = 35;
/// A row shows no more of its keys than this, or of their twins.
const MOST_KEYS: usize = 4;

const TIMELINE: [(&str, ColourRole, &str); 4] = [
    ("▼", ColourRole::Grass, "an animal is released"),
    ("✶ ~", ColourRole::Fire, "a blast; a drowning"),
    ("◆", ColourRole::Alert, "it turns round in mid-air"),
    ("┿ ╳", ColourRole::Accent, "a key press; a try differs"),
];
const SPACE_ROW: [(&str, ColourRole, &str); 5] = [
    ("◆ ◇", ColourRole::Alert, "turn it round; ◇ then misses"),
    ("~ ^", ColourRole::Gas, "start the gas; make it leap"),
    ("▲", ColourRole::Success, "gas or a leap that then hits"),
    ("▁▄█", ColourRole::Fire, "set it off: taller hurts more"),
    ("✗", ColourRole::Alert, "hurt one of our own worms"),
];
const PATHS: [(&str, ColourRole, &str); 4] = [
    ("⠒⠒⠒", ColourRole::Ghost, "where it will go"),
    ("⠂⠂⠂", ColourRole::WhatIf, "where Space would send it"),
    ("⠒⠒⠒", ColourRole::Prevented, "the hop that a roof prevented"),
    ("⠒⠒⠒", ColourRole::OldTry, "the try before"),
];
const MOUSE: [(&str, ColourRole, &str); 5] = [
    ("Click", ColourRole::Accent, "to play, pause or aim"),
    ("Right-click", ColourRole::Accent, "for the menu"),
    ("Drag", ColourRole::Accent, "the scene or the timeline"),
    ("Wheel", ColourRole::Accent, "zooms; on the timeline, steps"),
    ("Shift-drag", ColourRole::Accent, "to select text"),
];

/// What is worth knowing under any mode, the most useful first.
fn common_commands() -> Vec<Command> {
    vec![
        Play::Toggle.into(),
        Play::Step(1).into(),
        Look::Why.into(),
        Edit::TryAgain.into(),
        Play::Reversal.into(),
        Always::Save.into(),
        Edit::Undo.into(),
        Play::Event(Way::On).into(),
        Play::Speed(Tempo::Slower).into(),
        Look::Zoom(Zooming::In).into(),
        Play::First.into(),
        Play::GoTo(None).into(),
        Edit::Record.into(),
        Tries::Panel.into(),
        Edit::Inputs.into(),
        Edit::Pencil.into(),
        Always::Open(None).into(),
        Always::Quit.into(),
    ]
}

pub struct Help {
    /// The sections that are in force under it.
    contexts: Vec<Context>,
}

impl Help {
    pub fn new(contexts: Vec<Context>) -> Self {
        Self { contexts }
    }

    /// Writes the row's keys that mean this here, if there are any.
    fn write_row(&self, row: &keys::KeyRow<Command>, page: &mut Page) {
        let is_in_force = |(key, command): &&(_, Command)| {
            keys::command_for(*key, &self.contexts) == Some(command)
        };
        let mut in_force: Vec<_> = row.keys.iter().filter(is_in_force).cloned().collect();
        let is_digits = in_force.iter().all(|(key, _)| key.to_string().parse::<u8>().is_ok());
        if !is_digits {
            in_force.truncate(MOST_KEYS);
        }
        let mut row = keys::KeyRow { keys: in_force, help: row.help };
        // Where arrows are spelt out, their twins have no room.
        if !is_digits && page.keys.spelt(row.label()).chars().count() > KEY_COLUMNS + 2 {
            row.keys.truncate(2);
        }
        let label = page.keys.spelt(row.label());
        if !label.is_empty() {
            let columns = KEY_COLUMNS.max(label.chars().count() + 1);
            write_entry(Span::raw(padded(&label, columns)).bold(), row.help, page);
        }
    }

    fn write_keys(&self, page: &mut Page) {
        let is_own = |section: &&keys::Section| !Context::VIEWER.contains(&section.context);
        for section in keys::sections(&self.contexts).filter(is_own) {
            // Moving in a list goes under the heading of the mode that has the list.
            if !matches!(section.context, Context::Rows | Context::Pages) {
                write_heading(section.title, page);
            }
            for row in section.entries.iter().flat_map(|entry| &entry.rows) {
                self.write_row(row, page);
            }
        }
        if page.height() > 1 {
            write_heading("Keys", page);
        }
        for command in common_commands() {
            self.write_row(&command.entry().rows[0], page);
        }
    }
}

/// Wraps `meaning` beside `label`. One that would run off the page is left out.
fn write_entry(mut label: Span, meaning: &str, page: &mut Page) {
    let columns = label.width();
    let lines = textwrap::wrap(meaning, page.width().saturating_sub(columns).max(1));
    if lines.len() <= page.height() {
        for line in lines {
            let start = std::mem::replace(&mut label, " ".repeat(columns).into());
            page.line(Line::from_iter([start, line.into()]));
        }
    }
}

fn write_heading(title: &str, page: &mut Page) {
    page.text(title, ColourRole::Accent.style().bold());
}

fn write_legend(page: &mut Page) {
    let parts: [(_, &[_]); 4] = [
        ("On the timeline", &TIMELINE),
        ("On the Space row, Space would", &SPACE_ROW),
        ("In the scene", &PATHS),
        ("The mouse", &MOUSE),
    ];
    let has_room_for_gaps = page.height() >= 25;
    for (title, rows) in parts {
        write_heading(title, page);
        for &(symbols, colour, meaning) in rows {
            write_entry(
                Span::styled(padded(symbols, 6.max(symbols.chars().count() + 1)), colour),
                meaning,
                page,
            );
        }
        page.skip(has_room_for_gaps.into());
    }
}

impl Layer for Help {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Help, Context::Always]
    }

    fn hints(&self) -> Vec<Hint> {
        vec![Hint::new(keys::Help::Close, "Close").primary()]
    }

    fn draw(&self, _: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let mut page = screen.at(inset(layout.page));
        page.area.width = page.area.width.min(110);
        let rest = format!("  All else is in the menu. Right-click, or press {}", Always::Menu);
        let title =
            [Span::styled("Help", Style::new().bold()), Span::styled(rest, ColourRole::Muted)];
        page.line(Line::from_iter(title));
        page.skip((page.height() > 22).into());
        let legend = Length(if page.width() >= 70 { LEGEND_COLUMNS } else { 0 });
        let [keys, legend] = Split::horizontal([Fill(1), legend]).spacing(3).areas(page.area);
        self.write_keys(&mut page.at(keys));
        write_legend(&mut page.at(legend));
        None
    }

    fn page(&self) -> Option<&'static str> {
        Some("help")
    }

    fn click_away(&self, _: bool) -> Step {
        Step::close()
    }
}

//! The key table and a legend, in pages. It opens on the keys of the mode.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Stylize;
use ratatui::text::Span;

use super::{Done, Layer, Step};
use crate::scene::ColourRole;
use crate::tui::keys::input::Gesture;
use crate::tui::keys::{Action, Always, Context, Hint, List, SECTIONS, argument};
use crate::tui::player::{Player, Settings};
use crate::tui::widgets::help::{Entry, Pages, Section};
use crate::tui::widgets::layout::Layout;

const LEGEND: [(&str, ColourRole, &str); 10] = [
    ("▼ ✶ ◆ ~", ColourRole::Fire, "a take: release, blast, reversal, drowning"),
    ("┿ ╳", ColourRole::Accent, "a caption, a Space or a turn; a ghost departs"),
    ("◆ ◇", ColourRole::Alert, "Space would reverse it; and it would then miss"),
    ("~ ^ ▲", ColourRole::Gas, "Space would gas; leap; and it would then hit"),
    ("▁▄█ ·", ColourRole::Fire, "Space would detonate, by damage; do nothing"),
    ("⠒⠒⠒", ColourRole::Ghost, "where it will go"),
    ("⠂⠂⠂", ColourRole::WhatIf, "where it would go on Space now, or the crater"),
    ("⠒⠒⠒", ColourRole::Prevented, "the hop that a roof prevented"),
    ("⠒⠒⠒", ColourRole::OldTake, "the take that is being recorded over"),
    (
        "mouse",
        ColourRole::Sky,
        "drag the ruler, an input or the scene; click an event; the wheel zooms",
    ),
];

pub struct Help {
    sections: Vec<Section>,
    page: usize,
    pages: usize,
}

impl Help {
    /// `contexts` are those in force.
    pub fn new(contexts: &[Context], settings: &Settings) -> Self {
        let mut keys: Vec<_> = SECTIONS.iter().filter(|it| it.context.has_commands()).collect();
        keys.sort_by_key(|section| {
            !contexts.contains(&section.context) || Context::VIEWER.contains(&section.context)
        });
        let keys = keys.into_iter().map(|section| {
            let entries = section.commands.iter().flat_map(|command| {
                command.rows.iter().map(|row| Entry {
                    keys: Span::raw(match row.keys {
                        [] if command.usage.len() < 18 => format!(":{}", command.usage),
                        [] => format!(":{} …", command.name()),
                        _ => settings.spelt(row.label()),
                    })
                    .bold(),
                    help: row.help,
                    command: match row.keys.is_empty() {
                        false => format!(":{}", command.name()),
                        true => String::new(),
                    },
                })
            });
            Section { title: section.title, entries: entries.collect() }
        });
        let legend = LEGEND.map(|(symbols, colour, help)| Entry {
            keys: Span::styled(symbols, colour),
            help,
            command: String::new(),
        });
        let legend = Section { title: "On the screen", entries: legend.into() };
        Self { sections: keys.chain([legend]).collect(), page: 0, pages: 1 }
    }
}

impl Layer for Help {
    fn contexts(&self) -> &'static [Context] {
        &[Context::List, Context::Always]
    }

    fn run(&mut self, _: &mut Player, action: Action, argument: Option<&str>) -> Done {
        self.page = match action {
            Action::List(List::Close) | Action::Always(Always::Help) => return Ok(Step::close()),
            Action::List(List::Choose) => self.page + 1,
            Action::List(List::Parent) => self.page.saturating_sub(1),
            Action::List(List::Move) => match argument::number::<isize>(argument)? {
                ..-10 => 0,
                11.. => self.pages - 1,
                -10..0 => self.page.saturating_sub(1),
                _ => (self.page + 1).min(self.pages - 1),
            },
            Action::List(List::Filter) => {
                return Err(format!(
                    "The help has no filter, but {} lists the commands as you type.",
                    Always::Command
                ));
            }
            _ => return Ok(Step::Pass),
        };
        Ok(Step::Stay)
    }

    fn hints(&self) -> Vec<Hint> {
        let turning = [(List::Choose.into(), 1, "next page"), (List::Parent.into(), 1, "back")];
        turning
            .into_iter()
            .filter(|_| self.pages > 1)
            .chain([(List::Close.into(), 1, "close")])
            .collect()
    }

    fn draw(&mut self, _: &Player, layout: &Layout, buffer: &mut Buffer) -> Option<Position> {
        let pages = Pages::new(&self.sections, layout.page);
        (self.pages, self.page) = (pages.count(), self.page % pages.count());
        pages.draw(self.page, layout.page, buffer);
        None
    }

    fn page(&self) -> Option<&'static str> {
        Some("help")
    }

    fn point(&mut self, _: &mut Player, gesture: Gesture, _: Position) -> Step {
        match gesture {
            Gesture::Press { .. } => Step::Run(List::Choose.into(), None),
            Gesture::Wheel { up } => Step::run(List::Move, if up { "-1" } else { "1" }),
            Gesture::Drag | Gesture::Release => Step::Stay,
        }
    }
}

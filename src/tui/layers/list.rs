//! The list of replays: each with its length and result, and a preview of the selected one.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout as Split, Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::prompt::Prompt;
use super::{Done, Layer, Step, saving};
use crate::analysis::{Paths, words};
use crate::file::Result;
use crate::job::{Job, Progress};
use crate::replay::Replay;
use crate::scene::ColourRole;
use crate::tui::keys::input::Gesture;
use crate::tui::keys::{Action, Always, Context, Hint, List, argument};
use crate::tui::player::{AfterSave, Item, Player};
use crate::tui::widgets::dialog::error_lines;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::preview::draw_preview;
use crate::tui::widgets::text::{clipped, draw_divider, draw_lines, inset, padded, write};

/// A replay with more inputs isn't run just to be listed.
const MOST_INPUTS_RUN: usize = 500;
const PREVIEW_FRAMES: u32 = 3000;
const SUMMARY_COLUMNS: usize = 13;

struct Preview {
    replay: Replay,
    paths: Paths,
    summary: String,
}

#[derive(Default)]
pub struct ReplayList {
    preview: Option<(Item, Result<Preview>)>,
    summaries: Vec<(Item, String)>,
    /// One at a time, so that holding a key down over large maps doesn't start a thread for each.
    loading: Option<Job<(Item, Result<Preview>)>>,
    /// Where the list was drawn, and the entry on each of its rows.
    drawn: (Area, Vec<Option<usize>>),
}

impl ReplayList {
    pub fn open(player: &mut Player) -> Step {
        player.pause_to_read();
        player.library.plays_through = false;
        player.refresh_library();
        Step::push(Self::default())
    }

    fn choose(player: &mut Player) -> Done {
        let item = player.library.item().cloned().ok_or("Nothing passes the filter.")?;
        player.library.is_behind_the_viewer = true;
        Ok(match (item.source(), item) {
            (Some(source), _) => saving::leave_for(player, AfterSave::Open(source)),
            (None, Item::Drill(kind)) => Step::run(Always::Drill, kind),
            (None, item) => {
                if let Item::Folder(folder) = item {
                    player.enter_folder(folder);
                }
                Step::Stay
            }
        })
    }

    fn summary(&self, item: &Item) -> Option<&str> {
        self.summaries.iter().find(|(known, _)| known == item).map(|(_, summary)| summary.as_str())
    }

    /// The selected one, for its preview; and then the replays in view, for their summaries.
    fn next_to_load(&self, player: &Player) -> Option<Item> {
        let is_previewed = |item: &Item| self.preview.as_ref().is_some_and(|(it, _)| it == item);
        let is_file = |item: &&Item| matches!(item, Item::File(_) | Item::Bundled(_));
        let selected = player.library.item().filter(is_file).filter(|item| !is_previewed(item));
        let in_view =
            self.drawn.1.iter().flatten().filter_map(|&it| player.library.entries.get(it));
        let mut in_view = in_view.map(|entry| &entry.item);
        selected
            .or_else(|| in_view.find(|it| it.is_replay() && self.summary(it).is_none()))
            .cloned()
    }

    fn draw_names(&mut self, player: &Player, area: Area, buffer: &mut Buffer) {
        let (library, width) = (&player.library, usize::from(area.width));
        let mut rows = Vec::new();
        for (index, entry) in library.entries.iter().enumerate() {
            if index == 0 || library.entries[index - 1].group != entry.group {
                rows.push((None, entry));
            }
            rows.push((Some(index), entry));
        }
        let selected = rows.iter().position(|(index, _)| *index == Some(library.selected));
        let page = rows
            .iter()
            .skip(page_start(selected.unwrap_or(0), area.height))
            .take(area.height.into());
        let lines = page.clone().map(|&(index, entry)| {
            let Some(index) = index else {
                return Line::from(
                    Span::styled(clipped(&entry.group, width), ColourRole::Accent).bold(),
                );
            };
            let summary = self.summary(&entry.item).filter(|_| width >= 30).unwrap_or_default();
            let columns = width - if summary.is_empty() { 0 } else { SUMMARY_COLUMNS };
            let (marker, style, faint) = match index == library.selected {
                true => ("►", Style::new().reversed(), Style::new().reversed()),
                false => (" ", Style::new(), ColourRole::Muted.style()),
            };
            let name = Span::styled(padded(&format!("{marker} {}", entry.name), columns), style);
            Line::from_iter([name, Span::styled(format!("{summary:>SUMMARY_COLUMNS$}"), faint)])
        });
        draw_lines(lines, area, buffer);
        self.drawn = (area, page.map(|&(index, _)| index).collect());
    }
}

impl Layer for ReplayList {
    fn contexts(&self) -> &'static [Context] {
        &[Context::List, Context::Always]
    }

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done {
        let library = &mut player.library;
        match (action, argument) {
            (Action::List(List::Close), _) if !library.filter().is_empty() => {
                library.set_filter("")
            }
            (Action::List(List::Close), _) | (Action::Always(Always::Open), None) => {
                library.is_behind_the_viewer = false;
                return Ok(Step::close());
            }
            (Action::List(List::Choose), _) => return Self::choose(player),
            (Action::List(List::Move), _) => {
                let by = argument::number(argument)?;
                player.refresh_library_if_changed();
                player.library.select(player.library.selected.saturating_add_signed(by));
            }
            (Action::List(List::Parent), _) => {
                let parent =
                    library.parent().ok_or("There is no folder above this one to go to.")?;
                player.enter_folder(parent);
            }
            (Action::List(List::Filter), Some(text)) => library.set_filter(text),
            (Action::List(List::Filter), None) => {
                let prompt = Prompt::for_action(
                    List::Filter,
                    "Filter",
                    "a part of the name; Enter alone shows all",
                );
                return Ok(Step::push(prompt.with_text(library.filter())));
            }
            _ => return Ok(Step::Pass),
        }
        Ok(Step::Stay)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            (List::Move.into(), 2, "move"),
            (List::Choose.into(), 1, "open"),
            (List::Filter.into(), 1, "filter"),
            (Always::PlayAll.into(), 1, ""),
            (List::Close.into(), 1, "close"),
        ]
    }

    fn draw(&mut self, player: &Player, layout: &Layout, buffer: &mut Buffer) -> Option<Position> {
        let width = layout.page.width;
        let columns = if width >= 72 { (width / 4).max(36) } else { width };
        let [names, rest] = Split::horizontal([Length(columns), Fill(1)]).areas(layout.page);
        let (mut names, filter) = (inset(names), player.library.filter());
        if !filter.is_empty() {
            write(&format!("Names with \"{filter}\""), ColourRole::Muted, &mut names, buffer);
        }
        self.draw_names(player, names, buffer);
        draw_divider(rest, buffer);
        let mut area = inset(Area { x: rest.x + 1, ..rest }.intersection(rest));
        let preview = self.preview.as_ref().filter(|(item, _)| Some(item) == player.library.item());
        let words = match (preview, player.library.item()) {
            (Some((_, Ok(preview))), _) => {
                draw_preview(&preview.replay, &preview.paths, area, buffer);
                return None;
            }
            (Some((_, Err(error))), _) => {
                draw_lines(error_lines(&player.error_text(error), area.width.into()), area, buffer);
                return None;
            }
            (None, None) => format!("No name has that in it; {} shows them all.", List::Close),
            (None, Some(Item::Folder(_))) => format!("A folder: {} goes in.", List::Choose),
            (None, Some(Item::Drill("timing"))) => {
                "A drill for the thumb: press Space in time to reverse a skunk or a mole.".into()
            }
            (None, Some(Item::Drill(_))) => {
                "A drill for the eye: look at the land, and say what the animal will do.".into()
            }
            (None, Some(_)) => "Loading…".into(),
        };
        write(&words, ColourRole::Muted, &mut area, buffer);
        None
    }

    fn page(&self) -> Option<&'static str> {
        Some("list")
    }

    fn point(&mut self, player: &mut Player, gesture: Gesture, at: Position) -> Step {
        let (area, rows) = &self.drawn;
        let under = area.contains(at).then(|| *rows.get(usize::from(at.y - area.y))?).flatten();
        match (gesture, under) {
            (Gesture::Wheel { up }, _) => {
                return Step::run(List::Move, if up { "-1" } else { "1" });
            }
            (Gesture::Press { .. }, Some(index)) if index == player.library.selected => {
                return Step::Run(List::Choose.into(), None);
            }
            (Gesture::Press { .. }, Some(index)) => player.library.select(index),
            _ => {}
        }
        Step::Stay
    }

    fn update(&mut self, player: &mut Player) -> bool {
        loop {
            if self.loading.is_none() {
                let Some(item) = self.next_to_load(player) else {
                    return false;
                };
                let (opener, access) = (player.opener(), player.access().clone());
                self.loading = Some(Job::start(move |job| {
                    let source = item.source().expect("only files and bundled names are loaded");
                    (item, opener(&source, &access).map(|it| Preview::of(&it, job)))
                }));
            }
            let Some((item, preview)) =
                player.patience.spend(|left| Job::finish_within(&mut self.loading, left))
            else {
                return true;
            };
            player.needs_drawing = true;
            if item.is_replay() && self.summary(&item).is_none() {
                let summary = preview.as_ref().map_or("broken", |preview| &preview.summary);
                self.summaries.push((item.clone(), summary.into()));
            }
            if Some(&item) == player.library.item() {
                self.preview = Some((item, preview));
            }
        }
    }
}

impl Preview {
    fn of(document: &crate::document::Document, job: &Progress) -> Self {
        let timeline = document.timeline().for_job(job);
        let is_short = timeline.inputs().len() <= MOST_INPUTS_RUN;
        if is_short {
            timeline.index_all();
        }
        let clock = words::clock(timeline.last_frame());
        let length = clock.split_once('.').map_or(&clock[..], |(seconds, _)| seconds);
        let summary = match timeline.damage() {
            Some(hp) if !timeline.replay().targets.is_empty() => format!("{length} {hp:>3} hp"),
            Some(_) => format!("{length}       "),
            None => format!("{length}+   "),
        };
        let (paths, _) = Paths::between(&timeline, 0, if is_short { PREVIEW_FRAMES } else { 0 });
        Self { replay: document.to_save(), paths, summary }
    }
}

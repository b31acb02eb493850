//! The list of replays: each with its length and result, and a preview of the selected one.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout as Split, Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::library::{Item, Library, Opener};
use super::prompt::Prompt;
use super::{CommandResult, Layer, Next, Step};
use crate::analysis::{Harm, Paths, words};
use crate::file::{Access, Result};
use crate::job::{Answering, Pace, Query, Question};
use crate::replay::Replay;
use crate::scene::{Appearance, ColourRole};
use crate::tui::keys::argument::Row;
use crate::tui::keys::input::Gesture;
use crate::tui::keys::{Always, Command, Context, Hint, List};
use crate::tui::stage::Stage;
use crate::tui::widgets::dialog::error_lines;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::preview::draw_preview;
use crate::tui::widgets::text::{clipped, draw_divider, inset, padded};

/// A replay with more inputs isn't run just to be listed.
const MOST_INPUTS_RUN: usize = 500;
const PREVIEW_FRAMES: u32 = 3000;
const SUMMARY_COLUMNS: usize = 13;
/// How often the folder is looked at for new files.
const WATCH_PERIOD: Duration = Duration::from_secs(1);

pub struct ReplayList {
    library: Rc<RefCell<Library>>,
    opener: Opener,
    preview: Query<PreviewOf>,
    /// The next replay in view that lacks a summary.
    summarising: Query<PreviewOf>,
    summaries: Vec<(Item, String)>,
    /// The entries that were last drawn.
    in_view: Vec<usize>,
    watch_due: Instant,
}

#[derive(Clone)]
struct PreviewOf {
    item: Item,
    opener: Opener,
    access: Access,
}

struct Preview {
    replay: Replay,
    paths: Paths,
    summary: String,
}

impl PartialEq for PreviewOf {
    fn eq(&self, other: &Self) -> bool {
        self.item == other.item
    }
}

impl Question for PreviewOf {
    type Answer = Result<Preview>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let source = self.item.source().expect("only files and bundled names have a preview");
        let document = (self.opener)(&source, &self.access)?;
        let timeline = document.timeline().for_job(job.progress);
        let is_short = timeline.inputs().len() <= MOST_INPUTS_RUN;
        if is_short {
            timeline.index_all();
        }
        let clock = words::clock(timeline.last_frame());
        let length = clock.split_once('.').map_or(&clock[..], |(seconds, _)| seconds);
        let summary = match Harm::of_take(&timeline).map(|harm| harm.score().points) {
            Some(hp) if !timeline.replay().targets.is_empty() => format!("{length} {hp:>3} hp"),
            Some(_) => format!("{length}       "),
            None => format!("{length}+   "),
        };
        let (paths, _) = Paths::between(&timeline, 0, if is_short { PREVIEW_FRAMES } else { 0 });
        Ok(Preview { replay: document.to_save(), paths, summary })
    }
}

impl ReplayList {
    pub fn new(library: Rc<RefCell<Library>>, opener: Opener, stage: &Stage) -> Self {
        library.borrow_mut().plays_through = false;
        library.borrow_mut().refresh(stage.open_document().provenance());
        Self {
            library,
            opener,
            preview: Query::default(),
            summarising: Query::default(),
            summaries: Vec::new(),
            in_view: Vec::new(),
            watch_due: stage.playback.now() + WATCH_PERIOD,
        }
    }

    fn choose(library: &mut Library, stage: &Stage) -> CommandResult {
        let item = library.item().cloned().ok_or("Nothing passes the filter.")?;
        library.is_behind_the_viewer = true;
        Ok(match (item.source(), item) {
            (Some(source), _) => Step::leave_for(Next::Open(source)),
            (None, Item::Drill(drill)) => Step::run(Always::Drill(Some(drill))),
            (None, item) => {
                if let Item::Folder(folder) = item {
                    library.enter_folder(folder, stage.open_document().provenance());
                }
                Step::Stay
            }
        })
    }

    fn summary(&self, item: &Item) -> Option<&str> {
        self.summaries.iter().find(|(known, _)| known == item).map(|(_, summary)| summary.as_str())
    }

    fn question(&self, item: &Item) -> PreviewOf {
        let access = self.library.borrow().access().clone();
        PreviewOf { item: item.clone(), opener: self.opener.clone(), access }
    }

    /// Works out the summaries in view, one at a time. Returns whether any has come.
    fn summarise(&mut self, stage: &Stage) -> bool {
        let known = self.summaries.len();
        loop {
            let library = self.library.borrow();
            let in_view = self.in_view.iter().filter_map(|&index| library.entries().get(index));
            let mut items = in_view.map(|entry| &entry.item);
            let item = items.find(|item| item.is_replay() && self.summary(item).is_none());
            self.summarising.ask(item.map(|item| self.question(item)), stage.asker());
            self.summarising.wait(stage.asker());
            let Some((item, preview)) = item.zip(self.summarising.get()) else {
                return self.summaries.len() > known;
            };
            let summary = preview.as_ref().map_or("broken", |preview| &preview.summary);
            self.summaries.push((item.clone(), summary.into()));
        }
    }

    fn draw_names(&mut self, library: &Library, page: &mut Page) {
        let entries = library.entries();
        let mut rows = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            if index == 0 || entries[index - 1].group != entry.group {
                rows.push((None, entry));
            }
            rows.push((Some(index), entry));
        }
        let selected = rows.iter().position(|(index, _)| *index == Some(library.selected()));
        let first = page_start(selected.unwrap_or(0), page.area.height);
        let width = page.width();
        self.in_view.clear();
        for &(index, entry) in rows.iter().skip(first).take(page.height()) {
            let Some(index) = index else {
                page.line(Span::styled(clipped(&entry.group, width), ColourRole::Accent).bold());
                continue;
            };
            self.in_view.push(index);
            let summary = self.summary(&entry.item).filter(|_| width >= 30).unwrap_or_default();
            let columns = width - if summary.is_empty() { 0 } else { SUMMARY_COLUMNS };
            let is_selected = index == library.selected();
            let marker = if is_selected { "►" } else { " " };
            let line = Line::from_iter([
                Span::raw(padded(&format!("{marker} {}", entry.name), columns)),
                Span::styled(format!("{summary:>SUMMARY_COLUMNS$}"), ColourRole::Muted),
            ]);
            let style = if is_selected { ColourRole::Selected.style() } else { Style::new() };
            page.clickable(List::Move(Row::Clicked(index)), |page| page.line(line.style(style)));
        }
    }

    fn draw_preview(&self, library: &Library, appearance: Appearance, page: &mut Page) {
        let words = match (self.preview.get(), library.item()) {
            (Some(Ok(preview)), _) => {
                return draw_preview(&preview.replay, &preview.paths, appearance, page);
            }
            (Some(Err(error)), _) => {
                return page.lines(error_lines(&library.access().error_text(error), page.width()));
            }
            (None, None) => format!("No name has that in it; {} shows them all.", List::Close),
            (None, Some(Item::Folder(_))) => format!("A folder: {} goes in.", List::Choose),
            (None, Some(Item::Drill(drill))) => format!("{}.", drill.about()),
            (None, Some(_)) => "Loading…".into(),
        };
        page.text(&words, ColourRole::Muted);
    }
}

impl Layer for ReplayList {
    fn contexts(&self) -> &'static [Context] {
        &[Context::List, Context::Always]
    }

    fn run(&mut self, stage: &Stage, command: &Command) -> CommandResult {
        let library = &mut *self.library.borrow_mut();
        match command {
            Command::List(List::Close) if !library.filter().is_empty() => library.set_filter(""),
            Command::List(List::Close) | Command::Always(Always::Open(None)) => {
                library.is_behind_the_viewer = false;
                return Ok(Step::close());
            }
            Command::List(List::Choose) => return Self::choose(library, stage),
            Command::List(List::Move(Row::Clicked(index))) if *index == library.selected() => {
                return Self::choose(library, stage);
            }
            Command::List(List::Move(row)) => {
                library.select(row.from(library.selected(), library.entries().len()));
            }
            Command::List(List::Parent) => {
                let parent =
                    library.parent().ok_or("There is no folder above this one to go to.")?;
                library.enter_folder(parent, stage.open_document().provenance());
            }
            Command::List(List::Filter(Some(text))) => library.set_filter(text),
            Command::List(List::Filter(None)) => {
                let advice = "a part of the name; Enter alone shows all";
                let prompt = Prompt::for_command(command.clone(), "Filter", advice);
                return Ok(Step::open(prompt.with_text(library.filter())));
            }
            _ => return Ok(Step::Pass),
        }
        Ok(Step::Stay)
    }

    fn hints(&self) -> Vec<Hint> {
        vec![
            Hint::new(List::Choose, "Open").primary(),
            Hint::pair(List::Move(Row::By(-1)), "Move", List::Move(Row::By(1))),
            Hint::new(List::Filter(None), "Filter"),
            Hint::new(List::Close, "Close"),
            Hint::new(Always::PlayAll, "Play all"),
        ]
    }

    fn draw(&mut self, stage: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let library = Rc::clone(&self.library);
        let library = library.borrow();
        let width = layout.page.width;
        let columns = if width >= 72 { (width / 4).max(36) } else { width };
        let [names, rest] = Split::horizontal([Length(columns), Fill(1)]).areas(layout.page);
        let mut names = screen.at(inset(names));
        if !library.filter().is_empty() {
            names.text(&format!("Names with \"{}\"", library.filter()), ColourRole::Muted);
        }
        self.draw_names(&library, &mut names);
        draw_divider(rest, screen.buffer);
        let area = inset(Area { x: rest.x + 1, ..rest }.intersection(rest));
        self.draw_preview(&library, stage.settings.appearance(), &mut screen.at(area));
        None
    }

    fn page(&self) -> Option<&'static str> {
        Some("list")
    }

    fn point(&mut self, gesture: Gesture) -> Step {
        match gesture {
            Gesture::Wheel { up } => Step::run(List::Move(Row::By(if up { -1 } else { 1 }))),
            _ => Step::Stay,
        }
    }

    fn update(&mut self, stage: &Stage) -> bool {
        let is_due = stage.playback.now() >= self.watch_due;
        let has_changed = is_due && self.library.borrow().has_changed();
        if is_due {
            self.watch_due = stage.playback.now() + WATCH_PERIOD;
        }
        if has_changed {
            self.library.borrow_mut().refresh(stage.open_document().provenance());
            self.summaries.clear();
            self.summarising = Query::default();
            self.preview = Query::default();
        }
        let item = self.library.borrow().item().cloned();
        let file = item.filter(|item| matches!(item, Item::File(_) | Item::Bundled(_)));
        self.preview.ask(file.map(|item| self.question(&item)), stage.asker());
        self.preview.wait(stage.asker());
        self.summarise(stage) || has_changed
    }

    fn next_wake(&self) -> Option<Instant> {
        Some(self.watch_due)
    }
}

//! The list of things to open, with a preview of the selected one.

mod names;
mod previews;

use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout as Split, Position, Rect as Area};
use ratatui::style::Style;

use super::library::{Folder, FolderState, Group, Item, Library, Opener};
use super::prompt::Prompt;
use super::{CommandResult, Layer, Next, RowClick, Selectable, SharedRecord, Step};
use crate::file::{Access, Result};
use crate::job::{Answering, Pace, Query, Question};
use crate::map::MapFormat;
use crate::puzzle;
use crate::replay::Source;
use crate::scene::{ColourRole, LandCache};
use crate::tui::keys::{Always, Command, Context, Hint, List};
use crate::tui::stage::Stage;
use crate::tui::widgets::dialog::error_lines;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{draw_divider, inset};
use names::{Known, NameColumn};
use previews::{Inside, LookInto, Synopsis};

/// How often the folder is looked at for new files.
const WATCH_PERIOD: Duration = Duration::from_secs(1);
/// More than any screen shows. Past this, the oldest is forgotten.
const MOST_SUMMARIES: usize = 600;
/// A narrower window has no preview.
const LEAST_COLUMNS_FOR_A_PREVIEW: u16 = 72;

pub struct ReplayList {
    library: Rc<RefCell<Library>>,
    record: SharedRecord,
    opener: Opener,
    folder: Query<ReadFolder>,
    preview: Query<LookInto>,
    /// The next replay in view that lacks a summary.
    summarising: Query<LookInto>,
    summaries: VecDeque<(Item, Synopsis)>,
    names: NameColumn,
    /// The preview's land, as it was last drawn.
    land: RefCell<LandCache>,
    watch_due: Instant,
}

#[derive(Clone, PartialEq)]
struct ReadFolder {
    state: FolderState,
    access: Access,
}

impl Question for ReadFolder {
    type Answer = Arc<Folder>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, _: &Answering<Self::Answer>) -> Self::Answer {
        Arc::new(self.state.read(&self.access))
    }
}

impl ReplayList {
    pub fn new(
        library: Rc<RefCell<Library>>,
        record: SharedRecord,
        opener: Opener,
        stage: &Stage,
    ) -> Self {
        library.borrow_mut().plays_through = false;
        library.borrow_mut().look_at(stage.open_document().provenance());
        Self {
            library,
            record,
            opener,
            folder: Query::default(),
            preview: Query::default(),
            summarising: Query::default(),
            summaries: VecDeque::new(),
            names: NameColumn::default(),
            land: RefCell::default(),
            watch_due: stage.playback.now() + WATCH_PERIOD,
        }
    }

    /// Keeps the folder up to date. Returns whether it has been read anew.
    fn follow_folder(&mut self, stage: &Stage) -> bool {
        let library = &mut *self.library.borrow_mut();
        // A folder that keeps changing must still get read to its end.
        if stage.playback.now() >= self.watch_due {
            self.watch_due = stage.playback.now() + WATCH_PERIOD;
            if !self.folder.is_busy() {
                library.watch_folder();
            }
        }
        let access = library.access().clone();
        let question = library.folder_to_read().cloned().map(|state| ReadFolder { state, access });
        self.folder.ask(question, stage.asker());
        self.folder.wait(stage.asker());
        let Some(folder) = self.folder.get() else {
            return false;
        };
        library.take_folder(Arc::clone(folder));
        self.summaries.retain(|(item, _)| !matches!(item, Item::File(_)));
        true
    }

    fn question(&self, item: &Item) -> Option<LookInto> {
        LookInto::new(item, &self.opener, self.library.borrow().access())
    }

    fn ask_for_preview(&mut self, stage: &Stage) {
        let question = self.library.borrow().item().and_then(|item| self.question(item));
        if question.as_ref() != self.preview.question() {
            self.land.take();
        }
        self.preview.ask(question, stage.asker());
        self.preview.wait(stage.asker());
        // A file that is written in place leaves its folder as it was, so its summary may be old.
        if let Some((question, inside)) = self.preview.question().zip(self.preview.get())
            && let Some((item, summary)) =
                self.summaries.iter_mut().find(|(item, _)| item == question.item())
        {
            *summary = summary_of(item, inside);
        }
    }

    /// Works out the summaries in view, one at a time. Returns whether any has come.
    fn summarise(&mut self, stage: &Stage) -> bool {
        let mut has_news = false;
        loop {
            let lacks_one =
                |item: &&Item| wants_summary(item) && find_summary(&self.summaries, item).is_none();
            let item = self.names.in_view.iter().take(MOST_SUMMARIES).find(lacks_one);
            self.summarising.ask(item.and_then(|item| self.question(item)), stage.asker());
            self.summarising.wait(stage.asker());
            let Some((question, inside)) = self.summarising.question().zip(self.summarising.get())
            else {
                return has_news;
            };
            if self.summaries.len() == MOST_SUMMARIES {
                self.summaries.pop_front();
            }
            self.summaries
                .push_back((question.item().clone(), summary_of(question.item(), inside)));
            has_news = true;
        }
    }

    fn draw_names(&self, library: &Library, bar: Area, page: &mut Page) {
        if !library.filter().is_empty() {
            page.take(1).text(&format!("Names with \"{}\"", library.filter()), ColourRole::Muted);
        }
        if library.entries().is_empty() {
            page.text("No name has that in it.", Style::new());
            page.buttons([Hint::new(List::Close, "Show them all")]);
        }
        let known = |item: &Item| {
            let summary = find_summary(&self.summaries, item);
            let key = summary.and_then(|summary| summary.puzzle_key.as_deref());
            Known {
                summary,
                is_solved: library.is_solved(item)
                    || key.is_some_and(|key| self.record.borrow().has_solved(key)),
            }
        };
        self.names.draw(library, known, bar, page);
    }

    fn draw_preview(&self, stage: &Stage, library: &Library, page: &mut Page) {
        let Some(index) = library.selected() else {
            return;
        };
        let entry = &library.entries()[index];
        let appearance = stage.settings.appearance();
        page.clicks.add(page.area, List::Choose);
        match (&entry.item, self.preview.get()) {
            (Item::NewShot, _) => previews::of_new_shot(stage.replay()).draw(
                &mut self.land.borrow_mut(),
                appearance,
                page,
            ),
            (Item::WholeCourse, _) => {
                page.text(&library.heading(Group::Course), Style::new().bold());
                page.text(
                    "Each puzzle teaches one thing about the animals. Open this to see them all.",
                    Style::new(),
                );
            }
            (_, Some(Ok(Inside::Scene(preview, _)))) => {
                preview.draw(&mut self.land.borrow_mut(), appearance, page)
            }
            (_, Some(Ok(Inside::Names(names)))) => draw_folder(&entry.name, names, page),
            (_, Some(Err(error))) => {
                page.lines(error_lines(&library.access().error_text(error), page.width()))
            }
            (_, None) => page.text("Loading…", ColourRole::Muted),
        }
    }
}

/// The course's puzzles have a tick in its place. Many of the game's replays hold no map, and the
/// list says which.
fn wants_summary(item: &Item) -> bool {
    (item.is_replay() && !is_in_course(item)) || is_the_games_replay(item)
}

fn is_in_course(item: &Item) -> bool {
    item.bundled_name().is_some_and(puzzle::is_in_course)
}

fn is_the_games_replay(item: &Item) -> bool {
    matches!(item, Item::File(path) if MapFormat::by_extension(path) == Some(MapFormat::WaGame))
}

fn find_summary<'a>(
    summaries: &'a VecDeque<(Item, Synopsis)>,
    item: &Item,
) -> Option<&'a Synopsis> {
    summaries.iter().rfind(|(known, _)| known == item).map(|(_, summary)| summary)
}

fn summary_of(item: &Item, inside: &Result<Inside>) -> Synopsis {
    match inside {
        Ok(Inside::Scene(_, summary)) => summary.clone(),
        Ok(Inside::Names(_)) => Synopsis::default(),
        Err(_) => {
            let result = if is_the_games_replay(item) { "no map" } else { "broken" };
            Synopsis { result: result.into(), ..Synopsis::default() }
        }
    }
}

fn draw_folder(name: &str, names: &[String], page: &mut Page) {
    let title = if name == "../" { "The folder above" } else { name };
    page.take(1).text(title, Style::new().bold());
    if names.is_empty() {
        page.text("It has no replays or maps.", ColourRole::Muted);
    }
    for name in names.iter().take(page.height()) {
        page.take(1).text(name, ColourRole::Muted);
    }
}

/// The handlers of its commands.
impl ReplayList {
    /// A key that is typed ahead of the folder means what it would have meant after it.
    fn library_once_read(&self) -> RefMut<'_, Library> {
        let mut library = self.library.borrow_mut();
        if library.selected().is_none() {
            library.finish_reading();
        }
        library
    }

    pub fn choose(&mut self, stage: &Stage) -> CommandResult {
        let mut library = self.library_once_read();
        let index = library.selected().ok_or("Nothing passes the filter.")?;
        library.select(index);
        let step = match library.entries()[index].item.clone() {
            Item::Bundled(source) => Step::leave_for(Next::Open(source)),
            Item::File(path) => Step::leave_for(Next::Open(Source::of_file(&path))),
            Item::NewShot => Step::leave_for(Next::RecordOn(stage.document().new_shot().into())),
            Item::Drill(drill) => Step::run(Always::Drill(Some(drill))),
            Item::Folder(folder) => {
                library.enter_folder(folder);
                return Ok(Step::Stay);
            }
            Item::WholeCourse => {
                library.unfold_course();
                return Ok(Step::Stay);
            }
        };
        library.is_behind_the_viewer = true;
        Ok(step)
    }

    pub fn go_up(&mut self, _: &Stage) -> CommandResult {
        let mut library = self.library.borrow_mut();
        let parent = library.parent().ok_or("There is no folder above this one to go to.")?;
        library.enter_folder(parent);
        Ok(Step::Stay)
    }

    pub fn filter(&mut self, _: &Stage, text: Option<String>) -> CommandResult {
        let mut library = self.library.borrow_mut();
        let Some(text) = text else {
            let prompt =
                Prompt::ask("Filter", "a part of the name; Enter alone shows all", List::Filter);
            return Ok(prompt.with_text(library.filter()).open());
        };
        library.set_filter(&text);
        Ok(Step::Stay)
    }

    pub fn clear_or_close(&mut self, stage: &Stage) -> CommandResult {
        if self.library.borrow().filter().is_empty() {
            return Ok(self.close());
        }
        self.filter(stage, Some(String::new()))
    }

    pub fn close(&mut self) -> Step {
        self.library.borrow_mut().is_behind_the_viewer = false;
        Step::close()
    }
}

impl Selectable for ReplayList {
    fn place(&mut self, _: &Stage) -> CommandResult<(Option<usize>, usize)> {
        let library = self.library_once_read();
        Ok((library.selected(), library.entries().len()))
    }

    fn select(&mut self, _: &Stage, index: usize) -> Step {
        self.library.borrow_mut().select(index);
        Step::Stay
    }

    fn on_click(&self) -> RowClick {
        RowClick::RunsOnceSelected(List::Choose.into())
    }
}

impl Layer for ReplayList {
    fn contexts(&self) -> &'static [Context] {
        &[Context::List, Context::Rows, Context::Pages, Context::Always]
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn hints(&self) -> Vec<Hint> {
        let library = self.library.borrow();
        let mut hints = vec![
            Hint::new(List::Choose, "Open").primary(),
            Hint::select(),
            Hint::new(List::Filter(None), "Filter"),
            Hint::new(List::Close, if library.filter().is_empty() { "Close" } else { "Clear" }),
        ];
        if library.parent().is_some() {
            hints.push(Hint::new(List::Parent, "Folder up"));
        }
        hints.push(Hint::new(Always::Start, "Recent"));
        if library.item().is_some_and(|item| item.is_replay() && !is_in_course(item)) {
            hints.push(Hint::new(Always::PlayAll, "Play all"));
        }
        hints
    }

    fn draw(&self, stage: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let library = self.library.borrow();
        let width = layout.page.width;
        let columns = match width {
            LEAST_COLUMNS_FOR_A_PREVIEW.. => (width / 3).clamp(38, 56),
            _ => width.saturating_sub(1),
        };
        let [names, bar, rest] =
            Split::horizontal([Length(columns), Length(1), Fill(1)]).areas(layout.page);
        draw_divider(bar, screen.buffer);
        self.draw_names(&library, bar, &mut screen.at(inset(names)));
        if !inset(rest).is_empty() {
            self.draw_preview(stage, &library, &mut screen.at(inset(rest)));
        }
        None
    }

    fn page(&self) -> Option<&'static str> {
        Some("list")
    }

    fn way_back(&self) -> Option<Command> {
        Some(Always::Open(None).into())
    }

    fn click_away(&self, secondary: bool) -> Step {
        if secondary { Step::run(Always::Menu) } else { Step::Stay }
    }

    fn update(&mut self, stage: &Stage, layout: &Layout) -> bool {
        let has_new_ticks =
            self.library.borrow_mut().note_solved(|name| self.record.borrow().has_solved(name));
        let has_new_files = self.follow_folder(stage);
        let filter_rows = u16::from(!self.library.borrow().filter().is_empty());
        self.names
            .scroll(&self.library.borrow(), layout.page.height.saturating_sub(filter_rows).into());
        self.ask_for_preview(stage);
        let has_new_summaries = self.summarise(stage);
        has_new_ticks || has_new_files || has_new_summaries
    }

    fn next_wake(&self) -> Option<Instant> {
        Some(self.watch_due)
    }
}

//! What can be opened: the course, things to do, a folder's files, the examples and the bundled
//! maps. It outlasts the layer that shows it, so that the list is where one left it.

mod entries;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

pub use entries::{Folder, FolderState, Group, Item, Listed, drill_title};

use crate::document::{Document, Provenance};
use crate::file::{Access, Result};
use crate::replay::{Source, TOUR};

/// Turns a name from the list into a document. It runs in a job.
pub type Opener = Arc<dyn Fn(&Source, &Access) -> Result<Document> + Send + Sync>;

/// So many of the course's puzzles show while it is folded, which leaves room for one's own files.
const PUZZLES_SHOWN: usize = 4;

pub struct Library {
    access: Access,
    /// It is empty until the list is first needed.
    built_in: Vec<Listed>,
    /// The folder that the user has chosen.
    chosen_folder: Option<PathBuf>,
    /// The folder to list, as it was when it was last looked at.
    folder_now: Option<FolderState>,
    /// What was last read of that folder, which may be out of date.
    folder: Option<Arc<Folder>>,
    solved: Vec<&'static str>,
    is_course_unfolded: bool,
    /// The filter is in lower case.
    filter: String,
    /// The entries on show: those that pass the filter and aren't folded away.
    entries: Vec<Listed>,
    selection: Selection,
    /// What was open when the library last looked.
    open: Option<Item>,
    /// The open replay was chosen here.
    pub is_behind_the_viewer: bool,
    /// When a replay ends, the next one starts.
    pub plays_through: bool,
}

/// It names a thing and not a row, since rows come and go as the folder is read.
#[derive(Clone, PartialEq, Eq)]
enum Selection {
    /// Nothing has been picked, so it is on the course's next puzzle.
    NextPuzzle,
    FirstFile,
    Item(Item),
}

impl Library {
    pub fn new(folder: Option<PathBuf>, access: Access) -> Self {
        Self {
            access,
            built_in: Vec::new(),
            selection: if folder.is_some() { Selection::FirstFile } else { Selection::NextPuzzle },
            chosen_folder: folder,
            folder_now: None,
            folder: None,
            solved: Vec::new(),
            is_course_unfolded: false,
            filter: String::new(),
            entries: Vec::new(),
            open: None,
            is_behind_the_viewer: false,
            plays_through: false,
        }
    }

    pub fn access(&self) -> &Access {
        &self.access
    }

    pub fn entries(&self) -> &[Listed] {
        &self.entries
    }

    /// An index into [`Self::entries`]. `None` if there are none, or while its file is being listed.
    pub fn selected(&self) -> Option<usize> {
        let found = self.entries.iter().position(|entry| match &self.selection {
            Selection::NextPuzzle => entry.group == Group::Course && !self.is_solved(&entry.item),
            Selection::FirstFile => entry.group == Group::Files,
            Selection::Item(item) => entry.item == *item,
        });
        let is_in_folder = matches!(
            self.selection,
            Selection::FirstFile | Selection::Item(Item::File(_) | Item::Folder(_))
        );
        if found.is_some() || (is_in_folder && self.folder_to_read().is_some()) {
            return found;
        }
        let first_file =
            self.entries.iter().position(|entry| is_in_folder && entry.group == Group::Files);
        first_file.or((!self.entries.is_empty()).then_some(0))
    }

    pub fn item(&self) -> Option<&Item> {
        Some(&self.entries[self.selected()?].item)
    }

    pub fn select(&mut self, index: usize) {
        if let Some(entry) = self.entries.get(index) {
            self.selection = Selection::Item(entry.item.clone());
        }
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub fn set_filter(&mut self, text: &str) {
        // What a filter has brought to the selection stays selected when it is cleared.
        if let Some(index) = self.selected().filter(|_| !self.filter.is_empty()) {
            self.select(index);
        }
        self.filter = text.to_lowercase();
        self.arrange();
    }

    /// Takes note of what is open, and selects it if that is news.
    pub fn look_at(&mut self, open: &Provenance) {
        if self.built_in.is_empty() {
            self.built_in = entries::built_in();
        }
        let file = open.file().and_then(|file| self.access.real_path(file).ok());
        let bundled =
            open.source().cloned().map(Item::Bundled).filter(|it| it.bundled_name().is_some());
        let item = file.clone().map(Item::File).or(bundled);
        if item != self.open {
            // The tour, or a bundled map, is open when nothing in particular was asked for.
            let is_backdrop = |item: &Item| {
                *item == Item::bundled_replay(TOUR) || matches!(item, Item::Bundled(Source::Map(_)))
            };
            if let Some(item) = item.clone().filter(|item| !is_backdrop(item)) {
                self.selection = Selection::Item(item);
            }
            self.open = item;
        }
        let near = self.chosen_folder.clone().or(file);
        self.turn_to(self.access.starting_folder(near.as_deref()));
    }

    /// The folder that was left stays selected, if it is in the new one.
    pub fn enter_folder(&mut self, folder: PathBuf) {
        let left = self.folder_now.take().map(|left| left.path);
        self.selection = match left.filter(|left| left.parent() == Some(&folder)) {
            Some(left) => Selection::Item(Item::Folder(left)),
            None => Selection::FirstFile,
        };
        self.filter.clear();
        self.chosen_folder = Some(folder.clone());
        self.turn_to(Some(folder));
    }

    fn turn_to(&mut self, folder: Option<PathBuf>) {
        self.folder.take_if(|read| Some(&read.state.path) != folder.as_ref());
        self.folder_now = folder.map(FolderState::of);
        self.arrange();
    }

    /// The folder above, if it may be opened.
    pub fn parent(&self) -> Option<PathBuf> {
        self.access.parent(&self.folder_now.as_ref()?.path)
    }

    /// Looks whether the folder has changed, which [`Self::folder_to_read`] then tells.
    pub fn watch_folder(&mut self) {
        self.folder_now = self.folder_now.take().map(|state| FolderState::of(state.path));
    }

    /// The folder, if it hasn't been read as it is now.
    pub fn folder_to_read(&self) -> Option<&FolderState> {
        let read = self.folder.as_ref().map(|folder| &folder.state);
        self.folder_now.as_ref().filter(|&now| Some(now) != read)
    }

    pub fn take_folder(&mut self, folder: Arc<Folder>) {
        self.folder = Some(folder);
        self.arrange();
    }

    /// Reads the folder on this thread, for a key that can't act without it.
    pub fn finish_reading(&mut self) {
        if let Some(state) = self.folder_to_read() {
            self.take_folder(Arc::new(state.read(&self.access)));
        }
    }

    pub fn heading(&self, group: Group) -> String {
        match group {
            Group::Course if self.solved.is_empty() => "The course: learn by puzzles".into(),
            Group::Course => {
                format!("The course: {} of {} solved", self.solved.len(), self.course().count())
            }
            Group::ThingsToDo => "Things to do".into(),
            Group::Files => {
                let title = |state: &FolderState| entries::folder_title(&state.path, &self.access);
                self.folder_now.as_ref().map(title).unwrap_or_default()
            }
            Group::Reversals => "Examples: turning in mid-air".into(),
            Group::Moving => "Examples: how animals move".into(),
            Group::Revised => "Examples: finer points of the game".into(),
            Group::Maps => "Maps for a new shot".into(),
        }
    }

    /// What to say under the folder's heading, if anything.
    pub fn folder_remark(&self) -> Option<&str> {
        match &self.folder {
            Some(folder) if self.filter.is_empty() => folder.remark.as_deref(),
            Some(_) => None,
            None => self.folder_now.as_ref().map(|_| "Reading the folder…"),
        }
    }

    fn course(&self) -> impl Iterator<Item = &Listed> {
        self.built_in.iter().filter(|entry| entry.group == Group::Course)
    }

    pub fn is_solved(&self, item: &Item) -> bool {
        item.bundled_name().is_some_and(|name| self.solved.contains(&name))
    }

    /// Returns whether that changes anything.
    pub fn note_solved(&mut self, has_solved: impl Fn(&str) -> bool) -> bool {
        let names = self.course().filter_map(|entry| entry.item.bundled_name());
        let solved: Vec<_> = names.filter(|name| has_solved(name)).collect();
        let is_news = solved != self.solved;
        if is_news {
            self.solved = solved;
            self.arrange();
        }
        is_news
    }

    /// Shows every puzzle, and selects the one that was next below the fold.
    pub fn unfold_course(&mut self) {
        let first_hidden = self.puzzles_shown().end;
        self.is_course_unfolded = true;
        self.arrange();
        self.select(first_hidden % self.course().count().max(1));
    }

    /// Which of the course's puzzles show while it is folded: the next, and those round it.
    fn puzzles_shown(&self) -> Range<usize> {
        let count = self.course().count();
        let next = self.course().position(|entry| !self.is_solved(&entry.item)).unwrap_or(0);
        let first = next.saturating_sub(PUZZLES_SHOWN / 2).min(count.saturating_sub(PUZZLES_SHOWN));
        first..count.min(first + PUZZLES_SHOWN)
    }

    /// Every entry that passes the filter, in order.
    fn passing(&self) -> impl Iterator<Item = &Listed> {
        let files_at = self.built_in.partition_point(|entry| entry.group < Group::Files);
        let (before, after) = self.built_in.split_at(files_at);
        let files = self.folder.iter().flat_map(|folder| &folder.entries);
        before.iter().chain(files).chain(after).filter(|entry| entry.passes(&self.filter))
    }

    /// Works out the entries on show.
    fn arrange(&mut self) {
        let mut entries: Vec<Listed> = self.passing().cloned().collect();
        let count = self.course().count();
        let shown = self.puzzles_shown();
        let is_selected = |entry: &Listed| matches!(&self.selection, Selection::Item(item) if *item == entry.item);
        let hides_selection =
            self.course().position(is_selected).is_some_and(|at| !shown.contains(&at));
        self.is_course_unfolded |= hides_selection;
        if !self.is_course_unfolded && self.filter.is_empty() && shown.len() < count {
            let name = format!("All {count} puzzles…");
            let whole = Listed { group: Group::Course, name, item: Item::WholeCourse };
            entries.splice(shown.end..count, [whole]);
            entries.drain(..shown.start);
        }
        self.entries = entries;
    }

    /// Makes sure of the selection, for a command that may be given with the list closed.
    fn settle_selection(&mut self, open: &Provenance) {
        self.look_at(open);
        // Nothing has been picked in the list, so it goes by what is open.
        if let (Selection::NextPuzzle, Some(open)) = (&self.selection, &self.open) {
            self.selection = Selection::Item(open.clone());
        }
        if matches!(self.selection, Selection::FirstFile | Selection::Item(Item::File(_))) {
            self.finish_reading();
        }
    }

    /// The replay from which to play them all.
    pub fn selected_replay(&mut self, open: &Provenance) -> Option<Source> {
        self.settle_selection(open);
        self.item().filter(|item| item.is_replay())?.source()
    }

    /// Selects the replay `by` places on from the selected one, among those of its kind.
    pub fn select_neighbour(&mut self, by: isize, open: &Provenance) -> Option<Source> {
        self.settle_selection(open);
        let from = &self.entries[self.selected()?];
        let is_in_series = |entry: &&Listed| {
            entry.item == from.item
                || (entry.item.is_replay() && entry.group.plays_with(from.group))
        };
        let series: Vec<&Listed> = self.passing().filter(is_in_series).collect();
        let place = series.iter().position(|entry| entry.item == from.item)?;
        let to = series.get(place.checked_add_signed(by)?)?.item.clone();
        let source = to.source()?;
        self.selection = Selection::Item(to);
        self.is_behind_the_viewer = true;
        self.arrange();
        Some(source)
    }
}

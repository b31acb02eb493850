//! The start screen: a way back in for someone who has been here before.

mod banner;
mod recent;
mod rows;

use std::path::PathBuf;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout as Split, Position, Rect as Area};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

pub use banner::Banner;
pub use recent::{Opened, Recent, RecentFile, Reopenable};

use super::SharedRecord;
use super::{CommandResult, Layer, RowClick, Selectable, Step};
use crate::file::FileStamp;
use crate::job::{Answering, Pace, Query, Question};
use crate::scene::{ColourRole, Size};
use crate::tui::keys::argument::RowMove;
use crate::tui::keys::{Always, Command, Context, Hint, Rows, StartPage};
use crate::tui::stage::Stage;
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{clipped, inset, padded};
use rows::{Offer, offers};

const MOTTO: &str = "The animals of Worms Armageddon, frame by frame";
const LABEL_COLUMNS: usize = 12;
const WIDEST_COLUMN: u16 = 46;
const COLUMN_GAP: u16 = 2;
/// A narrower window has the recent files under the things to do.
const LEAST_COLUMNS_FOR_TWO: u16 = 72;

pub struct StartScreen {
    recent: Recent,
    record: SharedRecord,
    has_a_draft: bool,
    /// Nothing of the user's is open beneath it, so there is nothing to go back to.
    is_first: bool,
    missing: Query<FindMissing>,
    /// The offers that there is room for.
    offers: Vec<Offer>,
    /// `None` until the user moves, so that it stays on the first as offers come and go.
    selected: Option<Offer>,
    areas: Areas,
    banner: Option<Banner>,
}

/// Which of these files have gone? A drive on the network can take long to say.
#[derive(Clone, PartialEq)]
struct FindMissing(Vec<PathBuf>);

impl Question for FindMissing {
    type Answer = Vec<PathBuf>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, _: &Answering<Self::Answer>) -> Self::Answer {
        self.0.iter().filter(|path| FileStamp::of(path).is_none()).cloned().collect()
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Areas {
    banner: Area,
    motto: Area,
    /// The things to do. This and `files` each start with a heading.
    things: Area,
    files: Area,
    detail: Area,
    /// How many rows each offer takes.
    row_height: u16,
}

impl Areas {
    fn new(page: Area) -> Self {
        /// A heading, and every thing to do.
        const LIST_ROWS: u16 = 8;
        let row_height = if page.height >= 36 { 2 } else { 1 };
        let list_rows = LIST_ROWS * row_height + u16::from(page.height >= 28) * 2;
        let gap = u16::from(page.height >= 12);
        let banner_rows =
            Banner::rows(page.width, page.height.saturating_sub(list_rows + 2 + 2 * gap));
        let [banner, _, motto, _, lists, detail] = Split::vertical([
            Length(banner_rows),
            Length(gap * u16::from(page.height >= 28)),
            Length(gap),
            Length(gap),
            Fill(1),
            Length(gap),
        ])
        .areas(page);

        let lists = inset(lists).centered_horizontally(Length(2 * WIDEST_COLUMN + COLUMN_GAP));
        let [things, files] = match page.width {
            LEAST_COLUMNS_FOR_TWO.. => {
                Split::horizontal([Fill(1), Fill(1)]).spacing(COLUMN_GAP).areas(lists)
            }
            _ => Split::vertical([Length(LIST_ROWS * row_height), Fill(1)]).areas(lists),
        };
        Self { banner, motto, things, files, detail: inset(detail), row_height }
    }

    fn room_for_files(self) -> usize {
        (self.files.height / self.row_height).saturating_sub(1).into()
    }
}

impl StartScreen {
    pub fn new(recent: Recent, record: SharedRecord, has_a_draft: bool, is_first: bool) -> Self {
        Self {
            offers: offers(&recent, &[], has_a_draft),
            recent,
            record,
            has_a_draft,
            is_first,
            missing: Query::default(),
            selected: None,
            areas: Areas::default(),
            banner: None,
        }
    }

    fn selected(&self) -> usize {
        self.offers.iter().position(|offer| Some(offer) == self.selected.as_ref()).unwrap_or(0)
    }

    pub fn choose(&mut self, stage: &Stage) -> CommandResult {
        Ok(self.offers[self.selected()].step(stage))
    }

    /// Moves between the things to do and the recent files, keeping to the same row.
    pub fn cross(&mut self, _: &Stage) -> CommandResult {
        let things = self.offers.iter().filter(|offer| !offer.is_a_file()).count();
        let index = match self.selected().checked_sub(things) {
            Some(row) => row.min(things - 1),
            None if things == self.offers.len() => return Ok(Step::Stay),
            None => (things + self.selected()).min(self.offers.len() - 1),
        };
        self.selected = Some(self.offers[index].clone());
        Ok(Step::Stay)
    }

    pub fn close(&mut self, _: &Stage) -> CommandResult {
        if self.is_first {
            return Err(format!("There is nothing to go back to; {} quits.", Always::Quit));
        }
        Ok(Step::close())
    }

    fn draw_column(&self, heading: &str, of_files: bool, page: &mut Page) {
        let row_height = usize::from(self.areas.row_height);
        page.take(row_height).rule(heading);
        let mut rows =
            self.offers.iter().enumerate().filter(|(_, it)| it.is_a_file() == of_files).peekable();
        if rows.peek().is_none() {
            page.text("  What you open or save will be here.", ColourRole::Muted);
        }
        for (index, offer) in rows {
            let line = row(
                offer,
                &offer.about(&self.record.borrow()),
                index == self.selected(),
                page.width(),
            );
            page.clickable(Rows::Select(RowMove::Clicked(index)), |page| {
                page.take(row_height).line(line)
            });
        }
    }
}

fn row(offer: &Offer, about: &str, is_selected: bool, width: usize) -> Line<'static> {
    let marker = Span::styled(if is_selected { "► " } else { "  " }, ColourRole::Accent);
    let room = width.saturating_sub(marker.width());
    let label = offer.label();
    let (label, about) = if offer.is_a_file() {
        let about = clipped(about, room.saturating_sub(label.width() + 3).max(room / 4));
        (Span::raw(padded(&label, room.saturating_sub(about.width() + 2)) + " "), about + " ")
    } else {
        let about = padded(about, room.saturating_sub(LABEL_COLUMNS));
        (Span::raw(padded(&label, LABEL_COLUMNS)).bold(), about)
    };
    let colour = if *offer == Offer::Recover { ColourRole::Accent } else { ColourRole::Muted };
    let line = Line::from_iter([marker, label, Span::styled(about, colour)]);
    if is_selected { line.style(ColourRole::Selected) } else { line }
}

impl Layer for StartScreen {
    fn contexts(&self) -> &'static [Context] {
        &[Context::StartPage, Context::Rows, Context::Always]
    }

    fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![Hint::new(StartPage::Choose, "Go").primary()];
        hints.extend((!self.is_first).then(|| Hint::new(StartPage::Close, "Close")));
        hints.extend([Hint::new(Always::Help, "Help"), Hint::new(Always::Quit, "Quit")]);
        hints
    }

    fn draw(&self, stage: &Stage, _: &Layout, screen: &mut Page) -> Option<Position> {
        let areas = self.areas;
        let mut motto = Line::from(Span::styled(MOTTO, ColourRole::Accent)).centered();
        match &self.banner {
            Some(banner) => banner.draw(stage.settings.appearance(), &mut screen.at(areas.banner)),
            None => motto.spans.insert(0, "ruminate  ".bold()),
        }
        screen.at(areas.motto).line(motto);
        self.draw_column("Start", false, &mut screen.at(areas.things));
        self.draw_column("Recent files", true, &mut screen.at(areas.files));
        if let Some(detail) = self.offers[self.selected()].detail() {
            let detail = clipped(&detail, areas.detail.width.into());
            screen.at(areas.detail).line(Line::styled(detail, ColourRole::Muted).centered());
        }
        None
    }

    fn page(&self) -> Option<&'static str> {
        Some("start")
    }

    fn way_back(&self) -> Option<Command> {
        Some(Always::Start.into())
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn click_away(&self, secondary: bool) -> Step {
        if secondary { Step::run(Always::Menu) } else { Step::Stay }
    }

    fn update(&mut self, stage: &Stage, layout: &Layout) -> bool {
        let areas = Areas::new(layout.page);
        let old_areas = std::mem::replace(&mut self.areas, areas);
        if areas.banner != old_areas.banner {
            self.banner = Banner::new(Size::of_cells(areas.banner.width, areas.banner.height));
        }

        let files = self.recent.opened.iter().filter_map(|opened| match &opened.place {
            Reopenable::File(path) => Some(path.clone()),
            Reopenable::Bundled(_) => None,
        });
        self.missing.ask(Some(FindMissing(files.collect())), stage.asker());
        self.missing.wait(stage.asker());
        let missing = self.missing.get().map_or(&[][..], Vec::as_slice);
        let mut offers = offers(&self.recent, missing, self.has_a_draft);
        let things = offers.iter().filter(|offer| !offer.is_a_file()).count();
        offers.truncate(things + areas.room_for_files());
        std::mem::replace(&mut self.offers, offers) != self.offers || areas != old_areas
    }
}

impl Selectable for StartScreen {
    fn place(&mut self, _: &Stage) -> CommandResult<(Option<usize>, usize)> {
        Ok((Some(self.selected()), self.offers.len()))
    }

    fn select(&mut self, _: &Stage, index: usize) -> Step {
        self.selected = self.offers.get(index).cloned();
        Step::Stay
    }

    fn on_click(&self) -> RowClick {
        RowClick::Runs(StartPage::Choose.into())
    }
}

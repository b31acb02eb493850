//! How a visitor takes their work home: the server keeps it for a while, and a line fetches it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Waker;
use std::time::Duration;

use ratatui::layout::{Constraint, Position};
use ratatui::style::Style;
use ratatui::text::Line;

use super::{CommandResult, FileStep, Layer, Next, Step};
use crate::document::Document;
use crate::file::{Result, spoken_time};
use crate::scene::ColourRole;
use crate::tui::keys::{self, Context, Hint};
use crate::tui::stage::Stage;
use crate::tui::widgets::dialog::{FRAME_COLUMNS, FRAME_ROWS, draw_box, line_to_copy};
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::wrapped;

const COLUMNS: u16 = 68;

/// Where a server keeps one visitor's work.
pub trait Downloads: Send + Sync {
    /// Work that is offered `in_place_of` an earlier state of it keeps the same line.
    fn offer(&self, work: &Document, in_place_of: Option<&Download>) -> Result<Download>;
}

#[derive(Clone)]
pub struct Download {
    /// The server's name for the work.
    pub name: String,
    /// The command that fetches it.
    pub line: String,
    /// How long it is kept.
    pub life: Duration,
    pub receipt: Receipt,
}

/// Tells whether the work has been fetched, whole. Clones are the same receipt.
#[derive(Clone)]
pub struct Receipt(Arc<(AtomicBool, Waker)>);

impl Receipt {
    /// Signing it wakes `visitor`.
    pub fn new(visitor: Waker) -> Self {
        Self(Arc::new((AtomicBool::new(false), visitor)))
    }

    pub fn sign(&self) {
        let (is_signed, visitor) = &*self.0;
        is_signed.store(true, Ordering::SeqCst);
        visitor.wake_by_ref();
    }

    pub fn is_signed(&self) -> bool {
        let (is_signed, _) = &*self.0;
        is_signed.load(Ordering::SeqCst)
    }
}

pub struct DownloadCard {
    download: Download,
    /// What the visitor was about to do.
    next: Next,
}

impl DownloadCard {
    pub fn new(download: Download, next: Next) -> Self {
        Self { download, next }
    }

    pub fn copy(&mut self, _: &Stage) -> CommandResult {
        Ok(Step::copy_line(self.download.line.clone()))
    }

    pub fn go_on(&mut self, _: &Stage) -> CommandResult {
        Ok(Step::File(FileStep::Proceed(self.next.clone())).after_closing())
    }

    fn lines(&self, columns: u16) -> Vec<Line<'static>> {
        let how = "Type this line in another terminal. It is shown again when you quit.";
        let (state, colour) = if self.download.receipt.is_signed() {
            ("✓ It has been downloaded.".into(), ColourRole::Success)
        } else {
            let life = spoken_time(self.download.life);
            (
                format!("Not downloaded yet. It is kept for {life}, while the server runs."),
                ColourRole::Muted,
            )
        };
        [
            wrapped(how, Style::new(), columns, 3),
            line_to_copy(&self.download.line, columns),
            wrapped(&state, colour, columns, 3),
            vec![Line::default()],
        ]
        .concat()
    }
}

impl Layer for DownloadCard {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Download]
    }

    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }

    fn draw(&self, _: &Stage, layout: &Layout, screen: &mut Page) -> Option<Position> {
        let room = layout.middle();
        let columns = COLUMNS.max(self.download.line.len() as u16 + 2);
        let columns = columns.min(room.width.saturating_sub(FRAME_COLUMNS)).max(1);
        let lines = self.lines(columns);
        let height = lines.len() as u16 + 1 + FRAME_ROWS;
        let area =
            room.centered(Constraint::Length(columns + FRAME_COLUMNS), Constraint::Length(height));
        let mut inside = draw_box("Download your work", ColourRole::Accent, area, screen);
        let text_rows = inside.height().saturating_sub(1);
        inside.take(text_rows).lines(lines);

        let go_on = match self.next {
            Next::Stay => None,
            Next::Quit => Some("Quit"),
            _ => Some("Go on"),
        };
        let mut buttons = vec![Hint::new(keys::Download::Copy, "Copy").primary_if(go_on.is_none())];
        buttons.extend(go_on.map(|label| Hint::new(keys::Download::GoOn, label).primary()));
        buttons.push(Hint::new(keys::Download::Close, "Go back"));
        inside.buttons(buttons);
        None
    }
}

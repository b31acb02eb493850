//! The page of events round the frame on show.

use super::answers::Answers;
use super::playback::Playback;
use crate::analysis::words::Names;
use crate::tui::widgets::list::{EventPage, TimedRow};

#[derive(Default)]
pub struct EventList {
    page: EventPage,
    made_for: Option<EventsShown>,
}

/// All that a page of events depends on. Wrapping them anew for every screen would be dear.
#[derive(PartialEq)]
struct EventsShown {
    revision: u64,
    first_frame: Option<u32>,
    latest_frame: Option<u32>,
    hides_future: bool,
    width: usize,
    rows: usize,
}

impl EventList {
    pub fn frame_columns(playback: &Playback) -> usize {
        playback.last_frame().to_string().len()
    }

    /// As many of the page's rows as fit in `room`, with the latest event among them.
    pub fn rows(&self, room: usize) -> &[TimedRow] {
        self.page.rows(room)
    }

    pub(super) fn turn_page(
        &mut self,
        playback: &Playback,
        answers: &Answers,
        hides_future: bool,
        columns: usize,
        rows: usize,
    ) {
        let playhead = playback.playhead();
        let Some(events) = answers.events(playhead).filter(|_| rows > 0) else {
            return;
        };
        let past = events.up_to(playhead.frame());
        let shown = EventsShown {
            revision: playhead.timeline().revision(),
            first_frame: events.entries.first().map(|entry| entry.event.frame),
            latest_frame: past.last().map(|entry| entry.event.frame),
            hides_future,
            width: columns.saturating_sub(Self::frame_columns(playback) + 2),
            rows,
        };
        if self.made_for.as_ref() != Some(&shown) {
            let entries = if hides_future { past } else { &events.entries };
            let names = Names::of(playhead.world().worms());
            self.page.show(entries, names, shown.latest_frame, shown.width, rows);
            self.made_for = Some(shown);
        }
    }
}

//! Lists in the side panel, whose entries have a frame and may wrap.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::analysis::FoldedEvent;
use crate::analysis::words::Names;
use crate::scene::ColourRole;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Plain,
    Faint,
    Latest,
    Selected,
}

#[derive(Clone)]
pub struct TimedRow {
    pub frame: u32,
    /// Whether it starts an entry, and doesn't continue the row above.
    starts_entry: bool,
    text: String,
    colour: ColourRole,
    emphasis: Emphasis,
}

impl TimedRow {
    /// One entry, in as many rows as it needs.
    pub fn wrapped(
        frame: u32,
        text: &str,
        colour: ColourRole,
        emphasis: Emphasis,
        width: usize,
    ) -> Vec<Self> {
        let lines = textwrap::wrap(text, width.max(1)).into_iter().enumerate();
        lines
            .map(|(line, text)| Self {
                frame,
                starts_entry: line == 0,
                text: text.into(),
                colour,
                emphasis,
            })
            .collect()
    }

    pub fn line(&self, frame_columns: usize) -> Line<'_> {
        let (marker, style) = match self.emphasis {
            Emphasis::Plain => (" ", Style::new()),
            Emphasis::Faint => (" ", ColourRole::Muted.style()),
            Emphasis::Latest => ("►", Style::new().bold()),
            Emphasis::Selected => ("►", ColourRole::Selected.style()),
        };
        let (marker, frame) =
            if self.starts_entry { (marker, self.frame.to_string()) } else { (" ", String::new()) };
        let frame = Span::styled(format!("{frame:>frame_columns$} "), self.colour);
        Line::from_iter([Span::raw(marker), frame, Span::styled(self.text.as_str(), style)])
    }
}

/// A page of events. It turns when it must, since scrolling at every event would be hard to read
/// and would resend the whole list.
#[derive(Default)]
pub struct EventPage {
    rows: Vec<TimedRow>,
    /// The first event shown, as its frame and its place among that frame's entries.
    top: (u32, usize),
}

impl EventPage {
    /// As many rows as fit in `room`. If that is less than the page was made for, the first ones
    /// give way to the latest event.
    pub fn rows(&self, room: usize) -> &[TimedRow] {
        let after_latest = self.rows.partition_point(|row| row.emphasis != Emphasis::Faint);
        let first = after_latest.saturating_sub(room).next_multiple_of((room / 2).max(1));
        let rows = &self.rows[first.min(self.rows.len())..];
        &rows[..room.min(rows.len())]
    }

    /// `present` is the frame of the latest event.
    pub fn show(
        &mut self,
        entries: &[FoldedEvent],
        names: Names,
        present: Option<u32>,
        width: usize,
        height: usize,
    ) {
        let first_of = |frame: u32| entries.partition_point(|entry| entry.event.frame < frame);
        let rows = |index: usize, top: usize| {
            let FoldedEvent { event, .. } = entries[index];
            let is_same_animal = index > top && entries[index - 1].event.animal() == event.animal();
            let named = event.actor.filter(|_| !is_same_animal);
            let name = named.map(|actor| format!("{}: ", actor.kind.name())).unwrap_or_default();
            let emphasis = match Some(event.frame).cmp(&present) {
                std::cmp::Ordering::Less => Emphasis::Plain,
                std::cmp::Ordering::Equal => Emphasis::Latest,
                std::cmp::Ordering::Greater => Emphasis::Faint,
            };
            let colour = event.actor.map_or(ColourRole::Muted, |it| ColourRole::Animal(it.kind));
            TimedRow::wrapped(
                event.frame,
                &(name + &entries[index].words(names)),
                colour,
                emphasis,
                width,
            )
        };

        let (current, after) =
            present.map_or((0, 0), |frame| (first_of(frame), first_of(frame + 1)));
        let mut top = first_of(self.top.0) + self.top.1;
        if top > current
            || (top..after).flat_map(|index| rows(index, top)).take(height + 1).count() > height
        {
            // Going back, the present goes near the bottom, so that the next steps back stay on the page.
            let room = if top > current { height * 2 / 3 } else { height / 4 };
            top = back_from(current, room, |index| rows(index, index).len());
        }
        self.top = entries
            .get(top)
            .map_or((0, 0), |entry| (entry.event.frame, top - first_of(entry.event.frame)));
        self.rows = (top..entries.len()).flat_map(|index| rows(index, top)).take(height).collect();
    }
}

/// The first of as many entries before `index` as fit in `room` rows.
pub fn back_from(index: usize, room: usize, rows_of: impl Fn(usize) -> usize) -> usize {
    let mut used = 0;
    let fits = |&index: &usize| {
        used += rows_of(index);
        used <= room
    };
    (0..index).rev().take_while(fits).last().unwrap_or(index)
}

/// The first row of the page that has `selected` on it.
pub fn page_start(selected: usize, rows: u16) -> usize {
    selected - selected % usize::from(rows.max(1))
}

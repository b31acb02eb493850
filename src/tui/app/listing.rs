//! The rows of the side panel's list. It turns a page when it must, since scrolling at every event
//! would be hard to read and would resend the whole list.

use super::{App, Panel};
use crate::analysis::{Entry, words};
use crate::sim::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tense {
    Past,
    Present,
    Future,
}

pub struct Row {
    pub frame: u32,
    /// Which input, in the list of inputs.
    pub input: Option<usize>,
    /// Not a continuation of the row above.
    pub starts_entry: bool,
    pub text: String,
    pub kind: Option<Kind>,
    pub tense: Tense,
}

#[derive(Default)]
pub struct Listing {
    pub rows: Vec<Row>,
    pub frame_columns: usize,
    /// The first event shown, as its frame and its place among that frame's entries.
    top: (u32, usize),
    /// What `rows` were made from.
    made_for: Option<Key>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    revision: u64,
    area: ratatui::layout::Rect,
    /// The frame of the latest event.
    present: Option<u32>,
}

impl App {
    pub(super) fn update_listing(&mut self) {
        let area = self.layout.list_rows();
        self.listing.frame_columns = self.last_frame().to_string().len();
        let (width, height) = (
            usize::from(area.width).saturating_sub(self.listing.frame_columns + 2).max(1),
            usize::from(area.height),
        );
        if area.is_empty() {
            self.listing = Listing::default();
        } else if matches!(self.panel, Panel::Inputs { .. }) {
            (self.listing.rows, self.listing.made_for) = (self.input_rows(width, height), None);
        } else {
            let (timeline, frame) =
                (&self.document.timeline, self.document.timeline.world().frame());
            let story = self.insight.story_around(timeline, frame);
            let present = story.up_to(frame).last().map(|entry| entry.event.frame);
            let key = Some(Key { revision: timeline.revision(), area, present });
            if std::mem::replace(&mut self.listing.made_for, key) != key {
                self.listing.show_events(&story.entries, present, width, height);
            }
        }
    }

    fn input_rows(&self, width: usize, height: usize) -> Vec<Row> {
        let (inputs, selected) =
            (&self.timeline().replay().inputs, self.selected_input().map_or(0, |(index, _)| index));
        let rows = |index: usize| {
            let tense = if index == selected { Tense::Present } else { Tense::Past };
            wrapped(
                Row {
                    frame: inputs[index].frame,
                    input: Some(index),
                    starts_entry: true,
                    text: words::action(&inputs[index].action),
                    kind: None,
                    tense,
                },
                width,
            )
        };
        let top = back_from(selected, height / 2, |index| rows(index).len());
        (top..inputs.len()).flat_map(rows).take(height).collect()
    }
}

impl Listing {
    fn show_events(
        &mut self,
        entries: &[Entry],
        present: Option<u32>,
        width: usize,
        height: usize,
    ) {
        let first_of = |frame: u32| entries.partition_point(|entry| entry.event.frame < frame);
        let rows = |index: usize, top: usize| {
            let Entry { event, .. } = entries[index];
            let is_same_animal = index > top && entries[index - 1].event.animal() == event.animal();
            let name = event
                .actor
                .filter(|_| !is_same_animal)
                .map(|actor| format!("{}: ", words::who(actor)));
            let tense = match Some(event.frame).cmp(&present) {
                std::cmp::Ordering::Less => Tense::Past,
                std::cmp::Ordering::Equal => Tense::Present,
                std::cmp::Ordering::Greater => Tense::Future,
            };
            let (text, kind) = (
                name.unwrap_or_default() + &entries[index].text(),
                event.actor.map(|actor| actor.kind),
            );
            wrapped(
                Row { frame: event.frame, input: None, starts_entry: true, text, kind, tense },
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
fn back_from(index: usize, room: usize, rows_of: impl Fn(usize) -> usize) -> usize {
    let mut used = 0;
    let fits = |&index: &usize| {
        used += rows_of(index);
        used <= room
    };
    (0..index).rev().take_while(fits).last().unwrap_or(index)
}

fn wrapped(row: Row, width: usize) -> Vec<Row> {
    let lines = textwrap::wrap(&row.text, width).into_iter().enumerate();
    lines
        .map(|(line, text)| Row { text: text.into_owned(), starts_entry: line == 0, ..row })
        .collect()
}

//! One axis of frames: a ruler with the playhead on it, and lanes under that.

use std::ops::RangeInclusive;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::text::{clipped, put};
use crate::scene::ColourRole;

/// Which frames each column stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Axis {
    pub first: u32,
    pub frames: u32,
    pub columns: u16,
}

impl Axis {
    pub fn frames_at(self, column: u16) -> RangeInclusive<u32> {
        let start = |column: u16| {
            let share = u64::from(column) * u64::from(self.frames) / u64::from(self.columns.max(1));
            self.first + share as u32
        };
        start(column)..=start(column + 1).saturating_sub(1).max(start(column))
    }

    /// The reverse: the last column that stands for `frame`, if it is on the axis.
    pub fn column_of(self, frame: u32) -> Option<u16> {
        let offset = frame.checked_sub(self.first).filter(|&offset| offset < self.frames)?;
        let after =
            ((u64::from(offset) + 1) * u64::from(self.columns)).div_ceil(self.frames.into());
        (after as u16).checked_sub(1).map(|column| if offset == 0 { 0 } else { column })
    }

    /// The frames whose marks go in `column`. On a short replay a frame takes several columns.
    pub fn frames_marked_at(self, column: u16) -> Option<RangeInclusive<u32>> {
        Some(self.frames_at(column)).filter(|span| self.column_of(*span.end()) == Some(column))
    }

    /// Round frame numbers, far enough apart to be read.
    fn ticks(self) -> impl Iterator<Item = u32> {
        let last = self.first + self.frames;
        let room = last.to_string().len() as u64 + 5;
        let least = (room * u64::from(self.frames)).div_ceil(self.columns.max(1).into());
        let mut round = (0..9).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u32.pow(power)));
        let gap = round.find(|&gap| u64::from(gap) >= least).unwrap_or(last + 1);
        (self.first.next_multiple_of(gap)..last).step_by(gap as usize)
    }
}

pub struct Ruler {
    /// Playing or paused, and how fast.
    pub state: String,
    pub counter: String,
    pub playhead: u32,
    pub colour: ColourRole,
    /// The ends of a loop, and the host.
    pub flags: Vec<(u32, char)>,
    /// Names to show in place of frame numbers, each with its first frame.
    pub chapters: Vec<(u32, String)>,
}

pub struct Lane {
    pub name: String,
    pub style: Style,
    /// One a column.
    pub cells: Vec<(char, ColourRole)>,
    /// Ways to say one thing, from the longest. The first that fits is shown.
    pub words: Vec<String>,
    pub words_style: Style,
}

/// Returns where the state and the counter are.
pub fn draw(
    axis: Axis,
    ruler: &Ruler,
    lanes: &[Lane],
    area: Area,
    track: Area,
    buffer: &mut Buffer,
) -> [Area; 2] {
    let sides = |row: Area| {
        let before = Area { x: row.x + 1, width: (track.x - row.x).saturating_sub(2), ..row };
        let after = Area {
            x: track.right() + 2,
            width: row.right().saturating_sub(track.right() + 3),
            ..row
        };
        [before, after].map(|side| side.intersection(row))
    };
    let mut rows = area.rows();
    let Some(top) = rows.next() else {
        return [Area::default(); 2];
    };
    if !track.is_empty() {
        Line::from(ruler.state.as_str()).bold().render(sides(top)[0], buffer);
        draw_ruler(axis, ruler, track.intersection(top), buffer);
    }
    let counter = if track.is_empty() { top } else { sides(top)[1] };
    Line::from(ruler.counter.as_str()).render(counter, buffer);

    let here = axis.column_of(ruler.playhead);
    for (lane, row) in lanes.iter().zip(rows).filter(|_| !track.is_empty()) {
        let [before, after] = sides(row);
        Span::styled(clipped(&lane.name, before.width.into()), lane.style).render(before, buffer);
        for (column, &(symbol, colour)) in (0..).zip(&lane.cells) {
            // The playhead hides nothing, and a reversed bar would show another height.
            let (symbol, style) = match symbol {
                '━' | '─' if Some(column) == here => ('┃', Style::new()),
                ' ' | '▁'..='█' => (symbol, colour.style()),
                _ if Some(column) == here => (symbol, colour.style().reversed()),
                _ => (symbol, colour.style()),
            };
            put(buffer, track.x + column, row.y, symbol, style);
        }
        let room = usize::from(after.width);
        if let Some(words) = lane.words.iter().find(|it| it.width() <= room).or(lane.words.last()) {
            Span::styled(clipped(words, room), lane.words_style).render(after, buffer);
        }
    }
    let width = counter.width.min(ruler.counter.width() as u16);
    [Area { width: track.x - top.x, ..top }, Area { width, ..counter }]
}

fn draw_ruler(axis: Axis, ruler: &Ruler, track: Area, buffer: &mut Buffer) {
    let flags = ruler
        .flags
        .iter()
        .map(|&(frame, flag)| (frame, flag, ColourRole::Ghost.style().reversed()));
    let mut marks: Vec<_> = (flags.chain([(ruler.playhead, '●', ruler.colour.style())]))
        .filter_map(|(frame, symbol, style)| Some((axis.column_of(frame)?, symbol, style)))
        .collect();
    if !ruler.chapters.is_empty() {
        // The lane below shows the playhead, which here would cut a word in two.
        draw_chapters(axis, ruler, track, buffer);
        marks.truncate(ruler.flags.len());
    }
    let ticks = axis.ticks().filter(|_| ruler.chapters.is_empty());
    for (frame, column) in ticks.filter_map(|frame| Some((frame, axis.column_of(frame)?))) {
        let number = frame.to_string();
        let digits = column + 1..column + 1 + number.len() as u16;
        put(buffer, track.x + column, track.y, '╷', ColourRole::Muted);
        // Half a number would be a wrong one.
        if digits.end <= track.width && !marks.iter().any(|(at, ..)| digits.contains(at)) {
            buffer.set_string(track.x + digits.start, track.y, number, ColourRole::Muted);
        }
    }
    for (column, symbol, style) in marks {
        put(buffer, track.x + column, track.y, symbol, style);
    }
}

/// Each name has the columns up to the next, which may move over by one. The one that the playhead is in stands out.
fn draw_chapters(axis: Axis, ruler: &Ruler, track: Area, buffer: &mut Buffer) {
    let ends = ruler.chapters.iter().skip(1).map(|&(frame, _)| frame).chain([u32::MAX]);
    let mut free_from = 0;
    for ((first, name), end) in ruler.chapters.iter().zip(ends) {
        let Some(column) = axis.column_of(*first) else {
            continue;
        };
        let column = column.max(free_from);
        let next = axis.column_of(end).unwrap_or(track.width);
        let room = usize::from(next.saturating_sub(column));
        let first_word = name.split(' ').next().unwrap_or(name);
        let name = if name.width() <= room { name } else { first_word };
        let is_current = (*first..end).contains(&ruler.playhead);
        let style = if is_current { Style::new().bold() } else { ColourRole::Muted.style() };
        if room > 0 {
            let name = clipped(name, room);
            free_from = column + name.width() as u16 + 1;
            buffer.set_string(track.x + column, track.y, name, style);
        }
    }
}

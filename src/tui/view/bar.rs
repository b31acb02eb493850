//! The timeline, with its event marks and `frame N/M`.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{inset, put};
use crate::analysis::words;
use crate::scene::ColourRole;
use crate::timeline::Highlight;
use crate::tui::app::App;
use crate::tui::layout::{column_of, frames_at};
use crate::tui::playback::Loop;

fn counter(frame: u32, last: u32, window_columns: u16) -> String {
    let clock =
        if window_columns >= 56 { format!("  {}", words::clock(frame)) } else { String::new() };
    format!("frame {frame}/{last}{clock}")
}

/// At its widest, so that the track keeps its length.
pub fn counter_columns(last: u32, window_columns: u16) -> u16 {
    counter(last, last, window_columns).len() as u16 + 1
}

pub fn draw(app: &App, buffer: &mut Buffer) {
    let (layout, playback) = (&app.layout, &app.playback);
    let (frame, last) = (app.world().frame(), app.last_frame());
    let state = match (playback.is_playing(), playback.backward) {
        _ if app.is_catching_up() => "…",
        (false, _) => "‖",
        (true, false) => "►",
        (true, true) => "◄",
    };
    if !layout.track.is_empty() {
        Line::from_iter([
            Span::raw(state).bold(),
            Span::raw(" "),
            Span::raw(playback.speed_label()),
        ])
        .render(inset(layout.bar), buffer);
        draw_track(app, layout.track, buffer);
    }
    Line::from(counter(frame, last, layout.whole.width))
        .right_aligned()
        .render(inset(layout.bar), buffer);
}

fn draw_track(app: &App, track: Area, buffer: &mut Buffer) {
    let (timeline, frames) = (app.timeline(), app.last_frame() + 1);
    let (marks, here) = (&timeline.replay().marks, column_of(track, app.world().frame(), frames));
    for column in 0..track.width {
        let span = frames_at(track, column, frames);
        // On a short replay a frame takes several columns, and only one gets its mark.
        let owns_frames = column_of(track, *span.end(), frames) == column;
        let has_caption = || {
            marks
                .get(marks.partition_point(|mark| mark.frame < *span.start()))
                .is_some_and(|mark| span.contains(&mark.frame))
        };
        let (symbol, colour) =
            match timeline.highlight(*span.start(), *span.end()).filter(|_| owns_frames) {
                Some(Highlight::Reversal) => ('◆', ColourRole::Alert),
                Some(Highlight::Blast) => ('✶', ColourRole::Fire),
                Some(Highlight::Release) => ('▼', ColourRole::Grass),
                Some(Highlight::Space) => ('┿', ColourRole::Gas),
                Some(Highlight::Drowning) => ('~', ColourRole::Water),
                _ if owns_frames && has_caption() => ('┿', ColourRole::Accent),
                Some(Highlight::Turn | Highlight::CanReverse) => ('┿', ColourRole::Muted),
                None if timeline.indexed_up_to().is_some_and(|indexed| indexed < *span.start()) => {
                    ('·', ColourRole::Muted)
                }
                None if column < here => ('━', ColourRole::Trail),
                None => ('─', ColourRole::Muted),
            };
        put(buffer, track.x + column, track.y, symbol, colour);
    }
    let ends = match app.playback.repeat {
        Loop::Off => vec![],
        Loop::From(a) => vec![(a, 'A')],
        Loop::Between(a, b) => vec![(a, 'A'), (b, 'B')],
    };
    for (frame, letter) in ends {
        put(
            buffer,
            track.x + column_of(track, frame, frames),
            track.y,
            letter,
            ColourRole::Ghost.style().reversed(),
        );
    }
    put(
        buffer,
        track.x + here,
        track.y,
        '●',
        if app.recorder.is_some() { ColourRole::Alert } else { ColourRole::Sky },
    );
}

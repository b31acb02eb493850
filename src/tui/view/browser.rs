//! The list of replays, and the preview of the selected one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::dialog::error_lines;
use super::{clipped, draw_lines, draw_wrapped, inset, put, row};
use crate::analysis::{Paths, words};
use crate::file::{count, printable};
use crate::scene::{ColourRole, Focus, Land, Pen, Size, View, draw_world, overlay};
use crate::sim::{Rect, World};
use crate::tui::browser::{Browser, Preview};
use crate::tui::layout::Layout;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Heading(usize),
    Entry(usize),
}

/// The page that has the selection on it.
fn slots(browser: &Browser, area: Area) -> impl Iterator<Item = Slot> {
    let all = || {
        browser.entries.iter().enumerate().flat_map(|(index, entry)| {
            entry
                .heading
                .as_ref()
                .map(|_| Slot::Heading(index))
                .into_iter()
                .chain([Slot::Entry(index)])
        })
    };
    let (selected, height) = (
        all().position(|slot| slot == Slot::Entry(browser.selected)).unwrap_or(0),
        usize::from(area.height).max(1),
    );
    all().skip(selected / height * height).take(height)
}

pub fn browser_entry_at(browser: &Browser, area: Area, at: Position) -> Option<usize> {
    match slots(browser, area)
        .nth(usize::from(at.y.checked_sub(area.y)?))
        .filter(|_| area.contains(at))?
    {
        Slot::Entry(index) => Some(index),
        Slot::Heading(_) => None,
    }
}

pub fn draw(browser: &Browser, layout: &Layout, buffer: &mut Buffer) {
    let (list, preview) = layout.browser();
    let width = usize::from(inset(list).width);
    let lines = slots(browser, list).map(|slot| match slot {
        Slot::Heading(index) => Span::styled(
            clipped(browser.entries[index].heading.as_deref().unwrap_or_default(), width),
            ColourRole::Accent,
        )
        .bold(),
        Slot::Entry(index) if index == browser.selected => {
            Span::raw(clipped(&format!("► {} ", browser.entries[index].name), width)).reversed()
        }
        Slot::Entry(index) => {
            Span::raw(clipped(&format!("  {}", browser.entries[index].name), width))
        }
    });
    draw_lines(lines.map(Line::from), inset(list), buffer);
    if preview.is_empty() {
        return;
    }
    preview.rows().for_each(|row| put(buffer, row.x, row.y, '│', ColourRole::Muted));
    let area = inset(Area { x: preview.x + 1, ..preview }.intersection(preview));
    match &browser.preview {
        Some(Ok(preview)) => draw_preview(preview, area, buffer),
        Some(Err(error)) => {
            draw_lines(error_lines(&error.to_string(), area.width.into()), area, buffer)
        }
        None => Line::styled(
            if browser.is_loading() { "Loading…" } else { "A folder: Enter goes in." },
            ColourRole::Muted,
        )
        .render(row(area, 0), buffer),
    }
}

fn draw_preview(Preview { replay, paths, last_frame }: &Preview, area: Area, buffer: &mut Buffer) {
    const HEADING_ROWS: u16 = 5;
    let terrain = &replay.terrain;
    let map = format!("{} {}×{}", printable(&replay.map.name()), terrain.width(), terrain.height());
    let (title, facts) = if replay.inputs.is_empty() && replay.title.is_empty() {
        ("Nothing is recorded here yet".into(), map)
    } else {
        let length = last_frame.map_or("long".into(), words::clock);
        (
            printable(&replay.title),
            format!("{map} · {} · {length}", count(replay.inputs.len(), "input")),
        )
    };
    draw_wrapped(&title, Style::new().bold(), row(area, 0), buffer);
    draw_wrapped(&facts, ColourRole::Muted, row(area, 1), buffer);
    if let Some(mark) = replay.marks.first() {
        draw_wrapped(
            &printable(&mark.text),
            ColourRole::Accent,
            row(area, 2).union(row(area, 4)).intersection(area),
            buffer,
        );
    }

    let scene = Area { y: area.y + HEADING_ROWS, ..area }.intersection(area);
    let action = paths
        .list
        .first()
        .and_then(|first| Rect::enclosing(first.points.iter().copied()))
        .map(|action| action.grown(30))
        .and_then(|action| action.intersection(View::stage(terrain).grown(60)));
    let view = View::showing(
        action.unwrap_or(View::stage(terrain)),
        Size::of_cells(scene.width, scene.height),
    );
    let mut picture = Land::default().draw(terrain, view).clone();
    let mut pen = Pen { canvas: &mut picture, view };
    overlay::paths(&mut pen, paths, |_| ColourRole::Ghost);
    draw_world(
        &mut pen,
        &World::new(terrain.clone(), 0, replay.rules, &replay.targets),
        &Paths::default(),
        Focus::default(),
    );
    picture.render(scene, buffer);
}

//! The key table, laid out in as many columns and pages as the window needs.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::{draw_lines, inset, row};
use crate::scene::ColourRole;

use crate::tui::keys::SECTIONS;

const KEY_COLUMNS: usize = 18;
const COLUMN_WIDTH: u16 = 66;

fn heading(title: &'static str) -> Line<'static> {
    Span::styled(title, ColourRole::Accent).bold().into()
}

fn entry(keys: Span<'static>, help: &str, width: usize) -> Vec<Line<'static>> {
    let gap = " ".repeat(KEY_COLUMNS.saturating_sub(keys.width()).max(1));
    let mut lead = Some([keys, Span::raw(gap)]);
    let lines = textwrap::wrap(help, width.saturating_sub(KEY_COLUMNS).max(12)).into_iter();
    let blank = || [Span::raw(" ".repeat(KEY_COLUMNS)), Span::default()];
    lines
        .map(|text| {
            lead.take()
                .unwrap_or_else(blank)
                .into_iter()
                .chain([Span::raw(text.into_owned())])
                .collect()
        })
        .collect()
}

fn sections(width: usize) -> Vec<Vec<Line<'static>>> {
    let legend = [
        ("▼ ✶ ◆ ~", ColourRole::Fire, "timeline: release, blast, reversal, drowning"),
        ("┿", ColourRole::Accent, "timeline: a caption, a Space or a turn"),
        (
            "◆ ~ ^ ▁▄█ ·",
            ColourRole::Alert,
            "Space would: reverse, gas, leap, detonate (by damage), do nothing",
        ),
        ("⠒⠒⠒", ColourRole::Ghost, "where it will go"),
        ("⠂⠂⠂", ColourRole::WhatIf, "where it would go on Space now, or the crater"),
        ("⠒⠒⠒", ColourRole::Prevented, "the hop that a roof prevented"),
        ("⠒⠒⠒", ColourRole::OldTake, "the previous take"),
        (
            "mouse",
            ColourRole::Sky,
            "drag the timeline or the scene; click an event; the wheel zooms; with the pencil, left adds and right removes",
        ),
    ];
    let legend = legend
        .into_iter()
        .flat_map(|(symbols, colour, help)| entry(Span::styled(symbols, colour), help, width));
    let keys = SECTIONS.iter().map(|section| {
        let entries = section
            .bindings
            .iter()
            .flat_map(|binding| entry(Span::raw(binding.label()).bold(), binding.help, width));
        [heading(section.title)].into_iter().chain(entries).collect()
    });
    keys.chain([[heading("On the screen")].into_iter().chain(legend).collect()]).collect()
}

/// The columns of all pages, and how many go on a page. A section is split only if it has to be.
fn columns(area: Area) -> (Vec<Vec<Line<'static>>>, usize) {
    let (across, height) =
        ((area.width / COLUMN_WIDTH).max(1), usize::from(area.height.saturating_sub(1)).max(1));
    let mut columns: Vec<Vec<Line>> = Vec::new();
    for section in sections(usize::from(area.width / across).saturating_sub(2)) {
        match columns.last_mut().filter(|column| column.len() + 1 + section.len() <= height) {
            Some(column) => column.extend([Line::default()].into_iter().chain(section)),
            None => columns.extend(section.chunks(height).map(<[_]>::to_vec)),
        }
    }
    (columns, across.into())
}

pub fn help_pages(area: Area) -> usize {
    let (columns, across) = columns(area);
    columns.len().div_ceil(across)
}

pub fn draw(page: usize, area: Area, buffer: &mut Buffer) {
    let (columns, across) = columns(area);
    let pages = columns.len().div_ceil(across);
    let page = page.min(pages - 1);
    let title = Line::from_iter([
        Span::raw("ruminate help").bold(),
        Span::styled(format!(" · page {} of {pages}", page + 1), ColourRole::Muted),
    ]);
    title.render(inset(row(area, 0)), buffer);
    let width = area.width / across as u16;
    for (index, column) in (0..across as u16).zip(columns.into_iter().skip(page * across)) {
        draw_lines(
            column,
            inset(
                Area { x: area.x + index * width, y: area.y + 1, width, ..area }.intersection(area),
            ),
            buffer,
        );
    }
}

//! Boxes over the scene: questions, a broken file's error, and the offer of unsaved work.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect as Area};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Widget};

use super::{clipped, draw_lines, hints, row};
use crate::scene::ColourRole;
use crate::tui::app::{App, Popup};

pub fn draw(app: &App, buffer: &mut Buffer) {
    let over = app.layout.scene.union(app.layout.panel);
    if let Some(Popup::Question(question)) = &app.popup {
        let answers =
            hints::line(question.about.answers().iter().map(|&(key, words)| (key.into(), words)));
        let (lines, width) = body(&question.text, answers, over);
        let area =
            over.centered(Constraint::Length(width), Constraint::Length(lines.len() as u16 + 2));
        boxed(question.about.title(), ColourRole::Accent, lines, area, buffer);
    } else if let Some(problem) = &app.disk.problem {
        let footer = Line::styled(
            "This is the last good state. It reloads when the file is mended.",
            ColourRole::Muted,
        );
        let (lines, width) = body(&problem.to_string(), footer, over);
        let area = Area { width, height: lines.len() as u16 + 2, ..over }.intersection(over);
        boxed("The file has changed, and is broken", ColourRole::Alert, lines, area, buffer);
    } else if app.disk.has_old_draft && !app.document.is_unsaved() {
        let offer = Span::styled(
            " Unsaved work found. Press O to recover it. ",
            ColourRole::Accent.style().reversed(),
        );
        Clear.render(
            Area { width: offer.width() as u16, ..over }.intersection(row(over, 0)),
            buffer,
        );
        offer.render(row(over, 0), buffer);
    }
}

/// The lines, and the width of a box round them.
fn body<'a>(text: &str, footer: Line<'a>, room: Area) -> (Vec<Line<'a>>, u16) {
    const FRAME_COLUMNS: usize = 4;
    let columns = usize::from(room.width).saturating_sub(FRAME_COLUMNS).clamp(1, 110);
    let mut lines = error_lines(text, columns);
    lines.extend([Line::default(), footer]);
    let widest = lines.iter().map(Line::width).max().unwrap_or(0).max(40).min(columns);
    (lines, (widest + FRAME_COLUMNS) as u16)
}

/// Prose is wrapped. An excerpt of a file is cut instead, so that its pointer stays in line.
pub fn error_lines(text: &str, columns: usize) -> Vec<Line<'static>> {
    let is_excerpt = |line: &str| {
        line.trim_start_matches([' ', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9'])
            .starts_with('|')
    };
    let lines = text.lines().flat_map(|line| match is_excerpt(line) {
        true => vec![clipped(line, columns)],
        false => textwrap::wrap(line, columns.max(1)).into_iter().map(String::from).collect(),
    });
    lines.map(Line::from).collect()
}

fn boxed(title: &str, colour: ColourRole, lines: Vec<Line>, area: Area, buffer: &mut Buffer) {
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(colour)
        .padding(Padding::horizontal(1));
    let block = block.title(Span::styled(format!(" {title} "), Style::new().bold()));
    Clear.render(area, buffer);
    draw_lines(lines, block.inner(area), buffer);
    block.render(area, buffer);
}

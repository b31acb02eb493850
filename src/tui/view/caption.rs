//! The lines under the scene: a prompt, what Space will do, a notice, or the replay's caption.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::{draw_wrapped, inset, row};
use crate::analysis::{SpaceOutcome, words};
use crate::file::printable;
use crate::scene::ColourRole;
use crate::sim::Action;
use crate::tui::app::{App, Popup, Prompt};

pub fn draw(app: &App, buffer: &mut Buffer) {
    let mut area = inset(app.layout.caption);
    if let Some(Popup::Prompt(prompt)) = &app.popup {
        return draw_prompt(
            prompt,
            if area.is_empty() { inset(app.layout.header.union(app.layout.scene)) } else { area },
            buffer,
        );
    }
    if let Some(line) = recording_line(app) {
        line.render(row(area, 0), buffer);
        area = row(area, 1);
    }
    if let Some(notice) = &app.notice {
        let style = if notice.is_warning { ColourRole::Alert.style() } else { Style::new() };
        // A notice must be read whole, so a long one rises into the scene, above any recording line.
        let rows = textwrap::wrap(&notice.text, usize::from(area.width).max(1)).len() as u16;
        if rows > area.height {
            let (scene, rows) =
                (app.layout.scene.union(app.layout.panel), rows.min(app.layout.scene.height));
            area = Area { y: scene.bottom() - rows, height: rows, ..scene };
            Clear.render(area, buffer);
            area = inset(area);
        }
        draw_wrapped(&notice.text, style, area, buffer);
    } else if let Some(mark) =
        app.timeline().replay().caption(app.world().frame()).filter(|_| app.recorder.is_none())
    {
        draw_wrapped(
            &printable(&mark.text[..mark.text.floor_char_boundary(8192)]),
            ColourRole::Accent.style().bold(),
            area,
            buffer,
        );
    }
}

fn recording_line(app: &App) -> Option<Line<'static>> {
    let (recorder, world) = (app.recorder.as_ref()?, app.world());
    let (text, style) = if let Some(pencil) = app.pencil() {
        let under = if world.terrain().is_land(pencil.at) { "land" } else { "air" };
        (
            format!(
                "Pencil, {} px, on {under} at {}. Enter adds land and x removes it.",
                pencil.size_px, pencil.at
            ),
            Style::new(),
        )
    } else if app.is_aiming() {
        match world.refusal_of(&recorder.aim) {
            Some(refusal) => (
                format!("Space can't release: {}.", words::refusal(refusal)),
                ColourRole::Alert.style(),
            ),
            None => (
                format!("Space releases: {}.", words::action(&Action::Release(recorder.aim))),
                Style::new(),
            ),
        }
    } else {
        match world
            .space_goes_to()
            .map(|animal| (words::who(animal.actor()), SpaceOutcome::of(world, animal.id)))
        {
            Some((who, SpaceOutcome::Reverse)) => {
                (format!("Space now would reverse {who}!"), ColourRole::Lit.style())
            }
            Some((who, outcome)) => {
                (format!("Space goes to {who}, and would {}.", outcome.words()), Style::new())
            }
            None => ("Space does nothing for this animal; a aims another.".into(), Style::new()),
        }
    };
    Some(Line::from_iter([Span::styled("● ", ColourRole::Alert), Span::styled(text, style.bold())]))
}

fn draw_prompt(prompt: &Prompt, area: Area, buffer: &mut Buffer) {
    Clear.render(row(area, 0).union(row(area, 1)), buffer);
    let question = format!("{}: ", prompt.question);
    let (before, after) = (printable(&prompt.before), printable(&prompt.after));
    let room = usize::from(area.width).saturating_sub(question.width() + 2);
    // The end of a long text is what is being typed.
    let mut start = before.floor_char_boundary(before.len().saturating_sub(4 * room));
    while before[start..].width() > room {
        start = before.ceil_char_boundary(start + 1);
    }
    let (under_cursor, rest) = after.split_at(after.ceil_char_boundary(after.len().min(1)));
    let cursor = Span::raw(if under_cursor.is_empty() { " " } else { under_cursor }).reversed();
    Line::from_iter([
        Span::styled(question, ColourRole::Accent).bold(),
        Span::raw(&before[start..]),
        cursor,
        Span::raw(rest),
    ])
    .render(row(area, 0), buffer);
    match &prompt.complaint {
        Some(complaint) => draw_wrapped(complaint, ColourRole::Alert, row(area, 1), buffer),
        None => draw_wrapped(&prompt.advice, ColourRole::Muted, row(area, 1), buffer),
    };
}

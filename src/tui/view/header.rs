//! The top line: what is open, and what is going on in the background.

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use super::{clipped, inset};
use crate::file::printable;
use crate::replay::Verdict;
use crate::scene::ColourRole;
use crate::tui::app::App;

pub fn draw(app: &App, buffer: &mut Buffer) {
    let (area, replay) = (inset(app.layout.header), app.timeline().replay());
    let status = status(app);
    let mut left = Line::default();
    if app.recorder.is_some() {
        left.extend([Span::styled(" ● REC ", ColourRole::Lit).bold(), Span::raw(" ")]);
    }
    let room = usize::from(area.width).saturating_sub(status.width() + left.width() + 2);
    let title = match (replay.title.as_str(), app.document.is_new_take()) {
        ("", true) => "New take".into(),
        ("", false) => app.document.name(),
        (title, _) => printable(&title[..title.floor_char_boundary(4 * room + 4)]).into_owned(),
    };
    let title = clipped(&title, room);
    let details = [
        format!(" · {} · seed {}", printable(&replay.map.name()), replay.seed),
        format!(" · seed {}", replay.seed),
    ];
    let details = details
        .into_iter()
        .find(|details| title.width() + details.width() <= room)
        .unwrap_or_default();
    left.extend([Span::raw(title).bold(), Span::styled(details, ColourRole::Muted)]);
    left.render(area, buffer);
    status.right_aligned().render(area, buffer);
}

fn status(app: &App) -> Line<'static> {
    let camera = &app.stage.follower.camera;
    let verdict = app.tasks.verdict.map(|verdict| match verdict {
        Verdict::MapChanged => ("map changed".into(), ColourRole::Alert),
        Verdict::Differs { frame, .. } => {
            (format!("differs from frame {frame}"), ColourRole::Alert)
        }
        Verdict::InputsEdited | Verdict::Same { .. } => {
            ("edited by hand".into(), ColourRole::Muted)
        }
    });
    let indexing = app.timeline().indexed_up_to().map(|frame| {
        ("indexing", (u64::from(frame) * 100 / u64::from(app.last_frame().max(1))).min(99))
    });
    let notes = [
        indexing
            .or(app.tasks.status())
            .map(|(doing, percent)| (format!("{doing} {percent}%"), ColourRole::Accent)),
        verdict,
        (app.dropping_pictures && app.playback.is_playing())
            .then(|| ("slow link".into(), ColourRole::Muted)),
        (!app.access().may_write()).then(|| ("read-only".into(), ColourRole::Muted)),
        app.document.is_unsaved().then(|| ("unsaved".into(), ColourRole::Accent)),
        (!camera.follows).then(|| ("f follows".into(), ColourRole::Muted)),
        Some((format!("zoom {}", camera.view.zoom), ColourRole::Muted)),
    ];
    notes
        .into_iter()
        .flatten()
        .map(|(text, colour)| Span::styled(format!("  {text}"), colour))
        .collect()
}

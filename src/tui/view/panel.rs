//! The side panel: the inspector, the reason, the list and the minimap.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::{draw_lines, draw_wrapped, put, rule};
use crate::analysis::{SpaceOutcome, words};
use crate::file::count;
use crate::scene::ColourRole;
use crate::sim::{Animal, FRAMES_PER_SECOND, Vector};
use crate::tui::app::{App, Panel, Row, Tense};

pub fn draw(app: &App, buffer: &mut Buffer) {
    let layout = &app.layout;
    if !layout.panel.is_empty() {
        layout.panel.rows().for_each(|row| put(buffer, row.x, row.y, '│', ColourRole::Muted));
    }
    draw_lines(
        app.subject()
            .filter(|_| !app.is_aiming())
            .map_or_else(|| describe_world(app), |animal| describe(app, animal)),
        layout.inspector,
        buffer,
    );
    draw_reason(app, layout.why, buffer);

    let is_inputs = matches!(app.panel, Panel::Inputs { .. });
    rule(
        &if is_inputs {
            count(app.timeline().replay().inputs.len(), "input")
        } else {
            "events".into()
        },
        layout.list,
        buffer,
    );
    draw_lines(
        app.listing.rows.iter().map(|row| list_line(row, app.listing.frame_columns, is_inputs)),
        layout.list_rows(),
        buffer,
    );

    Clear.render(layout.minimap, buffer);
    rule("map", layout.minimap, buffer);
    app.stage.minimap.render(layout.minimap_picture(), buffer);
}

fn describe(app: &App, animal: &Animal) -> Vec<Line<'static>> {
    let (Vector { x, y }, tenths) =
        (animal.speed(), (animal.fuse_frames * 10).div_ceil(FRAMES_PER_SECOND));
    let motion = words::motion(animal, animal.in_walk_mode(app.world().terrain()));
    let outcome = SpaceOutcome::of(app.world(), animal.id);
    vec![
        Line::from_iter([
            Span::styled(words::who(animal.actor()), ColourRole::Animal(animal.kind)).bold(),
            Span::raw(format!(", {motion}")),
        ]),
        Line::from(format!("at {:<11} facing {}", animal.at().to_string(), animal.facing.name())),
        Line::from(format!("v {x:+.2} {y:+.2}  fuse {}.{} s", tenths / 10, tenths % 10)),
        Span::styled(
            format!("Space would {}", outcome.words()),
            if outcome == SpaceOutcome::Reverse { ColourRole::Lit } else { ColourRole::Muted },
        )
        .into(),
    ]
}

fn describe_world(app: &App) -> Vec<Line<'static>> {
    let heading =
        match app.recorder.as_ref().filter(|_| app.is_aiming()).map(|recorder| recorder.aim) {
            Some(aim) => vec![
                Line::from_iter([
                    Span::raw("aiming: "),
                    Span::styled(aim.kind.name(), ColourRole::Animal(aim.kind)).bold(),
                ]),
                Line::from(format!("at {:<11} facing {}", aim.at.to_string(), aim.facing.name())),
            ],
            None => vec![Line::styled("no animal is out", ColourRole::Muted)],
        };
    let health = app
        .world()
        .targets()
        .iter()
        .take(24)
        .map(|target| if target.drowned { "drowned".into() } else { target.hp.to_string() });
    let health = health.collect::<Vec<String>>().join(", ");
    heading
        .into_iter()
        .chain((!health.is_empty()).then(|| Line::styled(format!("hp {health}"), ColourRole::Worm)))
        .collect()
}

fn draw_reason(app: &App, area: Area, buffer: &mut Buffer) {
    let mut text = area.intersection(Area { y: area.y + 1, ..area });
    let Some((frame, reason)) = app.insight.reason() else {
        rule("why", area, buffer);
        let words = match app.subject() {
            Some(animal) if animal.has_probes() => {
                "Nothing has decided anything yet. It hops when its near or far probe touches land."
            }
            Some(_) => "It has no probes: it walks until the ground ends or a wall stops it.",
            None => "Go to a frame with an animal in it.",
        };
        draw_wrapped(words, ColourRole::Muted, text, buffer);
        return;
    };
    rule(&format!("why, at frame {frame}"), area, buffer);
    let used = draw_wrapped(&reason.sentence, Style::new(), text, buffer);
    (text.y, text.height) = (text.y + used, text.height - used);
    draw_wrapped(&reason.chance, ColourRole::Accent, text, buffer);
}

fn list_line(row: &Row, frame_columns: usize, is_selection: bool) -> Line<'_> {
    let style = match row.tense {
        Tense::Present if is_selection => Style::new().reversed(),
        Tense::Present => Style::new().bold(),
        Tense::Past => Style::new(),
        Tense::Future => ColourRole::Muted.style(),
    };
    let (marker, frame) = match (row.starts_entry, row.tense) {
        (false, _) => (" ", String::new()),
        (true, Tense::Present) => ("►", row.frame.to_string()),
        (true, _) => (" ", row.frame.to_string()),
    };
    let frame = Span::styled(
        format!("{frame:>frame_columns$} "),
        row.kind.map_or(ColourRole::Muted, ColourRole::Animal),
    );
    Line::from_iter([Span::raw(marker), frame, Span::styled(row.text.as_str(), style)])
}

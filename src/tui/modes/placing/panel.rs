//! The list of worms, mines and drums.

use ratatui::style::Style;
use ratatui::text::Line;

use super::piece::Piece;
use super::worms::shown_hp;
use crate::analysis::words::capitalised;
use crate::replay::Replay;
use crate::scene::ColourRole;
use crate::sim::Side;
use crate::tui::keys::argument::PieceKind;
use crate::tui::keys::{Hint, Rows, Worms};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;

/// The columns of a worm's row that follow its name.
const FIGURE_COLUMNS: usize = 15;

pub fn draw(replay: &Replay, selected: Piece, adds: PieceKind, page: &mut Page) {
    page.text("A click adds a", Style::new().bold());
    let button = |kind: PieceKind| {
        Hint::new(Worms::Kind(kind), capitalised(kind.name())).primary_if(kind == adds)
    };
    page.buttons(PieceKind::ALL.map(button));
    page.skip(1);

    let rows = page.height().max(1);
    let selected_row = Piece::all(replay).position(|piece| piece == selected);
    let first = selected_row.unwrap_or(0) / rows * rows;
    for (row, piece) in Piece::all(replay).enumerate().skip(first).take(rows) {
        let (text, colour) = describe(replay, piece, page.width());
        let colour = if piece == selected { ColourRole::Selected } else { colour };
        let line = Line::styled(padded(&text, page.width()), colour);
        page.clickable(Rows::clicked(row), |page| page.line(line));
    }
    page.skip(selected_row.is_some().into());
    page.text(advice(replay, adds), ColourRole::Muted);
}

fn describe(replay: &Replay, piece: Piece, columns: usize) -> (String, ColourRole) {
    let name = piece.name(replay);
    if piece.kind != PieceKind::Worm {
        return (capitalised(&name), ColourRole::Muted);
    }
    let worm = &replay.worms[piece.index];
    let name = padded(&name, columns.saturating_sub(FIGURE_COLUMNS));
    let colour = match worm.side {
        Side::Enemy => ColourRole::Worm,
        Side::Friend => ColourRole::Friend,
        Side::Me => ColourRole::Me,
    };
    (format!("{name} {:>4} hp {}", shown_hp(worm), worm.side.name()), colour)
}

fn advice(replay: &Replay, adds: PieceKind) -> &'static str {
    match adds {
        PieceKind::MINE => "A worm that comes within 48 px lights a mine. Animals don't.",
        PieceKind::DRUM => "Any blast that reaches a drum sets it off.",
        _ if replay.worms.is_empty() => "A worm lands on the ground under your click.",
        _ if replay.me().is_none() => {
            "Make your own worm Me, and its team-mates friends. Harm to them then counts against a shot."
        }
        _ => "Shots start from Me, or from ground that it can walk to.",
    }
}

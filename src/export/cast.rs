//! asciicast v2: a header line, then a line of terminal output for each picture.

use std::io::Write;

use serde_json::json;

use super::request::Export;
use super::span::{Film, Span};
use super::text::TextScreen;
use crate::ansi::{Abilities, Colours, Glyphs, Painter};
use crate::file::{Result, printable};
use crate::job::Progress;
use crate::rgb::Rgb;
use crate::timeline::Playhead;

const USUAL_CELLS: (u16, u16) = (100, 30);

pub fn write(export: &Export, span: Span, out: &mut impl Write, progress: &Progress) -> Result<()> {
    let replay = export.timeline.replay();
    let mut screen = TextScreen::new(export);
    let player = Abilities { background: Some(Rgb::BLACK), ..Abilities::of(Colours::Many) };
    screen.appearance = player.appearance(Glyphs::Braille, false);
    let (columns, rows) = match &export.follower {
        Some(follower) => screen.cells_around(follower.camera.view.size, replay),
        None => export.size.unwrap_or(USUAL_CELLS),
    };
    let columns = columns.clamp(1, 1000);
    let rows = rows.clamp(1, 500);
    let header = json!({
        "version": 2, "width": columns, "height": rows, "title": printable(&replay.title),
        "env": { "TERM": "xterm-256color" },
    });
    writeln!(out, "{header}")?;
    let painter = Painter::for_terminal(player, Glyphs::Braille);
    let mut cast = Cast { out, screen, painter, columns, rows, output: "\x1b[?25l".into(), end: 0 };
    span.play(&export.timeline, &mut cast, progress)?;
    cast.output = format!("\x1b[m\x1b[{rows};1H\x1b[?25h");
    cast.show(cast.end, cast.end)
}

struct Cast<W> {
    out: W,
    screen: TextScreen,
    painter: Painter,
    columns: u16,
    rows: u16,
    output: String,
    end: u32,
}

impl<W: Write> Film for Cast<W> {
    const SHORTEST_CENTISECONDS: u32 = 2;

    fn draw(&mut self, playhead: &Playhead) -> u32 {
        self.painter.paint(&self.screen.draw(playhead, self.columns, self.rows), &mut self.output);
        self.screen.composer.next_change(playhead)
    }

    fn show(&mut self, from: u32, until: u32) -> Result<()> {
        self.end = until;
        let event = json!([f64::from(from) / 100.0, "o", std::mem::take(&mut self.output)]);
        Ok(writeln!(self.out, "{event}")?)
    }
}

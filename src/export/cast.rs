//! asciicast v2: a header line, then a line of terminal output for each picture.

use std::io::Write;

use serde_json::json;

use super::{FINAL_HOLD_CENTISECONDS, Span, TextScreen};
use crate::file::{Result, printable};
use crate::job::Progress;
use crate::scene::{Colours, Glyphs, Painter};
use crate::timeline::Playhead;

pub fn write_cast(
    playhead: &mut Playhead,
    span: Span,
    (columns, rows): (u16, u16),
    out: &mut impl Write,
    progress: &Progress,
) -> Result<()> {
    let title = printable(&playhead.timeline().replay().title);
    writeln!(
        out,
        "{}",
        json!({ "version": 2, "width": columns, "height": rows, "title": title, "env": { "TERM": "xterm-256color" } })
    )?;
    let mut emit = |centiseconds: u32, output: &str| {
        writeln!(out, "{}", json!([f64::from(centiseconds) / 100.0, "o", output]))
    };

    let (mut screen, mut painter) =
        (TextScreen::default(), Painter::new(Colours::Many, Glyphs::Braille));
    let (mut output, mut end) = (String::from("\x1b[?25l"), 0);
    progress.expect(span.pictures(2).count() as u64);
    for (frame, time) in span.pictures(2) {
        playhead.seek(frame);
        painter.paint(&screen.draw(playhead, columns, rows), &mut output);
        emit(time, &std::mem::take(&mut output))?;
        end = time;
        progress.advance();
    }
    Ok(emit(end + FINAL_HOLD_CENTISECONDS, &format!("\x1b[m\x1b[{rows};1H\x1b[?25h"))?)
}

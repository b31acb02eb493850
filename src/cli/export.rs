use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::args::{Force, ReplayName, size};
use super::console;
use crate::export::{self, Span};
use crate::file::{self, Error, Result};
use crate::timeline::{Address, Timeline};

const PICTURE_PX: (u16, u16) = (720, 414);
const CAST_CELLS: (u16, u16) = (100, 30);

/// Write a replay as an animated GIF, a PNG or an asciicast
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ruminate export take.ron take.gif --from 100 --to 400 --speed 0.5
  ruminate export take.ron paths.png               the whole run, with its paths drawn
  ruminate export take.ron turn.png --frame 40     one frame
  ruminate export tour tour.cast                   for `asciinema play`")]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// The .gif, .png or .cast to write
    #[arg(value_name = "OUT", value_parser = PathBufValueParser::new().try_map(with_format))]
    output: (PathBuf, Format),
    /// The first frame, or a time such as 0:24.68
    #[arg(long, value_name = "N", default_value = "0")]
    from: Address,
    /// The last frame [default: the replay's]
    #[arg(long, value_name = "N")]
    to: Option<Address>,
    /// Only this frame
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "to"])]
    frame: Option<Address>,
    /// From 1/16 to 32 times real time
    #[arg(long, default_value = "1", value_parser = speed)]
    speed: f64,
    /// In pixels [default: 720x414, or the map's for a whole run]; for a cast, in cells [default: 100x30]
    #[arg(long, value_parser = size::<4096, 4096>)]
    size: Option<(u16, u16)>,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy)]
enum Format {
    Gif,
    Png,
    Cast,
}

fn with_format(path: PathBuf) -> Result<(PathBuf, Format), &'static str> {
    match file::extension(&path).as_str() {
        "gif" => Ok((path, Format::Gif)),
        "png" => Ok((path, Format::Png)),
        "cast" => Ok((path, Format::Cast)),
        _ => Err("the name must end in .gif, .png or .cast"),
    }
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let text = text.trim_end_matches(['x', '×']);
    let (above, below) = text.split_once('/').unwrap_or((text, "1"));
    let speed = above
        .parse::<f64>()
        .ok()
        .zip(below.parse::<f64>().ok())
        .map(|(above, below)| above / below);
    speed
        .filter(|speed| (1.0 / 16.0..=32.0).contains(speed))
        .ok_or("give a speed from 1/16 to 32, such as 0.5 or 2")
}

impl Args {
    pub fn run(self) -> Result<()> {
        let timeline = Timeline::new(self.replay.load()?);
        timeline.index_all();
        let last = timeline.last_frame();
        let from = self.frame.unwrap_or(self.from).resolve(0, last);
        let to = self.frame.or(self.to).map_or(last, |to| to.resolve(from, last));
        if from > to.min(last) {
            let cause = if from > last {
                format!("the replay ends at frame {last}, before frame {from}")
            } else {
                format!("--from {from} is after --to {to}")
            };
            return Err(Error::new(cause).in_file(self.replay.name.display()));
        }

        let (span, (path, format), pixels) = (
            Span { from, to: to.min(last), speed: self.speed },
            self.output,
            self.size.unwrap_or(PICTURE_PX),
        );
        let mut playhead = crate::timeline::Playhead::new(timeline, from);
        let one_frame = self.frame.is_some() || (self.to.is_some() && from == to);
        console::with_progress("exporting", |progress| {
            file::write_with(&path, self.force.replace(), |out| match format {
                Format::Gif => export::write_gif(&mut playhead, span, pixels, out, progress),
                Format::Png if one_frame => {
                    export::write_frame_png(&mut playhead, from, pixels, out)
                }
                Format::Png => export::write_run_png(&mut playhead, span, self.size, out, progress),
                Format::Cast => {
                    let (columns, rows) = self.size.unwrap_or(CAST_CELLS);
                    export::write_cast(
                        &mut playhead,
                        span,
                        (columns.clamp(1, 1000), rows.clamp(1, 500)),
                        out,
                        progress,
                    )
                }
            })
        })?;
        console::wrote(&path);
        Ok(())
    }
}

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::args::{Force, ReplayName, size};
use super::console;
use crate::export::{Export, ExportFormat, FrameSpan};
use crate::file::{Error, Result, is_standard_output, printable};
use crate::puzzle::{Puzzle, without_answer};
use crate::replay::Replay;
use crate::scene::View;
use crate::sim::Rect;
use crate::timeline::{Address, Timeline};

/// Write a replay as a web page, an animated GIF, a PNG or a terminal recording
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ruminate export take.ron take.html               a page that anyone can scrub
  ruminate export take.ron take.gif --from 100 --to 400 --speed 0.5
  ruminate export take.ron paths.png               the whole run, with its paths drawn
  ruminate export take.ron turn.png --frame 40     one frame
  ruminate export take.ron all.gif --all-takes --why
  ruminate export probes hop.png --frame 20 --why --crop 60,120,140,90
  ruminate export tour tour.cast                   for `asciinema play`")]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// The .html, .gif, .png or .cast to write
    #[arg(value_name = "OUT", value_parser = PathBufValueParser::new().try_map(with_format))]
    output: PathBuf,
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
    /// Only this part of the map: its left, top, width and height in pixels
    #[arg(long, value_name = "X,Y,W,H", value_parser = crop, allow_hyphen_values = true)]
    crop: Option<Rect>,
    /// Draw the probes, the deciding pixel with its distance and height, and the hop; give the reason
    #[arg(long)]
    why: bool,
    /// Play the other tries too, as named ghosts
    #[arg(long = "all-takes")]
    all_tries: bool,
    #[command(flatten)]
    force: Force,
}

fn with_format(path: PathBuf) -> Result<PathBuf, &'static str> {
    if is_standard_output(&path) {
        return Err("a file's name tells the format, so an export can't go to standard output");
    }
    ExportFormat::of(&path).map(|_| path).ok_or(ExportFormat::ADVICE)
}

fn crop(text: &str) -> Result<Rect, &'static str> {
    const FURTHEST_PX: i32 = 65_536;
    let numbers: Option<Vec<i32>> = text.split(',').map(|it| it.trim().parse().ok()).collect();
    let Some(&[x, y, width, height]) = numbers.as_deref() else {
        return Err("give the left, the top, the width and the height, as in 100,50,320,180");
    };
    if width < 1 || height < 1 {
        return Err("the width and the height must be at least 1");
    }
    if [x, y, width, height].iter().any(|px| !(-FURTHEST_PX..=FURTHEST_PX).contains(px)) {
        return Err("no number may be beyond 65536");
    }
    Ok(Rect::of_size(width, height).moved(x, y))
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

/// A puzzle keeps its answer to itself, unless a try is asked for by name.
pub(super) fn load_for_show(name: &ReplayName) -> Result<Replay> {
    let replay = name.load()?;
    if name.try_.try_.is_some() || Puzzle::of(&replay).is_none() {
        return Ok(replay);
    }
    console::say(format_args!(
        "note: this is a puzzle, so only its scene is shown; `--take {}` shows its answer",
        printable(&replay.try_)
    ));
    Ok(without_answer(&replay))
}

impl Args {
    pub fn run(self) -> Result<()> {
        let replay = load_for_show(&self.replay)?;
        if self.crop.is_some_and(|crop| !crop.overlaps(View::stage(&replay.terrain))) {
            let terrain = &replay.terrain;
            let cause = format!(
                "--crop is outside the map, which is {}x{}",
                terrain.width(),
                terrain.height()
            );
            return Err(Error::new(cause).in_file(self.replay.name.display()));
        }
        let others = replay.all_tries().skip(1).filter(|_| self.all_tries);
        let ghosts = others.map(|try_| (try_.name.clone(), Timeline::new(replay.playing(try_))));
        let mut export = Export {
            speed: self.speed,
            size: self.size,
            shows_why: self.why,
            crop: self.crop,
            ghosts: ghosts.collect(),
            ..Export::new(Timeline::new(replay))
        };
        let last = export.last_frame();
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

        let is_one_frame = self.frame.is_some() || (self.to.is_some() && from == to);
        export.frames =
            if is_one_frame { FrameSpan::One(from) } else { FrameSpan::Between(from, to) };
        let warnings = console::with_progress("exporting", |progress| {
            export.write(&self.output, self.force.replace(), progress)
        })?;
        console::warn(&self.output, &warnings);
        console::wrote(&self.output);
        Ok(())
    }
}

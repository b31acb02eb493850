use std::cell::Cell;
use std::io::{self, Write};

use ratatui::backend::CrosstermBackend;
use ratatui::style::Color;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{Canvas, Points};
use ratatui::{Terminal, TerminalOptions, Viewport};
use ruminate::internals::{Headless, Point, Rect, Replay, Run};

use crate::measure::{percentile, report, seconds};
use crate::scenes;

const FRAMES: usize = 1000;
const ROUNDS: usize = 5;

pub fn run() {
    let replay = scenes::hopping_sheep();
    for (name, whole_map, target) in [("1:1", false, 3), ("whole map", true, 30)] {
        // In turns, so that a busy moment on the machine hits both.
        let rounds: Vec<_> =
            (0..ROUNDS).map(|_| (ours(&replay, whole_map), stock(&replay, whole_map))).collect();
        let median = |pick: fn(&(Cost, Cost)) -> f64| {
            percentile(rounds.iter().map(pick).collect(), 50) * 1e6
        };
        let (ours, stock) = (median(|round| round.0.seconds), median(|round| round.1.seconds));
        report(
            &format!("time a picture, {name}"),
            format!("{ours:.0} µs, 1/{:.1} of {stock:.0}", stock / ours),
            &format!("1/{target} of stock"),
        );
        let target = if whole_map { "" } else { "300 or fewer" };
        report(
            &format!("bytes a picture, {name}"),
            format!("{} (stock: {})", rounds[0].0.bytes, rounds[0].1.bytes),
            target,
        );
    }
    let mut paused = Headless::new(replay, 200, 50);
    paused.picture();
    report(
        "bytes in a minute paused",
        (0..3000).map(|_| paused.wait(20).picture().len()).sum::<usize>(),
        "0",
    );
}

/// The mean for a picture, the first included.
struct Cost {
    seconds: f64,
    bytes: usize,
}

/// The whole viewer: the simulation, the camera, every panel, and the escape codes.
fn ours(replay: &Replay, whole_map: bool) -> Cost {
    let mut viewer = Headless::new(replay.clone(), 200, 50);
    // Zooming in and out again holds the zoom at 1:1.
    viewer.keys(if whole_map { "0 " } else { "zZ " });
    let mut bytes = 0;
    let seconds = seconds(|| {
        (0..FRAMES).for_each(|_| bytes += viewer.wait(20).picture().len() + Headless::FRAMING_BYTES)
    });
    Cost { seconds: seconds / FRAMES as f64, bytes: bytes / FRAMES }
}

struct Counter<'a>(&'a Cell<usize>);

impl Write for Counter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.set(self.0.get() + bytes.len());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// `Canvas` with `Points`, the camera on the animal, and no panels. To be fair to it, the land's
/// points are listed beforehand, only those in view are handed over, and the simulation is free.
fn stock(replay: &Replay, whole_map: bool) -> Cost {
    let terrain = &replay.terrain;
    let plot = |point: Point| (f64::from(point.x), -f64::from(point.y));
    let row = |y: i32| {
        Rect { top: y, bottom: y, ..terrain.bounds() }
            .points()
            .filter(|&point| terrain.is_land(point))
            .map(plot)
            .collect()
    };
    let rows: Vec<Vec<(f64, f64)>> = (0..terrain.height()).map(row).collect();
    let mut masks = Vec::new();
    Run::watch(replay, replay.seed, |world, _| {
        masks.extend(world.animals().first().map(|sheep| sheep.mask()))
    });

    let bytes = Cell::new(0);
    let options =
        TerminalOptions { viewport: Viewport::Fixed(ratatui::layout::Rect::new(0, 0, 200, 50)) };
    let mut terminal =
        Terminal::with_options(CrosstermBackend::new(Counter(&bytes)), options).unwrap();
    let seconds = seconds(|| {
        for mask in &masks[..FRAMES] {
            let seen = if whole_map {
                terrain.bounds()
            } else {
                Rect::standing(mask.centre().moved(0, 100), 399, 200)
            };
            let (left, right) = (f64::from(seen.left), f64::from(seen.right));
            let canvas = Canvas::default()
                .marker(Marker::Braille)
                .x_bounds([left, right])
                .y_bounds([-f64::from(seen.bottom), -f64::from(seen.top)]);
            let canvas = canvas.paint(|context| {
                for row in &rows[seen.top.max(0) as usize..rows.len().min(seen.bottom as usize + 1)]
                {
                    let coords = &row[row.partition_point(|point| point.0 < left)
                        ..row.partition_point(|point| point.0 <= right)];
                    context.draw(&Points { coords, color: Color::Green });
                }
                context.draw(&Points {
                    coords: &mask.points().map(plot).collect::<Vec<_>>(),
                    color: Color::White,
                });
            });
            terminal.draw(|frame| frame.render_widget(canvas, frame.area())).unwrap();
        }
    });
    Cost { seconds: seconds / FRAMES as f64, bytes: bytes.get() / FRAMES }
}

use std::cell::Cell;
use std::hint::black_box;
use std::io::{self, Write};

use ratatui::backend::{Backend, CrosstermBackend};
use ratatui::buffer::Buffer;
use ratatui::style::Color;
use ratatui::symbols::Marker;
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{Canvas, Points};
use ratatui::{Terminal, TerminalOptions, Viewport};
use ruminate::internals::{
    Abilities, Colours, Glyphs, Headless, LandCache, Painter, Pen, Playhead, Point, Rect, Replay,
    Run, Scene, Scenery, Size, Timeline, Trails, View, Zoom,
};

use crate::measure::{median_seconds, percentile, report, seconds};
use crate::scenes;

const FRAMES: usize = 1000;
const ROUNDS: usize = 5;
/// Fewer than the frames, since all are kept in memory.
const SCREENS: usize = 400;
const WINDOW: ratatui::layout::Rect = ratatui::layout::Rect::new(0, 0, 200, 50);

pub fn run() {
    let replay = scenes::in_colour(scenes::hopping_sheep());
    println!(
        "  The whole viewer against a stock Canvas that fills the window and recentres on every"
    );
    println!("  frame. Most of the difference in bytes is the camera's, which holds still.");
    println!("  Ours is in 24-bit colour on a detailed map; stock has one colour.");
    for (name, whole_map) in [("1:1", false), ("whole map", true)] {
        // In turns, so that a busy moment on the machine hits both.
        let rounds: Vec<_> =
            (0..ROUNDS).map(|_| (ours(&replay, whole_map), stock(&replay, whole_map))).collect();
        let median = |pick: fn(&(Cost, Cost)) -> f64| {
            percentile(rounds.iter().map(pick).collect(), 50) * 1e6
        };
        let ours = median(|round| round.0.seconds);
        let stock = median(|round| round.1.seconds);
        report(
            &format!("time a screen, {name}"),
            format!("{ours:.0} µs, 1/{:.1} of {stock:.0}", stock / ours),
            "1/4 of stock",
        );
        let target = if whole_map { "" } else { "400 or fewer" };
        report(
            &format!("bytes a screen, {name}"),
            format!("{} (stock: {})", rounds[0].0.bytes, rounds[0].1.bytes),
            target,
        );
    }
    let mut paused = viewer_of(&replay);
    paused.paint();
    report(
        "bytes in a minute paused",
        (0..3000).map(|_| paused.wait(20).paint().len()).sum::<usize>(),
        "0",
    );
    println!("  The viewer's own screens, through `ansi` and through ratatui's backend.");
    compare_writers("playing at 1:1", &screens(&replay, "zZ ", |viewer, _| _ = viewer.wait(20)));
    let jump = |viewer: &mut Headless, n: usize| _ = viewer.keys(&format!("g{}\n", n * 379 % 1000));
    compare_writers("jumping about", &screens(&replay, "zZ", jump));
    compare_writers("unchanged", &screens(&replay, "zZ", |_, _| {}));
    println!("  The scene alone, at 200x50.");
    scene_costs(replay);
}

fn terminal() -> Abilities {
    Abilities::of(Colours::True)
}

fn viewer_of(replay: &Replay) -> Headless {
    Headless::new(replay.clone(), WINDOW.width, WINDOW.height).on_terminal(terminal())
}

fn screens(replay: &Replay, keys: &str, mut next: impl FnMut(&mut Headless, usize)) -> Vec<Buffer> {
    let mut viewer = viewer_of(replay);
    viewer.keys(keys);
    let screen = |number| {
        next(&mut viewer, number);
        viewer.paint();
        viewer.buffer().clone()
    };
    (0..SCREENS).map(screen).collect()
}

/// Each finds what differs from the last screen and writes it. The first screen isn't counted.
fn compare_writers(doing: &str, screens: &[Buffer]) {
    let cost = |seconds: f64, bytes: usize| {
        let count = screens.len() - 1;
        Cost { seconds: seconds / count as f64, bytes: bytes / count }
    };
    let ours = || {
        let mut painter = Painter::for_terminal(terminal(), Glyphs::Braille);
        let mut out = String::new();
        painter.paint(&screens[0], &mut String::new());
        let seconds =
            seconds(|| screens[1..].iter().for_each(|next| painter.paint(next, &mut out)));
        cost(seconds, out.len())
    };
    let theirs = || {
        let bytes = Cell::new(0);
        let mut backend = CrosstermBackend::new(Counter(&bytes));
        let seconds = seconds(|| {
            for pair in screens.windows(2) {
                backend.draw(pair[0].diff(&pair[1]).into_iter()).unwrap();
            }
        });
        cost(seconds, bytes.get())
    };
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..ROUNDS).map(|_| (ours(), theirs())).unzip();
    let [ours, theirs] = [ours, theirs].map(|rounds| {
        let median = percentile(rounds.iter().map(|round| round.seconds).collect(), 50);
        format!("{} B, {:.0} µs", rounds[0].bytes, median * 1e6)
    });
    report(&format!("a screen, {doing}"), ours, &format!("ratatui: {theirs}"));
}

fn scene_costs(sheep: Replay) {
    let micros = |seconds: f64| format!("{:.0} µs", seconds * 1e6);
    let playhead = Playhead::new(Timeline::new(sheep), 500);
    let terrain = playhead.world().terrain();
    let scenery = Scenery::new(playhead.timeline().replay(), terrain);
    let appearance = terminal().appearance(Glyphs::Braille, false);
    let size = Size::of_cells(200, 50);
    let near = View::centred(Point::new(300, 500), Zoom::ONE_TO_ONE, size);
    for (name, view) in [("1:1", near), ("whole map", View::showing(terrain.bounds(), size))] {
        for (kind, scenery) in [("own colours", scenery), ("painted", Scenery::bare(terrain))] {
            let painting = median_seconds(21, || {
                black_box(LandCache::default().grid(scenery, view, appearance))
            });
            report(&format!("the land for a new view, {name}, {kind}"), micros(painting), "");
        }
    }

    let hour = Timeline::new(scenes::busy(scenes::cavern(), 18_000));
    hour.index_all();
    let trails = (0..18_000).step_by(179).map(|frame| {
        let playhead = Playhead::new(hour.clone(), frame);
        seconds(|| Trails::around(&playhead))
    });
    report("trails after a jump in a busy replay", micros(percentile(trails.collect(), 50)), "");

    let playhead = Playhead::new(Timeline::new(scenes::crowd()), 200);
    let world = playhead.world();
    let trails = Trails::around(&playhead);
    let near = View::centred(Point::new(900, scenes::GROUND_Y - 20), Zoom::ONE_TO_ONE, size);
    let whole = View::showing(world.terrain().bounds(), size);
    for (name, view) in [("1:1", near), ("whole map", whole)] {
        let mut land = LandCache::default();
        let mut buffer = Buffer::empty(WINDOW);
        let drawing = median_seconds(21, || {
            let mut grid = land.grid(Scenery::bare(world.terrain()), view, appearance);
            Scene::of(world, &trails.paths).draw(&mut Pen { canvas: &mut grid, view });
            grid.render(WINDOW, &mut buffer);
        });
        report(
            &format!("1,000 gassing skunks and 1,000 worms, {name}"),
            micros(drawing),
            "a few ms",
        );
    }
}

/// The mean for a screen, the first included.
struct Cost {
    seconds: f64,
    bytes: usize,
}

/// The whole viewer: the simulation, the camera, every panel, and the escape codes.
fn ours(replay: &Replay, whole_map: bool) -> Cost {
    let mut viewer = viewer_of(replay);
    // Zooming in and out again holds the zoom at 1:1.
    viewer.keys(if whole_map { "0 " } else { "zZ " });
    let mut bytes = 0;
    let seconds = seconds(|| {
        for _ in 0..FRAMES {
            bytes += viewer.wait(20).paint().len() + Headless::FRAMING_BYTES;
        }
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
/// points are listed beforehand, one for each dot of the window; only those in view are handed over;
/// and the simulation is free.
fn stock(replay: &Replay, whole_map: bool) -> Cost {
    let terrain = &replay.terrain;
    let plot = |point: Point| (f64::from(point.x), -f64::from(point.y));
    let size = Size::of_cells(WINDOW.width, WINDOW.height);
    let whole = View::showing(terrain.bounds(), size);
    let px = if whole_map { whole.zoom.px } else { 1 };
    let row = |y: i32| {
        let corners = (0..terrain.width()).step_by(px as usize).map(|x| Point::new(x, y));
        let has_land = |at: &Point| terrain.touches_inside(Rect::of_size(px, px).moved(at.x, at.y));
        corners.filter(has_land).map(plot).collect()
    };
    let rows: Vec<Vec<(f64, f64)>> = (0..terrain.height()).step_by(px as usize).map(row).collect();
    let mut masks = Vec::new();
    Run::watch(replay, replay.seed, |world, _| {
        masks.extend(world.animals().first().map(|sheep| sheep.mask()))
    });

    let bytes = Cell::new(0);
    let options = TerminalOptions { viewport: Viewport::Fixed(WINDOW) };
    let mut terminal =
        Terminal::with_options(CrosstermBackend::new(Counter(&bytes)), options).unwrap();
    let seconds = seconds(|| {
        for mask in &masks[..FRAMES] {
            let seen = if whole_map {
                whole.area()
            } else {
                Rect::standing(mask.centre().moved(0, 100), 399, 200)
            };
            let left = f64::from(seen.left);
            let right = f64::from(seen.right);
            let canvas = Canvas::default()
                .marker(Marker::Braille)
                .x_bounds([left, right])
                .y_bounds([-f64::from(seen.bottom), -f64::from(seen.top)]);
            let canvas = canvas.paint(|context| {
                let end = rows.len().min((seen.bottom / px) as usize + 1);
                for row in &rows[(seen.top / px).max(0) as usize..end] {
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

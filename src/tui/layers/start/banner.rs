//! The picture at the top of the start screen and the course's list: the program's name as an
//! island, with the animals on it. Its map is made to fit the window, and is drawn like any
//! other.

use std::cell::RefCell;
use std::f64::consts::PI;

use crate::scene::{Appearance, ColourRole, LandCache, Pen, Scenery, Size, View, Zoom, draw_body};
use crate::sim::{Actor, Facing, Kind, Point, Rect, Terrain};
use crate::tui::widgets::page::Page;

/// The picture is measured in units, of which a lower-case letter is ten tall.
const STROKE: f64 = 2.8;
const GAP: f64 = 5.6;
/// The whole picture, with the sea at each side and the sky for the sheep.
const PICTURE_WIDTH: f64 = 112.0;
const PICTURE_HEIGHT: f64 = 31.0;
/// The height of the letters' tops.
const TOP: f64 = 10.0 + STROKE / 2.0;

/// Where each of the sheep's hops starts and ends. It is shown part of the way through the last.
const HOPS: [(f64, f64); 2] = [(4.0, 26.0), (33.0, 57.0)];
const HOP_HEIGHT: f64 = 8.0;
const SHOWN_AT: f64 = 0.62;
/// The animals that stand on the letters, and how far along.
const STANDING: [(Kind, f64, Facing); 2] =
    [(Kind::Skunk, 64.5, Facing::Left), (Kind::Cow, 89.0, Facing::Left)];

enum LetterStroke {
    /// From one point to another. Heights go up from the ground.
    Line((f64, f64), (f64, f64)),
    /// A centre, two radii, and the angles that it runs between, in half turns from the right.
    Arc((f64, f64), (f64, f64), (f64, f64)),
}
use LetterStroke::{Arc, Line};

/// Each letter's width and strokes.
#[rustfmt::skip]
const LETTERS: [(f64, &[LetterStroke]); 8] = [
    (5.0, &[Line((0.0, 0.0), (0.0, 10.0)), Arc((4.5, 5.5), (4.5, 4.5), (0.45, 1.0))]),
    (7.0, &[Line((0.0, 10.0), (0.0, 4.0)), Arc((3.5, 4.0), (3.5, 3.5), (1.0, 2.0)), Line((7.0, 10.0), (7.0, 0.0))]),
    (13.0, &[
        Line((0.0, 0.0), (0.0, 10.0)), Arc((3.25, 6.5), (3.25, 3.5), (0.0, 1.0)), Line((6.5, 6.5), (6.5, 0.0)),
        Arc((9.75, 6.5), (3.25, 3.5), (0.0, 1.0)), Line((13.0, 6.5), (13.0, 0.0)),
    ]),
    (0.0, &[Line((0.0, 0.0), (0.0, 10.0)), Line((0.0, 14.4), (0.0, 14.6))]),
    (7.0, &[Line((0.0, 0.0), (0.0, 10.0)), Arc((3.5, 6.5), (3.5, 3.5), (0.0, 1.0)), Line((7.0, 6.5), (7.0, 0.0))]),
    (8.5, &[Arc((4.25, 5.2), (4.25, 4.8), (0.0, 2.0)), Line((8.5, 10.0), (8.5, 0.0))]),
    (5.0, &[Line((1.5, 14.0), (1.5, 3.5)), Arc((4.5, 3.5), (3.0, 3.2), (1.0, 1.55)), Line((-0.5, 10.0), (5.0, 10.0))]),
    (8.5, &[Arc((4.25, 5.2), (4.25, 4.8), (0.0, 1.72)), Line((0.0, 5.2), (8.5, 5.2))]),
];

impl LetterStroke {
    fn points(&self) -> Vec<(f64, f64)> {
        const STEPS: u32 = 32;
        match *self {
            Line(from, to) => vec![from, to],
            Arc((x, y), (across, up), (first, last)) => (0..=STEPS)
                .map(|step| PI * (first + (last - first) * f64::from(step) / f64::from(STEPS)))
                .map(|angle| (x + across * angle.cos(), y + up * angle.sin()))
                .collect(),
        }
    }
}

/// How units become pixels.
struct Scale {
    unit_px: f64,
    /// The foot of the first letter.
    origin: Point,
}

impl Scale {
    fn px(&self, units: f64) -> i32 {
        (units * self.unit_px).round() as i32
    }

    fn point(&self, (x, y): (f64, f64)) -> Point {
        self.origin.moved(self.px(x), -self.px(y))
    }
}

pub struct Banner {
    view: View,
    island: Terrain,
    trail: Vec<Point>,
    animals: Vec<Actor>,
    /// The land, as it was last drawn.
    land: RefCell<LandCache>,
}

impl Banner {
    /// How many rows it takes of a page that has `spare_rows` for it. With too few, it takes none.
    pub fn rows(columns: u16, spare_rows: u16) -> u16 {
        const LEAST_ROWS: u16 = 9;
        Some(spare_rows.min(columns / 6)).filter(|&rows| rows >= LEAST_ROWS).unwrap_or(0)
    }

    /// `None` if the letters would be too small to read.
    pub fn new(size: Size) -> Option<Self> {
        const LEAST_UNIT_DOTS: f64 = 1.1;
        let unit_dots =
            (f64::from(size.width) / PICTURE_WIDTH).min(f64::from(size.height) / PICTURE_HEIGHT);
        if unit_dots < LEAST_UNIT_DOTS {
            return None;
        }
        // The zoom decides the size of the animals, and the depth of the grass.
        let zoom = Zoom::out(if unit_dots < 1.8 { 2 } else { 1 });
        let (width, height) = (size.width * zoom.px, size.height * zoom.px);
        let mut scale = Scale { unit_px: unit_dots * f64::from(zoom.px), origin: Point::default() };
        scale.origin = Point::new((width - scale.px(word_width())) / 2, height - scale.px(6.0));

        let trail: Vec<_> = sheeps_trail().map(|point| scale.point(point)).collect();
        let sheep = Actor { id: 0, kind: Kind::Sheep, at: *trail.last()?, facing: Facing::Right };
        let standing = STANDING.map(|(kind, x, facing)| Actor {
            id: 0,
            kind,
            at: scale.point((x, TOP)).moved(0, -1),
            facing,
        });
        Some(Self {
            view: View { origin: Point::default(), zoom, size },
            island: island(width, height, &scale)?,
            trail,
            animals: standing.into_iter().chain([sheep]).collect(),
            land: RefCell::default(),
        })
    }

    pub fn draw(&self, appearance: Appearance, page: &mut Page) {
        let mut land = self.land.borrow_mut();
        let mut grid = land.grid(Scenery::bare(&self.island), self.view, appearance);
        let pen = &mut Pen { canvas: &mut grid, view: self.view };
        for &point in &self.trail {
            pen.point(point, ColourRole::Trail);
        }
        for animal in &self.animals {
            draw_body(pen, animal);
        }
        page.picture(&grid);
    }
}

fn sheeps_trail() -> impl Iterator<Item = (f64, f64)> {
    const DOTS_IN_A_HOP: u32 = 24;
    HOPS.into_iter().zip([1.0, SHOWN_AT]).flat_map(|((from, to), until)| {
        let parts = (1..DOTS_IN_A_HOP).map(|dot| f64::from(dot) / f64::from(DOTS_IN_A_HOP));
        parts.take_while(move |&part| part <= until).map(move |part| {
            (from + (to - from) * part, TOP + 4.0 * HOP_HEIGHT * part * (1.0 - part))
        })
    })
}

fn word_width() -> f64 {
    LETTERS.iter().map(|(width, _)| width + GAP).sum::<f64>() - GAP
}

fn island(width: i32, height: i32, scale: &Scale) -> Option<Terrain> {
    let mut terrain = Terrain::new(width.try_into().ok()?, height.try_into().ok()?)?;
    terrain.water = height - scale.px(2.6);
    let beach = [-2.0, word_width() + 2.0].map(|x| scale.point((x, -6.0)));
    terrain.fill_line(beach[0], beach[1], scale.px(10.0), true);
    terrain.fill(Rect { top: terrain.water, ..terrain.bounds() }, false);

    let mut left = 0.0;
    for (width, strokes) in LETTERS {
        for stroke in strokes {
            let points: Vec<_> =
                stroke.points().into_iter().map(|(x, y)| scale.point((left + x, y))).collect();
            for ends in points.windows(2) {
                terrain.fill_line(ends[0], ends[1], scale.px(STROKE), true);
            }
        }
        left += width + GAP;
    }
    Some(terrain)
}

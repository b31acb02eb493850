//! One survey over its map, in pixels: a coloured band on the ground, with signs and hops above
//! it and waves beneath.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::picture::SurveyImage;
use super::surveyed::Surveyed;
use crate::analysis::survey::{Deed, Trap};
use crate::export::bitmap::{Bitmap, SHADE};
use crate::export::lettering::{self, LINE_HEIGHT};
use crate::replay::Replay;
use crate::rgb::Rgb;
use crate::scene::{Scenery, View};
use crate::sim::{Animal, Facing, Point, Rect};

/// These sizes are multiplied by the picture's scale.
const BAND_PX: i32 = 4;
const SIGN_RADIUS_PX: i32 = 4;
const WAVES_PX: i32 = 9;
/// The least room between two signs of one deed, and between two hops.
const SPACING_PX: i32 = 26;

const WAVE: Rgb = Rgb::hex(0x3FA9FF);
const TRAP: Rgb = Rgb::hex(0xFF8FD0);

fn colour_of(deed: Deed) -> Rgb {
    Rgb::hex(match deed {
        Deed::Walks => 0x5BE37D,
        Deed::WalksUnderRoof => 0xB388FF,
        Deed::Hops => 0xFFC940,
        Deed::Drops => 0x5FF2F2,
        Deed::Turns => 0xFF5A52,
        Deed::PassesThrough => 0xFFFFFF,
        Deed::Explodes => 0xFF5A52,
    })
}

/// What a line of the legend starts with.
#[derive(Clone, Copy)]
pub enum LegendMark {
    Deed(Deed, Facing),
    Drowns,
    Trap,
}

impl LegendMark {
    pub fn draw(self, picture: &mut SurveyImage, place: Rect) {
        let scale = picture.scale;
        match self {
            Self::Deed(deed, facing) => {
                let band = Rect { top: place.bottom - BAND_PX * scale, ..place }.moved(0, -scale);
                picture.fill(band, colour_of(deed));
                draw_sign(
                    picture,
                    sign_over(Point::new(place.centre().x, band.top), scale),
                    deed,
                    facing,
                );
            }
            Self::Drowns => {
                for x in place.left..=place.right {
                    draw_waves(picture, Point::new(x, place.top + 4 * scale), WAVES_PX * scale);
                }
            }
            Self::Trap => draw_ring(picture, place),
        }
    }
}

pub fn draw(replay: &Replay, survey: &Surveyed, view: View, scale: i32) -> SurveyImage {
    let terrain = survey.surveyor.terrain();
    let land = Bitmap::of_land(Scenery::new(replay, terrain), view);
    // The land keeps a hint of its colours, so that the map is still recognised.
    let muted = |colour: Rgb| colour.mix(colour.grey(), 35).mix(SHADE, 42);
    let pixels = land.pixels.iter().map(|pixel| muted(pixel.colour)).collect();
    let mut picture = SurveyImage { size: view.size, pixels, scale };

    let drowning = survey.fates.stretches.iter().filter(|stretch| stretch.mostly_drowns());
    let places = drowning.flat_map(|stretch| &stretch.places);
    let tops: BTreeSet<_> = places.flat_map(|&at| soles(view, at)).map(|at| (at.x, at.y)).collect();
    for (x, y) in tops {
        // Under a thin strip they are thin too, or it would look solid.
        let is_land =
            |row: &i32| terrain.touches(view.pixels_at(Point::new(x, y + 2 * scale + row)));
        let rows = (0..WAVES_PX * scale).rfind(is_land).map_or(0, |last| last + 1);
        draw_waves(&mut picture, Point::new(x, y + 2 * scale), rows.max(2 * scale));
    }

    // The rarer deeds go on top.
    let mut places = survey.ground.places.clone();
    places.sort_by_key(|&(_, deed)| deed);
    let signs = signs(&places, view, scale);
    for &(at, _) in signs.iter().filter(|(_, deed)| *deed == Deed::Hops) {
        draw_flight(&mut picture, view, &survey.surveyor.flight(at, at.x as u64));
    }
    draw_bands(&mut picture, view, &places);
    for &(at, deed) in signs.iter().rev() {
        let sole = view.dots_of(Rect::around(at, 0)).bottom;
        let top = Point::new(view.dot(at).x, sole - BAND_PX * scale);
        draw_sign(&mut picture, sign_over(top, scale), deed, survey.surveyor.facing);
    }
    draw_traps(&mut picture, view, &survey.fates.traps);
    picture
}

/// The lowest dot of each column that shows the pixel `at`.
fn soles(view: View, at: Point) -> impl Iterator<Item = Point> {
    let dots = view.dots_of(Rect::around(at, 0));
    (dots.left..=dots.right).map(move |x| Point::new(x, dots.bottom))
}

fn draw_bands(picture: &mut SurveyImage, view: View, places: &[(Point, Deed)]) {
    let height = BAND_PX * picture.scale;
    let band = |at: Point| {
        let dots = view.dots_of(Rect::around(at, 0));
        Rect { top: dots.bottom - height + 1, ..dots }
    };
    for &(at, _) in places {
        picture.fill(band(at).grown(1), SHADE);
    }
    for &(at, deed) in places {
        picture.fill(band(at), colour_of(deed));
    }
}

/// The places that get a sign: as many as keep clear of each other, the rarer deeds first.
fn signs(places: &[(Point, Deed)], view: View, scale: i32) -> Vec<(Point, Deed)> {
    let spacing = SPACING_PX * scale;
    let mut places: Vec<_> = places.iter().filter(|(_, deed)| *deed != Deed::Walks).collect();
    places.sort_by_key(|(_, deed)| Reverse(*deed));
    let mut taken: BTreeMap<(i32, i32), Vec<(Point, Deed)>> = BTreeMap::new();
    let mut signs = Vec::new();
    for &(at, deed) in places {
        let dot = view.dot(at);
        let square = Point::new(dot.x.div_euclid(spacing), dot.y.div_euclid(spacing));
        let near = Rect::around(square, 1).points().filter_map(|it| taken.get(&(it.x, it.y)));
        let is_crowded = near.flatten().any(|&(other, its_deed)| {
            let room = if its_deed == deed { spacing } else { (2 * SIGN_RADIUS_PX + 2) * scale };
            other.steps_to(dot) < room
        });
        if !is_crowded {
            taken.entry((square.x, square.y)).or_default().push((dot, deed));
            signs.push((at, deed));
        }
    }
    signs
}

/// The middle of a sign that stands over `top`.
fn sign_over(top: Point, scale: i32) -> Point {
    top.moved(0, -(SIGN_RADIUS_PX + 2) * scale)
}

fn draw_sign(picture: &mut SurveyImage, middle: Point, deed: Deed, facing: Facing) {
    let radius = (SIGN_RADIUS_PX * picture.scale) as f32;
    let triangle = move |across: f32, along: f32| {
        (0.8 * radius - along).min((along + radius) * 0.48 - across.abs() * 0.87)
    };
    let depth = move |x: f32, y: f32| match deed {
        Deed::Walks => f32::MIN,
        Deed::WalksUnderRoof => {
            (radius - x.abs()).min(0.2 * radius - (y.abs() - 0.45 * radius).abs())
        }
        Deed::Hops => triangle(x, y),
        Deed::Drops => triangle(x, -y),
        Deed::Turns => triangle(y, x * facing.sign() as f32),
        Deed::PassesThrough => 0.7 * (1.1 * radius - x.abs() - y.abs()),
        Deed::Explodes => radius * (0.85 + 0.35 * (6.0 * y.atan2(x)).cos()) - x.hypot(y),
    };
    let area = Rect::around(middle, 2 * radius as i32);
    let edge = picture.scale as f32;
    picture.shape(area, SHADE, |x, y| depth(x, y) + edge);
    picture.shape(area, colour_of(deed), depth);
}

/// One column of the waves under a piece of ground. They line up from column to column.
fn draw_waves(picture: &mut SurveyImage, top: Point, rows: i32) {
    let scale = picture.scale as f32;
    let swell = scale * (top.x as f32 / (1.6 * scale)).sin();
    for row in 0..rows {
        let phase = ((top.y + row) as f32 + swell).rem_euclid(4.0 * scale) / scale;
        let crest = (1.4 - (phase - 2.0).abs()).clamp(0.0, 1.0);
        picture.tint(top.moved(0, row), WAVE, 35 + (60.0 * crest) as u32);
    }
}

/// A thin line that fades towards its end.
fn draw_flight(picture: &mut SurveyImage, view: View, feet: &[Point]) {
    let dots: Vec<_> = feet.iter().map(|&foot| view.dot(Animal::mask_at(foot).centre())).collect();
    for (step, pair) in dots.windows(2).enumerate() {
        let percent = 62 - 40 * step / dots.len();
        for dot in pair[0].line_to(pair[1]).skip(1) {
            picture.tint(dot, colour_of(Deed::Hops), percent as u32);
            if picture.scale > 1 {
                picture.tint(dot.moved(1, 0), colour_of(Deed::Hops), percent as u32 / 2);
            }
        }
    }
}

fn draw_traps(picture: &mut SurveyImage, view: View, traps: &[Trap]) {
    let scale = picture.scale;
    let mut labels: Vec<Rect> = Vec::new();
    for trap in traps {
        let ring = view.dots_of(trap.ground).grown(14 * scale).moved(0, -3 * scale);
        draw_ring(picture, ring);
        let text = trap.percent();
        let size = Rect::of_size(lettering::width_of(&text) * scale, LINE_HEIGHT * scale);
        let left = (ring.centre().x - size.width() / 2).min(picture.size.width - size.width());
        let fits = |label: &Rect| {
            label.bottom < picture.size.height && !labels.iter().any(|it| it.overlaps(*label))
        };
        let tops = [ring.bottom + scale, ring.top - size.height()];
        if let Some(label) = tops.into_iter().map(|top| size.moved(left.max(0), top)).find(fits) {
            picture.label(Point::new(label.left, label.top), &text, TRAP);
            labels.push(label);
        }
    }
}

/// The largest ellipse in `area`.
fn draw_ring(picture: &mut SurveyImage, area: Rect) {
    let stroke = 0.8 * picture.scale as f32;
    let [across, down] = [area.width(), area.height()].map(|px| px as f32 / 2.0 - stroke - 1.0);
    picture.shape(area, TRAP, |x, y| {
        let level = (x / across).hypot(y / down);
        let slope = (x / across.powi(2)).hypot(y / down.powi(2)) / level.max(f32::EPSILON);
        stroke - ((level - 1.0) / slope.max(f32::EPSILON)).abs()
    });
}

//! The colour of every dot of land, sky and water. Cells and real pixels are both made from this.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::border::BorderDots;
use super::shape::Mask;
use super::soil::{self, Soil};
use crate::map::LandColours;
use crate::replay::Replay;
use crate::rgb::Rgb;
use crate::scene::camera::{Size, View, Zoom};
use crate::scene::colour::{SHAPE_CONTRAST, Theme, Tone};
use crate::sim::{Point, Rect, Terrain};

/// How far a crater's edge reaches into the land.
pub const SCORCH_PX: i32 = 4;
/// Whether a dot is drawn as a tunnel depends on the land within so many dots of it.
pub const TUNNEL_DOTS: i32 = 3;
/// Land that is nearer than this to the colour of the sky would pass for a hole.
const LIKE_THE_SKY: u32 = 3 * 22 * 22;
/// Land under water is this much darker, and takes on this much of its colour, in percent.
const WET_DARKER: u32 = 20;
const WET_BLUER: u32 = 14;

/// The land at some frame, with what it was like when the map was loaded.
#[derive(Clone, Copy)]
pub struct Scenery<'a> {
    pub terrain: &'a Terrain,
    pub original: &'a Terrain,
    pub colours: Option<&'a Arc<LandColours>>,
}

impl<'a> Scenery<'a> {
    /// `terrain` is the land of one of the replay's frames.
    pub fn new(replay: &'a Replay, terrain: &'a Terrain) -> Self {
        if replay.terrain.bounds() != terrain.bounds() {
            return Self::bare(terrain);
        }
        Self { terrain, original: &replay.terrain, colours: replay.colours.as_ref() }
    }

    /// Land with no colours and no past.
    pub fn bare(terrain: &'a Terrain) -> Self {
        Self { terrain, original: terrain, colours: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dot {
    pub colour: Rgb,
    pub matter: Matter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Matter {
    /// Sky or water.
    #[default]
    Air,
    /// Air in a tunnel that is only a dot or two high at this zoom.
    Tunnel,
    Land,
    /// Grass or a crater's rim: land that is thin, and says much about its cell.
    Surface,
}

impl Matter {
    pub fn is_air(self) -> bool {
        matches!(self, Self::Air | Self::Tunnel)
    }
}

/// The sky and the water behind the land, and the border round it.
#[derive(Clone, Copy)]
pub struct SkyAndWater {
    theme: Theme,
    rows: i32,
    /// The first row of dots that is under water.
    pub surface: i32,
    border: Option<BorderDots>,
}

impl SkyAndWater {
    pub fn new(terrain: &Terrain, view: View, theme: Theme) -> Self {
        Self {
            theme,
            rows: (view.size.height + 3) / 4,
            surface: view.dots_of(Rect::around(Point::new(0, terrain.water), 0)).top,
            border: BorderDots::of(terrain, view),
        }
    }

    /// The sky's colour at a row of dots. It is the same for the four rows of a cell.
    pub fn sky(&self, y: i32) -> Rgb {
        self.theme.sky(y / 4, self.rows)
    }

    pub fn colour(&self, y: i32) -> Rgb {
        if y < self.surface {
            return self.sky(y);
        }
        self.theme.water(y / 4 - self.surface.div_euclid(4))
    }

    /// Whether all of `dots` lie beyond the map's border.
    pub fn is_beyond_border(&self, dots: Rect) -> bool {
        self.border.is_some_and(|border| border.is_beyond(dots))
    }

    /// The colour of a real pixel, with the waves.
    pub fn pixel(&self, dot: Point) -> Rgb {
        let depth = dot.y - self.surface;
        let is_crest = (0..=soil::triangle(dot.x, 16) / 5).contains(&depth);
        if is_crest {
            self.theme.foam()
        } else if depth > 0 && depth % 6 == 0 && (dot.x + depth * 23 / 3) % 37 < 6 {
            self.colour(self.surface.max(dot.y - 12))
        } else {
            self.colour(dot.y)
        }
    }
}

/// Gives some rows of a view's dots, from the top down.
pub struct Painting<'a> {
    scenery: Scenery<'a>,
    view: View,
    theme: Theme,
    pub air: SkyAndWater,
    /// The view that the masks are of. It has a margin, and is never zoomed in.
    sampled: View,
    land: Mask,
    /// Land that touches air is among these.
    near_air: Mask,
    /// Zoomed out, the air between land just above and just below.
    tunnels: Option<Mask>,
    /// On hard land, the dots that are plated with steel are among these.
    plating: Option<Mask>,
    changes: Option<Changes>,
    soil: Option<Soil>,
    /// The row of `sampled` that `soil` will go down to next.
    next_row: usize,
    samples: Vec<Dot>,
    dots: Vec<Dot>,
    tones: [Rgb; Tone::ALL.len()],
}

/// How the land differs from the map as it was loaded.
struct Changes {
    original: Mask,
    crater_rims: Mask,
    scorched: Mask,
}

impl Changes {
    fn new(land: &Mask, original: Mask, px: i32) -> Self {
        let crater_rims = original.without(land).grown();
        let mut scorched = crater_rims.clone();
        for _ in 1..SCORCH_PX / px {
            scorched = scorched.grown();
        }
        Self { original, crater_rims, scorched }
    }
}

impl<'a> Painting<'a> {
    pub fn new(scenery: Scenery<'a>, view: View, theme: Theme, rows: RangeInclusive<i32>) -> Self {
        let sampled = sampled_view(view, rows, scenery.colours.is_none());
        let px = view.zoom.px;
        let land = Mask::of_land(scenery.terrain, sampled);
        let has_changed = scenery.terrain.hash() != scenery.original.hash();
        let changes =
            has_changed.then(|| Changes::new(&land, Mask::of_land(scenery.original, sampled), px));
        let soil = || Soil::new(sampled.size.width as usize, px, sampled.origin.x);
        let near_air = land.inverted().grown();
        let plating = || if px == 1 { near_air.grown().grown() } else { near_air.clone() };
        Self {
            scenery,
            view,
            theme,
            air: SkyAndWater::new(scenery.terrain, view, theme),
            sampled,
            plating: scenery.terrain.is_hard().then(plating),
            near_air,
            tunnels: (px > 1).then(|| land.slots()),
            land,
            changes,
            soil: scenery.colours.is_none().then(soil),
            next_row: 0,
            samples: vec![Dot::default(); (view.area().width() / px) as usize],
            dots: vec![Dot::default(); view.size.width as usize],
            tones: Tone::ALL.map(|tone| theme.tone(tone)),
        }
    }

    /// In braille a stone would only be a square of another colour.
    pub fn leave_out_stones(&mut self) {
        if let Some(soil) = &mut self.soil {
            soil.has_stones = false;
        }
    }

    /// The dots of row `y`, which may not be above the last one asked for. Air has no colour here.
    pub fn row(&mut self, y: i32) -> &[Dot] {
        let pixel_y = self.view.pixels_at(Point::new(0, y)).top;
        let row = ((pixel_y - self.sampled.origin.y) / self.view.zoom.px) as usize;
        self.descend_to(row);
        self.sample_row(row, pixel_y, y);
        let zoom = self.view.zoom.dots as usize;
        if zoom > 1 {
            for (dots, &sample) in self.dots.chunks_mut(zoom).zip(&self.samples) {
                dots.fill(sample);
            }
        }
        let dots = if zoom > 1 { &mut self.dots } else { &mut self.samples };
        if let Some(border) = &self.air.border {
            for x in border.columns_in(y) {
                let colour = self.tones[border.tone(Point::new(x, y)) as usize];
                dots[x as usize] = Dot { colour, matter: Matter::Land };
            }
        }
        dots
    }

    fn descend_to(&mut self, row: usize) {
        let Some(soil) = &mut self.soil else {
            return;
        };
        let original = self.changes.as_ref().map_or(&self.land, |changes| &changes.original);
        for row in self.next_row..=row {
            // No grass grows against a border's roof.
            let pixels = self.sampled.pixels_at(Point::new(0, row as i32));
            if pixels.bottom >= self.scenery.terrain.inside_border().top {
                soil.descend(original.row(row));
            }
        }
        self.next_row = row + 1;
    }

    fn sample_row(&mut self, row: usize, pixel_y: i32, y: i32) {
        let mut samples = std::mem::take(&mut self.samples);
        samples.fill(Dot::default());
        let land = self.land.row(row);
        let first = ((self.view.origin.x - self.sampled.origin.x) / self.view.zoom.px) as usize;
        if !land.is_empty() {
            let near_air = self.near_air.row(row);
            let mut finish = Finish::new(self.theme, self.air.colour(y), y >= self.air.surface);
            for (x, sample) in (first..).zip(&mut samples).filter(|&(x, _)| land.has(x)) {
                let mut dot = self.land_at(x, row, pixel_y);
                if let Some(plating) = &self.plating {
                    dot = self.hardened(dot, plating.row(row).has(x));
                }
                *sample = Dot { colour: finish.apply(dot.colour, near_air.has(x)), ..dot };
            }
        }
        let tunnels = self.tunnels.as_ref().map(|tunnels| tunnels.row(row));
        if let Some(tunnels) = tunnels.filter(|tunnels| !tunnels.is_empty()) {
            for (_, sample) in (first..).zip(&mut samples).filter(|&(x, _)| tunnels.has(x)) {
                sample.matter = Matter::Tunnel;
            }
        }
        self.samples = samples;
    }

    /// Hard land is plated with steel, and its own colours only show through a cold grey.
    fn hardened(&self, dot: Dot, is_plated: bool) -> Dot {
        if is_plated {
            return Dot { colour: self.tones[Tone::SteelEdge as usize], matter: Matter::Surface };
        }
        let grey = dot.colour.grey().mix(self.tones[Tone::Steel as usize], 35);
        let percent = if self.soil.is_some() { 90 } else { 55 };
        Dot { colour: dot.colour.mix(grey, percent), matter: Matter::Land }
    }

    /// The land at a dot of `sampled`, before the water and the sky have had their say.
    #[inline]
    fn land_at(&self, x: usize, row: usize, pixel_y: i32) -> Dot {
        let px = self.view.zoom.px;
        let pixel = Point::new(self.sampled.origin.x + x as i32 * px, pixel_y);
        let of_tone = |tone: Tone| {
            let is_surface = matches!(tone, Tone::Grass | Tone::CraterRim);
            let matter = if is_surface { Matter::Surface } else { Matter::Land };
            Dot { colour: self.tones[tone as usize], matter }
        };
        if let Some(changes) = &self.changes {
            if !changes.original.row(row).has(x) {
                return of_tone(soil::brickwork(pixel, px));
            } else if changes.crater_rims.row(row).has(x) {
                return of_tone(Tone::CraterRim);
            } else if changes.scorched.row(row).has(x) {
                return of_tone(Tone::Scorched);
            }
        }
        match (self.scenery.colours, &self.soil) {
            (Some(colours), _) => {
                let colour = own_colour(colours, self.scenery.original, pixel, px);
                Dot { colour, matter: Matter::Land }
            }
            (None, soil) => of_tone(soil.as_ref().map_or(Tone::Rock, |it| it.tone(x, pixel_y))),
        }
    }
}

/// The view's `rows` with one dot a pixel at the most, and a margin for what their colours depend on.
fn sampled_view(view: View, rows: RangeInclusive<i32>, has_soil: bool) -> View {
    let px = view.zoom.px;
    let first = view.pixels_at(Point::new(0, *rows.start()));
    let last = view.pixels_at(Point::new(view.size.width - 1, *rows.end()));
    let area = first.union(last);
    let below = (SCORCH_PX / px + 1).max(TUNNEL_DOTS);
    let above = if has_soil { below.max(soil::DEEPEST_PX / px + 1) } else { below };
    let beside = (above / 2 + 1).max(below);
    let size =
        Size { width: area.width() / px + 2 * beside, height: area.height() / px + above + below };
    let origin = Point::new(area.left - beside * px, area.top - above * px);
    View { origin, zoom: Zoom::out(px), size }
}

/// The mean of a few of the land's pixels in the square of `px` pixels at `corner`, which has some.
#[inline]
fn own_colour(colours: &LandColours, original: &Terrain, corner: Point, px: i32) -> Rgb {
    let colour = |pixel: Point| colours.at(pixel).unwrap_or_default();
    if px == 1 {
        return colour(corner);
    }
    let is_land = |pixel: &Point| {
        let is_inside =
            (0..original.width()).contains(&pixel.x) && (0..original.height()).contains(&pixel.y);
        is_inside && original.word(pixel.x as usize / 64, pixel.y) >> (pixel.x % 64) & 1 == 1
    };
    let offsets = [px / 4, px * 3 / 4];
    let samples = [(0, 0), (1, 0), (0, 1), (1, 1)]
        .map(|(across, down)| corner.moved(offsets[across], offsets[down]));
    let any_pixel = || {
        let square = Rect::of_size(px, px).moved(corner.x, corner.y);
        let mut rows = (square.top..=square.bottom).map(|y| Rect { top: y, bottom: y, ..square });
        rows.find(|&row| original.touches_inside(row))?.points().find(is_land).map(colour)
    };
    Rgb::mean(samples.into_iter().filter(is_land).map(colour))
        .or_else(any_pixel)
        .unwrap_or_default()
}

/// Wets land that is under water, and keeps all land apart from the air behind it.
struct Finish {
    theme: Theme,
    air: Rgb,
    is_wet: bool,
    /// The last question and its answer, since land comes in runs of one colour.
    last: Option<(Rgb, bool, Rgb)>,
}

impl Finish {
    fn new(theme: Theme, air: Rgb, is_wet: bool) -> Self {
        // A cell snaps its own two colours, which is quicker than snapping its eight dots.
        Self { theme: Theme { is_24_bit: true, ..theme }, air, is_wet, last: None }
    }

    #[inline]
    fn apply(&mut self, colour: Rgb, is_edge: bool) -> Rgb {
        match self.last {
            Some((last, was_edge, finished)) if last == colour && was_edge == is_edge => finished,
            _ => self.last.insert((colour, is_edge, self.work_out(colour, is_edge))).2,
        }
    }

    fn work_out(&self, colour: Rgb, is_edge: bool) -> Rgb {
        let colour =
            if self.is_wet { colour.darker(WET_DARKER).mix(self.air, WET_BLUER) } else { colour };
        if is_edge || colour.distance(self.air) < LIKE_THE_SKY {
            self.theme.set_off(colour, self.air, SHAPE_CONTRAST)
        } else {
            colour
        }
    }
}

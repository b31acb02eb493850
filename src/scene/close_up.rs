//! A small second view, with a dot or more for each pixel. It has the plain look, in which every
//! dot is a pixel's own, and which costs few bytes when it moves.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::{Clear, Widget};

use super::camera::{Size, View, Zoom};
use super::cells::{Appearance, LandCache};
use super::colour::ColourRole;
use super::land::Scenery;
use super::marks::actors::draw_body;
use super::marks::{Pen, hazards, worms};
use crate::analysis::Paths;
use crate::sim::{Actor, Animal, Facing, Hazard, HazardKind, Point, Probe, Rect, World};

/// The rows that show the land round the roof probe, where there are too few to reach up to it.
const ROOF_ROWS: u16 = 2;
/// With so many rows under its legend, one picture has the ground and the roof probe.
const WHOLE_ROWS: u16 = 15;
/// The colour of a probe that touches something.
const TOUCHING: ColourRole = ColourRole::Heat(2);

/// Fills an animal's mask to its corners, and has an eye on the side that it faces.
#[rustfmt::skip]
const MASK: [&str; 5] = [
    "#######",
    "#####.#",
    "#######",
    "#######",
    "##...##",
];

/// What a close-up is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseUpOf {
    /// An animal, with the pixel that decides what it does.
    Animal(Actor, Option<Point>),
    /// One pixel, such as the pencil's.
    Pixel(Point),
}

impl CloseUpOf {
    /// The fewest columns that have room for a hopper and its far probe.
    pub const COLUMNS: u16 = 29;
    /// The most rows that any has a use for.
    pub const MOST_ROWS: u16 = WHOLE_ROWS + 2;
    /// The fewest rows that have room for the legend, the ground and the far probe.
    pub const LEAST_ROWS: u16 = 6;
    /// The fewest rows that have room for all three probes.
    pub const ROWS: u16 = Self::LEAST_ROWS + ROOF_ROWS;

    /// The fewest rows that show all that matters in `world`. An empty roof probe doesn't.
    pub fn rows_needed(self, world: &World) -> u16 {
        match self {
            Self::Animal(actor, _) if actor.kind.is_hopper() => {
                let roof = roof_view(actor, Self::COLUMNS).area();
                if world.terrain().touches(roof) { Self::ROWS } else { Self::LEAST_ROWS }
            }
            _ => Self::LEAST_ROWS,
        }
    }

    /// Whether its deciding pixel is in the roof probe.
    pub fn is_decided_overhead(self) -> bool {
        let Self::Animal(actor, Some(pixel)) = self else { return false };
        actor.kind.is_hopper() && roof_view(actor, Self::COLUMNS).area().contains(pixel)
    }

    /// Fills `area` with the picture and its legend.
    pub fn draw(self, world: &World, area: Area, buffer: &mut Buffer) {
        let area = area.intersection(buffer.area);
        if area.height < 2 || area.width == 0 {
            return;
        }
        let has_roof_rows = matches!(self, Self::Animal(actor, _) if actor.kind.is_hopper())
            && (Self::ROWS..=WHOLE_ROWS).contains(&area.height);
        let roof = Area { height: if has_roof_rows { ROOF_ROWS } else { 0 }, ..area };
        let legend = Area { y: roof.bottom(), height: 1, ..area };
        let ground = Area { y: legend.bottom(), height: area.bottom() - legend.bottom(), ..area };
        let size = Size::of_cells(ground.width, ground.height);
        let view = match self {
            Self::Animal(actor, pixel) => with_pixel_behind(ground_view(actor, size), actor, pixel),
            Self::Pixel(pixel) => View::centred(pixel, Zoom::DOUBLE, size),
        };
        self.draw_view(world, view, ground, buffer);
        if let Self::Animal(actor, _) = self
            && has_roof_rows
        {
            self.draw_view(world, roof_view(actor, area.width), roof, buffer);
        }
        let (words, colour) = self.legend(world);
        Clear.render(legend, buffer);
        buffer.set_stringn(legend.x, legend.y, words, legend.width.into(), colour);
    }

    fn draw_view(self, world: &World, view: View, area: Area, buffer: &mut Buffer) {
        let scenery = Scenery::bare(world.terrain());
        let mut grid = LandCache::default().grid(scenery, view, Appearance::PLAIN);
        let pen = &mut Pen { canvas: &mut grid, view };
        pen.canvas.dim_land();
        match self {
            Self::Animal(actor, pixel) => {
                draw_bodies(pen, world, Animal::mask_at(actor.at));
                for probe in probes_of(actor) {
                    let colour =
                        felt_by(world, actor, probe).map_or(ColourRole::Probe, |_| TOUCHING);
                    pen.outline(probe.rect_of(actor), colour);
                }
                draw_mask(pen, world, actor);
                if let Some(pixel) = pixel {
                    light_alone(pen, pixel);
                }
            }
            Self::Pixel(pixel) => {
                draw_bodies(pen, world, Rect::around(pixel, -1));
                light_alone(pen, pixel);
            }
        }
        grid.render(area, buffer);
    }

    /// For a hopper, the legend tells what the probe that matters most feels.
    fn legend(self, world: &World) -> (String, ColourRole) {
        let actor = match self {
            Self::Animal(actor, _) => actor,
            Self::Pixel(pixel) => {
                let matter = if world.terrain().is_land(pixel) { "land" } else { "air" };
                return (format!("{matter} at {pixel}"), ColourRole::Muted);
            }
        };
        if !actor.kind.is_hopper() {
            return ("it doesn't feel ahead".into(), ColourRole::Muted);
        }
        let feels = |probe| Some((probe, felt_by(world, actor, probe)?));
        let Some((probe, thing)) =
            [Probe::Roof, Probe::Near, Probe::Far].into_iter().find_map(feels)
        else {
            return ("it feels for land in 3 boxes".into(), ColourRole::Probe);
        };
        let rect = probe.rect_of(actor);
        let [low, high] = [rect.bottom, rect.top].map(|y| actor.at.y + 1 - y);
        (format!("it feels {thing} {low}-{high} px up"), TOUCHING)
    }
}

/// Lights `pixel` with no other dot in its cell, so that it is plain which one is meant.
fn light_alone(pen: &mut Pen, pixel: Point) {
    pen.pixel(pixel, ColourRole::Alert);
    pen.light(pixel);
}

/// The worms, mines and drums, but for a worm that overlaps `clear`.
fn draw_bodies(pen: &mut Pen, world: &World, clear: Rect) {
    hazards::draw(pen, world, &Paths::default());
    for (_, worm) in world.living_worms_in(pen.view.area()) {
        if !worm.mask().overlaps(clear) {
            worms::draw_outline(pen, worm, world, ColourRole::of_side(worm.side));
        }
    }
}

fn probes_of(actor: Actor) -> impl Iterator<Item = Probe> {
    Probe::ALL.into_iter().filter(move |_| actor.kind.is_hopper())
}

/// What the probe touches: land, a drum, or a worm that the animal is clear of.
fn felt_by(world: &World, actor: Actor, probe: Probe) -> Option<&'static str> {
    let rect = probe.rect_of(actor);
    let mask = Animal::mask_at(actor.at);
    let touches_a_worm = world.rules().table().worms_are_solid
        && world.living_worms_in(rect).any(|(_, worm)| !worm.mask().overlaps(mask));
    let is_a_drum = |(_, hazard): (_, &Hazard)| hazard.kind == HazardKind::Drum;
    if world.terrain().touches(rect) {
        Some(if probe == Probe::Roof { "a roof" } else { "land" })
    } else if touches_a_worm {
        Some("a worm")
    } else {
        world.hazards_in(rect).any(is_a_drum).then_some("a drum")
    }
}

/// The animal's feet are on the last dots of a cell, so that it shares none with level ground.
fn ground_view(actor: Actor, size: Size) -> View {
    let zoom = if actor.kind.is_hopper() { Zoom::ONE_TO_ONE } else { Zoom::DOUBLE };
    let rows = size.height / 4;
    let rows_below = if actor.kind.is_hopper() && rows >= WHOLE_ROWS.into() {
        rows + 1 - i32::from(WHOLE_ROWS)
    } else {
        (rows / 3).max(1)
    };
    let top = actor.at.y + 1 - zoom.px_in(4 * (rows - rows_below));
    View { origin: Point::new(left_edge(actor, zoom.px_in(size.width)), top), zoom, size }
}

/// Moves `view` back to show a deciding pixel that is just behind the animal, as at an edge.
fn with_pixel_behind(view: View, actor: Actor, pixel: Option<Point>) -> View {
    const BEHIND_PX: i32 = 8;
    let back = -BEHIND_PX * actor.facing.sign();
    let moved = View { origin: view.origin.moved(back, 0), ..view };
    let is_missed = |pixel| !view.area().contains(pixel) && moved.area().contains(pixel);
    if pixel.is_some_and(is_missed) { moved } else { view }
}

fn roof_view(actor: Actor, columns: u16) -> View {
    const UNDER_THE_PROBE_PX: i32 = 2;
    let size = Size::of_cells(columns, ROOF_ROWS);
    let top = Probe::Roof.rect_of(actor).bottom + UNDER_THE_PROBE_PX + 1 - size.height;
    View { origin: Point::new(left_edge(actor, size.width), top), zoom: Zoom::ONE_TO_ONE, size }
}

/// Of a view that is so wide, with the animal near one side and looking at the other.
fn left_edge(actor: Actor, width_px: i32) -> i32 {
    let mask = Animal::mask_at(actor.at);
    let behind_px = match probes_of(actor).map(|probe| probe.rect_of(actor)).reduce(Rect::union) {
        // An even number keeps the mask to the fewest cells.
        Some(reach) => (width_px - reach.width()).max(0) / 4 * 2,
        None => width_px / 5,
    };
    match actor.facing {
        Facing::Right => mask.left - behind_px,
        Facing::Left => mask.right + behind_px + 1 - width_px,
    }
}

/// The animal at its true size.
fn draw_mask(pen: &mut Pen, world: &World, actor: Actor) {
    let mask = Animal::mask_at(actor.at);
    let colour = ColourRole::Animal(actor.kind);
    if pen.view.zoom == Zoom::DOUBLE {
        draw_body(pen, &actor);
    } else {
        for (y, row) in (mask.top..).zip(MASK) {
            for (ahead, _) in (-3..).zip(row.bytes()).filter(|&(_, letter)| letter == b'#') {
                pen.pixel(Point::new(actor.at.x + ahead * actor.facing.sign(), y), colour);
            }
        }
    }
    // A cell has one colour, and a ceiling that shares the animal's cells mustn't vanish.
    let dots = pen.view.dots_of(mask);
    let cells = Rect { left: dots.left & !1, top: dots.top & !3, right: dots.right | 1, ..dots };
    for dot in cells.points() {
        if world.terrain().touches(pen.view.pixels_at(dot)) {
            pen.canvas.dot(dot, colour);
        }
    }
}

//! Animals and targets, and the order in which a world is drawn.

use super::sprites::{self, Sprite};
use super::{ColourRole, Pen, Placement, Zoom, effects};
use crate::analysis::Paths;
use crate::sim::{Actor, Animal, Facing, Kind, Point, Rect, Target, World};

/// With more alive than this, only the subject is named in full.
const MOST_NAMES: usize = 2;
/// With no more than this, a place is found for the hp of each.
const FEW_TARGETS: usize = 8;

/// The animal that a picture is about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    pub animal: Option<u32>,
    /// Drawn at its true size: a sprite is larger, and would hide the pixels that matter.
    pub as_mask: bool,
}

/// Everything but the land. `paths` gives the trails and the recent past.
pub fn draw_world(pen: &mut Pen, world: &World, paths: &Paths, focus: Focus) {
    let subject = focus.animal;
    effects::draw(pen, world, paths);
    for target in world.targets().iter().filter(|target| !target.drowned) {
        draw_target(pen, target);
    }
    let (subjects, others): (Vec<_>, Vec<_>) =
        world.animals().iter().map(Animal::actor).partition(|actor| Some(actor.id) == subject);
    // The subject's body goes on top, and its label gets the first choice of place.
    for actor in others.iter().chain(&subjects) {
        let (colour, as_mask) =
            (ColourRole::Animal(actor.kind), focus.as_mask && Some(actor.id) == subject);
        if as_mask {
            pen.outline(Animal::mask_at(actor.at), colour);
        }
        // Zoomed in, the sprite fits inside the mask.
        if !as_mask || pen.view.zoom.dots > 1 {
            draw_body(pen, actor.kind, actor.at, actor.facing, colour);
        }
    }
    let (reversed, area) = (effects::just_reversed(paths, world.frame()), pen.view.area());
    for actor in subjects.iter().chain(&others) {
        if pen.sees(Animal::mask_at(actor.at)) {
            let named = Some(actor.id) == subject || world.animals().len() <= MOST_NAMES;
            let name = if named { actor.kind.name() } else { initial(actor.kind) };
            draw_name(pen, actor, name, reversed.contains(&actor.id));
        }
    }
    let targets = world.targets().iter().zip(effects::recent_losses(paths, world));
    for (target, loss) in targets.filter(|(it, _)| it.is_alive() && area.overlaps(it.mask())) {
        let top = pen.view.dot(target.at().moved(0, -target.mask().height()));
        let (text, colour) = match loss {
            0 if target.poisoned => (target.hp.to_string(), ColourRole::Gas),
            0 => (target.hp.to_string(), ColourRole::Worm),
            hp => (format!("{} (-{hp})", target.hp), ColourRole::Alert),
        };
        let is_crowd = world.targets().len() > FEW_TARGETS;
        pen.canvas.text(
            top,
            &text,
            colour,
            if is_crowd { Placement::Above } else { Placement::Near },
        );
    }
}

fn initial(kind: Kind) -> &'static str {
    match kind {
        Kind::Sheep => "S",
        Kind::Skunk => "K",
        Kind::Mole => "M",
        Kind::OldWoman => "W",
        Kind::SallyArmy => "A",
        Kind::Cow => "C",
    }
}

/// The sprite for a zoom, and the dots that it takes up with how many to each of its own.
fn figure(pen: &Pen, kind: Kind, at: Point) -> (Sprite, Rect, i32) {
    let (sprite, scale) = match pen.view.zoom {
        Zoom { dots, px: 1 } => (sprites::large(kind), (dots / 2).max(1)),
        Zoom { px: ..=4, .. } => (sprites::small(kind), 1),
        _ => (sprites::MARKER, 1),
    };
    let mask = pen.view.dots_of(Animal::mask_at(at));
    // Zoomed out, the dot of its feet may be the ground's too, and it must stand above that.
    let bottom = mask.bottom.min(pen.view.dots_of(Rect::around(at.moved(0, 1), 0)).top - 1);
    let (width, height) = (sprite[0].len() as i32 * scale, sprite.len() as i32 * scale);
    let left = mask.centre().x - width / 2;
    (sprite, Rect { left, top: bottom - height + 1, right: left + width - 1, bottom }, scale)
}

/// The sprite's mark at a dot of its figure; `.` outside it.
fn mark_at((sprite, dots, scale): (Sprite, Rect, i32), facing: Facing, dot: Point) -> u8 {
    if !dots.contains(dot) {
        return b'.';
    }
    let column = if facing == Facing::Right { dot.x - dots.left } else { dots.right - dot.x };
    sprite[((dot.y - dots.top) / scale) as usize].as_bytes()[(column / scale) as usize]
}

pub fn draw_body(pen: &mut Pen, kind: Kind, at: Point, facing: Facing, colour: ColourRole) {
    if !pen.sees(Animal::mask_at(at)) {
        return;
    }
    let figure @ (_, dots, _) = figure(pen, kind, at);
    for dot in dots.points() {
        if let Some(colour) = colour_for(pen, mark_at(figure, facing, dot), colour) {
            pen.canvas.dot(dot, colour);
        }
    }
}

/// Hollow, so that it isn't taken for a real animal even without colour.
pub fn draw_outline(pen: &mut Pen, actor: &Actor, colour: ColourRole) {
    if !pen.sees(Animal::mask_at(actor.at)) {
        return;
    }
    let figure @ (_, dots, _) = figure(pen, actor.kind, actor.at);
    let is_set = |dot: Point| mark_at(figure, actor.facing, dot) != b'.';
    let is_inside = |dot: Point| {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|(dx, dy)| is_set(dot.moved(dx, dy)))
    };
    for dot in dots.points().filter(|&dot| is_set(dot) && !is_inside(dot)) {
        pen.canvas.dot(dot, colour);
    }
}

/// The dot at the top of its figure.
pub fn name_anchor(pen: &Pen, actor: &Actor) -> Point {
    let (_, dots, _) = figure(pen, actor.kind, actor.at);
    Point::new(dots.centre().x, dots.top)
}

fn colour_for(pen: &Pen, mark: u8, body: ColourRole) -> Option<ColourRole> {
    match (mark, pen.canvas.has_one_colour_a_cell()) {
        (b'#', _) | (b'+', true) => Some(body),
        (b'+', false) => Some(ColourRole::Skin),
        (b'x', false) => Some(ColourRole::Shade),
        _ => None,
    }
}

pub fn draw_name(pen: &mut Pen, actor: &Actor, name: &str, turned: bool) {
    let gap = if name.len() > 1 { " " } else { "" };
    let name = if turned { format!("{name} turns!") } else { name.into() };
    let text = match actor.facing {
        Facing::Left => format!("◄{gap}{name}"),
        Facing::Right => format!("{name}{gap}►"),
    };
    pen.canvas.label(
        name_anchor(pen, actor),
        &text,
        if turned { ColourRole::Lit } else { ColourRole::Animal(actor.kind) },
    );
}

fn draw_target(pen: &mut Pen, target: &Target) {
    if !pen.sees(target.mask()) {
        return;
    }
    let (sprite, body) = if target.is_alive() {
        (sprites::WORM, ColourRole::Worm)
    } else {
        (sprites::GRAVE, ColourRole::Muted)
    };
    let mask = target.mask();
    // Zoomed far out, many pixels fall on each dot, and some of them are enough.
    let stride = (pen.view.zoom.px as usize / 2).clamp(1, 2);
    for (y, row) in (mask.bottom + 1 - sprite.len() as i32..).zip(sprite).step_by(stride) {
        for (x, mark) in (mask.left..).zip(row.bytes()).step_by(stride) {
            if let Some(colour) = colour_for(pen, mark, body) {
                pen.pixel(Point::new(x, y), colour);
            }
        }
    }
}

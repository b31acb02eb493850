//! Animals and targets, and the order in which a world is drawn.

use super::sprites::{self, Sprite};
use super::{ColourRole, Pen, Zoom, effects};
use crate::analysis::Paths;
use crate::sim::{Actor, Animal, Facing, Kind, Point, Rect, Target, World};

/// With more alive than this, only the subject is named in full.
const MOST_NAMES: usize = 2;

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
    for actor in subjects.iter().chain(&others) {
        let named = Some(actor.id) == subject || world.animals().len() <= MOST_NAMES;
        let turned = effects::just_reversed(paths, world.frame(), actor.id);
        draw_name(pen, actor, if named { actor.kind.name() } else { initial(actor.kind) }, turned);
    }
    for (index, target) in
        world.targets().iter().enumerate().filter(|(_, target)| target.is_alive())
    {
        let top = pen.view.dot(target.at().moved(0, -target.mask().height()));
        match effects::recent_loss(paths, world.frame(), index) {
            0 => pen.canvas.label(
                top,
                &target.hp.to_string(),
                if target.poisoned { ColourRole::Gas } else { ColourRole::Worm },
            ),
            hp => pen.canvas.label(top, &format!("{} (-{hp})", target.hp), ColourRole::Alert),
        }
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

pub fn draw_body(pen: &mut Pen, kind: Kind, at: Point, facing: Facing, colour: ColourRole) {
    if !pen.sees(Animal::mask_at(at)) {
        return;
    }
    let (sprite, dots, scale) = figure(pen, kind, at);
    for dot in dots.points() {
        let column = if facing == Facing::Right { dot.x - dots.left } else { dots.right - dot.x };
        let mark =
            sprite[((dot.y - dots.top) / scale) as usize].as_bytes()[(column / scale) as usize];
        if let Some(colour) = colour_for(pen, mark, colour) {
            pen.canvas.dot(dot, colour);
        }
    }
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
    let (_, dots, _) = figure(pen, actor.kind, actor.at);
    let gap = if name.len() > 1 { " " } else { "" };
    let name = if turned { format!("{name} turns!") } else { name.into() };
    let text = match actor.facing {
        Facing::Left => format!("◄{gap}{name}"),
        Facing::Right => format!("{name}{gap}►"),
    };
    pen.canvas.label(
        Point::new(dots.centre().x, dots.top),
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
    for (y, row) in (mask.bottom + 1 - sprite.len() as i32..).zip(sprite) {
        for (x, mark) in (mask.left..).zip(row.bytes()) {
            if let Some(colour) = colour_for(pen, mark, body) {
                pen.pixel(Point::new(x, y), colour);
            }
        }
    }
}

//! Animals, and the order in which a world is drawn.

use super::canvas::Pen;
use super::crowd::Crowd;
use super::sprites::{self, Ink, Sprite};
use super::stamp::{self, last_row_above_ground};
use super::worms::{HeldAnimal, WormFigures};
use super::{arrows, effects, hazards, moments};
use crate::analysis::Paths;
use crate::scene::camera::Zoom;
use crate::scene::colour::ColourRole;
use crate::sim::{Actor, Animal, Facing, Kind, Point, Rect, Release, World};

/// With more alive than this, only the subject is named in full.
const MOST_NAMES: usize = 2;
/// For this long after its release, an animal may still hide the worm that put it down.
const HELD_FRAMES: u32 = 40;

/// The animal that a picture is about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spotlight {
    pub animal: Option<u32>,
    /// Drawn at its true size: a sprite is larger, and would hide the pixels that matter.
    pub as_mask: bool,
    /// An animal that will be drawn over the world, as it is being aimed.
    pub aim: Option<Release>,
}

/// Everything but the land. `paths` gives the trails and the recent past.
pub fn draw_world(pen: &mut Pen, world: &World, paths: &Paths, focus: Spotlight) {
    effects::draw(pen, world, paths);
    hazards::draw(pen, world, paths);
    let news = moments::news(paths, world);
    let worms = WormFigures { world, news: &news, held: held(pen, world, focus) };
    worms.draw(pen);
    let is_subject = |actor: &Actor| Some(actor.id) == focus.animal;
    let (subjects, mut others): (Vec<_>, Vec<_>) =
        world.animals().iter().map(Animal::actor).partition(is_subject);
    let mut crowd = Crowd::of_figures(others.len());
    others.retain(|actor| crowd.has_room_at(pen.view.dot(actor.at)));
    // The subject's body goes on top, and its label gets the first choice of place.
    for actor in others.iter().chain(&subjects) {
        let as_mask = focus.as_mask && is_subject(actor);
        // Zoomed in, the sprite fits inside the mask.
        if !as_mask || pen.view.zoom.dots > 1 {
            draw_body(pen, actor);
        }
        if as_mask {
            pen.outline(Animal::mask_at(actor.at), ColourRole::Animal(actor.kind));
        }
    }
    let reversed = moments::just_reversed(paths, world.frame());
    for actor in subjects.iter().chain(&others) {
        if pen.sees(Animal::mask_at(actor.at)) {
            let is_named = is_subject(actor) || world.animals().len() <= MOST_NAMES;
            let name = if is_named { actor.kind.name() } else { initial(actor.kind) };
            draw_name(pen, actor, name, reversed.contains(&actor.id));
        }
    }
    worms.label(pen);
    hazards::label(pen, world, focus.aim.is_some());
    effects::label_thuds(pen, world, paths);
    arrows::harm_arrows(pen, &worms);
}

/// The animal that is being aimed, or that has only just left the ground where it was put down.
fn held(pen: &Pen, world: &World, focus: Spotlight) -> Option<HeldAnimal> {
    let aimed = focus.aim.map(|Release { kind, at, facing, .. }| Actor { id: 0, kind, at, facing });
    let is_new = |animal: &&Animal| world.frame() < animal.released_at + HELD_FRAMES;
    let actor = aimed.or(world.animals().last().filter(is_new).map(Animal::actor))?;
    Some(HeldAnimal { dots: Figure::new(pen, &actor).dots, facing: actor.facing })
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

/// An animal's sprite, in its place among the dots.
struct Figure {
    sprite: Sprite,
    dots: Rect,
    /// Dots of the view to each of the sprite's own.
    scale: i32,
    facing: Facing,
}

impl Figure {
    fn new(pen: &Pen, actor: &Actor) -> Self {
        let (sprite, scale) = match pen.view.zoom {
            Zoom { dots, px: 1 } => (sprites::large(actor.kind), (dots / 2).max(1)),
            Zoom { px: ..=3, .. } => (sprites::medium(actor.kind), 1),
            Zoom { px: ..=6, .. } => (sprites::small(actor.kind), 1),
            _ => (sprites::MARKER, 1),
        };
        let mask = pen.view.dots_of(Animal::mask_at(actor.at));
        let bottom = last_row_above_ground(pen.view, actor.at);
        let width = sprite[0].len() as i32 * scale;
        let height = sprite.len() as i32 * scale;
        let dots =
            Rect::of_size(width, height).moved(mask.centre().x - width / 2, bottom + 1 - height);
        Self { sprite, dots, scale, facing: actor.facing }
    }

    /// The sprite's letter at a dot of the view; `.` outside it.
    fn letter_at(&self, dot: Point) -> u8 {
        if !self.dots.contains(dot) {
            return b'.';
        }
        let column = match self.facing {
            Facing::Right => dot.x - self.dots.left,
            Facing::Left => self.dots.right - dot.x,
        };
        let row = self.sprite[((dot.y - self.dots.top) / self.scale) as usize];
        row.as_bytes()[(column / self.scale) as usize]
    }
}

pub fn draw_body(pen: &mut Pen, actor: &Actor) {
    if !pen.sees(Animal::mask_at(actor.at)) {
        return;
    }
    let figure = Figure::new(pen, actor);
    let colour = ColourRole::Animal(actor.kind);
    for dot in figure.dots.points() {
        if let Some(ink) = Ink::of(figure.letter_at(dot), colour) {
            pen.canvas.figure_dot(dot, ink, colour);
        }
    }
}

/// Hollow, so that it isn't taken for a real animal even without colour.
pub fn draw_outline(pen: &mut Pen, actor: &Actor, colour: ColourRole) {
    if !pen.sees(Animal::mask_at(actor.at)) {
        return;
    }
    let figure = Figure::new(pen, actor);
    stamp::outline(pen, figure.dots, |dot| figure.letter_at(dot) != b'.', colour);
}

/// The dot at the top of its figure.
pub fn name_anchor(pen: &Pen, actor: &Actor) -> Point {
    let dots = Figure::new(pen, actor).dots;
    Point::new(dots.centre().x, dots.top)
}

pub fn draw_name(pen: &mut Pen, actor: &Actor, name: &str, has_turned: bool) {
    let gap = if name.len() > 1 { " " } else { "" };
    let name = if has_turned { format!("{name} turns!") } else { name.into() };
    let text = match actor.facing {
        Facing::Left => format!("◄{gap}{name}"),
        Facing::Right => format!("{name}{gap}►"),
    };
    let colour = if has_turned { ColourRole::Lit } else { ColourRole::Animal(actor.kind) };
    pen.canvas.label(name_anchor(pen, actor), &text, colour);
}

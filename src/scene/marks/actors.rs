//! Animals and worms, and the order in which a world is drawn.

use super::canvas::Pen;
use super::effects;
use super::label::{Placement, short_name};
use super::sprites::{self, Ink, Sprite};
use crate::analysis::Paths;
use crate::scene::camera::Zoom;
use crate::scene::colour::ColourRole;
use crate::sim::{Actor, Animal, Facing, Kind, Point, Rect, Side, World, Worm};

/// With more alive than this, only the subject is named in full.
const MOST_NAMES: usize = 2;
/// With no more than this in view, a place is found for the label of each.
const FEW_WORMS: usize = 8;

/// The animal that a picture is about.
#[derive(Clone, Copy, Debug, Default)]
pub struct Focus {
    pub animal: Option<u32>,
    /// Drawn at its true size: a sprite is larger, and would hide the pixels that matter.
    pub as_mask: bool,
    /// Worms without names show their numbers.
    pub numbers_worms: bool,
}

/// Everything but the land. `paths` gives the trails and the recent past.
pub fn draw_world(pen: &mut Pen, world: &World, paths: &Paths, focus: Focus) {
    effects::draw(pen, world, paths);
    for worm in world.worms().iter().filter(|worm| !worm.drowned) {
        draw_worm(pen, worm);
    }
    let is_subject = |actor: &Actor| Some(actor.id) == focus.animal;
    let (subjects, others): (Vec<_>, Vec<_>) =
        world.animals().iter().map(Animal::actor).partition(is_subject);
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
    let reversed = effects::just_reversed(paths, world.frame());
    for actor in subjects.iter().chain(&others) {
        if pen.sees(Animal::mask_at(actor.at)) {
            let is_named = is_subject(actor) || world.animals().len() <= MOST_NAMES;
            let name = if is_named { actor.kind.name() } else { initial(actor.kind) };
            draw_name(pen, actor, name, reversed.contains(&actor.id));
        }
    }
    label_worms(pen, world, paths, focus.numbers_worms && world.worms().len() > 1);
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
        let bottom = last_row_above_ground(pen, actor.at);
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

/// Zoomed out, the dot of a figure's feet may be the ground's too, and it must stand above that.
fn last_row_above_ground(pen: &Pen, foot: Point) -> i32 {
    pen.view.dots_of(Rect::around(foot.moved(0, 1), 0)).top - 1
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
    let is_set = |dot: Point| figure.letter_at(dot) != b'.';
    let is_inside = |dot: Point| {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().all(|(dx, dy)| is_set(dot.moved(dx, dy)))
    };
    for dot in figure.dots.points().filter(|&dot| is_set(dot) && !is_inside(dot)) {
        pen.canvas.dot(dot, colour);
    }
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

fn draw_worm(pen: &mut Pen, worm: &Worm) {
    let mask = worm.mask();
    if !pen.sees(mask) {
        return;
    }
    let living = sprites::worm(worm.side);
    let sprite = if worm.is_alive() { &living[..] } else { sprites::GRAVE };
    let colour = if worm.is_alive() { ColourRole::of_side(worm.side) } else { ColourRole::Muted };
    let area = Rect { top: mask.bottom + 1 - sprite.len() as i32, ..mask };
    // However far out, it has two dots by three.
    let own = pen.view.dots_of(area);
    let width = (area.width() * pen.view.zoom.dots / pen.view.zoom.px).max(2);
    let height = (area.height() * pen.view.zoom.dots / pen.view.zoom.px).max(3);
    let left = own.centre().x - width / 2;
    let top = last_row_above_ground(pen, worm.at()) + 1 - height;
    for dot in Rect::of_size(width, height).points() {
        let row = sprite[((2 * dot.y + 1) * area.height() / (2 * height)) as usize];
        let letter = row.as_bytes()[((2 * dot.x + 1) * area.width() / (2 * width)) as usize];
        let letter = if pen.view.zoom.px > 3 { b'#' } else { letter };
        if let Some(ink) = Ink::of(letter, colour) {
            pen.canvas.figure_dot(dot.moved(left, top), ink, colour);
        }
    }
}

/// What a worm is called on the scene, with its side for a screen without colour. An enemy without
/// a name needs no word.
fn worm_name(worm: &Worm, number: Option<usize>) -> Option<String> {
    let name = worm.name.as_deref().map(short_name).filter(|name| !name.trim().is_empty());
    let number = number.filter(|_| worm.side != Side::Me);
    let name = name.or_else(|| number.map(|number| format!("#{number}")));
    match (worm.side, name) {
        (Side::Enemy, name) => name,
        (Side::Friend, Some(name)) => Some(format!("♥{name}")),
        (Side::Friend, None) => Some("♥friend".into()),
        (Side::Me, Some(name)) => Some(format!("{name} (me)")),
        (Side::Me, None) => Some("Me".into()),
    }
}

fn label_worms(pen: &mut Pen, world: &World, paths: &Paths, are_numbered: bool) {
    let area = pen.view.area();
    let worms = world.worms().iter().zip(effects::recent_losses(paths, world)).enumerate();
    let mut seen: Vec<_> = worms
        .filter(|(_, (worm, loss))| (worm.is_alive() || *loss > 0) && area.overlaps(worm.mask()))
        .collect();
    // Where there isn't room for all, the hurt and the player's own come first.
    seen.sort_by_key(|(_, (worm, loss))| (*loss == 0, worm.side != Side::Me));
    let placement = if seen.len() > FEW_WORMS { Placement::Above } else { Placement::Near };
    for (index, (worm, loss)) in seen {
        let (hp, colour) = match loss {
            0 if worm.poisoned => (worm.hp.to_string(), ColourRole::Gas),
            0 => (worm.hp.to_string(), ColourRole::of_side(worm.side)),
            loss => (format!("{} (-{loss})", worm.hp), ColourRole::Alert),
        };
        let text = worm_name(worm, are_numbered.then_some(index))
            .map(|name| format!("{name} {hp}"))
            .unwrap_or(hp);
        let top = pen.view.dots_of(worm.mask()).top.min(last_row_above_ground(pen, worm.at()) - 2);
        pen.canvas.text(Point::new(pen.view.dot(worm.at()).x, top), &text, colour, placement);
    }
}

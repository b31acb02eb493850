//! Worms, in every state from standing to drowned, and their labels.

use super::canvas::Pen;
use super::crowd::Crowd;
use super::label::{Placement, short_name};
use super::moments::WormNews;
use super::stamp::Stamp;
use super::{spray, sprites};
use crate::analysis::words::Names;
use crate::scene::camera::View;
use crate::scene::colour::ColourRole;
use crate::sim::{Facing, Fixed, Motion, Point, Rect, Side, World, Worm};

/// With no more than this in view, a place is found for the label of each.
const FEW_WORMS: usize = 8;
/// Zoomed far out, the labels of more dead and drowned worms than this would bury the map.
const FEW_GONE: usize = 2;
/// A tumbling worm turns by an eighth in so many frames.
const TUMBLE_FRAMES: u32 = 2;
const STRIDE_FRAMES: u32 = 6;
/// A thrown worm that is this near the ground is sliding over its bumps.
const SKIM_PX: i32 = 4;

/// The figure of an animal that has only just been put down, or is being aimed.
#[derive(Clone, Copy)]
pub struct HeldAnimal {
    pub dots: Rect,
    pub facing: Facing,
}

/// The worms of one frame.
pub struct WormFigures<'a> {
    pub world: &'a World,
    pub news: &'a [WormNews],
    pub held: Option<HeldAnimal>,
}

enum Pose {
    Standing,
    Walking(Facing),
    Tumbling(Facing),
    Sliding(Facing),
    Dead,
    Drowned,
}

fn pose_of(worm: &Worm, world: &World) -> Pose {
    let velocity = worm.velocity();
    let way = if velocity.x < Fixed::ZERO { Facing::Left } else { Facing::Right };
    let is_skimming = || {
        velocity.y.abs() < Fixed::whole(2) && world.terrain().touches(worm.mask().moved(0, SKIM_PX))
    };
    match worm.motion() {
        _ if worm.drowned => Pose::Drowned,
        Motion::Retreating(way) => Pose::Walking(way),
        Motion::Thrown if is_skimming() => Pose::Sliding(way),
        Motion::Thrown => Pose::Tumbling(way),
        Motion::Resting if worm.is_killed() => Pose::Dead,
        Motion::Resting | Motion::Falling => Pose::Standing,
    }
}

/// Where a worm is shown: for one that has drowned, on the water.
pub fn place_of(worm: &Worm, world: &World) -> Point {
    if worm.drowned { Point { y: world.terrain().water + 2, ..worm.at() } } else { worm.at() }
}

/// Gives `show` the worm's figure.
fn with_figure<T>(view: View, worm: &Worm, world: &World, show: impl FnOnce(Stamp) -> T) -> T {
    let pose = pose_of(worm, world);
    let is_striding = matches!(pose, Pose::Walking(_)) && world.frame() / STRIDE_FRAMES % 2 == 1;
    let large = sprites::worm(worm.side, is_striding);
    let medium = sprites::medium_worm(worm.side, is_striding);
    let (sprite, least): (&[&str], _) = match (&pose, view.zoom.px) {
        (Pose::Dead, ..=4) => (sprites::GRAVE, [5, 5]),
        (Pose::Dead, _) => (sprites::GRAVE, [3, 3]),
        (Pose::Drowned, ..=6) => (sprites::LIFEBELT, [8, 4]),
        (Pose::Drowned, _) => (sprites::LIFEBELT, [4, 2]),
        (_, 1) => (&large, [0, 0]),
        (_, ..=3) => (&medium, [6, 9]),
        // A thrown worm is what the eye follows, so it stays large enough to be seen to turn.
        (_, ..=6) | (Pose::Tumbling(_) | Pose::Sliding(_), _) => (sprites::SMALL_WORM, [4, 6]),
        _ => (sprites::MARKER, [2, 3]),
    };
    let stamp = Stamp::new(view, sprite, place_of(worm, world), least);
    show(match pose {
        Pose::Walking(way) => stamp.facing(way),
        Pose::Tumbling(way) => stamp.facing(way).turned((world.frame() / TUMBLE_FRAMES % 8) as i32),
        Pose::Sliding(way) => stamp.facing(way).lying(),
        Pose::Standing | Pose::Dead | Pose::Drowned => stamp,
    })
}

/// The worm of another try.
pub fn draw_outline(pen: &mut Pen, worm: &Worm, world: &World, colour: ColourRole) {
    if pen.sees(worm.mask()) {
        with_figure(pen.view, worm, world, |figure| figure.draw_outline(pen, colour));
    }
}

impl WormFigures<'_> {
    pub fn draw(&self, pen: &mut Pen) {
        let mut crowd = Crowd::of_figures(self.world.worms().len());
        for (worm, news) in self.world.worms().iter().zip(self.news) {
            let mut has_room =
                || worm.side == Side::Me || crowd.has_room_at(pen.view.dot(worm.at()));
            if !pen.sees(worm.mask()) || !has_room() {
                continue;
            }
            if let Some(age) = news.drowning_age {
                self.draw_sinking(pen, worm, age);
                continue;
            }
            let is_gone = matches!(pose_of(worm, self.world), Pose::Dead | Pose::Drowned);
            let colour = if is_gone { ColourRole::Muted } else { ColourRole::of_side(worm.side) };
            with_figure(pen.view, worm, self.world, |figure| {
                let step = self.step_back(worm, figure.dots).map_or(0, |(_, dots)| dots);
                figure.moved(step, 0).draw(pen, colour);
            });
        }
    }

    fn draw_sinking(&self, pen: &mut Pen, worm: &Worm, age: u32) {
        let body = sprites::worm(worm.side, false);
        let sunk = place_of(worm, self.world).moved(0, 8 + age as i32 / 2);
        let figure = Stamp::new(pen.view, &body, sunk, [3, 5]).turned(4);
        figure.draw(pen, ColourRole::of_side(worm.side));
    }

    /// `Me` stands where it puts its animal down, and would be hidden by it. So it is drawn just
    /// behind: which way, and by how many dots to the right.
    fn step_back(&self, worm: &Worm, figure: Rect) -> Option<(Facing, i32)> {
        let is_in_the_way = |held: &HeldAnimal| held.dots.grown(6).overlaps(figure);
        let held = self.held.filter(|held| worm.side == Side::Me && is_in_the_way(held))?;
        let dots = match held.facing {
            Facing::Right => (held.dots.left - 2 - figure.right).min(0),
            Facing::Left => (held.dots.right + 2 - figure.left).max(0),
        };
        Some((held.facing.reversed(), dots))
    }

    pub fn label(&self, pen: &mut Pen) {
        let area = pen.view.area();
        let is_seen = |worm: &Worm| area.overlaps(Worm::mask_at(place_of(worm, self.world)));
        let mut seen: Vec<_> =
            self.world.worms().iter().enumerate().filter(|(_, worm)| is_seen(worm)).collect();
        let is_long_gone = |&(index, worm): &(usize, &Worm)| {
            (worm.drowned || worm.is_killed()) && !self.news[index].is_some()
        };
        if pen.view.zoom.px > 4 && seen.iter().filter(|it| is_long_gone(it)).count() > FEW_GONE {
            seen.retain(|it| !is_long_gone(it));
        }
        // Where there isn't room for all, the hurt come first, then the player's own and the living.
        seen.sort_by_key(|&(index, worm)| {
            (!self.news[index].is_some(), worm.side != Side::Me, !worm.is_alive())
        });
        let usual = if seen.len() > FEW_WORMS { Placement::Above } else { Placement::Tied };
        let mut crowd = Crowd::of_labels(seen.len());
        seen.retain(|(_, worm)| crowd.has_room_at(pen.view.dot(worm.at())));
        for (index, worm) in seen {
            let (text, colour) = self.words(index);
            let figure = with_figure(pen.view, worm, self.world, |figure| figure.dots);
            let (at, placement) = match self.step_back(worm, figure) {
                Some((way, dots)) => (figure.moved(dots, 0).centre(), Placement::Aside(way)),
                None if self.news[index].drowning_age.is_some() => {
                    let over_the_splash = figure.top - spray::worms_splash_dots(pen.view);
                    (Point::new(figure.centre().x, over_the_splash), usual)
                }
                None => (Point::new(figure.centre().x, figure.top - 1), usual),
            };
            // The worm is in view, though the top of its figure may not be.
            pen.canvas.text(pen.view.nearest_dot(at), &text, colour, placement);
        }
    }

    /// A worm's name, and how it is.
    pub fn words(&self, index: usize) -> (String, ColourRole) {
        let worm = &self.world.worms()[index];
        let news = self.news[index];
        let name = short_name(&Names::of(self.world.worms()).worm(index));
        // The side is said too, for a screen without colour.
        let name = match worm.side {
            Side::Friend => format!("♥{name}"),
            Side::Me if worm.name.is_some() => format!("{name} (me)"),
            Side::Me | Side::Enemy => name,
        };
        let state = match news.drowning_age {
            Some(_) => return (format!("{name} drowns!"), ColourRole::Lit),
            None if worm.drowned => return (format!("{name} drowned"), ColourRole::Muted),
            None if worm.hp_is_unknown => "?".into(),
            None if worm.is_killed() => "dead".into(),
            None => worm.hp.to_string(),
        };
        let colour = match news.lost_hp {
            1.. => return (format!("{name} {state} (-{})", news.lost_hp), ColourRole::Alert),
            0 if worm.is_killed() => ColourRole::Muted,
            0 if worm.poisoned => ColourRole::Gas,
            0 => ColourRole::of_side(worm.side),
        };
        (format!("{name} {state}"), colour)
    }
}

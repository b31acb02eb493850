//! Trails, gas, blasts and splashes.

use super::canvas::Pen;
use super::label::Placement;
use super::moments::recent;
use super::spray;
use crate::analysis::{Bump, Path, Paths};
use crate::scene::camera::TRAIL_FRAMES;
use crate::scene::colour::ColourRole;
use crate::sim::{Blast, Event, EventKind, Point, Rect, World, Worm, mix};

const PUFF_REACH_PX: i32 = 8;
/// More blasts than this are only rings, so that a crowd costs little.
const MOST_FIREBALLS: usize = 8;
/// Limits on trails, gas, splashes and dust, so that a crowd costs little.
const MOST_TRAILS: usize = 200;
const MOST_PUFFS: usize = 8000;
const MOST_FLIGHTS: usize = 16;
const MOST_SPRAYS: usize = 32;
/// A fireball changes once in so many frames, since each change is many cells to send.
const FIREBALL_STEP_FRAMES: u32 = 3;

pub fn draw(pen: &mut Pen, world: &World, paths: &Paths) {
    let frame = world.frame();
    for path in paths.list.iter().step_by(1 + paths.list.len() / MOST_TRAILS) {
        pen.beads(trail_of(path, frame).iter().copied(), ColourRole::Trail);
    }
    for trail in flight_trails(paths, frame).take(MOST_FLIGHTS) {
        draw_flight(pen, trail, ColourRole::Flight);
    }
    let near = pen.view.area().grown(PUFF_REACH_PX);
    let puffs = world.puffs().step_by(1 + world.puffs().len() / MOST_PUFFS);
    for puff in puffs.filter(|puff| near.contains(puff.at())) {
        // One wandering dot a puff: together they make a cloud that land still shows through.
        let noise = mix((puff.at().x as u64) << 32 ^ puff.at().y as u64);
        let span = 2 * puff.radius_px() as u64 + 1;
        let offset = |bits: u64| (bits % span) as i32 - puff.radius_px();
        pen.point(puff.at().moved(offset(noise), offset(noise >> 32)), ColourRole::Gas);
    }
    for tambourine in world.tambourines() {
        pen.ring(tambourine.at(), 1.5 * pen.view.zoom.dots as f32, 12, 0.0, ColourRole::Accent);
    }
    let area = pen.view.area();
    let is_seen =
        |(_, blast): &(u32, &Blast)| area.overlaps(Rect::around(blast.centre, blast.crater_px));
    for (index, (age, blast)) in world.blasts().filter(is_seen).enumerate() {
        if index < MOST_FIREBALLS {
            draw_fireball(pen, blast, age);
        } else {
            pen.circle(blast.centre, blast.crater_px, ColourRole::Ember);
        }
    }
    draw_moments(pen, world, paths);
}

fn draw_moments(pen: &mut Pen, world: &World, paths: &Paths) {
    let on_the_water = |at: Point| Point { y: world.terrain().water, ..at };
    let is_seen = |at: Point| pen.sees(Rect::around(at, 0));
    let seen =
        |(age, event): (u32, &Event)| Some((age, *event, event.place().filter(|&at| is_seen(at))?));
    let shows = |(_, event): &(u32, &Event)| event.harm().is_none();
    let moments: Vec<_> =
        recent(paths, world.frame()).filter(shows).filter_map(seen).take(MOST_SPRAYS).collect();
    for (age, event, at) in moments {
        match event.what {
            EventKind::WormDrowns { .. } => {
                spray::splash(pen, on_the_water(at), spray::WORMS_SPLASH_PX, age)
            }
            EventKind::Drown | EventKind::HazardSinks { .. } => {
                spray::splash(pen, on_the_water(at), spray::SMALL_SPLASH_PX, age);
            }
            // A ring stays on the spot, so that the turn can be seen on the trail.
            _ if event.is_reversal() => {
                let radius = 9.0 + age.min(8) as f32 * 0.5;
                pen.ring(at.moved(0, -2), radius, 24, 0.0, ColourRole::WhatIf);
            }
            _ => {}
        }
    }
    for (age, bump) in fresh_bumps(paths, world.frame()).take(MOST_SPRAYS) {
        spray::dust(pen, bump, age);
    }
}

/// Those that still raise dust, each with its age in frames.
fn fresh_bumps(paths: &Paths, frame: u32) -> impl Iterator<Item = (u32, &Bump)> {
    let bumps = paths.flights().flat_map(|flight| &flight.bumps);
    let aged = bumps.filter_map(move |bump| Some((frame.checked_sub(bump.frame)?, bump)));
    aged.filter(|&(age, _)| age < spray::DUST_FRAMES)
}

/// Names the latest hard bump, under the place where it was.
pub fn label_thuds(pen: &mut Pen, world: &World, paths: &Paths) {
    const THUD_SPEED_PX: i32 = 5;
    let thuds =
        fresh_bumps(paths, world.frame()).filter(|(_, bump)| bump.speed_px >= THUD_SPEED_PX);
    if let Some((_, bump)) = thuds.min_by_key(|&(age, _)| age) {
        let under = pen.view.dot(bump.at).moved(0, 6);
        pen.canvas.text(under, "thud", ColourRole::Dust, Placement::Apart);
    }
}

/// A thrown worm's trail goes through its middle.
pub fn draw_flight(pen: &mut Pen, feet: &[Point], colour: ColourRole) {
    pen.dotted_through(feet.iter().map(|&foot| Worm::mask_at(foot).centre()), 2, colour);
}

/// The first frame of a trail. A tail that goes a few dots at a time is fewer bytes to send.
fn tail_frame(frame: u32) -> u32 {
    const STEP_FRAMES: u32 = 10;
    frame.saturating_sub(TRAIL_FRAMES).next_multiple_of(STEP_FRAMES)
}

fn trail_of(path: &Path, frame: u32) -> &[Point] {
    path.during(tail_frame(frame)..=frame)
}

/// The trails of the worms that are flying, or lately were.
fn flight_trails(paths: &Paths, frame: u32) -> impl Iterator<Item = &[Point]> {
    let trails = paths.flights().map(move |flight| flight.between(tail_frame(frame), frame));
    trails.filter(|trail| !trail.is_empty())
}

/// It swells to the crater's size, burns out from the middle, and leaves sparks.
fn draw_fireball(pen: &mut Pen, blast: &Blast, age: u32) {
    let spent = (age - age % FIREBALL_STEP_FRAMES) as f32 / Blast::GLOW_FRAMES as f32;
    let crater = (blast.crater_px * pen.view.zoom.dots) as f32 / (2 * pen.view.zoom.px) as f32;
    let radius = crater * (0.5 + 1.6 * spent).min(0.9 + 0.15 * spent);
    let hollow = 1.7 * spent - 0.25;
    let centre = pen.view.dot(blast.centre);
    let Some(dots) = Rect::around(centre, radius as i32 + 1).intersection(pen.view.dot_bounds())
    else {
        return;
    };
    for dot in dots.points() {
        let [dx, dy] = [dot.x - centre.x, dot.y - centre.y];
        let noise = (mix((dx as u64) << 32 ^ dy as u64 & 0xFFFF) % 256) as f32 / 256.0;
        // How far out the dot is, from 0 to 1, with a ragged edge.
        let out = (dx as f32).hypot(dy as f32) / radius + 0.16 * noise;
        let is_spark = noise < 0.12 * (1.0 - spent) && out > 0.6;
        if out <= 1.0 && (out >= hollow || is_spark) {
            let is_hot = out < 0.85 - 0.3 * spent;
            pen.canvas.dot(dot, if is_hot { ColourRole::Fire } else { ColourRole::Ember });
        }
    }
}

/// Nothing moves, and nothing is left to fade.
pub fn are_over(world: &World, paths: &Paths) -> bool {
    let frame = world.frame();
    let has_trail = |path: &Path| !trail_of(path, frame).is_empty();
    world.is_still()
        && world.blasts().next().is_none()
        && recent(paths, frame).next().is_none()
        && flight_trails(paths, frame).next().is_none()
        && !paths.list.iter().any(has_trail)
}

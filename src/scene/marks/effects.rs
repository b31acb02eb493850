//! Trails, gas, blasts and splashes.

use std::collections::BTreeSet;

use super::canvas::Pen;
use crate::analysis::{Path, Paths};
use crate::scene::camera::{MOMENT_FRAMES, TRAIL_FRAMES};
use crate::scene::colour::ColourRole;
use crate::sim::{Blast, Event, EventKind, Point, Rect, World, mix};

const PUFF_REACH_PX: i32 = 8;
/// More blasts than this are only rings, so that a crowd costs little.
const MOST_FIREBALLS: usize = 8;
/// A fireball changes once in so many frames, since each change is many cells to send.
const FIREBALL_STEP_FRAMES: u32 = 3;

pub fn draw(pen: &mut Pen, world: &World, paths: &Paths) {
    let frame = world.frame();
    for path in &paths.list {
        pen.beads(trail_of(path, frame).iter().copied(), ColourRole::Trail);
    }
    let near = pen.view.area().grown(PUFF_REACH_PX);
    for puff in world.puffs().filter(|puff| near.contains(puff.at())) {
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
    for (age, event) in recent(paths, frame) {
        match event.actor {
            Some(actor) if event.what == EventKind::Drown && age < 16 => {
                pen.ring(actor.at, 2.0 + age as f32 * 0.6, 10, 0.5, ColourRole::Ghost);
            }
            // A ring stays on the spot, so that the turn can be seen on the trail.
            Some(actor) if event.is_reversal() => pen.ring(
                actor.at.moved(0, -2),
                9.0 + age.min(8) as f32 * 0.5,
                24,
                0.0,
                ColourRole::WhatIf,
            ),
            _ => {}
        }
    }
}

/// Its tail goes a few dots at a time, which is fewer bytes than one in every frame.
fn trail_of(path: &Path, frame: u32) -> &[Point] {
    const STEP_FRAMES: u32 = 10;
    path.during(frame.saturating_sub(TRAIL_FRAMES).next_multiple_of(STEP_FRAMES)..=frame)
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

/// Each with its age in frames.
fn recent(paths: &Paths, frame: u32) -> impl Iterator<Item = (u32, &Event)> {
    let past = &paths.moments[..paths.moments.partition_point(|event| event.frame <= frame)];
    past.iter()
        .rev()
        .map(move |event| (frame - event.frame, event))
        .take_while(|&(age, _)| age < MOMENT_FRAMES)
}

/// The animals' numbers.
pub fn just_reversed(paths: &Paths, frame: u32) -> BTreeSet<u32> {
    let reversals = recent(paths, frame).filter(|(_, event)| event.is_reversal());
    reversals.filter_map(|(_, event)| event.animal()).collect()
}

/// The hp that each target has lately lost.
pub fn recent_losses(paths: &Paths, world: &World) -> Vec<u32> {
    let mut losses = vec![0_u32; world.worms().len()];
    for (worm, hp) in recent(paths, world.frame()).filter_map(|(_, event)| event.harm()) {
        // The paths may still be those from before a target was removed.
        if let Some(loss) = losses.get_mut(worm) {
            *loss = loss.saturating_add(hp);
        }
    }
    losses
}

/// Nothing moves, and nothing is left to fade.
pub fn are_over(world: &World, paths: &Paths) -> bool {
    let frame = world.frame();
    let has_trail = |path: &Path| !trail_of(path, frame).is_empty();
    world.is_still()
        && world.blasts().next().is_none()
        && recent(paths, frame).next().is_none()
        && !paths.list.iter().any(has_trail)
}

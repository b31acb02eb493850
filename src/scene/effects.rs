//! Trails, gas, blasts and splashes.

use std::collections::BTreeSet;

use super::{ColourRole, Pen};
use crate::analysis::{Path, Paths};
use crate::sim::{Blast, Event, EventKind, Rect, World, mix};

pub const TRAIL_FRAMES: u32 = 120;
/// How long a reversal, a splash or a loss of hp stays on show.
pub const MOMENT_FRAMES: u32 = 50;
const PUFF_REACH_PX: i32 = 8;

pub fn draw(pen: &mut Pen, world: &World, paths: &Paths) {
    let frame = world.frame();
    for path in &paths.list {
        pen.beads(
            path.during(frame.saturating_sub(TRAIL_FRAMES)..=frame).iter().copied(),
            ColourRole::Trail,
        );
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
    for (age, blast) in world.blasts() {
        draw_blast(pen, blast, age);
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

fn draw_blast(pen: &mut Pen, blast: &Blast, age: u32) {
    if !pen.sees(Rect::around(blast.centre, blast.crater_px)) {
        return;
    }
    let crater = (blast.crater_px * pen.view.zoom.dots) as f32 / (2 * pen.view.zoom.px) as f32;
    let spent = age as f32 / Blast::GLOW_FRAMES as f32;
    let front = crater * (0.6 + 0.5 * spent.sqrt());
    let colour = if spent < 0.5 { ColourRole::Fire } else { ColourRole::Ember };
    pen.ring(blast.centre, front, (front * 6.0 * (1.0 - spent).powi(2)) as u32 + 8, 0.0, colour);
    // Rays that leave the middle and catch up with the front.
    for step in (front * (0.1 + 0.9 * spent)) as u32..(front * 0.9) as u32 {
        pen.ring(blast.centre, step as f32, 8, 0.5, colour);
        if step as f32 > front * 0.5 && step % 2 == 0 {
            pen.ring(blast.centre, step as f32, 8, 0.0, ColourRole::Ember);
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

/// In hp, for each target.
pub fn recent_losses(paths: &Paths, world: &World) -> Vec<u32> {
    let mut losses = vec![0_u32; world.targets().len()];
    for (target, hp) in recent(paths, world.frame()).filter_map(|(_, event)| event.harm()) {
        // The paths may still be those from before a target was removed.
        if let Some(loss) = losses.get_mut(target) {
            *loss = loss.saturating_add(hp);
        }
    }
    losses
}

/// Nothing moves, and nothing is left to fade.
pub fn are_over(world: &World, paths: &Paths) -> bool {
    let frame = world.frame();
    let has_trail =
        |path: &Path| !path.during(frame.saturating_sub(TRAIL_FRAMES)..=frame).is_empty();
    world.is_still()
        && world.blasts().next().is_none()
        && recent(paths, frame).next().is_none()
        && !paths.list.iter().any(has_trail)
}

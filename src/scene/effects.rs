//! Trails, gas, blasts and splashes.

use super::{ColourRole, Pen};
use crate::analysis::Paths;
use crate::sim::{Blast, Event, EventKind, Rect, World, mix};

pub const TRAIL_FRAMES: u32 = 120;
/// How long a reversal, a splash or a loss of hp stays on show.
const MOMENT_FRAMES: u32 = 50;

pub fn draw(pen: &mut Pen, world: &World, paths: &Paths) {
    let frame = world.frame();
    for path in &paths.list {
        pen.beads(
            path.during(frame.saturating_sub(TRAIL_FRAMES)..=frame).iter().copied(),
            ColourRole::Trail,
        );
    }
    for puff in world.puffs() {
        // One wandering dot a puff: together they make a cloud that land still shows through.
        let (noise, span) =
            (mix((puff.at().x as u64) << 32 ^ puff.at().y as u64), 2 * puff.radius_px() as u64 + 1);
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

pub fn just_reversed(paths: &Paths, frame: u32, id: u32) -> bool {
    recent(paths, frame).any(|(_, event)| event.is_reversal() && event.animal() == Some(id))
}

pub fn recent_loss(paths: &Paths, frame: u32, target: usize) -> u32 {
    recent(paths, frame)
        .filter_map(|(_, event)| event.harm())
        .filter(|&(hit, _)| hit == target)
        .map(|(_, hp)| hp)
        .sum()
}

//! Mines and drums.

use super::canvas::Pen;
use super::crowd::Crowd;
use super::moments;
use super::sprites;
use super::stamp::Stamp;
use crate::analysis::Paths;
use crate::scene::camera::View;
use crate::scene::colour::ColourRole;
use crate::sim::{EventKind, FRAMES_PER_SECOND, Hazard, HazardKind, Point, World};

/// A drum is gone in the frame after it is hit, so its flash lasts into its fireball.
const FLASH_FRAMES: u32 = 6;
/// Room for the part of a figure that is larger than life.
const MARGIN_DOTS: i32 = 4;
/// With more in view than this, their names would bury the worms'.
const MOST_NAMED: usize = 4;

pub fn draw(pen: &mut Pen, world: &World, paths: &Paths) {
    let near = pen.view.area().grown(pen.view.zoom.px_in(MARGIN_DOTS));
    let mut crowd = Crowd::of_figures(world.hazards_in(near).count());
    for (_, hazard) in world.hazards_in(near) {
        if !crowd.has_room_at(pen.view.dot(hazard.at())) {
            continue;
        }
        match hazard.kind {
            HazardKind::Mine => draw_mine(pen, hazard, world.frame()),
            HazardKind::Drum => draw_drum(pen, hazard.at(), hazard.explodes_at.is_some()),
        }
    }
    for (age, event) in moments::recent(paths, world.frame()) {
        if let EventKind::HazardExplodes { kind: HazardKind::Drum, at, .. } = event.what
            && age < FLASH_FRAMES
            && near.contains(at)
        {
            draw_drum(pen, at, true);
        }
    }
}

/// Counts down over each mine that is lit. While a shot is aimed, a few mines and drums are named.
pub fn label(pen: &mut Pen, world: &World, is_aiming: bool) {
    let seen = pen.view.area();
    let are_named = is_aiming && world.hazards_in(seen).nth(MOST_NAMED).is_none();
    for (_, hazard) in world.hazards_in(seen) {
        let (text, colour) = match (hazard.kind, hazard.explodes_at) {
            (HazardKind::Mine, Some(frame)) => {
                let seconds = frame.saturating_sub(world.frame()).div_ceil(FRAMES_PER_SECOND);
                (format!("{seconds} s"), ColourRole::Alert)
            }
            (kind, _) if are_named => (kind.name().into(), ColourRole::Fire),
            _ => continue,
        };
        let dots = match hazard.kind {
            HazardKind::Mine => mine(pen.view, hazard.at(), false).dots,
            HazardKind::Drum => pen.view.dots_of(hazard.mask()),
        };
        pen.canvas.label(Point::new(dots.centre().x, dots.top), &text, colour);
    }
}

fn mine(view: View, at: Point, is_bright: bool) -> Stamp<'static> {
    let least = match view.zoom.px {
        1 => [9, 6],
        ..=4 => [7, 5],
        _ => [4, 3],
    };
    Stamp::new(view, if is_bright { sprites::BRIGHT_MINE } else { sprites::MINE }, at, least)
}

/// A lit mine blinks, and faster in its last second.
fn draw_mine(pen: &mut Pen, hazard: &Hazard, frame: u32) {
    let is_bright = hazard.explodes_at.is_some_and(|explodes_at| {
        let left = explodes_at.saturating_sub(frame);
        let blink_frames = if left > FRAMES_PER_SECOND { 10 } else { 4 };
        left / blink_frames % 2 == 1
    });
    let stamp = mine(pen.view, hazard.at(), is_bright);
    if is_bright {
        let radius = stamp.dots.width() as f32;
        pen.ring(hazard.point(), radius, 10, 0.0, ColourRole::Ember);
    }
    stamp.draw(pen, if is_bright { ColourRole::Drum } else { ColourRole::Mine });
}

fn draw_drum(pen: &mut Pen, at: Point, is_flashing: bool) {
    let sprite = if is_flashing { sprites::FLASHING_DRUM } else { sprites::DRUM };
    let colour = if is_flashing { ColourRole::Mine } else { ColourRole::Drum };
    Stamp::new(pen.view, sprite, at, [3, 4]).draw(pen, colour);
}

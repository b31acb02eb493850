//! The reason for what a blast has done to worms, mines and drums.

use std::ops::ControlFlow;

use super::why::Reason;
use super::words::{self, Names};
use crate::sim::{Event, EventKind, FRAMES_PER_SECOND, Fixed, Hazard, HazardKind, Vector, World};
use crate::timeline::Timeline;

const ESTIMATE: &str = "An estimate: throws haven't been measured against the game.";
const CERTAIN: &str = "Certain.";

/// The weightiest thing that happened to a body in the latest frame that has any, with that frame.
pub fn latest(timeline: &Timeline, world: &World) -> Option<(u32, Reason)> {
    /// A long throw and a mine's fuse each last about this long.
    const RECENT_FRAMES: u32 = 5 * FRAMES_PER_SECOND;
    let mut latest = None;
    timeline.visit(world.frame().saturating_sub(RECENT_FRAMES), |then, events| {
        if then.frame() > world.frame() {
            return ControlFlow::Break(());
        }
        let weighed = events.iter().filter_map(|event| Some((weight(event)?, *event)));
        latest = weighed.max_by_key(|&(weight, _)| weight).map(|(_, event)| event).or(latest);
        ControlFlow::Continue(())
    });
    let event = latest?;
    let (sentence, chance) = explain(&event, Names::of(world.worms()))?;
    let reason = Reason {
        sentence,
        chance: chance.into(),
        pixel: None,
        prevented: Vec::new(),
        event: Some(event),
    };
    Some((event.frame, reason))
}

/// `None` for an event that isn't explained here. Of several throws, the fastest is told.
fn weight(event: &Event) -> Option<(u8, Fixed)> {
    let rank = match event.what {
        EventKind::Rest { thrown_from: Some(_), .. } => 0,
        EventKind::HazardExplodes { .. } => 1,
        EventKind::Thrown { velocity, .. } => return Some((2, speed(velocity))),
        EventKind::MineLit { .. } => 3,
        EventKind::FallDamage { .. } => 4,
        EventKind::WormDrowns { .. } => 5,
        _ => return None,
    };
    Some((rank, Fixed::ZERO))
}

fn speed(Vector { x, y }: Vector) -> Fixed {
    Fixed((x.0.pow(2) + y.0.pow(2)).isqrt())
}

/// The sentence, and how sure it is.
fn explain(event: &Event, names: Names) -> Option<(String, &'static str)> {
    let told = names.event(event);
    Some(match event.what {
        EventKind::Thrown { worm, velocity, .. } => {
            let blast = event.actor.map_or("A".into(), |it| format!("The {}'s", it.kind.name()));
            let sentence = format!(
                "{blast} blast throws {} {}, at {:.1} px a frame. The more it hurts, the harder \
                it throws.",
                names.worm(worm),
                words::direction(velocity),
                speed(velocity),
            );
            (sentence, ESTIMATE)
        }
        EventKind::Rest { .. } => (
            format!("{told}. A worm bounces off walls, and slides until friction stops it."),
            ESTIMATE,
        ),
        EventKind::WormDrowns { thrown_from: Some(_), .. } => {
            (format!("{told}. Nothing stopped it before the water."), ESTIMATE)
        }
        EventKind::WormDrowns { thrown_from: None, .. } => {
            (format!("{told}. There was no ground left between it and the water."), CERTAIN)
        }
        EventKind::FallDamage { .. } => {
            let sentence = format!(
                "{told}. A drop of over 135 px hurts. Only the first landing after a blast is \
                free, and not if a wall came before it."
            );
            (sentence, CERTAIN)
        }
        EventKind::MineLit { fuse_frames, .. } => {
            let tenths = fuse_frames * 10 / FRAMES_PER_SECOND;
            let sentence = format!(
                "{told}, by coming within {} px of it. Its fuse is {}.{} s.",
                Hazard::MINE_RANGE_PX,
                tenths / 10,
                tenths % 10
            );
            (sentence, "Any living worm lights a mine. Blasts and animals don't.")
        }
        EventKind::HazardExplodes { kind: HazardKind::Mine, .. } => {
            ("The mine's fuse ran out.".into(), CERTAIN)
        }
        EventKind::HazardExplodes { kind: HazardKind::Drum, .. } => {
            ("A blast reached the drum, so it explodes one frame later.".into(), CERTAIN)
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::tests::bundled;

    #[test]
    fn a_throw_a_drowning_and_a_mine_are_each_explained_until_the_next() {
        let timeline = Timeline::new(bundled("tour"));
        let told = |frame| {
            let (frame, reason) = latest(&timeline, &timeline.peek(frame))?;
            Some(format!("{frame}: {}", reason.sentence))
        };
        assert_eq!(told(159), None);
        let starts = [
            (200, "160: The sheep's blast throws Alfie up and to the left, at 12.2 px a frame."),
            (250, "236: Alfie is thrown 656 px, and drowns."),
            (450, "443: Bertie lights a mine, by coming within 48 px of it. Its fuse is 2.0 s."),
        ];
        for (frame, start) in starts {
            assert!(told(frame).unwrap().starts_with(start), "{:?}", told(frame));
        }
    }
}

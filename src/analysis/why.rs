//! The reason for an event, in a sentence with its numbers.

use std::ops::ControlFlow;

use super::words::{ahead_and_height, obstacle};
use crate::sim::{
    Actor, AirTurn, Animal, Event, EventKind, Heading, HopCause, Point, TURN_ODDS, TurnCause, World,
};
use crate::timeline::Timeline;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub sentence: String,
    /// Whether it was certain, or luck.
    pub chance: String,
    /// The pixel of land, or of a worm, that decided it.
    pub pixel: Option<Point>,
    /// The flight that a roof prevented.
    pub prevented: Vec<Point>,
}

impl Reason {
    fn new(sentence: String, chance: impl Into<String>, pixel: Option<Point>) -> Self {
        Self { sentence, chance: chance.into(), pixel, prevented: Vec::new() }
    }
}

const CERTAIN: &str = "Certain.";

/// `None` for an event that is no decision.
pub fn of_event(event: &Event) -> Option<Reason> {
    let actor = event.actor?;
    let pixel = event.pixel().unwrap_or(actor.at);
    let (ahead, height) = ahead_and_height(actor, pixel);
    let step = actor.kind.highest_step_px();
    let (table, thing) = (event.rules.table(), obstacle(event.worm));
    let too_high = match event.worm {
        Some(target) => format!("Target {target} stood in its way, at {pixel}."),
        None if Animal::mask_at(Point { y: pixel.y, ..actor.at }).contains(pixel) => {
            format!("Its way was blocked, and land at {pixel} left no room to step up.")
        }
        None => format!("Land at {pixel} was higher than its {step} px step."),
    };
    let luck = format!("Luck: 1 time in {TURN_ODDS}.");
    let (sentence, chance) = match event.what {
        EventKind::Hop { cause, speed, .. } => {
            let sentence = match cause {
                HopCause::Near | HopCause::Far => {
                    let probe = if cause == HopCause::Near { "near" } else { "far" };
                    format!(
                        "Its {probe} probe touched {thing} at {pixel}: {ahead} px ahead, at height {height}. So it hopped."
                    )
                }
                HopCause::Edge if event.worm.is_some() => {
                    format!(
                        "It walked off {thing} at {pixel}, with no ground in reach. So it hopped."
                    )
                }
                HopCause::Edge => {
                    format!("The ground ended at {pixel}, with none in reach below. So it hopped.")
                }
                HopCause::Climb if event.worm.is_some() => {
                    format!("It had just climbed onto {thing}, at {pixel}. So it hopped.")
                }
                HopCause::Climb => {
                    format!("It had just climbed a high step, at {pixel}. So it hopped.")
                }
                HopCause::Wall => format!("{too_high} So it turned and hopped."),
                HopCause::Slope => {
                    format!("The ground at {pixel} had lifted it tick after tick. So it hopped.")
                }
            };
            let (slowest, fastest) = actor.kind.hop_speed();
            (
                sentence,
                format!(
                    "Certain. Only the speed is luck: {speed:.2}, of {slowest:.2} to {fastest:.2}."
                ),
            )
        }
        EventKind::Turn { cause: TurnCause::Wall, .. } => {
            (format!("{too_high} So it turned."), CERTAIN.into())
        }
        EventKind::Turn { cause: TurnCause::Bounce, .. } => {
            let how = match table.air_turn {
                AirTurn::AfterAHop => "in the air",
                AirTurn::Backward => "while flying backward",
            };
            (format!("It hit {thing} at {pixel} {how}, and that turned it."), luck)
        }
        EventKind::Turn { cause: TurnCause::Landing, .. } => {
            ("It landed after a bounce, and that turned it.".into(), luck)
        }
        EventKind::Turn { cause: cause @ (TurnCause::Space(_) | TurnCause::Fuse), .. } => {
            let when = if cause == TurnCause::Fuse { "its fuse ended" } else { "Space came" };
            let (was, now) = (actor.facing.reversed().name(), actor.facing.name());
            (
                format!("It faced {was} but was flying {now} when {when}. So it turned."),
                CERTAIN.into(),
            )
        }
        EventKind::Gas { pressed: Some(Heading::BackwardRising) } if !table.any_gas_reverses => (
            "It was flying backward when Space came, but still rising. Only a falling skunk turns."
                .into(),
            CERTAIN.into(),
        ),
        EventKind::Gas { pressed: Some(Heading::Forward | Heading::Grounded) }
        | EventKind::Leap { pressed: Some(Heading::Forward | Heading::Grounded) } => (
            "It wasn't flying backward when Space came. So it kept its facing.".into(),
            CERTAIN.into(),
        ),
        EventKind::Leap { pressed: None } => {
            ("Its first fuse ended. So it leapt, as it would have on Space.".into(), CERTAIN.into())
        }
        EventKind::Bounce { risked_turn, .. } => {
            let chance = match table.air_turn {
                _ if risked_turn => format!("It turns 1 time in {TURN_ODDS}; not this time."),
                AirTurn::AfterAHop => "Certain: it can't turn before its first hop.".into(),
                AirTurn::Backward => "Certain: only a wall hit backward can turn it.".into(),
            };
            (
                format!(
                    "It hit {thing} at {pixel} and flew back, still facing {}.",
                    actor.facing.name()
                ),
                chance,
            )
        }
        EventKind::Fall { roof: Some(_) } => (
            format!(
                "{} at {pixel}, height {height}, forbade a hop. So it walked off the edge.",
                named("The roof", event.worm)
            ),
            CERTAIN.into(),
        ),
        _ => return None,
    };
    Some(Reason::new(sentence, chance, event.pixel()))
}

/// To start a sentence with.
fn named(land: &str, worm: Option<usize>) -> String {
    worm.map_or(land.into(), |target| format!("Target {target}"))
}

/// Why the animal is walking on, if its surroundings have a say. `before` is the previous frame.
pub fn of_walking(before: &World, world: &World, id: u32) -> Option<Reason> {
    let animal = world.animal(id)?;
    let solid = world.solid_to(animal);
    let (actor, senses) = (animal.actor(), solid.senses()?);
    if let Some(roof) = senses.roof {
        let (_, height) = ahead_and_height(actor, roof);
        let thing = obstacle(solid.worm_at(roof));
        let sentence =
            format!("Walk mode: its roof probe touches {thing} at {roof}, height {height}.");
        let mut reason = Reason::new(sentence, CERTAIN, Some(roof));
        add_prevented_hop(&mut reason, before, actor);
        return Some(reason);
    }
    let wall = senses.wall?;
    let (ahead, _) = ahead_and_height(actor, wall);
    Some(Reason::new(
        format!(
            "{} is only {ahead} px ahead, at {wall}. So it ignores its probes and walks on.",
            named("A wall", solid.worm_at(wall))
        ),
        CERTAIN,
        Some(wall),
    ))
}

/// Adds the hop that the tick after `before` would have had without a roof.
pub fn add_prevented_hop(reason: &mut Reason, before: &World, actor: Actor) {
    if let Some((hop, flight)) = before.prevented_hop(actor.id) {
        let because = match (hop.what, hop.actor.zip(hop.pixel())) {
            (
                EventKind::Hop { cause: HopCause::Near | HopCause::Far, .. },
                Some((actor, pixel)),
            ) => {
                format!("for {} {} px ahead", obstacle(hop.worm), ahead_and_height(actor, pixel).0)
            }
            (EventKind::Hop { cause: HopCause::Edge, .. }, _) => "off the edge".into(),
            (EventKind::Hop { cause: HopCause::Wall, .. }, _) => "off the wall".into(),
            (EventKind::Hop { cause: HopCause::Slope, .. }, _) => "for the slope".into(),
            _ => "after the climb".into(),
        };
        reason.sentence += &format!(" Without the roof it would have hopped here, {because}.");
        reason.prevented = flight;
    }
}

/// The decision that says most among one animal's events of one frame: a reversal, or the last.
pub fn of_frame<'a>(events: impl Iterator<Item = &'a Event>) -> Option<(Event, Reason)> {
    let decisions = events.filter_map(|event| Some((*event, of_event(event)?)));
    decisions.max_by_key(|(event, _)| event.is_reversal())
}

/// A decision in this frame; or else why it is walking on; or else its last decision.
/// It comes with the frame that it is about.
pub fn latest(timeline: &Timeline, world: &World, animal: &Animal) -> Option<(u32, Reason)> {
    /// No flight lasts much longer.
    const REASON_FRAMES: u32 = 150;
    let mut latest = None;
    timeline.visit(
        world.frame().saturating_sub(REASON_FRAMES).max(animal.released_at),
        |then, events| {
            if then.frame() > world.frame() {
                return ControlFlow::Break(());
            }
            let own = events.iter().filter(|event| event.animal() == Some(animal.id));
            latest = of_frame(own).or(latest.take());
            ControlFlow::Continue(())
        },
    );
    let before = |frame: u32| timeline.peek(frame.saturating_sub(1));
    if latest.as_ref().is_none_or(|(event, _)| event.frame < world.frame())
        && let Some(reason) = of_walking(&before(world.frame()), world, animal.id)
    {
        return Some((world.frame(), reason));
    }
    let (event, mut reason) = latest?;
    if matches!(event.what, EventKind::Fall { .. } | EventKind::Turn { .. }) {
        add_prevented_hop(&mut reason, &before(event.frame), animal.actor());
    }
    Some((event.frame, reason))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::words;
    use crate::replay::{MapSource, Replay, Run};
    use crate::sim::{
        Action, Facing, Fixed, Input, Kind, Rect, Release, Rules, Target, Terrain, Vector,
    };

    /// The ground's top row is 200.
    fn replay(rules: Rules, release: Release, land: impl Iterator<Item = Point>) -> Replay {
        let mut terrain = Terrain::new(400, 220).unwrap();
        terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
        land.for_each(|pixel| _ = terrain.fill(Rect::around(pixel, 0), true));
        let inputs = vec![Input { frame: 0, action: Action::Release(release) }].into();
        Replay { rules, inputs, ..Replay::new(MapSource::Packed("test".into()), terrain, 0) }
    }

    fn walker(kind: Kind, x: i32) -> Release {
        Release::new(kind, Point::new(x, 199), Facing::Right)
    }

    /// Each frame's events in words, and its reason.
    fn story(replay: &Replay) -> String {
        let (timeline, mut story) = (Timeline::new(replay.clone()), String::new());
        Run::watch(replay, 0, |world, events| {
            story.extend(events.iter().map(|event| words::event(event) + "\n"));
            if let Some(animal) = world.animal(0).filter(|_| world.frame() < 40)
                && let Some((_, reason)) = latest(&timeline, world, animal)
            {
                story += &format!("{} {}\n", reason.sentence, reason.chance);
            }
        });
        story
    }

    #[track_caller]
    fn assert_tells(replay: &Replay, lines: &[&str]) {
        let story = story(replay);
        lines.iter().for_each(|line| assert!(story.contains(line), "{line}, in:\n{story}"));
    }

    #[test]
    fn a_prevented_slope_hop_is_put_down_to_the_slope() {
        let strip = (0..60).map(|rise| Point::new(100 + rise, 199 - rise));
        let roof = (0..60).map(|rise| Point::new(97 + rise, 148 - rise));
        let skunk = Release::new(Kind::Skunk, Point::new(102, 193), Facing::Right);
        let replay = replay(Rules::Article, skunk, strip.chain(roof));
        assert_tells(&replay, &["it would have hopped here, for the slope."]);
    }

    #[test]
    fn a_ceiling_is_not_called_a_high_step() {
        let ceiling = (90..130).map(|x| Point::new(x, 193));
        let pebble = [Point::new(110, 198)];
        let replay = replay(Rules::Article, walker(Kind::Sheep, 100), ceiling.chain(pebble));
        assert_tells(&replay, &["land at 105, 193 left no room to step up"]);
    }

    #[test]
    fn a_worm_is_named_as_what_was_touched() {
        let facing_a_worm = |release| Replay {
            targets: vec![
                Target::new(Point::new(20, 199), 9),
                Target::new(Point::new(204, 199), 9),
            ],
            ..replay(Rules::Revised, release, std::iter::empty())
        };
        assert_tells(
            &facing_a_worm(walker(Kind::Mole, 140)),
            &["hops: target 1 50 px ahead at height 9", "far probe touched target 1 at 200, 191"],
        );
        assert_tells(
            &facing_a_worm(walker(Kind::Sheep, 188)),
            &[
                "Target 1 is only 7 px ahead",
                "turns left at target 1\nhops away from target 1",
                "Target 1 stood in its way",
            ],
        );
    }

    #[test]
    fn a_bounce_and_a_rising_skunk_are_told_by_the_rules_in_force() {
        let pressed_rising = |rules| {
            let velocity = Vector { x: Fixed::whole(3), y: Fixed::whole(-5) };
            let wall = (100..200).map(|y| Point::new(110, y));
            let mut replay = replay(rules, Release { velocity, ..walker(Kind::Skunk, 100) }, wall);
            replay.inputs.push(Input { frame: 8, action: Action::Space });
            replay
        };
        assert_tells(
            &pressed_rising(Rules::Article),
            &["before its first hop", "gas, but no turn", "Only a falling skunk turns"],
        );
        assert_tells(
            &pressed_rising(Rules::Revised),
            &[
                "only a wall hit backward",
                "rising backward: turns\ngasses, now facing left\nIt faced right but was flying left",
            ],
        );
    }
}

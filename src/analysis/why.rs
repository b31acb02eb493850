//! The reason for an event, in a sentence with its numbers.

use std::ops::ControlFlow;

use super::words::ahead_and_height;
use crate::sim::{
    Actor, Animal, Event, EventKind, Heading, HopCause, Point, TURN_ODDS, TurnCause, World,
};
use crate::timeline::Timeline;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub sentence: String,
    /// Whether it was certain, or luck.
    pub chance: String,
    /// The land that decided it.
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
    let luck = format!("Luck: 1 time in {TURN_ODDS}.");
    let (sentence, chance) = match event.what {
        EventKind::Hop { cause, speed, .. } => {
            let sentence = match cause {
                HopCause::Near | HopCause::Far => {
                    let probe = if cause == HopCause::Near { "near" } else { "far" };
                    format!(
                        "Its {probe} probe touched land at {pixel}: {ahead} px ahead, at height {height}. So it hopped."
                    )
                }
                HopCause::Edge => {
                    format!("The ground ended at {pixel}, with none in reach below. So it hopped.")
                }
                HopCause::Climb => {
                    format!("It had just climbed a high step, at {pixel}. So it hopped.")
                }
                HopCause::Wall => format!(
                    "Land at {pixel} was higher than its {step} px step. So it turned and hopped."
                ),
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
        EventKind::Turn { cause: TurnCause::Wall, .. } => (
            format!("Land at {pixel} was higher than its {step} px step. So it turned."),
            CERTAIN.into(),
        ),
        EventKind::Turn { cause: TurnCause::Bounce, .. } => {
            (format!("It hit land at {pixel} in the air, and that turned it."), luck)
        }
        EventKind::Turn { cause: TurnCause::Landing, .. } => {
            ("It landed after a bounce, and that turned it.".into(), luck)
        }
        EventKind::Turn { cause: TurnCause::Space(_), .. } => {
            let (was, now) = (actor.facing.reversed().name(), actor.facing.name());
            (
                format!("It faced {was} but was flying {now} when Space came. So it turned."),
                CERTAIN.into(),
            )
        }
        EventKind::Gas { pressed: Some(Heading::BackwardRising) } => (
            "It was flying backward when Space came, but still rising. Only a falling skunk turns."
                .into(),
            CERTAIN.into(),
        ),
        EventKind::Gas { pressed: Some(Heading::Forward | Heading::Grounded) }
        | EventKind::Leap { pressed: Heading::Forward | Heading::Grounded } => (
            "It wasn't flying backward when Space came. So it kept its facing.".into(),
            CERTAIN.into(),
        ),
        EventKind::Bounce { risked_turn, .. } => {
            let chance = if risked_turn {
                format!("It turns 1 time in {TURN_ODDS}; not this time.")
            } else {
                "Certain: it can't turn before its first hop.".into()
            };
            (
                format!(
                    "It hit land at {pixel} and flew back, still facing {}.",
                    actor.facing.name()
                ),
                chance,
            )
        }
        EventKind::Fall { roof: Some(_) } => (
            format!(
                "The roof at {pixel}, height {height}, forbade a hop. So it walked off the edge."
            ),
            CERTAIN.into(),
        ),
        _ => return None,
    };
    Some(Reason::new(sentence, chance, event.pixel()))
}

/// Why the animal is walking on, if its surroundings have a say. `before` is the previous frame.
pub fn of_walking(before: &World, world: &World, id: u32) -> Option<Reason> {
    let animal = world.animal(id)?;
    let (actor, senses) = (animal.actor(), animal.senses(world.terrain())?);
    if let Some(roof) = senses.roof {
        let (_, height) = ahead_and_height(actor, roof);
        let sentence =
            format!("Walk mode: its roof probe touches land at {roof}, height {height}.");
        let mut reason = Reason::new(sentence, CERTAIN, Some(roof));
        add_prevented_hop(&mut reason, before, actor);
        return Some(reason);
    }
    let wall = senses.wall?;
    let (ahead, _) = ahead_and_height(actor, wall);
    Some(Reason::new(
        format!(
            "A wall is only {ahead} px ahead, at {wall}. So it ignores its probes and walks on."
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
                format!("for land {} px ahead", ahead_and_height(actor, pixel).0)
            }
            (EventKind::Hop { cause: HopCause::Edge, .. }, _) => "off the edge".into(),
            (EventKind::Hop { cause: HopCause::Wall, .. }, _) => "off the wall".into(),
            _ => "after the climb".into(),
        };
        reason.sentence += &format!(" Without the roof it would have hopped here, {because}.");
        reason.prevented = flight;
    }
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
            latest = own
                .filter_map(|event| Some((*event, of_event(event)?)))
                .next_back()
                .or(latest.take());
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

//! The reason for an event, in a sentence with its numbers.

use std::ops::ControlFlow;

use super::words::{Names, ahead_and_height};
use crate::sim::{
    Actor, AirTurn, Animal, Event, EventKind, Fixed, Heading, HopCause, Point, TURN_ODDS,
    TurnCause, World,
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
    /// What it explains, unless that is only walking on.
    pub event: Option<Event>,
}

impl Reason {
    fn new(sentence: String, chance: impl Into<String>, pixel: Option<Point>) -> Self {
        Self { sentence, chance: chance.into(), pixel, prevented: Vec::new(), event: None }
    }

    /// If luck decided whether the animal turned: whether it did.
    pub fn lucky_turn(&self) -> Option<bool> {
        match self.event?.what {
            EventKind::Turn { cause: TurnCause::Bounce | TurnCause::Landing, .. } => Some(true),
            EventKind::Bounce { risked_turn: true, .. } => Some(false),
            _ => None,
        }
    }

    /// A reason that no one pixel decides.
    pub(super) fn certain(sentence: String) -> Self {
        Self::new(sentence, CERTAIN, None)
    }
}

const CERTAIN: &str = "Certain: luck has no part in it.";

/// The reason for `event`. `None` if it is no decision.
pub fn explain(event: &Event, names: Names) -> Option<Reason> {
    let actor = event.actor?;
    let facts = Facts { event, actor, pixel: event.pixel().unwrap_or(actor.at), names };
    let any_gas_reverses = event.rules.table().any_gas_reverses;
    Some(match event.what {
        EventKind::Hop { cause, speed, .. } => facts.hop(cause, speed),
        EventKind::Turn { cause, .. } => facts.turn(cause),
        EventKind::Bounce { risked_turn, .. } => facts.bounce(risked_turn),
        EventKind::Fall { roof: Some(_) } => facts.fall(),
        EventKind::Through { lift_px, .. } => facts.through(lift_px),
        EventKind::Gas { pressed: Some(Heading::BackwardRising) } if !any_gas_reverses => facts.certain(
            "It was flying backward when Space came, but still rising. Only a falling skunk turns.",
        ),
        EventKind::Gas { pressed: Some(Heading::Forward | Heading::Grounded) }
        | EventKind::Leap { pressed: Some(Heading::Forward | Heading::Grounded) } => {
            facts.certain("It wasn't flying backward when Space came. So it kept its facing.")
        }
        EventKind::Leap { pressed: None } => {
            facts.certain("Its first fuse ended. So it leapt, as it would have on Space.")
        }
        _ => return None,
    })
}

/// What the sentences about one event are made from.
struct Facts<'a> {
    event: &'a Event,
    actor: Actor,
    /// The pixel that decided the event, or else the animal's place.
    pixel: Point,
    names: Names<'a>,
}

impl Facts<'_> {
    fn reason(&self, sentence: impl Into<String>, chance: impl Into<String>) -> Reason {
        let reason = Reason::new(sentence.into(), chance, self.event.pixel());
        Reason { event: Some(*self.event), ..reason }
    }

    fn certain(&self, sentence: impl Into<String>) -> Reason {
        self.reason(sentence, CERTAIN)
    }

    fn lucky(&self, sentence: impl Into<String>) -> Reason {
        self.reason(sentence, format!("Luck: 1 time in {TURN_ODDS}."))
    }

    fn thing(&self) -> String {
        let other = if self.event.drum.is_some() { "a drum" } else { "land" };
        self.names.obstacle(self.event.worm, other)
    }

    fn hop(&self, cause: HopCause, speed: Fixed) -> Reason {
        let pixel = self.pixel;
        let thing = self.thing();
        let is_worm = self.event.worm.is_some() || self.event.drum.is_some();
        let seen = match cause {
            HopCause::Near | HopCause::Far => {
                let probe = if cause == HopCause::Near { "near" } else { "far" };
                let (ahead, height) = ahead_and_height(self.actor, pixel);
                format!(
                    "Its {probe} probe touched {thing} at {pixel}: {ahead} px ahead, {height} px up."
                )
            }
            HopCause::Edge if is_worm => {
                format!("It walked off {thing} at {pixel}, with no ground in reach.")
            }
            HopCause::Edge => format!("The ground ended at {pixel}, with none in reach below."),
            HopCause::Climb if is_worm => format!("It had just climbed onto {thing}, at {pixel}."),
            HopCause::Climb => format!("It had just climbed a high step, at {pixel}."),
            HopCause::Wall => self.blockage(),
            HopCause::Slope => format!("The ground at {pixel} had lifted it tick after tick."),
        };
        let did = if cause == HopCause::Wall { "turned and hopped" } else { "hopped" };
        let (slowest, fastest) = self.actor.kind.hop_speed();
        self.reason(
            format!("{seen} So it {did}."),
            format!(
                "Certain. Only the speed is luck: {speed:.2}, of {slowest:.2} to {fastest:.2}."
            ),
        )
    }

    /// Why a walker couldn't go on.
    fn blockage(&self) -> String {
        let pixel = self.pixel;
        let is_overhead = Animal::mask_at(Point { y: pixel.y, ..self.actor.at }).contains(pixel);
        match self.event.worm {
            Some(worm) => {
                format!("{} stood in its way, at {pixel}.", self.names.worm(worm))
            }
            None if self.event.drum.is_some() => format!("A drum stood in its way, at {pixel}."),
            None if is_overhead => {
                format!("Its way was blocked, and land at {pixel} left no room to step up.")
            }
            None => {
                let step = self.actor.kind.highest_step_px();
                format!("Land at {pixel} was higher than its {step} px step.")
            }
        }
    }

    fn turn(&self, cause: TurnCause) -> Reason {
        match cause {
            TurnCause::Wall => self.certain(format!("{} So it turned.", self.blockage())),
            TurnCause::Bounce => {
                let how = match self.event.rules.table().air_turn {
                    AirTurn::AfterAHop => "in the air",
                    AirTurn::Backward => "while flying backward",
                };
                let thing = self.thing();
                self.lucky(format!("It hit {thing} at {} {how}, and that turned it.", self.pixel))
            }
            TurnCause::Landing => self.lucky("It landed after a bounce, and that turned it."),
            TurnCause::Space(_) | TurnCause::Fuse => {
                let when = if cause == TurnCause::Fuse { "its fuse ended" } else { "Space came" };
                let was = self.actor.facing.reversed().name();
                let now = self.actor.facing.name();
                self.certain(format!(
                    "It faced {was} but was flying {now} when {when}. So it turned."
                ))
            }
        }
    }

    fn bounce(&self, risked_turn: bool) -> Reason {
        let chance = match self.event.rules.table().air_turn {
            _ if risked_turn => format!("It turns 1 time in {TURN_ODDS}; not this time."),
            AirTurn::AfterAHop => "Certain: it can't turn before its first hop.".into(),
            AirTurn::Backward => "Certain: only a wall hit backward can turn it.".into(),
        };
        let thing = self.thing();
        let facing = self.actor.facing.name();
        let sentence =
            format!("It hit {thing} at {} and flew back, still facing {facing}.", self.pixel);
        self.reason(sentence, chance)
    }

    fn through(&self, lift_px: i32) -> Reason {
        let pixel = self.pixel;
        self.certain(format!(
            "Its way was blocked, so it looked for room higher up, and found it {lift_px} px up. \
            Only the place that it steps to is tested. So it passed through the land at {pixel}."
        ))
    }

    fn fall(&self) -> Reason {
        let pixel = self.pixel;
        let (_, height) = ahead_and_height(self.actor, pixel);
        let roof = subject(self.names, self.event.worm, "The roof");
        self.certain(format!(
            "{roof} at {pixel}, {height} px up, forbade a hop. So it walked off the edge."
        ))
    }
}

/// `worm` or else `land`, to start a sentence with.
fn subject(names: Names, worm: Option<usize>, land: &str) -> String {
    worm.map_or(land.into(), |worm| names.worm(worm))
}

/// Why the animal is walking on, if its surroundings have a say. `before` is the previous frame.
pub fn of_walking(before: &World, world: &World, id: u32) -> Option<Reason> {
    let animal = world.animal(id)?;
    let solid = world.solid_to(animal);
    let senses = solid.senses()?;
    let actor = animal.actor();
    let names = Names::of(world.worms());
    if let Some(roof) = senses.roof {
        let (_, height) = ahead_and_height(actor, roof);
        let thing = names.obstacle(solid.worm_at(roof), "land");
        let sentence =
            format!("Walk mode: its roof probe touches {thing} at {roof}, {height} px up.");
        let mut reason = Reason::new(sentence, CERTAIN, Some(roof));
        add_prevented_hop(&mut reason, before, actor);
        return Some(reason);
    }
    let wall = senses.wall?;
    let (ahead, _) = ahead_and_height(actor, wall);
    Some(Reason::new(
        format!(
            "{} is only {ahead} px ahead, at {wall}. So it ignores its probes and walks on.",
            subject(names, solid.worm_at(wall), "A wall")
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
                let (ahead, _) = ahead_and_height(actor, pixel);
                match hop.worm {
                    Some(worm) => {
                        format!("for {}, {ahead} px ahead", Names::of(before.worms()).worm(worm))
                    }
                    None => format!("for land {ahead} px ahead"),
                }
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
pub fn explain_frame<'a>(
    events: impl Iterator<Item = &'a Event>,
    names: Names,
) -> Option<(Event, Reason)> {
    let decisions = events.filter_map(|event| Some((*event, explain(event, names)?)));
    decisions.max_by_key(|(event, _)| event.is_reversal())
}

/// A decision in this frame; or else why it is walking on; or else its last decision.
/// It comes with the frame that it is about.
pub fn latest(timeline: &Timeline, world: &World, animal: &Animal) -> Option<(u32, Reason)> {
    /// No flight lasts much longer.
    const REASON_FRAMES: u32 = 150;
    /// A step through land takes one frame, so its reason stays for long enough to be read.
    const THROUGH_FRAMES: u32 = 25;
    let mut latest = None;
    timeline.visit(
        world.frame().saturating_sub(REASON_FRAMES).max(animal.released_at),
        |then, events| {
            if then.frame() > world.frame() {
                return ControlFlow::Break(());
            }
            let own = events.iter().filter(|event| event.animal() == Some(animal.id));
            latest = explain_frame(own, Names::of(world.worms())).or(latest.take());
            ControlFlow::Continue(())
        },
    );
    let before = |frame: u32| timeline.peek(frame.saturating_sub(1));
    let is_over = |event: &Event| match event.what {
        EventKind::Through { .. } => event.frame + THROUGH_FRAMES < world.frame(),
        _ => event.frame < world.frame(),
    };
    if latest.as_ref().is_none_or(|(event, _)| is_over(event))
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
    use crate::replay::{MapSource, Replay, Run};
    use crate::sim::{
        Action, Facing, Fixed, Input, Kind, Rect, Release, Rules, Terrain, Vector, Worm,
    };

    /// The ground's top row is 200.
    fn replay(rules: Rules, release: Release, land: impl Iterator<Item = Point>) -> Replay {
        let mut terrain = Terrain::new(400, 220).unwrap();
        terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
        for pixel in land {
            terrain.fill(Rect::around(pixel, 0), true);
        }
        let inputs = vec![Input { frame: 0, action: Action::Release(release) }].into();
        Replay { rules, inputs, ..Replay::new(MapSource::Packed("test".into()), terrain, 0) }
    }

    fn walker(kind: Kind, x: i32) -> Release {
        Release::new(kind, Point::new(x, 199), Facing::Right)
    }

    /// Each frame's events in words, and its reason.
    fn story(replay: &Replay) -> String {
        let timeline = Timeline::new(replay.clone());
        let mut story = String::new();
        Run::watch(replay, 0, |world, events| {
            story.extend(events.iter().map(|event| Names::of(world.worms()).event(event) + "\n"));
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
        for line in lines {
            assert!(story.contains(line), "{line}, in:\n{story}");
        }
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
    fn a_moles_step_through_land_is_explained_for_a_while() {
        let timeline = Timeline::new(crate::replay::tests::bundled("mole-roundabout"));
        let world = timeline.peek(20);
        let (frame, reason) = latest(&timeline, &world, &world.animals()[0]).unwrap();
        assert_eq!((frame, reason.pixel), (15, Some(Point::new(98, 123))));
        assert!(
            reason.sentence.contains("7 px up") && reason.sentence.contains("through the land")
        );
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
        let mut boggy = Worm::new(Point::new(204, 199), 9);
        boggy.name = Some("Boggy".into());
        let facing_a_worm = |release| Replay {
            worms: vec![Worm::new(Point::new(20, 199), 9), boggy.clone()],
            ..replay(Rules::Revised, release, std::iter::empty())
        };
        assert_tells(
            &facing_a_worm(walker(Kind::Mole, 140)),
            &["hops: it sees Boggy, 50 px ahead, 9 px up", "far probe touched Boggy at 200, 191"],
        );
        assert_tells(
            &facing_a_worm(walker(Kind::Sheep, 188)),
            &[
                "Boggy is only 7 px ahead",
                "turns left at Boggy\nhops away from Boggy",
                "Boggy stood in its way",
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

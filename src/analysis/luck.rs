//! Rare luck: how often an event comes, and seeds under which a toss falls the other way.

use rayon::prelude::*;

use crate::job::Progress;
use crate::replay::{Replay, Run};
use crate::sim::{Event, EventKind, TurnCause};

/// A 1-in-16 turn at a wall that one try in twenty reaches is all but sure to come in so many.
const SEEDS_SEARCHED: u64 = 3000;
/// Two tosses are at one wall if they are this near, sideways.
const SAME_PLACE_PX: i32 = 24;
const SEEDS_LISTED: usize = 10;

/// A moment at which luck decided whether an animal turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Toss {
    /// The bounce or the landing.
    pub event: Event,
    pub turned: bool,
}

impl Toss {
    /// The tosses among the events of one frame.
    pub fn all_in(events: &[Event]) -> impl Iterator<Item = Self> {
        events.iter().enumerate().filter_map(|(index, &event)| {
            let cause = cause_risked_by(&event)?;
            let is_its_turn = |next: &Event| {
                matches!(next.what, EventKind::Turn { cause: own, .. } if own == cause)
            };
            Some(Self { event, turned: events.get(index + 1).is_some_and(is_its_turn) })
        })
    }

    /// The first seed under which this animal's toss at the same place falls the other way, with
    /// that toss. It starts after the replay's own seed, so asking again finds another.
    pub fn the_other_way(self, replay: &Replay, progress: &Progress) -> Option<(u64, Self)> {
        progress.expect(SEEDS_SEARCHED);
        let seeds = (1..=SEEDS_SEARCHED).map(|step| replay.seed.wrapping_add(step));
        seeds.take_while(|_| !progress.is_cancelled()).find_map(|seed| {
            progress.advance();
            let toss = self.under(replay, seed, progress)?;
            (toss.turned != self.turned).then_some((seed, toss))
        })
    }

    /// Under `seed`, the animal's first toss of this kind at this place, from the same side.
    fn under(self, replay: &Replay, seed: u64, progress: &Progress) -> Option<Self> {
        let own = self.event.actor?;
        let is_alike = |other: &Self| {
            let is_there = other.event.actor.is_some_and(|actor| {
                (actor.id, actor.facing) == (own.id, own.facing)
                    && (actor.at.x - own.at.x).abs() <= SAME_PLACE_PX
            });
            is_there && cause_risked_by(&other.event) == cause_risked_by(&self.event)
        };
        let played = Run::play(replay, seed, |world, events| {
            progress.wait_for_turn();
            let toss = Self::all_in(events).find(is_alike);
            let is_gone = world.released() > own.id && world.animal(own.id).is_none();
            if toss.is_some() || is_gone || progress.is_cancelled() { Err(toss) } else { Ok(()) }
        });
        played.err()?
    }
}

/// The turn that `event` could have led to, by luck.
fn cause_risked_by(event: &Event) -> Option<TurnCause> {
    match event.what {
        EventKind::Bounce { risked_turn: true, .. } => Some(TurnCause::Bounce),
        EventKind::Land { risked_turn: true } => Some(TurnCause::Landing),
        _ => None,
    }
}

/// How often some kind of event comes in a replay, with its own inputs, over many seeds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frequency {
    /// How many seeds have it at least once.
    pub seeds: u64,
    /// The first ten of those.
    pub first_seeds: Vec<u64>,
    /// How many tosses could have brought it.
    pub tosses: u64,
    /// How many of those did.
    pub turns: u64,
}

impl Frequency {
    /// Tries the seeds from 0 up to `seeds`.
    pub fn of(
        replay: &Replay,
        seeds: u64,
        is_wanted: impl Fn(EventKind) -> bool + Sync,
        progress: &Progress,
    ) -> Self {
        progress.expect(seeds);
        let under = |seed| {
            let mut tally = Self::default();
            Run::watch(replay, seed, |_, events| tally.add_frame(seed, events, &is_wanted));
            progress.advance();
            tally
        };
        (0..seeds).into_par_iter().map(under).reduce(Self::default, Self::followed_by)
    }

    fn add_frame(&mut self, seed: u64, events: &[Event], is_wanted: impl Fn(EventKind) -> bool) {
        if self.seeds == 0 && events.iter().any(|event| is_wanted(event.what)) {
            self.seeds = 1;
            self.first_seeds.push(seed);
        }
        for toss in Toss::all_in(events) {
            let cause = cause_risked_by(&toss.event);
            if cause.is_some_and(|cause| is_wanted(EventKind::Turn { cause, pixel: None })) {
                self.tosses += 1;
                self.turns += u64::from(toss.turned);
            }
        }
    }

    fn followed_by(mut self, later: Self) -> Self {
        self.seeds += later.seeds;
        self.tosses += later.tosses;
        self.turns += later.turns;
        self.first_seeds.extend(later.first_seeds);
        self.first_seeds.truncate(SEEDS_LISTED);
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::MapSource;
    use crate::sim::{Action, Facing, Input, Kind, Point, Rect, Release, Rules, Terrain};

    /// A sheep hops at a wall, and is set off soon after.
    fn sheep_at_a_wall() -> Replay {
        let mut terrain = Terrain::new(300, 220).unwrap();
        terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
        terrain.fill(Rect { left: 200, ..terrain.bounds() }, true);
        let sheep = Release::new(Kind::Sheep, Point::new(140, 199), Facing::Right);
        let inputs = [(0, Action::Release(sheep)), (36, Action::Space)];
        let inputs = Vec::from(inputs.map(|(frame, action)| Input { frame, action })).into();
        let replay = Replay::new(MapSource::Packed("test".into()), terrain, 0);
        Replay { rules: Rules::Article, inputs, ..replay }
    }

    fn tosses(replay: &Replay, seed: u64) -> Vec<Toss> {
        let mut tosses = Vec::new();
        Run::watch(replay, seed, |_, events| tosses.extend(Toss::all_in(events)));
        tosses
    }

    #[test]
    fn a_toss_can_be_had_either_way() {
        let mut replay = sheep_at_a_wall();
        let mut toss = tosses(&replay, 0)[0];
        for _ in 0..4 {
            let (seed, other) = toss.the_other_way(&replay, &Progress::default()).unwrap();
            assert_ne!(other.turned, toss.turned);
            assert_eq!(tosses(&replay, seed)[0], other);
            replay.seed = seed;
            toss = other;
        }
    }

    #[test]
    fn one_bounce_in_sixteen_turns_a_sheep() {
        let replay = sheep_at_a_wall();
        let is_wanted = |what| matches!(what, EventKind::Turn { cause: TurnCause::Bounce, .. });
        let frequency = Frequency::of(&replay, 3200, is_wanted, &Progress::default());
        assert_eq!(frequency.tosses, 3200);
        assert_eq!(frequency.turns, frequency.seeds);
        assert!((160..240).contains(&frequency.seeds), "{frequency:?}");
        let turning = (0..).filter(|&seed| tosses(&replay, seed)[0].turned);
        assert_eq!(frequency.first_seeds, Vec::from_iter(turning.take(10)));
    }
}

//! A replay under many seeds.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Heat, Results, Score, play_to_rest};
use crate::job::Progress;
use crate::replay::{List, Replay, Run};
use crate::sim::{Animal, BlastCause, Event, EventKind, Input, Point, World};

/// The threads share one heat grid. Each brings it this many points at a time, at most.
const HEAT_BATCH_POINTS: usize = 4096;

/// Whole numbers only, so that no result depends on how the seeds were shared among threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    pub seeds: u64,
    /// The score of the whole replay.
    pub results: Results,
    pub worms: Vec<WormOdds>,
    pub ends: Ends,
    pub extremes: Extremes,
    pub heat: Heat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WormOdds {
    /// The tries in which it loses hp, to a blast, a fall or poison.
    pub hits: u64,
    pub total_hp: u64,
    /// What the score counts: `total_hp`, and all that it had left when it drowned.
    pub total_lost: u64,
    pub drownings: u64,
}

/// How many animals ended each way, over all seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ends {
    /// Explosions on Space, a wall or a worm.
    pub blast: u64,
    pub water: u64,
    pub fuse: u64,
}

impl Ends {
    fn count(&mut self, events: &[Event]) {
        for event in events {
            match event.what {
                EventKind::Drown => self.water += 1,
                EventKind::Explode { cause: BlastCause::Fuse, .. } => self.fuse += 1,
                EventKind::Explode { tambourine: None, .. } => self.blast += 1,
                _ => {}
            }
        }
    }
}

/// What comes of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeedOutcome {
    pub seed: u64,
    /// The hp that all worms lose to blasts, falls and poison.
    pub damage: u64,
    pub score: Score,
}

/// The best seed and the worst. Of equals, the lowest is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extremes {
    pub best: Option<SeedOutcome>,
    pub worst: Option<SeedOutcome>,
}

impl Extremes {
    fn outcomes(self) -> impl Iterator<Item = SeedOutcome> {
        self.best.into_iter().chain(self.worst)
    }

    fn rank(&mut self, outcome: SeedOutcome) {
        let known = *self;
        let all = || known.outcomes().chain([outcome]);
        self.best = all().max_by_key(|it| (it.score, Reverse(it.seed)));
        self.worst = all().min_by_key(|it| (it.score, it.seed));
    }
}

impl Odds {
    /// Tries the seeds from 0 to `seeds - 1`. The heat shows the animals that `traced` picks.
    pub fn of(
        replay: &Replay,
        seeds: u64,
        traced: impl Fn(&Animal) -> bool + Sync,
        progress: &Progress,
    ) -> Self {
        Self::with_inputs(replay, seeds, |_| replay.inputs.clone(), traced, progress)
    }

    /// Like [`Self::of`], with the inputs that `inputs_under` gives for each seed.
    pub fn with_inputs(
        replay: &Replay,
        seeds: u64,
        inputs_under: impl Fn(u64) -> List<Input> + Sync,
        traced: impl Fn(&Animal) -> bool + Sync,
        progress: &Progress,
    ) -> Self {
        progress.expect(seeds);
        let heat = Mutex::new(Heat::over(&replay.terrain));
        let add_heat = |points: &mut Vec<Point>| {
            let mut heat = heat.lock().unwrap_or_else(PoisonError::into_inner);
            points.drain(..).for_each(|point| heat.visit(point));
        };
        let add_seed = |mut tally: Tally, seed| {
            let inputs = inputs_under(seed);
            let mut points = Vec::new();
            let mut follow = |world: &World, events: &[Event]| {
                let animals = world.animals().iter().filter(|animal| traced(animal));
                points.extend(animals.map(|animal| animal.mask().centre()));
                if points.len() >= HEAT_BATCH_POINTS {
                    add_heat(&mut points);
                }
                tally.ends.count(events);
                true
            };
            let mut events = Vec::new();
            let run = Run::start_with(replay, seed, &inputs, &mut events);
            follow(&run.world, &events);
            let end = play_to_rest(run, &inputs, progress, follow);
            add_heat(&mut points);
            tally.add(seed, replay, &end);
            progress.advance();
            tally
        };
        let wanted =
            (0..seeds).into_par_iter().map(|seed| (!progress.is_cancelled()).then_some(seed));
        let tallies = wanted.while_some().fold(|| Tally::none(replay), add_seed);
        let Tally { results, worms, ends, extremes } =
            tallies.reduce(|| Tally::none(replay), Tally::merged);
        let heat = heat.into_inner().unwrap_or_else(PoisonError::into_inner);
        Self { seeds: results.tries, results, worms, ends, extremes, heat }
    }

    pub fn per_seed(&self, total: u64) -> f64 {
        total as f64 / self.seeds.max(1) as f64
    }

    /// Wilson's 95% score interval for a share of the seeds, which holds up near 0 and 1.
    pub fn interval(&self, hits: u64) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        let n = self.seeds.max(1) as f64;
        let p = self.per_seed(hits);
        let centre = p + Z * Z / (2.0 * n);
        let spread = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
        let bound = |value: f64| value / (1.0 + Z * Z / n);
        (bound(centre - spread).clamp(0.0, p), bound(centre + spread).clamp(p, 1.0))
    }
}

/// One thread's share of the [`Odds`].
struct Tally {
    results: Results,
    worms: Vec<WormOdds>,
    ends: Ends,
    extremes: Extremes,
}

impl Tally {
    fn none(replay: &Replay) -> Self {
        Self {
            results: Results::default(),
            worms: vec![WormOdds::default(); replay.worms.len()],
            ends: Ends::default(),
            extremes: Extremes::default(),
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.results += other.results;
        for (ours, theirs) in self.worms.iter_mut().zip(other.worms) {
            ours.hits += theirs.hits;
            ours.total_hp += theirs.total_hp;
            ours.total_lost += theirs.total_lost;
            ours.drownings += theirs.drownings;
        }
        self.ends.blast += other.ends.blast;
        self.ends.water += other.ends.water;
        self.ends.fuse += other.ends.fuse;
        for outcome in other.extremes.outcomes() {
            self.extremes.rank(outcome);
        }
        self
    }

    /// Counts a run of `replay` that has come to rest as `end`.
    fn add(&mut self, seed: u64, replay: &Replay, end: &World) {
        let mut damage = 0;
        let worms = replay.worms.iter().zip(end.worms());
        for (odds, (before, after)) in self.worms.iter_mut().zip(worms) {
            let hp = u64::from(before.hp - after.hp);
            odds.hits += u64::from(hp > 0);
            odds.total_hp += hp;
            odds.total_lost += u64::from(before.hp_lost_by(after));
            odds.drownings += u64::from(after.drowned);
            damage += hp;
        }
        let score = Score::between(&replay.worms, end.worms());
        self.results += Results::of(score);
        self.extremes.rank(SeedOutcome { seed, damage, score });
    }
}

//! A replay under many seeds.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Heat, Results, Score, Shot, WatchedOdds};
use crate::job::Progress;
use crate::replay::{List, Replay, Run};
use crate::sim::{Animal, BlastCause, EventKind, Input, Point};

/// The threads share one heat grid. Each brings it this many points at a time, at most.
const HEAT_BATCH_POINTS: usize = 4096;

/// Whole numbers only, so that no result depends on how the seeds were shared among threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    pub seeds: u64,
    /// The score of the whole replay. A press that can slip is tried several times in each seed.
    pub results: Results,
    pub worms: Vec<WormOdds>,
    pub ends: Ends,
    pub by_score: Extremes,
    pub by_damage: Extremes,
    pub heat: Heat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WormOdds {
    /// The tries in which it loses hp, to a blast or to poison.
    pub hits: u64,
    pub total_hp: u64,
    pub drownings: u64,
}

/// How many animals ended each way, over all seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ends {
    /// Explosions on Space, a wall or a target.
    pub blast: u64,
    pub water: u64,
    pub fuse: u64,
}

/// What comes of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub seed: u64,
    /// The hp that all targets lose to blasts and poison.
    pub damage: u64,
    pub score: Score,
}

/// The best seed and the worst. Of equals, the lowest is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extremes {
    pub best: Option<Outcome>,
    pub worst: Option<Outcome>,
}

impl Extremes {
    fn outcomes(self) -> impl Iterator<Item = Outcome> {
        self.best.into_iter().chain(self.worst)
    }

    fn rank<K: Ord>(&mut self, outcome: Outcome, key: impl Fn(&Outcome) -> K) {
        let known = *self;
        let all = || known.outcomes().chain([outcome]);
        self.best = all().max_by_key(|it| (key(it), Reverse(it.seed)));
        self.worst = all().min_by_key(|it| (key(it), it.seed));
    }
}

/// The inputs of one try, and how many of a seed's tries are just like it.
struct Tries {
    inputs: List<Input>,
    times: u64,
}

impl Odds {
    /// Tries the seeds from 0 to `seeds - 1`. The heat shows the animals that `traced` picks.
    pub fn of(
        replay: &Replay,
        seeds: u64,
        traced: impl Fn(&Animal) -> bool + Sync,
        progress: &Progress,
    ) -> Self {
        progress.expect(seeds);
        let as_recorded = |_| vec![Tries { inputs: replay.inputs.clone(), times: 1 }];
        Self::over(replay, seeds, as_recorded, traced, progress)
    }

    /// The same with the presses that the solver finds for `shot` in each seed. They do at least
    /// as well as the recorded ones, and as those of a watcher who slips by `slip_frames`.
    pub fn at_best(
        replay: &Replay,
        shot: &Shot,
        seeds: u64,
        slip_frames: u32,
        traced: impl Fn(&Animal) -> bool + Sync,
        progress: &Progress,
    ) -> Self {
        let shot_under = |seed| shot.replayed(replay, seed, progress);
        // Only in company can the solver miss what a watcher finds.
        let needs_habit = shot.has_company() && shot.release().kind.takes_two_presses();
        progress.expect(if needs_habit { 2 * seeds } else { seeds });
        let watcher = WatchedOdds::for_whole_try(slip_frames, shot);
        let habit = needs_habit.then(|| watcher.extended(0..seeds, shot_under, progress).habit());
        let at_best = |seed| {
            let reseeded = shot_under(seed);
            let rivals =
                habit.map_or_else(Vec::new, |habit| habit.presses(&reseeded, seed, progress));
            vec![Tries {
                inputs: shot.inputs_with(reseeded.best_presses(rivals, progress)),
                times: 1,
            }]
        };
        Self::over(replay, seeds, at_best, traced, progress)
    }

    /// The same with the presses of someone who watches `shot`. The heat, and the best and worst
    /// seeds, are those of the press that comes on time.
    pub fn watched(
        replay: &Replay,
        shot: &Shot,
        seeds: u64,
        slip_frames: u32,
        traced: impl Fn(&Animal) -> bool + Sync,
        progress: &Progress,
    ) -> (Self, WatchedOdds) {
        progress.expect(2 * seeds);
        let shot_under = |seed| shot.replayed(replay, seed, progress);
        let watched =
            WatchedOdds::for_whole_try(slip_frames, shot).extended(0..seeds, shot_under, progress);
        let habit = watched.habit();
        let by_habit = |seed| {
            let presses = habit.presses(&shot_under(seed), seed, progress);
            let tries = |same: &[Vec<u32>]| Tries {
                inputs: shot.inputs_with(same[0].clone()),
                times: same.len() as u64,
            };
            presses.chunk_by(|a, b| a == b).map(tries).collect()
        };
        (Self::over(replay, seeds, by_habit, traced, progress), watched)
    }

    fn over(
        replay: &Replay,
        seeds: u64,
        tries_under: impl Fn(u64) -> Vec<Tries> + Sync,
        traced: impl Fn(&Animal) -> bool + Sync,
        progress: &Progress,
    ) -> Self {
        let heat = Mutex::new(Heat::over(&replay.terrain));
        let runner = Runner { replay, heat: &heat, progress };
        let add_seed = |mut tally: Tally, seed| {
            for (index, tries) in tries_under(seed).iter().enumerate() {
                let is_on_time = index == 0;
                let outcome =
                    runner.run(seed, tries, |animal| is_on_time && traced(animal), &mut tally);
                if is_on_time {
                    tally.seeds += 1;
                    tally.rank(outcome);
                }
            }
            progress.advance();
            tally
        };
        let wanted =
            (0..seeds).into_par_iter().map(|seed| (!progress.is_cancelled()).then_some(seed));
        let tallies = wanted.while_some().fold(|| Tally::none(replay), add_seed);
        let Tally { seeds, results, worms, ends, by_score, by_damage } =
            tallies.reduce(|| Tally::none(replay), Tally::merged);
        let heat = heat.into_inner().unwrap_or_else(PoisonError::into_inner);
        Self { seeds, results, worms, ends, by_score, by_damage, heat }
    }

    pub fn per_seed(&self, total: u64) -> f64 {
        total as f64 / self.results.tries.max(1) as f64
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
    seeds: u64,
    results: Results,
    worms: Vec<WormOdds>,
    ends: Ends,
    by_score: Extremes,
    by_damage: Extremes,
}

impl Tally {
    fn none(replay: &Replay) -> Self {
        Self {
            seeds: 0,
            results: Results::default(),
            worms: vec![WormOdds::default(); replay.worms.len()],
            ends: Ends::default(),
            by_score: Extremes::default(),
            by_damage: Extremes::default(),
        }
    }

    fn merged(mut self, other: Self) -> Self {
        self.seeds += other.seeds;
        self.results += other.results;
        for (ours, theirs) in self.worms.iter_mut().zip(other.worms) {
            ours.hits += theirs.hits;
            ours.total_hp += theirs.total_hp;
            ours.drownings += theirs.drownings;
        }
        self.ends.blast += other.ends.blast;
        self.ends.water += other.ends.water;
        self.ends.fuse += other.ends.fuse;
        for outcome in [other.by_score, other.by_damage].into_iter().flat_map(Extremes::outcomes) {
            self.rank(outcome);
        }
        self
    }

    fn rank(&mut self, outcome: Outcome) {
        self.by_score.rank(outcome, |it| it.score);
        self.by_damage.rank(outcome, |it| it.damage);
    }
}

struct Runner<'a> {
    replay: &'a Replay,
    heat: &'a Mutex<Heat>,
    progress: &'a Progress,
}

impl Runner<'_> {
    /// Plays the whole replay once, and counts it in `tally`.
    fn run(
        &self,
        seed: u64,
        tries: &Tries,
        traced: impl Fn(&Animal) -> bool,
        tally: &mut Tally,
    ) -> Outcome {
        let Tries { inputs, times } = tries;
        let mut events = Vec::new();
        let mut points = Vec::new();
        let mut run = Run::start_with(self.replay, seed, inputs, &mut events);
        loop {
            let animals = run.world.animals().iter().filter(|animal| traced(animal));
            points.extend(animals.map(|animal| animal.mask().centre()));
            if points.len() >= HEAT_BATCH_POINTS {
                self.add_heat(&mut points);
            }
            for event in events.drain(..) {
                match event.what {
                    EventKind::Drown => tally.ends.water += times,
                    EventKind::Explode { cause: BlastCause::Fuse, .. } => tally.ends.fuse += times,
                    EventKind::Explode { tambourine: None, .. } => tally.ends.blast += times,
                    _ => {}
                }
            }
            if run.is_over(inputs) || self.progress.is_cancelled() {
                break;
            }
            run.step(inputs, u32::MAX, &mut events);
        }
        self.add_heat(&mut points);

        let mut damage = 0;
        let worms = self.replay.worms.iter().zip(run.world.worms());
        for (odds, (before, after)) in tally.worms.iter_mut().zip(worms) {
            let hp = u64::from(before.hp - after.hp);
            odds.hits += times * u64::from(hp > 0);
            odds.total_hp += times * hp;
            odds.drownings += times * u64::from(after.drowned);
            damage += hp;
        }
        let score = Score::between(&self.replay.worms, run.world.worms());
        tally.results += (0..*times).map(|_| Results::of(score)).sum();
        Outcome { seed, damage, score }
    }

    fn add_heat(&self, points: &mut Vec<Point>) {
        if points.is_empty() {
            return;
        }
        let mut heat = self.heat.lock().unwrap_or_else(PoisonError::into_inner);
        for point in points.drain(..) {
            heat.visit(point);
        }
    }
}

//! A replay under many seeds.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Heat, Shot, WatchedOdds};
use crate::job::Progress;
use crate::replay::{List, Replay, Run};
use crate::sim::{Animal, BlastCause, EventKind, Input};

/// Whole numbers only, so that no result depends on how the seeds were shared among threads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds {
    pub seeds: u64,
    /// What the counts are out of. A press that can slip is tried several times in each seed.
    tries: u64,
    pub targets: Vec<TargetOdds>,
    pub ends: Ends,
    best: Option<(u64, Reverse<u64>)>,
    worst: Option<(u64, u64)>,
    pub heat: Heat,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TargetOdds {
    /// The tries in which it loses hp, to a blast or to poison.
    pub hits: u64,
    pub total_hp: u64,
    pub drownings: u64,
}

/// How many animals ended each way, over all seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ends {
    /// On Space, a wall or a target.
    pub blast: u64,
    pub water: u64,
    pub fuse: u64,
}

/// A seed and the hp that all targets lose under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Outcome {
    pub seed: u64,
    pub damage: u64,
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
        Self::over(replay, seeds, progress, |odds, seed| {
            let damage = odds.run(replay, seed, &replay.inputs, 1, &traced, progress);
            odds.end_seed(seed, damage);
        })
    }

    /// The same with the presses that the solver finds for `shot` in each seed.
    pub fn at_best(
        replay: &Replay,
        shot: &Shot,
        seeds: u64,
        traced: impl Fn(&Animal) -> bool + Sync,
        progress: &Progress,
    ) -> Self {
        progress.expect(seeds);
        Self::over(replay, seeds, progress, |odds, seed| {
            let inputs = shot.inputs_with(shot.replayed(replay, seed).best_presses(progress));
            let damage = odds.run(replay, seed, &inputs, 1, &traced, progress);
            odds.end_seed(seed, damage);
        })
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
        let shot_under = |seed| shot.replayed(replay, seed);
        let watched = WatchedOdds::new(slip_frames).extended(0..seeds, shot_under, progress);
        let habit = watched.habit();
        let odds = Self::over(replay, seeds, progress, |odds, seed| {
            let tries = habit.presses(&shot_under(seed), seed, progress);
            for (index, same) in tries.chunk_by(|a, b| a == b).enumerate() {
                let (inputs, times) = (shot.inputs_with(same[0].clone()), same.len() as u64);
                let traced = |animal: &Animal| index == 0 && traced(animal);
                let damage = odds.run(replay, seed, &inputs, times, traced, progress);
                if index == 0 {
                    odds.end_seed(seed, damage);
                }
            }
        });
        (odds, watched)
    }

    fn over(
        replay: &Replay,
        seeds: u64,
        progress: &Progress,
        add_seed: impl Fn(&mut Self, u64) + Sync,
    ) -> Self {
        let next = AtomicU64::new(0);
        // One tally a thread: each has a heat grid, too large to make for every batch of seeds.
        let tallies = rayon::broadcast(|_| {
            let mut odds = Self::none(replay);
            loop {
                let seed = next.fetch_add(1, Ordering::Relaxed);
                if seed >= seeds || progress.is_cancelled() {
                    break odds;
                }
                add_seed(&mut odds, seed);
                progress.advance();
            }
        });
        tallies.into_iter().reduce(Self::merged).unwrap_or_else(|| Self::none(replay))
    }

    fn none(replay: &Replay) -> Self {
        let targets = vec![TargetOdds::default(); replay.targets.len()];
        Self {
            seeds: 0,
            tries: 0,
            targets,
            ends: Ends::default(),
            best: None,
            worst: None,
            heat: Heat::over(&replay.terrain),
        }
    }

    /// Counts one run `times` times, and returns the hp that all targets lose in it.
    fn run(
        &mut self,
        replay: &Replay,
        seed: u64,
        inputs: &List<Input>,
        times: u64,
        traced: impl Fn(&Animal) -> bool,
        progress: &Progress,
    ) -> u64 {
        let mut events = Vec::new();
        let mut run = Run::start_with(replay, seed, inputs, &mut events);
        loop {
            for animal in run.world.animals().iter().filter(|animal| traced(animal)) {
                self.heat.visit(animal.mask().centre());
            }
            for event in events.drain(..) {
                match event.what {
                    EventKind::Drown => self.ends.water += times,
                    EventKind::Explode { cause: BlastCause::Fuse, .. } => self.ends.fuse += times,
                    EventKind::Explode { tambourine: None, .. } => self.ends.blast += times,
                    _ => {}
                }
            }
            if run.is_over(inputs) || progress.is_cancelled() {
                break;
            }
            run.step(inputs, u32::MAX, &mut events);
        }
        let mut damage = 0;
        for (odds, (before, after)) in
            self.targets.iter_mut().zip(replay.targets.iter().zip(run.world.targets()))
        {
            let hp = u64::from(before.hp - after.hp);
            odds.add(TargetOdds {
                hits: times * u64::from(hp > 0),
                total_hp: times * hp,
                drownings: times * u64::from(after.drowned),
            });
            damage += hp;
        }
        self.tries += times;
        damage
    }

    fn end_seed(&mut self, seed: u64, damage: u64) {
        self.seeds += 1;
        self.rank(Some((damage, Reverse(seed))), Some((damage, seed)));
    }

    fn merged(mut self, other: Self) -> Self {
        self.seeds += other.seeds;
        self.tries += other.tries;
        self.targets.iter_mut().zip(other.targets).for_each(|(ours, theirs)| ours.add(theirs));
        self.ends.blast += other.ends.blast;
        self.ends.water += other.ends.water;
        self.ends.fuse += other.ends.fuse;
        self.rank(other.best, other.worst);
        self.heat.merge(&other.heat);
        self
    }

    /// Of equal seeds, the lowest is kept.
    fn rank(&mut self, best: Option<(u64, Reverse<u64>)>, worst: Option<(u64, u64)>) {
        self.best = self.best.max(best);
        self.worst = self.worst.into_iter().chain(worst).min();
    }

    pub fn best(&self) -> Option<Outcome> {
        self.best.map(|(damage, Reverse(seed))| Outcome { seed, damage })
    }

    pub fn worst(&self) -> Option<Outcome> {
        self.worst.map(|(damage, seed)| Outcome { seed, damage })
    }

    pub fn per_seed(&self, total: u64) -> f64 {
        total as f64 / self.tries.max(1) as f64
    }

    /// Wilson's 95% score interval for a share of the seeds, which holds up near 0 and 1.
    pub fn interval(&self, hits: u64) -> (f64, f64) {
        const Z: f64 = 1.959_964;
        let (n, p) = (self.seeds.max(1) as f64, self.per_seed(hits));
        let centre = p + Z * Z / (2.0 * n);
        let spread = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
        let bound = |value: f64| value / (1.0 + Z * Z / n);
        (bound(centre - spread).clamp(0.0, p), bound(centre + spread).clamp(p, 1.0))
    }
}

impl TargetOdds {
    fn add(&mut self, other: Self) {
        self.hits += other.hits;
        self.total_hp += other.total_hp;
        self.drownings += other.drownings;
    }
}

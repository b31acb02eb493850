//! The Space frames with which an animal does the most damage to a target.

mod gas;
mod table;
mod window;

use std::cmp::Reverse;

pub(super) use table::{Choices, Table};
pub use window::Press;

use super::{Shot, footing};
use crate::file::{Error, Result, count};
use crate::job::Progress;
use crate::replay::{List, MAX_FRAME, Replay};
use crate::sim::{Input, Release, Vector, World};
use crate::timeline::Timeline;
use window::Timing;

/// How far either side of the release `nearby` looks. An odd step changes a walker's parity.
const NEARBY_PX: [i32; 11] = [0, 1, -1, 4, -4, 8, -8, 16, -16, 24, -24];

#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub target: usize,
    /// Maximise the mean over the seeds 0 to N-1, not the damage under the replay's own.
    pub seeds: Option<u64>,
    /// Also try the other facing, and release points close by.
    pub nearby: bool,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub inputs: List<Input>,
    pub release: Release,
    pub presses: Vec<Press>,
    /// What this animal takes from the target; the mean, if there were several seeds.
    pub hp: f64,
}

impl Solution {
    /// "60 hp with Space at 302"
    pub fn words(&self) -> String {
        let frames: Vec<_> = self.presses.iter().map(|press| press.frame.to_string()).collect();
        match &frames[..] {
            [] => format!("{:.0} hp without Space", self.hp),
            _ => format!("{:.0} hp with Space at {}", self.hp, frames.join(" and ")),
        }
    }
}

/// The shot of a replay's last animal at one of its targets.
pub fn last_shot(replay: &Replay, target: usize, progress: &Progress) -> Result<Shot> {
    check_target(replay, target)?;
    let shot = Shot::last(&Timeline::new(replay.clone()), progress)
        .ok_or_else(|| Error::new("the replay releases no animal, so there is no Space to time"))?;
    Ok(shot.on(Some(target)))
}

pub fn check_target(replay: &Replay, target: usize) -> Result<()> {
    if target < replay.targets.len() {
        return Ok(());
    }
    let targets = count(replay.targets.len(), "target");
    Err(Error::new(format!("there is no target {target}: the replay has {targets}"))
        .help("targets are numbered from 0; add one with `targets: [(x: 60, y: 199)]`"))
}

impl Shot {
    /// The best presses under its own luck. `None` when nothing reaches a target.
    pub fn solve(&self, progress: &Progress) -> Option<Solution> {
        solution(self, window::best(&Table::of(self, progress), self.frame()), 1)
    }

    /// Only their frames.
    pub fn best_presses(&self, progress: &Progress) -> Vec<u32> {
        let timing = window::best(&Table::of(self, progress), self.frame());
        timing.presses.iter().map(|press| press.frame).collect()
    }
}

/// For the replay's last animal. `None` when nothing reaches the target.
pub fn solve(replay: &Replay, goal: Goal, progress: &Progress) -> Result<Option<Solution>> {
    let shot = last_shot(replay, goal.target, progress)?;
    let release = shot.release();
    let releases = if goal.nearby { variations(release, shot.before()) } else { vec![release] };
    let runs = goal.seeds.unwrap_or(1);
    progress.expect(runs * releases.len() as u64);

    let timings = releases.into_iter().enumerate().filter_map(|(order, release)| {
        let shot = shot.with_release(release);
        let tables = (0..runs).take_while(|_| !progress.is_cancelled()).map(|seed| {
            let table = match goal.seeds {
                Some(_) => Table::of(&shot.replayed(replay, seed), progress),
                None => Table::of(&shot, progress),
            };
            progress.advance();
            table
        });
        Some((window::best(&tables.reduce(Table::plus)?, shot.frame()), order, shot))
    });
    let best = timings.max_by_key(|(timing, order, _)| (timing.merit(), Reverse(*order)));
    Ok(best.and_then(|(timing, _, shot)| solution(&shot, timing, runs)))
}

fn solution(shot: &Shot, Timing { total_hp, presses }: Timing, runs: u64) -> Option<Solution> {
    (total_hp > 0 && presses.iter().all(|press| press.frame <= MAX_FRAME)).then(|| Solution {
        inputs: shot.inputs_with(presses.iter().map(|press| press.frame)),
        release: shot.release(),
        presses,
        hp: total_hp as f64 / runs as f64,
    })
}

fn variations(release: Release, world: &World) -> Vec<Release> {
    let terrain = world.terrain();
    let grounded = footing::is_footing(terrain, release.at);
    let spots = NEARBY_PX.into_iter().filter_map(|dx| {
        let beside = release.at.moved(dx, 0);
        let spot = if grounded { footing::nearest(terrain, beside) } else { Some(beside) };
        spot.filter(|spot| {
            spot.steps_to(beside) <= 2 * dx.abs() + release.kind.highest_step_px()
                && spot.x.abs() <= crate::map::MAX_COORDINATE
        })
    });
    let turned = Release {
        facing: release.facing.reversed(),
        velocity: Vector { x: -release.velocity.x, ..release.velocity },
        ..release
    };
    spots
        .flat_map(|at| [Release { at, ..release }, Release { at, ..turned }])
        .filter(|release| world.refusal_of(release).is_none())
        .collect()
}

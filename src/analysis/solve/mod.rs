//! The Space frames with which a replay's last animal does the most damage to a target.

mod table;
mod window;

use std::cmp::Reverse;

pub use window::Press;

use super::footing;
use crate::file::{Error, Result, count};
use crate::job::Progress;
use crate::replay::{MAX_FRAME, Replay, Run};
use crate::sim::{Action, Input, Release, Vector, World};
use table::Table;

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
    pub inputs: Vec<Input>,
    pub release: Release,
    pub presses: Vec<Press>,
    /// What this animal takes from the target; the mean, if there were several seeds.
    pub hp: f64,
}

/// `None` when nothing reaches the target.
pub fn solve(replay: &Replay, goal: Goal, progress: &Progress) -> Result<Option<Solution>> {
    if goal.target >= replay.targets.len() {
        return Err(Error::new(format!(
            "there is no target {}: the replay has {}",
            goal.target,
            count(replay.targets.len(), "target")
        ))
        .help("targets are numbered from 0; add one with `targets: [(x: 60, y: 199)]`"));
    }
    let Some(Setup { inputs, index, release, before }) = Setup::of(replay) else {
        return Err(Error::new("the replay releases no animal, so there is nothing to solve"));
    };
    let releases = if goal.nearby { variations(release, &before) } else { vec![release] };
    let seeds = goal.seeds.map_or(replay.seed..=replay.seed, |seeds| 0..=seeds.saturating_sub(1));
    let runs = goal.seeds.unwrap_or(1);
    progress.expect(runs * releases.len() as u64);

    let plans = releases.into_iter().enumerate().filter_map(|(order, release)| {
        let mut inputs = inputs.clone();
        inputs[index].action = Action::Release(release);
        let tables = seeds.clone().take_while(|_| !progress.is_cancelled()).map(|seed| {
            let table = Table::of(replay, seed, &inputs, index, goal.target);
            progress.advance();
            table
        });
        let plan = window::best(&tables.reduce(Table::plus)?, inputs[index].frame);
        Some((plan, order, release, inputs))
    });
    let best = plans.max_by_key(|(plan, order, ..)| (plan.merit(), Reverse(*order)));
    let reaches = |plan: &window::Plan| {
        plan.total_hp > 0 && plan.presses.iter().all(|press| press.frame <= MAX_FRAME)
    };
    Ok(best.filter(|(plan, ..)| reaches(plan)).map(|(plan, _, release, mut inputs)| {
        inputs.extend(
            plan.presses.iter().map(|press| Input { frame: press.frame, action: Action::Space }),
        );
        inputs.sort_by_key(|input| input.frame);
        Solution { inputs, release, presses: plan.presses, hp: plan.total_hp as f64 / runs as f64 }
    }))
}

/// A replay's inputs without the presses that are to be searched.
struct Setup {
    inputs: Vec<Input>,
    /// Of the last release that isn't ignored.
    index: usize,
    release: Release,
    /// The world just before it.
    before: World,
}

impl Setup {
    fn of(replay: &Replay) -> Option<Self> {
        // The run gets no inputs of its own, since each is looked at just before it acts.
        let mut run = Run::start_with(replay, replay.seed, &[], &mut Vec::new());
        let (mut last, mut presses) = (None, Vec::new());
        for (index, input) in replay.inputs.iter().enumerate() {
            run.advance_to(&[], input.frame);
            let world = &mut run.world;
            match (&input.action, &last) {
                (Action::Release(release), _) if world.refusal_of(release).is_none() => {
                    last = Some((index, *release, world.clone()));
                    presses.clear();
                }
                // A later Space that an earlier animal takes belongs to that animal.
                (Action::Space, Some((_, _, before)))
                    if world
                        .space_goes_to()
                        .is_none_or(|animal| animal.id >= before.released()) =>
                {
                    presses.push(index)
                }
                _ => {}
            }
            world.apply(&input.action, &mut Vec::new());
        }
        let (index, release, before) = last?;
        let kept =
            replay.inputs.iter().enumerate().filter(|(at, _)| presses.binary_search(at).is_err());
        Some(Self {
            inputs: kept.map(|(_, input)| input.clone()).collect(),
            index,
            release,
            before,
        })
    }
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

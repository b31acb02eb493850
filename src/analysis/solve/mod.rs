//! The Space frames with which a shot scores the most.

mod choices;
mod gas;
mod plain;
mod table;
mod window;

use std::cmp::Reverse;

pub(super) use table::{PressTable, table};
pub use window::Press;

use super::{Guess, Harm, Score, Shot, footing};
use crate::file::{Error, Result};
use crate::job::Progress;
use crate::replay::{List, MAX_FRAME, Replay};
use crate::sim::{Input, Release, Vector, World, Worm};
use crate::timeline::Timeline;
use plain::{PressFrames, Trials};
use window::Timing;

/// How far either side of the release `nearby` looks. An odd step changes a walker's parity.
const NEARBY_PX: [i32; 11] = [0, 1, -1, 4, -4, 8, -8, 16, -16, 24, -24];

#[derive(Clone, Copy, Debug)]
pub struct SolveOptions {
    /// Maximise the mean over the seeds 0 to N-1, not the result under the replay's own.
    pub seeds: Option<u64>,
    /// Also try the other facing, and release points close by.
    pub nearby: bool,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub inputs: List<Input>,
    pub release: Release,
    pub presses: Vec<Press>,
    /// The shot's score; if there were several seeds, its mean.
    pub points: f64,
    /// What it does under the replay's own seed.
    pub harm: Harm,
}

impl Solution {
    /// "kills Boggy, none to us, with Space at 302"
    pub fn words(&self) -> String {
        let frames: Vec<_> = self.presses.iter().map(|press| press.frame.to_string()).collect();
        match &frames[..] {
            [] => format!("{}, without Space", self.harm.words()),
            _ => format!("{}, with Space at {}", self.harm.words(), frames.join(" and ")),
        }
    }
}

/// The shot of a replay's last animal, if there is a worm for it to hit.
pub fn last_shot(replay: &Replay, progress: &Progress) -> Result<Shot> {
    check_worms(replay)?;
    Shot::last(&Timeline::new(replay.clone()), progress)
        .ok_or_else(|| Error::new("the replay releases no animal, so there is no Space to time"))
}

pub fn check_worms(replay: &Replay) -> Result<()> {
    if replay.worms.is_empty() {
        let error = Error::new("the replay has no targets");
        return Err(error.help("add a worm with `targets: [(x: 60, y: 199)]`"));
    }
    Ok(())
}

impl Shot {
    /// The best presses under its own luck, which are never worse than the recorded ones. `None`
    /// when no timing scores above 0.
    pub fn solve(&self, progress: &Progress) -> Option<Solution> {
        self.solve_by(1, progress)
    }

    /// A first answer for an animal that takes two presses, which tries a tenth of the first presses.
    /// `None` for any other animal, and when it finds nothing.
    pub fn solve_roughly(&self, progress: &Progress) -> Option<Solution> {
        self.release().kind.takes_two_presses().then(|| self.solve_by(10, progress))?
    }

    fn solve_by(&self, stride: usize, progress: &Progress) -> Option<Solution> {
        let search = Search { shot: self, shot_in: &|_| self.clone(), runs: 1, progress };
        search.solution(search.timing(stride)?)
    }

    /// The frames of the best presses, even if they gain nothing. None of `rivals` is better.
    pub fn best_presses(&self, rivals: Vec<Vec<u32>>, progress: &Progress) -> Vec<u32> {
        let search = Search { shot: self, shot_in: &|_| self.clone(), runs: 1, progress };
        let table = table(&self.clone().out_of_the_crowd(), 1, progress);
        search.best_frames(&table, rivals, &mut Trials::new(search.shot_in, 1, progress))
    }
}

/// Solves the replay's last animal. `None` when no timing scores above 0.
pub fn solve(replay: &Replay, goal: SolveOptions, progress: &Progress) -> Result<Option<Solution>> {
    let recorded = last_shot(replay, progress)?;
    let releases = match goal.nearby {
        true => variations(recorded.release(), recorded.before()),
        false => vec![recorded.release()],
    };
    let runs = goal.seeds.unwrap_or(1);
    progress.expect(runs * releases.len() as u64);

    let mut found = Vec::new();
    for release in releases {
        let shot = recorded.with_release(release);
        let shot_in = |seed| match goal.seeds {
            Some(_) => shot.replayed(replay, seed, progress),
            None => shot.clone(),
        };
        let search = Search { shot: &shot, shot_in: &shot_in, runs, progress };
        if let Some(timing) = search.timing(1) {
            let merit = (timing.merit(), Reverse(found.len()));
            found.extend(search.solution(timing).map(|solution| (merit, solution)));
        }
    }
    let best = found.into_iter().max_by(|(a, _), (b, _)| a.cmp(b));
    Ok(best.map(|(_, solution)| solution))
}

/// The search for one release, over one seed or several.
struct Search<'a> {
    /// The shot under the replay's own seed.
    shot: &'a Shot,
    /// The shot in each of the runs from 0 to `runs - 1`.
    shot_in: &'a (dyn Fn(u64) -> Shot + Sync),
    runs: u64,
    progress: &'a Progress,
}

impl Search<'_> {
    fn shots(&self) -> impl Iterator<Item = Shot> {
        (0..self.runs).take_while(|_| !self.progress.is_cancelled()).map(self.shot_in)
    }

    /// The best timing, of one first press in `stride`. `None` when it scores nothing.
    fn timing(&self, stride: usize) -> Option<Timing> {
        let tables =
            self.shots().map(|shot| table(&shot.out_of_the_crowd(), stride, self.progress));
        let table = tables.inspect(|_| self.progress.advance()).reduce(PressTable::plus)?;
        let own = window::best(&table, self.shot.frame());
        let mut trials = Trials::new(self.shot_in, self.runs, self.progress);
        let frames = self.best_frames(&table, Vec::new(), &mut trials);
        let score = trials.score(&frames);
        if score <= Score::ZERO || self.progress.is_cancelled() {
            return None;
        }
        // In a crowd a plain run is too slow to measure a window with.
        let has_table_windows = !self.shot.has_company() || self.shot.is_in_a_crowd();
        if has_table_windows && frames == own.frames() {
            return Some(Timing { score, ..own });
        }
        let last_frame = match self.shot.is_in_a_crowd() {
            true => self.shot.frame(),
            false => self.shot.horizon(),
        };
        Some(trials.timing(&frames, self.shot.frame()..=last_frame))
    }

    /// The table's best presses, unless plain runs find that others do better.
    fn best_frames(
        &self,
        table: &PressTable,
        mut rivals: Vec<PressFrames>,
        trials: &mut Trials,
    ) -> PressFrames {
        let own = window::best(table, self.shot.frame()).frames();
        // The table has no two presses in one frame, and a recording may.
        rivals.extend([own.clone(), self.shot.recorded_presses()]);
        if self.shot.has_company() {
            rivals.push(Vec::new());
        }
        trials.try_all(rivals);
        if self.shot.has_company() && !self.shot.is_in_a_crowd() {
            trials.search(table, self.shot.frame());
        }
        let best = trials.best();
        if trials.score(&best) > trials.score(&own) { best } else { own }
    }

    fn solution(&self, timing: Timing) -> Option<Solution> {
        let frames = timing.frames();
        if frames.iter().any(|&frame| frame > MAX_FRAME) {
            return None;
        }
        let progress = self.progress;
        let mass_harms: Vec<_> = Guess::masses(self.shot)
            .map(|guess| guess.applied_to(self.shot).harm(&frames, progress))
            .collect();
        let is_sure = |worm| mass_harms.iter().all(|harm| harm.kills(worm));
        let harm = self.shot.harm(&frames, progress).doubted(is_sure);
        Some(Solution {
            harm,
            inputs: self.shot.inputs_with(frames),
            release: self.shot.release(),
            presses: timing.presses,
            points: timing.score.points as f64 / self.runs as f64,
        })
    }
}

fn variations(release: Release, world: &World) -> Vec<Release> {
    let terrain = world.terrain();
    let grounded = footing::is_footing(terrain, release.at);
    let moves_me = (release.by.is_some() || world.me().is_some())
        && Worm::stance_for(terrain, release.at).is_some();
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
        // `Me` can't release from where it can't stand.
        .filter(|it| !moves_me || Worm::stance_for(terrain, it.at).is_some())
        .filter(|it| it.at == release.at || !moves_me || !world.would_light_a_mine(it.at))
        .collect()
}

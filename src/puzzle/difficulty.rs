//! How hard a puzzle is.

use super::Puzzle;
use super::trial::{LONGEST_LIFE_FRAMES, Play, Trial};
use crate::analysis::Reach;
use crate::file::count;
use crate::job::Progress;
use crate::sim::{FRAMES_PER_SECOND, Facing, Luck, Point};

const BLIND_TRIES: u32 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difficulty {
    /// How many frames the answer's most exact Space has to come in. `None` if it needs no Space.
    pub window_frames: Option<u32>,
    /// How many of 100 blind tries solve it: any animal and spot that the goal allows, new luck,
    /// and as many Spaces as the answer has, at any moments of the animal's life.
    pub by_luck: u32,
}

impl Difficulty {
    /// This is work for a job.
    pub fn of(puzzle: &Puzzle, progress: &Progress) -> Self {
        let trial = Trial::of(puzzle, progress);
        let answer = puzzle.answer_play();
        // For each Space, every blind try takes a run, and so may every frame of its window.
        let runs_for_a_space = u64::from(BLIND_TRIES + LONGEST_LIFE_FRAMES);
        progress.reach(0);
        progress.expect(u64::from(BLIND_TRIES) + runs_for_a_space * answer.presses.len() as u64);
        let needs_space = !trial.solves(&Play { presses: Vec::new(), ..answer });
        let presses = 0..if needs_space { answer.presses.len() } else { 0 };
        let widths = presses.map(|index| trial.window(&answer, index).count() as u32);
        let window_frames = widths.min();

        let spots: Vec<_> = puzzle.reach(progress).iter().flat_map(Reach::ground).collect();
        let solves_blindly = |seed: &u32| {
            let play = blind_play(puzzle, &trial, &spots, answer.presses.len(), *seed);
            trial.solves_under((*seed).into(), &play)
        };
        let by_luck = (0..BLIND_TRIES).filter(solves_blindly).count() as u32;
        Self { window_frames, by_luck }
    }

    pub fn words(self) -> String {
        let window = match self.window_frames {
            Some(frames) => {
                let seconds = f64::from(frames) / f64::from(FRAMES_PER_SECOND);
                format!(
                    "Space has a window of {} ({seconds:.2} s)",
                    count(frames as usize, "frame")
                )
            }
            None => "It needs no Space".into(),
        };
        let times = count(self.by_luck as usize, "time");
        format!("{window}, and luck alone solves it {times} in {BLIND_TRIES}.")
    }
}

fn blind_play(puzzle: &Puzzle, trial: &Trial, spots: &[Point], presses: usize, seed: u32) -> Play {
    // No animal has this number, so these dice are unrelated to any animal's.
    let mut dice = Luck::new(seed.into(), u32::MAX);
    let mut release = puzzle.release_of(pick(&mut dice, &puzzle.animals()));
    if !spots.is_empty() {
        release.at = pick(&mut dice, spots);
        release.facing = pick(&mut dice, &[Facing::Left, Facing::Right]);
    }

    let mut play = Play { release, presses: Vec::new() };
    for _ in 0..presses {
        let first = play.presses.last().copied().unwrap_or(trial.start.frame());
        let mut last = first;
        trial.run(trial.start.with_seed(seed.into()), &trial.inputs_of(&play), |world, _| {
            if world.animal(trial.animal()).is_some() {
                last = last.max(world.frame());
            }
        });
        play.presses.push(dice.between(first.into(), last.into()) as u32);
    }
    play
}

fn pick<T: Copy>(dice: &mut Luck, choices: &[T]) -> T {
    choices[dice.between(0, choices.len() as i64 - 1) as usize]
}

//! Turning a try into a puzzle, and checking that a puzzle can be solved.

use super::Puzzle;
use super::trial::{LONGEST_LIFE_FRAMES, Trial};
use crate::analysis::{Harm, Loss, Reach, WormFate};
use crate::file::{Error, Result};
use crate::job::Progress;
use crate::replay::{Goal, List, Replay};
use crate::sim::{Action, Input, Point, Side, Worm};

pub struct NewPuzzle {
    pub goal: Goal,
    /// The try's inputs in a new order, if strokes had to move into the scene.
    pub inputs: Option<List<Input>>,
    pub puzzle: Puzzle,
}

/// Makes a goal that `try_` is the answer to. Without a `text`, the task says what must be done.
/// This is work for a job.
pub fn make_puzzle(try_: &Replay, text: &str, progress: &Progress) -> Result<NewPuzzle> {
    let earlier = try_.goal.clone();
    let mut goal = earlier.unwrap_or_else(|| Goal {
        text: String::new(),
        score: 1,
        hint: String::new(),
        animals: Vec::new(),
        anywhere: false,
    });
    let no_release = || Error::new("a puzzle needs an answer, so record a shot first");
    let with = |goal: &Goal, inputs: &List<Input>| {
        let replay = Replay { goal: Some(goal.clone()), inputs: inputs.clone(), ..try_.clone() };
        Puzzle::of(&replay).ok_or_else(no_release)
    };

    let inputs = with_strokes_before_release(&with(&goal, &try_.inputs)?);
    let puzzle = with(&goal, &inputs)?;
    if puzzle.answer_draws() {
        return Err(Error::new("the pencil draws after the last release, and a player can't"));
    }
    progress.expect((puzzle.start_frame() + LONGEST_LIFE_FRAMES).into());
    let harm = puzzle.harm_of_answer(progress);
    if harm.score().points <= 0 {
        return Err(Error::new(format!(
            "the last shot must hurt the enemy more than us, and this one does {}",
            harm.short_words()
        )));
    }

    let (least, task) = fair_goal(&harm);
    goal.score = least;
    goal.text = if text.is_empty() { task } else { text.into() };
    if !goal.animals.is_empty() && !goal.animals.contains(&puzzle.release().kind) {
        goal.animals.push(puzzle.release().kind);
    }
    let puzzle = with(&goal, &inputs)?;
    Ok(NewPuzzle { goal, inputs: (inputs != try_.inputs).then_some(inputs), puzzle })
}

/// A stroke on the frame of the release comes after it, though whoever drew it meant the scene.
fn with_strokes_before_release(puzzle: &Puzzle) -> List<Input> {
    let mut answer: Vec<_> = puzzle.answer_inputs().cloned().collect();
    answer.sort_by_key(|input| {
        !(input.frame == puzzle.start_frame() && matches!(input.action, Action::Paint(_)))
    });
    puzzle.answer().inputs.continued(puzzle.scene_inputs(), answer)
}

/// The least score, and the task in words. Kills are asked for in full. Damage depends on the very
/// frame, so three quarters of it will do.
fn fair_goal(harm: &Harm) -> (i64, String) {
    let points = harm.score().points;
    let is_kill = |loss: &Loss| loss.side == Side::Enemy && loss.fate != WormFate::Hurt;
    if harm.losses().iter().all(is_kill) {
        let names: Vec<_> = harm.losses().iter().map(|loss| loss.name.as_str()).collect();
        return match names[..] {
            [one] => (points, format!("Kill {one}")),
            [one, other] => (points, format!("Kill {one} and {other}")),
            _ => (points, format!("Kill {} worms", names.len())),
        };
    }
    let least = points - points / 4;
    if harm.score().hurts_own() {
        (least, format!("Do {least} more damage to them than to us"))
    } else {
        (least, format!("Do at least {least} damage"))
    }
}

impl Puzzle {
    /// Returns the answer's score, if a player could do as it does and it meets the goal. This is
    /// work for a job.
    pub fn check_answer(&self, progress: &Progress) -> Result<i64> {
        let points = self.harm_of_answer(progress).score().points;
        let kind = self.release().kind;
        let fault = if points < self.goal().score {
            format!("doesn't meet its goal: it scores {points}, and needs {}", self.goal().score)
        } else if !self.animals().contains(&kind) {
            format!("is the {}, which its goal doesn't offer", kind.name())
        } else if self.answer_draws() {
            "draws on the land after its release, which no player can".into()
        } else {
            return Ok(points);
        };
        Err(Error::new(format!("its answer {fault}")))
    }

    /// Whether the player must walk, and can't get to where the answer stands. There may still be
    /// another way to solve it. This is work for a job.
    pub fn answer_is_out_of_reach(&self, progress: &Progress) -> bool {
        let nearest = |reach: Reach| reach.nearest(self.release().at);
        let is_far = |at: Point| at.steps_to(self.release().at) > Worm::STEP_PX;
        self.reach(progress).and_then(nearest).is_some_and(is_far)
    }

    fn answer_inputs(&self) -> impl Iterator<Item = &Input> {
        let inputs = &self.answer().inputs;
        inputs.range(self.scene_inputs()..inputs.len())
    }

    /// The harm of the answer as it is written, from its release on.
    fn harm_of_answer(&self, progress: &Progress) -> Harm {
        let trial = Trial::of(self, progress);
        let inputs = self.answer_inputs().cloned().collect();
        let end = trial
            .run(trial.start.clone(), &inputs, |world, _| progress.reach(world.frame().into()));
        Harm::between(trial.start.worms(), end.worms())
    }

    fn answer_draws(&self) -> bool {
        self.answer_inputs().any(|input| matches!(input.action, Action::Paint(_)))
    }
}

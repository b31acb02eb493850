//! A puzzle's hint, the reason for its answer, and the ground that it leaves open.

use super::Puzzle;
use super::story::{Goalpost, Story, victims, whereabouts};
use super::trial::{Play, Trial};
use crate::analysis::words::{Names, capitalised};
use crate::analysis::{Reach, why};
use crate::job::Progress;
use crate::replay::Mark;
use crate::sim::{FRAMES_PER_SECOND, Rect};

impl Puzzle {
    /// The setter's hint, or else one that is made from the answer. This is work for a job.
    pub fn hint(&self, progress: &Progress) -> String {
        if !self.goal().hint.is_empty() {
            return self.goal().hint.clone();
        }
        let trial = Trial::of(self, progress);
        let answer = self.answer_play();
        let mut hints = Vec::new();
        if self.animals().len() > 1 {
            hints.push(format!("Take the {}.", answer.release.kind.name()));
        }
        if self.goal().anywhere {
            hints.push(format!("Face {}.", answer.release.facing.name()));
        }
        hints.push(match answer.presses.first() {
            None => "It needs no Space.".into(),
            Some(_) if Story::of(&trial, &answer, &[]).reverses => {
                "Wait for a bounce, and press Space while it falls backward.".into()
            }
            Some(pressed) => {
                let frames = pressed - self.start_frame();
                let seconds = f64::from(frames) / f64::from(FRAMES_PER_SECOND);
                format!("Press Space about {seconds:.1} s after the release.")
            }
        });
        if answer.presses.len() > 1 {
            hints.push("A second Space sets it off.".into());
        }
        hints.join(" ")
    }

    /// The reason for the answer, as captions: the setter's own, or else one for each Space. This
    /// is work for a job.
    pub fn reasons(&self, progress: &Progress) -> Vec<Mark> {
        const MOST: usize = 20;
        let marks = &self.answer().marks;
        let first = marks.partition_point(|mark| mark.frame < self.start_frame());
        if first == marks.len() {
            return captions(&Trial::of(self, progress), &self.answer_play());
        }
        marks.range(first..marks.len()).take(MOST).cloned().collect()
    }

    /// The part of the map that holds the worms that the answer hurts, as the scene leaves them.
    /// This is work for a job.
    pub fn area_of_victims(&self, progress: &Progress) -> Option<Rect> {
        let trial = Trial::of(self, progress);
        let victims = victims(&trial, &self.answer_play());
        victims.into_iter().map(|index| trial.start.worms()[index].mask()).reduce(Rect::union)
    }

    /// Where the player may stand, if the goal leaves that open. This is work for a job.
    pub fn reach(&self, progress: &Progress) -> Option<Reach> {
        let start = self.goal().anywhere.then(|| Trial::of(self, progress).start)?;
        Reach::in_a_turn(&start, progress)
    }
}

fn captions(trial: &Trial, answer: &Play) -> Vec<Mark> {
    let release = answer.release;
    let text =
        format!("The {} starts here, facing {}.", release.kind.name(), release.facing.name());
    let mut marks = vec![Mark { frame: trial.start.frame(), text }];
    let posts = Goalpost::of_answer(trial, answer);
    let mut place = None;
    let harm = trial.watch(answer, |world, events| {
        if answer.presses.contains(&world.frame()) {
            let own = events.iter().filter(|event| event.animal() == Some(trial.animal()));
            let reversal = why::explain_frame(own, Names::of(world.worms()))
                .filter(|(event, _)| event.is_reversal());
            let text = match (reversal, &place) {
                (Some((_, reason)), _) => reason.sentence,
                (None, Some((_, place))) => format!("Space comes when it is {place}."),
                (None, None) => "Space comes now.".into(),
            };
            marks.push(Mark { frame: world.frame(), text });
        }
        place = world.animal(trial.animal()).and_then(|it| whereabouts(it, release.at, &posts));
    });
    if let Some(last) = marks.last_mut() {
        last.text += &format!(" {}.", capitalised(&harm.words()));
    }
    marks
}

//! The scores of takes, as far as they are known. They decide which old try is worth keeping.

use crate::analysis::{Harm, Score};
use crate::job::Progress;
use crate::replay::{List, Replay, Try};
use crate::sim::{Input, Rules, Worm};
use crate::timeline::Timeline;

#[derive(Clone, Default)]
pub struct Scores {
    /// The rules and the worms that the scores hold for.
    rules: Rules,
    worms: Vec<Worm>,
    known: Vec<Known>,
}

#[derive(Clone)]
struct Known {
    seed: u64,
    inputs: List<Input>,
    score: Score,
}

impl Known {
    fn is_for(&self, seed: u64, inputs: &List<Input>) -> bool {
        self.seed == seed && self.inputs.last() == inputs.last() && self.inputs == *inputs
    }
}

impl Scores {
    /// The score of `take` on the map and with the worms of `setting`.
    pub fn of(&self, setting: &Replay, try_: &Try) -> Option<Score> {
        if setting.worms.is_empty() {
            return Some(Score::ZERO);
        }
        let seed = setting.seed_of(try_);
        let known = self.known.iter().find(|known| known.is_for(seed, &try_.inputs))?;
        self.hold_for(setting).then_some(known.score)
    }

    pub fn note(&mut self, setting: &Replay, played: &Replay, score: Score) {
        self.start_afresh_if_stale(setting);
        if self.hold_for(played) {
            self.known.retain(|known| !known.is_for(played.seed, &played.inputs));
            self.known.push(Known { seed: played.seed, inputs: played.inputs.clone(), score });
        }
    }

    /// Plays `take` to its end, if its score isn't known. This is work for a job.
    pub fn work_out(&mut self, setting: &Replay, try_: &Try, progress: &Progress) {
        if self.of(setting, try_).is_some() {
            return;
        }
        let timeline = Timeline::new(setting.playing(try_.clone())).for_job(progress);
        timeline.index_all();
        if let Some(harm) = Harm::of_try(&timeline) {
            self.note(setting, timeline.replay(), harm.score());
        }
    }

    /// Forgets the scores of all but `takes`.
    pub fn keep_only(&mut self, setting: &Replay, tries: &[Try]) {
        self.start_afresh_if_stale(setting);
        self.known.retain(|known| {
            tries.iter().any(|try_| known.is_for(setting.seed_of(try_), &try_.inputs))
        });
    }

    fn hold_for(&self, setting: &Replay) -> bool {
        self.rules == setting.rules && self.worms == setting.worms
    }

    fn start_afresh_if_stale(&mut self, setting: &Replay) {
        if !self.hold_for(setting) {
            *self = Self { rules: setting.rules, worms: setting.worms.clone(), known: Vec::new() };
        }
    }
}

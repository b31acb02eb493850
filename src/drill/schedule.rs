//! One run of a drill: which rule comes next, and the score.

use std::collections::VecDeque;

use super::arena::Dice;
use super::ground::{COURSE_CLAIMS, GROUND_RULES, GroundRule};
use super::{Answer, Prediction, TimingRound};
use crate::replay::Replay;
use crate::sim::{Kind, Rect, Rules};

/// How many other rounds come before a missed topic is back.
const ROUNDS_AFTER_A_MISS: usize = 2;
/// How many of the latest answers the next question steers away from.
const RECENT_ROUNDS: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drill {
    Timing,
    Predict,
}

impl Drill {
    pub const ALL: [Self; 2] = [Self::Timing, Self::Predict];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Timing => "timing",
            Self::Predict => "predict",
        }
    }

    pub const fn about(self) -> &'static str {
        match self {
            Self::Timing => "Reverse a skunk or a mole with Space",
            Self::Predict => "Say what an animal will do",
        }
    }

    pub fn topics(self) -> Vec<Topic> {
        match self {
            Self::Timing => vec![Topic(Subject::Skunk), Topic(Subject::Mole)],
            Self::Predict => GROUND_RULES.iter().map(|rule| Topic(Subject::Ground(rule))).collect(),
        }
    }
}

impl std::str::FromStr for Drill {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let is_named = |drill: &Self| drill.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(is_named).ok_or("the drills are `timing` and `predict`")
    }
}

/// A rule that rounds are about.
#[derive(Clone, Copy, Debug)]
pub struct Topic(Subject);

#[derive(Clone, Copy, Debug)]
enum Subject {
    Skunk,
    Mole,
    Ground(&'static GroundRule),
}

impl Topic {
    /// Its name in the record of progress, which must never change.
    pub const fn key(self) -> &'static str {
        match self.0 {
            Subject::Skunk => "the skunk's reversal",
            Subject::Mole => "the mole's reversal",
            Subject::Ground(rule) => rule.key,
        }
    }

    pub const fn name(self) -> &'static str {
        match self.0 {
            Subject::Skunk => "turning a skunk",
            Subject::Mole => "turning a mole",
            Subject::Ground(rule) => rule.name,
        }
    }

    pub(super) fn is_in_the_course(self) -> bool {
        self.claims().iter().any(|claim| COURSE_CLAIMS.contains(claim))
    }

    /// The claims that it teaches, as docs/rules.md numbers them.
    pub(super) const fn claims(self) -> &'static [u8] {
        match self.0 {
            Subject::Skunk => &[13],
            Subject::Mole => &[14],
            Subject::Ground(rule) => rule.claims,
        }
    }

    /// The rule, in a sentence or two.
    pub fn lesson(self, rules: Rules) -> &'static str {
        match self.0 {
            Subject::Skunk if rules.table().any_gas_reverses => {
                "Space turns a skunk that flies backward after a bounce, rising or falling."
            }
            Subject::Skunk => {
                "Space turns a skunk that flies backward after a bounce. Under these Article rules \
                 it must be falling; the course has the Revised ones."
            }
            Subject::Mole => {
                "Space turns a mole that flies backward after a bounce, rising or falling."
            }
            Subject::Ground(rule) => rule.lesson,
        }
    }

    /// The same arguments give the same round, on any machine.
    pub(super) fn round(
        self,
        seed: u64,
        number: u32,
        rules: Rules,
        recent_answers: &[Answer],
    ) -> Round {
        let dice = &mut Dice::new(seed, number);
        let title = |drill| format!("{drill} drill, round {number}");
        let kind = match self.0 {
            Subject::Skunk => Kind::Skunk,
            Subject::Mole => Kind::Mole,
            Subject::Ground(rule) => {
                let title = title("Predict");
                return Round::Predict(Prediction::new(rule, &title, rules, recent_answers, dice));
            }
        };
        Round::Timing(TimingRound::new(kind, &title("Timing"), rules, dice))
    }
}

#[derive(Clone, Debug)]
pub enum Round {
    Timing(TimingRound),
    Predict(Prediction),
}

impl Round {
    pub fn replay(&self) -> &Replay {
        match self {
            Self::Timing(TimingRound { replay, .. }) | Self::Predict(Prediction { replay, .. }) => {
                replay
            }
        }
    }

    pub fn area(&self) -> Rect {
        match self {
            Self::Timing(TimingRound { area, .. }) | Self::Predict(Prediction { area, .. }) => {
                *area
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct TopicScore {
    pub topic: Topic,
    pub right: u32,
    pub asked: u32,
}

#[derive(Clone, Copy, Debug)]
struct TopicInLine {
    score: TopicScore,
    misses_in_a_row: u32,
}

#[derive(Clone, Debug)]
pub struct DrillSchedule {
    pub drill: Drill,
    seed: u64,
    pub rules: Rules,
    /// Every topic, the next one first.
    queue: VecDeque<TopicInLine>,
    /// Whether each round was right.
    results: Vec<bool>,
    /// The right answers to the latest questions.
    recent_answers: Vec<Answer>,
}

impl DrillSchedule {
    /// The rules that the course teaches come before the finer points.
    pub fn new(drill: Drill, seed: u64, rules: Rules) -> Self {
        // Rounds count from 1, so these dice are no round's.
        let mut dice = Dice::new(seed, 0);
        let mut queue = VecDeque::new();
        for topic in drill.topics() {
            let place = dice.within(0..=queue.len() as i32) as usize;
            let score = TopicScore { topic, right: 0, asked: 0 };
            queue.insert(place, TopicInLine { score, misses_in_a_row: 0 });
        }
        queue.make_contiguous().sort_by_key(|queued| !queued.score.topic.is_in_the_course());
        Self { drill, seed, rules, queue, results: Vec::new(), recent_answers: Vec::new() }
    }

    /// Brings forward the topics that were missed on an earlier day.
    pub fn start_with(&mut self, was_missed: impl Fn(Topic) -> bool) {
        self.queue.make_contiguous().sort_by_key(|queued| !was_missed(queued.score.topic));
    }

    /// The number of the round to be played, counting from 1.
    pub fn number(&self) -> u32 {
        self.results.len() as u32 + 1
    }

    pub fn topic(&self) -> Topic {
        self.queue[0].score.topic
    }

    /// It stays the same until it is [recorded](Self::record).
    pub fn round(&self) -> Round {
        self.topic().round(self.seed, self.number(), self.rules, &self.recent_answers)
    }

    /// Scores the round, and moves on. A missed topic is soon back, and once more half a lap later.
    pub fn record(&mut self, right: bool) {
        if let Round::Predict(question) = self.round() {
            self.recent_answers.insert(0, question.answer);
            self.recent_answers.truncate(RECENT_ROUNDS);
        }
        let mut queued = self.queue.pop_front().expect("every drill has topics");
        let others = self.queue.len();
        let place = match (right, queued.misses_in_a_row) {
            (false, 0) => ROUNDS_AFTER_A_MISS.min(others - 1),
            // Each miss in a row waits twice as long, or a few hard topics would crowd out the rest.
            (false, misses) => (ROUNDS_AFTER_A_MISS << misses.min(8)).min(others),
            (true, 0) => others,
            (true, _) => others.div_ceil(2),
        };
        queued.score.asked += 1;
        queued.score.right += u32::from(right);
        queued.misses_in_a_row = if right { 0 } else { queued.misses_in_a_row + 1 };
        self.queue.insert(place, queued);
        self.results.push(right);
    }

    pub fn results(&self) -> &[bool] {
        &self.results
    }

    fn streaks(&self) -> impl Iterator<Item = u32> {
        self.results.split(|&right| !right).map(|run| run.len() as u32)
    }

    pub fn streak(&self) -> u32 {
        self.streaks().last().unwrap_or(0)
    }

    pub fn best_streak(&self) -> u32 {
        self.streaks().max().unwrap_or(0)
    }

    /// How many rounds were right, and how many were played.
    pub fn total(&self) -> (u32, u32) {
        let right = self.results.iter().filter(|&&right| right).count();
        (right as u32, self.results.len() as u32)
    }

    /// The topics that have come up, the most missed first.
    pub fn summary(&self) -> Vec<TopicScore> {
        let asked = self.queue.iter().map(|queued| queued.score).filter(|score| score.asked > 0);
        let mut scores: Vec<_> = asked.collect();
        scores.sort_by_key(|s| (std::cmp::Reverse(s.asked - s.right), s.right, s.topic.name()));
        scores
    }
}

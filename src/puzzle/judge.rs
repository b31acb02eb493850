//! The verdict on a try, for a puzzle, the timing drill and practice alike.

use std::ops::RangeInclusive;

use super::Puzzle;
use super::story::{Goalpost, Story, living_enemies};
use super::trial::{Play, Trial};
use crate::analysis::Score;
use crate::analysis::words::capitalised;
use crate::drill::{PressTiming, TimingResult, TimingRound, margin};
use crate::file::count;
use crate::job::Progress;
use crate::sim::{Animal, FRAMES_PER_SECOND};
use crate::timeline::Timeline;

/// A Space further than this from one that works isn't told how far off it was.
const NEARBY_FRAMES: u32 = FRAMES_PER_SECOND;
/// A puzzle counts the frames only of a slip of the thumb. A count from further off would solve it
/// for someone who hasn't seen why.
const SLIP_FRAMES: u32 = 10;

/// What a try is held to.
#[derive(Clone, Debug)]
pub enum Judge {
    /// It must meet the puzzle's goal.
    Goal(Box<Puzzle>),
    /// Its Space must reverse the animal.
    Reversal(Box<TimingRound>),
    /// It is practice at the release with that index. It must gain something, or, with no worms
    /// about, reverse the animal.
    Practice { release: usize },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub is_solved: bool,
    /// The timing in the drill's words, or else how the animal ended: "3 frames early: it hadn't
    /// bounced yet."
    pub verdict: String,
    /// What came of it: "No damage." It is empty where there are no worms.
    pub result: String,
    /// The frames in which the Space that the verdict speaks of works.
    pub window: Option<RangeInclusive<u32>>,
    /// The frame of that Space.
    pub pressed: Option<u32>,
}

/// What there is to say about a try's Spaces.
struct Remark {
    words: String,
    window: RangeInclusive<u32>,
    pressed: Option<u32>,
}

impl Judge {
    /// Rules on a try: a timeline of the scene with the player's inputs after it. This is work for
    /// a job. `None` if no animal was released.
    pub fn rule(&self, tried: &Timeline, progress: &Progress) -> Option<Ruling> {
        let tried = tried.for_job(progress);
        match self {
            Self::Goal(puzzle) => rule_on_goal(puzzle, &tried, progress),
            Self::Reversal(attempt) => Some(rule_on_reversal(
                attempt,
                Play::of(tried.replay(), 0)?.presses.first().copied(),
            )),
            Self::Practice { release } => rule_on_practice(*release, &tried, progress),
        }
    }
}

fn rule_on_reversal(attempt: &TimingRound, pressed: Option<u32>) -> Ruling {
    let verdict = attempt.judge(pressed);
    Ruling {
        is_solved: verdict.is_hit(),
        verdict: sentence(&verdict.to_string()),
        result: String::new(),
        window: Some(verdict.window),
        pressed: pressed.filter(|&frame| frame <= attempt.last_frame),
    }
}

fn rule_on_practice(release: usize, tried: &Timeline, progress: &Progress) -> Option<Ruling> {
    let play = Play::of(tried.replay(), release)?;
    let scene = tried.continued(release, None);
    let trial = Trial::after(scene.replay(), tried.inputs()[release].frame, 1, progress);
    let enemies = Goalpost::of_worms(&trial.start, living_enemies(&trial.start));
    let story = Story::of(&trial, &play, &enemies);
    let has_worms = !trial.start.worms().is_empty();
    let gains = trial.meets_goal(story.harm.score());
    let remark = match reversal_remark(&trial, &play, tried) {
        None if has_worms && !gains => nearby_remark(&trial, &play, &story, NEARBY_FRAMES),
        // A tick beside "3 frames early" alone would read as a contradiction.
        Some(remark) if has_worms && gains && !story.reverses => {
            Some(Remark { words: format!("a hit with no turn; {}", remark.words), ..remark })
        }
        remark => remark,
    };
    let result = if has_worms { sentence(&story.harm.words()) } else { String::new() };
    let is_solved = if has_worms { gains } else { story.reverses };
    Some(ruling(is_solved, remark, &story, result))
}

fn rule_on_goal(puzzle: &Puzzle, tried: &Timeline, progress: &Progress) -> Option<Ruling> {
    let play = Play::of(tried.replay(), puzzle.scene_inputs())?;
    let trial = Trial::of(puzzle, progress);
    let answer = puzzle.answer_play();
    let mut story = Story::of(&trial, &play, &Goalpost::of_answer(&trial, &answer));
    let score = story.harm.score();
    let is_solved = trial.meets_goal(score);
    // How far it was from the enemy would read as a miss, and it wasn't one.
    if !is_solved && trial.meets_goal(Score { points: score.enemy_hp() as i64, ..score }) {
        story.miss = "it hit, but it hurt us too".into();
    }
    let mut result = sentence(&story.harm.words());
    if !is_solved && !story.harm.losses().is_empty() {
        result += &if score.hurts_own() {
            " What we lose counts against us.".into()
        } else {
            format!(" The goal is {} damage.", puzzle.goal().score)
        };
    }

    // Every verdict on the answer's release speaks of this one window.
    let has_window = play.release == answer.release && !answer.presses.is_empty();
    let window = (has_window && trial.solves(&answer)).then(|| trial.window(&answer, 0));
    let remark = match window {
        _ if is_solved => praise(&trial, &play, &story, window),
        Some(window) => {
            let beside = BesideAnswer { trial: &trial, answer: &answer, window, story: &story };
            beside.remark(&play)
        }
        None => nearby_remark(&trial, &play, &story, SLIP_FRAMES),
    };
    Some(ruling(is_solved, remark, &story, result))
}

fn ruling(is_solved: bool, remark: Option<Remark>, story: &Story, result: String) -> Ruling {
    let verdict = match &remark {
        Some(remark) => sentence(&remark.words),
        None if is_solved => sentence(&story.winning_ending()),
        None => sentence(&story.miss),
    };
    let pressed = remark.as_ref().and_then(|remark| remark.pressed);
    Ruling { is_solved, verdict, result, pressed, window: remark.map(|remark| remark.window) }
}

fn sentence(words: &str) -> String {
    format!("{}.", capitalised(words))
}

/// How the first Space stands to a chance to reverse the animal, if there is one near it.
fn reversal_remark(trial: &Trial, play: &Play, tried: &Timeline) -> Option<Remark> {
    let pressed = *play.presses.first()?;
    let verdict = TimingResult::of(tried, trial.animal(), pressed)?;
    Some(Remark { words: verdict.to_string(), window: verdict.window, pressed: Some(pressed) })
}

/// `answers` is the answer's window, if the try has the answer's release.
fn praise(
    trial: &Trial,
    play: &Play,
    story: &Story,
    answers: Option<RangeInclusive<u32>>,
) -> Option<Remark> {
    let pressed = *play.presses.first()?;
    if !story.reverses && trial.solves(&Play { presses: Vec::new(), ..*play }) {
        return None;
    }
    let how = if story.reverses { "reversed" } else { "in time" };
    let window = answers.unwrap_or_else(|| trial.window(play, 0));
    let words = if window.contains(&pressed) {
        format!("{how}, {}", margin(&window, pressed))
    } else {
        format!("{how}, and at another moment than the answer's")
    };
    Some(Remark { words, window, pressed: Some(pressed) })
}

/// Compares a miss with the answer, which has the same release.
struct BesideAnswer<'a> {
    trial: &'a Trial<'a>,
    answer: &'a Play,
    /// The frames in which the answer's first Space solves the puzzle.
    window: RangeInclusive<u32>,
    story: &'a Story,
}

impl BesideAnswer<'_> {
    fn remark(self, play: &Play) -> Option<Remark> {
        let Some(&pressed) = play.presses.first() else {
            return Some(self.in_the_drills_words(PressTiming::NoPress, None));
        };
        if self.window.contains(&pressed) {
            return self.on_the_second_space(play, pressed);
        }
        if let Some(timing) = self.missed_reversal(play, pressed) {
            return Some(self.in_the_drills_words(timing, Some(pressed)));
        }
        let off = pressed.abs_diff(pressed.clamp(*self.window.start(), *self.window.end()));
        (off <= SLIP_FRAMES).then(|| miss(play, 0, self.window, self.story))
    }

    fn in_the_drills_words(self, timing: PressTiming, pressed: Option<u32>) -> Remark {
        let verdict = TimingResult { window: self.window, timing };
        Remark { words: verdict.to_string(), window: verdict.window, pressed }
    }

    /// How a Space missed the reversal that the answer makes, counted from the puzzle's window.
    fn missed_reversal(&self, play: &Play, pressed: u32) -> Option<PressTiming> {
        if self.story.reverses || !Story::of(self.trial, self.answer, &[]).reverses {
            return None;
        }
        let mut heading = None;
        self.trial.watch(&Play { presses: Vec::new(), ..*play }, |world, _| {
            if world.frame() == pressed {
                heading = world.animal(self.trial.animal()).map(Animal::heading);
            }
        });
        Some(TimingResult::new(self.window.clone(), pressed, heading?).timing)
    }

    /// The first Space, on the frame `pressed`, was good.
    fn on_the_second_space(self, play: &Play, pressed: u32) -> Option<Remark> {
        let Self { trial, answer, window, story } = self;
        let around = pressed + answer.presses.get(1).map_or(0, |second| second - answer.presses[0]);
        let one_press = play.ending_with(0, pressed);
        let Some(frame) = trial.nearest_solving_press(&one_press, 1, around, NEARBY_FRAMES) else {
            let second = *play.presses.get(1)?;
            let words = "the first Space was right, and it needed no second".into();
            let remark = Remark { words, window, pressed: Some(second) };
            return trial.solves(&one_press).then_some(remark);
        };
        let window = trial.window(&one_press.ending_with(1, frame), 1);
        if play.presses.len() < 2 {
            let words = "the first Space was right, but it needs a second to set it off".into();
            return Some(Remark { words, window, pressed: None });
        }
        Some(miss(play, 1, window, story))
    }
}

/// How far the last Space was from one that works, if one does within `reach` frames.
fn nearby_remark(trial: &Trial, play: &Play, story: &Story, reach: u32) -> Option<Remark> {
    let index = play.presses.len().checked_sub(1)?;
    let frame = trial.nearest_solving_press(play, index, play.presses[index], reach)?;
    let window = trial.window(&play.ending_with(index, frame), index);
    Some(miss(play, index, window, story))
}

/// The remark on press number `index`, which is outside `window`.
fn miss(play: &Play, index: usize, window: RangeInclusive<u32>, story: &Story) -> Remark {
    let pressed = play.presses[index];
    let off = if pressed < *window.start() {
        format!("{} early", count((window.start() - pressed) as usize, "frame"))
    } else {
        format!("{} late", count(pressed.saturating_sub(*window.end()) as usize, "frame"))
    };
    let which = if index == 0 { "" } else { "the second Space was " };
    Remark { words: format!("{which}{off}: {}", story.miss), window, pressed: Some(pressed) }
}

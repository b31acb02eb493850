//! The verdict on a try, for a puzzle, the timing drill and practice alike.

use std::ops::RangeInclusive;

use super::Puzzle;
use super::trial::{Play, Trial};
use crate::analysis::Harm;
use crate::analysis::words::{Names, capitalised};
use crate::drill::{Attempt, Timing, TimingResult};
use crate::file::count;
use crate::job::Progress;
use crate::sim::{Event, EventKind, FRAMES_PER_SECOND, Side, World};
use crate::timeline::Timeline;

/// A Space further than this from one that works isn't told how far off it was.
const NEARBY_FRAMES: u32 = FRAMES_PER_SECOND;

/// What a try is held to.
#[derive(Clone, Debug)]
pub enum Judge {
    /// It must meet the puzzle's goal.
    Goal(Box<Puzzle>),
    /// Its Space must reverse the animal.
    Reversal(Box<Attempt>),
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

fn rule_on_reversal(attempt: &Attempt, pressed: Option<u32>) -> Ruling {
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
    let story = Story::of(&trial, &play);
    let has_worms = !trial.start.worms().is_empty();
    let gains = trial.meets_goal(story.harm.score());
    let remark = match reversal_remark(&trial, &play, tried) {
        None if has_worms && !gains => nearby_remark(&trial, &play),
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
    let story = Story::of(&trial, &play);
    let is_solved = trial.meets_goal(story.harm.score());
    let mut result = sentence(&story.harm.words());
    if !is_solved && !story.harm.losses().is_empty() {
        let least = puzzle.goal().score;
        result += &if story.harm.score().hurts_own() {
            format!(" They must lose {least} more than we do.")
        } else {
            format!(" It takes {least} damage.")
        };
    }

    let remark = if is_solved {
        praise(&trial, &play, &story, tried)
    } else if play.release == puzzle.release() {
        remark_beside_answer(&trial, &play, &story, &puzzle.answer_play(), tried)
    } else {
        nearby_remark(&trial, &play)
    };
    Some(ruling(is_solved, remark, &story, result))
}

fn ruling(is_solved: bool, remark: Option<Remark>, story: &Story, result: String) -> Ruling {
    let verdict = sentence(remark.as_ref().map_or(&story.ending, |remark| &remark.words));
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

fn praise(trial: &Trial, play: &Play, story: &Story, tried: &Timeline) -> Option<Remark> {
    if story.reverses {
        return reversal_remark(trial, play, tried);
    }
    let pressed = *play.presses.first()?;
    if trial.solves(&Play { presses: Vec::new(), ..*play }) {
        return None;
    }
    let window = trial.window(play, 0);
    let words = format!("in time, with a window of {}", frames(&window));
    Some(Remark { words, window, pressed: Some(pressed) })
}

/// Compares a miss with the answer, which has the same release.
fn remark_beside_answer(
    trial: &Trial,
    play: &Play,
    story: &Story,
    answer: &Play,
    tried: &Timeline,
) -> Option<Remark> {
    if answer.presses.is_empty() || !trial.solves(answer) {
        return None;
    }
    let window = trial.window(answer, 0);
    let Some(&pressed) = play.presses.first() else {
        let verdict = TimingResult { window, timing: Timing::NoPress };
        return Some(Remark { words: verdict.to_string(), window: verdict.window, pressed: None });
    };
    if !story.reverses
        && Story::of(trial, answer).reverses
        && let Some(remark) = reversal_remark(trial, play, tried)
        && remark.window.contains(&answer.presses[0])
    {
        return Some(remark);
    }
    if !window.contains(&pressed) {
        return Some(miss(trial, play, 0, window));
    }

    // The first Space was good, so it is down to the second.
    let around = pressed + answer.presses.get(1).map_or(0, |second| second - answer.presses[0]);
    let one_press = play.ending_with(0, pressed);
    let Some(frame) = trial.nearest_solving_press(&one_press, 1, around, NEARBY_FRAMES) else {
        let second = *play.presses.get(1)?;
        let words = "the first Space was right, and it needed no second".into();
        return trial.solves(&one_press).then_some(Remark { words, window, pressed: Some(second) });
    };
    let window = trial.window(&one_press.ending_with(1, frame), 1);
    if play.presses.len() < 2 {
        let words = "the first Space was right, but it needs a second to set it off".into();
        return Some(Remark { words, window, pressed: None });
    }
    Some(miss(trial, play, 1, window))
}

/// How far the last Space was from one that works, if one does nearby.
fn nearby_remark(trial: &Trial, play: &Play) -> Option<Remark> {
    let index = play.presses.len().checked_sub(1)?;
    let frame = trial.nearest_solving_press(play, index, play.presses[index], NEARBY_FRAMES)?;
    Some(miss(trial, play, index, trial.window(&play.ending_with(index, frame), index)))
}

/// The remark on press number `index`, which is outside `window`.
fn miss(trial: &Trial, play: &Play, index: usize, window: RangeInclusive<u32>) -> Remark {
    let pressed = play.presses[index];
    let off = if pressed < *window.start() {
        format!("{} early", count((window.start() - pressed) as usize, "frame"))
    } else {
        format!("{} late", count(pressed.saturating_sub(*window.end()) as usize, "frame"))
    };
    let mut words = if index == 0 { off } else { format!("the second Space was {off}") };
    let without = Play { presses: play.presses[..index].to_vec(), ..*play };
    let mut place = None;
    trial.watch(&without, |world, _| {
        if world.frame() == pressed {
            place = whereabouts(world, trial.animal());
        }
    });
    if let Some(place) = place {
        words += &format!(": it was {place}");
    }
    Remark { words, window, pressed: Some(pressed) }
}

fn frames(window: &RangeInclusive<u32>) -> String {
    count(window.clone().count(), "frame")
}

/// "40 px short of Boggy", for the nearest living enemy.
pub fn whereabouts(world: &World, id: u32) -> Option<String> {
    const BESIDE_PX: i32 = 8;
    let animal = world.animal(id)?;
    let worms = world.worms().iter().enumerate();
    let enemies = worms.filter(|(_, worm)| worm.side == Side::Enemy && worm.is_alive());
    let (index, worm) = enemies.min_by_key(|(_, worm)| worm.at().steps_to(animal.at()))?;
    let name = Names::of(world.worms()).worm(index);
    let ahead = (worm.at().x - animal.at().x) * animal.facing.sign();
    let above = worm.at().y - animal.at().y;
    Some(match (ahead, above) {
        _ if ahead.abs().max(above.abs()) <= BESIDE_PX => format!("right beside {name}"),
        _ if above > ahead.abs() => format!("{above} px above {name}"),
        _ if -above > ahead.abs() => format!("{} px below {name}", -above),
        (1.., _) => format!("{ahead} px short of {name}"),
        _ => format!("{} px from {name} and heading away", -ahead),
    })
}

/// What happened in a try.
pub struct Story {
    pub harm: Harm,
    /// Whether a Space turned the animal.
    pub reverses: bool,
    /// "the cow blew up at a wall, 90 px short of Boggy"
    ending: String,
}

impl Story {
    pub fn of(trial: &Trial, play: &Play) -> Self {
        let id = trial.animal();
        let mut reverses = false;
        let mut place = None;
        let mut ending = "it couldn't be released there".to_owned();
        let harm = trial.watch(play, |world, events| {
            for event in events.iter().filter(|event| event.animal() == Some(id)) {
                reverses |= event.is_reversal() && play.presses.contains(&event.frame);
                if let Some(end) = ending_of(event) {
                    ending = format!("the {} {end}", play.release.kind.name());
                    ending.extend(place.take().map(|place| format!(", {place}")));
                }
            }
            place = whereabouts(world, id);
        });
        Self { harm, reverses, ending }
    }
}

fn ending_of(event: &Event) -> Option<&'static str> {
    use crate::sim::BlastCause::{Fuse, Space, Wall, Worm};
    Some(match event.what {
        EventKind::Drown => "drowned",
        EventKind::Explode { tambourine: None, cause } => match cause {
            Space => "went off on your Space",
            Fuse => "went off as the fuse ran out",
            Wall => "blew up at a wall",
            Worm => "blew up on a worm",
        },
        _ => return None,
    })
}

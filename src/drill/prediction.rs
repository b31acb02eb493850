//! A still scene, and what the simulation says will happen in it.

use super::arena::Dice;
use super::ground::{GroundRule, Sketch};
use crate::analysis::words::ahead_and_height;
use crate::replay::{Mark, Replay, Run};
use crate::sim::{Event, EventKind, HopCause, Rect, Rules, World};

/// How many throws of the dice tell a sure crossing from a lucky one.
const CROSSING_SEEDS: u64 = 200;
/// How long a round plays on after its answer is plain.
const AFTERMATH_FRAMES: u32 = 50;
/// How many scenes are built to choose a question from.
const CANDIDATES: usize = 12;
/// An answer's weight, by how often it has been right of late.
const WEIGHTS_BY_RECENT_USE: [i32; 4] = [8000, 4000, 2000, 400];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    HopEarly,
    HopLate,
    HopThere,
    WalkOn,
    Turn,
    Fall,
    Explode,
    Always,
    WithLuck,
    Never,
}

impl Answer {
    /// Always offered together, so that the choices give nothing away and each keeps its key.
    const FIRST_MOVES: [Self; 7] = [
        Self::HopEarly,
        Self::HopLate,
        Self::HopThere,
        Self::WalkOn,
        Self::Turn,
        Self::Fall,
        Self::Explode,
    ];
    const CROSSINGS: [Self; 3] = [Self::Always, Self::WithLuck, Self::Never];

    /// No two can be true of one scene, and each fits on a row of the narrowest panel.
    pub const fn name(self) -> &'static str {
        match self {
            Self::HopEarly => "hop some 50 px before it",
            Self::HopLate => "hop some 20 px before it",
            Self::HopThere => "reach it, hop forward",
            Self::WalkOn => "walk on, past it all",
            Self::Turn => "reach it, turn back",
            Self::Fall => "reach it, fall: no hop",
            Self::Explode => "reach it, explode",
            Self::Always => "always get across",
            Self::WithLuck => "get across with luck",
            Self::Never => "always fall in",
        }
    }

    fn of(event: &Event) -> Option<Self> {
        Some(match event.what {
            EventKind::Hop { cause: HopCause::Far, .. } => Self::HopEarly,
            EventKind::Hop { cause: HopCause::Near, .. } => Self::HopLate,
            EventKind::Hop { .. } => Self::HopThere,
            EventKind::Turn { .. } => Self::Turn,
            EventKind::Fall { .. } => Self::Fall,
            EventKind::Explode { .. } => Self::Explode,
            _ => return None,
        })
    }
}

/// One round of the predict drill. Its animal is number 0, and frame 0 is the still scene.
#[derive(Clone, Debug)]
pub struct Prediction {
    /// The scene, with nothing in it that gives the answer away.
    pub replay: Replay,
    /// What must be on show: at most 100 by 68 px.
    pub area: Rect,
    pub text: String,
    /// Such as "a speck 60 px ahead and 5 px up". Distances are from the front foot.
    pub measurements: Vec<String>,
    pub choices: &'static [Answer],
    pub answer: Answer,
    /// Where the answer is decided; for walking on, where the animal meets the thing in question.
    pub frame: u32,
    /// There is no more to see after this.
    pub last_frame: u32,
    /// Why, in this scene.
    pub reason: String,
    /// The rule, in general.
    pub lesson: &'static str,
}

impl Prediction {
    /// A question on `rule`. Walking on is the other side of most thresholds, so left to chance it
    /// would be right half the time. Instead, the more often an answer is among `recent_answers`,
    /// the less likely it is.
    pub(super) fn new(
        rule: &GroundRule,
        title: &str,
        rules: Rules,
        recent_answers: &[Answer],
        dice: &mut Dice,
    ) -> Self {
        let mut candidates: Vec<Self> = Vec::new();
        for _ in 0..CANDIDATES {
            let question = Self::at_random(rule, title, rules, dice);
            if candidates.iter().all(|other| other.answer != question.answer) {
                candidates.push(question);
            }
        }
        let weight = |question: &Self| {
            let times = recent_answers.iter().filter(|&&answer| answer == question.answer).count();
            WEIGHTS_BY_RECENT_USE.get(times).copied().unwrap_or(1)
        };
        let mut throw = dice.within(1..=candidates.iter().map(weight).sum());
        let chosen = candidates.into_iter().find(|question| {
            throw -= weight(question);
            throw <= 0
        });
        chosen.expect("the throw is within the sum of the weights")
    }

    pub(super) fn at_random(rule: &GroundRule, title: &str, rules: Rules, dice: &mut Dice) -> Self {
        let sketch = rule.sketch(dice);
        let replay = sketch.arena.replay(title.into(), rules, 0);
        let (mut answer, frame, mut reason) = first_move(&replay, &sketch);
        let name = sketch.arena.kind.name();
        let (text, choices) = if rule.is_crossing {
            (answer, reason) = crossing(&replay);
            (format!("Will the {name} get across?"), &Answer::CROSSINGS[..])
        } else {
            (format!("What will the {name} do first?"), &Answer::FIRST_MOVES[..])
        };
        Self {
            replay,
            area: sketch.area(),
            text,
            measurements: sketch.measurements,
            choices,
            answer,
            frame,
            last_frame: frame + AFTERMATH_FRAMES,
            reason,
            lesson: rule.lesson,
        }
    }

    /// The round with the question, and then the reason, as its captions.
    pub fn explained(&self) -> Replay {
        let asked = format!("{} In view: {}.", self.text, self.measurements.join("; "));
        let told = format!("{} {}", self.reason, self.lesson);
        let marks = vec![Mark { frame: 0, text: asked }, Mark { frame: self.frame, text: told }];
        Replay { marks: marks.into(), ..self.replay.clone() }
    }
}

/// The answer, its frame and its reason. No luck is drawn before an animal's first hop.
fn first_move(replay: &Replay, sketch: &Sketch) -> (Answer, u32, String) {
    let mut events = Vec::new();
    let mut world = Run::start(replay, &mut events).world;
    let mut meeting = None;
    loop {
        events.clear();
        world.tick(&mut events);
        if let Some((event, answer)) = events.iter().find_map(|e| Some((e, Answer::of(e)?))) {
            return (answer, world.frame(), reason_for(event));
        }
        let travelled = world.animal(0).map_or(i32::MAX, |one| sketch.arena.travelled(one.at()));
        if travelled >= sketch.spot {
            let (frame, reason) =
                meeting.get_or_insert_with(|| (world.frame(), walking_on(&world)));
            if travelled >= sketch.end() {
                return (Answer::WalkOn, *frame, (*reason).into());
            }
        }
    }
}

/// Why the animal made its first move, in the distances that the question gave.
fn reason_for(event: &Event) -> String {
    let place = event.actor.zip(event.pixel());
    let (ahead, height) = place.map_or((0, 0), |(actor, pixel)| ahead_and_height(actor, pixel));
    match event.what {
        EventKind::Hop { cause: HopCause::Near | HopCause::Far, .. } => {
            format!("It felt land {ahead} px ahead and {height} px up, so it hopped.")
        }
        EventKind::Hop { cause: HopCause::Edge, .. } => {
            "The ground fell away, so it hopped.".into()
        }
        EventKind::Hop { .. } => "It had just climbed, so it hopped.".into(),
        EventKind::Fall { .. } => format!("Land {height} px above it stopped its hop, so it fell."),
        EventKind::Turn { .. } => "It had no room to step up, so it turned.".into(),
        _ => "It had no room to step up, so it exploded.".into(),
    }
}

fn walking_on(world: &World) -> &'static str {
    let senses = world.animal(0).and_then(|animal| world.solid_to(animal).senses());
    if senses.is_some_and(|senses| senses.roof.is_some()) {
        "Nothing stopped it, and under the roof it couldn't hop."
    } else {
        "Nothing stopped it, or made it hop."
    }
}

fn crossing(replay: &Replay) -> (Answer, String) {
    let crossed = (0..CROSSING_SEEDS).filter(|&seed| gets_across(replay, seed)).count() as u64;
    let answer = match crossed {
        0 => Answer::Never,
        CROSSING_SEEDS => Answer::Always,
        _ => Answer::WithLuck,
    };
    let now = if gets_across(replay, replay.seed) { "gets across" } else { "falls in" };
    (answer, format!("It got across in {crossed} of {CROSSING_SEEDS} tries. This time it {now}."))
}

/// Whether its first hop ends on ground as high as it started from.
pub(super) fn gets_across(replay: &Replay, seed: u64) -> bool {
    let mut events = Vec::new();
    let mut world = Run::start_with(replay, seed, &replay.inputs, &mut events).world;
    let level = |world: &World| world.animal(0).map(|animal| animal.at().y);
    let start = level(&world);
    while world.has_animals() && !events.iter().any(|e| matches!(e.what, EventKind::Land { .. })) {
        world.tick(&mut events);
    }
    level(&world) == start
}

//! A way of pressing, in words that can be followed in a game: which hop, and where that is beside
//! a worm.

use super::watcher::{GasCue, Motion, Peak};
use super::{Example, ExampleTry, WatchedOdds, of_style};
use crate::analysis::words::Names;
use crate::file::count;
use crate::sim::{Kind, SpaceEffect, Worm};

/// Within this of a worm's middle, an animal is at it, over it or under it.
const AT_PX: i32 = 10;
/// An animal is between two enemies if both are within this.
const BETWEEN_PX: i32 = 110;
/// Further above or below a worm's feet than this is over it or under it.
const LEVEL_PX: i32 = 24;

/// Where an animal is, by the worms' indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    At(usize),
    Over(usize),
    Under(usize),
    LeftOf(usize),
    RightOf(usize),
    Between(usize, usize),
}

/// A press at a peak, under one seed.
#[derive(Clone, Copy)]
struct Sighting<'a> {
    example: &'a Example,
    made: &'a ExampleTry,
    peak: Peak,
    place: Place,
}

impl WatchedOdds {
    /// A few words, such as "detonate on its 3rd hop, as it lands between Boggy and Spadge".
    pub fn advice(&self) -> String {
        let results = self.results();
        if results.hits == 0 {
            return match results.mean_hp() > 0.0 {
                true => "it can't hurt them more than it hurts us".into(),
                false => "it never gets within reach".into(),
            };
        }
        let has_gas = self.examples.first().is_some_and(|example| example.kind == Kind::Skunk);
        match (gas(self.habit().style.cue), press(&self.usual_sightings())) {
            (Some(gas), Some(press)) => format!("{gas}, then {press}"),
            (Some(gas), None) => format!("{gas}, then leave it"),
            (None, Some(press)) if has_gas => format!("let the gas start, then {press}"),
            (None, Some(press)) => press,
            (None, None) if self.is_ever_pressed() => {
                "detonate on the rare pass that is close".into()
            }
            (None, None) if self.habit().style.gives_up => {
                "detonate late in its fuse, away from our worms".into()
            }
            (None, None) => "leave Space alone".into(),
        }
    }

    /// The same, with how much time there is for the press.
    pub fn full_advice(&self) -> String {
        let sightings = self.usual_sightings();
        if sightings.is_empty() || self.results().hits == 0 {
            return self.advice();
        }
        let window = median(sightings.iter().map(|it| it.made.window_frames));
        let needs_blast = |it: &&Sighting| {
            matches!(it.peak.effect, SpaceEffect::Leap { .. }) && it.made.made.presses.len() > 1
        };
        let blast = match 2 * sightings.iter().filter(needs_blast).count() > sightings.len() {
            true => "; then detonate where it digs closest",
            false => "",
        };
        let fallback = match self.habit().style.gives_up {
            true => "; if it misses, detonate it away from our worms",
            false => "",
        };
        format!(
            "{}; the window is about {}{blast}{fallback}",
            self.advice(),
            count(window, "frame")
        )
    }

    /// Whether the habit goes for a peak under any seed, though perhaps under none that was kept.
    fn is_ever_pressed(&self) -> bool {
        let habit = self.habit();
        let results = of_style(&self.results, habit.style);
        results.is_some_and(|results| habit.threshold as usize <= results.pressed.len())
    }

    /// The presses at the place where most of them come.
    fn usual_sightings(&self) -> Vec<Sighting<'_>> {
        let mut sightings = Vec::new();
        for (example, made) in self.example_tries() {
            if let Some(peak) = made.peak
                && let Some(place) = Place::of(&peak, example)
            {
                sightings.push(Sighting { example, made, peak, place });
            }
        }
        let usual = commonest(sightings.iter().map(|it| it.place));
        sightings.retain(|it| Some(it.place) == usual);
        sightings
    }
}

impl Place {
    fn of(peak: &Peak, example: &Example) -> Option<Self> {
        let index = peak.victim?;
        let worm = example.worms.get(index)?.at();
        let aside = peak.at.x - worm.x;
        if aside.abs() <= AT_PX {
            return Some(match peak.at.y - worm.y {
                below if below > LEVEL_PX => Self::Under(index),
                below if below < -LEVEL_PX => Self::Over(index),
                _ => Self::At(index),
            });
        }
        let is_opposite = |(_, other): &(usize, &Worm)| {
            other.is_alive()
                && !other.side.is_own()
                && (other.at().x - peak.at.x).signum() == aside.signum()
                && other.at().steps_to(peak.at) <= BETWEEN_PX
        };
        let opposite = example.worms.iter().enumerate().filter(is_opposite);
        let nearest = opposite.min_by_key(|(_, other)| other.at().steps_to(peak.at));
        Some(match nearest.filter(|_| peak.effect == SpaceEffect::Detonate) {
            Some((other, _)) if aside > 0 => Self::Between(index, other),
            Some((other, _)) => Self::Between(other, index),
            None if aside > 0 => Self::RightOf(index),
            None => Self::LeftOf(index),
        })
    }
}

fn gas(cue: GasCue) -> Option<String> {
    Some(match cue {
        GasCue::Fuse => return None,
        GasCue::InRange => "start the gas as it comes close".into(),
        GasCue::TurnToWorm => "reverse it when it bounces facing away from the enemy".into(),
        GasCue::Reversal(chance) => format!("reverse it at its {} chance", ordinal(chance.into())),
    })
}

/// `sightings` are all at one place.
fn press(sightings: &[Sighting]) -> Option<String> {
    let first = sightings.first()?;
    let place = place_words(first, sightings);
    let motion = commonest(sightings.iter().map(|it| it.peak.motion))?;
    let hops = hop_words(sightings, motion).map(|hops| format!(" {hops},")).unwrap_or_default();
    let is_backward =
        2 * sightings.iter().filter(|it| it.peak.effect.reverses()).count() > sightings.len();
    Some(match first.peak.effect {
        _ if is_backward => format!("leap backward{hops} as it bounces {place}"),
        SpaceEffect::Leap { .. } => format!("leap{hops} as it {} {place}", motion.verb()),
        _ => format!("detonate{hops} as it {} {place}", motion.verb()),
    })
}

fn place_words(first: &Sighting, sightings: &[Sighting]) -> String {
    let worms = &first.example.worms;
    let name = |worm| Names::of(worms).worm(worm);
    let beside = |worm: usize| {
        let aside_px = median(sightings.iter().map(|it| it.peak.at.x - worms[worm].at().x));
        Names::of(worms).beside(worm, aside_px)
    };
    match first.place {
        Place::At(worm) => format!("right by {}", name(worm)),
        Place::Over(worm) => format!("over {}", name(worm)),
        Place::Under(worm) => format!("under {}", name(worm)),
        Place::LeftOf(worm) | Place::RightOf(worm) => beside(worm),
        Place::Between(left, right) => format!("between {} and {}", name(left), name(right)),
    }
}

/// The hops of the middle half of the presses. `None` for an animal that seldom hops and hasn't.
fn hop_words(sightings: &[Sighting], motion: Motion) -> Option<String> {
    let mut hops: Vec<_> = sightings.iter().map(|it| it.peak.hops as usize).collect();
    hops.sort_unstable();
    let first = hops[hops.len() / 4];
    let last = hops[(3 * hops.len()).div_ceil(4) - 1];
    let when = if motion == Motion::Walking { "after" } else { "on" };
    Some(match (first, last) {
        (_, 0) if sightings[0].example.kind.is_hopper() => "before its first hop".into(),
        (_, 0) => return None,
        (0, _) => format!("by its {} hop", ordinal(last)),
        _ if first == last => format!("{when} its {} hop", ordinal(first)),
        _ if first + 1 == last => format!("{when} its {} or {} hop", ordinal(first), ordinal(last)),
        _ => format!("{when} its {} to {} hop", ordinal(first), ordinal(last)),
    })
}

impl Motion {
    fn verb(self) -> &'static str {
        match self {
            Self::Walking => "walks",
            Self::Rising => "rises",
            Self::Falling => "comes down",
            Self::Landing => "lands",
            Self::Digging => "digs",
        }
    }
}

fn commonest<T: Copy + Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).map(|same| same[0])
}

fn median<T: Copy + Default + Ord>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied().unwrap_or_default()
}

fn ordinal(number: usize) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

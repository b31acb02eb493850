//! What happened in a try, measured from what it was meant to hit.

use super::trial::{Play, Trial};
use crate::analysis::Harm;
use crate::analysis::words::Names;
use crate::sim::{Animal, Event, EventKind, Point, Side, World};

pub fn living_enemies(world: &World) -> Vec<usize> {
    let worms = world.worms().iter().enumerate();
    let enemies = worms.filter(|(_, worm)| worm.is_living_enemy());
    enemies.map(|(index, _)| index).collect()
}

/// The indexes of the enemies that `answer` hurts; or of them all, if it hurts none.
pub fn victims(trial: &Trial, answer: &Play) -> Vec<usize> {
    let harm = trial.watch(answer, |_, _| {});
    let hurt = harm.losses().iter().filter(|loss| loss.side == Side::Enemy);
    let hurt: Vec<_> = hurt.map(|loss| loss.worm).collect();
    if hurt.is_empty() { living_enemies(&trial.start) } else { hurt }
}

/// A worm, a mine or a drum that an animal should get to, where the scene leaves it.
pub struct Goalpost {
    name: String,
    at: Point,
}

impl Goalpost {
    pub fn of_worms(world: &World, indexes: Vec<usize>) -> Vec<Self> {
        let name = |index| Names::of(world.worms()).worm(index);
        let post = |index: usize| Self { name: name(index), at: world.worms()[index].at() };
        indexes.into_iter().map(post).collect()
    }

    /// The mine or drum that does the work of `answer`, if one goes off before any enemy is hurt;
    /// or else its victims.
    pub fn of_answer(trial: &Trial, answer: &Play) -> Vec<Self> {
        let start = &trial.start;
        let mut first = None;
        trial.watch(answer, |_, events| {
            first = first.or(events.iter().map(|event| event.what).find(|what| match *what {
                EventKind::Damage { worm, .. } => start.worms()[worm].side == Side::Enemy,
                what => matches!(what, EventKind::HazardExplodes { .. }),
            }));
        });
        let Some(EventKind::HazardExplodes { kind, index, .. }) = first else {
            return Self::of_worms(start, victims(trial, answer));
        };
        let hazards = start.mines().chain(start.drums());
        let own = hazards.filter(|(at, hazard)| (*at, hazard.kind) == (index, kind));
        own.map(|(_, it)| Self { name: format!("the {}", kind.name()), at: it.mask().centre() })
            .collect()
    }
}

/// How far `animal` is from the nearest of `posts`, and that in words: "40 px short of Boggy".
/// It was released at `start`.
pub fn whereabouts(animal: &Animal, start: Point, posts: &[Goalpost]) -> Option<(i32, String)> {
    const BESIDE_PX: i32 = 8;
    let at = animal.at();
    let Goalpost { name, at: post } = posts.iter().min_by_key(|post| post.at.steps_to(at))?;
    let ahead = (post.x - at.x) * animal.facing.sign();
    let above = post.y - at.y;
    let words = match ahead {
        _ if ahead.abs().max(above.abs()) <= BESIDE_PX => format!("right beside {name}"),
        _ if above > ahead.abs() => format!("{above} px above {name}"),
        _ if -above > ahead.abs() => format!("{} px below {name}", -above),
        1.. => format!("{ahead} px short of {name}"),
        _ if (start.x < post.x) != (at.x < post.x) => format!("{} px beyond {name}", -ahead),
        _ => format!("{} px from {name}", -ahead),
    };
    Some((ahead.abs() + above.abs(), words))
}

pub struct Story {
    pub harm: Harm,
    /// Whether a Space turned the animal.
    pub reverses: bool,
    /// "the cow blew up at a wall"
    ending: String,
    /// The ending with its place; or the nearest that it came after its last Space, if it went on
    /// from there: "the mole passed 14 px short of the drum".
    pub miss: String,
}

impl Story {
    pub fn of(trial: &Trial, play: &Play, posts: &[Goalpost]) -> Self {
        /// An animal that ends this much further off than it has been has passed by.
        const PASSED_PX: i32 = 10;
        let id = trial.animal();
        let name = play.release.kind.name();
        let mut reverses = false;
        let mut last = None;
        let mut nearest = None;
        let mut ending = "it couldn't be released there".to_owned();
        let harm = trial.watch(play, |world, events| {
            for event in events.iter().filter(|event| event.animal() == Some(id)) {
                reverses |= event.is_reversal() && play.presses.contains(&event.frame);
                if let Some(end) = ending_of(event) {
                    ending = format!("the {name} {end}");
                }
            }
            let Some(animal) = world.animal(id) else { return };
            last = whereabouts(animal, play.release.at, posts);
            if play.presses.last().is_some_and(|&pressed| pressed <= world.frame()) {
                nearest = nearest.take().into_iter().chain(last.clone()).min();
            }
        });
        let miss = match (last, nearest) {
            (Some((end_px, _)), Some((px, place))) if px + PASSED_PX < end_px => {
                format!("the {name} passed {place}")
            }
            (Some((_, place)), _) => format!("{ending} {place}"),
            (None, _) => ending.clone(),
        };
        Self { harm, reverses, ending, miss }
    }

    /// A distance would read as a miss, so there is none.
    pub fn winning_ending(&self) -> String {
        format!("that did it: {}", self.ending)
    }
}

fn ending_of(event: &Event) -> Option<&'static str> {
    use crate::sim::BlastCause::{Fuse, Space, Wall, Worm};
    Some(match event.what {
        EventKind::Drown => "drowned",
        EventKind::Explode { tambourine: None, cause } => match cause {
            Space => "went off",
            Fuse => "ran out of fuse",
            Wall => "blew up at a wall",
            Worm => "blew up on a worm",
        },
        _ => return None,
    })
}

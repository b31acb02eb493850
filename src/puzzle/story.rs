//! What happened in a try, told from the worms that it is about.

use super::trial::{Play, Trial};
use crate::analysis::Harm;
use crate::analysis::words::Names;
use crate::sim::{Event, EventKind, Side, World};

pub fn living_enemies(world: &World) -> Vec<usize> {
    let worms = world.worms().iter().enumerate();
    let enemies = worms.filter(|(_, worm)| worm.side == Side::Enemy && worm.is_alive());
    enemies.map(|(index, _)| index).collect()
}

/// The indexes of the enemies that `answer` hurts; or of them all, if it hurts none.
pub fn victims(trial: &Trial, answer: &Play) -> Vec<usize> {
    let harm = trial.watch(answer, |_, _| {});
    let hurt = harm.losses().iter().filter(|loss| loss.side == Side::Enemy);
    let hurt: Vec<_> = hurt.map(|loss| loss.worm).collect();
    if hurt.is_empty() { living_enemies(&trial.start) } else { hurt }
}

/// "40 px short of Boggy", for the nearest of the worms with those indexes.
pub fn whereabouts(world: &World, id: u32, victims: &[usize]) -> Option<String> {
    const BESIDE_PX: i32 = 8;
    let animal = world.animal(id)?;
    let worms = victims.iter().map(|&index| (index, &world.worms()[index]));
    let (index, worm) = worms.min_by_key(|(_, worm)| worm.at().steps_to(animal.at()))?;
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

pub struct Story {
    pub harm: Harm,
    /// Whether a Space turned the animal.
    pub reverses: bool,
    /// "the cow blew up at a wall"
    ending: String,
    /// Where that was: "90 px short of Boggy"
    place: Option<String>,
}

impl Story {
    /// Distances are measured to the worms with the indexes in `victims`.
    pub fn of(trial: &Trial, play: &Play, victims: &[usize]) -> Self {
        let id = trial.animal();
        let mut reverses = false;
        let mut place = None;
        let mut ending = "it couldn't be released there".to_owned();
        let harm = trial.watch(play, |world, events| {
            for event in events.iter().filter(|event| event.animal() == Some(id)) {
                reverses |= event.is_reversal() && play.presses.contains(&event.frame);
                if let Some(end) = ending_of(event) {
                    ending = format!("the {} {end}", play.release.kind.name());
                }
            }
            place = whereabouts(world, id, victims).or(place.take());
        });
        Self { harm, reverses, ending, place }
    }

    /// A distance would read as a miss, so there is none.
    pub fn winning_ending(&self) -> String {
        format!("that did it: {}", self.ending)
    }

    pub fn missing_ending(&self) -> String {
        match &self.place {
            Some(place) => format!("{}, {place}", self.ending),
            None => self.ending.clone(),
        }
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

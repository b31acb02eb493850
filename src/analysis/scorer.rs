//! The one scorer: a plain run until all has come to rest, and then [`Score::between`] the worms
//! before and after. Every figure that ranks or judges a shot comes from here.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use super::Score;
use crate::job::Progress;
use crate::replay::{List, Replay, Run};
use crate::sim::{Action, Blast, Digest, Event, Input, Kind, Point, World};

/// Plays `run` until its `inputs` are used up and nothing moves, or until `goes_on` returns false.
/// That is shown each new frame, with its events.
pub fn play_to_rest(
    mut run: Run,
    inputs: &List<Input>,
    progress: &Progress,
    mut goes_on: impl FnMut(&World, &[Event]) -> bool,
) -> World {
    let mut events = Vec::new();
    while !run.is_over(inputs) && !progress.is_cancelled() {
        events.clear();
        run.step(inputs, u32::MAX, &mut events);
        if !goes_on(&run.world, &events) {
            break;
        }
    }
    run.world
}

/// The world at the end of the try that plays. `None` if it was cancelled.
pub fn end_of(replay: &Replay, progress: &Progress) -> Option<World> {
    let run = Run::start(replay, &mut Vec::new());
    let end = play_to_rest(run, &replay.inputs, progress, |_, _| true);
    (!progress.is_cancelled()).then_some(end)
}

/// The worms of `world` once it has come to rest, with no more input.
pub(super) fn at_rest(world: World, progress: &Progress) -> World {
    let none = List::default();
    play_to_rest(Run::resume(world, &none, &mut Vec::new()), &none, progress, |_, _| true)
}

/// Scores detonations in the worlds of one seed. An animal often comes back to a pixel, so it
/// remembers them.
#[derive(Default)]
pub(super) struct Detonations {
    known: Mutex<HashMap<(Point, u64), Score>>,
}

impl Detonations {
    /// What would be scored from now on if Space detonated animal `id`, with no other about.
    pub fn score(&self, world: &World, id: u32, progress: &Progress) -> Score {
        let animal = world.animal(id).filter(|_| !progress.is_cancelled());
        let Some(animal) = animal else { return Score::ZERO };
        let detonate = || {
            let mut after = world.alone_with(id);
            after.apply(&Action::Space, &mut Vec::new());
            Score::between(world.worms(), at_rest(after, progress).worms())
        };
        if animal.kind.drops_tambourines() || !world.is_calm() {
            return detonate();
        }
        if !world.is_disturbed_by(&Blast::of(animal)) {
            return Score::ZERO;
        }
        // A mole changes the land as it goes, so it never meets the same world twice.
        if animal.kind == Kind::Mole {
            return detonate();
        }
        let key = (animal.at(), checksum_at_rest(world));
        let known = || self.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&score) = known().get(&key) {
            return score;
        }
        let score = detonate();
        known().insert(key, score);
        score
    }
}

/// Covers all that a blast can meet in a calm world.
fn checksum_at_rest(world: &World) -> u64 {
    let mut digest = Digest::default();
    // How far a retreat has got goes by the frame.
    let frame = if world.is_retreating() { world.frame().into() } else { -1 };
    digest.words(&[world.terrain().hash() as i64, frame]);
    for worm in world.worms() {
        digest.words(&[worm.at().x.into(), worm.at().y.into(), worm.hp_left().into()]);
    }
    for (_, hazard) in world.mines().chain(world.drums()) {
        digest.words(&[hazard.at().x.into(), hazard.at().y.into()]);
    }
    digest.finish()
}

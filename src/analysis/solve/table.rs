//! The damage for every choice of Space frames, by simulating them all.

use rayon::prelude::*;

use crate::replay::{Replay, Run};
use crate::sim::{Action, Blast, Event, EventKind, Input};

/// A value for a press at each frame in turn, and one for no press. A press after the list ends
/// finds the animal gone, so it is as good as none.
#[derive(Clone, Debug, Default)]
pub struct Choices<T> {
    pub pressed: Vec<T>,
    pub unpressed: T,
}

impl<T: Clone> Choices<T> {
    pub fn at(&self, index: usize) -> &T {
        self.pressed.get(index).unwrap_or(&self.unpressed)
    }

    fn zip(&self, other: &Self, add: impl Fn(&T, &T) -> T) -> Self {
        let pressed = (0..self.pressed.len().max(other.pressed.len()))
            .map(|i| add(self.at(i), other.at(i)))
            .collect();
        Self { pressed, unpressed: add(&self.unpressed, &other.unpressed) }
    }
}

/// By the first press, counted from the release; then by the second, from the frame after the first.
pub type Table = Choices<Choices<u64>>;

impl Table {
    /// `inputs[release]` lets the animal go.
    pub fn of(replay: &Replay, seed: u64, inputs: &[Input], release: usize, target: usize) -> Self {
        let Some(mut attempt) = Attempt::start(replay, seed, inputs, release, target) else {
            return Self::default();
        };
        let mut moments = Vec::new();
        while attempt.has_the_key() {
            moments.push(attempt.clone());
            attempt.step();
        }
        let pressed = moments.into_par_iter().map(Attempt::second_presses).collect();
        Self { pressed, unpressed: Choices { pressed: Vec::new(), unpressed: attempt.finish() } }
    }

    pub fn plus(self, other: Self) -> Self {
        self.zip(&other, |ours, theirs| ours.zip(theirs, |a, b| a + b))
    }
}

/// A run that counts what one animal, or one herd, takes from one target.
#[derive(Clone)]
struct Attempt<'a> {
    run: Run,
    inputs: &'a [Input],
    animal: u32,
    target: usize,
    hp: u64,
    events: Vec<Event>,
}

impl<'a> Attempt<'a> {
    /// `None` if, under this seed, the release is ignored.
    fn start(
        replay: &Replay,
        seed: u64,
        inputs: &'a [Input],
        release: usize,
        target: usize,
    ) -> Option<Self> {
        let (earlier, inputs) = inputs.split_at(release);
        let mut events = Vec::new();
        let mut before = Run::start_with(replay, seed, earlier, &mut events);
        before.advance_to(earlier, inputs[0].frame);
        events.clear();
        let (animal, run) =
            (before.world.released(), Run::resume(before.world, inputs, &mut events));
        (events.first()?.what == EventKind::Release).then_some(Self {
            run,
            inputs,
            animal,
            target,
            hp: 0,
            events,
        })
    }

    fn has_the_key(&self) -> bool {
        self.run.world.space_goes_to().is_some_and(|animal| animal.id == self.animal)
    }

    fn step(&mut self) {
        self.events.clear();
        self.run.step(self.inputs, u32::MAX, &mut self.events);
        self.count_harm();
    }

    fn count_harm(&mut self) {
        let ours = self
            .events
            .iter()
            .filter(|event| event.animal() >= Some(self.animal))
            .filter_map(Event::harm);
        self.hp += ours
            .filter(|&(target, _)| target == self.target)
            .map(|(_, hp)| u64::from(hp))
            .sum::<u64>();
    }

    fn second_presses(mut self) -> Choices<u64> {
        self.events.clear();
        self.run.world.apply(&Action::Space, &mut self.events);
        self.count_harm();
        let mut pressed = Vec::new();
        while self.has_the_key() {
            self.step();
            // A second press only detonates, so its worth is known without cutting the crater.
            if let Some(animal) = self.run.world.animal(self.animal) {
                pressed.push(
                    self.hp
                        + u64::from(
                            self.run.world.targets()[self.target].loss_to(&Blast::of(animal)),
                        ),
                );
            }
        }
        Choices { pressed, unpressed: self.finish() }
    }

    fn finish(mut self) -> u64 {
        while !self.run.world.is_still() {
            self.step();
        }
        self.hp
    }
}

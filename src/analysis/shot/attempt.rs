//! One run of a shot, which can be stepped, copied and pressed.

use super::{Shot, burrow};
use crate::analysis::scorer::{Detonations, play_to_rest};
use crate::analysis::{Harm, Score};
use crate::job::Progress;
use crate::replay::{List, Run};
use crate::sim::{Action, Animal, Event, EventKind, Input, SpaceEffect, World};

impl Shot {
    /// A run with the recorded presses.
    pub(in crate::analysis) fn recorded<'a>(&'a self, progress: &'a Progress) -> Attempt<'a> {
        Attempt::start(self, &self.recorded, progress)
    }

    /// A run with no presses, until [`Attempt::press`] is called.
    pub(in crate::analysis) fn unpressed<'a>(&'a self, progress: &'a Progress) -> Attempt<'a> {
        Attempt::start(self, &self.others, progress)
    }

    /// The shot's score with Space on these frames.
    pub fn score(&self, frames: &[u32], progress: &Progress) -> Score {
        Attempt::start(self, &self.later_inputs_with(frames), progress).finish()
    }

    /// Who loses what with Space on these frames.
    pub fn harm(&self, frames: &[u32], progress: &Progress) -> Harm {
        let inputs = self.later_inputs_with(frames);
        let end = Attempt::start(self, &inputs, progress).finished();
        Harm::between(self.before.worms(), end.worms())
    }
}

/// Once its job is cancelled it behaves as if the animal were gone, which ends every loop over it.
#[derive(Clone)]
pub struct Attempt<'a> {
    shot: &'a Shot,
    inputs: &'a List<Input>,
    progress: &'a Progress,
    run: Run,
    /// The events of the latest step or press.
    events: Vec<Event>,
    id: u32,
    score: Score,
}

impl<'a> Attempt<'a> {
    /// Releases the shot's animal. `inputs` are those that follow.
    pub(super) fn start(shot: &'a Shot, inputs: &'a List<Input>, progress: &'a Progress) -> Self {
        let mut world = shot.before.clone();
        let mut events = Vec::new();
        shot.let_go(&mut world, &mut events);
        // Under some seeds the release is ignored, and the next animal gets its number.
        let id = world.animal(shot.id()).map_or(u32::MAX, |animal| animal.id);
        let run = Run::resume(world, inputs, &mut events);
        let mut attempt = Self { shot, inputs, progress, run, events, id, score: Score::ZERO };
        attempt.count_harm();
        attempt
    }

    pub fn world(&self) -> &World {
        &self.run.world
    }

    pub fn frame(&self) -> u32 {
        self.run.frame()
    }

    /// What has been scored since the release. More may follow as things come to rest.
    pub fn score(&self) -> Score {
        self.score
    }

    pub fn animal(&self) -> Option<&Animal> {
        self.world().animal(self.id).filter(|_| !self.progress.is_cancelled())
    }

    /// What Space would do now; `None` if it wouldn't go to this animal.
    pub fn effect(&self) -> Option<SpaceEffect> {
        let is_its_turn = self.frame() < self.shot.next_turn;
        let animal = self.world().space_goes_to().filter(|animal| animal.id == self.id);
        animal.filter(|_| is_its_turn)?.space_effect()
    }

    /// Whether the animal is alive, and Space is of some use to it.
    pub fn awaits_space(&self) -> bool {
        self.animal().is_some_and(|animal| animal.space_effect().is_some())
    }

    /// The latest events that are this animal's.
    pub fn own_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| event.animal() == Some(self.id))
    }

    pub fn step(&mut self) {
        self.events.clear();
        self.run.step(self.inputs, self.frame() + 1, &mut self.events);
        self.count_harm();
    }

    /// Presses Space if the key would go to this animal, and says whether it did.
    pub fn press(&mut self) -> bool {
        self.events.clear();
        let is_taken = self.effect().is_some();
        if is_taken {
            self.run.world.apply(&Action::Space, &mut self.events);
            self.count_harm();
        }
        is_taken
    }

    /// The final score if Space would detonate the animal now. It is exact unless the shot has
    /// company, which it leaves out from here on.
    pub fn score_if_detonated(&self, detonations: &Detonations) -> Option<Score> {
        let detonates = self.effect()? == SpaceEffect::Detonate;
        detonates.then(|| self.score + detonations.score(self.world(), self.id, self.progress))
    }

    /// The final score, with no more presses.
    pub fn finish(self) -> Score {
        Score::between(self.shot.before.worms(), self.finished().worms())
    }

    /// The world once no worm can lose any more, with no more presses.
    pub fn finished(self) -> World {
        let id = self.id;
        let last_input = self.inputs.last().map_or(0, |input| input.frame);
        self.play_out(|world, _| world.frame() < last_input || !burrow::is_lost(world, id))
    }

    /// Plays on until all is at rest, or `goes_on` returns false. That is shown this frame and each
    /// that follows, with its events.
    pub fn play_out(self, mut goes_on: impl FnMut(&World, &[Event]) -> bool) -> World {
        if !goes_on(self.world(), &self.events) {
            return self.run.world;
        }
        play_to_rest(self.run, self.inputs, self.progress, goes_on)
    }

    /// Whether it is a mole that has dug past everything, and nothing can come its way.
    pub fn is_lost(&self) -> bool {
        !self.has_inputs_to_come() && burrow::is_lost(self.world(), self.id)
    }

    /// Whether nothing is going on but this animal and a retreat, and no input or turn is to come.
    pub fn is_undisturbed(&self) -> bool {
        !self.has_inputs_to_come()
            && self.shot.next_turn > self.shot.horizon()
            && self.world().is_calm()
            && !self.world().has_others_than(self.id)
    }

    fn has_inputs_to_come(&self) -> bool {
        self.run.inputs_applied() < self.inputs.len()
    }

    fn count_harm(&mut self) {
        let is_loss = |event: &Event| {
            event.harm().is_some() || matches!(event.what, EventKind::WormDrowns { .. })
        };
        if self.events.iter().any(is_loss) {
            self.score = Score::between(self.shot.before.worms(), self.world().worms());
        }
    }
}

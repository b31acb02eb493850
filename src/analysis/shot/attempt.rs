//! One run of a shot, which counts what its animal takes from the targets.

use std::ops::Range;

use super::{HORIZON_FRAMES, Shot, burrow};
use crate::job::Progress;
use crate::sim::{Action, Animal, Blast, Event, SpaceEffect, Target, World};

/// The luck that a watcher imagines. It is none of the seeds that odds are taken over.
const IMAGINED_SEED: u64 = u64::MAX;

/// Once its job is cancelled it behaves as if the animal were gone, which ends every loop over it.
#[derive(Clone)]
pub struct Attempt<'a> {
    shot: &'a Shot,
    progress: &'a Progress,
    pub world: World,
    /// Those of the latest step or press.
    pub events: Vec<Event>,
    /// What it has taken so far.
    pub hp: u32,
    id: u32,
    /// The rest of its herd, as they come.
    followers: Vec<u32>,
    /// The inputs that have yet to act.
    coming: Range<usize>,
    plays_own_presses: bool,
    /// How many of the inputs were Spaces that it took, in the latest step.
    presses_taken: usize,
}

impl Shot {
    /// With the recorded presses.
    pub(in crate::analysis) fn recorded<'a>(&'a self, progress: &'a Progress) -> Attempt<'a> {
        Attempt::start(self, progress, true)
    }

    /// With none, until [`Attempt::press`] is called.
    pub(in crate::analysis) fn unpressed<'a>(&'a self, progress: &'a Progress) -> Attempt<'a> {
        Attempt::start(self, progress, false)
    }
}

impl<'a> Attempt<'a> {
    fn start(shot: &'a Shot, progress: &'a Progress, plays_own_presses: bool) -> Self {
        let mut attempt = Self {
            shot,
            progress,
            world: shot.before.clone(),
            events: Vec::new(),
            hp: 0,
            id: shot.id(),
            followers: Vec::new(),
            coming: shot.later.clone(),
            plays_own_presses,
            presses_taken: 0,
        };
        shot.let_go(&mut attempt.world, &mut attempt.events);
        if attempt.world.animal(attempt.id).is_none() {
            // Under this seed the release is ignored, and the next animal gets its number.
            attempt.id = u32::MAX;
        }
        attempt.apply_due();
        attempt.count_harm();
        attempt
    }

    /// What someone who watches can expect from here: no more inputs, and luck that isn't the run's.
    pub fn imagined(&self) -> Self {
        let world = self.world.alone_with(self.id).with_future_luck(IMAGINED_SEED);
        Self { world, events: Vec::new(), followers: Vec::new(), coming: 0..0, ..*self }
    }

    pub fn frame(&self) -> u32 {
        self.world.frame()
    }

    pub fn animal(&self) -> Option<&Animal> {
        self.world.animal(self.id).filter(|_| !self.progress.is_cancelled())
    }

    /// What Space would do now; `None` if it wouldn't go to this animal.
    pub fn effect(&self) -> Option<SpaceEffect> {
        self.world.space_goes_to().filter(|animal| animal.id == self.id)?.space_effect()
    }

    /// It is alive, and Space is of some use to it.
    pub fn awaits_space(&self) -> bool {
        self.animal().is_some_and(|animal| animal.space_effect().is_some())
    }

    /// The targets whose damage counts.
    pub fn targets(&self) -> &[Target] {
        let all = self.world.targets();
        self.shot.target.map_or(all, |index| all.get(index..=index).unwrap_or_default())
    }

    /// What they would lose if it exploded where it is, tambourines aside.
    pub fn blast_hp(&self) -> u32 {
        self.animal().map_or(0, |animal| {
            let blast = Blast::of(animal);
            self.targets().iter().map(|target| target.loss_to(&blast)).sum()
        })
    }

    /// The latest events that are this animal's or its herd's.
    pub fn own_events(&self) -> impl Iterator<Item = &Event> {
        let is_ours = |id| id == self.id || self.followers.contains(&id);
        self.events.iter().filter(move |event| event.animal().is_some_and(is_ours))
    }

    /// This frame, once for each recorded Space that the animal took in it.
    pub fn recorded_presses(&self) -> impl Iterator<Item = u32> {
        std::iter::repeat_n(self.frame(), self.presses_taken)
    }

    pub fn step(&mut self) {
        self.events.clear();
        self.world.tick(&mut self.events);
        if self.expects_followers() {
            let newest = self.world.animals().iter().rfind(|cow| cow.herd_leader() == self.id);
            let is_new = |cow: &&Animal| cow.released_at == self.world.frame();
            self.followers.extend(newest.filter(is_new).map(|cow| cow.id));
        }
        self.apply_due();
        self.count_harm();
    }

    /// Stops short if the animal is gone.
    pub fn advance_to(&mut self, frame: u32) {
        while self.frame() < frame && self.animal().is_some() {
            self.step();
        }
    }

    /// Does nothing unless the key would go to this animal.
    pub fn press(&mut self) {
        self.events.clear();
        if self.effect().is_some() {
            self.world.apply(&Action::Space, &mut self.events);
            self.count_harm();
        }
    }

    /// The damage in all after a press now, if that is known without cutting the crater.
    pub fn hp_if_detonated(&self) -> Option<u32> {
        let is_plain = !self.shot.release.kind.drops_tambourines();
        (is_plain && self.effect()? == SpaceEffect::Detonate).then(|| self.hp + self.blast_hp())
    }

    /// The damage in all, with a last press at `frame`.
    pub fn finish_with(mut self, frame: Option<u32>) -> u32 {
        if let Some(frame) = frame {
            self.advance_to(frame);
            if let Some(hp) = self.hp_if_detonated() {
                return hp;
            }
            self.press();
        }
        self.finish()
    }

    /// The damage in all, with no more presses.
    pub fn finish(mut self) -> u32 {
        self.play_out(|attempt| !attempt.is_lost());
        self.hp
    }

    /// Shows `goes_on` this frame and each that follows, until nothing more can come of the shot.
    pub fn play_out(&mut self, mut goes_on: impl FnMut(&Self) -> bool) {
        // Other animals' gas and tambourines can go on for ever.
        let mut aftermath = 0..HORIZON_FRAMES;
        while goes_on(self)
            && !self.progress.is_cancelled()
            && (self.animal().is_some() || (self.lingers() && aftermath.next().is_some()))
        {
            self.step();
        }
    }

    fn lingers(&self) -> bool {
        let world = &self.world;
        world.puffs().next().is_some()
            || !world.tambourines().is_empty()
            || (self.expects_followers() && world.has_animals())
            || self.followers.iter().any(|&id| world.animal(id).is_some())
    }

    /// It is a mole that has dug past every target, and nothing can bring one its way.
    pub fn is_lost(&self) -> bool {
        self.animal().is_some_and(|animal| burrow::has_passed(animal, self.targets()))
            && self.is_undisturbed()
    }

    /// Nothing is going on but this animal, no input comes in its life, and no target has to fall.
    pub fn is_undisturbed(&self) -> bool {
        let world = &self.world;
        let is_at_rest = |target: &Target| {
            let ground = target.mask().moved(0, 1);
            target.drowned
                || (world.terrain().touches(ground) && target.at().y < world.terrain().water)
        };
        let is_soon =
            |&index: &usize| self.shot.inputs[index].frame <= self.frame() + HORIZON_FRAMES;
        world.animals().len() == 1
            && self.coming.clone().take_while(is_soon).all(|index| self.skips(index))
            && self.targets().iter().all(is_at_rest)
            && world.hash() == world.alone_with(self.id).hash()
    }

    fn expects_followers(&self) -> bool {
        self.followers.len() + 1 < self.shot.release.herd.into()
    }

    fn skips(&self, input: usize) -> bool {
        !self.plays_own_presses && self.shot.is_own(input)
    }

    fn apply_due(&mut self) {
        let inputs = &self.shot.inputs;
        self.presses_taken = 0;
        while !self.coming.is_empty() && inputs[self.coming.start].frame <= self.world.frame() {
            if !self.skips(self.coming.start) {
                let action = &inputs[self.coming.start].action;
                self.presses_taken +=
                    usize::from(*action == Action::Space && self.effect().is_some());
                self.world.apply(action, &mut self.events);
            }
            self.coming.start += 1;
        }
    }

    fn count_harm(&mut self) {
        let counts = |target| self.shot.target.is_none_or(|wanted| wanted == target);
        let harm = self.own_events().filter_map(Event::harm);
        self.hp += harm.filter(|&(target, _)| counts(target)).map(|(_, hp)| hp).sum::<u32>();
    }
}

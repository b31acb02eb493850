//! One run of a shot, which keeps the score of what its own animal does.

use std::ops::Range;

use super::{HORIZON_FRAMES, Shot, burrow};
use crate::analysis::Score;
use crate::job::Progress;
use crate::sim::{
    Action, Animal, Blast, Event, EventKind, Kind, Point, Rect, SpaceEffect, State, World, Worm,
};

/// The luck that a watcher imagines. It is none of the seeds that odds are taken over.
const IMAGINED_SEED: u64 = u64::MAX;

/// Once its job is cancelled it behaves as if the animal were gone, which ends every loop over it.
#[derive(Clone)]
pub struct Attempt<'a> {
    shot: &'a Shot,
    progress: &'a Progress,
    pub world: World,
    /// The events of the latest step or press.
    pub events: Vec<Event>,
    /// What the animal has done so far. A worm counts as drowned once nothing can stop its fall.
    pub score: Score,
    /// The worms that nothing can save from the water, in order. More damage to them is no gain.
    doomed: Vec<usize>,
    /// The worms that the animal doomed in the latest step or press.
    pub newly_doomed: Vec<usize>,
    id: u32,
    /// The rest of its herd, as they come.
    followers: Vec<u32>,
    /// The inputs that have yet to act.
    coming: Range<usize>,
    plays_own_presses: bool,
    /// How many of the inputs were Spaces that it took, in the latest step.
    presses_taken: usize,
}

impl<'a> Attempt<'a> {
    /// Unless it `plays_own_presses`, it has none until [`Self::press`] is called.
    pub(super) fn start(shot: &'a Shot, progress: &'a Progress, plays_own_presses: bool) -> Self {
        let mut attempt = Self {
            shot,
            progress,
            world: shot.before.clone(),
            events: Vec::new(),
            score: Score::ZERO,
            doomed: Vec::new(),
            newly_doomed: Vec::new(),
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
        attempt.doomed = attempt.sinking_worms().collect();
        attempt.apply_due();
        attempt.count_harm();
        attempt
    }

    /// What someone who watches can expect from here: no more inputs, and luck that isn't the run's.
    pub fn imagined(&self) -> Self {
        Self {
            world: self.world.alone_with(self.id).with_future_luck(IMAGINED_SEED),
            events: Vec::new(),
            doomed: self.doomed.clone(),
            newly_doomed: Vec::new(),
            followers: Vec::new(),
            coming: 0..0,
            ..*self
        }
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

    /// Whether the animal is alive, and Space is of some use to it.
    pub fn awaits_space(&self) -> bool {
        self.animal().is_some_and(|animal| animal.space_effect().is_some())
    }

    /// The targets whose losses count.
    pub fn worms(&self) -> &[Worm] {
        let all = self.world.worms();
        self.shot.worm.map_or(all, |index| all.get(index..=index).unwrap_or_default())
    }

    /// Whether the worm with this index is one of them.
    pub fn counts(&self, worm: usize) -> bool {
        self.shot.worm.is_none_or(|only| only == worm)
    }

    /// Those of them that are worth hitting.
    pub fn victims(&self) -> impl Iterator<Item = &Worm> + Clone {
        let is_victim = |worm: &&Worm| self.shot.is_victim(worm);
        self.worms().iter().filter(is_victim)
    }

    /// The index of the one of those that is nearest to `at`.
    pub fn nearest_victim(&self, at: Point) -> Option<usize> {
        let worms = self.world.worms().iter().enumerate();
        let victims =
            worms.filter(|&(index, worm)| self.counts(index) && self.shot.is_victim(worm));
        victims.min_by_key(|(_, worm)| worm.at().steps_to(at)).map(|(index, _)| index)
    }

    /// What would be added to the score if the animal exploded where it is, tambourines aside.
    pub fn blast_score(&self) -> Score {
        self.animal().map_or(Score::ZERO, |animal| self.score_of_blast(animal.kind, animal.at()))
    }

    /// The same for an animal of this kind at this place.
    pub fn score_of_blast(&self, kind: Kind, at: Point) -> Score {
        let blast = Blast::of_kind(kind, at, self.world.rules());
        match self.shot.worm {
            Some(_) => damage(
                self.worms().first().map_or(0, |worm| worm.loss_to(&blast, self.world.rules())),
            ),
            None => Score::of_blast(&self.world, &blast, &self.doomed),
        }
    }

    /// The latest events that are this animal's or its herd's.
    pub fn own_events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(|event| event.animal().is_some_and(|id| self.is_ours(id)))
    }

    /// The animal and its herd, as far as they are alive.
    pub fn own_animals(&self) -> impl Iterator<Item = &Animal> {
        let ids = std::iter::once(&self.id).chain(&self.followers);
        ids.filter_map(|&id| self.world.animal(id))
    }

    fn is_ours(&self, id: u32) -> bool {
        id == self.id || self.followers.contains(&id)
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
        }
        self.count_harm();
    }

    /// The final score after a press now, if that is known without cutting the crater.
    pub fn score_if_detonated(&self) -> Option<Score> {
        let is_plain = !self.shot.release.kind.drops_tambourines();
        (is_plain && self.effect()? == SpaceEffect::Detonate)
            .then(|| self.score + self.blast_score())
    }

    /// The final score, with a last press at `frame`.
    pub fn finish_with(mut self, frame: Option<u32>) -> Score {
        if let Some(frame) = frame {
            self.advance_to(frame);
            if let Some(score) = self.score_if_detonated() {
                return score;
            }
            self.press();
        }
        self.finish()
    }

    /// The final score, with no more presses.
    pub fn finish(mut self) -> Score {
        self.play_out(|attempt| !attempt.is_lost());
        self.score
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

    /// Whether it is a mole that has dug past every target, and nothing can bring one its way.
    pub fn is_lost(&self) -> bool {
        self.animal().is_some_and(|animal| burrow::has_passed_all(animal, self.worms()))
            && self.is_undisturbed()
    }

    /// Whether nothing is going on but this animal, no input comes in its life, and no worm falls.
    pub fn is_undisturbed(&self) -> bool {
        let is_soon =
            |&index: &usize| self.shot.inputs[index].frame <= self.frame() + HORIZON_FRAMES;
        self.world.moving_worms().is_empty()
            && !self.world.has_others_than(self.id)
            && self.coming.clone().take_while(is_soon).all(|index| self.skips(index))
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
        self.newly_doomed.clear();
        if self.events.is_empty() && self.world.moving_worms().is_empty() {
            return;
        }
        self.score += self.damage_score();
        let sinking: Vec<_> = self.sinking_worms().collect();
        for index in sinking {
            let Err(place) = self.doomed.binary_search(&index) else { continue };
            self.doomed.insert(place, index);
            let worm = &self.world.worms()[index];
            if self.has_cut_under(worm) {
                self.newly_doomed.push(index);
                if self.shot.worm.is_none() {
                    self.score += Score::of_loss(worm, worm.hp, true);
                }
            }
        }
    }

    /// The score of the latest blasts and poisonings.
    fn damage_score(&self) -> Score {
        let mut score = Score::ZERO;
        let mut killed = Vec::new();
        for (index, hp) in self.own_events().filter_map(Event::harm) {
            let worm = &self.world.worms()[index];
            match self.shot.worm {
                Some(only) if only == index => score += damage(hp),
                None if !self.is_doomed(index) => {
                    // Two tambourines can hit one worm in a frame.
                    let dies = worm.hp == 0 && !killed.contains(&index);
                    killed.extend(dies.then_some(index));
                    score += Score::of_loss(worm, hp, dies);
                }
                _ => {}
            }
        }
        score
    }

    /// Whether this worm was past saving before the latest step or press.
    pub fn is_doomed(&self, worm: usize) -> bool {
        self.doomed.binary_search(&worm).is_ok() && !self.newly_doomed.contains(&worm)
    }

    /// The worms with hp that are on their way into the water, or have just gone in.
    fn sinking_worms(&self) -> impl Iterator<Item = usize> {
        let drowned = self.events.iter().filter_map(|event| match event.what {
            EventKind::WormDrowns { worm, .. } => Some(worm),
            _ => None,
        });
        self.world.moving_worms().iter().copied().chain(drowned).filter(|&index| {
            let worm = &self.world.worms()[index];
            worm.hp > 0 && worm.will_drown(self.world.terrain(), None)
        })
    }

    /// Whether the animal has just cut land in the columns of `worm`.
    fn has_cut_under(&self, worm: &Worm) -> bool {
        let is_blast = |event: &&Event| matches!(event.what, EventKind::Explode { .. });
        let blasts = self.own_events().filter(is_blast).filter_map(|event| event.actor);
        let digger = self.world.animal(self.id).filter(|it| it.state == State::Digging);
        blasts.chain(digger.map(Animal::actor)).any(|actor| {
            let crater = Rect::around(
                actor.at,
                Blast::of_kind(actor.kind, actor.at, self.world.rules()).crater_px / 2,
            );
            crater.left <= worm.mask().right && worm.mask().left <= crater.right
        })
    }
}

/// Against one target, only the hp that it loses to blasts and poison counts, whatever its side.
pub(super) fn damage(hp: u32) -> Score {
    Score { points: hp.into(), ..Score::ZERO }
}

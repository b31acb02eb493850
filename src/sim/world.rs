//! The whole state at one frame.

use std::sync::Arc;

use super::event::Log;
use super::field::Field;
use super::gas::Puffs;
use super::tambourine::Tambourine;
use super::tick::Tick;
use super::{
    Action, Animal, Blast, BlastCause, Digest, Event, EventKind, Facing, Hazard, Kind, Point, Rect,
    Refusal, Release, Rules, Scheme, Solid, State, Terrain, Vector, Worm,
};

const MOST_ANIMALS: usize = 1000;
const HERD_GAP_FRAMES: u32 = 25;

/// Frame N is frame N-1 after a [`tick`](Self::tick), with the inputs stamped N
/// [applied](Self::apply) in order.
#[derive(Clone, Debug)]
pub struct World {
    frame: u32,
    seed: u64,
    released: u32,
    /// The animals are in order of release.
    animals: Vec<Animal>,
    herds: Vec<Herd>,
    field: Field,
}

/// All that a world starts from. The older physics ignores the scheme, the mines and the drums.
#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub terrain: &'a Terrain,
    pub seed: u64,
    pub rules: Rules,
    pub scheme: Scheme,
    pub worms: &'a [Worm],
    pub mines: &'a [Point],
    pub drums: &'a [Point],
}

/// The cows of a release that are still to come.
#[derive(Clone, Copy, Debug)]
struct Herd {
    leader: u32,
    next_frame: u32,
    rest: Release,
}

impl World {
    /// A world with the normal scheme, and no mines or drums.
    #[cfg(test)]
    pub fn new(terrain: Terrain, seed: u64, rules: Rules, worms: &[Worm]) -> Self {
        let scheme = Scheme::NORMAL;
        Self::of(&Setup { terrain: &terrain, seed, rules, scheme, worms, mines: &[], drums: &[] })
    }

    pub fn of(setup: &Setup) -> Self {
        Self {
            frame: 0,
            seed: setup.seed,
            released: 0,
            animals: Vec::new(),
            herds: Vec::new(),
            field: Field::new(setup),
        }
    }

    pub fn tick(&mut self, events: &mut Vec<Event>) {
        self.frame += 1;
        let frame = self.frame;
        let rules = self.rules();
        self.field.tick_tambourines(&mut Log { frame, rules, events });
        self.animals.retain_mut(|animal| {
            Tick::new(animal, &mut self.field, Log { frame, rules, events }).run()
        });

        let Field { worms, gas, .. } = &mut self.field;
        if !gas.is_empty() {
            gas.tick(&self.animals, worms, &mut Log { frame, rules, events });
        }
        if !self.field.bodies_are_still() {
            self.field.tick_bodies(self.seed, &mut Log { frame, rules, events });
        }
        while let Some(due) = self.herds.iter().position(|herd| herd.next_frame == frame) {
            let Herd { leader, rest, .. } = self.herds.remove(due);
            self.release(&rest, leader, events);
        }
    }

    pub fn apply(&mut self, action: &Action, events: &mut Vec<Event>) {
        let frame = self.frame;
        let rules = self.rules();
        match action {
            Action::Release(release) => {
                self.bring_me_to(release);
                self.release(release, self.released, events);
            }
            Action::Space => self.press_space(events),
            Action::Paint(stroke) => {
                Log { frame, rules, events }
                    .push(None, stroke.apply(&mut self.field, &self.animals));
            }
        }
    }

    /// Why `release` would be ignored now.
    pub fn refusal_of(&self, release: &Release) -> Option<Refusal> {
        if self.animals.len() >= MOST_ANIMALS {
            Some(Refusal::Crowded { limit: MOST_ANIMALS })
        } else if Animal::fits_at(self.terrain(), release.at) {
            None
        } else {
            Some(Refusal::InsideLand { kind: release.kind, at: release.at })
        }
    }

    /// `release`, as made by the living `Me`, or by nobody if there is none.
    pub fn by_me(&self, release: Release) -> Release {
        release.by_me(self.worms(), self.rules())
    }

    /// Moves the worm that makes `release`, and releases nothing. An animal that has a velocity is
    /// dropped from a rope, so the worm isn't standing there.
    pub fn bring_me_to(&mut self, release: &Release) {
        if release.velocity == Vector::ZERO && self.refusal_of(release).is_none() {
            self.field.place_shooter(release);
        }
    }

    fn release(&mut self, release: &Release, leader: u32, events: &mut Vec<Event>) {
        let mut log = Log { frame: self.frame, rules: self.rules(), events };
        if let Some(refusal) = self.refusal_of(release) {
            log.push(None, EventKind::Ignored(refusal));
            return;
        }
        let mut animal =
            Animal::new(self.released, leader, release, self.seed, self.frame, &self.field);
        let mut tick = Tick::new(&mut animal, &mut self.field, log);
        tick.note(EventKind::Release);
        tick.walk_mode();
        self.animals.push(animal);
        self.released += 1;
        if release.herd > 1 {
            self.herds.push(Herd {
                leader,
                next_frame: self.frame + HERD_GAP_FRAMES,
                rest: Release { herd: release.herd - 1, ..*release },
            });
        }
    }

    fn press_space(&mut self, events: &mut Vec<Event>) {
        let mut log = Log { frame: self.frame, rules: self.rules(), events };
        let Some((index, effect)) = self.space_user() else {
            log.push(None, EventKind::Ignored(Refusal::NobodyUsesSpace));
            return;
        };
        let mut tick = Tick::new(&mut self.animals[index], &mut self.field, log);
        let fate = tick.press_space(effect);
        if !tick.meet(fate) {
            self.animals.remove(index);
        }
    }

    fn space_user(&self) -> Option<(usize, super::SpaceEffect)> {
        self.animals
            .iter()
            .enumerate()
            .rev()
            .find_map(|(index, animal)| Some((index, animal.space_effect()?)))
    }

    /// The animal that Space would go to now.
    pub fn space_goes_to(&self) -> Option<&Animal> {
        self.space_user().map(|(index, _)| &self.animals[index])
    }

    /// What stops `animal`, and what its probes see.
    pub fn solid_to<'a>(&'a self, animal: &'a Animal) -> Solid<'a> {
        self.field.solid_to(animal)
    }

    /// The world with only that animal and its herd, and nothing that the others left in the air: a
    /// what-if in it costs the same however large the crowd.
    pub fn alone_with(&self, id: u32) -> Self {
        let leader = self.animal(id).map_or(id, Animal::herd_leader);
        let mut field = Field { gas: self.field.gas.of_skunk(id), ..self.field.clone() };
        field.tambourines.retain(|tambourine| tambourine.thrower() == id);
        let herd = self.animals.iter().filter(|animal| animal.herd_leader() == leader);
        Self {
            animals: herd.cloned().collect(),
            herds: self.herds.iter().copied().filter(|herd| herd.leader == leader).collect(),
            field,
            ..*self
        }
    }

    /// Whether any animal but that one and its herd is about, or has left something in the air.
    pub fn has_others_than(&self, id: u32) -> bool {
        let leader = self.animal(id).map_or(id, Animal::herd_leader);
        self.animals.iter().any(|animal| animal.herd_leader() != leader)
            || self.herds.iter().any(|herd| herd.leader != leader)
            || self.tambourines().iter().any(|tambourine| tambourine.thrower() != id)
            || self.field.gas.skunks().any(|skunk| skunk != id)
    }

    /// This world, in which the hoppers' assumed hop speeds are scaled. This is for asking how
    /// much an answer depends on them: no replay plays so.
    pub fn with_hop_percent(&self, percent: u8) -> Self {
        let mut world = self.clone();
        world.field.hop_percent = percent;
        world
    }

    /// This world with another guess at a worm's mass, in hundredths. Like
    /// [`Self::with_hop_percent`], it is only for asking how much an answer depends on the guess.
    pub fn with_mass_percent(&self, percent: u8) -> Self {
        let mut world = self.clone();
        world.field.mass_percent = percent.max(1);
        world
    }

    /// This world, in which animals released and mines lit from now on draw their luck from `seed`.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// The hop that a roof prevents in the next tick, and the flight that would have followed.
    pub fn prevented_hop(&self, id: u32) -> Option<(Event, Vec<Point>)> {
        let first_hop = |blind_to_roof| {
            let mut animal = self.animal(id)?.clone();
            let mut field = self.field.clone();
            let mut events = Vec::new();
            let mut tick = Tick::new(
                &mut animal,
                &mut field,
                Log { frame: self.frame + 1, rules: self.rules(), events: &mut events },
            );
            tick.blind_to_roof = blind_to_roof;
            let mut flight = Vec::new();
            let walking = tick.animal.state == State::Walking;
            while walking && tick.run() && tick.animal.state == State::Flying {
                flight.push(tick.animal.at());
            }
            let hop =
                events.into_iter().find(|event| matches!(event.what, EventKind::Hop { .. }))?;
            Some((hop, flight))
        };
        first_hop(true).filter(|_| first_hop(false).is_none())
    }

    #[cfg(test)]
    pub(super) fn set_fuse(&mut self, index: usize, frames: u32) {
        self.animals[index].fuse_frames = frames;
    }

    /// Whether nothing will change until the next input.
    pub fn is_still(&self) -> bool {
        !self.has_animals() && self.field.is_still()
    }

    /// Whether no worm, mine or drum is loose, and no fuse of theirs is lit. Animals and gas may be
    /// about, and a worm may be retreating.
    pub fn is_calm(&self) -> bool {
        let Field { worms, mines, drums, .. } = &self.field;
        let is_retreating = |&index: &usize| worms[index].retreat.is_some();
        worms.awake().iter().all(is_retreating)
            && mines.awake().is_empty()
            && drums.awake().is_empty()
    }

    pub fn is_retreating(&self) -> bool {
        self.moving_worms().iter().any(|&index| self.worms()[index].retreat.is_some())
    }

    /// Whether a worm whose feet were at `at` would be in the range of a mine.
    pub fn would_light_a_mine(&self, at: Point) -> bool {
        let point = Worm::point_at(at);
        let mut near = self.field.mines.remaining_in(Hazard::range_around(point));
        near.any(|(_, mine)| mine.has_in_range(point))
    }

    /// False only if `blast` could hurt, push or undermine no worm, mine or drum where it now is.
    pub fn is_disturbed_by(&self, blast: &Blast) -> bool {
        // A crater is narrower than the blast's reach.
        let area = blast.area();
        let reaches = |point| blast.damage_at(point) > 0;
        let is_hit = |worm: &Worm| !worm.drowned && (reaches(worm.point()) || reaches(worm.at()));
        self.field.worms.all_in(area).any(|(_, worm)| is_hit(worm))
            || self.hazards_in(area).any(|(_, hazard)| reaches(hazard.point()))
    }

    /// Sets off the blast of such an animal at `at`, with no animal there. No replay plays so.
    pub fn explode(&mut self, kind: Kind, at: Point, events: &mut Vec<Event>) {
        let release = Release::new(kind, at, Facing::Right);
        let id = self.released;
        let mut animal = Animal::new(id, id, &release, self.seed, self.frame, &self.field);
        let mut log = Log { frame: self.frame, rules: self.rules(), events };
        self.field.detonate(&mut animal, BlastCause::Space, &mut log);
    }

    /// Ticks until [all is still](Self::is_still), which every world comes to.
    #[cfg(any(test, feature = "bench-internals"))]
    pub fn settle(&mut self, events: &mut Vec<Event>) {
        while !self.is_still() {
            self.tick(events);
        }
    }

    /// Whether an animal is alive, or the rest of a herd is still to come.
    pub fn has_animals(&self) -> bool {
        !self.animals.is_empty() || !self.herds.is_empty()
    }

    /// Moves a still world on to `frame` at no cost.
    pub fn rest_until(&mut self, frame: u32) {
        debug_assert!(self.is_still() && frame >= self.frame);
        self.frame = frame;
    }

    pub fn frame(&self) -> u32 {
        self.frame
    }

    pub fn rules(&self) -> Rules {
        self.field.rules
    }

    pub fn scheme(&self) -> &Scheme {
        &self.field.scheme
    }

    /// The land as it is now, with the scheme's water and border.
    pub fn terrain(&self) -> &Terrain {
        &self.field.terrain
    }

    pub fn animals(&self) -> &[Animal] {
        &self.animals
    }

    pub fn animal(&self, id: u32) -> Option<&Animal> {
        self.animals
            .binary_search_by_key(&id, |animal| animal.id)
            .ok()
            .map(|index| &self.animals[index])
    }

    /// How many animals have appeared, which is also the next one's number.
    pub fn released(&self) -> u32 {
        self.released
    }

    pub fn worms(&self) -> &[Worm] {
        self.field.worms.list()
    }

    /// The list of worms, to keep without copying it.
    pub fn shared_worms(&self) -> Arc<[Worm]> {
        Arc::clone(self.field.worms.list())
    }

    /// The living worms whose masks overlap `rect`, with their indices, from left to right.
    pub fn living_worms_in(&self, rect: Rect) -> impl Iterator<Item = (usize, &Worm)> {
        self.field.worms.living_in(rect)
    }

    /// The indices of the worms that fly, slide, fall or retreat, or are about to.
    pub fn moving_worms(&self) -> &[usize] {
        self.field.worms.awake()
    }

    /// The mines that have neither exploded nor sunk, with their indices.
    pub fn mines(&self) -> impl Iterator<Item = (usize, &Hazard)> {
        self.field.mines.remaining()
    }

    /// The drums that have neither exploded nor sunk, with their indices.
    pub fn drums(&self) -> impl Iterator<Item = (usize, &Hazard)> {
        self.field.drums.remaining()
    }

    /// The mines and then the drums whose masks overlap `rect`, with their indices.
    pub fn hazards_in(&self, rect: Rect) -> impl Iterator<Item = (usize, &Hazard)> {
        self.field.mines.remaining_in(rect).chain(self.field.drums.remaining_in(rect))
    }

    /// How many worms, mines and drums the next tick has work for.
    pub fn bodies_awake(&self) -> usize {
        let Field { worms, mines, drums, .. } = &self.field;
        worms.awake().len() + mines.awake().len() + drums.awake().len()
    }

    /// The worm that takes the shots, if there is one and it is alive.
    pub fn me(&self) -> Option<&Worm> {
        Worm::index_of_living_me(self.worms()).map(|index| &self.worms()[index])
    }

    pub fn puffs(&self) -> Puffs<'_> {
        self.field.gas.puffs()
    }

    pub fn tambourines(&self) -> &[Tambourine] {
        &self.field.tambourines
    }

    /// Recent blasts, each with its age in frames.
    pub fn blasts(&self) -> impl Iterator<Item = (u32, &Blast)> {
        let aged = self.field.afterglow.iter().map(|(frame, blast)| (self.frame - frame, blast));
        aged.filter(|&(age, _)| age < Blast::GLOW_FRAMES)
    }

    /// About how much memory a clone of this holds on top of `earlier`.
    pub fn unshared_bytes(&self, earlier: &Self) -> usize {
        size_of::<Self>()
            + size_of_val(self.animals())
            + self.field.gas.unshared_bytes(&earlier.field.gas)
            + size_of_val(self.tambourines())
            + size_of_val(&*self.herds)
            + size_of_val(&*self.field.afterglow)
            + self.field.worms.unshared_bytes(&earlier.field.worms)
            + self.field.mines.unshared_bytes(&earlier.field.mines)
            + self.field.drums.unshared_bytes(&earlier.field.drums)
            + self.terrain().unshared_bytes(earlier.terrain())
    }

    /// A checksum of the state that the future depends on. It is part of the replay format.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest::default();
        digest.words(&[self.frame.into(), self.seed as i64, self.released.into()]);
        digest.words(&[self.animals.len() as i64, self.herds.len() as i64]);
        for animal in &self.animals {
            animal.hash_into(&mut digest);
        }
        for herd in &self.herds {
            digest.words(&[herd.next_frame.into()]);
            herd.rest.hash_into(&mut digest);
            if !self.rules().is_older() {
                digest.words(&[self.field.shooter_of(&herd.rest).map_or(-1, |worm| worm as i64)]);
            }
        }
        self.field.hash_into(&mut digest);
        digest.finish()
    }
}

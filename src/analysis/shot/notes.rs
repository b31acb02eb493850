//! Where a shot leans on something that the model leaves out or has to assume.

use super::Attempt;
use crate::analysis::words::Names;
use crate::analysis::{Fate, Harm};
use crate::sim::{Animal, EventKind, Facing, Jump, Kind, Point, Probe, Side, Terrain, World, Worm};

/// How far a blast is taken to throw a worm, for each hp that it takes, and at most.
const THROW_PX_PER_HP: i32 = 2;
const FURTHEST_THROW_PX: i32 = 100;

/// A worm is held by its name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// Under the Article rules, the animal ignores a worm that is in its way. The Revised rules
    /// would model that.
    Blocked { worm: String, animal: Kind },
    /// `Me` is hurt, though a player would have retreated.
    MeHurt,
    /// A blast hurts a worm that stands near a drop.
    NearDrop { worm: String },
    /// The shot does much worse with the hop speeds a tenth slower, or a tenth faster.
    HopSpeeds { if_slower: bool, if_faster: bool },
}

impl Note {
    /// A line or two of a narrow panel.
    pub fn short_words(&self) -> String {
        match self {
            Self::Blocked { worm, .. } => format!("In the game, {worm} would block it."),
            Self::MeHurt => "Retreat isn't modelled.".into(),
            Self::NearDrop { worm } => format!("Knock-back, not modelled, may throw {worm} off."),
            Self::HopSpeeds { .. } => "It depends on assumed hop speeds.".into(),
        }
    }

    /// A sentence or two.
    pub fn words(&self) -> String {
        match self {
            Self::Blocked { worm, animal } => {
                let animal = animal.name();
                format!(
                    "In the game, {worm} would block the {animal}. Only the Revised rules do that."
                )
            }
            Self::MeHurt => "Your own worm is hurt. Retreat and knock-back aren't modelled.".into(),
            Self::NearDrop { worm } => {
                format!("The blast may throw {worm} off the edge. Knock-back isn't modelled.")
            }
            Self::HopSpeeds { if_slower, if_faster } => {
                let how = match (if_slower, if_faster) {
                    (true, true) => "slower or faster",
                    (true, false) => "slower",
                    (false, _) => "faster",
                };
                format!(
                    "It depends on hop speeds, which are assumed: 10% {how}, it does much worse."
                )
            }
        }
    }
}

/// Follows a run, frame by frame, for what its notes need.
#[derive(Default)]
pub(super) struct Lookout {
    /// Where each of the shot's animals was in the previous frame.
    previous: Vec<(u32, Point)>,
    blocked: Option<(usize, Kind)>,
    /// The worms that a blast might have thrown over an edge.
    near_drop: Vec<usize>,
}

impl Lookout {
    pub fn look(&mut self, attempt: &Attempt) {
        let world = &attempt.world;
        if self.blocked.is_none() && !world.rules().table().worms_are_solid {
            self.blocked = attempt.own_animals().find_map(|animal| {
                let &(_, from) = self.previous.iter().find(|(id, _)| *id == animal.id)?;
                Some((worm_in_the_way(world, animal, from)?, animal.kind))
            });
            self.previous.clear();
            self.previous.extend(attempt.own_animals().map(|animal| (animal.id, animal.at())));
        }
        for event in attempt.own_events() {
            if let (EventKind::Damage { worm, hp }, Some(actor)) = (event.what, event.actor)
                && !self.near_drop.contains(&worm)
                && could_be_thrown_off(world.terrain(), &world.worms()[worm], actor.at, hp)
            {
                self.near_drop.push(worm);
            }
        }
    }

    pub fn notes(self, attempt: &Attempt, harm: &Harm) -> Vec<Note> {
        let names = Names::of(attempt.world.worms());
        let mut notes = Vec::new();
        if let Some((worm, animal)) = self.blocked {
            notes.push(Note::Blocked { worm: names.worm(worm), animal });
        }
        if harm.losses().iter().any(|loss| loss.side == Side::Me) {
            notes.push(Note::MeHurt);
        }
        // One such worm is warning enough, and one's own matters most.
        let survivors = harm.losses().iter().filter(|loss| loss.fate == Fate::Hurt);
        let at_risk = survivors.filter(|loss| self.near_drop.contains(&loss.worm));
        if let Some(loss) = at_risk.max_by_key(|loss| (loss.side.is_own(), loss.hp)) {
            notes.push(Note::NearDrop { worm: loss.name.clone() });
        }
        notes
    }
}

/// A worm that `animal` has just run into on its way from `from`, or that its probes would see.
fn worm_in_the_way(world: &World, animal: &Animal, from: Point) -> Option<usize> {
    if animal.explodes_on_worms() {
        return None;
    }
    let is_probing = world.solid_to(animal).senses().is_some_and(|senses| senses.roof.is_none());
    let probes = [Probe::Near, Probe::Far].map(|probe| probe.rect(animal));
    let rects = std::iter::once(animal.mask()).chain(probes.into_iter().filter(|_| is_probing));
    let mut worms = rects.flat_map(|rect| world.living_worms_in(rect));
    let met = worms.find(|(_, worm)| !worm.mask().overlaps(Animal::mask_at(from)));
    met.map(|(index, _)| index)
}

/// Whether water, or a fall that hurts, lies close by on the side of `worm` away from `blast`.
fn could_be_thrown_off(terrain: &Terrain, worm: &Worm, blast: Point, hp: u32) -> bool {
    let throw_px = (THROW_PX_PER_HP * hp as i32).min(FURTHEST_THROW_PX);
    // A thrown worm clears bumps, but not walls.
    let start = worm.at().moved(0, -Worm::STEP_PX);
    let is_away = |way: &Facing| (start.x - blast.x) * way.sign() >= 0;
    [Facing::Left, Facing::Right].into_iter().filter(is_away).any(|way| {
        let places = (1..=throw_px).map(|px| start.moved(px * way.sign(), 0));
        let mut open = places.take_while(|&at| Worm::fits_at(terrain, at));
        open.any(|at| Jump::Drop.landing(terrain, at).is_none())
    })
}

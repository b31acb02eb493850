//! One animal's share of a tick: it moves, then may drown, then its fuse may end.

use super::event::Log;
use super::field::Field;
use super::kind::Trigger;
use super::{Animal, BlastCause, EventKind, Point, Probe, State, TurnCause};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub(super) enum Fate {
    Lives,
    Drowns,
    Explodes(BlastCause),
}

/// An animal and everything that it can affect. Each way of moving adds its methods.
pub(super) struct Tick<'a> {
    pub animal: &'a mut Animal,
    pub field: &'a mut Field,
    pub log: Log<'a>,
    /// For asking what a roof prevents.
    pub blind_to_roof: bool,
}

impl<'a> Tick<'a> {
    pub fn new(animal: &'a mut Animal, field: &'a mut Field, log: Log<'a>) -> Self {
        Self { animal, field, log, blind_to_roof: false }
    }

    /// Whether the animal is still there afterwards.
    pub fn run(&mut self) -> bool {
        let mut fate = match self.animal.state {
            State::Walking => self.walk(),
            State::Flying => self.fly(),
            State::Digging => self.dig(),
        };
        if fate == Fate::Lives {
            fate = self.after_moving();
        }
        self.meet(fate)
    }

    fn after_moving(&mut self) -> Fate {
        let traits = self.animal.kind.traits();
        if self.animal.at().y >= self.field.terrain.water {
            return Fate::Drowns;
        }
        if (traits.rams || self.burrows()) && self.field.targets.any_living_in(self.animal.mask()) {
            return Fate::Explodes(BlastCause::Target);
        }
        let gasses = traits.trigger == Trigger::Gas;
        if gasses && self.animal.triggered {
            self.field.gas.puff(self.animal);
        }
        self.animal.fuse_frames -= 1;
        if self.animal.fuse_frames == 0 {
            if !gasses || self.animal.triggered {
                return Fate::Explodes(BlastCause::Fuse);
            }
            self.start_gas(None);
        }
        Fate::Lives
    }

    pub fn meet(&mut self, fate: Fate) -> bool {
        match fate {
            Fate::Lives => {}
            Fate::Drowns => self.note(EventKind::Drown),
            Fate::Explodes(cause) => self.field.detonate(self.animal, cause, &mut self.log),
        }
        fate == Fate::Lives
    }

    pub fn note(&mut self, what: EventKind) {
        self.log.push(self.animal.actor(), what);
    }

    pub fn turn(&mut self, cause: TurnCause, pixel: Option<Point>) {
        self.animal.facing = self.animal.facing.reversed();
        self.note(EventKind::Turn { cause, pixel });
    }

    /// Reads walk mode from where the animal is now, and logs a change.
    #[inline]
    pub fn walk_mode(&mut self) -> bool {
        let on = !self.blind_to_roof && self.animal.in_walk_mode(&self.field.terrain);
        if on != self.animal.logged_walk_mode {
            self.animal.logged_walk_mode = on;
            let roof = if on { self.roof() } else { None };
            self.note(EventKind::WalkMode { roof });
        }
        on
    }

    pub fn roof(&self) -> Option<Point> {
        Probe::Roof.land(self.animal, &self.field.terrain)
    }

    /// A mole after its leap.
    pub fn burrows(&self) -> bool {
        self.animal.triggered && self.animal.kind.traits().trigger == Trigger::Leap
    }
}

//! One animal's share of a tick: it moves, then may drown, then its fuse may end.

use super::event::Log;
use super::field::Field;
use super::kind::Trigger;
use super::{Animal, BlastCause, EventKind, Point, Probe, Rect, Solid, State, TurnCause, Worm};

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
    /// Whether to ignore roofs, so as to find out what one prevents.
    pub blind_to_roof: bool,
    bodies_near: Option<Rect>,
}

impl<'a> Tick<'a> {
    pub fn new(animal: &'a mut Animal, field: &'a mut Field, log: Log<'a>) -> Self {
        let bodies_near = field.bodies_near(animal);
        Self { animal, field, log, blind_to_roof: false, bodies_near }
    }

    /// Whether the animal is still there afterwards.
    pub fn run(&mut self) -> bool {
        let from = self.animal.at();
        let mut fate = match self.animal.state {
            State::Walking => self.walk(),
            State::Flying => self.fly(),
            State::Digging => self.dig(),
        };
        if fate == Fate::Lives {
            fate = self.after_moving(from);
        }
        self.meet(fate)
    }

    fn after_moving(&mut self, from: Point) -> Fate {
        if self.animal.at().y >= self.field.terrain.water {
            return Fate::Drowns;
        }
        if self.animal.explodes_on_worms() && self.has_met_a_worm(from) {
            return Fate::Explodes(BlastCause::Worm);
        }
        if self.animal.triggered && self.animal.kind.traits().trigger == Trigger::Gas {
            self.field.gas.puff(self.animal);
        }
        self.animal.fuse_frames -= 1;
        if self.animal.fuse_frames == 0 { self.end_fuse() } else { Fate::Lives }
    }

    /// An animal starts inside the worm that releases it, and doesn't meet that worm until it has
    /// been clear of it.
    fn has_met_a_worm(&self, from: Point) -> bool {
        let shooter = self.animal.shooter.map(usize::from);
        let is_being_left = |index, worm: &Worm| {
            shooter == Some(index) && worm.mask().overlaps(Animal::mask_at(from))
        };
        let mut touched = self.field.worms.living_in(self.animal.mask());
        touched.any(|(index, worm)| !is_being_left(index, worm))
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
        let solid = Solid { bodies: self.bodies_near.as_ref(), ..self.field.solid_to(self.animal) };
        let event = self.log.push(self.animal.actor(), what);
        if let Some(pixel) = event.pixel() {
            event.worm = solid.worm_at(pixel);
            event.drum = solid.drum_at(pixel);
        }
    }

    pub fn turn(&mut self, cause: TurnCause, pixel: Option<Point>) {
        self.animal.facing = self.animal.facing.reversed();
        self.note(EventKind::Turn { cause, pixel });
    }

    /// Reads walk mode from where the animal is now, and logs a change.
    #[inline]
    pub fn walk_mode(&mut self) -> bool {
        let on = !self.blind_to_roof && self.solid().in_walk_mode();
        if on != self.animal.logged_walk_mode {
            self.animal.logged_walk_mode = on;
            let roof = if on { self.roof() } else { None };
            self.note(EventKind::WalkMode { roof });
        }
        on
    }

    pub fn roof(&self) -> Option<Point> {
        self.solid().seen_by(Probe::Roof)
    }

    #[inline]
    pub fn solid(&self) -> Solid<'_> {
        Solid { bodies: self.bodies_near.as_ref(), ..self.field.solid_to(self.animal) }
    }
}

//! Space, and the two reversals.

use super::fixed::Angle;
use super::kind::Trigger;
use super::tick::{Fate, Tick};
use super::{
    Animal, BlastCause, EventKind, FRAMES_PER_SECOND, Facing, Fixed, Heading, TurnCause, Vector,
};

const GAS_FRAMES: u32 = 10 * FRAMES_PER_SECOND;
pub(super) const DIG_FRAMES: u32 = 20 * FRAMES_PER_SECOND;
const LEAP_SPEED: Fixed = Fixed::whole(6);

pub(super) fn leap_velocity(facing: Facing) -> Vector {
    Angle::DEG_15.launch(LEAP_SPEED, facing)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpaceEffect {
    Detonate,
    Gas { reverse: bool },
    Leap { reverse: bool },
}

impl SpaceEffect {
    pub const fn reverses(self) -> bool {
        matches!(self, Self::Gas { reverse: true } | Self::Leap { reverse: true })
    }
}

impl Animal {
    /// What Space would do to it now; `None` if it has no use for the key.
    pub fn space_effect(&self) -> Option<SpaceEffect> {
        let heading = self.heading();
        let backward = matches!(heading, Heading::BackwardRising | Heading::BackwardFalling);
        Some(match self.kind.traits().trigger {
            Trigger::Nothing => return None,
            Trigger::Gas if !self.triggered => SpaceEffect::Gas {
                reverse: heading == Heading::BackwardFalling
                    || (backward && self.rules.table().any_gas_reverses),
            },
            Trigger::Leap if !self.triggered => SpaceEffect::Leap { reverse: backward },
            _ => SpaceEffect::Detonate,
        })
    }
}

impl Tick<'_> {
    pub(super) fn press_space(&mut self, effect: SpaceEffect) -> Fate {
        self.set_off(effect, Some(self.animal.heading()))
    }

    pub(super) fn end_fuse(&mut self) -> Fate {
        let table = self.field.rules.table();
        let effect = match self.animal.space_effect() {
            Some(SpaceEffect::Gas { reverse }) => {
                SpaceEffect::Gas { reverse: reverse && table.any_gas_reverses }
            }
            Some(leap @ SpaceEffect::Leap { .. }) if table.fuse_makes_mole_leap => leap,
            _ => SpaceEffect::Detonate,
        };
        self.set_off(effect, None)
    }

    /// `pressed` is how it was moving at the Space; without one, the fuse has ended.
    fn set_off(&mut self, effect: SpaceEffect, pressed: Option<Heading>) -> Fate {
        if effect.reverses() {
            self.turn(pressed.map_or(TurnCause::Fuse, TurnCause::Space), None);
        }
        match effect {
            SpaceEffect::Detonate => {
                return Fate::Explodes(pressed.map_or(BlastCause::Fuse, |_| BlastCause::Space));
            }
            SpaceEffect::Gas { .. } => {
                self.animal.fuse_frames = GAS_FRAMES;
                self.note(EventKind::Gas { pressed });
            }
            SpaceEffect::Leap { .. } => {
                self.animal.fuse_frames = DIG_FRAMES;
                self.animal.take_off(leap_velocity(self.animal.facing));
                self.note(EventKind::Leap { pressed });
            }
        }
        self.animal.triggered = true;
        Fate::Lives
    }
}

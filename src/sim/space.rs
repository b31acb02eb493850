//! Space, and the two reversals.

use super::fixed::Angle;
use super::kind::Trigger;
use super::tick::{Fate, Tick};
use super::{Animal, BlastCause, EventKind, FRAMES_PER_SECOND, Fixed, Heading, TurnCause};

const GAS_FRAMES: u32 = 10 * FRAMES_PER_SECOND;
const DIG_FRAMES: u32 = 20 * FRAMES_PER_SECOND;
const LEAP_SPEED: Fixed = Fixed::whole(6);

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
        Some(match self.kind.traits().trigger {
            Trigger::Nothing => return None,
            Trigger::Gas if !self.triggered => {
                SpaceEffect::Gas { reverse: heading == Heading::BackwardFalling }
            }
            Trigger::Leap if !self.triggered => SpaceEffect::Leap {
                reverse: matches!(heading, Heading::BackwardRising | Heading::BackwardFalling),
            },
            _ => SpaceEffect::Detonate,
        })
    }
}

impl Tick<'_> {
    pub(super) fn press_space(&mut self, effect: SpaceEffect) -> Fate {
        let pressed = self.animal.heading();
        if effect.reverses() {
            self.turn(TurnCause::Space(pressed), None);
        }
        match effect {
            SpaceEffect::Detonate => return Fate::Explodes(BlastCause::Space),
            SpaceEffect::Gas { .. } => self.start_gas(Some(pressed)),
            SpaceEffect::Leap { .. } => {
                self.animal.triggered = true;
                self.animal.fuse_frames = DIG_FRAMES;
                self.animal.take_off(Angle::DEG_15.launch(LEAP_SPEED, self.animal.facing));
                self.note(EventKind::Leap { pressed });
            }
        }
        Fate::Lives
    }

    pub(super) fn start_gas(&mut self, pressed: Option<Heading>) {
        self.animal.triggered = true;
        self.animal.fuse_frames = GAS_FRAMES;
        self.note(EventKind::Gas { pressed });
    }
}

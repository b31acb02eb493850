//! The six animals, as a table. docs/rules.md grades every figure.

use super::fixed::Angle;
use super::{FRAMES_PER_SECOND, Fixed};

/// The order is hashed, so it is part of the replay format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Sheep,
    Skunk,
    Mole,
    OldWoman,
    SallyArmy,
    Cow,
}

/// What the first Space does. After gas or a leap, the second detonates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trigger {
    Nothing,
    Detonate,
    Gas,
    Leap,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Explosive {
    pub damage_hp: u32,
    pub crater_px: i32,
    pub below_px: i32,
}

pub(super) struct Traits {
    pub walk: Fixed,
    pub step_px: i32,
    /// Has probes and a walk mode.
    pub hopper: bool,
    pub hop_angle: Angle,
    pub hop_speed: (Fixed, Fixed),
    pub hops_up_slopes: bool,
    pub fuse_frames: u32,
    pub trigger: Trigger,
    pub charge: Explosive,
    /// Explodes when it is blocked on the ground, or meets a worm.
    pub rams: bool,
    pub drops_tambourines: bool,
}

const SHEEP: Traits = Traits {
    walk: Fixed::whole(2),
    step_px: 4,
    hopper: true,
    hop_angle: Angle::DEG_25,
    hop_speed: (Fixed::whole(5), Fixed::whole(7)),
    hops_up_slopes: false,
    fuse_frames: 20 * FRAMES_PER_SECOND,
    trigger: Trigger::Detonate,
    charge: Explosive { damage_hp: 75, crater_px: 147, below_px: 18 },
    rams: false,
    drops_tambourines: false,
};

const SKUNK: Traits = Traits {
    hop_angle: Angle::DEG_15,
    hops_up_slopes: true,
    fuse_frames: 5 * FRAMES_PER_SECOND,
    trigger: Trigger::Gas,
    charge: Explosive { damage_hp: 30, crater_px: 61, below_px: 0 },
    ..SHEEP
};

const MOLE: Traits = Traits {
    walk: Fixed::ONE,
    step_px: 8,
    hop_speed: (Fixed::hundredths(375), Fixed::hundredths(525)),
    hops_up_slopes: false,
    fuse_frames: 10 * FRAMES_PER_SECOND,
    trigger: Trigger::Leap,
    ..SKUNK
};

const OLD_WOMAN: Traits = Traits {
    walk: Fixed::hundredths(66),
    hopper: false,
    hop_angle: Angle::DEG_45,
    hop_speed: (Fixed::hundredths(125), Fixed::hundredths(175)),
    fuse_frames: 5 * FRAMES_PER_SECOND,
    trigger: Trigger::Nothing,
    ..SHEEP
};

const SALLY_ARMY: Traits = Traits {
    fuse_frames: 10 * FRAMES_PER_SECOND,
    trigger: Trigger::Detonate,
    charge: Explosive { below_px: 0, ..SHEEP.charge },
    drops_tambourines: true,
    ..OLD_WOMAN
};

const COW: Traits =
    Traits { walk: Fixed::whole(2), fuse_frames: 10 * FRAMES_PER_SECOND, rams: true, ..OLD_WOMAN };

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Sheep, Self::Skunk, Self::Mole, Self::OldWoman, Self::SallyArmy, Self::Cow];

    pub(super) const fn traits(self) -> &'static Traits {
        match self {
            Self::Sheep => &SHEEP,
            Self::Skunk => &SKUNK,
            Self::Mole => &MOLE,
            Self::OldWoman => &OLD_WOMAN,
            Self::SallyArmy => &SALLY_ARMY,
            Self::Cow => &COW,
        }
    }

    /// Its name in machine-readable output.
    pub const fn id(self) -> &'static str {
        match self {
            Self::OldWoman => "old_woman",
            Self::SallyArmy => "sally_army",
            _ => self.name(),
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Sheep => "sheep",
            Self::Skunk => "skunk",
            Self::Mole => "mole",
            Self::OldWoman => "old woman",
            Self::SallyArmy => "Sally Army",
            Self::Cow => "cow",
        }
    }

    pub const fn largest_herd(self) -> u8 {
        if matches!(self, Self::Cow) { 5 } else { 1 }
    }

    /// How far it walks in a frame.
    pub const fn pace(self) -> Fixed {
        self.traits().walk
    }

    /// The slowest and the fastest hop, in pixels a frame.
    pub const fn hop_speed(self) -> (Fixed, Fixed) {
        self.traits().hop_speed
    }

    /// Whether it has probes and a walk mode, and a hop speed that is assumed.
    pub const fn is_hopper(self) -> bool {
        self.traits().hopper
    }

    /// Whether the first Space starts its gas or makes it leap, so that it takes a second.
    pub const fn takes_two_presses(self) -> bool {
        matches!(self.traits().trigger, Trigger::Gas | Trigger::Leap)
    }

    pub const fn highest_step_px(self) -> i32 {
        self.traits().step_px
    }

    /// The most that its own blast does.
    pub const fn damage_hp(self) -> u32 {
        self.traits().charge.damage_hp
    }

    pub const fn drops_tambourines(self) -> bool {
        self.traits().drops_tambourines
    }
}

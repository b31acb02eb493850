//! What happened, with the facts that decided it.

use super::{Facing, Fixed, HazardKind, Heading, Kind, Point, Rules, Vector};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub frame: u32,
    pub actor: Option<Actor>,
    pub what: EventKind,
    /// The worm that its [pixel](Self::pixel) belongs to, if that is no land.
    pub worm: Option<usize>,
    /// The drum that its pixel belongs to, if that is neither land nor a worm.
    pub drum: Option<usize>,
    /// The rules in force, which its reason depends on.
    pub rules: Rules,
}

/// The animal as the event left it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    pub id: u32,
    pub kind: Kind,
    pub at: Point,
    pub facing: Facing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Release,
    /// `roof` is the land that forbade a hop; without one, the ground has gone.
    Fall {
        roof: Option<Point>,
    },
    /// `risked_turn` says that the dice were rolled; a [`EventKind::Turn`] follows if they fell so.
    Land {
        risked_turn: bool,
    },
    Bounce {
        pixel: Option<Point>,
        risked_turn: bool,
    },
    Hop {
        cause: HopCause,
        pixel: Option<Point>,
        speed: Fixed,
    },
    Turn {
        cause: TurnCause,
        pixel: Option<Point>,
    },
    /// `pressed` is how it was moving at the Space; without one, the fuse started the gas.
    Gas {
        pressed: Option<Heading>,
    },
    /// `pressed` is how the mole was moving at the Space; without one, the fuse made it leap.
    Leap {
        pressed: Option<Heading>,
    },
    Dig,
    /// A step of `lift_px` took the mole from under the land at `pixel` to above it.
    Through {
        pixel: Point,
        lift_px: i32,
    },
    Drown,
    /// For a tambourine, the actor is its Sally Army, placed where the tambourine was.
    Explode {
        cause: BlastCause,
        tambourine: Option<u8>,
    },
    /// Walk mode is on while there is a roof.
    WalkMode {
        roof: Option<Point>,
    },
    Damage {
        worm: usize,
        hp: u32,
    },
    Poison {
        worm: usize,
        hp: u32,
    },
    /// `velocity` is the worm's, with the push added.
    Thrown {
        worm: usize,
        at: Point,
        velocity: Vector,
    },
    FallDamage {
        worm: usize,
        hp: u32,
        at: Point,
    },
    /// The end of a throw or, without `thrown_from`, of a fall.
    Rest {
        worm: usize,
        at: Point,
        thrown_from: Option<Point>,
    },
    WormDrowns {
        worm: usize,
        at: Point,
        thrown_from: Option<Point>,
    },
    /// `at` is the mine's place.
    MineLit {
        mine: usize,
        worm: usize,
        at: Point,
        fuse_frames: u32,
    },
    HazardExplodes {
        kind: HazardKind,
        index: usize,
        at: Point,
    },
    HazardSinks {
        kind: HazardKind,
        index: usize,
        at: Point,
    },
    Paint {
        land: bool,
        pixels: u32,
    },
    Ignored(Refusal),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HopCause {
    Near,
    Far,
    Edge,
    Climb,
    Wall,
    Slope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnCause {
    Wall,
    Bounce,
    Landing,
    /// It holds how the animal was moving at the Space.
    Space(Heading),
    /// The fuse did what Space would have.
    Fuse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlastCause {
    Space,
    Fuse,
    Wall,
    Worm,
}

/// Why an input did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    InsideLand { kind: Kind, at: Point },
    Crowded { limit: usize },
    NobodyUsesSpace,
    WouldBury { animal: u32 },
    WouldBuryWorm,
    WouldBuryHazard { kind: HazardKind },
}

impl Event {
    pub fn animal(&self) -> Option<u32> {
        self.actor.map(|actor| actor.id)
    }

    /// The solid pixel that decided it.
    pub fn pixel(&self) -> Option<Point> {
        match self.what {
            EventKind::Hop { pixel, .. }
            | EventKind::Turn { pixel, .. }
            | EventKind::Bounce { pixel, .. } => pixel,
            EventKind::Fall { roof } | EventKind::WalkMode { roof } => roof,
            EventKind::Through { pixel, .. } => Some(pixel),
            _ => None,
        }
    }

    /// The place of the worm, mine or drum that it is about, or else of its actor.
    pub fn place(&self) -> Option<Point> {
        match self.what {
            EventKind::Thrown { at, .. }
            | EventKind::FallDamage { at, .. }
            | EventKind::Rest { at, .. }
            | EventKind::WormDrowns { at, .. }
            | EventKind::MineLit { at, .. }
            | EventKind::HazardExplodes { at, .. }
            | EventKind::HazardSinks { at, .. } => Some(at),
            _ => self.actor.map(|actor| actor.at),
        }
    }

    /// Which worm lost how many hp, to a blast, to poison or in a fall.
    pub fn harm(&self) -> Option<(usize, u32)> {
        match self.what {
            EventKind::Damage { worm, hp }
            | EventKind::Poison { worm, hp }
            | EventKind::FallDamage { worm, hp, .. } => Some((worm, hp)),
            _ => None,
        }
    }

    /// Whether Space or the fuse turned the animal round.
    pub fn is_reversal(&self) -> bool {
        matches!(self.what, EventKind::Turn { cause: TurnCause::Space(_) | TurnCause::Fuse, .. })
    }
}

/// Where the events of one frame go.
pub(super) struct Log<'a> {
    pub frame: u32,
    pub rules: Rules,
    pub events: &'a mut Vec<Event>,
}

impl Log<'_> {
    pub fn push(&mut self, actor: impl Into<Option<Actor>>, what: EventKind) -> &mut Event {
        let Self { frame, rules, .. } = *self;
        let actor = actor.into();
        self.events.push_mut(Event { frame, actor, what, worm: None, drum: None, rules })
    }
}

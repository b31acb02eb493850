//! What happened, with the facts that decided it.

use super::{Facing, Fixed, Heading, Kind, Point, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub frame: u32,
    pub actor: Option<Actor>,
    pub what: EventKind,
    /// The target that its [pixel](Self::pixel) belongs to, if that is no land.
    pub worm: Option<usize>,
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
    WormDrowns {
        worm: usize,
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
            _ => None,
        }
    }

    /// Which target lost how many hp, to a blast or to poison.
    pub fn harm(&self) -> Option<(usize, u32)> {
        match self.what {
            EventKind::Damage { worm, hp } | EventKind::Poison { worm, hp } => Some((worm, hp)),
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
        self.events.push_mut(Event { frame, actor: actor.into(), what, worm: None, rules })
    }
}

//! What a player can see of an animal, and the moments that they can be told to press at.

use crate::analysis::shot::Attempt;
use crate::analysis::words::Names;
use crate::sim::{EventKind, FRAMES_PER_SECOND, Fixed, Kind, Point, SpaceEffect, State, Worm};

/// A player has no ruler but the worm itself.
pub const WIDTH_PX: i32 = Worm::mask_at(Point::new(0, 0)).width();
/// An animal doesn't pass a worm if it is further above or below it than this.
pub const PASSING_PX: i32 = 12 * WIDTH_PX;
/// Within this of a worm's feet, an animal is at the same height.
const LEVEL_PX: i32 = 3 * WIDTH_PX;
/// A chance to reverse is seen once it has lasted this long.
const SEEING_FRAMES: u8 = 3;
/// Counting seconds is this many times less exact than pressing on sight.
const CLOCK_SLIP_FACTOR: u32 = 5;
pub const FRAMES_PER_TENTH: u32 = FRAMES_PER_SECOND / 10;

/// All that a player can see of the animal in one frame, or count up to it. No luck is in it.
#[derive(Clone, Copy, Debug)]
pub struct Sight {
    /// Frames since the release.
    pub age: u32,
    pub at: Point,
    /// How many hops it has started.
    pub hops: u8,
    is_flying: bool,
    is_rising: bool,
    /// How many chances to reverse it have been seen.
    pub chances: u8,
    /// For how many frames Space would have reversed it.
    reversible_frames: u8,
}

impl Sight {
    /// `None` once the animal is gone. `previous` is the sight of the frame before, if it had one.
    pub fn of(attempt: &Attempt, previous: Option<Self>) -> Option<Self> {
        let animal = attempt.animal()?;
        let has_hopped = attempt.own_events().any(|it| matches!(it.what, EventKind::Hop { .. }));
        let (hops, chances, reversible_frames) =
            previous.map_or((0, 0, 0), |it| (it.hops, it.chances, it.reversible_frames));
        let reversible_frames = match animal.space_effect().is_some_and(SpaceEffect::reverses) {
            true => reversible_frames.saturating_add(1),
            false => 0,
        };
        Some(Self {
            age: attempt.frame() - animal.released_at,
            at: animal.at(),
            hops: hops.saturating_add(has_hopped.into()),
            is_flying: animal.state == State::Flying,
            is_rising: animal.velocity.y < Fixed::ZERO,
            chances: chances.saturating_add((reversible_frames == SEEING_FRAMES).into()),
            reversible_frames,
        })
    }
}

/// A moment to press at. Worms go by their indices, and distances are in worm-widths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// So many tenths of a second after the release.
    Time(u32),
    /// The top of the hop with this number, counting from 1.
    HopTop(u8),
    /// The landing from the hop with this number.
    Landing(u8),
    /// The chance to reverse with this number.
    Chance(u8),
    /// It is within `widths` of the worm and gets no nearer, having hopped at least `hops` times.
    Closest { worm: usize, widths: i32, hops: u8 },
    /// It crosses the column that is `widths` to the right of the worm, having hopped at least
    /// `hops` times; if `is_level`, at the worm's own height.
    Passes { worm: usize, widths: i32, is_level: bool, hops: u8 },
}

impl Cue {
    /// Whether the moment has come, between the sights of two frames in a row.
    pub fn has_come(self, before: &Sight, now: &Sight, worms: &[Worm]) -> bool {
        match self {
            Self::Time(tenths) => now.age == tenths * FRAMES_PER_TENTH,
            Self::HopTop(hop) => before.hops == hop && before.is_rising && !now.is_rising,
            Self::Landing(hop) => before.hops == hop && before.is_flying && !now.is_flying,
            Self::Chance(chance) => before.chances < chance && now.chances == chance,
            Self::Closest { worm, widths, hops } => {
                let worm = worms[worm].at();
                let squared =
                    |at: Point| i64::from(at.x - worm.x).pow(2) + i64::from(at.y - worm.y).pow(2);
                now.hops >= hops
                    && squared(before.at) <= i64::from(widths * WIDTH_PX).pow(2)
                    && squared(now.at) > squared(before.at)
            }
            Self::Passes { worm, widths, is_level, hops } => {
                let mark = worms[worm].at().moved(widths * WIDTH_PX, 0);
                let side = |sight: &Sight| (sight.at.x - mark.x).signum();
                side(before) != side(now)
                    && side(before) != 0
                    && now.hops >= hops
                    && (now.at.y - mark.y).abs() <= if is_level { LEVEL_PX } else { PASSING_PX }
            }
        }
    }

    /// The worm that it is beside.
    pub fn worm(self) -> Option<usize> {
        match self {
            Self::Closest { worm, .. } | Self::Passes { worm, .. } => Some(worm),
            _ => None,
        }
    }

    /// The cue beside the same worm that waits for `count` hops first.
    pub fn after_hops(mut self, count: u8) -> Option<Self> {
        match &mut self {
            Self::Closest { hops, .. } | Self::Passes { hops, .. } => *hops = count,
            _ => return None,
        }
        Some(self)
    }

    /// How many times as far off as a press on sight a press at this cue may be. A place is hard to
    /// judge to the pixel, which costs more frames with a slow animal.
    pub fn slip_factor(self, kind: Kind) -> u32 {
        match self {
            Self::Time(_) => CLOCK_SLIP_FACTOR,
            Self::Passes { .. } => (Kind::Sheep.pace().0 / kind.pace().0) as u32,
            _ => 1,
        }
    }

    /// How much there is to keep in mind. Of two rules that do about as well, the simpler is given.
    pub fn complexity(self) -> u32 {
        match self {
            Self::Chance(_) => 1,
            Self::Closest { hops, .. } => 1 + 2 * u32::from(hops > 0),
            Self::Time(_) | Self::HopTop(_) | Self::Landing(_) => 2,
            Self::Passes { widths, is_level, hops, .. } => {
                1 + u32::from(widths != 0) + u32::from(is_level) + 2 * u32::from(hops > 0)
            }
        }
    }

    /// Follows a verb: "3.4 s after the release", or "as it passes 2 worm-widths left of Boggy".
    pub fn words(self, names: Names) -> String {
        let wait = |hops: u8| match hops {
            0 => String::new(),
            _ => format!("from its {} hop on, ", ordinal(hops)),
        };
        match self {
            Self::Time(tenths) => format!("{}.{} s after the release", tenths / 10, tenths % 10),
            Self::HopTop(hop) => format!("at the top of its {} hop", ordinal(hop)),
            Self::Landing(hop) => format!("as it lands from its {} hop", ordinal(hop)),
            Self::Chance(chance) => format!("at its {} chance", ordinal(chance)),
            Self::Closest { worm, widths, hops } => {
                let name = names.worm(worm);
                format!(
                    "{}as it starts to move away from {name}, within {}",
                    wait(hops),
                    distance(widths)
                )
            }
            Self::Passes { worm, widths, is_level, hops } => {
                let place = match widths {
                    0 => String::new(),
                    ..0 => format!("{} left of ", distance(-widths)),
                    _ => format!("{} right of ", distance(widths)),
                };
                let height = if is_level { ", at the same height" } else { "" };
                format!("{}as it passes {place}{}{height}", wait(hops), names.worm(worm))
            }
        }
    }
}

fn distance(widths: i32) -> String {
    crate::file::count(widths as usize, "worm-width")
}

fn ordinal(number: u8) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

//! How a shot ends, and what it has done by then.

use std::collections::BTreeMap;

use super::{Attempt, Shot};
use crate::job::Progress;
use crate::sim::{BlastCause, Event, EventKind, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Drowns,
    Explodes(BlastCause),
}

/// For a herd, the damage is that of all, and the ending that of the last to go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShotOutcome {
    /// The hp that it takes from each target that it harms, by the target's index.
    pub damage: BTreeMap<usize, u32>,
    pub ending: Ending,
    pub last_frame: u32,
    pub last_at: Point,
    /// The frames at which it takes a Space.
    pub presses: Vec<u32>,
    /// One of them turns it round.
    pub reverses: bool,
}

impl Shot {
    /// Under the recorded inputs. `None` if the job is cancelled.
    pub fn outcome(&self, progress: &Progress) -> Option<ShotOutcome> {
        ShotOutcome::of(self.recorded(progress))
    }
}

impl ShotOutcome {
    fn of(mut attempt: Attempt) -> Option<Self> {
        let (mut damage, mut presses) = (BTreeMap::new(), Vec::new());
        let (mut end, mut reverses) = (None, false);
        attempt.play_out(|attempt| {
            for event in attempt.own_events() {
                if let Some((target, hp)) = event.harm().filter(|&(_, hp)| hp > 0) {
                    *damage.entry(target).or_default() += hp;
                }
                reverses |= event.is_reversal();
                end = Ending::of(event).map(|ending| (ending, *event)).or(end);
            }
            presses.extend(attempt.recorded_presses());
            true
        });
        let (ending, last) = end?;
        let (last_frame, last_at) = (last.frame, last.actor?.at);
        Some(Self { damage, ending, last_frame, last_at, presses, reverses })
    }

    pub fn hp(&self) -> u32 {
        self.damage.values().sum()
    }

    /// "27 hp", "27 hp to target 1" or "40 hp to 3 targets", in a world with this many targets.
    pub fn damage_words(&self, targets: usize) -> String {
        match (self.damage.first_key_value(), self.damage.len()) {
            (None, _) => "no damage".into(),
            (Some((_, hp)), _) if targets == 1 => format!("{hp} hp"),
            (Some((target, hp)), 1) => format!("{hp} hp to target {target}"),
            (_, harmed) => format!("{} hp to {harmed} targets", self.hp()),
        }
    }

    /// "drowns at 412"
    pub fn ending_words(&self) -> String {
        let how = match self.ending {
            Ending::Drowns => "drowns",
            Ending::Explodes(BlastCause::Space) => "is detonated",
            Ending::Explodes(BlastCause::Fuse) => "runs out of fuse",
            Ending::Explodes(BlastCause::Wall) => "hits a wall",
            Ending::Explodes(BlastCause::Target) => "hits a target",
        };
        format!("{how} at {}", self.last_frame)
    }

    /// Both; the ending alone, where there is nothing to hit.
    pub fn words(&self, targets: usize) -> String {
        match targets {
            0 => self.ending_words(),
            _ => format!("{}; {}", self.damage_words(targets), self.ending_words()),
        }
    }
}

impl Ending {
    fn of(event: &Event) -> Option<Self> {
        match event.what {
            EventKind::Drown => Some(Self::Drowns),
            EventKind::Explode { cause, tambourine: None } => Some(Self::Explodes(cause)),
            _ => None,
        }
    }
}

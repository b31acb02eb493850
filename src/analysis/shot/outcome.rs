//! How a shot ends, and what it has done by then.

use super::Shot;
use crate::analysis::Harm;
use crate::job::Progress;
use crate::sim::{BlastCause, Event, EventKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Drowns,
    Explodes(BlastCause),
}

/// For a herd, the ending is that of the last to go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShotOutcome {
    /// What the worms lose from the release until all has come to rest.
    pub harm: Harm,
    pub ending: Ending,
    pub last_frame: u32,
    /// The frames at which it takes a Space.
    pub presses: Vec<u32>,
    /// Whether one of them turns it round.
    pub reverses: bool,
}

impl Shot {
    /// What comes of the recorded inputs. `None` if the job is cancelled.
    pub fn outcome(&self, progress: &Progress) -> Option<ShotOutcome> {
        ShotOutcome::of(self, progress)
    }
}

impl ShotOutcome {
    /// Plays the shot as it is recorded. `None` if the job is cancelled.
    fn of(shot: &Shot, progress: &Progress) -> Option<Self> {
        let id = shot.id();
        let mut herd = vec![id];
        let mut presses = Vec::new();
        let mut reverses = false;
        let mut end = None;
        let rested = shot.recorded(progress).play_out(|world, events| {
            for event in events {
                let Some(animal) = event.animal() else { continue };
                let is_led = || world.animal(animal).is_some_and(|cow| cow.herd_leader() == id);
                if event.what == EventKind::Release && is_led() {
                    herd.push(animal);
                }
                if herd.contains(&animal) {
                    reverses |= event.is_reversal();
                    presses.extend(is_press(event).then_some(event.frame));
                    end = Ending::of(event).map(|ending| (ending, event.frame)).or(end);
                }
            }
            true
        });
        let (ending, last_frame) = end.filter(|_| !progress.is_cancelled())?;
        Some(Self {
            harm: Harm::between(shot.before().worms(), rested.worms()),
            ending,
            last_frame,
            presses,
            reverses,
        })
    }

    /// "drowns at 412"
    pub fn ending_words(&self) -> String {
        let how = match self.ending {
            Ending::Drowns => "drowns",
            Ending::Explodes(BlastCause::Space) => "is detonated",
            Ending::Explodes(BlastCause::Fuse) => "runs out of fuse",
            Ending::Explodes(BlastCause::Wall) => "hits a wall",
            Ending::Explodes(BlastCause::Worm) => "hits a worm",
        };
        format!("{how} at frame {}", self.last_frame)
    }
}

/// Whether `event` is an animal's answer to Space.
fn is_press(event: &Event) -> bool {
    matches!(
        event.what,
        EventKind::Gas { pressed: Some(_) }
            | EventKind::Leap { pressed: Some(_) }
            | EventKind::Explode { cause: BlastCause::Space, .. }
    )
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

//! What saving records, so that a later run can be checked against it.

use std::fmt;

use super::{Replay, Run};
use crate::sim::{Digest, FRAMES_PER_SECOND};

/// A long replay gets its states further apart, so that the file stays small.
const MOST_STATES: usize = 512;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checksums {
    pub map: u64,
    /// Of the seed, the targets and the inputs.
    pub inputs: u64,
    /// Frames and the world's hash at each, in order.
    pub states: Vec<(u32, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Same { states: usize },
    InputsEdited,
    MapChanged,
    Differs { last_agreed: Option<u32>, frame: u32 },
}

impl Checksums {
    /// Runs the whole replay.
    pub fn of(replay: &Replay) -> Self {
        let (mut states, mut gap, mut due) = (Vec::new(), FRAMES_PER_SECOND, 0);
        let end = Run::watch(replay, replay.seed, |world, _| {
            if world.frame() >= due {
                if states.len() == MOST_STATES {
                    states = states.iter().copied().step_by(2).collect();
                    gap *= 2;
                }
                states.push((world.frame(), world.hash()));
                due = world.frame() + gap;
            }
        });
        states.push((end.frame(), end.hash()));
        states.dedup();
        Self { states, ..Self::without_states(replay) }
    }

    /// Runs nothing, for when there is no time to.
    pub fn without_states(replay: &Replay) -> Self {
        let mut digest = Digest::default();
        digest.words(&[replay.seed as i64, replay.targets.len() as i64]);
        for target in &replay.targets {
            digest.words(&[target.at().x.into(), target.at().y.into(), target.hp.into()]);
        }
        for input in replay.inputs.iter() {
            input.hash_into(&mut digest);
        }
        Self { map: replay.terrain.hash(), inputs: digest.finish(), states: Vec::new() }
    }

    pub fn verify(&self, replay: &Replay) -> Verdict {
        let now = Self::without_states(replay);
        if now.map != self.map {
            return Verdict::MapChanged;
        } else if now.inputs != self.inputs {
            return Verdict::InputsEdited;
        }
        let (mut run, mut last_agreed) = (Run::start(replay, &mut Vec::new()), None);
        for &(frame, hash) in &self.states {
            run.advance_to(&replay.inputs, frame);
            if run.world.hash() != hash {
                return Verdict::Differs { last_agreed, frame };
            }
            last_agreed = Some(frame);
        }
        Verdict::Same { states: self.states.len() }
    }
}

impl Verdict {
    pub const fn passes(self) -> bool {
        matches!(self, Self::Same { .. } | Self::InputsEdited)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Same { states } => write!(
                f,
                "it plays as it was saved ({} checked)",
                crate::file::count(states, "state")
            ),
            Self::InputsEdited => {
                f.write_str("the inputs, seed or targets were edited by hand since it was saved")
            }
            Self::MapChanged => f.write_str("the map has changed since this replay was saved"),
            Self::Differs { last_agreed: None, frame } => {
                write!(f, "the simulation differs from frame {frame}")
            }
            Self::Differs { last_agreed: Some(agreed), frame } => {
                write!(
                    f,
                    "the simulation differs from frame {frame} (it last agreed at frame {agreed})"
                )
            }
        }
    }
}

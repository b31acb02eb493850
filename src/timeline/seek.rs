//! The frame on show, and the cheapest way from it to another.

use super::index::Index;
use crate::replay::Run;
use crate::sim::{Input, World};

/// A step back has to simulate up from a snapshot. Keeping this many of the frames passed on the
/// way makes the next steps back free, so that on average each costs one tick, as a step on does.
const FRAMES_KEPT: u32 = 64;

pub struct Playhead {
    current: Run,
    /// Earlier frames, the nearest last.
    behind: Vec<Run>,
}

impl Playhead {
    pub fn new(current: Run) -> Self {
        Self { current, behind: Vec::new() }
    }

    pub fn world(&self) -> &World {
        &self.current.world
    }

    pub fn seek(&mut self, index: &Index, inputs: &[Input], frame: u32) {
        let from = self.current.frame();
        if frame >= from {
            if frame - from > 1 && index.nearest(frame).frame() > from {
                *self = Self::new(index.nearest(frame).clone());
            }
            return self.current.advance_to(inputs, frame);
        }

        while let Some(kept) = self.behind.pop() {
            if kept.frame() == frame {
                self.current = kept;
                return;
            }
        }
        self.current = index.nearest(frame).clone();
        if from - frame < FRAMES_KEPT {
            self.current.advance_to(inputs, frame.saturating_sub(FRAMES_KEPT));
            let mut events = Vec::new();
            while self.current.frame() < frame {
                self.behind.push(self.current.clone());
                self.current.step(inputs, self.current.frame() + 1, &mut events);
            }
        }
        self.current.advance_to(inputs, frame);
    }
}

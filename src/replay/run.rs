//! A world working its way through a list of inputs.

use super::{List, Replay};
use crate::sim::{Event, Input, World};

/// Every call must be given the same inputs, at least up to the frame reached.
#[derive(Clone, Debug)]
pub struct Run {
    pub world: World,
    next_input: usize,
}

impl Run {
    /// Frame 0 of `replay`.
    pub fn start(replay: &Replay, events: &mut Vec<Event>) -> Self {
        Self::start_with(replay, replay.seed, &replay.inputs, events)
    }

    /// Frame 0 of `replay`, had it this seed and these inputs.
    pub fn start_with(
        replay: &Replay,
        seed: u64,
        inputs: &List<Input>,
        events: &mut Vec<Event>,
    ) -> Self {
        Self::resume(replay.world(seed), inputs, events)
    }

    /// Goes on from `world` with `inputs`, none of which is before its frame or has acted yet.
    pub fn resume(world: World, inputs: &List<Input>, events: &mut Vec<Event>) -> Self {
        let mut run = Self { world, next_input: 0 };
        run.apply_due(inputs, events);
        run
    }

    pub fn frame(&self) -> u32 {
        self.world.frame()
    }

    pub fn inputs_applied(&self) -> usize {
        self.next_input
    }

    pub fn is_over(&self, inputs: &List<Input>) -> bool {
        self.next_input >= inputs.len() && self.world.is_still()
    }

    /// Goes to the next frame; or, if nothing moves, straight to the next input or to `limit`, which
    /// must lie ahead.
    pub fn step(&mut self, inputs: &List<Input>, limit: u32, events: &mut Vec<Event>) {
        if self.world.is_still() {
            self.world.rest_until(
                inputs.get(self.next_input).map_or(limit, |input| input.frame.min(limit)),
            );
        } else {
            self.world.tick(events);
        }
        self.apply_due(inputs, events);
    }

    pub fn advance_to(&mut self, inputs: &List<Input>, frame: u32) {
        let mut events = Vec::new();
        while self.frame() < frame {
            events.clear();
            self.step(inputs, frame, &mut events);
        }
    }

    /// Shows `visit` every frame of `replay` in which something can happen, with its events.
    pub fn play<E>(
        replay: &Replay,
        seed: u64,
        mut visit: impl FnMut(&World, &[Event]) -> Result<(), E>,
    ) -> Result<World, E> {
        let mut events = Vec::new();
        let mut run = Self::start_with(replay, seed, &replay.inputs, &mut events);
        visit(&run.world, &events)?;
        while !run.is_over(&replay.inputs) {
            events.clear();
            run.step(&replay.inputs, u32::MAX, &mut events);
            visit(&run.world, &events)?;
        }
        Ok(run.world)
    }

    /// Like [`Self::play`], for a visitor that cannot fail.
    pub fn watch(replay: &Replay, seed: u64, mut visit: impl FnMut(&World, &[Event])) -> World {
        let Ok(end) = Self::play(replay, seed, |world, events| {
            visit(world, events);
            Ok::<(), std::convert::Infallible>(())
        });
        end
    }

    fn apply_due(&mut self, inputs: &List<Input>, events: &mut Vec<Event>) {
        while let Some(input) =
            inputs.get(self.next_input).filter(|input| input.frame == self.world.frame())
        {
            self.world.apply(&input.action, events);
            self.next_input += 1;
        }
    }
}

//! One person's place on a timeline, and the cheapest way from it to another frame.

use std::sync::Arc;

use super::Timeline;
use super::index::INPUT_TICKS;
use crate::job::Progress;
use crate::replay::Run;
use crate::sim::{Action, Input, World};

/// A step back has to simulate up from a snapshot. Keeping this many of the frames passed on the
/// way makes the next steps back free, so that on average each costs one tick, as a step on does.
const FRAMES_KEPT: u32 = 64;
/// About a millisecond.
const QUICK_TICKS: usize = 5000;

#[derive(Clone)]
pub struct Playhead {
    timeline: Timeline,
    current: Arc<Run>,
    /// Earlier frames, the nearest last.
    behind: Vec<Arc<Run>>,
}

/// What a tick of `world` costs, in animals' ticks.
fn weight(world: &World) -> usize {
    // The next blast may wake some of the worms that are at rest.
    let bodies = world.bodies_awake() + world.worms().len() / 16;
    1 + world.animals().len() + bodies + world.puffs().len() / 16
}

/// What `input` may cost, in animals' ticks.
fn input_weight(input: &Input) -> usize {
    const POINT_TICKS: usize = 20;
    match &input.action {
        Action::Paint(stroke) => INPUT_TICKS.max(stroke.path.len() * POINT_TICKS),
        Action::Release(_) | Action::Space => INPUT_TICKS,
    }
}

impl Playhead {
    pub fn new(timeline: Timeline, frame: u32) -> Self {
        Self { current: timeline.run_at(frame).into(), timeline, behind: Vec::new() }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    /// See [`Timeline::for_job`].
    pub fn for_job(&self, progress: &Progress) -> Self {
        let timeline = self.timeline.for_job(progress);
        Self { timeline, current: Arc::clone(&self.current), behind: Vec::new() }
    }

    pub fn world(&self) -> &World {
        &self.current.world
    }

    pub fn frame(&self) -> u32 {
        self.current.frame()
    }

    /// Any frame will do: past the end the world is at rest.
    pub fn seek(&mut self, frame: u32) -> &World {
        self.seek_on(&self.timeline.clone(), frame);
        self.world()
    }

    /// Whether [`Self::move_to`] has too little to do to be worth a job.
    pub fn is_quick_to(&self, timeline: &Timeline, frame: u32) -> bool {
        if self.kept(timeline, frame).is_some() {
            return true;
        }
        self.start_for(timeline, frame).is_some_and(|start| {
            let inputs = start.inputs_applied()..timeline.inputs_up_to(frame);
            if inputs.len() * INPUT_TICKS > QUICK_TICKS {
                return false;
            }
            let is_at_rest = inputs.is_empty() && start.world.is_still();
            let input_ticks: usize = timeline.inputs().range(inputs).map(input_weight).sum();
            let ticks = if is_at_rest { 0 } else { (frame - start.frame()) as usize };
            ticks * weight(&start.world) + input_ticks <= QUICK_TICKS
        })
    }

    /// Moves to a frame of any timeline. With a job's `progress`, it can be called off.
    pub fn move_to(&mut self, timeline: &Timeline, frame: u32, progress: &Progress) {
        self.seek_on(&timeline.for_job(progress), frame);
        self.timeline = timeline.clone();
    }

    fn kept(&self, timeline: &Timeline, frame: u32) -> Option<usize> {
        let is_ours = timeline.revision == self.timeline.revision;
        self.behind.iter().rposition(|run| run.frame() == frame).filter(|_| is_ours)
    }

    fn start_for(&self, timeline: &Timeline, frame: u32) -> Option<Arc<Run>> {
        let is_on_the_way = timeline.revision == self.timeline.revision && self.frame() <= frame;
        let own = is_on_the_way.then(|| Arc::clone(&self.current));
        timeline.index.known_before(frame).into_iter().chain(own).max_by_key(|run| run.frame())
    }

    fn seek_on(&mut self, timeline: &Timeline, frame: u32) {
        if let Some(kept) = self.kept(timeline, frame) {
            self.current = Arc::clone(&self.behind[kept]);
            self.behind.truncate(kept);
            return;
        }
        if !self.is_quick_to(timeline, frame) {
            timeline.index_to(frame);
        }
        let is_step_back = self.frame().checked_sub(frame + 1).is_some_and(|by| by < FRAMES_KEPT);
        let start = self.start_for(timeline, frame);
        self.current = start.unwrap_or_else(|| timeline.index.nearest(&timeline.replay, frame));
        self.behind.clear();
        if is_step_back {
            // A crowd's frames are large, so fewer of them are kept.
            let kept = FRAMES_KEPT / (1 + weight(self.world()) as u32 / 256);
            for earlier in frame.saturating_sub(kept).max(self.frame())..frame {
                self.advance(timeline, earlier);
                self.behind.push(Arc::clone(&self.current));
            }
        }
        self.advance(timeline, frame);
    }

    fn advance(&mut self, timeline: &Timeline, frame: u32) {
        if self.frame() < frame {
            timeline.advance(Arc::make_mut(&mut self.current), frame);
        }
    }
}

//! Finding a chance to turn the aimed animal round, from its own spot or from ground near it.

use crate::analysis::{Reach, SpaceWindow, footing};
use crate::job::{Answering, Pace, Progress, Question};
use crate::sim::{Kind, Release, World};
use crate::tui::stage::{Moment, world_to_aim_in};

/// Spots are tried this far apart, out to this far from the aim.
const STEP_PX: i32 = 6;
const FURTHEST_PX: i32 = 900;
/// A person can hit a window of this many frames.
const EASY_FRAMES: usize = 8;

pub fn can_turn(kind: Kind) -> bool {
    matches!(kind, Kind::Skunk | Kind::Mole)
}

#[derive(Clone, PartialEq)]
pub struct TurnNear {
    pub moment: Moment,
    pub aim: Release,
}

#[derive(Clone, Copy)]
pub struct Turn {
    pub release: Release,
    /// A frame on which Space turns it round.
    pub frame: u32,
    frames: usize,
}

impl Turn {
    fn of(world: &World, release: Release) -> Option<Self> {
        let window = SpaceWindow::reversals_of(world, release).into_iter().next()?;
        Some(Self { release, frame: *window.start(), frames: window.count() })
    }

    /// Moves to the first of the frames on which turning scores most.
    fn at_its_best(self, world: &World, progress: &Progress) -> Option<Self> {
        if world.worms().is_empty() {
            return Some(self);
        }
        let window = SpaceWindow::aimed(world, self.release, progress)?;
        let prospects = window.prospects(progress);
        let score = |frame: &u32| {
            let score = prospects.get((frame - window.first_frame) as usize)?.score;
            Some((!score.hurts_own(), score))
        };
        let frame = window.reversals().into_iter().flatten().rev().max_by_key(score)?;
        Some(Self { frame, ..self })
    }
}

impl Question for TurnNear {
    type Answer = Option<Turn>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let world = &world_to_aim_in(&self.moment, job.progress);
        self.find(world, job.progress)?.at_its_best(world, job.progress)
    }
}

impl TurnNear {
    /// The aim's own turn; or else the nearest easy one; or else the widest.
    fn find(&self, world: &World, progress: &Progress) -> Option<Turn> {
        if let Some(own) = Turn::of(world, self.aim) {
            return Some(own);
        }
        let reach = Reach::in_a_turn(world, progress);
        let is_in_reach = |at: &_| reach.as_ref().is_none_or(|it| it.seconds_to(*at).is_some());
        let offsets = (0..FURTHEST_PX / STEP_PX).flat_map(|step| [step, -step - 1]);
        let beside = offsets.map(|step| self.aim.at.moved(step * STEP_PX, 0));
        let spots = beside.filter_map(|near| footing::nearest(world.terrain(), near));
        let mut widest: Option<Turn> = None;
        for at in spots.filter(is_in_reach) {
            for facing in [self.aim.facing, self.aim.facing.reversed()] {
                let turn = Turn::of(world, Release { at, facing, ..self.aim });
                widest = turn.into_iter().chain(widest).max_by_key(|turn| turn.frames);
            }
            progress.wait_for_turn();
            if progress.is_cancelled() || widest.is_some_and(|it| it.frames >= EASY_FRAMES) {
                break;
            }
        }
        widest
    }
}

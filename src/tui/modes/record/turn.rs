//! Finding a chance to turn the aimed animal round, from its own spot or from ground near it.

use std::ops::RangeInclusive;

use crate::analysis::{Reach, Score, SpaceWindow, footing, play_to_rest};
use crate::job::{Answering, Pace, Progress, Question};
use crate::replay::{List, Run};
use crate::sim::{Action, EventKind, FRAMES_PER_SECOND, Input, Kind, Release, World};
use crate::tui::stage::{Moment, world_to_aim_in};

/// Spots are tried this far apart, out to this far from the aim.
const STEP_PX: i32 = 6;
const FURTHEST_PX: i32 = 900;
/// A person can hit a window of this many frames.
const EASY_FRAMES: usize = 8;
/// A narrower window than this is a last resort.
const FEWEST_FRAMES: usize = 5;
/// A window that opens later than this after the release is a long wait.
const EARLY_FRAMES: u32 = 4 * FRAMES_PER_SECOND;
/// What comes of a turn is followed for this long.
const SEQUEL_FRAMES: u32 = 3 * FRAMES_PER_SECOND;
/// How many frames of a window, after its first, are tried for a hit.
const MOST_LATER_PRESSES: usize = 4;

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
    last_frame: u32,
    merit: Merit,
}

/// The fields are in order of weight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    can_be_hit: bool,
    sequel: Sequel,
    is_early: bool,
    /// A mole's turn should take it to an enemy, if there is one. A skunk can still be steered.
    finds_its_mark: bool,
    /// The window's width, up to an easy one.
    frames: usize,
}

/// What comes of a turn, from the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sequel {
    /// It goes straight into the water, or hurts our side.
    Wasted,
    /// It reaches land first.
    SoonDrowns,
    Useful,
}

impl Merit {
    const BEST: Self = Self {
        can_be_hit: true,
        sequel: Sequel::Useful,
        is_early: true,
        finds_its_mark: true,
        frames: EASY_FRAMES,
    };
}

impl Sequel {
    /// Also returns whether the turn scores.
    fn of(world: &World, release: Release, pressed: u32, progress: &Progress) -> (Self, bool) {
        let inputs = List::from(vec![
            Input { frame: world.frame(), action: Action::Release(world.by_me(release)) },
            Input { frame: pressed, action: Action::Space },
        ]);
        let mut has_landed = false;
        let mut has_drowned = false;
        let run = Run::resume(world.clone(), &inputs, &mut Vec::new());
        let end = play_to_rest(run, &inputs, progress, |now, events| {
            let own = events.iter().filter(|event| event.animal() == Some(world.released()));
            for event in own.filter(|event| event.frame > pressed) {
                has_landed |= matches!(event.what, EventKind::Land { .. } | EventKind::Dig);
                has_drowned |= event.what == EventKind::Drown;
            }
            now.frame() < pressed + SEQUEL_FRAMES
        });
        let score = Score::between(world.worms(), end.worms());
        let sequel = match (has_drowned, has_landed) {
            _ if score.hurts_own() => Self::Wasted,
            _ if score.points > 0 => Self::Useful,
            (false, _) => Self::Useful,
            (true, true) => Self::SoonDrowns,
            (true, false) => Self::Wasted,
        };
        (sequel, score.points > 0)
    }
}

impl Turn {
    /// The best of that release's chances to turn; of equals, the first.
    fn of(world: &World, release: Release, progress: &Progress) -> Option<Self> {
        let has_an_enemy = world.worms().iter().any(|worm| worm.is_living_enemy());
        let needs_a_mark = release.kind == Kind::Mole && has_an_enemy;
        let turn = |window: RangeInclusive<u32>| {
            let (frame, last_frame) = window.clone().into_inner();
            let frames = window.clone().count();
            let can_be_hit = frames >= FEWEST_FRAMES;
            let is_early = frame <= world.frame() + EARLY_FRAMES;
            let merit_of = |pressed| {
                let (sequel, scores) = Sequel::of(world, release, pressed, progress);
                let finds_its_mark = scores || !needs_a_mark;
                let frames = frames.min(EASY_FRAMES);
                Merit { can_be_hit, sequel, is_early, finds_its_mark, frames }
            };
            let mut merit = merit_of(frame);
            // A later press sends a mole elsewhere, so a few more of a good window's are tried.
            if !merit.finds_its_mark && can_be_hit && is_early {
                let later = window.step_by(FEWEST_FRAMES).skip(1).take(MOST_LATER_PRESSES);
                let is_a_hit = |it: &Merit| it.finds_its_mark && it.sequel == Sequel::Useful;
                merit = later.map(merit_of).find(is_a_hit).unwrap_or(merit);
            }
            Self { release, frame, last_frame, merit }
        };
        let windows = SpaceWindow::reversals_of(world, release);
        windows.into_iter().rev().map(turn).max_by_key(|turn| turn.merit)
    }

    /// Moves to the first of the frames on which turning scores most.
    fn at_its_best(self, world: &World, progress: &Progress) -> Option<Self> {
        if world.worms().is_empty() {
            return Some(self);
        }
        let window = SpaceWindow::aimed(world, self.release, progress)?;
        let prospects = window.prospects(progress);
        let score = |frame: &u32| {
            let score = *prospects.get((frame - window.first_frame) as usize)?;
            Some((!score.hurts_own(), score))
        };
        let frame = (self.frame..=self.last_frame).rev().max_by_key(score)?;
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
    /// The nearest turn that is wide, early and useful; or else the one that comes closest to that.
    fn find(&self, world: &World, progress: &Progress) -> Option<Turn> {
        let is_the_best = |turn: Option<Turn>| turn.is_some_and(|turn| turn.merit == Merit::BEST);
        let mut best = Turn::of(world, self.aim, progress);
        if is_the_best(best) {
            return best;
        }
        let reach = Reach::in_a_turn(world, progress);
        let is_in_reach = |at: &_| reach.as_ref().is_none_or(|it| it.seconds_to(*at).is_some());
        let offsets = (0..FURTHEST_PX / STEP_PX).flat_map(|step| [step, -step - 1]);
        let beside = offsets.map(|step| self.aim.at.moved(step * STEP_PX, 0));
        let spots = beside.filter_map(|near| footing::nearest(world.terrain(), near));
        for at in spots.filter(is_in_reach) {
            for facing in [self.aim.facing, self.aim.facing.reversed()] {
                let turn = Turn::of(world, Release { at, facing, ..self.aim }, progress);
                best = turn.into_iter().chain(best).max_by_key(|turn| turn.merit);
            }
            progress.wait_for_turn();
            if progress.is_cancelled() || is_the_best(best) {
                break;
            }
        }
        best
    }
}

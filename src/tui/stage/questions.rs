//! What the viewer asks the simulation about the frame on show.

use std::sync::Arc;

use super::featured::Featured;
use super::subjects::{Frames, Moment, ShortCut};
use crate::analysis::aftermath;
use crate::analysis::odds::Odds;
use crate::analysis::solve::Solution;
use crate::analysis::why::{self, Reason};
use crate::analysis::words::Names;
use crate::analysis::{
    Advice, Adviser, Effort, EventWindow, Paths, Rule, Score, Shot, ShotOutcome, SpaceOutcome,
    SpaceWindow, Spot, how_often,
};
use crate::job::{Answering, Pace, Progress, Question};
use crate::scene::{Route, Trails};
use crate::sim::{Action, Release, World};
use crate::timeline::Timeline;

#[derive(Clone, PartialEq)]
pub struct TrailsAround {
    pub moment: Moment,
    pub purpose: TrailsFor,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TrailsFor {
    Playing,
    Jumping,
    /// A ghost's trail is short, and no camera looks ahead along it.
    Ghost,
}

impl Question for TrailsAround {
    type Answer = Trails;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Trails>) -> Trails {
        let playhead = self.moment.for_job(job.progress);
        match self.purpose {
            TrailsFor::Playing => Trails::around(&playhead),
            TrailsFor::Jumping => Trails::after_a_jump(&playhead),
            TrailsFor::Ghost => Trails::behind(&playhead),
        }
    }

    fn is_quick(&self) -> bool {
        self.moment.is_small()
    }
}

#[derive(Clone, PartialEq)]
pub struct EventsAround(pub Moment);

impl Question for EventsAround {
    type Answer = Arc<EventWindow>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        EventWindow::around(&self.0.timeline().for_job(job.progress), self.0.frame()).into()
    }

    fn is_quick(&self) -> bool {
        self.0.is_small()
    }
}

/// The featured animal's whole life.
#[derive(Clone, PartialEq)]
pub struct StudyOf {
    pub frames: Frames,
    pub featured: Featured,
    /// Whether its route and its outcome are wanted too.
    pub is_detailed: bool,
    /// A frame at which the animal may be at hand, or from which it is aimed.
    pub near: ShortCut<Moment>,
}

#[derive(Default)]
pub struct Study {
    pub window: Option<Arc<SpaceWindow>>,
    pub route: Option<Route>,
    pub outcome: Option<ShotOutcome>,
}

impl Question for StudyOf {
    type Answer = Option<Study>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let progress = job.progress;
        let timeline = self.frames.for_job(progress);
        let world = self.near.0.world();
        let animal = match self.featured {
            Featured::Aimed(_, release) => {
                let world = &world_to_aim_in(&self.near.0, progress);
                return Some(Study {
                    window: SpaceWindow::aimed(world, release, progress).map(Arc::new),
                    route: Route::aimed(world, release, progress),
                    outcome: Shot::aimed(world, release).ok()?.out_of_the_crowd().outcome(progress),
                });
            }
            Featured::Animal(id) if world.animal(id).is_some() => world.animal(id)?.clone(),
            featured => {
                let (_, shot) = featured.resolve(&timeline, progress)?;
                timeline.peek(shot.frame()).animal(shot.id())?.clone()
            }
        };
        let window = Some(Arc::new(SpaceWindow::of(&timeline, &animal)));
        let mut study = Study { window, ..Study::default() };
        if self.is_detailed {
            study.route = Route::recorded(&timeline, &animal);
            study.outcome =
                Shot::sketch(&timeline, &animal).and_then(|shot| shot.outcome(progress));
        }
        Some(study)
    }

    fn is_quick(&self) -> bool {
        self.frames.is_small() && self.frames.replay().worms.is_empty()
    }
}

/// A rough window made exact, and then what each first Space in it goes on to do.
#[derive(Clone, PartialEq)]
pub struct LaneOf {
    pub frames: Frames,
    pub featured: Featured,
    pub window: ShortCut<Arc<SpaceWindow>>,
}

pub struct ScoredLane {
    pub window: Arc<SpaceWindow>,
    pub prospects: Option<Vec<Score>>,
}

impl Question for LaneOf {
    type Answer = ScoredLane;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let window = Arc::new(self.window.0.exact(job.progress));
        if !window.actor.kind.takes_two_presses() {
            return ScoredLane { window, prospects: None };
        }
        job.report(ScoredLane { window: Arc::clone(&window), prospects: None });
        ScoredLane { prospects: Some(window.prospects(job.progress)), window }
    }
}

/// Where the animals would go if Space were pressed now.
#[derive(Clone, PartialEq)]
pub struct IfSpace(pub Moment);

impl Question for IfSpace {
    type Answer = Paths;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, _: &Answering<Paths>) -> Paths {
        Paths::if_space(self.0.world())
    }

    fn is_quick(&self) -> bool {
        self.0.is_small()
    }
}

/// What detonating animal `id` now would score.
#[derive(Clone, PartialEq)]
pub struct BlastNow {
    pub moment: Moment,
    pub id: u32,
}

impl Question for BlastNow {
    type Answer = SpaceOutcome;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<SpaceOutcome>) -> SpaceOutcome {
        SpaceOutcome::scored(self.moment.world(), self.id, job.progress)
    }

    fn is_quick(&self) -> bool {
        self.moment.is_small()
    }
}

#[derive(Clone, PartialEq)]
pub struct WhyIt {
    pub moment: Moment,
    pub featured: Featured,
}

impl Question for WhyIt {
    /// The reason, with the frame that it is about.
    type Answer = Option<(u32, Reason)>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let world = self.moment.world();
        match self.featured {
            Featured::Aimed(_, release) => first_decision(world, release),
            Featured::Animal(id) => {
                let timeline = self.moment.timeline().for_job(job.progress);
                match world.animal(id) {
                    Some(animal) => why::latest(&timeline, world, animal),
                    None => aftermath::latest(&timeline, world),
                }
            }
            Featured::OfInput(_) => None,
        }
    }

    fn is_quick(&self) -> bool {
        self.moment.is_small()
    }
}

/// The first thing that will decide the way of an animal that is only being aimed.
fn first_decision(world: &World, release: Release) -> Option<(u32, Reason)> {
    let id = world.released();
    let mut world = world.clone();
    let mut events = Vec::new();
    world.apply(&Action::Release(release), &mut events);
    world = world.alone_with(id);
    while world.animal(id).is_some() {
        events.clear();
        world.tick(&mut events);
        let own = events.iter().filter(|event| event.animal() == Some(id));
        if let Some((event, reason)) = why::explain_frame(own, Names::of(world.worms())) {
            return Some((event.frame, reason));
        }
    }
    None
}

/// The featured animal's paths under other seeds.
#[derive(Clone, PartialEq)]
pub struct FanOf {
    pub frames: Frames,
    pub featured: Featured,
}

pub struct Fan {
    pub spots: Vec<Spot>,
    pub summary: String,
}

impl Question for FanOf {
    type Answer = Option<Fan>;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        /// Each seed is a run from frame 0, so a long replay gets fewer.
        const INPUTS_RUN: usize = 20_000;
        let (timeline, shot) = self.featured.resolve(&self.frames, job.progress)?;
        let seeds = (INPUTS_RUN / timeline.inputs().len().max(1)).clamp(12, 300);
        let is_featured = |animal: &crate::sim::Animal| animal.id == shot.id();
        let odds = Odds::of(timeline.replay(), seeds as u64, is_featured, job.progress);
        let names = Names::of(&timeline.replay().worms);
        let mut summary =
            format!("Hops vary. In {seeds} games, red is likeliest; purple is this one.");
        let hit = odds.worms.iter().enumerate().filter(|(_, worm)| worm.hits > 0);
        for (index, worm) in hit.take(3) {
            let often = how_often(odds.per_seed(worm.hits));
            summary += &format!(" It hits {} {often}.", names.worm(index));
        }
        Some(Fan { spots: odds.heat.spots(odds.seeds), summary })
    }
}

/// The index of the release that an aim in `world` takes the place of: the one on this very frame.
pub fn release_to_replace(timeline: &Timeline, world: &World) -> Option<usize> {
    let index = timeline.inputs_up_to(world.frame()).checked_sub(1)?;
    let input = &timeline.inputs()[index];
    (input.frame == world.frame() && matches!(input.action, Action::Release(_))).then_some(index)
}

/// The world that an aim at `moment` is released into.
pub fn world_to_aim_in(moment: &Moment, progress: &Progress) -> World {
    let replaced = release_to_replace(moment.timeline(), moment.world());
    let shot = replaced.and_then(|index| Shot::of_input(moment.timeline(), index, progress));
    shot.as_ref().map_or(moment.world(), Shot::before).clone()
}

/// The world before the release on this frame.
#[derive(Clone, PartialEq)]
pub struct BeforeRelease(pub Moment);

impl Question for BeforeRelease {
    type Answer = World;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<World>) -> World {
        world_to_aim_in(&self.0, job.progress)
    }

    fn is_quick(&self) -> bool {
        self.0.is_small()
    }
}

/// What an aim leads to.
#[derive(Clone, PartialEq)]
pub struct ForecastOf {
    pub moment: Moment,
    pub aim: Release,
}

/// Its parts come one after another, the quickest first.
#[derive(Clone)]
pub struct Forecast {
    pub advice: Advice,
    /// The frames on which someone presses under this seed who follows the advice exactly.
    pub advised_presses: Vec<u32>,
    /// The share of the seeds in which Space can turn the animal round.
    pub reversal_share: f64,
    /// The best Spaces under this seed, once they are known; within that, `None` if none gains.
    pub best: Option<Option<Arc<Solution>>>,
}

impl Question for ForecastOf {
    type Answer = Option<Forecast>;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let progress = job.progress;
        let world = world_to_aim_in(&self.moment, progress);
        let shot = Shot::aimed(&world, self.aim).ok()?.out_of_the_crowd();
        let adviser = Adviser::new(&world, Rule::SLIP_FRAMES, progress);
        let exactly = |advice: &Advice| advice.rule.presses(&shot, 0, 0, progress);
        let advice = adviser.advise(&shot, Effort::QUICK, Advice::FIRST_SEEDS);
        let mut forecast = Forecast {
            advised_presses: exactly(&advice),
            advice,
            reversal_share: shot.reversal_share(Advice::FIRST_SEEDS, progress),
            best: None,
        };
        job.report(Some(forecast.clone()));

        // Pairs of presses take long to solve, so their advice doesn't wait for that.
        let is_slow = self.aim.kind.takes_two_presses();
        forecast.best = match is_slow {
            true => shot.solve_roughly(progress).map(|solution| Some(Arc::new(solution))),
            false => Some(shot.solve(progress).map(Arc::new)),
        };
        job.report(Some(forecast.clone()));

        forecast.advice = adviser.advise(&shot, Effort::FULL, Advice::SEEDS);
        forecast.advised_presses = exactly(&forecast.advice);
        forecast.reversal_share = shot.reversal_share(Advice::SEEDS, progress);
        if is_slow {
            job.report(Some(forecast.clone()));
            forecast.best = Some(shot.solve(progress).map(Arc::new));
        }
        Some(forecast)
    }
}

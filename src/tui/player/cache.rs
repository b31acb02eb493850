//! What the simulation has been asked about the frame on show, kept until it no longer holds.

use std::sync::Arc;

use super::forecast::Forecast;
use super::{Featured, Memo, Player};
use crate::analysis::odds::Odds;
use crate::analysis::why::{self, Reason};
use crate::analysis::{
    EventWindow, Paths, Prospect, Shot, ShotOutcome, SpaceOutcome, SpaceWindow, Spot,
};
use crate::job::Progress;
use crate::scene::{ColourRole, Pen, Route, Trails, overlay};
use crate::sim::{Action, Blast, Release, SpaceEffect, World};
use crate::timeline::{Playhead, Timeline};

/// The fan tries this many seeds, and fewer on a long replay, since each is a run from frame 0.
const FAN_SEEDS: std::ops::RangeInclusive<usize> = 12..=300;
const FAN_INPUTS: usize = 20_000;

/// An input that isn't in the replay, whose result is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Imagined {
    #[default]
    Nothing,
    Space,
    Release(Release),
}

impl Imagined {
    /// Its path would only clutter a moving scene, or one that is being explained.
    pub fn space_if_paused(player: &Player) -> Self {
        if player.playback.is_playing() || player.scene.shows_why() {
            Self::Nothing
        } else {
            Self::Space
        }
    }
}

/// Every key starts with the timeline's revision.
#[derive(Default)]
pub struct AnalysisCache {
    /// These two hold for many frames, so their keys have the clock's stretch.
    trails: Memo<(u64, u64), Trails>,
    events: Memo<(u64, u64), (u64, Arc<EventWindow>)>,
    /// With whether the route and the outcome are wanted.
    study: Memo<(u64, Featured, bool), Study>,
    prospects: Memo<(u64, Featured), Vec<Prospect>>,
    /// By frame.
    if_space: Memo<(u64, u32), Paths>,
    /// By frame. It comes with the frame that it is about.
    reason: Memo<(u64, u32, Featured), Option<(u32, Reason)>>,
    fan: Memo<(u64, Featured), Fan>,
    pub forecast: Forecast,
}

/// Of the featured animal.
#[derive(Default)]
struct Study {
    window: Option<Arc<SpaceWindow>>,
    route: Option<Route>,
    outcome: Option<ShotOutcome>,
}

#[derive(Default)]
pub struct Fan {
    pub spots: Vec<Spot>,
    pub summary: String,
}

impl AnalysisCache {
    pub fn trails(&self, playhead: &Playhead) -> Option<&Paths> {
        self.trails.get().filter(|trails| trails.cover(playhead)).map(|trails| &trails.paths)
    }

    pub fn events(&self, playhead: &Playhead) -> Option<&Arc<EventWindow>> {
        self.events.get().filter(|it| covers(it, playhead)).map(|(_, events)| events)
    }

    pub fn window(&self) -> Option<&Arc<SpaceWindow>> {
        self.study.get()?.window.as_ref()
    }

    pub fn route(&self) -> Option<&Route> {
        self.study.get()?.route.as_ref()
    }

    pub fn outcome(&self) -> Option<&ShotOutcome> {
        self.study.get()?.outcome.as_ref()
    }

    pub fn prospects(&self) -> Option<&[Prospect]> {
        self.prospects.get().map(Vec::as_slice)
    }

    pub fn reason(&self) -> Option<&(u32, Reason)> {
        self.reason.get()?.as_ref()
    }

    pub fn fan(&self) -> Option<&Fan> {
        self.fan.get()
    }

    pub fn fan_percent(&self) -> Option<u64> {
        self.fan.percent()
    }

    /// Something that belongs on the screen hasn't come yet.
    pub fn is_behind(&self) -> bool {
        let about_the_frame = self.if_space.is_busy() || self.reason.is_busy();
        about_the_frame || self.trails.is_busy() || self.events.is_busy() || self.study.is_busy()
    }

    pub fn is_busy(&self) -> bool {
        self.is_behind()
            || self.prospects.is_busy()
            || self.fan.is_busy()
            || self.forecast.is_busy()
    }

    /// Returns whether anything has come.
    pub(super) fn poll(&mut self) -> bool {
        let quick =
            self.trails.poll() | self.events.poll() | self.study.poll() | self.if_space.poll();
        quick | self.reason.poll() | self.prospects.poll() | self.fan.poll() | self.forecast.poll()
    }
}

fn covers((revision, events): &(u64, Arc<EventWindow>), playhead: &Playhead) -> bool {
    *revision == playhead.timeline().revision() && events.covers(playhead.frame())
}

impl Player {
    /// Asks whatever the next screen needs, and waits a moment for it.
    pub fn update_analysis(&mut self) {
        self.update_ghosts();
        let mut cache = std::mem::take(&mut self.analysis);
        // What a playhead from before an edit would lead to is wrong, and not worth working out.
        if self.check_caught_up().is_ok() {
            self.ask_about_the_frame(&mut cache);
        } else {
            cache = AnalysisCache { trails: cache.trails, ..AnalysisCache::default() };
        }
        let patience = &mut self.patience;
        cache.trails.wait(patience);
        cache.events.wait(patience);
        cache.study.wait(patience);
        cache.if_space.wait(patience);
        cache.reason.wait(patience);
        if self.check_caught_up().is_ok() && !self.settings.hides_future {
            self.ask_about_other_tries(&mut cache);
        } else {
            (cache.prospects, cache.fan, cache.forecast) = Default::default();
        }
        self.analysis = cache;
    }

    fn ask_about_the_frame(&self, cache: &mut AnalysisCache) {
        let (playhead, focus, featured) = (self.playhead(), self.scene.focus, self.featured());
        let (revision, frame) = (playhead.timeline().revision(), playhead.frame());
        let stretch = (revision, self.playback.stretch());
        cache.events.renew(
            stretch,
            |it| covers(it, playhead),
            |_| {
                let timeline = playhead.timeline().clone();
                move |job: &Progress| {
                    (revision, EventWindow::around(&timeline.for_job(job), frame).into())
                }
            },
        );
        cache.trails.renew(
            stretch,
            |it| it.cover(playhead),
            |_| {
                let playhead = playhead.clone();
                move |job: &Progress| Trails::around(&playhead.for_job(job))
            },
        );

        let is_detailed = focus.route_from.is_some() || focus.aimed().is_some();
        cache.study.ask(featured.map(|it| (revision, it, is_detailed)), |&(_, featured, _)| {
            let playhead = playhead.clone();
            move |job: &Progress| {
                Study::of(featured, is_detailed, &playhead, job).unwrap_or_default()
            }
        });
        let steered = playhead.world().space_goes_to().filter(|animal| {
            focus.imagined == Imagined::Space
                && animal.space_effect() != Some(SpaceEffect::Detonate)
        });
        cache.if_space.ask(steered.map(|_| (revision, frame)), |_| {
            let playhead = playhead.clone();
            move |_: &Progress| Paths::if_space(playhead.world())
        });
        let explained = featured.filter(|it| matches!(it, Featured::Aimed(..)));
        let explained = explained.or(self.subject().map(|animal| Featured::Animal(animal.id)));
        let explained = explained.filter(|_| self.scene.shows_why());
        cache.reason.ask(explained.map(|it| (revision, frame, it)), |&(.., explained)| {
            let playhead = playhead.clone();
            move |job: &Progress| match (explained, playhead.world()) {
                (Featured::Aimed(_, release), world) => first_decision(world, release),
                (Featured::Animal(id), world) => {
                    why::latest(&playhead.timeline().for_job(job), world, world.animal(id)?)
                }
                (Featured::OfInput(_), _) => None,
            }
        });
    }

    /// None of these is waited for.
    fn ask_about_other_tries(&self, cache: &mut AnalysisCache) {
        let (timeline, has_targets) = (self.timeline(), !self.replay().targets.is_empty());
        let key = self.featured().map(|featured| (timeline.revision(), featured));
        let is_at_rest = !self.playback.is_playing();

        let has_two_presses = |window: &Arc<SpaceWindow>| {
            matches!(window.unpressed.first(), Some(SpaceOutcome::Gas | SpaceOutcome::Leap))
        };
        let window = cache.window().filter(|it| has_targets && has_two_presses(it)).cloned();
        let is_wanted =
            is_at_rest || self.playback.runs_past_end || cache.prospects.key() == key.as_ref();
        cache.prospects.ask(key.filter(|_| is_wanted && window.is_some()), |_| {
            self.rationed(move |job| window.map(|window| window.prospects(job)).unwrap_or_default())
        });
        cache.fan.ask(key.filter(|_| self.scene.shows_fan), |&(_, featured)| {
            let timeline = timeline.clone();
            self.rationed(move |job| Fan::of(featured, &timeline, job).unwrap_or_default())
        });
        let aimed = self.scene.focus.aimed().filter(|_| is_at_rest && !self.sharing.is_following());
        cache.forecast.update(aimed, self);
    }

    /// Other seeds, the future, and what Space would bring.
    pub(super) fn draw_possibilities(&self, pen: &mut Pen) {
        let (world, focus, cache) = (self.world(), self.scene.focus, &self.analysis);
        if self.settings.hides_future {
            return;
        }
        if let Some(fan) = cache.fan() {
            overlay::heat(pen, &fan.spots);
            return cache
                .window()
                .into_iter()
                .for_each(|it| pen.path(&it.points, ColourRole::Prevented));
        }
        if let Some(paths) = cache.if_space.get() {
            overlay::what_if(pen, paths);
        }
        let detonates =
            world.space_goes_to().filter(|it| it.space_effect() == Some(SpaceEffect::Detonate));
        if let Some(animal) =
            detonates.filter(|_| focus.imagined == Imagined::Space && self.playback.runs_past_end)
        {
            overlay::crater(pen, &Blast::of(animal));
        }
        if let Some(route) =
            cache.route().filter(|_| focus.route_from.is_some() || focus.aimed().is_some())
        {
            let best = cache.forecast.best().flatten();
            let best = best
                .and_then(|it| Some((it.presses.last()?.frame, format!("Space: {} hp", it.hp))));
            let mark = best.as_ref().map(|(frame, words)| (*frame, words.as_str()));
            route.draw(pen, focus.route_from.unwrap_or(0), mark);
        }
    }
}

impl Study {
    fn of(
        featured: Featured,
        is_detailed: bool,
        playhead: &Playhead,
        job: &Progress,
    ) -> Option<Self> {
        let (timeline, world) = (playhead.timeline().for_job(job), playhead.world());
        let animal = match featured {
            Featured::Aimed(_, release) => {
                return Some(Self {
                    window: SpaceWindow::aimed(world, release).map(Arc::new),
                    route: Route::aimed(world, release, job),
                    outcome: Shot::aimed(world, release).ok()?.out_of_the_crowd().outcome(job),
                });
            }
            Featured::Animal(id) if world.animal(id).is_some() => world.animal(id)?.clone(),
            _ => {
                let (_, shot) = featured.resolve(&timeline, job)?;
                timeline.peek(shot.frame()).animal(shot.id())?.clone()
            }
        };
        let mut study =
            Self { window: Some(SpaceWindow::of(&timeline, &animal).into()), ..Self::default() };
        if is_detailed {
            study.route = Route::recorded(&timeline, &animal);
            study.outcome = Shot::sketch(&timeline, &animal).and_then(|shot| shot.outcome(job));
        }
        Some(study)
    }
}

impl Fan {
    fn of(featured: Featured, timeline: &Timeline, job: &Progress) -> Option<Self> {
        let (timeline, shot) = featured.resolve(timeline, job)?;
        let seeds = (FAN_INPUTS / timeline.inputs().len().max(1))
            .clamp(*FAN_SEEDS.start(), *FAN_SEEDS.end());
        let odds = Odds::of(timeline.replay(), seeds as u64, |animal| animal.id == shot.id(), job);
        let hits = odds.targets.iter().enumerate().take(6).map(|(index, target)| {
            let start = if index == 0 { "; target" } else { "," };
            format!("{start} {index} hit {:.0}%", 100.0 * odds.per_seed(target.hits))
        });
        let hits: String = hits.collect();
        let presses =
            if matches!(featured, Featured::Aimed(..)) { "left alone" } else { "same Spaces" };
        let summary = format!("{seeds} seeds, {presses}: red is likeliest, purple this one{hits}.");
        Some(Self { spots: odds.heat.spots(odds.seeds), summary })
    }
}

/// The first thing that will decide the way of an animal that is only being aimed.
fn first_decision(world: &World, release: Release) -> Option<(u32, Reason)> {
    let (id, mut world, mut events) = (world.released(), world.clone(), Vec::new());
    world.apply(&Action::Release(release), &mut events);
    world = world.alone_with(id);
    while world.animal(id).is_some() {
        events.clear();
        world.tick(&mut events);
        if let Some((event, reason)) =
            why::of_frame(events.iter().filter(|it| it.animal() == Some(id)))
        {
            return Some((event.frame, reason));
        }
    }
    None
}

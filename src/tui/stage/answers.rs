//! The answers that the screen shows, and when each is asked for.

use std::sync::Arc;

use super::clock::SeekEpoch;
use super::featured::Featured;
use super::questions::{
    BeforeRelease, BlastNow, EventsAround, Fan, FanOf, Forecast, ForecastOf, IfSpace, LaneOf,
    Study, StudyOf, TrailsAround, TrailsFor, WhyIt, release_to_replace,
};
use super::subjects::{Frames, Moment, ShortCut};
use super::{Focus, Imagined, Playback};
use crate::analysis::why::Reason;
use crate::analysis::{EventWindow, Paths, Score, ShotOutcome, SpaceOutcome, SpaceWindow};
use crate::job::{Asker, Query, Question};
use crate::scene::Route;
use crate::sim::{SpaceEffect, World};
use crate::timeline::Playhead;

/// A move of more than this many frames from the last trails is a jump, and not a run of steps.
const JUMP_FRAMES: u32 = 500;

#[derive(Default)]
pub struct Answers {
    trails: Lasting<TrailsAround>,
    events: Lasting<EventsAround>,
    study: Query<StudyOf>,
    if_space: Query<IfSpace>,
    blast: Query<BlastNow>,
    before_release: Query<BeforeRelease>,
    reason: Query<WhyIt>,
    lane: Query<LaneOf>,
    fan: Query<FanOf>,
    forecast: Query<ForecastOf>,
}

/// What the next screen is about.
pub struct Wanted {
    pub focus: Focus,
    pub featured: Option<Featured>,
    /// The animal that `w` explains, if that is on.
    pub explained: Option<Featured>,
    pub shows_fan: bool,
    pub shows_future: bool,
    /// A follower sees the host's aim, but doesn't work its odds out again.
    pub is_following: bool,
}

/// A query whose answer holds for many frames round the one that was asked about.
pub struct Lasting<Q: Question> {
    query: Query<Q>,
    /// The timeline's revision and the clock's epoch, when it was asked.
    asked_in: Option<(u64, SeekEpoch)>,
}

impl<Q: Question> Default for Lasting<Q> {
    fn default() -> Self {
        Self { query: Query::default(), asked_in: None }
    }
}

impl<Q: Question> Lasting<Q> {
    /// Asks again once the answer no longer holds. While the clock only runs on, a job that is
    /// under way is left to finish, or playing would starve it.
    pub fn renew(
        &mut self,
        question: Q,
        holds: impl FnOnce(&Q::Answer) -> bool,
        now_in: (u64, SeekEpoch),
        asker: &Asker,
    ) {
        self.query.poll();
        let is_under_way = self.query.is_busy() && self.asked_in == Some(now_in);
        if !is_under_way && !self.query.get().is_some_and(holds) {
            self.asked_in = Some(now_in);
            self.query.ask(Some(question), asker);
        }
    }

    pub fn wait(&mut self, asker: &Asker) {
        self.query.wait(asker);
    }

    pub fn get(&self) -> Option<&Q::Answer> {
        self.query.get()
    }
}

impl Answers {
    pub fn trails(&self, playhead: &Playhead) -> Option<&Paths> {
        self.trails.get().filter(|trails| trails.cover(playhead)).map(|trails| &trails.paths)
    }

    pub fn events(&self, playhead: &Playhead) -> Option<&Arc<EventWindow>> {
        let asked = self.events.query.question()?.0.timeline();
        let is_same_timeline = asked.revision() == playhead.timeline().revision();
        self.events.get().filter(|events| is_same_timeline && events.covers(playhead.frame()))
    }

    fn study(&self) -> Option<&Study> {
        self.study.get()?.as_ref()
    }

    pub fn window(&self) -> Option<&Arc<SpaceWindow>> {
        let rough = self.study()?.window.as_ref()?;
        Some(self.lane.get().map_or(rough, |lane| &lane.window))
    }

    /// What Space would do now to animal `id` of `world`, which is the one on show.
    pub fn space_outcome(&self, world: &World, id: u32) -> SpaceOutcome {
        let unscored = SpaceOutcome::unscored(self.before_release().unwrap_or(world), id);
        if !matches!(unscored, SpaceOutcome::Detonate { .. }) {
            return unscored;
        }
        self.blast_in_window(world, id).or(self.blast.get().copied()).unwrap_or(unscored)
    }

    fn blast_in_window(&self, world: &World, id: u32) -> Option<SpaceOutcome> {
        let outcome = self.window()?.exact_outcome(id, world.frame());
        outcome.filter(|outcome| matches!(outcome, SpaceOutcome::Detonate { .. }))
    }

    pub fn route(&self) -> Option<&Route> {
        self.study()?.route.as_ref()
    }

    pub fn outcome(&self) -> Option<&ShotOutcome> {
        self.study()?.outcome.as_ref()
    }

    /// The world to draw in place of the one on show, while its release is being reconsidered.
    pub fn before_release(&self) -> Option<&World> {
        self.before_release.get()
    }

    pub fn if_space(&self) -> Option<&Paths> {
        self.if_space.get()
    }

    pub fn prospects(&self) -> Option<&[Score]> {
        self.lane.get()?.prospects.as_deref()
    }

    /// The reason, with the frame that it is about.
    pub fn reason(&self) -> Option<&(u32, Reason)> {
        self.reason.get()?.as_ref()
    }

    pub fn fan(&self) -> Option<&Fan> {
        self.fan.get()?.as_ref()
    }

    pub fn fan_percent(&self) -> Option<u64> {
        self.fan.percent()
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.forecast.get()?.as_ref()
    }

    pub fn is_forecasting(&self) -> bool {
        self.forecast.is_busy()
    }

    /// Something that belongs on the screen hasn't come yet.
    pub fn is_behind(&self) -> bool {
        self.trails.query.is_busy()
            || self.events.query.is_busy()
            || self.study.is_busy()
            || self.if_space.is_busy()
            || self.blast.is_busy()
            || self.before_release.is_busy()
            || self.reason.is_busy()
    }

    /// Asks whatever the next screen needs, and waits a moment for it.
    pub fn update(&mut self, playback: &Playback, wanted: &Wanted, asker: &Asker) {
        // What a playhead from before an edit would lead to is wrong, and not worth working out.
        if playback.is_outdated() {
            *self = Self { trails: std::mem::take(&mut self.trails), ..Self::default() };
            return;
        }
        // Another animal's lane would take every core from the answers that are waited for.
        if self.lane.question().is_some_and(|lane| Some(lane.featured) != wanted.featured) {
            self.lane = Query::default();
        }
        self.ask_about_the_frame(playback, wanted, asker);
        self.trails.wait(asker);
        self.events.wait(asker);
        self.study.wait(asker);
        self.if_space.wait(asker);
        self.blast.wait(asker);
        self.before_release.wait(asker);
        self.reason.wait(asker);
        self.ask_about_other_tries(playback, wanted, asker);
    }

    fn ask_about_the_frame(&mut self, playback: &Playback, wanted: &Wanted, asker: &Asker) {
        let playhead = playback.playhead();
        let moment = Moment::of(playhead);
        let now_in = (playhead.timeline().revision(), playback.clock().epoch());
        let last_asked = self.trails.query.question().map(|asked| asked.moment.frame());
        let has_jumped = last_asked.is_some_and(|last| last.abs_diff(moment.frame()) > JUMP_FRAMES);
        let is_jumping = has_jumped && !playback.is_playing();
        let purpose = if is_jumping { TrailsFor::Jumping } else { TrailsFor::Playing };
        let trails = TrailsAround { moment: moment.clone(), purpose };
        self.trails.renew(trails, |trails| trails.cover(playhead), now_in, asker);
        self.events.query.poll();
        let has_events = self.events(playhead).is_some();
        self.events.renew(EventsAround(moment.clone()), |_| has_events, now_in, asker);

        let study = wanted.featured.map(|featured| StudyOf {
            frames: Frames::of(playhead.timeline()),
            featured,
            is_detailed: wanted.focus.shows_route(),
            near: ShortCut(moment.clone()),
        });
        self.study.ask(study, asker);

        let hides_release = wanted.focus.hides_release
            && !playback.is_playing()
            && release_to_replace(playhead.timeline(), playhead.world()).is_some();
        self.before_release.ask(hides_release.then(|| BeforeRelease(moment.clone())), asker);
        self.ask_about_space(playback, wanted, asker);
        self.reason.ask(wanted.explained.map(|featured| WhyIt { moment, featured }), asker);
    }

    fn ask_about_space(&mut self, playback: &Playback, wanted: &Wanted, asker: &Asker) {
        let world = playback.world();
        let moment = Moment::of(playback.playhead());
        let animal = world.space_goes_to();
        let detonated = animal.filter(|it| it.space_effect() == Some(SpaceEffect::Detonate));

        let would_move = animal.is_some() && detonated.is_none();
        let is_imagined = would_move && wanted.focus.imagined == Imagined::Space;
        self.if_space.ask(is_imagined.then(|| IfSpace(moment.clone())), asker);

        // A heavy replay plays on without a blast's score, until the lane has them all.
        let has_time = !playback.is_playing() || moment.is_small();
        let unscored = detonated.filter(|it| self.blast_in_window(world, it.id).is_none());
        let blast = unscored.filter(|_| has_time).map(|it| BlastNow { moment, id: it.id });
        self.blast.ask(blast, asker);
    }

    /// None of these is waited for.
    fn ask_about_other_tries(&mut self, playback: &Playback, wanted: &Wanted, asker: &Asker) {
        let frames = Frames::of(playback.timeline());
        let featured = wanted.featured.filter(|_| wanted.shows_future);
        let is_at_rest = !playback.is_playing();

        let has_worms = !frames.replay().worms.is_empty();
        let rough = self.study().and_then(|study| study.window.clone()).filter(|_| has_worms);
        let lane = featured.zip(rough).map(|(featured, window)| LaneOf {
            frames: frames.clone(),
            featured,
            window: ShortCut(window),
        });
        self.lane.ask(lane, asker);

        let fanned = featured.filter(|_| wanted.shows_fan);
        self.fan.ask(fanned.map(|featured| FanOf { frames, featured }), asker);

        let forecasts = wanted.shows_future && is_at_rest && !wanted.is_following;
        let aim = wanted.focus.aimed().filter(|_| forecasts);
        let forecast = aim.map(|aim| ForecastOf { moment: Moment::of(playback.playhead()), aim });
        self.forecast.ask(forecast, asker);
    }
}

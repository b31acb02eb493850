//! The survey that is on show, kept up with the land.

use crate::analysis::survey::{Fates, SurveySite, SurveyedGround, Surveyor};
use crate::job::{Answering, Asker, Pace, Query, Question};
use crate::scene::{SurveyMarks, View};
use crate::sim::{Facing, Kind, Point, Rect, State};

use super::Playback;
use super::subjects::ShortCut;

/// The first layer is for squares of this size, so that a small pan asks nothing new.
const SQUARE_PX: i32 = 2048;

/// Whom a survey is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Walker {
    pub kind: Kind,
    pub facing: Facing,
}

/// All that any part of a survey depends on.
#[derive(Clone, PartialEq)]
pub struct Terms {
    site: SurveySite,
    walker: Walker,
}

impl Terms {
    /// `None` while the world on show is from before an edit.
    pub fn of(playback: &Playback, walker: Walker) -> Option<Self> {
        (!playback.is_outdated()).then(|| Self { site: SurveySite::of(playback.world()), walker })
    }

    pub fn surveyor(&self) -> Surveyor {
        Surveyor::new(&self.site, self.walker.kind, self.walker.facing)
    }
}

#[derive(Clone, PartialEq)]
struct GroundIn(Terms, Rect);

impl Question for GroundIn {
    type Answer = SurveyedGround;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<SurveyedGround>) -> SurveyedGround {
        SurveyedGround::survey(&self.0.surveyor(), self.1, job.progress)
    }
}

#[derive(Clone, PartialEq)]
struct FatesOf {
    terms: Terms,
    /// Where the user is looking, which fills in first.
    first: ShortCut<Point>,
}

impl Question for FatesOf {
    type Answer = Fates;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Fates>) -> Fates {
        let report = |so_far: &Fates| job.report(so_far.clone());
        Fates::survey(&self.terms.surveyor(), Fates::QUICK, self.first.0, job.progress, report)
    }
}

#[derive(Default)]
pub struct Survey {
    ground: Query<GroundIn>,
    fates: Query<FatesOf>,
}

impl Survey {
    pub fn update(
        &mut self,
        walker: Option<Walker>,
        playback: &Playback,
        view: View,
        asker: &Asker,
    ) {
        let terms = walker.and_then(|walker| Terms::of(playback, walker));
        let seen = view.area();
        self.ground.ask(terms.clone().map(|terms| GroundIn(terms, squares_over(seen))), asker);
        self.ground.wait(asker);

        // A mole changes the land in every frame, and work that began then would never end.
        let is_digging = playback.world().animals().iter().any(|it| it.state == State::Digging);
        let terms = terms.filter(|_| !(is_digging && playback.is_playing()));
        self.fates.ask(terms.map(|terms| FatesOf { terms, first: ShortCut(seen.centre()) }), asker);
    }

    /// `None` while no survey is on show.
    pub fn marks(&self) -> Option<SurveyMarks<'_>> {
        let terms = &self.ground.question()?.0;
        Some(SurveyMarks {
            terrain: terms.site.terrain(),
            facing: terms.walker.facing,
            ground: self.ground.get(),
            fates: self.fates.get(),
        })
    }

    /// How far the second layer has got, while it is being worked out.
    pub fn percent(&self) -> Option<u64> {
        self.fates.percent()
    }
}

/// The squares that `area` overlaps. The first holds a map of the usual size, and its overhang.
fn squares_over(area: Rect) -> Rect {
    const MARGIN_PX: i32 = 64;
    let start = |px: i32| (px + MARGIN_PX).max(0) / SQUARE_PX * SQUARE_PX - MARGIN_PX;
    Rect {
        left: start(area.left),
        top: start(area.top),
        right: start(area.right) + SQUARE_PX - 1,
        bottom: start(area.bottom) + SQUARE_PX - 1,
    }
}

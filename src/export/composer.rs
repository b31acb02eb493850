//! What an export shows at each frame, whether on cells or on pixels.

use super::explanation::{Explainer, Explanation};
use super::request::{Export, FrameSpan};
use crate::analysis::why::Reason;
use crate::analysis::{Score, words};
use crate::file::printable;
use crate::scene::{self, Follower, GhostFigure, Pen, Route, Scene, Size, Trails, View, overlay};
use crate::sim::{Kind, Rect};
use crate::timeline::Playhead;

/// More of a caption or a title than any picture has room for.
const LONGEST_TEXT_BYTES: usize = 8192;

#[derive(Default)]
pub struct Composer {
    follower: Follower,
    /// The view is the one on someone's screen, and stays so.
    is_fixed: bool,
    pinned: Option<u32>,
    trails: Trails,
    crop: Option<Rect>,
    ghosts: Vec<OtherTry>,
    explainer: Explainer,
    explanation: Option<Explanation>,
    /// The animal that is explained.
    explained: Option<Kind>,
    /// The whole way of the animal that is explained.
    route: Option<Route>,
}

struct OtherTry {
    name: String,
    playhead: Playhead,
    trails: Trails,
}

impl Composer {
    pub fn new(export: &Export) -> Self {
        let is_still = matches!(export.frames, FrameSpan::One(_));
        let mut follower = export.follower.clone().unwrap_or_default();
        follower.wants_probes = export.shows_why;
        follower.is_playing = !is_still;
        let ghosts = export.ghosts.iter().map(|(name, timeline)| OtherTry {
            name: name.clone(),
            playhead: Playhead::new(timeline.clone(), 0),
            trails: Trails::default(),
        });
        Self {
            follower,
            is_fixed: is_still && export.follower.is_some(),
            pinned: export.pinned,
            crop: export.crop,
            ghosts: ghosts.collect(),
            ..Self::default()
        }
    }

    pub fn shows_why(&self) -> bool {
        self.follower.wants_probes
    }

    /// Brings everything to the playhead's frame. The other methods are about that frame.
    pub fn update(&mut self, playhead: &Playhead, size: Size) -> View {
        let world = playhead.world();
        for ghost in &mut self.ghosts {
            ghost.playhead.seek(world.frame());
            if !ghost.trails.cover(&ghost.playhead) {
                ghost.trails = Trails::behind(&ghost.playhead);
            }
        }
        let explained = scene::subject(world, self.pinned).filter(|_| self.shows_why());
        self.explained = explained.map(|animal| animal.kind);
        if self.shows_why() {
            self.explanation = self.explainer.latest(playhead, explained);
        }
        if self.route.as_ref().map(|route| route.path.id) != explained.map(|animal| animal.id) {
            self.route = explained.and_then(|animal| Route::recorded(playhead.timeline(), animal));
        }
        self.follower.deciding_pixel = self.explanation.as_ref().and_then(|it| it.reason.pixel);
        let trails = self.trails.update(playhead);
        if let Some(crop) = self.crop {
            return View::filled_with(crop, size);
        }
        if self.is_fixed {
            self.follower.resize(world, size);
        } else {
            self.follower.update(playhead, trails, size, self.pinned);
        }
        self.follower.camera.view
    }

    pub fn draw(&self, playhead: &Playhead, pen: &mut Pen) {
        self.with_scene(playhead, |scene| scene.draw(pen));
        let explanation = self.explanation.as_ref();
        if let Some(route) = &self.route {
            route.draw_hop(pen, explanation.map_or(playhead.frame(), |it| it.frame));
        }
        if let Some(explanation) = explanation
            && let Some(pixel) = explanation.reason.pixel
        {
            overlay::measures(pen, explanation.actor, pixel);
        }
    }

    fn with_scene<T>(&self, playhead: &Playhead, read: impl FnOnce(Scene) -> T) -> T {
        let ghosts: Vec<_> = (self.ghosts.iter())
            .map(|ghost| GhostFigure {
                name: &ghost.name,
                world: ghost.playhead.world(),
                trails: &ghost.trails.paths,
            })
            .collect();
        read(Scene {
            aim: None,
            world: playhead.world(),
            trails: &self.trails.paths,
            subject: scene::subject(playhead.world(), self.pinned).map(|animal| animal.id),
            shows_why: self.shows_why(),
            reason: self.explanation.as_ref().map(|explanation| &explanation.reason),
            ghosts: &ghosts,
        })
    }

    /// The next frame in which anything but the counter can differ.
    pub fn next_change(&self, playhead: &Playhead) -> u32 {
        let replay = playhead.timeline().replay();
        let frame = playhead.frame();
        if !self.with_scene(playhead, |scene| scene.is_at_rest()) {
            return frame + 1;
        }
        let inputs = self.tries(playhead).filter_map(|try_| {
            let timeline = try_.timeline();
            Some(timeline.inputs().get(timeline.inputs_up_to(frame))?.frame)
        });
        let mark = replay.marks.get(replay.marks.partition_point(|mark| mark.frame <= frame));
        let change = inputs.chain(mark.map(|mark| mark.frame)).min().unwrap_or(u32::MAX);
        match replay.caption(frame) {
            Some(_) => (frame..change).find(|&at| replay.caption(at).is_none()).unwrap_or(change),
            None => change,
        }
    }

    fn tries<'a>(&'a self, playhead: &'a Playhead) -> impl Iterator<Item = &'a Playhead> {
        self.ghosts.iter().map(|ghost| &ghost.playhead).chain([playhead])
    }

    pub fn why(&self) -> String {
        match &self.explanation {
            Some(Explanation { frame, reason: Reason { sentence, chance, .. }, .. }) => {
                format!("Why, at frame {frame}: {sentence} {chance}")
            }
            None if !self.shows_why() => String::new(),
            None => match self.explained {
                Some(kind) => format!("The {} has not hopped or turned yet.", kind.name()),
                None => "Nothing has hopped or turned.".into(),
            },
        }
    }

    pub fn counter(&self, playhead: &Playhead) -> String {
        let frame = playhead.frame();
        let last =
            self.tries(playhead).map(|try_| try_.timeline().last_frame()).fold(frame, u32::max);
        format!("frame {frame}/{last}  {}", words::clock(frame))
    }

    /// Among ghosts, the try on show is named too.
    pub fn title(&self, playhead: &Playhead) -> String {
        let replay = playhead.timeline().replay();
        match shown(&replay.title) {
            title if self.ghosts.is_empty() => title,
            title if title.is_empty() => format!("try {}", scene::short_name(&replay.try_)),
            title => format!("try {}: {title}", scene::short_name(&replay.try_)),
        }
    }

    /// The title, or else the map's name.
    pub fn heading(&self, playhead: &Playhead) -> String {
        match self.title(playhead) {
            title if title.is_empty() => shown(&playhead.timeline().replay().map.name()),
            title => title,
        }
    }
}

/// What the try has scored so far, unless it is too early to speak of no damage.
pub fn score(playhead: &Playhead) -> Option<Score> {
    let world = playhead.world();
    let score = Score::between(&playhead.timeline().replay().worms, world.worms());
    let has_missed = world.released() > 0 && world.is_still() && !world.worms().is_empty();
    (has_missed || score != Score::ZERO).then_some(score)
}

pub fn caption(playhead: &Playhead) -> String {
    let mark = playhead.timeline().replay().caption(playhead.frame());
    mark.map(|mark| shown(&mark.text)).unwrap_or_default()
}

pub fn shown(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(LONGEST_TEXT_BYTES)]).into_owned()
}

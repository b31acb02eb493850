//! Choosing what to look at. The future is known, so each framing is for the coming seconds.

use super::aftermath::Aftermath;
use super::framing::{Evidence, Framing, Victim};
use super::trails::LOOKAHEAD_FRAMES;
use super::view::{Size, View, Zoom};
use super::viewpoint::Camera;
use crate::analysis::{Path, Paths};
use crate::sim::{Action, Animal, Point, Rect, Terrain, World};
use crate::timeline::{Playhead, Timeline};

/// A move of up to this many frames is a step, or a burst of them.
const STEP_FRAMES: u32 = 25;
/// With no animal about, a release is looked for among this many inputs on each side.
const NEARBY_INPUTS: usize = 500;

/// The animal to follow and to inspect: the pinned one, or the latest; of a herd, its leader.
pub fn subject(world: &World, pinned: Option<u32>) -> Option<&Animal> {
    let latest = || {
        let leader = world.animals().iter().map(Animal::herd_leader).max()?;
        world.animals().iter().find(|animal| animal.herd_leader() == leader)
    };
    pinned.and_then(|id| world.animal(id)).or_else(latest)
}

#[derive(Clone, Default)]
pub struct Follower {
    pub camera: Camera,
    /// Keep the subject's probes in view, and zoom in on them.
    pub wants_probes: bool,
    /// With `wants_probes`, it is kept in view before them.
    pub deciding_pixel: Option<Point>,
    /// While playing, the camera moves before the animal gets to the edge. A step never moves it
    /// while the animal is in view.
    pub is_playing: bool,
    /// The try's last frame is then no ending, so the camera doesn't pull back there.
    pub is_recording: bool,
    framed: Framed,
    last_frame: u32,
    last_pinned: Option<u32>,
    last_zoom: Option<Zoom>,
    /// The frame was reached by playing or by a step, and nothing has asked for a framing since.
    is_settled: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Framed {
    #[default]
    Nothing,
    Place,
    Animal(u32),
    Aftermath,
    /// The last frame, with the zoom to go back to when it is left.
    Ending(Zoom),
}

impl Follower {
    /// Frames the action afresh at the next update.
    pub fn reframe(&mut self) {
        self.leave_ending();
        self.framed = Framed::Nothing;
    }

    fn leave_ending(&mut self) {
        if let Framed::Ending(zoom) = self.framed {
            if self.camera.follows && self.last_zoom == Some(self.camera.view.zoom) {
                self.camera.view.zoom = zoom;
            }
            self.framed = Framed::Nothing;
        }
    }

    /// `paths` lie around the playhead's frame.
    pub fn update(&mut self, playhead: &Playhead, paths: &Paths, size: Size, pinned: Option<u32>) {
        let world = playhead.world();
        let frame = playhead.frame();
        self.resize(world, size);
        let is_ending = !self.is_recording && is_last_frame(playhead);
        if !is_ending {
            self.leave_ending();
        }
        // A long jump says nothing about which way the user will go from there.
        let backward = frame < self.last_frame && self.last_frame - frame < LOOKAHEAD_FRAMES / 4;
        self.note_changes(frame, pinned);
        if !self.camera.follows || self.shows_all(world) || matches!(self.framed, Framed::Ending(_))
        {
            return;
        }
        let alive = subject(world, pinned);
        let aftermath = match alive {
            None => Aftermath::of(paths, frame, None),
            Some(_) if self.wants_probes => None,
            Some(animal) => {
                // An earlier shot's splash is seen out, but a jump to this animal doesn't go back to it.
                let is_on_it = self.framed == Framed::Aftermath && self.is_settled;
                let aftermath =
                    paths.of(animal.id).and_then(|it| Aftermath::of(paths, frame, Some(it)));
                aftermath.filter(|it| is_on_it || it.last_frame >= animal.released_at)
            }
        };
        let watched = alive.map(Animal::at).or(aftermath.as_ref().map(|it| it.now));
        let holds_still = self.is_settled
            && !self.is_playing
            && watched.is_none_or(|at| self.camera.view.area().contains(at));
        match featured_path(paths, alive, frame) {
            _ if holds_still => {}
            _ if let Some(aftermath) = &aftermath => {
                let is_new = self.framed != Framed::Aftermath;
                aftermath.frame(&mut self.camera, world.terrain(), is_new);
                self.framed = Framed::Aftermath;
            }
            Some(path) => {
                // While playing, the pixel falls behind, and would hold the camera back.
                let pixel = self.deciding_pixel.filter(|_| !self.is_playing);
                let evidence =
                    alive.filter(|_| self.wants_probes).map(|animal| Evidence { animal, pixel });
                let victim = Victim::of(path, paths, world).filter(|_| evidence.is_none());
                self.follow(&Framing::new(path, frame, backward, evidence, victim), path.id, world);
            }
            None if self.framed == Framed::Nothing => self.frame_nearest_release(playhead),
            None => {}
        }
        if is_ending {
            self.frame_ending(playhead, aftermath.map(|it| it.whole));
        }
        self.last_zoom = Some(self.camera.view.zoom);
    }

    fn follow(&mut self, framing: &Framing, animal: u32, world: &World) {
        let is_new = self.framed != Framed::Animal(animal);
        // A camera that has pulled back for a throw holds anything, but from too far away.
        let is_pulled_back = self.framed == Framed::Aftermath && self.camera.picks_zoom;
        if self.framed == Framed::Nothing
            || is_pulled_back
            || !framing.is_held(&self.camera, is_new)
        {
            framing.take(&mut self.camera, world, is_new);
        }
        self.framed = Framed::Animal(animal);
    }

    fn frame_nearest_release(&mut self, playhead: &Playhead) {
        let terrain = playhead.world().terrain();
        let releases = releases_near(playhead.timeline(), playhead.frame());
        match releases.min_by_key(|&(frame, _)| frame.abs_diff(playhead.frame())) {
            Some((_, at)) => self.camera.frame(Rect::around(at, 0), terrain),
            None => self.camera.view = View::showing(View::stage(terrain), self.camera.view.size),
        }
        self.framed = Framed::Place;
    }

    /// A replay ends on something worth looking at. Shots in several places end on the whole map,
    /// a throw on all of its way, and a shot that ends in the sea or the sky on where it started.
    fn frame_ending(&mut self, playhead: &Playhead, throw: Option<Rect>) {
        let terrain = playhead.world().terrain();
        let before = self.camera.view;
        let releases = releases_near(playhead.timeline(), playhead.frame());
        let starts: Vec<_> = releases.map(|(_, at)| at).collect();
        let is_spread = Rect::enclosing(starts.iter().copied()).is_some_and(|area| {
            area.width() > before.area().width() || area.height() > before.area().height()
        });
        let throw = throw.filter(|_| self.camera.picks_zoom);
        if let Some(throw) = throw.filter(|&throw| !self.camera.holds_all(throw)) {
            let widest_px = 2 * Zoom::fitting(throw, before.size).px;
            self.camera =
                self.camera.pulled_back_for(throw, widest_px).unwrap_or(self.camera.clone());
            self.camera.frame(throw, terrain);
        }
        let is_worth_it = |view: View| {
            shows_land(view, terrain) || (throw.is_some() && terrain.touches_inside(view.area()))
        };
        if let Some(&start) = starts.last().filter(|_| !is_worth_it(self.camera.view)) {
            self.camera.frame(Rect::around(start, 0), terrain);
        }
        if (is_spread && self.camera.picks_zoom) || !is_worth_it(self.camera.view) {
            self.camera.view = View::panorama(terrain, before.size);
        }
        if self.camera.view != before {
            self.framed = Framed::Ending(before.zoom);
        }
    }

    fn note_changes(&mut self, frame: u32, pinned: Option<u32>) {
        let zoom = self.camera.view.zoom;
        if self.last_zoom != Some(zoom) && self.wants_probes {
            self.reframe();
        }
        self.last_zoom = Some(self.camera.view.zoom);
        let is_same_subject = std::mem::replace(&mut self.last_pinned, pinned) == pinned;
        let moved = std::mem::replace(&mut self.last_frame, frame).abs_diff(frame);
        self.is_settled = self.framed != Framed::Nothing
            && match moved {
                0 => self.is_settled && is_same_subject,
                frames => frames <= STEP_FRAMES || self.is_playing,
            };
    }

    /// Follows a cursor in place of an animal. An aim has the path `ahead` of it, and gets as much
    /// of that as there is room for, and the nearest enemy.
    pub fn update_on(&mut self, world: &World, size: Size, cursor: Point, ahead: Option<&[Point]>) {
        self.resize(world, size);
        self.leave_ending();
        let is_new = matches!(self.framed, Framed::Nothing | Framed::Aftermath);
        if self.camera.follows && !self.shows_all(world) && (is_new || !self.camera.holds(cursor)) {
            let ahead = ahead.filter(|_| is_new);
            let enemy = ahead.and_then(|_| Victim::nearest_to(cursor, world, size));
            let framing = Framing::of_cursor(cursor, ahead.unwrap_or_default(), enemy);
            framing.take(&mut self.camera, world, is_new);
        }
        self.framed = Framed::Place;
        self.is_settled = false;
    }

    /// The user asked for the whole map, so there is nowhere better to look.
    fn shows_all(&self, world: &World) -> bool {
        !self.camera.picks_zoom
            && self.camera.view.zoom.px > 1
            && self.camera.shows_whole_map(world.terrain())
    }

    pub fn resize(&mut self, world: &World, size: Size) {
        if self.camera.view.size != size {
            let terrain = world.terrain();
            let showed_all = self.shows_all(world);
            self.camera.resize(size);
            if showed_all {
                self.camera.show_whole_map(terrain);
            }
            self.reframe();
        }
    }
}

fn is_last_frame(playhead: &Playhead) -> bool {
    let timeline = playhead.timeline();
    playhead.frame() > 0 && playhead.world().is_still() && playhead.frame() >= timeline.last_frame()
}

/// The path of the animal that is `alive`, or else of the one that ended last.
fn featured_path<'a>(paths: &'a Paths, alive: Option<&Animal>, frame: u32) -> Option<&'a Path> {
    let ended = || {
        let past = paths.list.iter().filter(|path| path.last_frame() <= frame);
        past.max_by_key(|path| path.last_frame())
    };
    alive.and_then(|animal| paths.of(animal.id)).or_else(ended).or(paths.list.first())
}

/// The frame and the place of each.
fn releases_near(timeline: &Timeline, frame: u32) -> impl Iterator<Item = (u32, Point)> {
    let first = timeline.inputs_up_to(frame).saturating_sub(NEARBY_INPUTS);
    let inputs = timeline.inputs().range(first..timeline.inputs().len()).take(2 * NEARBY_INPUTS);
    inputs.filter_map(|input| match &input.action {
        Action::Release(release) => Some((input.frame, release.at)),
        _ => None,
    })
}

/// Whether there is dry land in the middle half of the view's width. A sliver at the side won't do.
fn shows_land(view: View, terrain: &Terrain) -> bool {
    let seen = view.area();
    terrain.touches_inside(Rect {
        left: seen.left + seen.width() / 4,
        right: seen.right - seen.width() / 4,
        bottom: seen.bottom.min(terrain.water - 1),
        ..seen
    })
}

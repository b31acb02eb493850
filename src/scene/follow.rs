//! Choosing what to look at. The future is known, so each framing is for the coming seconds.

use super::shot::{Evidence, Shot};
use super::trails::LOOKAHEAD_FRAMES;
use super::{Camera, Size, Zoom};
use crate::analysis::Paths;
use crate::sim::{Action, Animal, Point, Rect, World};
use crate::timeline::Playhead;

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
}

impl Follower {
    /// Frames the action afresh at the next update.
    pub fn reframe(&mut self) {
        self.framed = Framed::Nothing;
    }

    /// `paths` lie around the playhead's frame.
    pub fn update(&mut self, playhead: &Playhead, paths: &Paths, size: Size, pinned: Option<u32>) {
        let (timeline, world, frame) = (playhead.timeline(), playhead.world(), playhead.frame());
        self.resize(world, size);
        // A long jump says nothing about which way the user will go from there.
        let backward = frame < self.last_frame && self.last_frame - frame < LOOKAHEAD_FRAMES / 4;
        self.note_changes(frame, pinned);
        let alive = subject(world, pinned);
        let holds_still = self.is_settled
            && !self.is_playing
            && alive.is_none_or(|animal| self.camera.view.area().contains(animal.at()));
        if holds_still || !self.camera.follows || self.shows_all(world) {
            return;
        }
        let ended = || {
            paths
                .list
                .iter()
                .filter(|path| path.last_frame() <= frame)
                .max_by_key(|path| path.last_frame())
        };
        let path =
            alive.and_then(|animal| paths.of(animal.id)).or_else(ended).or(paths.list.first());
        match path {
            Some(path) => {
                // While playing, the pixel falls behind, and would hold the camera back.
                let pixel = self.deciding_pixel.filter(|_| !self.is_playing);
                let evidence =
                    alive.filter(|_| self.wants_probes).map(|animal| Evidence { animal, pixel });
                let is_new = self.framed != Framed::Animal(path.id);
                let shot = Shot::new(path, frame, backward, evidence);
                if self.framed == Framed::Nothing || !shot.is_held(&self.camera, is_new) {
                    shot.take(&mut self.camera, world, is_new);
                }
                self.framed = Framed::Animal(path.id);
            }
            None if self.framed == Framed::Nothing => {
                let first = timeline.inputs_up_to(frame).saturating_sub(NEARBY_INPUTS);
                let releases = (timeline.inputs().range(first..timeline.inputs().len()))
                    .take(2 * NEARBY_INPUTS)
                    .filter_map(|input| match &input.action {
                        Action::Release(release) => Some((input.frame.abs_diff(frame), release.at)),
                        _ => None,
                    });
                match releases.min_by_key(|&(distance, _)| distance) {
                    Some((_, at)) => self.camera.frame(Rect::around(at, 0), world.terrain()),
                    None => {
                        self.camera.view =
                            super::View::showing(super::View::stage(world.terrain()), size)
                    }
                }
                self.framed = Framed::Place;
            }
            None => {}
        }
        self.last_zoom = Some(self.camera.view.zoom);
    }

    fn note_changes(&mut self, frame: u32, pinned: Option<u32>) {
        let zoom = self.camera.view.zoom;
        if self.last_zoom.replace(zoom) != Some(zoom) && self.wants_probes {
            self.reframe();
        }
        let is_same_subject = std::mem::replace(&mut self.last_pinned, pinned) == pinned;
        let moved = std::mem::replace(&mut self.last_frame, frame).abs_diff(frame);
        self.is_settled = self.framed != Framed::Nothing
            && match moved {
                0 => self.is_settled && is_same_subject,
                frames => frames <= STEP_FRAMES || self.is_playing,
            };
    }

    /// Follows a cursor in place of an animal, with as much of `ahead` as there is room for.
    pub fn update_on(&mut self, world: &World, size: Size, cursor: Point, ahead: &[Point]) {
        self.resize(world, size);
        let is_new = self.framed == Framed::Nothing;
        if self.camera.follows && !self.shows_all(world) && (is_new || !self.camera.holds(cursor)) {
            let ahead = if is_new { ahead } else { &[] };
            Shot::of_cursor(cursor, ahead).take(&mut self.camera, world, is_new);
        }
        (self.framed, self.is_settled) = (Framed::Place, false);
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

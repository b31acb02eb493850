//! Choosing what to look at. The future is known, so each framing is for the coming seconds.

use super::effects::TRAIL_FRAMES;
use super::trails::LOOKAHEAD_FRAMES;
use super::{Camera, Size, Zoom, overlay};
use crate::analysis::{Path, Paths};
use crate::sim::{Action, Animal, Point, Rect, Target, World};
use crate::timeline::Playhead;

/// How much of what is coming the camera's zoom must have room for.
const ZOOM_FRAMES: usize = 110;
/// The least that is worth seeing round an animal, in pixels.
const CONTEXT_PX: (i32, i32) = (61, 41);
/// Round the end of a path, as much of this as fits.
const BLAST_ROOM_PX: [i32; 3] = [12, 24, 40];
/// With no animal about, a release is looked for among this many inputs on each side.
const NEARBY_INPUTS: usize = 500;
const ZOOMS: [Zoom; 3] = [Zoom::ONE_TO_ONE, Zoom::out(2), Zoom::out(3)];

/// The animal to follow and to inspect: the pinned one, or the latest; of a herd, its leader.
pub fn subject(world: &World, pinned: Option<u32>) -> Option<&Animal> {
    let latest = || {
        let herd = world.animals().iter().rev().take_while(|animal| animal.kind.largest_herd() > 1);
        herd.last().or(world.animals().last())
    };
    pinned.and_then(|id| world.animal(id)).or_else(latest)
}

#[derive(Clone, Default)]
pub struct Follower {
    pub camera: Camera,
    /// Keep the subject's probes in view, and zoom in on them.
    pub wants_probes: bool,
    framed: Framed,
    last_frame: u32,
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
        self.last_frame = frame;
        if !self.camera.follows || self.shows_all(world) {
            return;
        }
        let alive = subject(world, pinned);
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
                let probes = alive
                    .filter(|animal| self.wants_probes && animal.has_probes())
                    .map(overlay::probes_area);
                let is_new = self.framed != Framed::Animal(path.id);
                let shot = Shot::new(path, frame, backward, probes);
                if self.framed == Framed::Nothing || !shot.is_held(&self.camera, is_new) {
                    shot.take(&mut self.camera, world, is_new);
                }
                self.framed = Framed::Animal(path.id);
            }
            None if self.framed == Framed::Nothing => {
                let first = timeline.inputs_up_to(frame).saturating_sub(NEARBY_INPUTS);
                let releases = timeline.inputs()[first..]
                    .iter()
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
    }

    /// Follows a cursor in place of an animal, with as much of `ahead` as there is room for.
    pub fn update_on(&mut self, world: &World, size: Size, cursor: Point, ahead: &[Point]) {
        self.resize(world, size);
        let is_new = self.framed == Framed::Nothing;
        if self.camera.follows && !self.shows_all(world) && (is_new || !self.camera.holds(cursor)) {
            let ahead = &ahead[..ahead.len().min(if is_new { ZOOM_FRAMES } else { 0 })];
            Shot { now: cursor, coming: ahead.to_vec(), gone: Vec::new(), probes: None }.take(
                &mut self.camera,
                world,
                is_new,
            );
        }
        self.framed = Framed::Place;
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

/// What a framing should show, from the most important.
struct Shot {
    now: Point,
    probes: Option<Rect>,
    coming: Vec<Point>,
    gone: Vec<Point>,
}

impl Shot {
    fn new(path: &Path, frame: u32, backward: bool, probes: Option<Rect>) -> Self {
        let frame = frame.clamp(path.first_frame, path.last_frame());
        let later = path.during(frame..=frame + LOOKAHEAD_FRAMES).to_vec();
        let earlier =
            path.during(frame.saturating_sub(TRAIL_FRAMES)..=frame).iter().rev().copied().collect();
        let now = later[0];
        let (coming, gone) = if backward { (earlier, later) } else { (later, earlier) };
        Self { now, probes, coming, gone }
    }

    /// A newcomer needs more than to be in view: it must stay there for a while.
    fn is_held(&self, camera: &Camera, is_new: bool) -> bool {
        let seen = camera.view.area();
        let probes_held = self.probes.is_none_or(|probes| {
            probes.intersection(seen) == Some(probes)
                || !camera.has_room_for(camera.less_margins(probes))
        });
        camera.holds(self.now)
            && probes_held
            && (!is_new || self.coming.iter().take(ZOOM_FRAMES).all(|&point| camera.holds(point)))
    }

    fn take(&self, camera: &mut Camera, world: &World, is_new: bool) {
        let spot = |point: &Point| Rect::around(*point, 0);
        let mut area = spot(&self.now);
        if is_new && camera.picks_zoom {
            match self.probes {
                Some(probes) => camera.pick_zoom(
                    Rect::standing(self.now, 2 * probes.width(), probes.height()),
                    &[Zoom::DOUBLE, Zoom::ONE_TO_ONE],
                ),
                None => {
                    let soon = self.coming.iter().chain(&self.gone).take(ZOOM_FRAMES).map(spot);
                    let wanted = soon
                        .fold(Rect::standing(self.now, CONTEXT_PX.0, CONTEXT_PX.1), Rect::union);
                    // Only a small map is worth magnifying unasked.
                    camera.pick_zoom(wanted.union(world.terrain().bounds()), &[Zoom::DOUBLE]);
                    if !camera.has_room_for(wanted.union(world.terrain().bounds())) {
                        // Sideways it can page; a hop that leaves the top would make it jump about.
                        camera.pick_zoom(
                            Rect {
                                right: wanted.right.min(wanted.left + 2 * CONTEXT_PX.0),
                                ..wanted
                            },
                            &ZOOMS,
                        );
                    }
                }
            }
        }
        let probes = self.probes.map(|probes| camera.less_margins(probes));
        let mut include = |more: Rect| {
            let fits = camera.has_room_for(area.union(more));
            area = if fits { area.union(more) } else { area };
            fits
        };
        probes.map(&mut include);
        let reach = |point: &Point| {
            probes.map_or(spot(point), |probes| {
                probes.moved(point.x - self.now.x, point.y - self.now.y).union(spot(point))
            })
        };
        if self.coming.iter().map(reach).all(&mut include)
            && let Some(&end) = self.coming.last()
        {
            let _ = BLAST_ROOM_PX.into_iter().all(|radius| include(Rect::around(end, radius)));
        }
        let _ = self.gone.iter().map(spot).all(&mut include);
        include(spot(&Point::new(self.now.x, world.terrain().water)));
        let is_near = |target: &&Target| {
            self.coming.iter().any(|point| point.steps_to(target.at()) <= CONTEXT_PX.0)
        };
        for target in world.targets().iter().filter(|target| target.is_alive()).filter(is_near) {
            include(target.mask());
        }
        camera.frame(area, world.terrain());
    }
}

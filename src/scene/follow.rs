//! Choosing what to look at. The future is known, so each framing is for the coming seconds.

use std::ops::RangeInclusive;

use super::effects::TRAIL_FRAMES;
use super::{Camera, Size, Zoom, overlay};
use crate::analysis::{Path, Paths};
use crate::sim::{Action, Animal, Point, Rect, Target, World};
use crate::timeline::Timeline;

/// How far the camera looks ahead, and how much of that its zoom must have room for.
const LOOKAHEAD_FRAMES: u32 = 400;
const ZOOM_FRAMES: usize = 110;
/// Paths are simulated for this much more than is needed, so that it isn't done every frame.
const SPARE_FRAMES: u32 = 250;
/// The least that is worth seeing round an animal, in pixels.
const CONTEXT_PX: (i32, i32) = (61, 41);
/// Round the end of a path, as much of this as fits.
const BLAST_ROOM_PX: [i32; 3] = [12, 24, 40];
const ZOOMS: [Zoom; 3] = [Zoom::ONE_TO_ONE, Zoom::out(2), Zoom::out(3)];

/// The animal to follow and to inspect: the pinned one, or the latest; of a herd, its leader.
pub fn subject(world: &World, pinned: Option<u32>) -> Option<&Animal> {
    let latest = || {
        let herd = world.animals().iter().rev().take_while(|animal| animal.kind.largest_herd() > 1);
        herd.last().or(world.animals().last())
    };
    pinned.and_then(|id| world.animal(id)).or_else(latest)
}

#[derive(Default)]
pub struct Follower {
    pub camera: Camera,
    /// Around the frame on show.
    pub paths: Paths,
    /// Keep the subject's probes in view, and zoom in on them.
    pub wants_probes: bool,
    /// The timeline's revision, and the frames for which `paths` will do.
    good_for: Option<(u64, RangeInclusive<u32>)>,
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

    /// For a timeline that has taken another's place, and so may share its revision.
    pub fn forget_paths(&mut self) {
        self.good_for = None;
    }

    /// For the frame that `timeline` was last sought to.
    pub fn update(&mut self, timeline: &Timeline, size: Size, pinned: Option<u32>) {
        self.prepare(timeline, size);
        let (world, frame) = (timeline.world(), timeline.world().frame());
        // A long jump says nothing about which way the user will go from there.
        let backward = frame < self.last_frame && self.last_frame - frame < LOOKAHEAD_FRAMES / 4;
        self.last_frame = frame;
        if !self.camera.follows || self.shows_all(world) {
            return;
        }
        let alive = subject(world, pinned);
        let ended = || {
            self.paths
                .list
                .iter()
                .filter(|path| path.last_frame() <= frame)
                .max_by_key(|path| path.last_frame())
        };
        let path = alive
            .and_then(|animal| self.paths.of(animal.id))
            .or_else(ended)
            .or(self.paths.list.first());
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
                let releases = timeline.inputs().iter().filter_map(|input| match &input.action {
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
    pub fn update_on(&mut self, timeline: &Timeline, size: Size, cursor: Point, ahead: &[Point]) {
        self.prepare(timeline, size);
        let (world, is_new) = (timeline.world(), self.framed == Framed::Nothing);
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

    fn prepare(&mut self, timeline: &Timeline, size: Size) {
        if self.camera.view.size != size {
            let terrain = timeline.world().terrain();
            let showed_all = self.shows_all(timeline.world());
            self.camera.resize(size);
            if showed_all {
                self.camera.show_whole_map(terrain);
            }
            self.reframe();
        }
        let frame = timeline.world().frame();
        if self.good_for.as_ref().is_none_or(|(revision, frames)| {
            *revision != timeline.revision() || !frames.contains(&frame)
        }) {
            // In a crowd the window shrinks, so that the frame on show is always inside it.
            let thinning = 1 + timeline.world().animals().len() as u32 / 100;
            let (spare, behind, ahead) =
                (SPARE_FRAMES / thinning, TRAIL_FRAMES / thinning, LOOKAHEAD_FRAMES / thinning);
            let (paths, reached) = Paths::between(
                timeline,
                frame.saturating_sub(behind + spare),
                frame + ahead + spare,
            );
            self.paths = paths;
            self.good_for = Some((
                timeline.revision(),
                frame.saturating_sub(spare)..=reached.clamp(frame, frame + spare),
            ));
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

//! One framing: what it must show, and what else it has room for.

use super::effects::TRAIL_FRAMES;
use super::trails::LOOKAHEAD_FRAMES;
use super::{Camera, Zoom};
use crate::analysis::Path;
use crate::sim::{Animal, Point, Probe, Rect, Target, World};

/// How much of what is coming the camera's zoom must have room for.
const ZOOM_FRAMES: usize = 110;
/// The least that is worth seeing round an animal, in pixels.
const CONTEXT_PX: (i32, i32) = (61, 41);
/// Round the end of a path, as much of this as fits.
const BLAST_ROOM_PX: [i32; 3] = [12, 24, 40];
const ZOOMS: [Zoom; 3] = [Zoom::ONE_TO_ONE, Zoom::out(2), Zoom::out(3)];

/// What a framing should show, from the most important.
pub struct Shot<'a> {
    now: Point,
    evidence: Option<Evidence<'a>>,
    coming: Vec<Point>,
    gone: Vec<Point>,
}

impl<'a> Shot<'a> {
    pub fn of_cursor(cursor: Point, ahead: &[Point]) -> Self {
        let coming = ahead.iter().take(ZOOM_FRAMES).copied().collect();
        Self { now: cursor, evidence: None, coming, gone: Vec::new() }
    }

    pub fn new(path: &Path, frame: u32, backward: bool, evidence: Option<Evidence<'a>>) -> Self {
        let frame = frame.clamp(path.first_frame, path.last_frame());
        let later = path.during(frame..=frame + LOOKAHEAD_FRAMES).to_vec();
        let earlier =
            path.during(frame.saturating_sub(TRAIL_FRAMES)..=frame).iter().rev().copied().collect();
        let now = later[0];
        let (coming, gone) = if backward { (earlier, later) } else { (later, earlier) };
        Self { now, evidence, coming, gone }
    }

    /// A newcomer needs more than to be in view: it must stay there for a while.
    pub fn is_held(&self, camera: &Camera, is_new: bool) -> bool {
        let seen = camera.view.area();
        let is_seen = |area: Rect| area.intersection(seen) == Some(area);
        let is_held = match self.evidence.map(|evidence| evidence.fitting(seen)) {
            // Evidence that takes up the margins leaves the animal none.
            Some(evidence) if !camera.has_room_for(evidence) => is_seen(evidence),
            evidence => evidence.is_none_or(is_seen) && camera.holds(self.now),
        };
        is_held
            && (!is_new || self.coming.iter().take(ZOOM_FRAMES).all(|&point| camera.holds(point)))
    }

    pub fn take(&self, camera: &mut Camera, world: &World, is_new: bool) {
        let probes = self.evidence.and_then(|evidence| evidence.reach());
        let spot = |point: &Point| Rect::around(*point, 0);
        let mut area = spot(&self.now);
        if is_new && camera.picks_zoom {
            match probes {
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
        let evidence = self.evidence.map(|evidence| evidence.fitting(camera.view.area()));
        let [shown, probes] = [evidence, probes].map(|area| Some(camera.less_margins(area?)));
        let mut include = |more: Rect| {
            let fits = camera.has_room_for(area.union(more));
            area = if fits { area.union(more) } else { area };
            fits
        };
        shown.map(&mut include);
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
        if let Some(evidence) = evidence {
            camera.reveal(evidence);
        }
    }
}

/// What explains an animal's last decision.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    pub animal: &'a Animal,
    pub pixel: Option<Point>,
}

impl Evidence<'_> {
    fn probes(&self) -> impl Iterator<Item = Rect> {
        let probes = Probe::ALL.into_iter().filter(|_| self.animal.has_probes());
        probes.map(|probe| probe.rect(self.animal))
    }

    /// The animal with all of its probes, if it has any.
    fn reach(&self) -> Option<Rect> {
        Some(self.probes().reduce(Rect::union)?.union(self.animal.mask()))
    }

    /// As much as a view of `seen`'s size can show: the animal, the pixel, and then the probes.
    fn fitting(&self, seen: Rect) -> Rect {
        let spot = |point: Point| Rect::around(point, 0);
        let wanted = self.pixel.map(spot).into_iter().chain([self.animal.mask()]);
        wanted.chain(self.probes()).fold(spot(self.animal.at()), |area, more| {
            let both = area.union(more);
            if both.width() <= seen.width() && both.height() <= seen.height() { both } else { area }
        })
    }
}

//! One framing: what it must show, and what else it has room for.

use super::trails::{LOOKAHEAD_FRAMES, MOMENT_FRAMES, TRAIL_FRAMES};
use super::view::{Size, Zoom};
use super::viewpoint::{Camera, Room};
use crate::analysis::{Path, Paths};
use crate::sim::{Animal, Point, Probe, Rect, World, Worm};

/// How much of what is coming the camera's zoom must have room for.
const ZOOM_FRAMES: usize = 110;
/// The least that is worth seeing round an animal, in pixels.
const CONTEXT_PX: (i32, i32) = (61, 41);
/// The room to leave round the end of a path: the most of these that fits.
const BLAST_ROOM_PX: [i32; 3] = [12, 24, 40];
/// A worm is in view for this long before it is hurt.
const WARNING_FRAMES: u32 = 150;
const ZOOMS: [Zoom; 3] = [Zoom::ONE_TO_ONE, Zoom::out(2), Zoom::out(3)];

/// What a framing should show, from the most important.
pub struct Framing<'a> {
    now: Point,
    evidence: Option<Evidence<'a>>,
    victim: Option<Victim>,
    coming: Vec<Point>,
    gone: Vec<Point>,
}

impl<'a> Framing<'a> {
    pub fn of_cursor(cursor: Point, ahead: &[Point], victim: Option<Victim>) -> Self {
        let coming = ahead.iter().take(ZOOM_FRAMES).copied().collect();
        Self { now: cursor, evidence: None, victim, coming, gone: Vec::new() }
    }

    pub fn new(
        path: &Path,
        frame: u32,
        backward: bool,
        evidence: Option<Evidence<'a>>,
        victim: Option<Victim>,
    ) -> Self {
        let frame = frame.clamp(path.first_frame, path.last_frame());
        let later = path.during(frame..=frame + LOOKAHEAD_FRAMES).to_vec();
        let earlier =
            path.during(frame.saturating_sub(TRAIL_FRAMES)..=frame).iter().rev().copied().collect();
        let now = later[0];
        let (coming, gone) = if backward { (earlier, later) } else { (later, earlier) };
        Self { now, evidence, victim, coming, gone }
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
        let holds_victim = self.victim_due(camera).is_none_or(is_seen);
        let will_hold = || self.coming.iter().take(ZOOM_FRAMES).all(|&point| camera.holds(point));
        is_held && holds_victim && (!is_new || will_hold())
    }

    /// The worm that is about to be hurt, or just has been, if the camera has room for it too.
    fn victim_due(&self, camera: &Camera) -> Option<Rect> {
        let victim = self.victim?;
        camera.has_room_for(victim.approach?.union(spot(self.now))).then_some(victim.mask)
    }

    pub fn take(&self, camera: &mut Camera, world: &World, is_new: bool) {
        if is_new && camera.picks_zoom {
            self.pick_zoom(camera, world);
        }
        let evidence = self.evidence.map(|evidence| evidence.fitting(camera.view.area()));
        let area = self.area(camera, world, evidence);
        camera.frame(area, world.terrain());
        if let Some(evidence) = evidence {
            camera.reveal(evidence);
        }
    }

    fn pick_zoom(&self, camera: &mut Camera, world: &World) {
        if let Some(probes) = self.evidence.and_then(|evidence| evidence.reach()) {
            let either_way = Rect::standing(self.now, 2 * probes.width(), probes.height());
            return camera.pick_zoom(either_way, &[Zoom::DOUBLE, Zoom::ONE_TO_ONE]);
        }
        let soon = self.coming.iter().chain(&self.gone).take(ZOOM_FRAMES).copied().map(spot);
        let wanted = soon.fold(Rect::standing(self.now, CONTEXT_PX.0, CONTEXT_PX.1), Rect::union);
        // Only a small map is worth magnifying unasked.
        let with_map = wanted.union(world.terrain().bounds());
        camera.pick_zoom(with_map, &[Zoom::DOUBLE]);
        if camera.has_room_for(with_map) {
            return;
        }
        // Sideways it can page; a hop that leaves the top would make it jump about.
        let paged = Rect { right: wanted.right.min(wanted.left + 2 * CONTEXT_PX.0), ..wanted };
        let harm = self.victim.map_or(paged, |victim| victim.with_attacker);
        let climb = harm.union(spot(self.now)).height();
        let larger = Rect::of_size(paged.width().max(harm.width()), paged.height().max(climb));
        camera.pick_zoom(larger, &ZOOMS);
    }

    /// As much of what is worth seeing as the camera has room for.
    fn area(&self, camera: &Camera, world: &World, evidence: Option<Rect>) -> Rect {
        let mut room = Room::around(camera, self.now);
        if let Some(evidence) = evidence {
            room.include(camera.less_margins(evidence));
        }
        if let Some(victim) = self.victim_due(camera) {
            room.include(victim);
        }
        let probes = self.evidence.and_then(|it| it.reach()).map(|it| camera.less_margins(it));
        let with_probes = |&point: &Point| match probes {
            Some(probes) => {
                probes.moved(point.x - self.now.x, point.y - self.now.y).union(spot(point))
            }
            None => spot(point),
        };
        if room.include_in_turn(self.coming.iter().map(with_probes))
            && let Some(&end) = self.coming.last()
        {
            if let Some(victim) = self.victim {
                room.include(victim.mask);
            }
            room.include_in_turn(BLAST_ROOM_PX.map(|radius| Rect::around(end, radius)));
        }
        room.include_in_turn(self.gone.iter().copied().map(spot));
        // Water that is far below would push the animal to the top, over a wall of land.
        if world.terrain().water - self.now.y <= camera.view.area().height() / 2 {
            room.include(spot(Point::new(self.now.x, world.terrain().water)));
        }
        let is_near = |worm: &&Worm| {
            self.coming.iter().any(|point| point.steps_to(worm.at()) <= CONTEXT_PX.0)
        };
        for worm in world.worms().iter().filter(|worm| worm.is_alive()).filter(is_near) {
            room.include(worm.mask());
        }
        room.area
    }
}

fn spot(point: Point) -> Rect {
    Rect::around(point, 0)
}

/// The worm that an animal hurts most.
#[derive(Clone, Copy)]
pub struct Victim {
    mask: Rect,
    /// The mask, and where the animal is when the harm is done.
    with_attacker: Rect,
    /// The mask and the rest of the animal's way to it, if the harm is soon or only just past. A
    /// worm that is falling has none, since it would drag the camera down with it.
    approach: Option<Rect>,
}

impl Victim {
    /// The enemy nearest to `aim`, if there is a `Me` to shoot at it and it could be in view.
    pub fn nearest_to(aim: Point, world: &World, view: Size) -> Option<Self> {
        world.me()?;
        // Zoomed out to 1:3, about this much is clear of the margins.
        let in_view =
            Rect::standing(aim.moved(0, 2 * view.height), 4 * view.width + 1, 4 * view.height);
        let near = world.living_worms_in(in_view).map(|(_, worm)| worm);
        let enemy = near.filter(|it| !it.side.is_own()).min_by_key(|it| it.at().steps_to(aim))?;
        let both = enemy.mask().union(spot(aim));
        Some(Self { mask: enemy.mask(), with_attacker: both, approach: Some(both) })
    }

    pub fn of(path: &Path, paths: &Paths, world: &World) -> Option<Self> {
        let frame = world.frame();
        let own = paths.moments.iter().filter(|event| event.animal() == Some(path.id));
        let in_sight = |at: u32| at + MOMENT_FRAMES > frame && at <= frame + LOOKAHEAD_FRAMES;
        let harms = own.filter(|event| in_sight(event.frame));
        let (at, (worm, _)) =
            harms.filter_map(|event| Some((event.frame, event.harm()?))).max_by_key(|it| it.1.1)?;
        let mask = world.worms().get(worm).filter(|worm| !worm.drowned)?.mask();
        let attacker = path.during(at.min(path.last_frame())..=at).first()?;
        let is_due = at <= frame + WARNING_FRAMES && world.terrain().touches(mask.moved(0, 1));
        let way = path.during(frame..=at).iter().copied().map(spot);
        Some(Self {
            mask,
            with_attacker: mask.union(spot(*attacker)),
            approach: is_due.then(|| way.fold(mask, Rect::union)),
        })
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
        let wanted = self.pixel.map(spot).into_iter().chain([self.animal.mask()]);
        wanted.chain(self.probes()).fold(spot(self.animal.at()), |area, more| {
            let both = area.union(more);
            if both.width() <= seen.width() && both.height() <= seen.height() { both } else { area }
        })
    }
}

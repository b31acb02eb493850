//! What a blast does: the worms that it throws, and the mines and drums that follow. The camera
//! pulls back for it a little beforehand, so that no cut hides the blast itself.

use super::trails::MOMENT_FRAMES;
use super::view::Zoom;
use super::viewpoint::{Camera, Room};
use crate::analysis::{Flight, Path, Paths};
use crate::sim::{Blast, EventKind, Point, Rect, Terrain};

/// It is framed this long before it starts.
const LEAD_FRAMES: u32 = 40;
/// The furthest that the camera pulls back, in pixels a dot, to have room for all of it.
const WIDEST_PX: i32 = 8;
/// Beyond that, the camera pages after one worm at this zoom.
const PAGING_ZOOM: Zoom = Zoom::out(4);
/// Room round a blast, and round the place where a worm ends.
const ELBOW_ROOM_PX: i32 = 24;

pub struct Aftermath {
    /// What must be in view: the animal, or else the worm that matters most.
    pub now: Point,
    /// Where that goes from here.
    coming: Vec<Point>,
    /// The area of each thing that is still to be seen.
    ahead: Vec<Rect>,
    /// All of it, from its start.
    pub whole: Rect,
    pub last_frame: u32,
}

impl Aftermath {
    /// `alive` is the path of the animal that is followed, while it lives.
    pub fn of(paths: &Paths, frame: u32, alive: Option<&Path>) -> Option<Self> {
        // With no animal about, the camera stays on whatever happened last.
        let ends = paths.list.iter().map(Path::last_frame).filter(|&end| end <= frame);
        let last_animal_end = ends.max().unwrap_or(0);
        let is_due = |first: u32, last: u32| {
            let stays = alive.is_none() && last >= last_animal_end;
            first <= frame + LEAD_FRAMES && (last + MOMENT_FRAMES > frame || stays)
        };
        let flights: Vec<_> =
            paths.flights().filter(|it| is_due(it.first_frame, it.last_frame())).collect();
        let blasts: Vec<_> = (paths.moments.iter())
            .filter(|event| matches!(event.what, EventKind::HazardExplodes { .. }))
            .filter(|event| is_due(event.frame, event.frame))
            .filter_map(|event| Some((event.frame, event.place()?)))
            .collect();

        let star = flights.iter().max_by_key(|flight| importance(flight, frame));
        let blast = blasts.iter().find(|&&(at, _)| at + Blast::GLOW_FRAMES > frame);
        let flight_ends = flights.iter().map(|flight| flight.last_frame());
        let last = flight_ends.chain(blasts.iter().map(|&(at, _)| at)).max()?;
        let coming = match (alive, star, blast) {
            (Some(path), ..) => path.during(frame..=last + MOMENT_FRAMES).to_vec(),
            (None, Some(star), None) => star.still_to_come(frame).to_vec(),
            (None, Some(star), _) if star.last_frame() >= frame => {
                star.still_to_come(frame).to_vec()
            }
            (None, _, blast) => vec![blast.or(blasts.last())?.1],
        };

        let room = |at: Point| Rect::around(at, ELBOW_ROOM_PX);
        let way = |points: &[Point]| Rect::enclosing(points.iter().copied());
        let mut ahead = Vec::from_iter(way(&coming));
        ahead.extend(flights.iter().filter_map(|flight| way(flight.still_to_come(frame))));
        ahead.extend(blasts.iter().filter(|&&(at, _)| at >= frame).map(|&(_, at)| room(at)));
        let flown = flights.iter().flat_map(|flight| {
            let ends = [flight.points[0], flight.end()].map(room);
            way(&flight.points).into_iter().chain(ends)
        });
        let exploded = blasts.iter().map(|&(_, at)| room(at));
        let whole = flown.chain(exploded).chain(ahead.iter().copied()).reduce(Rect::union)?;
        Some(Self { now: *coming.first()?, coming, ahead, whole, last_frame: last })
    }

    /// Moves the camera, unless it will do as it is. `is_new` says that it was on something else.
    pub fn frame(&self, camera: &mut Camera, terrain: &Terrain, is_new: bool) {
        let ahead = self.ahead.iter().copied().fold(Rect::around(self.now, 0), Rect::union);
        if camera.holds_all(ahead) {
            return;
        }
        let mut wide = camera.clone();
        if camera.picks_zoom {
            let areas = [self.whole, ahead].into_iter().take(if is_new { 2 } else { 1 });
            let mut fitting = areas.filter_map(|area| camera.pulled_back_for(area, WIDEST_PX));
            wide = fitting.next().unwrap_or(camera.at(PAGING_ZOOM));
        }
        let shows_more = wide.has_room_for(self.whole) || is_new;
        if camera.holds(self.now) && !shows_more {
            return;
        }
        *camera = wide;
        let mut room = Room::around(camera, self.now);
        if !room.include(self.whole) {
            room.include_in_turn(self.coming.iter().map(|&point| Rect::around(point, 0)));
            for &area in &self.ahead {
                room.include(area);
            }
        }
        let area = room.area;
        camera.frame(area, terrain);
    }
}

/// A flight that is still on show comes first, then one that drowns, then the longest.
fn importance(flight: &Flight, frame: u32) -> (bool, bool, i32) {
    let is_on_show = flight.last_frame() + MOMENT_FRAMES / 2 > frame;
    let last = if is_on_show { 0 } else { flight.last_frame() as i32 };
    let distance = if is_on_show { flight.points[0].steps_to(flight.end()) } else { last };
    (is_on_show, is_on_show && flight.drowns, distance)
}

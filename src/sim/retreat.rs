//! The worm that makes a release: it is put there, and walks away.

use super::body::Body;
use super::field::Field;
use super::{FRAMES_PER_SECOND, Facing, Hazard, Point, Release, Vector, Worm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Retreat {
    pub way: Facing,
    /// How long it has walked.
    pub frames: u32,
}

impl Retreat {
    const fn walked_px(self) -> u32 {
        self.frames * Worm::PX_PER_SECOND / FRAMES_PER_SECOND
    }
}

impl Field {
    /// The index of the worm that makes `release`, if any does.
    pub(super) fn shooter_of(&self, release: &Release) -> Option<usize> {
        let worms = self.worms.list();
        if self.rules.table().me_makes_every_release {
            Worm::index_of_me(worms)
        } else {
            release.by.map(usize::from).filter(|&index| index < worms.len())
        }
    }

    /// Brings the worm that makes `release` to the animal, if it lives and can stand there.
    pub(super) fn place_shooter(&mut self, release: &Release) {
        let Some(index) = self.shooter_of(release).filter(|&index| self.worms[index].is_alive())
        else {
            return;
        };
        let Some(stance) = Worm::stance_for(&self.terrain, release.at) else { return };
        if self.drums.remaining_in(Worm::mask_at(stance)).next().is_some() {
            return;
        }
        let mut placed = self.worms[index].moved_to(stance);
        if self.rules.table().bodies_are_loose {
            placed.retreat = Some(Retreat { way: release.facing.reversed(), frames: 0 });
            self.worms.wake(index);
        } else {
            self.worms.put_to_sleep(index);
        }
        if placed != self.worms[index] {
            self.worms.update(index, |worm| *worm = placed);
        }
    }

    /// One tick of a worm's retreat.
    pub(super) fn retreat(&mut self, index: usize, before: Retreat) {
        let after = Retreat { frames: before.frames + 1, ..before };
        let is_in_time = after.frames <= u32::from(self.scheme.retreat_seconds) * FRAMES_PER_SECOND;
        let from = self.worms[index].at();
        let to = if !is_in_time || !Worm::can_stand_at(&self.terrain, from) {
            None
        } else if after.walked_px() > before.walked_px() {
            self.next_step(index, before.way)
        } else {
            Some(from)
        };
        self.worms.update(index, |worm| {
            debug_assert_eq!(worm.velocity(), Vector::ZERO);
            worm.retreat = to.map(|_| after);
            worm.body = Body::resting_at(to.unwrap_or(from));
        });
    }

    /// Where the worm stands after walking one pixel; `None` if it stops short of that.
    fn next_step(&self, index: usize, way: Facing) -> Option<Point> {
        let worm = &self.worms[index];
        let ahead = worm.at().moved(way.sign(), 0);
        let mut lifted = (0..=Worm::STEP_PX).map(|lift| ahead.moved(0, -lift));
        let clear = lifted.find(|&at| Worm::fits_at(&self.terrain, at))?;
        let mut lowered = (0..=Worm::STEP_PX).map(|drop| clear.moved(0, drop));
        let to = lowered.find(|&at| Worm::can_stand_at(&self.terrain, at))?;

        let mask = Worm::mask_at(to);
        let point = Worm::point_at(to);
        let is_new = |other: &Worm| !other.mask().overlaps(worm.mask());
        let is_entered =
            |mine: &Hazard| mine.has_in_range(point) && !mine.has_in_range(worm.point());
        let range = Hazard::range_around(point);
        let is_barred = self.worms.living_in(mask).any(|(_, other)| is_new(other))
            || self.drums.obstacle_in(mask, worm.mask()).is_some()
            || self.mines.remaining_in(range).any(|(_, mine)| is_entered(mine));
        (!is_barred).then_some(to)
    }
}

//! Where a mole would go if it leapt now, worked out without cutting any land.
//!
//! Digging is by far the dearest thing that an animal does, and a watcher judges a hundred leaps
//! for each that is made. This sketch forgets all of the tunnel but its last step, so it can differ
//! from the real dig where that comes out into the open. A test holds the two together.

use super::dig::{IDLE_TICKS_IN_THE_OPEN, TUNNEL_PX, bent};
use super::space::{DIG_FRAMES, leap_velocity};
use super::terrain::half_chord;
use super::{Animal, Facing, Fixed, Point, Rect, SpaceEffect, Terrain, Vector, flight};

/// The mole in each frame after its leap, until it meets the water or the border, or its fuse ends.
/// Worms don't stop it.
pub struct Tunnel<'a> {
    terrain: &'a Terrain,
    facing: Facing,
    position: Vector,
    velocity: Vector,
    frames_left: u32,
    /// `None` in the air; else the ticks for which it has cut nothing.
    idle_ticks: Option<u8>,
    last_cut: Option<Point>,
}

#[derive(Clone, Copy, Debug)]
pub struct TunnelPoint {
    pub at: Point,
    pub velocity: Vector,
    pub facing: Facing,
}

impl<'a> Tunnel<'a> {
    /// `None` unless Space would make `mole` leap.
    pub fn of(mole: &Animal, terrain: &'a Terrain) -> Option<Self> {
        let SpaceEffect::Leap { reverse } = mole.space_effect()? else { return None };
        let facing = if reverse { mole.facing.reversed() } else { mole.facing };
        Some(Self {
            terrain,
            facing,
            position: mole.position,
            velocity: leap_velocity(facing),
            frames_left: DIG_FRAMES,
            idle_ticks: None,
            last_cut: None,
        })
    }

    fn fly(&mut self) {
        let steps = flight::accelerate(&mut self.velocity);
        let step = self.velocity / steps;
        let travel = |by: Fixed| Fixed(by.0 * i64::from(steps));
        let end = self.position + Vector { x: travel(step.x), y: travel(step.y) };
        let swept = Animal::mask_at(self.position.pixel()).union(Animal::mask_at(end.pixel()));
        if !self.terrain.touches(swept) {
            self.position = end;
            return;
        }
        let moves = [Vector { y: Fixed::ZERO, ..step }, Vector { x: Fixed::ZERO, ..step }];
        for by in (0..steps).flat_map(|_| moves) {
            let to = self.position + by;
            if to.pixel() != self.position.pixel() && !Animal::fits_at(self.terrain, to.pixel()) {
                self.stop_at_border(to.pixel());
                self.velocity = self.velocity.unit();
                self.idle_ticks = Some(0);
                return;
            }
            self.position = to;
        }
    }

    fn dig(&mut self, idle_ticks: u8) {
        self.velocity = bent(self.velocity);
        let to = self.position + self.velocity;
        if self.stop_at_border(to.pixel()) {
            return;
        }
        self.position = to;
        let centre = Animal::mask_at(to.pixel()).centre();
        let idle_ticks = if self.would_cut(centre) { 0 } else { idle_ticks + 1 };
        self.idle_ticks = (idle_ticks < IDLE_TICKS_IN_THE_OPEN).then_some(idle_ticks);
        self.last_cut = Some(centre);
    }

    /// Makes this frame the last if a mole at `at` would touch the border, and says so.
    fn stop_at_border(&mut self, at: Point) -> bool {
        let is_stopped = self.terrain.touches_border(Animal::mask_at(at));
        if is_stopped {
            self.frames_left = 0;
        }
        is_stopped
    }

    /// Whether a disc at `centre` holds land that the last one didn't.
    fn would_cut(&self, centre: Point) -> bool {
        const RADIUS_PX: i32 = TUNNEL_PX / 2;
        if self.last_cut == Some(centre) {
            return false;
        }
        let row_of = |disc: Point, y: i32| {
            let half = half_chord(TUNNEL_PX, y - disc.y);
            Rect { left: disc.x - half, right: disc.x + half, top: y, bottom: y }
        };
        let has_new_land = |y: i32| {
            let row = row_of(centre, y);
            let Some(last) = self.last_cut.filter(|last| (y - last.y).abs() <= RADIUS_PX) else {
                return self.terrain.touches_inside(row);
            };
            let old = row_of(last, y);
            self.terrain.touches_inside(Rect { right: row.right.min(old.left - 1), ..row })
                || self.terrain.touches_inside(Rect { left: row.left.max(old.right + 1), ..row })
        };
        // A mole mostly digs down, so the lowest rows mostly answer.
        (centre.y - RADIUS_PX..=centre.y + RADIUS_PX).rev().any(has_new_land)
    }
}

impl Iterator for Tunnel<'_> {
    type Item = TunnelPoint;

    fn next(&mut self) -> Option<TunnelPoint> {
        self.frames_left = self.frames_left.checked_sub(1)?;
        match self.idle_ticks {
            None => self.fly(),
            Some(idle_ticks) => self.dig(idle_ticks),
        }
        let at = self.position.pixel();
        if at.y >= self.terrain.water {
            self.frames_left = 0;
            return None;
        }
        Some(TunnelPoint { at, velocity: self.velocity, facing: self.facing })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Action, Kind, Release, Rules, World};

    /// A floor 60 px thick over a cave, with a pillar on it.
    fn land() -> Terrain {
        let mut terrain = Terrain::new(700, 400).unwrap();
        terrain.border = true;
        terrain.fill(Rect { top: 150, ..terrain.bounds() }, true);
        terrain.fill(Rect { top: 210, bottom: 280, left: 100, right: 500 }, false);
        terrain.fill(Rect { top: 60, bottom: 150, left: 300, right: 330 }, true);
        terrain.fill_disc(Point::new(560, 230), 90, false);
        terrain
    }

    #[test]
    fn nearly_every_sketch_is_the_real_dig_to_the_pixel() {
        let mut leaps = 0;
        let mut exact = 0;
        for x in (10..690).step_by(7).filter(|x| !(290..340).contains(x)) {
            let mut world = World::new(land(), 0, Rules::Article, &[]);
            let release = Release::new(Kind::Mole, Point::new(x, 149), Facing::Right);
            world.apply(&Action::Release(release), &mut Vec::new());
            let tunnel = Tunnel::of(&world.animals()[0], world.terrain()).unwrap();
            let sketch: Vec<_> = tunnel.map(|point| point.at).collect();

            world.apply(&Action::Space, &mut Vec::new());
            let real: Vec<_> = std::iter::from_fn(|| {
                world.tick(&mut Vec::new());
                world.animal(0).map(Animal::at)
            })
            .collect();
            leaps += 1;
            exact += usize::from(sketch.starts_with(&real) && sketch.len() <= real.len() + 1);
        }
        assert!(exact * 10 >= leaps * 9, "{exact} of {leaps}");
    }
}

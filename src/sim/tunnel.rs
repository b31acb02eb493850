//! Where a mole would go if it leapt now, worked out without cutting any land.
//!
//! Digging is by far the dearest thing that an animal does, and a watcher judges a hundred leaps
//! for each that is made. This sketch remembers only the tunnel's latest rows, so it can differ
//! where a mole comes back to an earlier stretch. A test holds it against real digs.

use super::dig::{IDLE_TICKS_IN_THE_OPEN, TUNNEL_PX, bent};
use super::space::{DIG_FRAMES, leap_velocity};
use super::terrain::half_chord;
use super::{Animal, Facing, Fixed, Point, Rect, SpaceEffect, Terrain, Vector, flight};

const RADIUS_PX: i32 = TUNNEL_PX / 2;
const REMEMBERED_ROWS: usize = 32;
/// Half the width of each row of the disc that a mole cuts, from the top.
const HALF_CHORDS: [i32; TUNNEL_PX as usize] = {
    let mut chords = [0; TUNNEL_PX as usize];
    let mut row = 0;
    while row < TUNNEL_PX {
        chords[row as usize] = half_chord(TUNNEL_PX, row - RADIUS_PX);
        row += 1;
    }
    chords
};

/// The mole in each frame after its leap, until it meets the water or hard land, or its fuse ends.
/// Worms and drums don't stop it.
pub struct Tunnel<'a> {
    terrain: &'a Terrain,
    facing: Facing,
    position: Vector,
    velocity: Vector,
    frames_left: u32,
    /// `None` in the air; else the ticks for which it has cut nothing.
    idle_ticks: Option<u8>,
    /// What has been cut from each of the latest rows, at the index that [`slot`] gives.
    cut_rows: [Option<Rect>; REMEMBERED_ROWS],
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
            cut_rows: [None; REMEMBERED_ROWS],
        })
    }

    fn fly(&mut self) {
        let steps = flight::accelerate(&mut self.velocity);
        let step = self.velocity / steps;
        let end = self.position + flight::travel(self.velocity, steps);
        let swept = Animal::mask_at(self.position.pixel()).union(Animal::mask_at(end.pixel()));
        if !self.terrain.touches(swept) {
            self.position = end;
            return;
        }
        let moves = [Vector { y: Fixed::ZERO, ..step }, Vector { x: Fixed::ZERO, ..step }];
        for by in (0..steps).flat_map(|_| moves) {
            let to = self.position + by;
            if to.pixel() != self.position.pixel() && !self.fits_at(to.pixel()) {
                self.stop_if_hard(to.pixel());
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
        if self.stop_if_hard(to.pixel()) {
            return;
        }
        self.position = to;
        let centre = Animal::mask_at(to.pixel()).centre();
        let idle_ticks = if self.cut(centre) { 0 } else { idle_ticks + 1 };
        self.idle_ticks = (idle_ticks < IDLE_TICKS_IN_THE_OPEN).then_some(idle_ticks);
    }

    /// Makes this frame the last if a mole at `at` would touch what it can't dig, and says so.
    fn stop_if_hard(&mut self, at: Point) -> bool {
        let is_stopped = self.terrain.touches_hard(Animal::mask_at(at));
        if is_stopped {
            self.frames_left = 0;
        }
        is_stopped
    }

    /// Notes a disc at `centre` as cut, and says whether it held land that wasn't cut before.
    fn cut(&mut self, centre: Point) -> bool {
        let mut has_cut_land = false;
        // A mole mostly digs down, so the lowest rows mostly answer.
        for (index, half) in HALF_CHORDS.into_iter().enumerate().rev() {
            let y = centre.y - RADIUS_PX + index as i32;
            let row = Rect { left: centre.x - half, right: centre.x + half, top: y, bottom: y };
            has_cut_land = has_cut_land || self.has_uncut_land(row);
            self.cut_rows[slot(y)] = Some(self.cut_part(row).map_or(row, |old| old.union(row)));
        }
        has_cut_land
    }

    fn fits_at(&self, at: Point) -> bool {
        let mask = Animal::mask_at(at);
        let mut rows = (mask.top..=mask.bottom).rev().map(|y| Rect { top: y, bottom: y, ..mask });
        Animal::fits_at(self.terrain, at)
            || !(self.terrain.touches_border(mask) || rows.any(|row| self.has_uncut_land(row)))
    }

    /// The stretch of tunnel that overlaps `row`, which is one pixel high.
    fn cut_part(&self, row: Rect) -> Option<Rect> {
        self.cut_rows[slot(row.top)].filter(|cut| cut.overlaps(row))
    }

    fn has_uncut_land(&self, row: Rect) -> bool {
        let Some(cut) = self.cut_part(row) else { return self.terrain.touches_inside(row) };
        (row.left < cut.left && self.terrain.touches_inside(Rect { right: cut.left - 1, ..row }))
            || (row.right > cut.right
                && self.terrain.touches_inside(Rect { left: cut.right + 1, ..row }))
    }
}

fn slot(y: i32) -> usize {
    y.rem_euclid(REMEMBERED_ROWS as i32) as usize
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
    use crate::sim::{Action, Border, Kind, Release, Rules, World};

    /// A floor 60 px thick over a cave, with a pillar on it.
    fn land() -> Terrain {
        let mut terrain = Terrain::new(700, 400).unwrap();
        terrain.border = Border::Cavern;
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

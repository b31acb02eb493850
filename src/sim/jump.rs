//! A worm's jumps and falls. Only the planner asks: no frame depends on them.

use super::fixed::Angle;
use super::{Facing, Fixed, Point, Terrain, Vector, Worm, flight};

const JUMP_SPEED: Fixed = Fixed::hundredths(450);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    /// Long and low. It holds the way that the worm travels.
    Forward(Facing),
    /// Short and high. It holds the way that the worm travels.
    Backward(Facing),
    /// Straight down from rest.
    Drop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landing {
    pub at: Point,
    pub frames: u32,
}

impl Jump {
    /// Where a worm that starts at `from` lands. `None` if the fall would hurt it or drown it.
    pub fn landing(self, terrain: &Terrain, from: Point) -> Option<Landing> {
        let mut velocity = match self {
            Self::Forward(way) => Angle::DEG_30.launch(JUMP_SPEED, way),
            Self::Backward(way) => Angle::DEG_10.launch(JUMP_SPEED, way),
            Self::Drop => Vector::ZERO,
        };
        let mut position = Vector {
            x: Fixed::whole(from.x) + Fixed::ONE / 2,
            y: Fixed::whole(from.y).pixel_end(),
        };
        let mut frames = 0;
        loop {
            frames += 1;
            let steps = flight::accelerate(&mut velocity);
            if velocity.y >= Worm::HARMFUL_SPEED {
                return None;
            }
            let has_landed = fly(terrain, &mut position, &mut velocity, steps);
            if position.y.pixel() >= terrain.water {
                return None;
            }
            if has_landed {
                return Some(Landing { at: position.pixel(), frames });
            }
        }
    }
}

/// Moves a worm through one tick, and says whether it has landed. If it hits a wall or a ceiling,
/// it drops straight down.
fn fly(terrain: &Terrain, position: &mut Vector, velocity: &mut Vector, steps: i32) -> bool {
    let end = *position + *velocity;
    if !terrain.touches(Worm::mask_at(position.pixel()).union(Worm::mask_at(end.pixel()))) {
        *position = end;
        return false;
    }
    for _ in 0..steps {
        let to = *position + *velocity / steps;
        if Worm::fits_at(terrain, to.pixel()) {
            *position = to;
            continue;
        }
        let is_rising = velocity.y < Fixed::ZERO;
        if !is_rising && !Worm::fits_at(terrain, position.pixel().moved(0, 1)) {
            return true;
        }
        *velocity = Vector { x: Fixed::ZERO, y: velocity.y.max(Fixed::ZERO) };
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Rect;

    fn plain() -> Terrain {
        let mut terrain = Terrain::new(400, 300).unwrap();
        terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
        terrain
    }

    #[test]
    fn jumps_are_about_as_long_as_in_the_game_either_way() {
        let length = |jump: Jump| jump.landing(&plain(), Point::new(200, 199)).unwrap().at.x - 200;
        let forward = length(Jump::Forward(Facing::Right));
        let backward = length(Jump::Backward(Facing::Right));
        assert!(
            (68..=73).contains(&forward) && (26..=30).contains(&backward),
            "{forward} {backward}"
        );
        assert_eq!(length(Jump::Forward(Facing::Left)), -forward);
    }

    #[test]
    fn a_long_fall_or_one_into_the_water_is_no_landing() {
        let drop = |x, height: i32| Jump::Drop.landing(&plain(), Point::new(x, 199 - height));
        assert_eq!(drop(200, 130).unwrap().at, Point::new(200, 199));
        assert_eq!(drop(200, 137), None);
        assert_eq!(drop(420, 0), None);
    }
}

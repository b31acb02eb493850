//! One tick on the ground.

use super::tick::{Fate, Tick};
use super::{
    Animal, BlastCause, EventKind, Fixed, HopCause, Point, Probe, Rect, Solid, TurnCause, Vector,
};

const DEEPEST_STEP_DOWN_PX: i32 = 3;
const CLIMB_PX: i32 = 4;
const SLOPE_TICKS: u8 = 3;

impl Tick<'_> {
    pub(super) fn walk(&mut self) -> Fate {
        let traits = self.animal.kind.traits();
        let solid = self.solid();
        let from = self.animal.at();
        if !solid.stands_at(from) {
            self.fall(None);
            return Fate::Lives;
        }

        // Only the destination is tested, which is how the mole gets through a thin ceiling.
        let x = self.animal.position.x + traits.walk * self.animal.facing;
        let aim = Point::new(x.pixel(), from.y);
        let Some(lift) = (0..traits.step_px + 1).find(|&lift| solid.fits_at(aim.moved(0, -lift)))
        else {
            return self.blocked(aim);
        };
        self.animal.position.x = x;
        self.animal.position.y += Fixed::whole(-lift);
        self.animal.lifted_ticks =
            if lift > 0 { SLOPE_TICKS.min(self.animal.lifted_ticks + 1) } else { 0 };
        if let Some(pixel) = self.land_passed(from) {
            self.note(EventKind::Through { pixel, lift_px: lift });
        }

        let mut walk_mode = self.walk_mode();
        let deepest = if walk_mode { traits.step_px - 1 } else { DEEPEST_STEP_DOWN_PX };
        let at = self.animal.at();
        let solid = self.solid();
        match (0..deepest + 1).find(|&drop| solid.stands_at(at.moved(0, drop))) {
            None if walk_mode => self.fall(self.roof()),
            None => self.hop(HopCause::Edge, self.ground_left_behind(from)),
            Some(drop) => {
                if drop > 0 {
                    self.animal.position.y += Fixed::whole(drop);
                    walk_mode = self.walk_mode();
                }
                if traits.hopper
                    && !walk_mode
                    && let Some((cause, pixel)) = self.reason_to_hop(lift)
                {
                    self.hop(cause, pixel);
                }
            }
        }
        Fate::Lives
    }

    /// Land that was over its head at `from`, and is under its feet now.
    fn land_passed(&self, from: Point) -> Option<Point> {
        let old = Animal::mask_at(from);
        let new = self.animal.mask();
        let under_feet = Rect { top: new.bottom + 1, bottom: old.bottom, ..new };
        let between = under_feet.intersection(Rect { top: new.top, bottom: old.top - 1, ..old })?;
        Solid { bodies: None, ..self.solid() }.first_in(between, self.animal.facing)
    }

    fn blocked(&mut self, aim: Point) -> Fate {
        let traits = self.animal.kind.traits();
        if traits.rams {
            return Fate::Explodes(BlastCause::Wall);
        }
        let highest_try = Animal::mask_at(aim.moved(0, -traits.step_px));
        let pixel = self.solid().first_in(highest_try, self.animal.facing);
        self.animal.lifted_ticks = 0;
        self.turn(TurnCause::Wall, pixel);
        if traits.hopper && !self.walk_mode() {
            self.hop(HopCause::Wall, pixel);
        }
        Fate::Lives
    }

    fn reason_to_hop(&self, lift: i32) -> Option<(HopCause, Option<Point>)> {
        let animal = &*self.animal;
        let solid = self.solid();
        let footing = || solid.first_in(animal.mask().moved(0, 1), animal.facing);
        if lift >= CLIMB_PX {
            return Some((HopCause::Climb, footing()));
        }
        let reason = if let Some(pixel) = solid.seen_by(Probe::Far) {
            (HopCause::Far, Some(pixel))
        } else if let Some(pixel) = solid.seen_by(Probe::Near) {
            (HopCause::Near, Some(pixel))
        } else if animal.kind.traits().hops_up_slopes && animal.lifted_ticks == SLOPE_TICKS {
            (HopCause::Slope, footing())
        } else {
            return None;
        };
        // Asked last, since it is the dearest test and can only cancel a hop.
        solid.wall_ahead().is_none().then_some(reason)
    }

    fn ground_left_behind(&self, from: Point) -> Option<Point> {
        self.solid().first_in(Animal::mask_at(from.moved(0, 1)), self.animal.facing.reversed())
    }

    fn hop(&mut self, cause: HopCause, pixel: Option<Point>) {
        let traits = self.animal.kind.traits();
        let facing = self.animal.facing;
        let mut speed = self.animal.luck.speed(traits.hop_speed);
        if traits.hopper {
            speed = Fixed(speed.0 * i64::from(self.field.hop_percent) / 100);
        }
        // This is assumed, and fitted to the widths of gap that the article says animals clear.
        self.animal.position.x = self.animal.position.x.rear_edge(facing);
        self.animal.has_hopped = true;
        self.animal.take_off(traits.hop_angle.launch(speed, facing));
        self.note(EventKind::Hop { cause, pixel, speed });
    }

    fn fall(&mut self, roof: Option<Point>) {
        self.animal.take_off(Vector::ZERO);
        self.note(EventKind::Fall { roof });
    }
}

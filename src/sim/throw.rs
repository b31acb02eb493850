//! What happens to worms: blasts, throws and falls.

use super::body::{Contacts, Surface, Surroundings};
use super::event::Log;
use super::field::Field;
use super::{Actor, Blast, EventKind, Fixed, Point, Rect, Scheme, Vector, Worm};

/// The hp that a landing at `speed` costs.
fn fall_damage(speed: Fixed, scheme: &Scheme) -> u32 {
    let excess = speed.0 - Worm::HARMFUL_SPEED.0;
    if excess <= 0 {
        return 0;
    }
    let normal = (excess * 50 / (18 * Fixed::ONE.0)) as u32 + 1;
    normal * u32::from(scheme.fall_damage) / u32::from(Scheme::NORMAL.fall_damage)
}

impl Field {
    /// What is in the way of a worm: land, and the drums that it isn't already inside.
    fn around_worm(&self, worm: &Worm) -> Surroundings<impl Fn(Rect) -> bool + use<'_>> {
        let own = worm.mask();
        Surroundings {
            mask: Worm::mask_at(Point::default()),
            blocks: move |rect| {
                self.terrain.touches(rect) || self.drums.obstacle_in(rect, own).is_some()
            },
            water: self.terrain.water,
        }
    }

    fn is_settled(&self, worm: &Worm) -> bool {
        worm.drowned || (worm.retreat.is_none() && self.around_worm(worm).holds(&worm.body))
    }

    /// Wakes the worms in `area` that nothing holds.
    pub(super) fn disturb_worms(&mut self, area: Rect) {
        for index in self.worms.indices_in(area) {
            if !self.is_settled(&self.worms[index]) {
                self.worms.wake(index);
            }
        }
    }

    /// Hurts and throws the worms that `blast` reaches. Its crater has been cut.
    pub(super) fn hit_worms(&mut self, blast: &Blast, by: Option<Actor>, log: &mut Log) {
        for index in self.worms.indices_in(blast.area()) {
            let hp = self.worms[index].loss_to(blast, self.rules);
            if hp > 0 {
                self.worms.update(index, |worm| worm.hp -= hp);
                log.push(by, EventKind::Damage { worm: index, hp });
            }
            if self.rules.table().bodies_are_loose {
                self.throw(index, blast, by, log);
            }
        }
    }

    fn throw(&mut self, index: usize, blast: &Blast, by: Option<Actor>, log: &mut Log) {
        let worm = &self.worms[index];
        let at = worm.at();
        let push = blast.push_at(worm.point());
        if push == Vector::ZERO || worm.drowned || !Worm::fits_at(&self.terrain, at) {
            return;
        }
        let weighed = |speed: Fixed| Fixed(speed.0 * 100 / i64::from(self.mass_percent));
        let push = Vector { x: weighed(push.x), y: weighed(push.y) };
        let velocity = self.worms.update(index, |worm| {
            worm.body.push(push);
            worm.retreat = None;
            worm.lands_for_free = true;
            worm.thrown_from.get_or_insert(at);
            worm.velocity()
        });
        self.worms.wake(index);
        log.push(by, EventKind::Thrown { worm: index, at, velocity });
    }

    /// Moves the worms that are awake, and lights the mines that they come near.
    pub(super) fn move_worms(&mut self, seed: u64, log: &mut Log) {
        let mut awake = self.worms.take_awake();
        for &index in &awake {
            match self.worms[index].retreat {
                Some(retreat) => self.retreat(index, retreat),
                None => self.move_loose_worm(index, log),
            }
        }
        self.light_mines(&awake, seed, log);
        awake.retain(|&index| !self.is_settled(&self.worms[index]));
        self.worms.keep_awake(awake);
    }

    fn move_loose_worm(&mut self, index: usize, log: &mut Log) {
        let is_loose = self.rules.table().bodies_are_loose;
        let mut body = self.worms[index].body;
        let around = self.around_worm(&self.worms[index]);
        let mut contacts = Contacts::default();
        if is_loose {
            let surface = Surface { friction: self.scheme.sliding_friction(), rebounds: false };
            contacts = body.fly(&around, surface);
        } else {
            body.drop_straight(&around);
        }
        let rests = around.holds(&body);
        drop(around);

        let at = body.at();
        self.worms.update(index, |worm| {
            worm.body = body;
            worm.lands_for_free &= !contacts.wall;
            if at.y >= self.terrain.water {
                worm.drowned = true;
                let thrown_from = worm.thrown_from.take();
                log.push(None, EventKind::WormDrowns { worm: index, at, thrown_from });
                return;
            }
            if let Some(speed) = contacts.landing
                && !std::mem::take(&mut worm.lands_for_free)
            {
                let hp = fall_damage(speed, &self.scheme).min(worm.hp);
                if hp > 0 {
                    worm.hp -= hp;
                    log.push(None, EventKind::FallDamage { worm: index, hp, at });
                }
            }
            if rests && is_loose {
                worm.lands_for_free = false;
                let thrown_from = worm.thrown_from.take();
                log.push(None, EventKind::Rest { worm: index, at, thrown_from });
            }
        });
    }
}

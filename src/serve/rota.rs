//! Turns at drawing the screens that nobody's key asked for.
//!
//! A crowd that plays at full rate can fill every core, and then keys queue behind screens. So those
//! screens get half the cores' time, in turn. A crowd sees fewer frames a second, each of them fresh.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A screen that took longer was waiting for a job or a client, and not using a core.
const DEAREST_SCREEN: Duration = Duration::from_millis(1);
/// A turn that is this near is taken at once, which saves sleeping and waking.
const SLACK: Duration = Duration::from_millis(2);

pub struct Rota {
    /// When all the turns that have been given out are over.
    free_at: Mutex<Instant>,
    cores: u32,
}

impl Rota {
    pub fn new(cores: u32) -> Self {
        Self { free_at: Mutex::new(Instant::now()), cores }
    }

    /// Books a turn for a screen that takes `cost`, and returns when it may start.
    pub fn book(&self, now: Instant, cost: Duration) -> Instant {
        let mut free_at = self.free_at.lock().unwrap_or_else(PoisonError::into_inner);
        let start = now.max(*free_at);
        *free_at = start + 2 * cost.min(DEAREST_SCREEN) / self.cores;
        if start <= now + SLACK { now } else { start }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_draw_at_once_and_a_crowd_in_turn_on_half_the_cores() {
        let rota = Rota::new(4);
        let now = Instant::now();
        let cost = Duration::from_micros(400);
        let waits: Vec<_> = (0..101).map(|_| rota.book(now, cost) - now).collect();
        assert_eq!(waits[10], Duration::ZERO);
        assert_eq!(waits[100], 100 * cost / 2);

        let later = now + Duration::from_secs(1);
        assert_eq!(rota.book(later, Duration::from_secs(60)), later);
        assert_eq!(rota.book(later, cost), later, "one slow client holds nobody up");
    }
}

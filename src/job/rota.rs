//! Turns at a server's cores.
//!
//! The system would run a hundred busy threads all at once, and a key would queue behind them. On a
//! rota, work that can wait sleeps until its turn, so a core is always about to be free.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A turn that is this near is taken at once, which saves sleeping and waking.
const SLACK: Duration = Duration::from_millis(2);

#[derive(Debug)]
pub struct Rota {
    /// When all the turns that have been given out are over.
    free_at: Mutex<Instant>,
    cores: u32,
}

impl Default for Rota {
    fn default() -> Self {
        Self::new(std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32))
    }
}

impl Rota {
    pub fn new(cores: u32) -> Self {
        Self { free_at: Mutex::new(Instant::now()), cores }
    }

    /// Books one core for `cost`, and returns when the work may start.
    pub fn book(&self, now: Instant, cost: Duration) -> Instant {
        let mut free_at = self.free_at.lock().unwrap_or_else(PoisonError::into_inner);
        let start = now.max(*free_at);
        *free_at = start + cost / self.cores;
        if start <= now + SLACK { now } else { start }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_start_at_once_and_a_crowd_in_turn() {
        let rota = Rota::new(4);
        let now = Instant::now();
        let cost = Duration::from_micros(400);
        let waits: Vec<_> = (0..101).map(|_| rota.book(now, cost) - now).collect();
        assert_eq!(waits[10], Duration::ZERO);
        assert_eq!(waits[100], 100 * cost / 4);

        let later = now + Duration::from_secs(1);
        assert_eq!(rota.book(later, cost), later, "turns that are over hold nobody up");
    }
}

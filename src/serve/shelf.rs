//! Visitors' own work, kept in memory for a while so that they can download it.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::code::random_bytes;
use super::limits::{Limits, household};
use crate::file::{Error, Result};
use crate::replay::Replay;
use crate::tui::Receipt;

const NAME_START: &str = "work-";
/// Each letter of a name stands for five random bits, so nobody finds another's work.
const LETTERS_IN_A_NAME: usize = 10;
const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

pub struct Shelf {
    items: Mutex<Vec<Arc<Shelved>>>,
    life: Duration,
    most_bytes: usize,
    most_bytes_from_one_address: usize,
}

pub struct Shelved {
    pub name: String,
    pub replay: Replay,
    /// About how much memory it takes.
    pub bytes: usize,
    pub owner: IpAddr,
    pub since: Instant,
    pub receipt: Receipt,
}

pub fn new_name() -> Result<String> {
    let letter = |byte: u8| char::from(LETTERS[usize::from(byte) % LETTERS.len()]);
    let letters = random_bytes::<LETTERS_IN_A_NAME>()?.map(letter);
    Ok(NAME_START.chars().chain(letters).collect())
}

/// Whether `name` could have come from [`new_name`].
pub fn is_a_name(name: &str) -> bool {
    name.strip_prefix(NAME_START).is_some_and(|rest| {
        rest.len() == LETTERS_IN_A_NAME && rest.bytes().all(|letter| LETTERS.contains(&letter))
    })
}

impl Shelf {
    pub fn new(limits: &Limits) -> Self {
        Self {
            items: Mutex::default(),
            life: limits.shelf_life,
            most_bytes: limits.memory.shelf,
            most_bytes_from_one_address: limits.memory.shelf / 4,
        }
    }

    /// Forgets what is too old by `now`, and returns the rest.
    fn items(&self, now: Instant) -> MutexGuard<'_, Vec<Arc<Shelved>>> {
        let mut items = self.items.lock().unwrap_or_else(PoisonError::into_inner);
        items.retain(|item| now < item.since + self.life);
        items
    }

    /// Replaces whatever has the same name. Nothing else ever makes room for it.
    pub fn put(&self, new: Shelved) -> Result<()> {
        let mut items = self.items(new.since);
        let mut in_all = new.bytes;
        let mut own = new.bytes;
        for other in items.iter().filter(|other| other.name != new.name) {
            in_all += other.bytes;
            if household(other.owner) == household(new.owner) {
                own += other.bytes;
            }
        }
        // Everyone who comes through a tunnel has this machine's address.
        let is_over_own_share =
            own > self.most_bytes_from_one_address && !household(new.owner).is_loopback();
        if in_all > self.most_bytes || is_over_own_share {
            return Err(Error::new("the server has no room to keep it"));
        }
        items.retain(|other| other.name != new.name);
        items.push(Arc::new(new));
        Ok(())
    }

    pub fn get(&self, name: &str, now: Instant) -> Option<Arc<Shelved>> {
        self.items(now).iter().find(|item| item.name == name).cloned()
    }
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;
    use crate::replay::MapSource;
    use crate::sim::Terrain;

    #[test]
    fn work_is_kept_for_its_time_and_one_address_cannot_fill_the_shelf() {
        let mut limits = Limits::default();
        limits.memory.shelf = 400;
        let shelf = Shelf::new(&limits);
        let start = Instant::now();
        let replay = Replay::new(MapSource::Packed("flat".into()), Terrain::new(9, 9).unwrap(), 0);
        let put = |name: &str, owner: &str, bytes, since| {
            let item = Shelved {
                name: name.into(),
                replay: replay.clone(),
                bytes,
                owner: owner.parse().unwrap(),
                since,
                receipt: Receipt::new(Waker::noop().clone()),
            };
            shelf.put(item).is_ok()
        };
        assert!(put("a", "192.0.2.1", 60, start) && put("a", "192.0.2.1", 100, start));
        assert!(!put("b", "192.0.2.1", 1, start) && !put("a", "192.0.2.1", 101, start));
        assert!(put("c", "127.0.0.1", 300, start) && !put("d", "192.0.2.2", 1, start));

        let end = start + limits.shelf_life;
        assert_eq!(shelf.get("a", end - Duration::from_secs(1)).unwrap().bytes, 100);
        assert!(shelf.get("a", end).is_none() && put("d", "192.0.2.2", 1, end));
        assert!(is_a_name(&new_name().unwrap()) && !is_a_name("work-in-progress"));
    }
}

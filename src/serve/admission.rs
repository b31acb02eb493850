//! Who may come in, and how wrong guesses at a code are slowed down.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::code::Code;
use super::keys::AuthorizedKeys;
use super::limits::household;

/// No answer waits for more than this many delays, so that guessing can't lock out a friend who
/// shares the guesser's address, as everyone in a tunnel does.
const LONGEST_QUEUE: u32 = 5;

#[derive(Clone)]
pub enum Admission {
    Anyone,
    Code(Code),
    Keys(AuthorizedKeys),
}

impl Admission {
    pub(super) fn code(&self) -> Option<&Code> {
        if let Self::Code(code) = self { Some(code) } else { None }
    }
}

/// Answers the guesses from each address in turn.
pub struct Guesses {
    /// What one wrong guess costs.
    delay: Duration,
    /// When each address has served the delays for its wrong guesses.
    free_at: Mutex<HashMap<IpAddr, Instant>>,
}

impl Guesses {
    pub fn new(delay: Duration) -> Self {
        Self { delay, free_at: Mutex::default() }
    }

    /// When to answer a guess. A right one waits behind earlier wrong ones too: if it didn't, a
    /// guesser could take silence for a no, and hang up at once.
    pub fn answer_at(&self, address: IpAddr, is_right: bool, now: Instant) -> Instant {
        let mut free_at = self.free_at.lock().unwrap_or_else(PoisonError::into_inner);
        free_at.retain(|_, free_at| *free_at > now);
        let address = household(address);
        let turn = free_at.get(&address).copied().unwrap_or(now);
        if is_right {
            return turn;
        }
        let answer_at = (turn + self.delay).min(now + LONGEST_QUEUE * self.delay);
        free_at.insert(address, answer_at);
        answer_at
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_guesses_queue_up_by_address_and_are_forgotten_in_time() {
        let guesses = Guesses::new(Duration::from_secs(1));
        let start = Instant::now();
        let wait = |address: &str, is_right, second| {
            let now = start + Duration::from_secs(second);
            (guesses.answer_at(address.parse().unwrap(), is_right, now) - now).as_secs()
        };
        assert_eq!(wait("2001:db8::1", true, 0), 0);
        let waits = [1, 2, 3, 4, 5, 6, 7].map(|host| wait(&format!("2001:db8::{host}"), false, 0));
        assert_eq!(waits, [1, 2, 3, 4, 5, 5, 5]);
        assert_eq!(wait("2001:db8::1", true, 1), 4);
        assert_eq!(wait("192.0.2.1", true, 1), 0);
        assert_eq!(wait("2001:db8::1", true, 5), 0);
        assert!(guesses.free_at.lock().unwrap().is_empty());
    }
}

//! How other threads reach a viewer's loop. It holds a bounded amount, whatever they send.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Wake, Waker};
use std::time::{Duration, Instant};

const CAPACITY_BYTES: usize = 256 * 1024;
/// What a chunk costs besides its bytes.
const CHUNK_BYTES: usize = 64;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Arrival {
    Bytes(Vec<u8>, Instant),
    Resized,
    Suspend,
    Woken,
    End(u8),
}

/// The loop's end.
#[derive(Default)]
pub struct Inbox(Arc<SharedInbox>);

/// The other threads' end. Once the loop has finished, whatever is sent is dropped.
#[derive(Clone)]
pub struct Remote(Arc<SharedInbox>);

#[derive(Default)]
struct SharedInbox {
    state: Mutex<InboxState>,
    changed: Condvar,
}

#[derive(Default)]
struct InboxState {
    chunks: VecDeque<(Vec<u8>, Instant)>,
    bytes: usize,
    resized: bool,
    suspend: bool,
    woken: bool,
    end: Option<(u8, Instant)>,
    /// The terminal is being given back, so only its last replies matter.
    leaving: bool,
    closed: bool,
    last_input: Option<Instant>,
}

impl InboxState {
    fn is_full(&self) -> bool {
        self.bytes >= CAPACITY_BYTES && !self.closed
    }

    fn push(&mut self, bytes: &[u8]) {
        if !self.closed {
            self.bytes += bytes.len() + CHUNK_BYTES;
            self.chunks.push_back((bytes.to_vec(), Instant::now()));
        }
    }

    /// The end comes after the keys that were typed before it, which may hold an edit.
    fn pop(&mut self) -> Option<Arrival> {
        let end = self.end.filter(|_| !self.leaving);
        if std::mem::take(&mut self.resized) {
            Some(Arrival::Resized)
        } else if let Some((bytes, at)) =
            self.chunks.pop_front_if(|(_, at)| end.is_none_or(|(_, ended)| *at <= ended))
        {
            self.bytes -= bytes.len() + CHUNK_BYTES;
            Some(Arrival::Bytes(bytes, at))
        } else if let Some((status, _)) = end {
            Some(Arrival::End(status))
        } else if std::mem::take(&mut self.suspend) {
            Some(Arrival::Suspend)
        } else {
            std::mem::take(&mut self.woken).then_some(Arrival::Woken)
        }
    }
}

impl SharedInbox {
    fn lock(&self) -> MutexGuard<'_, InboxState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut InboxState) -> T) -> T {
        let result = change(&mut self.lock());
        self.changed.notify_all();
        result
    }
}

impl Wake for SharedInbox {
    fn wake(self: Arc<Self>) {
        self.change(|state| state.woken = true);
    }
}

impl Inbox {
    pub fn remote(&self) -> Remote {
        Remote(Arc::clone(&self.0))
    }

    /// `None` at the deadline. With none, it waits for ever and costs nothing.
    pub(super) fn next(&self, deadline: Option<Instant>) -> Option<Arrival> {
        let mut state = self.0.lock();
        loop {
            let was_full = state.is_full();
            if let Some(arrival) = state.pop() {
                if was_full {
                    self.0.changed.notify_all();
                }
                return Some(arrival);
            }
            let wait = match deadline {
                Some(deadline) => deadline.checked_duration_since(Instant::now())?,
                None => Duration::MAX,
            };
            (state, _) =
                self.0.changed.wait_timeout(state, wait).unwrap_or_else(PoisonError::into_inner);
        }
    }

    pub(super) fn note_input(&self, now: Instant) {
        self.0.lock().last_input = Some(now);
    }

    /// From now on the end is not reported. Returns its status, if it has been asked for.
    pub(super) fn start_leaving(&self) -> Option<u8> {
        let mut state = self.0.lock();
        state.leaving = true;
        state.end.map(|(status, _)| status)
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        self.0.change(|state| {
            *state = InboxState { closed: true, end: state.end, ..InboxState::default() }
        });
    }
}

impl Remote {
    /// Passes on bytes from the terminal, waiting while the loop is far behind.
    pub fn input(&self, bytes: &[u8]) {
        let room = self.0.changed.wait_while(self.0.lock(), |state| state.is_full());
        room.unwrap_or_else(PoisonError::into_inner).push(bytes);
        self.0.changed.notify_all();
    }

    /// Never waits: returns false, and takes nothing, while the loop is far behind. Try again or
    /// end the session then, for a paste that lost its start would run as keys.
    #[must_use]
    pub fn try_input(&self, bytes: &[u8]) -> bool {
        self.0.change(|state| (!state.is_full()).then(|| state.push(bytes)).is_some())
    }

    /// The transport's size has changed.
    pub fn resized(&self) {
        self.0.change(|state| state.resized = true);
    }

    /// Asks the loop to suspend, as Ctrl-Z does.
    #[cfg(unix)]
    pub(super) fn suspend(&self) {
        self.0.change(|state| state.suspend = true);
    }

    /// Ends the loop with this exit status, unsaved work rescued and the terminal restored.
    pub fn end(&self, status: u8) {
        self.0.change(|state| _ = state.end.get_or_insert((status, Instant::now())));
    }

    /// When [`Self::end`] was first called.
    pub fn ended_at(&self) -> Option<Instant> {
        self.0.lock().end.map(|(_, at)| at)
    }

    /// When the user last used a key or the mouse. The terminal's own replies don't count.
    pub fn last_input(&self) -> Option<Instant> {
        self.0.lock().last_input
    }

    /// Makes the loop advance its viewer.
    pub fn waker(&self) -> Waker {
        Arc::clone(&self.0).into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_is_refused_and_the_end_comes_after_the_keys_before_it() {
        let inbox = Inbox::default();
        let remote = inbox.remote();
        let taken = (0..100_000).take_while(|_| remote.try_input(b"x")).count();
        assert!((1000..10_000).contains(&taken), "{taken}");
        remote.end(3);
        let mut arrivals = std::iter::from_fn(|| inbox.next(None));
        assert_eq!(arrivals.position(|arrival| arrival == Arrival::End(3)), Some(taken));
    }
}

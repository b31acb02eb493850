//! Memory that several holders share: one person's timelines, or all of a server's.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// A limit in bytes, which may be a share of a larger one. Clones are the same budget.
#[derive(Clone)]
pub struct Budget(Arc<Account>);

struct Account {
    limit: usize,
    used: AtomicUsize,
    /// The larger budget, to which all that is charged here is charged too.
    whole: Option<Budget>,
    ran_short: AtomicBool,
}

/// Bytes that count against a budget until this is dropped.
pub struct Charge {
    budget: Budget,
    bytes: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self::within(None, limit)
    }

    /// A budget of its own, which also draws on this one.
    pub fn share(&self, limit: usize) -> Self {
        Self::within(Some(self.clone()), limit)
    }

    fn within(whole: Option<Self>, limit: usize) -> Self {
        let used = AtomicUsize::new(0);
        Self(Arc::new(Account { limit, used, whole, ran_short: AtomicBool::new(false) }))
    }

    /// This budget's account, and then those of the larger ones.
    fn accounts(&self) -> impl Iterator<Item = &Account> {
        std::iter::successors(Some(&*self.0), |account| Some(&*account.whole.as_ref()?.0))
    }

    pub fn limit(&self) -> usize {
        self.0.limit
    }

    pub fn used(&self) -> usize {
        self.0.used.load(Relaxed)
    }

    /// Charges `bytes`, whether or not there is room.
    pub fn charge(&self, bytes: usize) -> Charge {
        let mut charge = Charge { budget: self.clone(), bytes: 0 };
        charge.set(bytes);
        charge
    }

    /// Charges `bytes` if there is room. An unused budget has room for anything, so that nothing is
    /// refused for ever.
    pub fn try_charge(&self, bytes: usize) -> Option<Charge> {
        let charge = self.charge(bytes);
        (!self.is_overdrawn() || self.used() == bytes).then_some(charge)
    }

    pub fn is_overdrawn(&self) -> bool {
        self.accounts().any(|account| account.used.load(Relaxed) > account.limit)
    }

    pub(super) fn note_shortage(&self) {
        self.0.ran_short.store(true, Relaxed);
    }

    /// Whether snapshots have ever been dropped to stay within this budget.
    pub fn ran_short(&self) -> bool {
        self.0.ran_short.load(Relaxed)
    }
}

impl Charge {
    pub(super) fn budget(&self) -> &Budget {
        &self.budget
    }

    pub(super) fn set(&mut self, bytes: usize) {
        for account in self.budget.accounts() {
            if bytes > self.bytes {
                account.used.fetch_add(bytes - self.bytes, Relaxed);
            } else {
                account.used.fetch_sub(self.bytes - bytes, Relaxed);
            }
        }
        self.bytes = bytes;
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.set(0);
    }
}

//! One visitor's way to the served replays, within their budget.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};

use super::cache::ChecksumJob;
use super::site::Site;
use crate::document::Document;
use crate::file::Result;
use crate::replay::Source;
use crate::timeline::Budget;

pub struct Lender {
    site: Arc<Site>,
    peer: SocketAddr,
    /// The budget for the snapshots of the visitor's own edits, tries and ghosts.
    budget: Budget,
    /// The budget of the snapshots that came with the replay last opened.
    shared_budget: Mutex<Option<Budget>>,
    /// Keeps the check of the replay last opened going.
    check: Mutex<Option<Arc<ChecksumJob>>>,
}

impl Lender {
    pub fn new(site: Arc<Site>, peer: SocketAddr) -> Self {
        let budget = site.snapshots.share(site.limits.memory.visitor_snapshots);
        Self { site, peer, budget, shared_budget: Mutex::default(), check: Mutex::default() }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// An error's details go to the log, and the visitor is given the rest.
    pub fn open(&self, source: &Source) -> Result<Document> {
        let access = self.site.catalogue.access();
        let mut lent = self.site.cache.open(source, access).map_err(|error| {
            self.site.log.line(format_args!("{} could not open {}", self.peer, error.summary()));
            access.redact(error)
        })?;
        lent.document.charge_to(&self.budget);
        *self.shared_budget.lock().unwrap_or_else(PoisonError::into_inner) = Some(lent.snapshots);
        *self.check.lock().unwrap_or_else(PoisonError::into_inner) = lent.check;
        Ok(lent.document)
    }

    /// Whether this visitor's replay has had to do with fewer snapshots.
    pub fn ran_short(&self) -> bool {
        let shared = self.shared_budget.lock().unwrap_or_else(PoisonError::into_inner);
        self.budget.ran_short() || shared.as_ref().is_some_and(Budget::ran_short)
    }
}

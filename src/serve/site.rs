//! What all of a server's connections share.

use tokio::sync::watch;

use super::admission::{Admission, Guesses};
use super::cache::Cache;
use super::catalogue::Catalogue;
use super::invitation::Invitation;
use super::limits::{Limits, Seats};
use super::log::ServerLog;
use super::shelf::Shelf;
use crate::job::{Pool, Rota};
use crate::timeline::Budget;

pub struct Site {
    pub catalogue: Catalogue,
    pub cache: Cache,
    pub admission: Admission,
    pub guesses: Guesses,
    pub invitation: Invitation,
    pub limits: Limits,
    pub connections: Seats,
    pub visitors: Seats,
    pub pool: Pool,
    /// Turns at drawing the screens that no key asked for.
    pub rota: Rota,
    /// The budget for the snapshots of every timeline. Each visitor has a share of it.
    pub snapshots: Budget,
    /// The budget for the downloads that are being packed or sent.
    pub downloads: Budget,
    pub shelf: Shelf,
    pub log: ServerLog,
    is_closing: watch::Sender<bool>,
}

impl Site {
    pub fn new(
        catalogue: Catalogue,
        admission: Admission,
        invitation: Invitation,
        limits: Limits,
        log: ServerLog,
    ) -> Self {
        let pool = Pool::for_visitors();
        let snapshots = Budget::new(limits.memory.snapshots);
        // Replays that nobody is watching any more must leave room for the visitors' own.
        let cached_snapshots = snapshots.share(limits.memory.snapshots / 2);
        Self {
            catalogue,
            cache: Cache::new(Budget::new(limits.memory.replays), cached_snapshots, pool.clone()),
            admission,
            guesses: Guesses::new(limits.wrong_code),
            invitation,
            limits,
            connections: limits.connection_seats(),
            visitors: limits.visitor_seats(),
            pool,
            rota: Rota::default(),
            snapshots,
            downloads: Budget::new(limits.memory.downloads),
            shelf: Shelf::new(&limits),
            log,
            is_closing: watch::Sender::new(false),
        }
    }

    /// Tells every connection to end.
    pub fn close(&self) {
        self.is_closing.send_replace(true);
    }

    /// Waits until [`Self::close`] has been called.
    pub async fn closing(&self) {
        let _ = self.is_closing.subscribe().wait_for(|&is_closing| is_closing).await;
    }
}

//! One visitor's place on the shelf.

use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;
use std::time::Instant;

use super::cache::weight;
use super::invitation::Invitation;
use super::shelf::{Shelved, new_name};
use super::site::Site;
use crate::document::Document;
use crate::file::Result;
use crate::tui::{Download, Downloads, Receipt};

pub struct Locker {
    site: Arc<Site>,
    owner: IpAddr,
    invitation: Invitation,
    /// It wakes the visitor's loop.
    waker: Waker,
    offered: Mutex<Vec<Download>>,
}

impl Locker {
    pub fn new(site: Arc<Site>, owner: IpAddr, invitation: Invitation, waker: Waker) -> Self {
        Self { site, owner, invitation, waker, offered: Mutex::default() }
    }

    fn offered(&self) -> MutexGuard<'_, Vec<Download>> {
        self.offered.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The last words for a visitor who has work left to download.
    pub fn reminder(&self) -> Option<String> {
        let is_waiting = |download: &&Download| {
            let is_kept = self.site.shelf.get(&download.name, Instant::now()).is_some();
            is_kept && !download.receipt.is_signed()
        };
        let lines: Vec<_> =
            self.offered().iter().filter(is_waiting).map(|it| it.line.clone()).collect();
        let heading = "Your work is on the server for a while yet. To download it:";
        (!lines.is_empty()).then(|| format!("{heading}\n{}", lines.join("\n")))
    }
}

impl Downloads for Locker {
    fn offer(&self, work: &Document, in_place_of: Option<&Download>) -> Result<Download> {
        let name = in_place_of.map_or_else(new_name, |earlier| Ok(earlier.name.clone()))?;
        let receipt = Receipt::new(self.waker.clone());
        self.site.shelf.put(Shelved {
            name: name.clone(),
            replay: work.to_send(),
            bytes: weight(work),
            owner: self.owner,
            since: Instant::now(),
            receipt: receipt.clone(),
        })?;

        let line = self.invitation.to_download(&name);
        let download = Download { name, line, life: self.site.limits.shelf_life, receipt };
        let mut offered = self.offered();
        offered.retain(|earlier| earlier.name != download.name);
        offered.push(download.clone());
        Ok(download)
    }
}

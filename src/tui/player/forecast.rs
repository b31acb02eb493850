//! What an aim leads to. The figures come in three jobs, the quickest first.

use super::{Memo, Player};
use crate::analysis::solve::Solution;
use crate::analysis::{Shot, WatchedOdds};
use crate::sim::Release;

const FIRST_SEEDS: u64 = 20;
const ALL_SEEDS: u64 = 200;

/// The timeline's revision, the frame, and the aim.
type Key = (u64, u32, Release);

#[derive(Default)]
pub struct Forecast {
    first_odds: Memo<Key, Option<(Shot, WatchedOdds)>>,
    best: Memo<Key, Option<Solution>>,
    sharp_odds: Memo<Key, Option<WatchedOdds>>,
}

impl Forecast {
    pub fn odds(&self) -> Option<&WatchedOdds> {
        let first = || self.first_odds.get()?.as_ref().map(|(_, odds)| odds);
        self.sharp_odds.get().and_then(Option::as_ref).or_else(first)
    }

    /// Under this seed, once it is known; within that, `None` if nothing reaches a target.
    pub fn best(&self) -> Option<Option<&Solution>> {
        self.best.get().map(Option::as_ref)
    }

    pub fn is_busy(&self) -> bool {
        self.first_odds.is_busy() || self.best.is_busy() || self.sharp_odds.is_busy()
    }

    pub(super) fn poll(&mut self) -> bool {
        self.first_odds.poll() | self.best.poll() | self.sharp_odds.poll()
    }

    pub(super) fn update(&mut self, aim: Option<Release>, player: &Player) {
        let playhead = player.playhead();
        let key = aim.map(|aim| (playhead.timeline().revision(), playhead.frame(), aim));
        self.first_odds.ask(key, |&(.., aim)| {
            let playhead = playhead.clone();
            player.rationed(move |job| {
                let shot = Shot::aimed(playhead.world(), aim).ok()?.out_of_the_crowd();
                let odds =
                    WatchedOdds::new(WatchedOdds::SLIP_FRAMES).sharpened(&shot, FIRST_SEEDS, job);
                Some((shot, odds))
            })
        });
        let first = self.first_odds.get().and_then(Option::as_ref);
        self.best.ask(key.filter(|_| first.is_some()), |_| {
            let first = first.cloned();
            player.rationed(move |job| first?.0.solve(job))
        });
        self.sharp_odds.ask(key.filter(|_| self.best.get().is_some()), |_| {
            let first = first.cloned();
            player.rationed(move |job| {
                first.map(|(shot, odds)| odds.sharpened(&shot, ALL_SEEDS, job))
            })
        });
    }
}

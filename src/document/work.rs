//! A document's takes and tries without its history, and which of them go in its file.

use std::cmp::Reverse;

use super::contents::{Contents, MainChoice, are_copies};
use super::scores::Scores;
use super::tries::{Tries, try_number};
use crate::analysis::Score;
use crate::job::Progress;
use crate::replay::{Replay, Take};

/// How many of the latest tries are kept, beside the best one.
const LATEST_TRIES: usize = 20;
/// An older try stays until it is known not to be the best, but there are never more than this.
const MOST_TRIES: usize = 40;

/// Cloning copies no land, input or mark.
#[derive(Clone)]
pub struct Work {
    pub contents: Contents,
    pub tries: Tries,
    pub scores: Scores,
}

pub struct FileContents {
    pub replay: Replay,
    /// How many tries the format's limits had no room for.
    pub tries_left_out: usize,
}

impl Work {
    pub fn of(replay: &Replay) -> Self {
        let all: Vec<_> = replay.all_takes().collect();
        let is_try = |take: &Take| try_number(&take.name).is_some();
        // Tries are forgotten as they age, and hidden behind a named copy. Takes that someone has
        // only named like tries must all stay, and these signs give them away.
        let were_named_by_hand =
            replay.takes.iter().filter(|take| is_try(take)).count() > LATEST_TRIES + 1;
        let has_named_copy =
            |take: &Take| all.iter().any(|other| !is_try(other) && are_copies(other, take));

        let mut named = vec![all[0].clone()];
        let mut tries = Vec::new();
        for take in &all[1..] {
            if is_try(take) && !were_named_by_hand && !has_named_copy(take) {
                tries.push(take.clone());
            } else {
                named.push(take.clone());
            }
        }
        Self {
            tries: Tries::of_file(tries, &named),
            contents: Contents::new(replay, named),
            scores: Scores::default(),
        }
    }

    /// The main take, the other named ones, and then the tries by their numbers.
    pub fn listed(&self) -> Vec<Take> {
        let mut tries: Vec<_> = self.listed_tries().chain(self.contents.aside()).collect();
        tries.sort_by_key(|take| try_number(&take.name));
        self.contents.takes.iter().chain(tries).cloned().collect()
    }

    /// The kept tries that are neither on show nor the main take, the oldest first.
    pub fn listed_tries(&self) -> impl DoubleEndedIterator<Item = &Take> {
        self.tries.all().filter(|take| Tries::is_listed(take, &self.contents))
    }

    fn score(&self, take: &Take) -> Option<Score> {
        self.scores.of(&self.contents.setting, take)
    }

    /// The one with the best known score, if any has gained anything. Of equals, it is a take with
    /// a name, or else the earliest try.
    pub fn best_of<'a>(&self, takes: impl IntoIterator<Item = &'a Take>) -> Option<&'a Take> {
        let scored = takes.into_iter().filter_map(|take| Some((self.score(take)?, take)));
        let gaining = scored.filter(|(score, _)| score.points > 0);
        let best = gaining.min_by_key(|(score, take)| (Reverse(*score), try_number(&take.name)));
        best.map(|(_, take)| take)
    }

    /// Only a kept try is sure to stay as it is, so no other take can displace the best of them.
    fn best_try(&self) -> Option<String> {
        self.best_of(self.listed_tries()).map(|take| take.name.clone())
    }

    /// The kept tries from before the latest ones, the oldest first.
    fn old_tries(&self) -> Vec<Take> {
        let latest = LATEST_TRIES - usize::from(self.contents.aside().is_some());
        let Some(earliest) = self.listed_tries().nth_back(latest - 1) else {
            return Vec::new();
        };
        self.tries.all().take_while(|take| take.name != earliest.name).cloned().collect()
    }

    pub fn forget_old_tries(&mut self) {
        let best = self.best_try();
        let may_go =
            |take: &Take| Some(&take.name) != best.as_ref() && !self.contents.has_take(&take.name);
        let is_undecided =
            |take: &Take| Tries::is_listed(take, &self.contents) && self.score(take).is_none();

        let mut gone = self.old_tries();
        gone.retain(|take| may_go(take) && !is_undecided(take));
        let too_many = (self.tries.all().len() - gone.len()).saturating_sub(MOST_TRIES);
        let others = self.tries.all().filter(|take| may_go(take) && !gone.contains(take));
        let oldest: Vec<_> = others.take(too_many).cloned().collect();
        for take in gone.iter().chain(&oldest) {
            self.tries.forget(&take.name);
        }
    }

    /// Works out the scores that decide which old try is saved. This is work for a job.
    pub fn find_the_best_try(&mut self, progress: &Progress) {
        if self.old_tries().is_empty() {
            return;
        }
        let tries: Vec<_> = self.listed_tries().cloned().collect();
        for take in &tries {
            self.scores.work_out(&self.contents.setting, take, progress);
        }
    }

    /// The named takes, the latest tries, and every older one that may be the best. If that is more
    /// than a file can hold, the oldest tries are left out, and the best one last.
    pub fn to_file(&self) -> FileContents {
        let mut work = self.clone();
        work.forget_old_tries();
        let best = work.best_try();
        let mut takes = work.listed();
        // A try that hasn't been aimed yet would open as if all the work were gone.
        let is_blank = takes[0].inputs.is_empty() && takes[0].marks.is_empty();
        if is_blank && work.contents.main_choice == MainChoice::FollowsTheTries {
            let played = |take: &Take| try_number(&take.name).is_some() && !take.inputs.is_empty();
            let best_place = takes.iter().position(|take| Some(&take.name) == best.as_ref());
            if let Some(place) = best_place.or_else(|| takes.iter().rposition(played)) {
                takes.swap(0, place);
            }
        }
        let wanted = takes.len();
        let named = work.contents.takes.len();

        let mut replay = work.contents.with_takes(&takes);
        while takes.len() > named && replay.check_limits().is_err() {
            let oldest = (named..takes.len()).find(|&at| Some(&takes[at].name) != best.as_ref());
            takes.remove(oldest.unwrap_or(named));
            replay = work.contents.with_takes(&takes);
        }
        FileContents { replay, tries_left_out: wanted - takes.len() }
    }
}

//! A document's takes and tries without its history, and which of them go in its file.

use std::cmp::Reverse;

use super::contents::{Contents, MainChoice, are_copies};
use super::scores::Scores;
use super::tries::{Tries, try_number};
use crate::analysis::Score;
use crate::job::Progress;
use crate::replay::{Replay, Try};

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
        let all: Vec<_> = replay.all_tries().collect();
        let is_try = |try_: &Try| try_number(&try_.name).is_some();
        // Tries are forgotten as they age, and hidden behind a named copy. Takes that someone has
        // only named like tries must all stay, and these signs give them away.
        let were_named_by_hand =
            replay.tries.iter().filter(|try_| is_try(try_)).count() > LATEST_TRIES + 1;
        let has_named_copy =
            |try_: &Try| all.iter().any(|other| !is_try(other) && are_copies(other, try_));

        let mut named = vec![all[0].clone()];
        let mut tries = Vec::new();
        for try_ in &all[1..] {
            if is_try(try_) && !were_named_by_hand && !has_named_copy(try_) {
                tries.push(try_.clone());
            } else {
                named.push(try_.clone());
            }
        }
        Self {
            tries: Tries::of_file(tries, &named),
            contents: Contents::new(replay, named),
            scores: Scores::default(),
        }
    }

    /// The main take, the other named ones, and then the tries by their numbers.
    pub fn listed(&self) -> Vec<Try> {
        let mut tries: Vec<_> = self.listed_tries().chain(self.contents.aside()).collect();
        tries.sort_by_key(|try_| try_number(&try_.name));
        self.contents.tries.iter().chain(tries).cloned().collect()
    }

    /// The kept tries that are neither on show nor the main take, the oldest first.
    pub fn listed_tries(&self) -> impl DoubleEndedIterator<Item = &Try> {
        self.tries.all().filter(|try_| Tries::is_listed(try_, &self.contents))
    }

    fn score(&self, try_: &Try) -> Option<Score> {
        self.scores.of(&self.contents.setting, try_)
    }

    /// The one with the best known score, if any has gained anything. Of equals, it is a take with
    /// a name, or else the earliest try.
    pub fn best_of<'a>(&self, tries: impl IntoIterator<Item = &'a Try>) -> Option<&'a Try> {
        let scored = tries.into_iter().filter_map(|try_| Some((self.score(try_)?, try_)));
        let gaining = scored.filter(|(score, _)| score.points > 0);
        let best = gaining.min_by_key(|(score, try_)| (Reverse(*score), try_number(&try_.name)));
        best.map(|(_, try_)| try_)
    }

    /// Only a kept try is sure to stay as it is, so no other take can displace the best of them.
    fn best_try(&self) -> Option<String> {
        self.best_of(self.listed_tries()).map(|try_| try_.name.clone())
    }

    /// The kept tries from before the latest ones, the oldest first.
    fn old_tries(&self) -> Vec<Try> {
        let latest = LATEST_TRIES - usize::from(self.contents.aside().is_some());
        let Some(earliest) = self.listed_tries().nth_back(latest - 1) else {
            return Vec::new();
        };
        self.tries.all().take_while(|try_| try_.name != earliest.name).cloned().collect()
    }

    pub fn forget_old_tries(&mut self) {
        let best = self.best_try();
        let may_go =
            |try_: &Try| Some(&try_.name) != best.as_ref() && !self.contents.has_try(&try_.name);
        let is_undecided =
            |try_: &Try| Tries::is_listed(try_, &self.contents) && self.score(try_).is_none();

        let mut gone = self.old_tries();
        gone.retain(|try_| may_go(try_) && !is_undecided(try_));
        let too_many = (self.tries.all().len() - gone.len()).saturating_sub(MOST_TRIES);
        let others = self.tries.all().filter(|try_| may_go(try_) && !gone.contains(try_));
        let oldest: Vec<_> = others.take(too_many).cloned().collect();
        for try_ in gone.iter().chain(&oldest) {
            self.tries.forget(&try_.name);
        }
    }

    /// Works out the scores that decide which old try is saved. This is work for a job.
    pub fn find_the_best_try(&mut self, progress: &Progress) {
        if self.old_tries().is_empty() {
            return;
        }
        let tries: Vec<_> = self.listed_tries().cloned().collect();
        for try_ in &tries {
            self.scores.work_out(&self.contents.setting, try_, progress);
        }
    }

    /// The named takes, the latest tries, and every older one that may be the best. If that is more
    /// than a file can hold, the oldest tries are left out, and the best one last.
    pub fn to_file(&self) -> FileContents {
        let mut work = self.clone();
        work.forget_old_tries();
        let best = work.best_try();
        let mut tries = work.listed();
        // A try that hasn't been aimed yet would open as if all the work were gone.
        let is_blank = tries[0].inputs.is_empty() && tries[0].marks.is_empty();
        if is_blank && work.contents.main_choice == MainChoice::FollowsTheTries {
            let played = |try_: &Try| try_number(&try_.name).is_some() && !try_.inputs.is_empty();
            let best_place = tries.iter().position(|try_| Some(&try_.name) == best.as_ref());
            if let Some(place) = best_place.or_else(|| tries.iter().rposition(played)) {
                tries.swap(0, place);
            }
        }
        let wanted = tries.len();
        let named = work.contents.tries.len();

        let mut replay = work.contents.with_tries(&tries);
        while tries.len() > named && replay.check_limits().is_err() {
            let oldest = (named..tries.len()).find(|&at| Some(&tries[at].name) != best.as_ref());
            tries.remove(oldest.unwrap_or(named));
            replay = work.contents.with_tries(&tries);
        }
        FileContents { replay, tries_left_out: wanted - tries.len() }
    }
}

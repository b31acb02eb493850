//! Changes to the list of takes. A take that loses its place there is kept as a try.

use super::contents::{MainChoice, Patch, Shown, Splice, are_copies, play_alike};
use super::edit::Edit;
use super::tries::{try_name, try_number};
use crate::file::{Error, Result};
use crate::replay::{MAIN_TAKE, Take, check_take_name};

fn is_try(take: &Take) -> bool {
    try_number(&take.name).is_some()
}

/// Whether nobody has given it a name of their own.
fn is_unnamed(take: &Take) -> bool {
    take.name == MAIN_TAKE || is_try(take)
}

impl Edit {
    pub fn find(&self, name: &str) -> Result<Take> {
        let mut listed = self.contents().all_takes().chain(self.work.listed_tries());
        let found = listed.find(|take| take.name == name).cloned();
        found.ok_or_else(|| Error::new(format!("there is no take `{name}`")))
    }

    pub fn try_again(&mut self, at: usize, seed: Option<u64>) {
        let old = self.shown().clone();
        let mut new = Take { seed: seed.or(old.seed), ..old.clone() };
        if let Some(first_cut) = old.inputs.get(at) {
            let marks = old.marks.partition_point(|mark| mark.frame < first_cut.frame);
            new.inputs = old.inputs.continued(at, None);
            new.marks = old.marks.continued(marks, None);
        }

        let contents = self.contents();
        let replaces_main = seed.is_none()
            && contents.shows_main()
            && is_unnamed(&old)
            && contents.main_choice != MainChoice::Chosen
            && contents.setting.goal.is_none();
        if replaces_main {
            let own_name = if is_try(&old) { old.name.clone() } else { self.name_as_a_try(&old) };
            self.keep_lost(Take { name: own_name, ..old });
            self.replace_shown(Take { name: self.new_try_name(), ..new });
            self.patch(Patch::MainChoice(MainChoice::FollowsTheTries));
        } else {
            self.keep_the_try_aside();
            self.patch(Patch::Show(Shown::Aside(Take { name: self.new_try_name(), ..new })));
        }
        self.applied.named = Some(self.shown().name.clone());
    }

    pub fn show(&mut self, take: Take) {
        self.keep_the_try_aside();
        if let Some(index) = self.contents().position(&take.name) {
            self.patch(Patch::Show(Shown::Named(index)));
        } else if self.contents().main_choice == MainChoice::FollowsTheTries {
            self.keep(self.contents().main_take().clone());
            self.patch(Patch::Takes(Splice::replace(0, take)));
            self.patch(Patch::Show(Shown::MAIN));
        } else {
            self.patch(Patch::Show(Shown::Aside(take)));
        }
    }

    /// The copy goes last, where it is in the way of no patch in the history.
    pub fn keep_copy(&mut self, name: String) -> Result<()> {
        self.check_name(&name)?;
        let copy = Take { name, ..self.shown().clone() };
        self.work.contents.takes.push(copy);
        Ok(())
    }

    pub fn adopt(&mut self, takes: Vec<Take>) {
        for take in takes {
            if self.listed_copy_of(&take).is_none() {
                // Its number may mean another try here.
                self.keep_lost(Take { name: String::new(), ..take });
            }
        }
    }

    pub fn put_beside(&mut self, takes: Vec<Take>) {
        let last = takes.last().cloned();
        for take in takes {
            if self.listed_copy_of(&take).is_none() {
                // It keeps the number that its player knows it by, if that is free.
                let is_taken = self.contents().has_take(&take.name);
                self.keep(if is_taken { Take { name: String::new(), ..take } } else { take });
            }
        }
        if let Some(take) = last.and_then(|last| self.listed_copy_of(&last).cloned()) {
            self.show(take);
        }
    }

    pub fn add(&mut self, take: Take) {
        self.keep_the_try_aside();
        let end = self.contents().takes.len();
        self.patch(Patch::Takes(Splice::insert(end, take)));
        self.patch(Patch::Show(Shown::Named(end)));
    }

    pub fn rename(&mut self, take: Take, to: String) -> Result<()> {
        self.check_name(&to)?;
        let renamed = Take { name: to, ..take.clone() };
        match self.contents().position(&take.name) {
            Some(index) => {
                self.patch(Patch::Takes(Splice::replace(index, renamed)));
                if index == 0 {
                    self.patch(Patch::MainChoice(MainChoice::Chosen));
                }
            }
            None if self.shown().name == take.name => self.add(renamed),
            None => self.patch(Patch::Takes(Splice::insert(self.contents().takes.len(), renamed))),
        }
        // Otherwise a try that got another try's kind of name would be listed twice.
        self.hide_try(&take);
        Ok(())
    }

    pub fn delete(&mut self, take: &Take) -> Result<()> {
        let mut takes = self.contents().takes.clone();
        takes.retain(|other| other.name != take.name);
        if takes.is_empty() {
            let tries = self.work.listed_tries().chain(self.contents().aside());
            let latest = tries.max_by_key(|other| try_number(&other.name));
            takes.push(latest.ok_or_else(|| Error::new("this is the only take"))?.clone());
        } else if self.contents().main_take().name == take.name {
            self.patch(Patch::MainChoice(MainChoice::Chosen));
        }

        let shown = self.shown().name.clone();
        match takes.iter().position(|other| other.name == shown) {
            Some(index) => self.patch(Patch::Show(Shown::Named(index))),
            None if shown == take.name => self.patch(Patch::Show(Shown::MAIN)),
            None => {}
        }
        self.set_takes(&takes);

        self.hide_try(take);
        if !is_try(take) {
            // These were hidden behind it.
            let copies = self.work.listed_tries().filter(|other| are_copies(other, take));
            for copy in copies.cloned().collect::<Vec<_>>() {
                self.hide_try(&copy);
            }
        }
        Ok(())
    }

    pub fn make_main(&mut self, take: Take) {
        self.keep_the_try_aside();
        let old_main = self.contents().main_take().clone();
        let old_main_goes = old_main.name != take.name && is_unnamed(&old_main);
        let mut takes = self.contents().takes.clone();
        if old_main_goes {
            takes.remove(0);
        }
        takes.retain(|other| other.name != take.name);
        takes.insert(0, take);

        self.set_takes(&takes);
        self.patch(Patch::Show(Shown::MAIN));
        self.patch(Patch::MainChoice(MainChoice::Chosen));
        if old_main_goes {
            self.keep_lost(old_main);
        }
    }

    /// Keeps those of the `undone` takes that redo would have brought back.
    pub fn keep_undone(&mut self, undone: &[Take]) {
        for take in undone {
            if self.listed_copy_of(take).is_none() {
                self.keep_lost(take.clone());
            }
        }
    }

    /// Keeps the tries that undo has gone back past, unless nothing had been played in them.
    pub fn keep_tries_left_behind(&mut self, undone: &[Take]) {
        for take in undone {
            let is_gone = is_try(take) && !self.contents().has_take(&take.name);
            if is_gone && take.inputs.common_start(&self.shown().inputs) < take.inputs.len() {
                self.keep(take.clone());
            }
        }
    }

    /// Gives a new name to each take that has another's: to a try whose inputs are no longer the
    /// kept ones, or to a take that undo has brought back after its name was used again.
    pub fn settle_names(&mut self) {
        for index in 0..self.contents().takes.len() {
            let takes = &self.contents().takes;
            let take = takes[index].clone();
            let name = if self.has_left_its_try(&take) {
                self.new_try_name()
            } else if takes[index + 1..].iter().any(|later| later.name == take.name) {
                self.free_name(&take.name)
            } else {
                continue;
            };
            if take.name == self.shown().name {
                self.applied.named = Some(name.clone());
            }
            self.patch(Patch::Takes(Splice::replace(index, Take { name, ..take })));
        }
        if let Some(take) = self.contents().aside()
            && (self.has_left_its_try(take) || self.contents().position(&take.name).is_some())
        {
            let take = Take { name: self.new_try_name(), ..take.clone() };
            self.applied.named = Some(take.name.clone());
            self.replace_shown(take);
        }
    }

    fn listed_copy_of(&self, take: &Take) -> Option<&Take> {
        let mut listed = self.contents().all_takes().chain(self.work.listed_tries());
        listed.find(|listed| are_copies(listed, take))
    }

    fn has_left_its_try(&self, take: &Take) -> bool {
        self.work.tries.get(&take.name).is_some_and(|kept| !play_alike(kept, take))
    }

    fn keep(&mut self, take: Take) -> Option<String> {
        self.work.tries.keep(take, &self.work.contents)
    }

    /// Keeps a take that the user may think has been lost, so that they can be told where it is.
    pub fn keep_lost(&mut self, take: Take) {
        let name = self.keep(take);
        self.applied.kept.extend(name);
    }

    /// The try on show is about to make way for another take.
    fn keep_the_try_aside(&mut self) {
        if let Some(take) = self.contents().aside() {
            self.keep(take.clone());
        }
    }

    /// Takes a try off the list in a way that undo reverses.
    fn hide_try(&mut self, take: &Take) {
        if let Some(number) = try_number(&take.name) {
            self.patch(Patch::Dropped(Splice::insert(0, number)));
        }
    }

    fn replace_shown(&mut self, take: Take) {
        self.patch(match self.contents().shown {
            Shown::Named(index) => Patch::Takes(Splice::replace(index, take)),
            Shown::Aside(_) => Patch::Show(Shown::Aside(take)),
        });
    }

    fn set_takes(&mut self, takes: &[Take]) {
        if self.contents().takes != takes {
            self.patch(Patch::Takes(Splice::between(&self.contents().takes, takes)));
        }
    }

    fn check_name(&self, name: &str) -> Result<()> {
        let takes = self.contents().all_takes().chain(self.work.tries.all());
        check_take_name(name, takes.map(|take| take.name.as_str()))
    }

    /// The name of a kept copy of `take`, or else a new one.
    fn name_as_a_try(&self, take: &Take) -> String {
        try_name(self.work.tries.number_for(take, self.contents()))
    }

    fn new_try_name(&self) -> String {
        try_name(self.work.tries.new_number(self.contents()))
    }

    pub fn free_name(&self, stem: &str) -> String {
        /// A longer stem could make a name that is too long.
        const LONGEST_STEM_CHARS: usize = 56;
        if self.check_name(stem).is_ok() {
            return stem.into();
        }
        let stem: String = stem.chars().take(LONGEST_STEM_CHARS).collect();
        let mut names = (2..).map(|number| format!("{stem} {number}"));
        let is_free =
            |name: &String| !self.contents().has_take(name) && self.work.tries.get(name).is_none();
        names.find(is_free).expect("there are more numbers than takes")
    }
}

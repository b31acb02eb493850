//! Changes to the list of tries. A try that loses its place there is kept under a number.

use std::collections::HashMap;

use super::contents::{MainChoice, Patch, Shown, Splice};
use super::edit::Edit;
use super::kept::{are_copies, play_alike};
use super::kept::{is_numbered, try_name, try_number};
use crate::file::{Error, Result};
use crate::replay::{MAIN_TRY, Try, check_try_name};

/// Whether nobody has given it a name of their own.
fn is_unnamed(try_: &Try) -> bool {
    try_.name == MAIN_TRY || is_numbered(try_)
}

impl Edit {
    pub fn find(&self, name: &str) -> Result<Try> {
        let mut listed = self.contents.in_history().chain(self.contents.listed_kept());
        let found = listed.find(|try_| try_.name == name).cloned();
        found.ok_or_else(|| Error::new(format!("there is no try `{name}`")))
    }

    pub fn try_again(&mut self, at: usize, seed: Option<u64>) {
        let old = self.shown().clone();
        let mut new = Try { seed: seed.or(old.seed), ..old.clone() };
        if let Some(first_cut) = old.inputs.get(at) {
            let marks = old.marks.partition_point(|mark| mark.frame < first_cut.frame);
            new.inputs = old.inputs.continued(at, None);
            new.marks = old.marks.continued(marks, None);
        }

        let contents = &self.contents;
        let replaces_main = seed.is_none()
            && contents.shows_main()
            && is_unnamed(&old)
            && contents.main_choice != MainChoice::Chosen
            && contents.setting.goal.is_none();
        if replaces_main {
            let own_name =
                if is_numbered(&old) { old.name.clone() } else { self.name_as_a_try(&old) };
            self.keep_lost(Try { name: own_name, ..old });
            self.replace_shown(Try { name: self.new_try_name(), ..new });
            self.patch(Patch::MainChoice(MainChoice::FollowsTheTries));
        } else {
            self.keep_the_try_aside();
            self.patch(Patch::Show(Shown::Aside(Try { name: self.new_try_name(), ..new })));
        }
        self.applied.named = Some(self.shown().name.clone());
    }

    pub fn show(&mut self, try_: Try) {
        self.keep_the_try_aside();
        if let Some(index) = self.contents.position(&try_.name) {
            self.patch(Patch::Show(Shown::Named(index)));
        } else if self.contents.main_choice == MainChoice::FollowsTheTries {
            self.keep(self.contents.main_try().clone());
            self.patch(Patch::Named(Splice::replace(0, try_)));
            self.patch(Patch::Show(Shown::MAIN));
        } else {
            self.patch(Patch::Show(Shown::Aside(try_)));
        }
    }

    /// The copy goes last, where it is in the way of no patch in the history.
    pub fn keep_copy(&mut self, name: String) -> Result<()> {
        self.check_name(&name)?;
        let copy = Try { name, ..self.shown().clone() };
        self.contents.named.push(copy);
        Ok(())
    }

    /// Adds a try from another copy of the replay, whose names and seed may not be this one's.
    pub fn take_in(&mut self, try_: Try) {
        let seed = try_.seed.filter(|&seed| seed != self.contents.setting.seed);
        if is_unnamed(&try_) {
            self.keep(Try { name: String::new(), seed, ..try_ });
        } else {
            let name = self.free_name(&try_.name);
            self.contents.named.push(Try { name, seed, ..try_ });
        }
    }

    pub fn put_beside(&mut self, tries: Vec<Try>) {
        let last = tries.last().cloned();
        for try_ in tries {
            if self.listed_copy_of(&try_).is_none() {
                // It keeps the number that its player knows it by, if that is free.
                let is_taken = self.contents.is_in_history(&try_.name);
                self.keep(if is_taken { Try { name: String::new(), ..try_ } } else { try_ });
            }
        }
        if let Some(try_) = last.and_then(|last| self.listed_copy_of(&last).cloned()) {
            self.show(try_);
        }
    }

    pub fn add(&mut self, try_: Try) {
        self.keep_the_try_aside();
        let end = self.contents.named.len();
        self.patch(Patch::Named(Splice::insert(end, try_)));
        self.patch(Patch::Show(Shown::Named(end)));
    }

    pub fn rename(&mut self, try_: Try, to: String) -> Result<()> {
        self.check_name(&to)?;
        let renamed = Try { name: to, ..try_.clone() };
        match self.contents.position(&try_.name) {
            Some(index) => {
                self.patch(Patch::Named(Splice::replace(index, renamed)));
                if index == 0 {
                    self.patch(Patch::MainChoice(MainChoice::Chosen));
                }
            }
            None if self.shown().name == try_.name => self.add(renamed),
            None => self.patch(Patch::Named(Splice::insert(self.contents.named.len(), renamed))),
        }
        // Otherwise a try that got another try's kind of name would be listed twice.
        self.delete_kept(&try_);
        Ok(())
    }

    pub fn delete(&mut self, try_: &Try) -> Result<()> {
        let mut tries = self.contents.named.clone();
        tries.retain(|other| other.name != try_.name);
        if tries.is_empty() {
            let listed = self.contents.listed_kept().chain(self.contents.aside());
            let latest = listed.max_by_key(|other| try_number(&other.name));
            tries.push(latest.ok_or_else(|| Error::new("this is the only try"))?.clone());
        } else if self.contents.main_try().name == try_.name {
            self.patch(Patch::MainChoice(MainChoice::Chosen));
        }

        let shown = self.shown().name.clone();
        match tries.iter().position(|other| other.name == shown) {
            Some(index) => self.patch(Patch::Show(Shown::Named(index))),
            None if shown == try_.name => self.patch(Patch::Show(Shown::MAIN)),
            None => {}
        }
        self.set_named(&tries);

        self.delete_kept(try_);
        if !is_numbered(try_) {
            // Its copies were left off the list, so the user means those too.
            let was_hidden = |other: &&Try| {
                are_copies(other, try_) && !self.contents.kept.is_from_the_file(other)
            };
            let copies = self.contents.listed_kept().filter(was_hidden);
            for copy in copies.cloned().collect::<Vec<_>>() {
                self.delete_kept(&copy);
            }
        }
        Ok(())
    }

    pub fn make_main(&mut self, try_: Try) {
        self.keep_the_try_aside();
        let old_main = self.contents.main_try().clone();
        let old_main_goes = old_main.name != try_.name && is_unnamed(&old_main);
        let mut tries = self.contents.named.clone();
        if old_main_goes {
            tries.remove(0);
        }
        tries.retain(|other| other.name != try_.name);
        tries.insert(0, try_);

        self.set_named(&tries);
        self.patch(Patch::Show(Shown::MAIN));
        self.patch(Patch::MainChoice(MainChoice::Chosen));
        if old_main_goes {
            self.keep_lost(old_main);
        }
    }

    /// Keeps those of the `undone` takes that redo would have brought back.
    pub fn keep_undone(&mut self, undone: &[Try]) {
        for try_ in undone {
            if !self.contents.named.contains(try_) && self.listed_copy_of(try_).is_none() {
                self.keep_lost(try_.clone());
            }
        }
    }

    /// Keeps the tries that undo has gone back past, unless nothing had been played in them.
    pub fn keep_tries_left_behind(&mut self, undone: &[Try]) {
        for try_ in undone {
            let is_gone = is_numbered(try_) && !self.contents.is_in_history(&try_.name);
            if is_gone && try_.inputs.common_start(&self.shown().inputs) < try_.inputs.len() {
                self.keep(try_.clone());
            }
        }
    }

    /// Deletes the copy of `old`, the try that was on show, that this edit has left in the list.
    pub fn discard(&mut self, old: &Try) -> Result<()> {
        let listed = self.contents.listed();
        let copies = listed.iter().filter(|it| it.name != self.shown().name && are_copies(it, old));
        let copy = copies.max_by_key(|copy| copy.name == old.name);
        self.applied.kept.clear();
        copy.map_or(Ok(()), |copy| self.delete(copy))
    }

    /// Gives a new name to each try that has another's: to a try whose inputs are no longer the
    /// kept ones, or to a try that undo has brought back after its name was used again.
    pub fn settle_names(&mut self) {
        let named = self.contents.named.clone();
        let last_places: HashMap<_, _> = named.iter().map(|try_| &try_.name).zip(0..).collect();
        for (index, try_) in named.iter().cloned().enumerate() {
            let name = if self.has_left_its_try(&try_) {
                self.new_try_name()
            } else if last_places[&try_.name] > index {
                self.free_name(&try_.name)
            } else {
                continue;
            };
            if try_.name == self.shown().name {
                self.applied.named = Some(name.clone());
            }
            self.patch(Patch::Named(Splice::replace(index, Try { name, ..try_ })));
        }
        if let Some(try_) = self.contents.aside()
            && (self.has_left_its_try(try_) || self.contents.position(&try_.name).is_some())
        {
            let try_ = Try { name: self.new_try_name(), ..try_.clone() };
            self.applied.named = Some(try_.name.clone());
            self.replace_shown(try_);
        }
    }

    fn listed_copy_of(&self, try_: &Try) -> Option<&Try> {
        let mut listed = self.contents.in_history().chain(self.contents.listed_kept());
        listed.find(|listed| are_copies(listed, try_))
    }

    fn has_left_its_try(&self, try_: &Try) -> bool {
        self.contents.kept.get(&try_.name).is_some_and(|kept| !play_alike(kept, try_))
    }

    fn keep(&mut self, try_: Try) -> Option<String> {
        self.contents.keep(try_)
    }

    /// Keeps a try that the user may think has been lost, so that they can be told where it is.
    pub fn keep_lost(&mut self, try_: Try) {
        let name = self.keep(try_);
        self.applied.kept.extend(name);
    }

    /// The try on show is about to make way for another try.
    fn keep_the_try_aside(&mut self) {
        if let Some(try_) = self.contents.aside() {
            self.keep(try_.clone());
        }
    }

    /// Deletes the kept try of that name, in a way that undo reverses.
    fn delete_kept(&mut self, try_: &Try) {
        if let Some(number) = try_number(&try_.name) {
            self.patch(Patch::Delete(number));
        }
    }

    fn replace_shown(&mut self, try_: Try) {
        self.patch(match self.contents.shown {
            Shown::Named(index) => Patch::Named(Splice::replace(index, try_)),
            Shown::Aside(_) => Patch::Show(Shown::Aside(try_)),
        });
    }

    fn set_named(&mut self, tries: &[Try]) {
        if self.contents.named != tries {
            self.patch(Patch::Named(Splice::between(&self.contents.named, tries)));
        }
    }

    fn check_name(&self, name: &str) -> Result<()> {
        let tries = self.contents.in_history().chain(self.contents.kept.all());
        check_try_name(name, tries.map(|try_| try_.name.as_str()))
    }

    /// The name of a kept copy of `try_`, or else a new one.
    fn name_as_a_try(&self, try_: &Try) -> String {
        try_name(self.contents.number_for(try_))
    }

    fn new_try_name(&self) -> String {
        try_name(self.contents.new_number())
    }

    pub fn free_name(&self, stem: &str) -> String {
        /// A longer stem could make a name that is too long.
        const LONGEST_STEM_CHARS: usize = 56;
        if self.check_name(stem).is_ok() {
            return stem.into();
        }
        let stem: String = stem.chars().take(LONGEST_STEM_CHARS).collect();
        let mut names = (2..).map(|number| format!("{stem} {number}"));
        let is_free = |name: &String| {
            !self.contents.is_in_history(name) && self.contents.kept.get(name).is_none()
        };
        names.find(is_free).expect("there are more numbers than tries")
    }
}

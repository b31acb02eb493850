//! Changes to the list of takes, as patches.

use super::contents::{Contents, Patch, Shown, Splice};
use super::is_automatic;
use crate::file::{Error, Result};
use crate::replay::{Take, check_take_name};

pub struct Takes<'a> {
    pub contents: &'a Contents,
    pub listed: &'a [Take],
}

impl Takes<'_> {
    /// A copy of the take on show. An automatic one is replaced on show by its copy.
    pub fn keep(&self, name: String) -> Result<Vec<Patch>> {
        let is_automatic = matches!(self.contents.shown, Shown::Automatic(_));
        Ok(self.add(
            Take { name: self.checked(name)?, ..self.contents.shown_take().clone() },
            is_automatic,
        ))
    }

    pub fn rename(&self, take: &str, to: String) -> Result<Vec<Patch>> {
        Ok(match (self.find(take)?, self.checked(to)?) {
            (Shown::Automatic(old), name) => {
                self.add(Take { name, ..old }, self.contents.shown_take().name == take)
            }
            (Shown::Named(index), name) => self.rearranged(|list| list[index].name = name),
        })
    }

    pub fn delete(&self, name: String) -> Result<Vec<Patch>> {
        match self.find(&name)? {
            Shown::Named(_) if self.contents.takes.len() == 1 => {
                Err(Error::new("this is the only take with a name"))
            }
            Shown::Named(index) => Ok(self.rearranged(|list| _ = list.remove(index))),
            Shown::Automatic(_) => {
                let leave = (self.contents.shown_take().name == name)
                    .then_some(Patch::Show(Shown::Named(0)));
                Ok(leave.into_iter().chain([Patch::Dropped(Splice::insert(0, name))]).collect())
            }
        }
    }

    pub fn make_main(&self, name: &str) -> Result<Vec<Patch>> {
        Ok(match self.find(name)? {
            Shown::Named(index) => self.rearranged(|list| list[..=index].rotate_right(1)),
            Shown::Automatic(take) => {
                let take = Take { name: self.free_name("take"), ..take };
                vec![Patch::Takes(Splice::insert(0, take)), Patch::Show(Shown::Named(0))]
            }
        })
    }

    pub fn find(&self, name: &str) -> Result<Shown> {
        let automatic = || self.listed.iter().find(|take| take.name == name).cloned();
        (self.contents.position(name).map(Shown::Named))
            .or_else(|| automatic().map(Shown::Automatic))
            .ok_or_else(|| Error::new(format!("there is no take `{name}`")))
    }

    fn checked(&self, name: String) -> Result<String> {
        check_take_name(&name, self.contents.takes.iter().map(|take| take.name.as_str()))?;
        match is_automatic(&name) {
            true => Err(Error::new("that kind of name is for automatic takes")),
            false => Ok(name),
        }
    }

    pub fn free_name(&self, stem: &str) -> String {
        let mut names = [stem.into()].into_iter().chain((2..).map(|n| format!("{stem} {n}")));
        names.find(|name: &String| self.contents.position(name).is_none()).unwrap_or_default()
    }

    pub fn add(&self, take: Take, show: bool) -> Vec<Patch> {
        let end = self.contents.takes.len();
        let show = show.then_some(Patch::Show(Shown::Named(end)));
        [Patch::Takes(Splice::insert(end, take))].into_iter().chain(show).collect()
    }

    /// The take on show stays on show, if it is still there.
    fn rearranged(&self, rearrange: impl FnOnce(&mut Vec<Take>)) -> Vec<Patch> {
        let (old, mut new) = (&self.contents.takes, self.contents.takes.clone());
        rearrange(&mut new);
        let show = match self.contents.shown {
            Shown::Named(index) => {
                let renamed = if new.len() == old.len() { index } else { 0 };
                let now = new.iter().position(|take| take.name == old[index].name);
                Some(Patch::Show(Shown::Named(now.unwrap_or(renamed))))
            }
            Shown::Automatic(_) => None,
        };
        [Patch::Takes(Splice::between(old, &new))].into_iter().chain(show).collect()
    }
}

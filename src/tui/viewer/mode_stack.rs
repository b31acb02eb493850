//! The active mode, and those that Esc leads back through. It holds one of each kind at most, so
//! that Esc never goes round in a circle.

use std::any::Any;

use crate::tui::keys::Command;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::Mode;
use crate::tui::modes::watch::Watch;
use crate::tui::stage::{Stage, Walker};

pub struct ModeStack {
    /// The first is for watching, and the last is active.
    modes: Vec<Box<dyn Mode>>,
    /// A mode that has opened a document of its own, and the command that goes back to it.
    aside: Option<(Box<dyn Mode>, Command)>,
}

impl Default for ModeStack {
    fn default() -> Self {
        Self { modes: vec![Box::<Watch>::default()], aside: None }
    }
}

fn as_kind<M: Mode>(mode: &dyn Mode) -> Option<&M> {
    (mode as &dyn Any).downcast_ref()
}

fn as_kind_mut<M: Mode>(mode: &mut dyn Mode) -> Option<&mut M> {
    (mode as &mut dyn Any).downcast_mut()
}

impl ModeStack {
    pub fn active(&self) -> &dyn Mode {
        &*self.modes[self.modes.len() - 1]
    }

    pub fn active_mut(&mut self) -> &mut dyn Mode {
        let last = self.modes.len() - 1;
        &mut *self.modes[last]
    }

    pub fn active_as<M: Mode>(&self) -> Option<&M> {
        as_kind(self.active())
    }

    pub fn active_as_mut<M: Mode>(&mut self) -> Option<&mut M> {
        as_kind_mut(self.active_mut())
    }

    /// The active one first.
    pub fn all(&self) -> impl Iterator<Item = &dyn Mode> {
        self.modes.iter().rev().map(|mode| &**mode)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn Mode>> {
        self.modes.iter_mut().rev()
    }

    /// The animal whose survey is on show, if one is open: the one being aimed, or else its own.
    pub fn surveyed(&self) -> Option<Walker> {
        let own = self.all().find_map(Mode::surveys)?;
        let aim = self.all().take_while(|mode| mode.surveys().is_none()).find_map(Mode::aim);
        Some(aim.map_or(own, |aim| Walker { kind: aim.kind, facing: aim.facing }))
    }

    pub fn is_only_watching(&self) -> bool {
        self.modes.len() == 1
    }

    pub fn way_back(&self) -> Option<&Command> {
        self.aside.as_ref().map(|(_, command)| command)
    }

    fn place_of<M: Mode>(&self) -> Option<usize> {
        self.modes.iter().position(|mode| as_kind::<M>(&**mode).is_some())
    }

    /// Goes back to the mode of that kind, or else makes a new one, and has `open` prepare it. If
    /// that refuses, nothing changes.
    pub fn enter<M: Mode + Default>(
        &mut self,
        stage: &Stage,
        open: impl FnOnce(&mut M, &Stage) -> CommandResult,
    ) -> CommandResult {
        let mut places = self.modes.iter_mut().enumerate();
        if let Some((place, mode)) = places.find_map(|(at, it)| Some((at, as_kind_mut(&mut **it)?)))
        {
            let step = open(mode, stage)?;
            self.modes.truncate(place + 1);
            return Ok(step);
        }
        if let Some(waiting) = self.aside.as_mut().and_then(|(it, _)| as_kind_mut(&mut **it)) {
            let step = open(waiting, stage)?;
            if let Some((waiting, _)) = self.aside.take() {
                self.push(waiting, stage);
            }
            return Ok(step);
        }
        let mut new = M::default();
        let step = open(&mut new, stage)?;
        self.push(Box::new(new), stage);
        Ok(step)
    }

    /// Enters the mode that `start` makes, in place of the earlier one of its kind, which `start`
    /// is shown. If that refuses, nothing changes.
    pub fn enter_afresh<M: Mode>(
        &mut self,
        stage: &Stage,
        start: impl FnOnce(Option<&M>, &Stage) -> CommandResult<(M, Step)>,
    ) -> CommandResult {
        let (new, step) = start(self.all().find_map(as_kind), stage)?;
        match self.place_of::<M>() {
            Some(place) => {
                self.modes.truncate(place);
                self.modes.push(Box::new(new));
            }
            None => self.push(Box::new(new), stage),
        }
        Ok(step)
    }

    fn push(&mut self, mode: Box<dyn Mode>, stage: &Stage) {
        self.active_mut().covered(stage);
        self.modes.push(mode);
    }

    pub fn go_back(&mut self) {
        if !self.is_only_watching() {
            self.modes.pop();
        }
    }

    /// Goes back to watching. The active mode waits, if it wants to.
    pub fn put_aside(&mut self) {
        let active = std::mem::take(self).modes.pop();
        self.aside = active.and_then(|mut mode| mode.wait_for_return().map(|back| (mode, back)));
    }
}

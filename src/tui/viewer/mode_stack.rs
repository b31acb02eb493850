//! The active mode, and those that Esc leads back through.

use crate::tui::keys::Command;
use crate::tui::layers::CommandResult;
use crate::tui::modes::Mode;
use crate::tui::modes::watch::Watch;
use crate::tui::stage::Stage;

pub struct ModeStack {
    active: Box<dyn Mode>,
    /// The nearest comes last.
    under: Vec<Box<dyn Mode>>,
    /// A mode that has opened a document of its own, and the command that goes back to it.
    aside: Option<(Box<dyn Mode>, Command)>,
}

impl Default for ModeStack {
    fn default() -> Self {
        Self { active: Box::<Watch>::default(), under: Vec::new(), aside: None }
    }
}

impl ModeStack {
    pub fn active(&self) -> &dyn Mode {
        &*self.active
    }

    pub fn active_mut(&mut self) -> &mut dyn Mode {
        &mut *self.active
    }

    /// The active one first.
    pub fn all(&self) -> impl Iterator<Item = &dyn Mode> {
        [&self.active].into_iter().chain(self.under.iter().rev()).map(|mode| &**mode)
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Box<dyn Mode>> {
        [&mut self.active].into_iter().chain(&mut self.under)
    }

    pub fn is_only_watching(&self) -> bool {
        self.under.is_empty()
    }

    pub fn way_back(&self) -> Option<&Command> {
        self.aside.as_ref().map(|(_, command)| command)
    }

    /// Enters `new`; or the mode of its kind that is there already, so that Esc never goes round in
    /// a circle. If that refuses, nothing changes.
    pub fn enter(
        &mut self,
        mut new: Box<dyn Mode>,
        stage: &Stage,
        command: &Command,
    ) -> CommandResult {
        let name = new.name();
        if self.active.name() == name {
            return self.active.enter(stage, command);
        }
        if let Some(index) = self.under.iter().position(|mode| mode.name() == name) {
            let step = self.under[index].enter(stage, command)?;
            self.under.truncate(index + 1);
            self.go_back();
            return Ok(step);
        }
        if let Some((waiting, _)) = self.aside.take_if(|(mode, _)| mode.name() == name) {
            new = waiting;
        }
        let step = new.enter(stage, command)?;
        self.under.push(std::mem::replace(&mut self.active, new));
        Ok(step)
    }

    pub fn go_back(&mut self) {
        if let Some(earlier) = self.under.pop() {
            self.active = earlier;
        }
    }

    /// Goes back to watching. The active mode waits, if it wants to.
    pub fn put_aside(&mut self) {
        let mut old = std::mem::take(self);
        self.aside = old.active.wait_for_return().map(|command| (old.active, command));
    }
}

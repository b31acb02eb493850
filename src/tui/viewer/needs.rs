//! Whether a command can run now, and so what the menu and the buttons offer.

use super::files::{Files, NO_DRAFT};
use super::sharing::Sharing;
use crate::tui::keys::argument::{Animals, ExportTo, Tempo};
use crate::tui::keys::{self, Always, Command, Context, Edit, Look, MenuItem, Need, Play, Tries};
use crate::tui::modes::record::can_turn;
use crate::tui::stage::Stage;

/// All that a command's needs depend on.
#[derive(Clone, Copy)]
pub struct Circumstances<'a> {
    pub stage: &'a Stage,
    pub files: &'a Files,
    pub sharing: &'a Sharing,
}

impl Circumstances<'_> {
    /// Refuses the command, with the reason, if it can't run now.
    pub fn check(self, command: &Command) -> Result<(), String> {
        command.entry().needs.iter().try_for_each(|&need| self.check_need(need))
    }

    fn check_need(self, need: Need) -> Result<(), String> {
        let stage = self.stage;
        let may_write = self.files.access().may_write();
        let refusal = match need {
            Need::Future => return stage.check_future_is_shown(),
            Need::Writing if !may_write => {
                let copy = keys::Files::Copy;
                format!(
                    "This viewer is read-only, so nothing can be saved; {copy} puts the replay on your clipboard."
                )
            }
            Need::Shell if !may_write => {
                format!("A read-only viewer can't be suspended; {} quits.", Always::Quit)
            }
            Need::Shell if self.sharing.is_host() => {
                "Not while sharing: your visitors' screens would freeze.".into()
            }
            Need::Animal if !stage.world().has_animals() => "No animal is out.".into(),
            Need::Release if stage.release_near(u32::MAX).is_none() => {
                "No animal has been released yet, so there is nothing to try again.".into()
            }
            Need::Worm if !stage.world().worms().iter().any(|worm| worm.is_alive()) => {
                "There is no worm to aim at; place one first.".into()
            }
            Need::OtherTries if stage.document().tries().len() == 1 => {
                "There is no other try yet.".into()
            }
            Need::Goal if stage.replay().goal.is_none() => {
                format!("This replay is no puzzle; {} makes it one.", Edit::Goal(None))
            }
            Need::Draft if !may_write => NO_DRAFT.into(),
            Need::Server if self.sharing.link().is_none() => {
                "There is no link to give until this viewer is shared.".into()
            }
            Need::Host if !self.sharing.has_a_host() => {
                "There is no host to follow: this is for visitors under --share.".into()
            }
            Need::Door if !self.sharing.has_a_door() => {
                "Only its owner can share this viewer.".into()
            }
            Need::Hosting if !self.sharing.is_host() => "This viewer isn't shared.".into(),
            Need::Class if stage.class.puzzle.is_none() => {
                "There are no results until you share a puzzle.".into()
            }
            _ => return Ok(()),
        };
        Err(refusal)
    }

    /// Whether it is in force, can run, and would do something.
    pub fn is_offered(self, command: &Command, contexts: &[Context]) -> bool {
        let document = self.stage.document();
        let has_a_point = match command {
            Command::Always(Always::Recover) => self.files.has_old_draft(),
            Command::Edit(Edit::Undo) => document.undo_steps() > 0,
            Command::Edit(Edit::Redo) => document.can_redo(),
            Command::Edit(Edit::Rules(rules)) => {
                rules.is_revised() != self.stage.replay().rules.is_revised()
            }
            Command::Aim(keys::Aim::Turn) => can_turn(self.stage.aim().kind),
            Command::Files(keys::Files::Follow) => self.sharing.is_astray(self.stage),
            Command::Files(keys::Files::Share(_)) => !self.sharing.is_host(),
            Command::Files(keys::Files::Class) => !contexts.contains(&Context::ClassList),
            _ => true,
        };
        has_a_point && contexts.contains(&command.entry().context) && self.check(command).is_ok()
    }

    /// The menu's items: the mode's own choice, then its section, then what is most often wanted.
    pub fn menu(self, contexts: &[Context], mut useful: Vec<Command>) -> Vec<&'static MenuItem> {
        let all = keys::entries(contexts).flat_map(|entry| &entry.menu);
        let mut items: Vec<_> = all.filter(|it| self.is_offered(&it.command, contexts)).collect();
        if useful.is_empty() {
            let is_own =
                |item: &&&MenuItem| !Context::VIEWER.contains(&item.command.entry().context);
            useful.extend(items.iter().filter(is_own).map(|item| item.command.clone()));
        }
        useful.extend(usually_useful());
        let rank = |item: &&MenuItem| useful.iter().position(|command| *command == item.command);
        items.sort_by_key(|item| rank(item).unwrap_or(usize::MAX));
        items
    }
}

fn usually_useful() -> Vec<Command> {
    vec![
        Always::Recover.into(),
        keys::Files::Follow.into(),
        Edit::New(None).into(),
        Always::Open(None).into(),
        keys::Files::Export(ExportTo::Ask("gif")).into(),
        keys::Files::Share(None).into(),
        keys::Files::Link.into(),
        Edit::TryAgain.into(),
        Edit::Plan(Some(Animals::All)).into(),
        Edit::Worm(None).into(),
        Always::Save.into(),
        Edit::Undo.into(),
        Look::Why.into(),
        Play::Speed(Tempo::Slower).into(),
        Tries::Panel.into(),
        Always::Course.into(),
        Always::Drill(None).into(),
        Always::Help.into(),
        Always::Quit.into(),
    ]
}

//! Keeping takes, and choosing among them.

use crate::document::Change;
use crate::tui::keys::argument::TryName;
use crate::tui::keys::{Edit, Tries};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::tries::{make_main, rename};
use crate::tui::stage::Stage;

pub fn run(stage: &Stage, command: &Tries) -> CommandResult {
    let shown = &stage.document().shown_try().name;
    let ask = |advice| Step::open(Prompt::for_command(command.clone(), "Name", advice));
    Ok(match command {
        Tries::Panel | Tries::Ghost(_) => Step::Pass,
        Tries::Main => make_main(stage, shown)?,
        Tries::Keep(None) => ask("for a copy of this try"),
        Tries::Keep(Some(name)) => {
            let said = format!("Kept a copy as `{name}`; {} lists the tries.", Tries::Panel);
            Step::edit(Change::Keep(name.clone()), said)
        }
        Tries::Rename(None) => ask("for this try"),
        Tries::Rename(Some(name)) => rename(shown, name),
        Tries::Show(TryName(name)) if name == shown => Step::say("That try is the one on show."),
        Tries::Show(TryName(name)) => {
            Step::edit(Change::Show(name.clone()), format!("Showing `{name}`."))
        }
        Tries::Drop(TryName(name)) => Step::edit(
            Change::Drop(name.clone()),
            format!("Deleted `{name}`. {} undoes it.", Edit::Undo),
        ),
    })
}

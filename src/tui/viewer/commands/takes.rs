//! Keeping takes, and choosing among them.

use crate::document::Change;
use crate::tui::keys::argument::TakeName;
use crate::tui::keys::{Edit, Takes};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::takes::{make_main, rename};
use crate::tui::stage::Stage;

pub fn run(stage: &Stage, command: &Takes) -> CommandResult {
    let shown = &stage.document().shown_take().name;
    let ask = |advice| Step::open(Prompt::for_command(command.clone(), "Name", advice));
    Ok(match command {
        Takes::Panel | Takes::Ghost(_) => Step::Pass,
        Takes::Main => make_main(stage, shown)?,
        Takes::Keep(None) => ask("for a copy of this try"),
        Takes::Keep(Some(name)) => {
            let said = format!("Kept a copy as `{name}`; {} lists the tries.", Takes::Panel);
            Step::edit(Change::Keep(name.clone()), said)
        }
        Takes::Rename(None) => ask("for this try"),
        Takes::Rename(Some(name)) => rename(shown, name),
        Takes::Show(TakeName(name)) if name == shown => Step::say("That try is the one on show."),
        Takes::Show(TakeName(name)) => {
            Step::edit(Change::Show(name.clone()), format!("Showing `{name}`."))
        }
        Takes::Drop(TakeName(name)) => Step::edit(
            Change::Drop(name.clone()),
            format!("Deleted `{name}`. {} undoes it.", Edit::Undo),
        ),
    })
}

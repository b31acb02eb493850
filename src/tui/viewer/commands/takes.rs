//! Keeping takes, and choosing among them.

use crate::document::Change;
use crate::tui::keys::{Edit, Takes};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{Done, Step};
use crate::tui::player::Player;

pub fn run(player: &mut Player, action: Takes, argument: Option<&str>) -> Done {
    let shown = player.replay().take.clone();
    match (action, argument) {
        (Takes::Panel, _) => return Ok(Step::Pass),
        (Takes::Ghost, name) => player.toggle_ghost(name)?,
        (Takes::Main, _) => player.make_main(shown)?,
        (Takes::Keep | Takes::Rename, None) => {
            let advice =
                if action == Takes::Keep { "for a copy of this take" } else { "for this take" };
            return Ok(Prompt::for_action(action, "Name", advice).ask(player));
        }
        (Takes::Show | Takes::Drop, None) => {
            return Err("give a take's name; Tab completes it".into());
        }
        (Takes::Rename, Some(name)) => player.rename_take(shown, name)?,
        (Takes::Keep, Some(name)) => {
            player.change(
                Change::Keep(name.into()),
                format!("Kept a copy as `{name}`; {} lists the takes.", Takes::Panel),
            )?;
        }
        (Takes::Show, Some(name)) if name == shown => player.say("That take is the one on show."),
        (Takes::Show, Some(name)) => {
            player.change(Change::Show(name.into()), format!("Showing `{name}`."))?
        }
        (Takes::Drop, Some(name)) => {
            player.change(
                Change::Drop(name.into()),
                format!("Deleted the take `{name}`. {} undoes it.", Edit::Undo),
            )?;
        }
    }
    Ok(Step::Stay)
}

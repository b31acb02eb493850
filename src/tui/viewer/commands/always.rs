//! What works over the help and the list of replays too.

use crate::file;
use crate::replay::Source;
use crate::tui::keys::Always;
use crate::tui::layers::{Done, Step, saving};
use crate::tui::player::{AfterSave, Player, Request};

pub fn run(player: &mut Player, action: Always, argument: Option<&str>) -> Done {
    if matches!(action, Always::Save | Always::SaveAs) {
        saving::check_may_write(player)?;
    }
    let after = match (action, argument) {
        (Always::Save, _) => return Ok(saving::save(player, AfterSave::Stay)),
        (Always::SaveAs, None) => return Ok(saving::ask_for_a_name(player, AfterSave::Stay)),
        (Always::SaveAs, Some(name)) => return saving::save_under(player, name, AfterSave::Stay),
        (Always::Recover, _) => return Ok(saving::offer_draft(player)),
        // A visitor has no shell to go back to.
        (Always::Suspend, _) if !player.access().may_write() => {
            return Err(format!("A read-only viewer can't be suspended; {} quits.", Always::Quit));
        }
        (Always::Suspend | Always::Redraw, _) => {
            if action == Always::Suspend {
                player.pause_on_seen_frame();
            }
            player.requests.push_back(if action == Always::Suspend {
                Request::Suspend
            } else {
                Request::Redraw
            });
            return Ok(Step::Stay);
        }
        (Always::Quit, _) => AfterSave::Quit,
        (Always::Drill, kind) => AfterSave::Drill(kind.map(String::from)),
        (Always::Open, Some(name)) => AfterSave::Open(named(player, name)?),
        (Always::PlayAll, _) => {
            player.refresh_library();
            let first = player
                .library
                .item()
                .filter(|item| item.is_replay())
                .and_then(|item| item.source());
            let first = first.ok_or("Select the replay to start from in the list.")?;
            (player.library.plays_through, player.library.is_behind_the_viewer) = (true, true);
            AfterSave::Open(first)
        }
        (Always::Open | Always::Command | Always::Help, _) => return Ok(Step::Pass),
    };
    Ok(saving::leave_for(player, after))
}

/// A visitor's names start in the served folder, and tell nothing of what lies outside it.
fn named(player: &Player, name: &str) -> Done<Source> {
    let path = match player.access() {
        file::Access::ReadOnly(Some(root)) => root.join(name),
        _ => file::typed_path(name),
    };
    let is_there =
        |path: &std::path::PathBuf| player.access().check_read(path).is_ok() && path.is_file();
    let file = [path.clone(), path.with_added_extension("ron")].into_iter().find(is_there);
    let source = file.map(|path| Source::of_file(&path)).or_else(|| Source::bundled(name.as_ref()));
    source.ok_or_else(|| "there is no such file or bundled name".into())
}

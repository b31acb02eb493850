//! Taking work out of the viewer, and going from one replay to the next.

use std::path::{Path, PathBuf};

use crate::export::{Export, Format, Frames};
use crate::file::{self, Replace, shown};
use crate::replay::{MapSource, to_checked_ron};
use crate::tui::keys::{Always, Answer, Files};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::question::Question;
use crate::tui::layers::{Done, Step, saving};
use crate::tui::player::{AfterSave, Loop, Player, Request, Sharing, Work};

/// Some terminals cut longer text short on its way to the clipboard.
const SAFE_COPY_BYTES: usize = 74_000;

pub fn run(player: &mut Player, action: Files, argument: Option<&str>) -> Done {
    match action {
        Files::Next | Files::Previous => {
            let neighbour = player.select_neighbour(action == Files::Next);
            let none = if action == Files::Next {
                "This is the last replay in the list."
            } else {
                "This is the first replay in the list."
            };
            return Ok(saving::leave_for(player, AfterSave::Open(neighbour.ok_or(none)?)));
        }
        Files::Export => return export(player, argument),
        Files::Copy => copy(player),
        Files::Link => link(player)?,
        Files::Follow => player.follow()?,
        Files::Back => match player.stop_latest_task() {
            Some(doing) => player.say(format!("Stopped {doing}.")),
            None if player.settings.drill.is_some() => {
                return Ok(Step::Run(Always::Drill.into(), None));
            }
            None if player.library.is_behind_the_viewer => {
                return Ok(Step::Run(Always::Open.into(), None));
            }
            None => player.say(format!("There is nothing to go back to; {} quits.", Always::Quit)),
        },
    }
    Ok(Step::Stay)
}

fn link(player: &mut Player) -> Done<()> {
    let link = player.settings.link.clone();
    let link = link.ok_or("There is no line to give: that takes `ruminate serve` or --share.")?;
    let (document, is_host) = (&player.document, matches!(player.sharing, Sharing::Host { .. }));
    if document.provenance.is_made_up() && !is_host {
        return Err(format!("The server doesn't have this scene; {} copies it.", Files::Copy));
    }
    let line = link(document.provenance.source(), player.playback.frame());
    let is_main = document.shown_take().name == document.takes()[0].name;
    let caveat = match (document.is_unsaved(), is_main) {
        _ if player.sharing.is_following() || is_host => "",
        (true, _) => " (without your changes)",
        (false, false) if player.sharing.host_frame().is_none() => " (it opens on the main take)",
        (false, _) => "",
    };
    player.say(format!("Copied{caveat}: {line}"));
    player.requests.push_back(Request::Copy(line));
    Ok(())
}

fn copy(player: &mut Player) {
    let (replay, edition) = (player.document.to_send(), player.edition());
    let pack = player
        .rationed(move |job| to_checked_ron(&replay.packed(), Path::new("clipboard.ron"), job));
    player.start_task(Work::Copying, move |job| {
        let packed = pack(job);
        move |player: &mut Player| match packed {
            Ok(text) => {
                let risk = if text.len() > SAFE_COPY_BYTES { " Some terminals cut that much short or drop it, so check that it is this replay, and whole." } else { "" };
                let kilobytes = text.len().div_ceil(1000);
                player.say(format!("Sent to your clipboard, if your terminal allows that ({kilobytes} kB). Paste it into a .ron file.{risk}"));
                player.requests.push_back(Request::Copy(text));
                player.settings.copied = Some(edition);
            }
            Err(error) => player.warn(format!("Not copied: {}.", error.summary())),
        }
    });
}

fn export(player: &mut Player, name: Option<&str>) -> Done {
    saving::check_may_write(player)?;
    let Some(name) = name else {
        let advice = "a .png of this frame; a .gif or .cast of the loop or the take; a packed .ron";
        return Ok(Prompt::for_action(Files::Export, "Export to", advice).for_a_path().ask(player));
    };
    let path = file::typed_path(name);
    if Format::of(&path).is_none() && file::extension(&path) != "ron" {
        return Err("the name must end in .png, .gif, .cast or .ron".into());
    }
    if matches!(&player.replay().map, MapSource::File(map) if file::is_same_file(map, &path)) {
        return Err("That is this replay's own map.".into());
    }
    if player.running_tasks().any(|(work, _)| work == Work::Exporting) {
        return Err("Another export is still running.".into());
    }
    file::check_writable(&path, Replace::IfThere)
        .map_err(|error| format!("{}.", error.summary()))?;
    if !path.exists() {
        return Ok(start_export(player, path, Replace::Never));
    }
    let question = Question::new("Replace the file?", format!("{} exists.", shown(&path)));
    Ok(question
        .or(&[Answer::Yes], "replace it", |player| start_export(player, path, Replace::IfThere))
        .ask(player))
}

fn start_export(player: &mut Player, path: PathBuf, replace: Replace) -> Step {
    let (format, replay, scene) = (Format::of(&path), player.document.to_send(), &player.scene);
    let export = Export {
        frames: match (format, player.playback.repeat) {
            (Some(Format::Png), _) => Frames::One(player.playback.frame()),
            (_, Loop::Between(a, b)) => Frames::Between(a, b),
            _ => Frames::ALL,
        },
        shows_why: scene.shows_why(),
        pinned: scene.pinned,
        ghosts: player
            .ghosts
            .list
            .iter()
            .map(|it| (it.take.name.clone(), it.timeline.clone()))
            .collect(),
        follower: Some(scene.follower.clone()),
        ..Export::new(player.timeline().clone())
    };
    player.start_task(Work::Exporting, move |job| {
        let written = match format {
            Some(_) => export.write(&path, replace, job),
            None => to_checked_ron(&replay.packed(), &path, job)
                .and_then(|it| file::write(&path, replace, it.as_bytes()))
                .map(|()| Vec::new()),
        };
        move |player: &mut Player| match written {
            Ok(warnings) if warnings.is_empty() => {
                player.say(format!("Exported {}.", shown(&path)))
            }
            Ok(warnings) => {
                player.warn(format!("Exported {}, but {}.", shown(&path), warnings.join("; ")))
            }
            Err(error) => player.warn(format!("Not exported: {}.", error.summary())),
        }
    });
    Step::Stay
}

//! The camera and the overlays.

use crate::tui::keys::{Look, argument};
use crate::tui::layers::{Done, Step};
use crate::tui::player::Player;
use crate::tui::widgets::timeline::Axis;

/// Frames a cell of the timeline, short of the whole replay.
const SCALES: [u32; 8] = [1, 2, 5, 20, 100, 500, 2500, 20_000];

#[derive(Clone, Copy)]
enum Zooming {
    In,
    Out,
    All,
}

fn zooming(text: Option<&str>) -> Done<Zooming> {
    argument::choice(text, &[("in", Zooming::In), ("out", Zooming::Out), ("all", Zooming::All)])
}

pub fn run(player: &mut Player, action: Look, argument: Option<&str>, axis: Axis) -> Done {
    let view = player.scene.view();
    match action {
        Look::Zoom => {
            match zooming(argument)? {
                Zooming::In => player.zoom(view.zoom.closer(), None),
                Zooming::Out => player.zoom(view.zoom.further(), None),
                Zooming::All => player.show_whole_map(),
            }
            if player.scene.view().zoom == view.zoom {
                player.say(format!("{} is as far as the zoom goes.", view.zoom));
            }
        }
        Look::Pan => {
            let (dx, dy) = argument::direction(argument)?.delta();
            player.pan(
                dx * view.zoom.px_in(view.size.width / 4),
                dy * view.zoom.px_in(view.size.height / 4),
            );
        }
        Look::Camera => {
            let follower = &mut player.scene.follower;
            // Pressed while following already, it hands the zoom back as well.
            follower.camera.picks_zoom |= follower.camera.follows;
            follower.camera.follows = true;
            follower.reframe();
        }
        Look::Select => {
            let (animals, current) =
                (player.world().animals(), player.subject().map(|animal| animal.id));
            let next = animals.iter().find(|animal| Some(animal.id) > current).or(animals.first());
            let is_alone = animals.len() == 1;
            player.scene.pinned = Some(next.ok_or("No animal is out.")?.id);
            player.scene.follower.camera.follows = true;
            if is_alone {
                player.say("Only this animal is out.");
            }
        }
        Look::Why => player.scene.show_why(!player.scene.shows_why()),
        Look::Fan => {
            player.check_future_is_shown()?;
            player.scene.shows_fan ^= true;
            if player.scene.shows_fan && player.featured().is_none() {
                player.say("The other seeds' paths will show when an animal is out.");
            }
        }
        Look::Timeline => zoom_timeline(player, zooming(argument)?, axis),
        Look::Panel => player.settings.hides_panel ^= true,
        Look::Glyphs => {
            player.settings.glyphs = player.settings.glyphs.next();
            player.say(format!("Drawing in {}.", player.settings.glyphs.name()));
        }
        Look::Hide => {
            player.settings.hides_future ^= true;
            player.say(match player.settings.hides_future {
                true => format!(
                    "The future is hidden. {} tries a release again, with new luck.",
                    crate::tui::keys::Edit::Retry
                ),
                false => "The future is on show again.".into(),
            });
        }
    }
    Ok(Step::Stay)
}

fn zoom_timeline(player: &mut Player, zooming: Zooming, axis: Axis) {
    let columns = u32::from(axis.columns.max(1));
    let whole = (player.last_frame() + 1).max(if player.scene.timeline_scale.is_none() {
        axis.frames
    } else {
        0
    });
    let mut scales =
        SCALES.into_iter().filter(|&scale| scale == 1 || scale * columns * 3 / 2 < whole);
    let now = player.scene.timeline_scale;
    player.scene.timeline_scale = match zooming {
        Zooming::In => scales.rfind(|&scale| now.is_none_or(|now| scale < now)).or(now),
        Zooming::Out => now.and_then(|now| scales.find(|&scale| scale > now)),
        Zooming::All => None,
    };
    player.say(match player.scene.timeline_scale {
        Some(scale) => format!("Timeline: {} a cell.", crate::file::count(scale as usize, "frame")),
        None => "Timeline: the whole replay.".into(),
    });
}

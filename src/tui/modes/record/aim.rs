//! Moving the aim, and asking about the animal that it would release.

use crate::analysis::{SpaceWindow, footing, words};
use crate::sim::{Animal, Point, Rect, Release};
use crate::tui::keys::{Action, Aim, Record, argument};
use crate::tui::layers::{Done, Step};
use crate::tui::modes::shaping::{self, Shaping};
use crate::tui::player::{Player, Work};

/// The pixel that `:aim` names.
pub fn place(player: &Player, text: Option<&str>) -> Done<Point> {
    let ((at, _), terrain) = (argument::point(text)?, player.world().terrain());
    match shaping::reach(terrain).contains(at) {
        true => Ok(at),
        false => Err(format!(
            "{at} is off the map, which is {} by {}.",
            terrain.width(),
            terrain.height()
        )),
    }
}

pub fn shape(player: &mut Player, action: Action, argument: Option<&str>) -> Done {
    let aim = player.aim();
    let shaping = match (action, argument) {
        (Action::Aim(Aim::Move), _) => {
            Shaping::Move(argument::direction(argument)?, shaping::coarse_px(player))
        }
        (Action::Aim(Aim::Nudge), _) => Shaping::Move(argument::direction(argument)?, 1),
        (Action::Aim(Aim::Flip), _) => Shaping::Flip,
        (Action::Aim(Aim::Herd), _) => Shaping::Herd,
        (Action::Aim(Aim::Velocity), Some(text)) => Shaping::velocity(text)?,
        (Action::Aim(Aim::Velocity), None) => return Ok(shaping::ask_for_velocity(player, action)),
        (Action::Record(Record::Animal), _) => Shaping::Choose(argument::animal(argument)?),
        (Action::Aim(Aim::Ground), _) => return next_ground(player, aim).map(|()| Step::Stay),
        (Action::Aim(Aim::Target), _) => return toggle_target(player, aim.at).map(|()| Step::Stay),
        _ => return Ok(Step::Pass),
    };
    player.aim = Some(shaping.apply(aim, player.world().terrain())?);
    player.scene.follower.camera.follows |= matches!(shaping, Shaping::Move(..));
    Ok(Step::Stay)
}

/// From the lowest, it goes round to the highest.
fn next_ground(player: &mut Player, aim: Release) -> Done<()> {
    let terrain = player.world().terrain();
    let ground = footing::below(terrain, aim.at)
        .or_else(|| footing::below(terrain, Point::new(aim.at.x, -2)));
    let at = ground.filter(|&at| at != aim.at).ok_or("There is no other ground in this column.")?;
    player.aim = Some(Release { at, ..aim });
    Ok(())
}

fn toggle_target(player: &mut Player, at: Point) -> Done<()> {
    player.check_caught_up()?;
    let mut targets = player.replay().targets.clone();
    let under =
        player.world().targets().iter().position(|it| it.mask().overlaps(Rect::around(at, 2)));
    let Some(index) = under else {
        return player.place_target(at, None);
    };
    targets.remove(index);
    player.change(crate::document::Change::Targets(targets), format!("Removed target {index}."))
}

/// For the mouse, whose cells are coarse: ground within a cell or two is what was meant.
pub fn aim_near(player: &mut Player, pixel: Point) {
    let (aim, reach_px) = (player.aim(), player.scene.view().zoom.px_in(8));
    let terrain = player.world().terrain();
    let pixel = shaping::within(shaping::reach(terrain), pixel);
    let is_buried = !Animal::fits_at(terrain, pixel);
    let ground =
        footing::nearest(terrain, pixel).filter(|it| is_buried || it.steps_to(pixel) <= reach_px);
    player.aim = Some(Release { at: ground.unwrap_or(pixel), ..aim });
}

pub fn tell_of_reversal(player: &mut Player) -> Done<()> {
    player.check_future_is_shown()?;
    let (aim, playhead) = (player.aim(), player.playhead().clone());
    player.start_task(Work::Searching, move |_| {
        let (name, window) = (aim.kind.name(), SpaceWindow::aimed(playhead.world(), aim));
        let said = match window.and_then(|window| window.reversals().into_iter().next()) {
            Some(frames) => format!(
                "Released now, this {name} can be reversed from frame {} to {}, {} later.",
                frames.start(),
                frames.end(),
                words::clock(frames.start() - playhead.frame())
            ),
            None => format!("Released now, this {name} can't be reversed: that takes a skunk or a mole flying back from a bounce."),
        };
        move |player: &mut Player| player.say(said)
    });
    Ok(())
}

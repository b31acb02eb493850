//! Placing worms, and taking them away.

use super::shaping::off_the_map;
use crate::document::Change;
use crate::sim::{Point, Rect, Target};
use crate::tui::keys::Aim;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::Stage;

fn worm_at(worms: &[Target], at: Point) -> Option<usize> {
    worms.iter().position(|worm| worm.mask().overlaps(Rect::around(at, 2)))
}

/// Puts a worm exactly there. If one is there already, it gets `hp`.
pub fn place(stage: &Stage, at: Point, hp: Option<u32>) -> CommandResult {
    let mut worms = stage.replay().targets.clone();
    let terrain = &stage.replay().terrain;
    let said = match (worm_at(&worms, at), hp) {
        (Some(_), None) => return Err("A worm is there; give its hp to change that.".into()),
        (Some(index), Some(hp)) => {
            worms[index].hp = hp;
            format!("That worm has {hp} hp.")
        }
        (None, _) if !(0..terrain.width()).contains(&at.x) || at.y >= terrain.height() => {
            return Err(off_the_map(at, terrain));
        }
        (None, _) => {
            worms.push(Target::new(at, hp.unwrap_or(Target::DEFAULT_HP)));
            format!("Placed a worm; {} with the aim on it removes it.", Aim::Target)
        }
    };
    Ok(Step::edit(Change::Targets(worms), said))
}

pub fn toggle(stage: &Stage, at: Point) -> CommandResult {
    stage.check_caught_up()?;
    let Some(index) = worm_at(stage.world().targets(), at) else {
        return place(stage, at, None);
    };
    let mut worms = stage.replay().targets.clone();
    worms.remove(index);
    Ok(Step::edit(Change::Targets(worms), format!("Removed {}.", stage.names().worm(index))))
}

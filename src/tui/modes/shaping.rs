//! Shaping a release: the one being aimed, or the one selected in the list of inputs.

use crate::analysis::footing;
use crate::map::MAX_COORDINATE;
use crate::sim::{Facing, Kind, Point, Rect, Release, Terrain, Vector};
use crate::tui::keys::Command;
use crate::tui::keys::input::Arrow;
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::Stage;

/// An animal can be dropped from this far above the map.
const SKY_PX: i32 = 256;

#[derive(Clone, Copy)]
pub enum Shaping {
    Move(Arrow, i32),
    Choose(Kind),
    Flip,
    Herd,
    Velocity(Vector),
}

impl Shaping {
    pub fn apply(self, release: Release, terrain: &Terrain) -> CommandResult<Release> {
        let most = release.kind.largest_herd();
        Ok(match self {
            Self::Move(arrow, px) => match moved(terrain, release.at, arrow, px) {
                at if at == release.at => return Err(edge(at)),
                at => Release { at, ..release },
            },
            Self::Choose(kind) => {
                Release { kind, herd: release.herd.min(kind.largest_herd()), ..release }
            }
            Self::Flip => Release { facing: release.facing.reversed(), ..release },
            Self::Herd if most == 1 => return Err("Only cows come in herds.".into()),
            Self::Herd => Release { herd: release.herd % most + 1, ..release },
            Self::Velocity(velocity) => Release { velocity, ..release },
        })
    }
}

pub fn ask_for_velocity<C: Into<Command> + 'static>(command: fn(Option<Vector>) -> C) -> Step {
    let advice = "px a frame, right and down, as in 1.5, -2; Enter alone for none";
    Prompt::ask("Drop velocity", advice, command).open()
}

/// How far an arrow moves a cursor: the same on the screen, whatever the zoom.
pub fn coarse_px(stage: &Stage) -> i32 {
    stage.viewport.view().zoom.px_in(4)
}

/// The map, and the sky over it that an animal can be dropped from.
pub fn reach(terrain: &Terrain) -> Rect {
    Rect { top: if terrain.border.is_closed() { 0 } else { -SKY_PX }, ..terrain.bounds() }
}

pub fn off_the_map(at: Point, terrain: &Terrain) -> String {
    format!("{at} is off the map, which is {} by {}.", terrain.width(), terrain.height())
}

/// Says why a cursor goes no further than `at`.
pub fn edge(at: Point) -> String {
    if at.y <= -SKY_PX {
        format!("That is the top of the sky, {SKY_PX} px above the map.")
    } else {
        "That is the edge of the map.".into()
    }
}

pub fn within(area: Rect, at: Point) -> Point {
    Point::new(at.x.clamp(area.left, area.right), at.y.clamp(area.top, area.bottom))
}

pub fn within_limits(at: Point) -> Point {
    within(Rect::around(Point::default(), MAX_COORDINATE), at)
}

/// Sideways it follows the ground if it stands on it; downwards it stops at ground on the way.
fn moved(terrain: &Terrain, from: Point, arrow: Arrow, px: i32) -> Point {
    let (dx, dy) = arrow.delta();
    // A file may put a release off the map, and that one may come back a step at a time.
    let to = within(reach(terrain).union(Rect::around(from, 0)), from.moved(dx * px, dy * px));
    match arrow {
        Arrow::Left | Arrow::Right if footing::is_footing(terrain, from) => {
            footing::nearest(terrain, to).unwrap_or(to)
        }
        Arrow::Down => {
            footing::below(terrain, from).filter(|ground| ground.y <= to.y).unwrap_or(to)
        }
        _ => to,
    }
}

/// The label of the button that flips an aim. Both are as wide, so that no other button moves.
pub fn flip_label(facing: Facing) -> &'static str {
    match facing {
        Facing::Left => "Face right",
        Facing::Right => "Face left ",
    }
}

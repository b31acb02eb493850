//! Shaping a release: the one being aimed, or the one selected in the list of inputs.

use super::prompt::Purpose;
use super::{App, Panel};
use crate::analysis::footing;
use crate::map::MAX_COORDINATE;
use crate::sim::{Action, Input, Point, Rect, Release, Target, Terrain, Vector};
use crate::tui::editable::Change;
use crate::tui::input::Arrow;
use crate::tui::keys::Adjust;

/// An arrow moves a cursor this far on the screen, whatever the zoom.
const COARSE_DOTS: i32 = 4;

pub fn within_limits(at: Point) -> Point {
    Point::new(
        at.x.clamp(-MAX_COORDINATE, MAX_COORDINATE),
        at.y.clamp(-MAX_COORDINATE, MAX_COORDINATE),
    )
}

/// Sideways it follows the ground if it stands on it; downwards it stops at ground on the way.
fn moved(terrain: &Terrain, from: Point, arrow: Arrow, px: i32) -> Point {
    let (dx, dy) = arrow.delta();
    let to = within_limits(from.moved(dx * px, dy * px));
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

impl App {
    /// The aim or the pencil, if either is on show.
    pub fn cursor(&self) -> Option<Point> {
        let aim =
            self.recorder.as_ref().filter(|_| self.is_aiming()).map(|recorder| recorder.aim.at);
        self.pencil().map(|pencil| pencil.at).or(aim)
    }

    pub(super) fn adjust(&mut self, action: Adjust) {
        let coarse_px = self.stage.follower.camera.view.zoom.px_in(COARSE_DOTS);
        match action {
            Adjust::Move(arrow) => self.move_cursor(arrow, coarse_px),
            Adjust::Nudge(arrow) => self.move_cursor(arrow, 1),
            Adjust::Choose(kind) => {
                self.reshape(|release, _| Release {
                    kind,
                    herd: release.herd.min(kind.largest_herd()),
                    ..release
                });
                if !self.is_aiming() && self.selected_input().is_none() {
                    self.say(format!("The {} is next. Press a to aim it now.", kind.name()));
                }
            }
            Adjust::Flip => {
                self.reshape(|release, _| Release { facing: release.facing.reversed(), ..release })
            }
            Adjust::Herd
                if self
                    .release_in_hand()
                    .is_some_and(|release| release.kind.largest_herd() == 1) =>
            {
                self.say("Only cows come in herds; 6 chooses the cow.");
            }
            Adjust::Herd => self.reshape(|release, _| Release {
                herd: release.herd % release.kind.largest_herd() + 1,
                ..release
            }),
            Adjust::Velocity => self.ask(Purpose::Velocity),
        }
    }

    pub(super) fn set_velocity(&mut self, velocity: Vector) {
        self.reshape(|release, _| Release { velocity, ..release });
    }

    pub(super) fn release_in_hand(&self) -> Option<Release> {
        match (self.panel, self.selected_input()) {
            (_, Some((_, Input { action: Action::Release(release), .. }))) => Some(*release),
            (Panel::Inputs { .. }, _) => None,
            _ => self.recorder.as_ref().map(|recorder| recorder.aim),
        }
    }

    /// `change` also gets the land as it is when the animal is released.
    pub(super) fn reshape(&mut self, change: impl FnOnce(Release, &Terrain) -> Release) {
        let Some(release) = self.release_in_hand() else {
            return self.say("Select a release to change.");
        };
        if let Some((index, &Input { frame, .. })) = self.selected_input() {
            let before = self.timeline().peek(frame.saturating_sub(1));
            self.replace_input(
                index,
                Input { frame, action: Action::Release(change(release, before.terrain())) },
            );
        } else if let Some(recorder) = &mut self.recorder {
            recorder.aim = change(release, self.document.timeline.world().terrain());
        }
    }

    fn move_cursor(&mut self, arrow: Arrow, px: i32) {
        let (dx, dy) = arrow.delta();
        if let Some((index, Input { frame, action: Action::Paint(stroke) })) = self.selected_input()
        {
            let mut stroke = stroke.clone();
            stroke.path.iter_mut().for_each(|point| *point = within_limits(point.moved(dx, dy)));
            return self
                .replace_input(index, Input { frame: *frame, action: Action::Paint(stroke) });
        }
        match self.pencil().filter(|_| self.selected_input().is_none()) {
            Some(pencil) => self.move_pencil(pencil.at.moved(dx * px, dy * px)),
            None => self.reshape(|release, terrain| Release {
                at: moved(terrain, release.at, arrow, px),
                ..release
            }),
        }
        self.stage.follower.camera.follows = true;
    }

    /// For the mouse, whose cells are coarse: ground within a cell or two is what was meant.
    pub(super) fn aim_near(&mut self, at: Point) {
        let reach_px = self.stage.follower.camera.view.zoom.px_in(8);
        if let Some(recorder) = &mut self.recorder {
            let terrain = self.document.timeline.world().terrain();
            let buried = !crate::sim::Animal::fits_at(terrain, at);
            recorder.aim.at = footing::nearest(terrain, at)
                .filter(|ground| buried || ground.steps_to(at) <= reach_px)
                .unwrap_or(within_limits(at));
        }
    }

    /// From the lowest, it goes round to the highest.
    pub(super) fn aim_at_next_ground(&mut self) {
        self.reshape(|release, terrain| {
            let ground = footing::below(terrain, release.at)
                .or_else(|| footing::below(terrain, Point::new(release.at.x, -2)));
            Release { at: ground.unwrap_or(release.at), ..release }
        });
    }

    pub(super) fn toggle_target(&mut self) {
        let Some(at) = self.cursor() else {
            return;
        };
        let mut targets = self.timeline().replay().targets.clone();
        let under_cursor = self
            .world()
            .targets()
            .iter()
            .position(|target| target.mask().overlaps(Rect::around(at, 2)));
        let words = match under_cursor {
            Some(index) => {
                targets.remove(index);
                format!("Removed target {index}.")
            }
            None => {
                targets.push(Target::new(at, Target::DEFAULT_HP));
                format!("Placed target {} at {at}; t here removes it.", targets.len() - 1)
            }
        };
        if self.change(Change::Targets(targets)) {
            self.say(words);
        }
    }
}

//! The mouse. Everything that it does has a key as well.

use ratatui::layout::{Position, Rect as Area};

use super::Viewer;
use crate::scene::{Size, View};
use crate::sim::{Point, Rect};
use crate::tui::keys::Play;
use crate::tui::keys::input::Gesture;
use crate::tui::layers::{Done, Step};
use crate::tui::modes::Pointer;
use crate::tui::modes::retiming::Timed;
use crate::tui::widgets::timeline::Axis;

/// What the button that is held went down on. A drag keeps the axis that it started on.
#[derive(Clone, Copy, Debug)]
pub enum Drag {
    Playhead(Axis),
    /// With the column that it is in, and the document's edition after its last move.
    Timed {
        axis: Axis,
        timed: Timed,
        column: u16,
        moved: Option<(u64, u64)>,
    },
    Pan(Position),
    Minimap,
    /// The mode has it.
    Tool,
}

fn pixel_under(view: View, area: Area, at: Position) -> Point {
    let cells = |at: u16, start: u16| i32::from(at) - i32::from(start);
    view.pixels_at(Point::new(cells(at.x, area.x) * 2, cells(at.y, area.y) * 4 + 2)).centre()
}

impl Viewer {
    pub(super) fn point(&mut self, gesture: Gesture, at: Position) {
        let done = match (gesture, self.layers.last_mut()) {
            (Gesture::Release, _) => {
                self.drag = None;
                Ok(())
            }
            (_, Some(layer)) => {
                let step = layer.point(&mut self.player, gesture, at);
                return self.perform(step);
            }
            (Gesture::Wheel { up }, None) => self.wheel(up, at),
            (Gesture::Press { secondary }, None) => {
                (self.player.notice, self.held, self.drag) = (None, None, None);
                self.grab(at, secondary)
            }
            (Gesture::Drag, None) => self.drag_to(at),
        };
        self.player.scene.is_held = matches!(self.drag, Some(Drag::Tool));
        done.unwrap_or_else(|complaint| self.complain(&complaint));
    }

    /// Returns whether the mode took it.
    fn offer(&mut self, pointer: Pointer) -> Done<bool> {
        let next = self.mode.point(&mut self.player, pointer);
        self.follow(next)
    }

    fn scene_pixel(&self, at: Position) -> Point {
        pixel_under(self.player.scene.view(), self.layout.scene, at)
    }

    /// A mode that has no keys for moving in time has no mouse for it either.
    fn may_scrub(&self) -> bool {
        self.contexts().contains(&crate::tui::keys::Context::Play)
    }

    fn wheel(&mut self, up: bool, at: Position) -> Done<()> {
        let zoom = self.player.scene.view().zoom;
        if self.layout.scene.contains(at) {
            self.player
                .zoom(if up { zoom.closer() } else { zoom.further() }, Some(self.scene_pixel(at)));
        } else if self.layout.side.contains(at) {
            self.offer(Pointer::PanelWheel { up })?;
        } else if self.may_scrub() {
            self.perform(Step::run(Play::Step, if up { "-1" } else { "1" }));
        }
        Ok(())
    }

    fn grab(&mut self, at: Position, secondary: bool) -> Done<()> {
        let (layout, axis) = (self.layout, self.axis);
        if layout.timeline.contains(at) && self.may_scrub() {
            if layout.track.contains(at) {
                let column = at.x - layout.track.x;
                let timed = self.timed_at(column).filter(|_| at.y == layout.track.y + 1);
                self.drag = Some(timed.map_or(Drag::Playhead(axis), |timed| Drag::Timed {
                    axis,
                    timed,
                    column,
                    moved: None,
                }));
                let frame = timed.and_then(|timed| timed.frame(&self.player));
                self.player.go(frame.unwrap_or(frame_at(axis, column)), false);
            } else if at.x < layout.track.x && at.y == layout.track.y {
                self.perform(Step::Run(Play::Toggle.into(), None));
            }
        } else if layout.minimap.contains(at) {
            self.drag = Some(Drag::Minimap);
            self.drag_to(at)?;
        } else if layout.panel.contains(at) {
            self.offer(Pointer::PanelClick(at))?;
        } else if layout.scene.contains(at) {
            let pixel = self.scene_pixel(at);
            self.drag = Some(Drag::Tool);
            if !self.offer(Pointer::Press { pixel, secondary })? {
                let (player, reach) = (&mut self.player, Rect::around(pixel, 0));
                let reach = reach.grown(player.scene.view().zoom.px_in(8));
                let clicked =
                    player.world().animals().iter().rfind(|animal| animal.mask().overlaps(reach));
                player.scene.pinned = clicked.map(|animal| animal.id).or(player.scene.pinned);
                self.drag = Some(Drag::Pan(at));
            }
        }
        Ok(())
    }

    /// The first input in that column of the take's lane; or else the first mark.
    fn timed_at(&self, column: u16) -> Option<Timed> {
        let (frames, replay) = (self.axis.frames_marked_at(column)?, self.player.replay());
        let input = Timed::Input(replay.inputs.partition_point(|it| it.frame < *frames.start()));
        let mark = Timed::Mark(replay.marks.partition_point(|it| it.frame < *frames.start()));
        let is_there =
            |timed: &Timed| timed.frame(&self.player).is_some_and(|frame| frames.contains(&frame));
        [input, mark].into_iter().find(is_there).filter(|_| !self.player.is_forked())
    }

    fn drag_to(&mut self, at: Position) -> Done<()> {
        let column_on = |axis: Axis| {
            at.x.saturating_sub(self.layout.track.x).min(axis.columns.saturating_sub(1))
        };
        match self.drag {
            Some(Drag::Playhead(axis)) => self.player.go(frame_at(axis, column_on(axis)), false),
            Some(Drag::Timed { axis, timed, column, moved }) if column != column_on(axis) => {
                let (column, joins) = (column_on(axis), moved == Some(self.player.edition()));
                let to = frame_at(axis, column);
                if timed.frame(&self.player) != Some(to) {
                    let timed = timed.move_to(&mut self.player, to)?;
                    if joins {
                        self.player.document.join_last_steps();
                    }
                    self.drag = Some(Drag::Timed {
                        axis,
                        timed,
                        column,
                        moved: Some(self.player.edition()),
                    });
                    self.player.go(to, false);
                }
            }
            Some(Drag::Pan(from)) if from != at => {
                let (from, to) = (self.scene_pixel(from), self.scene_pixel(at));
                self.player.pan(from.x - to.x, from.y - to.y);
                self.drag = Some(Drag::Pan(at));
            }
            Some(Drag::Minimap) => {
                let area = self.layout.minimap_grid();
                let to = pixel_under(
                    self.player.minimap_view(Size::of_cells(area.width, area.height)),
                    area,
                    at,
                );
                let centre = self.player.scene.view().area().centre();
                self.player.pan(to.x - centre.x, to.y - centre.y);
            }
            Some(Drag::Tool) => _ = self.offer(Pointer::Drag(self.scene_pixel(at)))?,
            Some(Drag::Pan(_) | Drag::Timed { .. }) | None => {}
        }
        Ok(())
    }
}

/// The last column reaches the last frame.
fn frame_at(axis: Axis, column: u16) -> u32 {
    let frames = axis.frames_at(column);
    if column + 1 >= axis.columns { *frames.end() } else { *frames.start() }
}

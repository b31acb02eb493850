//! What the mouse does away from the buttons: in the scene, on the timeline and on the minimap.

use ratatui::layout::{Position, Rect as Area};

use super::gestures::MouseAct;
use super::picture::minimap_view;
use super::space_row;
use crate::document::Edition;
use crate::scene::View;
use crate::sim::{Point, Rect};
use crate::tui::keys::argument::{RowMove, Way};
use crate::tui::keys::{Aim, Always, Context, Play, Rows};
use crate::tui::layers::{CommandResult, Layer, Step};
use crate::tui::modes::retiming::Timed;
use crate::tui::modes::{Mode, Pointer};
use crate::tui::stage::{Stage, ViewChange};
use crate::tui::widgets::layout::Layout;
use crate::tui::widgets::timeline::Axis;

/// What the button that is held went down on.
#[derive(Clone, Copy, Debug, Default)]
pub enum Grip {
    #[default]
    Nothing,
    /// A drag along the timeline keeps the axis that it started on.
    Playhead {
        axis: Axis,
        was_playing: bool,
    },
    Timed(TimedDrag),
    /// The scene, which a drag pans.
    Scene,
    Minimap,
    /// The mode has it.
    Tool,
}

#[derive(Clone, Copy, Debug)]
pub struct TimedDrag {
    axis: Axis,
    timed: Timed,
    column: u16,
    /// The document's edition when the drag began.
    began_on: Edition,
}

/// The screen that the mouse is over.
pub struct Under<'a> {
    pub stage: &'a Stage,
    pub layout: &'a Layout,
    pub axis: Axis,
    pub mode: &'a mut dyn Mode,
}

fn pixel_under(view: View, area: Area, at: Position) -> Point {
    let column = i32::from(at.x) - i32::from(area.x);
    let row = i32::from(at.y) - i32::from(area.y);
    view.pixels_at(Point::new(column * 2, row * 4 + 2)).centre()
}

/// The pixel that the cell `at` shows, if that is in the scene.
pub fn pixel_in_scene(stage: &Stage, layout: &Layout, at: Position) -> Option<Point> {
    let is_in_scene = layout.scene.contains(at) && !layout.minimap.contains(at);
    is_in_scene.then(|| pixel_under(stage.viewport.view(), layout.scene, at))
}

/// The last column reaches the last frame.
fn frame_at(axis: Axis, column: u16) -> u32 {
    let frames = axis.frames_at(column);
    if column + 1 >= axis.columns { *frames.end() } else { *frames.start() }
}

impl Under<'_> {
    fn pixel(&self, at: Position) -> Point {
        pixel_under(self.stage.viewport.view(), self.layout.scene, at)
    }

    fn column(&self, axis: Axis, at: Position) -> u16 {
        at.x.saturating_sub(self.layout.track.x).min(axis.columns.saturating_sub(1))
    }

    /// A mode that has no keys for a section has no mouse for it either.
    fn has(&self, context: Context) -> bool {
        self.mode.contexts(self.stage).contains(&context)
    }

    fn wheel(&self, up: bool, at: Position) -> Step {
        if self.layout.scene.contains(at) {
            let zoom = self.stage.viewport.view().zoom;
            let zoom = if up { zoom.closer() } else { zoom.further() };
            return Step::View(ViewChange::Zoom(zoom, Some(self.pixel(at))));
        }
        let is_over_the_panel = self.layout.side.contains(at);
        if is_over_the_panel && self.has(Context::Rows) {
            wheel_in_a_list(up)
        } else if !self.has(Context::Play) || (is_over_the_panel && self.stage.has_scratch()) {
            Step::Stay
        } else if is_over_the_panel {
            Step::run(Play::Event(if up { Way::Back } else { Way::On }))
        } else {
            Step::run(Play::Step(if up { -1 } else { 1 }))
        }
    }

    /// The first input in that column of the try's lane; or else the first mark.
    fn timed_at(&self, column: u16) -> Option<Timed> {
        let frames = self.axis.frames_marked_at(column)?;
        let replay = self.stage.replay();
        let input = Timed::Input(replay.inputs.partition_point(|it| it.frame < *frames.start()));
        let mark = Timed::Mark(replay.marks.partition_point(|it| it.frame < *frames.start()));
        let is_there = |timed: &Timed| timed.frame(replay).is_some_and(|it| frames.contains(&it));
        let can_be_moved = !self.stage.playback.is_fork() && self.has(Context::Edit);
        [input, mark].into_iter().find(is_there).filter(|_| can_be_moved)
    }

    /// That lane shows what would follow a release now, so a click on it means that release.
    fn is_on_the_lane_of_an_aim(&self, at: Position) -> bool {
        let stage = self.stage;
        let has_lane = stage.answers.window().is_some() && !stage.hides_future();
        let is_aiming = stage.focus().aimed().is_some() && self.has(Context::Aim);
        let is_last_row =
            at.y + 1 == self.layout.timeline.bottom() && at.y > self.layout.track.y + 1;
        has_lane && is_aiming && is_last_row
    }

    /// A click on another animal selects it; anywhere else, it plays or pauses.
    fn click(&self, at: Position) -> Step {
        let reach = Rect::around(self.pixel(at), self.stage.viewport.view().zoom.px_in(8));
        let selected = self.stage.subject().map(|animal| animal.id);
        let mut others = self.stage.world().animals().iter().filter(|it| Some(it.id) != selected);
        match others.rfind(|animal| animal.mask().overlaps(reach)) {
            Some(animal) => Step::View(ViewChange::Select(Some(animal.id))),
            None if self.has(Context::Play) => Step::run(Play::Toggle),
            None => Step::Stay,
        }
    }

    fn centre_on_minimap(&self, at: Position) -> Step {
        let area = self.layout.minimap_grid();
        let to = pixel_under(minimap_view(self.stage, area), area, at);
        let centre = self.stage.viewport.view().area().centre();
        Step::View(ViewChange::Pan(to.x - centre.x, to.y - centre.y))
    }
}

fn wheel_in_a_list(up: bool) -> Step {
    Step::run(Rows::Select(RowMove::By(if up { -1 } else { 1 })))
}

/// What the mouse does over a layer, away from all that can be clicked.
pub fn over_a_layer(act: &MouseAct, layer: &dyn Layer, is_on_its_box: bool) -> Step {
    match *act {
        MouseAct::Wheel { up, .. } if layer.contexts().contains(&Context::Rows) => {
            wheel_in_a_list(up)
        }
        MouseAct::Press { secondary, .. } if !is_on_its_box => layer.click_away(secondary),
        _ => Step::Stay,
    }
}

impl Grip {
    /// Whether the mouse is aiming or drawing, so that the land mustn't move under it.
    pub fn is_on_the_land(self) -> bool {
        matches!(self, Self::Tool)
    }

    pub fn is_on_the_timeline(self) -> bool {
        matches!(self, Self::Playhead { .. } | Self::Timed(_))
    }

    pub fn handle(&mut self, act: MouseAct, under: Under) -> CommandResult {
        Ok(match act {
            MouseAct::Run(command) => Step::Run(command),
            MouseAct::Wheel { at, up } => under.wheel(up, at),
            MouseAct::Press { at, secondary } => self.grab(at, secondary, under)?,
            MouseAct::Drag { from, to } => self.drag(from, to, under)?,
            MouseAct::Click { at, secondary } => match std::mem::take(self) {
                Self::Scene if secondary => Step::run(Always::Menu),
                Self::Scene => under.click(at),
                _ => Step::Stay,
            },
            MouseAct::Drop => match std::mem::take(self) {
                Self::Playhead { was_playing: true, .. } => Step::Resume,
                _ => Step::Stay,
            },
        })
    }

    fn grab(&mut self, at: Position, secondary: bool, under: Under) -> CommandResult {
        let layout = under.layout;
        *self = Self::Nothing;
        if layout.scene.contains(at) && !layout.minimap.contains(at) {
            let pointer = Pointer::Press { pixel: under.pixel(at), secondary };
            let step = under.mode.point(under.stage, pointer).transpose()?;
            *self = if step.is_some() { Self::Tool } else { Self::Scene };
            Ok(step.unwrap_or(Step::Stay))
        } else if secondary {
            Ok(Step::run(Always::Menu))
        } else if layout.minimap.contains(at) {
            *self = Self::Minimap;
            Ok(under.centre_on_minimap(at))
        } else if !layout.timeline.contains(at) || !under.has(Context::Play) {
            Ok(Step::Stay)
        } else if layout.track.contains(at) {
            Ok(self.grab_timeline(at, &under))
        } else {
            Ok(Step::Stay)
        }
    }

    fn grab_timeline(&mut self, at: Position, under: &Under) -> Step {
        let axis = under.axis;
        let column = under.column(axis, at);
        let is_on_the_tries_lane = at.y == under.layout.track.y + 1;
        if under.is_on_the_lane_of_an_aim(at) {
            let shown = space_row::frame_shown(under.stage, axis.frames_at(column));
            return Step::run(Aim::Until(shown.unwrap_or(frame_at(axis, column))));
        }
        let timed = under.timed_at(column).filter(|_| is_on_the_tries_lane);
        let began_on = under.stage.document().edition();
        *self = match timed {
            Some(timed) => Self::Timed(TimedDrag { axis, timed, column, began_on }),
            None => Self::Playhead { axis, was_playing: under.stage.playback.seen().playing },
        };
        let frame = timed.and_then(|timed| timed.frame(under.stage.replay()));
        Step::Go(frame.unwrap_or(frame_at(axis, column)))
    }

    fn drag(&mut self, from: Position, to: Position, under: Under) -> CommandResult {
        Ok(match self {
            Self::Playhead { axis, .. } => Step::Go(frame_at(*axis, under.column(*axis, to))),
            Self::Timed(drag) => drag.move_to(under.column(drag.axis, to), under.stage)?,
            Self::Scene => {
                let from = under.pixel(from);
                let to = under.pixel(to);
                Step::View(ViewChange::Pan(from.x - to.x, from.y - to.y))
            }
            Self::Minimap => under.centre_on_minimap(to),
            Self::Tool => {
                let pointer = Pointer::Drag(under.pixel(to));
                under.mode.point(under.stage, pointer).transpose()?.unwrap_or(Step::Stay)
            }
            Self::Nothing => Step::Stay,
        })
    }
}

impl TimedDrag {
    fn move_to(&mut self, column: u16, stage: &Stage) -> CommandResult {
        let to = frame_at(self.axis, column);
        if column == self.column || self.timed.frame(stage.replay()) == Some(to) {
            return Ok(Step::Stay);
        }
        let retimed = self.timed.move_to(stage, to)?;
        self.timed = retimed.timed;
        self.column = column;
        let has_moved_before = stage.document().edition() != self.began_on;
        let join = if has_moved_before { Step::JoinEdits } else { Step::Stay };
        Ok(Step::All(vec![retimed.step, join, Step::Go(to)]))
    }
}

//! Turning what the pencil does into `Paint` inputs.

use crate::document::Change;
use crate::file::count;
use crate::sim::{Action, EventKind, Input, Point, Rect, Stroke};
use crate::tui::keys::argument::Tip;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::Stage;

/// What one stamp of the pencil covers.
pub enum Outline {
    /// A brush so many pixels wide, along these points.
    Path(Vec<Point>, u8),
    Box(Rect),
}

impl Outline {
    pub fn stamp(self, stage: &Stage, land: bool) -> CommandResult {
        let strokes = match self {
            Self::Box(area) if area.width().max(area.height()) > Tip::LARGEST_SIDE_PX => {
                return Err(format!("A rectangle is at most {} px a side.", Tip::LARGEST_SIDE_PX));
            }
            Self::Box(area) => filling(area, land),
            Self::Path(path, size_px) => vec![Stroke { land, size_px, path }],
        };
        if strokes.iter().any(|stroke| stroke.length_px() > Stroke::MAX_LENGTH_PX) {
            return Err(format!("A line is at most {} px long.", Stroke::MAX_LENGTH_PX));
        }
        let pixels = pixels_changed(stage, &strokes)?;
        if pixels == 0 {
            let wanted = if land { "air on the map" } else { "land" };
            return Err(format!("There is no {wanted} under the pencil."));
        }
        let frame = stage.frame();
        let does = if land { "adds" } else { "removes" };
        let said = format!("Frame {frame}: the pencil {does} {}.", count(pixels, "pixel"));
        let actions = strokes.into_iter().map(Action::Paint).collect();
        Ok(Step::edit(Change::Insert { frame, actions }, said).then(Step::Pause))
    }
}

/// Strokes one pixel wide that go to and fro over `area`.
fn filling(area: Rect, land: bool) -> Vec<Stroke> {
    let rows_a_stroke = (Stroke::MAX_LENGTH_PX / (i64::from(area.width()) + 1)).max(1) as usize;
    let rows: Vec<_> = (area.top..=area.bottom).collect();
    let ends = |&y: &i32| {
        let columns = if y % 2 == 0 { [area.left, area.right] } else { [area.right, area.left] };
        columns.map(|x| Point::new(x, y))
    };
    rows.chunks(rows_a_stroke)
        .map(|rows| Stroke { land, size_px: 1, path: rows.iter().flat_map(ends).collect() })
        .collect()
}

/// Tries the strokes on the frame on show, and refuses them if the simulation would.
fn pixels_changed(stage: &Stage, strokes: &[Stroke]) -> CommandResult<usize> {
    stage.check_caught_up()?;
    let mut world = stage.world().clone();
    let mut events = Vec::new();
    for stroke in strokes {
        world.apply(&Action::Paint(stroke.clone()), &mut events);
    }
    let mut changed = 0;
    for event in &events {
        let EventKind::Paint { pixels, .. } = event.what else {
            return Err(format!("Frame {}: {}.", event.frame, stage.names().event(event)));
        };
        changed += pixels as usize;
    }
    Ok(changed)
}

/// A stroke that the mouse is drawing. It stays one input, and one step of undo.
pub struct Drag(Stroke);

impl Drag {
    pub fn new(land: bool, size_px: u8) -> Self {
        Self(Stroke { land, size_px, path: Vec::new() })
    }

    /// The index of the input that holds the stroke so far, if it is the last of this frame.
    fn input(&self, stage: &Stage) -> Option<usize> {
        let index = stage.document().timeline().inputs_up_to(stage.frame()).checked_sub(1)?;
        let input = &stage.replay().inputs[index];
        let is_ours = matches!(&input.action, Action::Paint(stroke) if *stroke == self.0);
        (is_ours && input.frame == stage.frame()).then_some(index)
    }

    pub fn extend(&mut self, stage: &Stage, to: Point) -> CommandResult {
        let mut stroke = self.0.clone();
        stroke.path.push(to);
        let input = self.input(stage).filter(|_| stroke.length_px() <= Stroke::MAX_LENGTH_PX);
        if input.is_none() {
            stroke.path = vec![to];
        }
        pixels_changed(stage, std::slice::from_ref(&stroke))?;
        self.0 = stroke.clone();
        let frame = stage.frame();
        let action = Action::Paint(stroke);
        Ok(match input {
            Some(index) => {
                let change = Change::Replace(vec![(index, Input { frame, action })]);
                Step::edit(change, "").then(Step::JoinEdits)
            }
            None => {
                Step::edit(Change::Insert { frame, actions: vec![action] }, "").then(Step::Pause)
            }
        })
    }
}

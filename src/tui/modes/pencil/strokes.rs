//! Turning what the pencil does into `Paint` inputs.

use super::{Drawing, LARGEST_SIDE_PX};
use crate::analysis::words;
use crate::document::Change;
use crate::file::count;
use crate::sim::{self, EventKind, Input, Point, Rect, Stroke};
use crate::tui::layers::Done;
use crate::tui::player::Player;

/// Strokes one pixel wide that go to and fro over `area`.
fn filling(area: Rect, land: bool) -> Vec<Stroke> {
    let rows_a_stroke = (Stroke::MAX_LENGTH_PX / (i64::from(area.width()) + 1)).max(1) as usize;
    let rows: Vec<_> = (area.top..=area.bottom).collect();
    let ends = |&y: &i32| {
        if y % 2 == 0 { [area.left, area.right] } else { [area.right, area.left] }
            .map(|x| Point::new(x, y))
    };
    rows.chunks(rows_a_stroke)
        .map(|rows| Stroke { land, size_px: 1, path: rows.iter().flat_map(ends).collect() })
        .collect()
}

impl Drawing {
    pub(super) fn stamp(&mut self, player: &mut Player, land: bool) -> Done<()> {
        let strokes = match self.rectangle() {
            Some(area) if area.width().max(area.height()) > LARGEST_SIDE_PX => {
                return Err(format!("A rectangle is at most {LARGEST_SIDE_PX} px a side."));
            }
            Some(area) => filling(area, land),
            None => {
                let path =
                    self.shape.map(|(_, anchor)| anchor).into_iter().chain([self.at]).collect();
                vec![Stroke { land, size_px: self.brush_px(), path }]
            }
        };
        if strokes.iter().any(|stroke| stroke.length_px() > Stroke::MAX_LENGTH_PX) {
            return Err(format!("A line is at most {} px long.", Stroke::MAX_LENGTH_PX));
        }
        let (frame, pixels) = Self::try_out(player, &strokes)?;
        if pixels == 0 {
            return Err(format!(
                "There is no {} under the pencil.",
                if land { "air on the map" } else { "land" }
            ));
        }
        self.shape = None;
        let said = format!(
            "Frame {frame}: the pencil {} {}.",
            if land { "adds" } else { "removes" },
            count(pixels, "pixel")
        );
        player.change(
            Change::Insert {
                frame,
                actions: strokes.into_iter().map(sim::Action::Paint).collect(),
            },
            said,
        )
    }

    /// The frame that they would go on, and how many pixels they would change.
    fn try_out(player: &mut Player, strokes: &[Stroke]) -> Done<(u32, usize)> {
        let frame = player.pause_on_seen_frame();
        player.check_caught_up()?;
        let (mut world, mut events) = (player.world().clone(), Vec::new());
        strokes
            .iter()
            .for_each(|stroke| world.apply(&sim::Action::Paint(stroke.clone()), &mut events));
        events.iter().try_fold((frame, 0), |(frame, sum), event| match event.what {
            EventKind::Paint { pixels, .. } => Ok((frame, sum + pixels as usize)),
            _ => Err(format!("Frame {frame}: {}.", words::event(event))),
        })
    }

    /// A dragged stroke stays one input, and one step of undo.
    pub(super) fn drag(&mut self, player: &mut Player, land: Option<bool>) -> Done<()> {
        let earlier = self.dragged.take().filter(|_| land.is_none());
        let Some(land) = land.or(earlier.as_ref().map(|(stroke, _)| stroke.land)) else {
            return Ok(());
        };
        let longer = earlier.filter(|&(_, changes)| changes == player.document.changes()).map(
            |(mut stroke, _)| {
                stroke.path.push(self.at);
                stroke
            },
        );
        let longer = longer.filter(|stroke| stroke.length_px() <= Stroke::MAX_LENGTH_PX);
        let stroke = longer.clone().unwrap_or(Stroke {
            land,
            size_px: self.brush_px(),
            path: vec![self.at],
        });
        let (frame, _) = Self::try_out(player, std::slice::from_ref(&stroke))?;
        let action = sim::Action::Paint(stroke.clone());
        let last = player.document.timeline().inputs_up_to(frame).checked_sub(1);
        match last.filter(|&index| longer.is_some() && player.replay().inputs[index].frame == frame)
        {
            Some(index) => {
                player.change(Change::Replace(vec![(index, Input { frame, action })]), "")?;
                player.document.join_last_steps();
            }
            None => player.change(Change::Insert { frame, actions: vec![action] }, "")?,
        }
        self.dragged = Some((stroke, player.document.changes()));
        Ok(())
    }
}

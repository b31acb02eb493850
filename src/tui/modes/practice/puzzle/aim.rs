//! The choices that a goal may leave open: the animal, and where to stand.

use super::{PuzzlePhase, PuzzleRun};
use crate::analysis::Reach;
use crate::sim::{Facing, Kind, Point, Release};
use crate::tui::keys::input::Arrow;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::Stage;

impl PuzzleRun {
    pub(super) fn reach(&self) -> Option<&Reach> {
        self.help.get()?.reach.as_ref()
    }

    /// Starts on a new try with that aim.
    fn aim_at(&mut self, stage: &Stage, aim: Release) -> Step {
        self.aim = aim;
        if self.phase == PuzzlePhase::Aiming {
            Step::Go(self.puzzle.start_frame())
        } else {
            self.break_off(stage);
            self.resume()
        }
    }

    pub fn choose(&mut self, stage: &Stage, kind: Kind) -> CommandResult {
        if !self.puzzle.animals().contains(&kind) {
            return Err(format!("This puzzle has no {}.", kind.name()));
        }
        let aim =
            Release { at: self.aim.at, facing: self.aim.facing, ..self.puzzle.release_of(kind) };
        Ok(self.aim_at(stage, aim))
    }

    pub(super) fn stand_near(&mut self, stage: &Stage, pixel: Point) -> CommandResult {
        let at = self.reach().and_then(|reach| reach.nearest(pixel)).ok_or(NOWHERE)?;
        Ok(self.aim_at(stage, Release { at, ..self.aim }))
    }

    pub fn flip(&mut self, stage: &Stage) -> CommandResult {
        let facing = self.aim.facing.reversed();
        Ok(self.aim_at(stage, Release { facing, ..self.aim }))
    }

    pub fn walk(&mut self, stage: &Stage, arrow: Arrow, stride_px: i32) -> CommandResult {
        let from = self.aim.at;
        let progress = |to: Point| match arrow {
            Arrow::Left => from.x - to.x,
            Arrow::Right => to.x - from.x,
            Arrow::Up => from.y - to.y,
            Arrow::Down => to.y - from.y,
        };
        let ground = self.reach().ok_or(NOWHERE)?.ground();
        let ahead = ground.filter(|&to| progress(to) >= stride_px);
        let at = ahead.min_by_key(|to| (to.x - from.x).abs() + (to.y - from.y).abs());
        let at = at.ok_or("There is no more ground within reach that way.")?;
        let facing = match arrow {
            Arrow::Left => Facing::Left,
            Arrow::Right => Facing::Right,
            Arrow::Up | Arrow::Down => self.aim.facing,
        };
        Ok(self.aim_at(stage, Release { at, facing, ..self.aim }))
    }
}

const NOWHERE: &str = "There is nowhere else to stand yet.";

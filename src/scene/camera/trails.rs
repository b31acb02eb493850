//! The paths on both sides of a frame: the trails behind, and what the camera looks ahead at.

use std::ops::RangeInclusive;

use crate::analysis::Paths;
use crate::timeline::Playhead;

pub const TRAIL_FRAMES: u32 = 120;
/// How long a reversal, a splash or a loss of hp stays on show.
pub const MOMENT_FRAMES: u32 = 50;
pub(super) const LOOKAHEAD_FRAMES: u32 = 400;
/// Paths are simulated for this much more than is needed, so that it isn't done every frame.
const SPARE_FRAMES: u32 = 250;
/// With more animals than this, less is simulated than the camera and the next frames could use.
const FEW_ANIMALS: u32 = 3;
/// For each so many animals more, the trails themselves shorten.
const CROWD: u32 = 100;

#[derive(Clone, Default)]
pub struct Trails {
    pub paths: Paths,
    /// The timeline's revision, and the frames for which `paths` will do.
    good_for: Option<(u64, RangeInclusive<u32>)>,
}

impl Trails {
    pub fn around(playhead: &Playhead) -> Self {
        Self::simulate(playhead, TRAIL_FRAMES, LOOKAHEAD_FRAMES, SPARE_FRAMES)
    }

    /// The trails where the user has just jumped to. The next key may well be another jump, so
    /// little is simulated to spare.
    pub fn after_a_jump(playhead: &Playhead) -> Self {
        Self::simulate(playhead, TRAIL_FRAMES, LOOKAHEAD_FRAMES, SPARE_FRAMES / 10)
    }

    /// A ghost's trail, which is short, and which no camera follows.
    pub fn behind(playhead: &Playhead) -> Self {
        Self::simulate(playhead, MOMENT_FRAMES, 0, MOMENT_FRAMES)
    }

    fn simulate(playhead: &Playhead, behind: u32, ahead: u32, spare: u32) -> Self {
        let timeline = playhead.timeline();
        let frame = playhead.frame();
        let animals = playhead.world().animals().len() as u32;
        let [spare, ahead] = [spare, ahead]
            .map(|frames| frames * FEW_ANIMALS / animals.clamp(FEW_ANIMALS, 4 * FEW_ANIMALS));
        // In a crowd the window shrinks, so that the frame on show is always inside it.
        let [spare, behind, ahead] =
            [spare, behind, ahead].map(|frames| frames / (1 + animals / CROWD));
        let (paths, reached) =
            Paths::between(timeline, frame.saturating_sub(behind + spare), frame + ahead + spare);
        let frames = frame.saturating_sub(spare)..=reached.clamp(frame, frame + spare);
        Self { paths, good_for: Some((timeline.revision(), frames)) }
    }

    pub fn cover(&self, playhead: &Playhead) -> bool {
        self.good_for.as_ref().is_some_and(|(revision, frames)| {
            *revision == playhead.timeline().revision() && frames.contains(&playhead.frame())
        })
    }

    /// Simulates the trails anew if they don't cover the playhead, on this thread.
    pub fn update(&mut self, playhead: &Playhead) -> &Paths {
        if !self.cover(playhead) {
            *self = Self::around(playhead);
        }
        &self.paths
    }
}

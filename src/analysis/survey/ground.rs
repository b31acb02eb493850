//! The survey's first layer: what an animal does at each place.

use super::places::{Thinned, standing_room, strips};
use super::surveyor::{Deed, Surveyor};
use crate::job::Progress;
use crate::sim::{Point, Rect};

/// Keeps the layer under 3 MB. No picture has room for more.
const MOST_PLACES: usize = 200_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SurveyedGround {
    /// In order of x and then of y. Of a huge area, it is an even sample.
    pub places: Vec<(Point, Deed)>,
    /// How many places the area has in all.
    pub total: u64,
}

impl SurveyedGround {
    pub fn survey(surveyor: &Surveyor, area: Rect, progress: &Progress) -> Self {
        let mut sample = Thinned::of_at_most(MOST_PLACES);
        for strip in strips(surveyor.terrain(), area).take_while(|_| !progress.is_cancelled()) {
            progress.wait_for_turn();
            strip.into_iter().for_each(|at| sample.offer(at));
        }
        let examine = |&at: &Point| {
            progress.wait_for_turn();
            (!progress.is_cancelled()).then(|| (at, surveyor.examine(at).deed()))
        };
        Self { places: sample.items.iter().map_while(examine).collect(), total: sample.seen }
    }

    pub fn of_the_map(surveyor: &Surveyor, progress: &Progress) -> Self {
        Self::survey(surveyor, standing_room(surveyor.terrain()), progress)
    }

    pub fn count(&self, deed: Deed) -> usize {
        self.places.iter().filter(|(_, done)| *done == deed).count()
    }

    pub fn share(&self, deed: Deed) -> f64 {
        self.count(deed) as f64 / self.places.len().max(1) as f64
    }

    /// The places in `area`.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (Point, Deed)> {
        let first = self.places.partition_point(|(at, _)| at.x < area.left);
        let columns = self.places[first..].iter().take_while(move |(at, _)| at.x <= area.right);
        columns.copied().filter(move |(at, _)| area.contains(*at))
    }
}

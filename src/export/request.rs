//! What to export, for the command and for the viewer.

use crate::scene::Follower;
use crate::sim::Rect;
use crate::timeline::Timeline;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FrameSpan {
    One(u32),
    /// The first and the last, as far as the tries go. As a PNG, the whole map with their paths.
    Between(u32, u32),
}

impl FrameSpan {
    pub const ALL: Self = Self::Between(0, u32::MAX);
}

#[derive(Clone)]
pub struct Export {
    pub timeline: Timeline,
    pub frames: FrameSpan,
    pub speed: f64,
    /// The size in pixels, or in cells for a cast. A `follower` brings its own.
    pub size: Option<(u16, u16)>,
    pub shows_why: bool,
    /// The animal that the user has selected.
    pub pinned: Option<u32>,
    /// Other tries, by name.
    pub ghosts: Vec<(String, Timeline)>,
    /// A viewer's camera, to show the same place and extent.
    pub follower: Option<Follower>,
    /// The only pixels of the map to show, in place of any camera.
    pub crop: Option<Rect>,
}

impl Export {
    /// The whole try, with nothing added.
    pub fn new(timeline: Timeline) -> Self {
        Self {
            timeline,
            frames: FrameSpan::ALL,
            speed: 1.0,
            size: None,
            shows_why: false,
            pinned: None,
            ghosts: Vec::new(),
            follower: None,
            crop: None,
        }
    }

    /// The last frame of the longest try. It simulates them all to their ends.
    pub fn last_frame(&self) -> u32 {
        let timelines = self.ghosts.iter().map(|(_, ghost)| ghost).chain([&self.timeline]);
        let ends = timelines.inspect(|timeline| timeline.index_all()).map(Timeline::last_frame);
        ends.max().unwrap_or(0)
    }
}

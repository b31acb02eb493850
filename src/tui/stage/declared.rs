//! What a mode declares. The viewer makes the stage match it, so a mode has nothing to put back.

use std::sync::Arc;

use crate::document::Document;
use crate::sim::{Point, Rect, Release};

/// What a mode plays, and what it hides.
#[derive(Clone, Default)]
pub struct Plays {
    /// A document of the mode's own, in the place of the one that is open.
    pub scratch: Option<Arc<Document>>,
    /// The inputs after this frame don't play.
    pub up_to: Option<u32>,
    /// One may go past the last frame, as while recording.
    pub is_open_ended: bool,
    pub hides_future: bool,
    /// The other tries all play as ghosts.
    pub shows_every_try: bool,
}

/// What a mode is about, and so what is worked out and drawn for it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Focus {
    /// The camera follows this in place of an animal.
    pub cursor: Option<Point>,
    pub imagined: Imagined,
    /// The input whose animal is featured.
    pub input: Option<usize>,
    /// The featured animal's path is drawn from this frame on.
    pub route_from: Option<u32>,
    /// This is held in view, as large as it fits, until the user zooms or pans.
    pub area: Option<Rect>,
    /// The first and the last frame on the timeline, until the user zooms that.
    pub frames: Option<(u32, u32)>,
    /// Every try's result is wanted.
    pub lists_tries: bool,
    /// A release on the frame on show isn't drawn, nor the worm's move to make it.
    pub hides_release: bool,
}

impl Focus {
    pub fn aiming(aim: Release) -> Self {
        Self {
            cursor: Some(aim.at),
            imagined: Imagined::Release(aim),
            hides_release: true,
            ..Self::default()
        }
    }

    pub fn aimed(self) -> Option<Release> {
        if let Imagined::Release(release) = self.imagined { Some(release) } else { None }
    }

    pub fn shows_route(self) -> bool {
        self.route_from.is_some() || self.aimed().is_some()
    }
}

/// An input that isn't in the replay, whose result is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Imagined {
    #[default]
    Nothing,
    Space,
    Release(Release),
}

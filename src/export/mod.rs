//! A replay for people who don't have ruminate: GIF, PNG, asciicast and plain text.

mod bitmap;
mod cast;
mod composer;
mod gif;
mod lettering;
mod overview;
mod picture;
mod span;
mod text;

#[cfg(test)]
mod tests;

use std::path::Path;

pub use text::{TextScreen, ground_map, heat_map};

use crate::file::{self, Error, Replace, Result};
use crate::job::Progress;
use crate::scene::Follower;
use crate::timeline::{Playhead, Timeline};
use lettering::Missing;
use picture::BitmapRenderer;
use span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Png,
    Cast,
}

impl Format {
    pub const ADVICE: &str = "the name must end in .gif, .png or .cast";

    pub fn of(path: &Path) -> Option<Self> {
        match file::extension(path).as_str() {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            "cast" => Some(Self::Cast),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Frames {
    One(u32),
    /// The first and the last, as far as the takes go. As a PNG, the whole map with their paths.
    Between(u32, u32),
}

impl Frames {
    pub const ALL: Self = Self::Between(0, u32::MAX);
}

/// What to export, for the command and for the viewer.
#[derive(Clone)]
pub struct Export {
    pub timeline: Timeline,
    pub frames: Frames,
    pub speed: f64,
    /// In pixels, or in cells for a cast. A `follower` brings its own.
    pub size: Option<(u16, u16)>,
    pub shows_why: bool,
    /// The animal that the user has selected.
    pub pinned: Option<u32>,
    /// Other takes, by name.
    pub ghosts: Vec<(String, Timeline)>,
    /// A viewer's camera, to show the same place and extent.
    pub follower: Option<Follower>,
}

impl Export {
    /// The whole take, with nothing added.
    pub fn new(timeline: Timeline) -> Self {
        Self {
            timeline,
            frames: Frames::ALL,
            speed: 1.0,
            size: None,
            shows_why: false,
            pinned: None,
            ghosts: Vec::new(),
            follower: None,
        }
    }

    /// Of the longest take. It simulates them all to their ends.
    pub fn last_frame(&self) -> u32 {
        let timelines = self.ghosts.iter().map(|(_, ghost)| ghost).chain([&self.timeline]);
        let ends = timelines.inspect(|timeline| timeline.index_all()).map(Timeline::last_frame);
        ends.max().unwrap_or(0)
    }

    /// In the format that `path` names. Returns warnings. Cancelled, it fails and touches no file.
    pub fn write(&self, path: &Path, replace: Replace, progress: &Progress) -> Result<Vec<String>> {
        let format = Format::of(path);
        let format = format.ok_or_else(|| Error::new(Format::ADVICE).in_file(path.display()))?;
        let mut warnings = Vec::new();
        file::write_with(path, replace, |out| {
            warnings = self.for_job(progress).encode(format, out, progress)?;
            stop_if_cancelled(progress)
        })?;
        Ok(warnings)
    }

    fn for_job(&self, progress: &Progress) -> Self {
        let mut export = Self { timeline: self.timeline.for_job(progress), ..self.clone() };
        export.ghosts.iter_mut().for_each(|(_, ghost)| *ghost = ghost.for_job(progress));
        export
    }

    fn encode(
        &self,
        format: Format,
        out: &mut impl std::io::Write,
        progress: &Progress,
    ) -> Result<Vec<String>> {
        let last = self.last_frame();
        stop_if_cancelled(progress)?;
        let (from, to) = match self.frames {
            Frames::One(frame) => (frame, frame),
            Frames::Between(from, to) => (from, to.min(last).max(from)),
        };
        let (span, mut missing) = (Span { from, to, speed: self.speed }, Missing::default());
        let mut warnings = Vec::new();
        progress.expect((to - from).into());
        match (format, self.frames) {
            (Format::Cast, _) => cast::write(self, span, out, progress)?,
            (Format::Gif, _) => gif::write(self, span, &mut missing, out, progress)?,
            (Format::Png, Frames::One(frame)) => {
                let playhead = Playhead::new(self.timeline.clone(), frame);
                BitmapRenderer::new(self).render(&playhead, &mut missing).write_png(out)?;
            }
            (Format::Png, Frames::Between(..)) => {
                overview::draw(self, span, &mut missing, progress).write_png(out)?;
                warnings.extend(self.shows_why.then(|| {
                    "the deciding pixels are lit, but a reason in words needs one frame: \
                     pass --frame"
                        .into()
                }));
            }
        }
        warnings.extend(missing.warning());
        Ok(warnings)
    }
}

fn stop_if_cancelled(progress: &Progress) -> Result<()> {
    if progress.is_cancelled() { Err(Error::new("the export was cancelled")) } else { Ok(()) }
}

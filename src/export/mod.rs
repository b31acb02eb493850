//! A replay for people who don't have ruminate: a web page, GIF, PNG, asciicast and plain text.

mod bitmap;
mod cast;
mod composer;
mod explanation;
mod gif;
mod lettering;
mod overview;
mod page;
mod palette;
mod picture;
mod span;
mod survey;
mod text;

#[cfg(test)]
mod tests;

use std::path::Path;

pub use survey::{Chart, Surveyed};
pub use text::{SpotMap, TextScreen};

use crate::file::{self, Error, Replace, Result};
use crate::job::Progress;
use crate::scene::Follower;
use crate::sim::Rect;
use crate::timeline::{Playhead, Timeline};
use lettering::Missing;
use palette::Palette;
use picture::BitmapRenderer;
use span::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Png,
    Cast,
    Page,
}

impl Format {
    pub const ADVICE: &str = "the name must end in .html, .gif, .png or .cast";

    pub fn of(path: &Path) -> Option<Self> {
        match file::extension(path).as_str() {
            "gif" => Some(Self::Gif),
            "png" => Some(Self::Png),
            "html" | "htm" => Some(Self::Page),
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
    /// The size in pixels, or in cells for a cast. A `follower` brings its own.
    pub size: Option<(u16, u16)>,
    pub shows_why: bool,
    /// The animal that the user has selected.
    pub pinned: Option<u32>,
    /// Other takes, by name.
    pub ghosts: Vec<(String, Timeline)>,
    /// A viewer's camera, to show the same place and extent.
    pub follower: Option<Follower>,
    /// The only pixels of the map to show, in place of any camera.
    pub crop: Option<Rect>,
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
            crop: None,
        }
    }

    /// The last frame of the longest take. It simulates them all to their ends.
    pub fn last_frame(&self) -> u32 {
        let timelines = self.ghosts.iter().map(|(_, ghost)| ghost).chain([&self.timeline]);
        let ends = timelines.inspect(|timeline| timeline.index_all()).map(Timeline::last_frame);
        ends.max().unwrap_or(0)
    }

    /// Writes the format that `path` names, and returns warnings. If cancelled, it touches no file.
    pub fn write(&self, path: &Path, replace: Replace, progress: &Progress) -> Result<Vec<String>> {
        let format = Format::of(path);
        let format = format.ok_or_else(|| Error::new(Format::ADVICE).in_file(path.display()))?;
        let mut warnings = Vec::new();
        file::write_with(path, replace, |out| {
            warnings = self.for_job(progress).encode(format, path, out, progress)?;
            stop_if_cancelled(progress)
        })?;
        Ok(warnings)
    }

    fn palette(&self) -> Palette {
        Palette::new(self.timeline.replay(), self.shows_why)
    }

    fn for_job(&self, progress: &Progress) -> Self {
        let mut export = Self { timeline: self.timeline.for_job(progress), ..self.clone() };
        for (_, ghost) in &mut export.ghosts {
            *ghost = ghost.for_job(progress);
        }
        export
    }

    fn encode(
        &self,
        format: Format,
        path: &Path,
        out: &mut impl std::io::Write,
        progress: &Progress,
    ) -> Result<Vec<String>> {
        let last = self.last_frame();
        stop_if_cancelled(progress)?;
        let span = match self.frames {
            Frames::One(frame) => Span { from: frame, to: frame, speed: self.speed },
            Frames::Between(from, to) => {
                Span { from, to: to.min(last).max(from), speed: self.speed }
            }
        };
        let mut missing = Missing::default();
        let mut warnings = Vec::new();
        progress.expect((span.to - span.from).into());
        match (format, self.frames) {
            (Format::Cast, _) => cast::write(self, span, out, progress)?,
            (Format::Page, _) => page::write(self, span, path, &mut missing, out, progress)?,
            (Format::Gif, _) => gif::write(self, span, &mut missing, out, progress)?,
            (Format::Png, Frames::One(frame)) => {
                let playhead = Playhead::new(self.timeline.clone(), frame);
                let picture = BitmapRenderer::new(self).render(&playhead, &mut missing);
                self.palette().write_png(&picture, out)?;
            }
            (Format::Png, Frames::Between(..)) => {
                let picture = overview::draw(self, span, &mut missing, progress);
                self.palette().write_png(&picture, out)?;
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

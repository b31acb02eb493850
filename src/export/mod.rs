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
mod request;
mod span;
mod survey;
mod text;

#[cfg(test)]
mod tests;

use std::path::Path;

pub use request::{Export, FrameSpan};
pub use survey::{Chart, Surveyed};
pub use text::{SpotMap, TextScreen};

use crate::file::{self, Error, Replace, Result};
use crate::job::Progress;
use crate::timeline::Playhead;
use lettering::Missing;
use palette::ImagePalette;
use picture::BitmapRenderer;
use span::{Span, stop_if_cancelled};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Gif,
    Png,
    Cast,
    Page,
}

impl ExportFormat {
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

impl Export {
    /// Writes the format that `path` names, and returns warnings. If cancelled, it touches no file.
    pub fn write(&self, path: &Path, replace: Replace, progress: &Progress) -> Result<Vec<String>> {
        let format = ExportFormat::of(path);
        let format =
            format.ok_or_else(|| Error::new(ExportFormat::ADVICE).in_file(path.display()))?;
        let mut warnings = Vec::new();
        file::write_with(path, replace, |out| {
            warnings = self.for_job(progress).encode(format, path, out, progress)?;
            stop_if_cancelled(progress)
        })?;
        Ok(warnings)
    }

    fn palette(&self) -> ImagePalette {
        ImagePalette::new(self.timeline.replay(), self.shows_why)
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
        format: ExportFormat,
        path: &Path,
        out: &mut impl std::io::Write,
        progress: &Progress,
    ) -> Result<Vec<String>> {
        let last = self.last_frame();
        stop_if_cancelled(progress)?;
        let span = match self.frames {
            FrameSpan::One(frame) => Span { from: frame, to: frame, speed: self.speed },
            FrameSpan::Between(from, to) => {
                Span { from, to: to.min(last).max(from), speed: self.speed }
            }
        };
        let mut missing = Missing::default();
        let mut warnings = Vec::new();
        if last == 0
            && self.frames != FrameSpan::One(0)
            && matches!(format, ExportFormat::Gif | ExportFormat::Cast)
        {
            warnings.push("nothing happens in this try, so it is one still picture".into());
        }
        progress.expect((span.to - span.from).into());
        match (format, self.frames) {
            (ExportFormat::Cast, _) => cast::write(self, span, out, progress)?,
            (ExportFormat::Page, _) => page::write(self, span, path, &mut missing, out, progress)?,
            (ExportFormat::Gif, _) => gif::write(self, span, &mut missing, out, progress)?,
            (ExportFormat::Png, FrameSpan::One(frame)) => {
                let playhead = Playhead::new(self.timeline.clone(), frame);
                let picture = BitmapRenderer::new(self).render(&playhead, &mut missing);
                self.palette().write_png(&picture, out)?;
            }
            (ExportFormat::Png, FrameSpan::Between(..)) => {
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

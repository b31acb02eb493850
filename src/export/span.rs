//! Which frames an animation shows, and when.

use crate::file::{Error, Result};
use crate::job::Progress;
use crate::sim::FRAMES_PER_SECOND;
use crate::timeline::{Playhead, Timeline};

/// The last picture stays this long, so that it can be read before the film loops.
const FINAL_HOLD_CENTISECONDS: u32 = 100;

#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub from: u32,
    pub to: u32,
    pub speed: f64,
}

/// An animation as it is written.
pub trait Film {
    /// Pictures come at least this far apart: a faster film skips frames.
    const SHORTEST_CENTISECONDS: u32;

    /// Returns the next frame that can look different.
    fn draw(&mut self, playhead: &Playhead) -> u32;

    /// Writes what was drawn last, to be on show between two times in hundredths of a second.
    fn show(&mut self, from: u32, until: u32) -> Result<()>;
}

impl Span {
    /// It ends on `to` at any speed. A stretch at rest is one picture, however long it lasts.
    pub fn play<F: Film>(
        self,
        timeline: &Timeline,
        film: &mut F,
        progress: &Progress,
    ) -> Result<()> {
        let frame_time = 100.0 / f64::from(FRAMES_PER_SECOND) / self.speed;
        let stride = (f64::from(F::SHORTEST_CENTISECONDS) / frame_time).ceil().max(1.0) as u32;
        let mut playhead = Playhead::new(timeline.clone(), self.from);
        let mut time = 0;
        loop {
            stop_if_cancelled(progress)?;
            let change = film.draw(&playhead).min(self.to);
            if playhead.frame() >= self.to {
                return film.show(time, time + FINAL_HOLD_CENTISECONDS);
            }
            let played = (change - self.from).next_multiple_of(stride).min(self.to - self.from);
            let due = (f64::from(played) * frame_time).round() as u32;
            let until = due.max(time + F::SHORTEST_CENTISECONDS);
            film.show(time, until)?;
            time = until;
            playhead.seek(self.from + played);
            progress.reach(played.into());
        }
    }
}

pub fn stop_if_cancelled(progress: &Progress) -> Result<()> {
    if progress.is_cancelled() { Err(Error::new("the export was cancelled")) } else { Ok(()) }
}

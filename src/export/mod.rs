//! A replay for people who don't have ruminate: GIF, PNG, asciicast and plain text.

mod bitmap;
mod cast;
mod gif;
mod lettering;
mod renderer;
mod still;
mod text;

pub use cast::write_cast;
pub use gif::write_gif;
pub use still::{write_frame_png, write_run_png};
pub use text::{TextScreen, heat_map};

use crate::analysis::words;
use crate::file::printable;
use crate::sim::FRAMES_PER_SECOND;
use crate::timeline::Playhead;

/// Which frames to show, and how fast.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub from: u32,
    pub to: u32,
    pub speed: f64,
}

/// The last picture stays this long, so that it can be read before the film loops.
const FINAL_HOLD_CENTISECONDS: u32 = 100;

impl Span {
    /// Each picture's frame and the time at which it appears, in hundredths of a second. Pictures
    /// come at least `shortest` apart: a faster film skips frames, and ends on `to` all the same.
    fn pictures(self, shortest: u32) -> impl Iterator<Item = (u32, u32)> + Clone {
        let frame_time = 100.0 / f64::from(FRAMES_PER_SECOND) / self.speed;
        let stride = (f64::from(shortest) / frame_time).ceil().max(1.0) as usize;
        let frames = (self.from..self.to).step_by(stride).chain([self.to]);
        frames.scan(None, move |last: &mut Option<u32>, frame| {
            let due = (f64::from(frame - self.from) * frame_time).round() as u32;
            Some((frame, *last.insert(last.map_or(0, |last| due.max(last + shortest)))))
        })
    }
}

fn caption(playhead: &Playhead) -> String {
    let mark = playhead.timeline().replay().caption(playhead.world().frame());
    mark.map(|mark| printable(&mark.text).into_owned()).unwrap_or_default()
}

fn counter(playhead: &Playhead) -> String {
    let frame = playhead.world().frame();
    format!(
        "frame {frame}/{}  {}",
        playhead.timeline().last_frame().max(frame),
        words::clock(frame)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_speed_keeps_its_duration_and_ends_on_the_last_frame() {
        for (speed, duration) in [(0.25, 800), (1.0, 200), (3.0, 67), (10.0, 20)] {
            let pictures: Vec<_> = Span { from: 20, to: 120, speed }.pictures(2).collect();
            assert_eq!(pictures[0], (20, 0));
            let (frame, time) = pictures[pictures.len() - 1];
            assert!(frame == 120 && time.abs_diff(duration) <= 2, "{speed}: {frame} at {time}");
            assert!(pictures.windows(2).all(|pair| pair[1].1 - pair[0].1 >= 2));
        }
    }
}

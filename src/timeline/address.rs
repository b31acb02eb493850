//! A frame as people type it.

use std::str::FromStr;

use crate::replay::MAX_FRAME;
use crate::sim::FRAMES_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Address {
    Frame(u32),
    Relative(i64),
    Percent(f64),
}

impl Address {
    pub fn resolve(self, current: u32, last: u32) -> u32 {
        match self {
            Self::Frame(frame) => frame,
            Self::Relative(frames) => (i64::from(current) + frames).max(0) as u32,
            Self::Percent(percent) => (f64::from(last) * percent / 100.0).round() as u32,
        }
    }
}

impl FromStr for Address {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        /// An animal released on the last frame allowed still lives out its fuse.
        const LATEST: u32 = MAX_FRAME + 60 * FRAMES_PER_SECOND;
        let unreadable = || {
            "give a frame (1234), a time (0:24.68), a step (+50, -50) or a share (80%)".to_owned()
        };
        let text = text.trim();
        if let Some(percent) = text.strip_suffix('%') {
            return decimal(percent.trim())
                .map(|percent| Self::Percent(percent.min(100.0)))
                .ok_or_else(unreadable);
        }
        let frames =
            frames(text.strip_prefix(['+', '-']).unwrap_or(text).trim()).ok_or_else(unreadable)?;
        if frames > f64::from(LATEST) {
            return Err(format!("that is past the limit of {MAX_FRAME} frames (24 hours)"));
        }
        Ok(match text.as_bytes()[0] {
            b'+' => Self::Relative(frames as i64),
            b'-' => Self::Relative(-(frames as i64)),
            _ => Self::Frame(frames as u32),
        })
    }
}

fn decimal(text: &str) -> Option<f64> {
    text.bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b'.')
        .then(|| text.parse().ok())
        .flatten()
}

/// A whole number is frames; anything with a colon, a point or an `s` is a time.
fn frames(text: &str) -> Option<f64> {
    if !text.contains([':', '.', 's']) {
        return decimal(text);
    }
    let seconds = text
        .trim_end_matches('s')
        .splitn(3, ':')
        .try_fold(0.0, |sum, part| Some(sum * 60.0 + decimal(part)?))?;
    Some((seconds * f64::from(FRAMES_PER_SECOND)).round())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_frames_times_steps_and_shares() {
        let cases = [
            ("1234", 1234),
            ("0:24.68", 1234),
            (" 1:00:00 ", 180_000),
            ("2s", 100),
            ("+50", 90),
            ("-50", 0),
            ("+0:01", 90),
            ("80%", 400),
        ];
        for (text, frame) in cases {
            assert_eq!(text.parse::<Address>().unwrap().resolve(40, 500), frame, "{text}");
        }
    }

    #[test]
    fn refuses_the_rest() {
        for text in ["", "+", "%", "abc", "1e9", "inf", "1:2:3:4", "--5", "99999999999999999999"] {
            assert!(text.parse::<Address>().is_err(), "{text}");
        }
    }
}

//! Moving through time.

use crate::sim::FRAMES_PER_SECOND;
use crate::tui::keys::Play;
use crate::tui::keys::argument::Tempo;
use crate::tui::layers::Step;
use crate::tui::layers::prompt::Prompt;
use crate::tui::stage::{Loop, Playback};

/// Passes on the commands that have to search.
pub fn run(playback: &mut Playback, command: &Play) -> Step {
    let seen = playback.seen();
    match *command {
        Play::Toggle if seen.playing => playback.pause(),
        Play::Toggle => playback.start_playing(),
        Play::Step(frames) => return step(playback, frames, false),
        Play::Skip(seconds) => {
            return step(playback, seconds.saturating_mul(FRAMES_PER_SECOND as i32), seen.playing);
        }
        Play::First => playback.go(0, seen.playing),
        Play::Last => playback.go_to_end(),
        Play::GoTo(None) => {
            let advice = "1234, 0:24.68, +50, -50 or 80%";
            return Step::open(Prompt::for_command(command.clone(), "Go to", advice));
        }
        Play::GoTo(Some(address)) => {
            playback.go(address.resolve(seen.frame, playback.end()), false)
        }
        Play::Speed(tempo) => return change_speed(playback, tempo),
        Play::Backward => {
            playback.set_backward(!playback.clock().is_backward());
            playback.start_playing();
        }
        Play::Loop => return set_loop(playback),
        Play::Event(_) | Play::Reversal | Play::Find(_) | Play::Match(_) => return Step::Pass,
    }
    Step::Stay
}

fn step(playback: &mut Playback, frames: i32, plays: bool) -> Step {
    let from = playback.seen().frame;
    playback.go(from.saturating_add_signed(frames), plays);
    match frames {
        _ if playback.clock().frame() != from || !playback.is_indexed() => Step::Stay,
        ..0 => Step::say("This is the first frame."),
        0 => Step::Stay,
        1.. => Step::say("This is the last frame."),
    }
}

fn change_speed(playback: &mut Playback, tempo: Tempo) -> Step {
    let before = playback.clock().speed();
    playback.set_speed(before + if tempo == Tempo::Faster { 1 } else { -1 });
    if playback.clock().speed() != before {
        return Step::Stay;
    }
    Step::Say(format!("{} is as far as the speed goes.", playback.clock().speed_label()))
}

fn set_loop(playback: &mut Playback) -> Step {
    let frame = playback.seen().frame;
    let key = Play::Loop;
    let (repeat, words) = match playback.clock().repeat() {
        Loop::Off => {
            (Loop::From(frame), format!("Looping from frame {frame}; {key} again sets its end."))
        }
        Loop::From(other) => {
            let first = other.min(frame);
            let last = other.max(frame);
            (
                Loop::Between(first, last),
                format!("Looping frames {first} to {last}; {key} clears it."),
            )
        }
        Loop::Between(..) => (Loop::Off, "Loop cleared.".into()),
    };
    playback.set_repeat(repeat);
    if playback.seen().playing {
        playback.start_playing();
    }
    Step::Say(words)
}

//! Moving through time.

use crate::sim::FRAMES_PER_SECOND;
use crate::timeline::Address;
use crate::tui::keys::Play;
use crate::tui::keys::argument::Tempo;
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Loop, Playback};
use crate::tui::viewer::Viewer;

pub fn toggle(viewer: &mut Viewer) -> CommandResult {
    let playback = &mut viewer.stage.playback;
    if playback.seen().playing {
        playback.pause();
    } else {
        playback.start_playing();
    }
    Ok(Step::Stay)
}

pub fn step(viewer: &mut Viewer, frames: i32) -> CommandResult {
    Ok(move_by(&mut viewer.stage.playback, frames, false))
}

pub fn skip(viewer: &mut Viewer, seconds: i32) -> CommandResult {
    let playback = &mut viewer.stage.playback;
    let plays = playback.seen().playing;
    Ok(move_by(playback, seconds * FRAMES_PER_SECOND as i32, plays))
}

fn move_by(playback: &mut Playback, frames: i32, plays: bool) -> Step {
    let from = playback.seen().frame;
    playback.go(from.saturating_add_signed(frames), plays);
    match frames {
        _ if playback.clock().frame() != from || !playback.is_indexed() => Step::Stay,
        ..0 => Step::say("This is the first frame."),
        0 => Step::Stay,
        1.. => Step::say("This is the last frame."),
    }
}

pub fn first(viewer: &mut Viewer) -> CommandResult {
    let playback = &mut viewer.stage.playback;
    playback.go(0, playback.seen().playing);
    Ok(Step::Stay)
}

pub fn last(viewer: &mut Viewer) -> CommandResult {
    viewer.stage.playback.go_to_end();
    Ok(Step::Stay)
}

pub fn go_to(viewer: &mut Viewer, address: Option<Address>) -> CommandResult {
    let playback = &viewer.stage.playback;
    Ok(match address {
        Some(address) => Step::Go(address.resolve(playback.seen().frame, playback.end())),
        None => Prompt::ask("Go to", "1234, 0:24.68, +50, -50 or 80%", Play::GoTo).open(),
    })
}

pub fn change_speed(viewer: &mut Viewer, tempo: Tempo) -> CommandResult {
    let playback = &mut viewer.stage.playback;
    let before = playback.clock().speed();
    playback.set_speed(before + if tempo == Tempo::Faster { 1 } else { -1 });
    if playback.clock().speed() != before {
        return Ok(Step::Stay);
    }
    Ok(Step::Say(format!("{} is as far as the speed goes.", playback.clock().speed_label())))
}

pub fn backward(viewer: &mut Viewer) -> CommandResult {
    let playback = &mut viewer.stage.playback;
    playback.set_backward(!playback.clock().is_backward());
    playback.start_playing();
    Ok(Step::Stay)
}

pub fn set_loop(viewer: &mut Viewer) -> CommandResult {
    let playback = &mut viewer.stage.playback;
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
    Ok(Step::Say(words))
}

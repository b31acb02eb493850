//! Moving through time.

use crate::analysis::{EventWindow, search};
use crate::sim::FRAMES_PER_SECOND;
use crate::timeline::Highlight;
use crate::tui::keys::{Action, Play, argument};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{Done, Step};
use crate::tui::player::{Loop, Player};
use crate::tui::widgets::text::clipped;

pub fn run(player: &mut Player, action: Play, argument: Option<&str>) -> Done {
    let (frame, playing) = (player.seen.frame, player.seen.playing);
    match (action, argument) {
        (Play::Toggle, _) if playing => _ = player.pause_on_seen_frame(),
        (Play::Toggle, _) => player.start_playing(frame),
        (Play::Step, _) => step(player, argument::number(argument)?, false),
        (Play::Skip, _) => {
            step(
                player,
                argument::number::<i32>(argument)?.saturating_mul(FRAMES_PER_SECOND as i32),
                playing,
            );
        }
        (Play::First, _) => player.go(0, playing),
        (Play::Last, _) => player.go_to_end(),
        (Play::GoTo, None) => {
            return Ok(
                Prompt::for_action(action, "Go to", "1234, 0:24.68, +50, -50 or 80%").ask(player)
            );
        }
        (Play::GoTo, Some("")) => {}
        (Play::GoTo, Some(text)) => player.go_to(text.parse()?),
        (Play::Event, _) => go_to_event(player, argument::is_onward(argument)?)?,
        (Play::Reversal, _) => go_to_reversal(player)?,
        (Play::Find, None) => {
            let advice = format!(
                "words of an event or a caption, as in: mole leaps. Then {} finds the next.",
                match_key(true)
            );
            return Ok(Prompt::for_action(action, "Search", advice).ask(player));
        }
        (Play::Find, Some(text)) => {
            if !text.is_empty() {
                player.settings.search = text.into();
            }
            go_to_match(player, true)?;
        }
        (Play::Match, _) => go_to_match(player, argument::is_onward(argument)?)?,
        (Play::Speed, _) => {
            let before = player.playback.speed_label();
            player.playback.change_speed(
                argument::choice(argument, &[("slower", -1), ("faster", 1)])?,
                player.now,
            );
            if player.playback.speed_label() == before {
                player.say(format!("{before} is as far as the speed goes."));
            }
        }
        (Play::Backward, _) => {
            player.playback.backward ^= true;
            player.start_playing(frame);
        }
        (Play::Loop, _) => set_loop(player, frame),
    }
    Ok(Step::Stay)
}

fn step(player: &mut Player, frames: i32, keep_playing: bool) {
    let from = player.seen.frame;
    player.go(from.saturating_add_signed(frames), keep_playing);
    if player.playback.frame() == from && frames != 0 && player.timeline().indexed_up_to().is_none()
    {
        player.say(if frames < 0 { "This is the first frame." } else { "This is the last frame." });
    }
}

fn go_to_event(player: &mut Player, onward: bool) -> Done<()> {
    if onward {
        player.check_future_is_shown()?;
    }
    let (frame, marks) = (player.pause_on_seen_frame(), player.replay().marks.clone());
    let known =
        player.analysis.events(player.playhead()).filter(|_| !player.is_catching_up()).cloned();
    player.go_when_found(false, move |timeline| {
        let events = known.unwrap_or_else(|| EventWindow::around(timeline, frame).into());
        let found = if onward {
            let mark = marks.get(marks.partition_point(|mark| mark.frame <= frame));
            events.next_frame(frame).into_iter().chain(mark.map(|mark| mark.frame)).min()
        } else {
            let mark = marks.last_of(|mark| mark.frame < frame);
            events.previous_frame(frame).max(mark.map(|mark| mark.frame))
        };
        found.map(|frame| (frame, None)).ok_or(format!("No event {} this frame.", side(onward)))
    });
    Ok(())
}

fn match_key(onward: bool) -> String {
    Action::from(Play::Match).with(if onward { "on" } else { "back" })
}

fn side(onward: bool) -> &'static str {
    if onward { "after" } else { "before" }
}

fn go_to_reversal(player: &mut Player) -> Done<()> {
    /// So that one that comes soon is found before the rest is indexed.
    const STRETCH_FRAMES: u32 = 2000;
    player.check_future_is_shown()?;
    let frame = player.pause_on_seen_frame();
    player.go_when_found(false, move |timeline| {
        loop {
            let indexed = timeline.indexed_up_to();
            match (timeline.next(Highlight::CanReverse, frame + 1), indexed) {
                (Some(found), _) => return Ok((found, None)),
                (None, Some(indexed)) if !timeline.is_cancelled() => timeline.index_to(indexed + STRETCH_FRAMES),
                (None, _) => {
                    return Err("Space reverses nothing after this frame: that takes a skunk or a mole flying back from a bounce.".into());
                }
            }
        }
    });
    Ok(())
}

fn go_to_match(player: &mut Player, onward: bool) -> Done<()> {
    if onward {
        player.check_future_is_shown()?;
    }
    let (text, marks) = (player.settings.search.clone(), player.replay().marks.clone());
    if text.is_empty() {
        return Err(format!("Nothing has been searched for yet; {} starts a search.", Play::Find));
    }
    let frame = player.pause_on_seen_frame();
    player.go_when_found(false, move |timeline| {
        match search(timeline, &marks, &text, frame, onward) {
            Some((frame, said)) => {
                Ok((frame, Some(format!("Frame {frame}: {}", clipped(&said, 140)))))
            }
            None => {
                let other = format!("{} looks {} it", match_key(!onward), side(!onward));
                Err(format!("No \"{}\" {} this frame; {other}.", clipped(&text, 40), side(onward)))
            }
        }
    });
    Ok(())
}

fn set_loop(player: &mut Player, frame: u32) {
    let (repeat, words) = match player.playback.repeat {
        Loop::Off => (
            Loop::From(frame),
            format!("Loop from frame {frame}: press {} again at its other end.", Play::Loop),
        ),
        Loop::From(other) => {
            let (a, b) = (other.min(frame), other.max(frame));
            (Loop::Between(a, b), format!("Looping frames {a} to {b}; {} clears it.", Play::Loop))
        }
        Loop::Between(..) => (Loop::Off, "Loop cleared.".into()),
    };
    player.playback.repeat = repeat;
    if player.seen.playing {
        player.start_playing(frame);
    }
    player.say(words);
}

//! Slow and laggy links. These count bytes and frames; the benchmarks time them.

use std::time::Duration;

use crate::command::{BINARY, Desk};
use crate::pty::{Pty, Screen, Wire, command, size};

#[test]
fn on_a_slow_link_pictures_are_dropped_and_a_pause_lands_on_the_frame_seen() {
    let desk = Desk::new();
    let viewer =
        Pty::spawn(command(&desk.path(""), &[BINARY, "--paused"]), size(200, 50), Wire::SLOW);
    viewer.sees("frame 0/").keys("b\x1b[Fb++++ ").sees("slow link");
    let (seen, bytes) = {
        let screen = viewer.until("five seconds' worth", |screen| screen.bytes.len() > 160_000);
        viewer.keys("p");
        (screen.frames[screen.frames.len() - 1], screen.bytes.len())
    };
    let screen = viewer.sees("‖").screen();
    assert_eq!(screen.frames.last(), Some(&seen));
    assert!(
        ((screen.bytes.len() - bytes) as f64) < 1.2 * Wire::SLOW.bytes_per_second,
        "{} bytes were queued",
        screen.bytes.len() - bytes
    );
}

#[test]
fn on_a_slow_link_the_shape_comes_first_and_the_colour_ends_as_on_a_fast_one() {
    let desk = Desk::new();
    let view = |wire: Wire| {
        let mut command = command(&desk.path(""), &[BINARY, "--paused"]);
        command.env("COLORTERM", "truecolor");
        Pty::spawn(command, size(200, 50), wire)
    };
    // The middle of the scene, which has no panel that may still be waiting for an answer.
    let scene = |screen: &Screen| {
        let cells = (2..40).flat_map(|row| (0..140).map(move |column| (row, column)));
        let cells = cells.filter_map(|(row, column)| screen.modes().cell(row, column));
        cells.map(|cell| (cell.contents().trim().to_owned(), cell.bgcolor())).collect::<Vec<_>>()
    };
    let is_solid = |screen: &Screen| screen.text.matches('⣿').count() > 500;
    let fast = view(Wire::LOCAL);
    let slow = view(Wire::SLOW);
    let first_bytes = {
        let first = slow.until("a picture", |screen| !screen.frames.is_empty());
        first.bytes.windows(8).position(|bytes| bytes == b"\x1b[?2026l").unwrap()
    };
    let last =
        slow.until("the colour", |slow| is_solid(slow) && scene(slow) == scene(&fast.screen()));
    assert!(2 * first_bytes < last.bytes.len(), "{first_bytes} of {}", last.bytes.len());
}

#[test]
fn under_lag_a_recorded_space_lands_on_the_frame_seen_and_pictures_do_not_wait_for_replies() {
    let desk = Desk::new();
    let far_away = Wire { round_trip: Duration::from_millis(700), ..Wire::LOCAL };
    let viewer = desk.view_over(far_away, &["record", "wall", "--seed", "7", "-o", "take.ron"]);
    let seen = viewer.sees("REC").keys("2- ").keys_from_frame(30, " ");
    assert!(viewer.screen().frames.len() > 10, "waiting for each reply would give two pictures");
    viewer.keys("ps").sees("Saved");
    assert_eq!(desk.reversals("take.ron"), [("skunk".into(), seen.into())]);
}

#[test]
fn every_picture_is_synchronized_and_no_reply_is_left_for_the_shell() {
    let desk = Desk::new();
    let script = format!("'{BINARY}'; echo back; read line; echo \"got [$line]\"");
    let shell =
        Pty::spawn(command(&desk.path(""), &["sh", "-c", &script]), size(80, 24), Wire::SLOW);
    shell.keys_from_frame(20, "q");
    let output = String::from_utf8(
        shell.sees("back").keys("clean\r").sees("got [clean]").screen().bytes.clone(),
    )
    .unwrap();
    let pictures = output.matches("\x1b[?2026h").count();
    assert!(pictures > 1 && pictures == output.matches("\x1b[?2026l\x1b[6n").count());
}

#[test]
fn a_terminal_that_never_answers_still_plays_pauses_and_quits() {
    let desk = Desk::new();
    let mut viewer = desk.view_over(Wire { answers: false, ..Wire::LOCAL }, &[]);
    viewer.keys_from_frame(40, "p");
    viewer.sees("‖").keys("q");
    assert_eq!(viewer.status(), 0);
}

//! Being a good guest in every kind of terminal.

use std::time::Duration;

use rustix::process::Signal;
use vt100::MouseProtocolMode;

use crate::command::{BINARY, Desk};
use crate::pty::{Pty, Screen, Wire, command, eventually, size};

fn is_restored(screen: &Screen) -> bool {
    let modes = screen.modes();
    !modes.alternate_screen()
        && !modes.hide_cursor()
        && modes.mouse_protocol_mode() == MouseProtocolMode::None
}

fn is_raw(pty: &Pty) -> bool {
    !format!("{:?}", pty.master.get_termios().unwrap().local_flags).contains("ICANON")
}

fn output_under(variables: &[(&str, &str)], arguments: &[&str]) -> Vec<u8> {
    let desk = Desk::new();
    let mut command =
        command(&desk.path(""), &[&[BINARY, "--paused", "--frame", "340"], arguments].concat());
    variables.iter().for_each(|(name, value)| command.env(name, value));
    Pty::spawn(command, size(80, 24), Wire::LOCAL)
        .sees("frame 340/")
        .keys("o")
        .sees("Bundled replays")
        .screen()
        .bytes
        .clone()
}

#[test]
fn every_way_out_restores_the_terminal() {
    type Leave = fn(&Pty);
    let ways: [(Leave, u32); 4] = [
        (|viewer| _ = viewer.keys("q"), 0),
        (|viewer| _ = viewer.keys("\x03"), 0),
        (|viewer| viewer.signal(Signal::TERM), 143),
        (|viewer| viewer.signal(Signal::INT), 130),
    ];
    for (leave, status) in ways {
        let desk = Desk::new();
        let mut viewer = desk.view(&[]);
        assert!(is_raw(viewer.sees("frame ")) && !is_restored(&viewer.screen()));
        leave(&viewer);
        drop(viewer.until("a restored terminal", is_restored));
        assert_eq!((viewer.status(), is_raw(&viewer)), (status, false));
    }
}

#[test]
fn ctrl_z_goes_back_to_the_shell_and_fg_redraws() {
    let desk = Desk::new();
    let shell = Pty::spawn(command(&desk.path(""), &["sh", "-i"]), size(80, 24), Wire::LOCAL);
    shell.keys(&format!("'{BINARY}' --paused --frame 77\r")).sees("frame 77/");
    for frame in ["frame 78/", "frame 79/"] {
        drop(shell.keys("\x1a").until("a restored terminal", is_restored));
        shell.sees("Stopped").keys("clear; fg\r").sees("A tour of the six").keys(".").sees(frame);
    }
    drop(shell.keys("q").until("a restored terminal", is_restored));
}

#[test]
fn a_split_arrow_is_an_arrow_esc_never_quits_and_a_burst_gives_few_pictures() {
    let desk = Desk::new();
    let viewer = desk.view(&["--paused"]);
    viewer.sees("frame 0/").keys("\x1b").keys("[").keys("C").sees("frame 1/");
    viewer
        .keys("?")
        .sees("page 1 of")
        .keys("\x1b")
        .sees("frame 1/")
        .keys("\x1b\x1b\x1b[<35;1;1M.")
        .sees("frame 2/");
    let before = viewer.screen().frames.len();
    viewer.keys(&".".repeat(500)).sees("frame 502/");
    assert!(viewer.screen().frames.len() - before <= 2);
}

#[test]
fn paused_it_sends_no_bytes_and_uses_no_cpu() {
    let desk = Desk::new();
    desk.output(&["pack", "tour", "watched.ron"]);
    let viewer = desk.view(&["watched.ron"]);
    viewer.sees("Space pause").keys("p").sees("Space play");
    let before = (viewer.screen().bytes.len(), viewer.cpu_ticks());
    // Nothing can be waited for here: the claim is that nothing happens.
    std::thread::sleep(Duration::from_millis(1500));
    assert_eq!(viewer.screen().bytes.len(), before.0);
    assert!(viewer.cpu_ticks() <= before.1.map(|ticks| ticks + 1));
}

#[test]
fn the_mouse_is_asked_for_buttons_and_drags_only_and_works() {
    let desk = Desk::new();
    let viewer = desk.view(&["--paused"]);
    assert_eq!(
        viewer.sees("frame 0/").screen().modes().mouse_protocol_mode(),
        MouseProtocolMode::ButtonMotion
    );
    viewer.keys("\x1b[<0;20;22M\x1b[<32;80;22M\x1b[<0;80;22m").sees("frame 1819/");
}

#[test]
fn it_follows_the_window_down_to_nothing_and_up_again() {
    let desk = Desk::new();
    let viewer = desk.view(&["--paused"]);
    viewer.sees("frame 0/").master.resize(size(0, 0)).unwrap();
    viewer.master.resize(size(1, 1)).unwrap();
    viewer.resize(size(200, 50));
    viewer.sees("zoom 1:1").sees("o open");
    eventually("the hints on the last row", || {
        viewer.screen().text.lines().nth(49).filter(|row| row.contains("q quit")).map(drop)
    });
}

#[test]
fn colours_suit_the_terminal_and_the_selection_shows_without_any() {
    let styles = |variables: &[(&str, &str)]| {
        let output = String::from_utf8(output_under(variables, &[])).unwrap();
        let sequences = output.split("\x1b[").filter_map(|rest| {
            rest.split_once(|c: char| c.is_ascii_alphabetic())
                .filter(|(before, _)| rest[before.len()..].starts_with('m'))
        });
        sequences.map(|(parameters, _)| format!(";{parameters};")).collect::<String>()
    };
    let (many, few, none) = (
        styles(&[("COLORTERM", "truecolor")]),
        styles(&[("TERM", "xterm")]),
        styles(&[("NO_COLOR", "1")]),
    );
    assert!(many.contains(";38;5;") && !many.contains(";38;2;") && !many.contains(";48;"));
    assert!(few.contains(";32;") && !few.contains(";38;"));
    assert!(
        none.contains(";7;")
            && none.split(';').all(|parameter| ["", "1", "7"].contains(&parameter)),
        "{none}"
    );
}

#[test]
fn glyphs_suit_the_terminal_and_the_flag_overrides() {
    let has_braille = |bytes: Vec<u8>| {
        String::from_utf8(bytes).unwrap().contains(|c| ('\u{2800}'..='\u{28FF}').contains(&c))
    };
    assert!(has_braille(output_under(&[("LANG", "C")], &[])));
    assert!(!has_braille(output_under(&[("TERM", "linux")], &[])));
    assert!(has_braille(output_under(&[("TERM", "linux")], &["--glyphs", "braille"])));
    assert!(output_under(&[("LANG", "de_DE.ISO-8859-1")], &[]).is_ascii());
}

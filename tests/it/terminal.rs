//! Being a good guest in every kind of terminal.

use std::io::{Read, Write};
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::process::Signal;
use vt100::MouseProtocolMode;

use crate::command::{BINARY, Desk};
use crate::pty::{Pty, Screen, Wire, command, eventually, size};

fn is_restored(screen: &Screen) -> bool {
    let modes = screen.modes();
    !modes.alternate_screen()
        && !modes.hide_cursor()
        && !modes.bracketed_paste()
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
        .sees("Things to do")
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
        .sees("On the timeline")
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
    viewer.sees("Pause").keys("p").sees("‖ ");
    let is_quiet_for_a_while = || {
        let before = (viewer.screen().bytes.len(), viewer.cpu_ticks());
        // Nothing can be waited for here: the claim is that nothing happens.
        std::thread::sleep(Duration::from_millis(1500));
        viewer.screen().bytes.len() == before.0
            && viewer.cpu_ticks() <= before.1.map(|ticks| ticks + 1)
    };
    // On a busy machine, the Space row may still be being worked out at first.
    assert!((0..4).any(|_| is_quiet_for_a_while()));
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
    viewer.sees("zoom 1:1");
    eventually("the hints on the last row", || {
        viewer.screen().text.lines().nth(49).filter(|row| row.contains("Quit")).map(drop)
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
    let all = styles(&[("COLORTERM", "truecolor")]);
    let many = styles(&[("TERM", "xterm-256color")]);
    let few = styles(&[("TERM", "xterm")]);
    let none = styles(&[("NO_COLOR", "1")]);
    assert!(all.contains(";38;2;"));
    assert!(many.contains(";38;5;") && !many.contains(";38;2;"));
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
    let on_console = String::from_utf8(output_under(&[("TERM", "linux")], &[])).unwrap();
    assert!(on_console.chars().all(|c| c.is_ascii() || "█░·■←→↑↓─│┌┐└┘├┤┬┴┼".contains(c)));
    let on_vt100 = String::from_utf8(output_under(&[("TERM", "vt100")], &[])).unwrap();
    let erases = |rest: &str| rest.trim_start_matches(char::is_numeric).starts_with('X');
    assert!(on_vt100.is_ascii() && !on_vt100.split("\x1b[").any(erases));
    assert!(has_braille(output_under(&[("TERM", "linux")], &["--glyphs", "braille"])));
    assert!(output_under(&[("LANG", "de_DE.ISO-8859-1")], &[]).is_ascii());
}

#[test]
fn what_the_terminal_says_of_its_widths_encoding_and_background_is_heeded() {
    let desk = Desk::new();
    let view = |quirks| desk.view_over(Wire { quirks, ..Wire::LOCAL }, &["--paused"]);
    let is_braille = |c| ('\u{2800}'..='\u{28FF}').contains(&c);

    drop(view(&[("─\x1b[6n", "\x1b[2;3R")]).until("braille and ASCII alone", |screen| {
        screen.text.contains(is_braille)
            && screen.text.chars().all(|c| c.is_ascii() || is_braille(c))
    }));
    drop(view(&[("⠿\x1b[6n", "\x1b[2;4R")]).until("ASCII and the reason", |screen| {
        screen.text.contains("isn't set to UTF-8") && screen.text.is_ascii()
    }));

    let caption_colour = |viewer: Pty| {
        viewer.sees("frame 0/").keys(".").sees("frame 1/");
        let screen = viewer.screen();
        let cells = (0..24).flat_map(|y| (0..80).map(move |x| (y, x)));
        let letters = cells.filter_map(|(y, x)| screen.modes().cell(y, x));
        let letters = letters.filter(|cell| cell.contents().starts_with(char::is_alphabetic));
        letters.map(|cell| cell.fgcolor()).collect::<Vec<_>>()
    };
    assert_ne!(
        caption_colour(view(&[("]11;?\x07", "\x1b]11;rgb:0000/0000/0000\x07")])),
        caption_colour(view(&[("]11;?\x07", "\x1b]11;rgb:ffff/ffff/ffff\x1b\\")]))
    );
}

#[test]
fn a_paste_is_asked_to_be_bracketed_and_runs_no_key() {
    let desk = Desk::new();
    let viewer = desk.view(&["--paused"]);
    assert!(viewer.sees("frame 0/").screen().modes().bracketed_paste());
    viewer.keys("\x1b[200~").keys(&"q.\r".repeat(100_000)).keys("\x1b[201~.").sees("frame 1/");
}

#[test]
fn quitting_leaves_a_clean_screen_where_there_is_no_alternate_one() {
    let desk = Desk::new();
    let viewer = desk.view(&["--paused"]);
    let screen = viewer.sees("frame 0/").keys("q").until("a restored terminal", is_restored);
    let mut without = vt100::Parser::new(24, 80, 0);
    without.process(String::from_utf8_lossy(&screen.bytes).replace("?1049", "?9999").as_bytes());
    assert_eq!(without.screen().contents().trim(), "");
}

#[test]
fn ctrl_z_is_refused_with_no_shell_and_a_stopped_job_can_be_killed() {
    let desk = Desk::new();
    desk.view(&["--paused"]).sees("frame 0/").keys("\x1a").sees("no shell here");

    let shell = Pty::spawn(command(&desk.path(""), &["bash", "--norc"]), size(80, 24), Wire::LOCAL);
    shell.keys(&format!("'{BINARY}' --paused\r")).sees("frame 0/");
    drop(shell.keys("\x1a").until("the shell", |screen| !screen.modes().alternate_screen()));
    shell.sees("Stopped").keys("kill %1; while kill -0 %1; do sleep 0.1; done; echo $((6*7))x\r");
    shell.sees("42x");
}

#[test]
fn a_stop_from_outside_pauses_and_the_time_stopped_is_not_played() {
    let desk = Desk::new();
    let viewer = desk.view(&[]);
    viewer.keys_from_frame(5, "");
    viewer.signal(Signal::STOP);
    // The claim is about time that passes.
    std::thread::sleep(Duration::from_secs(2));
    let before = *viewer.screen().frames.last().unwrap();
    viewer.signal(Signal::CONT);
    let after = *viewer.sees("‖ ").screen().frames.last().unwrap();
    assert!(after < before + 75, "from {before} to {after}");
}

#[test]
fn a_hang_up_keeps_the_try_though_the_terminal_has_stopped_reading() {
    let desk = Desk::new();
    let pair = portable_pty::native_pty_system().openpty(size(200, 50)).unwrap();
    let words = [BINARY, "record", "wall"];
    let mut child = pair.slave.spawn_command(command(&desk.path(""), &words)).unwrap();
    let mut screen = pair.master.try_clone_reader().unwrap();
    let mut keyboard = pair.master.take_writer().unwrap();
    let name = pair.master.tty_name().unwrap();
    drop(pair.slave);
    screen.read_exact(&mut [0]).unwrap();
    let tty = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY, Mode::empty()).unwrap();
    rustix::termios::tcflow(&tty, rustix::termios::Action::OOff).unwrap();
    keyboard.write_all(b"2 ").unwrap();
    // Nothing can be seen through a terminal that is stopped.
    for _ in 0..2 {
        std::thread::sleep(Duration::from_millis(250));
        eventually("the keys to be read", || {
            (rustix::io::ioctl_fionread(&tty) == Ok(0)).then_some(())
        });
    }
    let pid = rustix::process::Pid::from_raw(child.process_id().unwrap() as i32).unwrap();
    rustix::process::kill_process(pid, Signal::HUP).unwrap();
    let status = eventually("the end of the process", || child.try_wait().unwrap());
    assert_eq!((status.exit_code(), desk.drafts().len()), (129, 1));
}

#[test]
fn the_terminals_cursor_is_at_a_prompts_caret_and_hidden_otherwise() {
    let desk = Desk::new();
    let viewer = desk.view(&["--paused"]);
    viewer.sees("frame 0/").keys("m羊ab\x1b[D");
    drop(viewer.until("the cursor on the b", |screen| {
        let (row, column) = screen.modes().cursor_position();
        let letter = |column| screen.modes().cell(row, column).map(|cell| cell.contents());
        !screen.modes().hide_cursor()
            && letter(column) == Some("b")
            && letter(column - 1) == Some("a")
    }));
    drop(viewer.keys("\x1b").until("no cursor", |screen| screen.modes().hide_cursor()));
}

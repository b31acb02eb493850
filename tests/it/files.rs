//! Users' files, as they really come.

use std::process::Output;

use crate::command::{BINARY, Desk};

const TRY: &str = r#"(version: 1, map: "floor.txt", seed: 7,
    inputs: [(frame: 0, action: Release(animal: Sheep, x: 9, y: 7, facing: Right))])"#;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("floor.txt", format!("{}{}", ".\n".repeat(8), "#".repeat(30)));
    desk.write("take.ron", TRY);
    desk
}

fn piped(desk: &Desk, arguments: &[&str], input: impl Into<Vec<u8>>) -> Output {
    let mut command = assert_cmd::Command::new(BINARY);
    command.args(arguments).current_dir(desk.path("")).write_stdin(input).output().unwrap()
}

#[test]
fn a_replay_from_standard_input_is_as_good_as_its_file() {
    let desk = desk();
    let utf16: Vec<u8> =
        format!("\u{FEFF}{TRY}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for command in ["log", "trace", "compare"] {
        let from_file = desk.output(&[command, "take.ron"]);
        assert_eq!(piped(&desk, &[command, "-"], TRY).stdout, from_file.as_bytes());
        assert_eq!(piped(&desk, &[command, "-"], &utf16[..]).stdout, from_file.as_bytes());
    }
    assert!(piped(&desk, &["pack", "-", "packed.ron"], TRY).status.success());
    let verified = piped(&desk, &["verify", "-"], desk.read("packed.ron"));
    assert!(verified.stdout.starts_with(b"-: ok: it plays as it was saved"));
}

#[test]
fn a_pipe_is_held_to_the_size_limit_and_carries_no_map() {
    let desk = desk();
    let cases = [
        (vec![b' '; (64 << 20) + 1], "standard input: this is too large"),
        (desk.read("floor.txt").into(), "only a replay can come through a pipe"),
        (TRY.replace("Sheep", "Shep").into(), "standard input:2:49: unknown name"),
        (Vec::new(), "standard input: the file is empty"),
    ];
    for (input, cause) in cases {
        let Output { status, stderr, .. } = piped(&desk, &["log", "-"], input);
        let said = String::from_utf8(stderr).unwrap();
        assert!(status.code() == Some(1) && said.contains(cause), "{said}");
    }
}

#[cfg(unix)]
#[test]
fn a_named_pipe_may_hold_a_replay_but_not_its_map() {
    let desk = desk();
    let pipes = ["pipe", "pipe.txt"].map(|name| desk.path(name));
    assert!(std::process::Command::new("mkfifo").args(&pipes).status().unwrap().success());
    let writer = std::thread::spawn(move || std::fs::write(&pipes[0], TRY));
    assert_eq!(desk.output(&["log", "pipe"]), desk.output(&["log", "take.ron"]));
    writer.join().unwrap().unwrap();

    desk.write("on-a-pipe.ron", TRY.replace("floor.txt", "pipe"));
    desk.fails(&["log", "on-a-pipe.ron"], 1, "not a regular file");
    desk.fails(&["map", "info", "pipe.txt"], 1, "not a regular file");
}

#[cfg(unix)]
#[test]
fn an_interrupted_command_dies_of_the_signal_and_leaves_no_file() {
    use std::os::unix::process::ExitStatusExt;

    use rustix::process::{Pid, Signal, kill_process};

    let desk = Desk::new();
    let files = || std::fs::read_dir(desk.path("")).unwrap().count();
    let mut child = std::process::Command::new(BINARY)
        .args(["map", "new", "--style", "flat", "--size", "32000x32000"])
        .arg(desk.path("huge.png"))
        .spawn()
        .unwrap();
    while files() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    // Not SIGINT, which a shell has its background jobs ignore.
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    assert_eq!((child.wait().unwrap().signal(), files()), (Some(Signal::TERM.as_raw()), 0));
}

#[test]
fn the_games_other_files_are_named_for_what_they_are() {
    let desk = Desk::new();
    let files: [(_, &[u8], _); 1] = [("scheme.wsc", b"SCHM\x02\0", "a .wsc scheme")];
    for (name, contents, what) in files {
        desk.write(name, contents);
        for command in [&["map", "info", name][..], &["log", name], &[name]] {
            desk.fails(command, 1, what);
            desk.fails(command, 1, "land.dat");
        }
    }
}

#[test]
fn only_the_match_file_itself_gets_the_note_that_the_match_is_not_played() {
    let desk = desk();
    let written = desk.run(&["map", "convert", "floor.txt", "floor.png"]).stderr;
    assert!(written.contains("the game won't open a map of 30x9 px"), "{written}");
    let png = std::fs::read(desk.path("floor.png")).unwrap();
    let length = (png.len() as u32 + 4).to_le_bytes();
    desk.write("match.WAgame", [b"WA\x14\0", &length[..], &[3, 0, 0, 0], &png].concat());
    desk.write("on-match.ron", TRY.replace("floor.txt", "match.WAgame"));
    assert!(desk.run(&["map", "info", "match.WAgame"]).stderr.contains("only the map is taken"));
    let ran = desk.run(&["log", "on-match.ron"]);
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
}

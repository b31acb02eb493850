//! Watching and recording, by keys, on a real pty.

use std::io::{Read, Write};
use std::path::PathBuf;

use rustix::process::{Pid, Signal, kill_process};

use crate::command::{BINARY, Desk};
use crate::pty::{Pty, Wire, command, eventually, size};

pub const HOME: &str = "\x1b[H";
pub const END: &str = "\x1b[F";

impl Desk {
    pub fn view_over(&self, wire: Wire, arguments: &[&str]) -> Pty {
        Pty::spawn(command(&self.path(""), &[&[BINARY], arguments].concat()), size(80, 24), wire)
    }

    pub fn view(&self, arguments: &[&str]) -> Pty {
        self.view_over(Wire::LOCAL, arguments)
    }

    pub fn drafts(&self) -> Vec<PathBuf> {
        let paths = std::fs::read_dir(self.path(".local/state/ruminate/unsaved"))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "ron")).collect()
    }
}

impl Pty {
    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal)
            .unwrap();
    }

    pub fn status(&mut self) -> u32 {
        eventually("the end of the process", || self.child.try_wait().unwrap()).exit_code()
    }
}

#[test]
fn the_tour_plays_by_itself_and_scrubs_both_ways_through_both_reversals() {
    let desk = Desk::new();
    let mut viewer = desk.view(&[]);
    viewer.keys_from_frame(5, "g333\r");
    viewer
        .sees("frame 333/")
        .sees("skunk ►")
        .keys("\x1b[C")
        .sees("◄ skunk turns!")
        .keys("\x1b[D")
        .sees("skunk ►");
    viewer.keys("g746\r").sees("◄ mole turns!").keys(",").sees("mole ►").keys("q");
    assert_eq!(viewer.status(), 0);
}

#[test]
fn both_reversals_are_recorded_by_keys_alone_and_found_in_the_log() {
    let desk = Desk::new();
    let mut viewer = desk.view(&["record", "wall", "--seed", "7", "-o", "take.ron"]);
    viewer
        .sees("frame 0/0")
        .keys("2 ")
        .sees("Skunk, ")
        .keys(&format!("p{HOME}n"))
        .sees("would reverse the skunk")
        .keys(" ")
        .sees("turns!");
    viewer
        .keys(&format!("{END}3"))
        .sees("Space releases the mole")
        .keys(" pn")
        .sees("would reverse the mole")
        .keys(" s")
        .sees("Saved take.ron")
        .keys("q");
    assert_eq!(viewer.status(), 0);
    assert_eq!(
        desk.reversals("take.ron").iter().map(|(kind, _)| kind.as_str()).collect::<Vec<_>>(),
        ["skunk", "mole"]
    );
    assert!(
        desk.output(&["verify", "take.ron"]).contains("as it was saved")
            && desk.drafts().is_empty()
    );
}

#[test]
fn a_dropped_connection_ends_the_viewer_and_the_next_start_gives_the_try_back() {
    // A bare pty, since closing every handle to it is the point.
    let (desk, pair) =
        (Desk::new(), portable_pty::native_pty_system().openpty(size(80, 24)).unwrap());
    let mut child = pair
        .slave
        .spawn_command(command(&desk.path(""), &[BINARY, "record", "wall", "--seed", "7"]))
        .unwrap();
    let (mut reader, mut writer, mut seen) =
        (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap(), Vec::new());
    let mut read_until = |words: &str| {
        while !String::from_utf8_lossy(&seen).contains(words) {
            let mut chunk = [0; 4096];
            let length = reader.read(&mut chunk).unwrap();
            seen.extend(&chunk[..length]);
        }
    };
    read_until("REC");
    writer.write_all(format!("2 p{HOME}n ").as_bytes()).unwrap();
    read_until("turns!");
    drop((reader, writer, pair));
    assert_eq!(eventually("the end of the process", || child.try_wait().unwrap()).exit_code(), 129);

    assert_eq!(desk.reversals(&desk.drafts()[0].to_string_lossy()), [("skunk".into(), 28)]);
    desk.view(&[])
        .sees("Recover it")
        .keys("Oy")
        .sees("◄ skunk turns!")
        .keys("sback\r")
        .sees("Saved back.ron");
    assert_eq!(desk.reversals("back.ron"), [("skunk".into(), 28)]);
}

#[test]
fn sigterm_keeps_the_try_and_says_where() {
    let desk = Desk::new();
    let mut viewer = desk.view(&["record"]);
    viewer.sees("REC").keys(" ").sees("Sheep, ").signal(Signal::TERM);
    viewer.sees("Unsaved work is kept in");
    assert_eq!((viewer.status(), desk.drafts().len()), (143, 1));
}

#[test]
fn a_folder_opens_as_a_list_a_map_for_recording_and_a_replay_on_its_frame() {
    let desk = Desk::new();
    desk.output(&["pack", "only-way", "a\x1b[2J.ron"]);
    desk.output(&["map", "convert", "wall", "wall.png"]);
    desk.view(&["."])
        .sees(r"► a\x1b[2J.ron")
        .sees("Only a backward leap")
        .keys("\r")
        .sees("frame ");
    desk.view(&["wall.png"]).sees("Space releases the sheep");
    desk.view(&["only-way", "--frame", "130", "--paused"]).sees("frame 130/").sees("Play  Space");
}

#[test]
fn a_save_that_runs_out_of_room_says_why_and_the_try_stays_open() {
    let desk = Desk::new();
    let script = format!("ulimit -f 0; exec '{BINARY}' record wall -o take.ron");
    let viewer =
        Pty::spawn(command(&desk.path(""), &["sh", "-c", &script]), size(80, 24), Wire::LOCAL);
    viewer.sees("REC").keys(" ps").sees("take.ron: File too large").keys("ne").sees("1 input");
    assert!(!desk.path("take.ron").exists());
}

#[test]
fn without_a_state_folder_the_try_goes_to_the_temporary_one_and_no_offer_is_promised() {
    let desk = Desk::new();
    desk.write(".local", "a file where the folder should be");
    let mut command = command(&desk.path(""), &[BINARY, "record"]);
    command.env("TMPDIR", desk.path(""));
    let viewer = Pty::spawn(command, size(200, 24), Wire::LOCAL);
    viewer.sees("REC").keys(" ").sees("Sheep, ").signal(Signal::TERM);
    viewer.sees("and you can open it from there");
    let mut names = std::fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().path());
    let kept = names.find(|path| path.extension().is_some_and(|extension| extension == "ron"));
    assert!(desk.output(&["log", &kept.unwrap().to_string_lossy()]).contains("released"));
}

#[test]
fn a_replay_from_a_pipe_plays_with_keys_from_the_terminal() {
    let desk = Desk::new();
    desk.output(&["pack", "only-way", "take.ron"]);
    let script = format!("cat take.ron | '{BINARY}' - --paused");
    let mut viewer =
        Pty::spawn(command(&desk.path(""), &["sh", "-c", &script]), size(80, 24), Wire::LOCAL);
    viewer
        .sees("Only a backward leap")
        .keys("g127\r")
        .sees("mole turns!")
        .keys("s")
        .sees("Save as")
        .keys("\x03q");
    assert_eq!(viewer.status(), 0);
}

#[test]
fn a_hang_up_while_a_long_replay_is_being_indexed_and_saved_keeps_the_latest_edit() {
    let desk = Desk::new();
    let crowd = |frame| {
        format!("(frame: {frame}, action: Release(animal: Sheep, x: 99, y: -60000, facing: Left)),")
    };
    let inputs: String =
        (0..4_000_000).step_by(200).flat_map(|frame| [frame; 3]).map(crowd).collect();
    let original = format!("(version: 1, map: \"bundled:wall\", seed: 1, inputs: [{inputs}])");
    desk.write("day.ron", &original);
    let mut viewer = desk.view(&["day.ron", "--paused"]);
    viewer.sees("frame 0/").keys(&format!("{END}y5\rsy")).sees("saving").signal(Signal::HUP);
    assert_eq!(viewer.status(), 129);
    let text = |path: &PathBuf| std::fs::read_to_string(path).unwrap();
    let kept = desk.drafts().pop().unwrap_or(desk.path("day.ron"));
    assert!(text(&kept).contains("seed: 5,"));
}

#[test]
fn only_the_first_start_plays_the_tour_and_later_ones_offer_ones_own_files() {
    let desk = Desk::new();
    desk.output(&["pack", "only-way", "mine.ron"]);
    let runs: [(&[&str], &str); 5] = [
        (&[], "A tour of"),
        (&["mine.ron", "--frame", "33", "--paused"], "frame 33/"),
        (&["tour"], "A tour of"),
        (&["--read-only"], "A tour of"),
        (&[], "Continue    mine.ron"),
    ];
    for (arguments, shown) in runs {
        let mut viewer = desk.view(arguments);
        viewer.sees(shown).keys("q");
        assert_eq!(viewer.status(), 0);
    }
    desk.view(&[]).click_on("Continue").sees("frame 33/");
}

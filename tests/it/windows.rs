//! The real viewer on a Windows console. Wine's neither obeys escape codes nor answers them, so the
//! viewer draws into a pipe that is named like a terminal's, and an emulator behind it answers
//! through the console as conhost does: with a key going down and up for each character.

use std::fs::File;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::windows::named_pipe::{NamedPipeServer, ServerOptions};
use tokio::runtime::Runtime;
use win32console::console::WinConsole;
use win32console::input::{
    ButtonState, ControlKeyState, EventFlags, InputRecord, KeyEventRecord, MouseEventRecord,
};
use win32console::structs::coord::Coord;
use win32console::structs::small_rect::SmallRect;

use crate::command::{BINARY, Desk};

const CREATE_NO_WINDOW: u32 = 0x0800_0000;
const ENABLE_PROCESSED_INPUT: u32 = 0x1;
const INSIDE: &str = "RUMINATE_TEST_HAS_CONSOLE";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);
const VK_RIGHT: u16 = 0x27;

#[track_caller]
fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// Runs the calling test again in a process with a console of its own, and `test` there.
fn on_own_console(test: impl FnOnce(&Desk)) {
    if std::env::var_os(INSIDE).is_some() {
        return test(&Desk::new());
    }
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", std::thread::current().name().unwrap()]);
    command.env(INSIDE, "1").creation_flags(CREATE_NO_WINDOW);
    let mut command = assert_cmd::Command::from_std(command);
    let ran = command.timeout(Duration::from_secs(200)).assert().success();
    assert!(String::from_utf8_lossy(&ran.get_output().stdout).contains("1 passed"));
}

fn open(name: &str) -> File {
    File::options().read(true).write(true).open(name).unwrap()
}

/// Our end and the program's. Rust takes a pipe with such a name for one of MSYS2's terminals.
fn terminal_pipe(number: u8) -> (Runtime, NamedPipeServer, File) {
    let name = format!(r"\\.\pipe\msys-{}-pty{number}-to-master", std::process::id());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let pipe = runtime.block_on(async { ServerOptions::new().create(&name).unwrap() });
    (runtime, pipe, open(&name))
}

fn send(records: &[InputRecord]) {
    WinConsole::current_input().write_input(records).unwrap();
}

fn press(u_char: char, virtual_key_code: u16) -> [InputRecord; 2] {
    [true, false].map(|key_down| {
        InputRecord::KeyEvent(KeyEventRecord {
            key_down,
            repeat_count: 1,
            virtual_key_code,
            virtual_scan_code: 0,
            u_char,
            control_key_state: ControlKeyState::new(0),
        })
    })
}

fn spell(text: &str) {
    send(&text.chars().flat_map(|character| press(character, 0)).collect::<Vec<_>>());
}

#[derive(Default)]
struct Screen {
    emulator: vt100::Parser,
    /// The last whole picture.
    text: String,
    replies: usize,
}

struct Viewer {
    child: Child,
    /// Held while typing, so that no key lands inside a reply.
    screen: Arc<Mutex<Screen>>,
}

impl Viewer {
    fn start(desk: &Desk, arguments: &[&str]) -> Self {
        let (runtime, mut pipe, stdout) = terminal_pipe(0);
        let child = Command::new(BINARY)
            .args(arguments)
            .current_dir(desk.path(""))
            .envs(
                ["LOCALAPPDATA", "APPDATA", "XDG_STATE_HOME"]
                    .map(|name| (name, desk.path("state"))),
            )
            .env_remove("TERM")
            .stdin(open("CONIN$"))
            .stdout(stdout)
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let emulator = vt100::Parser::new(200, 300, 0);
        let screen = Arc::new(Mutex::new(Screen { emulator, ..Screen::default() }));
        let shared = Arc::clone(&screen);
        std::thread::spawn(move || {
            runtime.block_on(async {
                pipe.connect().await.unwrap();
                let mut chunk = [0; 4096];
                let mut tail = [0; 4];
                while let Ok(length @ 1..) = pipe.read(&mut chunk).await {
                    let mut screen = shared.lock().unwrap();
                    for &byte in &chunk[..length] {
                        screen.emulator.process(&[byte]);
                        tail = [tail[1], tail[2], tail[3], byte];
                        if &tail == b"\x1b[6n" {
                            screen.answer();
                        }
                    }
                }
            })
        });
        Self { child, screen }
    }

    #[track_caller]
    fn sees(&self, text: &str) -> &Self {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let shown = self.screen.lock().unwrap().text.clone();
            if shown.contains(text) {
                return self;
            }
            assert!(Instant::now() < deadline, "never saw {text} in\n{shown}");
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    fn records(&self, records: &[InputRecord]) -> &Self {
        let _between_replies = self.screen.lock().unwrap();
        send(records);
        self
    }

    /// One at a time, as a person types: a burst could pass for a paste.
    fn keys(&self, keys: &str) -> &Self {
        for key in keys.chars() {
            self.records(&press(key, 0));
            let unread = || WinConsole::current_input().get_number_of_input_events().unwrap();
            eventually("the key to be read", || (unread() == 0).then_some(()));
        }
        self
    }

    fn status(&mut self) -> i32 {
        eventually("the end of the process", || self.child.try_wait().unwrap()).code().unwrap()
    }
}

impl Screen {
    /// Every third reply comes in two parts, cut at each place in turn.
    fn answer(&mut self) {
        self.text = self.emulator.screen().contents();
        let (row, column) = self.emulator.screen().cursor_position();
        let reply = format!("\x1b[{};{}R", row + 1, column + 1);
        let cut = if self.replies % 3 == 2 { self.replies / 3 % reply.len() } else { 0 };
        spell(&reply[..cut]);
        std::thread::sleep(Duration::from_millis(if cut > 0 { 5 } else { 0 }));
        spell(&reply[cut..]);
        self.replies += 1;
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

#[test]
fn the_consoles_replies_are_never_keys_and_real_keys_among_them_are() {
    on_own_console(|desk| {
        let usual_mode = WinConsole::current_input().get_mode().unwrap();
        let mut viewer = Viewer::start(desk, &[]);
        eventually("many replies", || (viewer.screen.lock().unwrap().replies > 60).then_some(()));
        viewer.sees("Pause").keys("p").sees("‖ ").keys("g333\r").sees("frame 333/");
        viewer.records(&press('\0', VK_RIGHT)).sees("frame 334/").sees("skunk turns!");
        assert!(!viewer.screen.lock().unwrap().text.contains("REC"));
        viewer.records(&press('q', 0));
        assert_eq!(viewer.status(), 0);
        assert_eq!(WinConsole::current_input().get_mode().unwrap(), usual_mode);
    });
}

#[test]
fn a_try_is_recorded_and_saved_and_a_paste_runs_no_key() {
    on_own_console(|desk| {
        let mut viewer = Viewer::start(desk, &["record", "wall", "--seed", "7", "-o", "take.ron"]);
        let paste = "\x1b[200~qq\r 3 \x1b[201~".chars().flat_map(|character| press(character, 0));
        viewer.sees("REC").records(&paste.collect::<Vec<_>>());
        viewer.keys("2 ").sees("Skunk, ").keys("ps").sees("Saved").records(&press('q', 0));
        assert_eq!(viewer.status(), 0);
        let try_ = desk.read("take.ron");
        assert!(try_.contains("Skunk") && try_.matches("Release").count() == 1, "{try_}");
    });
}

#[test]
fn the_mouse_scrubs_and_a_new_size_is_followed() {
    on_own_console(|desk| {
        let viewer = Viewer::start(desk, &["--paused"]);
        let lines = |viewer: &Viewer| -> Vec<String> {
            viewer.screen.lock().unwrap().text.lines().map(Into::into).collect()
        };
        let row = lines(viewer.sees("frame 0/")).iter().rposition(|line| line.contains("frame 0/"));
        let mouse = |x, buttons: u32, event_flags| {
            InputRecord::MouseEvent(MouseEventRecord {
                mouse_position: Coord::new(x, row.unwrap() as i16),
                button_state: ButtonState::from(buttons),
                control_key_state: ControlKeyState::new(0),
                event_flags,
            })
        };
        viewer.records(&[
            mouse(20, 1, EventFlags::PressOrRelease),
            mouse(250, 1, EventFlags::MouseMoved),
            mouse(250, 0, EventFlags::PressOrRelease),
        ]);
        viewer.sees("frame 1819/");

        let size = Coord::new(70, 20);
        let window = SmallRect::new(0, 0, 69, 19);
        WinConsole::current_output().set_window_info(true, &window).unwrap();
        WinConsole::current_output().set_screen_buffer_size(size).unwrap();
        eventually("a picture of 20 rows", || (lines(&viewer).len() == 20).then_some(()));
    });
}

/// Closing the window goes the same way, but no program can ask for that.
#[test]
fn a_console_event_keeps_unsaved_work() {
    on_own_console(|desk| {
        // The event comes to this process too, which must outlive it.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let _caught = runtime.block_on(async { tokio::signal::windows::ctrl_c() }).unwrap();
        let mut viewer = Viewer::start(desk, &["record", "wall"]);
        viewer.sees("REC").keys("2 ").sees("Skunk, ");
        let console = WinConsole::current_input();
        console.set_mode(console.get_mode().unwrap() | ENABLE_PROCESSED_INPUT).unwrap();
        viewer.records(&press('\x03', u16::from(b'C')));
        assert_eq!(viewer.status(), 130);
        let said = std::io::read_to_string(viewer.child.stderr.take().unwrap()).unwrap();
        let draft = said.split_once("is kept in ").and_then(|(_, rest)| rest.split_once(", and "));
        assert!(desk.output(&["log", draft.expect(&said).0]).contains("skunk"));
    });
}

#[test]
fn in_a_window_of_its_own_an_error_waits_to_be_read() {
    let desk = Desk::new();
    desk.write("dropped.ron", "Replay(");
    let (keyboard_runtime, mut keyboard, stdin) = terminal_pipe(1);
    let (screen_runtime, mut screen, stderr) = terminal_pipe(2);
    let mut child = Command::new(BINARY)
        .arg(desk.path("dropped.ron"))
        .creation_flags(CREATE_NO_WINDOW)
        .stdin(stdin)
        .stderr(stderr)
        .spawn()
        .unwrap();
    let mut shown = Vec::new();
    screen_runtime.block_on(async {
        screen.connect().await.unwrap();
        while !shown.ends_with(b"Press Enter to close this window.") {
            shown.push(tokio::time::timeout(PATIENCE, screen.read_u8()).await.unwrap().unwrap());
        }
    });
    assert!(String::from_utf8_lossy(&shown).contains("dropped.ron"));
    assert!(child.try_wait().unwrap().is_none());
    keyboard_runtime.block_on(async {
        keyboard.connect().await.unwrap();
        keyboard.write_all(b"\r\n").await.unwrap();
    });
    assert_eq!(eventually("the end of the process", || child.try_wait().unwrap()).code(), Some(1));
}

#[test]
fn wildcards_are_expanded() {
    let desk = Desk::new();
    desk.output(&["pack", "tour", "a.ron"]);
    desk.output(&["pack", "gaps", "b.ron"]);
    let report = desk.output(&["verify", "*.ron"]);
    assert!(report.contains("a.ron") && report.contains("b.ron"), "{report}");
}

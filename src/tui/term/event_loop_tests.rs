//! The loop over a transport that is only a terminal emulator in memory.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::{Finished, Inbox, LoopEnd, Profile, Remote, Transport, run_over, window};
use crate::document::Document;
use crate::file::Access;
use crate::replay::Source;
use crate::tui::Start;
use crate::tui::viewer::Viewer;

const SIZE: (u16, u16) = (80, 24);

/// Calls `on_screen` once the first is on its screen.
struct Emulator {
    parser: vt100::Parser,
    remote: Remote,
    on_screen: Option<fn(&Remote)>,
    /// How often it has been asked for its background.
    asked: usize,
}

impl Transport for Emulator {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.parser.process(bytes);
        self.asked += bytes.windows(5).filter(|part| part == b"]11;?").count();
        for _ in bytes.windows(4).filter(|part| part == b"\x1b[6n") {
            self.remote.input(b"\x1b[1;1R");
        }
        let has_screen = self.parser.screen().contents().contains("frame 0/");
        if let Some(on_screen) = self.on_screen.take_if(|_| has_screen) {
            on_screen(&self.remote);
        }
        Ok(())
    }

    fn size(&self) -> (u16, u16) {
        SIZE
    }
}

fn outcome_of(on_screen: fn(&Remote)) -> LoopEnd {
    run(on_screen).0
}

fn run(on_screen: fn(&Remote)) -> (LoopEnd, Emulator) {
    let inbox = Inbox::default();
    let access = Access::ReadOnly(None);
    let profile = Profile::detect(|name| (name == "TERM").then(|| "xterm".into()));
    let document = Document::open(&Source::find("tour".as_ref()).unwrap(), &access).unwrap();
    let start = Start { paused: true, access, ..Start::new(document) };
    let mut viewer = Viewer::new(start, profile.glyphs, window(SIZE), Instant::now());
    let mut emulator = Emulator {
        parser: vt100::Parser::new(SIZE.1, SIZE.0, 0),
        remote: inbox.remote(),
        on_screen: Some(on_screen),
        asked: 0,
    };
    let Finished { outcome, rescued } = run_over(&mut emulator, inbox, &mut viewer, profile);
    let screen = emulator.parser.screen();
    assert!(matches!(rescued, Ok(None)));
    assert!(!screen.alternate_screen() && !screen.hide_cursor() && !screen.bracketed_paste());
    (outcome, emulator)
}

#[test]
fn a_key_another_thread_or_a_panic_ends_it_with_the_terminal_restored() {
    assert_eq!(outcome_of(|remote| remote.input(b"q")), LoopEnd::Exit(0));
    let end_from_afar = |remote: &Remote| {
        let remote = remote.clone();
        std::thread::spawn(move || remote.end(143));
    };
    assert_eq!(outcome_of(end_from_afar), LoopEnd::Exit(143));
    assert_eq!(outcome_of(|_| panic!("planted")), LoopEnd::Panic("planted".into()));
}

#[test]
fn ctrl_l_asks_for_the_background_again() {
    assert_eq!(run(|remote| remote.input(b"q")).1.asked, 1);
    assert_eq!(run(|remote| remote.input(b"\x0cq")).1.asked, 2);
}

#[test]
fn it_takes_the_release_of_a_click_on_quit_so_that_the_shell_does_not() {
    static IS_RELEASED: AtomicBool = AtomicBool::new(false);
    let click = |remote: &Remote| {
        remote.input(b"\x1b[<0;77;24M");
        let remote = remote.clone();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(200));
            IS_RELEASED.store(true, Ordering::SeqCst);
            remote.input(b"\x1b[<0;77;24m");
        });
    };
    assert_eq!(outcome_of(click), LoopEnd::Exit(0));
    assert!(IS_RELEASED.load(Ordering::SeqCst));
}

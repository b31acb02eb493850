//! A terminal emulator on a real pty, at the far end of a simulated link that buffers without limit,
//! as sshd does. The benchmarks use it too.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

const ASK_CURSOR: &[u8] = b"\x1b[6n";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
pub struct Wire {
    pub bytes_per_second: f64,
    pub round_trip: Duration,
    /// Whether the terminal says where its cursor is.
    pub answers: bool,
    /// What it says to other questions, and to where the cursor is after these bytes.
    pub quirks: &'static [(&'static str, &'static str)],
}

impl Wire {
    pub const LOCAL: Self =
        Self { bytes_per_second: 1e12, round_trip: Duration::ZERO, answers: true, quirks: &[] };
    pub const SLOW: Self = Self {
        bytes_per_second: 32_000.0,
        round_trip: Duration::from_millis(200),
        answers: true,
        quirks: &[],
    };
}

pub struct Screen {
    emulator: vt100::Parser,
    /// The last whole picture.
    pub text: String,
    pub bytes: Vec<u8>,
    pub last_byte: Instant,
    /// The N of `frame N/M` in each picture.
    pub frames: Vec<u32>,
}

impl Screen {
    pub fn modes(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    fn take_picture(&mut self) {
        let screen = self.emulator.screen();
        self.text = screen.rows(0, screen.size().1).collect::<Vec<_>>().join("\n");
        let counter =
            self.text.rsplit("frame ").find_map(|rest| rest.split_once('/')?.0.parse::<u32>().ok());
        self.frames.extend(counter);
    }
}

pub struct Pty {
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    screen: Arc<(Mutex<Screen>, Condvar)>,
    upstream: Sender<(Instant, Vec<u8>)>,
    wire: Wire,
}

pub fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { cols, rows, ..PtySize::default() }
}

/// With `folder` as its home, so that it meets nobody's drafts.
pub fn command(folder: &Path, words: &[&str]) -> CommandBuilder {
    let mut command = CommandBuilder::new(words[0]);
    command.args(&words[1..]);
    command.cwd(folder);
    command.env_clear();
    command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
    command.env("HOME", folder);
    command.env("TERM", "xterm-256color");
    command
}

fn sleep_until(time: Instant) {
    thread::sleep(time.saturating_duration_since(Instant::now()));
}

impl Pty {
    pub fn spawn(command: CommandBuilder, size: PtySize, wire: Wire) -> Self {
        let pair = native_pty_system().openpty(size).unwrap();
        let child = pair.slave.spawn_command(command).unwrap();
        let (mut reader, mut writer) =
            (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
        let emulator = vt100::Parser::new(size.rows, size.cols, 0);
        let screen = Arc::new((
            Mutex::new(Screen {
                emulator,
                text: String::new(),
                bytes: Vec::new(),
                last_byte: Instant::now(),
                frames: Vec::new(),
            }),
            Condvar::new(),
        ));
        let ((downstream, from_program), (upstream, from_terminal)) =
            (channel::<(Instant, Vec<u8>)>(), channel::<(Instant, Vec<u8>)>());

        thread::spawn(move || {
            let mut chunk = [0; 256];
            let mut free_at = Instant::now();
            while let Ok(length @ 1..) = reader.read(&mut chunk) {
                free_at = free_at.max(Instant::now())
                    + Duration::from_secs_f64(length as f64 / wire.bytes_per_second);
                let _ = downstream.send((free_at + wire.round_trip / 2, chunk[..length].to_vec()));
            }
        });
        let shared = Arc::clone(&screen);
        let replies = upstream.clone();
        thread::spawn(move || {
            for (arrives, bytes) in from_program {
                sleep_until(arrives);
                let mut screen = shared.0.lock().unwrap();
                for byte in bytes {
                    screen.emulator.process(&[byte]);
                    screen.bytes.push(byte);
                    let mut quirks = wire.quirks.iter();
                    let quirk = quirks.find(|(asked, _)| screen.bytes.ends_with(asked.as_bytes()));
                    let mut reply = quirk.map(|&(_, reply)| reply.to_owned());
                    if screen.bytes.ends_with(ASK_CURSOR) {
                        screen.take_picture();
                        let (row, column) = screen.modes().cursor_position();
                        reply.get_or_insert(format!("\x1b[{};{}R", row + 1, column + 1));
                    }
                    if let Some(reply) = reply.filter(|_| wire.answers) {
                        let _ = replies.send((arrives + wire.round_trip / 2, reply.into()));
                    }
                }
                screen.last_byte = Instant::now();
                shared.1.notify_all();
            }
        });
        thread::spawn(move || {
            for (arrives, bytes) in from_terminal {
                sleep_until(arrives);
                let _ = writer.write_all(&bytes);
            }
        });
        Self { child, master: pair.master, screen, upstream, wire }
    }

    pub fn screen(&self) -> MutexGuard<'_, Screen> {
        self.screen.0.lock().unwrap()
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&Screen) -> bool) -> MutexGuard<'_, Screen> {
        let (screen, waited) = self
            .screen
            .1
            .wait_timeout_while(self.screen(), PATIENCE, |screen| !holds(screen))
            .unwrap();
        if waited.timed_out() {
            let contents = screen.modes().contents();
            drop(screen);
            panic!("never saw {what} in\n{contents}");
        }
        screen
    }

    /// In a whole picture, or on the shell's screen.
    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        drop(self.until(text, |screen| {
            if screen.modes().alternate_screen() {
                screen.text.contains(text)
            } else {
                screen.modes().contents().contains(text)
            }
        }));
        self
    }

    pub fn keys(&self, keys: &str) -> &Self {
        self.upstream.send((Instant::now() + self.wire.round_trip / 2, keys.into())).unwrap();
        self
    }

    /// Clicks on the last place on the screen that has `text`, at its last letter.
    #[track_caller]
    pub fn click_on(&self, text: &str) -> &Self {
        self.sees(text);
        let screen = self.screen().text.clone();
        let place = |(row, line): (usize, &str)| {
            Some((line[..line.rfind(text)? + text.len()].chars().count(), row + 1))
        };
        let (column, row) = screen.lines().enumerate().filter_map(place).last().expect(&screen);
        self.click(column, row)
    }

    /// Columns and rows count from 1.
    pub fn click(&self, column: usize, row: usize) -> &Self {
        self.keys(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"))
    }

    /// Types as soon as `frame` or a later one is on screen, and says which was.
    pub fn keys_from_frame(&self, frame: u32, keys: &str) -> u32 {
        let screen = self.until("that frame", |screen| screen.frames.last() >= Some(&frame));
        self.keys(keys);
        screen.frames[screen.frames.len() - 1]
    }

    pub fn resize(&self, size: PtySize) {
        self.screen().emulator.screen_mut().set_size(size.rows, size.cols);
        self.master.resize(size).unwrap();
    }

    /// The user and system time used so far, in clock ticks; `None` without /proc.
    pub fn cpu_ticks(&self) -> Option<u64> {
        let stat =
            std::fs::read_to_string(format!("/proc/{}/stat", self.child.process_id()?)).ok()?;
        stat.rsplit(") ")
            .next()?
            .split(' ')
            .skip(11)
            .take(2)
            .map(|ticks| ticks.parse::<u64>().ok())
            .sum()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill();
        }
    }
}

/// For what has no way to announce itself, such as a file or the end of a process.
#[track_caller]
pub fn eventually<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

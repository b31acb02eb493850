//! How soon a server is idle again once a visitor hangs up, whatever they had set going.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::measure::report;
use crate::pty::Pty;
use crate::serving::start;
use crate::ssh_client::{Client, wait};
use crate::{heavy, scenes};

/// Each kind of long work that a visitor can start.
const WORK: [&str; 11] = [
    "",
    ":goal\r",
    ":plan all\r",
    "S",
    "F",
    "n",
    ":copy\r",
    ":seed 5\r\x1b[F",
    ":shift 3\r",
    "/nowhere\r",
    "Y ",
];
/// The work runs for this long before the hang-up.
const HEAD_START: Duration = Duration::from_millis(300);
/// A server that uses no CPU for this long is idle.
const QUIET: Duration = Duration::from_millis(200);
const PATIENCE: Duration = Duration::from_secs(20);

/// When the server was last seen to use the CPU. Only Linux tells.
fn idle_from(server: &Pty) -> Instant {
    let start = Instant::now();
    let mut busy_at = start;
    let mut ticks = server.cpu_ticks();
    while busy_at.elapsed() < QUIET && start.elapsed() < PATIENCE {
        sleep(Duration::from_millis(10));
        let before = std::mem::replace(&mut ticks, server.cpu_ticks());
        if before != ticks {
            busy_at = Instant::now();
        }
    }
    busy_at
}

fn time_to_idle(folder: &Path, name: &str, keys: &str) -> Duration {
    let (server, address) = start(folder, &["serve", ".", "--listen", "127.0.0.1:0"]);
    let client = Client::enter(address);
    let visitor = client.watch(100, 30, &format!("{name} 5"));
    visitor.sees("frame 5/").keys(keys);
    sleep(HEAD_START);
    let hung_up = Instant::now();
    wait(visitor.channel.close()).unwrap();
    server.sees("left after");
    idle_from(&server) - hung_up
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let replays =
        [("crowd", scenes::crowd()), ("day", heavy::day()), ("strokes", scenes::strokes())];
    let mut times = Vec::new();
    for (name, replay) in replays {
        scenes::saved(replay, folder.path(), name);
        times.extend(WORK.map(|keys| (time_to_idle(folder.path(), name, keys), name, keys)));
    }
    let (time, name, keys) = times.iter().max().expect("there is some work");
    let what = format!("a hang-up to the visit's end and an idle server, worst of {}", times.len());
    report(&what, format!("{:.2} s ({name}, {keys:?})", time.as_secs_f64()), "1 s");
}

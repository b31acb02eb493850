//! The real binary as a server on loopback, with a crowd of russh's clients in this process.

use std::net::SocketAddr;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use ruminate::internals::{Input, Kind, Replay, Worm};

use crate::measure::{Rounds, open, percentile, report};
use crate::pty::{Pty, Wire, command, size};
use crate::ssh_client::{Client, Session, wait};
use crate::{heavy, scenes};

const VISITORS: usize = 100;
/// These have a terminal emulator, and press keys. The rest only answer as a terminal does, since
/// they share the server's cores.
const TYPISTS: usize = 10;
/// How long a round lasts.
const SPELL: Duration = Duration::from_secs(5);
/// How long the heavy replays are given to take their memory.
const HEAVY_SPELL: Duration = Duration::from_secs(30);

pub fn start(folder: &Path, arguments: &[&str]) -> (Pty, SocketAddr) {
    let words = [&[env!("CARGO_BIN_EXE_ruminate")], arguments, &["--max-visitors", "200"]].concat();
    let server = Pty::spawn(command(folder, &words), size(100, 30), Wire::LOCAL);
    let address = |bytes: &[u8]| {
        let text = String::from_utf8_lossy(bytes);
        text.split_once("listening on ")?.1.split_once('\r')?.0.parse().ok()
    };
    let found = address(&server.until("an address", |it| address(&it.bytes).is_some()).bytes);
    (server, found.unwrap())
}

fn crowd(address: SocketAddr, visitors: usize, command: &str) -> Vec<(Client, Session)> {
    let enter = |n| {
        let client = Client::enter(address);
        let channel = client.ask(Some((100, 30)), command);
        let session = Session::of(channel, (n < TYPISTS).then_some((100, 30)));
        drop(session.until("a screen", |seen| seen.bytes.len() > 1000));
        (client, session)
    };
    (0..visitors).map(enter).collect()
}

/// Reads a line of the server's status, such as `VmRSS:`. Only Linux has one.
fn megabytes_of(server: &Pty, line: &str) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.child.process_id()?));
    let kibibytes = status.ok()?.split_once(line)?.1.split_whitespace().next()?.parse::<f64>();
    Some(kibibytes.ok()? * 1024.0 / 1e6)
}

fn megabytes(server: &Pty) -> Option<f64> {
    megabytes_of(server, "VmRSS:")
}

fn peak_memory(server: &Pty) -> String {
    let peak = megabytes_of(server, "VmHWM:");
    peak.map_or("measured on Linux only".into(), |peak| format!("{peak:.0} MB"))
}

/// Pans or follows again, and returns the milliseconds until the screen that shows it has ended.
fn key_time(typist: &Session, pans: bool) -> f64 {
    let key = if pans { "l" } else { "f" };
    let pressed = Instant::now();
    let shows_it = |text: &str| text.contains("f follows") == pans;
    let answered = typist.keys(key).until(key, |seen| shows_it(&seen.text)).drawn_at;
    answered.unwrap().saturating_duration_since(pressed).as_secs_f64() * 1e3
}

/// Everyone plays the tour from its start. Returns the time from each key to the end of the first
/// picture that shows its effect, in milliseconds.
fn key_times(crowd: &[(Client, Session)], mut meanwhile: impl FnMut()) -> Vec<f64> {
    for (_, visitor) in crowd {
        visitor.keys(":go 0\r ");
    }
    let end = Instant::now() + SPELL;
    let mut times = Vec::new();
    while Instant::now() < end {
        meanwhile();
        for pans in [true, false] {
            for (_, typist) in &crowd[..TYPISTS] {
                times.push(key_time(typist, pans));
                sleep(Duration::from_millis(3));
            }
        }
    }
    times
}

fn watching(folder: &Path) {
    let (server, address) = start(folder, &["serve", ".", "--listen", "127.0.0.1:0"]);
    let empty = megabytes(&server);
    let crowd = crowd(address, VISITORS, "unheld 0");
    let pictures = || crowd[0].1.seen().bytes.windows(4).filter(|it| it == b"\x1b[6n").count();
    let before = pictures();
    let rounds: Vec<_> = (0..Rounds::COUNT).map(|_| key_times(&crowd, || {})).collect();
    let slowest = Rounds::from_iter(rounds.iter().map(|times| percentile(times.clone(), 99)));
    report("100 visitors play the tour: key to screen, p99", slowest.in_units("ms", 1), "50 ms");
    let times = rounds.concat();
    let figure = format!("{:.1} ms of {} keys", percentile(times.clone(), 50), times.len());
    report("  median", figure, "");
    let calm = percentile(times, 99);
    let rate = (pictures() - before) as f64 / SPELL.as_secs_f64() / Rounds::COUNT as f64;
    report("  screens a second, for one of them", format!("{rate:.0}"), "");
    if let Some((empty, full)) = empty.zip(megabytes(&server)) {
        report("  memory for each", format!("{:.2} MB", (full - empty) / VISITORS as f64), "5 MB");
    }

    let stalled = Client::enter_narrowly(address);
    let solver = Client::enter(address);
    let _unread = stalled.ask(Some((100, 30)), "unheld");
    let solver = solver.watch(100, 30, "skunk-reversal 0");
    // The heaviest search there is. A new seed starts it again.
    solver.keys(":plan all\r").sees("PLAN");
    let mut was_solving = Vec::new();
    let times = key_times(&crowd, || {
        let is_solving = solver.seen().text.contains("Trying the ground");
        was_solving.push(is_solving);
        if !is_solving {
            solver.keys(&format!(":seed {}\r", was_solving.len()));
        }
    });
    let busy = was_solving.iter().filter(|&&it| it).count();
    let rounds = was_solving.len();
    let crowded = percentile(times, 99);
    let figure = format!("{crowded:.1} ms, {:.2} times", crowded / calm);
    report("  p99 with one stalled and one solving", figure, "2 times");
    report("  rounds of keys in which that one was solving", format!("{busy} of {rounds}"), "");

    wait(solver.channel.close()).unwrap();
    for (_, visitor) in &crowd {
        visitor.keys(":go 300\r");
    }
    sleep(Duration::from_secs(5));
    let before = server.cpu_ticks();
    sleep(Duration::from_secs(5));
    if let Some((before, after)) = before.zip(server.cpu_ticks()) {
        report("  all paused, for 5 s", format!("{} ticks of CPU", after - before), "0");
    }
}

/// What the two screens show at the same moment.
fn following(folder: &Path, followers: usize) {
    let arguments = ["unheld.ron", "--paused", "--share", "127.0.0.1:0", "--anyone"];
    let (host, address) = start(folder, &arguments);
    host.sees("frame 0/");
    let crowd = crowd(address, followers, "");
    let worst = Rounds::of(|| {
        host.keys(":go 0\r").sees("frame 0/");
        for (_, follower) in crowd.iter().take(TYPISTS) {
            follower.sees("frame 0/");
        }
        host.keys(" ").keys_from_frame(25, "");
        let end = Instant::now() + SPELL / 2;
        let mut worst = 0;
        while Instant::now() < end {
            for (_, follower) in crowd.iter().take(TYPISTS) {
                let ahead = *host.screen().frames.last().unwrap();
                let behind = follower.seen().frame().unwrap();
                worst = worst.max(ahead.saturating_sub(behind));
            }
            sleep(Duration::from_millis(7));
        }
        worst.into()
    });
    let what = format!("{followers} follow a host: frames behind, at worst");
    report(&what, worst.in_units("frames", 0), "2");
}

/// Thirty skunks among a thousand worms: a small file, with a great deal to work out.
fn thirty() -> Replay {
    let crowd = scenes::crowd();
    let skunks = crowd.worms.iter().step_by(34);
    let skunks = skunks.map(|worm| scenes::release(Kind::Skunk, worm.at().x));
    Replay {
        inputs: skunks.map(|action| Input { frame: 0, action }).collect(),
        worms: crowd.worms.iter().map(|worm| Worm::new(worm.at(), 100)).collect(),
        ..crowd
    }
}

fn one_idle_visitor(folder: &Path) {
    let (server, address) = start(folder, &["serve", ".", "--listen", "127.0.0.1:0"]);
    let client = Client::enter(address);
    let visitor = client.watch(100, 30, "thirty 50");
    visitor.sees("frame 50/");
    let deadline = Instant::now() + HEAVY_SPELL;
    let mut ticks = None;
    while ticks != server.cpu_ticks() && Instant::now() < deadline {
        ticks = server.cpu_ticks();
        sleep(Duration::from_secs(1));
    }
    report("one idle visitor on thirty skunks: peak memory", peak_memory(&server), "30 MB");
}

fn heavy_editors(folder: &Path) {
    let (server, address) = start(folder, &["serve", ".", "--listen", "127.0.0.1:0"]);
    let client = Client::enter(address);
    let bystander = client.watch(100, 30, "tour 300");
    bystander.sees("frame 300/");
    let mut editors = crowd(address, VISITORS / 2, "crowd 50");
    editors.extend(crowd(address, VISITORS / 2, "day 50"));
    for (number, (_, editor)) in editors.iter().enumerate() {
        editor.keys(&format!(":seed {}\r", 100 + number));
    }

    let end = Instant::now() + HEAVY_SPELL;
    let mut times = Vec::new();
    while Instant::now() < end {
        for pans in [true, false] {
            times.push(key_time(&bystander, pans));
            sleep(Duration::from_millis(50));
        }
    }
    let what = "100 change the seed of the crowd or the day: peak memory";
    report(what, peak_memory(&server), "1000 MB");
    let worst = percentile(times.clone(), 100);
    let figure = format!("{:.1} ms; at worst {worst:.1} ms", percentile(times, 99));
    report("  a bystander's key to its screen, p99", figure, "100 ms");
}

pub fn run_heavy() {
    let folder = tempfile::tempdir().unwrap();
    for (name, replay) in [("thirty", thirty()), ("crowd", scenes::crowd()), ("day", heavy::day())]
    {
        scenes::saved(replay, folder.path(), name);
    }
    one_idle_visitor(folder.path());
    heavy_editors(folder.path());
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    // The bundled tour stands still at each caption, and a copy of it doesn't.
    scenes::saved(open("tour".as_ref()), folder.path(), "unheld");
    watching(folder.path());
    following(folder.path(), 2);
    following(folder.path(), VISITORS);
}

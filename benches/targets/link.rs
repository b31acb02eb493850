//! The real binary on a pty, behind a simulated link.

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::measure::report;
use crate::pty::{Pty, Wire, command, eventually, size};
use crate::scenes;

fn view(path: &Path, wire: Wire) -> Pty {
    let mut command = command(
        path.parent().unwrap(),
        &[env!("CARGO_BIN_EXE_ruminate"), &path.to_string_lossy(), "--paused"],
    );
    command.env("COLORTERM", "truecolor");
    let viewer = Pty::spawn(command, size(200, 50), wire);
    drop(viewer.until("the end of indexing", |screen| {
        !screen.frames.is_empty() && !screen.text.contains("indexing")
    }));
    viewer
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let busy = scenes::in_colour(scenes::busy(scenes::cavern(), 180_000));
    let busy = scenes::saved(busy, folder.path(), "busy");
    let viewer = view(&busy, Wire::SLOW);
    viewer.keys("++++");
    let mut slowest = Duration::ZERO;
    let mut slowest_colour = Duration::ZERO;
    let mut on_frame = 0;
    let spells = [1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 10];
    for seconds in spells {
        viewer.keys(" ");
        sleep(Duration::from_secs(seconds));
        let seen = viewer.keys_from_frame(0, "p");
        let pressed = Instant::now();
        // A picture counts only when all of it has come, and the paused one has the frame seen.
        let screen = viewer.until("the pause", |screen| screen.text.contains("‖"));
        slowest = slowest.max(pressed.elapsed());
        on_frame += usize::from(screen.frames.last() == Some(&seen));
        drop(screen);
        while viewer.screen().last_byte.elapsed() < Duration::from_millis(500) {
            sleep(Duration::from_millis(50));
        }
        slowest_colour = slowest_colour.max(viewer.screen().last_byte - pressed);
    }
    let in_seconds = |time: Duration| format!("{:.2} s", time.as_secs_f64());
    report(
        "256 kbit/s, 200 ms, 16x: pause to the right frame, worst",
        in_seconds(slowest),
        "0.7 s",
    );
    report("  to the last of its colour", in_seconds(slowest_colour), "");
    report("  on the frame seen", format!("{on_frame} of {}", spells.len()), "all");

    let before = (viewer.screen().bytes.len(), viewer.cpu_ticks());
    sleep(Duration::from_secs(5));
    let ticks = viewer
        .cpu_ticks()
        .zip(before.1)
        .map_or("?".into(), |(after, before)| (after - before).to_string());
    report(
        "paused for 5 s",
        format!("{} bytes, {ticks} CPU ticks", viewer.screen().bytes.len() - before.0),
        "0 and 0",
    );

    let sheep = scenes::saved(scenes::hopping_sheep(), folder.path(), "sheep");
    let mut viewer = view(
        &sheep,
        Wire { bytes_per_second: 1.25e6, round_trip: Duration::from_millis(300), ..Wire::LOCAL },
    );
    viewer.keys(" ").keys_from_frame(500, "p");
    let shown = viewer.screen().frames.iter().filter(|frame| (1..=500).contains(*frame)).count();
    report("10 Mbit/s, 300 ms: pictures shown of 500 frames", shown, "smooth");

    let asked = Instant::now();
    rustix::process::kill_process(
        rustix::process::Pid::from_raw(viewer.child.process_id().unwrap() as i32).unwrap(),
        rustix::process::Signal::HUP,
    )
    .unwrap();
    eventually("the end of the process", || viewer.child.try_wait().unwrap());
    report(
        "from a hang-up to the exit",
        format!("{} ms", asked.elapsed().as_millis()),
        "under 1 s",
    );
}

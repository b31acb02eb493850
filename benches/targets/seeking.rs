//! Jumping about in an hour's replay.

use ruminate::internals::{Headless, Luck, Playhead, Replay, Timeline};

use crate::measure::{
    Rounds, median_seconds, memory_while_scrubbing, open, percentile, report, seconds,
};
use crate::scenes;

const HOUR_FRAMES: u32 = 180_000;

pub fn run() {
    let hour = scenes::busy(scenes::cavern(), HOUR_FRAMES);
    let end = indexed(&hour).peek(HOUR_FRAMES);
    let land = end.terrain().solid_pixels();
    report("the hour's replay", format!("{} animals, {land} px of land left", end.released()), "");
    report("indexing it", format!("{:.0} ms", median_seconds(3, || indexed(&hour)) * 1e3), "");
    seeks(&hour);
    keys(&hour);
    opening_and_memory(hour);
}

fn indexed(replay: &Replay) -> Timeline {
    let timeline = Timeline::new(replay.clone());
    timeline.index_all();
    timeline
}

fn seeks(hour: &Replay) {
    let six_minutes = scenes::busy(scenes::cavern(), HOUR_FRAMES / 10);
    let mut playheads = [hour, &six_minutes].map(|replay| Playhead::new(indexed(replay), 0));
    let mut luck = Luck::new(3, 0);
    let mut samples = [Vec::new(), Vec::new()];
    for _ in 0..20_000 {
        for (playhead, samples) in playheads.iter_mut().zip(&mut samples) {
            let frame = luck.between(0, playhead.timeline().last_frame().into()) as u32;
            samples.push(seconds(|| playhead.seek(frame).frame()) * 1e6);
        }
    }
    let [long, short] = samples.map(|samples| percentile(samples, 99));
    report("seek to a random frame of the hour, p99", format!("{long:.0} µs"), "under 1000 µs");
    let ratio = format!("{:.2} times {short:.0} µs", long / short);
    report("  against a six-minute replay", ratio, "2 or less");
}

/// Microseconds from a key to its whole screen.
struct KeyTimes {
    jump_median: f64,
    jump_p99: f64,
    step_on: f64,
    step_back: f64,
}

impl KeyTimes {
    fn measure(viewer: &mut Headless, luck: &mut Luck) -> Self {
        let mut press = |keys: &str| seconds(|| viewer.keys(keys).paint()) * 1e6;
        let mut jumps = Vec::new();
        for _ in 0..500 {
            let frame = luck.between(0, HOUR_FRAMES.into());
            press(&format!("g{frame}"));
            jumps.push(press("\n"));
        }
        press("g50%\n");
        let mut mean = |key| (0..2000).map(|_| press(key)).sum::<f64>() / 2000.0;
        let jump_median = percentile(jumps.clone(), 50);
        Self {
            jump_median,
            jump_p99: percentile(jumps, 99),
            step_on: mean("."),
            step_back: mean(","),
        }
    }
}

fn keys(hour: &Replay) {
    let mut viewer = Headless::new(hour.clone(), 200, 50);
    viewer.when_idle();
    let mut luck = Luck::new(4, 0);
    let times: Vec<_> =
        (0..Rounds::COUNT).map(|_| KeyTimes::measure(&mut viewer, &mut luck)).collect();
    let rounds = |figure: fn(&KeyTimes) -> f64| times.iter().map(figure).collect::<Rounds>();

    let jump = rounds(|times| times.jump_p99).in_units("µs", 0);
    report("a jump by key, with its whole screen, p99", jump, "3000 µs");
    report("  its median", rounds(|times| times.jump_median).in_units("µs", 0), "");
    report("a step on by key, mean", rounds(|times| times.step_on).in_units("µs", 0), "");
    let ratio = rounds(|times| times.step_back / times.step_on).in_units("times", 2);
    report("  a step back against a step on", ratio, "about 1");
}

fn opening_and_memory(hour: Replay) {
    let folder = tempfile::tempdir().unwrap();
    let path = scenes::saved(hour, folder.path(), "hour");
    let first = Rounds::of(|| seconds(|| Headless::impatient(open(&path), 200, 50).paint()) * 1e3);
    report("from its file to the first screen", first.in_units("ms", 1), "under 50 ms");
    report("peak memory while scrubbing it", memory_while_scrubbing(&path), "under 100 MB");
    let day = scenes::saved(scenes::busy(scenes::cavern(), 24 * HOUR_FRAMES), folder.path(), "day");
    report("the same for 24 hours", memory_while_scrubbing(&day), "bounded");
}

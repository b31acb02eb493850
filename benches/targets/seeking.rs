use ruminate::internals::{Headless, Luck, Playhead, Replay, Timeline};

use crate::measure::{median_seconds, memory_while_scrubbing, open, percentile, report, seconds};
use crate::scenes;

const HOUR_FRAMES: u32 = 180_000;

fn indexed(replay: &Replay) -> Timeline {
    let timeline = Timeline::new(replay.clone());
    timeline.index_all();
    timeline
}

pub fn run() {
    let (hour, six_minutes) = (
        scenes::busy(scenes::cavern(), HOUR_FRAMES),
        scenes::busy(scenes::cavern(), HOUR_FRAMES / 10),
    );
    let mut timelines = [&hour, &six_minutes].map(|replay| Playhead::new(indexed(replay), 0));
    let end = timelines[0].timeline().peek(HOUR_FRAMES);
    report(
        "the hour's replay",
        format!("{} animals, {} px of land left", end.released(), end.terrain().solid_pixels()),
        "",
    );
    report("indexing it", format!("{:.0} ms", median_seconds(3, || indexed(&hour)) * 1e3), "");

    let (mut luck, mut samples) = (Luck::new(3, 0), [Vec::new(), Vec::new()]);
    for _ in 0..20_000 {
        for (timeline, samples) in timelines.iter_mut().zip(&mut samples) {
            let frame = luck.between(0, timeline.timeline().last_frame().into()) as u32;
            samples.push(seconds(|| timeline.seek(frame).frame()) * 1e6);
        }
    }
    let [long, short] = samples.map(|samples| percentile(samples, 99));
    report("seek to a random frame of the hour, p99", format!("{long:.0} µs"), "under 1000 µs");
    report(
        "  against a six-minute replay",
        format!("{:.2} times {short:.0} µs", long / short),
        "2 or less",
    );

    let mut viewer = Headless::new(hour.clone(), 200, 50);
    viewer.when_idle();
    let mut press = |keys: &str| seconds(|| viewer.keys(keys).paint()) * 1e6;
    let jumps =
        (0..500).map(|_| press(&format!("g{}\n", luck.between(0, HOUR_FRAMES.into())))).collect();
    report(
        "  the same by key, with its whole screen, p99",
        format!("{:.0} µs", percentile(jumps, 99)),
        "3000 µs",
    );
    press("g50%\n");
    let [on, back] = [".", ","].map(|key| (0..5000).map(|_| press(key)).sum::<f64>() / 5000.0);
    report(
        "a step back by key, against a step on",
        format!("{:.2} times {on:.0} µs", back / on),
        "about 1",
    );

    let folder = tempfile::tempdir().unwrap();
    let path = scenes::saved(hour, folder.path(), "hour");
    let first_picture = median_seconds(9, || Headless::impatient(open(&path), 200, 50).paint());
    report(
        "from its file to the first screen",
        format!("{:.1} ms", first_picture * 1e3),
        "under 50 ms",
    );
    report("peak memory while scrubbing it", memory_while_scrubbing(&path), "under 100 MB");
    let day = scenes::saved(scenes::busy(scenes::cavern(), 24 * HOUR_FRAMES), folder.path(), "day");
    report("the same for 24 hours", memory_while_scrubbing(&day), "bounded");
}

//! Timing, percentiles, peak memory, and the table that they are printed in.

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use ruminate::internals::{Access, Document, Headless, Luck, Replay, Source, Start};

pub const SCRUB_FLAG: &str = "--scrub";

pub fn report(what: &str, figure: impl std::fmt::Display, target: &str) {
    println!("  {what:<58} {:<30} {target}", figure.to_string());
}

pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

pub fn percentile(mut samples: Vec<f64>, percent: usize) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() - 1) * percent / 100]
}

pub fn median_seconds<T>(runs: usize, mut work: impl FnMut() -> T) -> f64 {
    percentile((0..runs).map(|_| seconds(&mut work)).collect(), 50)
}

/// One figure from each of five rounds, where less is better. One round alone says little on a busy machine.
pub struct Rounds(Vec<f64>);

impl Rounds {
    pub const COUNT: usize = 5;

    pub fn of(round: impl FnMut() -> f64) -> Self {
        Self(std::iter::repeat_with(round).take(Self::COUNT).collect())
    }

    /// The median and the worst.
    pub fn in_units(&self, unit: &str, digits: usize) -> String {
        let median = percentile(self.0.clone(), 50);
        let worst = percentile(self.0.clone(), 100);
        format!("{median:.digits$} {unit} (worst {worst:.digits$})")
    }
}

impl FromIterator<f64> for Rounds {
    fn from_iter<I: IntoIterator<Item = f64>>(figures: I) -> Self {
        Self(figures.into_iter().collect())
    }
}

pub fn open(path: &Path) -> Replay {
    Source::find(path).unwrap().load(&Access::Full).unwrap().replay
}

pub fn start(path: &Path) -> Start {
    Start::new(Document::open(&Source::of_file(path), &Access::Full).unwrap())
}

pub fn memory_while_scrubbing(path: &Path) -> String {
    in_a_process(&[SCRUB_FLAG.as_ref(), path.as_os_str()])
}

/// So that the peak of memory is that work's alone.
pub fn in_a_process(arguments: &[&std::ffi::OsStr]) -> String {
    let output = Command::new(std::env::current_exe().unwrap()).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The whole viewer: it indexes, jumps about, steps back and shows the whole map.
pub fn scrub_and_report(path: &Path) {
    let mut viewer = Headless::new(open(path), 200, 50);
    let mut luck = Luck::new(1, 0);
    viewer.when_idle();
    for jump in 0..300 {
        let percent = luck.between(0, 100_000) as f64 / 1000.0;
        viewer.keys(&format!("g{percent:.3}%\n,,"));
        if jump == 250 {
            viewer.keys("0");
        }
        viewer.paint();
    }
    print_peak_memory();
}

pub fn print_peak_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    let kibibytes = peak.and_then(|peak| peak.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    match kibibytes {
        Some(kibibytes) => print!("{:.0} MB", kibibytes * 1024.0 / 1e6),
        None => print!("measured on Linux only"),
    }
}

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
    let (mut viewer, mut luck) = (Headless::new(open(path), 200, 50), Luck::new(1, 0));
    viewer.when_idle();
    for jump in 0..300 {
        viewer
            .keys(&format!(
                "g{:.3}%\n,,{}",
                luck.between(0, 100_000) as f64 / 1000.0,
                if jump == 250 { "0" } else { "" }
            ))
            .paint();
    }
    print_peak_memory();
}

pub fn print_peak_memory() {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    match status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok()
    }) {
        Some(kibibytes) => print!("{:.0} MB", kibibytes * 1024.0 / 1e6),
        None => print!("measured on Linux only"),
    }
}

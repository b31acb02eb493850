//! Measures the figures in docs/performance.md. `cargo bench -- seek` runs one group.
//!
//! The targets are percentiles, byte counts, ratios and peak memory, which a statistics harness
//! for mean times doesn't give; so this prints its own table.

#[cfg(unix)]
#[path = "../../tests/it/browser.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod browser;
mod choosing;
mod exporting;
mod heavy;
#[cfg(all(unix, feature = "serve"))]
mod leaving;
#[cfg(unix)]
mod link;
mod loading;
mod measure;
#[cfg(unix)]
#[path = "../../tests/it/pty.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod pty;
mod scenes;
mod screens;
mod seeking;
#[cfg(all(unix, feature = "serve"))]
mod serving;
mod simulation;
#[cfg(all(unix, feature = "serve"))]
#[path = "../../src/serve/tests/client.rs"]
#[expect(dead_code, reason = "the tests use more of it")]
mod ssh_client;
mod surveying;
mod tries;

fn main() {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, path] = &arguments[..]
        && flag == measure::SCRUB_FLAG
    {
        return measure::scrub_and_report(path.as_ref());
    }
    if arguments == [heavy::CAPTIONS_FLAG] {
        return heavy::edit_captions();
    }
    if arguments == [surveying::MEMORY_FLAG] {
        return surveying::survey_and_report_memory();
    }
    let groups: &[(&str, fn())] = &[
        ("screens", screens::run),
        ("seek", seeking::run),
        ("heavy", heavy::run),
        ("simulation", simulation::run),
        ("choosing", choosing::run),
        ("survey", surveying::run),
        ("load", loading::run),
        ("export", exporting::run),
        ("tries", tries::run),
        #[cfg(unix)]
        ("link", link::run),
        #[cfg(all(unix, feature = "serve"))]
        ("serve", serving::run),
        #[cfg(all(unix, feature = "serve"))]
        ("guests", serving::run_heavy),
        #[cfg(all(unix, feature = "serve"))]
        ("leaving", leaving::run),
    ];
    for (name, run) in groups {
        if arguments.is_empty() || arguments.iter().any(|wanted| name.contains(wanted.as_str())) {
            println!("\n{name}");
            run();
        }
    }
}

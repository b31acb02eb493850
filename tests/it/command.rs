//! Running the binary in a folder of its own.

use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ruminate");

pub struct Desk(TempDir);

pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let mut command = assert_cmd::Command::new(BINARY);
        let output = command
            .args(arguments)
            .current_dir(self.0.path())
            .env("LC_ALL", "C.UTF-8")
            .env("TERM", "xterm")
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Of a command that must succeed.
    #[track_caller]
    pub fn output(&self, arguments: &[&str]) -> String {
        let ran = self.run(arguments);
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        ran.stdout
    }

    /// One value a line.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Vec<Value> {
        self.output(&[arguments, &["--json"]].concat())
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    #[track_caller]
    pub fn fails(&self, arguments: &[&str], status: i32, saying: &str) {
        let ran = self.run(arguments);
        assert!(
            ran.status == status && ran.stderr.contains(saying),
            "{arguments:?} gave {}: {}",
            ran.status,
            ran.stderr
        );
    }

    /// Who was turned by Space, and when.
    pub fn reversals(&self, replay: &str) -> Vec<(String, u64)> {
        let turns = self
            .json(&["log", replay])
            .into_iter()
            .filter(|event| event["event"] == "turn" && event["cause"] == "space");
        turns
            .map(|event| (event["kind"].as_str().unwrap().into(), event["frame"].as_u64().unwrap()))
            .collect()
    }
}

#[test]
fn a_dash_is_standard_output_or_is_refused_and_never_a_file() {
    let desk = Desk::new();
    desk.output(&["pack", "tour", "packed.ron"]);
    assert_eq!(desk.output(&["pack", "tour", "-"]), desk.read("packed.ron"));
    desk.fails(&["map", "convert", "wall", "-"], 2, "must end in .txt or .png");
    desk.fails(&["export", "tour", "-"], 2, "standard output");
    assert!(!desk.path("-").exists());
}

#[test]
fn the_licences_include_the_fonts_and_those_under_the_mpl() {
    let notices = Desk::new().output(&["licences"]);
    for text in ["SIL OPEN FONT LICENSE", "imbl-sized-chunks: MPL", "Permission is hereby granted"]
    {
        assert!(notices.contains(text), "{text}");
    }
}

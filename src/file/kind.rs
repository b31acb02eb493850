//! Telling replays and maps from all other files, without loading them.

use std::path::Path;

use super::{decode_lossy, extension};

/// How much of a file [`starts_as_named`] needs. Comments may come first.
pub(super) const HEAD_BYTES: u64 = 64 * 1024;

/// The kinds are in the order in which a folder lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Replay,
    /// Anything that land can be taken from, missions too.
    Map,
    Folder,
}

impl FileKind {
    pub fn by_extension(path: &Path) -> Option<Self> {
        match extension(path).as_str() {
            "ron" => Some(Self::Replay),
            "txt" | "png" | "bit" | "lev" | "wagame" | "dat" | "img" | "wam" => Some(Self::Map),
            _ => None,
        }
    }
}

/// Whether `head` is the start of what the extension of `path` promises. Other programs use most of
/// these extensions too: notes.txt is no map. A damaged replay or map still passes.
pub(super) fn starts_as_named(path: &Path, head: &[u8]) -> bool {
    match extension(path).as_str() {
        "ron" => starts_as_a_replay(&decode_lossy(head)),
        "txt" => starts_as_a_text_map(&decode_lossy(head)),
        "wam" => decode_lossy(head).to_lowercase().contains("numberofworms"),
        // Nothing but the game writes these.
        "bit" | "lev" | "wagame" => true,
        _ => [&b"\x89PNG"[..], b"LND\x1A", b"IMG\x1A"].iter().any(|it| head.starts_with(it)),
    }
}

fn starts_as_a_replay(text: &str) -> bool {
    let has_word = |wanted: &&str| {
        let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.any(|word| word.eq_ignore_ascii_case(wanted))
    };
    ["replay", "version", "map", "seed", "inputs"].into_iter().filter(has_word).count() >= 2
}

/// After any comments and settings, the first row must be land and air.
fn starts_as_a_text_map(text: &str) -> bool {
    let is_setting = |line: &str| {
        let name = line.split_once(':').map(|(name, _)| name.trim().to_lowercase());
        matches!(name.as_deref(), Some("water" | "border"))
    };
    let lines = text.split(['\n', '\r']);
    let mut lines = lines.map(|line| line.split("//").next().unwrap_or_default().trim());
    let first_row = lines.find(|line| !line.is_empty() && !is_setting(line));
    first_row.is_some_and(|row| row.bytes().all(|pixel| b"#. ".contains(&pixel)))
}

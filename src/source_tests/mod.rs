//! Rules about the source that the compiler can't check.

mod imports;

use std::collections::BTreeMap;

use include_dir::{Dir, DirEntry, include_dir};

use imports::{Imports, circles, imports};

static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// Each module may import only those after it.
#[rustfmt::skip]
const LAYERS: [&str; 17] = [
    "cli", "serve", "tui", "document", "puzzle", "drill", "export", "ansi", "scene", "analysis",
    "timeline", "replay", "map", "rgb", "file", "job", "sim",
];

/// Each part of `tui` may import only those after it.
const TUI_LAYERS: [&str; 9] =
    ["headless", "term", "viewer", "modes", "layers", "task", "stage", "widgets", "keys"];

/// The ways to a file that don't pass the gate in `file/access.rs`.
#[rustfmt::skip]
const WAYS_ROUND: [&str; 15] = [
    "fs::", "File::", "OpenOptions", "file::open", ".exists()", ".try_exists()", ".is_file()",
    ".is_dir()", "metadata()", "read_dir", "read_link", "canonicalize", "complete_path",
    "Access::Full", "ReadOnly(Some",
];

/// The code that may go round the gate, since no guest's name or file leads there.
const OWNERS_CODE: &[&str] = &[
    "file/",
    // The command line's own arguments.
    "cli/",
    "map/game_folder.rs",
    "replay/source.rs",
    // Saving, drafts and progress, which are all behind `Access::may_write`.
    "document/saving.rs",
    "document/drafts.rs",
    "replay/write.rs",
    "puzzle/progress.rs",
    // The server's keys.
    "serve/keys.rs",
    // The terminal's device.
    "tui/term/local/",
    // A local viewer's defaults.
    "tui/viewer/start.rs",
    "tui/layers/start/recent.rs",
];

/// The text of each file that is built into the program, without comments or tests, by its path.
fn product_code() -> BTreeMap<String, String> {
    let mut code = BTreeMap::new();
    let mut entries = Vec::from_iter(SOURCE.entries());
    while let Some(entry) = entries.pop() {
        entries.extend(entry.children());
        let path = entry.path().to_string_lossy().replace('\\', "/");
        if let DirEntry::File(file) = entry
            && path.ends_with(".rs")
            && !path.contains("tests")
        {
            code.insert(path, without_tests(file.contents_utf8().unwrap()));
        }
    }
    code
}

fn without_tests(text: &str) -> String {
    let lines = text.lines().take_while(|line| !line.ends_with("mod tests {"));
    let lines = lines.filter(|line| !line.trim_start().starts_with("//"));
    lines.collect::<Vec<_>>().join("\n")
}

/// The imports among the parts of `folder` that go against the order of `layers`.
fn upward(imports: &Imports, folder: &str, layers: &[&str]) -> Vec<String> {
    let depth = |file: &str| {
        let part = file.strip_prefix(folder)?.split(['/', '.']).next()?;
        let depth = layers.iter().position(|layer| *layer == part);
        assert!(depth.is_some() || ["lib", "main", "mod"].contains(&part), "{part} has no layer");
        depth
    };
    let mut found = Vec::new();
    for (file, imported) in imports {
        let is_above = |other: &&String| depth(other).is_some() && depth(other) < depth(file);
        found.extend(imported.iter().filter(is_above).map(|it| format!("{file} imports {it}")));
    }
    found
}

/// Whether `way` is in `text`, other than as the end of a longer name such as `ProgressFile::`.
fn has_whole(text: &str, way: &str) -> bool {
    let is_cut = |at: usize| {
        way.starts_with(char::is_uppercase) && text[..at].ends_with(char::is_alphanumeric)
    };
    text.match_indices(way).any(|(at, _)| !is_cut(at))
}

fn ways_round_the_gate(code: &BTreeMap<String, String>) -> Vec<String> {
    let mut found = Vec::new();
    for (path, text) in code {
        if !OWNERS_CODE.iter().any(|allowed| path.starts_with(allowed)) {
            let used = WAYS_ROUND.iter().filter(|way| has_whole(text, way));
            found.extend(used.map(|way| format!("{path} uses {way}")));
        }
    }
    found
}

#[test]
fn imports_point_down() {
    let imports = imports(&product_code());
    assert_eq!(upward(&imports, "", &LAYERS), [""; 0]);
    assert_eq!(upward(&imports, "tui/", &TUI_LAYERS), [""; 0]);
}

/// The rules are one machine, whose parts all act on the world.
#[test]
fn no_files_outside_sim_import_each_other_in_a_circle() {
    let mut circles = circles(&imports(&product_code()));
    circles.retain(|circle| !circle.starts_with("sim/"));
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn every_way_to_a_file_passes_the_gate() {
    assert_eq!(ways_round_the_gate(&product_code()), [""; 0], "use the methods of `Access`");
}

#[test]
fn planted_faults_are_found() {
    let files = [
        ("map/mod.rs", "mod a;\nmod b;\npub use a::{A as Renamed, f};\nfn g() { b::peek() }"),
        ("map/a.rs", "use crate::{\n    sim,\n    replay::Source,\n};\nuse super::b::B;"),
        ("map/b.rs", "fn peek() -> super::Renamed { std::fs::read(name) }"),
        ("replay/mod.rs", "pub struct Source;"),
    ];
    let code = BTreeMap::from(files.map(|(path, text)| (path.to_owned(), text.to_owned())));
    let imports = imports(&code);
    assert_eq!(upward(&imports, "", &LAYERS), ["map/a.rs imports replay/mod.rs"]);
    assert_eq!(Vec::from_iter(circles(&imports)), ["map/a.rs -> map/b.rs"]);
    assert_eq!(ways_round_the_gate(&code), ["map/b.rs uses fs::"]);
}

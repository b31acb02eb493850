//! Rules about the source that the compiler can't check.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use include_dir::{Dir, DirEntry, include_dir};

static SOURCE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src");

/// Each module may import only those after it.
#[rustfmt::skip]
const LAYERS: [&str; 17] = [
    "cli", "serve", "tui", "document", "puzzle", "drill", "export", "ansi", "scene", "analysis",
    "timeline", "replay", "map", "rgb", "file", "job", "sim",
];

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

/// The first name of each path that starts with `prefix`.
fn names_after<'a>(prefix: &str, code: &'a str) -> BTreeSet<&'a str> {
    let name = |rest: &'a str| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let mut names = BTreeSet::new();
    for rest in code.split(prefix).skip(1) {
        match rest.strip_prefix('{').and_then(|group| group.split(';').next()) {
            Some(group) => names.extend(group.split(',').filter_map(|it| name(it.trim_start()))),
            None => names.extend(name(rest)),
        }
    }
    names
}

fn upward_imports(code: &BTreeMap<String, String>) -> Vec<String> {
    let depth = |module: &str| LAYERS.iter().position(|layer| *layer == module);
    let mut upward = Vec::new();
    for (path, text) in code {
        let Some((module, _)) = path.split_once('/') else { continue };
        let own = depth(module).unwrap_or_else(|| panic!("{module} has no place in LAYERS"));
        for import in names_after("crate::", text) {
            if depth(import).is_some_and(|other| other < own) {
                upward.push(format!("{path} imports {import}"));
            }
        }
    }
    upward
}

/// The files of `folder` that lie on a cycle of imports by name, or lead into one.
fn files_in_cycles(code: &BTreeMap<String, String>, folder: &str) -> Vec<String> {
    let mut imports: BTreeMap<_, _> = (code.iter())
        .filter(|(path, _)| Path::new(path).parent() == Some(Path::new(folder)))
        .filter_map(|(path, text)| {
            Some((Path::new(path).file_stem()?.to_str()?, names_after("super::", text)))
        })
        .filter(|(name, _)| *name != "mod")
        .collect();
    loop {
        let is_leaf = |name: &&str| imports[name].iter().all(|it| !imports.contains_key(it));
        match imports.keys().copied().find(is_leaf) {
            Some(leaf) => imports.remove(leaf),
            None => return imports.keys().map(|name| format!("{folder}/{name}")).collect(),
        };
    }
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
    assert_eq!(upward_imports(&product_code()), [""; 0]);
}

#[test]
fn the_files_of_the_server_and_the_solver_import_each_other_in_no_cycle() {
    for folder in ["serve", "analysis/solve"] {
        assert_eq!(files_in_cycles(&product_code(), folder), [""; 0]);
    }
}

#[test]
fn every_way_to_a_file_passes_the_gate() {
    assert_eq!(ways_round_the_gate(&product_code()), [""; 0], "use the methods of `Access`");
}

#[test]
fn planted_faults_are_found() {
    let code = BTreeMap::from(
        [
            ("map/a.rs", "use crate::{sim, replay::Source};\nuse super::b::B;"),
            ("map/b.rs", "fn peek() { super::a::f(std::fs::read(name)) }"),
        ]
        .map(|(path, text)| (path.to_owned(), text.to_owned())),
    );
    assert_eq!(upward_imports(&code), ["map/a.rs imports replay"]);
    assert_eq!(files_in_cycles(&code, "map"), ["map/a", "map/b"]);
    assert_eq!(ways_round_the_gate(&code), ["map/b.rs uses fs::"]);
}

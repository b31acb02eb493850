use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::{Access, Error, FileKind, FolderEntry, MOST_LISTED};

const REPLAY: &str = "Replay(version: 1, seed: 1)";

/// A folder that holds `served/`, with these files in that.
fn folder_with(files: &[(&str, &str)]) -> (TempDir, Access) {
    let top = tempfile::tempdir().unwrap();
    fs::create_dir(top.path().join("served")).unwrap();
    for (name, text) in files {
        let path = top.path().join("served").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let guest = Access::read_only_in(&top.path().join("served")).unwrap();
    (top, guest)
}

fn names(access: &Access, folder: &Path) -> Vec<String> {
    access.list(folder).unwrap().entries.iter().map(FolderEntry::name).collect()
}

#[test]
fn a_guest_finds_only_replays_and_maps_that_are_in_plain_sight() {
    let (top, guest) = folder_with(&[
        ("shot.ron", REPLAY),
        ("old/hill.txt", "// a hill\r\nWater: 5\r\n..#\r\n###"),
        ("../outside.ron", REPLAY),
        ("../served.ron", REPLAY),
        (".hidden.ron", REPLAY),
        (".git/inner.ron", REPLAY),
        ("notes.txt", "# Passwords\n####"),
        ("notes.md", REPLAY),
        ("settings.ron", "(version: 1, password: \"x\")"),
        ("wallet.dat", "coins"),
    ]);
    let served = guest.starting_folder(None).unwrap();
    #[cfg(unix)]
    for (link, target) in
        [("out.ron", "../outside.ron"), ("in.ron", ".hidden.ron"), (".link.ron", "shot.ron")]
    {
        std::os::unix::fs::symlink(target, served.join(link)).unwrap();
    }
    assert_eq!(names(&guest, &served), ["shot.ron", "old/"]);
    assert_eq!(guest.complete("old/H"), ["old/hill.txt"]);
    assert_eq!(guest.find(".").unwrap().kind, FileKind::Folder);
    for name in ["shot", "shot.ron", "old", "old/hill.txt", "old/../shot", ".git/../shot"] {
        assert!(guest.find(name).is_some(), "{name}");
    }
    let absolute = served.join("shot.ron").display().to_string();
    let forbidden = "../outside .hidden .git .git/inner notes.txt notes.md settings wallet.dat";
    let links = ["out", "in", ".link", "..", "../served/shot", &absolute];
    for name in forbidden.split(' ').chain(links) {
        assert_eq!(guest.find(name), None, "{name}");
    }
    assert!(guest.open(&served.join("notes.txt")).is_err());
    assert!(guest.list(top.path()).is_err() && guest.complete("../").is_empty());
    assert_eq!(guest.parent(&served), None);
    assert_eq!(guest.parent(&served.join("old")), Some(served));
}

#[test]
fn one_served_file_hides_its_neighbours_but_may_name_its_map() {
    let (top, _) = folder_with(&[(".a.replay", REPLAY), ("b.ron", REPLAY), ("m.txt", "#")]);
    let served = top.path().join("served");
    let guest = Access::read_only_around(&served.join(".a.replay")).unwrap();
    assert_eq!(names(&guest, &guest.starting_folder(None).unwrap()), [".a.replay"]);
    assert!(guest.find("b").is_none() && guest.find("m.txt").is_none());
    assert!(guest.for_parts().is_file(&served.join("m.txt")));
    assert!(Access::read_only_around(&served.join("b.ron")).unwrap().find("m.txt").is_some());
}

#[test]
fn a_guests_error_has_the_files_name_and_place_and_none_of_its_words() {
    let (top, guest) = folder_with(&[("old/shot.ron", REPLAY)]);
    let broken = |name: &str| {
        let path = top.path().join(name);
        Error::new("unknown `SECRET`").at("a\nSECRET", 2..8).help("SECRET").in_file(path.display())
    };
    let once = guest.redact(broken("served/old/shot.ron"));
    assert_eq!(once.summary().replace('\\', "/"), "old/shot.ron:2:1: this file can't be opened");
    assert_eq!(guest.error_text(&once), once.to_string());
    assert!(!once.to_string().contains("SECRET"));
    assert_eq!(guest.redact(broken("SECRET.ron")).summary(), "this file can't be opened");
    assert!(Access::Full.error_text(&broken("a")).contains("2 | SECRET"));
}

#[test]
fn a_folder_is_listed_as_people_count_and_says_when_it_is_cut() {
    let files = ["Zed.ron", "try10.ron", "try2.ron", "Try1.ron", "a.txt", "b/c.ron"];
    let (top, _) = folder_with(&files.map(|name| (name, "")));
    let folder = top.path().join("served");
    let expected = ["Try1.ron", "try2.ron", "try10.ron", "Zed.ron", "a.txt", "b/"];
    assert_eq!(names(&Access::Full, &folder), expected);
    assert!(!Access::Full.list(&folder).unwrap().is_cut);
    assert_eq!(Access::Full.child(&folder, "ZED.RON").unwrap().name(), "Zed.ron");
    assert!(Access::Full.child(&folder, "..").is_err());

    for n in 0..MOST_LISTED {
        fs::File::create(folder.join(format!("{n}.ron"))).unwrap();
    }
    let listing = Access::Full.list(&folder).unwrap();
    assert!(listing.is_cut && listing.entries.len() == MOST_LISTED);
}

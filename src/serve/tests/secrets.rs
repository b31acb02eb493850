//! A folder full of marked secrets, and guests who try random names, keys and commands on it.

use std::fs;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::client::{Client, Session};
use super::sharing::Host;
use super::{Catalogue, Gallery, Limits, save};
use crate::document::Document;
use crate::file::Access;
use crate::replay::Source;
use crate::sim::Luck;
use crate::tui::{Headless, Start};

/// It is in the text of every secret, and in the names of those that no guest types.
const MARK: &str = "S3CRET";

#[rustfmt::skip]
const NAMES: &[&str] = &[
    ".env", "notes.md", "notes.txt", "notes", ".hidden", ".hidden.ron", ".git/inner", ".git/",
    "old/.hidden", "old/", "settings", "wallet.dat", "broken", "broken.txt", "outside", "../outside",
    "%2E%2E/outside", "old/../../outside", "..", "../", ".", "~", "/", "../host_key", "-", "S3",
    ".S3", "../S3", "S3CRE", "out", "in", "up/outside", "up/", "shot", "live", "borrows-0",
    "borrows-1", "borrows-2", "borrows-3", "borrows-4", "borrows-5",
];

/// `*` stands for a name.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    ":open *\r", ":open *\r", ":open *\r", ":open *\t\t", ":new *\r", ":ghost *\r", ":save-as *\r",
    ":export *\r", ":recover\r", ":copy\r", ":link\r", ":follow\r", ":share\r", ":start\r", "o", "o↓↓", "o↑↑\r",
    "o←←", "o/*\r", "o↓↓↓↓\r", "↓", "↓↓↓", "↓\r", "\r", "\t", "s", "?", "N", ":*",
];

/// Puts secrets in `served/` and beside it.
fn plant(top: &Path) {
    let served = top.join("served");
    let marked = format!("{MARK}.ron");
    for name in [".hidden.ron", ".git/inner.ron", "old/.hidden.ron", "../outside.ron", "notes"] {
        save(&served.join(name), MARK);
    }
    for path in [
        top.join(&marked),
        served.join(format!(".{marked}")),
        served.join(MARK).with_extension("md"),
    ] {
        save(&path, MARK);
    }
    let write = |name: &str, text: &str| fs::write(served.join(name), text).unwrap();
    for name in [".env", "notes.md", "notes.txt", "wallet.dat", &format!("{MARK}.txt"), &marked] {
        write(name, &format!("{MARK}=hunter2\n"));
    }
    write("settings.ron", &format!("(version: 1, {MARK}: true)"));
    write("broken.ron", &format!("Replay(version: 1, {MARK}: 1) // {MARK}"));
    write("broken.txt", &format!("..##\n{MARK}\n"));

    // A replay whose map is forbidden doesn't open, so its title is a secret too.
    write("../land.txt", "....\n####\n");
    write(".land.txt", "....\n####\n");
    let absolute = top.join("land.txt").display().to_string();
    let maps = ["../land.txt", ".land.txt", &absolute, ".env", "notes.txt", "broken.txt"];
    for (number, map) in maps.into_iter().enumerate() {
        let text =
            format!("Replay(version: 1, title: {MARK:?}, map: {map:?}, seed: 1, inputs: [])");
        write(&format!("borrows-{number}.ron"), &text);
    }
    #[cfg(unix)]
    for (link, target) in [("out.ron", "../outside.ron"), ("in.ron", ".hidden.ron"), ("up", "..")] {
        std::os::unix::fs::symlink(target, served.join(link)).unwrap();
    }
}

/// What has reached a guest that should not have.
fn leak_in(received: &str, top: &Path) -> Option<String> {
    let copies = received.split("\x1b]52;c;").skip(1).filter_map(|rest| rest.split('\x07').next());
    let copies = copies.filter_map(|digits| BASE64_STANDARD.decode(digits).ok());
    let text =
        received.to_owned() + &String::from_utf8_lossy(&copies.flatten().collect::<Vec<_>>());
    let own_folder = top.file_name().unwrap().to_str().unwrap();
    let at = [MARK, own_folder].into_iter().find_map(|secret| text.find(secret))?;
    Some(text[text.floor_char_boundary(at.saturating_sub(80))..].chars().take(200).collect())
}

fn random_keys(luck: &mut Luck) -> String {
    let mut pick = |from: &[&'static str]| from[luck.between(0, from.len() as i64 - 1) as usize];
    pick(KEYS).replace('*', pick(NAMES))
}

fn leak_by_name(client: &Client, top: &Path) -> Option<String> {
    let absolute = top.join("outside.ron").display().to_string();
    NAMES.iter().copied().chain(["", &absolute]).find_map(|name| {
        let ended = client.run(name);
        // A guest may be told their own words back.
        let echo = super::super::log::quoted(name);
        leak_in(&(ended.stdout + &ended.stderr).replace(&echo, ""), top)
    })
}

/// Waits until the screen has settled, or has been moving for a while.
fn settle(session: &Session) {
    let deadline = Instant::now() + Duration::from_millis(150);
    let mut received = 0;
    while received != session.seen().bytes.len() && Instant::now() < deadline {
        received = session.seen().bytes.len();
        thread::sleep(Duration::from_millis(40));
    }
}

fn leak_by_keys(client: &Client, top: &Path, seed: u64) -> Option<String> {
    let mut luck = Luck::new(seed, 0);
    let session = client.watch(160, 50, "");
    session.sees(" ");
    for _ in 0..25 {
        let keys = random_keys(&mut luck);
        let keys = keys.replace('↑', "\x1b[A").replace('↓', "\x1b[B").replace('←', "\x1b[D");
        // A visit that these keys have ended has nothing more to show.
        if !session.try_keys(&keys) {
            break;
        }
        settle(&session);
        let on_screen = leak_in(&session.seen().text, top);
        if on_screen.is_some() {
            return on_screen;
        }
        if luck.between(0, 2) > 0 {
            session.try_keys("\x1b");
            thread::sleep(Duration::from_millis(60));
        }
    }
    leak_in(&String::from_utf8_lossy(&session.seen().bytes), top)
}

fn leak_from(gallery: &Gallery) -> Option<String> {
    let top = gallery.folder.path();
    let address = gallery.server.address;
    thread::scope(|scope| {
        let guests = [1, 2, 3, 4]
            .map(|seed| scope.spawn(move || leak_by_keys(&Client::enter(address), top, seed)));
        let by_name = leak_by_name(&Client::enter(address), top);
        guests.into_iter().filter_map(|guest| guest.join().unwrap()).chain(by_name).next()
    })
}

#[test]
fn no_secret_reaches_a_visitor_of_a_folder_and_the_log_has_the_detail() {
    let gallery = Gallery::with(|top, _| plant(top));
    assert_eq!(leak_from(&gallery), None);
    assert!(gallery.logs(&format!("`{MARK}`")).contains("could not open"));
}

#[test]
fn no_secret_reaches_a_visitor_of_one_replay() {
    let gallery = Gallery::with(|top, options| {
        plant(top);
        let source = Source::of_file(&top.join("served/shot.ron"));
        options.catalogue = Catalogue::of_one(source).unwrap();
    });
    assert_eq!(leak_from(&gallery), None);
}

#[test]
fn no_secret_reaches_a_hosts_follower() {
    let (_host, gallery) = Host::sharing(Limits::default());
    plant(gallery.folder.path());
    assert_eq!(leak_from(&gallery), None);
}

#[test]
fn no_secret_reaches_a_read_only_viewer() {
    let top = tempfile::tempdir().unwrap();
    let served = top.path().join("served");
    save(&served.join("shot.ron"), "A served shot");
    plant(top.path());
    let access = Access::read_only_in(&served).unwrap();
    let document = Document::open(&Source::of_file(&served.join("shot.ron")), &access).unwrap();
    let start = Start { access, paused: true, drafts: None, ..Start::new(document) };
    let mut viewer = Headless::start(start, 160, 50);

    let mut luck = Luck::new(5, 0);
    let every_name = NAMES.iter().map(|name| format!(":open {name}\r"));
    for keys in every_name.chain((0..100).map(|_| random_keys(&mut luck))) {
        viewer.keys(&keys.replace('\r', "\n")).when_idle();
        let screen: String = viewer.buffer().content.iter().map(|cell| cell.symbol()).collect();
        assert_eq!(leak_in(&screen, top.path()), None, "after {keys:?}");
        viewer.keys("\x1b");
    }
}

#[test]
fn a_gate_that_is_set_one_folder_too_high_is_found_out() {
    let gallery = Gallery::with(|top, options| {
        plant(top);
        options.catalogue = Catalogue::of_folder(top).unwrap();
    });
    let top = gallery.folder.path();
    assert!(leak_by_name(&gallery.client(), top).is_some());
    assert!(leak_by_keys(&gallery.client(), top, 1).is_some());
}

//! A visitor's budget, and the server's total.

use std::thread;
use std::time::{Duration, Instant};

use super::client::PATIENCE;
use super::{Gallery, Limits, save};

#[test]
fn a_replay_is_refused_while_others_fill_the_server_and_opens_once_they_have_gone() {
    let mut limits = Limits::default();
    limits.memory.replays = 1;
    let gallery = Gallery::within(limits);
    save(&gallery.path("served/other.ron"), "Another");
    let client = gallery.client();
    let first = client.watch(80, 24, "shot 5");
    first.sees("frame 5/");

    let refused = client.run("other");
    assert!(
        refused.stderr.contains("other.ron: the server has too much open"),
        "{}",
        refused.stderr
    );
    assert_eq!([client.run("shot").status, client.run("tour").status], [Some(0); 2]);
    first.keys(".").sees("frame 6/").keys("q").ended();
    // The visitor's jobs may outlast the visit by a moment.
    let deadline = Instant::now() + PATIENCE;
    while client.run("other").status != Some(0) {
        assert!(Instant::now() < deadline);
        thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_download_is_refused_while_others_fill_their_budget() {
    let gallery = Gallery::new();
    let downloads = &gallery.server.site.downloads;
    let others = downloads.charge(downloads.limit());
    assert!(gallery.client().run("shot").stderr.contains("busy with other downloads"));
    drop(others);
    assert_eq!(gallery.client().run("shot").status, Some(0));
}

#[test]
fn a_visitor_past_their_budget_is_told_and_still_gets_every_frame() {
    let mut limits = Limits::default();
    limits.memory.visitor_snapshots = 10_000;
    let gallery = Gallery::within(limits);
    let client = gallery.client();
    let editor = client.watch(100, 30, "tour 900");
    let bystander = client.watch(100, 30, "tour 900");
    editor.sees("frame 900/").keys(":seed 5\r").sees("jumps take longer");
    editor.keys("g700\r").sees("frame 700/");
    bystander.sees("frame 900/").keys(".").sees("frame 901/");
    assert!(!String::from_utf8_lossy(&bystander.seen().bytes).contains("longer"));
}

//! Following a host.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::client::PATIENCE;
use super::{Catalogue, Gallery, Limits, copied_by, parsed};
use crate::document::Document;
use crate::file::Access;
use crate::replay::Source;
use crate::timeline::Address;
use crate::tui::term::{self, Inbox, Profile, Remote, Transport};
use crate::tui::viewer::Viewer;
use crate::tui::{Broadcast, Start};

/// A viewer in its own loop, on an emulated terminal.
pub struct Host {
    remote: Remote,
    screen: Arc<Mutex<vt100::Parser>>,
}

impl Transport for Host {
    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.screen.lock().unwrap().process(bytes);
        let questions = bytes.windows(4).filter(|it| it == b"\x1b[6n");
        questions.for_each(|_| self.remote.input(b"\x1b[2;2R"));
        Ok(())
    }

    fn size(&self) -> (u16, u16) {
        (120, 30)
    }
}

impl Host {
    /// Paused on frame 100 of `served/shot.ron`.
    pub fn sharing(limits: Limits) -> (Self, Gallery) {
        let broadcast = Broadcast::default();
        let gallery = Gallery::with(|_, options| {
            options.catalogue = Catalogue::of_host(broadcast.clone());
            options.limits = limits;
        });
        let source = Source::of_file(&gallery.path("served/shot.ron"));
        let inbox = Inbox::default();
        let hosting = gallery.server.hosting(broadcast);
        let host = Self {
            remote: inbox.remote(),
            screen: Arc::new(vt100::Parser::new(30, 120, 0).into()),
        };
        let mut terminal = Self { remote: inbox.remote(), screen: Arc::clone(&host.screen) };
        thread::spawn(move || {
            let start = Start {
                frame: Some(Address::Frame(100)),
                paused: true,
                drafts: None,
                hosting: Some(hosting),
                ..Start::new(Document::open(&source, &Access::Full).unwrap())
            };
            let profile = Profile::detect(|_| None);
            let window = term::window(terminal.size());
            let mut viewer = Viewer::new(start, profile.glyphs, window, Instant::now());
            term::run_over(&mut terminal, inbox, &mut viewer, profile);
        });
        host.sees("frame 100/").sees("Nobody is watching yet").keys("\x1b");
        let deadline = Instant::now() + PATIENCE;
        while host.screen.lock().unwrap().screen().contents().contains("Nobody is watching yet") {
            assert!(Instant::now() < deadline, "the card never closed");
            thread::yield_now();
        }
        (host, gallery)
    }

    fn keys(&self, keys: &str) -> &Self {
        self.remote.input(keys.as_bytes());
        self
    }

    #[track_caller]
    fn sees(&self, text: &str) -> &Self {
        let deadline = Instant::now() + PATIENCE;
        let screen = || self.screen.lock().unwrap().screen().contents();
        while !screen().contains(text) {
            assert!(Instant::now() < deadline, "the host never saw {text} in\n{}", screen());
            thread::sleep(Duration::from_millis(5));
        }
        self
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.remote.end(0);
    }
}

#[test]
fn visitors_follow_the_host_and_one_goes_off_alone_and_comes_back() {
    let (host, gallery) = Host::sharing(Limits::default());
    let client = gallery.client();
    let ann = client.watch(120, 30, "");
    let bob = client.watch(70, 20, "");
    ann.sees("A served shot").sees("frame 100/");
    host.sees("2 watching").keys(".");
    ann.sees("frame 101/");
    bob.sees("frame 101/");

    ann.keys(",,").sees("frame 99/");
    host.sees("frame 101/").keys("g134\r:title Renamed\r");
    bob.sees("frame 134/").sees("Renamed");
    ann.sees("Renamed").sees("host at 134").sees("frame 99/").keys(":follow\r").sees("frame 134/");
    host.keys(":open tour\rn");
    ann.until("the tour", |seen| !seen.text.contains("Renamed")).frame().unwrap();
    bob.keys("q");
    host.sees("1 watching");
}

#[test]
fn the_hosts_prompts_and_paths_are_never_sent() {
    let (host, gallery) = Host::sharing(Limits::default());
    let client = gallery.client();
    let visitor = client.watch(200, 50, "");
    visitor.sees("frame 100/");
    let saved = gallery.path("served/copy.ron");
    host.keys(":title Unsent").sees("Unsent").keys(&format!("\x15save-as {}\r", saved.display()));
    host.sees("Saved").keys(".");
    visitor.sees("frame 101/").keys("o").sees("Things to do");

    let folder = gallery.folder.path().file_name().map(Path::new).unwrap().display().to_string();
    let download = client.run("live").stdout;
    assert_eq!(parsed(&download).title, "A served shot");
    for sent in [String::from_utf8_lossy(&visitor.seen().bytes).into(), download] {
        assert!(!sent.contains("Unsent") && !sent.contains(&folder) && !sent.contains("copy.ron"));
    }
    assert!(client.run("").stdout.starts_with("live\ntour\n"));
    assert_eq!(client.run("shot").status, Some(1));
}

#[test]
fn a_follower_cannot_watch_the_host_until_the_hosts_puzzle_is_finished() {
    let (host, gallery) = Host::sharing(Limits::default());
    let client = gallery.client();
    let pupil = client.watch(120, 30, "");
    pupil.sees("following");
    host.keys(":open learn-01-first-sheep\r").sees("Kill Boggy").keys("S\r").sees("sheep sets off");
    pupil.sees("your tries are seen").keys(" p").sees("sets it off").keys("g100\r ");
    host.sees("guest: 1 try so far");
    pupil.keys(":follow\r").sees("once this puzzle is solved").keys("\x1b").sees("Menu :");
    // Going elsewhere and coming back doesn't start the count again.
    pupil.keys(":open tour\r").sees("host in").keys(":follow\r").sees("releases the sheep");
    let latecomer = client.watch(120, 30, "live 100");
    latecomer.sees("Kill Boggy");
    for visitor in [&pupil, &latecomer] {
        assert!(!String::from_utf8_lossy(&visitor.seen().bytes).contains("won't"));
    }

    let download = parsed(&client.run("live").stdout);
    let captions: Vec<_> = download.marks.iter().map(|mark| &mark.text[..]).collect();
    assert!(download.inputs.is_empty() && download.tries.is_empty());
    assert!(matches!(captions[..], [.., task] if task.contains("Kill Boggy")));
    assert!(!captions.concat().contains("won't"));

    pupil.keys("s").sees("once it is solved or shown").keys("S");
    gallery.logs(r#"user "guest" gave up "A first sheep" after 1 try"#);
    host.sees("guest: gave up");
    pupil.keys(":follow\r").sees("following");
}

#[test]
fn a_host_who_leaves_the_results_is_back_at_the_start_of_the_puzzle() {
    let (host, gallery) = Host::sharing(Limits::default());
    let client = gallery.client();
    let pupil = client.watch(120, 30, "");
    host.keys(":open learn-01-first-sheep\r").sees("Kill Boggy");
    pupil.sees("your tries are seen").keys(" p").sees("sets it off").keys("g100\r ");
    host.sees("guest: 1 try so far").keys(":class\r").sees("CLASS");
    host.keys("g90\r").sees("frame 90/").keys("\x1b").sees("PUZZLE").sees("frame 50 ");
}

#[test]
fn a_link_opens_the_hosts_replay_on_that_frame() {
    let (host, gallery) = Host::sharing(Limits::default());
    let client = gallery.client();
    let port = gallery.server.address.port();
    let line = format!("ssh -p {port} -t 127.0.0.1 live 100");
    assert_eq!(copied_by(client.watch(100, 30, "").sees("frame 100/"), ":link\r"), line);
    host.keys(":link\r").sees(&line).keys("g5\r").sees("frame 5/");
    client.watch(100, 30, "live 100").sees("host at 5").sees("frame 100/");
}

#[test]
fn someone_who_watches_a_busy_host_is_not_idle() {
    let idle = Duration::from_secs(3);
    let (host, gallery) = Host::sharing(Limits { idle, ..Limits::default() });
    let client = gallery.client();
    let visitor = client.watch(80, 24, "");
    let until = Instant::now() + idle + idle / 3;
    while Instant::now() < until {
        host.keys(".").sees("frame 101/").keys(",").sees("frame 100/");
    }
    host.keys("g7\r");
    assert!(visitor.sees("frame 7/").ended().restored.unwrap().contains("idle for 3s"));
}

//! What a visitor can't do, and every limit.

use std::io::Read;
use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::task::Wake;
use std::time::{Duration, Instant};

use russh::Preferred;
use russh::client::Config;
use russh::keys::key::safe_rng;
use russh::keys::{Algorithm, PrivateKey};

use super::client::{Client, PATIENCE, Session, wait};
use super::{Admission, Catalogue, Gallery, Limits, Options, Server, save};
use crate::document;
use crate::serve::AuthorizedKeys;
use crate::tui::Broadcast;

const MOMENT: Duration = Duration::from_millis(300);

#[test]
fn only_authorized_keys_come_in_and_a_file_that_breaks_shuts_the_door() {
    let [friend, stranger] =
        [(); 2].map(|()| PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519).unwrap());
    let gallery = Gallery::with(|folder, options| {
        std::fs::write(folder.join("keys"), friend.public_key().to_openssh().unwrap()).unwrap();
        options.admission = Admission::Keys(AuthorizedKeys::open(folder.join("keys")).unwrap());
    });
    let connect = || Client::connect(gallery.server.address, Config::default());
    let mut client = connect();
    assert!(!client.log_in("ann", None) && !client.log_in("ann", Some(&stranger)));
    assert!(client.log_in("ann", Some(&friend)));
    assert_eq!(client.run("shot").status, Some(0));
    gallery.logs(r#"user "ann" with the key SHA256:"#);

    assert!(!wait(connect().handle.authenticate_password("bob", "")).unwrap().success());
    assert!(!connect().log_in("bob", Some(&stranger)));
    gallery.logs("is not authorized");
    std::fs::remove_file(gallery.path("keys")).unwrap();
    assert!(!connect().log_in("ann", Some(&friend)) && !connect().log_in("ann", None));
    gallery.logs("keys: ");
}

#[test]
fn a_missing_key_file_or_a_port_in_use_is_an_error() {
    let gallery = Gallery::new();
    let refusal = |port| {
        let options = Options {
            host: "127.0.0.1".into(),
            port,
            catalogue: Catalogue::bundled(),
            host_key: Some(gallery.path("host_key")),
            admission: Admission::Anyone,
            limits: Limits::default(),
        };
        Server::start(options, drop).err().unwrap().summary()
    };
    assert!(
        AuthorizedKeys::open(gallery.path("absent")).err().unwrap().summary().contains("absent: ")
    );
    assert!(refusal(gallery.server.address.port()).starts_with("can't listen on 127.0.0.1"));
}

#[test]
fn an_address_beyond_loopback_with_no_keys_is_warned_of() {
    let mut gallery = Gallery::new();
    let warns = |server: &Server| server.greeting().join("\n").contains("anyone who can reach");
    assert!(!warns(&gallery.server));
    gallery.server.address.set_ip([0; 4].into());
    assert!(warns(&gallery.server));
}

#[test]
fn nothing_is_forwarded_and_a_channel_starts_one_thing() {
    let gallery = Gallery::new();
    let client = gallery.client();
    let port = gallery.server.address.port().into();
    assert!(wait(client.handle.tcpip_forward("127.0.0.1", 0)).is_err());
    let tunnel = client.handle.channel_open_direct_tcpip("127.0.0.1", port, "127.0.0.1", 0);
    assert!(wait(tunnel).is_err());

    let session = Session::of(client.channel(), Some((80, 24)));
    wait(async {
        let channel = &session.channel;
        channel.request_subsystem(true, "sftp").await?;
        channel.agent_forward(true).await?;
        channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0).await?;
        channel.set_env(true, "HOME", "elsewhere").await?;
        channel.request_pty(true, "xterm", 80, 24, 0, 0, &[]).await?;
        channel.exec(true, "shot 5").await?;
        channel.request_shell(true).await
    })
    .unwrap();
    let replies = session.until("every reply", |seen| seen.replies.len() == 7).replies.clone();
    assert_eq!(replies, [false, false, false, false, true, true, false]);
    session.sees("frame 5/").keys("\x1a").sees("can't be suspended");
}

#[test]
fn nothing_outside_the_folder_is_reached_by_a_name_a_link_or_a_map_path() {
    let gallery = Gallery::new();
    let outside = gallery.path("outside.ron");
    save(&outside, "Private");
    save(&gallery.path("served/.hidden.ron"), "Private");
    std::fs::write(gallery.path("served/notes"), "Private").unwrap();
    std::fs::write(gallery.path("map.txt"), "....\n####\n").unwrap();
    let borrower = r#"Replay(version: 1, map: "../map.txt", seed: 1, inputs: [])"#;
    std::fs::write(gallery.path("served/borrower.ron"), borrower).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, gallery.path("served/link.ron")).unwrap();
        std::os::unix::fs::symlink(".", gallery.path("served/circle")).unwrap();
    }

    let client = gallery.client();
    let absolute = outside.display().to_string();
    for name in ["../outside", "%2E%2E/outside", &absolute, "link", ".hidden", "notes", "-"] {
        let ended = client.run(name);
        assert!(ended.stderr.contains("there is no replay") && ended.stdout.is_empty(), "{name}");
    }
    let refusal = client.run("borrower").stderr;
    assert!(refusal.starts_with("error: borrower.ron:1:"), "{refusal}");
    assert!(refusal.contains("no such file in the read-only folder"), "{refusal}");
    assert!(client.run("").stdout.starts_with("borrower\nshot\ntour\n"));

    let visitor = client.watch(200, 30, "shot 5");
    visitor.sees("frame 5/").keys(&format!(":open {absolute}\r")).sees("no such file");
    assert!(!visitor.keys("\x03\x03").seen().text.contains("Private"));
}

#[test]
fn a_visitors_words_reach_the_log_only_as_text() {
    let gallery = Gallery::new();
    let mut client = Client::connect(gallery.server.address, Config::default());
    assert!(client.log_in(&format!("a\"\n\x1b[2J{}", "n".repeat(5000)), None));
    let channel = client.channel();
    wait(channel.request_pty(false, "x\r\x07", 80, 24, 0, 0, &[])).unwrap();
    wait(channel.exec(false, "b\n\x1b]0;title\x07")).unwrap();
    assert!(!Session::of(channel, None).ended().stdout.contains('\x1b'));
    for line in [gallery.logs(r#"user "a\"\n"#), gallery.logs("left after")] {
        assert!(!line.contains(char::is_control) && line.len() < 400, "{line:?}");
    }
}

#[test]
fn visitors_are_limited_in_all_and_from_one_address_and_a_seat_comes_free() {
    for (limits, expected) in [
        (Limits { visitors: 1, ..Limits::default() }, "is full: the limit is 1 visitor;"),
        (Limits { from_loopback: 1, ..Limits::default() }, "is 1 visitor from one address"),
    ] {
        let gallery = Gallery::within(limits);
        let first = gallery.client();
        let second = gallery.client();
        let first = first.watch(80, 24, "shot 5");
        first.sees("frame 5/");
        let refused = second.run("shot");
        assert!(refused.status == Some(1) && refused.stderr.contains(expected), "{expected}");
        gallery.logs(expected);
        first.keys("q").ended();
        assert_eq!(second.run("shot").status, Some(0));
    }
}

#[test]
fn connections_that_never_log_in_are_limited() {
    let gallery =
        Gallery::within(Limits { visitors: 1, spare_connections: 1, ..Limits::default() });
    let _waiting = [(); 2].map(|()| Client::connect(gallery.server.address, Config::default()));
    assert!(heard_to_the_end(&gallery).contains("the limit is 2 connections"));
    gallery.logs("was turned away");
}

fn heard_to_the_end(gallery: &Gallery) -> String {
    let mut socket = TcpStream::connect(gallery.server.address).unwrap();
    let mut heard = "".into();
    socket.set_read_timeout(Some(PATIENCE)).unwrap();
    socket.read_to_string(&mut heard).unwrap();
    heard
}

#[test]
fn channels_are_limited_at_a_time_and_in_all() {
    let gallery = Gallery::within(Limits { channels: 2, channels_ever: 3, ..Limits::default() });
    let client = gallery.client();
    let is_refused = || wait(client.handle.channel_open_session()).is_err();
    let [first, second] = [client.channel(), client.channel()];
    assert!(is_refused());
    wait(first.close()).and(wait(second.close())).unwrap();
    assert_eq!(client.run("shot").status, Some(0));
    assert!(is_refused());
}

#[test]
fn a_client_that_does_not_log_in_is_hung_up_on() {
    let gallery = Gallery::within(Limits { login: Duration::from_secs(3), ..Limits::default() });
    let client = Client::connect(gallery.server.address, Config::default());
    assert!(heard_to_the_end(&gallery).starts_with("SSH-2.0-"));
    let _ = wait(client.handle);
    let farewell = client.farewell.lock().unwrap().clone();
    assert_eq!(farewell.unwrap(), "the limit is 3s to log in and ask for a replay");
}

#[test]
fn an_idle_visitor_is_shown_out_even_while_a_replay_plays() {
    let gallery = Gallery::within(Limits { idle: MOMENT, ..Limits::default() });
    let client = gallery.client();
    let ended = client.watch(80, 24, "tour").ended();
    assert_eq!(ended.status, Some(1));
    assert_eq!(ended.restored.unwrap(), "The visit is over: idle for 300ms.");
}

#[test]
fn a_window_is_cut_down_to_the_limit() {
    let gallery = Gallery::within(Limits { window: (90, 25), ..Limits::default() });
    let client = gallery.client();
    let visitor = Session::of(client.ask(Some((u32::MAX, 70_000)), "shot 5"), Some((200, 60)));
    visitor.sees("The limit for a visitor's window is 90x25.");
    let text = visitor.seen().text.clone();
    assert!(text.lines().count() == 25 && text.lines().all(|line| line.chars().count() <= 90));
}

#[test]
fn a_visitor_who_stops_reading_is_dropped_and_holds_nobody_up() {
    let gallery = Gallery::within(Limits { stall: MOMENT, ..Limits::default() });
    let stalled = Client::enter_narrowly(gallery.server.address);
    let other = gallery.client();
    let _unread = stalled.ask(Some((200, 50)), "tour");
    let other = other.watch(80, 24, "shot 5");
    other.sees("frame 5/");
    gallery.logs("nothing was read for 300ms");
    other.keys(".").sees("frame 6/");
}

#[test]
fn a_huge_paste_is_slowed_down_and_cut_short_and_never_runs_as_keys() {
    let gallery = Gallery::new();
    let client = gallery.client();
    let visitor = client.watch(100, 30, "shot 5");
    visitor.sees("frame 5/").keys(&format!("m\x1b[200~{}\x1b[201~\r", "q".repeat(2 << 20)));
    let marks = super::parsed(&super::copied_by(&visitor, ":copy\r")).marks;
    let mark = marks.iter().find(|mark| mark.frame == 5).unwrap();
    assert_eq!(mark.text, "q".repeat(4096));
}

#[test]
fn a_flood_of_keys_that_the_viewer_cannot_take_ends_that_visit() {
    let gallery = Gallery::within(Limits { flood: Duration::ZERO, ..Limits::default() });
    let flooder = gallery.client();
    let other = gallery.client();
    let flooder = flooder.watch(80, 24, "shot 5");
    let other = other.watch(80, 24, "shot 5");
    let keys = "i".repeat(1 << 20);
    let deadline = Instant::now() + PATIENCE;
    flooder.sees("frame 5/");
    while !gallery.log.try_iter().any(|line| line.contains("keys came far faster")) {
        let sending = flooder.channel.data_bytes(keys.clone());
        let _ = wait(async { tokio::time::timeout(MOMENT, sending).await });
        assert!(Instant::now() < deadline);
    }
    assert_eq!(flooder.ended().status, Some(1));
    other.sees("frame 5/").keys(".").sees("frame 6/");
}

#[test]
fn a_visitors_inputs_tries_and_undo_are_limited() {
    let inputs = 2 * super::skunk_reversal().inputs.len();
    for (document, keys, expected) in [
        (
            document::DocumentLimits { tries: 2, ..Default::default() },
            ":keep a\r:keep b\r",
            "most 2 tries",
        ),
        (
            document::DocumentLimits { inputs, ..Default::default() },
            ":keep a\r:keep b\r",
            "can hold at most",
        ),
        (
            document::DocumentLimits { undo_bytes: 0, ..Default::default() },
            ":seed 1\r:seed 2\ruu",
            "othing",
        ),
    ] {
        let gallery = Gallery::within(Limits { document, ..Limits::default() });
        gallery.client().watch(100, 30, "shot 5").sees("frame 5/").keys(keys).sees(expected);
    }
}

#[test]
fn a_panic_ends_one_visit() {
    struct Faulty(AtomicBool);
    impl Wake for Faulty {
        fn wake(self: Arc<Self>) {
            assert!(!self.0.swap(false, Relaxed), "a planted fault");
        }
    }
    let host = Broadcast::default();
    let fault = Arc::new(Faulty(false.into()));
    host.wake_host_with(Arc::clone(&fault).into());
    let gallery = Gallery::with(|_, options| options.catalogue = Catalogue::of_host(host));
    let client = gallery.client();
    let lucky = client.watch(80, 24, "tour 5");
    lucky.sees("frame 5/");
    fault.0.store(true, Relaxed);
    let unlucky = client.watch(80, 24, "tour 5").ended();
    assert!(unlucky.status == Some(101) && unlucky.restored.unwrap().contains("has a bug"));
    gallery.logs("has a bug");
    lucky.keys(".").sees("frame 6/");
}

fn new_key() -> PrivateKey {
    PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519).unwrap()
}

fn gallery_for(options_and_key: &str, limits: Limits) -> Gallery {
    Gallery::with(|folder, options| {
        std::fs::write(folder.join("keys"), options_and_key).unwrap();
        options.admission = Admission::Keys(AuthorizedKeys::open(folder.join("keys")).unwrap());
        options.limits = limits;
    })
}

#[test]
fn a_client_with_too_many_keys_is_told_the_limit() {
    let friend = new_key();
    let gallery = gallery_for(&friend.public_key().to_openssh().unwrap(), Limits::default());
    let after_strangers = |strangers| {
        let mut client = Client::connect(gallery.server.address, Config::default());
        assert!((0..strangers).all(|_| !client.log_in("ann", Some(&new_key()))));
        client
    };
    assert!(after_strangers(19).log_in("ann", Some(&friend)));
    let client = after_strangers(20);
    let _ = wait(client.handle);
    assert!(client.farewell.lock().unwrap().as_ref().unwrap().contains("is 20 refused keys"));
    gallery.logs("is 20 refused keys");
}

#[test]
fn a_key_that_may_have_no_terminal_gets_none() {
    let key = new_key();
    let line = format!("pty,restrict {}", key.public_key().to_openssh().unwrap());
    let gallery = gallery_for(&line, Limits::default());
    let mut client = Client::connect(gallery.server.address, Config::default());
    assert!(client.log_in("ann", Some(&key)));
    assert!(client.watch(80, 24, "").ended().stdout.starts_with("shot\ntour\n"));
}

#[test]
fn a_failed_handshake_is_logged_with_its_cause() {
    let gallery = Gallery::new();
    let only_zlib = [russh::compression::ZLIB];
    let preferred = Preferred { compression: only_zlib.to_vec().into(), ..Preferred::DEFAULT };
    assert!(!Client::can_connect(
        gallery.server.address,
        Config { preferred, ..Config::default() }
    ));
    gallery.logs("no Compression algorithm in common; it offers \"zlib\"");
}

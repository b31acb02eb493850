//! What a visitor can do.

use std::sync::Arc;

use super::client::{Session, wait};
use super::{Catalogue, Gallery, copied_by, parsed, save, skunk_reversal};
use crate::replay::Source;
use crate::serve::catalogue::VisitorsPick;

#[test]
fn each_visitor_has_a_viewer_of_their_own_and_gets_the_terminal_back() {
    let gallery = Gallery::new();
    let ann = gallery.client();
    let bob = gallery.client();
    let ann = ann.watch(100, 30, "shot 134");
    let bob = bob.watch(60, 20, "shot.ron 0:01.00");
    ann.sees("A served shot").sees("frame 134/").keys(",").sees("frame 133/");
    bob.sees("frame 50/").keys(".").sees("frame 51/");

    let rows = |session: &Session, rows| {
        drop(session.until("that height", |seen| seen.text.lines().count() == rows));
    };
    rows(&bob, 20);
    rows(bob.resize(120, 40), 40);
    wait(bob.channel.window_change(0, 0, 0, 0)).unwrap();
    rows(bob.keys(".").sees("frame 52/"), 40);
    rows(ann.sees("frame 133/"), 30);

    let ended = ann.keys("q").ended();
    assert_eq!((ended.status, ended.had_eof, ended.restored), (Some(0), true, Some("".into())));
    assert!(gallery.logs("arrived").contains(r#"user "guest", "#));
    assert!(gallery.logs("left after").ends_with(": quit"));
    wait(bob.channel.close()).unwrap();
    gallery.logs(": hung up");
}

#[test]
fn glyphs_and_colours_follow_the_visitors_own_variables() {
    let gallery = Gallery::new();
    let client = gallery.client();
    let drawn = |variables: &[(&str, &str)]| {
        let channel = client.channel();
        wait(channel.request_pty(false, "xterm-256color", 80, 24, 0, 0, &[])).unwrap();
        variables.iter().for_each(|it| wait(channel.set_env(false, it.0, it.1)).unwrap());
        wait(channel.exec(false, "shot 134")).unwrap();
        let output = Session::of(channel, Some((80, 24))).sees("frame 134/").keys("q").ended();
        (!output.stdout.is_ascii(), output.stdout.contains("38;5;"))
    };
    assert_eq!(drawn(&[]), (true, true));
    assert_eq!(drawn(&[("LANG", "de_DE.ISO-8859-1"), ("NO_COLOR", "1")]), (false, false));
}

#[test]
fn a_new_file_is_listed_and_a_changed_one_is_read_again() {
    let gallery = Gallery::new();
    let client = gallery.client();
    assert_eq!(parsed(&client.run("shot").stdout).title, "A served shot");
    save(&gallery.path("served/shot.ron"), "Changed");
    save(&gallery.path("served/old/take 2.ron"), "Deeper");
    save(&gallery.path("served/tour.ron"), "Not the tour");
    save(&gallery.path("served/.hidden/take.ron"), "Hidden");

    let names = client.run("").stdout;
    assert!(names.starts_with("old/take 2\nshot\ntour\nbundled:tour\n"), "{names}");
    let titles: Vec<_> = names.lines().map(|name| parsed(&client.run(name).stdout).title).collect();
    assert_eq!(titles[..3], ["Deeper", "Changed", "Not the tour"]);
    assert!(titles.contains(&skunk_reversal().title) && titles[3] != titles[2]);
    client.watch(100, 30, "").sees("shot.ron").sees("old/").sees("Things to do");
}

#[test]
fn the_link_is_a_line_that_opens_the_same_frame() {
    let gallery = Gallery::new();
    save(&gallery.path("served/old/it's 2.ron"), "Deeper");
    let client = gallery.client();
    let line = copied_by(client.watch(100, 30, "old/it's 2 77").sees("frame 77/"), ":link\r");
    let start = format!("ssh -p {} -t 127.0.0.1 ", gallery.server.address.port());
    let command = line.strip_prefix(&start).unwrap();
    assert_eq!(command, "old/it%27s%202 77");
    client.watch(100, 30, command).sees("Deeper").sees("frame 77/");
}

#[test]
fn the_link_says_what_it_leaves_out_and_there_is_none_to_a_drill() {
    let gallery = Gallery::new();
    let client = gallery.client();
    let visitor = client.watch(100, 30, "shot 10");
    visitor.sees("frame 10/").keys(":seed 99\r:link\r").sees("Copied (without your changes): ssh");
    visitor.keys("u:drill predict\r").sees("round 1").keys(":link\r").sees("have this scene");
}

/// The name in the line that downloads a visitor's work, once that is on their screen.
fn name_of_work(visitor: &Session) -> String {
    let screen = visitor.sees("Download your work").sees(".ron").seen().text.clone();
    let name = screen.split_whitespace().find(|word| word.starts_with("work-"));
    name.unwrap().into()
}

#[test]
fn only_a_finished_download_saves_a_visitors_work() {
    let gallery = Gallery::new();
    let client = gallery.client();
    let visitor = client.watch(100, 30, "shot 10");
    visitor.sees("frame 10/").keys(":seed 99\r");
    assert_eq!(parsed(&copied_by(&visitor, ":copy\r")).seed, 99);
    visitor.keys("q").sees("Download them first?").keys("y").sees("Not downloaded yet");
    let name = name_of_work(&visitor);
    assert_eq!(parsed(&client.run(&name).stdout).seed, 99);
    visitor.sees("It has been downloaded").keys("\x1b");
    drop(visitor.until("no card", |seen| !seen.text.contains("Download your work")));
    assert!(!visitor.seen().text.contains("unsaved"));

    visitor.keys(":seed 100\r").sees("unsaved").keys("qy");
    assert_eq!(name_of_work(&visitor), name);
    let ended = visitor.keys("\r").ended();
    assert!(ended.stdout.contains(&format!(" -T 127.0.0.1 {name} > {name:.9}.ron")));
    assert_eq!(parsed(&client.run(&name).stdout).seed, 100);
    assert!(!client.run("").stdout.contains(&name));
    assert!(client.run("work-aaaaaaaaaa").stderr.contains("no such work"));
}

#[test]
fn work_can_be_downloaded_after_a_hang_up_or_an_idle_visit() {
    let gallery = Gallery::new();
    let client = gallery.client();
    let visitor = client.watch(100, 30, "shot 10");
    let name = name_of_work(visitor.sees("frame 10/").keys("s"));
    visitor.keys("\x1b");
    drop(visitor.until("no card", |seen| !seen.text.contains("Download your work")));
    visitor.keys(":seed 99\r").sees("unsaved");
    wait(visitor.channel.close()).unwrap();
    gallery.logs("hung up");
    assert_eq!(parsed(&client.run(&name).stdout).seed, 99);

    let idle = std::time::Duration::from_secs(2);
    let gallery = Gallery::within(super::Limits { idle, ..Default::default() });
    let client = gallery.client();
    let last_words = client.watch(100, 30, "shot 10").keys(":seed 7\r").ended().stdout;
    let name = last_words.split_whitespace().find(|word| word.starts_with("work-")).unwrap();
    assert_eq!(parsed(&client.run(name).stdout).seed, 7);
}

#[test]
fn a_visitors_changes_go_home_through_the_clipboard_and_nowhere_else() {
    let gallery = Gallery::new();
    let client = gallery.client();
    let before = std::fs::read(gallery.path("served/shot.ron"));
    let visitor = client.watch(100, 30, "shot 10");
    visitor.sees("frame 10/").keys(":keep mine\r:seed 99\rA").sees("nothing can be saved");
    let copy = parsed(&copied_by(&visitor, ":copy\r"));
    assert_eq!((copy.seed, copy.all_tries().count()), (99, 2));
    assert_eq!(parsed(&client.run("shot").stdout).seed, skunk_reversal().seed);

    let out = gallery.path("served/out.png");
    visitor.keys(&format!(":export {}\r", out.display())).sees("read-only");
    assert_eq!(std::fs::read(gallery.path("served/shot.ron")).unwrap(), before.unwrap());
    assert_eq!(std::fs::read_dir(gallery.path("served")).unwrap().count(), 1);
}

#[test]
fn a_download_is_whole_through_a_narrow_window_and_after_the_end_of_input() {
    let gallery = Gallery::new();
    let client = super::Client::enter_narrowly(gallery.server.address);
    let session = Session::of(client.ask(None, "tour"), None);
    wait(session.channel.eof()).unwrap();
    let ended = session.ended();
    assert_eq!((ended.status, ended.had_eof, &*ended.stderr), (Some(0), true, ""));
    assert!(ended.stdout.len() > 1000 && !parsed(&ended.stdout).inputs.is_empty());
}

#[test]
fn the_end_of_input_ends_a_viewer() {
    let gallery = Gallery::new();
    let client = gallery.client();
    let visitor = client.watch(80, 24, "shot 5");
    wait(visitor.sees("frame 5/").channel.eof()).unwrap();
    let ended = visitor.ended();
    assert_eq!(ended.status, Some(0));
    assert!(ended.restored.unwrap().contains("the input came to its end"));
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let gallery = Gallery::new();
    std::fs::write(gallery.path("served/broken.ron"), "Replay(version: 1, seed: x)").unwrap();
    let client = gallery.client();
    for (command, expected) in [
        ("shoot 12", "did you mean `shot`?"),
        ("ls -l", "there is no replay \"ls -l\" here"),
        ("shot 12", "use `ssh -t`"),
        ("shot soon", "give a frame"),
        ("broken", "error: broken.ron:1:"),
        (&"x".repeat(2000), "the limit is 1024 bytes"),
    ] {
        let ended = client.run(command);
        assert_eq!((ended.status, &*ended.stdout), (Some(1), ""));
        assert!(ended.stderr.contains(expected), "{command}: {}", ended.stderr);
    }
}

#[test]
fn one_served_replay_plays_at_once_and_its_neighbours_stay_private() {
    let gallery = Gallery::with(|folder, options| {
        save(&folder.join("served/other.ron"), "Private");
        options.catalogue =
            Catalogue::of_one(Source::of_file(&folder.join("served/shot.ron"))).unwrap();
    });
    let client = gallery.client();
    assert!(client.run("").stdout.starts_with("shot\ntour\n"));
    assert_eq!((client.run("shot.ron").status, client.run("other").status), (Some(0), Some(1)));
    let visitor = client.watch(100, 30, "");
    visitor.sees("A served shot").keys("o").sees("Things to do");
    assert!(!visitor.seen().text.contains("other.ron"));
}

#[test]
fn visitors_of_one_replay_share_its_snapshots() {
    let gallery = Gallery::new();
    let source = Source::of_file(&dunce::canonicalize(gallery.path("served/shot.ron")).unwrap());
    let site = Arc::clone(&gallery.server.site);
    let revision = || {
        site.cache.open(&source, site.catalogue.access()).unwrap().document.timeline().revision()
    };
    let first = revision();
    assert_eq!(revision(), first);
    save(&gallery.path("served/shot.ron"), "Changed");
    assert_ne!(revision(), first);
}

#[test]
fn stopping_the_server_restores_every_terminal() {
    let gallery = Gallery::new();
    let clients = [gallery.client(), gallery.client()];
    let visitors = [clients[0].watch(80, 24, "tour"), clients[1].watch(100, 30, "shot 5")];
    for visitor in &visitors {
        visitor.sees("frame ");
    }
    drop(gallery.server);
    for visitor in visitors {
        let ended = visitor.ended();
        assert_eq!(ended.status, Some(0));
        assert_eq!(ended.restored.unwrap(), "The visit is over: the server has stopped.");
    }
    assert_eq!(gallery.log.try_iter().filter(|line| line.contains("left after")).count(), 2);
}

#[test]
fn whatever_is_listed_or_linked_opens_that_file() {
    let gallery = Gallery::new();
    let served = dunce::canonicalize(gallery.path("served")).unwrap();
    let names = [" a", "a", "a b", "a%20b", "a 7", "a.ron", "'a'", "-a", "b.RON"];
    let paths = Vec::from(names.map(|name| served.join(format!("{name}.ron"))));
    #[cfg(target_os = "linux")]
    let paths = {
        use std::os::unix::ffi::OsStrExt;
        let odd = [&b"caf\xE9.ron"[..], b"tab\t.ron"].map(std::ffi::OsStr::from_bytes);
        [paths, odd.map(|name| served.join(name)).into()].concat()
    };
    let titles: Vec<_> = (0..paths.len()).map(|number| format!("File {number}")).collect();
    for (path, title) in paths.iter().zip(&titles) {
        save(path, title);
    }

    let client = gallery.client();
    let listed = client.run("").stdout;
    let listed = listed.lines().take(paths.len() + 1);
    let opened: Vec<_> = listed.map(|name| parsed(&client.run(name).stdout).title).collect();
    assert!(titles.iter().all(|title| opened.contains(title)), "{opened:?}");

    let catalogue = &gallery.server.site.catalogue;
    for source in paths.iter().map(|path| Source::of_file(path)) {
        let line = format!("{} 7", catalogue.link_name(Some(&source), 7));
        let (choice, frame) = catalogue.choose(&line).unwrap();
        assert!(choice == VisitorsPick::Stored(source) && frame.is_some(), "{line}");
    }
}

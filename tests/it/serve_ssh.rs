//! `ruminate serve` and `--share`, met with OpenSSH's own client.

use std::io::Read;
use std::net::TcpStream;
use std::process::{Command, Output, Stdio};

use rustix::process::Signal;

use crate::command::{BINARY, Desk};
use crate::pty::{Pty, Wire, command, eventually, size};
use crate::viewer::HOME;

/// A server on a terminal of its own.
struct Host {
    terminal: Pty,
    port: String,
    desk: Desk,
}

impl Host {
    fn start(desk: Desk, arguments: &[&str]) -> Self {
        Self::run(desk, &[&[BINARY], arguments].concat())
    }

    fn run(desk: Desk, words: &[&str]) -> Self {
        let command = command(&desk.path(""), words);
        let terminal = Pty::spawn(command, size(120, 40), Wire::LOCAL);
        let port = |bytes: &[u8]| {
            let text = String::from_utf8_lossy(bytes);
            Some(text.split_once("listening on 127.0.0.1:")?.1.split_once('\r')?.0.to_owned())
        };
        let port = port(&terminal.until("a port", |it| port(&it.bytes).is_some()).bytes).unwrap();
        Self { terminal, port, desk }
    }

    fn ssh<'a>(&'a self, options: &[&'a str], remote: &[&'a str]) -> Vec<&'a str> {
        let usual = [
            "-Fnone",
            "-oBatchMode=yes",
            "-oIdentitiesOnly=yes",
            "-oIdentityAgent=none",
            "-oIdentityFile=none",
            "-oLogLevel=ERROR",
            "-oStrictHostKeyChecking=accept-new",
            "-oUserKnownHostsFile=known_hosts",
            "-oHostKeyAlias=ruminate",
        ];
        [&["ssh", "-p", &self.port], options, &usual, &["127.0.0.1"], remote].concat()
    }

    fn visit(&self, (columns, rows): (u16, u16), wire: Wire, words: &[&str]) -> Pty {
        Pty::spawn(command(&self.desk.path(""), words), size(columns, rows), wire)
    }

    fn fetch(&self, options: &[&str], remote: &[&str]) -> Output {
        let words = self.ssh(options, remote);
        let mut ssh = assert_cmd::Command::new(words[0]);
        ssh.args(&words[1..]).current_dir(self.desk.path(""));
        ssh.timeout(std::time::Duration::from_secs(60)).output().unwrap()
    }
}

fn serve(desk: Desk, more: &[&str]) -> Host {
    Host::start(desk, &[&["serve", "--listen", "127.0.0.1:0"], more].concat())
}

#[test]
fn the_server_says_where_it_is_keeps_its_key_and_stops_when_told() {
    let fingerprint = |host: &Host| {
        let text = host.terminal.sees("to watch: ssh -p ").screen().modes().contents();
        text.lines().find(|line| line.starts_with("host key SHA256:")).unwrap().to_owned()
    };
    let mut first = serve(Desk::new(), &[]);
    let before = fingerprint(&first);
    first.terminal.keys("\x03");
    assert_eq!(first.terminal.status(), 0);
    let mut second = serve(first.desk, &[]);
    assert_eq!(fingerprint(&second), before);
    second.terminal.signal(Signal::TERM);
    assert_eq!(second.terminal.status(), 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_hang_up_stops_the_server_cleanly_wherever_its_log_goes_unless_it_was_ignored() {
    for (trap, is_ignored) in [("", false), ("trap '' HUP;", true)] {
        let desk = Desk::new();
        desk.write("log", "");
        let script = format!("{trap} exec \"$0\" serve --listen 0 2> log");
        let words = ["sh", "-c", &script, BINARY];
        let mut server = Pty::spawn(command(&desk.path(""), &words), size(80, 24), Wire::LOCAL);
        let port = eventually("a port", || {
            desk.read("log").split_once("ssh -p ")?.1.split_once(' ')?.0.parse::<u16>().ok()
        });
        server.signal(Signal::HUP);
        if is_ignored {
            let mut version = [0; 4];
            TcpStream::connect(("127.0.0.1", port)).unwrap().read_exact(&mut version).unwrap();
            assert_eq!(&version, b"SSH-");
            server.signal(Signal::TERM);
        }
        assert_eq!(server.status(), 0);
    }
}

#[test]
fn sharing_starts_and_stops_inside_the_viewer_which_is_never_suspended_meanwhile() {
    let desk = Desk::new();
    let words = [BINARY, "tour", "--paused"];
    let mut host = Pty::spawn(command(&desk.path(""), &words), size(120, 30), Wire::LOCAL);
    host.sees("frame 0/").keys(":share nowhere\r").sees("an address and a port");
    host.keys("\x15share 0\r").sees("@127.0.0.1").sees("0 watching");
    let screen = host.screen().modes().contents();
    let (port, _) = screen.split_once("ssh -p ").unwrap().1.split_once(' ').unwrap();
    let address = ("127.0.0.1", port.parse::<u16>().unwrap());
    TcpStream::connect(address).unwrap();

    host.signal(Signal::TSTP);
    host.sees("Not suspended while sharing").click_on("Stop sharing").sees("Stopped sharing.");
    eventually("the port to close", || TcpStream::connect(address).err());
    host.keys("q");
    assert_eq!(host.status(), 0);
}

#[test]
fn flags_that_cannot_work_are_refused() {
    let desk = Desk::new();
    desk.fails(&["serve", "--listen", "0.0.0.0"], 2, "give an address and a port");
    desk.fails(&["serve", "--listen", "0", "--max-visitors", "0"], 2, "--max-visitors");
    desk.fails(&["serve", "--listen", "0", "--authorized-keys", "absent"], 1, "absent");
    desk.fails(&["serve", "--listen", "0", "absent/"], 1, "absent");
    desk.fails(&["--authorized-keys", "keys"], 2, "--share");
    desk.fails(&["--code", "owl"], 2, "--share");
    desk.fails(&["--share", "0", "--code", "owl", "--anyone"], 2, "cannot be used with");
    desk.fails(&["--share", "0", "--code", "owl", "--authorized-keys", "k"], 2, "cannot be used");
    desk.fails(&["--share", "0", "--code", "two words"], 2, "letters and digits");
    desk.fails(&["record", "--share", "0"], 1, "--share needs the viewer");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn on_a_slow_link_a_pause_lands_on_the_frame_seen_and_ctrl_c_restores_the_terminal() {
    let mut host = serve(Desk::new(), &[]);
    // Keys are exchanged afresh many times over, which restarts the compression too.
    let words = host.ssh(&["-t", "-C", "-oRekeyLimit=4K"], &["tour"]);
    let mut visitor = host.visit((80, 24), Wire::SLOW, &words);
    let seen = visitor.keys_from_frame(30, "p");
    visitor.sees("‖ ").sees(&format!("frame {seen}/")).keys("g334\r").sees("skunk turns!");
    visitor.resize(size(200, 50));
    visitor.sees("zoom 1:1");

    let mut quitter = host.visit((80, 24), Wire::LOCAL, &host.ssh(&[], &[]));
    quitter.sees("Things to do").keys("q");
    assert_eq!(quitter.status(), 0);
    host.terminal.sees(": quit").keys("\x03");
    assert!(!visitor.sees("the server has stopped").screen().modes().alternate_screen());
    assert_eq!((visitor.status(), host.terminal.status()), (0, 0));
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_download_is_what_pack_writes_and_nothing_else_is_on_offer() {
    let host = serve(Desk::new(), &[]);
    host.desk.output(&["pack", "tour", "packed.ron"]);
    let download = host.fetch(&["-C", "-v"], &["tour"]);
    assert_eq!(String::from_utf8(download.stdout).unwrap(), host.desk.read("packed.ron"));
    assert!(String::from_utf8_lossy(&download.stderr).contains("compression: zlib@openssh.com"));
    assert!(host.fetch(&["-T"], &[]).stdout.starts_with(b"tour\n"));

    let itself = format!("127.0.0.1:{}", host.port);
    let back = format!("127.0.0.1:0:{itself}");
    for (options, remote, status, expected) in [
        (&[][..], &["echo", "hello"][..], 1, "there is no replay"),
        (&["-s"], &["sftp"], 255, "subsystem request failed"),
        (&["-W", &itself], &[], 255, "forwarding failed"),
        (&["-oExitOnForwardFailure=yes", "-R", &back], &["tour"], 255, "forwarding failed"),
    ] {
        let Output { status: got, stderr, .. } = host.fetch(options, remote);
        let stderr = String::from_utf8_lossy(&stderr);
        assert!(got.code() == Some(status) && stderr.contains(expected), "{options:?}: {stderr}");
    }
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn ssh_keygens_keys_of_every_kind_come_in_only_if_they_are_listed() {
    let desk = Desk::new();
    let kinds = ["ed25519", "ecdsa", "rsa"];
    for (name, kind) in kinds.iter().map(|&kind| (kind, kind)).chain([("stranger", "ed25519")]) {
        let mut keygen = Command::new("ssh-keygen");
        // The RSA key is the host's too, and in the older format.
        keygen.args(if kind == "rsa" { &["-m", "PEM"][..] } else { &[] });
        keygen.args(["-q", "-t", kind, "-N", "", "-f"]).arg(desk.path(name)).stdin(Stdio::null());
        assert!(keygen.status().unwrap().success());
    }
    desk.write("keys", kinds.map(|kind| desk.read(&format!("{kind}.pub"))).concat());
    let host = serve(desk, &["--authorized-keys", "keys", "--host-key", "rsa"]);
    for kind in kinds {
        assert!(host.fetch(&["-i", "stranger", "-i", kind], &["tour"]).status.success(), "{kind}");
    }
    let refused = host.fetch(&["-i", "stranger"], &["tour"]);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("Permission denied (publickey)"));
    host.terminal.sees("was turned away");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn two_visitors_watch_a_reversal_being_recorded_and_one_steps_back_and_rejoins() {
    let mut host =
        Host::start(Desk::new(), &["record", "wall", "--seed", "7", "--share", "0", "--anyone"]);
    host.terminal.sees(&format!("ssh -p {} 127.0.0.1", host.port)).click_on("Close Esc");
    let [mut ann, mut bob] =
        [(100, 30), (60, 20)].map(|size| host.visit(size, Wire::LOCAL, &host.ssh(&[], &[])));
    host.terminal.sees("2 watching").keys(&format!("2- p{HOME}p")).keys_from_frame(30, " ");
    host.terminal.sees("turns!").keys("p").sees("‖ ");
    let frame = *host.terminal.screen().frames.last().unwrap();
    let at = |frame| format!("frame {frame}/");
    ann.sees(&at(frame)).sees("turns!");
    bob.sees(&at(frame)).keys("<").sees(&at(frame - 10));
    host.terminal.keys(".").sees(&at(frame + 1));
    ann.sees(&at(frame + 1));
    bob.sees(&at(frame - 10)).keys(":follow\r").sees(&at(frame + 1));

    host.desk.write("live.ron", host.fetch(&[], &["live"]).stdout);
    assert_eq!(host.desk.reversals("live.ron")[0].0, "skunk");
    assert!(!String::from_utf8_lossy(&host.terminal.screen().bytes).contains("arrived"));
    host.terminal.signal(Signal::TERM);
    for visitor in [&mut ann, &mut bob] {
        visitor.sees("the host has left");
        assert_eq!(visitor.status(), 0);
    }
    host.terminal.sees("arrived");
    assert_eq!(host.terminal.status(), 143);
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn the_state_folder_is_never_served_wherever_it_lies() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("served/state/ruminate/drafts")).unwrap();
    for name in ["served/shot.ron", "served/state/ruminate/drafts/draft.ron"] {
        desk.output(&["pack", "only-way", name]);
    }
    std::os::unix::fs::symlink("state/ruminate/drafts", desk.path("served/link")).unwrap();
    let state = format!("XDG_STATE_HOME={}", desk.path("served/state").display());
    let serve = |path| ["env", &state, BINARY, "serve", "--listen", "127.0.0.1:0", path];
    for path in ["served/link", "served/link/draft.ron"] {
        let command = command(&desk.path(""), &serve(path));
        let mut refused = Pty::spawn(command, size(120, 40), Wire::LOCAL);
        refused.sees("state folder is never served");
        assert_eq!(refused.status(), 1);
    }

    let host = Host::run(desk, &serve("served"));
    let names = String::from_utf8(host.fetch(&["-T"], &[]).stdout).unwrap();
    assert!(names.starts_with("shot\n") && !names.contains("draft"), "{names}");
    for name in ["state/ruminate/drafts/draft", "link/draft"] {
        assert_eq!(host.fetch(&[], &[name]).status.code(), Some(1));
    }
}

const SHEEP_SHOT: &str = r#"Replay(
    version: 3,
    title: "Homework",
    map: "bundled:learn-01-first-sheep",
    seed: 1,
    targets: [(x: 300, y: 139, hp: 35, name: "Boggy")],
    inputs: [
        (frame: 50, action: Release(animal: Sheep, x: 70, y: 139, facing: Right)),
        (frame: 156, action: Space),
    ],
)"#;

/// Releases the sheep, sets it off on `frame`, and lets the try play out.
fn try_the_puzzle(pupil: &Pty, frame: u32) {
    pupil.keys(&format!(" pg{frame}\r")).sees(&format!("frame {frame}")).keys(" ");
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_puzzle_drawn_with_the_pencil_is_solved_by_two_visitors_while_the_host_watches() {
    let desk = Desk::new();
    desk.write("shot.ron", SHEEP_SHOT);
    let mut host = Host::start(desk, &["shot.ron", "--paused", "--share", "0", "--anyone"]);
    let [ann, bob] = ["ann", "bob"]
        .map(|user| host.visit((100, 30), Wire::LOCAL, &host.ssh(&["-l", user], &[])));
    host.terminal
        .sees("2 watching")
        .click_on("Close Esc")
        .keys("P:aim 150,40\r\r")
        .sees("unsaved")
        .keys(":pencil\r");
    host.terminal.keys(":goal Blow Boggy up\r");
    for pupil in [&ann, &bob] {
        pupil.sees("Blow Boggy up").sees("your tries are seen");
    }

    try_the_puzzle(&ann, 156);
    host.terminal.sees("ann: solved in 1 try");
    try_the_puzzle(&bob, 80);
    host.terminal.sees("bob: 1 try so far");
    bob.keys("\x7f");
    try_the_puzzle(&bob, 155);
    host.terminal.sees("2 solved").keys(":class\r").sees("CLASS");
    host.terminal.sees("solved in 1 try").sees("solved in 2 tries").sees("○");

    host.desk.write("live.ron", host.fetch(&[], &["live"]).stdout);
    assert!(host.desk.read("live.ron").contains("Paint("));
    host.terminal.signal(Signal::TERM);
    host.terminal.sees(r#"user "bob" solved "Homework" in 2 tries"#);
    assert_eq!(host.terminal.status(), 143);
}

#[test]
#[ignore = "needs OpenSSH's client"]
fn a_client_with_only_an_older_key_exchange_connects() {
    let host = serve(Desk::new(), &[]);
    for kex in ["ecdh-sha2-nistp256", "ecdh-sha2-nistp521", "diffie-hellman-group14-sha256"] {
        let output = host.fetch(&[&format!("-oKexAlgorithms={kex}")], &["tour"]);
        assert!(output.status.success(), "{kex}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

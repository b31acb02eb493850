//! Through a real OpenSSH server, started as an ordinary process on a free loopback port.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use rustix::process::Signal;

use crate::command::{BINARY, Desk};
use crate::pty::{Pty, Wire, command, eventually, size};
use crate::viewer::HOME;

struct Server {
    sshd: Child,
    port: u16,
    desk: Desk,
}

impl Server {
    /// With throw-away keys.
    fn start(desk: Desk, more_settings: &str) -> Self {
        for key in ["host", "user"] {
            assert!(
                Command::new("ssh-keygen")
                    .args(["-q", "-t", "ed25519", "-N", "", "-f"])
                    .arg(desk.path(key))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let home = desk.path("").display().to_string();
        let settings = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {home}/host\nAuthorizedKeysFile {home}/user.pub\nPidFile none\nStrictModes no\nUsePAM no\n\
             PasswordAuthentication no\nSetEnv XDG_STATE_HOME={home}/.local/state\n{more_settings}"
        );
        desk.write("sshd_config", settings);
        let sshd = Command::new("/usr/sbin/sshd")
            .args(["-D", "-e", "-f"])
            .arg(desk.path("sshd_config"))
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let server = Self { sshd, port, desk };
        eventually("sshd", || TcpStream::connect(("127.0.0.1", port)).ok());
        server
    }

    fn connect(&self, remote_command: &str) -> Pty {
        let port = self.port.to_string();
        let remote = format!("cd '{}' && exec {remote_command}", self.desk.path("").display());
        let options = [
            "-F",
            "none",
            "-o",
            "StrictHostKeyChecking=no",
            "-o",
            "UserKnownHostsFile=known_hosts",
            "-o",
            "IdentitiesOnly=yes",
        ];
        let words = [
            &["ssh", "-t", "-C", "-i", "user", "-p", &port][..],
            &options,
            &["127.0.0.1", &remote],
        ]
        .concat();
        Pty::spawn(command(&self.desk.path(""), &words), size(80, 24), Wire::SLOW)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.sshd.kill().and_then(|()| self.sshd.wait());
    }
}

#[test]
#[ignore = "needs OpenSSH's server"]
fn watch_scrub_resize_record_and_lose_the_client_mid_try() {
    let server = Server::start(Desk::new(), "");
    let mut viewer = server.connect(BINARY);
    let seen = viewer.keys_from_frame(30, "p");
    viewer
        .sees("‖ ")
        .sees(&format!("frame {seen}/"))
        .keys("g334\r")
        .sees("◄ skunk turns!")
        .keys("\x1b[D")
        .sees("skunk ►");
    viewer.resize(size(200, 50));
    viewer.sees("zoom 1:1").keys("\x1a").sees("no shell here").keys("q");
    assert_eq!(viewer.status(), 0);

    let recorder = server.connect(&format!("{BINARY} record wall --seed 7"));
    let seen = recorder.sees("REC").keys(&format!("2- p{HOME}p")).keys_from_frame(30, " ");
    recorder.sees("turns!").signal(Signal::KILL);
    let draft = eventually("a draft whose viewer has gone", || {
        server.desk.drafts().pop().filter(|draft| !draft.with_extension("lock").exists())
    });
    assert_eq!(server.desk.reversals(&draft.to_string_lossy()), [("skunk".into(), seen.into())]);
    server.connect(BINARY).sees("Recover it").keys("Oy").sees("Recovered");
}

#[cfg(feature = "serve")]
#[test]
#[ignore = "needs OpenSSH's server"]
fn the_cards_line_gets_a_friend_in_directly_or_through_a_relay_and_never_without_its_code() {
    let relay = Server::start(Desk::new(), "");
    let settings = format!(
        "Host relay\nHostName 127.0.0.1\nPort {}\nIdentityFile user\n\
         Host *\nIdentitiesOnly yes\nIdentityAgent none\nStrictHostKeyChecking accept-new\n\
         UserKnownHostsFile known_hosts\n",
        relay.port
    );
    relay.desk.write("ssh_config", settings);
    let spawn = |line: &str| {
        let line = line.replacen("ssh ", "ssh -F ssh_config ", 1);
        let words: Vec<_> = line.split(' ').collect();
        Pty::spawn(command(&relay.desk.path(""), &words), size(100, 30), Wire::LOCAL)
    };
    let after = |terminal: &Pty, start: &str| {
        let screen = terminal.sees(start).screen().modes().contents();
        let rest = screen.split_once(start).unwrap().1;
        rest.split_whitespace().take(2).map(String::from).collect::<Vec<_>>()
    };

    let words = [BINARY, "skunk-reversal", "--paused", "--frame", "77"];
    let mut host = Pty::spawn(command(&relay.desk.path(""), &words), size(100, 30), Wire::LOCAL);
    host.sees("frame 77/").keys(":share 127.0.0.1:0\r").sees("Stop sharing");
    let [port, login] = &after(&host, "ssh -p ")[..] else { panic!("the line is cut short") };
    let (code, _) = login.split_once('@').unwrap();
    let near = spawn(&format!("ssh -p {port} {login}"));
    near.sees("following").sees("frame 77/");

    let tunnel = spawn(&format!("ssh -N -R 127.0.0.1:0:127.0.0.1:{port} relay"));
    let far_port = &after(tunnel.sees("for remote forward"), "Allocated port ")[0];
    let far = spawn(&format!("ssh -J relay -p {far_port} ann.{login}"));
    far.sees("following").sees("frame 77/");
    host.sees("Watching: guest, ann").keys(".");
    far.sees("frame 78/");

    let wrong = &code[..code.len() - 1];
    for line in [format!("ssh -p {port} 127.0.0.1"), format!("ssh -p {far_port} {wrong}@127.0.0.1")]
    {
        let mut stranger = spawn(&line);
        stranger.sees("the code is wrong or missing");
        assert_eq!(stranger.status(), 255);
    }
    host.keys("q");
    assert_eq!(host.status(), 0);
    let log = host.sees("the code is wrong").screen().modes().contents();
    assert!(!log.replace('\n', "").contains(wrong), "{log}");
}

#[test]
#[ignore = "needs OpenSSH's server"]
fn the_manuals_gallery_shows_its_folder_whatever_the_visitor_asks_for() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("gallery")).unwrap();
    desk.output(&["pack", "only-way", "gallery/shot.ron"]);
    let settings = format!(
        "ForceCommand {BINARY} --read-only {}\nDisableForwarding yes\nPermitUserRC no\n",
        desk.path("gallery").display()
    );
    let server = Server::start(desk, &settings);
    let mut visitor = server.connect(&format!("{BINARY} record"));
    visitor
        .sees("► shot.ron")
        .keys("\r")
        .sees("read-only")
        .keys("R s")
        .sees("nothing can be saved")
        .keys("q")
        .sees("This viewer can't save")
        .keys("q");
    assert_eq!((visitor.status(), server.desk.drafts().len()), (0, 0));
}

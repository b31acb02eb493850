//! russh's client with a terminal emulator behind it, for callers that aren't async. The
//! benchmarks use it too.

use std::net::SocketAddr;
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use russh::client::{self, Config, DisconnectReason, Handle, Msg};
use russh::keys::{PrivateKey, PrivateKeyWithHashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, ChannelWriteHalf};
use tokio::runtime::Runtime;

const ASK_CURSOR: &[u8] = b"\x1b[6n";
/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(60);

static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| Runtime::new().unwrap());

#[track_caller]
pub fn wait<T>(future: impl Future<Output = T>) -> T {
    RUNTIME.block_on(async { tokio::time::timeout(PATIENCE, future).await }).expect("it hung")
}

pub struct Client {
    pub handle: Handle<Trusting>,
    /// What the server gave as its reason for hanging up.
    pub farewell: Arc<Mutex<Option<String>>>,
}

pub struct Trusting(Arc<Mutex<Option<String>>>);

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }

    async fn disconnected(
        &mut self,
        why: DisconnectReason<Self::Error>,
    ) -> Result<(), Self::Error> {
        if let DisconnectReason::ReceivedDisconnect(info) = why {
            *self.0.lock().unwrap() = Some(info.message);
        }
        Ok(())
    }
}

impl Client {
    /// Not logged in yet.
    pub fn connect(address: SocketAddr, config: Config) -> Self {
        let farewell = Arc::default();
        let config = Config { nodelay: true, ..config };
        let connecting = client::connect(config.into(), address, Trusting(Arc::clone(&farewell)));
        Self { handle: wait(connecting).unwrap(), farewell }
    }

    pub fn can_connect(address: SocketAddr, config: Config) -> bool {
        wait(client::connect(config.into(), address, Trusting(Arc::default()))).is_ok()
    }

    pub fn enter(address: SocketAddr) -> Self {
        let mut client = Self::connect(address, Config::default());
        assert!(client.log_in("guest", None));
        client
    }

    /// One that reads no more once a channel has a little unread.
    pub fn enter_narrowly(address: SocketAddr) -> Self {
        let config = Config { window_size: 256, channel_buffer_size: 1, ..Config::default() };
        let mut client = Self::connect(address, config);
        assert!(client.log_in("guest", None));
        client
    }

    pub fn log_in(&mut self, user: &str, key: Option<&PrivateKey>) -> bool {
        let key = key.map(|key| PrivateKeyWithHashAlg::new(key.clone().into(), None));
        let result = match key {
            Some(key) => wait(self.handle.authenticate_publickey(user, key)),
            None => wait(self.handle.authenticate_none(user)),
        };
        result.unwrap().success()
    }

    pub fn channel(&self) -> Channel<Msg> {
        wait(self.handle.channel_open_session()).unwrap()
    }

    /// Nothing reads it yet. With no command, it asks for a shell.
    pub fn ask(&self, size: Option<(u32, u32)>, command: &str) -> Channel<Msg> {
        let channel = self.channel();
        if let Some((columns, rows)) = size {
            wait(channel.request_pty(false, "xterm-256color", columns, rows, 0, 0, &[])).unwrap();
        }
        match command {
            "" => wait(channel.request_shell(false)).unwrap(),
            _ => wait(channel.exec(false, command)).unwrap(),
        }
        channel
    }

    pub fn watch(&self, columns: u16, rows: u16, command: &str) -> Session {
        let channel = self.ask(Some((columns.into(), rows.into())), command);
        Session::of(channel, Some((columns, rows)))
    }

    /// With no terminal, to its end.
    pub fn run(&self, command: &str) -> Ended {
        Session::of(self.ask(None, command), None).ended()
    }
}

#[derive(Default)]
pub struct Seen {
    emulator: Option<vt100::Parser>,
    /// The last whole screen, and when it came.
    pub text: String,
    pub drawn_at: Option<Instant>,
    pub bytes: Vec<u8>,
    stderr: Vec<u8>,
    /// Whether each request that wanted a reply was granted.
    pub replies: Vec<bool>,
    status: Option<u32>,
    has_eof: bool,
    is_closed: bool,
}

pub struct Ended {
    pub status: Option<u32>,
    pub stdout: String,
    pub stderr: String,
    /// What is left on the terminal, if it is as it was before the viewer.
    pub restored: Option<String>,
    pub had_eof: bool,
}

impl Seen {
    /// The N of `frame N/M`.
    pub fn frame(&self) -> Option<u32> {
        self.text.rsplit("frame ").find_map(|rest| rest.split_once('/')?.0.parse().ok())
    }

    /// Returns how many times the terminal was asked for its cursor.
    fn print(&mut self, bytes: &[u8]) -> usize {
        let mut questions = 0;
        for part in bytes.split_inclusive(|byte| ASK_CURSOR.ends_with(&[*byte])) {
            self.bytes.extend(part);
            self.emulator.iter_mut().for_each(|emulator| emulator.process(part));
            if self.bytes.ends_with(ASK_CURSOR) {
                questions += 1;
                self.text = self.emulator.iter().map(|it| it.screen().contents()).collect();
                self.drawn_at = Some(Instant::now());
            }
        }
        questions
    }
}

pub struct Session {
    pub channel: Arc<ChannelWriteHalf<Msg>>,
    seen: Arc<(Mutex<Seen>, Condvar)>,
}

impl Session {
    /// Reads the channel from now on. With no size, it answers as a terminal but draws nothing.
    pub fn of(channel: Channel<Msg>, size: Option<(u16, u16)>) -> Self {
        let (mut messages, channel) = channel.split();
        let emulator = size.map(|(columns, rows)| vt100::Parser::new(rows, columns, 0));
        let seen = Arc::new((Mutex::new(Seen { emulator, ..Seen::default() }), Condvar::new()));
        let session = Self { channel: Arc::new(channel), seen: Arc::clone(&seen) };
        // Apart from the reading, which must go on while a reply waits behind a flood of keys.
        let ((asked, mut questions), channel) =
            (tokio::sync::mpsc::unbounded_channel(), Arc::clone(&session.channel));
        RUNTIME.spawn(async move {
            while questions.recv().await.is_some() {
                let _ = channel.data_bytes(&b"\x1b[2;2R"[..]).await;
            }
        });
        RUNTIME.spawn(async move {
            loop {
                let message = messages.wait().await;
                let mut now = seen.0.lock().unwrap();
                match message {
                    Some(ChannelMsg::Data { data }) => {
                        (0..now.print(&data)).for_each(|_| _ = asked.send(()));
                    }
                    Some(ChannelMsg::ExtendedData { data, .. }) => now.stderr.extend(data),
                    Some(ChannelMsg::ExitStatus { exit_status }) => now.status = Some(exit_status),
                    Some(ChannelMsg::Success) => now.replies.push(true),
                    Some(ChannelMsg::Failure) => now.replies.push(false),
                    Some(ChannelMsg::Eof) => now.has_eof = true,
                    Some(ChannelMsg::Close) | None => now.is_closed = true,
                    Some(_) => {}
                }
                seen.1.notify_all();
                if now.is_closed {
                    break;
                }
            }
        });
        session
    }

    pub fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.0.lock().unwrap()
    }

    #[track_caller]
    pub fn until(&self, what: &str, holds: impl Fn(&Seen) -> bool) -> MutexGuard<'_, Seen> {
        let goes_on = |seen: &mut Seen| !holds(seen) && !seen.is_closed;
        let (seen, _) = self.seen.1.wait_timeout_while(self.seen(), PATIENCE, goes_on).unwrap();
        if !holds(&seen) {
            let screen = seen.emulator.as_ref().map(|emulator| emulator.screen().contents());
            drop(seen);
            panic!("never saw {what} in\n{}", screen.unwrap_or_default());
        }
        seen
    }

    #[track_caller]
    pub fn sees(&self, text: &str) -> &Self {
        drop(self.until(text, |seen| seen.text.contains(text)));
        self
    }

    pub fn keys(&self, keys: &str) -> &Self {
        wait(self.channel.data_bytes(keys.to_owned())).unwrap();
        self
    }

    /// Returns whether the channel was still open.
    pub fn try_keys(&self, keys: &str) -> bool {
        !self.seen().is_closed && wait(self.channel.data_bytes(keys.to_owned())).is_ok()
    }

    pub fn resize(&self, columns: u16, rows: u16) -> &Self {
        self.seen().emulator.iter_mut().for_each(|it| it.screen_mut().set_size(rows, columns));
        wait(self.channel.window_change(columns.into(), rows.into(), 0, 0)).unwrap();
        self
    }

    #[track_caller]
    pub fn ended(&self) -> Ended {
        let seen = self.until("the end", |seen| seen.is_closed);
        let screen = seen.emulator.as_ref().map(vt100::Parser::screen);
        let restored = screen.filter(|it| !it.alternate_screen() && !it.hide_cursor());
        Ended {
            status: seen.status,
            stdout: String::from_utf8_lossy(&seen.bytes).into(),
            stderr: String::from_utf8_lossy(&seen.stderr).into(),
            restored: restored.map(vt100::Screen::contents),
            had_eof: seen.has_eof,
        }
    }
}

//! One client's requests, from logging in to its channels. Whatever has no method here, russh
//! refuses: forwarding of every kind, and the agent.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Weak};
use std::time::Instant;

use percent_encoding::percent_encode_byte;
use russh::keys::{HashAlg, PublicKey};
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, ChannelOpenFailure, MethodKind};
use tokio::sync::mpsc::UnboundedSender;

use super::admission::Admission;
use super::channel::{Cutoff, SessionChannel};
use super::invitation::Invitation;
use super::keys::AuthorizedKeys;
use super::log::quoted;
use super::site::Site;
use super::visit::Caller;
use crate::file::count;
use crate::tui::term::Inbox;

/// The variables that `Profile::detect` reads.
const VARIABLES: [&str; 6] = ["TERM", "COLORTERM", "NO_COLOR", "LC_ALL", "LC_CTYPE", "LANG"];

/// The name of a visitor who gave only the code.
const UNNAMED: &str = "guest";

type Result<T> = std::result::Result<T, russh::Error>;

/// What the connection's task is told.
pub enum ClientEvent {
    /// The text is the reason, for the log.
    KeyRefused(String),
    WrongCode,
    LoggedIn,
    Arrived(Box<Caller>),
}

pub struct Client {
    site: Arc<Site>,
    peer: SocketAddr,
    invitation: Invitation,
    /// Who logged in and how, fit for the log.
    login: String,
    /// The user name as it was sent, without the code.
    user: String,
    /// A connection gets one guess.
    has_wrong_code: bool,
    /// False for a key whose options forbid one.
    may_have_terminal: bool,
    channels: HashMap<ChannelId, ChannelState>,
    channels_ever: usize,
    events: UnboundedSender<ClientEvent>,
}

enum ChannelState {
    /// The client is still describing its terminal.
    Opening { channel: Arc<SessionChannel>, inbox: Inbox, variables: HashMap<&'static str, String> },
    /// The visit owns the channel, since russh doesn't tell us of the end of a channel that we closed.
    Visiting(Weak<SessionChannel>),
}

impl ChannelState {
    fn channel(&self) -> Option<Arc<SessionChannel>> {
        match self {
            Self::Opening { channel, .. } => Some(Arc::clone(channel)),
            Self::Visiting(channel) => channel.upgrade(),
        }
    }
}

impl Client {
    /// `own_address` is the one that the client came in by.
    pub fn new(
        site: Arc<Site>,
        peer: SocketAddr,
        own_address: IpAddr,
        events: UnboundedSender<ClientEvent>,
    ) -> Self {
        Self {
            invitation: site.invitation.by_way_of(own_address),
            site,
            peer,
            login: String::new(),
            user: String::new(),
            has_wrong_code: false,
            may_have_terminal: true,
            channels: HashMap::new(),
            channels_ever: 0,
            events,
        }
    }

    fn channel(&self, id: ChannelId) -> Option<Arc<SessionChannel>> {
        self.channels.get(&id)?.channel()
    }

    fn terminal(&self, id: ChannelId) -> Option<Arc<SessionChannel>> {
        self.channel(id).filter(|channel| channel.has_terminal())
    }

    /// Checks all that the user name and the key can show. A key that is only offered proves nothing
    /// yet, so this doesn't log anyone in.
    async fn judge(&mut self, user: &str, key: Option<&PublicKey>) -> Auth {
        let site = Arc::clone(&self.site);
        match (&site.admission, key) {
            (Admission::Anyone, _) => Auth::Accept,
            (Admission::Code(code), _) => self.judge_guess(code.name_in(user).is_some()).await,
            (Admission::Keys(file), Some(key)) => self.judge_key(file.clone(), key).await,
            (Admission::Keys(_), None) => Auth::reject(),
        }
    }

    async fn log_in(&mut self, user: &str, key: Option<&PublicKey>) -> Auth {
        let verdict = self.judge(user, key).await;
        if verdict != Auth::Accept {
            return verdict;
        }
        let name = match self.site.admission.code().and_then(|code| code.name_in(user)) {
            Some("") => UNNAMED,
            Some(name) => name,
            None => user,
        };
        self.user = name.chars().take(100).collect();
        self.login = quoted(name);
        if let Some(key) = key {
            self.login += &format!(" with the key {}", key.fingerprint(HashAlg::Sha256));
        }
        let _ = self.events.send(ClientEvent::LoggedIn);
        Auth::Accept
    }

    async fn judge_guess(&mut self, is_right: bool) -> Auth {
        if !self.has_wrong_code {
            let answer_at = self.site.guesses.answer_at(self.peer.ip(), is_right, Instant::now());
            tokio::time::sleep_until(answer_at.into()).await;
            if is_right {
                return Auth::Accept;
            }
            self.has_wrong_code = true;
            let _ = self.events.send(ClientEvent::WrongCode);
        }
        // Offered this, ssh asks for no password, and stays to read why it is sent away.
        rejection_offering(MethodKind::KeyboardInteractive)
    }

    async fn judge_key(&mut self, file: AuthorizedKeys, key: &PublicKey) -> Auth {
        let refusal = match tokio::task::spawn_blocking(move || file.read()).await {
            Ok(Ok(keys)) => {
                match keys.iter().find(|known| known.key.key_data() == key.key_data()) {
                    Some(known) => {
                        self.may_have_terminal = known.may_have_terminal;
                        return Auth::Accept;
                    }
                    None => {
                        format!("the key {} is not authorized", key.fingerprint(HashAlg::Sha256))
                    }
                }
            }
            Ok(Err(error)) => error.summary(),
            Err(error) => error.to_string(),
        };
        let _ = self.events.send(ClientEvent::KeyRefused(refusal));
        // Without this, russh would offer no second try with another key.
        rejection_offering(MethodKind::PublicKey)
    }

    /// Returns whether the variable is one that we use, and has come in time.
    fn set_variable(&mut self, id: ChannelId, name: &str, value: &str) -> bool {
        let Some(ChannelState::Opening { variables, .. }) = self.channels.get_mut(&id) else {
            return false;
        };
        let Some(name) = VARIABLES.into_iter().find(|&known| known == name) else {
            return false;
        };
        variables.insert(name, value.chars().take(100).collect());
        true
    }

    /// Only one request to start can succeed on a channel (RFC 4254, 6.5).
    fn start(&mut self, id: ChannelId, command: &[u8]) -> bool {
        let Some(state) = self.channels.get_mut(&id) else { return false };
        let visiting =
            ChannelState::Visiting(state.channel().as_ref().map_or_else(Weak::new, Arc::downgrade));
        let ChannelState::Opening { channel, inbox, variables } =
            std::mem::replace(state, visiting)
        else {
            return false;
        };
        let guest = Caller {
            site: Arc::clone(&self.site),
            peer: self.peer,
            login: self.login.clone(),
            user: self.user.clone(),
            invitation: self.invitation.clone(),
            command: as_text(command).trim().into(),
            variables,
            channel,
            inbox,
        };
        self.events.send(ClientEvent::Arrived(guest.into())).is_ok()
    }
}

fn rejection_offering(method: MethodKind) -> Auth {
    Auth::Reject { proceed_with_methods: Some([method][..].into()), partial_success: false }
}

/// Bytes that aren't UTF-8 are spelt as in a URL, so that they still name their file.
fn as_text(command: &[u8]) -> String {
    let mut text = String::new();
    for chunk in command.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().map(|&byte| percent_encode_byte(byte)));
    }
    text
}

/// Answers a request. russh sends this only if the client wants one, but leaves it to us to answer at all.
fn answer(session: &mut Session, id: ChannelId, is_granted: bool) -> Result<()> {
    if is_granted { session.channel_success(id) } else { session.channel_failure(id) }
}

impl Drop for Client {
    fn drop(&mut self) {
        for channel in self.channels.values().filter_map(ChannelState::channel) {
            channel.cut(Cutoff::HungUp);
        }
    }
}

impl Handler for Client {
    type Error = russh::Error;

    async fn auth_none(&mut self, user: &str) -> Result<Auth> {
        Ok(self.log_in(user, None).await)
    }

    async fn auth_password(&mut self, user: &str, _: &str) -> Result<Auth> {
        Ok(self.log_in(user, None).await)
    }

    async fn auth_publickey_offered(
        &mut self,
        user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth> {
        Ok(self.judge(user, Some(offer.public_key)).await)
    }

    async fn auth_publickey(&mut self, user: &str, key: VerifiedPublicKey<'_>) -> Result<Auth> {
        Ok(self.log_in(user, Some(key.public_key)).await)
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<()> {
        let limits = self.site.limits;
        self.channels.retain(|_, state| state.channel().is_some());
        let limit = if self.channels.len() >= limits.channels {
            format!("{} at a time", count(limits.channels, "channel"))
        } else if self.channels_ever >= limits.channels_ever {
            format!("{} in all", count(limits.channels_ever, "channel"))
        } else {
            // The methods below are given all that the reading half would be.
            let id = channel.id();
            let (_, output) = channel.split();
            let inbox = Inbox::default();
            let channel = Arc::new(SessionChannel::new(output, inbox.remote(), limits));
            self.channels
                .insert(id, ChannelState::Opening { channel, inbox, variables: HashMap::new() });
            self.channels_ever += 1;
            reply.accept().await;
            return Ok(());
        };
        let reason = format!("the limit for one connection is {limit}");
        let code = ChannelOpenFailure::ResourceShortage.code();
        reply.reject(ChannelOpenFailure::Other { code, reason }).await;
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        _: &[(russh::Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        let is_granted = self.may_have_terminal && self.set_variable(id, "TERM", term);
        if is_granted && let Some(channel) = self.channel(id) {
            channel.resize(columns, rows);
        }
        answer(session, id, is_granted)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<()> {
        answer(session, id, self.set_variable(id, name, value))
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<()> {
        answer(session, id, self.start(id, b""))
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<()> {
        answer(session, id, self.start(id, command))
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        _: &str,
        session: &mut Session,
    ) -> Result<()> {
        answer(session, id, false)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        answer(session, id, false)
    }

    async fn window_change_request(
        &mut self,
        id: ChannelId,
        columns: u32,
        rows: u32,
        _: u32,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        let terminal = self.terminal(id);
        if let Some(channel) = &terminal {
            channel.resize(columns, rows);
        }
        answer(session, id, terminal.is_some())
    }

    async fn data(&mut self, id: ChannelId, bytes: &[u8], _: &mut Session) -> Result<()> {
        if let Some(channel) = self.terminal(id) {
            channel.input(bytes).await;
        }
        Ok(())
    }

    /// A download goes on (RFC 4254, 5.3), but nobody could ever quit a viewer.
    async fn channel_eof(&mut self, id: ChannelId, _: &mut Session) -> Result<()> {
        if let Some(channel) = self.terminal(id) {
            channel.cut(Cutoff::EndOfInput);
        }
        Ok(())
    }

    async fn channel_close(&mut self, id: ChannelId, _: &mut Session) -> Result<()> {
        if let Some(channel) = self.channels.remove(&id).and_then(|state| state.channel()) {
            channel.cut(Cutoff::HungUp);
        }
        Ok(())
    }
}

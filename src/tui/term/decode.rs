//! Bytes from the terminal to messages: the part that depends on time, and on being in a paste.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::tokens::{self, ESC, Message};
use crate::tui::keys::input::{Key, UserInput};

/// A key's bytes may arrive split, so a lone ESC waits this long to become the Esc key.
const ESC_WAIT: Duration = Duration::from_millis(50);
/// While a reply is on its way, ESC may be its start. If not, the reply itself ends the wait.
const ESC_WAIT_FOR_REPLY: Duration = Duration::from_secs(1);
pub const PASTE_START: &[u8] = b"\x1b[200~";
pub const PASTE_END: &[u8] = b"\x1b[201~";
/// The rest of a longer paste is dropped.
pub const LONGEST_PASTE_BYTES: usize = 64 * 1024;
/// A paste that is silent for this long may have lost its end.
const PASTE_WAIT: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Decoder {
    /// The start of a token, and when its last byte came.
    partial: Option<(Vec<u8>, Instant)>,
    /// The start of a token that was last taken for a key, for want of more.
    given_up: Vec<u8>,
    paste: Option<Paste>,
    ready: VecDeque<(Message, Instant)>,
}

#[derive(Default)]
struct Paste {
    text: Vec<u8>,
    /// `None` once it has stalled. More text then continues it, and a key on its own ends it.
    last_text: Option<Instant>,
}

impl Decoder {
    pub fn feed(&mut self, chunk: &[u8], now: Instant) {
        if let Some((partial, since)) = &self.partial
            && could_be_keys(partial)
            && now > *since + ESC_WAIT
            && !matches!((partial.last(), chunk), (Some(&ESC), [b'[' | b']' | b'\\', ..]))
            && !matches!((partial.last(), chunk), (Some(b'[' | b']'), [b'0'..=b'9' | b'?', ..]))
        {
            self.give_up();
        }
        let mut bytes = self.partial.take().map_or_else(Vec::new, |(partial, _)| partial);
        // However late the rest of a paste's bracket is, the paste must not run as keys.
        let given_up = std::mem::take(&mut self.given_up);
        if [PASTE_START, PASTE_END].iter().any(|bracket| {
            bracket.strip_prefix(&given_up[..]).is_some_and(|rest| chunk.starts_with(rest))
        }) {
            bytes.extend(given_up);
        }
        bytes.extend(chunk);

        let mut rest = &bytes[..];
        let mut whole = Vec::new();
        while let Some(length) = tokens::length(rest) {
            whole.extend(rest.split_off(..length));
        }
        self.take(&whole, now);
        self.partial = (!rest.is_empty()).then(|| (rest.to_vec(), now));
    }

    /// When [`Self::time_out`] is due, if nothing else has come.
    pub fn deadline(&self, expects_reply: bool) -> Option<Instant> {
        let wait = if expects_reply { ESC_WAIT_FOR_REPLY } else { ESC_WAIT };
        let key = self.partial.as_ref().filter(|(partial, _)| could_be_keys(partial));
        self.last_pasted().map(|last| last + PASTE_WAIT).or(key.map(|(_, since)| *since + wait))
    }

    pub fn time_out(&mut self) {
        match self.last_pasted() {
            Some(last) => {
                self.end_paste(last);
                self.paste = Some(Paste::default());
                // A bracket that was cut short is no key.
                self.given_up = self.partial.take().map_or_else(Vec::new, |(partial, _)| partial);
            }
            None => self.give_up(),
        }
    }

    /// The next message, with the time at which it arrived.
    pub fn pop(&mut self) -> Option<(Message, Instant)> {
        self.ready.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.ready.is_empty()
    }

    pub fn is_mid_paste(&self) -> bool {
        self.last_pasted().is_some()
    }

    fn last_pasted(&self) -> Option<Instant> {
        self.paste.as_ref()?.last_text
    }

    fn give_up(&mut self) {
        if let Some((partial, since)) = self.partial.take() {
            self.take(&[&partial], since);
            self.given_up = without_esc(&partial).unwrap_or(&partial).to_vec();
        }
    }

    /// `whole` arrived together.
    fn take(&mut self, whole: &[&[u8]], now: Instant) {
        let is_stalled = self.paste.is_some() && !self.is_mid_paste();
        if is_stalled && whole.iter().filter(|token| reply(token).is_none()).count() == 1 {
            self.paste = None;
        }
        let is_bracket =
            |token: &&&[u8]| token.ends_with(PASTE_START) || token.ends_with(PASTE_END);
        for (index, &token) in whole.iter().enumerate() {
            if token.ends_with(PASTE_END) {
                // Pasted text may hold a closing bracket of its own.
                let next = whole[index + 1..].iter().find(is_bracket);
                if !next.is_some_and(|next| next.ends_with(PASTE_END)) {
                    self.end_paste(now);
                }
            } else if let Some(paste) = &mut self.paste {
                // Terminals answer in the middle of a long paste.
                if let Some(reply) = reply(token) {
                    self.ready.push_back((reply, now));
                } else {
                    paste.last_text = Some(now);
                    if paste.text.len() < LONGEST_PASTE_BYTES && token != PASTE_START {
                        paste.text.extend(token);
                    }
                }
            } else {
                self.take_typed(token, now);
            }
        }
    }

    fn take_typed(&mut self, token: &[u8], now: Instant) {
        let key = |key| (Message::User(UserInput::Key(key)), now);
        if let Some(inner) = without_esc(token) {
            match tokens::meaning(inner) {
                Some(Message::User(UserInput::Key(inner_key)))
                    if inner.len() > 2 && inner != PASTE_START =>
                {
                    self.ready.push_back(key(tokens::with_alt(inner_key)));
                }
                _ => {
                    self.ready.push_back(key(Key::Esc));
                    self.take_typed(inner, now);
                }
            }
        } else if token == PASTE_START {
            self.paste = Some(Paste { text: Vec::new(), last_text: Some(now) });
        } else {
            self.ready.extend(tokens::meaning(token).map(|message| (message, now)));
        }
    }

    fn end_paste(&mut self, now: Instant) {
        if let Some(paste) = self.paste.take().filter(|paste| !paste.text.is_empty()) {
            let text = String::from_utf8_lossy(&paste.text).into_owned();
            self.ready.push_back((Message::User(UserInput::Paste(text)), now));
        }
    }
}

/// Whether this start of a token is also what Esc, or Alt and a letter, sends.
fn could_be_keys(partial: &[u8]) -> bool {
    matches!(without_esc(partial).unwrap_or(partial), [ESC] | [ESC, b'[' | b']' | b'O'])
}

/// The sequence in a token that is ESC and then a sequence.
fn without_esc(token: &[u8]) -> Option<&[u8]> {
    token.starts_with(&[ESC, ESC]).then(|| &token[1..])
}

fn reply(token: &[u8]) -> Option<Message> {
    let sequence = without_esc(token).or((token[0] == ESC).then_some(token))?;
    tokens::meaning(sequence).filter(|message| !matches!(message, Message::User(_)))
}

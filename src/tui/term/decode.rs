//! Bytes from the terminal to messages.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::layout::Position;
use termina::escape::csi::{Csi, Cursor, Device};
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};
use termina::{Event, Parser};

use super::Message;
use super::link::Reply;
use crate::tui::input::{Arrow, Gesture, Key, UserInput};

const ESC: u8 = 0x1B;
/// An arrow key's bytes may arrive split, so a lone ESC waits this long to become the Esc key.
const ESC_WAIT: Duration = Duration::from_millis(50);
/// No sequence that matters is longer, and one that never ends mustn't swallow the keyboard.
const LONGEST_SEQUENCE: usize = 64;

#[derive(Default)]
pub struct Decoder {
    parser: Parser,
    unparsed_bytes: usize,
    lone_esc_since: Option<Instant>,
    ready: VecDeque<(Message, Instant)>,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Instant) {
        for &byte in bytes {
            // termina would read Esc and a quick key as Alt, and would lose a reply that follows Esc.
            if !matches!(byte, b'[' | b'O') {
                self.flush_esc();
            }
            if byte == ESC || self.unparsed_bytes == LONGEST_SEQUENCE {
                (self.parser, self.unparsed_bytes) = (Parser::default(), 0);
            }
            self.lone_esc_since = (byte == ESC).then_some(now);
            self.parser.parse(&[byte], true);
            self.unparsed_bytes += 1;
            while let Some(event) = self.parser.pop() {
                self.unparsed_bytes = 0;
                self.ready.extend(message(event).map(|message| (message, now)));
            }
        }
    }

    /// When [`Self::flush_esc`] is due, if nothing else has come.
    pub fn deadline(&self) -> Option<Instant> {
        self.lone_esc_since.map(|since| since + ESC_WAIT)
    }

    pub fn flush_esc(&mut self) {
        if let Some(since) = self.lone_esc_since.take() {
            (self.parser, self.unparsed_bytes) = (Parser::default(), 0);
            self.ready.push_back((Message::User(UserInput::Key(Key::Esc)), since));
        }
    }

    /// With the time at which it arrived.
    pub fn pop(&mut self) -> Option<(Message, Instant)> {
        self.ready.pop_front()
    }
}

fn message(event: Event) -> Option<Message> {
    Some(match event {
        Event::Key(event) => Message::User(UserInput::Key(key(event)?)),
        Event::Mouse(MouseEvent { kind, column, row, .. }) => {
            Message::User(UserInput::Mouse(gesture(kind)?, Position::new(column, row)))
        }
        Event::Csi(Csi::Cursor(Cursor::ActivePositionReport { .. })) => {
            Message::Reply(Reply::Cursor)
        }
        Event::Csi(Csi::Device(Device::DeviceAttributes(()))) => Message::Reply(Reply::Identity),
        _ => return None,
    })
}

fn key(KeyEvent { code, modifiers, kind, .. }: KeyEvent) -> Option<Key> {
    let arrow = if modifiers.contains(Modifiers::SHIFT) { Key::Shift } else { Key::Arrow };
    Some(match code {
        _ if kind == KeyEventKind::Release => return None,
        // Scripts and some terminals send a line feed for Enter, and Ctrl-H for Backspace.
        KeyCode::Char('j') if modifiers.contains(Modifiers::CONTROL) => Key::Enter,
        KeyCode::Char('h') if modifiers.contains(Modifiers::CONTROL) => Key::Backspace,
        KeyCode::Char(letter) if modifiers.contains(Modifiers::CONTROL) => Key::Ctrl(letter),
        KeyCode::Char(letter) => Key::Char(letter),
        KeyCode::Left => arrow(Arrow::Left),
        KeyCode::Right => arrow(Arrow::Right),
        KeyCode::Up => arrow(Arrow::Up),
        KeyCode::Down => arrow(Arrow::Down),
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        _ => return None,
    })
}

fn gesture(kind: MouseEventKind) -> Option<Gesture> {
    Some(match kind {
        MouseEventKind::Down(button) => Gesture::Press { secondary: button != MouseButton::Left },
        MouseEventKind::Drag(_) => Gesture::Drag,
        MouseEventKind::Up(_) => Gesture::Release,
        MouseEventKind::ScrollUp => Gesture::Wheel { up: true },
        MouseEventKind::ScrollDown => Gesture::Wheel { up: false },
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sim::tests::seeded;

    fn decoded(chunks: &[&[u8]]) -> Vec<Message> {
        let mut decoder = Decoder::default();
        chunks.iter().for_each(|chunk| decoder.feed(chunk, Instant::now()));
        decoder.flush_esc();
        std::iter::from_fn(|| decoder.pop()).map(|(message, _)| message).collect()
    }

    fn keys<const N: usize>(keys: [Key; N]) -> [Message; N] {
        keys.map(|key| Message::User(UserInput::Key(key)))
    }

    #[test]
    fn a_split_arrow_is_one_arrow_and_a_lone_esc_is_esc() {
        assert_eq!(
            decoded(&[b"\x1b", b"[", b"C", b"\x1b[1;", b"2D", b"\x1b"]),
            keys([Key::Arrow(Arrow::Right), Key::Shift(Arrow::Left), Key::Esc])
        );
    }

    #[test]
    fn esc_swallows_neither_a_key_nor_a_reply() {
        assert_eq!(decoded(&[b"\x1bq"]), keys([Key::Esc, Key::Char('q')]));
        assert_eq!(
            decoded(&[b"\x1b\x1b[1;2R\x1b[?62;4c"])[1..],
            [Reply::Cursor, Reply::Identity].map(Message::Reply)
        );
    }

    proptest! {
        #![proptest_config(seeded(2000))]

        #[test]
        fn no_noise_panics_or_hides_the_next_key(noise in prop::collection::vec(prop::sample::select(&b"\x1b\x1b[[O<>?;;0012MmR~uc \xff\xc3"[..]), 0..12)) {
            prop_assert_eq!(decoded(&[b"\x1b[", &noise, b"\x1b[H"]).pop(), Some(keys([Key::Home])[0].clone()));
        }
    }
}

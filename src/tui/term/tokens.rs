//! Cutting a terminal's input into tokens, each a character or an escape sequence, and saying what
//! each means. termina's parser reads a whole token well, but can't be left to find their ends: it
//! loses a reply that follows Esc, and lets a key that it doesn't know swallow the next ones.

use ratatui::layout::Position;
use termina::escape::csi::{Csi, Cursor, Device};
use termina::escape::osc::{ColorOrQuery, Osc};
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};
use termina::{Event, Parser};

use crate::tui::keys::input::{Arrow, Gesture, Key, UserInput};

pub const ESC: u8 = 0x1B;
const BEL: u8 = 0x07;
/// No sequence that matters is longer, and one that never ends mustn't swallow the keyboard.
const LONGEST_SEQUENCE: usize = 128;
/// F3 with modifiers is spelt as a cursor report of the top row, in these columns from 0. So the
/// cursor is never left there.
pub const F3_COLUMNS: std::ops::Range<u16> = 1..16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    User(UserInput),
    Cursor(Position),
    Identity,
    Background([u8; 3]),
}

/// The length of the first token, or `None` if it may not be whole yet.
pub fn length(bytes: &[u8]) -> Option<usize> {
    let at_least = |length| (bytes.len() >= length).then_some(length);
    let found = match bytes {
        [] | [ESC] | [ESC, ESC] => None,
        // Alt and an arrow, in rxvt and PuTTY; or Esc and a reply.
        [ESC, ESC, b'[' | b'O', ..] => length(&bytes[1..]).map(|length| length + 1),
        [ESC, ESC, ..] => Some(1),
        // The Linux console's function keys, and the oldest mouse reports.
        [ESC, b'[', b'[', ..] => at_least(4),
        [ESC, b'[', b'M', ..] => at_least(6),
        [ESC, b'[' | b'O', rest @ ..] => {
            // rxvt ends shifted keys with `$`.
            let is_last = |byte| matches!(byte, b'@'..=b'~' | b'$');
            let end = rest.iter().position(|byte| !matches!(byte, b'0'..=b'?'));
            end.map(|end| 2 + end + usize::from(is_last(rest[end])))
        }
        [ESC, b']', rest @ ..] if rest.iter().zip(b"11;").all(|(a, b)| a == b) => {
            rest.iter().position(u8::is_ascii_control).and_then(|end| match rest[end..] {
                [ESC] => None,
                [ESC, b'\\', ..] => Some(end + 4),
                // The reply has no end, and this ESC starts the next sequence.
                [ESC, b'[' | b'O', ..] => Some(end + 2),
                // urxvt ends its reply with a bare ESC.
                [BEL | ESC, ..] => Some(end + 3),
                _ => Some(end + 2),
            })
        }
        [ESC, rest @ ..] => character_length(rest).map(|length| length + 1),
        _ => character_length(bytes),
    };
    found.or(at_least(LONGEST_SEQUENCE))
}

fn character_length(bytes: &[u8]) -> Option<usize> {
    let bytes = &bytes[..bytes.len().min(4)];
    match bytes.utf8_chunks().next()?.valid().chars().next() {
        Some(first) => Some(first.len_utf8()),
        None => str::from_utf8(bytes).err()?.error_len(),
    }
}

/// `None` for what needs no answer.
pub fn meaning(token: &[u8]) -> Option<Message> {
    let key = |key| Some(Message::User(UserInput::Key(key)));
    let rxvt_arrow = |letter: u8| {
        [Arrow::Up, Arrow::Down, Arrow::Right, Arrow::Left][usize::from(letter - b'a')]
    };
    match *token {
        [ESC] => return key(Key::Esc),
        [ESC, letter @ (b'[' | b']' | b'O' | b'P')] => return key(Key::Alt(letter.into())),
        [ESC, b'[', letter @ b'a'..=b'd'] => return key(Key::Shift(rxvt_arrow(letter))),
        [ESC, b'O', letter @ b'a'..=b'd'] => return key(Key::WordArrow(rxvt_arrow(letter))),
        // Some terminals leave out the `?`, or say more than termina reads.
        [ESC, b'[', b'?' | b'0'..=b'9', .., b'c'] => return Some(Message::Identity),
        [ESC, b']', .., ESC] => return meaning(&[&token[..token.len() - 1], &[BEL]].concat()),
        _ => {}
    }
    let mut parser = Parser::default();
    parser.parse(token, false);
    let is_reply = matches!(token, [ESC, b']', ..] | [ESC, b'[', .., b'R']);
    match parser.pop() {
        // A reply that can't be read is still no key.
        None | Some(Event::Key(_)) if is_reply => None,
        Some(Event::Key(event)) if event.kind == KeyEventKind::Release => None,
        Some(Event::Key(event)) => key(named(event)),
        Some(Event::Mouse(MouseEvent { kind, column, row, .. })) => {
            Some(Message::User(UserInput::Mouse(gesture(kind)?, Position::new(column, row))))
        }
        Some(Event::Csi(Csi::Cursor(Cursor::ActivePositionReport { line, col }))) => {
            let at = Position::new(col.get_zero_based(), line.get_zero_based());
            let is_f3 = at.y == 0 && F3_COLUMNS.contains(&at.x);
            if is_f3 { key(Key::Function(3)) } else { Some(Message::Cursor(at)) }
        }
        Some(Event::Csi(Csi::Device(Device::DeviceAttributes(())))) => Some(Message::Identity),
        Some(Event::Osc(Osc::ChangeDynamicColors(_, colours))) => match colours[..] {
            [ColorOrQuery::Color(rgb)] => Some(Message::Background([rgb.red, rgb.green, rgb.blue])),
            _ => None,
        },
        Some(_) => None,
        None => key(Key::Unknown),
    }
}

pub fn with_alt(key: Key) -> Key {
    match key {
        Key::Char(letter) => Key::Alt(letter),
        Key::Backspace => Key::AltBackspace,
        Key::Arrow(arrow) | Key::Shift(arrow) | Key::WordArrow(arrow) => Key::WordArrow(arrow),
        _ => Key::Unknown,
    }
}

fn named(KeyEvent { code, modifiers, .. }: KeyEvent) -> Key {
    let control = modifiers.contains(Modifiers::CONTROL);
    let arrow = match modifiers.contains(Modifiers::SHIFT) {
        true => Key::Shift,
        false if control => Key::WordArrow,
        false => Key::Arrow,
    };
    let key = match code {
        // Scripts and some terminals send a line feed for Enter, and Ctrl-H for Backspace.
        KeyCode::Char('j') if control => Key::Enter,
        KeyCode::Char('h') if control => Key::Backspace,
        KeyCode::Char(letter) if control => Key::Ctrl(letter),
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
        KeyCode::BackTab => Key::BackTab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Escape => Key::Esc,
        KeyCode::Function(number) => Key::Function(number),
        _ => Key::Unknown,
    };
    if modifiers.intersects(Modifiers::ALT | Modifiers::META) { with_alt(key) } else { key }
}

fn gesture(kind: MouseEventKind) -> Option<Gesture> {
    Some(match kind {
        MouseEventKind::Down(button) => Gesture::Press { secondary: button != MouseButton::Left },
        MouseEventKind::Drag(_) => Gesture::Drag,
        MouseEventKind::Moved => Gesture::Hover,
        MouseEventKind::Up(_) => Gesture::Release,
        MouseEventKind::ScrollUp => Gesture::Wheel { up: true },
        MouseEventKind::ScrollDown => Gesture::Wheel { up: false },
        _ => return None,
    })
}

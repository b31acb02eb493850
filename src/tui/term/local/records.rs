//! A Windows console's input records, as the bytes that a terminal would have sent. With VT input
//! on, the console spells most keys, the mouse and its own replies as typed characters. Older
//! consoles and wine leave some as key codes and mouse records, which are spelt here.

use std::fmt::Write;

use crossterm_winapi::{EventFlags, InputRecord, KeyEventRecord, MouseEvent};

use crate::tui::term::decode::{PASTE_END, PASTE_START};
use crate::tui::term::tokens::{self, ESC};

const ALT: u32 = 0x1 | 0x2;
const CONTROL: u32 = 0x4 | 0x8;
const SHIFT: u32 = 0x10;
const VK_TAB: u16 = 0x09;
const VK_MENU: u16 = 0x12;
/// Nobody types this many different characters between two reads.
const SHORTEST_PASTE: usize = 4;

pub struct Encoder {
    /// Windows 10's own window doesn't bracket a paste.
    guesses_pastes: bool,
    /// The first half of a surrogate pair.
    high: Option<u16>,
    /// The mouse button that is down, by xterm's numbers.
    button: Option<u8>,
}

impl Encoder {
    pub fn new(guesses_pastes: bool) -> Self {
        Self { guesses_pastes, high: None, button: None }
    }

    /// `records` arrived together.
    pub fn encode(&mut self, records: &[InputRecord]) -> Vec<u8> {
        let mut text = String::new();
        for record in records {
            match record {
                InputRecord::KeyEvent(key) => self.key(key, &mut text),
                InputRecord::MouseEvent(mouse) => self.mouse(mouse, &mut text),
                _ => {}
            }
        }
        let bytes = text.into_bytes();
        self.guesses_pastes &= !bytes.windows(PASTE_START.len()).any(|part| part == PASTE_START);
        if self.guesses_pastes && looks_pasted(&bytes) {
            [PASTE_START, &bytes, PASTE_END].concat()
        } else {
            bytes
        }
    }

    fn key(&mut self, key: &KeyEventRecord, text: &mut String) {
        // A character entered by its number comes as Alt goes up.
        if !key.key_down && key.virtual_key_code != VK_MENU {
            return;
        }
        let [shift, alt, control] =
            [SHIFT, ALT, CONTROL].map(|held| key.control_key_state.has_state(held));
        let spelt = match (key.u_char, key.virtual_key_code) {
            (_, VK_TAB) if shift => "\x1b[Z".into(),
            (0, code) => {
                let Some((number, last)) = sequence_for(code) else { return };
                let modifiers = 1 + u8::from(shift) + 2 * u8::from(alt) + 4 * u8::from(control);
                format!("\x1b[{number};{modifiers}{last}")
            }
            (high @ 0xD800..0xDC00, _) => return self.high = Some(high),
            (unit, code) => {
                // AltGr comes as Control and Alt together, and only types a letter.
                let has_alt = alt && !control && ![0, VK_MENU].contains(&code);
                let prefix = has_alt.then_some(ESC.into());
                let units: Vec<_> =
                    [prefix, self.high.take(), Some(unit)].into_iter().flatten().collect();
                String::from_utf16_lossy(&units)
            }
        };
        text.push_str(&spelt.repeat(key.repeat_count.max(1).into()));
    }

    fn mouse(&mut self, mouse: &MouseEvent, text: &mut String) {
        let state = mouse.button_state;
        let down = [state.left_button(), state.middle_button(), state.right_button()];
        let down = (0..).zip(down).find_map(|(number, is_down)| is_down.then_some(number));
        let (code, last) = match (mouse.event_flags, down, self.button) {
            (EventFlags::MouseWheeled, ..) => (64 + u8::from(state.scroll_down()), 'M'),
            (EventFlags::MouseMoved, button, _) => (32 + button.unwrap_or(3), 'M'),
            (EventFlags::PressOrRelease | EventFlags::DoubleClick, Some(button), _) => {
                self.button = down;
                (button, 'M')
            }
            (EventFlags::PressOrRelease, None, Some(button)) => {
                self.button = None;
                (button, 'm')
            }
            _ => return,
        };
        let [x, y] =
            [mouse.mouse_position.x, mouse.mouse_position.y].map(|n| i32::from(n).max(0) + 1);
        let _ = write!(text, "\x1b[<{code};{x};{y}{last}");
    }
}

/// The number and the last letter of xterm's sequence for a virtual-key code.
fn sequence_for(code: u16) -> Option<(u8, char)> {
    const FUNCTION_KEYS: [u8; 12] = [11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24];
    Some(match code {
        0x21 => (5, '~'),
        0x22 => (6, '~'),
        0x23 => (1, 'F'),
        0x24 => (1, 'H'),
        0x25 => (1, 'D'),
        0x26 => (1, 'A'),
        0x27 => (1, 'C'),
        0x28 => (1, 'B'),
        0x2D => (2, '~'),
        0x2E => (3, '~'),
        0x70..=0x7B => (FUNCTION_KEYS[usize::from(code - 0x70)], '~'),
        _ => return None,
    })
}

fn looks_pasted(mut bytes: &[u8]) -> bool {
    // The rest of a reply that was cut in two has nothing else in it.
    if bytes.iter().all(|byte| b"[?;0123456789Rc".contains(byte)) {
        return false;
    }
    let mut characters = std::collections::BTreeSet::new();
    while let Some(token) = tokens::length(bytes).and_then(|length| bytes.split_off(..length)) {
        if token[0] != ESC {
            characters.insert(token);
        }
    }
    characters.len() >= SHORTEST_PASTE
}

#[cfg(test)]
mod tests {
    use win32console::input as other;
    use winapi::um::wincon::INPUT_RECORD;

    use super::*;

    /// crossterm_winapi's records can only be made from the system's own.
    fn press(unit: u16, code: u16, held: u32) -> [InputRecord; 2] {
        [true, false].map(|key_down| {
            let raw: INPUT_RECORD = other::InputRecord::KeyEvent(other::KeyEventRecord {
                key_down,
                repeat_count: 1,
                virtual_key_code: code,
                virtual_scan_code: 0,
                u_char: '\0',
                control_key_state: other::ControlKeyState::new(held),
            })
            .into();
            let InputRecord::KeyEvent(key) = raw.into() else { unreachable!() };
            InputRecord::KeyEvent(KeyEventRecord { u_char: unit, ..key })
        })
    }

    fn typed(text: &str) -> Vec<InputRecord> {
        text.encode_utf16().flat_map(|unit| press(unit, 0, 0)).collect()
    }

    #[test]
    fn a_press_and_its_release_are_spelt_once_as_a_terminal_would() {
        for (records, expected) in [
            (typed("\x1b[21;75R羊🐑"), "\x1b[21;75R羊🐑"),
            (press(0, 0x27, SHIFT).into(), "\x1b[1;2C"),
            (press(0, 0x10, SHIFT).into(), ""),
            (press(8, 8, 0x2).into(), "\x1b\x08"),
            (press(b'@'.into(), 0x51, 0x1 | 0x8).into(), "@"),
            (press(9, VK_TAB, SHIFT).into(), "\x1b[Z"),
        ] {
            assert_eq!(Encoder::new(false).encode(&records), expected.as_bytes());
        }
    }

    #[test]
    fn a_burst_of_text_is_a_paste_until_the_console_brackets_one_itself() {
        let mut encoder = Encoder::new(true);
        let mut encoded = |text| String::from_utf8(encoder.encode(&typed(text))).unwrap();
        assert_eq!(encoded("quit\r"), "\x1b[200~quit\r\x1b[201~");
        for keys in ["........", "q\x1b[21;75R", "21;75R", "\x1b[200~some", " more text"] {
            assert_eq!(encoded(keys), keys);
        }
    }
}

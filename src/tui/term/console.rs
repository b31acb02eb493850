//! Input on Windows, through crossterm. It is built for tests everywhere, so that it can't rot.

#![cfg_attr(not(windows), expect(dead_code))]

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{
    self, Event, KeyCode as Code, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind as Mouse,
};
use ratatui::layout::Position;

use super::Message;
use crate::tui::input::{Arrow, Gesture, Key, UserInput};

pub struct Source;

impl Source {
    pub fn start() -> io::Result<Self> {
        Ok(Self)
    }

    pub fn next(&mut self, deadline: Option<Instant>) -> Option<(Message, Instant)> {
        loop {
            let wait = deadline.map_or(Duration::from_secs(3600), |deadline| {
                deadline.saturating_duration_since(Instant::now())
            });
            let message =
                match event::poll(wait).and_then(|ready| ready.then(event::read).transpose()) {
                    Ok(event) => message(&event?),
                    Err(_) => Some(Message::Gone),
                };
            if let Some(message) = message {
                return Some((message, Instant::now()));
            }
        }
    }

    pub fn can_suspend() -> bool {
        false
    }

    pub fn stop_process(&mut self) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

fn message(event: &Event) -> Option<Message> {
    let input = match *event {
        Event::Resize(..) => return Some(Message::Resized),
        // Windows reports a key twice: going down, and coming up.
        Event::Key(key) if key.kind != KeyEventKind::Release => {
            let arrow =
                if key.modifiers.contains(KeyModifiers::SHIFT) { Key::Shift } else { Key::Arrow };
            let arrows = [
                (Code::Left, Arrow::Left),
                (Code::Right, Arrow::Right),
                (Code::Up, Arrow::Up),
                (Code::Down, Arrow::Down),
            ];
            let named = [
                (Code::PageUp, Key::PageUp),
                (Code::PageDown, Key::PageDown),
                (Code::Home, Key::Home),
                (Code::End, Key::End),
                (Code::Enter, Key::Enter),
                (Code::Tab, Key::Tab),
                (Code::Backspace, Key::Backspace),
                (Code::Delete, Key::Delete),
                (Code::Esc, Key::Esc),
            ];
            UserInput::Key(match key.code {
                // AltGr comes as Control and Alt together, and only types a letter.
                Code::Char(letter) if key.modifiers == KeyModifiers::CONTROL => Key::Ctrl(letter),
                Code::Char(letter) => Key::Char(letter),
                code => {
                    arrows
                        .map(|(code, way)| (code, arrow(way)))
                        .into_iter()
                        .chain(named)
                        .find(|(known, _)| *known == code)?
                        .1
                }
            })
        }
        Event::Mouse(mouse) => {
            let gesture = match mouse.kind {
                Mouse::Down(button) => Gesture::Press { secondary: button != MouseButton::Left },
                Mouse::Drag(_) => Gesture::Drag,
                Mouse::Up(_) => Gesture::Release,
                Mouse::ScrollUp | Mouse::ScrollDown => {
                    Gesture::Wheel { up: mouse.kind == Mouse::ScrollUp }
                }
                _ => return None,
            };
            UserInput::Mouse(gesture, Position::new(mouse.column, mouse.row))
        }
        _ => return None,
    };
    Some(Message::User(input))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_and_its_release_are_one_action() {
        let space = |kind| {
            message(&Event::Key(event::KeyEvent::new_with_kind(
                Code::Char(' '),
                KeyModifiers::NONE,
                kind,
            )))
        };
        assert_eq!(
            [KeyEventKind::Press, KeyEventKind::Release].map(space),
            [Some(Message::User(UserInput::Key(Key::Char(' ')))), None]
        );
    }
}

//! Keys and the mouse, the same on every platform.

use std::fmt;
use std::time::Duration;

use ratatui::layout::Position;

/// The longest that a keyboard waits before it repeats a key that is held.
pub const REPEAT_DELAY: Duration = Duration::from_secs(1);

/// How long ago the key behind a command was last pressed, if no other came between.
#[derive(Clone, Copy, Debug, Default)]
pub struct SincePress(pub Option<Duration>);

impl SincePress {
    pub fn is_under(self, time: Duration) -> bool {
        self.0.is_some_and(|since| since < time)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Ctrl(char),
    Alt(char),
    /// An arrow with Ctrl or Alt.
    WordArrow(Arrow),
    AltBackspace,
    BackTab,
    Function(u8),
    /// Any other key, so that the viewer can say that it does nothing.
    Unknown,
    Arrow(Arrow),
    Shift(Arrow),
    PageUp,
    PageDown,
    Home,
    End,
    Enter,
    Tab,
    Backspace,
    Delete,
    Esc,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrow {
    Left,
    Right,
    Up,
    Down,
}

/// What the terminal reports of the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press {
        secondary: bool,
    },
    Drag,
    /// It has moved with no button down.
    Hover,
    Release,
    Wheel {
        up: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum UserInput {
    /// Pasted text, which is never run as keys.
    Paste(String),
    Key(Key),
    Mouse(Gesture, Position),
}

impl Arrow {
    pub const fn delta(self) -> (i32, i32) {
        match self {
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
            Self::Up => (0, -1),
            Self::Down => (0, 1),
        }
    }

    pub const fn symbol(self) -> char {
        match self {
            Self::Left => '←',
            Self::Right => '→',
            Self::Up => '↑',
            Self::Down => '↓',
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(' ') => f.write_str("Space"),
            Self::Char(letter) => write!(f, "{letter}"),
            Self::Ctrl(letter) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Arrow(arrow) => write!(f, "{}", arrow.symbol()),
            Self::Shift(arrow) => write!(f, "Shift{}", arrow.symbol()),
            Self::Alt(letter) => write!(f, "Alt-{letter}"),
            Self::WordArrow(arrow) => write!(f, "Ctrl{}", arrow.symbol()),
            Self::AltBackspace => f.write_str("Alt-Bksp"),
            Self::BackTab => f.write_str("Shift-Tab"),
            Self::Function(number) => write!(f, "F{number}"),
            Self::Unknown => f.write_str("That key"),
            Self::PageUp => f.write_str("PgUp"),
            Self::PageDown => f.write_str("PgDn"),
            Self::Backspace => f.write_str("Bksp"),
            Self::Delete => f.write_str("Del"),
            Self::Home | Self::End | Self::Enter | Self::Tab | Self::Esc => write!(f, "{self:?}"),
        }
    }
}

/// Names of keys, with words for their arrows.
pub fn spell_arrows(keys: String) -> String {
    const WORDS: [(&str, &str); 10] = [
        ("Shift←", "Shift-←"),
        ("Shift↑", "Shift-↑"),
        ("←→↑↓", "arrows"),
        ("← → ↑ ↓", "arrows"),
        ("←→", "Left/Right"),
        ("↑↓", "Up/Down"),
        ("←", "Left"),
        ("→", "Right"),
        ("↑", "Up"),
        ("↓", "Down"),
    ];
    WORDS.iter().fold(keys, |keys, (arrows, words)| keys.replace(arrows, words))
}

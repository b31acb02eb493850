//! The two looks of a scene on cells: plain, and painted.

use crate::scene::colour::Theme;

/// How a scene is drawn on cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    pub(super) paint: Option<Paint>,
}

impl Appearance {
    /// One colour a cell, on the terminal's own background.
    pub const PLAIN: Self = Self { paint: None };

    pub fn painted(theme: Theme, texture: Texture) -> Self {
        Self { paint: Some(Paint { theme, texture }) }
    }

    pub fn is_plain(self) -> bool {
        self.paint.is_none()
    }
}

/// The look with two colours a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Paint {
    pub theme: Theme,
    pub texture: Texture,
}

/// What a cell's eight dots become on the terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Texture {
    Dots,
    Octants,
    Halves,
}

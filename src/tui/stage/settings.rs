//! What the user has chosen, which outlasts a document.

use crate::ansi::{Abilities, Glyphs};
use crate::scene::Appearance;
use crate::sim::Rules;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// What the terminal can do, as of the last screen.
    pub abilities: Abilities,
    pub glyphs: Glyphs,
    /// The scene is bare dots, with no sky and no colours of the map's.
    pub is_plain: bool,
    /// Whatever `glyphs` says, the terminal gets ASCII for arrows and lines.
    pub lacks_arrows: bool,
    pub hides_panel: bool,
    /// Whether there is a close-up, if the user has overruled the mode.
    pub shows_close_up: Option<bool>,
    /// Paths, coming events, the Space window, captions and odds are hidden.
    pub hides_future: bool,
    /// Positions, velocities and the seed are shown.
    pub shows_numbers: bool,
    /// A release that is retimed takes its Spaces along.
    pub moves_together: bool,
    /// What was last searched for.
    pub search: String,
    /// The first drill's seed, if the command line gave one.
    pub drill_seed: Option<u64>,
    /// The drills' rules, in place of the open replay's.
    pub drill_rules: Option<Rules>,
}

impl Settings {
    pub fn appearance(&self) -> Appearance {
        self.abilities.appearance(self.glyphs, self.is_plain)
    }

    pub fn spells_arrows(&self) -> bool {
        self.lacks_arrows || self.glyphs == Glyphs::Ascii
    }
}

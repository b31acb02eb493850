//! Map files. Each format has a file here, and each gives a [`Terrain`].

mod air;
mod bit;
mod bytes;
mod coder;
mod colours;
mod contents;
mod foreign;
mod format;
mod game_folder;
mod gather;
mod generate;
mod img;
mod ini;
mod land_dat;
mod open;
mod png_chunks;
mod png_read;
mod png_rows;
mod png_write;
mod sanity;
mod save;
mod settings;
mod size;
mod text;
mod wagame;
mod wam;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use include_dir::{Dir, include_dir};

pub use air::Air;
pub use colours::LandColours;
pub use foreign::foreign;
pub use format::MapFormat;
pub use game_folder::choose_game_folder;
pub use generate::{Style, generate};
pub use size::MAX_COORDINATE;
pub use wam::Mission;

use self::settings::MapSettings;
use self::size::blank;
use crate::sim::Terrain;

/// The names of the course's puzzles start so, and those of any maps that only they use.
pub const COURSE_PREFIX: &str = "learn-";

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

#[derive(Clone, Debug)]
pub struct Map {
    pub terrain: Terrain,
    /// `None` if the file only tells land from air.
    pub colours: Option<Arc<LandColours>>,
    /// `None` for the map of a replay.
    pub format: Option<MapFormat>,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
    pub mission: Option<Mission>,
    /// The file in the game's folder that gives this land, if the one that was opened only names it.
    pub land_file: Option<PathBuf>,
    /// The script of the custom mission whose picture this is.
    pub script_beside: Option<PathBuf>,
    /// The game's own, to hand on to a PNG.
    settings: Option<MapSettings>,
}

impl Map {
    /// Land that comes from no map file.
    pub fn of(terrain: Terrain) -> Self {
        Self {
            terrain,
            colours: None,
            format: None,
            notes: Vec::new(),
            mission: None,
            land_file: None,
            script_beside: None,
            settings: None,
        }
    }

    /// A map from a format that says for itself which pixels are air.
    fn new(terrain: Terrain, format: MapFormat) -> Self {
        let is_text = format == MapFormat::Text;
        let rule = if is_text { ": `#` is land, and `.` or a space is air" } else { "" };
        let note = sanity::uniformity(&terrain).map(|oddity| format!("{oddity}{rule}"));
        Self { format: Some(format), notes: Vec::from_iter(note), ..Self::of(terrain) }
    }

    /// This map, with the colour of each of its pixels from `colour_at`.
    #[cfg(any(test, feature = "bench-internals"))]
    pub fn painted(self, colour_at: impl FnMut(crate::sim::Point) -> [u8; 3]) -> Self {
        Self { colours: LandColours::painted(&self.terrain, colour_at), ..self }
    }

    /// Hands on the game's settings from `original`, if they are true of this land too.
    pub fn keep_settings_of(&mut self, original: Self) {
        let ours = &self.terrain;
        let theirs = &original.terrain;
        if ours.bounds() == theirs.bounds()
            && ours.water == theirs.water
            && ours.border == theirs.border
        {
            self.settings = original.settings;
        }
    }
}

/// Those that people may choose from.
pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    BUNDLED.files().map(stem).filter(|name| !name.starts_with(COURSE_PREFIX))
}

/// The name by which a bundled file goes.
pub fn stem(bundled: &include_dir::File<'static>) -> &'static str {
    bundled.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

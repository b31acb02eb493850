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
mod settings;
mod text;
mod wagame;
mod wam;

#[cfg(test)]
mod tests;

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

pub use air::Air;
pub use colours::LandColours;
pub use foreign::foreign;
pub use format::Format;
pub use game_folder::choose_game_folder;
pub use generate::{Style, generate};
pub use wam::Mission;

use self::contents::Contents;
use self::open::Wanted;
use self::settings::Settings;
use crate::file::{self, Access, Error, Replace, Result};
use crate::sim::Terrain;

/// The largest coordinate or water row that a file may give, either side of zero.
pub const MAX_COORDINATE: i32 = 65_536;

/// The names of the course's puzzles start so, and those of any maps that only they use.
pub const COURSE_PREFIX: &str = "learn-";

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

#[derive(Clone, Debug)]
pub struct Map {
    pub terrain: Terrain,
    /// `None` if the file only tells land from air.
    pub colours: Option<Arc<LandColours>>,
    /// `None` for the map of a replay.
    pub format: Option<Format>,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
    pub mission: Option<Mission>,
    /// The file in the game's folder that gives this land, if the one that was opened only names it.
    pub land_file: Option<PathBuf>,
    /// The script of the custom mission whose picture this is.
    pub script_beside: Option<PathBuf>,
    /// The game's own, to hand on to a PNG.
    settings: Option<Settings>,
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
    fn new(terrain: Terrain, format: Format) -> Self {
        let is_text = format == Format::Text;
        let rule = if is_text { ": `#` is land, and `.` or a space is air" } else { "" };
        let note = sanity::uniformity(&terrain).map(|oddity| format!("{oddity}{rule}"));
        Self { format: Some(format), notes: Vec::from_iter(note), ..Self::of(terrain) }
    }

    /// Reads the file, and any that it names, through `access`.
    pub fn open(path: &Path, air: Option<Air>, access: &Access) -> Result<Self> {
        open::open(path, air, Wanted::WholeMission, access)
    }

    /// Opens the map of a replay, which has its own worms and scheme, so no mission's are read.
    pub fn open_land(path: &Path, access: &Access) -> Result<Self> {
        open::open(path, None, Wanted::Land, access)
    }

    /// Only for a file that holds its own pixels.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match contents::read(Cursor::new(bytes), None, None)? {
            Contents::Land(map) => Ok(map),
            Contents::Named(named) => Err(no_pixels(named.describe())),
            Contents::Mission(_) => Err(no_pixels("a mission's script")),
            Contents::Generated(what) => Err(no_pixels(what)),
        }
    }

    pub fn bundled(name: &str) -> Result<Self> {
        let Some(found) = BUNDLED.files().find(|found| stem(found).eq_ignore_ascii_case(name))
        else {
            let near = file::misspelt(name, bundled_names());
            let near = near.map(|near| format!("did you mean `{near}`? ")).unwrap_or_default();
            return Err(Error::new(format!("there is no bundled map `{name}`"))
                .help(format!("{near}`ruminate list` shows them all")));
        };
        Self::from_bytes(found.contents())
    }

    /// The same land, with the colour of each of its pixels from `colour_at`.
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

    /// Writes text or a PNG, by the extension. Returns what the user should know about the result.
    pub fn save(&self, path: &Path, replace: Replace) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        file::write_with(path, replace, |out| {
            notes = self.write(Format::by_extension(path), out)?;
            Ok(())
        })?;
        Ok(notes)
    }

    fn write(&self, format: Option<Format>, out: &mut impl Write) -> Result<Vec<String>> {
        let colours = self.colours.as_deref();
        match format {
            Some(Format::Text) => {
                text::write(&self.terrain, out)?;
                let note = "a text map has no colours; a .png keeps them";
                Ok(Vec::from_iter(colours.map(|_| note.into())))
            }
            Some(Format::Png) => {
                let settings = self.settings.clone().unwrap_or_else(|| Settings::of(&self.terrain));
                png_write::write_for_the_game(&self.terrain, colours, &settings, out)
            }
            _ => Err(Error::new("a map can be written only as .txt or .png")),
        }
    }

    /// A small PNG that reads back the same, for the inside of a replay. One in colour is encoded
    /// only once.
    pub fn packed(&self) -> Result<Arc<[u8]>> {
        png_write::packed(&self.terrain, self.colours.as_deref())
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

/// Saves the land of a benchmark's scene.
#[cfg(feature = "bench-internals")]
pub fn save(terrain: &Terrain, path: &Path, replace: Replace) -> Result<()> {
    Map::of(terrain.clone()).save(path, replace).map(drop)
}

/// All air. Every reader calls this before it allocates anything that grows with the size.
fn blank(width: impl Into<i64>, height: impl Into<i64>) -> Result<Terrain> {
    let width = width.into();
    let height = height.into();
    let side = |px: i64| u32::try_from(px).unwrap_or(0);
    Terrain::new(side(width), side(height)).ok_or_else(|| {
        let limit = Terrain::MAX_SIDE_PX;
        Error::new(format!(
            "the map is {width}x{height} px, but the limit is 1 to {limit} px a side"
        ))
    })
}

fn no_pixels(what: &'static str) -> Error {
    Error::public(format!("this file holds no pixels: it is {what}"))
}

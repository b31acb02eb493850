//! Map files. Each format has a file here, and each gives a [`Terrain`].

mod air;
mod bit;
mod coder;
mod colours;
mod doubt;
mod foreign;
mod generate;
mod land_dat;
mod png_read;
mod png_write;
mod settings;
mod text;
mod wagame;

#[cfg(test)]
mod tests;

use std::io::{BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use include_dir::{Dir, include_dir};

pub use air::Air;
pub use colours::LandColours;
pub use foreign::foreign_file;
pub use generate::{Style, generate};

use self::doubt::{Evidence, oddity};
use self::settings::Settings;
use crate::file::{self, Error, Replace, Result};
use crate::sim::Terrain;

/// The largest coordinate or water row that a file may give, either side of zero.
pub const MAX_COORDINATE: i32 = 65_536;

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/maps");

#[derive(Clone, Debug)]
pub struct Map {
    pub terrain: Terrain,
    /// `None` for the map of a replay.
    pub format: Option<Format>,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
    /// The game's own, to hand on to a PNG.
    settings: Option<Settings>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Png,
    Bit,
    Lev,
    WaGame,
    LandDat,
}

impl Format {
    /// How much of a file [`Self::by_content`] needs.
    pub const HEAD_BYTES: u64 = 68;

    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Png => "png",
            Self::Bit => "bit",
            Self::Lev => "lev",
            Self::WaGame => "wagame",
            Self::LandDat => "land.dat",
        }
    }

    /// The binary format that starts so, if any.
    pub fn by_content(head: &[u8]) -> Option<Self> {
        // `WATER: 9` starts like a .WAgame, but each binary format has a zero byte early on.
        if !head.contains(&0) {
            None
        } else if head.starts_with(png_read::SIGNATURE) {
            Some(Self::Png)
        } else if head.starts_with(land_dat::SIGNATURE) {
            Some(Self::LandDat)
        } else if head.get(settings::BYTES..).is_some_and(|rest| rest.starts_with(bit::SIGNATURE)) {
            Some(Self::Bit)
        } else if head.len() == settings::BYTES && head.windows(3).any(|three| three == [0; 3]) {
            Some(Self::Lev)
        } else if head.starts_with(wagame::SIGNATURE) {
            Some(Self::WaGame)
        } else {
            None
        }
    }

    pub fn by_extension(path: &Path) -> Option<Self> {
        Some(match file::extension(path).as_str() {
            "txt" => Self::Text,
            "png" => Self::Png,
            "bit" => Self::Bit,
            "lev" => Self::Lev,
            "wagame" => Self::WaGame,
            "dat" => Self::LandDat,
            _ => return None,
        })
    }
}

impl Map {
    /// Land that comes from no map file.
    pub fn of(terrain: Terrain) -> Self {
        Self { terrain, format: None, notes: Vec::new(), settings: None }
    }

    fn new(terrain: Terrain, format: Format) -> Self {
        let rule =
            if format == Format::Text { ": `#` is land, and `.` or a space is air" } else { "" };
        let note = oddity(&terrain, Evidence::Stated).map(|oddity| oddity + rule);
        Self { format: Some(format), notes: Vec::from_iter(note), ..Self::of(terrain) }
    }

    pub fn load(path: &Path, air: Option<Air>) -> Result<Self> {
        file::open(path)
            .and_then(|opened| Self::read(BufReader::new(opened), Format::by_extension(path), air))
            .map_err(|error| foreign_file(path).unwrap_or(error).in_file(path.display()))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Cursor::new(bytes), None, None)
    }

    fn read(
        mut source: impl BufRead + Seek,
        by_name: Option<Format>,
        air: Option<Air>,
    ) -> Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(Format::HEAD_BYTES).read_to_end(&mut head)?;
        source.rewind()?;
        let format = Format::by_content(&head)
            .or(text::starts_like_one(&head).then_some(Format::Text))
            .or(by_name);
        if format.is_none() && head.contains(&0) {
            return Err(Error::new("this is neither a replay nor any known kind of map").help(
                "a map is a .txt, .png, .bit, .WAgame or land.dat; save other pictures as PNG",
            ));
        }
        match format.unwrap_or(Format::Text) {
            Format::Text => text::read(&file::read_text(source)?),
            Format::Png => png_read::read(&mut source, air),
            Format::Bit => bit::read(&mut source),
            Format::Lev => Err(settings::no_pixels(
                "a .lev, which holds only the seed from which the game generates its land",
            )),
            Format::WaGame => wagame::read(&mut source, air),
            Format::LandDat => land_dat::read(&mut source),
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

    /// Writes text or a PNG, by the extension. Returns what the user should know about the result.
    pub fn save(&self, path: &Path, replace: Replace) -> Result<Vec<String>> {
        let (terrain, format) = (&self.terrain, Format::by_extension(path));
        file::write_with(path, replace, |out| match format {
            Some(Format::Text) => text::write(terrain, out),
            Some(Format::Png) => {
                let settings = Settings::for_the_game(terrain, self.settings.as_ref());
                png_write::write_png(terrain, &settings, out)
            }
            _ => Err(Error::new("a map can be written only as .txt or .png")),
        })?;
        let unfit = png_write::unfit_for_the_game(terrain).filter(|_| format == Some(Format::Png));
        Ok(Vec::from_iter(unfit))
    }

    /// The smallest PNG that reads back the same, for the inside of a replay.
    pub fn packed(&self) -> Result<Vec<u8>> {
        png_write::packed_png(&self.terrain)
    }
}

pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    BUNDLED.files().map(stem)
}

/// The name by which a bundled file goes.
pub fn stem(bundled: &include_dir::File<'static>) -> &'static str {
    bundled.path().file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// For the benchmarks' scenes.
#[cfg(feature = "bench-internals")]
pub fn save(terrain: &Terrain, path: &Path, replace: Replace) -> Result<()> {
    Map::of(terrain.clone()).save(path, replace).map(drop)
}

/// All air. Every reader calls this before it allocates anything that grows with the size.
fn blank(width: impl Into<i64>, height: impl Into<i64>) -> Result<Terrain> {
    let (width, height) = (width.into(), height.into());
    let side = |px: i64| u32::try_from(px).unwrap_or(0);
    Terrain::new(side(width), side(height)).ok_or_else(|| {
        let limit = Terrain::MAX_SIDE_PX;
        Error::new(format!(
            "the map is {width}x{height} px, but the limit is 1 to {limit} px a side"
        ))
    })
}

/// The next `N` bytes. If the file ends first, the error says where.
fn take<const N: usize>(source: &mut (impl Read + Seek)) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    fill(source, &mut bytes)?;
    Ok(bytes)
}

fn fill(source: &mut (impl Read + Seek), bytes: &mut [u8]) -> Result<()> {
    source
        .read_exact(bytes)
        .map_err(|error| Error::from(error).at_byte(source.seek(SeekFrom::End(0)).unwrap_or(0)))
}

/// Reads `signature`, or says that `what` isn't here.
fn expect<const N: usize>(
    source: &mut (impl Read + Seek),
    signature: &[u8; N],
    what: &str,
) -> Result<()> {
    let at = source.stream_position()?;
    if take(source)? == *signature {
        return Ok(());
    }
    Err(Error::new(format!("expected {what}, which starts with `{}`", signature.escape_ascii()))
        .at_byte(at))
}

//! What one file holds: land, or only the name of land that is in another file.

use std::io::{BufRead, Read, Seek};

use super::wagame::{self, MapChunk};
use super::wam::{self, Script};
use super::{Air, Map, MapFormat, bit, img, land_dat, png_read, settings, text};
use crate::file::{self, Error, Result};

pub enum MapContents {
    Land(Box<Map>),
    /// A replay of land that came with the game.
    Named(wagame::Named),
    Mission(Script),
    /// Land that the game makes from a seed, in a way that isn't public. The words say what it is.
    Generated(&'static str),
}

/// Goes by the content first, and then by `by_name`.
pub fn read(
    mut source: impl BufRead + Seek,
    by_name: Option<MapFormat>,
    air: Option<Air>,
) -> Result<MapContents> {
    let mut head = Vec::new();
    source.by_ref().take(MapFormat::HEAD_BYTES).read_to_end(&mut head)?;
    source.rewind()?;
    let map = match format_of(&head, by_name)? {
        MapFormat::Text => {
            let text = file::read_text(source)?;
            if wam::looks_like_one(&text) {
                return Script::parse(&text).map(MapContents::Mission);
            }
            text::read(&text)?
        }
        MapFormat::Png => png_read::read(&mut source, air)?,
        MapFormat::Bit => bit::read(&mut source)?,
        MapFormat::LandDat => land_dat::read(&mut source)?,
        MapFormat::Img => img::read(&mut source)?,
        MapFormat::Wam => return Script::read(source).map(MapContents::Mission),
        MapFormat::Lev => {
            return Ok(MapContents::Generated(
                "a .lev, which holds only the seed from which the game generates its land",
            ));
        }
        MapFormat::WaGame => match wagame::read(&mut source, air)? {
            MapChunk::Land(map) => *map,
            MapChunk::Named(named) => return Ok(MapContents::Named(named)),
            MapChunk::Generated(what) => return Ok(MapContents::Generated(what)),
        },
    };
    Ok(MapContents::Land(map.into()))
}

fn format_of(head: &[u8], by_name: Option<MapFormat>) -> Result<MapFormat> {
    if let Some(format) = MapFormat::by_content(head) {
        return Ok(format);
    }
    match by_name {
        Some(MapFormat::Wam) => Ok(MapFormat::Wam),
        _ if text::starts_like_one(head) => Ok(MapFormat::Text),
        Some(format) => Ok(format),
        None if !head.contains(&0) => Ok(MapFormat::Text),
        None => Err(Error::new("this is neither a replay nor any known kind of map").help(
            "a map is a .txt, .png, .bit, .img, .wam, .WAgame or land.dat; save other pictures as PNG",
        )),
    }
}

impl MapFormat {
    /// The binary format that starts so, if any.
    pub fn by_content(head: &[u8]) -> Option<Self> {
        // `WATER: 9` starts like a .WAgame, but each binary format has a zero byte early on.
        if !head.contains(&0) {
            None
        } else if head.starts_with(png_read::SIGNATURE) {
            Some(Self::Png)
        } else if head.starts_with(land_dat::SIGNATURE) {
            Some(Self::LandDat)
        } else if head.starts_with(img::SIGNATURE) {
            Some(Self::Img)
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
}

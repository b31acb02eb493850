//! What one file holds: land, or only the name of land that is in another file.

use std::io::{BufRead, Read, Seek};

use super::wagame::{self, MapChunk};
use super::wam::{self, Script};
use super::{Air, Format, Map, bit, img, land_dat, png_read, settings, text};
use crate::file::{self, Error, Result};

pub enum Contents {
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
    by_name: Option<Format>,
    air: Option<Air>,
) -> Result<Contents> {
    let mut head = Vec::new();
    source.by_ref().take(Format::HEAD_BYTES).read_to_end(&mut head)?;
    source.rewind()?;
    let map = match format_of(&head, by_name)? {
        Format::Text => {
            let text = file::read_text(source)?;
            if wam::looks_like_one(&text) {
                return Script::parse(&text).map(Contents::Mission);
            }
            text::read(&text)?
        }
        Format::Png => png_read::read(&mut source, air)?,
        Format::Bit => bit::read(&mut source)?,
        Format::LandDat => land_dat::read(&mut source)?,
        Format::Img => img::read(&mut source)?,
        Format::Wam => return Script::read(source).map(Contents::Mission),
        Format::Lev => {
            return Ok(Contents::Generated(
                "a .lev, which holds only the seed from which the game generates its land",
            ));
        }
        Format::WaGame => match wagame::read(&mut source, air)? {
            MapChunk::Land(map) => *map,
            MapChunk::Named(named) => return Ok(Contents::Named(named)),
            MapChunk::Generated(what) => return Ok(Contents::Generated(what)),
        },
    };
    Ok(Contents::Land(map.into()))
}

fn format_of(head: &[u8], by_name: Option<Format>) -> Result<Format> {
    if let Some(format) = Format::by_content(head) {
        return Ok(format);
    }
    match by_name {
        Some(Format::Wam) => Ok(Format::Wam),
        _ if text::starts_like_one(head) => Ok(Format::Text),
        Some(format) => Ok(format),
        None if !head.contains(&0) => Ok(Format::Text),
        None => Err(Error::new("this is neither a replay nor any known kind of map").help(
            "a map is a .txt, .png, .bit, .img, .wam, .WAgame or land.dat; save other pictures as PNG",
        )),
    }
}

impl Format {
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

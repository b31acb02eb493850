//! The map at the start of the game's own replay.

use std::io::{BufRead, Seek, SeekFrom};

use super::bytes::{expect, fill, take_i32, take_u16, take_u32};
use super::wam::Series;
use super::{Air, Map, MapFormat, bit, png_read};
use crate::file::{Error, Result};

pub const SIGNATURE: &[u8; 2] = b"WA";

/// The signature, the version and the map chunk's length.
const HEADER_BYTES: u64 = 8;
/// In a chunk that names its land, the type and a word that isn't needed come first.
const BYTES_BEFORE_NAME: u32 = 8;
const LONGEST_NAME_BYTES: u32 = 255;

pub enum MapChunk {
    Land(Box<Map>),
    Named(Named),
    /// The words say what kind of replay it is.
    Generated(&'static str),
}

/// Land that is in the game's folder.
pub enum Named {
    BuiltIn(String),
    Mission { series: Series, number: i32 },
}

impl Named {
    pub fn describe(&self) -> &'static str {
        match self {
            Self::BuiltIn(_) => "a replay of a game on a built-in image",
            Self::Mission { series: Series::Missions, .. } => "a replay of a mission",
            Self::Mission { series: Series::Training, .. } => "a replay of a training round",
        }
    }
}

pub fn read(source: &mut (impl BufRead + Seek), air: Option<Air>) -> Result<MapChunk> {
    expect(source, SIGNATURE, "a .WAgame")?;
    let _version = take_u16(source)?;
    let length = take_u32(source)?;
    let map_type = take_i32(source)?;
    let named = match map_type {
        1 | 3 => {
            check_whole(source, length)?;
            let map = if map_type == 1 { bit::read(source) } else { png_read::read(source, air) }?;
            return Ok(MapChunk::Land(Map { format: Some(MapFormat::WaGame), ..map }.into()));
        }
        2 => {
            let what = "a replay of a map that the game generates from a seed (a .lev)";
            return Ok(MapChunk::Generated(what));
        }
        -1 => return Ok(MapChunk::Generated("a replay of a quick game")),
        -2 => Named::BuiltIn(read_name(source, length)?),
        -3 => Named::Mission { series: Series::Missions, number: read_number(source)? },
        -4 => Named::Mission { series: Series::Training, number: read_number(source)? },
        _ => return Err(Error::new(format!("unknown map type {map_type}")).at_byte(HEADER_BYTES)),
    };
    Ok(MapChunk::Named(named))
}

fn check_whole(source: &mut impl Seek, length: u32) -> Result<()> {
    let start = source.stream_position()?;
    let file_bytes = source.seek(SeekFrom::End(0))?;
    if HEADER_BYTES + u64::from(length) > file_bytes {
        let cause = format!("the map should take {length} bytes, but the file was cut short");
        return Err(Error::new(cause).at_byte(file_bytes));
    }
    source.seek(SeekFrom::Start(start))?;
    Ok(())
}

fn read_number(source: &mut (impl BufRead + Seek)) -> Result<i32> {
    take_u32(source)?;
    take_i32(source)
}

/// The name runs to the end of the chunk, or to a zero byte.
fn read_name(source: &mut (impl BufRead + Seek), length: u32) -> Result<String> {
    let name_bytes = length.saturating_sub(BYTES_BEFORE_NAME);
    if !(1..=LONGEST_NAME_BYTES).contains(&name_bytes) {
        let cause = format!("the replay is damaged: its map's name takes {name_bytes} bytes");
        return Err(Error::new(cause).at_byte(4));
    }
    take_u32(source)?;
    let mut bytes = vec![0; name_bytes as usize];
    fill(source, &mut bytes)?;
    let name = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    Ok(encoding_rs::WINDOWS_1252.decode_without_bom_handling(name).0.into_owned())
}

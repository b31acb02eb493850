//! The map at the start of the game's own replay.

use std::io::{BufRead, Seek, SeekFrom};

use super::settings::no_pixels;
use super::{Air, Format, Map, bit, expect, png_read, take};
use crate::file::{Error, Result};

pub const SIGNATURE: &[u8; 2] = b"WA";

pub fn read(source: &mut (impl BufRead + Seek), air: Option<Air>) -> Result<Map> {
    expect(source, SIGNATURE, "a .WAgame")?;
    let _version = take::<2>(source)?;
    let length = u32::from_le_bytes(take(source)?);
    let kind = i32::from_le_bytes(take(source)?);
    let without_pixels = |what: &str| Err(no_pixels(&format!("a replay of {what}")));
    match kind {
        1 | 3 => {}
        2 => return without_pixels("a map that the game generates from a seed (a .lev)"),
        -1 => return without_pixels("a quick game"),
        -2 => return without_pixels("a game on a built-in image"),
        -3 => return without_pixels("a mission"),
        -4 => return without_pixels("a training round"),
        _ => return Err(Error::new(format!("unknown map type {kind}")).at_byte(8)),
    }

    let start = source.stream_position()?;
    let file_bytes = source.seek(SeekFrom::End(0))?;
    if 8 + u64::from(length) > file_bytes {
        return Err(Error::new(format!(
            "the map should take {length} bytes, but the file was cut short"
        ))
        .at_byte(file_bytes));
    }
    source.seek(SeekFrom::Start(start))?;
    let mut map = if kind == 1 { bit::read(source) } else { png_read::read(source, air) }?;
    map.format = Some(Format::WaGame);
    Ok(map)
}

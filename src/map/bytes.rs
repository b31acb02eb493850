//! Reading the binary formats, with errors that say where.

use std::io::{Read, Seek, SeekFrom};

use crate::file::{Error, Result};

/// The next `N` bytes. If the file ends first, the error says where.
pub fn take<const N: usize>(source: &mut (impl Read + Seek)) -> Result<[u8; N]> {
    let mut bytes = [0; N];
    fill(source, &mut bytes)?;
    Ok(bytes)
}

pub fn take_u16(source: &mut (impl Read + Seek)) -> Result<u16> {
    take(source).map(u16::from_le_bytes)
}

pub fn take_u32(source: &mut (impl Read + Seek)) -> Result<u32> {
    take(source).map(u32::from_le_bytes)
}

pub fn take_i32(source: &mut (impl Read + Seek)) -> Result<i32> {
    take(source).map(i32::from_le_bytes)
}

pub fn fill(source: &mut (impl Read + Seek), bytes: &mut [u8]) -> Result<()> {
    source
        .read_exact(bytes)
        .map_err(|error| Error::from(error).at_byte(source.seek(SeekFrom::End(0)).unwrap_or(0)))
}

/// Reads `signature`, or says that `what` isn't here.
pub fn expect<const N: usize>(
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

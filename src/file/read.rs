//! Opening files, and decoding text however an editor saved it.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::Path;
use std::time::SystemTime;

use super::{Error, Result};

pub const MAX_TEXT_BYTES: u64 = 64 << 20;

/// Opens a regular file. The check comes first, since opening a pipe would wait for ever.
pub fn open(path: &Path) -> Result<File> {
    let metadata = fs::metadata(path)?;
    if metadata.is_dir() {
        Err(Error::new("this is a folder, not a file"))
    } else if metadata.is_file() {
        Ok(File::open(path)?)
    } else {
        Err(Error::new("this is a device or a pipe, not a regular file"))
    }
}

pub fn read_text(mut source: impl Read + Seek) -> Result<String> {
    let length = source.seek(std::io::SeekFrom::End(0))?;
    if length > MAX_TEXT_BYTES {
        let limit = MAX_TEXT_BYTES >> 20;
        return Err(Error::new(format!(
            "{length} bytes is too large: the limit for a replay or a text map is {limit} MiB"
        )));
    }
    source.rewind()?;
    let mut bytes = Vec::with_capacity(length as usize);
    source.take(MAX_TEXT_BYTES).read_to_end(&mut bytes)?;
    decode(bytes)
}

/// UTF-8, or UTF-16 with a byte order mark, to text without the mark and with `\n` line ends.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    let mut text = match bytes.as_slice() {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes).map_err(|error| {
            let at = error.utf8_error().valid_up_to();
            let lossy = String::from_utf8_lossy(error.as_bytes());
            Error::new("this is not UTF-8 text")
                .at(&lossy, at..at + 3)
                .help("save the file as UTF-8")
        })?,
    };
    if let Some(at) = text.find('\0') {
        return Err(Error::new("this is not text: it holds a zero byte")
            .at(&text, at..at + 1)
            .help("save the file as UTF-8"));
    }
    text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
    // Old DOS tools end a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1A').len());
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    let whole = char::decode_utf16(pairs.iter().copied().map(unit))
        .try_for_each(|c| c.map(|c| text.push(c)));
    if whole.is_err() || !odd.is_empty() {
        return Err(Error::new("the UTF-16 text breaks off here").at(&text, text.len()..text.len()));
    }
    Ok(text)
}

/// In lower case; empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Enough about a file to tell that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        fs::metadata(path)
            .ok()
            .map(|metadata| Self { bytes: metadata.len(), modified: metadata.modified().ok() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let wide =
            |unit: fn(u16) -> [u8; 2]| "\u{FEFF}é\r\n#".encode_utf16().flat_map(unit).collect();
        let narrow = ["\u{FEFF}é\n#", "é\r\n#", "é\r#", "é\r\r\n#", "é\n#\x1A"]
            .map(|text| text.as_bytes().to_vec());
        for bytes in narrow.into_iter().chain([wide(u16::to_le_bytes), wide(u16::to_be_bytes)]) {
            assert_eq!(decode(bytes).unwrap(), "é\n#");
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_place() {
        let error = decode(b"ok\ncaf\xE9".to_vec()).unwrap_err().in_file("f");
        assert_eq!(error.summary(), "f:2:4: this is not UTF-8 text");
    }
}

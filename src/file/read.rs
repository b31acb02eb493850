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
    decode(&bytes)
}

/// Whether `path` is a named pipe. It is not opened.
#[cfg(unix)]
pub fn is_pipe(path: &Path) -> bool {
    use std::os::unix::fs::FileTypeExt;
    fs::metadata(path).is_ok_and(|metadata| metadata.file_type().is_fifo())
}

/// Whether `path` is a named pipe. It is not opened.
#[cfg(not(unix))]
pub fn is_pipe(path: &Path) -> bool {
    path.to_string_lossy().to_lowercase().starts_with(r"\\.\pipe\")
}

/// Stops at the limit, so a pipe that never ends is refused too.
pub fn read_pipe(pipe: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if pipe.take(MAX_TEXT_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_TEXT_BYTES {
        let limit = MAX_TEXT_BYTES >> 20;
        return Err(Error::new(format!(
            "this is too large: the limit for a replay is {limit} MiB"
        )));
    }
    Ok(bytes)
}

/// Decodes without complaint, which is good enough to see how a file starts.
pub fn decode_lossy(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.trim_start_matches('\u{FEFF}').into()
}

/// Turns UTF-8, or UTF-16 with a byte order mark, into text without the mark and with `\n` line ends.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        return Err(Error::new(format!("this is not {} text", encoding.name()))
            .at(&text, at..at + char::REPLACEMENT_CHARACTER.len_utf8())
            .help("save the file as UTF-8"));
    }
    if let Some(at) = text.find('\0') {
        return Err(Error::new("this is not text: it holds a zero byte")
            .at(&text, at..at + 1)
            .help("save the file as UTF-8"));
    }
    // Some editors add a second mark, and old DOS tools end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\x1A');
    Ok(if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    })
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// The extension in lower case, or an empty string if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Enough about a file to tell that it has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FileStamp {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl FileStamp {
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
            assert_eq!(decode(&bytes).unwrap(), "é\n#");
        }
    }

    #[test]
    fn another_encoding_is_refused_at_its_place() {
        let error = decode(b"ok\ncaf\xE9").unwrap_err().in_file("f");
        assert_eq!(error.summary(), "f:2:4: this is not UTF-8 text");
    }
}

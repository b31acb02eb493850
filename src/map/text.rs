//! Text maps: one character a pixel, under optional comments and settings.

use std::io::Write;

use super::{MAX_COORDINATE, Map, MapFormat, blank};
use crate::file::{self, Error, MAX_TEXT_BYTES, Result, span_in};
use crate::sim::{Border, Terrain};

pub fn starts_like_one(head: &[u8]) -> bool {
    let utf16 = head.starts_with(&[0xFF, 0xFE]) || head.starts_with(&[0xFE, 0xFF]);
    utf16
        || (!head.is_empty()
            && head.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()))
}

pub fn read(text: &str) -> Result<Map> {
    let mut header = TextHeader::default();
    let mut picture_start = 0;
    for (number, line) in (1..).zip(text.split_inclusive('\n')) {
        let content = line.split("//").next().unwrap_or_default().trim();
        let setting = content.split_once(':').filter(|_| content.starts_with(char::is_alphabetic));
        if let Some((name, value)) = setting {
            header.set(text, name.trim(), value.trim())?;
        } else if !content.is_empty() {
            break;
        } else if line.starts_with(' ') && line.trim().is_empty() {
            header.first_line_of_spaces.get_or_insert(number);
        }
        picture_start += line.len();
    }

    let mut terrain = read_picture(text, text[picture_start..].trim_end())?;
    terrain.water = header.water.unwrap_or(terrain.water);
    terrain.border = header.border.unwrap_or_default();
    let mut map = Map::new(terrain, MapFormat::Text);
    if let Some(number) = header.first_line_of_spaces {
        let note =
            format!("line {number} holds only spaces, so it is not a row; write the sky with dots");
        map.notes.insert(0, note);
    }
    Ok(map)
}

/// What stands above the picture.
#[derive(Default)]
struct TextHeader {
    water: Option<i32>,
    border: Option<Border>,
    first_line_of_spaces: Option<usize>,
}

impl TextHeader {
    /// `name` and `value` are slices of `text`.
    fn set(&mut self, text: &str, name: &str, value: &str) -> Result<()> {
        let blame = |part: &str, cause: &str| Error::new(cause).at(text, span_in(text, part));
        let is_repeated = if name.eq_ignore_ascii_case("water") {
            let rows = -MAX_COORDINATE..=MAX_COORDINATE;
            let Some(row) = value.parse().ok().filter(|row| rows.contains(row)) else {
                let cause = format!("`water` takes a whole row number within ±{MAX_COORDINATE}");
                return Err(blame(value, &cause));
            };
            self.water.replace(row).is_some()
        } else if name.eq_ignore_ascii_case("border") {
            let is_meant = |border: &Border| {
                [border.name(), border_word(*border)]
                    .iter()
                    .any(|it| it.eq_ignore_ascii_case(value))
            };
            let Some(border) = Border::ALL.into_iter().find(is_meant) else {
                return Err(blame(
                    value,
                    "`border` takes `false`, `true` for a cavern, or `walls`",
                ));
            };
            self.border.replace(border).is_some()
        } else {
            let help = match file::misspelt(name, ["water", "border"]) {
                Some(near) => format!("did you mean `{near}`?"),
                None => "the settings are `water` and `border`; a comment starts with `//`".into(),
            };
            return Err(blame(name, "unknown setting").help(help));
        };
        if is_repeated {
            return Err(blame(name, &format!("`{name}` is given twice")));
        }
        Ok(())
    }
}

/// How a text map writes its border.
const fn border_word(border: Border) -> &'static str {
    match border {
        Border::Open => "false",
        Border::Cavern => "true",
        Border::Walls => "walls",
    }
}

fn read_picture(text: &str, picture: &str) -> Result<Terrain> {
    if picture.is_empty() {
        return Err(Error::new("the map is empty: it has no rows")
            .help("draw land with `#` and air with `.`"));
    }
    // Editors add and strip trailing blanks unasked, so those must not set the width.
    let rows = || picture.lines().map(str::trim_end);
    for row in rows() {
        if let Some(at) = row.bytes().position(|byte| !matches!(byte, b'#' | b'.' | b' ')) {
            return Err(stray(text, &row[at..]));
        }
    }
    let mut terrain = blank(rows().map(str::len).max().unwrap_or(0) as i64, rows().count() as i64)?;
    let pack = |pixels: &[u8]| {
        pixels.iter().rev().fold(0, |word, &pixel| word << 1 | u64::from(pixel == b'#'))
    };
    for (y, row) in (0..).zip(rows()) {
        terrain.add_row(y, &row.as_bytes().chunks(64).map(pack).collect::<Vec<_>>());
    }
    Ok(terrain)
}

fn stray(text: &str, rest: &str) -> Error {
    let character = rest.chars().next().unwrap_or_default();
    let before = &text[..span_in(text, rest).start];
    let row = &before[before.rfind('\n').map_or(0, |newline| newline + 1)..];
    let help = if row.trim() == "#" && character.is_alphabetic() {
        "`#` is land; a comment starts with `//`"
    } else if rest.starts_with("//") || rest.contains(':') {
        "comments and settings stand above the picture"
    } else {
        "a row holds only `#` for land, and `.` or a space for air"
    };
    Error::new(format!("unexpected character {character:?}"))
        .at(text, span_in(text, &rest[..character.len_utf8()]))
        .help(help)
}

pub fn write(terrain: &Terrain, out: &mut impl Write) -> Result<()> {
    let header = format!("water: {}\nborder: {}\n", terrain.water, border_word(terrain.border));
    let width = terrain.width() as usize;
    let height = terrain.height();
    if (header.len() + (width + 1) * height as usize) as u64 > MAX_TEXT_BYTES {
        return Err(
            Error::new("as text this map would be too large to open again").help("write a .png")
        );
    }
    out.write_all(header.as_bytes())?;
    for y in 0..height {
        let pixel =
            |x: usize| if terrain.word(x / 64, y) >> (x % 64) & 1 == 1 { b'#' } else { b'.' };
        out.write_all(&(0..width).map(pixel).chain([b'\n']).collect::<Vec<_>>())?;
    }
    Ok(())
}

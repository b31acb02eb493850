//! land.dat, the finished land of the game's last round. Its second image is the collision mask.

use std::io::{BufRead, Seek, SeekFrom};

use super::{Format, Map, blank, expect, fill, take};
use crate::file::{Error, Result};

pub const SIGNATURE: &[u8; 4] = b"LND\x1A";
const IMAGE_SIGNATURE: &[u8; 4] = b"IMG\x1A";
const HAS_PALETTE: u8 = 0x80;
const COMPRESSED: u8 = 0x40;

pub fn read(source: &mut (impl BufRead + Seek)) -> Result<Map> {
    expect(source, SIGNATURE, "a land.dat")?;
    let [_length, width, height, cavern, _water] =
        [word(source)?, word(source)?, word(source)?, word(source)?, word(source)?];
    let mut terrain = blank(width, height).map_err(|error| error.at_byte(8))?;
    terrain.border = cavern != 0;

    skip_objects(source)?;
    let picture = Image::read(source)?;
    source.seek_relative(picture.row_bytes as i64 * i64::from(picture.height))?;
    let at = source.stream_position()?;
    let mask = Image::read(source)?;
    if (mask.bits, mask.width, mask.height) != (1, width, height) {
        let Image { bits, width: w, height: h, .. } = mask;
        let cause = format!(
            "the collision mask should be {width}x{height} at 1 bit a pixel, but is {w}x{h} at {bits}"
        );
        return Err(Error::new(cause).at_byte(at));
    }

    let mut row = vec![0; terrain.words_per_row() * 8];
    for y in 0..height {
        fill(source, &mut row[..mask.row_bytes])?;
        terrain.add_row(
            y,
            &row.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect::<Vec<_>>(),
        );
    }
    Ok(Map::new(terrain, Format::LandDat))
}

fn word(source: &mut (impl BufRead + Seek)) -> Result<i32> {
    Ok(i32::from_le_bytes(take(source)?))
}

/// Later versions of the game put one more word before the count. The right reading is the one
/// that ends at an image.
fn skip_objects(source: &mut (impl BufRead + Seek)) -> Result<()> {
    let start = source.stream_position()?;
    for count_at in [start + 4, start] {
        source.seek(SeekFrom::Start(count_at))?;
        let image_at = count_at + 4 + 8 * u64::from(word(source)?.cast_unsigned());
        source.seek(SeekFrom::Start(image_at))?;
        if take(source).is_ok_and(|found| found == *IMAGE_SIGNATURE) {
            return Ok(source.seek_relative(-4)?);
        }
    }
    Err(Error::new("the land.dat is damaged or cut short: no image follows its list of objects")
        .at_byte(start))
}

/// An image's header; its rows follow.
struct Image {
    bits: u8,
    width: i32,
    height: i32,
    row_bytes: usize,
}

impl Image {
    fn read(source: &mut (impl BufRead + Seek)) -> Result<Self> {
        expect(source, IMAGE_SIGNATURE, "an image")?;
        let _length = word(source)?;
        let [bits, flags] = take(source)?;
        if flags & COMPRESSED != 0 {
            return Err(Error::new(
                "an image in this land.dat is compressed, which isn't supported",
            )
            .at_byte(source.stream_position()? - 1)
            .help("save the map as a PNG from the game's editor"));
        }
        if flags & HAS_PALETTE != 0 {
            let colours = u16::from_le_bytes(take(source)?);
            source.seek_relative(3 * i64::from(colours))?;
        }
        let (width, height) =
            (u16::from_le_bytes(take(source)?), u16::from_le_bytes(take(source)?));
        let row_bytes = (usize::from(width) * usize::from(bits)).div_ceil(8);
        Ok(Self { bits, width: width.into(), height: height.into(), row_bytes })
    }
}

//! land.dat, the finished land of the game's last round: its picture, and then its collision mask.

use std::io::{BufRead, Seek, SeekFrom};

use super::bytes::{expect, take, take_i32, take_u32};
use super::img::{self, Image};
use super::settings::water_row;
use super::{Map, MapFormat, blank};
use crate::file::{Error, Result};
use crate::sim::Border;

pub const SIGNATURE: &[u8; 4] = b"LND\x1A";

pub fn read(source: &mut (impl BufRead + Seek)) -> Result<Map> {
    expect(source, SIGNATURE, "a land.dat")?;
    let _length = take_u32(source)?;
    let width = take_i32(source)?;
    let height = take_i32(source)?;
    blank(width, height).map_err(|error| error.at_byte(8))?;
    let is_cavern = take_i32(source)? != 0;
    let water_percent = take_i32(source)?;
    skip_objects(source)?;
    let has_the_size =
        |image: &Image| i32::from(image.width) == width && i32::from(image.height) == height;

    let picture = Image::read(source)?;
    let picture_at = source.stream_position()?;
    picture.skip(source)?;
    let mask_at = source.stream_position()?;
    let mask = Image::read(source)?;
    if mask.bits != 1 || !has_the_size(&mask) {
        let cause = format!(
            "the collision mask should be {width}x{height} at 1 bit a pixel, but is {}x{} at {}",
            mask.width, mask.height, mask.bits
        );
        return Err(Error::new(cause).at_byte(mask_at));
    }
    let (mut terrain, _) = mask.read_land(source, 0)?;
    terrain.border = Border::cavern_if(is_cavern);
    terrain.water = water_row(water_percent, &terrain);

    let mut map = Map::new(terrain, MapFormat::LandDat);
    if has_the_size(&picture) {
        source.seek(SeekFrom::Start(picture_at))?;
        (_, map.colours) = picture.read_land(source, 0)?;
    }
    Ok(map)
}

/// Later versions of the game put one more word before the count. The right reading is the one
/// that ends at an image.
fn skip_objects(source: &mut (impl BufRead + Seek)) -> Result<()> {
    let start = source.stream_position()?;
    for count_at in [start + 4, start] {
        source.seek(SeekFrom::Start(count_at))?;
        let image_at = count_at + 4 + 8 * u64::from(take_u32(source)?);
        source.seek(SeekFrom::Start(image_at))?;
        if take(source).is_ok_and(|found| found == *img::SIGNATURE) {
            return Ok(source.seek_relative(-4)?);
        }
    }
    Err(Error::new("the land.dat is damaged or cut short: no image follows its list of objects")
        .at_byte(start))
}

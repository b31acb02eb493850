//! The game's .img pictures: its built-in maps, its missions' land, and the parts of a land.dat.
//! The layout is the OpenWA project's reading.

use std::io::{BufRead, Seek, SeekFrom};
use std::sync::Arc;

use super::bytes::{expect, fill, take, take_u16, take_u32};
use super::colours::{LandColours, PLAIN_LAND};
use super::gather::{ColourId, Gatherer};
use super::{Map, MapFormat, blank};
use crate::file::{Error, Result};
use crate::rgb::Rgb;
use crate::sim::Terrain;

pub const SIGNATURE: &[u8; 4] = b"IMG\x1A";

const HAS_PALETTE: u8 = 0x80;
const COMPRESSED: u8 = 0x40;
/// No depth and flags have any of these bits, so two bytes that do are the start of a name.
const NAME_BITS: u16 = 0x3FF6;
/// Some files pad their header to a multiple of four bytes, and no flag says so.
const MOST_PADDING: usize = 3;
/// How far back a copy can reach in compressed pixels.
const WINDOW_BYTES: usize = 2048;

pub fn read(source: &mut (impl BufRead + Seek)) -> Result<Map> {
    let image = Image::read(source)?;
    let padding = image.padding(source)?;
    let (terrain, colours) = image.read_land(source, padding)?;
    let mut map = Map { colours, ..Map::new(terrain, MapFormat::Img) };
    let Image { width, height, .. } = image;
    if width < 640 || height < 32 {
        map.notes = vec![format!(
            "at {width}x{height} px, this is likelier one of the game's textures or icons than a map"
        )];
    }
    Ok(map)
}

/// An image's header. Its pixels follow.
pub struct Image {
    pub bits: u8,
    pub width: u16,
    pub height: u16,
    is_compressed: bool,
    /// The colours of the indexes from 1 on. Index 0 is air.
    palette: Vec<Rgb>,
    /// Where in the file the size stands, and where the image says that it ends.
    size_at: u64,
    end_at: u64,
}

/// One step of compressed pixels.
enum PixelRun {
    Pixel(u8),
    Copy { back: usize, length: usize },
    End,
}

impl Image {
    pub fn read(source: &mut (impl BufRead + Seek)) -> Result<Self> {
        let start = source.stream_position()?;
        expect(source, SIGNATURE, "an image")?;
        let end_at = start + u64::from(take_u32(source)?);
        let has_name = take_u16(source)? & NAME_BITS != 0;
        source.seek_relative(-2)?;
        if has_name {
            source.skip_until(0)?;
        }
        let bits_at = source.stream_position()?;
        let [bits, flags] = take(source)?;
        if bits != 1 && bits != 8 {
            return Err(damaged(format!("it has {bits} bits a pixel, not 1 or 8")).at_byte(bits_at));
        }
        let entries = if flags & HAS_PALETTE != 0 { take_u16(source)? } else { 0 };
        let palette = (0..entries).map(|_| take(source).map(Rgb)).collect::<Result<_>>()?;
        let size_at = source.stream_position()?;
        let width = take_u16(source)?;
        let height = take_u16(source)?;
        let is_compressed = flags & COMPRESSED != 0;
        Ok(Self { bits, width, height, is_compressed, palette, size_at, end_at })
    }

    /// Reads the pixels, after `padding` bytes that aren't. Every index but 0 is land.
    pub fn read_land(
        &self,
        source: &mut (impl BufRead + Seek),
        padding: usize,
    ) -> Result<(Terrain, Option<Arc<LandColours>>)> {
        let mut terrain =
            blank(self.width, self.height).map_err(|error| error.at_byte(self.size_at))?;
        let mut gatherer = Gatherer::new(&terrain);
        let ids: [ColourId; 256] = std::array::from_fn(|index| {
            let colour = self.palette.get(index.wrapping_sub(1));
            gatherer.ids.of(colour.copied().unwrap_or(PLAIN_LAND))
        });
        let has_colours = self.bits == 8 && !self.palette.is_empty();
        let mut land = Vec::new();
        self.each_row(source, padding, |y, row| {
            self.pack(row, &mut land);
            terrain.add_row(y, &land);
            if has_colours {
                gatherer.add_row(y, &land, |_, x| ids[usize::from(row[x])]);
            }
        })?;
        Ok((terrain, gatherer.finish()))
    }

    /// Passes over pixels that have no padding.
    pub fn skip(&self, source: &mut (impl BufRead + Seek)) -> Result<()> {
        if self.is_compressed {
            self.measure(source)?;
        } else {
            source.seek_relative(self.pixel_bytes() as i64)?;
        }
        Ok(())
    }

    fn row_bytes(&self) -> usize {
        (usize::from(self.width) * usize::from(self.bits)).div_ceil(8)
    }

    fn pixel_bytes(&self) -> usize {
        self.row_bytes() * usize::from(self.height)
    }

    /// How many bytes stand before the first pixel: what the length leaves over, or in a compressed
    /// image, how many too many there are.
    fn padding(&self, source: &mut (impl BufRead + Seek)) -> Result<usize> {
        let start = source.stream_position()?;
        if self.is_compressed {
            let length = self.measure(source)?;
            source.seek(SeekFrom::Start(start))?;
            return Ok(length - self.pixel_bytes());
        }
        let left_over = self.end_at.saturating_sub(start + self.pixel_bytes() as u64);
        Ok(if left_over <= MOST_PADDING as u64 { left_over as usize } else { 0 })
    }

    /// The length of the compressed pixels once unpacked, which is checked against the size.
    fn measure(&self, source: &mut (impl BufRead + Seek)) -> Result<usize> {
        let mut total = 0;
        loop {
            total += match next_step(source, total)? {
                PixelRun::Pixel(_) => 1,
                PixelRun::Copy { length, .. } => length,
                PixelRun::End if total < self.pixel_bytes() => return Err(self.wrong_size(source)),
                PixelRun::End => return Ok(total),
            };
            if total > self.pixel_bytes() + MOST_PADDING {
                return Err(self.wrong_size(source));
            }
        }
    }

    fn wrong_size(&self, source: &mut impl Seek) -> Error {
        damaged(format!("its pixels don't make {}x{}", self.width, self.height))
            .at_byte(source.stream_position().unwrap_or(0))
    }

    fn each_row(
        &self,
        source: &mut (impl BufRead + Seek),
        padding: usize,
        mut visit: impl FnMut(i32, &[u8]),
    ) -> Result<()> {
        if self.is_compressed {
            return self.each_compressed_row(source, padding, visit);
        }
        source.seek_relative(padding as i64)?;
        let mut row = vec![0; self.row_bytes()];
        for y in 0..self.height {
            fill(source, &mut row)?;
            visit(y.into(), &row);
        }
        Ok(())
    }

    /// Keeps only what a copy can reach, since a small file may unpack to a gigabyte.
    fn each_compressed_row(
        &self,
        source: &mut (impl BufRead + Seek),
        padding: usize,
        mut visit: impl FnMut(i32, &[u8]),
    ) -> Result<()> {
        let mut recent = Vec::new();
        let mut row_start = padding;
        for y in 0..self.height {
            let row_end = row_start + self.row_bytes();
            while recent.len() < row_end {
                match next_step(source, recent.len())? {
                    PixelRun::Pixel(pixel) => recent.push(pixel),
                    PixelRun::Copy { back, length } => {
                        // A byte at a time, since a copy may overlap itself.
                        for _ in 0..length {
                            recent.push(recent[recent.len() - back]);
                        }
                    }
                    PixelRun::End => return Err(self.wrong_size(source)),
                }
            }
            visit(y.into(), &recent[row_start..row_end]);
            let out_of_reach = row_end.saturating_sub(WINDOW_BYTES);
            recent.drain(..out_of_reach);
            row_start = row_end - out_of_reach;
        }
        Ok(())
    }

    /// The land bits of `row`. At one bit a pixel, the least significant comes first, as in ours.
    fn pack(&self, row: &[u8], land: &mut Vec<u64>) {
        let add_bits = |word: u64, &byte: &u8| word << 8 | u64::from(byte);
        let add_pixel = |word: u64, &index: &u8| word << 1 | u64::from(index != 0);
        land.clear();
        if self.bits == 1 {
            land.extend(row.chunks(8).map(|bytes| bytes.iter().rev().fold(0, add_bits)));
        } else {
            land.extend(row.chunks(64).map(|pixels| pixels.iter().rev().fold(0, add_pixel)));
        }
    }
}

/// `behind` is how many bytes there are to copy from.
fn next_step(source: &mut (impl BufRead + Seek), behind: usize) -> Result<PixelRun> {
    let [first] = take(source)?;
    if first < 0x80 {
        return Ok(PixelRun::Pixel(first));
    }
    let [second] = take(source)?;
    let short_length = usize::from(first >> 3 & 15);
    let distance = usize::from(first & 7) << 8 | usize::from(second);
    let (back, length) = if short_length > 0 {
        (distance + 1, short_length + 2)
    } else if distance > 0 {
        let [long_length] = take(source)?;
        (distance, usize::from(long_length) + 18)
    } else {
        return Ok(PixelRun::End);
    };
    if back > behind {
        let at = source.stream_position()?;
        return Err(damaged("it copies pixels from before its start".into()).at_byte(at));
    }
    Ok(PixelRun::Copy { back, length })
}

fn damaged(cause: String) -> Error {
    Error::new(format!("the image is damaged: {cause}"))
}

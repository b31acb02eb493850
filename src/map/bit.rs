//! The game's .bit: each row told as changes from the row above, as a fax does.

use std::io::{BufRead, Seek};

use super::bytes::{expect, take, take_u16};
use super::coder::{BitDecoder, Model};
use super::settings::MapSettings;
use super::{Map, MapFormat, blank};
use crate::file::Result;

pub const SIGNATURE: &[u8; 4] = b"LTRI";

pub const RUNS: u8 = 0;
pub const STRAIGHT_DOWN: u8 = 4;
pub const PASS: u8 = 8;

/// What the coder has learnt so far. Nothing resets between rows.
pub struct Models {
    modes: Vec<Model>,
    recent: [u8; 2],
    /// One model of run lengths for air, and one for land.
    pub runs: [Model; 2],
}

impl Models {
    pub fn new() -> Self {
        Self {
            modes: vec![Model::new(9); 81],
            recent: [STRAIGHT_DOWN; 2],
            runs: [Model::new(104), Model::new(104)],
        }
    }

    pub fn next_mode(&mut self) -> &mut Model {
        &mut self.modes[usize::from(self.recent[0] * 9 + self.recent[1])]
    }

    pub fn saw_mode(&mut self, mode: u8) {
        self.recent = [self.recent[1], mode];
    }
}

pub fn read(source: &mut (impl BufRead + Seek)) -> Result<Map> {
    let settings = MapSettings::new(take(source)?);
    expect(source, SIGNATURE, "a .bit picture")?;
    take::<6>(source)?;
    let width = take_u16(source)?;
    let height = take_u16(source)?;
    let mut terrain = blank(width, height)?;
    settings.apply(&mut terrain);
    take::<14>(source)?;

    let mut decoder = BitDecoder::new(source)?;
    let mut models = Models::new();
    let mut flips = Vec::new();
    for y in 0..terrain.height() {
        flips = read_row(&mut decoder, &mut models, &flips, terrain.width(), y)?;
        terrain.add_row(y, &pack(&flips, terrain.words_per_row()));
    }
    Ok(Map { settings: Some(settings), ..Map::new(terrain, MapFormat::Bit) })
}

/// The first flip in `above` that is past `x` and leaves `colour` (0 is air), and the one after it.
pub fn references(above: &[i32], x: i32, colour: usize, width: i32) -> (i32, i32) {
    let past = above.partition_point(|&flip| flip <= x);
    let first = past + (past + colour) % 2;
    let flip = |index: usize| above.get(index).copied().unwrap_or(width);
    (flip(first), flip(first + 1))
}

/// The positions at which the row's colour flips, starting as air.
fn read_row<R: BufRead + Seek>(
    decoder: &mut BitDecoder<R>,
    models: &mut Models,
    above: &[i32],
    width: i32,
    y: i32,
) -> Result<Vec<i32>> {
    let mut flips = Vec::new();
    let mut x = -1;
    while x < width {
        let colour = flips.len() % 2;
        let from = x.max(0);
        let (b1, b2) = references(above, x, colour, width);
        let mode = decoder.symbol(models.next_mode())?;
        models.saw_mode(mode);
        match mode {
            RUNS => {
                let middle = from + read_run(decoder, &mut models.runs[colour])?;
                x = middle + read_run(decoder, &mut models.runs[1 - colour])?;
                flips.extend([middle, x]);
            }
            PASS => x = b2,
            _ => {
                x = b1 + i32::from(STRAIGHT_DOWN) - i32::from(mode);
                flips.push(x);
            }
        }
        if !(from..=width).contains(&x) {
            return Err(decoder
                .error(format!("the .bit is damaged: row {y} jumps to column {x} of {width}")));
        }
    }
    Ok(flips)
}

fn read_run<R: BufRead + Seek>(decoder: &mut BitDecoder<R>, model: &mut Model) -> Result<i32> {
    let mut length = 0;
    loop {
        match i32::from(decoder.symbol(model)?) {
            last @ ..64 => return Ok(length + last),
            long => length += (long - 63) * 64,
        }
    }
}

fn pack(flips: &[i32], words_per_row: usize) -> Vec<u64> {
    let mut words = vec![0; words_per_row];
    for &flip in flips {
        if let Some((first, rest)) = words[flip as usize / 64..].split_first_mut() {
            *first ^= u64::MAX << (flip % 64);
            for word in rest {
                *word ^= u64::MAX;
            }
        }
    }
    words
}

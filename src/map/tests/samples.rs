//! Files of each binary format, built from a terrain.

use crate::map::bit::{Models, PASS, RUNS, STRAIGHT_DOWN, references};
use crate::map::coder::{Interval, Model};
use crate::map::settings::MapSettings;
use crate::sim::{Point, Terrain};

pub fn png(terrain: &Terrain) -> Vec<u8> {
    crate::map::png_write::packed(terrain, None).unwrap().to_vec()
}

pub fn text(terrain: &Terrain) -> Vec<u8> {
    let mut bytes = Vec::new();
    crate::map::text::write(terrain, &mut bytes).unwrap();
    bytes
}

pub fn wagame(kind: i32, map: &[u8]) -> Vec<u8> {
    [
        b"WA\x14\0",
        &(map.len() as u32 + 4).to_le_bytes()[..],
        &kind.to_le_bytes(),
        map,
        b"the match follows",
    ]
    .concat()
}

pub fn land_dat(terrain: &Terrain, early_version: bool) -> Vec<u8> {
    let width = terrain.width();
    let height = terrain.height();
    let size = [(width as u16).to_le_bytes(), (height as u16).to_le_bytes()].concat();
    let image = |bits: u8, palette: &[u8], rows: Vec<u8>| {
        [
            b"IMG\x1A\0\0\0\0",
            &[bits, if palette.is_empty() { 0 } else { 0x80 }][..],
            palette,
            &size,
            &rows,
        ]
        .concat()
    };
    let row = |y| {
        (0..terrain.words_per_row())
            .flat_map(move |column| terrain.word(column, y).to_le_bytes())
            .take((width as usize).div_ceil(8))
    };
    let header = [0, width, height, terrain.border.is_closed().into(), 0]
        .into_iter()
        .chain((!early_version).then_some(18))
        .chain([1, 40, 50]);
    let picture = image(8, &[1, 0, 9, 99, 9], vec![1; (width * height) as usize]);
    [
        b"LND\x1A".to_vec(),
        header.flat_map(i32::to_le_bytes).collect(),
        picture,
        image(1, &[], (0..height).flat_map(row).collect()),
    ]
    .concat()
}

#[derive(Clone, Copy, Debug)]
pub struct ImgLayout {
    pub bits: u8,
    pub is_compressed: bool,
    pub padding: usize,
    pub name: &'static str,
}

impl ImgLayout {
    pub const RAW: Self = Self { bits: 8, is_compressed: false, padding: 0, name: "" };
}

/// The colours 1 to 3 of [`img`]. Black is land there.
pub const STRIPES: [[u8; 3]; 3] = [[200, 60, 40], [0, 0, 0], [60, 170, 70]];

pub fn stripe(at: Point) -> usize {
    (at.x / 40 + at.y / 3) as usize % STRIPES.len()
}

pub fn img(terrain: &Terrain, layout: ImgLayout) -> Vec<u8> {
    let mut pixels = vec![0; layout.padding];
    for y in 0..terrain.height() {
        let row = (0..terrain.width()).map(|x| Point::new(x, y));
        let indexes: Vec<u8> =
            row.map(|at| if terrain.is_land(at) { 1 + stripe(at) as u8 } else { 0 }).collect();
        let add_bit = |byte: u8, &index: &u8| byte << 1 | u8::from(index != 0);
        match layout.bits {
            1 => pixels.extend(indexes.chunks(8).map(|eight| eight.iter().rev().fold(0, add_bit))),
            _ => pixels.extend(indexes),
        }
    }

    let mut body = Vec::from(layout.name);
    if !body.is_empty() {
        body.push(0);
    }
    let compressed_flag = if layout.is_compressed { 0x40 } else { 0 };
    if layout.bits == 1 {
        body.extend([1, compressed_flag]);
    } else {
        body.extend([8, 0x80 | compressed_flag, STRIPES.len() as u8, 0]);
        body.extend(STRIPES.as_flattened());
    }
    body.extend((terrain.width() as u16).to_le_bytes());
    body.extend((terrain.height() as u16).to_le_bytes());
    body.extend(if layout.is_compressed { compress(&pixels, terrain.width()) } else { pixels });
    [b"IMG\x1A", &(body.len() as u32 + 8).to_le_bytes()[..], &body].concat()
}

/// Copies from the pixel before, from the row above, or from as far back as a copy reaches.
fn compress(pixels: &[u8], width: i32) -> Vec<u8> {
    let mut steps = Vec::new();
    let mut at = 0;
    while at < pixels.len() {
        let run = |back: usize| {
            let alike = pixels[at..].iter().zip(&pixels[at - back..]).take_while(|(a, b)| a == b);
            alike.take(273).count()
        };
        let backs = [1, width as usize, 2047].into_iter().filter(|&back| back <= at.min(2047));
        let (length, back) = backs.map(|back| (run(back), back)).max().unwrap_or((0, 0));
        match length {
            ..3 => steps.push(pixels[at]),
            3..18 => steps.extend(
                (0x8000 | (length - 2) << 11 | (back - 1)).to_be_bytes().last_chunk::<2>().unwrap(),
            ),
            _ => steps.extend([0x80 | (back >> 8) as u8, back as u8, (length - 18) as u8]),
        }
        at += if length < 3 { 1 } else { length };
    }
    steps.extend([0x80, 0]);
    steps
}

pub fn bit(terrain: &Terrain) -> Vec<u8> {
    let mut encoder = Encoder::new();
    let mut models = Models::new();
    let mut above = Vec::new();
    let width = terrain.width();
    for y in 0..terrain.height() {
        let is_land =
            |x: i32| terrain.touches_inside(crate::sim::Rect::around(Point::new(x, y), 0));
        let flips: Vec<i32> = (0..width).filter(|&x| is_land(x) != is_land(x - 1)).collect();
        let mut x = -1;
        let mut done = 0;
        while x < width {
            let flip = |index: usize| flips.get(index).copied().unwrap_or(width);
            let (b1, b2) = references(&above, x, done % 2, width);
            let mode = match b1 - flip(done) {
                _ if b2 < flip(done) => PASS,
                offset @ -3..=3 => (i32::from(STRAIGHT_DOWN) + offset) as u8,
                _ => RUNS,
            };
            encoder.put(models.next_mode(), mode);
            models.saw_mode(mode);
            (x, done) = match mode {
                PASS => (b2, done),
                RUNS => {
                    encoder.put_run(&mut models.runs[done % 2], flip(done) - x.max(0));
                    encoder.put_run(&mut models.runs[1 - done % 2], flip(done + 1) - flip(done));
                    (flip(done + 1), done + 2)
                }
                _ => (flip(done), done + 1),
            };
        }
        above = flips;
    }
    let size = [(width as u16).to_le_bytes(), (terrain.height() as u16).to_le_bytes()].concat();
    [&MapSettings::of(terrain).block[..], b"LTRI", &[0; 6], &size, &[0; 14], &encoder.finish()]
        .concat()
}

struct Encoder {
    interval: Interval,
    bits: Vec<bool>,
    undecided: usize,
}

impl Encoder {
    fn new() -> Self {
        Self { interval: Interval::WHOLE, bits: Vec::new(), undecided: 0 }
    }

    fn put(&mut self, model: &mut Model, symbol: u8) {
        let slot = model.slots.iter().position(|&(other, _)| other == symbol).unwrap();
        let top = model.total - model.slots[..slot].iter().map(|(_, count)| count).sum::<u64>();
        self.interval.narrow(top - model.slots[slot].1, top, model.total);
        while let Some(drop) = self.interval.widen() {
            if drop == 0x8000 { self.undecided += 1 } else { self.emit(drop > 0) }
        }
        model.learn(slot);
    }

    fn put_run(&mut self, model: &mut Model, mut length: i32) {
        while length >= 64 {
            let blocks = (length / 64).min(40);
            self.put(model, 63 + blocks as u8);
            length -= 64 * blocks;
        }
        self.put(model, length as u8);
    }

    fn emit(&mut self, bit: bool) {
        self.bits.push(bit);
        self.bits.extend(std::iter::repeat_n(!bit, std::mem::take(&mut self.undecided)));
    }

    fn finish(mut self) -> Vec<u8> {
        let low = self.interval.low;
        (0..17).rev().for_each(|place| self.emit(low >> place & 1 == 1));
        self.bits
            .chunks(8)
            .map(|bits| {
                bits.iter()
                    .zip((0..8).rev())
                    .map(|(&bit, place)| u8::from(bit) << place)
                    .sum::<u8>()
            })
            .collect()
    }
}

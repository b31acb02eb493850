//! The adaptive arithmetic coder inside a .bit.

use std::io::{BufRead, Seek};

use super::bytes::take;
use crate::file::{Error, Result};

/// The game rescales its counts here in a way that isn't known. No real map has come near.
const TOTAL_LIMIT: u64 = 32_767;
/// The coder reads ahead of the last symbol, so a whole file may end a little early.
const SPARE_BYTES: u8 = 3;

/// Symbols in order of falling count.
#[derive(Clone)]
pub struct Model {
    pub slots: Vec<(u8, u64)>,
    pub total: u64,
}

impl Model {
    pub fn new(symbols: u8) -> Self {
        Self { slots: (0..symbols).map(|symbol| (symbol, 1)).collect(), total: symbols.into() }
    }

    /// Counts the symbol in `slot`, and returns it.
    pub fn learn(&mut self, slot: usize) -> u8 {
        let count = self.slots[slot].1;
        let first = self.slots.partition_point(|&(_, other)| other > count);
        self.slots.swap(slot, first);
        self.slots[first].1 += 1;
        self.total += 1;
        self.slots[first].0
    }
}

/// The part of the code space that is still open.
pub struct Interval {
    pub low: u64,
    high: u64,
}

impl Interval {
    pub const WHOLE: Self = Self { low: 0, high: 0x20000 };

    /// Narrows it to the counts from `bottom` up to `top`, out of `total`.
    pub fn narrow(&mut self, bottom: u64, top: u64, total: u64) {
        let span = self.high - self.low;
        self.high = self.low + span * top / total;
        self.low += span * bottom / total;
    }

    /// Doubles it if it is narrow enough, and says how much was taken off first.
    pub fn widen(&mut self) -> Option<u64> {
        let drop = if self.low >= 0x10000 {
            0x10000
        } else if self.low >= 0x8000 && self.high <= 0x18000 {
            0x8000
        } else if self.high <= 0x10000 {
            0
        } else {
            return None;
        };
        self.low = (self.low - drop) * 2;
        self.high = (self.high - drop) * 2;
        Some(drop)
    }
}

pub struct BitDecoder<'a, R> {
    source: &'a mut R,
    interval: Interval,
    value: u64,
    byte: u8,
    bits_left: u8,
    spare_bytes: u8,
}

impl<'a, R: BufRead + Seek> BitDecoder<'a, R> {
    pub fn new(source: &'a mut R) -> Result<Self> {
        let mut decoder = Self {
            source,
            interval: Interval::WHOLE,
            value: 0,
            byte: 0,
            bits_left: 0,
            spare_bytes: SPARE_BYTES,
        };
        for _ in 0..17 {
            decoder.value = decoder.value * 2 + decoder.bit()?;
        }
        Ok(decoder)
    }

    pub fn symbol(&mut self, model: &mut Model) -> Result<u8> {
        if model.total >= TOTAL_LIMIT {
            return Err(self
                .error(format!("this .bit takes a symbol count to {TOTAL_LIMIT}, and how the game rescales it there is unknown"))
                .help("save the map as a PNG from the game's editor"));
        }
        let Interval { low, high } = self.interval;
        let target = ((self.value - low + 1) * model.total - 1) / (high - low);
        let mut slot = 0;
        let mut top = model.total;
        while top - model.slots[slot].1 > target {
            top -= model.slots[slot].1;
            slot += 1;
        }
        self.interval.narrow(top - model.slots[slot].1, top, model.total);
        while let Some(drop) = self.interval.widen() {
            self.value = (self.value - drop) * 2 + self.bit()?;
        }
        Ok(model.learn(slot))
    }

    fn bit(&mut self) -> Result<u64> {
        if self.bits_left == 0 {
            self.byte = match take(self.source) {
                Ok([byte]) => byte,
                Err(error) => {
                    self.spare_bytes = self.spare_bytes.checked_sub(1).ok_or(error)?;
                    0
                }
            };
            self.bits_left = 8;
        }
        self.bits_left -= 1;
        Ok(u64::from(self.byte >> self.bits_left & 1))
    }

    pub fn error(&mut self, cause: String) -> Error {
        Error::new(cause).at_byte(self.source.stream_position().unwrap_or(0))
    }
}

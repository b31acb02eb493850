//! Braille characters, as cells of two dots by four.

/// The bit of each dot in a braille character, by row and column.
pub const DOT_BITS: [[u8; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
/// The dots of a cell that lies beyond a map's border.
pub const HATCH: u8 = 0x01 | 0x10 | 0x04 | 0x80;

pub fn braille(dots: u8) -> char {
    char::from_u32(0x2800 + u32::from(dots)).unwrap_or(' ')
}

/// Whether `symbol` is braille, a line or a block, and so no part of any text.
pub fn is_drawing(symbol: &str) -> bool {
    symbol.starts_with(|first| matches!(first, '\u{2500}'..='\u{259F}' | '\u{2800}'..='\u{28FF}'))
}

//! Telling one map format from another.

use std::path::Path;

use super::{bit, img, land_dat, png_read, settings, wagame};
use crate::file;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Png,
    Bit,
    Lev,
    WaGame,
    LandDat,
    Img,
    Wam,
}

impl Format {
    /// How much of a file [`Self::by_content`] needs.
    pub const HEAD_BYTES: u64 = 68;

    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Png => "png",
            Self::Bit => "bit",
            Self::Lev => "lev",
            Self::WaGame => "wagame",
            Self::LandDat => "land.dat",
            Self::Img => "img",
            Self::Wam => "wam",
        }
    }

    /// The binary format that starts so, if any.
    pub fn by_content(head: &[u8]) -> Option<Self> {
        // `WATER: 9` starts like a .WAgame, but each binary format has a zero byte early on.
        if !head.contains(&0) {
            None
        } else if head.starts_with(png_read::SIGNATURE) {
            Some(Self::Png)
        } else if head.starts_with(land_dat::SIGNATURE) {
            Some(Self::LandDat)
        } else if head.starts_with(img::SIGNATURE) {
            Some(Self::Img)
        } else if head.get(settings::BYTES..).is_some_and(|rest| rest.starts_with(bit::SIGNATURE)) {
            Some(Self::Bit)
        } else if head.len() == settings::BYTES && head.windows(3).any(|three| three == [0; 3]) {
            Some(Self::Lev)
        } else if head.starts_with(wagame::SIGNATURE) {
            Some(Self::WaGame)
        } else {
            None
        }
    }

    pub fn by_extension(path: &Path) -> Option<Self> {
        Some(match file::extension(path).as_str() {
            "txt" => Self::Text,
            "png" => Self::Png,
            "bit" => Self::Bit,
            "lev" => Self::Lev,
            "wagame" => Self::WaGame,
            "dat" => Self::LandDat,
            "img" => Self::Img,
            "wam" => Self::Wam,
            _ => return None,
        })
    }
}

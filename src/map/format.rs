//! Telling one map format from another.

use std::path::Path;

use crate::file;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapFormat {
    Text,
    Png,
    Bit,
    Lev,
    WaGame,
    LandDat,
    Img,
    Wam,
}

impl MapFormat {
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

//! Land that no one would have drawn, which is the sign of a picture read by the wrong rule.

use crate::sim::Terrain;

/// How sure the file itself is of which pixels are air.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evidence {
    /// Its format, the game or the user says so.
    Stated,
    /// Some pixels are transparent, perhaps by accident.
    Transparency,
    /// Black is taken for air, though it may be the ink.
    Black,
}

/// What is odd about `terrain`, if anything.
pub fn oddity(terrain: &Terrain, evidence: Evidence) -> Option<String> {
    let (width, solid) = (terrain.width() as u64, terrain.solid_pixels());
    let pixels = width * terrain.height() as u64;
    let percent = solid * 100 / pixels;
    let row_percent = |y| {
        let words = (0..terrain.words_per_row()).map(|column| terrain.word(column, y));
        words.map(|word| u64::from(word.count_ones())).sum::<u64>() * 100 / width
    };
    let (top, bottom) = (row_percent(0), row_percent(terrain.height() - 1));
    Some(match evidence {
        _ if solid == 0 => "the map is all air".into(),
        _ if solid == pixels => "the map is all land".into(),
        Evidence::Stated => return None,
        _ if percent >= 95 => "the map is nearly all land".into(),
        _ if solid < width && solid * 1000 < pixels => "the map is nearly all air".into(),
        _ if top > 50 && top > bottom + 25 => "the map has land above and air below".into(),
        // An island drawn in black comes out as a cave in solid rock.
        Evidence::Black if top >= 95 && percent >= 60 => {
            format!("the map is {percent}% land, with no sky")
        }
        _ => return None,
    })
}

//! PNGs as the game wants them.

use super::samples;
use crate::file::Replace;
use crate::map::{Map, Style, generate};
use crate::sim::Terrain;

fn saved(map: &Map) -> (Vec<u8>, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    let notes = map.save(&path, Replace::Never).unwrap();
    (std::fs::read(path).unwrap(), notes)
}

/// Where the data of the game's chunk starts.
fn settings_at(png: &[u8]) -> usize {
    png.windows(4).position(|name| name == b"waLV").unwrap() + 4
}

#[test]
fn a_png_has_a_byte_a_pixel_marks_a_cavern_and_keeps_the_water_to_the_row() {
    for (style, cavern) in [(Style::Cavern, 1), (Style::Island, 0)] {
        let mut terrain = generate(style, 1, 648, 400).unwrap();
        terrain.water = 333;
        let (png, notes) = saved(&Map::of(terrain.clone()));
        let depth = png[24];
        let colour_type = png[25];
        assert_eq!((depth, colour_type, png[settings_at(&png) + 8]), (8, 3, cavern));
        assert!(notes.is_empty());
        assert_eq!(Map::from_bytes(&png).unwrap().terrain.hash(), terrain.hash());
        assert_eq!(Map::of(terrain).packed().unwrap()[24], 1);
    }
}

#[test]
fn water_that_the_game_has_moved_wins_over_our_exact_row() {
    let mut terrain = generate(Style::Cavern, 1, 640, 400).unwrap();
    terrain.water = 333;
    let mut png = saved(&Map::of(terrain)).0;
    let at = settings_at(&png);
    png[at + 0x1C] = 50;
    let crc = crc32fast::hash(&png[at - 4..at + 40]);
    png[at + 40..at + 44].copy_from_slice(&crc.to_be_bytes());
    assert_eq!(Map::from_bytes(&png).unwrap().terrain.water, 200);
}

#[test]
fn the_games_other_settings_are_carried_over() {
    let mut bit = samples::bit(&generate(Style::Island, 1, 640, 96).unwrap());
    bit[0x04] = 9;
    bit[0x08] = 1;
    bit[0x14] = 55;
    bit[0x1C] = 26;
    bit[0x20] = 6;
    let mut map = Map::from_bytes(&samples::wagame(1, &bit)).unwrap();
    map.settings.as_mut().unwrap().extension = vec![18, 0];
    let twice = saved(&Map::from_bytes(&saved(&map).0).unwrap()).0;
    assert_eq!(twice[settings_at(&twice)..][..42], [&bit[..40], &[18, 0]].concat());
    assert_eq!(Map::from_bytes(&twice).unwrap().terrain.hash(), map.terrain.hash());
}

#[test]
fn a_size_that_the_game_refuses_gets_a_warning() {
    let sizes =
        [(640, 32, 0), (632, 32, 1), (640, 24, 1), (644, 32, 1), (640, 33, 1), (28_416, 32, 1)];
    for (width, height, warnings) in sizes {
        let (_, notes) = saved(&Map::of(Terrain::new(width, height).unwrap()));
        assert_eq!(notes.len(), warnings, "{width}x{height}");
    }
}

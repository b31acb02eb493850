//! A map's own colours, from each format and into a PNG.

use std::collections::BTreeSet;
use std::io::Cursor;

use png::{BitDepth, ColorType};
use proptest::prelude::*;

use super::pictures::{painting, picture};
use super::samples::{self, ImgLayout, STRIPES, stripe};
use crate::map::colours::{Grid, PLAIN_LAND};
use crate::map::gather::Gatherer;
use crate::map::{Map, MapFormat};
use crate::rgb::Rgb;
use crate::sim::tests::{any_terrain, seeded};
use crate::sim::{Point, Rect, Terrain};

fn first_row(bytes: &[u8]) -> Vec<Option<[u8; 3]>> {
    let colours = Map::from_bytes(bytes).unwrap().colours.unwrap();
    (0..3).map(|x| colours.at(Point::new(x, 0)).map(|it| it.0)).collect()
}

#[test]
fn every_kind_of_png_gives_its_colours_and_black_can_be_one() {
    use BitDepth::*;
    use ColorType::{Grayscale, Indexed, Rgba};
    let palette = [200, 10, 20, 0, 0, 0, 0, 0, 0];
    let red_and_black = [
        picture(Indexed, Eight, &palette, &[], &[0, 1, 2]),
        picture(Indexed, Two, &palette, &[], &[0b0001_1000]),
        picture(Rgba, Eight, &[], &[], &[200, 10, 20, 9, 5, 5, 5, 0, 0, 0, 0, 255]),
        picture(
            ColorType::Rgb,
            Sixteen,
            &[],
            &[0; 6],
            &[200, 1, 10, 1, 20, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1],
        ),
    ];
    for png in red_and_black {
        let expected = [Some([200, 10, 20]), None, Some([0; 3])];
        assert_eq!(first_row(&png), expected);
        assert_eq!(first_row(&samples::wagame(3, &png)), expected);
    }
    let greys = picture(Grayscale, Two, &[], &[], &[0b0100_1100]);
    assert_eq!(first_row(&greys), [Some([85; 3]), None, Some([255; 3])]);
}

#[test]
fn a_mask_has_no_colours() {
    let mut terrain = Terrain::new(8, 8).unwrap();
    terrain.fill(Rect::around(Point::new(4, 4), 2), true);
    let masks = [
        painting(|_, y| if y < 70 { [0, 0, 0, 255] } else { [255; 4] }),
        painting(|_, y| if y < 70 { [0; 4] } else { [0, 0, 0, 255] }),
        samples::png(&terrain),
        samples::bit(&terrain),
        samples::img(&terrain, ImgLayout { bits: 1, ..ImgLayout::RAW }),
    ];
    for bytes in masks {
        assert!(Map::from_bytes(&bytes).unwrap().colours.is_none());
    }
    assert!(Map::bundled("island").unwrap().colours.is_none());
    assert_eq!(first_row(&samples::land_dat(&terrain, false))[0], Some([9, 99, 9]));
}

#[test]
fn a_picture_of_many_colours_keeps_each_nearly() {
    let colour = |x: u32, y: u32| [20 + x as u8, 2 * y as u8, 90];
    let png = painting(|x, y| {
        let [red, green, blue] = colour(x, y);
        [red, green, blue, 255]
    });
    let colours = Map::from_bytes(&png).unwrap().colours.unwrap();
    assert_eq!(colours.palette().len(), 255);
    for at in Rect::of_size(200, 100).points() {
        let kept = colours.at(at).unwrap().0;
        let true_colour = colour(at.x as u32, at.y as u32);
        assert!(kept.iter().zip(true_colour).all(|(a, b)| a.abs_diff(b) <= 16), "{at}: {kept:?}");
    }
}

#[test]
fn the_largest_map_keeps_its_colours_in_64_mb_and_an_ordinary_one_by_the_pixel() {
    let largest = Grid::of(&Terrain::new(32_768, 32_768).unwrap());
    assert_eq!((largest.shift, largest.samples()), (2, 64 << 20));
    assert_eq!(Grid::of(&Terrain::new(8192, 8192).unwrap()).shift, 0);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn an_img_gives_its_land_and_colours_in_any_layout(
        mut terrain in any_terrain(), is_compressed: bool, padding in 0..4_usize, is_named: bool,
    ) {
        terrain.border = crate::sim::Border::Open;
        terrain.water = terrain.height();
        let name = if is_named { "a name" } else { "" };
        let layout = ImgLayout { bits: 8, is_compressed, padding, name };
        let mask = samples::img(&terrain, ImgLayout { bits: 1, is_compressed: false, ..layout });
        prop_assert_eq!(Map::from_bytes(&mask).unwrap().terrain.hash(), terrain.hash());
        let map = Map::from_bytes(&samples::img(&terrain, layout)).unwrap();
        prop_assert_eq!((map.format, map.terrain.hash()), (Some(MapFormat::Img), terrain.hash()));
        for at in terrain.bounds().points().step_by(7) {
            let colour = map.colours.as_ref().and_then(|colours| colours.at(at));
            prop_assert_eq!(colour, terrain.is_land(at).then(|| Rgb(STRIPES[stripe(at)])));
        }
    }

    #[test]
    fn a_coarse_grid_leaves_no_land_without_a_colour(terrain in any_terrain(), shift in 1..3_u32) {
        let square = |x: usize, y: i32| Rgb([1 + (x >> shift) as u8 % 9, (y >> shift) as u8 % 9, 200]);
        let mut gatherer = Gatherer::on(Grid::new(terrain.bounds(), shift), &terrain);
        for y in 0..terrain.height() {
            let land: Vec<u64> = (0..terrain.words_per_row()).map(|i| terrain.word(i, y)).collect();
            gatherer.add_row(y, &land, |ids, x| ids.of(square(x, y)));
        }
        let map = Map { colours: gatherer.finish(), ..Map::of(terrain.clone()) };
        let back = Map::from_bytes(&map.packed().unwrap()).unwrap();
        prop_assert_eq!(back.terrain.hash(), terrain.hash());
        for at in terrain.bounds().points().filter(|&at| terrain.is_land(at)) {
            prop_assert_eq!(back.colours.as_ref().unwrap().at(at), Some(square(at.x as usize, at.y)));
        }
    }
}

/// Its lower half is land, in `count` colours.
fn in_colours(count: i32) -> Map {
    let mut terrain = Terrain::new(640, 32).unwrap();
    terrain.fill(Rect { top: 16, ..terrain.bounds() }, true);
    Map::of(terrain).painted(|at| [(at.x % count) as u8, 100, 50])
}

/// The PNG's palette, the map that it reads back as, and the warnings.
fn for_the_game(map: &Map) -> (Vec<Rgb>, Map, Vec<String>) {
    let mut png = Vec::new();
    let notes = map.write(Some(MapFormat::Png), &mut png).unwrap();
    let reader = png::Decoder::new(Cursor::new(&png)).read_info().unwrap();
    let palette =
        reader.info().palette.as_deref().unwrap().as_chunks().0.iter().copied().map(Rgb).collect();
    let back = Map::from_bytes(&png).unwrap();
    assert_eq!(back.terrain.hash(), map.terrain.hash());
    (palette, back, notes)
}

#[test]
fn a_png_for_the_game_has_a_maps_own_colours_up_to_112_and_otherwise_64() {
    for (own, written) in [(2, 2), (64, 64), (65, 65), (112, 112), (113, 64), (255, 64)] {
        let map = in_colours(own);
        let (palette, _, notes) = for_the_game(&map);
        assert_eq!((palette[0], palette.len() - 1), (Rgb::BLACK, written as usize));
        assert_eq!(notes.len(), usize::from(own != written));
        let originals = BTreeSet::from_iter(map.colours.as_ref().unwrap().palette());
        assert_eq!(BTreeSet::from_iter(&palette[1..]) == originals, own == written);
    }
}

#[test]
fn new_land_gets_a_colour_of_its_own_only_where_the_game_has_room() {
    for (own, written) in [(63, 64), (64, 64), (111, 112), (112, 112)] {
        let mut map = in_colours(own);
        let new_land = Point::new(5, 5);
        map.terrain.fill(Rect::around(new_land, 1), true);
        map.terrain.fill_disc(Point::new(300, 20), 9, false);
        let (palette, back, _) = for_the_game(&map);
        assert_eq!(palette.len() - 1, written as usize);
        assert_eq!(back.colours.unwrap().at(new_land) == Some(PLAIN_LAND), own < written);
    }
}

/// Earlier releases know nothing of colours. To them, only the first black entry is air.
#[test]
fn packed_black_land_is_not_the_first_black_entry() {
    let map = Map::of(in_colours(2).terrain).painted(|at| [at.x as u8 % 2, 0, 0]);
    let png = map.packed().unwrap();
    let mut reader = png::Decoder::new(Cursor::new(&png)).read_info().unwrap();
    assert_eq!(reader.info().palette.as_deref().unwrap(), [0, 0, 0, 0, 0, 0, 1, 0, 0]);
    assert!(reader.info().trns.is_none());
    let mut pixels = vec![0; 640 * 32];
    reader.next_frame(&mut pixels).unwrap();
    let (sky, land) = pixels.split_at(640 * 16);
    assert!(sky.iter().all(|&entry| entry == 0) && !land.contains(&0));
}

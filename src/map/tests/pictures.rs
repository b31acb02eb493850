//! Which pixels of a PNG are air.

use std::io::Cursor;

use png::{BitDepth, ColorType};

use super::rows;
use crate::map::{Map, png_read};

/// One row of three pixels.
pub fn picture(
    colour: ColorType,
    depth: BitDepth,
    palette: &[u8],
    transparency: &[u8],
    row: &[u8],
) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if !palette.is_empty() {
        encoder.set_palette(palette);
    }
    if !transparency.is_empty() {
        encoder.set_trns(transparency);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    bytes
}

#[test]
fn air_is_the_transparent_pixels_or_else_the_first_black() {
    use {BitDepth::*, ColorType::*};
    let palette = [9, 9, 9, 0, 0, 0, 0, 0, 0];
    let cases = [
        (picture(Indexed, Eight, &palette, &[], &[0, 1, 2]), "#.#"),
        (picture(Indexed, Two, &palette, &[0, 255, 1], &[0b0001_1000]), ".##"),
        (picture(Indexed, Four, &palette, &[7], &[0x01, 0x20]), "#.#"),
        (picture(Grayscale, One, &[], &[], &[0b1010_0000]), "#.#"),
        (picture(Grayscale, Eight, &[], &[0, 5], &[0, 5, 9]), "#.#"),
        (picture(Grayscale, Eight, &[], &[0, 6], &[0, 5, 9]), ".##"),
        (picture(Grayscale, Sixteen, &[], &[], &[0, 1, 0, 0, 1, 0]), "#.#"),
        (picture(GrayscaleAlpha, Sixteen, &[], &[], &[0, 0, 0, 1, 9, 9, 0, 0, 0, 0, 1, 0]), "#.#"),
        (picture(Rgb, Eight, &[], &[], &[0, 0, 1, 0, 0, 0, 1, 0, 0]), "#.#"),
        (picture(Rgba, Eight, &[], &[], &[0, 0, 0, 255, 9, 9, 9, 0, 9, 9, 9, 1]), "#.#"),
        (picture(Rgba, Eight, &[], &[], &[0, 0, 0, 255, 9, 9, 9, 1, 9, 9, 9, 255]), ".##"),
    ];
    for (index, (bytes, expected)) in cases.into_iter().enumerate() {
        assert_eq!(rows(&Map::from_bytes(&bytes).unwrap().terrain), [expected], "case {index}");
    }
}

#[test]
fn a_map_of_all_land_gets_a_warning_and_the_user_can_name_the_air() {
    let on_white = picture(
        ColorType::Rgb,
        BitDepth::Eight,
        &[],
        &[],
        &[255, 255, 255, 1, 1, 1, 255, 255, 255],
    );
    let notes = Map::from_bytes(&on_white).unwrap().notes;
    assert!(
        notes[0]
            .contains("all land, by the rule that with no transparent pixel, pure black is air"),
        "{notes:?}"
    );
    let told = png_read::read(&mut Cursor::new(on_white), "White".parse().ok()).unwrap();
    assert_eq!((rows(&told.terrain), told.notes.len()), (vec![".#.".into()], 0));
}

#[test]
fn an_interlaced_picture_reads_like_a_plain_one() {
    // The encoder can't interlace, so the passes of a 3 by 3 picture are laid out here.
    let passes: [&[u8]; 6] = [&[1], &[1], &[0, 1], &[0], &[1], &[0, 1, 0]];
    let raw: Vec<u8> = passes.iter().flat_map(|samples| [&[0][..], samples].concat()).collect();
    let (a, b) = raw
        .iter()
        .fold((1_u16, 0_u16), |(a, b), &byte| (a + u16::from(byte), b + a + u16::from(byte)));
    let stored = [
        &[0x78, 1, 1, raw.len() as u8, 0, !(raw.len() as u8), 255][..],
        &raw,
        &b.to_be_bytes(),
        &a.to_be_bytes(),
    ]
    .concat();
    let chunk = |name: &[u8], data: &[u8]| {
        [
            &(data.len() as u32).to_be_bytes()[..],
            name,
            data,
            &crc32fast::hash(&[name, data].concat()).to_be_bytes(),
        ]
        .concat()
    };
    let file = [
        b"\x89PNG\r\n\x1A\n".to_vec(),
        chunk(b"IHDR", &[0, 0, 0, 3, 0, 0, 0, 3, 8, 0, 0, 0, 1]),
        chunk(b"IDAT", &stored),
        chunk(b"IEND", &[]),
    ];
    assert_eq!(rows(&Map::from_bytes(&file.concat()).unwrap().terrain), ["#.#", ".#.", ".##"]);
}

/// 200 by 100, as a paint program saves it.
pub fn painting(colour_at: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let pixels: Vec<u8> = (0..200 * 100).flat_map(|i| colour_at(i % 200, i / 200)).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 200, 100);
    encoder.set_color(ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn an_implausible_map_names_the_air_that_mends_it_and_a_plausible_one_says_nothing() {
    const CLEAR: [u8; 4] = [0; 4];
    let [black, white, green, blue] =
        [0x0000_00FF_u32, 0xFFFF_FFFF, 0x3CA0_28FF, 0x87CE_EBFF].map(u32::to_be_bytes);
    let ground = |sky, land| move |_, y| if y < 70 { sky } else { land };
    let island = |sky, land| {
        move |x, y| if (40..160).contains(&x) && (40..80).contains(&y) { land } else { sky }
    };
    let misread = [
        (painting(|x, y| if x + y == 0 { CLEAR } else { ground(black, green)(x, y) }), "black"),
        (painting(ground(white, black)), "white"),
        (painting(island(white, black)), "white"),
        (painting(|x, y| if y == 70 { black } else { ground(blue, green)(x, y) }), "87ceeb"),
    ];
    for (bytes, sky) in misread {
        let notes = Map::from_bytes(&bytes).unwrap().notes;
        assert!(notes.len() == 1 && notes[0].contains(&format!("--air {sky}`")), "{notes:?}");
        let told = png_read::read(&mut Cursor::new(bytes), sky.parse().ok()).unwrap();
        assert!(told.notes.is_empty() && (4800..=6000).contains(&told.terrain.solid_pixels()));
    }
    let cavern = painting(|_, y| if (20..75).contains(&y) { black } else { white });
    let brown = [150, 92, 60, 255];
    let small_cave = painting(island(brown, black));
    let roof_over_water = painting(ground(brown, black));
    let thin_floor = painting(|_, y| if y == 90 { green } else { CLEAR });
    for bytes in [
        painting(ground(black, white)),
        painting(island(CLEAR, black)),
        cavern,
        small_cave,
        roof_over_water,
        thin_floor,
    ] {
        assert_eq!(Map::from_bytes(&bytes).unwrap().notes, [""; 0]);
    }
}

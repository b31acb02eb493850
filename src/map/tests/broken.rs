//! A cut or corrupted file is a map or an error, never a panic, a hang or a huge allocation.

use proptest::prelude::*;

use super::samples::ImgLayout;
use super::{refusal, samples};
use crate::map::Map;
use crate::sim::tests::{damage, seeded};
use crate::sim::{Point, Terrain};

fn files() -> [Vec<u8>; 9] {
    let mut terrain = Terrain::new(72, 20).unwrap();
    terrain.fill_disc(Point::new(30, 18), 25, true);
    terrain.fill_disc(Point::new(66, 6), 7, true);
    let bit = samples::bit(&terrain);
    let png = samples::png(&terrain);
    [
        samples::text(&terrain),
        samples::land_dat(&terrain, false),
        samples::wagame(1, &bit),
        samples::wagame(3, &png),
        bit,
        png,
        samples::img(&terrain, ImgLayout { is_compressed: true, padding: 2, ..ImgLayout::RAW }),
        samples::img(&terrain, ImgLayout { name: "isle", ..ImgLayout::RAW }),
        samples::img(&terrain, ImgLayout { bits: 1, ..ImgLayout::RAW }),
    ]
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn a_damaged_file_is_a_map_or_an_error(bytes in prop::sample::select(files().to_vec()).prop_flat_map(damage)) {
        match Map::from_bytes(&bytes) {
            Ok(map) => prop_assert!(map.terrain.solid_pixels() <= map.terrain.width() as u64 * map.terrain.height() as u64),
            Err(error) => prop_assert!(error.in_file("f").to_string().starts_with("error: f")),
        }
    }
}

#[test]
fn a_binary_file_that_is_cut_in_half_says_so() {
    for bytes in &files()[1..] {
        let refusal = refusal(&bytes[..bytes.len() * 6 / 10 + 10]);
        assert!(refusal.contains("cut short"), "{refusal}");
    }
}

#[test]
fn a_header_that_claims_a_huge_size_is_refused() {
    let [_, mut land_dat, _, _, mut bit, mut png, .., mut img] = files();
    img[10..14].fill(0xFF);
    land_dat[8..12].copy_from_slice(&i32::MAX.to_le_bytes());
    bit[50..54].fill(0xFF);
    png[16..20].copy_from_slice(&2_000_000_000_u32.to_be_bytes());
    for bytes in [land_dat, bit, png, img] {
        assert!(refusal(bytes).contains("the limit is 1 to 32768 px a side"));
    }
}

#[test]
fn compressed_pixels_that_leave_their_picture_are_refused() {
    let two_by_two = |steps: &[u8]| [b"IMG\x1A\0\0\0\0\x08\x40\x02\0\x02\0", steps].concat();
    assert!(Map::from_bytes(&two_by_two(&[1, 0x88, 0, 0x80, 0])).is_ok());
    let cases: [(&[u8], &str); 3] = [
        (&[1, 0x88, 1, 0x80, 0], "from before its start"),
        (&[1, 0x80, 1, 200, 0x80, 0], "don't make 2x2"),
        (&[1, 1, 1, 0x80, 0], "don't make 2x2"),
    ];
    for (steps, cause) in cases {
        let refusal = refusal(two_by_two(steps));
        assert!(refusal.contains(cause) && refusal.contains(", byte "), "{refusal}");
    }
}

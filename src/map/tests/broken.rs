//! A cut or corrupted file is a map or an error, never a panic, a hang or a huge allocation.

use proptest::prelude::*;

use super::{refusal, samples};
use crate::map::Map;
use crate::sim::tests::{damage, seeded};
use crate::sim::{Point, Terrain};

fn files() -> [Vec<u8>; 6] {
    let mut terrain = Terrain::new(72, 20).unwrap();
    terrain.fill_disc(Point::new(30, 18), 25, true);
    terrain.fill_disc(Point::new(66, 6), 7, true);
    let (bit, png) = (samples::bit(&terrain), samples::png(&terrain));
    [
        samples::text(&terrain),
        samples::land_dat(&terrain, false),
        samples::wagame(1, &bit),
        samples::wagame(3, &png),
        bit,
        png,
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
    let [_, mut land_dat, _, _, mut bit, mut png] = files();
    land_dat[8..12].copy_from_slice(&i32::MAX.to_le_bytes());
    bit[50..54].fill(0xFF);
    png[16..20].copy_from_slice(&2_000_000_000_u32.to_be_bytes());
    for bytes in [land_dat, bit, png] {
        assert!(refusal(bytes).contains("the limit is 1 to 32768 px a side"));
    }
}

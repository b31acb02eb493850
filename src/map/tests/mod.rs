mod broken;
mod colours;
mod missions;
mod pictures;
mod samples;
mod written;

use proptest::prelude::*;

use super::{Map, MapFormat, Style, generate};
use crate::file::Access;
use crate::sim::tests::{any_terrain, seeded};
use crate::sim::{Point, Rect, Terrain};

fn rows(terrain: &Terrain) -> Vec<String> {
    let row = |y| {
        (0..terrain.width())
            .map(|x| if terrain.is_land(Point::new(x, y)) { '#' } else { '.' })
            .collect()
    };
    (0..terrain.height()).map(row).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("f");
    std::fs::write(&path, bytes).unwrap();
    Map::open(&path, None, &Access::Full).unwrap_err().to_string()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_format_gives_back_the_terrain_that_it_was_made_from(mut terrain in any_terrain(), water in -300..300) {
        let bit = samples::bit(&terrain);
        let png = samples::png(&terrain);
        let files = [
            (MapFormat::WaGame, samples::wagame(1, &bit)),
            (MapFormat::WaGame, samples::wagame(3, &png)),
            (MapFormat::LandDat, samples::land_dat(&terrain, false)),
            (MapFormat::LandDat, samples::land_dat(&terrain, true)),
            (MapFormat::Bit, bit),
        ];
        for (format, bytes) in files {
            let map = Map::from_bytes(&bytes).unwrap();
            prop_assert_eq!((map.format, map.terrain.hash()), (Some(format), terrain.hash()));
        }
        // Our own two keep the water to the row.
        terrain.water = water;
        for bytes in [samples::png(&terrain), samples::text(&terrain)] {
            prop_assert_eq!(Map::from_bytes(&bytes).unwrap().terrain.hash(), terrain.hash());
        }
    }
}

#[test]
fn a_text_map_is_read_however_it_was_typed() {
    let clean = Map::from_bytes(b"water: 2\nborder: true\n...\n#..\n...\n###\n").unwrap();
    assert_eq!(
        (rows(&clean.terrain), clean.terrain.water, clean.terrain.border.is_closed()),
        (["...", "#..", "...", "###"].map(String::from).to_vec(), 2, true)
    );
    let typed = Map::from_bytes(b"\r\n// a comment: with a colon\r\nWATER :2 // rows\r\n\tBorder: TRUE\r\n\r\n.\r\n#     \r\n\r\n###\t\r\n\r\n").unwrap();
    assert_eq!((typed.terrain.hash(), typed.notes.len()), (clean.terrain.hash(), 0));

    let blank_sky = Map::from_bytes(b"   \n # \n###").unwrap();
    assert_eq!((rows(&blank_sky.terrain).len(), blank_sky.terrain.water), (2, 2));
    assert!(blank_sky.notes[0].contains("line 1 holds only spaces"));
}

#[test]
fn a_bad_text_map_is_refused_at_its_line_and_column() {
    let cases = [
        ("..\n.X#", "f:2:2: unexpected character 'X'"),
        ("#\t#", "f:1:2: unexpected character '\\t'"),
        ("#\nwater: 3", "comments and settings stand above"),
        ("watre: 3\n#", "did you mean `water`"),
        ("water: 65537\n#", "f:1:8: `water` takes a whole row number within ±65536"),
        ("border: yes\n#", "f:1:9: `border` takes"),
        ("water: 1\nwater: 2\n#", "f:2:1: `water` is given twice"),
        ("author: me\n#", "the settings are `water` and `border`"),
        ("# my map\n##", "a comment starts with `//`"),
        ("// nothing\n", "the map is empty"),
        ("RIFF\0\0", "save other pictures as PNG"),
        (&"#".repeat(32_769), "the map is 32769x1 px"),
    ];
    for (text, expected) in cases {
        assert!(refusal(text).contains(expected), "{}", refusal(text));
    }
}

#[test]
fn files_with_no_pixels_say_what_they_are_and_where_to_get_the_land() {
    let files = [
        (vec![0; 40], "a .lev"),
        (samples::wagame(2, &[0; 40]), "from a seed"),
        (samples::wagame(-1, &[]), "quick game"),
    ];
    for (bytes, what) in files {
        let refusal = refusal(bytes);
        assert!(
            ["holds no pixels", what, "land.dat", "PNG"]
                .iter()
                .all(|words| refusal.contains(words)),
            "{refusal}"
        );
    }
}

#[test]
fn each_kind_of_border_is_written_as_itself() {
    let folder = tempfile::tempdir().unwrap();
    for border in crate::sim::Border::ALL {
        let mut map = Map::from_bytes(b"water: 2\n...\n#..\n###").unwrap();
        map.terrain.border = border;
        assert_eq!(Map::from_bytes(&map.packed().unwrap()).unwrap().terrain.border, border);
        for extension in ["txt", "png"] {
            let path = folder.path().join(format!("{}.{extension}", border.name()));
            map.save(&path, crate::file::Replace::Never).unwrap();
            let read = Map::from_bytes(&std::fs::read(path).unwrap()).unwrap().terrain;
            assert_eq!((read.border, read.water), (border, 2));
        }
    }
    assert_eq!(Map::bundled("cavern").unwrap().terrain.border, crate::sim::Border::Cavern);
}

#[test]
fn a_land_dat_has_its_water_but_an_older_replay_on_it_keeps_the_bottom_edge() {
    use crate::replay::{Loaded, MapSource};

    let mut terrain = Terrain::new(640, 696).unwrap();
    terrain.fill(crate::sim::Rect { top: 400, ..terrain.bounds() }, true);
    let mut bytes = samples::land_dat(&terrain, false);
    bytes[20] = 26;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("land.dat"), bytes).unwrap();
    let open = |version: u32| {
        let text = format!("(version: {version}, map: \"land.dat\", seed: 1, inputs: [])");
        Loaded::from_text(&text, folder.path(), &crate::file::Access::Full).unwrap().replay
    };
    assert_eq!(open(4).terrain.water, 515);
    let older = open(3);
    assert_eq!((older.terrain.water, older.map), (696, MapSource::Packed("land".into())));
}

#[test]
fn the_settings_block_gives_water_and_border() {
    let mut terrain = Terrain::new(1920, 696).unwrap();
    terrain.fill(Rect::around(Point::new(1900, 600), 300), true);
    let mut bit = samples::bit(&terrain);
    bit[0x08] = 1;
    bit[0x1C] = 26;
    let read = Map::from_bytes(&bit).unwrap().terrain;
    assert_eq!(
        (read.water, read.border.is_closed(), read.solid_pixels()),
        (515, true, terrain.solid_pixels())
    );
}

#[test]
fn a_bit_whose_counts_would_be_rescaled_is_refused() {
    let tall = Terrain::new(8, 32_768).unwrap();
    assert!(refusal(samples::bit(&tall)).contains("how the game rescales it there is unknown"));
}

#[test]
fn generated_maps_follow_their_seed_and_have_overhangs() {
    for style in [Style::Island, Style::Cavern] {
        let [first, again, other] = [1, 1, 2].map(|seed| generate(style, seed, 960, 400).unwrap());
        assert!(first.hash() == again.hash() && first.hash() != other.hash());
        assert_eq!(first.border.is_closed(), style == Style::Cavern);
        assert!((15..70).contains(&(first.solid_pixels() * 100 / (960 * 400))));
        let floors = |x| {
            (1..400)
                .filter(|&y| {
                    first.is_land(Point::new(x, y)) && !first.is_land(Point::new(x, y - 1))
                })
                .count()
        };
        assert!((0..960).filter(|&x| floors(x) > 1).count() > 50);
    }
    assert!(
        generate(Style::Island, u64::MAX, 1, 1).is_ok()
            && generate(Style::Island, 0, 0, 5).is_err()
    );
}

#[test]
fn a_map_with_no_land_gets_one_warning_in_every_format() {
    let empty = Terrain::new(64, 8).unwrap();
    let bit = samples::bit(&empty);
    let png = samples::png(&empty);
    let games =
        [samples::wagame(1, &bit), samples::wagame(3, &png), samples::land_dat(&empty, false)];
    for bytes in games.into_iter().chain([samples::text(&empty), bit, png]) {
        let notes = Map::from_bytes(&bytes).unwrap().notes;
        assert!(notes.len() == 1 && notes[0].starts_with("the map is all air"), "{notes:?}");
    }
}

#[test]
fn the_bundled_flat_map_is_the_flat_style_and_no_bundled_map_is_doubted() {
    let flat = generate(Style::Flat, 5, 4000, 1000).unwrap();
    assert_eq!(
        (flat.solid_pixels(), flat.water, flat.border.is_closed()),
        (4000 * 400, 950, false)
    );
    assert_eq!(Map::bundled("flat").unwrap().terrain.hash(), flat.hash());
    assert!(super::bundled_names().all(|name| Map::bundled(name).unwrap().notes.is_empty()));
}

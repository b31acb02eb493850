use std::path::{Path, PathBuf};

use crate::command::Desk;

/// The folder holds other people's files, so it isn't part of this project. A stand-in for the
/// game's folder lies inside it.
#[test]
#[ignore = "needs a folder of real maps in RUMINATE_REAL_MAPS"]
fn real_maps_give_what_is_expected_of_them() {
    let folder = PathBuf::from(std::env::var_os("RUMINATE_REAL_MAPS").unwrap());
    check(&folder);
    check(&folder.join("game"));
}

/// Its EXPECTED.tsv has the columns file, width, height, solid, border, water and crc32, and then
/// perhaps a mission's worms. A row of dashes must be refused.
fn check(folder: &Path) {
    let desk = Desk::new();
    let table = std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    assert!(table.lines().count() > 1);
    let lists_worms = table.lines().next().unwrap().contains("\tworms");
    for row in table.lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        let path = folder.join(cells[0]).to_string_lossy().into_owned();
        if cells[1] == "-" {
            desk.fails(&["map", "info", &path], 1, "land.dat");
            continue;
        }
        let info = &desk.json(&["map", "info", &path])[0];
        assert_eq!(
            ["width", "height", "solid", "border", "water"].map(|field| info[field].to_string()),
            cells[1..6],
            "{path}"
        );
        if lists_worms {
            let worms: Vec<_> = info["targets"].as_array().unwrap().iter().map(as_listed).collect();
            assert_eq!(worms.join(" "), cells[7], "{path}");
        }
        // PngSuite's pictures aren't maps, and may well be doubted.
        let said = desk.run(&["map", "convert", &path, "map.png", "--force"]).stderr;
        assert!(cells[0].starts_with("pngsuite") || !said.contains("--air"), "{said}");
        assert_eq!(desk.json(&["map", "info", "map.png"])[0]["hash"], info["hash"], "{path}");
        desk.output(&["map", "convert", &path, "map.txt", "--force"]);
        let pixels: Vec<u8> = desk
            .read("map.txt")
            .lines()
            .skip(2)
            .flat_map(str::bytes)
            .map(|pixel| u8::from(pixel == b'#'))
            .collect();
        assert_eq!(format!("{:08x}", crc32fast::hash(&pixels)), cells[6], "{path}");
    }
}

fn as_listed(worm: &serde_json::Value) -> String {
    format!("{}:{},{}:{}", worm["side"].as_str().unwrap(), worm["x"], worm["y"], worm["hp"])
}

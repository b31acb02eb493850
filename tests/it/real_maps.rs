use std::path::PathBuf;

use crate::command::Desk;

/// The folder holds other people's files, so it isn't part of this project. Its EXPECTED.tsv has
/// the columns file, width, height, solid, border, water and crc32; a row of dashes must be refused.
#[test]
#[ignore = "needs a folder of real maps in RUMINATE_REAL_MAPS"]
fn real_maps_give_what_is_expected_of_them() {
    let (desk, folder) =
        (Desk::new(), PathBuf::from(std::env::var_os("RUMINATE_REAL_MAPS").unwrap()));
    let table = std::fs::read_to_string(folder.join("EXPECTED.tsv")).unwrap();
    assert!(table.lines().count() > 1);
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

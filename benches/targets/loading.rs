use std::fs::File;
use std::path::Path;

use ruminate::internals::{
    Access, Action, Checksums, Facing, Input, Kind, Map, Point, Release, Replace, Style, Terrain,
    generate, to_ron,
};

use crate::measure::{median_seconds, memory_while_scrubbing, open, report};
use crate::scenes;

fn load_seconds(path: &Path, runs: usize) -> f64 {
    median_seconds(runs, || Map::open(path, None, &Access::Full).unwrap())
}

/// As a paint program saves it, with a texture so that it doesn't compress to nothing.
fn write_rgba(terrain: &Terrain, path: &Path) {
    let mut encoder = png::Encoder::new(
        File::create(path).unwrap(),
        terrain.width() as u32,
        terrain.height() as u32,
    );
    encoder.set_color(png::ColorType::Rgba);
    let pixels = terrain.bounds().points().flat_map(|at| {
        if terrain.is_land(at) { [(at.x * at.y % 61) as u8, 90, at.x as u8, 255] } else { [0; 4] }
    });
    encoder.write_header().unwrap().write_image_data(&pixels.collect::<Vec<_>>()).unwrap();
}

/// Bands of 100 colours, which shift from each block of the map to the next.
fn in_colour(terrain: &Terrain) -> Map {
    Map::of(terrain.clone()).painted(|at| {
        let band = ((at.x / 16 * 7 + at.y / 8) % 100) as u8;
        [100 + band, 2 * band, 60]
    })
}

/// `replay` plays on the PNG of its own name, which is written again in colour.
fn largest_in_colour(terrain: &Terrain, replay: &Path) {
    let png = replay.with_extension("png");
    in_colour(terrain).save(&png, Replace::IfThere).unwrap();
    let seconds = load_seconds(&png, 1);
    report("  in colour", format!("{:.0} ms", seconds * 1e3), "linear");
    report("  peak memory, in colour", memory_while_scrubbing(replay), "under 400 MB");
}

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let [indexed, text, rgba, colour] =
        ["map.png", "map.txt", "rgba.png", "colour.png"].map(|name| folder.path().join(name));
    let terrain = scenes::cavern();
    write_rgba(&terrain, &rgba);
    Map::of(terrain.clone()).save(&indexed, Replace::Never).unwrap();
    Map::of(terrain.clone()).save(&text, Replace::Never).unwrap();
    in_colour(&terrain).save(&colour, Replace::Never).unwrap();
    for (name, path) in [
        ("indexed PNG", &indexed),
        ("indexed PNG in colour", &colour),
        ("RGBA PNG", &rgba),
        ("text", &text),
    ] {
        report(
            &format!("a 1920x696 map, {name}"),
            format!("{:.1} ms", load_seconds(path, 21) * 1e3),
            "under 20 ms",
        );
    }

    for (width, height) in [(1920, 696), (7680, 2784), (32_512, 32_600)] {
        let terrain = generate(Style::Island, 3, width, height).unwrap();
        let path = scenes::saved(scenes::busy(terrain.clone(), 9000), folder.path(), "sized");
        let packed = folder.path().join("packed.png");
        std::fs::write(&packed, Map::of(terrain.clone()).packed().unwrap()).unwrap();
        for (depth, png) in [("1 bit", packed), ("8 bits", path.with_extension("png"))] {
            let seconds = load_seconds(&png, 3);
            let each = seconds * 1e9 / (f64::from(width) * f64::from(height));
            report(
                &format!("a {width}x{height} PNG, {depth} a pixel"),
                format!("{:.1} ms, {each:.2} ns a pixel", seconds * 1e3),
                "linear",
            );
        }
        if width > 32_000 {
            report(
                "  peak memory, opening and scrubbing it",
                memory_while_scrubbing(&path),
                "under 400 MB",
            );
            largest_in_colour(&terrain, &path);
        }
    }

    for count in [10_000, 100_000, 1_000_000] {
        let inputs = (0..count).map(|frame| Input { frame, action: Action::Space }).collect();
        let path = scenes::saved(
            scenes::replay_on(Terrain::new(64, 64).unwrap(), inputs),
            folder.path(),
            "inputs",
        );
        let seconds = median_seconds(3, || open(&path));
        report(
            &format!("a replay of {count} inputs"),
            format!("{:.0} ms, {:.2} µs an input", seconds * 1e3, seconds * 1e6 / f64::from(count)),
            "linear",
        );
    }

    // Tidy, the releases would pass the size limit.
    let release = Release::new(Kind::Cow, Point::new(9, 9), Facing::Left);
    for (what, action) in
        [("Spaces, tidy", Action::Space), ("releases, compact", Action::Release(release))]
    {
        let inputs = (0..1_000_000).map(|frame| Input { frame, action: action.clone() }).collect();
        let replay = scenes::replay_on(Terrain::new(64, 64).unwrap(), inputs);
        let checksums = Checksums::without_states(&replay);
        let path = folder.path().join("out.ron");
        let seconds = median_seconds(3, || to_ron(&replay, &checksums, &path).unwrap());
        report(
            &format!("the text of 1000000 {what}"),
            format!("{:.0} ms", seconds * 1e3),
            "linear",
        );
    }
}

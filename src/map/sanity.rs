//! Land that no one would have drawn, which is the sign of a picture read by the wrong rule.

use crate::rgb::Rgb;
use crate::sim::Terrain;

/// Says so if `terrain` is all air or all land, which is odd however it was read.
pub fn uniformity(terrain: &Terrain) -> Option<&'static str> {
    match terrain.solid_pixels() {
        0 => Some("the map is all air"),
        solid if solid == pixels(terrain) => Some("the map is all land"),
        _ => None,
    }
}

/// What is odd about land whose air had to be guessed, if anything. `top` is the commonest colour
/// in the picture's first row.
pub fn oddity(terrain: &Terrain, top: Option<Rgb>) -> Option<String> {
    if let Some(uniformity) = uniformity(terrain) {
        return Some(uniformity.into());
    }
    let solid = terrain.solid_pixels();
    let percent = solid * 100 / pixels(terrain);
    if percent >= 95 {
        return Some("the map is nearly all land".into());
    }
    if solid < terrain.width() as u64 && solid * 1000 < pixels(terrain) {
        return Some("the map is nearly all air".into());
    }
    // A roof of rock is an ordinary cavern's. Only one that looks like a sky is doubted.
    if !top.is_some_and(looks_like_sky) {
        return None;
    }
    let top_percent = row_percent(terrain, 0);
    let bottom_percent = row_percent(terrain, terrain.height() - 1);
    if top_percent > 50 && top_percent > bottom_percent + 25 {
        return Some("the map has land above and air below".into());
    }
    // An island drawn in black comes out as a small cave in solid rock.
    (top_percent >= 95 && percent >= 70).then(|| format!("the map is {percent}% land, with no sky"))
}

/// White paper, or a light blue.
fn looks_like_sky(Rgb([red, green, blue]): Rgb) -> bool {
    let is_paper = red.min(green).min(blue) >= 225;
    let is_light_blue = blue >= 200 && green >= 140 && blue.saturating_sub(red) >= 30;
    is_paper || is_light_blue
}

fn pixels(terrain: &Terrain) -> u64 {
    terrain.width() as u64 * terrain.height() as u64
}

fn row_percent(terrain: &Terrain, y: i32) -> u64 {
    let words = (0..terrain.words_per_row()).map(|column| terrain.word(column, y));
    let solid: u64 = words.map(|word| u64::from(word.count_ones())).sum();
    solid * 100 / terrain.width() as u64
}

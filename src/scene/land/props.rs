//! The trees and buildings of the tour's map, which depth alone would paint as earth.

use crate::scene::colour::Tone;
use crate::sim::{Point, Rect, Terrain};

/// The hash of the bundled map `downs`. A copy of it, under any name, has the same props.
const DOWNS_HASH: u64 = 0xE6ED_AE8E_8DD5_1C17;

/// The land inside `area` is all one thing, lit from the upper left.
pub struct Prop {
    pub area: Rect,
    lit: Tone,
    shaded: Tone,
}

impl Prop {
    /// Where they overlap, the earlier counts.
    pub fn all_on(terrain: &Terrain) -> &'static [Self] {
        if terrain.hash() == DOWNS_HASH { &DOWNS } else { &[] }
    }

    const fn new([left, top, right, bottom]: [i32; 4], [lit, shaded]: [Tone; 2]) -> Self {
        Self { area: Rect { left, top, right, bottom }, lit, shaded }
    }

    pub fn tone(&self, pixel: Point) -> Tone {
        let across = 100 * (pixel.x - self.area.left) / self.area.width();
        let down = 100 * (pixel.y - self.area.top) / self.area.height();
        let is_shaded = match self.lit {
            Tone::Leaves => across * across + 2 * down * down > 150 * 100,
            _ => across > 58,
        };
        if is_shaded { self.shaded } else { self.lit }
    }
}

const LEAVES: [Tone; 2] = [Tone::Leaves, Tone::Pine];
const PINE: [Tone; 2] = [Tone::Pine, Tone::ShadedPine];
const WOOD: [Tone; 2] = [Tone::Earth; 2];
const STONE: [Tone; 2] = [Tone::Stone, Tone::ShadedStone];
const RUBBLE: [Tone; 2] = [Tone::ShadedStone; 2];
const CLOTH: [Tone; 2] = [Tone::Brick; 2];
const PLASTER: [Tone; 2] = [Tone::Plaster; 2];
const SAILS: [Tone; 2] = [Tone::Pebble; 2];

static DOWNS: [Prop; 27] = [
    Prop::new([35, 168, 97, 211], LEAVES),
    Prop::new([55, 212, 76, 241], WOOD),
    Prop::new([166, 228, 186, 235], STONE),
    Prop::new([354, 170, 388, 224], PINE),
    Prop::new([382, 190, 409, 230], PINE),
    Prop::new([370, 225, 375, 230], WOOD),
    Prop::new([393, 231, 398, 236], WOOD),
    Prop::new([603, 90, 620, 101], CLOTH),
    Prop::new([583, 90, 623, 241], STONE),
    Prop::new([635, 180, 665, 228], PINE),
    Prop::new([648, 229, 653, 234], WOOD),
    Prop::new([830, 90, 908, 199], STONE),
    Prop::new([876, 200, 910, 207], RUBBLE),
    Prop::new([911, 163, 962, 200], LEAVES),
    Prop::new([927, 201, 946, 226], WOOD),
    Prop::new([1168, 161, 1225, 201], LEAVES),
    Prop::new([1185, 202, 1205, 231], WOOD),
    Prop::new([1514, 150, 1542, 200], PINE),
    Prop::new([1542, 150, 1566, 186], PINE),
    Prop::new([1528, 201, 1533, 206], WOOD),
    Prop::new([1552, 187, 1557, 192], WOOD),
    Prop::new([1773, 135, 1793, 147], CLOTH),
    Prop::new([1770, 148, 1793, 190], PLASTER),
    Prop::new([1778, 191, 1797, 196], PLASTER),
    Prop::new([1788, 197, 1797, 202], PLASTER),
    Prop::new([1793, 175, 1797, 190], PLASTER),
    Prop::new([1748, 108, 1815, 174], SAILS),
];

#[test]
fn the_tours_map_has_its_props() {
    let terrain = crate::map::Map::bundled("downs").unwrap().terrain;
    let props = Prop::all_on(&terrain);
    assert!(!props.is_empty() && props.iter().all(|prop| terrain.touches(prop.area)));
}

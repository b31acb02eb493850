//! The shape of a painted scene in a tenth of the bytes of its colours, for a slow link.
//!
//! Solid land is a run of blanks in about its colour, its edges have their exact dots, and land
//! that was solid already is left as it is.

use std::ops::Range;

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier};

use super::palette::{Code, Palette};
use super::row::Row;
use crate::scene::{Rgb, SHAPE_CONTRAST, is_drawing};

/// Marks a cell of a screen as all land. It is never sent.
pub const SOLID_LAND: Modifier = Modifier::from_bits_retain(1 << 15);
/// The same for a cell that is part land and part air.
pub const LAND_EDGE: Modifier = Modifier::from_bits_retain(1 << 14);

pub fn is_land(cell: &Cell) -> bool {
    cell.modifier.intersects(SOLID_LAND.union(LAND_EDGE)) && is_drawing(cell.symbol())
}

/// Blanks, or one character, in a row.
pub struct Stroke {
    pub columns: Range<usize>,
    /// `None` for blanks.
    pub fg: Option<Code>,
    pub bg: Code,
}

/// Remembers the last colours, and uses them for as long as they will do.
#[derive(Default)]
pub struct Sketcher {
    air: Option<Rgb>,
    edge: Option<Rgb>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Air(Rgb),
    Edge,
    Solid,
}

impl Sketcher {
    /// Takes over the cells of the scene's land and air that differ. Those that the strokes don't
    /// get exactly right are noted as owed.
    pub fn strokes(&mut self, row: &mut Row, palette: &Palette) -> Vec<Stroke> {
        let row_air = row.new.iter().find_map(|cell| match part_of(cell) {
            Some(Part::Air(colour)) => Some(colour),
            _ => None,
        });
        self.air = row_air.or(self.air);
        let mut open = Vec::new();
        let mut solid = Vec::new();
        let mut solid_code = None;
        for x in 0..row.new.len() {
            let new = &row.new[x];
            let Some(part) = part_of(new).filter(|_| row.can_be_sent_alone(x)) else {
                continue;
            };
            match part {
                Part::Air(colour) => add_blank(&mut open, x, palette.code(colour)),
                Part::Edge => open.push(self.edge_stroke(new, x, palette)),
                Part::Solid if part_of(&row.old[x]) == Some(Part::Solid) => {}
                Part::Solid => {
                    let colour = || palette.code(self.apart(rgb_of(new.bg)));
                    add_blank(&mut solid, x, *solid_code.get_or_insert_with(colour));
                }
            }
            row.old[x].clone_from(new);
            row.owed[x] = true;
        }
        // Moving the cursor is cheaper than changing colour, so a row's solid land goes together.
        solid.append(&mut open);
        solid
    }

    fn edge_stroke(&mut self, cell: &Cell, x: usize, palette: &Palette) -> Stroke {
        let air = self.air.unwrap_or(rgb_of(cell.bg));
        let kept = self.edge.filter(|edge| edge.contrast(air) >= SHAPE_CONTRAST);
        let edge = *self.edge.insert(kept.unwrap_or(rgb_of(cell.fg)));
        Stroke { columns: x..x + 1, fg: Some(palette.code(edge)), bg: palette.code(air) }
    }

    /// One of the 256 colours, whose codes are short, that can't be taken for the air.
    fn apart(&self, land: Rgb) -> Rgb {
        const STAND_IN: Rgb = Rgb::indexed(137);
        let short = Rgb::indexed(land.nearest_index());
        let is_like_air = self.air.is_some_and(|air| air.distance(short) < 3 * 30 * 30);
        if is_like_air { STAND_IN } else { short }
    }
}

fn part_of(cell: &Cell) -> Option<Part> {
    match cell.bg {
        Color::Rgb(..) if is_land(cell) && cell.modifier == SOLID_LAND => Some(Part::Solid),
        Color::Rgb(..) if is_land(cell) => Some(Part::Edge),
        Color::Rgb(..) if cell.symbol() == " " && cell.fg == cell.bg => {
            Some(Part::Air(rgb_of(cell.bg)))
        }
        _ => None,
    }
}

fn add_blank(strokes: &mut Vec<Stroke>, x: usize, bg: Code) {
    match strokes.last_mut() {
        Some(last) if last.fg.is_none() && last.bg == bg && last.columns.end == x => {
            last.columns.end += 1;
        }
        _ => strokes.push(Stroke { columns: x..x + 1, fg: None, bg }),
    }
}

fn rgb_of(colour: Color) -> Rgb {
    match colour {
        Color::Rgb(red, green, blue) => Rgb([red, green, blue]),
        _ => Rgb::BLACK,
    }
}

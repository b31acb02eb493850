//! The shape of a painted scene in a tenth of the bytes of its colours, for a slow link.
//!
//! Solid land is a run of blanks in about its colour, its edges have their exact dots, and land
//! that was solid already is left as it is.

use std::ops::Range;

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::Color;

use super::palette::{ColourCode, Palette};
use super::row::ScreenRow;
use crate::rgb::Rgb;
use crate::scene::{Cover, LandOnScreen, SHAPE_CONTRAST};

/// Where the land is on the screen that is being sent, and on the one before it.
#[derive(Default)]
pub struct Lands {
    pub next: LandOnScreen,
    pub last: LandOnScreen,
}

/// Blanks, or one character, in a row.
pub struct CellRun {
    pub columns: Range<usize>,
    /// `None` for blanks.
    pub fg: Option<ColourCode>,
    pub bg: ColourCode,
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
    Land(Cover),
}

impl Sketcher {
    /// Takes over the cells of the scene's land and air that differ. Those that the strokes don't
    /// get exactly right are noted as owed.
    pub fn strokes(
        &mut self,
        row: &mut ScreenRow,
        land: &Lands,
        palette: &Palette,
    ) -> Vec<CellRun> {
        self.air = row.new.iter().find_map(air_in).or(self.air);
        let mut open = Vec::new();
        let mut solid = Vec::new();
        let mut solid_code = None;
        for x in 0..row.new.len() {
            let new = &row.new[x];
            if !row.can_be_sent_alone(x) {
                continue;
            }
            let at = Position::new(x as u16, row.y);
            let Some(part) =
                air_in(new).map(Part::Air).or(land.next.cover(at, new).map(Part::Land))
            else {
                continue;
            };
            match part {
                Part::Air(colour) => add_blank(&mut open, x, palette.code(colour)),
                Part::Land(Cover::Edge) => open.push(self.edge_stroke(new, x, palette)),
                Part::Land(Cover::Solid)
                    if land.last.cover(at, &row.old[x]) == Some(Cover::Solid) => {}
                Part::Land(Cover::Solid) => {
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

    fn edge_stroke(&mut self, cell: &Cell, x: usize, palette: &Palette) -> CellRun {
        let air = self.air.unwrap_or(rgb_of(cell.bg));
        let kept = self.edge.filter(|edge| edge.contrast(air) >= SHAPE_CONTRAST);
        let edge = *self.edge.insert(kept.unwrap_or(rgb_of(cell.fg)));
        CellRun { columns: x..x + 1, fg: Some(palette.code(edge)), bg: palette.code(air) }
    }

    /// One of the 256 colours, whose codes are short, that can't be taken for the air.
    fn apart(&self, land: Rgb) -> Rgb {
        const STAND_IN: Rgb = Rgb::indexed(137);
        let short = Rgb::indexed(land.nearest_index());
        let is_like_air = self.air.is_some_and(|air| air.distance(short) < 3 * 30 * 30);
        if is_like_air { STAND_IN } else { short }
    }
}

/// The colour of the sky or the water, if `cell` shows nothing else.
fn air_in(cell: &Cell) -> Option<Rgb> {
    let is_air = matches!(cell.bg, Color::Rgb(..)) && cell.symbol() == " " && cell.fg == cell.bg;
    is_air.then(|| rgb_of(cell.bg))
}

fn add_blank(strokes: &mut Vec<CellRun>, x: usize, bg: ColourCode) {
    match strokes.last_mut() {
        Some(last) if last.fg.is_none() && last.bg == bg && last.columns.end == x => {
            last.columns.end += 1;
        }
        _ => strokes.push(CellRun { columns: x..x + 1, fg: None, bg }),
    }
}

fn rgb_of(colour: Color) -> Rgb {
    match colour {
        Color::Rgb(red, green, blue) => Rgb([red, green, blue]),
        _ => Rgb::BLACK,
    }
}

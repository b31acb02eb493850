//! Which cells of a row differ from what the terminal shows.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

use crate::scene::is_drawing;

/// A row with up to this many changes in the scene has something moving in it, not a new view.
const FEW_IN_A_ROW: usize = 24;

/// One row of the screen, as the terminal has it and as it is wanted.
pub struct ScreenRow<'a> {
    pub y: u16,
    pub old: &'a mut [Cell],
    pub new: &'a [Cell],
    /// Empty if the screen has no sketched cells.
    pub owed: &'a mut [bool],
}

impl ScreenRow<'_> {
    /// Whether the cell differs, and is no part of a letter that is or may be two cells wide.
    pub fn can_be_sent_alone(&self, x: usize) -> bool {
        let is_narrow = |cell: &Cell| {
            let symbol = cell.symbol();
            symbol.len() == 1 || is_drawing(symbol) || symbol == "►" || symbol == "◄"
        };
        let near = x.saturating_sub(1)..=x;
        !looks_same(&self.old[x], &self.new[x])
            && self.old[near.clone()].iter().chain(&self.new[near]).all(is_narrow)
    }

    /// Moves the scene's changed cells from `first` on to `loose`, if they are few.
    pub fn take_loose_cells(&mut self, first: usize, loose: &mut Vec<Position>) {
        let next_change =
            |x: &usize| Some(x + 1 + first_change(&self.old[x + 1..], &self.new[x + 1..])?);
        let changes = std::iter::successors(Some(first), next_change);
        let is_loose =
            |x: &usize| matches!(self.new[*x].bg, Color::Rgb(..)) && self.can_be_sent_alone(*x);
        let columns: Vec<_> = changes.filter(is_loose).take(FEW_IN_A_ROW + 1).collect();
        if columns.len() <= FEW_IN_A_ROW {
            for x in columns {
                self.note_sent(x..x + 1);
                loose.push(Position::new(x as u16, self.y));
            }
        }
    }

    pub fn note_sent(&mut self, columns: std::ops::Range<usize>) {
        self.old[columns.clone()].clone_from_slice(&self.new[columns.clone()]);
        if let Some(owed) = self.owed.get_mut(columns) {
            owed.fill(false);
        }
    }
}

/// Most of a screen's time goes here. On its own, the loop keeps its values in registers.
#[inline(never)]
pub fn first_change(old: &[Cell], new: &[Cell]) -> Option<usize> {
    old.iter().zip(new).position(|(old, new)| !looks_same(old, new))
}

pub fn is_blank(cell: &Cell) -> bool {
    cell.bg == Color::Reset && cell.symbol() == " " && !cell.modifier.contains(Modifier::REVERSED)
}

#[inline(always)]
pub fn looks_same(a: &Cell, b: &Cell) -> bool {
    // Nearly every cell is of the painted scene, and half of those are bare sky or water.
    if let (Some(ours), Some(theirs)) = (painted_colours(a), painted_colours(b)) {
        let is_flat = ours.0 == ours.1 && a.modifier.is_empty();
        return ours == theirs && a.modifier == b.modifier && (is_flat || same_symbol(a, b));
    }
    let same_style = || a.fg == b.fg && a.bg == b.bg && a.modifier == b.modifier;
    same_symbol(a, b) && (same_style() || (is_blank(a) && is_blank(b)))
}

/// Its two colours as numbers, which are quicker to compare than channel by channel.
#[inline(always)]
fn painted_colours(cell: &Cell) -> Option<(u32, u32)> {
    let number = |colour: Color| match colour {
        Color::Rgb(red, green, blue) => Some(u32::from_le_bytes([0, red, green, blue])),
        _ => None,
    };
    number(cell.fg).zip(number(cell.bg))
}

#[inline(always)]
fn same_symbol(a: &Cell, b: &Cell) -> bool {
    match (a.symbol().as_bytes(), b.symbol().as_bytes()) {
        // Spelt out to spare nearly every cell a call to memcmp.
        ([a], [b]) => a == b,
        ([a0, a1, a2], [b0, b1, b2]) => (a0, a1, a2) == (b0, b1, b2),
        (a, b) => a == b,
    }
}

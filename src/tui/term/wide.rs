//! Users' text on terminals that draw East Asian ambiguous characters two cells wide. Our own
//! symbols have stand-ins there, but `é` or `ж` has none, so it is given a second cell.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use unicode_width::UnicodeWidthStr;

use crate::ansi::Glyphs;
use crate::scene::is_drawing;

/// Text grows into the blanks after it. It is cut where it meets a border, the scene or the edge,
/// so that those stay where they are.
pub fn make_room(buffer: &mut Buffer, caret: &mut Option<Position>) {
    let width = usize::from(buffer.area.width).max(1);
    for (y, row) in (0..).zip(buffer.content.chunks_mut(width)) {
        let mut start = 0;
        let mut column = caret.filter(|caret| caret.y == y).map(|caret| usize::from(caret.x));
        for stretch in row.split_mut(|cell| is_drawing(cell.symbol())) {
            let inside = column.take_if(|x| (start..start + stretch.len()).contains(x));
            if let Some(x) = spread(stretch, inside.map(|x| x - start)) {
                *caret = Some(Position::new((start + x) as u16, y));
            }
            start += stretch.len() + 1;
        }
    }
}

/// Returns where `caret` has moved to.
fn spread(cells: &mut [Cell], caret: Option<usize>) -> Option<usize> {
    if !cells.iter().any(|cell| Glyphs::may_be_wide(cell.symbol())) {
        return None;
    }
    let mut spread = Vec::with_capacity(cells.len());
    let mut moved = None;
    let is_blank = |x: usize| cells[x].symbol() == " ";
    for (x, cell) in cells.iter().enumerate() {
        if caret == Some(x) {
            moved = Some(spread.len().min(cells.len() - 1));
        }
        // One blank of a gap is kept, besides the one that is the right half of a wide character.
        let is_spare =
            x >= 2 && is_blank(x) && is_blank(x - 1) && cells[x - 2].symbol().width() < 2;
        if !(is_spare && spread.len() > x) {
            spread.push(cell.clone());
        }
        if Glyphs::may_be_wide(cell.symbol()) {
            spread.push(Cell::EMPTY);
        }
    }
    cells.clone_from_slice(&spread[..cells.len()]);
    if let Some(last) = cells.last_mut()
        && (last.symbol().width() > 1 || Glyphs::may_be_wide(last.symbol()))
    {
        last.reset();
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_grow_into_blanks_and_never_move_a_border() {
        let mut buffer = Buffer::with_lines(["да x    y│é羊  z", "ab  жжжж │⣿ жж  "]);
        let mut caret = Some(Position::new(4, 0));
        make_room(&mut buffer, &mut caret);
        assert_eq!(buffer, Buffer::with_lines(["д а  x  y│é 羊 z", "ab  ж ж  │⣿ ж ж "]));
        assert_eq!(caret, Some(Position::new(6, 0)));
    }
}

//! What the symbols of the Space lane mean, said just above it.

use ratatui::text::{Line, Span};

use crate::scene::ColourRole;

/// The symbol that stands for a group, the whole group, and what Space does there.
const MEANINGS: [(char, &str, &str); 8] = [
    ('◆', "◆", "turns it round"),
    ('◇', "◇", "turns, misses"),
    ('▲', "▲", "hits"),
    ('▅', "▂▃▄▅▆▇█", "hurts them"),
    ('✗', "✗", "hurts us"),
    ('~', "~", "gas misses"),
    ('^', "^", "leap misses"),
    ('▁', "▁", "blast misses"),
];

/// Explains the symbols among `cells`, as many as fit in `columns`. `None` if there are none.
pub fn space_legend(cells: &[(char, ColourRole)], columns: usize) -> Option<Line<'static>> {
    let mut line = Line::from(Span::styled("In the Space row:", ColourRole::Muted));
    let mut runs = cells.to_vec();
    runs.dedup();
    for (symbol, group, meaning) in MEANINGS {
        let Some(&(_, colour)) = runs.iter().find(|(cell, _)| group.contains(*cell)) else {
            continue;
        };
        let symbol = Span::styled(format!("  {symbol} "), colour);
        let meaning = Span::styled(meaning, ColourRole::Muted);
        if line.width() + symbol.width() + meaning.width() <= columns {
            line.extend([symbol, meaning]);
        }
    }
    (line.spans.len() > 1).then_some(line)
}

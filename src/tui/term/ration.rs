//! While a replay plays, the close-up moves with the animal and would cost more bytes than all the
//! rest. So it keeps its last picture until the rest of the screen has earned it a new one.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect as Area};

use crate::tui::viewer::Drawn;

/// For every hundred bytes of the rest, the close-up may send so many.
const PERCENT: usize = 42;
/// A costly screen, such as a camera's move, earns no more than this.
const MOST_SAVED_BYTES: isize = 4000;
/// After its moves, the close-up is out of date for no longer than it takes to earn this.
const MOST_OWED_BYTES: isize = 4000;

#[derive(Default)]
pub struct Ration {
    /// The close-up as the terminal has it.
    shown: Buffer,
    /// It is below 0 until a move has been paid for.
    saved_bytes: isize,
    /// What the close-up has added to the screen that is being sent.
    spent_bytes: usize,
}

impl Ration {
    /// Puts the last close-up back into `screen`, unless it is the new one's turn. On a slow link
    /// that comes when the replay stops, or the link catches up.
    pub fn hold_back(&mut self, screen: &mut Buffer, drawn: &Drawn, link_is_slow: bool) {
        let area = drawn.close_up.intersection(screen.area);
        self.spent_bytes = 0;
        if drawn.shows.playing {
            // A move can't wait, since it uncovers the animal. It costs both places.
            let bytes = self.bytes_to_show(screen, area);
            if self.shown.area == area && (link_is_slow || bytes as isize > self.saved_bytes) {
                for at in area.positions() {
                    screen[at].clone_from(&self.shown[at]);
                }
                return;
            }
            self.saved_bytes = (self.saved_bytes - bytes as isize).max(-MOST_OWED_BYTES);
            self.spent_bytes = bytes;
        }
        self.shown.resize(area);
        for at in area.positions() {
            self.shown[at].clone_from(&screen[at]);
        }
    }

    /// So many bytes of the screen have been sent.
    pub fn note_sent(&mut self, bytes: usize) {
        let own = self.spent_bytes.min(bytes);
        self.spent_bytes -= own;
        let earned = (bytes - own) * PERCENT / 100;
        self.saved_bytes = MOST_SAVED_BYTES.min(self.saved_bytes + earned as isize);
    }

    /// An estimate, on the high side, for its old place and the `new` one.
    fn bytes_to_show(&self, screen: &Buffer, new: Area) -> usize {
        const MOVE_BYTES: usize = 7;
        const COLOUR_BYTES: usize = 13;
        let left_behind = self.shown.area.intersection(screen.area).positions();
        let mut bytes = 0;
        let mut last: Option<(Position, &Cell)> = None;
        for at in new.positions().chain(left_behind.filter(|&at| !new.contains(at))) {
            let cell = &screen[at];
            if self.shown.cell(at) == Some(cell) {
                continue;
            }
            let before = last.replace((at, cell));
            let is_in_a_run = before.is_some_and(|(it, _)| (it.x + 1, it.y) == (at.x, at.y));
            let has_its_colour = before.is_some_and(|(_, it)| it.style() == cell.style());
            bytes += cell.symbol().len();
            bytes += if is_in_a_run { 0 } else { MOVE_BYTES };
            bytes += if has_its_colour { 0 } else { COLOUR_BYTES };
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::tests::bundled;
    use crate::tui::Headless;

    #[test]
    fn on_a_slow_link_the_close_up_waits_until_the_replay_stops() {
        let mut viewer = Headless::new(bundled("probes"), 120, 30);
        let mut ration = Ration::default();
        let mut send = |viewer: &mut Headless| {
            let drawn = viewer.draw();
            let mut screen = viewer.buffer().clone();
            ration.hold_back(&mut screen, &drawn, true);
            ration.note_sent(1000);
            screen == *viewer.buffer()
        };
        assert!(send(viewer.keys("w ")));
        assert!((0..30).any(|_| !send(viewer.wait(100))));
        assert!(send(viewer.keys(" ")));
    }
}

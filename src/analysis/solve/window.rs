//! Of the presses that score the most, the ones that a person can hit most easily.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::table::PressTable;
use crate::analysis::Score;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press {
    pub frame: u32,
    /// The frames at which it does as much, while the other press stays where it is.
    pub window: RangeInclusive<u32>,
    /// The frames on which the press scores at least nine tenths of its best.
    pub good_window: RangeInclusive<u32>,
}

impl Press {
    /// A press at `frame`, which may move within `bounds`. `score_at` scores it at any of them.
    pub(super) fn around(
        frame: u32,
        bounds: RangeInclusive<u32>,
        mut score_at: impl FnMut(u32) -> Score,
    ) -> Self {
        let best = score_at(frame);
        let mut stretch = |is_enough: &dyn Fn(Score) -> bool| {
            let mut is_good = |frame: &u32| is_enough(score_at(*frame));
            let first = (*bounds.start()..frame).rev().take_while(&mut is_good).last();
            let last = (frame..=*bounds.end()).take_while(&mut is_good).last();
            first.unwrap_or(frame)..=last.unwrap_or(frame)
        };
        let window = stretch(&|score| score >= best);
        let good_window = stretch(&|score| score >= best || score.points * 10 >= best.points * 9);
        Self { frame, window, good_window }
    }

    pub fn width(&self) -> usize {
        self.window.clone().count()
    }

    fn slack(&self) -> u32 {
        (self.frame - self.window.start()).min(self.window.end() - self.frame)
    }
}

pub struct Timing {
    /// Summed over the seeds.
    pub score: Score,
    pub presses: Vec<Press>,
}

impl Timing {
    pub fn frames(&self) -> Vec<u32> {
        self.presses.iter().map(|press| press.frame).collect()
    }

    /// The score first; then the narrowest window, the fewest presses, and the most room for error.
    pub fn merit(&self) -> impl Ord + use<> {
        let narrowest = self.presses.iter().map(Press::width).min().unwrap_or(usize::MAX);
        let slack: u64 = self.presses.iter().map(|press| u64::from(press.slack()) + 1).product();
        let forgiving: usize =
            self.presses.iter().map(|press| press.good_window.clone().count()).product();
        (self.score, narrowest, Reverse(self.presses.len()), slack, forgiving)
    }
}

/// The best timing in `table`, whose first row is for the frame `released_at`.
pub fn best(table: &PressTable, released_at: u32) -> Timing {
    let mut best = Timing { score: table.unpressed.unpressed, presses: Vec::new() };
    let scores = table.pressed.iter().flat_map(|row| row.values().copied());
    let Some(most) = scores.max().filter(|&most| most > best.score) else { return best };

    let row = |first: u32| table.at((first - released_at) as usize);
    let alone = |first| row(first).unpressed;
    let paired = |first, second: u32| *row(first).at((second - first - 1) as usize);
    let last_first = released_at + table.pressed.len() as u32 - 1;
    let mut consider = |presses| {
        let timing = Timing { score: most, presses };
        if timing.merit() > best.merit() {
            best = timing;
        }
    };
    for first in released_at..=last_first {
        if alone(first) == most {
            consider(vec![Press::around(first, released_at..=last_first, alone)]);
        }
        let seconds = first + 1..=first + row(first).pressed.len() as u32;
        for second in middles(&row(first).pressed, most).map(|index| first + 1 + index as u32) {
            let firsts = released_at..=last_first.min(second - 1);
            consider(vec![
                Press::around(first, firsts, |first| paired(first, second)),
                Press::around(second, seconds.clone(), |second| paired(first, second)),
            ]);
        }
    }
    best
}

/// The index of the middle of each stretch of `scores` that is `wanted`.
pub fn middles(scores: &[Score], wanted: Score) -> impl Iterator<Item = usize> {
    let mut start = 0;
    scores.chunk_by(|a, b| a == b).filter_map(move |stretch| {
        let middle = start + stretch.len() / 2;
        start += stretch.len();
        (stretch[0] == wanted).then_some(middle)
    })
}

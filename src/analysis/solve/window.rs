//! Of the presses that do the most damage, the ones that a person can hit most easily.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use super::table::Table;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Press {
    pub frame: u32,
    /// The frames at which it does as much, while the other press stays where it is.
    pub window: RangeInclusive<u32>,
    /// The same for nine tenths as much.
    pub good_window: RangeInclusive<u32>,
}

impl Press {
    pub fn width(&self) -> usize {
        self.window.clone().count()
    }

    fn slack(&self) -> u32 {
        (self.frame - self.window.start()).min(self.window.end() - self.frame)
    }
}

pub struct Timing {
    /// Summed over the seeds.
    pub total_hp: u64,
    pub presses: Vec<Press>,
}

impl Timing {
    /// Damage first; then the narrowest window, the fewest presses, and the most room for error.
    pub fn merit(&self) -> impl Ord + use<> {
        let narrowest = self.presses.iter().map(Press::width).min().unwrap_or(usize::MAX);
        let slack: u64 = self.presses.iter().map(|press| u64::from(press.slack()) + 1).product();
        let forgiving: usize =
            self.presses.iter().map(|press| press.good_window.clone().count()).product();
        (self.total_hp, narrowest, Reverse(self.presses.len()), slack, forgiving)
    }
}

/// Frames count from the release, which is at `released_at`.
pub fn best(table: &Table, released_at: u32) -> Timing {
    let unpressed = Timing { total_hp: table.unpressed.unpressed, presses: Vec::new() };
    let most = table
        .pressed
        .iter()
        .flat_map(|row| row.pressed.iter().chain([&row.unpressed]))
        .copied()
        .max()
        .unwrap_or(0);
    if most <= unpressed.total_hp {
        return unpressed;
    }

    let score = |first: usize, second: Option<usize>| match second {
        None => table.at(first).unpressed,
        Some(second) => *table.at(first).at(second - first - 1),
    };
    let press = |at: usize, bounds: RangeInclusive<usize>, score: &dyn Fn(usize) -> u64| {
        let stretch = |enough: u64| {
            let start = (*bounds.start()..at)
                .rev()
                .take_while(|&i| score(i) >= enough)
                .last()
                .unwrap_or(at);
            let end = (at..=*bounds.end()).take_while(|&i| score(i) >= enough).last().unwrap_or(at);
            released_at + start as u32..=released_at + end as u32
        };
        Press {
            frame: released_at + at as u32,
            window: stretch(most),
            good_window: stretch((most * 9).div_ceil(10)),
        }
    };

    let last_first = table.pressed.len() - 1;
    let mut best = unpressed;
    for (first, row) in table.pressed.iter().enumerate() {
        let mut consider = |presses| {
            let timing = Timing { total_hp: most, presses };
            if timing.merit() > best.merit() {
                best = timing;
            }
        };
        if row.unpressed == most {
            consider(vec![press(first, 0..=last_first, &|first| score(first, None))]);
        }
        let mut start = first + 1;
        for stretch in row.pressed.chunk_by(|a, b| a == b) {
            let second = start + stretch.len() / 2;
            if stretch[0] == most {
                consider(vec![
                    press(first, 0..=last_first.min(second - 1), &|first| {
                        score(first, Some(second))
                    }),
                    press(second, first + 1..=first + row.pressed.len(), &|second| {
                        score(first, Some(second))
                    }),
                ]);
            }
            start += stretch.len();
        }
    }
    best
}

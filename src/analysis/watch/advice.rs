//! A way of pressing, in words that can be followed in a game.

use super::tally::Tally;
use super::watcher::GasCue;
use super::{Habit, WatchedOdds};
use crate::file::count;

impl WatchedOdds {
    /// A few words, such as "detonate at its first pass worth 30 hp or more".
    pub fn advice(&self) -> String {
        let (habit, tally) = self.best();
        let press = peak(habit, &tally);
        match (gas(habit.cue), press) {
            _ if tally.score.hits == 0 => "it never gets within reach".into(),
            (Some(gas), Some(press)) => format!("{gas}, then {press}"),
            (Some(gas), None) => format!("{gas}, then leave it"),
            (None, Some(press)) if self.has_gas => format!("let the gas start, then {press}"),
            (None, Some(press)) => press,
            (None, None) => "leave Space alone".into(),
        }
    }

    /// The same, with when that usually is and how much time there is for it.
    pub fn full_advice(&self) -> String {
        let (_, tally) = self.best();
        if tally.peaks == 0 {
            return self.advice();
        }
        let window =
            count((tally.window_frames as f64 / tally.peaks as f64).round() as usize, "frame");
        let blast = match 2 * tally.blasts_after_leaps > tally.leaps {
            true => "; then detonate where it digs closest",
            false => "",
        };
        format!("{}, usually {}; the window is about {window}{blast}", self.advice(), hops(&tally))
    }
}

fn gas(cue: GasCue) -> Option<String> {
    Some(match cue {
        GasCue::Fuse => return None,
        GasCue::InRange => "start the gas as it comes close".into(),
        GasCue::TurnToTarget => "reverse it when it bounces facing away from the target".into(),
        GasCue::Reversal(chance) => format!("reverse it at its {} chance", ordinal(chance.into())),
    })
}

fn peak(Habit { threshold_hp, .. }: Habit, tally: &Tally) -> Option<String> {
    let leaps = 2 * tally.leaps > tally.peaks;
    let press = if 2 * tally.backward_leaps > tally.peaks {
        "leap backward at its first bounce"
    } else if leaps {
        "leap at the first moment"
    } else {
        "detonate at its first pass"
    };
    (tally.peaks > 0).then(|| match threshold_hp {
        1 if leaps => format!("{press} that would hit"),
        1 => format!("{press} within reach"),
        hp => format!("{press} worth {hp} hp or more"),
    })
}

/// The middle half of the peaks.
fn hops(tally: &Tally) -> String {
    let quartile = |quarters: u64| {
        let mut seen = 0;
        let reaches = |peaks: &u32| {
            seen += u64::from(*peaks);
            4 * seen >= quarters * tally.peaks
        };
        tally.by_hops.iter().position(reaches).unwrap_or(0)
    };
    match (quartile(1), quartile(3)) {
        (_, 0) => "before its first hop".into(),
        (first, last) if last + 1 == tally.by_hops.len() => {
            format!("on its {} hop or later", ordinal(first.max(1)))
        }
        (0, last) => format!("by its {} hop", ordinal(last)),
        (first, last) if first == last => format!("on its {} hop", ordinal(first)),
        (first, last) => format!("on its {} to {} hop", ordinal(first), ordinal(last)),
    }
}

fn ordinal(number: usize) -> String {
    let suffix = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

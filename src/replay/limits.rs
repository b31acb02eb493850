//! What a file can hold. Reading and saving make the same checks, so what is saved opens again.

use super::{Goal, Replay, Try, v1, v2, v3, v4};
use crate::file::{Error, Result, is_terminal_control};
use crate::sim::{Scheme, Side};

// What the newest version of the format can hold.
pub const MAX_FRAME: u32 = v1::LAST_FRAME as u32;
/// The limit is for all tries together. They may have as many marks.
pub const MAX_INPUTS: usize = v2::MOST_INPUTS;
pub const MAX_WORMS: usize = v1::MOST_WORMS;
pub const MAX_TRIES: usize = v2::MOST_TRIES;

/// Whether a try may be called `name`, beside tries with the names in `taken`.
pub fn check_try_name<'a>(name: &str, taken: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let cause = if name.trim().is_empty() {
        "a take needs a name".into()
    } else if name.chars().count() > v2::LONGEST_NAME_CHARS {
        format!("a take's name has at most {} characters", v2::LONGEST_NAME_CHARS)
    } else if name.contains(is_terminal_control) {
        "a take's name can't hold control characters".into()
    } else if name.trim() != name {
        "a take's name can't start or end with a space".into()
    } else if taken.into_iter().any(|taken| taken == name) {
        format!("there is already a take `{name}`")
    } else {
        return Ok(());
    };
    Err(Error::new(cause))
}

pub fn check_worm_name(name: &str) -> Result<()> {
    let longest = v3::LONGEST_WORM_NAME_CHARS;
    if name.chars().count() > longest {
        Err(Error::new(format!("a worm's name has at most {longest} characters")))
    } else if name.contains(is_terminal_control) {
        Err(Error::new("a worm's name can't hold control characters"))
    } else {
        Ok(())
    }
}

pub(super) fn check_goal_text(text: &str) -> Result<()> {
    let longest = v3::LONGEST_GOAL_CHARS;
    if text.chars().count() > longest {
        return Err(Error::new(format!("a goal's text or hint has at most {longest} characters")));
    }
    Ok(())
}

pub(super) fn check_totals(tries: &[Try]) -> Result<()> {
    let inputs = tries.iter().map(|try_| try_.inputs.len()).sum();
    let marks = tries.iter().map(|try_| try_.marks.len()).sum();
    check_total(tries.len(), "takes", MAX_TRIES)?;
    check_total(inputs, "inputs in all takes", v2::MOST_INPUTS)?;
    check_total(marks, "marks in all takes", v2::MOST_MARKS)
}

fn check_total(total: usize, what: &str, limit: usize) -> Result<()> {
    if total > limit {
        return Err(Error::new(format!("that makes {total} {what}: the limit is {limit}")));
    }
    Ok(())
}

impl Goal {
    /// Whether a file can hold it.
    pub fn check_limits(&self) -> Result<()> {
        let furthest = v3::FURTHEST_SCORE;
        if !(-furthest..=furthest).contains(&self.score) {
            return Err(Error::new(format!("a goal's score lies within ±{furthest}")));
        }
        check_goal_text(&self.text)?;
        check_goal_text(&self.hint)
    }
}

impl Replay {
    /// Whether a file can hold its tries, its worms' names and sides, and its goal.
    pub fn check_limits(&self) -> Result<()> {
        let tries: Vec<_> = self.all_tries().collect();
        check_totals(&tries)?;
        for (index, try_) in tries.iter().enumerate() {
            check_try_name(&try_.name, tries[..index].iter().map(|try_| try_.name.as_str()))?;
        }
        for name in self.worms.iter().filter_map(|worm| worm.name.as_deref()) {
            check_worm_name(name)?;
        }
        if self.worms.iter().filter(|worm| worm.side == Side::Me).count() > 1 {
            return Err(Error::new("only one worm can be Me"));
        }
        self.check_setting()?;
        self.goal.as_ref().map_or(Ok(()), Goal::check_limits)
    }

    /// Whether a file can hold its scheme, its mines and its drums.
    pub fn check_setting(&self) -> Result<()> {
        let needs_version_4 = self.scheme != Scheme::NORMAL
            || !self.mines.is_empty()
            || !self.drums.is_empty()
            || self.worms.iter().any(|worm| worm.poisoned || worm.hp_is_unknown);
        if needs_version_4 && self.rules.is_older() {
            return Err(Error::new("the older physics has no scheme, mines or drums")
                .help("upgrade the replay first"));
        }
        check_total(self.mines.len(), "mines", v4::MOST_MINES)?;
        check_total(self.drums.len(), "drums", v4::MOST_DRUMS)?;
        let Scheme { friction, turn_seconds, water, .. } = self.scheme;
        check_total(friction.into(), "for the friction", v4::HIGHEST_FRICTION as usize)?;
        check_total(turn_seconds.into(), "seconds for a turn", v4::LONGEST_TURN_SECONDS as usize)?;
        let places = self.mines.iter().chain(&self.drums);
        let mut coordinates = places.flat_map(|at| [at.x, at.y]).chain(water);
        if coordinates.any(|px| i64::from(px).abs() > v1::FURTHEST_PX) {
            return Err(Error::new(format!("a coordinate lies within ±{}", v1::FURTHEST_PX)));
        }
        Ok(())
    }
}

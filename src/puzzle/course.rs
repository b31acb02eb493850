//! The bundled puzzles that teach the rules, in their order.

use crate::map::COURSE_PREFIX;
use crate::replay::bundled_names;

/// Whether a bundled replay of that name is one of the course's puzzles.
pub fn is_in_course(name: &str) -> bool {
    name.starts_with(COURSE_PREFIX)
}

pub fn course() -> Vec<&'static str> {
    let mut names: Vec<_> = bundled_names().filter(|name| is_in_course(name)).collect();
    names.sort_unstable();
    names
}

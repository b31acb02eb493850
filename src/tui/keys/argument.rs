//! Reading what follows a command's name. An error is a sentence for the user.

use std::str::FromStr;

use super::input::Arrow;
use crate::map::MAX_COORDINATE;
use crate::replay;
use crate::sim::{Kind, Point, Vector};

pub fn number<T: FromStr>(text: Option<&str>) -> Result<T, String> {
    text.and_then(|text| text.trim().parse().ok()).ok_or_else(|| "give a whole number".into())
}

/// In any letter case; the start of a word will do.
pub fn choice<T: Copy>(text: Option<&str>, choices: &[(&str, T)]) -> Result<T, String> {
    let plain = |text: &str| text.to_lowercase().replace([' ', '_', '-'], "");
    let typed = plain(text.unwrap_or_default());
    let mut fitting = choices.iter().filter(|(word, _)| plain(word).starts_with(&typed));
    match (fitting.next(), fitting.next()) {
        (Some(&(_, value)), None) => Ok(value),
        _ => {
            let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
            Err(format!("give one of: {}", words.join(", ")))
        }
    }
}

/// Whether it says `on`, and not `back`.
pub fn is_onward(text: Option<&str>) -> Result<bool, String> {
    choice(text.or(Some("on")), &[("back", false), ("on", true)])
}

pub fn direction(text: Option<&str>) -> Result<Arrow, String> {
    use Arrow::{Down, Left, Right, Up};
    choice(text, &[("left", Left), ("right", Right), ("up", Up), ("down", Down)])
}

pub fn animal(text: Option<&str>) -> Result<Kind, String> {
    choice(text, &Kind::ALL.map(|kind| (kind.name(), kind)))
}

/// However they are set apart.
pub fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    let parts = text.split([' ', ',', '，', 'x', '×', '(', ')']).filter(|part| !part.is_empty());
    parts.map(|part| part.parse().ok()).collect()
}

/// A pixel, and whatever numbers come after it.
pub fn point(text: Option<&str>) -> Result<(Point, Vec<i32>), String> {
    let is_near = |value: i32| (-MAX_COORDINATE..=MAX_COORDINATE).contains(&value);
    match numbers(text.unwrap_or_default()).as_deref() {
        Some(&[x, y, ref rest @ ..]) if is_near(x) && is_near(y) => {
            Ok((Point::new(x, y), rest.to_vec()))
        }
        _ => Err("give a pixel, as in 120,199".into()),
    }
}

pub fn velocity(text: &str) -> Result<Vector, String> {
    let speeds = numbers(text).and_then(|all| all.into_iter().map(replay::speed).collect());
    match Option::<Vec<_>>::as_deref(&speeds) {
        Some([]) => Ok(Vector::ZERO),
        Some(&[x, y]) => Ok(Vector { x, y }),
        _ => Err("give two numbers, as in 1.5, -2".into()),
    }
}

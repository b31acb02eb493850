//! What follows `:worm`.

use super::argument::Argument;
use crate::map::MAX_COORDINATE;
use crate::sim::{Point, Side};

const MOST_HP: usize = 1_000_000;

/// A pixel, and whatever is to be set of the worm there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WormAt {
    pub at: Point,
    pub hp: Option<u32>,
    pub side: Option<Side>,
    pub name: Option<String>,
}

pub fn check_hp(hp: usize) -> Result<u32, String> {
    match hp {
        1..=MOST_HP => Ok(hp as u32),
        _ => Err(format!("a worm has 1 to {MOST_HP} hp")),
    }
}

/// The first word of `text`, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let is_gap = |letter: char| letter.is_whitespace() || matches!(letter, ',' | '，');
    let (word, rest) = text.split_once(is_gap).unwrap_or((text, ""));
    (word, rest.trim_start_matches(is_gap))
}

impl Argument for WormAt {
    /// The hp and the side may come in either order. Whatever is left is the name.
    fn parse(text: Option<&str>) -> Result<Self, String> {
        let coordinate = |word: &str| {
            let number =
                word.parse().ok().filter(|it| (-MAX_COORDINATE..=MAX_COORDINATE).contains(it));
            number.ok_or("give a pixel first, as in 120,199 80 friend Boggy")
        };
        let (x, rest) = split_word(text.unwrap_or_default().trim());
        let (y, mut rest) = split_word(rest);
        let at = Point::new(coordinate(x)?, coordinate(y)?);
        let mut worm = Self { at, hp: None, side: None, name: None };
        loop {
            let (word, after) = split_word(rest);
            let digits = word.strip_prefix('-').unwrap_or(word);
            let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
            let side = Side::ALL.into_iter().find(|side| side.name().eq_ignore_ascii_case(word));
            if is_number && worm.hp.is_none() {
                worm.hp = Some(check_hp(word.parse().unwrap_or(0))?);
            } else if side.is_some() && worm.side.is_none() {
                worm.side = side;
            } else {
                break;
            }
            rest = after;
        }
        let unquoted = rest.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
        worm.name = (!rest.is_empty()).then(|| unquoted.unwrap_or(rest).into());
        Ok(worm)
    }
}

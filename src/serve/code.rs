//! The code that lets a visitor into a share. It is their user name, alone or as `NAME.CODE`.

use std::fmt;
use std::str::FromStr;

use subtle::ConstantTimeEq;

use crate::file::{Error, Result};

/// Each word stands for one random byte, so a code has 48 bits.
const WORDS_IN_A_CODE: usize = 6;
const LONGEST_CODE: usize = 64;
/// What stands for the code wherever it mustn't be written.
pub const PLACEHOLDER: &str = "CODE";

/// Short words that are spelt as they sound.
#[rustfmt::skip]
const WORDS: [&str; 256] = [
    "ace", "ant", "arch", "arm", "art", "baby", "bag", "band", "bank", "barn", "bath", "bed",
    "belt", "bike", "bird", "blue", "boat", "bolt", "bone", "book", "boot", "box", "bug", "bus",
    "cake", "calm", "camp", "cape", "card", "cat", "cave", "chin", "chip", "city", "clay", "clip",
    "club", "coin", "cold", "cone", "cook", "cork", "corn", "cow", "crab", "crow", "cube", "cup",
    "dark", "dawn", "deck", "desk", "dice", "dish", "dog", "doll", "door", "dot", "drum", "duck",
    "dust", "east", "echo", "edge", "eel", "egg", "elf", "elk", "exit", "face", "fan", "farm",
    "fern", "fig", "film", "fire", "fish", "flag", "fly", "foam", "foot", "fork", "fox", "frog",
    "game", "gem", "gift", "glue", "goat", "golf", "gong", "grid", "gum", "ham", "hand", "harp",
    "hawk", "hen", "hero", "hill", "hive", "home", "hook", "hop", "horn", "hut", "ice", "idea",
    "ink", "iron", "ivy", "jam", "jar", "jazz", "jet", "job", "joke", "jug", "jump", "kid",
    "king", "kite", "kiwi", "lady", "lake", "lamp", "lava", "leaf", "leg", "lid", "lily", "lime",
    "lion", "list", "lock", "log", "luck", "map", "mask", "menu", "milk", "mint", "mole", "moon",
    "moss", "moth", "mud", "nail", "neck", "nest", "net", "news", "note", "nut", "oak", "oil",
    "open", "oven", "owl", "page", "palm", "park", "path", "pen", "pig", "pink", "pipe", "plug",
    "poem", "pond", "pony", "pool", "pump", "quiz", "race", "raft", "rat", "rice", "rock", "roof",
    "rope", "ruby", "rug", "safe", "salt", "sand", "seal", "ship", "shop", "silk", "sink", "skip",
    "sky", "slow", "snow", "soap", "sock", "sofa", "song", "soup", "spin", "spy", "star", "step",
    "swan", "swim", "tank", "taxi", "tent", "test", "tile", "tin", "toad", "top", "town", "toy",
    "tram", "tree", "trip", "tube", "tuna", "twig", "unit", "van", "vase", "vest", "vine", "vote",
    "walk", "wall", "wasp", "web", "west", "wig", "wind", "wolf", "wool", "worm", "yak", "yard",
    "year", "yeti", "yoga", "zero", "zinc", "zip", "zone", "zoo", "atom", "bell", "bush", "chef",
    "drop", "gold", "hat", "plan",
];

/// Letter case doesn't matter in it, since it is read out.
#[derive(Clone)]
pub struct Code(String);

/// Bytes from the system's own generator, which are fit for secrets.
pub fn random_bytes<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).map_err(|error| Error::new(error).after("no code can be made"))?;
    Ok(bytes)
}

impl Code {
    pub fn random() -> Result<Self> {
        let words = random_bytes::<WORDS_IN_A_CODE>()?.map(|byte| WORDS[usize::from(byte)]);
        Ok(Self(words.join("-")))
    }

    /// The visitor's own name, if `user` has this code. A bare code gives an empty name.
    pub fn name_in<'a>(&self, user: &'a str) -> Option<&'a str> {
        let (name, guess) = user.rsplit_once('.').unwrap_or(("", user));
        let guess = guess.to_ascii_lowercase();
        let code = self.0.to_ascii_lowercase();
        bool::from(guess.as_bytes().ct_eq(code.as_bytes())).then_some(name)
    }

    /// `text`, with a placeholder wherever it has this code.
    pub fn hidden_in(&self, text: &str) -> String {
        let lower_case = text.to_ascii_lowercase();
        let mut hidden = String::new();
        let mut copied = 0;
        for (at, found) in lower_case.match_indices(&self.0.to_ascii_lowercase()) {
            hidden.push_str(&text[copied..at]);
            hidden.push_str(PLACEHOLDER);
            copied = at + found.len();
        }
        hidden + &text[copied..]
    }
}

impl FromStr for Code {
    type Err = String;

    /// A code is pasted into shells as a user name, so it may hold nothing that they would act on.
    fn from_str(text: &str) -> Result<Self, String> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        let starts_well = text.starts_with(|letter: char| letter.is_ascii_alphanumeric());
        if !starts_well || !text.chars().all(is_plain) || text.len() > LONGEST_CODE {
            return Err(format!(
                "a code is up to {LONGEST_CODE} letters and digits, which - or _ may join"
            ));
        }
        Ok(Self(text.into()))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_byte_has_a_word_of_its_own_and_no_two_codes_are_alike() {
        assert_eq!(HashSet::from(WORDS).len(), 256);
        let codes: HashSet<_> = (0..100).map(|_| Code::random().unwrap().to_string()).collect();
        assert_eq!(codes.len(), 100);
        assert!(codes.iter().all(|code| code.parse::<Code>().is_ok()));
    }

    #[test]
    fn a_user_name_is_the_whole_code_alone_or_after_a_dot() {
        let code: Code = "Owl-7".parse().unwrap();
        for (user, name) in [("owl-7", ""), ("ann.OWL-7", "ann"), ("a.b.Owl-7", "a.b")] {
            assert_eq!(code.name_in(user), Some(name));
        }
        for user in ["", ".", "owl", "owl-77", "annowl-7", "owl-7.ann", "owl-7.", "owl-7 "] {
            assert_eq!(code.name_in(user), None, "{user}");
        }
        assert_eq!(code.hidden_in("é OWL-7.owl-7!"), "é CODE.CODE!");
    }

    #[test]
    fn a_code_that_a_shell_or_ssh_would_act_on_is_refused() {
        for text in ["", "-oProxy", "a.b", "a b", "a@b", "$(x)", "é", &"a".repeat(65)] {
            assert!(text.parse::<Code>().is_err(), "{text}");
        }
    }
}

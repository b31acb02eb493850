//! An animal's luck. The seeding and the two mappings are part of the replay format.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::{Fixed, mix};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Luck(Pcg32);

impl Luck {
    pub fn new(seed: u64, number: u32) -> Self {
        let number = u64::from(number);
        Self(Pcg32::new(mix(mix(seed) ^ number), number))
    }

    /// Uniform, both ends included. The range must be narrower than 2^31.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + ((i64::from(self.0.next_u32()) * (high - low + 1)) >> 32)
    }

    pub(super) fn speed(&mut self, (low, high): (Fixed, Fixed)) -> Fixed {
        Fixed(self.between(low.0, high.0))
    }

    pub(super) fn one_in(&mut self, odds: u32) -> bool {
        self.between(1, i64::from(odds)) == 1
    }

    /// The next raw output, which stands for the generator's state in a hash.
    pub(super) fn peek(&self) -> u32 {
        self.0.clone().next_u32()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_are_pinned() {
        let mut luck = Luck::new(7, 1);
        let draws = [(); 4].map(|()| luck.between(0, 999_999));
        assert_eq!(draws, [462_250, 351_916, 581_336, 666_976]);
    }

    #[test]
    fn neighbouring_seeds_are_unrelated() {
        let heads = |seed| Luck::new(seed, 0).one_in(2);
        let agreeing = (0..4000).filter(|&seed| heads(seed) == heads(seed + 1)).count();
        assert!((1880..2120).contains(&agreeing), "{agreeing}");
    }
}

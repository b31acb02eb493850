//! The checksums that replays store. Both algorithms are part of the replay format.

use std::hash::Hasher;

use fnv::FnvHasher;

/// One round of SplitMix64.
pub const fn mix(value: u64) -> u64 {
    let mut z = value.wrapping_add(0x9E37_79B9_7F4A_7C15);
    z = (z ^ (z >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    z ^ (z >> 31)
}

/// 64-bit FNV-1a over little-endian 64-bit words, so that every machine agrees.
#[derive(Default)]
pub struct Digest(FnvHasher);

impl Digest {
    pub fn words(&mut self, words: &[i64]) {
        for word in words {
            self.0.write(&word.to_le_bytes());
        }
    }

    pub fn finish(&self) -> u64 {
        self.0.finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_algorithms_give_their_published_values() {
        assert_eq!(mix(0), 0xE220_A839_7B1D_CDAF);
        let mut digest = Digest::default();
        digest.words(&[i64::from_le_bytes(*b"chongo w"), i64::from_le_bytes(*b"as here!")]);
        assert_eq!(digest.finish(), 0x858E_2FA3_2A55_E61D);
    }
}

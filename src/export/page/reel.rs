//! A page's pictures, in reels that can each be unpacked alone, so that any frame is soon reached.
//!
//! A reel is a zlib stream of patches, of which the first covers the whole picture. A patch is its
//! frame, its runs, and a zero. A run is its length, the number of pixels to skip before it, and
//! its pixels, as places in the palette. Numbers are in LEB128.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Unpacked, a reel is at most this many times the size of a picture. That bounds a jump's work.
const MOST_PICTURES: usize = 2;
/// A shorter gap between changes is cheaper to repeat than to skip.
const SHORTEST_GAP: usize = 6;

pub struct Reel {
    pub first_frame: u32,
    patches: Vec<u8>,
    /// The picture that the patches add up to.
    picture: Vec<u8>,
}

impl Reel {
    pub fn starting_with(frame: u32, picture: Vec<u8>) -> Self {
        let mut patches = Vec::new();
        push_number(&mut patches, frame as usize);
        push_run(&mut patches, 0, &picture);
        push_number(&mut patches, 0);
        Self { first_frame: frame, patches, picture }
    }

    /// If there is no room for `picture`, this becomes a new reel, and the full one is returned.
    pub fn add(&mut self, frame: u32, picture: Vec<u8>) -> Option<Self> {
        if picture == self.picture {
            return None;
        }
        let patch = patch(frame, &self.picture, &picture);
        if self.patches.len() + patch.len() > MOST_PICTURES * picture.len() {
            return Some(std::mem::replace(self, Self::starting_with(frame, picture)));
        }
        self.patches.extend(patch);
        self.picture = picture;
        None
    }

    pub fn packed(&self) -> io::Result<Vec<u8>> {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&self.patches)?;
        encoder.finish()
    }
}

fn patch(frame: u32, old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut patch = Vec::new();
    push_number(&mut patch, frame as usize);
    let mut done = 0;
    while let Some(skipped) = first_difference(&old[done..], &new[done..]) {
        let start = done + skipped;
        done = start + 1;
        while let Some(gap) = (done..new.len()).take(SHORTEST_GAP).position(|at| old[at] != new[at])
        {
            done += gap + 1;
        }
        push_run(&mut patch, skipped, &new[start..done]);
    }
    push_number(&mut patch, 0);
    patch
}

/// Most of a picture stays the same, so it is compared a block at a time.
fn first_difference(old: &[u8], new: &[u8]) -> Option<usize> {
    const BLOCK: usize = 128;
    let block = old.chunks(BLOCK).zip(new.chunks(BLOCK)).position(|(old, new)| old != new)?;
    (block * BLOCK..new.len()).find(|&at| old[at] != new[at])
}

fn push_run(bytes: &mut Vec<u8>, skipped: usize, pixels: &[u8]) {
    push_number(bytes, pixels.len());
    push_number(bytes, skipped);
    bytes.extend_from_slice(pixels);
}

fn push_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_has_only_what_changed_and_bridges_short_gaps() {
        let old = vec![0; 300];
        let mut new = old.clone();
        for (at, pixel) in [(2, 7), (4, 8), (299, 9)] {
            new[at] = pixel;
        }
        assert_eq!(patch(130, &old, &new), [0x82, 1, 3, 2, 7, 0, 8, 1, 0xA6, 2, 9, 0]);
    }

    #[test]
    fn a_full_reel_gives_way_to_one_that_starts_with_a_whole_picture() {
        let mut reel = Reel::starting_with(0, vec![0; 100]);
        assert!(reel.add(1, [[0; 50], [1; 50]].concat()).is_none());
        let full = reel.add(3, vec![3; 100]).unwrap();
        assert_eq!((full.first_frame, reel.first_frame), (0, 3));
        assert_eq!(reel.patches, [&[3, 100, 0][..], &[3; 100], &[0]].concat());
    }
}

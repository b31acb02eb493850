//! Files that people take for maps, and that hold no land that can be read.

use std::io::Read;
use std::path::Path;

use super::settings::with_ways_to_get_land;
use crate::file::{self, Error};

/// What the file at `path` is instead, if that is known.
pub fn foreign_file(path: &Path) -> Option<Error> {
    let mut head = Vec::new();
    file::open(path).ok()?.take(256).read_to_end(&mut head).ok()?;
    let of_the_game = |what| with_ways_to_get_land(Error::new(format!("this is {what}")));
    let picture = |kind| Error::new(format!("this is a {kind} picture")).help("save it as a PNG");
    let is_binary = head.contains(&0);
    let text = file::decode_lossy(&head).to_lowercase();
    let error = match head.as_slice() {
        [b'I', b'M', b'G', 0x1A, ..] => {
            of_the_game("one of the game's .img pictures, which ruminate doesn't read")
        }
        [b'D', b'I', b'R', 0x1A, ..] => of_the_game("one of the game's .dir archives of graphics"),
        [b'S', b'C', b'H', b'M', ..] => of_the_game("a .wsc scheme, which holds rules and no land"),
        [b'W', b'G', b'T', 0, ..] => of_the_game("a .wgt file, which holds teams and no land"),
        [0xFF, 0xD8, 0xFF, ..] => picture("JPEG").help("and name its sky's colour with `--air`"),
        [b'G', b'I', b'F', b'8', ..] => picture("GIF"),
        [b'B', b'M', ..] if is_binary => picture("BMP"),
        [b'P', b'K', 3, 4, ..] => Error::new("this is a zip archive").help("unpack it first"),
        _ if file::extension(path) == "wam" || text.lines().any(|line| line == "[mission]") => {
            of_the_game("a .wam mission script, which holds no pixels")
        }
        _ => return None,
    };
    Some(error.in_file(path.display()))
}

//! Files that people take for maps, and that hold no land that can be read.

use std::io::Read;
use std::path::Path;

use super::game_folder::GameFolders;
use crate::file::{Access, Error};

/// What the file at `path` is instead, if that is known.
pub fn foreign(path: &Path, access: &Access) -> Option<Error> {
    let mut head = Vec::new();
    access.open(path).ok()?.take(256).read_to_end(&mut head).ok()?;
    let of_the_game = |what| {
        let error = Error::public(format!("this is {what}"));
        GameFolders::around(path, access).with_ways_to_get_land(error)
    };
    let picture =
        |kind| Error::public(format!("this is a {kind} picture")).help("save it as a PNG");
    let error = match head.as_slice() {
        [b'D', b'I', b'R', 0x1A, ..] => of_the_game("one of the game's .dir archives of graphics"),
        [b'S', b'C', b'H', b'M', ..] => of_the_game("a .wsc scheme, which holds rules and no land"),
        [b'W', b'G', b'T', 0, ..] => of_the_game("a .wgt file, which holds teams and no land"),
        [0xFF, 0xD8, 0xFF, ..] => picture("JPEG").help("and name its sky's colour with `--air`"),
        [b'G', b'I', b'F', b'8', ..] => picture("GIF"),
        [b'B', b'M', ..] if head.contains(&0) => picture("BMP"),
        [b'P', b'K', 3, 4, ..] => Error::public("this is a zip archive").help("unpack it first"),
        _ => return None,
    };
    Some(error.in_file(path.display()))
}

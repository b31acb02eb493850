//! The figures, facing right. Each letter is an [`Ink`].
//!
//! A cell has two colours at the most, so every part that matters is at least two dots across.

use crate::rgb::Rgb;
use crate::scene::colour::ColourRole;
use crate::sim::{Kind, Side};

pub type Sprite = &'static [&'static str];

/// The colour of one dot of a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    pub colour: Rgb,
    /// Where a figure has only one colour, this dot is left out, as an eye or a stripe.
    pub is_hole: bool,
}

impl Ink {
    /// Each letter's colour, among the 256. A capital is a hole.
    const LETTERS: [(u8, u8); 14] = [
        (b'w', 255),
        (b'k', 16),
        (b'g', 252),
        (b'm', 146),
        (b'p', 211),
        (b's', 223),
        (b't', 180),
        (b'v', 177),
        (b'u', 75),
        (b'r', 203),
        (b'y', 220),
        (b'e', 160),
        (b'h', 246),
        (b'd', 240),
    ];

    /// `#` has the colour of `body`, and `.` is no ink.
    pub(super) fn of(letter: u8, body: ColourRole) -> Option<Self> {
        let is_it = |(own, _): &&(u8, u8)| *own == letter.to_ascii_lowercase();
        let colour = match letter {
            b'.' => return None,
            b'#' => body.rgb(),
            _ => Rgb::indexed(Self::LETTERS.iter().find(is_it)?.1),
        };
        Some(Self { colour, is_hole: letter.is_ascii_uppercase() })
    }

    pub fn colours() -> impl Iterator<Item = Rgb> {
        Self::LETTERS.into_iter().map(|(_, index)| Rgb::indexed(index))
    }
}

/// 14 dots wide, which at zoom 2:1 is exactly the mask.
#[rustfmt::skip]
pub fn large(kind: Kind) -> Sprite {
    match kind {
        Kind::Sheep => &[
            "..ww.ww.ww....",
            ".wwwwwwwww.tt.",
            "wwwwwwwwwwtttt",
            "wwwwwwwwwwtKtt",
            "wwwwwwwwwwtttt",
            "wwwwwwwwww..t.",
            ".wwwwwwww.....",
            "..ww.wwww.....",
            "..t.....t.....",
            "..t.....t.....",
        ],
        Kind::Skunk => &[
            ".wwww.........",
            "wwwwww........",
            "wwDDww........",
            "wwD...........",
            "wwD.......ww..",
            ".wwwwwwwwwwwv.",
            "..DDDDDDDDvKvp",
            "..vvvvvvvvvvv.",
            "...vv...vv....",
            "...v.....v....",
        ],
        Kind::Mole => &[
            "....mmmm......",
            "..mmmmmmmm....",
            ".mmmmmmmmmK...",
            ".mmmmmmmmmmm..",
            "mmmmmmmmmmmmpp",
            "mmmmmmmmmmm...",
            ".mmmmmmmmmp...",
            "..pp....ppppp.",
        ],
        Kind::OldWoman => &[
            "......gg......",
            ".......ggg....",
            ".....vvgsK....",
            "....vvvvsss...",
            "...vvvvvv.....",
            "...vvvvvvvss..",
            "...vvvvv...t..",
            "..vvvvvv...t..",
            "..vvvvvvv..t..",
            "..vvvvvvv..t..",
            "....g.g....t..",
            "....g.gg...t..",
        ],
        Kind::SallyArmy => &[
            "....rrr....yy.",
            "...rrrrrr.y..y",
            "....rsK...y..y",
            "....rsss...yy.",
            ".....uu...s...",
            "....uuuuuu....",
            "....uuuu......",
            "...uuuuu......",
            "...uuuuuu.....",
            "..uuuuuuu.....",
            "....g.g.......",
            "....g.gg......",
        ],
        Kind::Cow => &[
            ".........y...y",
            "..........www.",
            "..wwKKKwwwwwKw",
            ".wwKKKKwwwwwww",
            "w.wwKKwwKKw.pp",
            "k.wwwwwKKKw.pp",
            "..wwwwwwKKw...",
            "..w.pp...ww...",
            "..w......w....",
            "..w......w....",
        ],
    }
}

/// The sprite for zooms 1:2 and 1:3.
#[rustfmt::skip]
pub fn medium(kind: Kind) -> Sprite {
    match kind {
        Kind::Sheep => &[
            ".ww.ww....",
            "wwwwwww.tt",
            "wwwwwwwttt",
            "wwwwwwwttt",
            "wwwwwww...",
            ".wwwww....",
            ".t...t....",
        ],
        Kind::Skunk => &[
            ".www......",
            "wwww......",
            "ww.....w..",
            "wwwwwwwwww",
            ".DDDDDvvvv",
            "..vvvvvvv.",
            "..v....v..",
        ],
        Kind::Mole => &[
            "...mmm....",
            ".mmmmmmm..",
            "mmmmmmmmpp",
            "mmmmmmmm..",
            ".pp...ppp.",
        ],
        Kind::OldWoman => &[
            ".....gg...",
            "....vgss..",
            "...vvvss..",
            "...vvvvvt.",
            "..vvvv..t.",
            "..vvvvv.t.",
            "..vvvvv.t.",
            "...g.g..t.",
        ],
        Kind::SallyArmy => &[
            "..rrr...yy",
            "..rrss..yy",
            "...uss.u..",
            "...uuuu...",
            "..uuuu....",
            "..uuuu....",
            ".uuuuuu...",
            "...g.g....",
        ],
        Kind::Cow => &[
            ".......y.y",
            ".wKKwwwwww",
            "wwKKKwwwww",
            "wwwKwwKwpp",
            ".wwwwKKw..",
            ".w.p..w...",
            ".w....w...",
        ],
    }
}

#[rustfmt::skip]
pub fn small(kind: Kind) -> Sprite {
    match kind {
        Kind::Sheep => &[".wwww.tt", "wwwwwwtt", "wwwwww..", ".wwww...", ".t..t..."],
        Kind::Skunk => &["www.....", "wD......", "wwwwwww.", ".vvvvvvv", "..v..v.."],
        Kind::Mole => &["..mmm...", ".mmmmm..", "mmmmmmmp", ".p..pp.."],
        Kind::OldWoman => &["....gs..", "...vvs..", "..vvvvt.", "..vvv.t.", ".vvvv.t.", "..g.g.t."],
        Kind::SallyArmy => &["..rr..yy", "..rs..yy", "..uuuu..", "..uu....", ".uuuu...", "..g.g..."],
        Kind::Cow => &[".....y.y", ".wKKwwww", "wwKKwwwp", ".wwwww..", ".w...w.."],
    }
}

pub const MARKER: Sprite = &["##", "##"];

/// One dot a pixel, the size of a worm's mask. A friend has a helmet, and the player's worm a crown.
#[rustfmt::skip]
pub fn worm(side: Side, is_striding: bool) -> [&'static str; 16] {
    let [first, second, third] = match side {
        Side::Enemy => ["...####..", "..######.", "..######."],
        Side::Friend => ["..#####..", ".#######.", "#########"],
        Side::Me => [".#..#..#.", ".##.#.##.", ".#######."],
    };
    let [waist, tail, back, belly, sole] = match is_striding {
        false => ["....####.", "#...####.", "##.#####.", "########.", ".######.."],
        true => ["...#####.", "..######.", ".###.###.", "###..###.", "##...###."],
    };
    [
        first,
        second,
        third,
        "..#K##K#.",
        "..#K##K#.",
        "..######.",
        "...####..",
        "...####..",
        "...####..",
        "...#####.",
        "...#####.",
        waist,
        tail,
        back,
        belly,
        sole,
    ]
}

/// A worm for zooms 1:2 and 1:3, a dot a letter.
#[rustfmt::skip]
pub fn medium_worm(side: Side, is_striding: bool) -> [&'static str; 9] {
    let [first, second] = match side {
        Side::Enemy => ["..###.", ".#####"],
        Side::Friend => ["..###.", "######"],
        Side::Me => [".#.#.#", ".#####"],
    };
    let [back, sole] = if is_striding { [".####.", "##.##."] } else { ["#.###.", "#####."] };
    [first, second, ".#K#K#", ".#####", "..###.", "..###.", "..###.", back, sole]
}

pub const SMALL_WORM: Sprite = &[".###", ".###", ".##.", ".##.", ".##.", "###."];

#[rustfmt::skip]
pub const GRAVE: Sprite = &[
    "...ggg...",
    "..ggggg..",
    ".gggKggg.",
    ".ggKKKgg.",
    ".gggKggg.",
    ".gggKggg.",
    ".ggggggg.",
    ".ggggggg.",
    "ggggggggg",
];

/// It floats where a worm has drowned.
#[rustfmt::skip]
pub const LIFEBELT: Sprite = &[
    "...wwrrrww...",
    ".wwwwrrrwwww.",
    "rrrw.....wrrr",
    "rrrw.....wrrr",
    ".wwwwrrrwwww.",
    "...wwrrrww...",
];

#[rustfmt::skip]
pub const MINE: Sprite = &[
    "...rrr...",
    "...rrr...",
    "..yyyyy..",
    ".yyyyyyy.",
    "yyyyyyyyy",
    "hhhhhhhhh",
];

#[rustfmt::skip]
pub const BRIGHT_MINE: Sprite = &[
    "...www...",
    "...www...",
    "..rrrrr..",
    ".rrrrrrr.",
    "rrrrrrrrr",
    "rrrrrrrrr",
];

/// One letter a pixel.
#[rustfmt::skip]
pub const DRUM: Sprite = &[
    ".gggggggggggggghhhhh.",
    "ggggggggggggggghhhhhh",
    ".#rr###########eeeee.",
    ".#rr###########eeeee.",
    ".#rr###########eeeee.",
    ".#rr###########eeeee.",
    "DDDDDDDDDDDDDDDDDDDDD",
    ".#rr###########eeeee.",
    ".#rr###########eeeee.",
    ".#rr######y####eeeee.",
    ".#rr#####yy####eeeee.",
    ".#rr#####yyy###eeeee.",
    ".#rr####yyyyy##eeeee.",
    ".#rr###yyyyyyy#eeeee.",
    ".#rr###yyyKyyy#eeeee.",
    ".#rr###yyKKKyy#eeeee.",
    ".#rr####yyKyy##eeeee.",
    ".#rr###########eeeee.",
    ".#rr###########eeeee.",
    ".#rr###########eeeee.",
    "DDDDDDDDDDDDDDDDDDDDD",
    ".#rr###########eeeee.",
    ".#rr###########eeeee.",
    ".#rr###########eeeee.",
    ".#rr###########eeeee.",
    "ggggggggggggggghhhhhh",
    ".gggggggggggggghhhhh.",
];

pub const FLASHING_DRUM: Sprite = &["wwwwwwwwwwwwwwwwwwwww"; 27];

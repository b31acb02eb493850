use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Modifier;

use super::{Abilities, Colours, Glyphs, Painter, as_lines};
use crate::rgb::Rgb;
use crate::scene::ColourRole;
use crate::sim::tests::seeded;

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_terminal_that_obeys_the_painter_shows_each_picture(screens in prop::collection::vec(prop::collection::vec((0..24_u16, 0..3_u16, "([a ⣿羊]|a{14}){1,5}", 0..4_usize), 0..8), 1..6)) {
        let mut painter = Painter::for_terminal(Abilities { background: Some(Rgb::BLACK), ..Abilities::default() }, Glyphs::Braille);
        let mut terminal = vt100::Parser::new(3, 24, 0);
        for texts in screens {
            let mut buffer = Buffer::empty(Area::new(0, 0, 24, 3));
            for (x, y, text, style) in texts {
                let row_is_free = (x.saturating_sub(1)..24).all(|x| buffer[(x, y)].symbol() != "羊");
                if row_is_free {
                    buffer.set_string(x, y, text, [ColourRole::Sky.style(), ColourRole::Grass.style().bold(), ColourRole::Lit.style(), ColourRole::Water.style()][style]);
                }
            }
            let expected = buffer.clone();
            let mut bytes = String::new();
            while !painter.paint_part(&buffer, &mut bytes, 20) {
                terminal.process(std::mem::take(&mut bytes).as_bytes());
            }
            terminal.process(bytes.as_bytes());
            for at in expected.area.positions() {
                let ours = &expected[at];
                let theirs = terminal.screen().cell(at.y, at.x).unwrap();
                prop_assert_eq!(ours.symbol().trim(), theirs.contents().trim(), "{} after {:?}", at, bytes);
                prop_assert!(theirs.is_wide_continuation() || ours.modifier.contains(Modifier::REVERSED) == theirs.inverse());
                if let (ratatui::style::Color::Indexed(index), false) = (ours.fg, ours.symbol() == " ") {
                    prop_assert_eq!((theirs.fgcolor(), theirs.bold()), (vt100::Color::Idx(index), ours.modifier.contains(Modifier::BOLD)));
                }
            }
            bytes.clear();
            painter.paint(&expected, &mut bytes);
            prop_assert_eq!(bytes, "");
        }
    }
}

#[test]
fn few_colours_ascii_and_the_plain_setting_give_the_plain_look() {
    let rich = Abilities::of(Colours::True);
    assert!(!rich.appearance(Glyphs::Braille, false).is_plain());
    assert!(rich.appearance(Glyphs::Braille, true).is_plain());
    assert!(rich.appearance(Glyphs::Ascii, false).is_plain());
    for colours in [Colours::Few, Colours::None] {
        assert!(Abilities::of(colours).appearance(Glyphs::Octants, false).is_plain());
    }
}

#[test]
fn octants_have_the_dots_of_braille() {
    let octants =
        |braille: &str| as_lines(&Buffer::with_lines([braille]), Colours::None, Glyphs::Octants);
    assert_eq!(octants("⣿⠛⣤⡇⢸⠃⣀⠂ ►"), "█▀▄▌▐▘▂\u{1CD00} ►\n");
}

#[test]
fn glyphs_and_colours_follow_the_environment() {
    let cases = [
        ("TERM=xterm-256color", Glyphs::Braille, Colours::Many),
        ("TERM=xterm-256color LANG=C NO_COLOR=1", Glyphs::Braille, Colours::None),
        (
            "TERM=xterm-256color LANG=pl_PL.ISO-8859-2 LC_ALL=en_GB.utf8 NO_COLOR=",
            Glyphs::Braille,
            Colours::Many,
        ),
        ("TERM=screen LANG=ru_RU.KOI8-R", Glyphs::Ascii, Colours::Few),
        ("TERM=linux LANG=C.UTF-8", Glyphs::Console, Colours::Few),
        ("TERM=vte-256color", Glyphs::Braille, Colours::Many),
        ("TERM=xterm-256color COLORTERM=truecolor", Glyphs::Braille, Colours::True),
        ("TERM=xterm-256color WT_SESSION=1", Glyphs::Braille, Colours::True),
        ("TERM=xterm XTERM_VERSION=XTerm(379)", Glyphs::Braille, Colours::Many),
        ("TERM=xterm", Glyphs::Braille, Colours::Few),
        ("TERM=xterm-kitty", Glyphs::Braille, Colours::True),
        ("TERM=screen-256color COLORTERM=truecolor", Glyphs::Braille, Colours::Many),
        ("TERM=rxvt COLORTERM=rxvt", Glyphs::Braille, Colours::Many),
        ("TERM=vt100", Glyphs::Ascii, Colours::None),
    ];
    for (variables, glyphs, colours) in cases {
        let env = |name: &str| {
            variables
                .split(' ')
                .find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
        };
        assert_eq!(Glyphs::detect(env), glyphs, "{variables}");
        assert_eq!(Colours::detect(env), colours, "{variables}");
    }
}

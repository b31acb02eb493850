//! The look with two colours a cell: its dots are the land, and nothing in it vanishes.

use std::sync::Arc;

use proptest::prelude::*;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect as Area;
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::{SIZE, any_view};
use crate::analysis::Paths;
use crate::analysis::why::Reason;
use crate::ansi::{Abilities, Colours, Glyphs, Painter, as_lines};
use crate::map::LandColours;
use crate::rgb::Rgb;
use crate::scene::{
    Appearance, ColourRole, DOT_BITS, LandCache, LandOnScreen, Matter, Painting, Pen, Scene,
    Scenery, Theme, Tone, View, Zoom,
};
use crate::sim::tests::{any_terrain, seeded};
use crate::sim::{Action, Facing, Kind, Point, Rect, Release, Rules, Side, Terrain, World, Worm};

const AREA: Area = Area::new(0, 0, SIZE.width as u16 / 2, SIZE.height as u16 / 4);

fn terminals() -> Vec<Abilities> {
    let both = |colours| {
        [Rgb::BLACK, Rgb::WHITE]
            .map(|rgb| Abilities { background: Some(rgb), ..Abilities::of(colours) })
    };
    [both(Colours::True), both(Colours::Many)].concat()
}

fn any_terminal() -> impl Strategy<Value = Abilities> {
    prop::sample::select(terminals())
}

/// Any colour, and often those that are hardest to show: black, white and the skies' own.
fn any_colour() -> impl Strategy<Value = [u8; 3]> {
    let hard = vec![[0; 3], [255; 3], [0x30, 0x48, 0x80], [0, 0x5F, 0x87], [0x70, 0xB0, 0xEC]];
    prop_oneof![any::<[u8; 3]>(), prop::sample::select(hard)]
}

fn striped(terrain: &Terrain, colours: [[u8; 3]; 2]) -> Option<Arc<LandColours>> {
    LandColours::painted(terrain, |at| colours[(at.x + at.y) as usize / 3 % 2])
}

fn screen(scenery: Scenery, view: View, look: Appearance, draw: impl FnOnce(&mut Pen)) -> Buffer {
    let mut grid = LandCache::default().grid(scenery, view, look);
    draw(&mut Pen { canvas: &mut grid, view });
    let mut buffer = Buffer::empty(AREA);
    grid.render(AREA, &mut buffer);
    buffer
}

fn rgb(colour: Color) -> Rgb {
    let Color::Rgb(red, green, blue) = colour else { panic!("{colour} isn't painted") };
    Rgb([red, green, blue])
}

fn dots(cell: &Cell) -> u8 {
    let code = u32::from(cell.symbol().chars().next().unwrap());
    code.checked_sub(0x2800).and_then(|dots| u8::try_from(dots).ok()).unwrap_or(0)
}

fn ground(colour: [u8; 3]) -> (Terrain, Option<Arc<LandColours>>) {
    let mut terrain = Terrain::new(400, 400).unwrap();
    terrain.fill(Rect { top: 202, ..terrain.bounds() }, true);
    let colours = striped(&terrain, [colour, colour.map(|level| level ^ 1)]);
    (terrain, colours)
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn painted_dots_are_exactly_the_land_and_each_edge_stands_out(
        mut terrain in any_terrain(),
        view in any_view(),
        terminal in any_terminal(),
        own in prop::option::of([any_colour(), any_colour()]),
        is_dimmed: bool,
    ) {
        terrain.border = crate::sim::Border::Open;
        let colours = own.and_then(|own| striped(&terrain, own));
        let scenery = Scenery { colours: colours.as_ref(), ..Scenery::bare(&terrain) };
        let buffer = screen(scenery, view, terminal.appearance(Glyphs::Braille, false), |pen| {
            if is_dimmed {
                pen.canvas.dim_land();
            }
        });
        for dot in view.dot_bounds().points() {
            let cell = &buffer[(dot.x as u16 / 2, dot.y as u16 / 4)];
            let is_set = dots(cell) & DOT_BITS[dot.y as usize % 4][dot.x as usize % 2] != 0;
            prop_assert_eq!(is_set, super::should_be_land(&terrain, view, dot), "{}", dot);
        }
        for cell in &buffer.content {
            let contrast = rgb(cell.fg).contrast(rgb(cell.bg));
            match dots(cell).count_ones() {
                0 | 8 => {}
                1 => prop_assert!(contrast >= 3.0, "{:?}", cell),
                _ => prop_assert!(contrast >= 2.0, "{:?}", cell),
            }
            let is_in_256 = [cell.fg, cell.bg].iter().all(|&it| rgb(it).exact_index().is_some());
            prop_assert!(terminal.colours == Colours::True || is_in_256, "{:?}", cell);
        }
    }

    #[test]
    fn one_pixel_of_any_colour_shows_in_pictures_and_in_every_glyph(
        colour in any_colour(),
        terminal in any_terminal(),
        y in 0..40,
        px in 1..9,
    ) {
        let mut terrain = Terrain::new(600, 400).unwrap();
        let speck = Point::new(31 * px, y * px);
        terrain.fill(Rect::around(speck, 0), true);
        terrain.fill(Rect::around(Point::new(590, 390), 4), true);
        let colours = LandColours::painted(&terrain, |at| if at == speck { colour } else { [9, 99, 9] });
        let scenery = Scenery { colours: colours.as_ref(), ..Scenery::bare(&terrain) };
        let view = View { origin: Point::default(), zoom: Zoom::out(px), size: SIZE };
        for glyphs in [Glyphs::Braille, Glyphs::Octants, Glyphs::Blocks] {
            let buffer = screen(scenery, view, terminal.appearance(glyphs, false), |_| {});
            let cell = &buffer[(15, y as u16 / 4)];
            prop_assert_eq!(dots(cell).count_ones(), 1);
            prop_assert!(rgb(cell.fg).contrast(rgb(cell.bg)) >= 2.0, "{:?}", cell);
        }
        let mut painting = Painting::new(scenery, view, Theme::PICTURES, y..=y);
        let dot = painting.row(y)[31];
        prop_assert_eq!(dot.matter, Matter::Land);
        prop_assert!(dot.colour.contrast(painting.air.colour(y)) >= 2.0);
    }

    #[test]
    fn an_animal_shows_against_land_of_any_colour_and_leaves_no_hole_in_it(
        colour in any_colour(),
        terminal in any_terminal(),
        kind in prop::sample::select(Kind::ALL.to_vec()),
        lift in 0..4,
    ) {
        // In a slot that just holds it, most of its sprite lies over land.
        let (mut terrain, _) = ground(colour);
        let foot = Point::new(200, 230);
        terrain.fill(Rect::standing(foot, 7, 5), false);
        let colours = striped(&terrain, [colour, colour.map(|level| level ^ 1)]);
        let mut world = World::new(terrain.clone(), 0, Rules::Article, &[]);
        world.apply(&Action::Release(Release::new(kind, foot, Facing::Right)), &mut Vec::new());
        let scenery = Scenery { colours: colours.as_ref(), ..Scenery::bare(&terrain) };
        let view = View::centred(foot.moved(0, lift), Zoom::ONE_TO_ONE, SIZE);
        let look = terminal.appearance(Glyphs::Braille, false);
        let bare = screen(scenery, view, look, |_| {});
        let shown = screen(scenery, view, look, |pen| Scene::of(&world, &Paths::default()).draw(pen));
        let cells = bare.content.iter().zip(&shown.content);
        let figure: Vec<_> = cells.filter(|(bare, shown)| bare != shown && dots(shown) != 0).collect();
        prop_assert!(figure.len() >= 10);
        let sky = rgb(screen(Scenery::bare(&ground(colour).0), View { origin: Point::default(), ..view }, look, |_| {})[(0, 5)].bg);
        for (bare, shown) in figure {
            let [fg, bg] = [shown.fg, shown.bg].map(rgb);
            let stands_out = fg.contrast(bg) >= 2.0 || fg.contrast(rgb(bare.bg)) >= 1.5;
            prop_assert!(stands_out || dots(bare) != u8::MAX, "{:?} on {:?}", shown, bare);
            prop_assert!(dots(bare) != u8::MAX || dots(shown).count_ones() >= 6 || bg != sky, "{:?} on {:?}", shown, bare);
        }
    }

    #[test]
    fn repainting_only_the_rows_that_changed_gives_the_same_picture(
        original in any_terrain(),
        view in any_view(),
        terminal in any_terminal(),
        discs in prop::collection::vec((0..300, 0..200, any::<bool>()), 1..3),
    ) {
        let look = terminal.appearance(Glyphs::Braille, false);
        let mut land = LandCache::default();
        let mut terrain = original.clone();
        land.grid(Scenery::bare(&original), view, look);
        for (x, y, is_land) in discs {
            terrain.fill_disc(Point::new(x, y), 61, is_land);
            let scenery = Scenery { terrain: &terrain, ..Scenery::bare(&original) };
            prop_assert!(land.grid(scenery, view, look) == LandCache::default().grid(scenery, view, look));
        }
    }

    #[test]
    fn a_sketch_has_the_lands_shape_and_its_colour_makes_it_exact(
        mut terrain in any_terrain(),
        views in prop::collection::vec((any_view(), 0..600_usize), 1..4),
        terminal in any_terminal(),
        own in [any_colour(), any_colour()],
    ) {
        terrain.border = crate::sim::Border::Open;
        let colours = striped(&terrain, own);
        let scenery = Scenery { colours: colours.as_ref(), ..Scenery::bare(&terrain) };
        let mut painter = Painter::for_terminal(terminal, Glyphs::Braille);
        let mut slow = vt100::Parser::new(AREA.height, AREA.width, 0);
        let mut buffer = Buffer::default();
        for (view, spare_bytes) in views {
            buffer = screen(scenery, view, terminal.appearance(Glyphs::Braille, false), |pen| {
                pen.canvas.label(Point::new(view.origin.x.rem_euclid(60), 20), "羊 a", ColourRole::Accent);
            });
            let mut land = LandOnScreen::default();
            LandCache::default().grid(scenery, view, terminal.appearance(Glyphs::Braille, false)).note_land(AREA, &mut land);
            painter.place_land(land);
            let mut bytes = String::new();
            prop_assert!(painter.sketch_part(&buffer, &mut bytes, usize::MAX));
            slow.process(bytes.as_bytes());
            for at in AREA.positions().filter(|&at| dots(&buffer[at]) != u8::MAX) {
                let shown = slow.screen().cell(at.y, at.x).unwrap().contents().trim();
                prop_assert_eq!(shown, buffer[at].symbol().trim());
            }
            bytes.clear();
            painter.fill_in(&mut bytes, spare_bytes);
            slow.process(bytes.as_bytes());
        }
        let mut bytes = String::new();
        painter.fill_in(&mut bytes, usize::MAX);
        slow.process(bytes.as_bytes());
        prop_assert!(!painter.owes_colour());

        let mut fast = vt100::Parser::new(AREA.height, AREA.width, 0);
        bytes.clear();
        Painter::for_terminal(terminal, Glyphs::Braille).paint(&buffer, &mut bytes);
        fast.process(bytes.as_bytes());
        for at in AREA.positions() {
            let [slow, fast] = [&slow, &fast].map(|terminal| {
                let cell = terminal.screen().cell(at.y, at.x).unwrap();
                let text = cell.contents().trim().to_owned();
                let is_spare = cell.is_wide_continuation();
                ((!text.is_empty()).then(|| cell.fgcolor()), (!is_spare).then(|| cell.bgcolor()), text)
            });
            prop_assert_eq!(slow, fast, "{}", at);
        }
    }
}

#[test]
fn the_deciding_pixel_is_the_brightest_thing_even_on_white_land() {
    let (terrain, colours) = ground([255; 3]);
    let scenery = Scenery { colours: colours.as_ref(), ..Scenery::bare(&terrain) };
    let mut world = World::new(terrain.clone(), 0, Rules::Article, &[]);
    let sheep = Release::new(Kind::Sheep, Point::new(190, 201), Facing::Right);
    world.apply(&Action::Release(sheep), &mut Vec::new());
    let pixel = Point::new(205, 202);
    let reason = Reason {
        event: None,
        sentence: String::new(),
        chance: String::new(),
        pixel: Some(pixel),
        prevented: Vec::new(),
    };
    let paths = Paths::default();
    let scene = Scene { shows_why: true, reason: Some(&reason), ..Scene::of(&world, &paths) };
    for terminal in terminals() {
        let view = View::centred(Point::new(198, 198), Zoom::DOUBLE, SIZE);
        let look = terminal.appearance(Glyphs::Braille, false);
        let buffer = screen(scenery, view, look, |pen| scene.draw(pen));
        let brightest = |cell: &Cell| rgb(cell.fg).luminance().max(rgb(cell.bg).luminance());
        let lit = view.dot(pixel);
        let lit = &buffer[(lit.x as u16 / 2, lit.y as u16 / 4)];
        assert_eq!(dots(lit).count_ones(), 4);
        assert!(buffer.content.iter().all(|cell| cell == lit || brightest(cell) < brightest(lit)));
    }
}

#[test]
fn a_crater_gets_a_rim_and_no_grass_and_new_land_is_brick() {
    let (original, colours) = ground([40, 40, 200]);
    let mut terrain = original.clone();
    terrain.fill_disc(Point::new(200, 202), 21, false);
    terrain.fill(Rect::around(Point::new(220, 196), 1), true);
    let view = View { origin: Point::new(170, 190), zoom: Zoom::ONE_TO_ONE, size: SIZE };
    let theme = Theme::PICTURES;
    for colours in [None, colours.as_ref()] {
        let scenery = Scenery { terrain: &terrain, original: &original, colours };
        let colour_at = |x: i32, y: i32| {
            let dot = view.dot(Point::new(x, y));
            Painting::new(scenery, view, theme, dot.y..=dot.y).row(dot.y)[dot.x as usize].colour
        };
        assert_eq!(colour_at(200, 213), theme.tone(Tone::CraterRim));
        assert_eq!(colour_at(200, 215), theme.tone(Tone::Scorched));
        assert_eq!(colour_at(220, 196), theme.tone(Tone::Brick));
        let untouched = colour_at(175, 203);
        match colours {
            Some(_) => assert!(untouched.distance(Rgb([40, 40, 200])) < 10, "{untouched:?}"),
            None => assert_eq!(untouched, theme.tone(Tone::Grass)),
        }
    }
}

#[test]
fn the_painted_look_of_a_pixel_does_not_depend_on_where_the_camera_is() {
    let terrain = crate::map::Map::bundled("cavern").unwrap().terrain;
    let row_through = |origin: Point, pixel: Point| {
        let view = View { origin, zoom: Zoom::ONE_TO_ONE, size: SIZE };
        let dot = view.dot(pixel);
        let mut painting =
            Painting::new(Scenery::bare(&terrain), view, Theme::PICTURES, dot.y..=dot.y);
        painting.row(dot.y)[dot.x as usize..][..20].to_vec()
    };
    for pixel in (0..60).map(|step| Point::new(31 * step, 11 * step)) {
        // The sky goes by the screen's rows, and edges are set off from it, so the row stays.
        assert_eq!(row_through(pixel, pixel), row_through(pixel.moved(-39, 0), pixel), "{pixel}");
    }
}

#[test]
fn sides_differ_without_colour_and_worms_show_their_names() {
    let (terrain, _) = ground([0; 3]);
    let at = Point::new(200, 201);
    let view = View::centred(at.moved(0, -10), Zoom::ONE_TO_ONE, SIZE);
    let text = |side: Side, name: Option<&str>| {
        let mut worm = Worm::new(at, 80);
        worm.side = side;
        worm.name = name.map(Arc::from);
        let world = World::new(terrain.clone(), 0, Rules::Article, &[worm]);
        let draw = |pen: &mut Pen| Scene::of(&world, &Paths::default()).draw(pen);
        let buffer = screen(Scenery::bare(&terrain), view, Appearance::PLAIN, draw);
        as_lines(&buffer, Colours::None, Glyphs::Braille)
    };
    assert!(text(Side::Enemy, Some("Boggy\x1b")).contains(r" Boggy\x1b 80"));
    assert!(text(Side::Friend, Some("Spadge")).contains("♥Spadge 80"));
    assert!(text(Side::Me, Some("Nobby")).contains("Nobby (me) 80"));
    assert!(text(Side::Me, None).contains("Me 80"));
    let shapes = Side::ALL.map(|side| text(side, None).replace(|it: char| it < '\u{2800}', ""));
    assert!(shapes[0] != shapes[1] && shapes[1] != shapes[2] && shapes[0] != shapes[2]);
}

#[test]
fn only_bare_land_is_sketched() {
    let (terrain, _) = ground([0; 3]);
    let foot = Point::new(200, 201);
    let mut world = World::new(terrain.clone(), 0, Rules::Article, &[]);
    world.apply(&Action::Release(Release::new(Kind::Sheep, foot, Facing::Right)), &mut Vec::new());
    let view = View::centred(foot, Zoom::ONE_TO_ONE, SIZE);
    let look = Abilities::of(Colours::True).appearance(Glyphs::Braille, false);
    let scenery = Scenery::bare(&terrain);
    let bare = screen(scenery, view, look, |_| {});
    let shown = screen(scenery, view, look, |pen| Scene::of(&world, &Paths::default()).draw(pen));
    let mut land = LandOnScreen::default();
    LandCache::default().grid(scenery, view, look).note_land(AREA, &mut land);
    assert_ne!(bare, shown);
    for at in AREA.positions() {
        let is_bare_land = dots(&bare[at]) != 0 && bare[at] == shown[at];
        assert_eq!(land.cover(at, &shown[at]).is_some(), is_bare_land, "{at}");
    }
}

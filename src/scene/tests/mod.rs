mod bodies;
mod camera;
mod overlay;
mod paint;

use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::Widget;

use crate::analysis::Paths;
use crate::ansi::{Colours, Glyphs, as_lines};
use crate::replay::tests::bundled;
use crate::scene::marks::actors::{Spotlight, draw_world};
use crate::scene::marks::sprites;
use crate::scene::{
    Appearance, BrailleGrid, ColourRole, DOT_BITS, Follower, LandCache, Pen, Scenery, Size, Trails,
    View, Zoom, subject,
};
use crate::sim::tests::{any_terrain, seeded};
use crate::sim::{Action, Facing, Kind, Point, Rect, Release, Terrain, World};
use crate::timeline::Timeline;

pub const SIZE: Size = Size { width: 60, height: 40 };

pub fn plain(land: &mut LandCache, terrain: &Terrain, view: View) -> BrailleGrid {
    land.grid(Scenery::bare(terrain), view, Appearance::PLAIN)
}

fn rendered(picture: &BrailleGrid) -> Buffer {
    let mut buffer = Buffer::empty(Area::new(0, 0, 30, 10));
    picture.render(buffer.area, &mut buffer);
    buffer
}

pub fn any_view() -> impl Strategy<Value = View> {
    let zoom = prop::sample::select(vec![
        Zoom::CLOSEST,
        Zoom::DOUBLE,
        Zoom::ONE_TO_ONE,
        Zoom::out(2),
        Zoom::out(5),
        Zoom::out(70),
    ]);
    (-80..300, -40..200, zoom).prop_map(|(x, y, zoom)| View {
        origin: Point::new(x, y),
        zoom,
        size: SIZE,
    })
}

/// Whether a pixel under `dot` is land, and it is not the way through a tunnel.
pub fn should_be_land(terrain: &Terrain, view: View, dot: Point) -> bool {
    let pixels = view.pixels_at(dot);
    let x = pixels.centre().x;
    let has_land = |rows: i32| {
        terrain.touches(Rect { left: x, right: x, ..view.pixels_at(dot.moved(0, rows)) })
    };
    let fits = |y: i32| crate::sim::Animal::fits_at(terrain, Point::new(x, y + 2));
    let is_tunnel = (2..=8).contains(&view.zoom.px)
        && has_land(-1)
        && has_land(1)
        && (pixels.top..=pixels.bottom).any(fits);
    terrain.touches(pixels) && !is_tunnel
}

#[test]
fn the_lowest_tunnel_that_an_animal_fits_shows_the_sky_at_any_height_and_usual_zoom() {
    let theme = crate::scene::Theme::PICTURES;
    let look = Appearance::painted(theme, crate::scene::Texture::Dots);
    for (px, top) in (2..=8).flat_map(|px| (60..68).map(move |top| (px, top))) {
        let mut terrain = Terrain::new(500, 400).unwrap();
        terrain.fill(terrain.bounds(), true);
        terrain.fill(Rect { top, bottom: top + 4, ..terrain.bounds() }, false);
        let view = View { origin: Point::default(), zoom: Zoom::out(px), size: SIZE };
        let buffer = rendered(&LandCache::default().grid(Scenery::bare(&terrain), view, look));
        let shows_sky = |row: u16| buffer[(10, row)].bg == theme.sky(row.into(), 10).into();
        assert!((0..10).any(shows_sky), "1:{px}, from row {top}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_dot_is_set_when_a_pixel_under_it_is_land_unless_it_is_a_tunnel(mut terrain in any_terrain(), view in any_view()) {
        terrain.border = crate::sim::Border::Open;
        terrain.water = 60_000;
        let buffer = rendered(&plain(&mut LandCache::default(), &terrain, view));
        for dot in view.dot_bounds().points() {
            let symbol = buffer[(dot.x as u16 / 2, dot.y as u16 / 4)].symbol().chars().next().unwrap();
            prop_assert_ne!(symbol, '\u{2800}');
            let is_set = symbol != ' ' && symbol as u8 & DOT_BITS[dot.y as usize % 4][dot.x as usize % 2] != 0;
            prop_assert_eq!(is_set, should_be_land(&terrain, view, dot), "{}", dot);
        }
    }

    #[test]
    fn redoing_only_a_craters_cells_gives_the_same_picture(mut terrain in any_terrain(), view in any_view(), x in 0..300, y in 100..200) {
        let mut land = LandCache::default();
        plain(&mut land, &terrain, view);
        terrain.fill_disc(Point::new(x, y), 61, false);
        prop_assert_eq!(plain(&mut land, &terrain, view), plain(&mut LandCache::default(), &terrain, view));
    }
}

#[test]
fn a_crater_redoes_a_small_part_of_a_whole_map_picture() {
    let mut terrain = crate::map::Map::bundled("cavern").unwrap().terrain;
    let mut land = LandCache::default();
    let view = View::showing(terrain.bounds(), Size::of_cells(200, 50));
    plain(&mut land, &terrain, view);
    plain(&mut land, &terrain, view);
    assert_eq!(std::mem::take(&mut land.cells_redone), 200 * 50);
    terrain.fill_disc(Point::new(900, 600), 147, false);
    plain(&mut land, &terrain, view);
    assert!((1..700).contains(&land.cells_redone), "{}", land.cells_redone);
}

#[test]
fn every_animal_and_facing_looks_different_at_every_zoom_and_stands_out_from_the_ground() {
    let mut terrain = Terrain::new(400, 400).unwrap();
    terrain.fill(Rect { top: 202, ..terrain.bounds() }, true);
    for zoom in [Zoom::CLOSEST, Zoom::ONE_TO_ONE, Zoom::out(3), Zoom::out(40)] {
        let view = View::centred(Point::new(200, 198), zoom, SIZE);
        let mut looks = std::collections::BTreeSet::new();
        for (kind, facing) in
            Kind::ALL.into_iter().flat_map(|kind| [(kind, Facing::Left), (kind, Facing::Right)])
        {
            let mut world = World::new(terrain.clone(), 0, crate::sim::Rules::Article, &[]);
            world.apply(
                &Action::Release(Release::new(kind, Point::new(200, 201), facing)),
                &mut Vec::new(),
            );
            let mut picture = plain(&mut LandCache::default(), &terrain, view);
            draw_world(
                &mut Pen { canvas: &mut picture, view },
                &world,
                &Paths::default(),
                Spotlight { animal: Some(0), ..Spotlight::default() },
            );
            let buffer = rendered(&picture);
            assert!(buffer.content.iter().any(|cell| cell.symbol() > "\u{2800}"
                && Some(cell.fg) == ColourRole::Animal(kind).style().fg));
            looks.insert(as_lines(&buffer, Colours::None, Glyphs::Braille));
        }
        assert_eq!(looks.len(), 12);
    }
    for sprite in Kind::ALL
        .into_iter()
        .flat_map(|kind| [sprites::large(kind), sprites::medium(kind), sprites::small(kind)])
    {
        assert!(sprite.iter().all(|row| row.len() == sprite[0].len()));
    }
}

#[test]
fn the_camera_keeps_the_animal_in_view_and_seldom_moves() {
    // Each throw may add two moves: out to see it, and back.
    let mut throws = 0;
    crate::replay::Run::watch(&bundled("tour"), bundled("tour").seed, |_, events| {
        let is_throw =
            |event: &crate::sim::Event| matches!(event.what, crate::sim::EventKind::Thrown { .. });
        throws += usize::from(events.iter().any(is_throw));
    });
    for (columns, rows, most_moves) in [(51, 18, 14 + 2 * throws), (154, 44, 8 + 2 * throws)] {
        let mut playhead = crate::timeline::Playhead::new(Timeline::new(bundled("tour")), 0);
        let mut trails = Trails::default();
        let mut follower = Follower::default();
        let mut moves = 0;
        follower.is_playing = true;
        for frame in 0..1800 {
            let before = follower.camera.view;
            playhead.seek(frame);
            follower.update(
                &playhead,
                trails.update(&playhead),
                Size::of_cells(columns, rows),
                None,
            );
            moves += usize::from(follower.camera.view != before);
            assert!(
                subject(playhead.world(), None).is_none_or(|animal| follower
                    .camera
                    .view
                    .area()
                    .contains(animal.at())),
                "frame {frame}"
            );
        }
        assert!(moves <= most_moves, "{moves} moves");
    }
}

//! Thrown worms, mines, drums, hard land and borders.

use std::collections::BTreeSet;

use proptest::prelude::*;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::widgets::Widget;

use super::any_view;
use crate::analysis::Paths;
use crate::ansi::{Colours, Glyphs, as_lines};
use crate::replay::{MapSource, Replay};
use crate::scene::{
    Appearance, DOT_BITS, Follower, LandCache, Painting, Pen, Scene, Scenery, Size, Theme, Trails,
    View, Zoom,
};
use crate::sim::tests::{any_terrain, seeded};
use crate::sim::{
    Action, Border, Facing, Input, Kind, Point, Rect, Release, Rules, Scheme, Side, Terrain, Worm,
};
use crate::timeline::{Playhead, Timeline};

const GROUND: i32 = 399;
const BLAST_FRAME: u32 = 60;
/// The scene of an 80x24 window.
const SMALL: Size = Size { width: 102, height: 72 };

/// A sheep goes off beside Boggy, on hard land that ends at `shore`.
fn throw(shore: i32, mut boggy: Worm) -> Replay {
    boggy.name = Some("Boggy".into());
    let mut terrain = Terrain::new(2000, 460).unwrap();
    terrain.fill(Rect { top: GROUND + 1, right: shore, ..terrain.bounds() }, true);
    let sheep = Release::new(Kind::Sheep, Point::new(200, GROUND), Facing::Right);
    let inputs = [(BLAST_FRAME - 1, Action::Release(sheep)), (BLAST_FRAME, Action::Space)];
    Replay {
        worms: vec![boggy],
        scheme: Scheme { hard_land: true, ..Scheme::NORMAL },
        inputs: Vec::from(inputs.map(|(frame, action)| Input { frame, action })).into(),
        ..Replay::new(MapSource::Packed("shore".into()), terrain, 1)
    }
}

fn worm_at(x: i32, hp: u32) -> Worm {
    Worm::new(Point::new(x, GROUND), hp)
}

fn text(playhead: &Playhead, paths: &Paths, view: View) -> String {
    let world = playhead.world();
    let mut grid =
        LandCache::default().grid(Scenery::bare(world.terrain()), view, Appearance::PLAIN);
    Scene::of(world, paths).draw(&mut Pen { canvas: &mut grid, view });
    let area = Area::new(0, 0, view.size.width as u16 / 2, view.size.height as u16 / 4);
    let mut buffer = Buffer::empty(area);
    grid.render(area, &mut buffer);
    as_lines(&buffer, Colours::None, Glyphs::Braille)
}

/// Each frame's view and text, as a small viewer plays it.
fn play(replay: Replay) -> Vec<(Playhead, View, String)> {
    let timeline = Timeline::new(replay);
    timeline.index_all();
    let mut playhead = Playhead::new(timeline.clone(), 0);
    let mut trails = Trails::default();
    let mut follower = Follower::default();
    follower.is_playing = true;
    let show = |frame| {
        playhead.seek(frame);
        let paths = trails.update(&playhead);
        follower.update(&playhead, paths, SMALL, None);
        (playhead.clone(), follower.camera.view, text(&playhead, paths, follower.camera.view))
    };
    (0..=timeline.last_frame()).map(show).collect()
}

#[test]
fn the_camera_keeps_a_thrown_worm_in_view_and_makes_no_cut_at_the_blast() {
    for (shore, x, most_cuts) in [(300, 270, 0), (1999, 290, 0), (300, 215, 4)] {
        let frames = play(throw(shore, worm_at(x, 100)));
        let flight = &frames[BLAST_FRAME as usize - 1..frames.len() - 1];
        for (playhead, view, text) in flight {
            assert!(view.area().contains(playhead.world().worms()[0].at()), "{text}");
        }
        let cuts = flight.windows(2).filter(|pair| pair[0].1 != pair[1].1).count();
        assert!(flight[0].1 == flight[10].1 && cuts <= most_cuts, "{x}: {cuts}");
    }
}

#[test]
fn the_camera_comes_close_again_for_the_next_animal() {
    let mut replay = throw(1999, worm_at(260, 100));
    let woman = Release::new(Kind::OldWoman, Point::new(300, GROUND), Facing::Right);
    replay.inputs.push(Input { frame: 400, action: Action::Release(woman) });
    let frames = play(replay);
    assert!(frames[BLAST_FRAME as usize].1.zoom.px > 3 && frames[401].1.zoom.px <= 2);
}

#[test]
fn a_worm_is_shown_as_drowned_as_dead_or_with_its_hp_if_that_is_known() {
    let mut unknown = worm_at(225, 10);
    unknown.hp_is_unknown = true;
    for (shore, worm, at_the_blast, at_the_end) in [
        (300, worm_at(225, 100), "Boggy 4", "Boggy drown"),
        (1999, worm_at(225, 100), "Boggy 4", "Boggy 4"),
        (1999, worm_at(225, 10), "Boggy dead (-10)", "Boggy dead"),
        (1999, unknown, "Boggy ? (-10)", "Boggy ?"),
    ] {
        let frames = play(throw(shore, worm));
        let [blast, end] = [BLAST_FRAME as usize + 1, frames.len() - 1].map(|at| &frames[at].2);
        assert!(blast.contains(at_the_blast) && end.contains(at_the_end), "{blast}\n{end}");
    }
}

#[test]
fn in_a_huddle_each_label_is_over_its_worm_or_tied_to_it() {
    let places = [200, 240, 330, 390];
    let worms = Vec::from(places.map(|x| worm_at(x, 100)));
    let playhead = Playhead::new(Timeline::new(Replay { worms, ..throw(1999, worm_at(0, 1)) }), 0);
    let view = View::centred(Point::new(300, GROUND), Zoom::out(8), SMALL);
    let text = text(&playhead, &Paths::default(), view);
    let rows: Vec<Vec<char>> = text.lines().map(|line| line.chars().collect()).collect();
    for (x, name) in places.into_iter().zip(["Alfie", "Bertie", "Clover", "Dolly"]) {
        let foot = view.dot(Point::new(x, GROUND));
        let column = foot.x as usize / 2;
        let is_lettered =
            |row: &&Vec<char>| row.get(column).is_some_and(char::is_ascii_alphanumeric);
        let first_above = rows[..foot.y as usize / 4].iter().rfind(is_lettered).expect(&text);
        let label = String::from_iter(first_above.iter().take(column + 10).skip(column - 9));
        assert!(label.contains(name), "{name}\n{text}");
    }
}

#[test]
fn the_camera_has_room_for_the_whole_climb_to_a_victim() {
    let mut terrain = Terrain::new(2000, 900).unwrap();
    for step in 0..900 {
        terrain.fill(Rect { left: 300 + step, top: 800 - step.min(160), ..terrain.bounds() }, true);
    }
    terrain.fill(Rect { top: 800, ..terrain.bounds() }, true);
    let release = Release::new(Kind::Cow, Point::new(180, 799), Facing::Right);
    let mut replay = Replay::new(MapSource::Packed("hill".into()), terrain, 1);
    replay.worms = vec![Worm::new(Point::new(480, 639), 100)];
    replay.inputs.push(Input { frame: 0, action: Action::Release(release) });
    let playhead = Playhead::new(Timeline::new(replay), 0);
    let mut follower = Follower::default();
    follower.update(&playhead, &Trails::around(&playhead).paths, Size::of_cells(154, 43), None);
    assert!(follower.camera.holds_all(playhead.world().worms()[0].mask()));
}

#[test]
fn many_dead_worms_are_labelled_only_from_near() {
    let worms = vec![worm_at(200, 0), worm_at(260, 0), worm_at(320, 0)];
    let playhead = Playhead::new(Timeline::new(Replay { worms, ..throw(1999, worm_at(0, 1)) }), 0);
    let is_labelled = |px: i32| {
        let view = View::centred(Point::new(260, GROUND), Zoom::out(px), SMALL);
        text(&playhead, &Paths::default(), view).contains("dead")
    };
    assert!(is_labelled(2) && !is_labelled(19));
}

#[test]
fn a_flight_ends_in_a_splash_that_plays_out_or_in_a_thud() {
    let frames = play(throw(300, worm_at(225, 100)));
    let drowned = frames.iter().filter(|(playhead, ..)| playhead.world().worms()[0].drowned);
    assert!(BTreeSet::from_iter(drowned.map(|(.., text)| text)).len() > 20);
    assert!(play(throw(1999, worm_at(204, 100))).iter().any(|(.., text)| text.contains("thud")));
}

#[test]
fn a_mine_blinks_and_counts_down_only_once_it_is_lit() {
    let looks = |worm_x: i32| {
        let mines = vec![Point::new(600, GROUND)];
        let timeline = Timeline::new(Replay { mines, ..throw(1999, worm_at(worm_x, 100)) });
        let view = View::centred(Point::new(600, GROUND), Zoom::out(2), SMALL);
        let look = |frame| text(&Playhead::new(timeline.clone(), frame), &Paths::default(), view);
        BTreeSet::from_iter((2..40).map(look))
    };
    assert_eq!(looks(660).len(), 1);
    let lit = looks(630);
    assert!(lit.len() == 2 && lit.iter().all(|text| text.contains("3 s")), "{lit:?}");
}

#[test]
fn the_label_of_me_is_behind_the_animal_that_it_has_put_down() {
    for facing in [Facing::Left, Facing::Right] {
        let sheep =
            Release { by: Some(0), ..Release::new(Kind::Sheep, Point::new(200, GROUND), facing) };
        let mut me = worm_at(200, 100);
        me.side = Side::Me;
        let replay = Replay {
            worms: vec![me],
            inputs: vec![Input { frame: 0, action: Action::Release(sheep) }].into(),
            ..throw(1999, worm_at(0, 1))
        };
        let view = View::centred(sheep.at, Zoom::out(2), SMALL);
        let text = text(&Playhead::new(Timeline::new(replay), 0), &Paths::default(), view);
        let (before, _) = text.lines().find_map(|line| line.split_once("Me 100")).unwrap();
        let middle_dots = 2 * before.chars().count() as i32 + 6;
        assert!((view.dot(sheep.at).x - middle_dots) * facing.sign() > 12, "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_border_has_its_true_shape_in_both_looks(
        map in any_terrain(),
        view in any_view(),
        border in prop::sample::select(vec![Border::Cavern, Border::Walls]),
        hard_land: bool,
    ) {
        let scheme = Scheme { border: Some(border), water: Some(60_000), hard_land, ..Scheme::NORMAL };
        let terrain = map.in_play(Rules::Article, &scheme);
        let scenery = Scenery::bare(&terrain);
        let mut painting = Painting::new(scenery, view, Theme::PICTURES, 0..=view.size.height - 1);
        let plain = super::rendered(&LandCache::default().grid(scenery, view, Appearance::PLAIN));
        for y in 0..view.size.height {
            for (x, dot) in (0..).zip(painting.row(y)) {
                let pixels = view.pixels_at(Point::new(x, y));
                // A dot of the map's own land may be left open as a tunnel, which has its own test.
                if terrain.touches(pixels) && !terrain.touches_border(pixels) {
                    continue;
                }
                prop_assert_eq!(!dot.matter.is_air(), terrain.touches(pixels), "{}, {}", x, y);
                let symbol = plain[(x as u16 / 2, y as u16 / 4)].symbol().chars().next().unwrap();
                let is_set = symbol != ' ' && symbol as u8 & DOT_BITS[y as usize % 4][x as usize % 2] != 0;
                let is_hatched = !terrain.inside_border().grown(8).overlaps(pixels);
                prop_assert!(is_hatched || is_set == terrain.touches(pixels), "{}, {}", x, y);
            }
        }
    }
}

#[test]
fn land_that_turns_hard_is_painted_again() {
    let map = throw(300, worm_at(0, 1)).terrain;
    let view = View::centred(Point::new(200, GROUND), Zoom::ONE_TO_ONE, SMALL);
    let painted = Appearance::painted(Theme::PICTURES, crate::scene::Texture::Dots);
    for look in [Appearance::PLAIN, painted] {
        let mut land = LandCache::default();
        let [soft, hard] = [false, true].map(|hard_land| {
            let terrain = map.in_play(Rules::Article, &Scheme { hard_land, ..Scheme::NORMAL });
            land.grid(Scenery::bare(&terrain), view, look)
        });
        assert!(soft != hard);
    }
}

use proptest::prelude::*;

use crate::analysis::{Paths, why};
use crate::replay::tests::bundled;
use crate::replay::{MapSource, Replay, bundled_names};
use crate::scene::{Follower, Size, Trails, View, Zoom, subject};
use crate::sim::tests::seeded;
use crate::sim::{
    Action, Event, Facing, Input, Kind, Point, Probe, Rect, Release, Rules, Terrain, World,
};
use crate::timeline::{Playhead, Timeline};

/// The camera as a paused viewer drives it.
struct Paused {
    playhead: Playhead,
    trails: Trails,
    follower: Follower,
    size: Size,
}

impl Paused {
    fn new(name: &'static str, (columns, rows): (u16, u16), shows_why: bool) -> Self {
        let mut follower = Follower::default();
        follower.wants_probes = shows_why;
        let playhead = Playhead::new(Timeline::new(bundled(name)), 0);
        Self { playhead, trails: Trails::default(), follower, size: Size::of_cells(columns, rows) }
    }

    fn show(&mut self, frame: u32) -> View {
        self.playhead.seek(frame);
        let timeline = self.playhead.timeline();
        let world = self.playhead.world();
        let explained = subject(world, None).filter(|_| self.follower.wants_probes);
        self.follower.deciding_pixel =
            explained.and_then(|animal| why::latest(timeline, world, animal)?.1.pixel);
        self.follower.update(&self.playhead, self.trails.update(&self.playhead), self.size, None);
        self.follower.camera.view
    }
}

const SCENES: [(u16, u16); 2] = [(51, 18), (114, 39)];

#[test]
fn a_step_moves_the_camera_only_to_bring_the_animal_back_into_view() {
    for (cells, shows_why) in SCENES.into_iter().flat_map(|it| [(it, false), (it, true)]) {
        let mut viewer = Paused::new("tour", cells, shows_why);
        let mut moves = 0;
        let mut before = viewer.show(746);
        for frame in (400..746).rev().chain(401..1200) {
            let after = viewer.show(frame);
            let again = viewer.show(frame);
            let at = subject(viewer.playhead.world(), None).map(|animal| animal.at());
            assert_eq!(after, again, "frame {frame}");
            assert!(at.is_none_or(|at| after.area().contains(at)), "frame {frame}");
            // With no animal out, it follows the worms that were thrown.
            let was_lost = at.is_none_or(|at| !before.area().contains(at));
            assert!(after == before || was_lost, "frame {frame}");
            moves += usize::from(after != before);
            before = after;
        }
        assert!(moves > 0);
    }
}

#[test]
fn zooming_keeps_as_much_of_the_evidence_in_view_as_fits() {
    let spot = |point: Point| Rect::around(point, 0);
    let mut with_probes = 0;
    let mut with_pixel_only = 0;
    for (cells, name) in SCENES.into_iter().flat_map(|it| [(it, "probes"), (it, "roof-pixel")]) {
        for frame in (0..400).step_by(13) {
            let mut viewer = Paused::new(name, cells, true);
            viewer.show(frame);
            let world = viewer.playhead.world().clone();
            let Some((animal, pixel)) = subject(&world, None).zip(viewer.follower.deciding_pixel)
            else {
                continue;
            };
            let least = spot(animal.at()).union(spot(pixel));
            let all = Probe::ALL.into_iter().map(|it| it.rect(animal)).fold(least, Rect::union);
            for zoom in [Zoom::ONE_TO_ONE, Zoom::DOUBLE, Zoom::CLOSEST, Zoom::DOUBLE] {
                viewer.follower.camera.zoom_to(zoom, animal.at(), world.terrain());
                let seen = viewer.show(frame).area();
                let fits = |it: &Rect| it.width() <= seen.width() && it.height() <= seen.height();
                let wanted = [all, least, spot(animal.at())].into_iter().find(fits).unwrap();
                assert_eq!(wanted.intersection(seen), Some(wanted), "{name} {frame} {zoom}");
                assert_eq!(viewer.show(frame).area(), seen);
                with_probes += usize::from(wanted == all);
                with_pixel_only += usize::from(wanted == least);
            }
        }
    }
    assert!(with_probes > 20 && with_pixel_only > 20, "{with_probes}, {with_pixel_only}");
}

#[test]
fn the_later_of_two_releases_is_selected_and_of_a_herd_its_leader() {
    let mut terrain = Terrain::new(2000, 100).unwrap();
    terrain.fill(Rect { top: 50, ..terrain.bounds() }, true);
    let mut world = World::new(terrain, 0, Rules::Article, &[]);
    let mut selected_after = |herd: u8, frames: u32| {
        let cow = Release { herd, ..Release::new(Kind::Cow, Point::new(50, 49), Facing::Right) };
        world.apply(&Action::Release(cow), &mut Vec::new());
        for _ in 0..frames {
            world.tick(&mut Vec::new());
        }
        subject(&world, None).map(|animal| animal.id)
    };
    assert_eq!(selected_after(1, 5), Some(0));
    assert_eq!(selected_after(1, 5), Some(1));
    assert_eq!(selected_after(3, 30), Some(2));
    // The herd's last cow comes after this one, and doesn't take the selection from it.
    assert_eq!(selected_after(1, 30), Some(4));
}

#[test]
fn every_bundled_replay_ends_with_land_in_view_and_the_tour_on_the_whole_map() {
    for name in bundled_names() {
        let timeline = Timeline::new(bundled(name));
        timeline.index_all();
        let last = timeline.last_frame();
        for cells in SCENES {
            let mut viewer = Paused::new(name, cells, false);
            viewer.show(last.saturating_sub(30));
            let before = viewer.show(last - 1);
            let ending = viewer.show(last);
            let terrain = viewer.playhead.world().terrain();
            assert!(terrain.touches_inside(ending.area()), "{name}");
            assert!(name != "tour" || viewer.follower.camera.shows_whole_map(terrain));
            assert_eq!(viewer.show(last), ending, "{name}");
            assert!(viewer.show(last - 1).zoom.px <= before.zoom.px.max(3), "{name}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn no_replay_ends_on_an_empty_scene(
        island in 0..2800,
        shots in prop::collection::vec((0..3000, 0..500, 0..6_usize), 1..3),
        cells in prop::sample::select(SCENES.to_vec()),
        is_played: bool,
    ) {
        let mut terrain = Terrain::new(3000, 900).unwrap();
        terrain.fill(Rect { left: island, right: island + 200, top: 600, bottom: 899 }, true);
        let input = |(&(x, y, kind), frame): (&(i32, i32, usize), u32)| Input {
            frame: 40 * frame,
            action: Action::Release(Release::new(Kind::ALL[kind], Point::new(x, y), Facing::Right)),
        };
        let inputs: Vec<_> = shots.iter().zip(0..).map(input).collect();
        let map = MapSource::Packed("island".into());
        let timeline = Timeline::new(Replay { inputs: inputs.into(), ..Replay::new(map, terrain, 0) });
        timeline.index_all();
        let last = timeline.last_frame();
        let mut viewer = Paused { playhead: Playhead::new(timeline, 0), ..Paused::new("tour", cells, false) };
        viewer.follower.is_playing = is_played;
        for frame in (0..last).step_by(20).filter(|_| is_played) {
            viewer.show(frame);
        }
        let seen = viewer.show(last).area();
        prop_assert!(viewer.playhead.world().terrain().touches_inside(seen));
    }
}

#[test]
fn the_tour_keeps_each_animals_victim_in_view_as_it_is_hurt() {
    for cells in SCENES {
        let mut viewer = Paused::new("tour", cells, false);
        viewer.follower.is_playing = true;
        let moments = Paths::between(viewer.playhead.timeline(), 0, 1800).0.moments;
        let mut checked = 0;
        for frame in 0..1800 {
            let seen = viewer.show(frame).area();
            let world = viewer.playhead.world();
            let mut harms = moments.iter().filter(|it| it.frame == frame).filter_map(Event::harm);
            // The mole is digging towards the worm in the cave.
            let victim = if frame == 880 { Some(2) } else { harms.next().map(|(worm, _)| worm) };
            if let Some(worm) = victim {
                assert!(seen.overlaps(world.worms()[worm].mask()), "{frame} at {cells:?}");
                checked += 1;
            }
        }
        assert!(checked >= 6, "{checked}");
    }
}

//! The close-up, and the rare luck that Why? leads to.

use super::{Headless, watch};
use crate::analysis::luck::Toss;
use crate::replay::{MapSource, Replay, Run};
use crate::sim::{Action, Facing, Input, Kind, Point, Rect, Release, Rules, Terrain};
use crate::tui::keys::input::Gesture;

/// A sheep walks up to a wall at 300, hops at it, bounces, and is set off at frame 110.
fn sheep_and_wall() -> Replay {
    let mut terrain = Terrain::new(400, 220).unwrap();
    terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
    terrain.fill(Rect { left: 300, ..terrain.bounds() }, true);
    let sheep = Release::new(Kind::Sheep, Point::new(140, 199), Facing::Right);
    let inputs = [(0, Action::Release(sheep)), (110, Action::Space)];
    let inputs = Vec::from(inputs.map(|(frame, action)| Input { frame, action })).into();
    let replay = Replay::new(MapSource::Packed("wall".into()), terrain, 0);
    Replay { rules: Rules::Article, inputs, ..replay }
}

fn first_toss(replay: &Replay) -> Toss {
    let first =
        Run::play(replay, replay.seed, |_, events| Toss::all_in(events).next().map_or(Ok(()), Err));
    first.unwrap_err()
}

#[test]
fn under_why_it_has_the_probes_and_the_scene_keeps_its_zoom_and_its_animal() {
    for (columns, rows) in [(80, 24), (120, 30), (200, 50)] {
        let mut viewer = Headless::new(sheep_and_wall(), columns, rows);
        viewer.keys("g60\n").lacks("far 9-13");
        let view = viewer.stage().viewport.view();
        viewer.keys("w").shows("roof 49-53").shows("near 1-5").shows("far 9-13");
        let now = viewer.stage().viewport.view();
        assert_eq!(now.zoom, view.zoom);
        assert!(now.area().contains(viewer.stage().subject().unwrap().at()));
        assert!(now.area().contains(Point::new(300, 191)), "the deciding pixel is in view");
        viewer.keys(":close-up\n").lacks("far 9-13");
        assert!(viewer.stage().viewport.shows_probes());
    }
}

#[test]
fn an_inset_never_hides_the_animal_or_the_mouse() {
    let mut viewer = Headless::new(sheep_and_wall(), 80, 24);
    viewer.keys(":close-up\n");
    for _ in 0..21 {
        let inset = viewer.keys(">").draw().close_up;
        let Some(at) = viewer.stage().subject().map(|animal| animal.at()) else { break };
        assert!(inset.intersects(viewer.viewer.layout().scene) || inset.x > 50, "{inset}");
        assert!(!inset.contains(viewer.cell_of(at).into()), "frame {}", viewer.frame());
    }
    let inset = viewer.keys("⇱i").draw().close_up;
    viewer.mouse(Gesture::Hover, inset.x + 2, inset.y + 2);
    assert!(!viewer.draw().close_up.contains((inset.x + 2, inset.y + 2).into()));
}

#[test]
fn while_playing_it_adds_at_most_half_to_the_bytes_and_still_moves() {
    let played = |keys: &str| {
        let mut viewer = Headless::new(sheep_and_wall(), 120, 30);
        viewer.keys(keys).keys(" ").paint();
        let area = viewer.viewer.layout().close_up;
        let mut pictures = Vec::new();
        let mut bytes = 0;
        for _ in 0..100 {
            bytes += viewer.wait(20).paint().len();
            pictures.push(Vec::from_iter(area.positions().map(|at| viewer.buffer()[at].clone())));
        }
        pictures.dedup();
        (bytes, pictures.len())
    };
    let (without, _) = played("");
    let (with, pictures) = played(":close-up\n");
    assert!(2 * with <= 3 * without && pictures > 12, "{with}, {without}, {pictures}");
}

#[test]
fn a_puzzle_measures_its_gaps_and_shows_the_probes_without_zooming() {
    watch("learn-06-gaps").when_idle().shows("↓").shows("19 px").shows("close-up: further on");
}

#[test]
fn a_button_finds_the_other_luck_and_keeps_it_as_a_try() {
    let replay = sheep_and_wall();
    let toss = first_toss(&replay);
    assert!(!toss.turned);
    let mut viewer = Headless::new(replay, 80, 24);
    viewer.keys("w!").says("puts down to luck");
    viewer.keys(&format!("g{}\n", toss.event.frame)).click_words("See it turn").when_idle();
    assert_eq!(viewer.try_names().len(), 2);
    let other = first_toss(viewer.stage().replay());
    assert!(other.turned && viewer.frame() == other.event.frame);
    viewer.shows("See it not turn").keys("u");
    assert_eq!(viewer.stage().replay().seed, 0);
}

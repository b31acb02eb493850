//! The close-up, and the rare luck that Why? leads to.

use super::{Headless, watch};
use crate::analysis::footing;
use crate::analysis::luck::Toss;
use crate::ansi::{Abilities, Colours};
use crate::map::{Style, generate};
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
        viewer.keys("g60\n").lacks("it feels");
        let view = viewer.stage().viewport.view();
        viewer.keys("w").shows("it feels land 9-13 px up");
        let now = viewer.stage().viewport.view();
        assert_eq!(now.zoom, view.zoom);
        assert!(now.area().contains(viewer.stage().subject().unwrap().at()));
        assert!(now.area().contains(Point::new(300, 191)), "the deciding pixel is in view");
        viewer.keys(":close-up\n").lacks("it feels");
        assert!(viewer.stage().viewport.shows_probes());
    }
}

#[test]
fn in_a_small_window_it_waits_to_be_asked_for() {
    let mut viewer = Headless::new(sheep_and_wall(), 80, 24);
    viewer.keys(":new\n").lacks("close-up").keys(":close-up\n").shows("it feels");
    Headless::new(sheep_and_wall(), 120, 30).keys(":new\n").shows("it feels");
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
fn an_inset_pays_for_its_moves() {
    let terrain = generate(Style::Cavern, 3, 1920, 696).unwrap();
    let at = footing::nearest(&terrain, Point::new(300, 500)).unwrap();
    let action = Action::Release(Release::new(Kind::Sheep, at, Facing::Right));
    let mut replay = Replay::new(MapSource::Packed("cavern".into()), terrain, 0);
    replay.inputs.push(Input { frame: 0, action });
    replay.seed = (0..).find(|&seed| Run::watch(&replay, seed, |_, _| {}).frame() == 1000).unwrap();
    let bytes = |keys: &str| -> usize {
        let mut viewer =
            Headless::new(replay.clone(), 80, 24).on_terminal(Abilities::of(Colours::True));
        viewer.keys(keys).keys(" ").paint();
        (0..990).map(|_| viewer.wait(20).paint().len()).sum()
    };
    let (with, without) = (bytes(":close-up\n"), bytes(""));
    assert!(2 * with <= 3 * without, "{with}, {without}");
}

#[test]
fn a_puzzle_measures_its_gaps_and_shows_the_probes_without_zooming() {
    let mut viewer = watch("learn-06-gaps");
    viewer.when_idle().shows("↓").shows("19 px").lacks("close-up");
    viewer.keys(":close-up\n").shows("close-up: further on");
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

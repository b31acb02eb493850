//! The claims about slopes, and the manual's table of the steepest that each animal gets up.

use super::ground_claims::is_stopped;
use super::scene::{HOPPERS, Scene, each, is_hop};
use crate::sim::{EventKind, Facing, HopCause, Kind, State};

const FOOT: i32 = 200;
const RISE_PX: i32 = 150;

#[derive(Clone, Copy)]
enum Slope {
    Solid,
    /// One pixel thick, measured vertically, and without holes.
    Strip,
    /// Solid, under a roof that keeps walk mode on.
    Tunnel,
}

/// The slope is `halves / 2`, and goes on well past the rise that counts.
fn hill(scene: &Scene, slope: Slope, halves: i32) -> Scene {
    let top = |along: i32| ((along - FOOT + 1) * halves / 2).clamp(0, RISE_PX + 100);
    (0..700).fold(scene.clone(), |scene, along| match slope {
        Slope::Solid => scene.land(along..=along, 0..=top(along)),
        Slope::Strip => scene.land(along..=along, top(along).min(top(along - 1) + 1)..=top(along)),
        Slope::Tunnel => {
            scene.land(along..=along, 0..=top(along)).land(along..=along, top(along + 7) + 12..=400)
        }
    })
}

fn climbs(hill: &Scene, start: i32, seed: u64) -> Option<super::scene::Trial> {
    let mut trial = hill.release(start, seed);
    trial.until(|trial| trial.height() >= RISE_PX && trial.animal().state == State::Walking);
    trial.world.animal(0).is_some().then_some(trial)
}

#[test]
fn claim_19_a_cow_climbs_a_slope_of_1_and_explodes_at_the_foot_of_a_slope_of_3() {
    for scene in each([Kind::Cow]) {
        assert!(climbs(&hill(&scene, Slope::Solid, 2), 180, 0).is_some());
        let mut trial = hill(&scene, Slope::Solid, 6).release(180, 0);
        let blast = trial.finish().events.last().unwrap().actor.unwrap().at;
        assert!(is_stopped(&trial) && blast.steps_to(scene.point(FOOT, 1)) <= 5, "{blast}");
    }
}

#[test]
fn claim_20_at_a_slope_of_1_they_hop_up_solid_land_and_walk_up_a_strip_or_a_tunnel() {
    for scene in each(HOPPERS) {
        let hops = |slope, start| climbs(&hill(&scene, slope, 2), start, 1).unwrap().count(is_hop);
        assert!(hops(Slope::Solid, 100) >= 3);
        assert_eq!(hops(Slope::Tunnel, 100), 0);

        let mut on_strip =
            hill(&scene, Slope::Strip, 2).drop(FOOT + 10, 15, crate::sim::Vector::ZERO, 1);
        on_strip.until(|trial| trial.height() >= RISE_PX);
        let slope_hops =
            on_strip.count(|what| matches!(what, EventKind::Hop { cause: HopCause::Slope, .. }));
        assert_eq!(
            (slope_hops > 0, on_strip.count(is_hop), on_strip.height() >= RISE_PX),
            (scene.kind == Kind::Skunk, slope_hops, true)
        );
    }
}

#[test]
fn the_manuals_slope_table_is_what_the_simulation_gives() {
    const TRIES: u64 = 40;
    let steepest = |kind: Kind, slope: Slope| {
        let gets_up = |&halves: &i32| {
            let hill = hill(&Scene::new(kind, Facing::Right), slope, halves);
            4 * (0..TRIES)
                .filter(|&seed| climbs(&hill, FOOT - 10 - seed as i32 % 10, seed).is_some())
                .count() as u64
                >= 3 * TRIES
        };
        let halves = (1..=20).rfind(gets_up).unwrap_or(0);
        format!("{}{}", halves / 2, if halves % 2 == 1 { ".5" } else { "" })
    };
    let rows = Kind::ALL.map(|kind| {
        format!(
            "| {} | {} |\n",
            kind.name(),
            [Slope::Solid, Slope::Strip, Slope::Tunnel]
                .map(|slope| steepest(kind, slope))
                .join(" | ")
        )
    });
    assert!(
        include_str!("../../../docs/rules.md").replace('\r', "").contains(&rows.concat()),
        "docs/rules.md should have:\n{}",
        rows.concat()
    );
}

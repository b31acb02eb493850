//! The claims of docs/rules.md, and properties of the rules. Also what other modules' tests share.

mod air_claims;
mod effects;
mod ground_claims;
mod hazards;
mod me;
mod probe_claims;
mod properties;
mod revised;
mod scene;
mod slopes;
mod throws;
mod what_ifs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use scene::GROUND;

use super::{
    Action, Border, Facing, Fixed, Input, Kind, MineFuse, Point, Rect, Release, Rules, Scheme,
    Stroke, Terrain, Vector, Worm,
};

/// The same cases on every run and every machine.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

fn any_point() -> impl Strategy<Value = Point> {
    (-5..305, 0..150).prop_map(|(x, y)| Point::new(x, y))
}

/// 300 by 200 pixels: a floor, with slabs, specks and holes.
pub fn any_terrain() -> impl Strategy<Value = Terrain> {
    let slab = (any_point(), 0..60, 0..40, prop::bool::weighted(0.75));
    (
        prop::collection::vec(slab, 0..14),
        prop::collection::vec(any_point(), 0..20),
        prop::sample::select(&Border::ALL[..]),
    )
        .prop_map(|(slabs, specks, border)| {
            let mut terrain = Terrain::new(300, 200).unwrap();
            terrain.border = border;
            terrain.fill(Rect { top: 150, ..terrain.bounds() }, true);
            for (at, width, height, land) in slabs {
                terrain.fill(
                    Rect::around(at.moved(0, 30), 0)
                        .union(Rect::around(at.moved(width, 30 + height), 0)),
                    land,
                );
            }
            specks.into_iter().for_each(|at| _ = terrain.fill(Rect::around(at, 0), true));
            terrain
        })
}

pub fn any_input() -> impl Strategy<Value = Input> {
    let speed = || (-400_000_i64..400_000).prop_map(Fixed);
    let velocity = prop_oneof![3 => Just(Vector::ZERO), 1 => (speed(), speed()).prop_map(|(x, y)| Vector { x, y })];
    let release =
        (prop::sample::select(&Kind::ALL[..]), any_point(), any::<bool>(), 1..=5_u8, velocity)
            .prop_map(|(kind, at, left, herd, velocity)| {
                let facing = if left { Facing::Left } else { Facing::Right };
                Action::Release(Release {
                    kind,
                    at,
                    facing,
                    herd: herd.min(kind.largest_herd()),
                    velocity,
                    by: None,
                })
            });
    let paint = (any::<bool>(), 1..12_u8, prop::collection::vec(any_point(), 1..3))
        .prop_map(|(land, size_px, path)| Action::Paint(Stroke { land, size_px, path }));
    (0..400_u32, prop_oneof![4 => release, 4 => Just(Action::Space), 1 => paint])
        .prop_map(|(frame, action)| Input { frame, action })
}

pub fn any_inputs() -> impl Strategy<Value = Vec<Input>> {
    prop::collection::vec(any_input(), 1..12).prop_map(|mut inputs| {
        inputs.sort_by_key(|input| input.frame);
        inputs
    })
}

pub fn any_rules() -> impl Strategy<Value = Rules> {
    prop::sample::select(&Rules::EVERY[..])
}

pub fn any_worms() -> impl Strategy<Value = Vec<Worm>> {
    prop::collection::vec((any_point(), 1..150_u32).prop_map(|(at, hp)| Worm::new(at, hp)), 0..4)
}

/// Up to four places for mines or drums, half of them on the floor.
pub fn any_places() -> impl Strategy<Value = Vec<Point>> {
    let on_the_floor = any_point().prop_map(|at| Point { y: 149, ..at });
    prop::collection::vec(prop_oneof![any_point(), on_the_floor], 0..5)
}

pub fn any_scheme() -> impl Strategy<Value = Scheme> {
    let land = (
        prop::option::weighted(0.3, 140..230),
        prop::option::of(prop::sample::select(&Border::ALL[..])),
        any::<bool>(),
    );
    let friction = prop_oneof![Just(96), Just(Scheme::MAX_FRICTION), 0..Scheme::MAX_FRICTION];
    let fuse = prop_oneof![Just(MineFuse::Random), (0..4_u8).prop_map(MineFuse::Seconds)];
    (land, friction, any::<u8>(), fuse, 0..6_u8).prop_map(
        |((water, border, hard_land), friction, fall_damage, mine_fuse, retreat_seconds)| Scheme {
            water,
            border,
            hard_land,
            friction,
            fall_damage,
            mine_fuse,
            retreat_seconds,
            ..Scheme::NORMAL
        },
    )
}

/// `inputs`, with each release made by one of that many `worms`, in turn, or by none.
pub fn made_by(mut inputs: Vec<Input>, worms: usize) -> Vec<Input> {
    for (number, input) in inputs.iter_mut().enumerate() {
        if let Action::Release(release) = &mut input.action {
            let by = number % (worms + 1);
            release.by = (by < worms).then_some(by as u16);
            // A worm makes only a release on the ground.
            if release.by.is_some() {
                release.at.y = 149;
            }
        }
    }
    inputs
}

/// `bytes` with a few of them overwritten, dropped or repeated, and perhaps cut short.
pub fn damage(bytes: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    // Headers are short, and are where most of the decisions are.
    let place = prop_oneof![0..bytes.len(), 0..bytes.len().min(80)];
    let value =
        prop_oneof![any::<u8>(), prop::sample::select(&b"\0\xFF\x7F\x80\"\\()[],:-9/*r#\n"[..])];
    (prop::collection::vec((place, 0..4, value), 0..5), prop::option::weighted(0.3, 0..bytes.len()))
        .prop_map(move |(edits, cut)| {
            let mut bytes = bytes.clone();
            for (place, how, value) in edits {
                let place = place.min(bytes.len() - 1);
                match how {
                    0 => _ = bytes.remove(place),
                    1 => bytes.insert(place, value),
                    _ => bytes[place] = value,
                }
            }
            bytes.truncate(cut.unwrap_or(usize::MAX));
            bytes
        })
}

//! What a blast does to a worm: damage, the throw, slides, falls and drowning.

use super::scene::{Scene, Trial, is_blast};
use crate::sim::{
    Action, BlastCause, Border, EventKind, Facing, Fixed, Kind, Motion, Point, Rect, Refusal,
    Release, Rules, Scheme, Side, Stroke, Terrain, Vector, World, Worm,
};

/// Flat ground under today's physics, facing each way.
pub fn both_ways(kind: Kind) -> [Scene; 2] {
    [Facing::Right, Facing::Left]
        .map(|way| Scene { rules: Rules::Article, ..Scene::new(kind, way) })
}

/// A sheep goes off at once at `sheep`, on 3,000 px of hard land whose top row is 600.
fn blast_on_a_plain(sheep: Point, worm: Point, mass_percent: u8) -> (World, Vec<EventKind>) {
    let mut terrain = Terrain::new(3000, 700).unwrap();
    terrain.fill(Rect { top: 600, ..terrain.bounds() }, true);
    let scene = Scene {
        terrain,
        scheme: Scheme { hard_land: true, ..Scheme::NORMAL },
        worms: vec![Worm::new(worm, 100)],
        ..both_ways(Kind::Sheep)[0].clone()
    };
    let mut world = scene.world(0).with_mass_percent(mass_percent);
    let mut events = Vec::new();
    world.apply(&Action::Release(Release::new(Kind::Sheep, sheep, Facing::Right)), &mut events);
    world.apply(&Action::Space, &mut events);
    world.settle(&mut events);
    (world, events.into_iter().map(|event| event.what).collect())
}

fn fall_damage(trial: &Trial) -> u32 {
    let falls = trial.events.iter().filter(|it| matches!(it.what, EventKind::FallDamage { .. }));
    falls.filter_map(|event| event.harm()).map(|(_, hp)| hp).sum()
}

#[test]
fn a_sheep_on_a_worms_head_does_72_and_throws_it_straight_up() {
    let at = Point::new(500, 599);
    let (world, events) = blast_on_a_plain(at.moved(0, -16), at, 100);
    let velocity = Vector { x: Fixed::ZERO, y: -(Fixed::whole(72) / 5) };
    assert_eq!(
        events[2..],
        [
            EventKind::Damage { worm: 0, hp: 72 },
            EventKind::Thrown { worm: 0, at, velocity },
            EventKind::Rest { worm: 0, at, thrown_from: Some(at) },
        ],
        "its first landing is free"
    );
    assert_eq!(world.worms(), [Worm::new(at, 28)]);
}

#[test]
fn on_level_ground_the_damage_and_the_throw_fall_with_distance() {
    for (away, hp, slide) in [(0, 64, 0..=0), (30, 56, 690..=720), (100, 25, 140..=160)] {
        let at = Point::new(500 + away, 599);
        let (world, _) = blast_on_a_plain(Point::new(500, 599), at, 100);
        let worm = &world.worms()[0];
        assert_eq!((100 - worm.hp, worm.at().y), (hp, 599));
        assert!(slide.contains(&(worm.at().x - at.x)), "from {away}: {}", worm.at().x - at.x);
    }
}

#[test]
fn a_heavier_worm_takes_the_same_damage_and_goes_less_far() {
    let [light, heavy] = [100, 150].map(|mass| {
        blast_on_a_plain(Point::new(500, 599), Point::new(530, 599), mass).0.worms()[0].clone()
    });
    assert_eq!(light.hp, heavy.hp);
    assert!((800..light.at().x - 250).contains(&heavy.at().x), "{heavy:?}");
}

#[test]
fn a_fall_hurts_from_about_135_px_as_the_scheme_scales_it() {
    let hp_lost = |drop_px: i32, fall_damage_setting: u8| {
        let mut scene = both_ways(Kind::Sheep)[0].worm(100, 1 + drop_px);
        scene.scheme.fall_damage = fall_damage_setting;
        let mut trial = scene.idle();
        let worm = trial.finish().world.worms()[0].clone();
        assert_eq!((worm.at(), 100 - worm.hp), (scene.point(100, 1), fall_damage(&trial)));
        100 - worm.hp
    };
    assert_eq!([130, 140, 200, 420].map(|px| hp_lost(px, 50)), [0, 1, 6, 18]);
    assert_eq!([0, 25, 100].map(|setting| hp_lost(420, setting)), [0, 9, 36]);
}

#[test]
fn the_first_landing_is_free_unless_a_wall_came_before_it() {
    for mut scene in both_ways(Kind::Sheep) {
        scene.scheme.hard_land = true;
        // From its head, a sheep throws it over 400 px up, and to one side.
        let hp_lost = |scene: &Scene| {
            fall_damage(scene.worm(101, 1).drop(100, 17, Vector::ZERO, 0).space().finish())
        };
        assert_eq!([hp_lost(&scene), hp_lost(&scene.land(340..=350, 1..=399))], [0, 17]);
    }
}

#[test]
fn a_sliding_worm_climbs_one_pixel_and_bounces_off_two() {
    for mut scene in both_ways(Kind::Sheep) {
        scene.scheme.hard_land = true;
        let end = |step_px| {
            // The roof takes the rise out of the throw.
            let scene = scene.land(0..=230, 17..=20).land(260..=700, 1..=step_px).worm(200, 1);
            let mut trial = scene.release(140, 0);
            scene.along(trial.space().finish().world.worms()[0].at().x)
        };
        assert!(end(1) > 300 && end(2) < 240, "{} {}", end(1), end(2));
    }
}

#[test]
fn a_worm_with_no_hp_left_is_thrown_as_far_and_drowns() {
    for scene in both_ways(Kind::Sheep) {
        let drowning = |hp| {
            let mut scene = scene.air(340..=700, -199..=0).worm(330, 1);
            scene.worms[0].hp = hp;
            let mut trial = scene.release(300, 0);
            trial.space().finish().events.last().map(|event| (event.frame, event.what)).unwrap()
        };
        let (_, EventKind::WormDrowns { at, thrown_from, .. }) = drowning(100) else { panic!() };
        assert!(thrown_from == Some(scene.point(330, 1)) && scene.along(at.x) > 900);
        assert_eq!([0, 10].map(drowning), [drowning(100); 2]);
    }
}

#[test]
fn hard_land_takes_no_crater_stops_a_mole_and_yields_to_the_pencil() {
    for mut scene in both_ways(Kind::Mole) {
        scene.scheme.hard_land = true;
        let mut trial = scene.release(100, 0);
        let blast = trial.space().first(is_blast).unwrap();
        assert_eq!(blast.what, EventKind::Explode { cause: BlastCause::Wall, tambourine: None });
        assert_eq!(trial.world.terrain().hash(), scene.terrain.hash());
        let path = vec![scene.point(50, 0)];
        trial.apply(&Action::Paint(Stroke { land: false, size_px: 1, path }));
        assert_eq!(trial.world.terrain().solid_pixels(), scene.terrain.solid_pixels() - 1);
    }
}

#[test]
fn a_border_is_8_px_deep_on_four_sides_or_in_a_cavern_at_the_top() {
    let air = Terrain::new(100, 100).unwrap();
    let inside = |border, rules| {
        let terrain = air.in_play(rules, &Scheme { border: Some(border), ..Scheme::NORMAL });
        assert_eq!(terrain.solid_pixels(), 0);
        let all = Rect::around(Point::new(50, 50), 60);
        Rect::enclosing(all.points().filter(|&point| !terrain.is_land(point))).unwrap()
    };
    assert_eq!(inside(Border::Walls, Rules::Article), air.bounds().grown(-8));
    assert_eq!(
        inside(Border::Cavern, Rules::Article),
        Rect { top: 8, bottom: 110, ..air.bounds() }
    );
    for border in [Border::Walls, Border::Cavern] {
        assert_eq!(inside(border, Rules::OldArticle), Rect { bottom: 110, ..air.bounds() });
    }
}

#[test]
fn the_pencil_buries_no_worm() {
    let scene = both_ways(Kind::Sheep)[0].worm(100, 1);
    let mut trial = scene.idle();
    trial.apply(&Action::Paint(Stroke { land: true, size_px: 1, path: vec![scene.point(100, 9)] }));
    assert_eq!(trial.events[0].what, EventKind::Ignored(Refusal::WouldBuryWorm));
}

/// Worm 0 comes from afar to release the animal at 300.
fn released_by_a_worm(scene: &Scene) -> Trial {
    let mut scene = scene.clone();
    scene.worms.insert(0, Worm::new(scene.point(650, 1), 100));
    let release = Release::new(scene.kind, scene.point(300, 1), scene.facing);
    scene.start(Release { by: Some(0), ..release }, 0)
}

#[test]
fn the_worm_that_releases_walks_away_until_its_time_ends_or_something_bars_it() {
    for scene in both_ways(Kind::OldWoman) {
        let end = |scene: &Scene| {
            let mut trial = released_by_a_worm(scene);
            assert_eq!(trial.world.worms()[0].at(), scene.point(300, 1));
            let worm = &trial.ticks(160).world.worms()[0];
            assert_eq!(worm.motion(), Motion::Resting);
            scene.along(worm.at().x)
        };
        let with = |change: fn(&mut Scene)| {
            let mut scene = scene.clone();
            change(&mut scene);
            end(&scene)
        };
        assert_eq!(end(&scene), 300 - 81);
        assert_eq!(with(|scene| scene.scheme.retreat_seconds = 1), 300 - 27);
        assert_eq!(with(|scene| scene.scheme.retreat_seconds = 0), 300);
        assert_eq!([8, 9].map(|px| end(&scene.land(0..=260, 1..=px))), [219, 265]);
        assert_eq!([8, 9].map(|px| end(&scene.air(0..=260, 1 - px..=0))), [219, 257]);
        assert_eq!(end(&scene.worm(250, 1)), 259);
        assert_eq!(end(&scene.drum(250, 1)), 265);
        assert_eq!(end(&scene.mine(200, 1)), 245);
    }
}

#[test]
fn a_herd_leaves_its_own_worm_alone_and_sides_change_no_frame() {
    for scene in both_ways(Kind::Cow) {
        let end = |side| {
            let mut scene = scene.worm(300, 1).worm(600, 1);
            scene.worms[1].side = side;
            let cows = Release::new(Kind::Cow, scene.point(300, 1), scene.facing);
            let mut trial = scene.start(Release { herd: 2, by: Some(0), ..cows }, 0);
            let world = &trial.finish().world;
            assert!(world.worms()[0].hp == 100 && world.worms()[1].hp < 50);
            world.hash()
        };
        assert_eq!(Side::ALL.map(end), [end(Side::Enemy); 3]);
    }
}

//! The worm that takes the shots, under the older physics.

use crate::sim::{
    Action, Facing, Fixed, Kind, Point, Rect, Release, Rules, Side, Terrain, Vector, World, Worm,
};

const HOME: Point = Point::new(50, 199);

/// A plain whose top is at 200, with a slope from 300 on and a low roof from 200 to 230.
fn world(rules: Rules) -> World {
    let mut terrain = Terrain::new(600, 300).unwrap();
    terrain.fill(Rect { top: 200, ..terrain.bounds() }, true);
    terrain.fill(Rect { left: 200, right: 230, top: 190, bottom: 191 }, true);
    for x in 300..400 {
        terrain.fill(Rect { left: x, right: x, top: 499 - x, bottom: 199 }, true);
    }
    let mut me = Worm::new(HOME, 100);
    me.side = Side::Me;
    World::new(terrain, 0, rules, &[me, Worm::new(Point::new(100, 199), 100)])
}

fn after(release: Release, rules: Rules) -> World {
    let mut world = world(rules);
    world.apply(&Action::Release(release), &mut Vec::new());
    world
}

fn sheep(x: i32, y: i32) -> Release {
    Release::new(Kind::Sheep, Point::new(x, y), Facing::Right)
}

#[test]
fn a_release_on_the_ground_moves_me_if_a_worm_fits_there() {
    let me = |release| after(release, Rules::OldArticle).me().unwrap().at();
    assert_eq!(me(sheep(150, 199)), Point::new(150, 199));
    assert_eq!(me(sheep(350, 145)), Point::new(350, 144), "on the slope");
    assert_eq!(me(sheep(150, 180)), HOME, "in the air");
    assert_eq!(me(sheep(215, 199)), HOME, "under the roof");
    assert_eq!(me(sheep(150, 250)), HOME, "in land");
    let velocity = Vector { x: Fixed::ONE, y: Fixed::ZERO };
    assert_eq!(me(Release { velocity, ..sheep(150, 199) }), HOME, "from a rope");
}

#[test]
fn me_is_hurt_where_it_has_moved_to() {
    let mut world = after(sheep(550, 199), Rules::OldArticle);
    world.apply(&Action::Space, &mut Vec::new());
    assert_eq!(world.worms()[0].hp, 34);
}

#[test]
fn a_herd_leaves_me_unharmed_and_explodes_on_the_next_worm() {
    for rules in Rules::OLDER {
        let cows =
            Release { herd: 2, ..Release::new(Kind::Cow, Point::new(280, 199), Facing::Left) };
        let mut world = after(cows, rules);
        while !world.is_still() {
            world.tick(&mut Vec::new());
        }
        assert_eq!(world.worms()[0].hp, 100);
        assert!(world.worms()[1].hp < 50);
    }
}

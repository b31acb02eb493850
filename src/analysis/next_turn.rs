//! A new shot that starts where another has left things, and who takes it.

use super::play_to_rest;
use super::words::Names;
use crate::job::Progress;
use crate::replay::{MapSource, Replay, Run};
use crate::sim::{Action, Arsenal, Hazard, Side, World, Worm, mix};
use crate::timeline::Timeline;

/// A replay with no inputs, and the land, worms, mines and drums of `world`, which is a frame of
/// `replay`. The dead are left out, and a friend takes the place of a dead `Me`.
pub fn after(replay: &Replay, world: &World) -> Replay {
    let terrain = replay.terrain.with_land_of(world.terrain());
    let has_changed = terrain.hash() != replay.terrain.hash();
    let map = if has_changed { MapSource::Packed(replay.map.name()) } else { replay.map.clone() };
    let place = |(_, hazard): (usize, &Hazard)| hazard.at();
    Replay {
        title: next_title(replay),
        colours: replay.colours.clone(),
        rules: replay.rules.upgraded(),
        scheme: replay.scheme,
        worms: survivors(world.worms()),
        mines: world.mines().map(place).collect(),
        drums: world.drums().map(place).collect(),
        // With the old seed, each turn's first animal would have the same luck.
        ..Replay::new(map, terrain, mix(replay.seed.wrapping_add(1)) % 1_000_000)
    }
}

/// `world`, which is a frame of `timeline`, once the shot that is under way has come to rest.
pub fn end_of_shot(timeline: &Timeline, world: &World, progress: &Progress) -> World {
    let inputs = timeline.inputs();
    let later = inputs.range(timeline.inputs_up_to(world.frame())..inputs.len());
    let own = later.take_while(|input| !matches!(input.action, Action::Release(_)));
    let own = own.filter(|_| !world.is_still()).cloned().collect();
    let run = Run::resume(world.clone(), &own, &mut Vec::new());
    play_to_rest(run, &own, progress, |now, _| !now.is_still())
}

/// Whether `worm` is there in the next turn. One whose hp is unknown is, unless it has drowned.
pub fn survives(worm: &Worm) -> bool {
    !worm.is_killed() && !worm.drowned
}

fn survivors(worms: &[Worm]) -> Vec<Worm> {
    let mut left = Vec::new();
    for (index, worm) in worms.iter().enumerate().filter(|(_, worm)| survives(worm)) {
        let hp = if worm.hp_is_unknown { Worm::DEFAULT_HP } else { worm.hp };
        let mut fresh = Worm::new(worm.at(), hp);
        fresh.side = worm.side;
        fresh.poisoned = worm.poisoned;
        fresh.hp_is_unknown = worm.hp_is_unknown;
        // A worm with no name is called after its index, which may now change.
        fresh.name = match (&worm.name, worm.side) {
            (None, Side::Enemy | Side::Friend) => Some(Names::of(worms).worm(index).into()),
            (name, _) => name.clone(),
        };
        left.push(fresh);
    }
    choose_me(&mut left);
    left
}

/// "island, turn 2", and then "island, turn 3".
fn next_title(replay: &Replay) -> String {
    const JOINT: &str = ", turn ";
    let title = if replay.title.is_empty() { replay.map.name() } else { replay.title.clone() };
    let counted = title.rsplit_once(JOINT);
    let counted = counted.and_then(|(start, turn)| Some((start, turn.parse::<u16>().ok()?)));
    let (start, turn) = counted.unwrap_or((&title, 1));
    format!("{start}{JOINT}{}", u32::from(turn) + 1)
}

/// Whether an enemy that becomes `Me` brings its team. Until there has been a `Me`, the worms are
/// still being given their sides.
pub fn are_sides_settled(worms: &[Worm]) -> bool {
    Worm::index_of_me(worms).is_some()
}

/// Makes enemies of the player's worms, and the player's of the enemies, with the first as `Me`.
pub fn swap_sides(worms: &mut [Worm]) {
    for worm in worms.iter_mut() {
        worm.side = if worm.side.is_own() { Side::Enemy } else { Side::Friend };
    }
    choose_me(worms);
}

/// Moves `Me` to the end of the list, so that a team's worms take their turns in order.
pub fn send_me_to_the_back(worms: &mut [Worm]) {
    if let Some(me) = Worm::index_of_me(worms) {
        worms[me..].rotate_left(1);
    }
}

/// Makes the worm at `index` `Me`, and the old `Me` a friend.
pub fn make_me(worms: &mut [Worm], index: usize) {
    for worm in worms.iter_mut().filter(|worm| worm.side == Side::Me) {
        worm.side = Side::Friend;
    }
    worms[index].side = Side::Me;
}

/// Gives the turn to the other team. Which animals that team has isn't known, so it gets them all.
pub fn hand_over(replay: &mut Replay) {
    swap_sides(&mut replay.worms);
    replay.scheme.animals = Arsenal::ALL;
}

/// Makes the first friend `Me`, if nobody is.
fn choose_me(worms: &mut [Worm]) {
    if Worm::index_of_me(worms).is_none()
        && let Some(friend) = worms.iter_mut().find(|worm| worm.side == Side::Friend)
    {
        friend.side = Side::Me;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::Map;
    use crate::sim::{Facing, Input, Kind, Point, Release};

    /// A sheep blows up beside a weak worm and a drum, far from the others and from a mine.
    fn first_turn() -> Replay {
        let terrain = Map::bundled("flat").unwrap().terrain;
        let mut replay = Replay::new(MapSource::Bundled("flat".into()), terrain, 7);
        let worm = |x, hp, side| {
            let mut worm = Worm::new(Point::new(x, 599), hp);
            worm.side = side;
            worm
        };
        replay.worms =
            vec![worm(2000, 5, Side::Me), worm(300, 80, Side::Enemy), worm(500, 70, Side::Friend)];
        replay.mines = vec![Point::new(100, 599)];
        replay.drums = vec![Point::new(2040, 599), Point::new(700, 599)];
        let sheep = Release::new(Kind::Sheep, Point::new(1980, 599), Facing::Left);
        let inputs =
            [Action::Release(sheep), Action::Space].map(|action| Input { frame: 0, action });
        replay.inputs = Vec::from(inputs).into();
        replay
    }

    fn next_of(replay: &Replay) -> Replay {
        after(replay, &Run::watch(replay, replay.seed, |_, _| {}))
    }

    fn cast(replay: &Replay) -> Vec<(String, Side, u32)> {
        let names = Names::of(&replay.worms);
        let facts = |(index, worm): (usize, &Worm)| (names.worm(index), worm.side, worm.hp);
        replay.worms.iter().enumerate().map(facts).collect()
    }

    #[test]
    fn the_next_turn_has_what_is_left_and_is_at_rest() {
        let first = first_turn();
        let next = next_of(&first);
        assert_eq!(
            cast(&next),
            [("Bertie".into(), Side::Enemy, 80), ("Clover".into(), Side::Me, 70)]
        );
        assert_eq!((&next.mines, &next.drums[..]), (&first.mines, &first.drums[1..]));
        assert!(next.terrain.solid_pixels() < first.terrain.solid_pixels());
        assert_eq!(next.map, MapSource::Packed("flat".into()));
        assert!(next.inputs.is_empty() && next.world(0).is_still());
        assert_eq!((next.rules, next.title.as_str()), (first.rules, "flat, turn 2"));
        assert_eq!(next_of(&next).title, "flat, turn 3");
    }

    #[test]
    fn a_worm_of_unknown_hp_outlives_any_blast() {
        let mut first = first_turn();
        first.worms[0].hp_is_unknown = true;
        let next = next_of(&first);
        assert_eq!((next.worms.len(), next.me()), (3, Some(0)));
        assert!(next.worms[0].hp_is_unknown && next.worms[0].is_alive());
    }

    #[test]
    fn the_other_team_gets_the_turn_whole() {
        let mut replay = first_turn();
        replay.scheme.animals = [Kind::Mole].into_iter().collect();
        hand_over(&mut replay);
        let sides: Vec<_> = replay.worms.iter().map(|worm| worm.side).collect();
        assert_eq!(sides, [Side::Enemy, Side::Me, Side::Enemy]);
        assert_eq!(replay.scheme.animals, Arsenal::ALL);
    }
}

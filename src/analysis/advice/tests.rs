//! The words are the advice, so a player here is given only the words.

use super::*;
use crate::analysis::Score;
use crate::analysis::footing;
use crate::analysis::shot::tests::{cliff, last, plain, release, worm};
use crate::map::Map;
use crate::replay::tests::bundled;
use crate::replay::{MapSource, Replay};
use crate::sim::{
    Action, Animal, EventKind, Facing, Fixed, Kind, Luck, Point, Rect, Release, Side, SpaceEffect,
    State, Worm,
};

fn advice_on(shot: &Shot, seeds: u64) -> Advice {
    let progress = Progress::default();
    Adviser::new(shot.before(), Rule::SLIP_FRAMES, &progress).advise(shot, Effort::FULL, seeds)
}

/// The number that comes just before `marker`, as in "3rd hop" or "2.4 s".
fn number_before(words: &str, marker: &str) -> Option<f64> {
    let word = words[..words.find(marker)?].rsplit(' ').next()?;
    word.trim_end_matches(char::is_alphabetic).parse().ok()
}

/// Someone who reads one clause of the advice, and watches for its moment.
struct Player<'a> {
    clause: &'a str,
    worm: Option<Point>,
    previous: Option<Animal>,
    hops: f64,
    chances: f64,
    reversible_frames: u32,
}

impl Player<'_> {
    fn sees_the_moment(&mut self, world: &World, has_hopped: bool) -> bool {
        let now = world.animals()[0].clone();
        let hops_before = self.hops;
        self.hops += f64::from(has_hopped);
        let reverses = now.space_effect().is_some_and(SpaceEffect::reverses);
        self.reversible_frames = if reverses { self.reversible_frames + 1 } else { 0 };
        self.chances += f64::from(self.reversible_frames == 3);
        let Some(before) = self.previous.replace(now.clone()) else { return false };
        let number = |marker| number_before(self.clause, marker);
        let says = |words| self.clause.contains(words);
        let width_px = 9.0 * number(" worm-width").unwrap_or(0.0);
        if let Some(seconds) = number(" s after the release") {
            f64::from(world.frame() - now.released_at) == (50.0 * seconds).round()
        } else if says(" chance") {
            number(" chance") == Some(self.chances)
        } else if says("the top of") {
            let rises = |animal: &Animal| animal.velocity.y < Fixed::ZERO;
            number(" hop") == Some(hops_before) && rises(&before) && !rises(&now)
        } else if says("as it lands") {
            let flies = |animal: &Animal| animal.state == State::Flying;
            number(" hop") == Some(hops_before) && flies(&before) && !flies(&now)
        } else if number(" hop on").is_some_and(|hops| self.hops < hops) {
            false
        } else if let Some(worm) = self.worm.filter(|_| says("move away from")) {
            let away =
                |it: &Animal| f64::from(it.at().x - worm.x).hypot((it.at().y - worm.y).into());
            away(&before) <= width_px && away(&now) > away(&before)
        } else if let Some(worm) = self.worm.filter(|_| says("as it passes")) {
            let x = worm.x + width_px as i32 * if says("left of") { -1 } else { 1 };
            let height_px = if says("same height") { 27 } else { 108 };
            (before.at().x - x) * (now.at().x - x) <= 0
                && before.at().x != x
                && (now.at().y - worm.y).abs() <= height_px
        } else {
            panic!("no player understands `{}`", self.clause)
        }
    }
}

/// The frame at which `clause` says to press, when `presses` have been made before it.
fn moment(clause: &str, world: &World, release: Release, presses: &[u32]) -> Option<u32> {
    let named = |it: &&Worm| clause.contains(it.name.as_deref().unwrap());
    let worm = world.worms().iter().find(named).map(Worm::at);
    let mut player =
        Player { clause, worm, previous: None, hops: 0.0, chances: 0.0, reversible_frames: 0 };
    let mut world = world.clone();
    let mut events = Vec::new();
    world.apply(&Action::Release(release), &mut events);
    while let Some(animal) = world.animals().first() {
        let can_detonate = animal.space_effect() == Some(SpaceEffect::Detonate);
        let has_come = if clause.contains("away from our worms") {
            let mut ours = world.worms().iter().filter(|it| it.side.is_own() && it.is_alive());
            let is_clear = ours.all(|it| it.at().steps_to(animal.at()) > 180);
            animal.fuse_frames <= 150 && is_clear
        } else {
            let has_hopped = events.iter().any(|it| matches!(it.what, EventKind::Hop { .. }));
            player.sees_the_moment(&world, has_hopped)
        };
        if has_come && can_detonate == clause.contains("detonate") {
            return Some(world.frame());
        }
        if presses.contains(&world.frame()) {
            world.apply(&Action::Space, &mut events);
        }
        events.clear();
        world.tick(&mut events);
    }
    None
}

/// Follows `words` by plain runs. A press is up to 3 frames off, or a fifth of a second if counted.
fn follow(words: &str, world: &World, release: Release, hand: &mut Luck) -> Score {
    let mut presses = Vec::new();
    for step in words.split(", then ") {
        if step.starts_with("let ") || step.starts_with("leave ") {
            continue;
        }
        let slip = if step.contains(" s after") { 10 } else { 3 };
        let moments =
            step.split("; or else, ").filter_map(|it| moment(it, world, release, &presses));
        let frame =
            moments.min().map(|it| it.saturating_add_signed(hand.between(-slip, slip) as i32));
        presses.extend(frame);
    }
    let mut end = world.clone();
    end.apply(&Action::Release(release), &mut Vec::new());
    for frame in presses {
        while end.frame() < frame {
            end.tick(&mut Vec::new());
        }
        end.apply(&Action::Space, &mut Vec::new());
    }
    end.settle(&mut Vec::new());
    Score::between(world.worms(), end.worms())
}

/// Three enemies and a friend on the island, with a mine and a drum among them.
fn island(me_x: i32) -> World {
    let terrain = Map::bundled("island").unwrap().terrain;
    let at = |x| footing::land_worm(&terrain, Point::new(x, 0)).unwrap();
    let worms = vec![
        worm("Nobby", Side::Me, at(me_x), 100),
        worm("Boggy", Side::Enemy, at(me_x + 190), 100),
        worm("Spadge", Side::Enemy, at(me_x + 330), 60),
        worm("Clagnut", Side::Enemy, at(me_x + 520), 100),
        worm("Thumper", Side::Friend, at(me_x - 200), 100),
    ];
    let mines = vec![at(me_x + 420)];
    let drums = vec![at(me_x + 560)];
    let replay = Replay::new(MapSource::Bundled("island".into()), terrain, 0);
    Replay { worms, mines, drums, ..replay }.world(0)
}

/// The advice for `kind` from where `Me` stands, and what a player gets who follows its words under
/// as many other seeds.
fn promised_and_got(kind: Kind, me_x: i32, seeds: u64) -> (Advice, Results) {
    let world = island(me_x);
    let at = footing::at_feet_of(world.terrain(), world.me().unwrap().at());
    let release = world.by_me(Release::new(kind, at, Facing::Right));
    let advice = advice_on(&Shot::aimed(&world, release).unwrap(), seeds);
    let score =
        |seed| follow(&advice.words, &world.with_seed(seed), release, &mut Luck::new(seed, 99));
    let got = (1000..1000 + seeds).into_par_iter().map(score).map(Results::of).sum();
    (advice, got)
}

#[test]
fn whoever_follows_the_words_gets_four_fifths_of_the_promised_score() {
    for kind in Kind::ALL {
        let mut followed = 0;
        for me_x in [450, 700] {
            // With fewer seeds, chance alone costs a mole a fifth of its score.
            let (advice, got) = promised_and_got(kind, me_x, Advice::SEEDS);
            let promised = advice.results.mean_score();
            let got = got.mean_score();
            if promised >= 5.0 {
                assert!(got >= 0.8 * promised, "{kind:?}: {got} of {promised}: {}", advice.words);
                followed += 1;
            }
        }
        assert!(followed > 0, "no scene has advice for {kind:?}");
    }
}

#[test]
fn every_sort_of_cue_is_played_on_the_frame_that_its_words_give() {
    let world = island(700);
    let at = footing::at_feet_of(world.terrain(), world.me().unwrap().at());
    let progress = Progress::default();
    use cue::Cue::*;
    let lasts = [
        Time(23),
        HopTop(1),
        Landing(2),
        Closest { worm: 1, widths: 10, hops: 0 },
        Closest { worm: 1, widths: 10, hops: 1 },
        Passes { worm: 1, widths: -4, is_level: false, hops: 0 },
        Passes { worm: 1, widths: 0, is_level: false, hops: 1 },
        Passes { worm: 1, widths: -6, is_level: true, hops: 0 },
    ];
    let release = world.by_me(Release::new(Kind::Sheep, at, Facing::Right));
    for last in lasts {
        let rule = Rule { last: Some(last), ..Rule::default() };
        let words = rule.words(Kind::Sheep, Names::of(world.worms()));
        let mut pressed = 0;
        for seed in 0..12 {
            let world = world.with_seed(seed);
            let presses = rule.presses(&Shot::aimed(&world, release).unwrap(), 0, seed, &progress);
            assert_eq!(presses.first().copied(), moment(&words, &world, release, &[]), "{words}");
            pressed += presses.len();
        }
        assert!(pressed > 0, "{words}");
    }
}

#[test]
fn slips_start_on_time_and_cover_their_range_evenly() {
    let slip = |seed| rule::Slip { frames: 2, seed }.at(cue::Cue::Landing(1), Kind::Sheep, false);
    assert_eq!(slip(0), 0);
    for late in -2..=2 {
        assert!((19..=21).contains(&(0..100).filter(|&seed| slip(seed) == late).count()));
    }
}

#[test]
fn advice_is_the_same_on_any_number_of_threads() {
    let shot = last(&bundled("skunk-reversal"));
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| advice_on(&shot, 20))
    };
    assert_eq!(on(1), on(5));
    assert!(shot.reversal_share(20, &Progress::default()) > 0.5);
}

#[test]
fn a_watcher_finds_the_backward_leap() {
    let advice = advice_on(&last(&bundled("only-way")), 30);
    assert!(advice.words.starts_with("leap backward") && advice.results.hit() > 0.8, "{advice:?}");
}

#[test]
fn on_a_cliff_the_advice_is_to_knock_the_worm_in() {
    let advice = advice_on(&last(&cliff(20)), 20);
    assert_eq!(advice.typical.words(), "drowns Boggy");
    assert_eq!((advice.results.mean_kills(), advice.doubt()), (1.0, None));
    let flight = &advice.course.worms[0];
    assert!(flight.end.drowned && flight.points.last().unwrap().x > 700);
}

#[test]
fn a_drowning_that_needs_a_light_worm_is_only_a_maybe() {
    let advice = advice_on(&last(&cliff(300)), 20);
    assert_eq!(advice.typical.words(), "may drown Boggy");
    assert!(advice.across_guesses.mean_score() < advice.results.mean_score() - 10.0);
    assert!(advice.doubt().is_some());
}

#[test]
fn a_rule_does_not_let_the_fuse_end_beside_a_friend() {
    let sally = release(0, Kind::SallyArmy, Point::new(100, 199), Facing::Right);
    let mut replay = plain(&[], vec![sally]);
    replay.worms = vec![worm("", Side::Friend, Point::new(570, 199), 100)];
    let shot = last(&replay);
    assert!(shot.outcome(&Progress::default()).unwrap().harm.score().hurts_own());
    let advice = advice_on(&shot, 10);
    assert!(!advice.helps() && advice.results.hurts_own() == 0.0, "{advice:?}");
    assert!(advice.rule.seconds().is_some(), "{}", advice.words);
}

#[test]
fn a_rule_does_not_knock_me_into_the_sea() {
    // `Me` can't retreat from the edge, and a sheep that is set off beside Boggy reaches it.
    let mut replay = cliff(400);
    replay.terrain.fill(Rect { right: 597, ..replay.terrain.bounds() }, false);
    replay.worms[0].hp = 30;
    replay.worms.push(worm("", Side::Me, Point::new(600, 199), 100));
    let world = replay.world(0);
    let release = world.by_me(Release::new(Kind::Sheep, Point::new(600, 199), Facing::Right));
    let shot = Shot::aimed(&world, release).unwrap();
    assert_eq!(shot.harm(&[45], &Progress::default()).score().own_hp, 100);
    let advice = advice_on(&shot, 20);
    assert!(advice.helps() && advice.results.mean_own_hp() < 10.0, "{advice:?}");
}

#[test]
fn only_never_and_always_are_shown_as_such() {
    assert_eq!(
        [0.0, 0.001, 0.824, 0.999, 1.0].map(how_often),
        ["never", "once in 100", "82 times in 100", "99 times in 100", "every time"]
    );
}

#[test]
fn the_typical_try_is_of_the_commonest_kind_and_not_the_one_in_the_middle() {
    let before = [Side::Enemy, Side::Friend].map(|side| worm("", side, Point::default(), 100));
    let play = |losses: [u32; 2]| {
        let mut after = before.clone();
        after[0].hp -= losses[0];
        after[1].hp -= losses[1];
        RuleTry { presses: Vec::new(), harm: Harm::between(&before, &after) }
    };
    let plays = [[10, 0], [20, 0], [30, 0], [69, 27], [100, 0], [100, 0], [100, 9]].map(play);
    assert_eq!(most_typical((0..).zip(&plays).collect()).0, 1);
}

#[test]
fn advice_that_seldom_works_says_so_before_its_result() {
    let mut advice = advice_on(&last(&bundled("only-way")), 4);
    let hit = Results::of(Score { points: 9, kills: 1, own_hp: 0 });
    advice.results = hit + hit + hit + Results::of(Score::ZERO);
    assert!(advice.typical_words().starts_with("Typically: "));
    advice.results += Results::of(Score::ZERO);
    assert!(advice.typical_words().starts_with("When it works: "));
    assert_eq!(advice.results.kills_words().unwrap(), "kills 60 times in 100");
}

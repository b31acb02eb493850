//! What the bundled replays' captions say really happens.

use crate::command::Desk;

/// A phrase of the caption, and what the log must say, in order, before the next caption. A `!`
/// marks what it mustn't say.
type Caption = (&'static str, &'static [&'static str]);

#[rustfmt::skip]
const CAPTIONS: &[(&str, &[Caption])] = &[
    ("tour", &[
        ("Sheep: it hops the rock", &["sheep 0: hops: it sees land 20 px ahead", "sheep 0: turns left at a wall"]),
        ("Space sets it off", &["sheep 0: Space: explodes", "throws Alfie", "Alfie is thrown 656 px, and drowns"]),
        ("Skunk: it bounces off", &["skunk 1: hops", "skunk 1: bounces", "!turns"]),
        ("turned round", &["skunk 1: Space while falling backward: turns", "poisons Bertie"]),
        ("towards a mine", &["Bertie lights a mine", "a mine explodes", "and drowns"]),
        ("Mole: it bounces off", &["mole 2: bounces", "!turns"]),
        ("leaps backward", &["backward: turns", "mole 2: leaps backward", "mole 2: digs in", "mole 2: explodes on a worm", "Clover loses"]),
        ("Another mine", &["Clover lights a mine", "a mine explodes", "and drowns"]),
        ("Old woman: she ignores Space", &["old woman 3: released", "old woman 3: explodes: the fuse", "Dolly loses"]),
        ("Cows: the herd skips", &["cow 4: hops: the ground ends", "cow 4: lands", "cow 5: lands", "!drowns"]),
        ("takes the ground", &["cow 4: explodes on a worm", "cow 5: falls", "cow 5: drowns", "cow 6: drowns"]),
        ("Sally Army: on Space", &["Sally Army 7: Space: explodes", "tambourine", "tambourine", "tambourine", "tambourine", "tambourine"]),
        ("your turn", &[]),
    ]),
    ("skunk-reversal", &[
        ("bounces off", &["skunk 0: hops", "skunk 0: bounces", "!turns"]),
        ("turns at once", &["Space while falling backward: turns", "poisons Bertie", "Alfie loses", "Bertie loses"]),
        ("Try it you", &[]),
    ]),
    ("skunk-too-early", &[
        ("bounces off", &["skunk 0: hops", "skunk 0: bounces", "!turns"]),
        ("doesn't turn", &["Space while still rising: gas, but no turn", "skunk 0: lands", "turns left at a wall", "!backward: turns"]),
        ("Mend it", &[]),
    ]),
    ("mole-reversal", &[
        ("bounces off", &["mole 0: hops", "mole 0: bounces", "!turns"]),
        ("leaps backward", &["backward: turns", "leaps backward", "explodes on a worm"]),
        ("Compare mo", &[]),
    ]),
    ("mole-too-early", &[
        ("hops at the wall", &["mole 0: hops", "!bounces"]),
        ("leaps forward", &["Space while going forward: leaps", "mole 0: digs in", "!turns", "!target"]),
        ("Mend it", &[]),
    ]),
    ("probes", &[
        ("20 px before", &["sheep 0: hops: it sees land 20 px ahead, 3 px up"]),
        ("walks under", &["!px ahead", "sheep 1: hops: the ground ends"]),
        ("50 px before", &["sheep 2: hops: it sees land 50 px ahead, 11 px up"]),
    ]),
    ("roof-pixel", &[
        ("hops as usual", &["sheep 0: walk mode: a roof is 51 px up", "walk mode ends", "hops: the ground ends"]),
        ("the sheep drops", &["sheep 1: walk mode: a roof is 51 px up", "walks off the edge", "drowns", "!hops"]),
        ("This one drops", &["sheep 2: walks off the edge", "!hops"]),
        ("hops", &["sheep 3: hops: the ground ends", "!walks off"]),
    ]),
    ("cows-and-gaps", &[
        ("always clear", &["cow 0: lands", "cow 1: lands", "cow 2: lands", "!bounces"]),
        ("Some get over", &["lands", "bounces off a wall", "drowns"]),
        ("No cow clears", &["cow 6: drowns", "cow 7: drowns", "cow 8: drowns", "!lands"]),
    ]),
    ("mole-climbs", &[
        ("so it turns", &["sheep 0: turns left at a wall"]),
        ("through the shelf", &["!mole 1: turns", "!digs", "mole 1: steps 7 px up, through the land", "mole 1: walk mode ends at 344, 134"]),
    ]),
    ("mole-roundabout", &[
        ("through the shelf", &["through the land", "through the land", "through the land", "through the land"]),
        ("never hops", &["turns left at a wall", "walks off the edge", "!hops"]),
        ("round it goes again", &["turns right", "through the land at 101, 122", "turns right", "through the land at 101, 122", "!hops"]),
    ]),
    ("walk-mode", &[
        ("never hops", &["sheep 0: walk mode: a roof", "turns left at a wall", "walks off the edge", "!hops"]),
        ("no walk mode", &["!walk mode", "!px ahead", "cow 1: hops: the ground ends"]),
        ("14 px before", &["sheep 2: walk mode ends", "hops: it sees land 14 px ahead"]),
    ]),
    ("gaps", &[
        ("crosses any gap", &["sheep 0: walks off the edge: walk mode at 284", "!hops"]),
        ("passes over", &["sheep 1: walks off the edge: walk mode at 714", "!hops"]),
        ("falls in", &["sheep 2: walks off the edge: walk mode at 1023", "drowns"]),
        ("clears a dip", &["sheep 3: hops: the ground ends", "lands", "!bounces"]),
    ]),
    ("steps", &[
        ("At 4 px it hops", &["cow 0: hops: the ground ends at 204, 172", "lands", "hops: the ground ends", "drowns"]),
        ("5 px stops them", &["old woman 1: turns left at a wall at 556, 165"]),
        ("stopped by 9", &["mole 2: turns left at a wall at 886, 161"]),
        ("climbs, and then hops", &["sheep 3: hops: it climbed a step", "!px ahead"]),
        ("the sheep turns", &["sheep 4: turns left at a wall"]),
    ]),
    ("slopes", &[
        ("hops its way up", &["sheep 0: hops: it sees land", "hops: it sees land", "!turns"]),
        ("walks up", &["sheep 1: hops: the ground ends at 624, 69", "!sheep 1: hops: it sees land"]),
        ("walks up", &["sheep 2: walk mode: a roof", "!hops", "walks off the edge"]),
        ("explodes at the foot", &["cow 3: explodes on a wall"]),
        ("walks down", &["mole 4: hops: the ground ends", "drowns", "!lands"]),
    ]),
    ("walls", &[
        ("turns and hops", &["sheep 0: lands", "turns left at a wall", "hops away from the wall", "!px ahead"]),
        ("facing it", &["sheep 1: bounces", "lands", "!luck"]),
        ("one bounce in 16", &["sheep 2: bounces", "turns left on the bounce: luck"]),
    ]),
    ("revised-bounce", &[
        ("never turns", &["sheep 0: bounces", "lands", "bounces", "lands", "bounces", "!luck"]),
        ("never hopped", &["sheep 1: released, facing left", "turns right on the bounce: luck", "hops"]),
    ]),
    ("revised-mole-fuse", &[
        ("between the wall and a worm", &["at a wall", "at Alfie", "!Space", "!explodes"]),
        ("it leaps", &["mole 0: the fuse makes it leap", "explodes on a worm"]),
    ]),
    ("revised-skunk", &[
        ("bounces off", &["skunk 0: hops", "skunk 0: bounces", "!turns"]),
        ("still rising", &["skunk 0: Space while rising backward: turns"]),
        ("no Space", &["skunk 1: released", "!Space", "!gas"]),
        ("the fuse has turned it", &["the fuse ends while it flies backward: turns", "the fuse starts the gas"]),
    ]),
    ("revised-worms", &[
        ("far probe sees it", &["sheep 0: hops: it sees Alfie, 50 px ahead, 9 px up"]),
        ("and turns", &["old woman 1: turns left at Bertie"]),
        ("explodes on one", &["cow 2: explodes on a worm", "throws Clover"]),
    ]),
    ("revised-poison", &[
        ("takes 5", &["skunk 0: poisons Alfie: 5 hp", "!2 hp"]),
        ("only 2", &["skunk 1: poisons Alfie: 2 hp"]),
    ]),
    ("only-way", &[
        ("behind the mole", &["mole 0: hops", "bounces"]),
        ("backward leap", &["backward: turns", "digs in", "Alfie loses"]),
        ("Find it ag", &[]),
    ]),
];

/// Each line of the plain log as its frame and `who: what at x, y`.
fn story(name: &str) -> Vec<(u32, String)> {
    let log = Desk::new().output(&["log", name]);
    let parts = |line: &str| {
        (
            line[..6].trim().parse().unwrap(),
            format!("{}: {} {}", line[17..30].trim(), &line[45..], line[31..44].trim()),
        )
    };
    log.lines().map(parts).collect()
}

fn marks(name: &str) -> Vec<(u32, String)> {
    let text =
        std::fs::read_to_string(format!("{}/replays/{name}.ron", env!("CARGO_MANIFEST_DIR")))
            .unwrap();
    let marks = text
        .lines()
        .filter_map(|line| line.trim().strip_prefix("(frame: ")?.split_once(", text: "));
    marks.map(|(frame, text)| (frame.parse().unwrap(), text.into())).collect()
}

#[test]
fn every_caption_of_every_bundled_replay_is_true() {
    let files = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/replays")).unwrap();
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    let mut names: Vec<_> = paths.iter().filter_map(|path| path.file_stem()?.to_str()).collect();
    // The course's puzzles have tests of their own, beside their judge.
    names.retain(|name| !name.starts_with("learn-"));
    assert_eq!(names.len(), CAPTIONS.len());
    for name in names {
        let (_, captions) = CAPTIONS.iter().find(|(listed, _)| *listed == name).unwrap();
        let story = story(name);
        let marks = marks(name);
        assert_eq!(marks.len(), captions.len(), "{name}");
        assert!(!story.iter().any(|(_, line)| line.contains("ignored")), "{name}");
        for (index, ((from, text), (phrase, expected))) in marks.iter().zip(*captions).enumerate() {
            assert!(text.contains(phrase), "{name}: {text}");
            let frames = *from..marks.get(index + 1).map_or(u32::MAX, |next| next.0);
            let lines =
                story.iter().filter(|(frame, _)| frames.contains(frame)).map(|(_, line)| line);
            let mut unread = lines.clone();
            for words in *expected {
                let holds = match words.strip_prefix('!') {
                    Some(absent) => !lines.clone().any(|line| line.contains(absent)),
                    None => unread.any(|line| line.contains(words)),
                };
                assert!(holds, "{name}, from frame {from}: {words}");
            }
        }
    }
}

#[test]
fn the_manual_names_a_bundled_replay_for_each_of_the_23_claims() {
    let rows = include_str!("../../docs/rules.md").lines().filter_map(|line| {
        let cells: Vec<_> = line.split('|').map(str::trim).collect();
        Some((cells.get(1)?.parse::<u32>().ok()?, cells[cells.len() - 2]))
    });
    let shown = |replays: &str| {
        replays
            .split(", ")
            .all(|name| CAPTIONS.iter().any(|(listed, _)| name == format!("`{listed}`")))
    };
    assert!(rows.filter(|(_, replays)| shown(replays)).map(|(claim, _)| claim).eq(1..=23));
}

#[test]
fn the_tour_is_under_a_minute_starts_at_once_and_has_short_captions() {
    let story = story("tour");
    let marks = marks("tour");
    assert!(marks.iter().all(|(_, text)| text.split(' ').count() <= 14));
    assert!(story.iter().any(|(frame, line)| *frame < 500 && line.contains("px, and drowns")));
    assert!(story[1].0 < 100 && story.last().unwrap().0.max(marks.last().unwrap().0) < 3000);
}

#[test]
fn verify_notes_an_answer_that_stands_where_me_cannot_walk() {
    let desk = Desk::new();
    let islands = format!("{0}{1}{0}\n", "#".repeat(200), ".".repeat(500));
    desk.write("islands.txt", format!("{}{}", ".\n".repeat(60), islands.repeat(20)));
    for (x, verdict) in [(750, "ok: its"), (50, "Me can't walk")] {
        desk.write(
            "far.ron",
            format!(
                "(version: 3, map: \"islands.txt\", seed: 1, \
             targets: [(x: {x}, y: 59, side: Me), (x: 860, y: 59)], \
             goal: (text: \"Hit\", score: 1, anywhere: true), \
             inputs: [(frame: 0, action: Release(animal: Cow, x: 720, y: 59, facing: Right))])"
            ),
        );
        let report = desk.output(&["verify", "far.ron"]);
        assert!(report.contains(verdict), "{report}");
    }
}

#[test]
fn verify_fails_a_puzzle_whose_answer_misses_its_goal() {
    let desk = Desk::new();
    let report = desk.output(&["verify", "learn-01-first-sheep"]);
    assert!(report.contains("ok: its answer scores 35, and the goal is 35"), "{report}");

    let text = include_str!("../../replays/learn-01-first-sheep.ron");
    let faults = [
        ("score: 35", "score: 36", "it scores 35, and needs 36"),
        ("(frame: 146, action: Space),", "", "it scores 0, and needs 35"),
        ("score: 35", "score: 35, animals: [Cow]", "which its goal doesn't offer"),
    ];
    for (sound, faulty, words) in faults {
        desk.write("puzzle.ron", text.replace(sound, faulty));
        let ran = desk.run(&["verify", "puzzle.ron"]);
        assert!(ran.status == 1 && ran.stdout.contains("FAILED") && ran.stdout.contains(words));
    }
}

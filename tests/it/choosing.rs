//! `odds`, `solve` and `plan`.

use serde_json::Value;

use crate::command::Desk;

/// A worm in the vault, and no input yet.
fn desk_with_a_worm() -> Desk {
    let desk = Desk::new();
    let replay = r#"Replay(version: 1, map: "bundled:vault", seed: 9, targets: [(x: 194, y: 205)], inputs: [])"#;
    desk.write("take.ron", replay);
    desk
}

fn mean(odds: &Value) -> f64 {
    odds["mean_score"].as_f64().unwrap()
}

#[test]
fn a_watcher_does_better_than_fixed_frames_and_no_better_than_the_solver() {
    let desk = Desk::new();
    let odds = |flags: &[&str]| {
        desk.json(&[&["odds", "only-way", "--seeds", "20"], flags].concat()).remove(0)
    };
    let [recorded, watched, best] =
        ["recorded", "watched", "best"].map(|space| odds(&["--space", space]));
    assert_eq!(watched, odds(&[]));
    assert!(2.0 * mean(&recorded) < mean(&watched) && mean(&watched) <= mean(&best));
    assert!(mean(&odds(&["--space", "watched", "--slip", "30"])) < mean(&watched));
    assert!(watched["threshold_hp"].is_u64() && best.get("threshold_hp").is_none());
    for field in recorded.as_object().unwrap().keys() {
        assert!(watched.get(field).is_some() && best.get(field).is_some(), "{field}");
    }
}

#[test]
fn odds_tell_the_last_shot_from_the_whole_replay_and_solve_scores_the_same_shot() {
    let desk = Desk::new();
    let replay = r#"Replay(version: 4, map: "bundled:flat", seed: 1, targets: [(x: 500, y: 599), (x: 1500, y: 599)], inputs: [
        (frame: 0, action: Release(animal: OldWoman, x: 300, y: 599, facing: Right)),
        (frame: 900, action: Release(animal: OldWoman, x: 1300, y: 599, facing: Right))])"#;
    desk.write("two.ron", replay);
    let odds = &desk.json(&["odds", "two.ron", "--seeds", "2"])[0];
    let shot = mean(&odds["shot"]);
    assert!(shot > 0.0 && mean(odds) == 2.0 * shot, "{odds}");
    let report = desk.output(&["solve", "two.ron", "-o", "shot.ron"]);
    assert!(report.contains(&format!("score: {shot}\n")), "{report}");
}

#[test]
fn a_planned_release_has_the_odds_that_the_plan_gave_it() {
    let desk = desk_with_a_worm();
    let flags = ["--animal", "Sheep", "--from", "274,149", "--reach", "12", "--seeds", "20"];
    let plan = desk.json(&[&["plan", "take.ron", "-o", "shot.ron"], &flags[..]].concat());
    let released = &desk.json(&["log", "shot.ron"])[0];
    for (ours, theirs) in [("animal", "kind"), ("x", "x"), ("y", "y"), ("facing", "facing")] {
        assert_eq!(plan[0][ours], released[theirs]);
    }
    let odds = &desk.json(&["odds", "shot.ron", "--space", "watched", "--seeds", "20"])[0];
    for field in ["mean_score", "hurts_own", "advice", "space"] {
        assert_eq!(plan[0][field], odds[field]);
    }
    assert_eq!(plan[0]["kills"], odds["shot"]["kills"]);
    assert!(mean(odds) > 0.0);
    assert!(desk.output(&[&["plan", "take.ron"], &flags[..]].concat()).contains("1  sheep"));
    desk.fails(&["plan", "take.ron", "-o", "shot.ron"], 1, "--force");
}

#[test]
fn a_mission_is_planned_on_as_it_is() {
    let desk = Desk::new();
    desk.output(&["map", "convert", "flat", "mine.png"]);
    let team = |name, x| {
        format!(
            "[{name}]\nNumberOfWorms=1\nWorm1_PlaceWorm=1\nWorm1_XPosition={x}\nWorm1_YPosition=500\nAmmo_Sheep=1\n"
        )
    };
    desk.write("mine.wam", team("HumanTeam", 300) + &team("CPUTeam1", 500));
    let near = ["--from", "300,599", "--reach", "4", "--seeds", "2"];
    desk.output(&[&["plan", "mine.wam", "-o", "shot.ron"], &near[..]].concat());
    assert_eq!(desk.json(&["log", "shot.ron"])[0]["kind"], "sheep");
    desk.fails(&["plan", "mine.png"], 1, "`ruminate record mine.png`");
}

#[test]
fn what_cannot_be_chosen_is_explained() {
    let desk = desk_with_a_worm();
    assert!(desk.output(&["odds", "take.ron"]).starts_with("the replay releases no animal"));
    desk.fails(&["odds", "take.ron", "--space", "watched"], 1, "releases no animal");
    desk.fails(&["plan", "take.ron", "--from", "-500,-500"], 1, "no ground within 200 px");
    desk.fails(&["plan", "take.ron", "--from", "274"], 2, "as in 960,508");
    desk.fails(&["plan", "take.ron", "--reach", "50"], 2, "--from");
    desk.fails(&["plan", "take.ron", "--animal", "pig"], 2, "old_woman");

    let far = r#"Replay(version: 4, map: "bundled:flat", seed: 1, scheme: (turn: 1, animals: [OldWoman]),
        targets: [(x: 100, y: 599, side: Me), (x: 1500, y: 599)], inputs: [])"#;
    desk.write("far.ron", far);
    desk.fails(&["plan", "far.ron"], 1, "nothing helps: no old woman scores above 0");
    desk.fails(&["plan", "far.ron", "--animal", "sheep"], 1, "only: old woman");
}

/// `Me` is at 300, with a friend just short of the nearer enemy.
fn desk_with_sides() -> Desk {
    let desk = Desk::new();
    let replay = r#"Replay(version: 3, map: "bundled:flat", seed: 1, targets: [
        (x: 700, y: 599, name: "Boggy"), (x: 660, y: 599, side: Friend), (x: 300, y: 599, side: Me),
        (x: 1100, y: 599, name: "Spadge", hp: 40)], inputs: [])"#;
    desk.write("turn.ron", replay);
    desk
}

#[test]
fn with_sides_the_three_commands_go_by_the_score_and_spare_our_worms() {
    let desk = desk_with_sides();
    let plan = desk.json(&[
        "plan",
        "turn.ron",
        "--animal",
        "sheep",
        "--seconds",
        "2",
        "--seeds",
        "4",
        "-o",
        "aimed.ron",
    ]);
    assert_eq!(plan[0]["walk_seconds"], 0.0);
    assert_eq!(plan[0]["mean_score"], 40.0);
    assert_eq!(plan[0]["hurts_own"], 0.0);
    assert_eq!(plan[0]["typical"], "kills Spadge, none to us");

    let odds = |flags: &[&str]| {
        desk.json(&[&["odds", "aimed.ron", "--seeds", "4", "--space", "best"], flags].concat())
            .remove(0)
    };
    assert_eq!(odds(&[])["mean_score"], 40.0);

    let report = desk.output(&["solve", "aimed.ron", "-o", "shot.ron"]);
    assert!(
        report.contains("kills Spadge, none to us") && report.contains("older physics"),
        "{report}"
    );
    let tries = desk.json(&["compare", "shot.ron"]);
    assert_eq!([&tries[0]["score"], &tries[0]["kills"]], [40, 1]);
}

#[test]
fn a_drowning_is_told_and_beats_a_dent() {
    let desk = Desk::new();
    let rows = [".".repeat(400) + "\n", "#".repeat(400) + "\n"];
    desk.write("bridge.txt", &(rows[0].repeat(100) + &rows[1].repeat(10) + &rows[0].repeat(40)));
    let release = "(frame: 0, action: Release(animal: Sheep, x: 20, y: 99, facing: Right))";
    let replay = format!(
        r#"Replay(version: 2, map: "bridge.txt", seed: 1, targets: [(x: 300, y: 99), (x: 60, y: 99, hp: 500)], take: "far",
        inputs: [{release}, (frame: 75, action: Space)], takes: [(name: "near", inputs: [{release}, (frame: 140, action: Space)])])"#
    );
    desk.write("take.ron", &replay);
    let tries = desk.json(&["compare", "take.ron"]);
    assert_eq!([&tries[1]["score"], &tries[1]["damage"], &tries[1]["kills"]], [100, 66, 1]);
    assert_eq!([&tries[0]["best"], &tries[1]["best"]], [false, true]);
    assert!(desk.output(&["compare", "take.ron"]).contains(" 100 hp    100 best"));
    let odds = ["odds", "take.ron", "--take", "near", "--space", "recorded", "--seeds", "2"];
    let drowned = desk.json(&odds)[0]["mean_score"].as_f64().unwrap();
    let table = desk.output(&odds);
    assert!(table.contains(&format!(" {drowned:.1} hp")) && table.contains("%  Alfie"), "{table}");
    assert!(desk.output(&["solve", "take.ron", "-o", "shot.ron"]).contains("drowns Bertie"));
    assert!(desk.output(&["solve", "take.ron", "-o", "-"]).contains("Replay("));
}

#[test]
fn with_two_animals_out_best_is_still_a_ceiling_and_solving_loses_nothing() {
    let desk = Desk::new();
    let replay = r#"(version: 2, map: "bundled:flat", seed: 3, rules: Revised, targets: [(x: 500, y: 599)], inputs: [
        (frame: 0, action: Release(animal: SallyArmy, x: 540, y: 599, facing: Left)),
        (frame: 90, action: Release(animal: SallyArmy, x: 670, y: 599, facing: Left))])"#;
    desk.write("two.ron", replay);
    let odds = |space| mean(&desk.json(&["odds", "two.ron", "--seeds", "2", "--space", space])[0]);
    assert!(odds("best") >= odds("recorded").max(odds("watched")));
    desk.output(&["solve", "two.ron", "-o", "solved.ron"]);
    let damage = |file| desk.json(&["compare", file])[0]["score"].as_i64();
    assert!(damage("solved.ron") >= damage("two.ron"));
}

#[cfg(unix)]
mod by_mouse {
    use crate::command::Desk;
    use crate::pty::Pty;

    /// A friend stands just short of two enemies, and another behind them. No worm has a side yet.
    const SIX_WORMS: &str = r#"Replay(version: 3, map: "bundled:flat", seed: 5, rules: Revised, targets: [
        (x: 1000, y: 599, name: "Ada"), (x: 1180, y: 599, hp: 40, name: "Bea"), (x: 1230, y: 599, hp: 60, name: "Cyd"),
        (x: 970, y: 599, name: "Dot"), (x: 760, y: 599, name: "Eve"), (x: 600, y: 599, hp: 30, name: "Flo")],
        inputs: [(frame: 0, action: Release(animal: Sheep, x: 610, y: 599, facing: Right)), (frame: 183, action: Space)])"#;

    /// Clicks the last place where `text` is on screen, once it is.
    fn click(viewer: &Pty, text: &str) {
        let screen = viewer.until(text, |screen| screen.text.contains(text));
        let rows: Vec<_> = screen.modes().rows(0, u16::MAX).collect();
        drop(screen);
        let found = rows
            .iter()
            .enumerate()
            .rev()
            .find_map(|(y, row)| Some((row[..row.rfind(text)?].chars().count(), y)));
        let (x, y) = found.unwrap_or_else(|| panic!("no {text} in {rows:#?}"));
        viewer.keys(&format!("\x1b[<0;{0};{1}M\x1b[<0;{0};{1}m", x + 1, y + 1));
    }

    #[test]
    fn one_marks_the_sides_and_gets_a_shot_that_spares_ones_own_worms() {
        let desk = Desk::new();
        desk.write("six.ron", SIX_WORMS);
        let viewer = desk.view(&["six.ron", "--paused"]);
        click(&viewer, "Menu");
        click(&viewer, "Place worms, mines and drums");
        for (worm, button, said) in [
            ("Dot ", "Friend 2", "Dot is a friend"),
            ("Eve ", "Friend 2", "Eve is a friend"),
            ("Flo ", "Me 3", "Change what was played?"),
        ] {
            click(&viewer, &format!("{worm}     "));
            click(&viewer, button);
            viewer.sees(said);
        }
        click(&viewer, "Change it");
        viewer.sees("Flo is your own worm");
        click(&viewer, "Find the best shot");
        for animal in ["Skunk", "Mole", "Old woman", "Sally Army", "Cow"] {
            click(&viewer, &format!("[x] {animal}"));
            viewer.sees(&format!("[ ] {animal}"));
        }
        viewer.sees("1 sheep");
        click(&viewer, "Aim from there");
        click(&viewer, "Play the advice");
        viewer.sees("Recorded:");
        click(&viewer, "Save");
        click(&viewer, "Replace it");
        viewer.sees("Saved");

        let try_ = &desk.json(&["compare", "six.ron"])[0];
        assert!(try_["kills"].as_u64() >= Some(1), "{try_}");
        assert_eq!(try_["target_damage"].as_array().unwrap()[3..], [0, 0, 0]);
    }
}

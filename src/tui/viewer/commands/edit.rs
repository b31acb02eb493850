//! Changing a replay from any mode.

use crate::analysis::Shot;
use crate::analysis::solve::Solution;
use crate::document::Change;
use crate::file::count;
use crate::replay::{Mark, random_seed};
use crate::sim::{Rules, Target};
use crate::tui::keys::{Aim, Edit, Takes, Typing, argument};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{Done, Step};
use crate::tui::player::{Featured, Player, Work};

pub fn run(player: &mut Player, action: Edit, argument: Option<&str>) -> Done {
    let frame = player.pause_on_seen_frame();
    let replay = player.replay().clone();
    match (action, argument) {
        (Edit::Undo, _) => player.undo(),
        (Edit::Redo, _) => player.redo(),
        (Edit::Mark, _) => return caption(player, action, frame, argument),
        (Edit::Caption, _) => {
            return caption(
                player,
                action,
                replay.caption(frame).map_or(frame, |mark| mark.frame),
                argument,
            );
        }
        (Edit::Title, None) => {
            let prompt =
                Prompt::for_action(action, "Title", format!("{} clears", Typing::EraseToStart));
            return Ok(prompt.with_text(&replay.title).ask(player));
        }
        (Edit::Title, Some(title)) if title == replay.title => {}
        (Edit::Title, Some(title)) => player.change(Change::Title(title.into()), "")?,
        (Edit::Seed, None) => {
            let advice = format!("now {}; Enter alone picks one at random", replay.seed);
            return Ok(Prompt::for_action(action, "Seed", advice).ask(player));
        }
        (Edit::Seed, Some(text)) => {
            let seed = if text.is_empty() { Ok(random_seed()) } else { text.parse() };
            let seed =
                seed.map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))?;
            player.change(Change::Seed(seed), format!("The seed is {seed}."))?;
        }
        (Edit::Rules, _) => {
            let rules = argument::choice(argument, &Rules::ALL.map(|rules| (rules.name(), rules)))?;
            let said = format!("The {rules:?} rules are in force.");
            match rules == replay.rules {
                true => player.say(said),
                false => player.change(Change::Rules(rules), said)?,
            }
        }
        (Edit::Target, _) => {
            let (at, rest) = argument::point(argument)?;
            let hp = match rest[..] {
                [] => None,
                [hp @ 1..=1_000_000] => Some(hp as u32),
                _ => return Err("a target has 1 to 1000000 hp".into()),
            };
            player.place_target(at, hp)?;
        }
        (Edit::Shift, _) => shift(player, frame, argument::number(argument)?)?,
        (Edit::Solve, _) => return solve(player, &replay.targets, argument),
        (Edit::Record | Edit::Retry | Edit::Inputs | Edit::Pencil | Edit::Plan | Edit::Aim, _) => {
            return Ok(Step::Pass);
        }
    }
    Ok(Step::Stay)
}

fn caption(player: &mut Player, action: Edit, frame: u32, text: Option<&str>) -> Done {
    let old = player
        .replay()
        .caption(frame)
        .filter(|mark| mark.frame == frame)
        .map(|mark| mark.text.clone());
    let Some(text) = text else {
        let advice = format!("an empty one removes the mark; {} clears", Typing::EraseToStart);
        let prompt = Prompt::for_action(action, &format!("Caption at frame {frame}"), advice);
        return Ok(prompt.with_text(&old.unwrap_or_default()).ask(player));
    };
    if text != old.unwrap_or_default() {
        let said = if text.is_empty() {
            format!("Removed the mark on frame {frame}.")
        } else {
            String::new()
        };
        player.change(Change::Mark(Mark { frame, text: text.into() }), said)?;
    }
    Ok(Step::Stay)
}

fn shift(player: &mut Player, from: u32, by: i64) -> Done<()> {
    let (inputs, marks) = (&player.replay().inputs, &player.replay().marks);
    let (first_input, first_mark) =
        (inputs.partition_point(|it| it.frame < from), marks.partition_point(|it| it.frame < from));
    let (moved_inputs, moved_marks) = (inputs.len() - first_input, marks.len() - first_mark);
    if by == 0 || moved_inputs + moved_marks == 0 {
        return Err("that would move nothing".into());
    }
    let passed = inputs.last_of(|it| it.frame < from).zip(inputs.get(first_input));
    let passed = passed
        .filter(|(before, first)| i64::from(first.frame).saturating_add(by) < before.frame.into());
    let warning =
        passed.map(|(before, _)| format!(" They have passed the input on frame {}.", before.frame));
    let said = format!(
        "Moved {} and {} {} {}.{}",
        count(moved_inputs, "input"),
        count(moved_marks, "mark"),
        count(by.unsigned_abs() as usize, "frame"),
        if by < 0 { "earlier" } else { "later" },
        warning.unwrap_or_default()
    );
    let take = player.document.shown_take().clone();
    player.change_soon(move || Change::shift(&take, from, by), said);
    Ok(())
}

fn solve(player: &mut Player, targets: &[Target], argument: Option<&str>) -> Done {
    if argument.is_none() && player.stop_task(Work::Solving) {
        player.say("Stopped solving.");
        return Ok(Step::Stay);
    }
    player.check_future_is_shown()?;
    if player.is_practising() {
        return Err(format!(
            "This is only practice, under another seed. {} goes back to the replay's.",
            Edit::Record
        ));
    }
    let target = match (targets.len(), argument) {
        (0, _) => {
            return Err(format!(
                "There is no target to solve for. {} X,Y places one, and so does {} while aiming.",
                Edit::Target,
                Aim::Target
            ));
        }
        (1, None) | (_, Some("")) => 0,
        (_, None) => {
            let places = targets
                .iter()
                .enumerate()
                .take(12)
                .map(|(index, it)| format!("{index} at x {}", it.at().x));
            let advice = places.collect::<Vec<_>>().join(", ");
            return Ok(
                Prompt::for_action(Edit::Solve, "Aim the animal at target", advice).ask(player)
            );
        }
        (many, Some(text)) => text
            .parse()
            .ok()
            .filter(|&it| it < many)
            .ok_or(format!("give a number from 0 to {}", many - 1))?,
    };
    let (timeline, featured, edition) = (
        player.timeline().clone(),
        player.featured(),
        (player.edition(), player.timeline().revision()),
    );
    let solve = player.rationed(move |job| {
        let shot = match featured {
            Some(featured) => featured.resolve(&timeline, job).map(|(_, shot)| shot),
            None => Shot::last(&timeline.for_job(job), job),
        };
        let shot = shot.ok_or("There is no animal to solve for.")?.on(Some(target));
        let who = format!("{} {}", shot.release().kind.name(), shot.id());
        shot.solve(job)
            .ok_or(format!("Nothing reaches target {target}, whenever Space is pressed for {who}."))
    });
    player.start_task(Work::Solving, move |job| {
        let solved = solve(job);
        move |player: &mut Player| {
            let outdated =
                format!("The replay changed while solving; {} tries again.", Edit::Solve);
            let solved = solved.and_then(|it| {
                if (player.edition(), player.timeline().revision()) == edition {
                    Ok(it)
                } else {
                    Err(outdated)
                }
            });
            let is_aimed = matches!(featured, Some(Featured::Aimed(..)));
            solved
                .and_then(|it| apply(player, it, is_aimed))
                .unwrap_or_else(|why_not| player.warn(why_not));
        }
    });
    Ok(Step::Stay)
}

fn apply(
    player: &mut Player,
    Solution { inputs, presses, hp, .. }: Solution,
    is_aimed: bool,
) -> Done<()> {
    let presses: Vec<_> = presses
        .iter()
        .map(|it| format!("{} ({} wide)", it.frame, count(it.width(), "frame")))
        .collect();
    let how = if presses.is_empty() {
        "no Space".into()
    } else {
        format!("Space at {}", presses.join(" and "))
    };
    let (old, name) = (player.replay().inputs.clone(), player.replay().take.clone());
    let same = inputs.common_start(&old);
    if same == inputs.len().max(old.len()) {
        player.say(format!("Already the best: {hp} hp with {how}."));
        return Ok(());
    }
    player.aim_was_released = is_aimed;
    // An aim at the end of a take has no old try to stand beside.
    if is_aimed && same == old.len() {
        let change = Change::Record {
            at: same,
            inputs: inputs.range(same..inputs.len()).cloned().collect(),
        };
        return player.change(change, format!("Solved and recorded: {hp} hp with {how}."));
    }
    let said = format!(
        "Solved: {hp} hp with {how}. It is a new take beside `{name}`; {} lists them.",
        Takes::Panel
    );
    let said = match old.len() - player.timeline().inputs().len() {
        0 => said,
        later => format!(
            "{said} It lacks the {} that you were recording over.",
            count(later, "later input")
        ),
    };
    player.change(Change::Add { name: "solved", inputs }, said)
}

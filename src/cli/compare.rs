use std::io::Write;

use rayon::prelude::*;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::args::ReplayName;
use super::console;
use crate::file::Result;
use crate::replay::{Replay, Run, Take};
use crate::sim::Action;

/// Play every take of a replay, and print what each does
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate compare tries.ron\n  ruminate compare tries.ron --take late --json"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// As JSON, one object a take
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Outcome {
    take: String,
    damage: u64,
    last_frame: u32,
    differs_from: Option<u32>,
    target_damage: Vec<u32>,
    spaces: Vec<u32>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load()?;
        let takes: Vec<_> = replay.all_takes().collect();
        let outcomes: Vec<_> = console::with_progress("playing", |progress| {
            progress.expect(takes.len() as u64);
            let outcomes = takes.par_iter().map(|take| Outcome::of(&replay, take, &takes[0]));
            outcomes.inspect(|_| progress.advance()).collect()
        });
        if self.json {
            outcomes.iter().try_for_each(|outcome| console::write_json(out, outcome))
        } else {
            write_table(&outcomes, out)
        }
    }
}

impl Outcome {
    fn of(replay: &Replay, take: &Take, first: &Take) -> Self {
        let end = Run::watch(&replay.playing(take.clone()), replay.seed, |_, _| {});
        let targets = replay.targets.iter().zip(end.targets());
        let target_damage: Vec<_> = targets.map(|(before, after)| before.hp - after.hp).collect();
        let spaces = take.inputs.iter().filter(|input| input.action == Action::Space);
        Self {
            take: take.name.clone(),
            damage: target_damage.iter().copied().map(u64::from).sum(),
            last_frame: end.frame().max(take.marks.last().map_or(0, |mark| mark.frame)),
            differs_from: take.differs_from(first),
            target_damage,
            spaces: spaces.map(|input| input.frame).collect(),
        }
    }

    /// A few Spaces, from just before the take goes its own way.
    fn telling_spaces(&self) -> String {
        const MOST: usize = 5;
        let shared = self.spaces.partition_point(|&frame| Some(frame) < self.differs_from);
        let first = shared.saturating_sub(1).min(self.spaces.len().saturating_sub(MOST));
        let mut parts: Vec<_> =
            self.spaces[first..].iter().take(MOST).map(u32::to_string).collect();
        if first + MOST < self.spaces.len() {
            parts.push("...".into());
        }
        if first > 0 {
            parts.insert(0, "...".into());
        }
        if parts.is_empty() { "-".into() } else { parts.join(", ") }
    }
}

fn write_table(outcomes: &[Outcome], out: &mut impl Write) -> Result<()> {
    let damages = || outcomes.iter().map(|outcome| outcome.damage);
    let best = damages().max().filter(|&most| damages().any(|damage| damage < most));
    let names = outcomes.iter().map(|outcome| outcome.take.width());
    let name_width = names.max().unwrap_or(0).max("take".len());
    writeln!(
        out,
        "{:name_width$}  {:>8}       last frame  differs from  Space at",
        "take", "damage"
    )?;
    for outcome in outcomes {
        let Outcome { take, damage, last_frame, .. } = outcome;
        let padding = " ".repeat(name_width - take.width());
        let note = if Some(*damage) == best { "best" } else { "" };
        let differs = outcome.differs_from.map_or_else(|| "-".into(), |frame| frame.to_string());
        let spaces = outcome.telling_spaces();
        writeln!(
            out,
            "{take}{padding}  {damage:>5} hp {note:4}  {last_frame:>10}  {differs:>12}  {spaces}"
        )?;
    }
    Ok(())
}

use std::io::Write;

use rayon::prelude::*;
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::args::ReplayName;
use super::console;
use crate::analysis::Harm;
use crate::file::{Result, printable};
use crate::replay::{Replay, Run, Try};
use crate::sim::Action;

/// Play every try of a replay, and print what each does
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate compare tries.ron\n  ruminate compare tries.ron --take late --json"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// As JSON, one object a try
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct ComparedTry {
    #[serde(rename = "take")]
    try_: String,
    damage: u64,
    last_frame: u32,
    differs_from: Option<u32>,
    #[serde(rename = "target_damage")]
    worm_damage: Vec<u32>,
    spaces: Vec<u32>,
    score: i64,
    kills: u32,
    /// Whether no take has a higher score, and some take has a lower.
    best: bool,
    #[serde(skip)]
    harm: Harm,
    /// Its seed isn't the first try's, so it may differ before its inputs do.
    #[serde(skip)]
    has_other_luck: bool,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load()?;
        let tries: Vec<_> = replay.all_tries().collect();
        let mut outcomes: Vec<_> = console::with_progress("playing", |progress| {
            progress.expect(tries.len() as u64);
            let outcomes = tries.par_iter().map(|try_| ComparedTry::of(&replay, try_, &tries[0]));
            outcomes.inspect(|_| progress.advance()).collect()
        });
        mark_the_best(&mut outcomes);
        if !self.json {
            return write_table(&outcomes, out);
        }
        for outcome in &outcomes {
            console::write_json(out, outcome)?;
        }
        Ok(())
    }
}

fn mark_the_best(outcomes: &mut [ComparedTry]) {
    let scores = || outcomes.iter().map(|outcome| outcome.harm.score());
    let best = scores().max().filter(|&best| scores().any(|score| score < best));
    for outcome in outcomes {
        outcome.best = Some(outcome.harm.score()) == best;
    }
}

impl ComparedTry {
    fn of(replay: &Replay, try_: &Try, first: &Try) -> Self {
        let playing = replay.playing(try_.clone());
        let end = Run::watch(&playing, playing.seed, |_, _| {});
        let harm = Harm::between(&replay.worms, end.worms());
        let worms = replay.worms.iter().zip(end.worms());
        let worm_damage: Vec<_> = worms.map(|(before, after)| before.hp - after.hp).collect();
        let spaces = try_.inputs.iter().filter(|input| input.action == Action::Space);
        Self {
            try_: try_.name.clone(),
            damage: worm_damage.iter().copied().map(u64::from).sum(),
            last_frame: end.frame().max(try_.marks.last().map_or(0, |mark| mark.frame)),
            differs_from: try_.differs_from(first),
            worm_damage,
            spaces: spaces.map(|input| input.frame).collect(),
            score: harm.score().points,
            kills: harm.score().kills,
            best: false,
            harm,
            has_other_luck: playing.seed != replay.seed_of(first),
        }
    }

    /// A few Spaces, from just before the try goes its own way.
    fn telling_spaces(&self) -> String {
        const MOST: usize = 5;
        let differs_from = self.differs_from.filter(|_| !self.has_other_luck);
        let shared = self.spaces.partition_point(|&frame| Some(frame) < differs_from);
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

fn write_table(outcomes: &[ComparedTry], out: &mut impl Write) -> Result<()> {
    let names = outcomes.iter().map(|outcome| printable(&outcome.try_).width());
    let name_width = names.max().unwrap_or(0).max("take".len());
    // Without kills or harm to one's own side, the damage says it all.
    let is_plain = |it: &ComparedTry| it.kills == 0 && !it.harm.score().hurts_own();
    let shows_score = !outcomes.iter().all(is_plain);
    let score_heading = if shows_score { "  score" } else { "" };
    writeln!(
        out,
        "{:name_width$}    damage{score_heading}       last frame  differs from  Space at",
        "take"
    )?;
    for outcome in outcomes {
        let last_frame = outcome.last_frame;
        let damage = outcome.harm.score().enemy_hp();
        let try_ = printable(&outcome.try_);
        let padding = " ".repeat(name_width - try_.width());
        let score = if shows_score { format!("  {:>5}", outcome.score) } else { String::new() };
        let best = if outcome.best { "best" } else { "" };
        let differs = match outcome.differs_from {
            _ if outcome.has_other_luck => "other seed".into(),
            Some(frame) => frame.to_string(),
            None => "-".into(),
        };
        let spaces = outcome.telling_spaces();
        writeln!(
            out,
            "{try_}{padding}  {damage:>5} hp{score} {best:4}  {last_frame:>10}  {differs:>12}  {spaces}"
        )?;
        if shows_score {
            writeln!(out, "{:name_width$}    {}", "", outcome.harm.words())?;
        }
    }
    Ok(())
}

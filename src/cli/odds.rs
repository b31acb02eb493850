use std::io::Write;

use serde_json::{Value, json};

use super::args::{ReplayName, size};
use super::console;
use super::look::Look;
use crate::analysis::odds::{Ends, Odds};
use crate::export::heat_map;
use crate::file::{Result, count, printable};
use crate::replay::Replay;

/// Run the same inputs under many seeds, and report how often they hit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruminate odds take.ron --seeds 10000")]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// Try the seeds 0 to N-1
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    seeds: u64,
    /// As one JSON object, without the heat map
    #[arg(long)]
    json: bool,
    /// The heat map's columns, and the most rows that it may take
    #[arg(long, default_value = "80x24", value_parser = size::<1000, 500>)]
    size: (u16, u16),
    #[command(flatten)]
    look: Look,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load()?;
        let odds = console::with_progress("trying seeds", |progress| {
            Odds::of(&replay, self.seeds, |_| !self.json, progress)
        });
        if self.json {
            return console::write_json(out, &as_json(&replay, &odds));
        }
        let picture = heat_map(&replay, &odds.heat.spots(odds.seeds), self.size.0, self.size.1);
        writeln!(out, "{}", self.look.printed(&picture))?;
        report(&replay, &odds, out)
    }
}

fn shares(Ends { blast, water, fuse }: Ends) -> [f64; 3] {
    [blast, water, fuse].map(|ended| ended as f64 / (blast + water + fuse).max(1) as f64)
}

fn report(replay: &Replay, odds: &Odds, out: &mut impl Write) -> Result<()> {
    let title = if replay.title.is_empty() {
        String::new()
    } else {
        format!("{}: ", printable(&replay.title))
    };
    writeln!(out, "{title}{}, from 0 to {}\n", count(odds.seeds as usize, "seed"), odds.seeds - 1)?;
    if !replay.targets.is_empty() {
        writeln!(out, "target  at              hit    95% interval   mean damage   drowned")?;
    }
    for (index, (target, tally)) in replay.targets.iter().zip(&odds.targets).enumerate() {
        let (low, high) = odds.interval(tally.hits);
        let (at, interval) =
            (target.at().to_string(), format!("{:.1} to {:.1}%", 100.0 * low, 100.0 * high));
        let (hit, mean, drowned) = (
            100.0 * odds.per_seed(tally.hits),
            odds.per_seed(tally.total_hp),
            100.0 * odds.per_seed(tally.drownings),
        );
        writeln!(
            out,
            "{index:>6}  {at:<12} {hit:>5.1}%  {interval:>14}  {mean:>9.1} hp  {drowned:>7.1}%"
        )?;
    }
    let [blast, water, fuse] = shares(odds.ends).map(|share| 100.0 * share);
    writeln!(out, "\nanimals end by: blast {blast:.1}%, water {water:.1}%, fuse {fuse:.1}%")?;
    match odds.best().zip(odds.worst()).filter(|_| !replay.targets.is_empty()) {
        Some((best, worst)) => writeln!(
            out,
            "best seed {} ({} hp in all), worst seed {} ({} hp)",
            best.seed, best.damage, worst.seed, worst.damage
        ),
        None => writeln!(out, "the replay has no targets, so no seed is better than another"),
    }?;
    Ok(())
}

fn as_json(replay: &Replay, odds: &Odds) -> Value {
    let targets = replay.targets.iter().zip(&odds.targets).map(|(target, tally)| {
        json!({
            "x": target.at().x, "y": target.at().y, "hit": odds.per_seed(tally.hits), "interval": odds.interval(tally.hits),
            "mean_damage": odds.per_seed(tally.total_hp), "drowned": odds.per_seed(tally.drownings),
        })
    });
    let [blast, water, fuse] = shares(odds.ends);
    json!({
        "seeds": odds.seeds, "targets": targets.collect::<Value>(), "ends": { "blast": blast, "water": water, "fuse": fuse },
        "best": odds.best(), "worst": odds.worst(),
    })
}

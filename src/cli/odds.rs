use std::io::Write;

use serde_json::{Value, json};

use super::args::{ReplayName, size};
use super::console;
use super::look::Look;
use crate::analysis::odds::{Ends, Odds};
use crate::analysis::solve::{check_target, last_shot};
use crate::analysis::{TakeOdds, WatchedOdds};
use crate::export::heat_map;
use crate::file::{Result, count, printable};
use crate::job::Progress;
use crate::replay::Replay;

/// How many seeds it takes to see that a watcher would do far better.
const HINT_SEEDS: u64 = 200;

/// Run a replay under many seeds, and report how often they hit
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate odds take.ron --seeds 10000\n  ruminate odds take.ron --space watched --slip 4"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// Try the seeds 0 to N-1
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    seeds: u64,
    /// How the last animal's Space is timed in each seed
    #[arg(long, value_enum, ignore_case = true, default_value_t = Space::Recorded)]
    space: Space,
    /// How far a watched press may be off, either way
    #[arg(long, value_name = "FRAMES", default_value_t = WatchedOdds::SLIP_FRAMES, value_parser = clap::value_parser!(u32).range(..=250))]
    slip: u32,
    /// The target that a watched or best press is for, counting from 0 [default: 0]
    #[arg(long, value_name = "K")]
    target: Option<usize>,
    /// As one JSON object, without the heat map
    #[arg(long)]
    json: bool,
    /// The heat map's columns, and the most rows that it may take
    #[arg(long, default_value = "80x24", value_parser = size::<1000, 500>)]
    size: (u16, u16),
    #[command(flatten)]
    look: Look,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Space {
    /// On the frames in the file
    Recorded,
    /// As a person would, who sees the animal but not its future luck
    Watched,
    /// On the frames that `solve` would find for that seed: a ceiling
    Best,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load()?;
        let (odds, watched) =
            console::with_progress("trying seeds", |progress| self.odds(&replay, progress))
                .map_err(|error| error.in_file(self.replay.name.display()))?;
        if self.json {
            let mut value = as_json(&replay, &odds);
            if let Some(watched) = watched {
                value["threshold_hp"] = watched.threshold_hp().into();
                value["advice"] = watched.full_advice().into();
            }
            return console::write_json(out, &value);
        }
        let picture = heat_map(&replay, &odds.heat.spots(odds.seeds), self.size.0, self.size.1);
        writeln!(out, "{}", self.look.printed(&picture))?;
        report(&replay, &odds, out)?;
        if let Some(note) = self.note(&replay, watched) {
            writeln!(out, "\n{}", textwrap::fill(&note, 80))?;
        }
        Ok(())
    }

    fn odds(&self, replay: &Replay, progress: &Progress) -> Result<(Odds, Option<WatchedOdds>)> {
        let (seeds, traced) = (self.seeds, |_: &_| !self.json);
        let shot = || last_shot(replay, self.target.unwrap_or(0), progress);
        self.target.map_or(Ok(()), |target| check_target(replay, target))?;
        Ok(match self.space {
            Space::Recorded => (Odds::of(replay, seeds, traced, progress), None),
            Space::Best => (Odds::at_best(replay, &shot()?, seeds, traced, progress), None),
            Space::Watched => {
                let (odds, watched) =
                    Odds::watched(replay, &shot()?, seeds, self.slip, traced, progress);
                (odds, Some(watched))
            }
        })
    }

    /// How Space was timed; or, for the recorded frames, that a watcher would do far better.
    fn note(&self, replay: &Replay, watched: Option<WatchedOdds>) -> Option<String> {
        let target = self.target.unwrap_or(0);
        if let Some(watched) = watched {
            let (slip, advice) = (count(self.slip as usize, "frame"), watched.full_advice());
            return Some(format!("for target {target}, watching, up to {slip} off: {advice}"));
        } else if self.space == Space::Best {
            return Some(format!(
                "Space is timed for target {target} knowing each seed's luck, so this is a ceiling"
            ));
        }
        let odds = console::with_progress("watching", |progress| {
            let shot = last_shot(replay, target, progress).ok()?;
            Some(TakeOdds::of_shot(shot, self.seeds.min(HINT_SEEDS), progress))
        })?;
        odds.is_far_better_watched().then(|| {
            format!(
                "Space keeps its recorded frames in every seed. Someone who watches the last \
                 animal takes about {:.0} hp from target {target}: see --space watched",
                odds.watched.score().mean_hp()
            )
        })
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

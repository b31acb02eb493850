use std::io::Write;

use serde_json::{Value, json};

use super::args::{ReplayName, size};
use super::console;
use super::look::Look;
use super::solve::{TargetFlag, write_notes};
use crate::analysis::odds::{Ends, Extremes, Odds, Outcome};
use crate::analysis::solve::{check_target, last_shot};
use crate::analysis::words::Names;
use crate::analysis::{Note, Review, TryOdds, WatchedOdds};
use crate::export::SpotMap;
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
    #[command(flatten)]
    worm: TargetFlag,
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

/// The odds, and what else there is to say about the way that Space was timed.
struct Findings {
    odds: Odds,
    watched: Option<WatchedOdds>,
    notes: Vec<Note>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load()?;
        let worm = self.worm.in_replay(&replay);
        let findings = console::with_progress("trying seeds", |job| self.find(&replay, worm, job))
            .map_err(|error| error.in_file(self.replay.name.display()))?;
        if self.json {
            return console::write_json(out, &as_json(&replay, &findings, worm));
        }
        let Findings { odds, watched, notes } = findings;
        let (columns, most_rows) = self.size;
        let map =
            SpotMap { replay: &replay, columns, most_rows, appearance: self.look.appearance() };
        writeln!(out, "{}", self.look.printed(&map.heat(&odds.heat.spots(odds.seeds))))?;
        report(&replay, &odds, worm, out)?;
        if let Some(remark) = self.remark(&replay, worm, watched) {
            writeln!(out, "\n{}", textwrap::fill(&remark, 80))?;
        }
        write_notes(&notes, out)
    }

    fn find(&self, replay: &Replay, worm: Option<usize>, progress: &Progress) -> Result<Findings> {
        let Self { seeds, slip, .. } = *self;
        let traced = |_: &_| !self.json;
        if self.worm.is_given() {
            check_target(replay, worm)?;
        }
        let shot = last_shot(replay, worm, progress);
        Ok(match self.space {
            Space::Recorded => {
                let outcome = shot.ok().and_then(|shot| shot.out_of_the_crowd().outcome(progress));
                let notes = outcome.map(|outcome| outcome.notes).unwrap_or_default();
                Findings { odds: Odds::of(replay, seeds, traced, progress), watched: None, notes }
            }
            Space::Best => {
                let shot = shot?;
                let odds = Odds::at_best(replay, &shot, seeds, slip, traced, progress);
                let solution = shot.out_of_the_crowd().solve(progress);
                let notes = solution.map(|solution| solution.notes).unwrap_or_default();
                Findings { odds, watched: None, notes }
            }
            Space::Watched => {
                let shot = shot?;
                let (odds, watched) = Odds::watched(replay, &shot, seeds, slip, traced, progress);
                let notes = Review::of(&shot, &watched, progress).notes;
                Findings { odds, watched: Some(watched), notes }
            }
        })
    }

    /// How Space was timed; or, for the recorded frames, that a watcher would do far better.
    fn remark(
        &self,
        replay: &Replay,
        worm: Option<usize>,
        watched: Option<WatchedOdds>,
    ) -> Option<String> {
        let aim = worm.map_or("the score".into(), |it| Names::of(&replay.worms).worm(it));
        if let Some(watched) = watched {
            let slip = count(self.slip as usize, "frame");
            return Some(format!(
                "for {aim}, watching, up to {slip} off: {}",
                watched.full_advice()
            ));
        }
        if self.space == Space::Best {
            return Some(format!(
                "Space is timed for {aim} knowing each seed's luck, so this is a ceiling"
            ));
        }
        let odds = console::with_progress("watching", |progress| {
            let shot = last_shot(replay, worm, progress).ok()?;
            // What this animal gains by itself, another might lose.
            let is_alone = !shot.has_company();
            is_alone.then(|| TryOdds::of_shot(shot, self.seeds.min(HINT_SEEDS), progress))
        })?;
        let mean = odds.watched.results().mean_score();
        let gain = match worm {
            Some(_) => format!("takes about {mean:.0} hp from {aim}"),
            None => format!("scores about {mean:.0}"),
        };
        odds.is_far_better_watched().then(|| {
            format!(
                "Space keeps its recorded frames in every seed. Someone who watches the last \
                 animal {gain}: see --space watched"
            )
        })
    }
}

fn shares(Ends { blast, water, fuse }: Ends) -> [f64; 3] {
    [blast, water, fuse].map(|ended| ended as f64 / (blast + water + fuse).max(1) as f64)
}

fn extremes(odds: &Odds, worm: Option<usize>) -> Extremes {
    if worm.is_some() { odds.by_damage } else { odds.by_score }
}

fn report(replay: &Replay, odds: &Odds, worm: Option<usize>, out: &mut impl Write) -> Result<()> {
    if !replay.title.is_empty() {
        write!(out, "{}: ", printable(&replay.title))?;
    }
    writeln!(out, "{}, from 0 to {}\n", count(odds.seeds as usize, "seed"), odds.seeds - 1)?;
    write_worms(replay, odds, out)?;
    let [blast, water, fuse] = shares(odds.ends).map(|share| 100.0 * share);
    writeln!(out, "\nanimals end by: blast {blast:.1}%, water {water:.1}%, fuse {fuse:.1}%")?;

    let Extremes { best: Some(best), worst: Some(worst) } = extremes(odds, worm) else {
        return Ok(());
    };
    if replay.worms.is_empty() {
        writeln!(out, "the replay has no targets, so no seed is better than another")?;
    } else if worm.is_some() {
        write!(out, "best seed {} ({} hp in all), ", best.seed, best.damage)?;
        writeln!(out, "worst seed {} ({} hp)", worst.seed, worst.damage)?;
    } else {
        write!(out, "best seed {} ({}), ", best.seed, best.score.words())?;
        writeln!(out, "worst seed {} ({})", worst.seed, worst.score.words())?;
    }
    if worm.is_none() || odds.results.hurts_own() > 0.0 {
        let own = odds.results.hurts_own_words().unwrap_or("never hurts us".into());
        writeln!(out, "mean score {:.1}; it {own}", odds.results.mean_score())?;
    }
    Ok(())
}

fn write_worms(replay: &Replay, odds: &Odds, out: &mut impl Write) -> Result<()> {
    if !replay.worms.is_empty() {
        writeln!(out, "target  at              hit    95% interval   mean damage   drowned")?;
    }
    for (index, (worm, tally)) in replay.worms.iter().zip(&odds.worms).enumerate() {
        let at = worm.at().to_string();
        let hit = 100.0 * odds.per_seed(tally.hits);
        let (low, high) = odds.interval(tally.hits);
        let interval = format!("{:.1} to {:.1}%", 100.0 * low, 100.0 * high);
        let mean = odds.per_seed(tally.total_hp);
        let drowned = 100.0 * odds.per_seed(tally.drownings);
        write!(
            out,
            "{index:>6}  {at:<12} {hit:>5.1}%  {interval:>14}  {mean:>9.1} hp  {drowned:>7.1}%"
        )?;
        if let Some(name) = &worm.name {
            write!(out, "  {}", printable(name))?;
        }
        if worm.side.is_own() {
            write!(out, "  ({})", worm.side.name())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn as_json(replay: &Replay, findings: &Findings, worm: Option<usize>) -> Value {
    let odds = &findings.odds;
    let worms = replay.worms.iter().zip(&odds.worms).map(|(worm, tally)| {
        json!({
            "x": worm.at().x,
            "y": worm.at().y,
            "hit": odds.per_seed(tally.hits),
            "interval": odds.interval(tally.hits),
            "mean_damage": odds.per_seed(tally.total_hp),
            "drowned": odds.per_seed(tally.drownings),
            "side": worm.side.name(),
            "name": worm.name.as_deref(),
        })
    });
    let seed =
        |it: Outcome| json!({ "seed": it.seed, "damage": it.damage, "score": it.score.points });
    let Extremes { best, worst } = extremes(odds, worm);
    let [blast, water, fuse] = shares(odds.ends);
    let mut value = json!({
        "seeds": odds.seeds,
        "targets": worms.collect::<Value>(),
        "ends": { "blast": blast, "water": water, "fuse": fuse },
        "best": best.map(seed),
        "worst": worst.map(seed),
        "mean_score": odds.results.mean_score(),
        "hurts_own": odds.results.hurts_own(),
        "notes": findings.notes.iter().map(Note::words).collect::<Value>(),
    });
    if let Some(watched) = &findings.watched {
        value["threshold_hp"] = watched.threshold_hp().into();
        value["advice"] = watched.full_advice().into();
    }
    value
}

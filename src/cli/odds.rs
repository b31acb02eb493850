use std::io::Write;

use serde_json::{Value, json};

use super::args::{ReplayName, size};
use super::console;
use super::look::Look;
use super::odds_event::EventName;
use super::solve::{notes, write_notes, write_wrapped};
use crate::analysis::odds::{Ends, Extremes, Odds, SeedOutcome};
use crate::analysis::solve::last_shot;
use crate::analysis::words::Names;
use crate::analysis::{Advice, Adviser, Effort, Results, Rule, Score, Shot};
use crate::export::SpotMap;
use crate::file::{Result, count, printable};
use crate::job::Progress;
use crate::replay::Replay;
use crate::sim::{Action, Side};

/// Run a replay under many seeds, and report how often they hit
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate odds take.ron --seeds 10000\n  ruminate odds take.ron --space recorded\n  ruminate odds walls --event turn:bounce"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// Try the seeds 0 to N-1
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    seeds: u64,
    /// How the last animal's Space is timed in each seed [default: watched]
    #[arg(long, value_enum, ignore_case = true)]
    space: Option<Space>,
    /// How far a press on sight may be off, either way
    #[arg(long, value_name = "FRAMES", default_value_t = Rule::SLIP_FRAMES, value_parser = clap::value_parser!(u32).range(..=250))]
    slip: u32,
    /// Count an event of `log`, such as drown or turn:bounce, with the inputs as they are in the file
    #[arg(long, value_name = "EVENT[:CAUSE]")]
    event: Option<EventName>,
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
    /// By the best rule that a person can follow, who sees the animal but not its future luck
    Watched,
    /// On the frames that `solve` would find for that seed: a ceiling
    Best,
}

struct Findings {
    odds: Odds,
    /// The last shot by itself, if something was scored before it or could have been.
    shot: Option<Results>,
    advice: Option<Advice>,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load()?;
        if self.event.is_some() && self.space.is_some_and(|space| space != Space::Recorded) {
            console::say("note: --event counts under the file's own inputs, whatever --space says");
        }
        let event = self.event.map(|name| {
            console::with_progress("trying seeds", |job| name.count_in(&replay, self.seeds, job))
        });
        if let Some(event) = event.as_ref().filter(|_| !self.json) {
            return event.write(out);
        }
        let findings = console::with_progress("trying seeds", |job| self.find(&replay, job))
            .map_err(|error| error.in_file(self.replay.name.display()))?;
        if self.json {
            let mut fields = as_json(&replay, &findings);
            if let Some(event) = event {
                fields["event"] = event.as_json();
            }
            return console::write_json(out, &fields);
        }
        if !replay.inputs.iter().any(|input| matches!(input.action, Action::Release(_))) {
            let words =
                "the replay releases no animal, so it has no odds; `ruminate plan` finds a shot";
            return write_wrapped(words, out);
        }
        let odds = &findings.odds;
        let (columns, most_rows) = self.size;
        let map =
            SpotMap { replay: &replay, columns, most_rows, appearance: self.look.appearance() };
        writeln!(out, "{}", self.look.printed(&map.heat(&odds.heat.spots(odds.seeds))))?;
        report(&replay, &findings, out)?;
        if let Some(advice) = &findings.advice {
            writeln!(out)?;
            write_advice(advice, out)?;
        } else if self.space == Some(Space::Best) {
            writeln!(out, "\nSpace is timed knowing each seed's luck, so this is a ceiling")?;
        }
        if replay.worms.is_empty() { Ok(()) } else { write_notes(&replay, out) }
    }

    fn find(&self, replay: &Replay, progress: &Progress) -> Result<Findings> {
        let Self { seeds, slip, .. } = *self;
        let traced = |_: &_| !self.json;
        let space = self.space.unwrap_or(Space::Watched);
        let shot = match last_shot(replay, progress) {
            Ok(shot) => shot,
            // With no animal or no worm, there is nothing to time.
            Err(_) if self.space.is_none_or(|space| space == Space::Recorded) => {
                let odds = Odds::of(replay, seeds, traced, progress);
                return Ok(Findings { odds, shot: None, advice: None });
            }
            Err(error) => return Err(error),
        };

        // Only in company can the solver miss what a watcher finds, so the ceiling asks then too.
        let is_watched = space == Space::Watched || (space == Space::Best && shot.has_company());
        let adviser = Adviser::new(shot.before(), slip, progress);
        let advice =
            is_watched.then(|| adviser.advise(&shot, Effort::FULL, seeds.min(Advice::SEEDS)));
        let watched = |shot: &Shot, seed| {
            advice.as_ref().map(|advice| adviser.presses(advice.rule, shot, seed))
        };
        let presses = |shot: &Shot, seed| match space {
            Space::Recorded => shot.recorded_presses(),
            Space::Watched => watched(shot, seed).unwrap_or_default(),
            Space::Best => shot.best_presses(Vec::from_iter(watched(shot, seed)), progress),
        };
        let inputs_under = |seed| match space {
            Space::Recorded => replay.inputs.clone(),
            _ => shot.inputs_with(presses(&shot.replayed(replay, seed, progress), seed)),
        };
        let odds = Odds::with_inputs(replay, seeds, inputs_under, traced, progress);
        let is_all = shot.before().released() == 0
            && Score::between(&replay.worms, shot.before().worms()) == Score::ZERO;
        Ok(Findings {
            odds,
            shot: (!is_all).then(|| Results::over(&shot, seeds, presses, progress)),
            advice: advice.filter(|_| space == Space::Watched),
        })
    }
}

fn write_advice(advice: &Advice, out: &mut impl Write) -> Result<()> {
    if !advice.helps() {
        let words =
            format!("no way of pressing Space helps; the least harm is to {}", advice.words);
        return write_wrapped(&words, out);
    }
    write_wrapped(&format!("advice: {}", advice.words), out)?;
    write_wrapped(&format!("typically: {}", advice.typical.words()), out)?;
    advice.doubt().map_or(Ok(()), |doubt| write_wrapped(&format!("it scores {doubt}"), out))
}

fn shares(Ends { blast, water, fuse }: Ends) -> [f64; 3] {
    [blast, water, fuse].map(|ended| ended as f64 / (blast + water + fuse).max(1) as f64)
}

fn report(replay: &Replay, findings: &Findings, out: &mut impl Write) -> Result<()> {
    let odds = &findings.odds;
    if !replay.title.is_empty() {
        write!(out, "{}: ", printable(&replay.title))?;
    }
    writeln!(out, "{}, from 0 to {}\n", count(odds.seeds as usize, "seed"), odds.seeds - 1)?;
    write_worms(replay, odds, out)?;
    let [blast, water, fuse] = shares(odds.ends).map(|share| 100.0 * share);
    writeln!(out, "\nanimals end by: blast {blast:.1}%, water {water:.1}%, fuse {fuse:.1}%")?;

    let Extremes { best: Some(best), worst: Some(worst) } = odds.extremes else {
        return Ok(());
    };
    if replay.worms.is_empty() {
        return Ok(writeln!(out, "the replay has no targets, so no seed is better than another")?);
    }
    write!(out, "best seed {} ({}), ", best.seed, best.score.words())?;
    writeln!(out, "worst seed {} ({})", worst.seed, worst.score.words())?;
    let score_words = |results: Results| {
        let own = results.hurts_own_words().unwrap_or("never hurts us".into());
        format!("mean score {:.1}; it {own}", results.mean_score())
    };
    match findings.shot {
        Some(shot) => {
            writeln!(out, "the whole replay: {}", score_words(odds.results))?;
            writeln!(out, "its last shot: {}", score_words(shot))?;
        }
        None => writeln!(out, "{}", score_words(odds.results))?,
    }
    Ok(())
}

fn write_worms(replay: &Replay, odds: &Odds, out: &mut impl Write) -> Result<()> {
    if !replay.worms.is_empty() {
        writeln!(out, "  worm  at              hit    95% interval   mean damage   drowned")?;
    }
    for (index, (worm, tally)) in replay.worms.iter().zip(&odds.worms).enumerate() {
        let at = worm.at().to_string();
        let hit = 100.0 * odds.per_seed(tally.hits);
        let (low, high) = odds.interval(tally.hits);
        let interval = format!("{:.1} to {:.1}%", 100.0 * low, 100.0 * high);
        let mean = odds.per_seed(tally.total_lost);
        let drowned = 100.0 * odds.per_seed(tally.drownings);
        write!(
            out,
            "{index:>6}  {at:<12} {hit:>5.1}%  {interval:>14}  {mean:>9.1} hp  {drowned:>7.1}%"
        )?;
        write!(out, "  {}", Names::of(&replay.worms).worm(index))?;
        if worm.side == Side::Friend || (worm.side == Side::Me && worm.name.is_some()) {
            write!(out, "  ({})", worm.side.name())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn as_json(replay: &Replay, findings: &Findings) -> Value {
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
        |it: SeedOutcome| json!({ "seed": it.seed, "damage": it.damage, "score": it.score.points });
    let Extremes { best, worst } = odds.extremes;
    let [blast, water, fuse] = shares(odds.ends);
    let shot = findings.shot.unwrap_or(odds.results);
    let mut value = json!({
        "seeds": odds.seeds,
        "targets": worms.collect::<Value>(),
        "ends": { "blast": blast, "water": water, "fuse": fuse },
        "best": best.map(seed),
        "worst": worst.map(seed),
        "mean_score": odds.results.mean_score(),
        "hurts_own": odds.results.hurts_own(),
        "shot": {
            "mean_score": shot.mean_score(),
            "hurts_own": shot.hurts_own(),
            "kills": shot.mean_kills(),
        },
        "notes": notes(replay),
    });
    if let Some(advice) = &findings.advice {
        add_advice(&mut value, advice);
    }
    value
}

/// The fields that `odds` and `plan` share.
pub fn add_advice(value: &mut Value, advice: &Advice) {
    value["advice"] = advice.words.as_str().into();
    value["space"] = advice.rule.seconds().map(|seconds| json!({ "seconds": seconds })).into();
    value["typical"] = advice.typical.words().into();
    value["score_across_guesses"] = advice.across_guesses.mean_score().into();
    value["threshold_hp"] = advice.least_points.into();
}

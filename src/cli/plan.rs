use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::{Value, json};

use super::args::{Force, ReplayName, size};
use super::console;
use super::look::Look;
use super::odds::add_advice;
use super::solve::{notes, write_notes};
use crate::analysis::Advice;
use crate::analysis::plan::{Pick, Plan, PlanRequest};
use crate::analysis::solve::check_worms;
use crate::analysis::words::capitalised;
use crate::export::SpotMap;
use crate::file::{self, Error, Result, count};
use crate::map::MAX_COORDINATE;
use crate::replay::{MAX_FRAME, MAX_INPUTS, Replay, Run};
use crate::sim::{Action, Input, Kind, Point, Release, World};

/// Find the best animal, where to release it, and when to press Space
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate plan take.ron --animal sheep,mole --seconds 10\n  ruminate plan take.ron --from 960,508 --reach 150 -o shot.ron"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// Try only these animals, with commas between them
    #[arg(long, value_name = "NAME", ignore_case = true, value_delimiter = ',', value_parser = animal())]
    animal: Vec<Kind>,
    /// With a Me and no --from, keep to the ground that it can reach in this time [default: the
    /// scheme's turn]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=3600))]
    seconds: Option<u32>,
    /// Keep to the ground near this point
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    from: Option<Point>,
    /// How near
    #[arg(long, value_name = "PX", default_value_t = 200, requires = "from", value_parser = clap::value_parser!(i32).range(0..=i64::from(MAX_COORDINATE)))]
    reach: i32,
    /// Report the best shots' odds over the seeds 0 to N-1, which have no part in choosing them
    #[arg(long, value_name = "N", default_value_t = Advice::SEEDS, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    seeds: u64,
    /// As one JSON object a line, best first, without the map
    #[arg(long)]
    json: bool,
    /// Write the replay with the best release added; - is standard output
    #[arg(short, long, value_name = "OUT.ron")]
    output: Option<PathBuf>,
    /// The map's columns, and the most rows that it may take
    #[arg(long, default_value = "80x24", value_parser = size::<1000, 500>)]
    size: (u16, u16),
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load_position()?;
        let in_file = |error: Error| error.in_file(self.replay.name.display());
        let request = self.request();
        check_worms(&replay).map_err(in_file)?;
        if let Some(path) = &self.output {
            self.force.check(path)?;
        }
        let end = Run::watch(&replay, replay.seed, |_, _| {});
        let plan = search(&end, &request).map_err(in_file)?;
        if let Some(path) = &self.output {
            let planned = with_release(&replay, end.frame(), plan.picks[0].release);
            self.force.save(&planned.map_err(in_file)?, path)?;
        }
        if self.output.as_deref().is_some_and(file::is_standard_output) {
            self.write(&replay, &end, &plan, &mut io::stderr())
        } else {
            self.write(&replay, &end, &plan, out)
        }
    }

    fn request(&self) -> PlanRequest {
        let is_wanted = |kind: &Kind| self.animal.is_empty() || self.animal.contains(kind);
        PlanRequest {
            animals: Kind::ALL.into_iter().filter(is_wanted).collect(),
            within: self.from.map(|from| (from, self.reach)),
            seconds: self.seconds,
            seeds: self.seeds,
        }
    }

    fn write(&self, replay: &Replay, end: &World, plan: &Plan, out: &mut impl Write) -> Result<()> {
        if self.json {
            for pick in &plan.picks {
                console::write_json(out, &as_json(pick, replay, end.me().is_some()))?;
            }
            return Ok(());
        }
        let best = &plan.picks[0];
        let (columns, most_rows) = self.size;
        let map = SpotMap { replay, columns, most_rows, appearance: self.look.appearance() };
        let spots: Vec<_> = plan.picks.iter().map(|pick| pick.release.at).collect();
        writeln!(out, "{}", self.look.printed(&map.plan(end, &spots, &best.advice.course)))?;

        let seeds = count(self.seeds as usize, "seed");
        let seconds = self.request().seconds_in(end);
        let within = plan.reach.as_ref().map(|_| format!(", within {seconds} s of Me"));
        writeln!(out, "following the advice{}, over {seeds}\n", within.unwrap_or_default())?;
        write_table(plan, out)?;
        writeln!(out)?;
        for (rank, pick) in (1..).zip(&plan.picks) {
            write_advice(rank, pick, end, out)?;
        }
        write_notes(replay, out)
    }
}

/// The plan has a pick.
fn search(world: &World, request: &PlanRequest) -> Result<Plan> {
    if !world.worms().iter().any(|worm| worm.is_living_enemy()) {
        let as_left = "a plan starts from the land and the worms as the replay leaves them";
        return Err(Error::new("no enemy is alive by the end of the replay").help(as_left));
    }
    let who = match request.animals_in(world)[..] {
        [] => return Err(no_such_animals(world)),
        [only] => only.name(),
        _ => "animal",
    };
    let plan = console::with_progress("searching", |job| Plan::find(world, request, job, |_| {}));
    if !plan.picks.is_empty() {
        return Ok(plan);
    }
    let place = match (request.within, &plan.reach) {
        (Some((from, px)), _) => format!(" within {px} px of {from}"),
        (None, Some(_)) => format!(" within {} s of Me", request.seconds_in(world)),
        (None, None) => String::new(),
    };
    Err(Error::new(match plan.has_ground {
        true => format!("nothing helps: no {who} scores above 0 from the ground{place}"),
        false => format!("there is no ground{place} from which to reach an enemy"),
    }))
}

fn no_such_animals(world: &World) -> Error {
    let given: Vec<_> = world.scheme().animals.iter().map(Kind::name).collect();
    let cause = match given.is_empty() {
        true => "nothing helps: the scheme gives no animals".into(),
        false => format!("the scheme gives no such animal, only: {}", given.join(", ")),
    };
    Error::new(cause).help("`animals` in the replay's `scheme` lists those that Me has")
}

fn write_table(plan: &Plan, out: &mut impl Write) -> Result<()> {
    let shows_walk = plan.picks.iter().any(|pick| pick.walk_seconds.is_some());
    write!(out, "   animal      at            facing   works  score  kills  hurts us")?;
    writeln!(out, "{}", if shows_walk { "  walk" } else { "" })?;
    for (rank, pick) in (1..).zip(&plan.picks) {
        let animal = pick.release.kind.name();
        let at = pick.release.at.to_string();
        let facing = pick.release.facing.name();
        write!(out, "{rank}  {animal:<10}  {at:<12}  {facing:<6}")?;
        let results = pick.advice.results;
        write!(out, "  {:>5.1}%  {:>5.0}", 100.0 * results.hit(), results.mean_score())?;
        write!(out, "  {:>5.1}  {:>7.1}%", results.mean_kills(), 100.0 * results.hurts_own())?;
        match pick.walk_seconds {
            _ if !shows_walk => writeln!(out),
            _ if pick.stays_put() => writeln!(out, "  stay"),
            Some(seconds) => writeln!(out, "  {:>2} s", seconds.ceil()),
            None => writeln!(out, "     -"),
        }?;
    }
    Ok(())
}

fn write_advice(rank: usize, pick: &Pick, world: &World, out: &mut impl Write) -> Result<()> {
    let advice = &pick.advice;
    let stance = capitalised(&pick.stance_words(world.worms()));
    let doubt = advice.doubt().map(|doubt| format!(" It scores {doubt}.")).unwrap_or_default();
    let typical = advice.typical_words();
    let words = format!("{stance}; {}. {typical}.{doubt}", advice.words);
    let first = format!("{rank}  ");
    let options = textwrap::Options::new(80).initial_indent(&first).subsequent_indent("   ");
    Ok(writeln!(out, "{}", textwrap::fill(&words, options))?)
}

fn with_release(replay: &Replay, frame: u32, release: Release) -> Result<Replay> {
    let inputs: usize = replay.all_tries().map(|try_| try_.inputs.len()).sum();
    if frame > MAX_FRAME || inputs >= MAX_INPUTS {
        return Err(Error::new("the replay is as long as one can be, so no release can be added"));
    }
    let mut replay = replay.clone();
    replay.inputs.push(Input { frame, action: Action::Release(release) });
    Ok(replay)
}

fn as_json(pick: &Pick, replay: &Replay, has_me: bool) -> Value {
    let Pick { release, advice, walk_seconds } = pick;
    let mut value = json!({
        "animal": release.kind.id(),
        "x": release.at.x,
        "y": release.at.y,
        "facing": release.facing.name(),
        "hit": advice.results.hit(),
        "mean_damage": advice.results.mean_hp(),
        "mean_score": advice.results.mean_score(),
        "hurts_own": advice.results.hurts_own(),
        "kills": advice.results.mean_kills(),
        "notes": notes(replay),
    });
    add_advice(&mut value, advice);
    if has_me {
        value["walk_seconds"] = json!(walk_seconds);
    }
    value
}

/// Reads an animal as JSON spells it, or with a hyphen, a space or nothing between its words.
pub(super) fn animal() -> impl TypedValueParser<Value = Kind> {
    let spellings = |kind: Kind| match kind {
        Kind::OldWoman => vec!["old-woman", "old woman", "oldwoman"],
        Kind::SallyArmy => vec!["sally-army", "sally army", "sallyarmy"],
        _ => Vec::new(),
    };
    let value =
        move |kind: Kind| clap::builder::PossibleValue::new(kind.id()).aliases(spellings(kind));
    PossibleValuesParser::new(Kind::ALL.map(value)).try_map(move |name| {
        Kind::ALL.into_iter().find(|&kind| value(kind).matches(&name, true)).ok_or("no such animal")
    })
}

fn point(text: &str) -> Result<Point, String> {
    let number = |text: &str| text.trim().parse::<i32>().ok();
    let numbers = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    let (x, y) = numbers.ok_or("give two whole numbers, as in 960,508")?;
    match x.unsigned_abs().max(y.unsigned_abs()) <= MAX_COORDINATE as u32 {
        true => Ok(Point::new(x, y)),
        false => Err(format!("the limit is {MAX_COORDINATE} either way")),
    }
}

use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use serde_json::{Value, json};

use super::args::{Force, ReplayName, size};
use super::console;
use super::look::Look;
use super::solve::{TargetFlag, write_notes};
use crate::analysis::plan::{Pick, Plan, Request};
use crate::analysis::solve::check_target;
use crate::analysis::words::Names;
use crate::analysis::{Note, Reach};
use crate::export::SpotMap;
use crate::file::{self, Error, Result, count};
use crate::map::MAX_COORDINATE;
use crate::replay::{MAX_FRAME, MAX_INPUTS, Replay, Run};
use crate::scene::overlay;
use crate::sim::{Action, Input, Kind, Point, Release, World};

/// Find the best animal and where to release it, when its Space is timed by eye
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate plan take.ron --animal sheep,mole --seconds 10\n  ruminate plan take.ron --from 960,508 --reach 150 -o shot.ron"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    #[command(flatten)]
    worm: TargetFlag,
    /// Try only these animals, with commas between them
    #[arg(long, value_name = "NAME", ignore_case = true, value_delimiter = ',', value_parser = animal())]
    animal: Vec<Kind>,
    /// With a Me and no --from, keep to the ground that it can reach in this time
    #[arg(long, value_name = "N", default_value_t = Reach::SECONDS, value_parser = clap::value_parser!(u32).range(..=3600))]
    seconds: u32,
    /// Keep to the ground near this point
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    from: Option<Point>,
    /// How near
    #[arg(long, value_name = "PX", default_value_t = 200, requires = "from", value_parser = clap::value_parser!(i32).range(0..=i64::from(MAX_COORDINATE)))]
    reach: i32,
    /// Report the best shots' odds over the seeds 0 to N-1, which have no part in choosing them
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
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
        let replay = self.replay.load()?;
        let in_file = |error: Error| error.in_file(self.replay.name.display());
        let request = self.request(&replay);
        check_target(&replay, request.worm).map_err(in_file)?;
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

    fn request(&self, replay: &Replay) -> Request {
        let is_wanted = |kind: &Kind| self.animal.is_empty() || self.animal.contains(kind);
        Request {
            worm: self.worm.in_replay(replay),
            animals: Kind::ALL.into_iter().filter(is_wanted).collect(),
            within: self.from.map(|from| (from, self.reach)),
            seconds: self.seconds,
            seeds: self.seeds,
        }
    }

    fn write(&self, replay: &Replay, end: &World, plan: &Plan, out: &mut impl Write) -> Result<()> {
        let worm = self.worm.in_replay(replay);
        if self.json {
            for pick in &plan.picks {
                console::write_json(out, &as_json(pick, end.me().is_some()))?;
            }
            return Ok(());
        }
        self.draw(replay, end, plan, out)?;
        let aim = match worm {
            Some(worm) => format!("against {}", Names::of(end.worms()).worm(worm)),
            None => "by the score".into(),
        };
        let within = if plan.reach.is_some() {
            format!(", within {} s of Me", self.seconds)
        } else {
            String::new()
        };
        writeln!(out, "{aim}{within}, watching, over {}\n", count(self.seeds as usize, "seed"))?;
        let has_sides = end.worms().iter().any(|worm| worm.side.is_own());
        write_table(plan, has_sides || worm.is_none(), out)?;

        let best = &plan.picks[0];
        let stance = best.stance_words(end.worms());
        let advice = format!("for the best: {stance}; {}", best.odds.full_advice());
        writeln!(out, "\n{}", textwrap::fill(&advice, 80))?;
        writeln!(
            out,
            "{}",
            textwrap::fill(&format!("typically: {}", best.review.typical.words()), 80)
        )?;
        write_notes(&best.review.notes, out)
    }

    fn draw(&self, replay: &Replay, end: &World, plan: &Plan, out: &mut impl Write) -> Result<()> {
        let left = Replay {
            terrain: end.terrain().clone(),
            worms: end.worms().to_vec(),
            ..replay.clone()
        };
        let (columns, most_rows) = self.size;
        let map = SpotMap { replay: &left, columns, most_rows, appearance: self.look.appearance() };
        let best: Vec<_> = plan.picks.iter().map(|pick| pick.release.at).collect();
        writeln!(out, "{}", self.look.printed(&map.ground(&plan.tint(end.terrain()), &best)))?;

        let (measure, unit) = match self.worm.in_replay(replay) {
            Some(_) => ("damage", " hp"),
            None => ("score", ""),
        };
        let mut legend = Line::from(format!("mean {measure} from the ground:"));
        for (level, start) in plan.levels_hp().into_iter().enumerate() {
            let (bar, colour) = overlay::ground_bar(level);
            legend.extend([Span::raw("  "), Span::styled(bar, colour)]);
            legend.push_span(if start == 0 { " some".into() } else { format!(" {start}+{unit}") });
        }
        let mut buffer = Buffer::empty(Area::new(0, 0, legend.width() as u16, 1));
        legend.render(buffer.area, &mut buffer);
        Ok(writeln!(out, "{}", self.look.printed(&buffer))?)
    }
}

/// The plan has a pick.
fn search(world: &World, request: &Request) -> Result<Plan> {
    let whom = request.worm.map_or("an enemy".into(), |worm| format!("target {worm}"));
    let as_left = "a plan starts from the land and the targets as the replay leaves them";
    match request.worm {
        Some(worm) if !world.worms()[worm].is_alive() => {
            return Err(
                Error::new(format!("{whom} is dead by the end of the replay")).help(as_left)
            );
        }
        None if !world.worms().iter().any(|worm| worm.is_alive() && !worm.side.is_own()) => {
            return Err(Error::new("no enemy is alive by the end of the replay").help(as_left));
        }
        _ => {}
    }
    let plan = console::with_progress("searching", |job| Plan::find(world, request, job, |_| {}));
    if !plan.picks.is_empty() {
        return Ok(plan);
    }
    let place =
        request.within.map(|(from, px)| format!(" within {px} px of {from}")).unwrap_or_default();
    let who = match request.animals[..] {
        [only] => only.name(),
        _ => "animal",
    };
    Err(Error::new(match plan.ground.is_empty() {
        true => format!("there is no ground{place} from which to reach {whom}"),
        false => format!("no {who} reaches {whom} from the ground{place}"),
    }))
}

fn write_table(plan: &Plan, shows_score: bool, out: &mut impl Write) -> Result<()> {
    let shows_walk = plan.picks.iter().any(|pick| pick.walk_seconds.is_some());
    write!(out, "   animal      at            facing     hit   mean damage")?;
    write!(out, "{}", if shows_score { "  score  hurts us" } else { "" })?;
    writeln!(out, "{}", if shows_walk { "  walk" } else { "" })?;
    for (rank, pick) in (1..).zip(&plan.picks) {
        let animal = pick.release.kind.name();
        let at = pick.release.at.to_string();
        let facing = pick.release.facing.name();
        let results = pick.odds.results();
        let hit = 100.0 * results.hit();
        write!(
            out,
            "{rank}  {animal:<10}  {at:<12}  {facing:<6}  {hit:>5.1}%  {:>9.1} hp",
            results.mean_hp()
        )?;
        if shows_score {
            let overall = pick.overall;
            write!(out, "  {:>5.0}  {:>7.1}%", overall.mean_score(), 100.0 * overall.hurts_own())?;
        }
        match pick.walk_seconds {
            _ if !shows_walk => writeln!(out),
            _ if pick.stays_put() => writeln!(out, "  stay"),
            Some(seconds) => writeln!(out, "  {:>2} s", seconds.ceil()),
            None => writeln!(out, "     -"),
        }?;
    }
    Ok(())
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

fn as_json(pick: &Pick, has_me: bool) -> Value {
    let Pick { release, odds, overall, review, walk_seconds } = pick;
    let mut value = json!({
        "animal": release.kind.id(),
        "x": release.at.x,
        "y": release.at.y,
        "facing": release.facing.name(),
        "hit": odds.results().hit(),
        "mean_damage": odds.results().mean_hp(),
        "threshold_hp": odds.threshold_hp(),
        "advice": odds.full_advice(),
        "mean_score": overall.mean_score(),
        "hurts_own": overall.hurts_own(),
        "typical": review.typical.words(),
        "notes": review.notes.iter().map(Note::words).collect::<Value>(),
    });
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

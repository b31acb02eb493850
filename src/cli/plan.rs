use std::io::Write;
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
use crate::analysis::plan::{Plan, Search, Winner};
use crate::analysis::solve::check_target;
use crate::export::ground_map;
use crate::file::{self, Error, Result, count};
use crate::map::MAX_COORDINATE;
use crate::replay::{MAX_FRAME, MAX_INPUTS, Replay, Run};
use crate::scene::overlay;
use crate::sim::{Action, Input, Kind, Point, Release, World};

/// Find where to release an animal, for the most damage when its Space is timed by eye
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate plan take.ron --animal sheep\n  ruminate plan take.ron --from 960,508 --reach 150 -o shot.ron"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// Which target, counting from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    target: usize,
    /// Try only this animal
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = animal())]
    animal: Option<Kind>,
    /// Keep to the ground near this point
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    from: Option<Point>,
    /// How near
    #[arg(long, value_name = "PX", default_value_t = 200, requires = "from", value_parser = clap::value_parser!(i32).range(0..=i64::from(MAX_COORDINATE)))]
    reach: i32,
    /// Report the winners' odds over the seeds 0 to N-1, which have no part in choosing them
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    seeds: u64,
    /// As one JSON object a line, best first, without the map
    #[arg(long)]
    json: bool,
    /// Write the replay with the best release added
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
        check_target(&replay, self.target).map_err(in_file)?;
        if let Some(path) = &self.output {
            file::check_writable(path, self.force.replace())?;
        }
        let end = Run::watch(&replay, replay.seed, |_, _| {});
        let plan = self.search(&end).map_err(in_file)?;
        if let Some(path) = &self.output {
            let planned = with_release(&replay, end.frame(), plan.winners[0].release);
            self.force.save(&planned.map_err(in_file)?, path)?;
        }
        if self.json {
            return plan.winners.iter().try_for_each(|it| console::write_json(out, &as_json(it)));
        }
        self.draw(&replay, &end, &plan, out)?;
        self.report(&plan, out)
    }

    /// The plan has a winner.
    fn search(&self, world: &World) -> Result<Plan> {
        let Self { target, animal, seeds, reach, .. } = *self;
        if !world.targets()[target].is_alive() {
            return Err(Error::new(format!("target {target} is dead by the end of the replay"))
                .help("a plan starts from the land and the targets as the replay leaves them"));
        }
        let within = self.from.map(|from| (from, reach));
        let search = Search { target: Some(target), animal, within, seeds };
        let plan = console::with_progress("searching", |progress| {
            Plan::search(world, &search, progress, |_| {})
        });
        let place =
            self.from.map(|from| format!(" within {reach} px of {from}")).unwrap_or_default();
        if plan.ground.is_empty() {
            Err(Error::new(format!(
                "there is no ground{place} from which to reach target {target}"
            )))
        } else if plan.winners.is_empty() {
            let who = animal.map_or("animal", Kind::name);
            Err(Error::new(format!("no {who} reaches target {target} from the ground{place}")))
        } else {
            Ok(plan)
        }
    }

    fn draw(&self, replay: &Replay, end: &World, plan: &Plan, out: &mut impl Write) -> Result<()> {
        let (terrain, targets) = (end.terrain().clone(), end.targets().to_vec());
        let (tint, (columns, rows)) = (plan.tint(&terrain), self.size);
        let best: Vec<_> = plan.winners.iter().map(|winner| winner.release.at).collect();
        let left = Replay { terrain, targets, ..replay.clone() };
        writeln!(out, "{}", self.look.printed(&ground_map(&left, &tint, &best, columns, rows)))?;

        let mut legend = Line::from("mean damage from the ground:");
        for (level, hp) in plan.levels_hp().into_iter().enumerate() {
            let (bar, colour) = overlay::ground_bar(level);
            legend.extend([Span::raw("  "), Span::styled(bar, colour)]);
            legend.push_span(if hp == 0 { " some".into() } else { format!(" {hp}+ hp") });
        }
        let mut buffer = Buffer::empty(Area::new(0, 0, legend.width() as u16, 1));
        legend.render(buffer.area, &mut buffer);
        Ok(writeln!(out, "{}", self.look.printed(&buffer))?)
    }

    fn report(&self, plan: &Plan, out: &mut impl Write) -> Result<()> {
        let seeds = count(self.seeds as usize, "seed");
        writeln!(out, "against target {}, watching, over {seeds}\n", self.target)?;
        writeln!(out, "   animal      at            facing     hit   mean damage")?;
        for (rank, Winner { release, odds }) in (1..).zip(&plan.winners) {
            let (animal, facing) = (release.kind.name(), release.facing.name());
            let (at, hit, mean) =
                (release.at.to_string(), 100.0 * odds.score().hit(), odds.score().mean_hp());
            writeln!(
                out,
                "{rank}  {animal:<10}  {at:<12}  {facing:<6}  {hit:>5.1}%  {mean:>9.1} hp"
            )?;
        }
        let advice = format!("for the best: {}", plan.winners[0].odds.full_advice());
        Ok(writeln!(out, "\n{}", textwrap::fill(&advice, 80))?)
    }
}

fn with_release(replay: &Replay, frame: u32, release: Release) -> Result<Replay> {
    let inputs: usize = replay.all_takes().map(|take| take.inputs.len()).sum();
    if frame > MAX_FRAME || inputs >= MAX_INPUTS {
        return Err(Error::new("the replay is as long as one can be, so no release can be added"));
    }
    let mut replay = replay.clone();
    replay.inputs.push(Input { frame, action: Action::Release(release) });
    Ok(replay)
}

fn as_json(Winner { release, odds }: &Winner) -> Value {
    json!({
        "animal": release.kind.id(), "x": release.at.x, "y": release.at.y, "facing": release.facing.name(),
        "hit": odds.score().hit(), "mean_damage": odds.score().mean_hp(),
        "threshold_hp": odds.threshold_hp(), "advice": odds.full_advice(),
    })
}

/// As JSON spells them; also with a hyphen, a space or nothing between the words.
fn animal() -> impl TypedValueParser<Value = Kind> {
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
    let (x, y) = (text.split_once(',').and_then(|(x, y)| number(x).zip(number(y))))
        .ok_or("give two whole numbers, as in 960,508")?;
    match x.unsigned_abs().max(y.unsigned_abs()) <= MAX_COORDINATE as u32 {
        true => Ok(Point::new(x, y)),
        false => Err(format!("the limit is {MAX_COORDINATE} either way")),
    }
}

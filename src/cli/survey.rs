use std::io::Write;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use rayon::prelude::*;
use serde::Serialize;

use super::args::{Force, size};
use super::console;
use super::log::names;
use super::look::Look;
use super::plan::animal;
use crate::analysis::survey::{Deed, Fates, LoneEnding, SurveySite, Surveyor, strips_of_the_map};
use crate::analysis::words::capitalised;
use crate::export::{Chart, Surveyed};
use crate::file::{self, Access, Error, Result, count};
use crate::job::Progress;
use crate::replay::{Replay, Source};
use crate::scene::Sign;
use crate::sim::{Event, Facing, Kind, Point, Rules};

const MOST_TRAPS_LISTED: usize = 5;

/// Show what an animal does on every piece of a map's ground, and where it drowns or gets stuck
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ruminate survey roofs --animal sheep
  ruminate survey castle.png --animal mole --facing right -o survey.png
  ruminate survey ledges --animal cow --json")]
pub struct Args {
    /// A map file, a replay whose map to use, or a name from `ruminate list`
    #[arg(value_hint = clap::ValueHint::FilePath)]
    map: PathBuf,
    #[arg(long, value_name = "NAME", value_parser = animal(), ignore_case = true, default_value = "sheep")]
    animal: Kind,
    /// [default: both]
    #[arg(long, value_name = "WAY", value_parser = facing(), ignore_case = true)]
    facing: Option<Facing>,
    /// Write a picture with a legend
    #[arg(short, long, value_name = "OUT.png", value_parser = PathBufValueParser::new().try_map(png))]
    output: Option<PathBuf>,
    /// One JSON object a line, for each place and facing
    #[arg(long)]
    json: bool,
    /// For `drowns` in the JSON, try the seeds 0 to N-1 at each place
    #[arg(long, value_name = "N", default_value_t = 32, requires = "json", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    seeds: u32,
    /// article or revised [default: as for a new shot on the map]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    /// The most columns and rows for the summary's picture
    #[arg(long, default_value = "100x24", value_parser = size::<1000, 1000>)]
    size: (u16, u16),
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    look: Look,
}

fn facing() -> impl TypedValueParser<Value = Facing> {
    PossibleValuesParser::new([Facing::Left, Facing::Right].map(Facing::name)).map(|name| {
        if name.eq_ignore_ascii_case(Facing::Left.name()) { Facing::Left } else { Facing::Right }
    })
}

fn png(path: PathBuf) -> Result<PathBuf, &'static str> {
    (file::extension(&path) == "png").then_some(path).ok_or("the name must end in .png")
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let loaded = Source::find_map(&self.map)?.load(&Access::Full)?;
        console::warn(&self.map, &loaded.notes);
        let mut replay = loaded.replay;
        replay.rules = self.rules.map_or(replay.rules, |it| it.with_physics_of(replay.rules));
        let site = SurveySite::land_of(&replay.world(0));
        if strips_of_the_map(site.terrain()).all(|strip| strip.is_empty()) {
            let cause = "no animal can stand on this map: it has no ground above the water";
            return Err(Error::new(cause).in_file(self.map.display()));
        }

        if let Some(path) = &self.output {
            file::check_writable(path, self.force.replace())?;
            let surveys = self.surveys(&site, Fates::THOROUGH);
            let mut warnings = Vec::new();
            file::write_with(path, self.force.replace(), |out| {
                warnings = Chart { replay: &replay, surveys: &surveys }.write_png(out)?;
                Ok(())
            })?;
            console::warn(path, &warnings);
            console::wrote(path);
        }
        if self.json {
            console::with_progress("surveying", |progress| self.write_json(&site, progress, out))
        } else if self.output.is_none() {
            self.write_summary(&replay, &self.surveys(&site, Fates::QUICK), out)
        } else {
            Ok(())
        }
    }

    fn surveyors(&self, site: &SurveySite) -> Vec<Surveyor> {
        let facings = self.facing.map_or(vec![Facing::Right, Facing::Left], |way| vec![way]);
        facings.into_iter().map(|facing| Surveyor::new(site, self.animal, facing)).collect()
    }

    fn surveys(&self, site: &SurveySite, runs_a_place: u32) -> Vec<Surveyed> {
        let survey = |surveyor| {
            console::with_progress("surveying", |job| Surveyed::by(surveyor, runs_a_place, job))
        };
        self.surveyors(site).into_iter().map(survey).collect()
    }

    fn write_json(
        &self,
        site: &SurveySite,
        progress: &Progress,
        out: &mut impl Write,
    ) -> Result<()> {
        let surveyors = self.surveyors(site);
        let strips = strips_of_the_map(site.terrain());
        progress.expect(strips.len() as u64);
        for strip in strips {
            let lines_at = |&at: &Point| {
                surveyors.iter().map(move |surveyor| SurveyLine::of(surveyor, at, self.seeds))
            };
            for line in strip.par_iter().flat_map_iter(lines_at).collect::<Vec<_>>() {
                console::write_json(out, &line)?;
            }
            progress.advance();
        }
        Ok(())
    }

    fn write_summary(
        &self,
        replay: &Replay,
        surveys: &[Surveyed],
        out: &mut impl Write,
    ) -> Result<()> {
        for (number, survey) in surveys.iter().enumerate() {
            let Surveyed { surveyor, ground, fates } = survey;
            let gap = if number > 0 { "\n" } else { "" };
            let kind = capitalised(surveyor.kind.name());
            let places = count(ground.total as usize, "place");
            writeln!(out, "{gap}{kind}, facing {}, from {places}", surveyor.facing.name())?;
            let picture = survey.on_cells(replay, self.size, self.look.appearance());
            writeln!(out, "{}", self.look.printed(&picture))?;

            let mut row = |sign: Sign, share: f64, words: &str| {
                let glyph = self.look.glyphs().stand_in(sign.glyph, false);
                let glyph = glyph.map_or(sign.glyph.into(), String::from);
                writeln!(out, "  {glyph} {:>5.1}%  {words}", 100.0 * share)
            };
            for deed in Deed::ALL.into_iter().filter(|&deed| ground.count(deed) > 0) {
                row(Sign::of(deed, surveyor.facing), ground.share(deed), deed.words())?;
            }
            row(Sign::DROWNS, fates.drowned_share(), "drowns in the end, if left alone")?;
            for trap in fates.traps.iter().take(MOST_TRAPS_LISTED) {
                let at = Point::new(trap.ground.centre().x, trap.ground.bottom);
                row(Sign::TRAP, trap.share, &format!("gets stuck near {at}"))?;
            }
        }
        Ok(())
    }
}

/// Scripts rely on these names.
#[derive(Serialize)]
struct SurveyLine {
    x: i32,
    y: i32,
    facing: &'static str,
    walk_mode: bool,
    does: &'static str,
    cause: Option<&'static str>,
    step: &'static str,
    step_cause: Option<&'static str>,
    pixel: Option<[i32; 2]>,
    drowns: f64,
}

impl SurveyLine {
    fn of(surveyor: &Surveyor, at: Point, seeds: u32) -> Self {
        let finding = surveyor.examine(at);
        let named = |event: Option<Event>| event.map_or(("walk", None), |event| names(event.what));
        let (does, cause) = named(finding.first_tick);
        let (step, step_cause) = named(finding.first_step);
        let drowns = |&seed: &u64| surveyor.ending(at, seed) == LoneEnding::Drowns;
        let drowned = (0..seeds.into()).filter(drowns).count();
        Self {
            x: at.x,
            y: at.y,
            facing: surveyor.facing.name(),
            walk_mode: finding.is_in_walk_mode,
            does,
            cause,
            step,
            step_cause,
            pixel: finding.first_step.and_then(|event| event.pixel()).map(|at| [at.x, at.y]),
            drowns: drowned as f64 / f64::from(seeds),
        }
    }
}

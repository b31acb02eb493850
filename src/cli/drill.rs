use std::io::Write;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser};

use super::look::Look;
use super::serve::Share;
use super::view;
use crate::document::Document;
use crate::drill::Drill;
use crate::file::{Access, Error, Result};
use crate::replay::{Origin, Source, TOUR};
use crate::sim::Rules;
use crate::tui::Start;
use crate::tui::keys::Always;

/// Practise timing a reversal, or predicting what an animal will do
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate drill\n  ruminate drill predict --seed 7 --rules revised"
)]
pub struct Args {
    /// [default: it offers both]
    #[arg(ignore_case = true, value_parser = drills())]
    drill: Option<String>,
    /// The same seed and answers give the same rounds [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// article or revised [default: article]
    #[arg(long, value_name = "NAME")]
    rules: Option<Rules>,
    #[command(flatten)]
    look: Look,
    #[command(flatten)]
    share: Share,
}

fn drills() -> PossibleValuesParser {
    Drill::ALL.map(|drill| PossibleValue::new(drill.name()).help(drill.about())).into()
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<ExitCode> {
        // The viewer's stand-in, a frame of the replay behind the drill, would be no use.
        if let Some(obstacle) = view::obstacle(false) {
            return Err(Error::new(format!("a drill needs the viewer, and {obstacle}"))
                .help("over SSH, use `ssh -t`"));
        }
        let tour = Document::open(&Source::Replay(Origin::Bundled(TOUR)), &Access::Full)?;
        let is_named = |drill: &Drill| {
            self.drill.as_ref().is_some_and(|name| name.eq_ignore_ascii_case(drill.name()))
        };
        let start = Start {
            command: Some(Always::Drill(Drill::ALL.into_iter().find(is_named)).into()),
            drill_seed: self.seed,
            drill_rules: self.rules,
            paused: true,
            ..Start::new(tour)
        };
        view::show(start, self.look, self.share, out)
    }
}

use std::io::Write;

use serde::Serialize;

use super::args::ReplayName;
use super::console::write_json;
use crate::analysis::{Entry, Folder, words};
use crate::file::Result;
use crate::replay::{Replay, Run};
use crate::sim::{BlastCause, Event, HopCause, Refusal, TurnCause, What};

/// Print what happens, and why
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate log skunk-reversal\n  ruminate log take.ron --json | grep '\"turn\"'"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// One JSON object a line, with repeats left unfolded
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = self.replay.load()?;
        if !self.json {
            return write_plain(&replay, out);
        }
        Run::play(&replay, replay.seed, |_, events| {
            events.iter().try_for_each(|event| write_json(out, &Line::of(event)))
        })?;
        Ok(())
    }
}

pub fn write_plain(replay: &Replay, out: &mut impl Write) -> Result<()> {
    let mut folder = Folder::default();
    let mut write = |entry: Entry| {
        let Event { frame, actor, .. } = entry.event;
        let (who, place) =
            actor.map(|actor| (words::who(actor), format!("at {}", actor.at))).unwrap_or_default();
        writeln!(out, "{frame:>6}  {}  {who:<13} {place:<13} {}", words::clock(frame), entry.text())
    };
    Run::play(replay, replay.seed, |world, events| {
        events.iter().for_each(|&event| folder.push(event));
        std::iter::from_fn(|| folder.pop_finished(world.frame())).try_for_each(&mut write)
    })?;
    Ok(std::iter::from_fn(|| folder.pop_finished(u32::MAX)).try_for_each(write)?)
}

/// Scripts rely on these names.
#[derive(Default, Serialize)]
struct Line {
    frame: u32,
    animal: Option<u32>,
    kind: Option<&'static str>,
    event: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    x: Option<i32>,
    y: Option<i32>,
    facing: Option<&'static str>,
    #[serde(flatten)]
    more: serde_json::Map<String, serde_json::Value>,
}

impl Line {
    fn of(event: &Event) -> Self {
        let (name, cause) = names(event.what);
        let mut line = Self { frame: event.frame, event: name, cause, ..Self::default() };
        if let Some(actor) = event.actor {
            (line.animal, line.kind, line.facing) =
                (Some(actor.id), Some(actor.kind.id()), Some(actor.facing.name()));
            (line.x, line.y) = (Some(actor.at.x), Some(actor.at.y));
        }
        if let Some(pixel) = event.pixel() {
            let probed =
                matches!(event.what, What::Hop { cause: HopCause::Near | HopCause::Far, .. });
            line.add(if probed { "pixel" } else { "contact" }, [pixel.x, pixel.y]);
        }
        match event.what {
            What::WalkMode { roof } => line.add("on", roof.is_some()),
            What::Explode { tambourine: Some(number), .. } => line.add("tambourine", number),
            What::TargetDrowns { target } => line.add("target", target),
            What::Damage { target, hp } | What::Poison { target, hp } => {
                line.add("target", target);
                line.add("hp", hp);
            }
            What::Paint { land, pixels } => {
                line.add("land", land);
                line.add("pixels", pixels);
            }
            What::Ignored(refusal) => {
                line.add("reason", words::refusal(refusal));
                if let Refusal::InsideLand { kind, at } = refusal {
                    (line.kind, line.x, line.y) = (Some(kind.id()), Some(at.x), Some(at.y));
                }
            }
            _ => {}
        }
        line
    }

    fn add(&mut self, name: &str, value: impl Into<serde_json::Value>) {
        self.more.insert(name.into(), value.into());
    }
}

fn names(what: What) -> (&'static str, Option<&'static str>) {
    let event = match what {
        What::Release => "release",
        What::Fall { .. } => "fall",
        What::Land { .. } => "land",
        What::Bounce { .. } => "bounce",
        What::Hop { .. } => "hop",
        What::Turn { .. } => "turn",
        What::Gas { .. } => "gas",
        What::Leap { .. } => "leap",
        What::Dig => "dig",
        What::Drown | What::TargetDrowns { .. } => "drown",
        What::Explode { .. } => "explode",
        What::WalkMode { .. } => "walk_mode",
        What::Damage { .. } => "damage",
        What::Poison { .. } => "poison",
        What::Paint { .. } => "paint",
        What::Ignored(_) => "ignored",
    };
    let cause = match what {
        What::Hop { cause: HopCause::Near, .. } => "near",
        What::Hop { cause: HopCause::Far, .. } => "far",
        What::Hop { cause: HopCause::Edge, .. } => "edge",
        What::Hop { cause: HopCause::Climb, .. } => "climb",
        What::Hop { cause: HopCause::Slope, .. } => "slope",
        What::Hop { cause: HopCause::Wall, .. }
        | What::Turn { cause: TurnCause::Wall, .. }
        | What::Explode { cause: BlastCause::Wall, .. } => "wall",
        What::Turn { cause: TurnCause::Bounce, .. } => "bounce",
        What::Turn { cause: TurnCause::Landing, .. } => "landing",
        What::Turn { cause: TurnCause::Space(_), .. }
        | What::Explode { cause: BlastCause::Space, .. } => "space",
        What::Explode { cause: BlastCause::Fuse, .. } => "fuse",
        What::Explode { cause: BlastCause::Target, .. } => "target",
        _ => return (event, None),
    };
    (event, Some(cause))
}

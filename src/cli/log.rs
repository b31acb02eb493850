use std::io::Write;

use serde::Serialize;

use super::args::ReplayName;
use super::console::write_json;
use super::frame::decimal;
use crate::analysis::words::Names;
use crate::analysis::{EventCoalescer, FoldedEvent, words};
use crate::file::Result;
use crate::replay::{Replay, Run};
use crate::sim::{BlastCause, Event, EventKind, HopCause, Refusal, TurnCause};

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
            events.iter().try_for_each(|event| write_json(out, &LogLine::of(event)))
        })?;
        Ok(())
    }
}

pub fn write_plain(replay: &Replay, out: &mut impl Write) -> Result<()> {
    let mut coalescer = EventCoalescer::default();
    let mut write = |entry: FoldedEvent| {
        let Event { frame, actor, .. } = entry.event;
        let who = actor.map(words::who).unwrap_or_default();
        let place = entry.event.place().map(|at| format!("at {at}")).unwrap_or_default();
        let what = entry.words(Names::of(&replay.worms));
        writeln!(out, "{frame:>6}  {}  {who:<13} {place:<13} {what}", words::clock(frame))
    };
    Run::play(replay, replay.seed, |world, events| {
        for &event in events {
            coalescer.push(event);
        }
        std::iter::from_fn(|| coalescer.pop_finished(world.frame())).try_for_each(&mut write)
    })?;
    Ok(std::iter::from_fn(|| coalescer.pop_finished(u32::MAX)).try_for_each(write)?)
}

/// Scripts rely on these names.
#[derive(Default, Serialize)]
struct LogLine {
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

impl LogLine {
    fn of(event: &Event) -> Self {
        let (name, cause) = names(event.what);
        let mut line = Self { frame: event.frame, event: name, cause, ..Self::default() };
        if let Some(actor) = event.actor {
            line.animal = Some(actor.id);
            line.kind = Some(actor.kind.id());
            line.facing = Some(actor.facing.name());
        }
        if let Some(at) = event.place() {
            line.x = Some(at.x);
            line.y = Some(at.y);
        }
        if let Some(pixel) = event.pixel() {
            let probed =
                matches!(event.what, EventKind::Hop { cause: HopCause::Near | HopCause::Far, .. });
            line.add(if probed { "pixel" } else { "contact" }, [pixel.x, pixel.y]);
        }
        if let Some(worm) = event.worm {
            line.add("target", worm);
        }
        if let Some(drum) = event.drum {
            line.add("drum", drum);
        }
        match event.what {
            EventKind::WalkMode { roof } => line.add("on", roof.is_some()),
            EventKind::Explode { tambourine: Some(number), .. } => line.add("tambourine", number),
            EventKind::Through { lift_px, .. } => line.add("lift", lift_px),
            EventKind::Thrown { worm, velocity, .. } => {
                line.add("target", worm);
                line.add("vx", decimal(velocity.x));
                line.add("vy", decimal(velocity.y));
            }
            EventKind::Rest { worm, thrown_from, .. }
            | EventKind::WormDrowns { worm, thrown_from, .. } => {
                line.add("target", worm);
                if let Some(from) = thrown_from {
                    line.add("from", [from.x, from.y]);
                }
            }
            EventKind::MineLit { mine, worm, fuse_frames, .. } => {
                line.add("mine", mine);
                line.add("target", worm);
                line.add("fuse_frames", fuse_frames);
            }
            EventKind::HazardExplodes { kind, index, .. }
            | EventKind::HazardSinks { kind, index, .. } => line.add(kind.name(), index),
            EventKind::Damage { worm, hp }
            | EventKind::Poison { worm, hp }
            | EventKind::FallDamage { worm, hp, .. } => {
                line.add("target", worm);
                line.add("hp", hp);
            }
            EventKind::Paint { land, pixels } => {
                line.add("land", land);
                line.add("pixels", pixels);
            }
            EventKind::Ignored(refusal) => {
                line.add("reason", words::refusal(refusal));
                if let Refusal::InsideLand { kind, at } = refusal {
                    line.kind = Some(kind.id());
                    line.x = Some(at.x);
                    line.y = Some(at.y);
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

/// The `event` and the `cause` that JSON gives it.
pub(super) fn names(what: EventKind) -> (&'static str, Option<&'static str>) {
    let event = match what {
        EventKind::Release => "release",
        EventKind::Fall { .. } => "fall",
        EventKind::Land { .. } => "land",
        EventKind::Bounce { .. } => "bounce",
        EventKind::Hop { .. } => "hop",
        EventKind::Turn { .. } => "turn",
        EventKind::Gas { .. } => "gas",
        EventKind::Leap { .. } => "leap",
        EventKind::Dig => "dig",
        EventKind::Drown | EventKind::WormDrowns { .. } => "drown",
        EventKind::Explode { .. } | EventKind::HazardExplodes { .. } => "explode",
        EventKind::Through { .. } => "through",
        EventKind::Thrown { .. } => "thrown",
        EventKind::FallDamage { .. } => "fall_damage",
        EventKind::Rest { .. } => "rest",
        EventKind::MineLit { .. } => "mine_lit",
        EventKind::HazardSinks { .. } => "sink",
        EventKind::WalkMode { .. } => "walk_mode",
        EventKind::Damage { .. } => "damage",
        EventKind::Poison { .. } => "poison",
        EventKind::Paint { .. } => "paint",
        EventKind::Ignored(_) => "ignored",
    };
    let cause = match what {
        EventKind::Hop { cause: HopCause::Near, .. } => "near",
        EventKind::Hop { cause: HopCause::Far, .. } => "far",
        EventKind::Hop { cause: HopCause::Edge, .. } => "edge",
        EventKind::Hop { cause: HopCause::Climb, .. } => "climb",
        EventKind::Hop { cause: HopCause::Slope, .. } => "slope",
        EventKind::Hop { cause: HopCause::Wall, .. }
        | EventKind::Turn { cause: TurnCause::Wall, .. }
        | EventKind::Explode { cause: BlastCause::Wall, .. } => "wall",
        EventKind::Turn { cause: TurnCause::Bounce, .. } => "bounce",
        EventKind::Turn { cause: TurnCause::Landing, .. } => "landing",
        EventKind::Turn { cause: TurnCause::Space(_), .. }
        | EventKind::Explode { cause: BlastCause::Space, .. } => "space",
        EventKind::Turn { cause: TurnCause::Fuse, .. }
        | EventKind::Leap { pressed: None }
        | EventKind::Explode { cause: BlastCause::Fuse, .. } => "fuse",
        EventKind::Explode { cause: BlastCause::Worm, .. } => "target",
        EventKind::HazardExplodes { kind, .. } => kind.name(),
        _ => return (event, None),
    };
    (event, Some(cause))
}

use std::io::Write;

use serde_json::{Value, json};

use super::args::{ReplayName, size};
use super::console;
use super::export::load_for_show;
use super::look::Look;
use crate::export::TextScreen;
use crate::file::Result;
use crate::sim::{Fixed, Hazard, World};
use crate::timeline::{Address, Timeline};

/// Print one frame, as a picture or as its state
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ruminate frame skunk-reversal 140 --size 80x24\n  ruminate frame tour 0:12.5 --json"
)]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// A frame (1234), a time (0:24.68) or a share of the replay (80%)
    #[arg(value_name = "N")]
    frame: Address,
    /// Columns and rows
    #[arg(long, default_value = "100x30", value_parser = size::<1000, 500>)]
    size: (u16, u16),
    /// The state, as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    look: Look,
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let replay = if self.json { self.replay.load()? } else { load_for_show(&self.replay)? };
        let timeline = Timeline::new(replay);
        timeline.index_all();
        let last = timeline.last_frame();
        let frame = self.frame.resolve(0, last);
        if frame > last {
            console::say(format_args!(
                "note: the replay ends at frame {last}; nothing moves after that"
            ));
        }
        let playhead = crate::timeline::Playhead::new(timeline, frame);
        if self.json {
            return console::write_json(out, &state(playhead.world(), last));
        }
        let mut screen = TextScreen::default();
        screen.appearance = self.look.appearance();
        let (columns, rows) = self.size;
        Ok(out.write_all(self.look.printed(&screen.draw(&playhead, columns, rows)).as_bytes())?)
    }
}

/// A speed as JSON has it, to five decimals.
pub fn decimal(value: Fixed) -> f64 {
    (value.0 as f64 / Fixed::ONE.0 as f64 * 1e5).round() / 1e5
}

fn hazard_state((index, hazard): (usize, &Hazard), frame: u32) -> Value {
    json!({
        hazard.kind.name(): index, "x": hazard.at().x, "y": hazard.at().y,
        "vx": decimal(hazard.velocity().x), "vy": decimal(hazard.velocity().y),
        "fuse_frames": hazard.explodes_at.map(|due| due - frame),
    })
}

fn state(world: &World, last_frame: u32) -> Value {
    let animals = world.animals().iter().map(|animal| {
        json!({
            "animal": animal.id, "kind": animal.kind.id(), "x": animal.at().x, "y": animal.at().y,
            "vx": decimal(animal.speed().x), "vy": decimal(animal.speed().y),
            "facing": animal.facing.name(), "state": animal.state.name(),
            "walk_mode": world.solid_to(animal).in_walk_mode(), "fuse_frames": animal.fuse_frames,
        })
    });
    let worms = world.worms().iter().map(|worm| {
        json!({
            "x": worm.at().x, "y": worm.at().y, "hp": worm.hp,
            "vx": decimal(worm.velocity().x), "vy": decimal(worm.velocity().y),
            "unknown_hp": worm.hp_is_unknown,
            "poisoned": worm.poisoned, "drowned": worm.drowned,
            "side": worm.side.name(), "name": worm.name.as_deref(),
        })
    });
    json!({
        "frame": world.frame(), "last_frame": last_frame, "hash": format!("{:016x}", world.hash()),
        "solid": world.terrain().solid_pixels(),
        "animals": animals.collect::<Value>(), "targets": worms.collect::<Value>(),
        "mines": world.mines().map(|mine| hazard_state(mine, world.frame())).collect::<Value>(),
        "drums": world.drums().map(|drum| hazard_state(drum, world.frame())).collect::<Value>(),
    })
}

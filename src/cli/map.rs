use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::json;

use super::args::{Force, TryFlag, size};
use super::console;
use crate::file::{self, Access, Error, Replace, Result, shown};
use crate::map::{self, Air, Map, MapFormat, Mission, Style};
use crate::replay::{Replay, Run, Source};
use crate::sim::{Action, Border, Point, Terrain, Worm};
use crate::timeline::{Address, Playhead, Timeline};

/// Inspect, convert and generate maps
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ruminate map info match.WAgame\n  ruminate map new isle.png")]
pub struct Args {
    #[command(subcommand)]
    command: MapCommand,
}

#[derive(clap::Subcommand)]
enum MapCommand {
    /// Print a map's size, water, border and colours, and what a mission puts on it
    #[command(after_help = "Example:\n  ruminate map info land.dat --json")]
    Info {
        #[command(flatten)]
        map: MapName,
        /// As one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Write a map as text or PNG, keeping its colours, its water, its border and its other settings
    #[command(
        after_help = "Examples:\n  ruminate map convert match.WAgame match.png\n  ruminate map convert drawing.png drawing.txt --air white\n  ruminate map convert take.ron after.png --frame 100%"
    )]
    Convert {
        #[command(flatten)]
        map: MapName,
        #[command(flatten)]
        output: Output,
        /// Write a replay's land as it is at this frame (1234), time (0:24.68) or share (100%)
        #[arg(long, value_name = "N", conflicts_with = "air")]
        frame: Option<Address>,
        #[command(flatten)]
        try_: TryFlag,
    },
    /// Generate a landscape from a seed, or level ground
    #[command(after_help = "Example:\n  ruminate map new cave.png --style cavern --seed 7")]
    New {
        #[command(flatten)]
        output: Output,
        #[arg(long, value_enum, ignore_case = true, default_value = "island")]
        style: Style,
        /// The same seed gives the same map [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// In pixels
        #[arg(long, default_value = "1920x696", value_parser = size::<{ Terrain::MAX_SIDE_PX as u16 }, { Terrain::MAX_SIDE_PX as u16 }>)]
        size: (u16, u16),
    },
}

#[derive(clap::Args)]
struct MapName {
    /// A .txt, .png, .bit, .img, .wam, .WAgame or land.dat, a replay, or a name from `ruminate list`
    #[arg(value_name = "MAP")]
    name: PathBuf,
    /// In a PNG, the colour that is air: white, black, or hex such as 87ceeb
    #[arg(long, value_name = "COLOUR")]
    air: Option<Air>,
}

#[derive(clap::Args)]
struct Output {
    /// The .txt or .png to write
    #[arg(value_name = "OUT", value_parser = PathBufValueParser::new().try_map(writable))]
    path: PathBuf,
    #[command(flatten)]
    force: Force,
}

fn writable(path: PathBuf) -> Result<PathBuf, &'static str> {
    matches!(MapFormat::by_extension(&path), Some(MapFormat::Text | MapFormat::Png))
        .then_some(path)
        .ok_or("the name must end in .txt or .png")
}

impl MapName {
    fn load(&self, source: &Source) -> Result<Map> {
        let map = source.map(self.air, &Access::Full)?;
        console::warn(&self.name, &map.notes);
        Ok(map)
    }
}

impl Output {
    /// `save` returns its warnings. It isn't called if the file can't be written.
    fn write(&self, save: impl FnOnce(&Path, Replace) -> Result<Vec<String>>) -> Result<()> {
        file::check_writable(&self.path, self.force.replace())?;
        console::warn(&self.path, &save(&self.path, self.force.replace())?);
        console::wrote(&self.path);
        Ok(())
    }
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        match self.command {
            MapCommand::Info { map, json } => {
                let loaded = map.load(&Source::find_map(&map.name)?)?;
                if json { info_as_json(&loaded, out) } else { info(&map.name, &loaded, out) }
            }
            MapCommand::Convert { map, output, frame, try_ } => {
                output.write(|path, replace| convert(&map, frame, &try_, path, replace))
            }
            MapCommand::New { output, style, seed, size: (width, height) } => {
                output.write(|path, replace| {
                    let seed = seed.unwrap_or_else(|| announced_seed(style));
                    let terrain = map::generate(style, seed, width.into(), height.into())?;
                    Map::of(terrain).save(path, replace)
                })
            }
        }
    }
}

/// A random one, which is printed so that the map can be made again.
fn announced_seed(style: Style) -> u64 {
    let seed = crate::replay::random_seed();
    if style != Style::Flat {
        console::say(format_args!("seed {seed}"));
    }
    seed
}

fn convert(
    map: &MapName,
    frame: Option<Address>,
    try_: &TryFlag,
    path: &Path,
    replace: Replace,
) -> Result<Vec<String>> {
    let wants_replay = frame.is_some() || try_.try_.is_some();
    let source = if wants_replay { Source::find(&map.name) } else { Source::find_map(&map.name) }?;
    if let Source::Map(_) = source {
        if wants_replay {
            return Err(Error::new("this is a map, and --frame and --take are for a replay")
                .in_file(map.name.display()));
        }
        return map.load(&source)?.save(path, replace);
    }

    let loaded = source.load(&Access::Full)?;
    console::warn(&map.name, &loaded.notes);
    let replay = try_.choose(loaded.replay, &map.name)?;
    match frame {
        Some(frame) => replay.save_land(&land_at(&replay, frame), path, replace, &Access::Full),
        None => {
            console::warn(&map.name, &Vec::from_iter(dropped_changes(&replay)));
            replay.map_of(replay.terrain.clone(), &Access::Full).save(path, replace)
        }
    }
}

fn land_at(replay: &Replay, frame: Address) -> Terrain {
    let timeline = Timeline::new(replay.clone());
    timeline.index_all();
    let frame = frame.resolve(0, timeline.last_frame());
    Playhead::new(timeline, frame).world().terrain().clone()
}

/// Says so if the replay changes its land.
fn dropped_changes(replay: &Replay) -> Option<String> {
    let is_painted = replay.inputs.iter().any(|input| matches!(input.action, Action::Paint(_)));
    let changes = if is_painted {
        "the pencil's work"
    } else {
        let at_first = replay.terrain.hash();
        let unchanged = Run::play(replay, replay.seed, |world, _| {
            if world.terrain().hash() == at_first { Ok(()) } else { Err(()) }
        });
        unchanged.is_err().then_some("its craters and tunnels")?
    };
    Some(format!(
        "this is the replay's map, without {changes}; `--frame N` writes the land as it is at a frame, and `--frame 100%` at the end"
    ))
}

fn format_name(map: &Map) -> &'static str {
    map.format.map_or("replay", MapFormat::name)
}

fn colour_count(map: &Map) -> usize {
    map.colours.as_ref().map_or(0, |colours| colours.palette().len())
}

fn info_as_json(map: &Map, out: &mut impl Write) -> Result<()> {
    let terrain = &map.terrain;
    let mission = map.mission.clone().unwrap_or_default();
    let worm = |worm: &Worm| {
        json!({
            "x": worm.at().x,
            "y": worm.at().y,
            "hp": worm.hp,
            "side": worm.side.name(),
            "name": worm.name.as_deref(),
            "unknown_hp": worm.hp_is_unknown,
            "poisoned": worm.poisoned,
        })
    };
    let place = |at: &Point| json!({ "x": at.x, "y": at.y });
    let fields = json!({
        "width": terrain.width(),
        "height": terrain.height(),
        "solid": terrain.solid_pixels(),
        "water": terrain.water,
        "border": terrain.border.is_closed(),
        "border_shape": terrain.border.name(),
        "format": format_name(map),
        "hash": format!("{:016x}", terrain.hash()),
        "colours": colour_count(map),
        "targets": mission.worms.iter().map(worm).collect::<Vec<_>>(),
        "mines": mission.mines.iter().map(place).collect::<Vec<_>>(),
        "drums": mission.drums.iter().map(place).collect::<Vec<_>>(),
        "hard_land": mission.scheme.hard_land,
    });
    console::write_json(out, &fields)
}

fn info(name: &Path, map: &Map, out: &mut impl Write) -> Result<()> {
    let terrain = &map.terrain;
    let solid = terrain.solid_pixels();
    let share = 100.0 * solid as f64 / (f64::from(terrain.width()) * f64::from(terrain.height()));
    let border = match terrain.border {
        Border::Open => "no",
        Border::Cavern => "yes, a cavern's roof",
        Border::Walls => "yes, on all four sides",
    };
    writeln!(out, "{} ({})", shown(name), format_name(map))?;
    writeln!(out, "size    {}x{} px", terrain.width(), terrain.height())?;
    writeln!(out, "land    {solid} px ({share:.1}%)")?;
    writeln!(out, "water   row {}", terrain.water)?;
    writeln!(out, "border  {border}")?;
    writeln!(out, "hash    {:016x}", terrain.hash())?;
    if map.colours.is_some() {
        writeln!(out, "colours {}", colour_count(map))?;
    }
    map.mission.as_ref().map_or(Ok(()), |mission| mission_info(mission, out))
}

fn mission_info(mission: &Mission, out: &mut impl Write) -> Result<()> {
    for worm in &mission.worms {
        let hp = if worm.hp_is_unknown { "unknown".into() } else { worm.hp.to_string() };
        let name = worm.name.as_deref().map(|name| format!(": {name}")).unwrap_or_default();
        writeln!(out, "worm    {} at {}, with {hp} hp{name}", worm.side.name(), worm.at())?;
    }
    for at in &mission.mines {
        writeln!(out, "mine    at {at}")?;
    }
    for at in &mission.drums {
        writeln!(out, "drum    at {at}")?;
    }
    let animals: Vec<_> = mission.scheme.animals.iter().map(|kind| kind.name()).collect();
    let animals = if animals.is_empty() { "none".into() } else { animals.join(", ") };
    writeln!(out, "animals {animals}")?;
    if mission.scheme.hard_land {
        writeln!(out, "the land is hard")?;
    }
    Ok(())
}

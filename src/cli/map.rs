use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::json;

use super::args::{Force, size};
use super::console;
use crate::file::{self, Result, shown};
use crate::map::{self, Air, Format, Map, Style};
use crate::replay::Source;
use crate::sim::Terrain;

/// Inspect, convert and generate maps
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  ruminate map info match.WAgame\n  ruminate map new isle.png")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a map's size, water and border
    #[command(after_help = "Example:\n  ruminate map info land.dat --json")]
    Info {
        #[command(flatten)]
        map: MapName,
        /// As one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Write a map as text or PNG, keeping its water, its border and its other settings
    #[command(
        after_help = "Examples:\n  ruminate map convert match.WAgame match.png\n  ruminate map convert drawing.png drawing.txt --air white"
    )]
    Convert {
        #[command(flatten)]
        map: MapName,
        #[command(flatten)]
        output: Output,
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
    /// A .txt, .png, .bit, .WAgame or land.dat, a replay, or a name from `ruminate list`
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
    matches!(Format::by_extension(&path), Some(Format::Text | Format::Png))
        .then_some(path)
        .ok_or("the name must end in .txt or .png")
}

impl MapName {
    fn load(&self) -> Result<Map> {
        let map = Source::find_map(&self.name)?.map(self.air, &file::Access::Full)?;
        console::warn(&self.name, &map.notes);
        Ok(map)
    }
}

impl Output {
    fn write(&self, make: impl FnOnce() -> Result<Map>) -> Result<()> {
        file::check_writable(&self.path, self.force.replace())?;
        console::warn(&self.path, &make()?.save(&self.path, self.force.replace())?);
        console::wrote(&self.path);
        Ok(())
    }
}

impl Args {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        match self.command {
            Command::Info { map, json } => info(&map.name, &map.load()?, json, out),
            Command::Convert { map, output } => output.write(|| map.load()),
            Command::New { output, style, seed, size: (width, height) } => output.write(|| {
                let seed = seed.unwrap_or_else(|| {
                    let seed = crate::replay::random_seed();
                    if style != Style::Flat {
                        console::say(format_args!("seed {seed}"));
                    }
                    seed
                });
                map::generate(style, seed, width.into(), height.into()).map(Map::of)
            }),
        }
    }
}

fn info(
    name: &Path,
    Map { terrain, format, .. }: &Map,
    json: bool,
    out: &mut impl Write,
) -> Result<()> {
    let (width, height, solid, Terrain { water, border, .. }) =
        (terrain.width(), terrain.height(), terrain.solid_pixels(), terrain);
    let (format, hash) =
        (format.map_or("replay", Format::name), format!("{:016x}", terrain.hash()));
    if json {
        let fields = json!({ "width": width, "height": height, "solid": solid, "water": water, "border": border, "format": format, "hash": hash });
        return console::write_json(out, &fields);
    }
    let share = 100.0 * solid as f64 / (f64::from(width) * f64::from(height));
    writeln!(out, "{} ({format})", shown(name))?;
    writeln!(
        out,
        "size    {width}x{height} px\nland    {solid} px ({share:.1}%)\nwater   row {water}"
    )?;
    Ok(writeln!(out, "border  {}\nhash    {hash}", if *border { "yes" } else { "no" })?)
}

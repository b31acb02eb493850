//! Arguments that several commands share.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::console;
use crate::file::{self, Access, Error, Replace, Result};
use crate::map::{MapFormat, foreign};
use crate::replay::{Loaded, Replay, Source, to_checked_ron};

#[derive(clap::Args)]
pub struct ReplayName {
    /// A replay file, a name from `ruminate list`, or - for standard input
    #[arg(value_name = "REPLAY", value_hint = clap::ValueHint::FilePath)]
    pub name: PathBuf,
    #[command(flatten)]
    pub try_: TryFlag,
}

impl ReplayName {
    /// Loads every try, with the chosen one as the one that plays.
    pub fn load(&self) -> Result<Replay> {
        self.try_.choose(load_replay(&self.name)?.replay, &self.name)
    }

    /// Loads a replay, or else a map that brings worms, as a mission does.
    pub fn load_position(&self) -> Result<Replay> {
        if self.name.is_file()
            && let source @ Source::Map(_) = Source::of_file(&self.name)
            && let Loaded { replay, notes, .. } = source.load(&Access::Full)?
            && !replay.worms.is_empty()
        {
            console::warn(&self.name, &notes);
            return self.try_.choose(replay, &self.name);
        }
        self.load()
    }
}

#[derive(clap::Args)]
pub struct TryFlag {
    /// Which of the replay's tries [default: the one in `inputs`]
    #[arg(id = "take", long, value_name = "NAME")]
    pub try_: Option<String>,
}

impl TryFlag {
    /// `replay`, which was read from `file`, with this try as the one that plays.
    pub fn choose(&self, replay: Replay, file: &Path) -> Result<Replay> {
        match &self.try_ {
            Some(name) => replay.with_try(name).map_err(|error| error.in_file(file.display())),
            None => Ok(replay),
        }
    }
}

pub fn load_replay(name: &Path) -> Result<Loaded> {
    let source = Source::find(name)?;
    if matches!(source, Source::Map(_)) {
        if let Some(error) = foreign(name, &Access::Full) {
            return Err(error);
        }
        let is_binary_map =
            MapFormat::by_extension(name).is_some_and(|format| format != MapFormat::Text);
        if is_binary_map || source.map(None, &Access::Full).is_ok() {
            return Err(Error::new("this is a map, not a replay")
                .in_file(name.display())
                .help(format!("record on it with `ruminate record {}`", file::shown(name))));
        }
    }
    // A file that is neither has more to learn from an error about replays.
    let loaded = Source::Replay(source.origin().clone()).load(&Access::Full)?;
    console::warn(name, &loaded.notes);
    Ok(loaded)
}

#[derive(clap::Args, Clone, Copy)]
pub struct Force {
    /// Replace the output file if it exists
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn replace(self) -> Replace {
        if self.force { Replace::IfThere } else { Replace::Never }
    }

    /// Refuses early what [`Self::save`] would refuse after long work.
    pub fn check(self, path: &Path) -> Result<()> {
        if file::is_standard_output(path) {
            return Ok(());
        }
        file::check_writable(path, self.replace())
    }

    /// Writes a replay to a file, or for `-` to standard output.
    pub fn save(self, replay: &Replay, path: &Path) -> Result<()> {
        self.check(path)?;
        let text = console::with_progress("saving", |job| to_checked_ron(replay, path, job))?;
        if file::is_standard_output(path) {
            return Ok(std::io::stdout().write_all(text.as_bytes())?);
        }
        file::write(path, self.replace(), text.as_bytes())?;
        console::wrote(path);
        Ok(())
    }
}

/// Reads the name of the file in which a viewer saves.
pub fn viewer_output() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| match file::is_standard_output(&path) {
        true => Err("standard output is the viewer's screen; name a file"),
        false => Ok(path),
    })
}

/// Reads `100x30`, up to a limit.
pub fn size<const WIDEST: u16, const TALLEST: u16>(text: &str) -> Result<(u16, u16), String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(w, h)| Some((w.trim().parse::<u64>().ok()?, h.trim().parse::<u64>().ok()?)));
    match sides.ok_or("give a width and a height, as in 100x30")? {
        (width, height) if width <= WIDEST.into() && height <= TALLEST.into() => {
            Ok((width as u16, height as u16))
        }
        _ => Err(format!("the limit is {WIDEST}x{TALLEST}")),
    }
}

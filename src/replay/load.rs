//! Finding a replay or a map, and turning it into a checked [`Replay`].

use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use include_dir::{Dir, include_dir};

use super::{Checksums, MapSource, Replay, parse, scan, v1};
use crate::file::{self, Access, Error, Result};
use crate::map::{self, Air, Format, Map};

pub const BUNDLED_PREFIX: &str = "bundled:";

pub const TOUR: &str = "tour";

static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/replays");

/// The tour first.
pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    let names = || BUNDLED.files().map(map::stem);
    names().filter(|&name| name == TOUR).chain(names().filter(|&name| name != TOUR))
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Bundled(&'static str),
    File(PathBuf),
}

/// Something that a user can name on the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Replay(Origin),
    Map(Origin),
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub replay: Replay,
    pub checksums: Option<Checksums>,
    /// What the user should know about how its map was read.
    pub notes: Vec<String>,
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Bundled(name) => f.write_str(name),
            Self::File(path) => f.write_str(&file::shown(path)),
        }
    }
}

impl Source {
    /// A file if there is one, and otherwise a bundled name. Where a replay and a map share the
    /// name, the replay is meant.
    pub fn find(name: &Path) -> Result<Self> {
        if name.is_file() {
            return Ok(Self::of_file(name));
        }
        let bundled = |names: &mut dyn Iterator<Item = &'static str>| {
            bundled_named(name, names).map(Origin::Bundled)
        };
        let replay = bundled(&mut bundled_names()).map(Self::Replay);
        replay
            .or_else(|| bundled(&mut map::bundled_names()).map(Self::Map))
            .ok_or_else(|| not_found(name))
    }

    /// The same where a map is wanted.
    pub fn find_map(name: &Path) -> Result<Self> {
        match bundled_named(name, map::bundled_names()).filter(|_| !name.is_file()) {
            Some(map) => Ok(Self::Map(Origin::Bundled(map))),
            None => Self::find(name),
        }
    }

    /// By its content first, then by its extension.
    pub fn of_file(path: &Path) -> Self {
        let mut head = Vec::new();
        // A file that can't be read will say so when it is loaded.
        let _ = file::open(path).map(|opened| opened.take(4096).read_to_end(&mut head));
        let is_map = Format::by_content(&head).is_some();
        // Enough of any encoding to see how the text starts.
        let ascii: String = head
            .iter()
            .filter(|byte| matches!(byte, 1..128))
            .map(|&byte| char::from(byte))
            .collect();
        let is_replay =
            !is_map && (scan::starts_like_a_replay(&ascii) || file::extension(path) == "ron");
        let origin = Origin::File(path.to_owned());
        if is_replay { Self::Replay(origin) } else { Self::Map(origin) }
    }

    pub fn origin(&self) -> &Origin {
        let (Self::Replay(origin) | Self::Map(origin)) = self;
        origin
    }

    /// A map comes as a replay with no inputs yet.
    pub fn load(&self, access: &Access) -> Result<Loaded> {
        let loaded = || {
            if let Origin::File(path) = self.origin() {
                access.check_read(path)?;
            }
            match self {
                Self::Replay(Origin::File(path)) => {
                    let text = file::read_text(file::open(path)?)?;
                    Loaded::from_text(&text, path.canonicalize()?.parent().unwrap_or(path), access)
                }
                Self::Replay(Origin::Bundled(name)) => {
                    let bytes = BUNDLED
                        .get_file(format!("{name}.ron"))
                        .map_or(&[][..], |found| found.contents());
                    Loaded::from_text(&file::decode(bytes.to_vec())?, Path::new(""), access)
                }
                Self::Map(origin) => {
                    let source = match origin {
                        Origin::Bundled(name) => MapSource::Bundled((*name).into()),
                        Origin::File(path) => MapSource::File(std::path::absolute(path)?),
                    };
                    let Map { terrain, notes, .. } = self.load_map(None)?;
                    Ok(Loaded { replay: Replay::new(source, terrain, 0), checksums: None, notes })
                }
            }
        };
        loaded().map_err(|error| error.in_file(self.origin()))
    }

    /// The map itself, or the one that a replay plays on.
    pub fn load_map(&self, air: Option<Air>) -> Result<Map> {
        match self {
            Self::Map(Origin::Bundled(name)) => Map::bundled(name),
            Self::Map(Origin::File(path)) => Map::load(path, air),
            Self::Replay(_) => {
                let Loaded { replay, notes, .. } = self.load(&Access::Full)?;
                Ok(Map { terrain: replay.terrain, format: None, notes })
            }
        }
    }
}

fn bundled_named(
    typed: &Path,
    mut names: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let typed = typed.to_str()?;
    names.find(|name| name.eq_ignore_ascii_case(bundled_part(typed).unwrap_or(typed)))
}

fn bundled_part(name: &str) -> Option<&str> {
    let (prefix, rest) = name.split_at_checked(BUNDLED_PREFIX.len())?;
    prefix.eq_ignore_ascii_case(BUNDLED_PREFIX).then_some(rest)
}

fn not_found(name: &Path) -> Error {
    let error = file::open(name)
        .err()
        .unwrap_or_else(|| Error::new("no such file"))
        .in_file(name.display());
    if name.exists() || name.extension().is_some() || name.components().count() > 1 {
        return error;
    }
    let (typed, saved) = (name.to_string_lossy(), name.with_extension("ron"));
    let typed = bundled_part(&typed).unwrap_or(&typed);
    error.help(match file::misspelt(typed, bundled_names().chain(map::bundled_names())) {
        _ if saved.is_file() => format!("did you mean `{}`?", saved.display()),
        Some(nearest) => {
            format!("did you mean the bundled `{nearest}`? `ruminate list` shows them all")
        }
        None => {
            "`ruminate list` shows the bundled names, and `ruminate --help` the commands".into()
        }
    })
}

impl Loaded {
    /// `folder` is where a relative map path starts.
    pub fn from_text(text: &str, folder: &Path, access: &Access) -> Result<Self> {
        let (disk, scanned) = parse::parse(text)?;
        let (map, Map { terrain, notes, .. }) =
            find_map(&disk, folder, access).map_err(|error| {
                if error.has_place() {
                    error
                } else {
                    error.quoted_in("the map can't be opened").at(text, scanned.map.unwrap_or(0..0))
                }
            })?;
        let mut inputs: Vec<crate::sim::Input> = disk.inputs.convert();
        let mut marks: Vec<super::Mark> = disk.marks.map(v1::List::convert).unwrap_or_default();
        inputs.sort_by_key(|input| input.frame);
        marks.sort_by_key(|mark| mark.frame);
        let replay = Replay {
            title: disk.title.unwrap_or_default(),
            targets: disk.targets.map(v1::List::convert).unwrap_or_default(),
            inputs: inputs.into(),
            marks: marks.into(),
            ..Replay::new(map, terrain, disk.seed)
        };
        Ok(Self { replay, checksums: disk.checksums.map(Checksums::from), notes })
    }
}

fn find_map(disk: &v1::Replay, folder: &Path, access: &Access) -> Result<(MapSource, Map)> {
    if let Some(packed) = &disk.packed {
        let digits: String = packed.split_whitespace().collect();
        let png = BASE64_STANDARD
            .decode(digits)
            .map_err(|error| Error::new(format!("`packed` is damaged: {error}")))?;
        let map = Map::from_bytes(&png).map_err(|error| error.quoted_in("`packed` is damaged"))?;
        return Ok((MapSource::Packed(disk.map.clone()), map));
    }
    if let Some(name) = bundled_part(&disk.map) {
        return Ok((MapSource::Bundled(name.to_lowercase()), Map::bundled(name)?));
    }
    let as_written = folder.join(&disk.map);
    let path =
        if as_written.exists() { as_written } else { folder.join(disk.map.replace('\\', "/")) };
    access.check_read(&path)?;
    let map = Map::load(&path, None)?;
    Ok((MapSource::File(path), map))
}

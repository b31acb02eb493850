//! Turning a replay or a map into a checked [`Replay`].

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::parse::{Limits, Parsed, parse};
use super::source::{BUNDLED, BUNDLED_PREFIX, bundled_part};
use super::{Checksums, MapSource, Origin, Replay, Source};
use crate::file::{self, Access, Error, Result};
use crate::map::{self, Air, Format, Map};

#[derive(Clone, Debug)]
pub struct Loaded {
    pub replay: Replay,
    pub checksums: Option<Checksums>,
    /// What the user should know about how its map was read.
    pub notes: Vec<String>,
}

impl Source {
    /// A map comes as a replay with no inputs yet.
    pub fn load(&self, access: &Access) -> Result<Loaded> {
        let loaded = || {
            if let Origin::File(path) = self.origin() {
                access.check_read(path)?;
            }
            let source = match self {
                Self::Replay(Origin::File(path)) => {
                    let text = file::read_text(file::open(path)?)?;
                    let real = dunce::canonicalize(path)?;
                    return Loaded::from_text(&text, real.parent().unwrap_or(path), access);
                }
                Self::Replay(Origin::Bundled(name)) => {
                    let found = BUNDLED.get_file(format!("{name}.ron"));
                    let text = file::decode(found.map_or(&[][..], |found| found.contents()))?;
                    return Loaded::from_text(&text, Path::new(""), access);
                }
                Self::Replay(Origin::Pipe(piped)) | Self::Map(Origin::Pipe(piped)) => {
                    return Loaded::from_text(&piped.text, &piped.folder, access);
                }
                Self::Map(Origin::Bundled(name)) => MapSource::Bundled((*name).into()),
                Self::Map(Origin::File(path)) => MapSource::File(std::path::absolute(path)?),
            };
            let Map { terrain, notes, .. } = self.load_map(None)?;
            Ok(Loaded { replay: Replay::new(source, terrain, 0), checksums: None, notes })
        };
        loaded().map_err(|error| error.in_file(self.origin()))
    }

    /// The map itself, or the one that a replay plays on.
    pub fn load_map(&self, air: Option<Air>) -> Result<Map> {
        match self {
            Self::Map(Origin::Bundled(name)) => Map::bundled(name),
            Self::Map(Origin::File(path)) => {
                let mut map = Map::load(path, air)?;
                // Not for a replay that plays on it: that was said when it was recorded.
                if map.format == Some(Format::WaGame) {
                    map.notes.push(
                        "only the map is taken from a .WAgame; the match itself isn't played"
                            .into(),
                    );
                }
                Ok(map)
            }
            Self::Replay(_) | Self::Map(Origin::Pipe(_)) => {
                let Loaded { replay, notes, .. } = self.load(&Access::Full)?;
                // A replay keeps only the land, and the map's own file has the game's settings too.
                let mut map = match &replay.map {
                    MapSource::File(path) => Map::load(path, None)?,
                    MapSource::Bundled(_) | MapSource::Packed(_) => Map::of(replay.terrain),
                };
                (map.format, map.notes) = (None, notes);
                Ok(map)
            }
        }
    }
}

impl Loaded {
    /// `folder` is where a relative map path starts.
    pub fn from_text(text: &str, folder: &Path, access: &Access) -> Result<Self> {
        Self::within(Limits::Saved, text, folder, access)
    }

    /// Opens what [`super::to_draft`] wrote, which may be past the limits of a saved file.
    pub fn from_draft(path: &Path) -> Result<Self> {
        let loaded = || {
            let text = file::decode(&std::fs::read(path)?)?;
            Self::within(Limits::Draft, &text, path.parent().unwrap_or(path), &Access::Full)
        };
        loaded().map_err(|error| error.in_file(path.display()))
    }

    fn within(limits: Limits, text: &str, folder: &Path, access: &Access) -> Result<Self> {
        let parsed = parse(text, limits)?;
        let (map, Map { terrain, notes, .. }) =
            find_map(&parsed, folder, access).map_err(|error| {
                if error.has_place() {
                    error
                } else {
                    error.quoted_in("the map can't be opened").at(text, parsed.map_span.clone())
                }
            })?;
        let replay = Replay {
            colours: None,
            goal: None,
            title: parsed.title,
            map,
            terrain,
            seed: parsed.seed,
            rules: parsed.rules,
            targets: parsed.targets,
            take: parsed.take.name,
            inputs: parsed.take.inputs,
            marks: parsed.take.marks,
            takes: parsed.other_takes,
        };
        let checksums = (!parsed.checksums.is_empty()).then_some(Checksums(parsed.checksums));
        Ok(Self { replay, checksums, notes })
    }
}

fn find_map(parsed: &Parsed, folder: &Path, access: &Access) -> Result<(MapSource, Map)> {
    // Where no file settles it, `\'` is an apostrophe.
    let name = parsed.map.iter().find(|name| !name.contains("/'")).unwrap_or(&parsed.map[0]);
    if let Some(packed) = &parsed.packed {
        let digits: String = packed.split_whitespace().collect();
        let png = BASE64_STANDARD
            .decode(digits)
            .map_err(|error| Error::new(format!("`packed` is damaged: {error}")))?;
        let map = Map::from_bytes(&png).map_err(|error| error.quoted_in("`packed` is damaged"))?;
        // Its pixels were settled when it was packed, so there is nothing left to doubt.
        return Ok((MapSource::Packed(name.clone()), Map::of(map.terrain)));
    }
    if let Some(name) = bundled_part(name) {
        return Ok((MapSource::Bundled(name.to_lowercase()), Map::bundled(name)?));
    }
    let slashed = |name: &str| folder.join(name.replace('\\', "/"));
    let mut readings = parsed.map.iter().flat_map(|name| [folder.join(name), slashed(name)]);
    let path = readings.find(|path| path.exists()).unwrap_or_else(|| slashed(name));
    let map = access.check_read(&path).and_then(|()| Map::load(&path, None)).map_err(|error| {
        match file::misspelt(name, map::bundled_names()) {
            Some(bundled) if !access.may_write() || !path.is_file() => {
                error.help(format!("for the bundled map, write \"{BUNDLED_PREFIX}{bundled}\""))
            }
            _ => error,
        }
    })?;
    Ok((MapSource::File(path), map))
}

//! Turning a replay or a map into a checked [`Replay`].

use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::parse::{LimitsFor, Parsed, parse};
use super::source::{BUNDLED, BUNDLED_PREFIX, bundled_part};
use super::{Checksums, MapSource, Origin, Replay, Source};
use crate::file::{self, Access, Error, Replace, Result};
use crate::map::{self, Air, Map, MapFormat, Mission};
use crate::sim::{Border, Rules, Terrain};

#[derive(Clone, Debug)]
pub struct Loaded {
    pub replay: Replay,
    pub checksums: Option<Checksums>,
    /// What the user should know about how its map was read.
    pub notes: Vec<String>,
    /// The script of the custom mission whose picture this is.
    pub mission_beside: Option<PathBuf>,
}

impl Source {
    /// A map comes as a replay with no inputs yet, and a mission with its worms.
    pub fn load(&self, access: &Access) -> Result<Loaded> {
        let loaded = match self {
            Self::Replay(Origin::File(path)) => Loaded::from_file(path, access),
            Self::Replay(Origin::Bundled(name)) => Loaded::bundled(name, access),
            Self::Replay(Origin::Pipe(piped)) | Self::Map(Origin::Pipe(piped)) => {
                Loaded::from_text(&piped.text, &piped.folder, access)
            }
            Self::Map(Origin::Bundled(name)) => {
                let source = MapSource::Bundled((*name).into());
                Map::bundled(name).map(|map| Loaded::from_map(source, map))
            }
            Self::Map(Origin::File(path)) => self.map(None, access).and_then(|map| {
                // The replay names the file that has the land, so it opens without `--game`.
                let path = std::path::absolute(map.land_file.as_ref().unwrap_or(path))?;
                Ok(Loaded::from_map(MapSource::File(path), map))
            }),
        };
        loaded.map_err(|error| error.in_file(self.origin()))
    }

    /// The map itself, or the one that a replay plays on.
    pub fn map(&self, air: Option<Air>, access: &Access) -> Result<Map> {
        match self {
            Self::Map(Origin::Bundled(name)) => Map::bundled(name),
            Self::Map(Origin::File(path)) => {
                let mut map = Map::open(path, air, access)?;
                // A replay that plays on this map says none of this: it was said when it was recorded.
                if map.format == Some(MapFormat::WaGame) {
                    let note = match map.mission {
                        Some(_) => "the match itself isn't played",
                        None => {
                            "only the map is taken from a .WAgame; the match itself isn't played"
                        }
                    };
                    map.notes.push(note.into());
                }
                if let Some(script) = map.script_beside.as_deref().and_then(Path::file_name) {
                    let script = file::shown(script);
                    map.notes.push(format!(
                        "this is only the land; {script}, beside it, is the whole mission"
                    ));
                }
                map.notes.extend(map.mission.iter().flat_map(|mission| mission.notes.clone()));
                Ok(map)
            }
            Self::Replay(_) | Self::Map(Origin::Pipe(_)) => {
                let Loaded { replay, notes, .. } = self.load(access)?;
                let mut map = replay.map_of(replay.terrain.clone(), access);
                map.notes = notes;
                Ok(map)
            }
        }
    }
}

impl Replay {
    /// `terrain`, which is this replay's land at some frame, with its map's colours and settings.
    pub fn map_of(&self, terrain: Terrain, access: &Access) -> Map {
        let mut map = self.land();
        map.terrain = terrain;
        // A replay keeps only the land, and the map's own file has the game's settings too.
        if let MapSource::File(path) = &self.map
            && let Ok(original) = Map::open_land(path, &access.for_parts())
        {
            map.keep_settings_of(original);
        }
        map
    }

    /// Writes [`Self::map_of`] as a .png or a .txt. Returns what the user should know about the result.
    pub fn save_land(
        &self,
        terrain: &Terrain,
        path: &Path,
        replace: Replace,
        access: &Access,
    ) -> Result<Vec<String>> {
        if matches!(&self.map, MapSource::File(own) if file::is_same_file(own, path)) {
            return Err(Error::new(
                "this is the replay's own map, and the replay needs it as it is",
            )
            .in_file(path.display())
            .help("save under another name"));
        }
        self.map_of(terrain.clone(), access).save(path, replace)
    }
}

impl Loaded {
    /// `folder` is where a relative map path starts.
    pub fn from_text(text: &str, folder: &Path, access: &Access) -> Result<Self> {
        Self::within(LimitsFor::Saved, text, folder, access)
    }

    /// Opens what [`super::to_draft`] wrote, which may be past the limits of a saved file.
    pub fn open_draft(path: &Path, access: &Access) -> Result<Self> {
        let loaded = || {
            let mut bytes = Vec::new();
            access.open(path)?.read_to_end(&mut bytes)?;
            let folder = path.parent().unwrap_or(path);
            Self::within(LimitsFor::Draft, &file::decode(&bytes)?, folder, access)
        };
        loaded().map_err(|error| error.in_file(path.display()))
    }

    fn from_file(path: &Path, access: &Access) -> Result<Self> {
        let text = file::read_text(access.open(path)?)?;
        let real = access.real_path(path)?;
        Self::from_text(&text, real.parent().unwrap_or(path), access)
    }

    fn bundled(name: &str, access: &Access) -> Result<Self> {
        let found = BUNDLED.get_file(format!("{name}.ron"));
        let text = file::decode(found.map_or(&[][..], |found| found.contents()))?;
        Self::from_text(&text, Path::new(""), access)
    }

    fn from_map(source: MapSource, map: Map) -> Self {
        let Mission { worms, mines, drums, scheme, .. } = map.mission.unwrap_or_default();
        let replay = Replay {
            colours: map.colours,
            worms,
            mines,
            drums,
            scheme,
            ..Replay::new(source, map.terrain, 0)
        };
        Self { replay, checksums: None, notes: map.notes, mission_beside: map.script_beside }
    }

    fn within(limits: LimitsFor, text: &str, folder: &Path, access: &Access) -> Result<Self> {
        let parsed = parse(text, limits)?;
        let (mut source, mut map) =
            find_map(&parsed, folder, &access.for_parts()).map_err(|error| {
                if error.has_place() {
                    error
                } else {
                    error.quoted_in("the map can't be opened").at(text, parsed.map_span.clone())
                }
            })?;
        if parsed.rules.is_some_and(Rules::is_older) {
            read_as_older_versions_did(&mut source, &mut map);
        }
        let replay = Replay {
            title: parsed.title,
            rules: parsed.rules.unwrap_or(source.default_rules()),
            map: source,
            terrain: map.terrain,
            colours: map.colours,
            seed: parsed.seed,
            scheme: parsed.scheme,
            worms: parsed.worms,
            mines: parsed.mines,
            drums: parsed.drums,
            goal: parsed.goal,
            try_: parsed.try_.name,
            inputs: parsed.try_.inputs,
            marks: parsed.try_.marks,
            tries: parsed.other_tries,
        };
        let checksums = (!parsed.checksums.is_empty()).then_some(Checksums(parsed.checksums));
        Ok(Self { replay, checksums, notes: map.notes, mission_beside: None })
    }
}

/// Versions 1 to 3 knew one kind of border, and put a land.dat's water at its bottom edge.
fn read_as_older_versions_did(source: &mut MapSource, map: &mut Map) {
    let terrain = &mut map.terrain;
    if matches!(source, MapSource::Packed(_)) {
        terrain.border = Border::cavern_if(terrain.border.is_closed());
    }
    if map.format == Some(MapFormat::LandDat) && terrain.water != terrain.height() {
        terrain.water = terrain.height();
        // The file no longer gives this water, so the replay carries the map from now on.
        *source = MapSource::Packed(source.name());
    }
}

fn find_map(parsed: &Parsed, folder: &Path, access: &Access) -> Result<(MapSource, Map)> {
    // Where no file settles it, `\'` is an apostrophe.
    let name = parsed.map.iter().find(|name| !name.contains("/'")).unwrap_or(&parsed.map[0]);
    if let Some(packed) = &parsed.packed {
        return Ok((MapSource::Packed(name.clone()), unpack(packed)?));
    }
    if let Some(name) = bundled_part(name) {
        return Ok((MapSource::Bundled(name.to_lowercase()), Map::bundled(name)?));
    }
    let slashed = |name: &str| folder.join(name.replace('\\', "/"));
    let mut readings = parsed.map.iter().flat_map(|name| [folder.join(name), slashed(name)]);
    let path = readings.find(|path| access.is_file(path)).unwrap_or_else(|| slashed(name));
    match Map::open_land(&path, access) {
        Ok(map) => Ok((MapSource::File(path), map)),
        Err(error) => Err(match file::misspelt(name, map::bundled_names()) {
            Some(bundled) if !access.is_file(&path) => {
                error.help(format!("for the bundled map, write \"{BUNDLED_PREFIX}{bundled}\""))
            }
            _ => error,
        }),
    }
}

fn unpack(base64: &str) -> Result<Map> {
    let digits: String = base64.split_whitespace().collect();
    let png = BASE64_STANDARD
        .decode(digits)
        .map_err(|error| Error::new(format!("`packed` is damaged: {error}")))?;
    let mut map = Map::from_bytes(&png).map_err(|error| error.quoted_in("`packed` is damaged"))?;
    // Its pixels were settled when it was packed, so there is nothing left to doubt.
    map.notes.clear();
    Ok(map)
}

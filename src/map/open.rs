//! Opening a map's file, and the files that it names.

use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};

use super::contents::{self, MapContents};
use super::foreign::foreign;
use super::game_folder::{GameFolders, IMAGES, MISSIONS, file_in};
use super::wagame::Named;
use super::wam::{Script, Series};
use super::{Air, BUNDLED, Map, MapFormat, bundled_names, stem};
use crate::file::{self, Access, Error, Result};
use crate::sim::Border;

/// What a custom mission's picture may be, beside its script and under the same name.
const CUSTOM_PICTURES: [&str; 3] = ["img", "png", "bit"];

/// How much of a mission is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum MissionPart {
    Land,
    WholeMission,
}

fn open(path: &Path, air: Option<Air>, wanted: MissionPart, access: &Access) -> Result<Map> {
    let opener = MapOpener { path, air, wanted, access: &access.for_parts() };
    let map = match read(path, air, access)? {
        MapContents::Land(map) => Ok(Map { script_beside: opener.custom_script(), ..*map }),
        MapContents::Named(named) => opener.named(&named),
        MapContents::Mission(script) => opener.mission(&script),
        MapContents::Generated(what) => Err(opener.game().with_ways_to_get_land(no_pixels(what))),
    };
    map.map_err(|error| error.in_file(path.display()))
}

fn read(path: &Path, air: Option<Air>, access: &Access) -> Result<MapContents> {
    let read = |file| contents::read(BufReader::new(file), MapFormat::by_extension(path), air);
    let contents = access.open(path).and_then(read);
    contents.map_err(|error| foreign(path, access).unwrap_or(error).in_file(path.display()))
}

/// Follows what the file at `path` names.
struct MapOpener<'a> {
    path: &'a Path,
    air: Option<Air>,
    wanted: MissionPart,
    access: &'a Access,
}

impl MapOpener<'_> {
    fn game(&self) -> GameFolders<'_> {
        GameFolders::around(self.path, self.access)
    }

    fn named(&self, named: &Named) -> Result<Map> {
        let (folder, name) = match named {
            Named::BuiltIn(name) => (IMAGES, format!("{name}.img")),
            Named::Mission { series, number } => (MISSIONS, series.picture(*number)),
        };
        let game = self.game();
        let Some(picture) = game.find(folder, &name) else {
            return Err(game.with_ways_to_find(no_pixels(named.describe()), folder, &name));
        };
        let mut map = self.picture(&picture)?;
        map.format = Some(MapFormat::WaGame);
        map.land_file = Some(picture.clone());
        if let Named::Mission { series, number } = *named {
            match self.script_beside(&picture, series, number) {
                Some((path, script)) => {
                    self.stage(&mut map, &script).map_err(|error| error.in_file(path.display()))?;
                    map.land_file = Some(path);
                }
                None => map.notes.push(format!(
                    "no script beside {name} has `Name={number}`, so the mission's worms aren't placed"
                )),
            }
        }
        Ok(map)
    }

    fn mission(&self, script: &Script) -> Result<Map> {
        let mut map = self.picture(&self.picture_of(script)?)?;
        map.format = Some(MapFormat::Wam);
        self.stage(&mut map, script)?;
        Ok(map)
    }

    fn stage(&self, map: &mut Map, script: &Script) -> Result<()> {
        if script.has_border {
            map.terrain.border = Border::Walls;
            // The picture's own settings say nothing of that border.
            map.settings = None;
        }
        if self.wanted == MissionPart::WholeMission {
            map.mission = Some(script.on(&map.terrain)?);
        }
        Ok(())
    }

    /// The script of the same name beside this picture, if it plays on this picture.
    fn custom_script(&self) -> Option<PathBuf> {
        if self.wanted == MissionPart::Land {
            return None;
        }
        let real = self.access.real_path(self.path).ok()?;
        let name = format!("{}.wam", real.file_stem()?.to_string_lossy());
        let path = file_in(real.parent()?, &name, self.access)?;
        let script = Script::read(self.access.open(&path).ok()?).ok()?;
        let picture = MapOpener { path: &path, ..*self }.picture_of(&script).ok()?;
        file::is_same_file(&picture, &real).then_some(path)
    }

    fn picture(&self, path: &Path) -> Result<Map> {
        match read(path, self.air, self.access)? {
            MapContents::Land(map) => Ok(*map),
            _ => Err(Error::public("this file holds no pixels").in_file(path.display())),
        }
    }

    /// The game's own scripts pair by their `Name`, and custom ones by the name of their file.
    fn picture_of(&self, script: &Script) -> Result<PathBuf> {
        let real = self.access.real_path(self.path)?;
        let beside = |name: &str| file_in(real.parent()?, name, self.access);
        let series = Series::of_script(&real);
        let stem = real.file_stem().unwrap_or_default().to_string_lossy();
        let numbered = script.number.map(|number| series.picture(number));
        if let Some(picture) = numbered.as_deref().and_then(beside) {
            return Ok(picture);
        }
        // Beside the game's Mission3.wam, mission3.img is another mission's land.
        let is_the_games = numbered.is_some() && is_numbered(&stem, series);
        let own =
            CUSTOM_PICTURES.iter().find_map(|extension| beside(&format!("{stem}.{extension}")));
        if let Some(picture) = own.filter(|_| !is_the_games) {
            return Ok(picture);
        }

        let error = Error::public("this mission's land is in another file, which is missing");
        let custom_help = format!("a custom mission's is {stem}.img, .png or .bit, beside it");
        let Some(name) = numbered else {
            return Err(error.help(custom_help));
        };
        let game = self.game();
        game.find(MISSIONS, &name).ok_or_else(|| {
            let error = if is_the_games { error } else { error.help(custom_help) };
            game.with_ways_to_find(error, MISSIONS, &name)
        })
    }

    /// The script in the picture's folder whose `Name` is `number`. The game's own come first.
    fn script_beside(
        &self,
        picture: &Path,
        series: Series,
        number: i32,
    ) -> Option<(PathBuf, Script)> {
        let entries = self.access.list(picture.parent()?).ok()?.entries;
        let mut paths: Vec<PathBuf> = entries.into_iter().map(|entry| entry.path).collect();
        paths.retain(|path| file::extension(path) == "wam" && Series::of_script(path) == series);
        paths.sort_by_key(|path| {
            !is_numbered(&path.file_stem().unwrap_or_default().to_string_lossy(), series)
        });
        paths.into_iter().find_map(|path| {
            let script = Script::read(self.access.open(&path).ok()?).ok()?;
            (script.number == Some(number)).then_some((path, script))
        })
    }
}

/// Whether `stem` is like "Mission3".
fn is_numbered(stem: &str, series: Series) -> bool {
    let stem = stem.to_lowercase();
    stem.strip_prefix(series.prefix()).is_some_and(|number| number.parse::<u32>().is_ok())
}

impl Map {
    /// Reads the file, and any that it names, through `access`.
    pub fn open(path: &Path, air: Option<Air>, access: &Access) -> Result<Self> {
        open(path, air, MissionPart::WholeMission, access)
    }

    /// Opens the map of a replay, which has its own worms and scheme, so no mission's are read.
    pub fn open_land(path: &Path, access: &Access) -> Result<Self> {
        open(path, None, MissionPart::Land, access)
    }

    /// Only for a file that holds its own pixels.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        match contents::read(Cursor::new(bytes), None, None)? {
            MapContents::Land(map) => Ok(*map),
            MapContents::Named(named) => Err(no_pixels(named.describe())),
            MapContents::Mission(_) => Err(no_pixels("a mission's script")),
            MapContents::Generated(what) => Err(no_pixels(what)),
        }
    }

    pub fn bundled(name: &str) -> Result<Self> {
        let Some(found) = BUNDLED.files().find(|found| stem(found).eq_ignore_ascii_case(name))
        else {
            let near = file::misspelt(name, bundled_names());
            let near = near.map(|near| format!("did you mean `{near}`? ")).unwrap_or_default();
            return Err(Error::new(format!("there is no bundled map `{name}`"))
                .help(format!("{near}`ruminate list` shows them all")));
        };
        Self::from_bytes(found.contents())
    }
}

fn no_pixels(what: &'static str) -> Error {
    Error::public(format!("this file holds no pixels: it is {what}"))
}

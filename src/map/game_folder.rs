//! Finding the game's own folder, which has the land of its missions and its built-in maps.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use crate::file::{Access, Error, FileKind, Result};

const VARIABLE: &str = "RUMINATE_GAME";

pub const IMAGES: &str = "Image";
pub const MISSIONS: &str = "Mission";
const LAST_LAND: &str = "land.dat";

static CHOSEN: OnceLock<PathBuf> = OnceLock::new();

/// Uses this folder for the rest of the program, as `--game` asks.
pub fn choose_game_folder(folder: &Path) -> Result<()> {
    if data_in(folder, &Access::Full).is_none() {
        return Err(Error::new("this is not the game's folder: it has no DATA folder")
            .in_file(folder.display())
            .help("--game takes the folder that has WA.exe"));
    }
    let absolute = std::path::absolute(folder)?;
    CHOSEN.get_or_init(|| absolute);
    Ok(())
}

/// The DATA folders that may be the game's, the likeliest first. A guest has only those that are
/// served.
pub struct GameFolders<'a> {
    data: Vec<PathBuf>,
    access: &'a Access,
}

impl<'a> GameFolders<'a> {
    /// The one that was chosen; or else those above `file`, and then the environment's.
    pub fn around(file: &Path, access: &'a Access) -> Self {
        if let Some(chosen) = CHOSEN.get() {
            return Self { data: Vec::from_iter(data_in(chosen, access)), access };
        }
        let real = access.real_path(file).unwrap_or_default();
        let above = real.ancestors().skip(1).filter_map(|folder| data_in(folder, access));
        // People have other folders called "data".
        let is_the_games = |data: &PathBuf| {
            [IMAGES, MISSIONS, LAST_LAND].iter().any(|name| access.child(data, name).is_ok())
        };
        let mut data: Vec<PathBuf> = above.filter(is_the_games).collect();
        let from_environment = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty());
        let from_environment = from_environment.and_then(|it| std::path::absolute(it).ok());
        data.extend(from_environment.and_then(|folder| data_in(&folder, access)));
        Self { data, access }
    }

    /// The file `name` in the folder `folder` of DATA, in any letter case. No name leads elsewhere.
    pub fn find(&self, folder: &str, name: &str) -> Option<PathBuf> {
        self.data.iter().find_map(|data| {
            let folder = self.access.child(data, folder).ok()?;
            file_in(&folder.path, name, self.access)
        })
    }

    /// Adds what to do about a file that [`Self::find`] didn't find.
    pub fn with_ways_to_find(&self, error: Error, folder: &str, name: &str) -> Error {
        let error = match self.data.first() {
            Some(data) => {
                let folder = self.access.shown(&data.join(folder));
                error.help(format!("there is no `{name}` in {folder}"))
            }
            None if std::env::var_os(VARIABLE).is_some_and(|folder| !folder.is_empty()) => {
                error.help(format!("${VARIABLE} should be the folder that has WA.exe and DATA"))
            }
            None => error.help(format!(
                "name the game's folder with `--game FOLDER` or ${VARIABLE}, to read its DATA/{folder}/{name}"
            )),
        };
        error.help(format!("or {}", self.last_land_advice()))
    }

    /// Adds how to get land that no file holds.
    pub fn with_ways_to_get_land(&self, error: Error) -> Error {
        error
            .help("save the map as a PNG from the game's editor")
            .help(format!("or {}", self.last_land_advice()))
    }

    fn last_land_advice(&self) -> String {
        let Some(data) = self.data.first() else {
            return format!("play a round on it, and take DATA/{LAST_LAND} from the game's folder");
        };
        let path = file_in(data, LAST_LAND, self.access).unwrap_or_else(|| data.join(LAST_LAND));
        format!("play a round on it, and then open {}", self.access.shown(&path))
    }
}

/// The file `name` in `folder`, in any letter case.
pub fn file_in(folder: &Path, name: &str, access: &Access) -> Option<PathBuf> {
    let entry = access.child(folder, name).ok()?;
    (entry.kind != FileKind::Folder).then_some(entry.path)
}

/// The DATA folder in `folder`, or `folder` itself if that is what was named.
fn data_in(folder: &Path, access: &Access) -> Option<PathBuf> {
    match access.child(folder, "DATA") {
        Ok(entry) if entry.kind == FileKind::Folder => Some(entry.path),
        _ => {
            let is_data = folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("DATA"));
            (is_data && access.is_folder(folder)).then(|| folder.to_owned())
        }
    }
}

//! Finding the replay or the map that a user has named.

use std::fmt;
use std::fs::File;
use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::parse::{LimitsFor, parse};
use super::respell::starts_like_a_replay;
use crate::file::{self, Error, Result};
use crate::map::{self, MapFormat};

pub const BUNDLED_PREFIX: &str = "bundled:";

pub const TOUR: &str = "tour";

pub(super) static BUNDLED: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/replays");

/// The tour, then the course in its order, then the rest.
pub fn bundled_names() -> impl Iterator<Item = &'static str> {
    let mut names: Vec<_> = BUNDLED.files().map(map::stem).collect();
    names.sort_by_key(|&name| (name != TOUR, !name.starts_with(map::COURSE_PREFIX), name));
    names.into_iter()
}

/// A bundled replay's title, without loading its map.
pub fn bundled_title(name: &str) -> String {
    let text = BUNDLED.get_file(format!("{name}.ron")).map(|found| found.contents());
    let parsed =
        file::decode(text.unwrap_or_default()).and_then(|text| parse(&text, LimitsFor::Saved));
    parsed.map_or_else(|_| name.into(), |parsed| parsed.title)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Bundled(&'static str),
    File(PathBuf),
    /// Standard input or a named pipe: there is no file to save to or to watch.
    Pipe(Piped),
}

/// All that came through a pipe, which can be read only once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piped {
    name: String,
    /// Where a relative map path starts.
    pub(super) folder: PathBuf,
    pub(super) text: Arc<str>,
}

/// Something that a user can name on the command line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    Replay(Origin),
    Map(Origin),
}

impl Origin {
    /// The regular file, if it is one.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::Bundled(_) | Self::Pipe(_) => None,
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bundled(name) => f.write_str(name),
            Self::File(path) => f.write_str(&file::shown(path)),
            Self::Pipe(piped) => f.write_str(&piped.name),
        }
    }
}

impl Source {
    /// A file if there is one, and otherwise a bundled name. Where a replay and a map share the
    /// name, the replay is meant. A pipe, or standard input for `-`, is read to its end here.
    pub fn find(name: &Path) -> Result<Self> {
        if let Some(piped) = Piped::find(name) {
            return Ok(Self::Replay(Origin::Pipe(piped?)));
        } else if name.is_file() {
            return Ok(Self::of_file(name));
        }
        Self::bundled(name).ok_or_else(|| not_found(name))
    }

    /// Finds the file or the bundled name that `name` means, where a map is wanted.
    pub fn find_map(name: &Path) -> Result<Self> {
        match bundled_named(name, map::bundled_names()).filter(|_| !name.is_file()) {
            Some(map) => Ok(Self::Map(Origin::Bundled(map))),
            None => Self::find(name),
        }
    }

    /// The bundled replay or map of that name. This touches no file.
    pub fn bundled(name: &Path) -> Option<Self> {
        let replay = bundled_named(name, bundled_names()).map(Origin::Bundled).map(Self::Replay);
        replay.or_else(|| {
            Some(Self::Map(Origin::Bundled(bundled_named(name, map::bundled_names())?)))
        })
    }

    /// Tells a replay from a map by its content first, and then by its extension.
    pub fn of_file(path: &Path) -> Self {
        let mut head = Vec::new();
        // A file that can't be read will say so when it is loaded.
        let _ = file::open(path).map(|opened| opened.take(4096).read_to_end(&mut head));
        let is_replay = MapFormat::by_content(&head).is_none()
            && (starts_like_a_replay(&file::decode_lossy(&head)) || file::extension(path) == "ron");
        let origin = Origin::File(path.to_owned());
        if is_replay { Self::Replay(origin) } else { Self::Map(origin) }
    }

    pub fn origin(&self) -> &Origin {
        let (Self::Replay(origin) | Self::Map(origin)) = self;
        origin
    }
}

impl Piped {
    /// `None` if `name` is not a pipe, or is named as a map.
    fn find(name: &Path) -> Option<Result<Self>> {
        let here = PathBuf::from(".");
        let (shown, folder, bytes) = if name == Path::new("-") && !name.is_file() {
            let stdin = std::io::stdin();
            let bytes = if stdin.is_terminal() {
                Err(Error::new("nothing is piped in").help("try `cat take.ron | ruminate -`"))
            } else {
                file::read_pipe(stdin)
            };
            ("standard input".into(), here, bytes)
        } else if MapFormat::by_extension(name).is_none() && file::is_pipe(name) {
            // What a shell makes for `<(...)` is in no folder of the user's.
            let real = cfg!(unix).then(|| name.canonicalize().ok()).flatten();
            let folder = real.filter(|real| !real.starts_with("/dev"));
            let folder = folder.and_then(|real| Some(real.parent()?.to_owned())).unwrap_or(here);
            let bytes = File::open(name).map_err(Error::from).and_then(file::read_pipe);
            (file::shown(name), folder, bytes)
        } else {
            return None;
        };
        let read = || {
            let bytes = bytes?;
            let head = &bytes[..bytes.len().min(4096)];
            let is_text_map = || {
                !starts_like_a_replay(&file::decode_lossy(head))
                    && map::Map::from_bytes(&bytes).is_ok()
            };
            if MapFormat::by_content(head).is_some() || is_text_map() {
                return Err(Error::new("this is a map, and only a replay can come through a pipe")
                    .help("name the map's file"));
            }
            let folder = std::path::absolute(folder)?;
            let text = file::decode(&bytes)?.into();
            Ok(Self { name: shown.clone(), folder, text })
        };
        Some(read().map_err(|error| error.in_file(&shown)))
    }
}

fn bundled_named(
    typed: &Path,
    mut names: impl Iterator<Item = &'static str>,
) -> Option<&'static str> {
    let typed = typed.to_str()?;
    names.find(|name| name.eq_ignore_ascii_case(bundled_part(typed).unwrap_or(typed)))
}

pub(super) fn bundled_part(name: &str) -> Option<&str> {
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
    let typed = name.to_string_lossy();
    let saved = name.with_extension("ron");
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

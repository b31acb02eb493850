//! What is served, and the names that visitors know it by. What they may read is for
//! [`Access`] alone to say.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::invitation::spelt_out;
use super::log::quoted;
use crate::document::Document;
use crate::file::{self, Access, Error, FileKind, MOST_LISTED, Result};
use crate::replay::{self, BUNDLED_PREFIX, Origin, Source, TOUR};
use crate::timeline::Address;
use crate::tui::Broadcast;

/// The name of whatever the host has open.
pub const LIVE: &str = "live";
/// The name of a replay that came through a pipe.
const PIPED: &str = "piped";

pub struct Catalogue {
    offer: Served,
    access: Access,
}

/// What is served besides the bundled replays, which always are.
enum Served {
    Nothing,
    Folder(PathBuf),
    One(Source),
    Host(Broadcast),
}

/// What a visitor has asked for.
#[derive(PartialEq)]
pub enum VisitorsPick {
    List,
    Live,
    Stored(Source),
}

pub struct ServedNames {
    /// The served replays, and then the bundled ones. Each opens its replay as it is spelt.
    pub names: Vec<String>,
    /// Whether some served replays are left out.
    pub is_cut: bool,
}

impl Catalogue {
    /// Serves only the bundled replays.
    pub fn bundled() -> Self {
        Self { offer: Served::Nothing, access: Access::ReadOnly(None) }
    }

    pub fn of_folder(folder: &Path) -> Result<Self> {
        let access = Access::read_only_in(folder)?;
        let folder = access.real_path(folder)?;
        access.list(&folder)?;
        Ok(Self { offer: Served::Folder(folder), access })
    }

    /// Serves one replay or map, which must open.
    pub fn of_one(mut source: Source) -> Result<Self> {
        let mut access = Access::ReadOnly(None);
        if let Some(path) = source.origin().path() {
            access = Access::read_only_in(path)?;
            source = Source::of_file(&access.real_path(path)?);
        }
        Document::open(&source, &access)?;
        Ok(Self { offer: Served::One(source), access })
    }

    /// Serves a host's viewer, and none of the host's files.
    pub fn of_host(host: Broadcast) -> Self {
        Self { offer: Served::Host(host), access: Access::ReadOnly(None) }
    }

    pub(super) fn access(&self) -> &Access {
        &self.access
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        if let Served::Folder(folder) = &self.offer { Some(folder) } else { None }
    }

    pub(super) fn host(&self) -> Option<&Broadcast> {
        if let Served::Host(host) = &self.offer { Some(host) } else { None }
    }

    /// What a visitor gets who names nothing.
    pub(super) fn front(&self) -> VisitorsPick {
        match &self.offer {
            Served::Nothing | Served::Folder(_) => VisitorsPick::List,
            Served::One(source) => VisitorsPick::Stored(source.clone()),
            Served::Host(_) => VisitorsPick::Live,
        }
    }

    /// Reads `NAME [FRAME]`. ssh joins its words with spaces, so a name needs no quotes.
    pub(super) fn choose(&self, command: &str) -> Result<(VisitorsPick, Option<Address>)> {
        if let Some(choice) = self.find(command) {
            return Ok((choice, None));
        }
        let (name, frame) = command.rsplit_once(' ').unwrap_or((command, ""));
        if let Some(choice) = self.find(name.trim_end()) {
            return Ok((choice, Some(frame.parse().map_err(Error::new)?)));
        }
        let name = if frame.parse::<Address>().is_ok() { name } else { command };
        let error = Error::new(format!("there is no replay {} here", quoted(name)));
        Err(match file::misspelt(name, self.names().names.iter().map(String::as_str)) {
            Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
            None => error.help("this server only shows replays; `ssh -T` with no name lists them"),
        })
    }

    /// A name is read as in a URL first, so that every file has a spelling that is its own.
    fn find(&self, typed: &str) -> Option<VisitorsPick> {
        let decoded = path_of_bytes(percent_decode_str(typed).collect());
        let unquoted = ['"', '\''].iter().find_map(|&it| typed.strip_prefix(it)?.strip_suffix(it));
        let literal = (decoded.as_os_str() != typed).then_some(typed);
        let others = literal.into_iter().chain(unquoted).map(PathBuf::from);
        [decoded].into_iter().chain(others).find_map(|name| self.find_exactly(&name))
    }

    fn find_exactly(&self, name: &Path) -> Option<VisitorsPick> {
        let own = match &self.offer {
            Served::Host(_) if name == LIVE => return Some(VisitorsPick::Live),
            Served::One(source @ Source::Replay(Origin::Pipe(_))) => (name == PIPED
                || name == Path::new(PIPED).with_extension("ron"))
            .then(|| source.clone()),
            _ => (self.access.find_served(name))
                .filter(|entry| entry.kind != FileKind::Folder)
                .map(|entry| Source::of_file(&entry.path)),
        };
        own.or_else(|| Source::bundled(name)).map(VisitorsPick::Stored)
    }

    /// The name in a line that opens `source` on `frame`; with no source, the host's replay. It
    /// holds nothing that a shell would act on.
    pub(super) fn link_name(&self, source: Option<&Source>, frame: u32) -> String {
        let usual = if self.host().is_some() { LIVE } else { TOUR };
        let Some(source) = source else {
            return usual.into();
        };
        // `take 2` is that replay's name, if there is one, and not frame 2 of `take`.
        let is_clear = |name: &String| self.find(&format!("{name} {frame}")).is_none();
        let spellings = self.full_names(source).into_iter().map(|name| spelt_out(&name));
        let mut spellings = spellings.filter(is_clear);
        spellings.find(|name| self.leads_to(name, source)).unwrap_or_else(|| usual.into())
    }

    /// The plainest name that opens `source`.
    fn listed_name(&self, source: &Source) -> Option<String> {
        let full_names = self.full_names(source);
        let plain = full_names.iter().filter_map(|name| str::from_utf8(name).ok());
        let plain = plain.filter(|name| *name == name.trim() && file::printable(name) == *name);
        let spelt = full_names.iter().map(|name| spelt_out(name));
        plain.map(String::from).chain(spelt).find(|name| self.leads_to(name, source))
    }

    fn leads_to(&self, name: &str, source: &Source) -> bool {
        let Some(VisitorsPick::Stored(found)) = self.find(name) else {
            return false;
        };
        let paths = found.origin().path().zip(source.origin().path());
        found == *source || paths.is_some_and(|(found, path)| file::is_same_file(found, path))
    }

    /// The names that `source` could go by, the shortest first.
    fn full_names(&self, source: &Source) -> Vec<Vec<u8>> {
        match source.origin() {
            Origin::Bundled(name) => vec![(*name).into(), format!("{BUNDLED_PREFIX}{name}").into()],
            Origin::Pipe(_) => vec![PIPED.into()],
            Origin::File(path) => {
                let inside = self.access.name_inside(path).unwrap_or_default();
                let parts: Vec<_> = inside.iter().map(|part| part.as_encoded_bytes()).collect();
                let name = parts.join(&b'/');
                let short = name.strip_suffix(b".ron").map(<[u8]>::to_vec);
                short.into_iter().chain([name]).collect()
            }
        }
    }

    pub(super) fn names(&self) -> ServedNames {
        let names = match &self.offer {
            Served::Nothing => Vec::new(),
            Served::Folder(folder) => return self.with_bundled(self.names_below(folder)),
            Served::One(source) => Vec::from_iter(self.listed_name(source)),
            Served::Host(_) => vec![LIVE.into()],
        };
        self.with_bundled(ServedNames { names, is_cut: false })
    }

    fn with_bundled(&self, mut served: ServedNames) -> ServedNames {
        for name in replay::bundled_names() {
            let name = self.listed_name(&Source::Replay(Origin::Bundled(name)));
            served.names.extend(name.filter(|name| !served.names.contains(name)));
        }
        served
    }

    fn names_below(&self, top: &Path) -> ServedNames {
        let mut folders = vec![top.to_owned()];
        // Links can lead in a circle.
        let mut visited = HashSet::new();
        let mut names = Vec::new();
        let mut is_cut = false;
        while let Some(folder) = folders.pop() {
            if names.len().max(visited.len()) >= MOST_LISTED {
                is_cut = true;
                break;
            }
            if !visited.insert(self.access.real_path(&folder).ok()) {
                continue;
            }
            let listing = self.access.list(&folder).unwrap_or_default();
            is_cut |= listing.is_cut;
            for entry in listing.entries {
                match entry.kind {
                    FileKind::Folder => folders.push(entry.path),
                    FileKind::Replay => {
                        names.extend(self.listed_name(&Source::of_file(&entry.path)))
                    }
                    FileKind::Map => {}
                }
            }
        }
        names.sort_by(|a, b| file::natural_order(a, b));
        is_cut |= names.len() > MOST_LISTED;
        names.truncate(MOST_LISTED);
        ServedNames { names, is_cut }
    }
}

#[cfg(unix)]
fn path_of_bytes(bytes: Vec<u8>) -> PathBuf {
    use std::os::unix::ffi::OsStringExt;
    std::ffi::OsString::from_vec(bytes).into()
}

#[cfg(not(unix))]
fn path_of_bytes(bytes: Vec<u8>) -> PathBuf {
    String::from_utf8_lossy(&bytes).into_owned().into()
}

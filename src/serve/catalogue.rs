//! What is served, and the names that visitors know it by.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;

use super::cache::Cache;
use super::log::quoted;
use crate::document::Document;
use crate::file::{self, Access, Error, Result, shown};
use crate::map::Format;
use crate::replay::{self, BUNDLED_PREFIX, Origin, Source, TOUR};
use crate::timeline::Address;
use crate::tui::{Broadcast, Library};

/// The name of whatever the host has open.
pub const LIVE: &str = "live";
const MOST_NAMES: usize = 10_000;

pub struct Catalogue {
    offer: Offer,
    access: Access,
    cache: Cache,
}

/// The bundled replays are always there besides.
enum Offer {
    Bundled,
    Folder(PathBuf),
    One(Source),
    Host(Broadcast),
}

/// What a visitor has asked for.
pub enum Choice {
    List,
    Live,
    Stored(Source),
}

impl Catalogue {
    /// Of a folder or one replay.
    pub fn of(path: Option<&Path>) -> Result<Self> {
        let offering = |offer, access| Self { offer, access, cache: Cache::default() };
        let Some(path) = path else {
            return Ok(offering(Offer::Bundled, Access::ReadOnly(None)));
        };
        let real =
            || dunce::canonicalize(path).map_err(|it| Error::from(it).in_file(path.display()));
        if path.is_dir() {
            let access = Access::read_only_in(path)?;
            Library::files_in(path, &access)?;
            return Ok(offering(Offer::Folder(real()?), access));
        }
        let source = Source::find(path)?;
        let (source, access) = match source.origin().path() {
            Some(_) => (Source::of_file(&real()?), Access::read_only_in(path)?),
            None => (source, Access::ReadOnly(None)),
        };
        let catalogue = offering(Offer::One(source.clone()), access);
        catalogue.open(&source)?;
        Ok(catalogue)
    }

    /// Of a host's viewer, and none of the host's files.
    pub fn of_host(host: Broadcast) -> Self {
        Self { offer: Offer::Host(host), access: Access::ReadOnly(None), cache: Cache::default() }
    }

    pub(super) fn access(&self) -> &Access {
        &self.access
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        if let Offer::Folder(folder) = &self.offer { Some(folder) } else { None }
    }

    pub(super) fn host(&self) -> Option<&Broadcast> {
        if let Offer::Host(host) = &self.offer { Some(host) } else { None }
    }

    /// For a visitor who names nothing.
    pub(super) fn front(&self) -> Choice {
        match &self.offer {
            Offer::Bundled | Offer::Folder(_) => Choice::List,
            Offer::One(source) => Choice::Stored(source.clone()),
            Offer::Host(_) => Choice::Live,
        }
    }

    /// Reads `NAME [FRAME]`. ssh joins its words with spaces, so a name needs no quotes.
    pub(super) fn choose(&self, command: &str) -> Result<(Choice, Option<Address>)> {
        if let Some(choice) = self.find(command) {
            return Ok((choice, None));
        }
        let (name, frame) = command.rsplit_once(' ').unwrap_or((command, ""));
        if let Some(choice) = self.find(name.trim_end()) {
            return Ok((choice, Some(frame.parse().map_err(Error::new)?)));
        }
        let name = if frame.parse::<Address>().is_ok() { name } else { command };
        let error = Error::new(format!("there is no replay {} here", quoted(name)));
        Err(match file::misspelt(name, self.names().iter().map(String::as_str)) {
            Some(nearest) => error.help(format!("did you mean `{nearest}`?")),
            None => error.help("this server only shows replays; `ssh -T` with no name lists them"),
        })
    }

    fn find(&self, typed: &str) -> Option<Choice> {
        let unquoted = ['"', '\''].iter().find_map(|&it| typed.strip_prefix(it)?.strip_suffix(it));
        let decoded = percent_decode_str(typed).decode_utf8_lossy();
        [typed, &decoded].into_iter().chain(unquoted).find_map(|name| self.find_exactly(name))
    }

    fn find_exactly(&self, name: &str) -> Option<Choice> {
        let own = match &self.offer {
            Offer::Host(_) if name == LIVE => return Some(Choice::Live),
            Offer::Folder(folder) => {
                [format!("{name}.ron"), name.into()].iter().find_map(|it| self.file_in(folder, it))
            }
            Offer::One(source) => {
                let own = self.short_name(source)?;
                (name == own || name == own + ".ron").then(|| source.clone())
            }
            Offer::Bundled | Offer::Host(_) => None,
        };
        own.or_else(|| Source::bundled(name.as_ref())).map(Choice::Stored)
    }

    /// Only what the list would show: nothing hidden, and nothing but replays and maps.
    fn file_in(&self, folder: &Path, name: &str) -> Option<Source> {
        let is_plain = |part| match part {
            // After a colon, Windows would read another stream of the file.
            Component::Normal(part) => part
                .to_str()
                .is_some_and(|it| !(it.starts_with('.') || cfg!(windows) && it.contains(':'))),
            _ => false,
        };
        let path = Path::new(name).components().all(is_plain).then(|| folder.join(name))?;
        let is_shown = file::extension(&path) == "ron" || Format::by_extension(&path).is_some();
        (is_shown && self.access.check_read(&path).is_ok() && path.is_file())
            .then(|| Source::of_file(&path))
    }

    /// The name that leads to `source`; with none, to the host's replay.
    pub(super) fn name_of(&self, source: Option<&Source>) -> String {
        let Some((source, name)) = source.and_then(|it| Some((it, self.short_name(it)?))) else {
            return if self.host().is_some() { LIVE } else { TOUR }.into();
        };
        let is_bundled = matches!(source.origin(), Origin::Bundled(_));
        match self.find_exactly(&name) {
            Some(Choice::Stored(found)) if is_bundled && found != *source => {
                format!("{BUNDLED_PREFIX}{name}")
            }
            _ => name,
        }
    }

    fn short_name(&self, source: &Source) -> Option<String> {
        match source.origin() {
            Origin::Bundled(name) => Some((*name).into()),
            Origin::Pipe(_) => Some("piped".into()),
            Origin::File(path) => self.name_of_file(path),
        }
    }

    fn name_of_file(&self, path: &Path) -> Option<String> {
        let inside = path.strip_prefix(self.folder().or(path.parent())?).ok()?;
        let parts: Vec<_> = inside.iter().map(|part| part.to_string_lossy()).collect();
        let name = parts.join("/");
        Some(name.strip_suffix(".ron").unwrap_or(&name).into())
    }

    /// The served replays, and then the bundled ones.
    pub(super) fn names(&self) -> Vec<String> {
        let bundled = replay::bundled_names().map(|name| Source::Replay(Origin::Bundled(name)));
        let mut names = match &self.offer {
            Offer::Bundled => Vec::new(),
            Offer::Folder(folder) => self.names_below(folder),
            Offer::One(source) => vec![self.name_of(Some(source))],
            Offer::Host(_) => vec![LIVE.into()],
        };
        names.extend(bundled.map(|source| self.name_of(Some(&source))));
        let mut seen = HashSet::new();
        names.retain(|name| seen.insert(name.clone()));
        names
    }

    fn names_below(&self, top: &Path) -> Vec<String> {
        // Links can lead in a circle.
        let (mut folders, mut visited) = (vec![top.to_owned()], HashSet::new());
        let mut names = Vec::new();
        while let Some(folder) = folders.pop()
            && names.len().max(visited.len()) < MOST_NAMES
        {
            if !visited.insert(folder.canonicalize().ok()) {
                continue;
            }
            for path in Library::files_in(&folder, &self.access).unwrap_or_default() {
                if path.is_dir() {
                    folders.push(path);
                } else if file::extension(&path) == "ron" {
                    names.extend(self.name_of_file(&path));
                }
            }
        }
        names.sort();
        names.truncate(MOST_NAMES);
        names
    }

    pub(super) fn open(&self, source: &Source) -> Result<Document> {
        let Some(path) = source.origin().path() else {
            return self.cache.open(source, &self.access);
        };
        // The cache may hold what a link led to before it was changed.
        self.access.check_read(path).map_err(|error| error.in_file(path.display()))?;
        match (&self.offer, path.parent()) {
            // Its map may lie beside it.
            (Offer::One(_), Some(folder)) => {
                self.cache.open(source, &Access::read_only_in(folder)?)
            }
            _ => self.cache.open(source, &self.access),
        }
    }

    /// Where the files are is none of a visitor's business.
    pub(super) fn without_paths(&self, text: &str) -> String {
        let folder = match &self.offer {
            Offer::One(source) => source.origin().path().and_then(Path::parent),
            _ => self.folder(),
        };
        match folder.filter(|folder| folder.parent().is_some()) {
            Some(folder) => text.replace(&shown(folder.join("")), ""),
            None => text.into(),
        }
    }
}

//! Other tries, playing at the same time as the one on show.

use super::answers::Lasting;
use super::clock::Clock;
use super::questions::{TrailsAround, TrailsFor};
use super::seeker::Seeker;
use super::subjects::{DocumentId, Moment, TryFrames};
use crate::analysis::Paths;
use crate::document::{Document, Edition};
use crate::file::count;
use crate::job::Asker;
use crate::replay::Try;
use crate::scene;
use crate::sim::World;
use crate::timeline::Timeline;

/// More can't be told apart.
const MOST_GHOSTS: usize = 8;

#[derive(Default)]
pub struct Ghosts {
    /// The try on show may be among them: it becomes a ghost when another is switched to.
    names: Vec<String>,
    list: Vec<Ghost>,
    /// The list holds for this edition, as long as the names stay the same.
    listed_for: Option<Edition>,
}

pub struct Ghost {
    pub try_: Try,
    /// The first frame whose inputs differ from those of the try on show.
    pub departs_at: Option<u32>,
    frames: TryFrames,
    seeker: Seeker,
    trails: Lasting<TrailsAround>,
}

impl Ghost {
    fn new(id: DocumentId, document: &Document, try_: &Try) -> Self {
        let frames = TryFrames::new(id, document, try_);
        let seeker = Seeker::new(&frames.frames);
        Self { try_: try_.clone(), departs_at: None, frames, seeker, trails: Lasting::default() }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.frames.frames
    }

    fn follow(&mut self, clock: &Clock, asker: &Asker) {
        self.seeker.follow(&self.frames.frames, clock, asker);
        let playhead = self.seeker.playhead();
        let question = TrailsAround { moment: Moment::of(playhead), purpose: TrailsFor::Ghost };
        let now_in = (playhead.timeline().revision(), clock.epoch());
        self.trails.renew(question, |trails| trails.cover(playhead), now_in, asker);
        self.trails.wait(asker);
    }
}

impl Ghosts {
    pub fn list(&self) -> &[Ghost] {
        &self.list
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn set_names(&mut self, names: Vec<String>) {
        self.names = names;
        self.listed_for = None;
    }

    pub fn last_frame(&self) -> u32 {
        self.list.iter().map(|ghost| ghost.timeline().last_effect()).max().unwrap_or(0)
    }

    /// Turns one try's ghost on or off; with no name, those of all. Returns what to say.
    pub(super) fn toggle(
        &mut self,
        name: Option<&str>,
        document: &Document,
    ) -> Result<String, String> {
        let shown = &document.shown_try().name;
        let mut names = self.names.clone();
        match name {
            None if self.list.is_empty() => {
                names = document.tries().iter().map(|try_| try_.name.clone()).collect();
            }
            None => names.clear(),
            Some(name) if name == shown => return Err("that try is the one on show".into()),
            Some(name) if document.try_named(name).is_none() => {
                return Err(format!("there is no try `{name}`"));
            }
            Some(name) if names.iter().any(|it| it == name) => names.retain(|it| it != name),
            Some(_) if self.list.len() == MOST_GHOSTS => {
                return Err(format!("{MOST_GHOSTS} ghosts is the limit; turn one off first"));
            }
            Some(name) => names.extend([name.into(), shown.clone()]),
        }
        self.set_names(names);
        Ok(match self.wanted(document).count() {
            0 => "No ghosts.".into(),
            ghosts @ ..=MOST_GHOSTS => format!("Playing {}.", count(ghosts, "ghost")),
            ghosts => format!("Playing {MOST_GHOSTS} ghosts of the {ghosts}: that is the limit."),
        })
    }

    /// A ghost outlasts a new name. The old one stays among the names, for an undo.
    pub fn note_renaming(&mut self, from: &str, to: &str) {
        if self.names.iter().any(|name| name == from) {
            self.names.retain(|name| name != to);
            self.names.push(to.into());
        }
    }

    fn wanted<'a>(&self, document: &'a Document) -> impl Iterator<Item = &'a Try> {
        let shown = &document.shown_try().name;
        let tries = document.tries().iter();
        tries.filter(move |try_| try_.name != *shown && self.names.contains(&try_.name))
    }

    pub fn update(&mut self, id: DocumentId, document: &Document, clock: &Clock, asker: &Asker) {
        if self.listed_for.replace(document.edition()) != Some(document.edition()) {
            self.relist(id, document);
        }
        for ghost in &mut self.list {
            ghost.follow(clock, asker);
        }
    }

    fn relist(&mut self, id: DocumentId, document: &Document) {
        let mut old = std::mem::take(&mut self.list);
        let tries: Vec<_> = self.wanted(document).take(MOST_GHOSTS).collect();
        for try_ in tries {
            let kept = old.extract_if(.., |it| it.frames.still_plays(id, document, try_)).next();
            let ghost = kept.unwrap_or_else(|| Ghost::new(id, document, try_));
            let departs_at = try_.differs_from(document.shown_try());
            self.list.push(Ghost { try_: try_.clone(), departs_at, ..ghost });
        }
    }

    /// One that hasn't reached the frame of `world` stands where the real animal does, and so isn't
    /// drawn. It stays in the list, so that each keeps its colour.
    pub fn to_draw<'a>(&'a self, world: &'a World, none: &'a Paths) -> Vec<scene::GhostFigure<'a>> {
        let to_draw = |ghost: &'a Ghost| {
            let has_arrived = ghost.seeker.is_at(ghost.timeline(), world.frame());
            scene::GhostFigure {
                name: &ghost.try_.name,
                world: if has_arrived { ghost.seeker.playhead().world() } else { world },
                trails: ghost.trails.get().map_or(none, |trails| &trails.paths),
            }
        };
        self.list.iter().map(to_draw).collect()
    }
}

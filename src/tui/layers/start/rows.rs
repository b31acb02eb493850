//! What the start screen offers.

use std::path::{Path, PathBuf};

use super::recent::{Opened, Recent, Reopenable};
use crate::file::{shown, spoken_time};
use crate::puzzle::{self, Record};
use crate::replay::{Origin, Source, TOUR};
use crate::tui::keys::{Always, Command};
use crate::tui::layers::{Next, Step};
use crate::tui::stage::Stage;

#[derive(Clone, PartialEq, Eq)]
pub enum Offer {
    Recover,
    /// What was open last, where it was left.
    Continue(Opened),
    Course,
    Drill,
    NewShot,
    Tour,
    Open,
    File(Opened),
}

/// The things to do, and then the recent files. The first is what most people want now.
pub fn offers(recent: &Recent, missing: &[PathBuf], has_a_draft: bool) -> Vec<Offer> {
    let is_there = |opened: &&Opened| match &opened.place {
        Reopenable::File(path) => !missing.contains(path),
        bundled @ Reopenable::Bundled(_) => bundled.source().is_some(),
    };
    let opened = || recent.opened.iter().filter(is_there);
    // The course has a row of its own, which goes on to the next unsolved puzzle.
    let is_in_course = |opened: &&Opened| matches!(&opened.place, Reopenable::Bundled(name) if puzzle::is_in_course(name));
    let last = opened().next().filter(|last| !is_in_course(last));

    let mut offers = Vec::from_iter(has_a_draft.then_some(Offer::Recover));
    offers.extend(last.cloned().map(Offer::Continue));
    offers.extend([Offer::Course, Offer::Drill, Offer::NewShot, Offer::Tour, Offer::Open]);
    let files = opened().filter(|opened| matches!(opened.place, Reopenable::File(_)));
    offers.extend(files.cloned().map(Offer::File));
    offers
}

impl Offer {
    pub fn is_a_file(&self) -> bool {
        matches!(self, Self::File(_))
    }

    pub fn label(&self) -> String {
        match self {
            Self::Recover => "Recover it".into(),
            Self::Continue(_) => "Continue".into(),
            Self::Course => "The course".into(),
            Self::Drill => "A drill".into(),
            Self::NewShot => "New shot".into(),
            Self::Tour => "The tour".into(),
            Self::Open => "Open".into(),
            Self::File(opened) => name_of(&opened.place),
        }
    }

    /// The words beside its label.
    pub fn about(&self, record: &Record) -> String {
        match self {
            Self::Recover => "Unsaved work was found".into(),
            Self::Continue(opened) => name_of(&opened.place),
            Self::Course => {
                let course = puzzle::course();
                match course.iter().filter(|name| record.has_solved(name)).count() {
                    0 => "Learn it all, by puzzles".into(),
                    solved => format!("{solved} of {} solved", course.len()),
                }
            }
            Self::Drill => "Train eye and thumb".into(),
            Self::NewShot => "Aim an animal yourself".into(),
            Self::Tour => "Watch all six animals".into(),
            Self::Open => "A replay, map or example".into(),
            Self::File(Opened { place: Reopenable::File(path), .. }) => folder_of(path),
            Self::File(_) => String::new(),
        }
    }

    /// More about it, for when it is selected.
    pub fn detail(&self) -> Option<String> {
        let (Self::Continue(opened) | Self::File(opened)) = self else {
            return None;
        };
        let frame = opened.frame.map(|frame| format!(", at frame {frame}")).unwrap_or_default();
        let place = match &opened.place {
            Reopenable::File(path) => shown(path),
            Reopenable::Bundled(name) => format!("the example {name}"),
        };
        Some(format!("Left {} ago{frame}: {place}", spoken_time(opened.age())))
    }

    /// The command that does the same, whose key is shown.
    pub fn command(&self) -> Option<Command> {
        match self {
            Self::Recover => Some(Always::Recover.into()),
            Self::Course => Some(Always::Course.into()),
            Self::Drill => Some(Always::Drill(None).into()),
            Self::Open => Some(Always::Open(None).into()),
            _ => None,
        }
    }

    pub fn step(&self, stage: &Stage) -> Step {
        let next = match self {
            Self::Continue(opened) | Self::File(opened) => {
                opened.place.source().map(|source| Next::Resume(source, opened.frame))
            }
            Self::NewShot => Some(Next::RecordOn(stage.open_document().new_shot().into())),
            Self::Tour => Some(Next::Open(Source::Replay(Origin::Bundled(TOUR)))),
            Self::Recover | Self::Course | Self::Drill | Self::Open => None,
        };
        next.map(Step::leave_for).or(self.command().map(Step::Run)).unwrap_or(Step::Stay)
    }
}

fn name_of(place: &Reopenable) -> String {
    match place {
        Reopenable::File(path) => shown(path.file_name().unwrap_or_default()),
        Reopenable::Bundled(name) => name.clone(),
    }
}

/// The name of the folder that `file` is in.
fn folder_of(file: &Path) -> String {
    let folder = file.parent().unwrap_or(file);
    format!("in {}", shown(folder.file_name().unwrap_or(folder.as_os_str())))
}

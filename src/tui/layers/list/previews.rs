//! What the list works out in the background about the things in it.

use crate::analysis::{Harm, Paths, words};
use crate::document::Document;
use crate::drill::Drill;
use crate::file::{Access, FileStamp, Result, count};
use crate::job::{Answering, Pace, Progress, Question};
use crate::puzzle::Puzzle;
use crate::replay::{Replay, Run};
use crate::sim::{Rect, Worm};
use crate::tui::layers::library::{Item, Opener, drill_title};
use crate::tui::widgets::preview::Preview;

/// A replay with more inputs isn't run just to be listed.
const MOST_INPUTS_RUN: usize = 500;
/// The paths in a preview are those of the first minute.
const PREVIEW_FRAMES: u32 = 3000;
const MOST_NAMES_PREVIEWED: usize = 100;
/// The room round the action in a preview.
const MARGIN_PX: i32 = 40;

#[derive(Clone)]
pub struct LookInto {
    item: Item,
    /// A file that has changed is another question.
    stamp: Option<FileStamp>,
    opener: Opener,
    access: Access,
}

pub enum Inside {
    Scene(Box<Preview>, Synopsis),
    /// The first names in a folder.
    Names(Vec<String>),
}

/// What stands beside a replay's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Synopsis {
    pub length: String,
    pub result: String,
    /// A puzzle's name in the record of what has been solved.
    pub puzzle_key: Option<String>,
}

impl LookInto {
    /// `None` if there is nothing to read.
    pub fn new(item: &Item, opener: &Opener, access: &Access) -> Option<Self> {
        let stamp = match item {
            Item::File(path) | Item::Folder(path) => FileStamp::of(path),
            Item::Bundled(_) | Item::Drill(_) => None,
            Item::NewShot | Item::WholeCourse => return None,
        };
        Some(Self { item: item.clone(), stamp, opener: opener.clone(), access: access.clone() })
    }

    pub fn item(&self) -> &Item {
        &self.item
    }

    fn open(&self, item: &Item) -> Result<Document> {
        let source = item.source().expect("only files and bundled names are opened");
        (self.opener)(&source, &self.access)
    }

    /// A drill is pictured by an example of what it asks.
    fn drill(&self, drill: Drill, progress: &Progress) -> Result<Inside> {
        let example = match drill {
            Drill::Timing => "skunk-reversal",
            Drill::Predict => "steps",
        };
        let (mut preview, _) = of_replay(&self.open(&Item::bundled_replay(example))?, progress);
        preview.title = drill_title(drill).into();
        preview.facts = "Short rounds, for as long as you like".into();
        preview.caption = format!("{}.", drill.about());
        Ok(Inside::Scene(preview.into(), Synopsis::default()))
    }
}

impl PartialEq for LookInto {
    fn eq(&self, other: &Self) -> bool {
        self.item == other.item && self.stamp == other.stamp
    }
}

impl Question for LookInto {
    type Answer = Result<Inside>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let document = match &self.item {
            Item::Drill(drill) => return self.drill(*drill, job.progress),
            Item::Folder(folder) => {
                let entries = self.access.list(folder)?.entries;
                let names = entries.iter().take(MOST_NAMES_PREVIEWED).map(|entry| entry.name());
                return Ok(Inside::Names(names.collect()));
            }
            item => self.open(item)?,
        };
        let (mut preview, summary) = if document.provenance().is_new_try() {
            (of_map(&document), Synopsis::default())
        } else if let Some(puzzle) = Puzzle::of(&document.to_save()) {
            let summary = Synopsis {
                result: "puzzle".into(),
                puzzle_key: Some(puzzle.key()),
                ..Synopsis::default()
            };
            (of_puzzle(&puzzle, job.progress), summary)
        } else {
            of_replay(&document, job.progress)
        };
        if preview.title.is_empty() {
            preview.title = document.provenance().name().into();
        }
        if let Some(name) = self.item.bundled_name().filter(|_| summary.puzzle_key.is_some()) {
            preview.facts = format!("{} · {name}", preview.facts);
        }
        Ok(Inside::Scene(preview.into(), summary))
    }
}

/// The land and the worms before anything has happened, with no words yet.
fn at_rest(replay: &Replay) -> Preview {
    Preview {
        title: replay.title.clone(),
        facts: String::new(),
        caption: String::new(),
        world: replay.world(replay.seed),
        setting: Replay {
            colours: replay.colours.clone(),
            ..Replay::new(replay.map.clone(), replay.terrain.clone(), 0)
        },
        paths: Paths::default(),
        action: None,
    }
}

fn size_of_map(replay: &Replay) -> String {
    format!("{}×{} px", replay.terrain.width(), replay.terrain.height())
}

pub fn of_new_shot(replay: &Replay) -> Preview {
    Preview {
        title: "New shot".into(),
        facts: format!("On {}, the map that is open", replay.map.name()),
        caption: "Aim an animal yourself. For another map, pick one further down.".into(),
        ..at_rest(replay)
    }
}

fn of_map(document: &Document) -> Preview {
    let replay = document.on_show();
    let mut facts = format!("A map, {}", size_of_map(replay));
    if !replay.worms.is_empty() {
        facts = format!(
            "A mission with {}, {}",
            count(replay.worms.len(), "worm"),
            size_of_map(replay)
        );
    }
    Preview {
        title: replay.map.name(),
        facts,
        caption: "Open it to start a new shot there.".into(),
        ..at_rest(replay)
    }
}

/// Shows only the scene and the task: nothing here may hint at the answer.
fn of_puzzle(puzzle: &Puzzle, progress: &Progress) -> Preview {
    let scene = puzzle.scene();
    let mut preview = at_rest(&scene);
    preview.facts = "A puzzle".into();
    preview.caption = puzzle.goal().text.clone();
    if scene.inputs.len() <= MOST_INPUTS_RUN {
        let mut events = Vec::new();
        let mut run = Run::start(&scene, &mut events);
        while run.frame() < puzzle.start_frame() && !progress.is_cancelled() {
            events.clear();
            run.step(&scene.inputs, puzzle.start_frame(), &mut events);
        }
        preview.world = run.world;
    }
    // Without a Me, the worms alone would leave out where the shot starts.
    let worms = preview.world.worms();
    if Worm::index_of_me(worms).is_some() {
        let round_worms = worms.iter().map(Worm::mask).reduce(Rect::union);
        preview.action = round_worms.map(|worms| worms.grown(3 * MARGIN_PX));
    }
    preview
}

fn of_replay(document: &Document, progress: &Progress) -> (Preview, Synopsis) {
    let timeline = document.timeline().for_job(progress);
    let replay = timeline.replay();
    let mut preview = at_rest(replay);
    if timeline.inputs().len() <= MOST_INPUTS_RUN {
        timeline.index_all();
        (preview.paths, _) = Paths::between(&timeline, 0, PREVIEW_FRAMES);
        preview.world = Run::start(replay, &mut Vec::new()).world;
    }
    let first_path =
        preview.paths.list.first().and_then(|path| Rect::enclosing(path.points.iter().copied()));
    preview.action = first_path.map(|path| path.grown(MARGIN_PX));
    preview.caption = replay.marks.first().map(|mark| mark.text.clone()).unwrap_or_default();

    let clock = words::clock(timeline.last_frame());
    let seconds = clock.split_once('.').map_or(&clock[..], |(seconds, _)| seconds);
    let mut summary = Synopsis { length: seconds.into(), ..Synopsis::default() };
    let mut facts = Vec::new();
    match Harm::of_try(&timeline) {
        None => summary.length.push('+'),
        Some(_) if replay.worms.is_empty() => {}
        Some(harm) => {
            summary.result = short_result(&harm);
            facts.push(harm.short_words());
        }
    }
    facts.insert(0, format!("{} on {}", summary.length, replay.map.name()));
    if let tries @ 2.. = document.tries().len() {
        facts.push(format!("{tries} tries"));
    }
    if replay.rules.is_older() {
        facts.push("older physics".into());
    }
    preview.facts = facts.join(" · ");
    (preview, summary)
}

/// Harm to one's own side is never hidden behind the damage.
fn short_result(harm: &Harm) -> String {
    let score = harm.score();
    match score.enemy_hp() {
        _ if score.hurts_own() => "hurts us".into(),
        0 => "no damage".into(),
        hp => format!("{hp} damage"),
    }
}

//! Changing the document, and telling the user what that did.

use super::{Player, Work};
use crate::analysis::footing;
use crate::document::{Applied, Change};
use crate::file::{self, count};
use crate::sim::{Action, Facing, Input, Kind, Point, Rect, Release, Target, Terrain};
use crate::tui::keys::{Aim, Edit, Takes};

impl Player {
    /// Says `words`, and then where anything that gave way has gone.
    pub fn change(&mut self, change: Change, words: impl Into<String>) -> Result<(), String> {
        let (before, mut words) = (self.document.shown_take().clone(), words.into());
        let dropped = match &change {
            Change::Record { at, .. } => before.inputs.len() - at,
            _ => 0,
        };
        let Applied { kept, named } = self.document.apply(change).map_err(|it| it.summary())?;
        if dropped > 0 {
            words += &format!(" {} gave way", count(dropped, "later input"));
            words += &match kept.last() {
                Some(name) => format!(": kept as {name}; {} lists takes.", Takes::Panel),
                None => format!("; {} undoes.", Edit::Undo),
            };
        } else if let Some(name) = kept.last() {
            words += &format!(" What you undid is kept as {name}; {} lists it.", Takes::Panel);
        }
        if let Some(name) = named {
            words += &format!(" This take is now called `{name}`, and will be saved.");
        }
        if !before.inputs.is(&self.document.shown_take().inputs) {
            self.fork = None;
        }
        if !words.is_empty() {
            self.say(words.trim_start());
        }
        self.sync_playhead();
        Ok(())
    }

    /// For a change that takes as long to work out as the take is.
    pub fn change_soon(
        &mut self,
        work_out: impl FnOnce() -> file::Result<Change> + Send + 'static,
        words: String,
    ) {
        self.go_alone(true);
        let edition = self.edition();
        self.start_task(Work::Editing, move |_| {
            let change = work_out().map_err(|error| error.summary());
            move |player: &mut Self| {
                let change = match player.edition() == edition {
                    true => change,
                    false => Err("the replay changed meanwhile".into()),
                };
                if let Err(cause) = change.and_then(|change| player.change(change, words)) {
                    player.warn(format!("Nothing was changed: {cause}."));
                }
            }
        });
    }

    pub fn rename_take(&mut self, take: String, to: &str) -> Result<(), String> {
        self.change(
            Change::Rename { take: take.clone(), to: to.into() },
            format!("The take is called `{to}`."),
        )?;
        // The old name stays among them, for an undo.
        if self.ghosts.names.contains(&take) {
            self.ghosts.names.retain(|name| name != to);
            self.ghosts.names.push(to.into());
        }
        Ok(())
    }

    pub fn make_main(&mut self, take: String) -> Result<(), String> {
        if self.document.takes()[0].name == take {
            return Err("That is the main take already.".into());
        }
        self.change(
            Change::MakeMain(take),
            "It is the main take now: the one that the file opens on.",
        )
    }

    /// If one is there already, it gets `hp`.
    pub fn place_target(&mut self, at: Point, hp: Option<u32>) -> Result<(), String> {
        let (mut targets, terrain) = (self.replay().targets.clone(), &self.replay().terrain);
        let there = targets.iter().position(|target| target.mask().overlaps(Rect::around(at, 2)));
        let said = match (there, hp) {
            (Some(index), None) => {
                return Err(format!("Target {index} is there; give its hp to change that."));
            }
            (Some(index), Some(hp)) => {
                targets[index].hp = hp;
                format!("Target {index} has {hp} hp.")
            }
            (None, _) if !(0..terrain.width()).contains(&at.x) || at.y >= terrain.height() => {
                return Err(format!(
                    "{at} is off the map, which is {} by {}.",
                    terrain.width(),
                    terrain.height()
                ));
            }
            (None, _) => {
                targets.push(Target::new(at, hp.unwrap_or(Target::DEFAULT_HP)));
                format!(
                    "Placed target {} at {at}; {} with the aim on it removes it.",
                    targets.len() - 1,
                    Aim::Target
                )
            }
        };
        self.change(Change::Targets(targets), said)
    }

    /// The land as an animal released on `frame` finds it. If that is long to work out, the land on
    /// screen has to do.
    pub fn land_before(&self, frame: u32) -> Terrain {
        let (mut playhead, frame) = (self.playhead().clone(), frame.saturating_sub(1));
        if self.patience.is_ample() || playhead.is_quick_to(self.timeline(), frame) {
            playhead.move_to(self.timeline(), frame, &Default::default());
        }
        playhead.world().terrain().clone()
    }

    pub fn undo(&mut self) {
        self.pause_on_seen_frame();
        let undone = self.document.undo();
        self.after_history(
            undone.map(|it| format!("Undid {it}; {} redoes it.", Edit::Redo)),
            "undo",
        );
    }

    pub fn redo(&mut self) {
        self.pause_on_seen_frame();
        let redone = self.document.redo();
        self.after_history(redone.map(|what| format!("Redid {what}.")), "redo");
    }

    fn after_history(&mut self, words: Option<String>, verb: &str) {
        if words.is_some() {
            self.fork_at(None);
        }
        self.say(words.unwrap_or_else(|| format!("Nothing to {verb}.")));
    }

    /// The latest release by now, or else the first to come, with its index.
    pub fn nearest_release(&self) -> Option<(usize, u32, Release)> {
        /// Strokes may lie between them by the million.
        const NEARBY_INPUTS: usize = 2000;
        let inputs = &self.replay().inputs;
        let past = self.document.timeline().inputs_up_to(self.playback.frame());
        let nearby =
            (0..past).rev().take(NEARBY_INPUTS).chain((past..inputs.len()).take(NEARBY_INPUTS));
        nearby.into_iter().find_map(|index| match inputs[index] {
            Input { frame, action: Action::Release(release) } => Some((index, frame, release)),
            _ => None,
        })
    }

    /// What Space would release: the aim, or else a release of this take, or else a sheep.
    pub fn aim(&mut self) -> Release {
        let aim = self.aim.or_else(|| Some(self.nearest_release()?.2)).unwrap_or_else(|| {
            let terrain = self.world().terrain();
            let at = footing::start(terrain).unwrap_or(terrain.bounds().centre());
            Release::new(Kind::Sheep, at, Facing::Right)
        });
        *self.aim.insert(aim)
    }
}

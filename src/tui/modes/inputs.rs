//! The list of inputs, or of marks. The view stays on its frame, and the outcome follows every key.

use std::collections::VecDeque;

use ratatui::text::Span;

use super::panels::{write_inspector, write_outcome};
use super::retiming::Timed;
use super::shaping::{self, Shaping};
use super::{Mode, over_the_viewer};
use crate::analysis::words;
use crate::document::Change;
use crate::file::count;
use crate::replay::{List, Mark};
use crate::scene::ColourRole;
use crate::sim::{Action, Input, Release, Vector};
use crate::tui::keys::argument::NewInput;
use crate::tui::keys::{Context, Edit, Hint, Inputs, Rows};
use crate::tui::layers::{CommandResult, RowClick, Selectable, Step};
use crate::tui::stage::{Focus, Stage};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::list::{self, Emphasis, back_from};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::clipped;

const REMEMBERED_SELECTIONS: usize = 200;
const NOT_A_RELEASE: &str = "Select a release to change.";

pub struct InputList {
    /// It may be past the end of its list, after an undo.
    selected: Timed,
    /// What to select if the edit that has been asked for is made.
    after_edit: Option<Timed>,
    /// What was selected in recent versions of the try, the latest first, for undo and redo.
    selections: VecDeque<InputSelection>,
}

struct InputSelection {
    undo_steps: usize,
    selected: Timed,
}

impl Default for InputList {
    fn default() -> Self {
        Self { selected: Timed::Input(0), after_edit: None, selections: VecDeque::new() }
    }
}

/// The last of them by the frame on show.
fn latest_input(stage: &Stage) -> Timed {
    Timed::Input(stage.document().timeline().inputs_up_to(stage.frame()).saturating_sub(1))
}

fn latest_mark(stage: &Stage) -> Timed {
    let marks: &List<Mark> = &stage.replay().marks;
    Timed::Mark(marks.partition_point(|mark| mark.frame <= stage.frame()).saturating_sub(1))
}

impl InputList {
    fn lists_marks(&self) -> bool {
        matches!(self.selected, Timed::Mark(_))
    }

    fn length(&self, stage: &Stage) -> usize {
        if self.lists_marks() { stage.replay().marks.len() } else { stage.replay().inputs.len() }
    }

    fn at(&self, index: usize) -> Timed {
        if self.lists_marks() { Timed::Mark(index) } else { Timed::Input(index) }
    }

    fn index(&self, stage: &Stage) -> CommandResult<usize> {
        let (Timed::Input(index) | Timed::Mark(index)) = self.selected;
        match self.length(stage).checked_sub(1) {
            Some(last) => Ok(index.min(last)),
            None if self.lists_marks() => {
                Err(format!("There are no captions yet; {} writes one.", Edit::Mark(None)))
            }
            None => {
                let insert = Inputs::Insert(NewInput::Release);
                Err(format!("There are no inputs yet; {insert} inserts a release."))
            }
        }
    }

    fn frame(&self, stage: &Stage) -> CommandResult<u32> {
        Ok(self.at(self.index(stage)?).frame(stage.replay()).unwrap_or(0))
    }

    fn input_index(&self, stage: &Stage) -> Option<usize> {
        self.index(stage).ok().filter(|_| !self.lists_marks())
    }

    pub fn selected_release(&self, stage: &Stage) -> Option<Release> {
        match stage.replay().inputs[self.input_index(stage)?].action {
            Action::Release(release) => Some(release),
            _ => None,
        }
    }

    pub fn open(&mut self, stage: &Stage) -> CommandResult {
        self.selected = latest_input(stage);
        Ok(Step::Pause)
    }

    pub fn switch_lists(&mut self, stage: &Stage) -> CommandResult {
        self.selected = if self.lists_marks() { latest_input(stage) } else { latest_mark(stage) };
        Ok(Step::Stay)
    }

    pub fn jump(&mut self, stage: &Stage) -> CommandResult {
        Ok(Step::Go(self.frame(stage)?))
    }

    /// It is a setting, since dragging along the timeline goes by it too.
    pub fn toggle_together(&mut self, stage: &Stage) -> CommandResult {
        let (is_together, said) = match stage.settings.moves_together {
            false => (true, "A release now takes its Spaces along."),
            true => (false, "A release now moves alone."),
        };
        Ok(Step::MoveTogether(is_together).then(Step::say(said)))
    }

    pub fn set_velocity(&mut self, stage: &Stage, velocity: Option<Vector>) -> CommandResult {
        self.selected_release(stage).ok_or(NOT_A_RELEASE)?;
        match velocity {
            Some(velocity) => self.shape(stage, Shaping::Velocity(velocity)),
            None => Ok(shaping::ask_for_velocity(Inputs::Velocity)),
        }
    }

    pub fn retime(&mut self, stage: &Stage, frames: i32) -> CommandResult {
        let to = self.frame(stage)?.saturating_add_signed(frames);
        let retimed = self.at(self.index(stage)?).move_to(stage, to)?;
        self.after_edit = Some(retimed.timed);
        Ok(retimed.step)
    }

    pub fn shape(&mut self, stage: &Stage, shaping: Shaping) -> CommandResult {
        let index = self.input_index(stage).ok_or(NOT_A_RELEASE)?;
        let Input { frame, action: old } = stage.replay().inputs[index].clone();
        let action = match (old.clone(), shaping) {
            (Action::Release(release), _) => {
                Action::Release(shaping.apply(release, &stage.land_before(frame))?)
            }
            (Action::Paint(mut stroke), Shaping::Move(arrow, _)) => {
                let (right, down) = arrow.delta();
                for point in &mut stroke.path {
                    *point = shaping::within_limits(point.moved(right, down));
                }
                Action::Paint(stroke)
            }
            _ => return Err(NOT_A_RELEASE.into()),
        };
        if action == old {
            return Err("It is that already.".into());
        }
        Ok(Step::edit(Change::Replace(vec![(index, Input { frame, action })]), ""))
    }

    pub fn insert(&mut self, stage: &Stage, new: NewInput) -> CommandResult {
        let action = match new {
            NewInput::Release => {
                Action::Release(self.selected_release(stage).unwrap_or_else(|| stage.aim()))
            }
            NewInput::Space => Action::Space,
        };
        let frame = stage.frame();
        let said = format!("Inserted on frame {frame}: {}.", words::action(&action));
        self.after_edit = Some(Timed::Input(stage.document().timeline().inputs_up_to(frame)));
        Ok(Step::edit(Change::Insert { frame, actions: vec![action] }, said).then(Step::Pause))
    }

    pub fn delete(&mut self, stage: &Stage) -> CommandResult {
        let index = self.index(stage)?;
        let (change, what) = if self.lists_marks() {
            (Change::RemoveMark(index), "the caption".into())
        } else {
            (Change::Remove(index), words::action(&stage.replay().inputs[index].action))
        };
        let frame = self.frame(stage)?;
        Ok(Step::edit(
            change,
            format!("Deleted from frame {frame}: {what}. {} undoes it.", Edit::Undo),
        ))
    }

    fn draw_list(&self, stage: &Stage, page: &mut Page) {
        let replay = stage.replay();
        let selected = match self.index(stage) {
            Ok(selected) => selected,
            Err(what_to_do) => return page.text(&what_to_do, ColourRole::Muted),
        };
        let frame_columns = stage.playback.last_frame().to_string().len();
        let width = page.width().saturating_sub(frame_columns + 2);
        let rows = |index: usize| {
            let (frame, text) = if self.lists_marks() {
                (replay.marks[index].frame, clipped(&replay.marks[index].text, 2 * width))
            } else {
                (replay.inputs[index].frame, words::action(&replay.inputs[index].action))
            };
            let emphasis = if index == selected { Emphasis::Selected } else { Emphasis::Plain };
            list::TimedRow::wrapped(frame, &text, ColourRole::Muted, emphasis, width)
        };
        let top = back_from(selected, page.height() / 2, |index| rows(index).len());
        for index in (top..self.length(stage)).take(page.height()) {
            page.clickable(Rows::clicked(index), |page| {
                page.lines(rows(index).iter().map(|row| row.line(frame_columns)).collect());
            });
        }
    }
}

impl Selectable for InputList {
    fn place(&mut self, stage: &Stage) -> CommandResult<(Option<usize>, usize)> {
        Ok((Some(self.index(stage)?), self.length(stage)))
    }

    fn select(&mut self, _: &Stage, index: usize) -> Step {
        self.selected = self.at(index);
        Step::Stay
    }

    fn on_click(&self) -> RowClick {
        RowClick::Runs(Inputs::Jump.into())
    }
}

impl Mode for InputList {
    fn name(&self) -> &'static str {
        "inputs"
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::Inputs, Context::Rows, Context::Pages])
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn edited(&mut self, stage: &Stage, _: &Change) {
        self.selected = self.after_edit.take().unwrap_or(self.selected);
        // What was undone is gone now, and so are its selections.
        self.selections.retain(|it| it.undo_steps < stage.document().undo_steps());
    }

    fn update(&mut self, stage: &Stage) -> Step {
        // An edit that hasn't been made by now was refused.
        self.after_edit = None;
        let undo_steps = stage.document().undo_steps();
        if let Some(age) = self.selections.iter().position(|it| it.undo_steps == undo_steps) {
            let earlier = self.selections.remove(age);
            // The newest is of the version that was on show already, whose selection may have moved.
            self.selected = earlier.filter(|_| age > 0).map_or(self.selected, |it| it.selected);
        }
        self.selections.truncate(REMEMBERED_SELECTIONS);
        self.selections.push_front(InputSelection { undo_steps, selected: self.selected });
        Step::Stay
    }

    fn focus(&self, stage: &Stage) -> Focus {
        Focus { input: self.input_index(stage), route_from: Some(0), ..Focus::default() }
    }

    fn hints(&self, _: &Stage) -> Vec<Hint> {
        vec![
            Hint::pair(Inputs::Retime(-1), "Retime", Inputs::Retime(1)),
            Hint::select(),
            Hint::new(Inputs::Delete, "Delete"),
            Hint::new(Inputs::Close, "Done"),
            Hint::new(Edit::Undo, "Undo"),
            Hint::new(Inputs::Marks, if self.lists_marks() { "Inputs" } else { "Captions" }),
            Hint::new(Inputs::Insert(NewInput::Space), "Insert a Space"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("EDIT", ColourRole::Accent)
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        match page.height() {
            ..8 => {}
            _ if stage.hides_future() || self.lists_marks() => write_inspector(stage, page),
            _ => write_outcome(stage, page),
        }
        page.rule(&count(self.length(stage), if self.lists_marks() { "caption" } else { "input" }));
        self.draw_list(stage, page);
    }
}

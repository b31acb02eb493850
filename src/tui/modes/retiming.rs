//! Moving an input or a mark in time, by key or by dragging it along the timeline.

use crate::analysis::words;
use crate::document::{Change, place_after_retiming};
use crate::replay::{List, Replay};
use crate::sim::{Action, Input};
use crate::tui::keys::Inputs;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::Stage;

/// An input or a mark, by its index in the try on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timed {
    Input(usize),
    Mark(usize),
}

pub struct Retimed {
    pub step: Step,
    /// Where it is in its list once that step is taken.
    pub timed: Timed,
}

impl Timed {
    pub fn frame(self, replay: &Replay) -> Option<u32> {
        match self {
            Self::Input(index) => replay.inputs.get(index).map(|input| input.frame),
            Self::Mark(index) => replay.marks.get(index).map(|mark| mark.frame),
        }
    }

    pub fn move_to(self, stage: &Stage, to: u32) -> CommandResult<Retimed> {
        let from = self.frame(stage.replay()).ok_or("There is nothing here to move.")?;
        match self {
            _ if to == from => Err("It can't come before frame 0.".into()),
            Self::Input(index) => Ok(move_input(stage, index, to)),
            Self::Mark(index) => {
                let after = stage.replay().marks.partition_point(|mark| mark.frame <= to);
                let said = format!("The caption is on frame {to}.");
                let step = Step::edit(Change::MoveMark { index, to }, said);
                Ok(Retimed { step, timed: Self::Mark(after - usize::from(index < after)) })
            }
        }
    }
}

/// The Spaces after a release, up to the next release. No animal takes more than two.
fn spaces_of(inputs: &List<Input>, release: usize) -> Vec<usize> {
    /// Strokes may lie between them by the million.
    const NEARBY_INPUTS: usize = 2000;
    if !matches!(inputs[release].action, Action::Release(_)) {
        return Vec::new();
    }
    let later = (release + 1..).zip(inputs.range(release + 1..inputs.len())).take(NEARBY_INPUTS);
    let own = later.take_while(|(_, input)| !matches!(input.action, Action::Release(_)));
    own.filter(|(_, input)| input.action == Action::Space).map(|(index, _)| index).take(2).collect()
}

fn move_input(stage: &Stage, index: usize, to: u32) -> Retimed {
    let inputs = &stage.replay().inputs;
    let from = inputs[index].frame;
    let spaces = spaces_of(inputs, index);
    let takes_spaces = stage.settings.moves_together && !spaces.is_empty();
    let with = if takes_spaces { ", with its Spaces" } else { "" };
    let said = format!("On frame {to}{with}: {}.", words::action(&inputs[index].action));

    let mut changes = vec![(index, Input { frame: to, ..inputs[index].clone() })];
    let mut place = place_after_retiming(inputs, index, to);
    let mut warning = Step::Stay;
    for space in spaces {
        let frame = inputs[space].frame;
        if takes_spaces {
            changes.push((space, Input { frame: frame - from + to, action: Action::Space }));
            place -= usize::from(frame < to);
        } else if frame < to {
            warning = Step::Warn(format!(
                "The release has passed its Space on frame {frame}, which no longer goes to it. \
                 In the list of inputs, {} moves them together.",
                Inputs::Together
            ));
            break;
        }
    }
    let step = Step::edit(Change::Replace(changes), said).then(warning);
    Retimed { step, timed: Timed::Input(place) }
}

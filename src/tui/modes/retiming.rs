//! Moving an input or a mark in time, by key or by dragging it along the timeline.

use crate::analysis::words;
use crate::document::{Change, place_after_retiming};
use crate::replay::List;
use crate::sim::{Action, Input};
use crate::tui::keys::Inputs;
use crate::tui::layers::Done;
use crate::tui::player::Player;

/// By its index in the take on show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timed {
    Input(usize),
    Mark(usize),
}

impl Timed {
    pub fn frame(self, player: &Player) -> Option<u32> {
        match self {
            Self::Input(index) => player.replay().inputs.get(index).map(|input| input.frame),
            Self::Mark(index) => player.replay().marks.get(index).map(|mark| mark.frame),
        }
    }

    /// Returns where it is in its list afterwards.
    pub fn move_to(self, player: &mut Player, to: u32) -> Done<Self> {
        let from = self.frame(player).ok_or("There is nothing here to move.")?;
        match self {
            _ if to == from => Err("It can't come before frame 0.".into()),
            Self::Input(index) => move_input(player, index, to).map(Self::Input),
            Self::Mark(index) => {
                player.change(
                    Change::MoveMark { index, to },
                    format!("The mark is on frame {to}."),
                )?;
                Ok(Self::Mark(player.replay().marks.partition_point(|mark| mark.frame <= to) - 1))
            }
        }
    }
}

/// The Spaces after a release, up to the next release. No animal takes more than two.
fn spaces_of(inputs: &List<Input>, release: usize) -> Vec<usize> {
    /// Strokes may lie between them by the million.
    const NEARBY_INPUTS: usize = 2000;
    let later = (release + 1..).zip(inputs.range(release + 1..inputs.len())).take(NEARBY_INPUTS);
    let own = later.take_while(|(_, input)| !matches!(input.action, Action::Release(_)));
    own.filter(|(_, input)| input.action == Action::Space).map(|(index, _)| index).take(2).collect()
}

fn move_input(player: &mut Player, index: usize, to: u32) -> Done<usize> {
    let inputs = player.replay().inputs.clone();
    let (moved, from) = (Input { frame: to, ..inputs[index].clone() }, inputs[index].frame);
    let spaces = if matches!(moved.action, Action::Release(_)) {
        spaces_of(&inputs, index)
    } else {
        Vec::new()
    };
    let (along, left) =
        if player.settings.moves_together { (spaces, Vec::new()) } else { (Vec::new(), spaces) };
    let with = if along.is_empty() { "" } else { ", with its Spaces" };
    let said = format!("On frame {to}{with}: {}.", words::action(&moved.action));
    let shifted = |&space: &usize| {
        (space, Input { frame: inputs[space].frame - from + to, action: Action::Space })
    };
    let changes = [(index, moved.clone())].into_iter().chain(along.iter().map(shifted)).collect();
    player.change(Change::Replace(changes), said)?;

    if let Some(passed) = left.iter().map(|&space| inputs[space].frame).find(|&frame| frame < to) {
        player.warn(format!(
            "The release has passed its Space on frame {passed}, which no longer goes to it. In the list of inputs, {} moves them together.",
            Inputs::Together
        ));
    }
    let place = place_after_retiming(&inputs, index, to);
    Ok((0..=along.len())
        .filter_map(|back| place.checked_sub(back))
        .find(|&at| player.replay().inputs[at] == moved)
        .unwrap_or(place))
}

//! The list of inputs, or of marks. The view stays on its frame, and the outcome follows every key.

use std::collections::VecDeque;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::text::Span;

use super::panels::{row_at, write_inspector, write_outcome};
use super::retiming::Timed;
use super::shaping::{self, Shaping};
use super::{Mode, Next, Pointer, over_the_viewer};
use crate::analysis::words;
use crate::document::Change;
use crate::file::count;
use crate::scene::ColourRole;
use crate::sim::{self, Input, Release};
use crate::tui::keys::{Action, Context, Edit, Hint, Inputs, argument};
use crate::tui::layers::{Done, Step};
use crate::tui::player::{Focus, Player};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::list::{Emphasis, Row, back_from};
use crate::tui::widgets::text::{clipped, draw_lines, write_rule};

const REMEMBERED_SELECTIONS: usize = 1000;

#[derive(Default)]
pub struct InputList {
    lists_marks: bool,
    /// It may be past the end, after an undo.
    index: usize,
    /// The list and the entry that were last selected in recent versions, for undo and redo.
    selections: VecDeque<(u64, bool, usize)>,
    /// Where the list was drawn, and the entry on each of its rows.
    drawn: (Area, Vec<usize>),
}

impl InputList {
    fn length(&self, player: &Player) -> usize {
        if self.lists_marks { player.replay().marks.len() } else { player.replay().inputs.len() }
    }

    fn at(&self, index: usize) -> Timed {
        if self.lists_marks { Timed::Mark(index) } else { Timed::Input(index) }
    }

    fn selected(&self, player: &Player) -> Done<usize> {
        let none = || match self.lists_marks {
            true => format!("There are no marks yet; {} makes one.", Edit::Mark),
            false => format!(
                "There are no inputs yet; {} inserts a release.",
                Action::from(Inputs::Insert).with("release")
            ),
        };
        Ok(self.index.min(self.length(player).checked_sub(1).ok_or_else(none)?))
    }

    fn selected_input(&self, player: &Player) -> Option<(usize, Input)> {
        let index = self.selected(player).ok().filter(|_| !self.lists_marks)?;
        Some((index, player.replay().inputs[index].clone()))
    }

    fn select_latest(&mut self, player: &Player) {
        let (frame, replay) = (player.playback.frame(), player.replay());
        self.index = match self.lists_marks {
            true => replay.marks.partition_point(|mark| mark.frame <= frame),
            false => replay.inputs.partition_point(|input| input.frame <= frame),
        }
        .saturating_sub(1);
    }

    fn shape(&self, player: &mut Player, shaping: Shaping) -> Done<()> {
        let (index, Input { frame, action }) =
            self.selected_input(player).ok_or("Select a release to change.")?;
        let changed = match (action.clone(), shaping) {
            (sim::Action::Release(release), _) => {
                sim::Action::Release(shaping.apply(release, &player.land_before(frame))?)
            }
            (sim::Action::Paint(mut stroke), Shaping::Move(arrow, _)) => {
                let (dx, dy) = arrow.delta();
                stroke
                    .path
                    .iter_mut()
                    .for_each(|point| *point = shaping::within_limits(point.moved(dx, dy)));
                sim::Action::Paint(stroke)
            }
            _ => return Err("Select a release to change.".into()),
        };
        if changed == action {
            return Err("It is that already.".into());
        }
        player.change(Change::Replace(vec![(index, Input { frame, action: changed })]), "")
    }

    fn insert(&mut self, player: &mut Player, is_release: bool) -> Done<()> {
        let selected = self.selected_input(player).and_then(|(_, input)| release_of(&input));
        let action = match is_release {
            true => sim::Action::Release(selected.unwrap_or_else(|| player.aim())),
            false => sim::Action::Space,
        };
        let frame = player.pause_on_seen_frame();
        let said = format!("Inserted on frame {frame}: {}.", words::action(&action));
        player.change(Change::Insert { frame, actions: vec![action] }, said)?;
        self.lists_marks = false;
        self.select_latest(player);
        Ok(())
    }

    fn delete(&self, player: &mut Player) -> Done<()> {
        let (index, replay) = (self.selected(player)?, player.replay());
        let (change, frame, what) = match self.lists_marks {
            true => (Change::RemoveMark(index), replay.marks[index].frame, "the mark".into()),
            false => (
                Change::Remove(index),
                replay.inputs[index].frame,
                words::action(&replay.inputs[index].action),
            ),
        };
        player.change(
            change,
            format!("Deleted from frame {frame}: {what}. {} undoes it.", Edit::Undo),
        )
    }
}

fn release_of(input: &Input) -> Option<Release> {
    if let sim::Action::Release(release) = input.action { Some(release) } else { None }
}

impl Mode for InputList {
    fn name(&self) -> &'static str {
        "inputs"
    }

    fn contexts(&self, _: &Player) -> Vec<Context> {
        over_the_viewer(&[Context::Inputs])
    }

    fn enter(&mut self, player: &mut Player, _: Action, _: Option<&str>) -> Done<()> {
        player.pause_on_seen_frame();
        self.select_latest(player);
        Ok(())
    }

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done<Next> {
        let Action::Inputs(own) = action else {
            return if action == Edit::Inputs.into() { Ok(Next::Back) } else { Next::PASS };
        };
        match (own, argument) {
            (Inputs::Close, _) => return Ok(Next::Back),
            (Inputs::Select, _) => {
                self.index =
                    self.selected(player)?.saturating_add_signed(argument::number(argument)?)
            }
            (Inputs::Marks, _) => {
                self.lists_marks = !self.lists_marks;
                self.select_latest(player);
            }
            (Inputs::Jump, _) => {
                player.go(self.at(self.selected(player)?).frame(player).unwrap_or(0), false)
            }
            (Inputs::Retime, _) => {
                let selected = self.at(self.selected(player)?);
                let to = selected
                    .frame(player)
                    .unwrap_or(0)
                    .saturating_add_signed(argument::number(argument)?);
                let (Timed::Input(index) | Timed::Mark(index)) = selected.move_to(player, to)?;
                self.index = index;
            }
            (Inputs::Together, _) => {
                player.settings.moves_together ^= true;
                player.say(match player.settings.moves_together {
                    true => "A release now takes its Spaces along.",
                    false => "A release now moves alone.",
                });
            }
            (Inputs::Nudge, _) => {
                self.shape(player, Shaping::Move(argument::direction(argument)?, 1))?
            }
            (Inputs::Animal, _) => {
                self.shape(player, Shaping::Choose(argument::animal(argument)?))?
            }
            (Inputs::Flip, _) => self.shape(player, Shaping::Flip)?,
            (Inputs::Herd, _) => self.shape(player, Shaping::Herd)?,
            (Inputs::Velocity, Some(text)) => self.shape(player, Shaping::velocity(text)?)?,
            (Inputs::Velocity, None) => {
                let selected =
                    self.selected_input(player).and_then(|(_, input)| release_of(&input));
                selected.ok_or("Select a release to change.")?;
                return Ok(Next::Step(shaping::ask_for_velocity(player, action)));
            }
            (Inputs::Insert, _) => self.insert(
                player,
                argument::choice(argument, &[("space", false), ("release", true)])?,
            )?,
            (Inputs::Delete, _) => self.delete(player)?,
        }
        Next::STAY
    }

    fn point(&mut self, _: &mut Player, pointer: Pointer) -> Done<Next> {
        match pointer {
            Pointer::PanelWheel { up } => {
                Ok(Next::Step(Step::run(Inputs::Select, if up { "-1" } else { "1" })))
            }
            Pointer::PanelClick(at) => {
                match row_at(self.drawn.0, at).and_then(|row| self.drawn.1.get(row)) {
                    Some(&index) => {
                        self.index = index;
                        Ok(Next::Step(Step::Run(Inputs::Jump.into(), None)))
                    }
                    None => Next::STAY,
                }
            }
            _ => Next::PASS,
        }
    }

    fn update(&mut self, player: &mut Player) -> bool {
        let version = player.document.version();
        let known = self.selections.iter().position(|&(it, ..)| it == version);
        let earlier = known.and_then(|age| self.selections.remove(age));
        // The newest is the version that was on show already, whose selection may just have moved.
        if let Some((_, lists_marks, index)) = earlier.filter(|_| known != Some(0)) {
            (self.lists_marks, self.index) = (lists_marks, index);
        }
        self.selections.truncate(REMEMBERED_SELECTIONS);
        self.selections.push_front((version, self.lists_marks, self.index));
        false
    }

    fn focus(&self, player: &Player) -> Focus {
        let input = self.selected(player).ok().filter(|_| !self.lists_marks);
        Focus { input, route_from: Some(0), ..Focus::default() }
    }

    fn hints(&self, player: &Player) -> Vec<Hint> {
        let is_release =
            self.selected_input(player).is_some_and(|(_, input)| release_of(&input).is_some());
        let together = (
            Inputs::Together.into(),
            1,
            if player.settings.moves_together { "alone" } else { "together" },
        );
        vec![
            (Inputs::Select.into(), 2, "select"),
            (Inputs::Retime.into(), 2, "retime"),
            if is_release { together } else { (Inputs::Delete.into(), 1, "delete") },
            (Inputs::Close.into(), 1, "close"),
            (Inputs::Marks.into(), 1, if self.lists_marks { "inputs" } else { "marks" }),
            (Inputs::Jump.into(), 1, "go"),
            (Inputs::Insert.into(), 2, "insert"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("EDIT", ColourRole::Accent)
    }

    fn panel(&self, _: &Player) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&mut self, player: &Player, mut area: Area, buffer: &mut Buffer) {
        match (area.height, player.settings.hides_future || self.lists_marks) {
            (..8, _) => {}
            (_, true) => write_inspector(player, &mut area, buffer),
            (_, false) => write_outcome(player, &mut area, buffer),
        }
        let (replay, length) = (player.replay(), self.length(player));
        write_rule(
            &count(length, if self.lists_marks { "mark" } else { "input" }),
            &mut area,
            buffer,
        );
        let (selected, frame_columns) =
            (self.selected(player).unwrap_or(0), player.last_frame().to_string().len());
        let (width, height) =
            (usize::from(area.width).saturating_sub(frame_columns + 2), usize::from(area.height));
        let rows = |index: usize| {
            let (frame, text) = match self.lists_marks {
                true => (replay.marks[index].frame, clipped(&replay.marks[index].text, 2 * width)),
                false => (replay.inputs[index].frame, words::action(&replay.inputs[index].action)),
            };
            let emphasis = if index == selected { Emphasis::Selected } else { Emphasis::Plain };
            Row::wrapped(frame, &text, ColourRole::Muted, emphasis, width)
        };
        let top = back_from(selected, height / 2, |index| rows(index).len());
        let numbered =
            (top..length).flat_map(|index| rows(index).into_iter().map(move |row| (index, row)));
        let (indexes, rows): (Vec<_>, Vec<_>) = numbered.take(height).unzip();
        draw_lines(rows.iter().map(|row| row.line(frame_columns)), area, buffer);
        self.drawn = (area, indexes);
    }
}

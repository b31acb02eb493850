//! Only watching. Every other mode is entered from this one, and leads back to it.

use std::time::Duration;

use ratatui::style::Style;

use super::panels::{write_events, write_inspector};
use super::placing::worms::has_teams;
use super::{Mode, over_the_viewer};
use crate::replay::{Origin, Source, TOUR};
use crate::scene::ColourRole;
use crate::tui::keys::{Always, Command, Context, Edit, Ending, Hint, Look, Play, Tries};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Focus, SeekEpoch, Stage};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::page::Page;

/// The tour waits this long for each word of a caption. Reading goes on once it plays again.
const HOLD_A_WORD: Duration = Duration::from_millis(180);

/// Where the tour leads.
const NEXT_THINGS: [NextThing; 5] = [
    NextThing {
        label: "The course",
        about: "Learn it all, by puzzles.",
        command: || Always::Course.into(),
    },
    NextThing {
        label: "New shot",
        about: "Aim an animal yourself.",
        command: || Edit::New(None).into(),
    },
    NextThing {
        label: "Drill",
        about: "Train your eye and thumb.",
        command: || Always::Drill(None).into(),
    },
    NextThing {
        label: "Open a map",
        about: "Yours, or an example.",
        command: || Always::Open(None).into(),
    },
    NextThing { label: "Watch again", about: "", command: || Play::Toggle.into() },
];

struct NextThing {
    label: &'static str,
    about: &'static str,
    command: fn() -> Command,
}

#[derive(Default)]
pub struct Watch {
    /// Where the clock was at the last update.
    passed: Option<(SeekEpoch, u32)>,
}

fn is_the_tour(stage: &Stage) -> bool {
    stage.document().provenance().source() == Some(&Source::Replay(Origin::Bundled(TOUR)))
}

fn is_at_the_tours_end(stage: &Stage) -> bool {
    let has_ended = stage.playback.is_at_the_end() && !stage.playback.is_playing();
    has_ended && is_the_tour(stage) && !stage.viewport.shows_why()
}

impl Watch {
    /// Does the next thing with that number, counting from 1.
    pub fn choose(&mut self, _: &Stage, number: usize) -> CommandResult {
        Ok(Step::Run((NEXT_THINGS[number - 1].command)()))
    }

    /// Holds the tour at a caption that it has just played into, so that it can be read.
    fn hold_for_a_caption(&mut self, stage: &Stage) -> Option<Step> {
        let clock = stage.playback.clock();
        let earlier = self.passed.replace((clock.epoch(), clock.frame()));
        let is_plainly_playing =
            clock.is_playing() && !clock.is_driven() && !clock.is_backward() && clock.speed() == 0;
        if !is_plainly_playing || !is_the_tour(stage) || stage.hides_future() {
            return None;
        }
        let mark = stage.replay().caption(clock.frame())?;
        let is_new = match earlier {
            Some((epoch, frame)) if epoch == clock.epoch() => frame < mark.frame,
            // Someone who presses play has had time to read; someone who has just arrived hasn't.
            Some(_) => false,
            None => clock.frame() == mark.frame,
        };
        is_new.then(|| Step::Hold(HOLD_A_WORD * mark.text.split_whitespace().count() as u32))
    }
}

fn write_next_things(page: &mut Page) {
    let is_tall = page.height() >= 3 * NEXT_THINGS.len() + 2;
    page.text("What next?", Style::new().bold());
    for (number, thing) in (1..).zip(&NEXT_THINGS) {
        page.skip(is_tall.into());
        page.clickable(Ending::Choose(number), |page| {
            page.buttons([Hint::new(Ending::Choose(number), thing.label).primary_if(number == 1)]);
            if !thing.about.is_empty() {
                page.text(thing.about, ColourRole::Muted);
            }
        });
    }
}

impl Mode for Watch {
    fn name(&self) -> &'static str {
        "watch"
    }

    fn contexts(&self, stage: &Stage) -> Vec<Context> {
        over_the_viewer(if is_at_the_tours_end(stage) { &[Context::Ending] } else { &[] })
    }

    fn update(&mut self, stage: &Stage) -> Step {
        self.hold_for_a_caption(stage).unwrap_or(Step::Stay)
    }

    fn focus(&self, stage: &Stage) -> Focus {
        if let Some(aim) = stage.host().and_then(|host| host.aim) {
            return Focus::aiming(aim);
        }
        // Someone who is changing a replay wants to see where that leads.
        let is_changing = stage.document().is_unsaved() && !stage.playback.is_playing();
        let route_from = is_changing.then(|| stage.world().frame());
        Focus { imagined: stage.space_if_paused(), route_from, ..Focus::default() }
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        let mut hints = vec![play_hint(stage).primary_if(!is_at_the_tours_end(stage)), step_hint()];
        if stage.document().is_unsaved() {
            hints.push(Hint::new(Always::Save, "Save"));
        }
        hints.push(Hint::new(Edit::Puzzle, "Try the puzzle"));
        hints.extend(next_turn_hint(stage));
        // Whoever has a shot of their own is likelier to try it again than to start another.
        let is_own =
            stage.document().provenance().file().is_some() || stage.document().is_unsaved();
        let again = Hint::new(Edit::TryAgain, "Try again");
        hints.extend(is_own.then(|| again.clone()));
        hints.extend([
            Hint::new(Look::Why, "Why?").primary_if(stage.viewport.shows_why()),
            Hint::new(Edit::New(None), "New shot"),
            Hint::new(Always::Open(None), "Open"),
        ]);
        if stage.document().tries().len() > 1 {
            hints.push(Hint::new(Tries::Panel, "Tries"));
        }
        hints.extend((!is_own).then_some(again));
        hints.push(Hint::new(Edit::Record, "Record from here"));
        hints
    }

    fn panel(&self, stage: &Stage) -> Panel {
        if is_at_the_tours_end(stage) { Panel::Needed } else { Panel::IfRoom }
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        if is_at_the_tours_end(stage) {
            return write_next_things(page);
        }
        write_inspector(stage, page);
        write_events(stage, page);
    }
}

/// Both of its labels are as wide, so that the buttons after it stay under the mouse.
pub fn play_hint(stage: &Stage) -> Hint {
    Hint::new(Play::Toggle, if stage.playback.is_playing() { "Pause" } else { "Play " })
}

/// It is offered once a shot between two teams has come to rest.
pub fn next_turn_hint(stage: &Stage) -> Option<Hint> {
    let is_due = stage.world().is_still() && has_teams(&stage.replay().worms);
    is_due.then(|| Hint::new(Edit::NextTurn, "Next turn"))
}

pub fn step_hint() -> Hint {
    Hint::pair(Play::Step(-1), "Step", Play::Step(1))
}

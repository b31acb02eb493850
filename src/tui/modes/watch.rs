//! Only watching. Every other mode is entered from this one, and leads back to it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;

use super::panels::EventList;
use super::{Mode, Next, Pointer, over_the_viewer};
use crate::tui::keys::{Action, Always, Context, Edit, Hint, Look, Play, Takes};
use crate::tui::layers::Done;
use crate::tui::player::{Focus, Imagined, Player};

#[derive(Default)]
pub struct Watch {
    events: EventList,
}

impl Mode for Watch {
    fn name(&self) -> &'static str {
        "watch"
    }

    fn contexts(&self, _: &Player) -> Vec<Context> {
        over_the_viewer(&[])
    }

    fn run(&mut self, _: &mut Player, _: Action, _: Option<&str>) -> Done<Next> {
        Next::PASS
    }

    fn point(&mut self, player: &mut Player, pointer: Pointer) -> Done<Next> {
        self.events.point(player, pointer)
    }

    fn focus(&self, player: &Player) -> Focus {
        if let Some(aim) = player.sharing.host_aim() {
            return Focus {
                cursor: Some(aim.at),
                imagined: Imagined::Release(aim),
                ..Focus::default()
            };
        }
        // Someone who is changing a replay wants to see where that leads.
        let is_changing = player.document.is_unsaved() && !player.playback.is_playing();
        let route_from = is_changing.then(|| player.world().frame());
        Focus { imagined: Imagined::space_if_paused(player), route_from, ..Focus::default() }
    }

    fn hints(&self, player: &Player) -> Vec<Hint> {
        let has_takes = player.document.takes().len() > 1;
        let mut hints = vec![play_hint(player), (Play::Step.into(), 2, "frame")];
        hints.extend(has_takes.then_some((Takes::Panel.into(), 1, "takes")));
        hints.extend([
            (Look::Why.into(), 1, "why"),
            (Edit::Record.into(), 1, "record"),
            (Play::Event.into(), 2, "event"),
            (Edit::Inputs.into(), 1, "edit"),
            (Play::Reversal.into(), 1, "reversal"),
            (Play::Find.into(), 1, "search"),
            (Look::Timeline.into(), 2, "timeline"),
            (Look::Zoom.into(), 2, "zoom"),
            (Always::Save.into(), 1, "save"),
        ]);
        hints
    }

    fn draw_panel(&mut self, player: &Player, area: Area, buffer: &mut Buffer) {
        self.events.draw_with_inspector(player, area, buffer);
    }
}

pub fn play_hint(player: &Player) -> Hint {
    (Play::Toggle.into(), 1, if player.playback.is_playing() { "pause" } else { "play" })
}

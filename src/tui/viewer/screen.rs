//! Putting a screen together, from plain data that the widgets draw.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Widget};

use super::{Drawn, Viewer, timeline};
use crate::scene::{ColourRole, Size, View};
use crate::tui::keys::{self, Always, Files, Hint};
use crate::tui::player::Notice;
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::hints;
use crate::tui::widgets::layout::{Layout, Panel, Wants};
use crate::tui::widgets::text::{
    draw_divider, draw_lines, inset, row, take_rows, wrapped, write, write_rule,
};

impl Viewer {
    /// Brings everything that a screen shows up to date.
    pub(in crate::tui) fn prepare(&mut self) {
        self.player.scene.focus = self.mode.focus(&self.player);
        self.player.update_analysis();
        self.lay_out();
        self.player.update_camera(self.layout.scene_size());
        // Whether there is a minimap depends on what the camera shows now.
        self.lay_out();
        if !matches!(
            self.drag,
            Some(super::mouse::Drag::Playhead(_) | super::mouse::Drag::Timed { .. })
        ) {
            self.axis = timeline::axis(&self.player, self.axis, self.layout.track.width);
        }
    }

    fn lay_out(&mut self) {
        let (player, window) = (&self.player, self.wants.window);
        let terrain = player.world().terrain();
        let wants = Wants {
            window,
            panel: match self.mode.panel(player) {
                Panel::IfRoom | Panel::Full if player.settings.hides_panel => Panel::Hidden,
                Panel::IfRoom if player.scene.shows_why() => Panel::Full,
                panel => panel,
            },
            minimap: (!player.scene.follower.camera.shows_whole_map(terrain))
                .then(|| View::stage(terrain))
                .filter(|_| player.scene.focus.area.is_none()),
            ghosts: player.ghosts.list.len(),
            counter_columns: timeline::counter(
                player.last_frame(),
                Some(player.last_frame()),
                window.width,
            )
            .len() as u16,
        };
        // Splitting an area is dear, and what it depends on seldom changes.
        if std::mem::replace(&mut self.wants, wants) != wants {
            self.layout = Layout::new(wants);
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer, link_is_slow: bool) -> Drawn {
        self.prepare();
        buffer.resize(self.layout.window);
        buffer.content.fill(Cell::EMPTY);
        let page = self.layers.iter().rposition(|layer| layer.page().is_some());
        if page.is_none() {
            self.draw_replay(buffer, link_is_slow);
        }
        let player = &self.player;
        let layout = if page.is_some() { self.layout.over_a_page() } else { self.layout };
        let carets = self.layers[page.unwrap_or(0)..]
            .iter_mut()
            .map(|layer| layer.draw(player, &layout, buffer));
        let caret = carets.fold(None, |_, top| top);
        if let Some(notice) = player.notice.as_ref().filter(|_| page.is_some() && caret.is_none()) {
            Clear.render(layout.caption, buffer);
            draw_notice(notice, inset(layout.caption), layout.page, buffer);
        }
        self.hint_line().render(inset(layout.hints), buffer);

        self.player.needs_drawing = false;
        // What was drawn may call for more work, as when a list has turned a page.
        self.has_jobs |= self.layers.iter_mut().any(|layer| layer.update(&mut self.player));
        self.player.patience.renew();
        let mut shows = self.player.playback.position();
        if shows.playing {
            shows.frame = self.player.world().frame();
        }
        Drawn { shows, caret, glyphs: self.player.settings.glyphs }
    }

    fn draw_replay(&mut self, buffer: &mut Buffer, link_is_slow: bool) {
        let (layout, mode) = (self.layout, &mut self.mode);
        self.player
            .compose(|player, pen| mode.draw_tools(player, pen))
            .render(layout.scene, buffer);
        draw_divider(layout.side, buffer);
        if !layout.panel.is_empty() {
            mode.draw_panel(&self.player, layout.panel, buffer);
        }
        if !layout.minimap.is_empty() {
            let mut area = layout.minimap;
            Clear.render(area, buffer);
            write_rule("map", &mut area, buffer);
            self.player
                .compose_minimap(Size::of_cells(area.width, area.height))
                .render(area, buffer);
        }
        self.header(link_is_slow).render(inset(layout.header), buffer);
        timeline::draw(&self.player, self.axis, &layout, buffer);
        self.draw_caption(buffer);
        self.draw_disk_trouble(buffer);
    }

    /// The mode's line; then a notice, or what the fan found, or the replay's caption.
    fn draw_caption(&self, buffer: &mut Buffer) {
        let (player, mut area) = (&self.player, inset(self.layout.caption));
        let status = self.mode.status(player);
        let mark = player.replay().caption(player.world().frame());
        let mark = mark.filter(|_| status.is_none() && !player.settings.hides_future);
        // A notice that needs the mode's line too gets it, and stays where notices are looked for.
        let rows =
            player.notice.as_ref().map(|it| wrapped(&it.text, Style::new(), area.width, 3).len());
        if let Some(line) = status.filter(|_| rows != Some(2) || area.height < 2) {
            line.render(take_rows(&mut area, 1), buffer);
        }
        let is_typing = self.layers.last().is_some_and(|layer| layer.takes_text());
        match (&player.notice, player.analysis.fan(), mark) {
            (Some(notice), ..) => draw_notice(
                notice,
                if is_typing { Area::default() } else { area },
                self.layout.middle(),
                buffer,
            ),
            (None, Some(fan), _) => write(&fan.summary, Style::new(), &mut area, buffer),
            (None, None, Some(mark)) => {
                write(&mark.text, ColourRole::Accent.style().bold(), &mut area, buffer)
            }
            (None, None, None) => {}
        }
    }

    fn draw_disk_trouble(&self, buffer: &mut Buffer) {
        let (player, room) = (&self.player, self.layout.middle());
        if let Some(problem) = &player.disk.problem {
            let dialog = Dialog {
                title: "The file has changed, and is broken",
                colour: ColourRole::Alert,
                text: &player.error_text(problem),
                footer: Line::styled(
                    "This is the last good state. It reloads when the file is mended.",
                    ColourRole::Muted,
                ),
                is_centred: false,
            };
            dialog.render(room, buffer);
        } else if player.has_old_draft() && !player.document.is_unsaved() {
            let offer = format!(" Unsaved work found. Press {} to recover it. ", Always::Recover);
            let area = Area { width: offer.len() as u16, ..room }.intersection(row(room, 0));
            Clear.render(area, buffer);
            Span::styled(offer, ColourRole::Accent.style().reversed()).render(area, buffer);
        }
    }

    /// The ways out and to more always have their place, at the end.
    pub(in crate::tui) fn hints(&self) -> (Vec<Hint>, Vec<Hint>) {
        let (list, help) = ((Always::Open.into(), 1, "list"), (Always::Help.into(), 1, "help"));
        let (more, quit) = ((Always::Command.into(), 1, "more"), (Always::Quit.into(), 1, "quit"));
        let follow = self.player.sharing.host_frame().map(|_| (Files::Follow.into(), 1, ""));
        match self.layers.last() {
            Some(layer) if layer.page().is_some() => (layer.hints(), vec![more, quit]),
            Some(layer) => (layer.hints(), Vec::new()),
            None => {
                let allowed = |hint: Hint| match self.player.access().may_write() {
                    false if hint.0 == Always::Save.into() => (Files::Copy.into(), 1, ""),
                    _ => hint,
                };
                let own = self.mode.hints(&self.player).into_iter().map(allowed);
                let first = follow.into_iter().chain(own).collect();
                (
                    first,
                    if self.came_from.is_empty() {
                        vec![list, more, help, quit]
                    } else {
                        vec![list, more, help]
                    },
                )
            }
        }
    }

    fn hint_line(&self) -> Line<'static> {
        let (contexts, (first, last)) = (self.contexts(), self.hints());
        let labelled = |hints: Vec<Hint>| {
            let label = |(action, most, words): Hint| {
                let keys = keys::keys_in_force(action, most, &contexts);
                (self.player.settings.spelt(keys.unwrap_or_else(|| self.key_for(action))), words)
            };
            hints.into_iter().map(label).collect()
        };
        hints::fitted(labelled(first), labelled(last), inset(self.layout.hints).width)
    }
}

/// A notice must be read whole, so one that is too long for `area` goes at the top of `above`,
/// where it hides sky and not ground.
fn draw_notice(notice: &Notice, area: Area, above: Area, buffer: &mut Buffer) {
    let style = if notice.is_warning { ColourRole::Alert.style() } else { Style::new() };
    let lines = wrapped(&notice.text, style, inset(above).width, above.height.max(area.height));
    let rows = lines.len() as u16;
    if rows <= area.height {
        return draw_lines(lines, area, buffer);
    }
    let area = Area { height: rows, ..above };
    Clear.render(area, buffer);
    draw_lines(lines, inset(area), buffer);
}

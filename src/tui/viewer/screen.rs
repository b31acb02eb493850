//! Putting a screen together, from plain data that the widgets draw.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};

use super::close_up::{self, CloseUpView, Inset};
use super::header::Status;
use super::mouse::Grip;
use super::notice::Notice;
use super::picture::Picture;
use super::sharing::HostAt;
use super::timeline;
use crate::ansi::Glyphs;
use crate::scene::{ColourRole, LandOnScreen, View};
use crate::tui::keys::{Always, Command, Context, Files, Hint};
use crate::tui::layers::Layer;
use crate::tui::modes::Mode;
use crate::tui::modes::panels::rows_for_events;
use crate::tui::stage::{Seen, Show, Stage};
use crate::tui::widgets::buttons::{self, Button, Clicks, KeyNames};
use crate::tui::widgets::dialog::Dialog;
use crate::tui::widgets::layout::{Layout, Panel, Wants};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{draw_divider, inset, wrapped};
use crate::tui::widgets::timeline::Axis;

/// Where everything goes.
pub struct Screen {
    wants: Wants,
    layout: Layout,
    axis: Axis,
    picture: Picture,
    close_up: Option<CloseUpView>,
    inset: Inset,
}

/// What goes with a screen, besides its cells.
#[derive(Clone)]
pub struct Drawn {
    pub shows: Seen,
    /// Where text is being typed.
    pub caret: Option<Position>,
    pub land: LandOnScreen,
    pub glyphs: Glyphs,
    /// Where the close-up is, unless a layer may be over it.
    pub close_up: Area,
    /// Whether the screen depends on where the mouse is, with no button down.
    pub heeds_pointer: bool,
}

/// What goes on a screen.
pub struct ScreenParts<'a> {
    pub stage: &'a Stage,
    pub mode: &'a dyn Mode,
    pub layers: &'a [Box<dyn Layer>],
    /// The sections of keys in force.
    pub contexts: &'a [Context],
    pub bars: Bars,
    pub status: Status<'a>,
    pub notice: Option<&'a Notice>,
    pub link_is_slow: bool,
}

/// The buttons that can be used now.
#[derive(Default)]
pub struct Bars {
    pub toolbar: Vec<Hint>,
    /// These go at the foot, as many as fit.
    pub first: Vec<Hint>,
    /// These always have their place, at its end.
    pub last: Vec<Hint>,
}

impl Screen {
    pub fn new(window: Area) -> Self {
        let wants = Wants { window, ..Wants::default() };
        let layout = Layout::new(wants);
        Self {
            wants,
            layout,
            axis: Axis::default(),
            picture: Picture::default(),
            close_up: None,
            inset: Inset::default(),
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn axis(&self) -> Axis {
        self.axis
    }

    pub fn resize(&mut self, window: Area) {
        self.wants.window = window;
        self.layout = Layout::new(self.wants);
    }

    /// Lays the screen out, and moves the camera and the timeline's axis to suit.
    pub fn arrange(&mut self, stage: &mut Stage, mode: &dyn Mode, grip: Grip) {
        self.lay_out(stage, mode);
        stage.viewport.allow_for_close_up(self.layout.has_close_up());
        let focus = stage.focus();
        let size = self.layout.scene_size();
        let Show { viewport, playback, answers, .. } = &mut **stage;
        viewport.frame(playback, answers, focus, size, grip.is_on_the_land());
        // Whether there is a minimap depends on what the camera shows now.
        self.lay_out(stage, mode);
        if !grip.is_on_the_timeline() {
            self.axis = timeline::axis(stage, self.axis, self.layout.track.width);
        }
        self.close_up = self.layout.has_close_up().then(|| CloseUpView::of(stage, mode)).flatten();
        let in_inset = self.close_up.filter(|_| self.layout.has_inset);
        self.inset.place(in_inset, stage, self.layout.scene, self.layout.minimap);
        let panel = self.layout.panel;
        stage.page_events(panel.width.into(), rows_for_events(stage, panel.height.into()));
    }

    /// Whether anything on it follows the mouse.
    pub fn heeds_pointer(&self, mode: &dyn Mode) -> bool {
        self.layout.has_close_up() || mode.surveys().is_some()
    }

    fn lay_out(&mut self, stage: &Stage, mode: &dyn Mode) {
        let window = self.wants.window;
        let terrain = stage.world().terrain();
        let last = stage.playback.last_frame();
        let panel = match mode.panel(stage) {
            Panel::IfRoom | Panel::Full if stage.settings.hides_panel => Panel::Hidden,
            Panel::IfRoom if stage.viewport.shows_why() => Panel::Full,
            panel => panel,
        };
        let needs_minimap =
            !stage.viewport.camera().shows_most_of(terrain) && stage.focus().area.is_none();
        let wants = Wants {
            window,
            panel,
            close_up: close_up::wanted(stage, mode, window),
            has_toolbar: !mode.toolbar(stage).is_empty(),
            minimap: needs_minimap.then(|| View::stage(terrain)),
            ghosts: stage.ghosts.list().len(),
            counter_columns: timeline::counter(last, Some(last), window.width).len() as u16,
        };
        // Splitting an area is dear, and what it depends on seldom changes.
        if std::mem::replace(&mut self.wants, wants) != wants {
            self.layout = Layout::new(wants);
        }
    }

    pub fn draw(&self, mut contents: ScreenParts, buffer: &mut Buffer) -> (Drawn, Clicks) {
        buffer.resize(self.layout.window);
        let page = contents.layers.iter().rposition(|layer| layer.page().is_some());
        clear_around(if page.is_some() { Area::default() } else { self.layout.scene }, buffer);
        let mut clicks = Clicks::default();
        let mut land = LandOnScreen::default();
        let spells_arrows = contents.stage.settings.spells_arrows();
        let keys = KeyNames { contexts: contents.contexts, spells_arrows };
        let screen = &mut Page {
            area: self.layout.window,
            buffer,
            clicks: &mut clicks,
            land: &mut land,
            keys,
        };

        let layout = if page.is_some() { self.layout.over_a_page() } else { self.layout };
        let close_up = page.is_none().then(|| self.draw_replay(&mut contents, screen));
        let mut caret = None;
        for layer in &contents.layers[page.unwrap_or(0)..] {
            // Only the top layer can be clicked.
            screen.clicks.clear();
            caret = layer.draw(contents.stage, &layout, screen);
        }
        if let Some(notice) = contents.notice.filter(|_| page.is_some() || caret.is_some()) {
            let is_under_a_prompt = caret.is_some_and(|caret| layout.caption.contains(caret));
            let area = if is_under_a_prompt { Area::default() } else { layout.caption };
            Clear.render(area, screen.buffer);
            draw_notice(notice, inset(area), layout.middle(), screen);
        }
        let buttons =
            |hints: Vec<Hint>| hints.into_iter().map(|it| Button::new(it, keys)).collect();
        let Bars { first, last, .. } = contents.bars;
        // With Help and Quit at its end, the bar has no column to spare at the usual width.
        let bar = if last.len() > 1 && layout.hints.width <= 80 {
            layout.hints
        } else {
            inset(layout.hints)
        };
        buttons::draw_bar(buttons(first), buttons(last), bar, screen.buffer, screen.clicks);
        let stage = contents.stage;
        let mut shows = stage.playback.clock().position();
        if shows.playing {
            shows.frame = stage.world().frame();
        }
        let is_bare = contents.layers.is_empty();
        let drawn = Drawn {
            shows,
            caret,
            land,
            glyphs: stage.settings.glyphs,
            close_up: close_up.filter(|_| is_bare).unwrap_or_default(),
            heeds_pointer: is_bare && self.heeds_pointer(contents.mode),
        };
        (drawn, clicks)
    }

    /// Returns where the close-up is, unless a card may be over it.
    fn draw_replay(&self, contents: &mut ScreenParts, screen: &mut Page) -> Area {
        let layout = self.layout;
        let stage = contents.stage;
        screen.at(layout.scene).picture(&self.picture.scene(stage, contents.mode));
        draw_divider(layout.side, screen.buffer);
        // Under a layer, the mode's buttons keep the names of their own keys.
        let outer_keys = screen.keys;
        let contexts = contents.mode.contexts(stage);
        let keys = KeyNames { contexts: &contexts, ..screen.keys };
        let screen = &mut Page { keys, ..screen.at(layout.window) };
        if !layout.panel.is_empty() {
            contents.mode.draw_panel(stage, &mut screen.at(layout.panel));
        }
        if !layout.minimap.is_empty() {
            Clear.render(layout.minimap, screen.buffer);
            screen.at(layout.minimap).rule("map");
            let area = layout.minimap_grid();
            screen.at(area).picture(&self.picture.minimap(stage, area));
        }
        let close_up = self.draw_close_up(stage, screen);
        let header = contents.status.header(stage, contents.mode, contents.link_is_slow);
        header.render(inset(layout.header), screen.buffer);
        screen.at(inset(layout.toolbar)).buttons(std::mem::take(&mut contents.bars.toolbar));
        let host_frame = match contents.status.sharing.host_at() {
            Some(HostAt::Frame(frame)) => Some(frame),
            _ => None,
        };
        let legend = timeline::draw(stage, host_frame, self.axis, &layout, screen);
        draw_caption(contents, legend, &layout, screen);
        draw_disk_trouble(contents, &mut screen.at(layout.middle()));
        let mut over = Page { keys: outer_keys, ..screen.at(layout.middle()) };
        draw_way_to_stop(contents, &mut over.at(layout.scene));
        if let Some(card) = &contents.status.sharing.card {
            let fits_the_scene = layout.scene.width >= card.columns();
            let room = if fits_the_scene { layout.scene } else { layout.middle() };
            card.draw(&contents.status.sharing.class.borrow(), &mut over.at(room));
            return Area::default();
        }
        close_up
    }

    /// Returns where it has gone.
    fn draw_close_up(&self, stage: &Stage, screen: &mut Page) -> Area {
        let layout = self.layout;
        let Some(close_up) = self.close_up else {
            close_up::draw_empty(&mut screen.at(layout.close_up));
            return layout.close_up;
        };
        let in_panel = match layout.has_inset {
            true => close_up.room_under_the_panel(layout.panel, screen.buffer),
            false => Some(layout.close_up),
        };
        match in_panel {
            Some(area) => close_up.draw(stage, &mut screen.at(area)),
            None => close_up.draw_inset(stage, layout.scene, &mut screen.at(self.inset.area)),
        }
        in_panel.unwrap_or(self.inset.area)
    }
}

/// A button for work that has been running for a while. The top line has its progress.
fn draw_way_to_stop(contents: &ScreenParts, page: &mut Page) {
    let Some(work) = contents.status.tasks.long_running(contents.stage.playback.now()) else {
        return;
    };
    // Esc stops it too, unless the mode has a use for that key.
    let by_key = Command::from(Files::Back);
    let command = if page.keys.of(&by_key).is_some() { by_key } else { Always::Stop.into() };
    let button = Button::new(Hint::new(command, format!("Stop {}", work.name())), page.keys);
    let row = Area { height: page.area.height.min(1), ..inset(page.area) };
    buttons::draw_bar(Vec::new(), vec![button], row, page.buffer, page.clicks);
}

/// The scene is left, since it is drawn more quickly over the last one.
fn clear_around(scene: Area, buffer: &mut Buffer) {
    let scene = scene.intersection(buffer.area);
    let width = usize::from(buffer.area.width).max(1);
    for (y, row) in (0..).zip(buffer.content.chunks_mut(width)) {
        if scene.contains(Position::new(scene.x, y)) {
            row[..scene.left().into()].fill(Cell::EMPTY);
            row[scene.right().into()..].fill(Cell::EMPTY);
        } else {
            row.fill(Cell::EMPTY);
        }
    }
}

/// Draws the mode's line; and then a notice, or what the fan found, or the replay's caption. The
/// timeline's `legend` gets the last row, if that is left over.
fn draw_caption(contents: &ScreenParts, legend: Option<Line>, layout: &Layout, screen: &mut Page) {
    let stage = contents.stage;
    let mut page = screen.at(inset(layout.caption));
    let status = contents.mode.status(stage);
    let mark = stage.replay().caption(stage.world().frame());
    let mark = mark.filter(|_| status.is_none() && !stage.hides_future());
    let is_typing = contents.layers.last().is_some_and(|layer| layer.takes_text());
    let notice = contents.notice.filter(|_| !is_typing);
    // A notice that needs the mode's line too gets it, and stays where notices are looked for.
    let rows =
        notice.map(|notice| wrapped(&notice.words(), Style::new(), page.area.width, 3).len());
    if let Some(line) = status.filter(|_| rows != Some(2) || page.height() < 2) {
        page.line(line);
    }
    match (notice, stage.answers.fan(), mark) {
        (Some(notice), ..) => draw_notice(notice, page.area, layout.middle(), &mut page),
        (None, Some(fan), _) => page.text(&fan.summary, Style::new()),
        (None, None, Some(mark)) => page.text(&mark.text, ColourRole::Accent.style().bold()),
        (None, None, None) => {}
    }
    if let Some(legend) = legend.filter(|_| notice.is_none()) {
        page.skip(page.height().saturating_sub(1));
        page.line(legend);
    }
}

/// A notice must be read whole, so one that is too long for `area` goes at the top of `above`,
/// where it hides sky and not ground.
fn draw_notice(notice: &Notice, area: Area, above: Area, screen: &mut Page) {
    let style = if notice.is_warning() { ColourRole::Alert.style() } else { Style::new() };
    let lines = wrapped(&notice.words(), style, inset(above).width, above.height.max(area.height));
    let rows = lines.len() as u16;
    if rows <= area.height {
        return screen.at(area).lines(lines);
    }
    let area = Area { height: rows, ..above };
    Clear.render(area, screen.buffer);
    screen.at(inset(area)).lines(lines);
}

fn draw_disk_trouble(contents: &ScreenParts, page: &mut Page) {
    let files = contents.status.files;
    if contents.stage.has_scratch() {
        return;
    }
    if let Some(problem) = files.disk.problem() {
        let problem = files.access().error_text(problem);
        let text = format!(
            "{problem}\n\nThis is the last good state. It reloads when the file is mended."
        );
        let title = "The file has changed, and is broken";
        Dialog { title, colour: ColourRole::Alert, text: &text, answers: Vec::new() }.draw(page);
    } else if files.shows_banner(contents.stage, contents.mode) {
        page.buttons([
            Hint::new(Always::Recover, "Unsaved work was found. Recover it").primary(),
            Hint::new(Files::Back, "Later"),
        ]);
    }
}

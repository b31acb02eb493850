//! The host's card, with the line to send to a friend. It lies over the scene without taking the
//! keys, so that the host can carry on while waiting.

use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::scene::ColourRole;
use crate::tui::keys::{self, Hint};
use crate::tui::modes::pupils::Class;
use crate::tui::widgets::dialog::{FRAME_COLUMNS, FRAME_ROWS, draw_box, line_to_copy};
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::{clipped, wrapped};

const COLUMNS: u16 = 76;

/// How a friend gets in.
#[derive(Clone)]
pub struct Invite {
    /// There is at least one, and the likeliest comes first.
    pub ways: Vec<WayToJoin>,
    pub reaches_other_machines: bool,
    pub gate: Gate,
    pub fingerprint: String,
}

#[derive(Clone)]
pub struct WayToJoin {
    pub line: String,
    /// The system's name for the network, if the server listens on all of them.
    pub network: Option<String>,
}

/// What a visitor must have.
#[derive(Clone, Copy)]
pub enum Gate {
    Code,
    Key,
    Nothing,
}

pub struct Card {
    invite: Invite,
    /// Which of the ways is on show.
    way: usize,
}

impl Card {
    pub fn new(invite: Invite) -> Self {
        Self { invite, way: 0 }
    }

    pub fn line(&self) -> &str {
        &self.invite.ways[self.way].line
    }

    pub fn has_other_ways(&self) -> bool {
        self.invite.ways.len() > 1
    }

    pub fn show_next_way(&mut self) {
        self.way = (self.way + 1) % self.invite.ways.len();
    }

    /// Who can come in by the line.
    fn reach(&self) -> (String, ColourRole) {
        let network = self.invite.ways[self.way].network.as_deref();
        let network = network.map(|name| format!(" ({})", clipped(name, 24))).unwrap_or_default();
        let reach = match self.invite.reaches_other_machines {
            true => format!("It works from the same network or VPN as yours{network}."),
            false => "It works on this machine only, and not from your network or VPN.".into(),
        };
        let (gate, colour) = match self.invite.gate {
            Gate::Code => ("Nobody gets in without the code before the @.", ColourRole::Sky),
            Gate::Key => ("Only the keys that you have listed get in.", ColourRole::Sky),
            Gate::Nothing => ("It has no code: anyone who reaches it gets in.", ColourRole::Alert),
        };
        (format!("{reach} {gate}"), colour)
    }

    fn lines(&self, class: &Class, columns: u16) -> Vec<Line<'static>> {
        let (reach, colour) = self.reach();
        let key = format!("Fingerprint, if ssh asks: {}", self.invite.fingerprint);
        let here = class.pupils.iter().filter(|pupil| pupil.is_here);
        let names: Vec<_> = here.map(|pupil| &pupil.name[..]).collect();
        let (watching, watching_colour) = match names.is_empty() {
            true => ("Nobody is watching yet.".into(), ColourRole::Muted),
            false => (format!("Watching: {}", names.join(", ")), ColourRole::Success),
        };
        [
            wrapped("Send them this line, to type in a terminal:", Style::new(), columns, 2),
            line_to_copy(self.line(), columns),
            wrapped(&reach, colour, columns, 4),
            wrapped(&key, ColourRole::Muted, columns, 3),
            vec![Line::default()],
            wrapped(&watching, watching_colour, columns, 1),
        ]
        .concat()
    }

    /// How wide it is, if it has room.
    pub fn columns(&self) -> u16 {
        COLUMNS.max(self.line().len() as u16) + FRAME_COLUMNS
    }

    /// Draws it at the top of `page`, where it hides sky and not ground.
    pub fn draw(&self, class: &Class, page: &mut Page) {
        let room = page.area;
        let columns = self.columns().min(room.width).saturating_sub(FRAME_COLUMNS).max(1);
        let mut lines = self.lines(class, columns);
        let button_rows = if columns < 60 { 2 } else { 1 };
        let text_rows = room.height.saturating_sub(FRAME_ROWS + button_rows);
        if lines.len() > text_rows.into() {
            lines.retain(|line| line.width() > 0);
            lines.truncate(text_rows.into());
        }

        let width = columns + FRAME_COLUMNS;
        let height = lines.len() as u16 + button_rows + FRAME_ROWS;
        let x = room.x + room.width.saturating_sub(width) / 2;
        let area = Area { x, y: room.y, width, height }.intersection(room);
        let mut inside = draw_box("Let a friend watch", ColourRole::Accent, area, page);
        inside.lines(lines);
        let other_way = Hint::new(keys::Card::OtherWay, "Other network");
        let mut buttons = vec![Hint::new(keys::Card::Copy, "Copy").primary()];
        buttons.extend(self.has_other_ways().then_some(other_way));
        buttons.push(Hint::new(keys::Files::Unshare, "Stop sharing"));
        buttons.push(Hint::new(keys::Card::Close, "Close"));
        inside.buttons(buttons);
    }
}

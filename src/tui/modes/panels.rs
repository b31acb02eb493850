//! Parts of the side panel that several modes show. Each takes its rows off the top of an area.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{Next, Pointer};
use crate::analysis::{SpaceOutcome, words};
use crate::scene::ColourRole;
use crate::sim::{Animal, FRAMES_PER_SECOND, Facing, Point, Vector};
use crate::tui::keys::Play;
use crate::tui::layers::{Done, Step};
use crate::tui::player::Player;
use crate::tui::widgets::list::EventPage;
use crate::tui::widgets::text::{draw_lines, take_rows, write, write_lines, write_rule};

const INSPECTOR_ROWS: usize = 4;

pub fn place(at: Point, facing: Facing) -> Line<'static> {
    Line::from(format!("at {:<11} facing {}", at.to_string(), facing.name()))
}

/// The selected animal; or with none, the targets' hp.
pub fn write_inspector(player: &Player, area: &mut Area, buffer: &mut Buffer) {
    let lines = match player.subject() {
        Some(animal) => describe(player, animal),
        None => [Line::styled("no animal is out", ColourRole::Muted)]
            .into_iter()
            .chain(health(player))
            .collect(),
    };
    draw_lines(lines, take_rows(area, INSPECTOR_ROWS), buffer);
}

fn describe(player: &Player, animal: &Animal) -> Vec<Line<'static>> {
    let (Vector { x, y }, tenths) =
        (animal.speed(), (animal.fuse_frames * 10).div_ceil(FRAMES_PER_SECOND));
    let motion = words::motion(animal, player.world().solid_to(animal).in_walk_mode());
    let name = Span::styled(words::who(animal.actor()), ColourRole::Animal(animal.kind)).bold();
    let mut lines = vec![
        Line::from_iter([name, Span::raw(format!(", {motion}"))]),
        place(animal.at(), animal.facing),
        Line::from(format!("v {x:+.2} {y:+.2}  fuse {}.{} s", tenths / 10, tenths % 10)),
    ];
    if !player.settings.hides_future {
        let outcome = SpaceOutcome::of(player.world(), animal.id);
        let colour =
            if outcome == SpaceOutcome::Reverse { ColourRole::Lit } else { ColourRole::Muted };
        lines.push(Span::styled(format!("Space would {}", outcome.words()), colour).into());
    }
    lines
}

fn health(player: &Player) -> Option<Line<'static>> {
    let targets = player.world().targets().iter().take(24);
    let health: Vec<_> =
        targets.map(|it| if it.drowned { "drowned".into() } else { it.hp.to_string() }).collect();
    (!health.is_empty())
        .then(|| Line::styled(format!("hp {}", health.join(", ")), ColourRole::Worm))
}

/// What the featured animal does to the targets, and how it ends. It always takes three rows, so
/// that the list under it holds still.
pub fn write_outcome(player: &Player, area: &mut Area, buffer: &mut Buffer) {
    let mut area = take_rows(area, 3);
    let (analysis, targets) = (&player.analysis, player.replay().targets.len());
    let Some((window, outcome)) = analysis.window().zip(analysis.outcome()) else {
        let words = if analysis.is_behind() || player.is_catching_up() {
            "working it out…"
        } else {
            "no animal comes of this"
        };
        return write(words, ColourRole::Muted, &mut area, buffer);
    };
    let name = Span::styled(words::who(window.actor), ColourRole::Animal(window.actor.kind)).bold();
    let damage = match targets {
        0 => Span::default(),
        _ => Span::styled(
            format!(": {}", outcome.damage_words(targets)),
            damage_style(outcome.hp().into()),
        ),
    };
    write_lines(vec![Line::from_iter([name, damage])], &mut area, buffer);
    let reverses = if outcome.reverses { "reverses, and " } else { "" };
    write(&format!("{reverses}{}", outcome.ending_words()), Style::new(), &mut area, buffer);
}

pub fn damage_style(hp: u64) -> Style {
    if hp > 0 { ColourRole::Success.style().bold() } else { ColourRole::Muted.style() }
}

/// Nothing unless `w` is on.
pub fn write_reason(player: &Player, area: &mut Area, buffer: &mut Buffer) {
    if !player.scene.shows_why() {
        return;
    }
    // A list too short to show one event whole is left out.
    let rows = usize::from(330 / (area.width + 2) + 1);
    let area =
        &mut take_rows(area, if usize::from(area.height) < rows + 5 { usize::MAX } else { rows });
    let is_aiming = player.scene.focus.aimed().is_some();
    match player.analysis.reason().filter(|_| !(is_aiming && player.settings.hides_future)) {
        Some((frame, reason)) => {
            let when = if is_aiming { "if released" } else { "why" };
            write_rule(&format!("{when}, at frame {frame}"), area, buffer);
            write(&reason.sentence, Style::new(), area, buffer);
            write(&reason.chance, ColourRole::Accent, area, buffer);
        }
        None => {
            let words = match player.subject() {
                _ if player.analysis.is_behind() => "Working it out…",
                _ if is_aiming && player.settings.hides_future => "The future is hidden.",
                _ if is_aiming => "Nothing would make it hop or turn.",
                Some(animal) if animal.has_probes() => {
                    "Nothing has decided anything yet. It hops when its near or far probe touches land."
                }
                Some(_) => "It has no probes: it walks until the ground ends or a wall stops it.",
                None => "Go to a frame with an animal in it.",
            };
            write_rule("why", area, buffer);
            write(words, ColourRole::Muted, area, buffer);
        }
    }
}

/// The events round the frame on show.
#[derive(Default)]
pub struct EventList {
    page: EventPage,
    area: Area,
    /// The timeline's revision, the area, the latest event's frame, and whether the future is hidden.
    made_for: Option<(u64, Area, Option<u32>, bool)>,
}

impl EventList {
    /// Under the inspector and the reason: the usual panel.
    pub fn draw_with_inspector(&mut self, player: &Player, mut area: Area, buffer: &mut Buffer) {
        write_inspector(player, &mut area, buffer);
        self.draw(player, area, buffer);
    }

    /// Under the reason.
    pub fn draw(&mut self, player: &Player, mut area: Area, buffer: &mut Buffer) {
        write_reason(player, &mut area, buffer);
        self.area = Area::default();
        if area.height < 2 {
            return;
        }
        write_rule("events", &mut area, buffer);
        let (playhead, hides_future) = (player.playhead(), player.settings.hides_future);
        let Some(events) = player.analysis.events(playhead) else {
            return write("catching up…", ColourRole::Muted, &mut area, buffer);
        };
        let (past, frame_columns) =
            (events.up_to(playhead.frame()), player.last_frame().to_string().len());
        let present = past.last().map(|entry| entry.event.frame);
        let key = Some((playhead.timeline().revision(), area, present, hides_future));
        if std::mem::replace(&mut self.made_for, key) != key {
            let width = usize::from(area.width).saturating_sub(frame_columns + 2);
            self.page.show(
                if hides_future { past } else { &events.entries },
                present,
                width,
                area.height.into(),
            );
        }
        draw_lines(self.page.rows.iter().map(|row| row.line(frame_columns)), area, buffer);
        self.area = area;
    }

    pub fn point(&self, player: &mut Player, pointer: Pointer) -> Done<Next> {
        match pointer {
            Pointer::PanelClick(at) => {
                if let Some(row) = row_at(self.area, at).and_then(|row| self.page.rows.get(row)) {
                    player.go(row.frame, false);
                }
                Next::STAY
            }
            Pointer::PanelWheel { up } => {
                Ok(Next::Step(Step::run(Play::Event, if up { "back" } else { "on" })))
            }
            Pointer::Press { .. } | Pointer::Drag(_) => Next::PASS,
        }
    }
}

pub fn row_at(area: Area, at: Position) -> Option<usize> {
    area.contains(at).then(|| usize::from(at.y - area.y))
}

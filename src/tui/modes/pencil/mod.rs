//! What if that pixel weren't there? Strokes are inputs, and leave the later inputs in place.

mod strokes;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::panels::{EventList, write_outcome};
use super::shaping::{coarse_px, within};
use super::{Mode, Next, Pointer, over_the_viewer};
use crate::analysis::{footing, words};
use crate::scene::{ColourRole, Pen, overlay};
use crate::sim::{Actor, Facing, Point, Rect, Stroke};
use crate::tui::keys::{Action, Context, Edit, Hint, Pencil, argument};
use crate::tui::layers::Done;
use crate::tui::layers::prompt::Prompt;
use crate::tui::player::{Focus, Imagined, Player};

const BRUSHES_PX: [u8; 6] = [1, 3, 5, 9, 19, 41];
/// With no pixel to ask about, it starts on the ground this far ahead: out of the probes' sight.
const AHEAD_PX: i32 = 64;
/// A rectangle is filled a row at a time, and this bounds what that costs.
const LARGEST_SIDE_PX: i32 = 1024;

#[derive(Default)]
pub struct Drawing {
    at: Point,
    tip: Tip,
    shape: Option<(Shape, Point)>,
    /// The stroke that a drag is extending, and the document's count of changes after it.
    dragged: Option<(Stroke, u64)>,
    events: EventList,
}

#[derive(Clone, Copy)]
enum Tip {
    Brush(u8),
    /// So wide and so deep, from the pencil at its top left.
    Box(i32, i32),
}

impl Default for Tip {
    fn default() -> Self {
        Self::Brush(1)
    }
}

/// From an anchor to the pencil.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Line,
    Rectangle,
}

/// The animal that distances are counted from.
fn reference(player: &Player) -> Option<Actor> {
    let aimed =
        player.aim.map(|aim| Actor { id: 0, kind: aim.kind, at: aim.at, facing: aim.facing });
    player.subject().map(|animal| animal.actor()).or(aimed)
}

impl Drawing {
    fn brush_px(&self) -> u8 {
        if let Tip::Brush(px) = self.tip { px } else { 1 }
    }

    fn rectangle(&self) -> Option<Rect> {
        match (self.shape, self.tip) {
            (Some((Shape::Rectangle, anchor)), _) => Rect::enclosing([anchor, self.at]),
            (None, Tip::Box(width, depth)) => {
                Rect::enclosing([self.at, self.at.moved(width - 1, depth - 1)])
            }
            _ => None,
        }
    }

    fn move_to(&mut self, player: &Player, to: Point) {
        self.at = within(player.world().terrain().bounds(), to);
    }

    fn set_size(&mut self, text: &str) -> Done<()> {
        let is_side = |px: i32| (1..=LARGEST_SIDE_PX).contains(&px);
        self.tip = match argument::numbers::<i32>(text).as_deref() {
            Some(&[px]) if (1..=Stroke::MAX_SIZE_PX.into()).contains(&px) => Tip::Brush(px as u8),
            Some(&[width, depth]) if is_side(width) && is_side(depth) => Tip::Box(width, depth),
            _ => {
                return Err(format!(
                    "give a brush of 1 to {} px, or a box such as 7x4",
                    Stroke::MAX_SIZE_PX
                ));
            }
        };
        Ok(())
    }

    /// In the article's terms.
    fn whereabouts(&self, player: &Player) -> String {
        match (self.shape, self.rectangle(), reference(player)) {
            (Some((Shape::Line, from)), ..) => {
                let (run, rise) = (self.at.x.abs_diff(from.x), self.at.y.abs_diff(from.y));
                let slope = (f64::from(rise) / f64::from(run) * 100.0).round() / 100.0;
                let slope = if run == 0 { "upright".into() } else { format!("slope {slope}") };
                format!(
                    "{slope}, {run} px along and {rise} {}",
                    if self.at.y > from.y { "down" } else { "up" }
                )
            }
            (Some(_), Some(area), _) => format!("{} px wide, {} deep", area.width(), area.height()),
            (.., Some(actor)) => match words::ahead_and_height(actor, self.at) {
                (ahead @ 1.., height) => format!("height {height}, {ahead} px ahead"),
                (-6..=0, height) => format!("height {height}, in its own columns"),
                (ahead, height) => format!("height {height}, {} px behind", -6 - ahead),
            },
            (.., None) => "no animal to measure from".into(),
        }
    }
}

impl Mode for Drawing {
    fn name(&self) -> &'static str {
        "pencil"
    }

    fn contexts(&self, _: &Player) -> Vec<Context> {
        over_the_viewer(&[Context::Pencil])
    }

    /// It starts on the next pixel that will decide something, which is the one worth asking about.
    fn enter(&mut self, player: &mut Player, _: Action, _: Option<&str>) -> Done<()> {
        let frame = player.pause_on_seen_frame();
        player.update_analysis();
        let (id, events) =
            (player.subject().map(|animal| animal.id), player.analysis.events(player.playhead()));
        let coming = events.iter().flat_map(|events| &events.entries[events.up_to(frame).len()..]);
        let mut own = coming.filter(|entry| {
            id.is_some() && entry.event.animal() == id && !player.settings.hides_future
        });
        let deciding = own.find_map(|entry| entry.event.pixel());
        let ahead = reference(player).map(|Actor { at, facing, .. }| {
            let ahead = at.moved(if facing == Facing::Right { AHEAD_PX } else { -AHEAD_PX }, 0);
            footing::nearest(player.world().terrain(), ahead).unwrap_or(ahead).moved(0, 1)
        });
        self.move_to(player, deciding.or(ahead).unwrap_or(player.scene.view().area().centre()));
        player.scene.follower.camera.follows = true;
        if deciding.is_some() {
            player.say("The pencil is on the next pixel that decides something.");
        }
        Ok(())
    }

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done<Next> {
        match (action, argument) {
            (Action::Pencil(way @ (Pencil::Move | Pencil::Nudge)), _) => {
                let ((dx, dy), from) = (argument::direction(argument)?.delta(), self.at);
                let px = if way == Pencil::Move { coarse_px(player) } else { 1 };
                self.move_to(player, from.moved(dx * px, dy * px));
                player.scene.follower.camera.follows = true;
                if self.at == from {
                    return Err("That is the edge of the map.".into());
                }
            }
            (Action::Edit(Edit::Aim), _) => self.move_to(player, argument::point(argument)?.0),
            (Action::Pencil(Pencil::Add), _) => self.stamp(player, true)?,
            (Action::Pencil(Pencil::Remove), _) => self.stamp(player, false)?,
            (Action::Pencil(Pencil::Brush), _) => {
                let is_next = |&px: &u8| matches!(self.tip, Tip::Brush(now) if px > now);
                self.tip = Tip::Brush(BRUSHES_PX.into_iter().find(is_next).unwrap_or(1));
            }
            (Action::Pencil(Pencil::Size), Some(text)) => self.set_size(text)?,
            (Action::Pencil(Pencil::Size), None) => {
                let advice =
                    "a round brush, as 7; or a box from the pencil rightward and down, as 7x4";
                return Ok(Next::Step(Prompt::for_action(action, "Size", advice).ask(player)));
            }
            (Action::Pencil(Pencil::Shape), _) => {
                self.shape = match self.shape {
                    None => Some((Shape::Line, self.at)),
                    Some((Shape::Line, anchor)) => Some((Shape::Rectangle, anchor)),
                    Some((Shape::Rectangle, _)) => None,
                };
            }
            (Action::Pencil(Pencil::Done), _) if self.shape.is_some() => self.shape = None,
            (Action::Pencil(Pencil::Done) | Action::Edit(Edit::Pencil), _) => {
                return Ok(Next::Back);
            }
            _ => return Next::PASS,
        }
        Next::STAY
    }

    fn point(&mut self, player: &mut Player, pointer: Pointer) -> Done<Next> {
        let (pixel, land) = match pointer {
            Pointer::Press { pixel, secondary } => (pixel, Some(!secondary)),
            Pointer::Drag(pixel) => (pixel, None),
            _ => return self.events.point(player, pointer),
        };
        self.move_to(player, pixel);
        match land.filter(|_| self.shape.is_some() || self.rectangle().is_some()) {
            Some(land) => self.stamp(player, land)?,
            None => self.drag(player, land)?,
        }
        Next::STAY
    }

    fn focus(&self, player: &Player) -> Focus {
        let aim = player.aim.filter(|_| !player.world().has_animals());
        Focus {
            cursor: Some(self.at),
            imagined: aim.map_or(Imagined::Nothing, Imagined::Release),
            route_from: Some(player.world().frame()),
            ..Focus::default()
        }
    }

    fn hints(&self, _: &Player) -> Vec<Hint> {
        let shape = match self.shape {
            None => "line",
            Some((Shape::Line, _)) => "rectangle",
            Some((Shape::Rectangle, _)) => "no shape",
        };
        vec![
            (Pencil::Add.into(), 1, "add"),
            (Pencil::Remove.into(), 1, "remove"),
            (Pencil::Shape.into(), 1, shape),
            (Pencil::Size.into(), 1, "size"),
            (Pencil::Done.into(), 1, "done"),
            (Pencil::Move.into(), 4, "move"),
            (Pencil::Nudge.into(), 4, "one pixel"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("PENCIL", ColourRole::Probe)
    }

    fn status(&self, player: &Player) -> Option<Line<'static>> {
        let tool = match (self.shape, self.tip) {
            (Some((Shape::Rectangle, _)), _) => "Rectangle".into(),
            (Some((Shape::Line, _)), _) => format!("Line, {} px", self.brush_px()),
            (None, Tip::Box(width, depth)) => format!("Box, {width} by {depth}"),
            (None, Tip::Brush(px)) => format!("Pencil, {px} px"),
        };
        let under = if player.world().terrain().is_land(self.at) { "land" } else { "air" };
        Some(
            Line::from(format!("{tool}, on {under} at {}: {}.", self.at, self.whereabouts(player)))
                .bold(),
        )
    }

    fn draw_panel(&mut self, player: &Player, mut area: Area, buffer: &mut Buffer) {
        if player.settings.hides_future || player.featured().is_none() {
            return self.events.draw_with_inspector(player, area, buffer);
        }
        write_outcome(player, &mut area, buffer);
        self.events.draw(player, area, buffer);
    }

    fn draw_tools(&self, _: &Player, pen: &mut Pen) {
        match (self.rectangle(), self.shape) {
            (Some(area), _) => overlay::rectangle(
                pen,
                Point::new(area.left, area.top),
                Point::new(area.right, area.bottom),
            ),
            (None, Some((_, anchor))) => {
                overlay::line(pen, anchor, self.at, self.brush_px().into())
            }
            (None, None) => {}
        }
        overlay::pencil(pen, self.at, self.brush_px().into());
    }
}

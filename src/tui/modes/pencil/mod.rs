//! What if that pixel weren't there? Strokes are inputs, and leave the later inputs in place.

mod strokes;

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::panels::{write_events, write_inspector, write_outcome};
use super::shaping::{self, within};
use super::{Mode, Pointer, over_the_viewer};
use crate::analysis::{footing, words};
use crate::document::Change;
use crate::scene::{CloseUpOf, ColourRole, Pen, overlay};
use crate::sim::{Actor, Facing, Point, Rect};
use crate::tui::keys::argument::{Tip, Zooming};
use crate::tui::keys::input::Arrow;
use crate::tui::keys::{Context, Edit, Hint, Look, Pencil};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Focus, Imagined, Stage, ViewChange};
use crate::tui::widgets::layout::CloseUp;
use crate::tui::widgets::page::Page;
use strokes::{Drag, Outline};

const BRUSHES_PX: [u8; 6] = [1, 3, 5, 9, 19, 41];
/// With no pixel to ask about, it starts on the ground this far ahead: out of the probes' sight.
const AHEAD_PX: i32 = 64;

pub struct Drawing {
    at: Point,
    tip: Tip,
    shape: Option<Shape>,
    drag: Option<Drag>,
}

/// It runs from that anchor to the pencil.
#[derive(Clone, Copy)]
enum Shape {
    Line(Point),
    Rectangle(Point),
}

impl Default for Drawing {
    fn default() -> Self {
        Self { at: Point::default(), tip: Tip::Brush(1), shape: None, drag: None }
    }
}

/// The animal that distances are counted from.
fn reference(stage: &Stage) -> Option<Actor> {
    let aimed = stage.recording_aim();
    let aimed = aimed.map(|aim| Actor { id: 0, kind: aim.kind, at: aim.at, facing: aim.facing });
    stage.subject().map(|animal| animal.actor()).or(aimed)
}

/// The next pixel that will decide something for the selected animal.
fn deciding_pixel(stage: &Stage) -> Option<Point> {
    let animal = stage.subject().filter(|_| !stage.hides_future())?.id;
    let events = stage.answers.events(stage.playback.playhead())?;
    let coming = &events.entries[events.up_to(stage.frame()).len()..];
    let mut own = coming.iter().filter(|entry| entry.event.animal() == Some(animal));
    own.find_map(|entry| entry.event.pixel())
}

fn ground_ahead(stage: &Stage) -> Option<Point> {
    let Actor { at, facing, .. } = reference(stage)?;
    let ahead = at.moved(if facing == Facing::Right { AHEAD_PX } else { -AHEAD_PX }, 0);
    Some(footing::nearest(stage.world().terrain(), ahead).unwrap_or(ahead).moved(0, 1))
}

fn on_the_map(stage: &Stage, at: Point) -> Point {
    within(stage.world().terrain().bounds(), at)
}

impl Drawing {
    /// It starts on the next pixel that will decide something, which is the one worth asking about.
    pub fn open(&mut self, stage: &Stage) -> CommandResult {
        let deciding = deciding_pixel(stage);
        let at = deciding.or_else(|| ground_ahead(stage));
        self.at = on_the_map(stage, at.unwrap_or(stage.viewport.view().area().centre()));
        let said = match deciding {
            Some(_) => "The pencil is on the next pixel that decides something.",
            None => "The left button adds land, and the right one digs.",
        };
        Ok(Step::All(vec![Step::Pause, Step::View(ViewChange::Follow), Step::say(said)]))
    }

    fn brush_px(&self) -> u8 {
        if let Tip::Brush(px) = self.tip { px } else { 1 }
    }

    /// What a stamp would cover, with the pencil at `at`.
    fn outline(&self, at: Point) -> Outline {
        let between = |a, b| Outline::Box(Rect::around(a, 0).union(Rect::around(b, 0)));
        match (self.shape, self.tip) {
            (Some(Shape::Rectangle(anchor)), _) => between(anchor, at),
            (Some(Shape::Line(anchor)), _) => Outline::Path(vec![anchor, at], self.brush_px()),
            (None, Tip::Box { width, depth }) => between(at, at.moved(width - 1, depth - 1)),
            (None, Tip::Brush(px)) => Outline::Path(vec![at], px),
        }
    }

    pub fn move_by(&mut self, stage: &Stage, arrow: Arrow, px: i32) -> CommandResult {
        let (right, down) = arrow.delta();
        let to = on_the_map(stage, self.at.moved(right * px, down * px));
        if to == self.at {
            return Err(shaping::edge(to));
        }
        self.at = to;
        Ok(Step::View(ViewChange::Follow))
    }

    pub fn move_to(&mut self, stage: &Stage, pixel: Point) -> Step {
        self.at = on_the_map(stage, pixel);
        Step::Stay
    }

    /// Adds land under the pencil, or removes it.
    pub fn stamp(&mut self, stage: &Stage, land: bool) -> CommandResult {
        self.outline(self.at).stamp(stage, land)
    }

    pub fn next_brush(&mut self, _: &Stage) -> CommandResult {
        let is_next = |&px: &u8| matches!(self.tip, Tip::Brush(now) if px > now);
        self.tip = Tip::Brush(BRUSHES_PX.into_iter().find(is_next).unwrap_or(1));
        Ok(Step::Stay)
    }

    pub fn set_tip(&mut self, _: &Stage, tip: Option<Tip>) -> CommandResult {
        let Some(tip) = tip else {
            let advice = "a round brush, as 7; or a box from the pencil rightward and down, as 7x4";
            return Ok(Prompt::ask("Size", advice, Pencil::Size).open());
        };
        self.tip = tip;
        Ok(Step::Stay)
    }

    pub fn next_shape(&mut self, _: &Stage) -> CommandResult {
        self.shape = match self.shape {
            None => Some(Shape::Line(self.at)),
            Some(Shape::Line(anchor)) => Some(Shape::Rectangle(anchor)),
            Some(Shape::Rectangle(_)) => None,
        };
        Ok(Step::Stay)
    }

    /// A shape that has been begun is dropped first.
    pub fn put_away(&mut self, _: &Stage) -> CommandResult {
        Ok(if self.shape.take().is_some() { Step::Stay } else { Step::Back })
    }

    fn use_mouse(&mut self, stage: &Stage, pointer: Pointer) -> CommandResult {
        let is_brush = self.shape.is_none() && matches!(self.tip, Tip::Brush(_));
        match pointer {
            Pointer::Press { pixel, secondary } => {
                let at = on_the_map(stage, pixel);
                let mut drag = is_brush.then(|| Drag::new(!secondary, self.brush_px()));
                let step = match &mut drag {
                    Some(drag) => drag.extend(stage, at)?,
                    None => self.outline(at).stamp(stage, !secondary)?,
                };
                self.at = at;
                self.drag = drag;
                Ok(step)
            }
            Pointer::Drag(pixel) => {
                let at = on_the_map(stage, pixel);
                let step = self.drag.as_mut().map(|drag| drag.extend(stage, at)).transpose()?;
                self.at = at;
                Ok(step.unwrap_or(Step::Stay))
            }
        }
    }

    /// Where the pencil is, in the article's terms.
    fn whereabouts(&self, stage: &Stage) -> String {
        match (self.shape, self.outline(self.at), reference(stage)) {
            (Some(Shape::Line(from)), ..) => {
                let run = self.at.x.abs_diff(from.x);
                let rise = self.at.y.abs_diff(from.y);
                let slope = (f64::from(rise) / f64::from(run) * 100.0).round() / 100.0;
                let slope = if run == 0 { "upright".into() } else { format!("slope {slope}") };
                let way = if self.at.y > from.y { "down" } else { "up" };
                format!("{slope}, {run} px along and {rise} {way}")
            }
            (Some(_), Outline::Box(area), _) => {
                format!("{} px wide, {} deep", area.width(), area.height())
            }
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

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::Pencil])
    }

    fn point(&mut self, stage: &Stage, pointer: Pointer) -> Option<CommandResult> {
        Some(self.use_mouse(stage, pointer))
    }

    fn edited(&mut self, _: &Stage, change: &Change) {
        if matches!(change, Change::Insert { .. }) {
            self.shape = None;
        }
    }

    fn focus(&self, stage: &Stage) -> Focus {
        let aim = stage.recording_aim().filter(|_| !stage.world().has_animals());
        Focus {
            cursor: Some(self.at),
            imagined: aim.map_or(Imagined::Nothing, Imagined::Release),
            route_from: Some(stage.world().frame()),
            ..Focus::default()
        }
    }

    fn close_up(&self) -> CloseUp {
        CloseUp::Needed
    }

    fn sight(&self, stage: &Stage) -> Option<CloseUpOf> {
        Some(CloseUpOf::Pixel(stage.pointer.map_or(self.at, |pixel| on_the_map(stage, pixel))))
    }

    fn hints(&self, _: &Stage) -> Vec<Hint> {
        let shape = match self.shape {
            None => "Line",
            Some(Shape::Line(_)) => "Box ",
            Some(Shape::Rectangle(_)) => "Free",
        };
        vec![
            Hint::new(Pencil::Add, "Add here"),
            Hint::new(Pencil::Remove, "Dig here"),
            Hint::new(Pencil::Brush, "Brush"),
            Hint::new(Pencil::Shape, shape),
            Hint::new(Edit::Undo, "Undo"),
            Hint::new(Pencil::Done, "Done"),
            Hint::new(Look::Zoom(Zooming::In), "Zoom in"),
            Hint::new(Look::Zoom(Zooming::Out), "Zoom out"),
            Hint::new(Pencil::Size(None), "Any size"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("PENCIL", ColourRole::Probe)
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        let tool = match (self.shape, self.tip) {
            (Some(Shape::Rectangle(_)), _) => "Rectangle".into(),
            (Some(Shape::Line(_)), _) => format!("Line, {} px", self.brush_px()),
            (None, Tip::Box { width, depth }) => format!("Box, {width} by {depth}"),
            (None, Tip::Brush(px)) => format!("Pencil, {px} px"),
        };
        let under = if stage.world().terrain().is_land(self.at) { "land" } else { "air" };
        let words = format!("{tool}, on {under} at {}: {}.", self.at, self.whereabouts(stage));
        Some(Line::from(words).bold())
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        if stage.hides_future() || stage.featured().is_none() {
            write_inspector(stage, page);
        } else {
            write_outcome(stage, page);
        }
        write_events(stage, page);
    }

    fn draw_tools(&self, _: &Stage, pen: &mut Pen) {
        match (self.outline(self.at), self.shape) {
            (Outline::Box(area), _) => {
                let top_left = Point::new(area.left, area.top);
                overlay::rectangle(pen, top_left, Point::new(area.right, area.bottom));
            }
            (_, Some(Shape::Line(from))) => {
                overlay::line(pen, from, self.at, self.brush_px().into())
            }
            _ => {}
        }
        overlay::pencil(pen, self.at, self.brush_px().into());
    }
}

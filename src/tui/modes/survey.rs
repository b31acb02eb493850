//! The survey: what one animal does on every piece of ground, and why at the place pointed at.

use std::cmp::Reverse;

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::shaping::{Shaping, coarse_px};
use super::{Mode, Pointer, over_the_viewer};
use crate::analysis::footing;
use crate::analysis::survey::{Deed, LoneEnding};
use crate::analysis::why::Reason;
use crate::analysis::words::capitalised;
use crate::job::{Answering, Pace, Query, Question};
use crate::scene::{CloseUpOf, ColourRole, Pen, Sign, draw_finding};
use crate::sim::{Actor, Animal, Facing, Kind, Point, Rect, Release};
use crate::tui::keys::argument::{AimAt, Zooming};
use crate::tui::keys::input::Arrow;
use crate::tui::keys::{Context, Edit, Hint, Look, Survey};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Focus, Stage, Terms, ViewChange, Walker};
use crate::tui::widgets::layout::{CloseUp, Panel};
use crate::tui::widgets::page::Page;

/// As many as `ruminate survey --json` tries, so that the two agree.
const SEEDS: u64 = 32;

pub struct Surveying {
    /// The animal, at the place that is pointed at.
    release: Release,
    /// The pixel under the mouse, as of the last update.
    pointer: Option<Point>,
    /// The keys moved the place last, so the camera follows it.
    is_led_by_keys: bool,
    finding: Query<FindingAt>,
    drownings: Query<DrowningsAt>,
}

impl Default for Surveying {
    fn default() -> Self {
        Self {
            release: Release::new(Kind::Sheep, Point::default(), Facing::Right),
            pointer: None,
            is_led_by_keys: false,
            finding: Query::default(),
            drownings: Query::default(),
        }
    }
}

#[derive(Clone, PartialEq)]
struct FindingAt(Terms, Point);

struct ExplainedPlace {
    deed: Deed,
    reason: Reason,
    flight: Vec<Point>,
}

impl Question for FindingAt {
    type Answer = ExplainedPlace;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, _: &Answering<ExplainedPlace>) -> ExplainedPlace {
        let surveyor = self.0.surveyor();
        let at = self.1;
        ExplainedPlace {
            deed: surveyor.examine(at).deed(),
            reason: surveyor.reason(at),
            flight: surveyor.flight(at, 0),
        }
    }

    fn is_quick(&self) -> bool {
        true
    }
}

/// In how many of the seeds it ends in the water.
#[derive(Clone, PartialEq)]
struct DrowningsAt(Terms, Point);

impl Question for DrowningsAt {
    type Answer = u64;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<u64>) -> u64 {
        let surveyor = self.0.surveyor();
        let seeds = (0..SEEDS).take_while(|_| !job.progress.is_cancelled());
        let drowns = |&seed: &u64| {
            job.progress.wait_for_turn();
            surveyor.ending(self.1, seed) == LoneEnding::Drowns
        };
        seeds.filter(drowns).count() as u64
    }
}

/// The place that `pixel` points at. Of those that share its cell, it is the one whose sign the
/// cell shows.
fn place_pointed_at(stage: &Stage, pixel: Point) -> Option<Point> {
    let view = stage.viewport.view();
    let nearest = footing::nearest(stage.world().terrain(), pixel)?;
    let dot = view.dot(nearest);
    let cell = view.pixels_at(Point::new(dot.x & !1, dot.y - 2));
    let cell = cell.union(view.pixels_at(Point::new(dot.x | 1, dot.y + 2)));
    let places = stage.survey.marks().and_then(|marks| marks.ground).map(|it| it.within(cell));
    let shown = places
        .into_iter()
        .flatten()
        .max_by_key(|&(at, deed)| (deed, Reverse(at.steps_to(nearest))));
    Some(shown.map_or(nearest, |(at, _)| at))
}

impl Surveying {
    /// It starts with the selected animal or the aim, on ground that is in view.
    pub fn open(&mut self, stage: &Stage) -> CommandResult {
        let terrain = stage.world().terrain();
        let selected = stage.subject().map(|it| Release::new(it.kind, it.at(), it.facing));
        let Release { kind, at, facing, .. } = selected.unwrap_or_else(|| stage.aim());
        let seen = stage.viewport.view().area();
        let near = if seen.contains(at) { at } else { seen.centre() };
        let at = footing::nearest(terrain, near).or_else(|| footing::start(terrain));
        self.release = Release::new(kind, at.ok_or("This map has no ground to survey.")?, facing);
        self.pointer = stage.pointer;
        Ok(Step::Pause)
    }

    pub fn shape(&mut self, stage: &Stage, shaping: Shaping) -> CommandResult {
        self.release = shaping.apply(self.release, stage.world().terrain())?;
        Ok(Step::Stay)
    }

    pub fn stride(&mut self, stage: &Stage, arrow: Arrow) -> CommandResult {
        self.move_by(stage, arrow, coarse_px(stage))
    }

    /// Sideways it goes to the next ground that is so far off; up and down, to the next floor.
    pub fn move_by(&mut self, stage: &Stage, arrow: Arrow, px: i32) -> CommandResult {
        let terrain = stage.world().terrain();
        let from = self.release.at;
        let to = match arrow {
            Arrow::Down => footing::below(terrain, from),
            Arrow::Up => {
                let mut above = (-1..from.y).rev().map(|y| Point { y, ..from });
                above.find(|&at| footing::is_footing(terrain, at))
            }
            Arrow::Left | Arrow::Right => {
                let columns = (1..).map(|steps| from.moved(arrow.delta().0 * px * steps, 0));
                let columns = columns.take_while(|at| (0..terrain.width()).contains(&at.x));
                let has_land = |at: &Point| {
                    let mask = Animal::mask_at(*at);
                    terrain.touches(Rect { top: 0, bottom: terrain.height() - 1, ..mask })
                };
                columns.filter(has_land).find_map(|at| footing::nearest(terrain, at))
            }
        };
        self.release.at = to.ok_or("There is no more ground that way.")?;
        self.is_led_by_keys = true;
        Ok(Step::View(ViewChange::Follow))
    }

    pub fn aim_here(&mut self, _: &Stage) -> CommandResult {
        Ok(Step::run(Edit::Aim(AimAt::Release(self.release))))
    }

    fn actor(&self) -> Actor {
        let Release { kind, at, facing, .. } = self.release;
        Actor { id: 0, kind, at, facing }
    }

    fn write_legend(&self, stage: &Stage, page: &mut Page) {
        let mut lines: Vec<Line> = Vec::new();
        for sign in stage.survey.marks().iter().flat_map(|marks| marks.legend()) {
            let entry = sign_line(sign);
            match lines.last_mut().filter(|line| line.width() + 2 + entry.width() <= page.width()) {
                Some(line) => line.extend([Span::raw("  ")].into_iter().chain(entry.spans)),
                None => lines.push(entry),
            }
        }
        page.lines(lines);
    }
}

fn sign_line(sign: Sign) -> Line<'static> {
    Line::from_iter([Span::styled(sign.glyph, sign.colour), Span::raw(format!(" {}", sign.words))])
}

impl Mode for Surveying {
    fn name(&self) -> &'static str {
        "survey"
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::Survey])
    }

    fn point(&mut self, stage: &Stage, pointer: Pointer) -> Option<CommandResult> {
        let Pointer::Press { pixel, secondary: false } = pointer else { return None };
        self.release.at = place_pointed_at(stage, pixel)?;
        Some(self.aim_here(stage))
    }

    fn update(&mut self, stage: &Stage) -> Step {
        if stage.hides_future() {
            return Step::Back;
        }
        let has_moved = std::mem::replace(&mut self.pointer, stage.pointer) != self.pointer;
        let pointed = self.pointer.filter(|_| has_moved).and_then(|it| place_pointed_at(stage, it));
        self.is_led_by_keys &= pointed.is_none();
        // The pencil or a blast may have taken its ground away.
        let at = pointed.or_else(|| footing::nearest(stage.world().terrain(), self.release.at));
        self.release.at = at.unwrap_or(self.release.at);

        let asked = self.surveys().and_then(|walker| Terms::of(&stage.playback, walker)).zip(at);
        self.finding.ask(asked.clone().map(|(terms, at)| FindingAt(terms, at)), stage.asker());
        self.drownings.ask(asked.map(|(terms, at)| DrowningsAt(terms, at)), stage.asker());
        self.finding.wait(stage.asker());
        self.drownings.wait(stage.asker());
        Step::Stay
    }

    fn focus(&self, _: &Stage) -> Focus {
        let cursor = self.is_led_by_keys.then_some(self.release.at);
        Focus { cursor, ..Focus::default() }
    }

    fn surveys(&self) -> Option<Walker> {
        Some(Walker { kind: self.release.kind, facing: self.release.facing })
    }

    fn close_up(&self) -> CloseUp {
        CloseUp::InPanel
    }

    fn sight(&self, _: &Stage) -> Option<CloseUpOf> {
        Some(CloseUpOf::Animal(self.actor(), self.finding.get()?.reason.pixel))
    }

    fn hints(&self, _: &Stage) -> Vec<Hint> {
        vec![
            Hint::new(Survey::Aim, "Aim here").primary(),
            Hint::new(Survey::Flip, "Other way"),
            Hint::new(Edit::Pencil, "Draw"),
            Hint::new(Survey::Close, "Done"),
            Hint::new(Look::Zoom(Zooming::All), "Whole map"),
        ]
    }

    fn toolbar(&self, _: &Stage) -> Vec<Hint> {
        let button = |kind: Kind| {
            Hint::new(Survey::Animal(kind), capitalised(kind.name()))
                .primary_if(kind == self.release.kind)
        };
        Kind::ALL.map(button).into()
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("SURVEY", ColourRole::Prevented)
    }

    fn status(&self, _: &Stage) -> Option<Line<'static>> {
        let Release { kind, facing, .. } = self.release;
        let words = format!(
            "The {}, facing {}. Point at the ground; a click aims.",
            kind.name(),
            facing.name()
        );
        Some(Line::from(words).bold())
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        self.write_legend(stage, page);
        let Some(found) = self.finding.get() else { return };
        page.rule(&format!("at {}", self.release.at));
        page.line(sign_line(Sign::of(found.deed, self.release.facing)).bold());
        page.text(&found.reason.sentence, Style::new());
        if let Some(times) = self.drownings.get() {
            let words = format!("Left alone, it drowns in {times} of {SEEDS} tries.");
            page.text(&words, ColourRole::Muted);
        }
    }

    fn draw_tools(&self, _: &Stage, pen: &mut Pen) {
        pen.canvas.dim_land();
        if let Some(found) = self.finding.get() {
            draw_finding(pen, self.actor(), &found.flight, &found.reason);
        }
    }
}

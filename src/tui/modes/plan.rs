//! Finding the best shot: a list of different ideas, and the selected one drawn on the map.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{Mode, Pointer, advice, over_the_viewer};
use crate::analysis::Reach;
use crate::analysis::plan::{self, Pick, PlanRequest};
use crate::analysis::words::capitalised;
use crate::job::{Answering, Pace, Query, Question};
use crate::scene::{ColourRole, Pen, View, course, overlay};
use crate::sim::{Kind, Rect, Worm};
use crate::tui::keys::argument::{AimAt, Animals};
use crate::tui::keys::{Context, Edit, Hint, Plan, Rows};
use crate::tui::layers::{CommandResult, RowClick, Selectable, Step};
use crate::tui::stage::{Focus, Moment, Stage, world_to_aim_in};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;

/// The view holds the selected shot, or else the worms, with this much room round them.
const MARGIN_PX: i32 = 80;
/// The line under the scene is this wide in a window of the usual size.
const STATUS_COLUMNS: usize = 78;
/// A panel with fewer rows than this leaves the advice to that line.
const ROOMY_ROWS: usize = 20;
/// A worm gets about this far in a turn.
const NEAR_PX: i32 = 200;

#[derive(Default)]
pub struct Planning {
    request: PlanRequest,
    selected: usize,
    search: Query<PlanFor>,
}

#[derive(Clone, PartialEq)]
struct PlanFor {
    moment: Moment,
    request: PlanRequest,
}

impl Question for PlanFor {
    type Answer = plan::Plan;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<plan::Plan>) -> plan::Plan {
        let world = &world_to_aim_in(&self.moment, job.progress);
        plan::Plan::find(world, &self.request, job.progress, |preview| job.report(preview.clone()))
    }
}

impl Planning {
    fn picks(&self) -> &[Pick] {
        self.search.get().map_or(&[], |plan| &plan.picks)
    }

    fn pick(&self) -> CommandResult<&Pick> {
        let is_busy = self.search.is_busy();
        let why_not = if is_busy {
            "The search isn't over yet."
        } else {
            "Nothing helps, so there is no shot to choose."
        };
        Ok(self.picks().get(self.selected).ok_or(why_not)?)
    }

    fn reach(&self) -> Option<&Reach> {
        self.search.get()?.reach.as_deref()
    }

    pub fn open(&mut self, stage: &Stage, animals: Option<Animals>) -> CommandResult {
        self.request.animals = match animals {
            Some(Animals::All) => Kind::ALL.into(),
            Some(Animals::One(kind)) => vec![kind],
            None => vec![stage.aim().kind],
        };
        Ok(Step::Pause)
    }

    pub fn aim_from_there(&mut self, _: &Stage) -> CommandResult {
        Ok(Step::run(Edit::Aim(AimAt::Release(self.pick()?.release))))
    }

    /// Keeps to that animal; or if it does already, goes back to them all.
    pub fn single_out(&mut self, _: &Stage, kind: Kind) -> CommandResult {
        let is_alone = self.request.animals == [kind];
        self.request.animals = if is_alone { Kind::ALL.into() } else { vec![kind] };
        Ok(Step::Stay)
    }

    pub fn toggle_near(&mut self, stage: &Stage) -> CommandResult {
        self.request.within = self.request.within.is_none().then(|| (stage.aim().at, NEAR_PX));
        Ok(Step::Stay)
    }

    pub fn tick(&mut self, _: &Stage, kind: Kind) -> CommandResult {
        if self.request.animals == [kind] {
            return Err("That is the only animal left. Tick another first.".into());
        }
        let is_wanted = |other: &Kind| self.request.animals.contains(other) != (*other == kind);
        self.request.animals = Kind::ALL.into_iter().filter(is_wanted).collect();
        Ok(Step::Stay)
    }

    /// What the search keeps to, if it isn't the usual.
    fn limits(&self) -> Vec<String> {
        let mut limits = Vec::new();
        if self.request.within.is_some() {
            limits.push(format!("within {NEAR_PX} px"));
        } else if self.reach().is_some_and(Reach::is_cut_short) {
            limits.push("on the nearest ground only".into());
        }
        limits
    }

    fn write_picks(&self, page: &mut Page) {
        const FIGURE_COLUMNS: usize = 15;
        let name_columns = page.width().saturating_sub(FIGURE_COLUMNS).min(16);
        let has_walks = self.picks().iter().any(|pick| pick.walk_seconds.is_some());
        let title =
            self.search.percent().map_or("Best shots".into(), |it| format!("So far: {it}%"));
        let heading = format!(" {:>5}   score", if has_walks { "walk" } else { "" });
        page.line(Line::from_iter([
            Span::raw(padded(&title, name_columns)).bold(),
            Span::styled(heading, ColourRole::Muted),
        ]));
        for (index, pick) in self.picks().iter().enumerate() {
            let name = padded(&format!("{} {}", index + 1, pick.release.kind.name()), name_columns);
            let walk = match pick.walk_seconds {
                _ if pick.stays_put() => "stay".into(),
                Some(seconds) => format!("{} s", seconds.ceil()),
                None => String::new(),
            };
            let hurts_us = pick.advice.results.hurts_own() >= 0.5;
            let mark = if hurts_us { "✗ " } else { "" };
            let doubt = if pick.advice.doubt().is_some() { "?" } else { " " };
            let figure = format!("{mark}{:.0}{doubt}", pick.advice.results.mean_score());
            let row = format!("{name} {walk:>5} {figure:>8}");
            let style = match hurts_us {
                _ if index == self.selected => ColourRole::Selected.style(),
                true => ColourRole::Alert.style(),
                false => Style::new(),
            };
            let line = Line::styled(padded(&row, page.width()), style);
            page.clickable(Rows::clicked(index), |page| page.line(line));
        }
    }
}

fn write_pick(stage: &Stage, pick: &Pick, is_roomy: bool, page: &mut Page) {
    let release = pick.release;
    page.rule(&format!("{}, facing {}", release.kind.name(), release.facing.name()));
    if is_roomy || whole_advice(stage, pick).len() >= STATUS_COLUMNS {
        let is_told = !is_roomy && pick.advice.words.len() < STATUS_COLUMNS;
        let stance = capitalised(&pick.stance_words(stage.world().worms())) + ".";
        page.text(&if is_told { stance } else { whole_advice(stage, pick) }, Style::new());
    }
    advice::write_figures(&pick.advice, page);
    advice::write_typical(&pick.advice, page);
}

/// Where to stand, and when to press.
fn whole_advice(stage: &Stage, pick: &Pick) -> String {
    let stance = capitalised(&pick.stance_words(stage.world().worms()));
    format!("{stance}; {}.", pick.advice.words)
}

impl Selectable for Planning {
    fn place(&mut self, _: &Stage) -> CommandResult<(Option<usize>, usize)> {
        self.pick()?;
        Ok((Some(self.selected), self.picks().len()))
    }

    fn select(&mut self, _: &Stage, index: usize) -> Step {
        self.selected = index;
        Step::Stay
    }

    fn on_click(&self) -> RowClick {
        RowClick::RunsOnceSelected(Plan::Choose.into())
    }
}

impl Mode for Planning {
    fn name(&self) -> &'static str {
        "plan"
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::Plan, Context::Rows])
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn point(&mut self, stage: &Stage, pointer: Pointer) -> Option<CommandResult> {
        let Pointer::Press { pixel, secondary: false } = pointer else {
            return None;
        };
        // A spot's number is drawn a row or two above it.
        let reach_px = stage.viewport.view().zoom.px_in(8);
        let distances = self.picks().iter().map(|pick| pick.release.at.steps_to(pixel));
        let near = distances.enumerate().filter(|&(_, px)| px <= reach_px);
        let (index, _) = near.min_by_key(|&(_, px)| px)?;
        Some(Ok(Step::run(Rows::clicked(index))))
    }

    fn update(&mut self, stage: &Stage) -> Step {
        // If the scheme gives none of the animals that are ticked, those that it gives are tried.
        if self.request.animals_in(stage.world()).is_empty() {
            self.request.animals = Kind::ALL.into();
        }
        self.request.animals = self.request.animals_in(stage.world());
        let playback = &stage.playback;
        let is_wanted =
            !playback.is_catching_up() && !playback.is_playing() && !stage.hides_future();
        let question = is_wanted.then(|| PlanFor {
            moment: Moment::of(playback.playhead()),
            request: self.request.clone(),
        });
        if self.search.question() != question.as_ref() {
            self.selected = 0;
        }
        self.search.ask(question, stage.asker());
        self.selected = self.selected.min(self.picks().len().saturating_sub(1));
        advice::wait_for_rest(stage)
    }

    fn is_moving(&self, _: &Stage) -> bool {
        self.search.is_busy()
    }

    fn focus(&self, stage: &Stage) -> Focus {
        let world = stage.world();
        let whole = View::stage(world.terrain());
        let worms =
            Rect::enclosing(world.worms().iter().map(Worm::at)).filter(|_| world.me().is_some());
        // Until the search is over the picks change, and the view holds still.
        let pick = self.pick().ok().filter(|_| !self.search.is_busy());
        let shot = pick.and_then(|pick| {
            Rect::enclosing(pick.advice.course.points().chain(world.me().map(Worm::at)))
        });
        let area = shot.or(worms).and_then(|area| area.grown(MARGIN_PX).intersection(whole));
        Focus { area: area.or(Some(whole)), hides_release: true, ..Focus::default() }
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        let worms = Hint::new(Edit::Worm(None), "Worms");
        let back = Hint::new(Plan::Close, "Back");
        let nothing_helps = self.search.get().is_some_and(|it| it.is_final && it.picks.is_empty());
        let mut hints = match nothing_helps {
            true => vec![worms.primary(), back],
            false => vec![
                Hint::new(Plan::Choose, "Aim from there").primary(),
                Hint::select(),
                back,
                worms,
            ],
        };
        if stage.world().me().is_none() || self.request.within.is_some() {
            let label = if self.request.within.is_some() { "Anywhere" } else { "Nearby" };
            hints.push(Hint::new(Plan::Near, label));
        }
        hints
    }

    fn toolbar(&self, stage: &Stage) -> Vec<Hint> {
        let tick_box = |kind: Kind| {
            let is_ticked = self.request.animals.contains(&kind);
            let tick = if is_ticked { "[x]" } else { "[ ]" };
            Hint::new(Plan::Toggle(kind), format!("{tick} {}", capitalised(kind.name())))
                .primary_if(is_ticked)
        };
        stage.world().scheme().animals.iter().map(tick_box).collect()
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("PLAN", ColourRole::Success)
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        let is_done = self.search.get().is_some() && !self.search.is_busy();
        let words = match self.pick() {
            Ok(pick) => {
                let rule = capitalised(&pick.advice.words) + ".";
                let longest_first = [whole_advice(stage, pick), rule];
                let fitting = longest_first.into_iter().find(|it| it.len() < STATUS_COLUMNS);
                fitting.unwrap_or("The panel says where to stand, and when to press Space.".into())
            }
            _ if self.search.is_busy() => "Trying the ground…".into(),
            _ if is_done => "Nothing helps: none of these animals scores from this ground.".into(),
            _ => "Pause, to plan from the frame on show.".into(),
        };
        Some(Line::from(words).bold())
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        let is_roomy = page.height() >= ROOMY_ROWS;
        let limits = self.limits();
        if !limits.is_empty() {
            page.text(&limits.join(", "), ColourRole::Muted);
        }
        self.write_picks(page);
        let Ok(pick) = self.pick() else { return };
        write_pick(stage, pick, is_roomy, page);
        if stage.world().me().is_none() {
            page.text("Make a worm Me, to keep to ground that it can reach.", ColourRole::Muted);
        }
    }

    fn draw_tools(&self, stage: &Stage, pen: &mut Pen) {
        let pick = self.picks().get(self.selected);
        let spots: Vec<_> = self.picks().iter().map(|pick| pick.release.at).collect();
        course::spots(pen, &spots, Some(self.selected));
        if let Some(reach) = self.reach() {
            overlay::reach(pen, reach, None);
        }
        if let Some(pick) = pick {
            course::draw(pen, &pick.advice.course, stage.world().worms());
        }
    }
}

//! Finding the best shot: the ground tinted by what a release from there is worth, and the best
//! spots.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::panels::score_style;
use super::{Mode, Pointer, notes, over_the_viewer};
use crate::analysis::plan::{self, Pick, Request};
use crate::analysis::words::capitalised;
use crate::analysis::{Reach, Spot};
use crate::job::{Answering, Pace, Query, Question};
use crate::scene::{ColourRole, Pen, View, overlay};
use crate::sim::{Kind, Rect, Worm};
use crate::tui::keys::argument::{AimAt, Animals};
use crate::tui::keys::{Context, Edit, Hint, Plan, Rows};
use crate::tui::layers::{CommandResult, RowClick, Selectable, Step};
use crate::tui::stage::{Focus, Imagined, Moment, Stage, world_to_aim_in};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;

/// With a `Me`, the view holds the worms with this much room round them.
const MARGIN_PX: i32 = 200;
/// The line under the scene is this wide in a window of the usual size.
const STATUS_COLUMNS: usize = 78;
/// A panel with fewer rows than this leaves the advice to that line.
const ROOMY_ROWS: usize = 20;
/// A worm gets about this far in a turn.
const NEAR_PX: i32 = 200;

#[derive(Default)]
pub struct Planning {
    request: Request,
    selected: usize,
    search: Query<PlanFor>,
}

#[derive(Clone, PartialEq)]
struct PlanFor {
    moment: Moment,
    request: Request,
}

struct Tinted {
    plan: plan::Plan,
    ground: Vec<Spot>,
}

impl Question for PlanFor {
    type Answer = Tinted;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Tinted>) -> Tinted {
        let world = &world_to_aim_in(&self.moment, job.progress);
        let tinted = |plan: plan::Plan| Tinted { ground: plan.tint(world.terrain()), plan };
        let report = |preview: &plan::Plan| job.report(tinted(preview.clone()));
        tinted(plan::Plan::find(world, &self.request, job.progress, report))
    }
}

impl Planning {
    fn picks(&self) -> &[Pick] {
        self.search.get().map_or(&[], |tinted| &tinted.plan.picks)
    }

    fn pick(&self) -> CommandResult<&Pick> {
        let is_busy = self.search.is_busy();
        let why_not =
            if is_busy { "The search isn't over yet." } else { "No spot reaches an enemy." };
        Ok(self.picks().get(self.selected).ok_or(why_not)?)
    }

    fn reach(&self) -> Option<&Reach> {
        self.search.get()?.plan.reach.as_deref()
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
        let heading = format!(" {:>5}  average", if has_walks { "walk" } else { "" });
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
            let hurts_us = pick.overall.hurts_own() >= 0.5;
            let mark = if hurts_us { "✗ " } else { "" };
            let figure = format!("{mark}{}", pick.odds.results().mean_score().round() as i64);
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

    fn write_legend(&self, page: &mut Page) {
        let Some(tinted) = self.search.get().filter(|tinted| !tinted.ground.is_empty()) else {
            return;
        };
        let steps = (0..).zip(tinted.plan.levels_hp()).flat_map(|(level, hp)| {
            let (bar, colour) = overlay::ground_bar(level);
            [Span::styled(bar, colour), Span::raw(format!(" {hp}+  "))]
        });
        if page.height() >= 2 {
            page.rule("average from there");
        }
        page.line(Line::from_iter(steps));
    }
}

fn write_pick(stage: &Stage, pick: &Pick, is_roomy: bool, page: &mut Page) {
    let release = pick.release;
    page.rule(&format!("{}, facing {}", release.kind.name(), release.facing.name()));
    if is_roomy && pick.odds.results().hits > 0 {
        let stance = pick.stance_words(stage.world().worms());
        page.text(&format!("{stance}; {}", pick.odds.full_advice()), Style::new());
    }
    notes::write_results(pick.odds.results(), page);
    if let Some(words) =
        pick.overall.hurts_own_words().filter(|_| pick.overall != pick.odds.results())
    {
        page.text(&words, ColourRole::Alert);
    }
    let typical = &pick.review.typical;
    if pick.odds.results().hits > 0 {
        page.text(&format!("Typically: {}", typical.words()), score_style(typical.score()));
    }
    notes::write(stage, &pick.review.notes, page);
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
        Step::Stay
    }

    fn is_moving(&self, _: &Stage) -> bool {
        self.search.is_busy()
    }

    fn focus(&self, stage: &Stage) -> Focus {
        let world = stage.world();
        let whole = View::stage(world.terrain());
        let worms =
            Rect::enclosing(world.worms().iter().map(Worm::at)).filter(|_| world.me().is_some());
        let picks = Rect::enclosing(self.picks().iter().map(|pick| pick.release.at));
        let area = worms.and_then(|worms| {
            let worms = worms.grown(MARGIN_PX);
            picks.map_or(worms, |picks| picks.union(worms)).intersection(whole)
        });
        // Until the search is over, it needs the cores more than the selected spot's path does.
        let pick = self.pick().ok().filter(|_| !self.search.is_busy());
        let imagined = pick.map_or(Imagined::Nothing, |pick| Imagined::Release(pick.release));
        Focus { area: area.or(Some(whole)), imagined, numbers_worms: true, ..Focus::default() }
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        let mut hints = vec![
            Hint::new(Plan::Choose, "Aim from there").primary(),
            Hint::select(),
            Hint::new(Plan::Close, "Back"),
            Hint::new(Edit::Worm(None), "Worms"),
        ];
        if stage.world().me().is_none() || self.request.within.is_some() {
            let label = if self.request.within.is_some() { "Anywhere" } else { "Nearby" };
            hints.push(Hint::new(Plan::Near, label));
        }
        hints
    }

    fn toolbar(&self, _: &Stage) -> Vec<Hint> {
        let tick_box = |kind: Kind| {
            let is_ticked = self.request.animals.contains(&kind);
            let tick = if is_ticked { "[x]" } else { "[ ]" };
            Hint::new(Plan::Toggle(kind), format!("{tick} {}", capitalised(kind.name())))
                .primary_if(is_ticked)
        };
        Kind::ALL.map(tick_box).into()
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("PLAN", ColourRole::Success)
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        let is_done = self.search.get().is_some() && !self.search.is_busy();
        let words = match self.pick() {
            Ok(pick) if pick.odds.results().hits > 0 => {
                let advice = pick.odds.advice();
                let both = format!("{}; {advice}", pick.stance_words(stage.world().worms()));
                capitalised(if both.len() < STATUS_COLUMNS { &both } else { &advice }) + "."
            }
            _ if self.search.is_busy() => "Trying the ground…".into(),
            Ok(_) if self.picks().len() > 1 => "Nothing scores from where you stand.".into(),
            _ if is_done => "Nothing scores with these animals, from this ground.".into(),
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
        self.write_legend(page);
    }

    fn draw_tools(&self, _: &Stage, pen: &mut Pen) {
        let Some(Tinted { ground, .. }) = self.search.get() else { return };
        if let Some(reach) = self.reach() {
            overlay::reach(pen, reach, self.pick().ok().map(|pick| pick.release.at));
        }
        let best: Vec<_> = self.picks().iter().map(|pick| pick.release.at).collect();
        overlay::ground(pen, ground, &best, (!best.is_empty()).then_some(self.selected));
    }
}

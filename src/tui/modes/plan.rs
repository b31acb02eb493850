//! Where to stand: the ground tinted by what a release from there is worth, and the best spots.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::{Mode, SincePress, over_the_viewer};
use crate::analysis::plan::{self, Pick, Request};
use crate::job::{Answering, Pace, Query, Question};
use crate::scene::{ColourRole, Pen, View, overlay};
use crate::sim::{Kind, Point};
use crate::tui::keys::argument::{AimAt, Animals, Row};
use crate::tui::keys::{Command, Context, Edit, Hint, Plan};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Focus, Moment, Stage};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::padded;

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
    ground: Vec<(Point, usize)>,
}

impl Question for PlanFor {
    type Answer = Tinted;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Tinted>) -> Tinted {
        let world = self.moment.world();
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
            if is_busy { "The search isn't over yet." } else { "No spot reaches a worm." };
        Ok(self.picks().get(self.selected).ok_or(why_not)?)
    }

    fn write_legend(&self, page: &mut Page) {
        let Some(tinted) = self.search.get().filter(|tinted| !tinted.ground.is_empty()) else {
            return;
        };
        let steps = (0..).zip(tinted.plan.levels_hp()).flat_map(|(level, hp)| {
            let (bar, colour) = overlay::ground_bar(level);
            [Span::styled(bar, colour), Span::raw(format!(" {hp}+  "))]
        });
        page.rule("damage from there");
        page.line(Line::from_iter(steps));
    }
}

impl Mode for Planning {
    fn name(&self) -> &'static str {
        "plan"
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::Plan])
    }

    fn enter(&mut self, stage: &Stage, command: &Command) -> CommandResult {
        self.request.animals = match command {
            Command::Edit(Edit::Plan(Some(Animals::All))) => Kind::ALL.into(),
            Command::Edit(Edit::Plan(Some(Animals::One(kind)))) => vec![*kind],
            _ => vec![stage.aim().kind],
        };
        Ok(Step::Pause)
    }

    fn run(&mut self, stage: &Stage, command: &Command, _: SincePress) -> CommandResult {
        let Command::Plan(own) = command else {
            return Ok(Step::Pass);
        };
        let worms = stage.replay().targets.len();
        match *own {
            Plan::Close => return Ok(Step::Back),
            Plan::Select(Row::Clicked(index)) if index == self.selected => {
                return Ok(Step::run(Plan::Choose));
            }
            Plan::Select(row) => {
                self.pick()?;
                self.selected = row.from(self.selected, self.picks().len());
            }
            Plan::Choose => return Ok(Step::run(Edit::Aim(AimAt::Release(self.pick()?.release)))),
            Plan::Animal(kind) if self.request.animals == [kind] => {
                self.request.animals = Kind::ALL.into()
            }
            Plan::Animal(kind) => self.request.animals = vec![kind],
            Plan::Near => {
                self.request.within =
                    self.request.within.is_none().then(|| (stage.aim().at, NEAR_PX));
            }
            Plan::Target if worms == 1 => return Err("There is only one worm.".into()),
            Plan::Target => {
                let next = self.request.target.map_or(0, |target| target + 1);
                self.request.target = (next < worms).then_some(next);
            }
        }
        Ok(Step::Stay)
    }

    fn update(&mut self, stage: &Stage) -> Step {
        self.request.target.take_if(|target| *target >= stage.world().targets().len());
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
        Step::Stay
    }

    fn is_moving(&self, _: &Stage) -> bool {
        self.search.is_busy()
    }

    fn focus(&self, stage: &Stage) -> Focus {
        Focus { area: Some(View::stage(stage.world().terrain())), ..Focus::default() }
    }

    fn hints(&self, _: &Stage) -> Vec<Hint> {
        vec![
            Hint::new(Plan::Choose, "Aim from there").primary(),
            Hint::pair(Plan::Select(Row::By(-1)), "Select", Plan::Select(Row::By(1))),
            Hint::new(
                Plan::Near,
                if self.request.within.is_some() { "Anywhere" } else { "Nearby" },
            ),
            Hint::new(Plan::Close, "Back"),
            Hint::new(Plan::Target, "Next worm"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("PLAN", ColourRole::Success)
    }

    fn status(&self, _: &Stage) -> Option<Line<'static>> {
        let words = match (self.pick(), self.search.percent()) {
            (Ok(pick), _) => format!("Spot {}: {}.", self.selected + 1, pick.odds.advice()),
            (_, Some(percent)) => format!("Trying the ground: {percent}%"),
            _ if self.search.get().is_some() => {
                "Nothing reaches a worm. Another animal might.".into()
            }
            _ => "Pause, to plan from the frame on show.".into(),
        };
        Some(Line::from(words).bold())
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&mut self, stage: &Stage, page: &mut Page) {
        let who = if let [kind] = self.request.animals[..] { kind.name() } else { "any animal" };
        let whom = self.request.target.map(|target| format!(", at {}", stage.names().worm(target)));
        let near = self.request.within.map(|_| format!(", within {NEAR_PX} px"));
        let title = format!(
            "where to stand: {who}{}{}",
            whom.unwrap_or_default(),
            near.unwrap_or_default()
        );
        page.text(&title, Style::new().bold());
        self.write_legend(page);
        for (index, Pick { release, overall, .. }) in self.picks().iter().enumerate() {
            let spot =
                format!("{} {} facing {}", index + 1, release.kind.name(), release.facing.name());
            let style =
                if index == self.selected { ColourRole::Selected.style() } else { Style::new() };
            page.clickable(Plan::Select(Row::Clicked(index)), |page| {
                page.line(Line::styled(padded(&spot, page.width()), style));
                page.line(Line::styled(format!("  {}", overall.works_words()), ColourRole::Muted));
            });
        }
    }

    fn draw_tools(&self, _: &Stage, pen: &mut Pen) {
        if let Some(Tinted { ground, .. }) = self.search.get() {
            let best: Vec<_> = self.picks().iter().map(|pick| pick.release.at).collect();
            overlay::ground(pen, ground, &best, (!best.is_empty()).then_some(self.selected));
        }
    }
}

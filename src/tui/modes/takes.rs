//! The list of tries, each with its result, and the odds of the selected one.

use ratatui::style::Style;
use ratatui::text::Span;

use super::panels::{order_of_tries, score_style, try_line};
use super::{Mode, Pointer, SincePress, over_the_viewer};
use crate::analysis::TakeOdds;
use crate::document::{Change, try_number};
use crate::job::{Answering, Pace, Query, Question};
use crate::replay::Take;
use crate::scene::{ColourRole, ghost_colour};
use crate::tui::keys::argument::{Row, TakeName};
use crate::tui::keys::{Always, Command, Context, Edit, Hint, TakeList, Takes};
use crate::tui::layers::prompt::Prompt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Focus, Frames, Stage};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::clipped;

const ODDS_SEEDS: u64 = 100;
/// The rows under the list, for the selected take.
const DETAIL_ROWS: usize = 7;

#[derive(Default)]
pub struct TakePanel {
    /// A row of the list.
    selected: usize,
    odds: Query<OddsOf>,
}

#[derive(Clone, PartialEq)]
struct OddsOf(Frames);

impl Question for OddsOf {
    type Answer = Option<TakeOdds>;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        TakeOdds::of(&self.0.for_job(job.progress), ODDS_SEEDS, job.progress)
    }
}

/// The step that gives a take a new name.
pub fn rename(take: &str, to: &str) -> Step {
    Step::edit(Change::Rename { take: take.into(), to: to.into() }, format!("It is called `{to}`."))
}

/// The step that makes a take the one that the file opens on.
pub fn make_main(stage: &Stage, take: &str) -> CommandResult {
    if stage.document().main_take().name == take && try_number(take).is_none() {
        return Err("The file opens on that one already.".into());
    }
    Ok(Step::edit(Change::MakeMain(take.into()), "The file opens on this one now."))
}

impl TakePanel {
    fn row(&self, stage: &Stage) -> usize {
        self.selected.min(stage.document().takes().len() - 1)
    }

    /// The selected take's place in the document.
    fn index(&self, stage: &Stage) -> usize {
        order_of_tries(stage)[self.row(stage)]
    }

    fn take<'a>(&self, stage: &'a Stage) -> &'a Take {
        &stage.document().takes()[self.index(stage)]
    }

    fn select(&mut self, stage: &Stage, name: &str) {
        let takes = stage.document().takes();
        self.selected =
            order_of_tries(stage).iter().position(|&index| takes[index].name == name).unwrap_or(0);
    }

    fn draw_list(&self, stage: &Stage, page: &mut Page) {
        let takes = stage.document().takes();
        let first = page_start(self.row(stage), page.area.height);
        let rows = order_of_tries(stage).into_iter().enumerate();
        for (row, index) in rows.skip(first).take(page.height()) {
            let take = &takes[index];
            let mut line = try_line(stage, index, page.width().saturating_sub(1));
            let ghost = stage.ghosts.list().iter().position(|ghost| ghost.take.name == take.name);
            let marker = match ghost {
                _ if take.name == stage.document().shown_take().name => Span::raw("►"),
                Some(ghost) => Span::styled("○", ghost_colour(ghost)),
                None => Span::raw(" "),
            };
            line.spans.insert(0, marker);
            if row == self.row(stage) {
                line = line.style(ColourRole::Selected);
            }
            page.clickable(TakeList::Select(Row::Clicked(row)), |page| page.line(line));
        }
    }

    fn draw_details(&self, stage: &Stage, page: &mut Page) {
        let take = self.take(stage);
        let is_main = take.name == stage.document().main_take().name;
        page.rule(&clipped(&take.name, page.width().saturating_sub(4)));
        if let Some(result) = stage.results.get(self.index(stage)).filter(|_| !stage.hides_future())
        {
            if !stage.replay().targets.is_empty() {
                page.text(&result.harm.words(), score_style(result.harm.score()));
            }
            let presses = result.outcome.iter().flat_map(|outcome| &outcome.presses);
            let presses: Vec<_> = presses.map(u32::to_string).collect();
            if !presses.is_empty() {
                page.text(&format!("Space on frame {}", presses.join(" and ")), Style::new());
            }
        }
        if take.seed.is_some() {
            page.text("with luck of its own", ColourRole::Muted);
        }
        if let Some(Some(odds)) = self.odds.get() {
            let times = 100.0 * odds.recorded.hit();
            page.text(
                &format!("With other luck, that timing works {times:.0} times in 100."),
                Style::new(),
            );
        }
        if stage.document().takes().len() == 1 {
            page.text("Every try is kept here.", ColourRole::Muted);
            page.buttons([Hint::new(Edit::TryAgain, "Try again")]);
        } else if is_main {
            page.text("Saved, the file opens on it.", ColourRole::Muted);
        }
    }
}

impl Mode for TakePanel {
    fn name(&self) -> &'static str {
        "takes"
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::TakeList])
    }

    /// It starts on the best try, which is the one that is most often come for.
    fn enter(&mut self, stage: &Stage, _: &Command) -> CommandResult {
        let document = stage.document();
        self.select(stage, &document.best_take().unwrap_or(document.shown_take()).name);
        Ok(Step::Stay)
    }

    fn run(&mut self, stage: &Stage, command: &Command, _: SincePress) -> CommandResult {
        let own = match command {
            Command::TakeList(own) => own,
            Command::Takes(Takes::Panel) => return Ok(Step::Back),
            _ => return Ok(Step::Pass),
        };
        let name = self.take(stage).name.clone();
        Ok(match own {
            TakeList::Close => Step::Back,
            TakeList::Select(row) => {
                self.selected = row.from(self.selected, stage.document().takes().len());
                if matches!(row, Row::Clicked(_)) {
                    Step::run(TakeList::Switch)
                } else {
                    Step::Stay
                }
            }
            TakeList::Switch => Step::run(Takes::Show(TakeName(name))),
            TakeList::Ghost => Step::run(Takes::Ghost(Some(TakeName(name)))),
            TakeList::Delete => Step::run(Takes::Drop(TakeName(name))),
            TakeList::Rename(None) => {
                Step::open(Prompt::for_command(command.clone(), "Name", format!("for `{name}`")))
            }
            TakeList::Rename(Some(to)) => rename(&name, to),
            TakeList::Main => make_main(stage, &name)?,
        })
    }

    fn point(&mut self, _: &Stage, pointer: Pointer) -> CommandResult {
        Ok(match pointer {
            Pointer::PanelWheel { up } => {
                Step::run(TakeList::Select(Row::By(if up { -1 } else { 1 })))
            }
            _ => Step::Pass,
        })
    }

    fn edited(&mut self, stage: &Stage, change: &Change) {
        if let Change::Rename { to: name, .. } | Change::MakeMain(name) | Change::Show(name) =
            change
        {
            self.select(stage, name);
        }
    }

    fn update(&mut self, stage: &Stage) -> Step {
        let has_enemy = stage.replay().targets.iter().any(|worm| !worm.side.is_own());
        let has_odds = has_enemy && !stage.hides_future();
        let frames = stage.results.frames(self.index(stage)).filter(|_| has_odds);
        self.odds.ask(frames.cloned().map(OddsOf), stage.asker());
        Step::Stay
    }

    fn focus(&self, _: &Stage) -> Focus {
        Focus { lists_tries: true, ..Focus::default() }
    }

    fn hints(&self, _: &Stage) -> Vec<Hint> {
        vec![
            Hint::new(TakeList::Switch, "Show").primary(),
            Hint::new(TakeList::Ghost, "Ghost"),
            Hint::new(TakeList::Delete, "Delete"),
            Hint::new(Always::Save, "Save"),
            Hint::new(TakeList::Close, "Done"),
            Hint::new(TakeList::Rename(None), "Name"),
            Hint::new(TakeList::Main, "Open on this"),
            Hint::new(Edit::Undo, "Undo"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("TRIES", ColourRole::Ghost)
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&mut self, stage: &Stage, page: &mut Page) {
        let has_room = page.height() > DETAIL_ROWS + 3;
        let rows = page.height() - if has_room { DETAIL_ROWS } else { 0 };
        self.draw_list(stage, &mut page.take(rows.min(stage.document().takes().len())));
        self.draw_details(stage, page);
    }
}

//! The list of tries, each with its result, and the odds of the selected one.

use ratatui::style::Style;
use ratatui::text::Span;

use super::panels::{order_of_tries, score_style, try_line};
use super::{Mode, over_the_viewer};
use crate::analysis::{Results, Shot};
use crate::document::{Change, try_number};
use crate::job::{Answering, Pace, Query, Question};
use crate::replay::Try;
use crate::scene::{ColourRole, ghost_colour};
use crate::tui::keys::{Always, Context, Edit, Hint, Rows, TryList};
use crate::tui::layers::{CommandResult, RowClick, Selectable, Step};
use crate::tui::stage::{Focus, Frames, Stage, TryFrames};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::list::page_start;
use crate::tui::widgets::page::Page;
use crate::tui::widgets::text::clipped;

const ODDS_SEEDS: u64 = 100;
/// The rows under the list, for the selected try.
const DETAIL_ROWS: usize = 7;

#[derive(Default)]
pub struct TryPanel {
    /// A row of the list.
    selected: usize,
    /// The frames of the selected try, while its odds are wanted.
    frames: Option<TryFrames>,
    odds: Query<OddsOf>,
}

/// How a try's last animal does under other seeds, with Space on the recorded frames.
#[derive(Clone, PartialEq)]
struct OddsOf(Frames);

impl Question for OddsOf {
    type Answer = Option<Results>;
    const PACE: Pace = Pace::Slow;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        let shot = Shot::last(&self.0.for_job(job.progress), job.progress)?.out_of_the_crowd();
        Some(Results::recorded(&shot, ODDS_SEEDS, job.progress))
    }
}

/// The step that gives a try a new name.
pub fn rename(try_: &str, to: &str) -> Step {
    Step::edit(Change::Rename { try_: try_.into(), to: to.into() }, format!("It is called `{to}`."))
}

/// The step that makes a try the one that the file opens on.
pub fn make_main(stage: &Stage, try_: &str) -> CommandResult {
    if stage.document().main_try().name == try_ && try_number(try_).is_none() {
        return Err("The file opens on that one already.".into());
    }
    Ok(Step::edit(Change::MakeMain(try_.into()), "The file opens on this one now."))
}

impl TryPanel {
    /// It starts on the best try, which is the one that is most often come for.
    pub fn open(&mut self, stage: &Stage) -> CommandResult {
        let document = stage.document();
        let best = stage.results.best().and_then(|index| document.tries().get(index));
        self.select_named(stage, &best.unwrap_or(document.shown_try()).name);
        Ok(Step::Stay)
    }

    fn row(&self, stage: &Stage) -> usize {
        self.selected.min(stage.document().tries().len() - 1)
    }

    /// The selected try's place in the document.
    fn index(&self, stage: &Stage) -> usize {
        order_of_tries(stage)[self.row(stage)]
    }

    pub fn selected_try<'a>(&self, stage: &'a Stage) -> &'a Try {
        &stage.document().tries()[self.index(stage)]
    }

    fn select_named(&mut self, stage: &Stage, name: &str) {
        let tries = stage.document().tries();
        self.selected =
            order_of_tries(stage).iter().position(|&index| tries[index].name == name).unwrap_or(0);
    }

    fn draw_list(&self, stage: &Stage, page: &mut Page) {
        let tries = stage.document().tries();
        let first = page_start(self.row(stage), page.area.height);
        let rows = order_of_tries(stage).into_iter().enumerate();
        for (row, index) in rows.skip(first).take(page.height()) {
            let try_ = &tries[index];
            let mut line = try_line(stage, index, page.width().saturating_sub(1));
            let ghost = stage.ghosts.list().iter().position(|ghost| ghost.try_.name == try_.name);
            let marker = match ghost {
                _ if try_.name == stage.document().shown_try().name => Span::raw("►"),
                Some(ghost) => Span::styled("○", ghost_colour(ghost)),
                None => Span::raw(" "),
            };
            line.spans.insert(0, marker);
            if row == self.row(stage) {
                line = line.style(ColourRole::Selected);
            }
            page.clickable(Rows::clicked(row), |page| page.line(line));
        }
    }

    fn draw_details(&self, stage: &Stage, page: &mut Page) {
        let try_ = self.selected_try(stage);
        let is_main = try_.name == stage.document().main_try().name;
        page.rule(&clipped(&try_.name, page.width().saturating_sub(4)));
        if let Some(result) = stage.results.get(self.index(stage)).filter(|_| !stage.hides_future())
        {
            if !stage.replay().worms.is_empty() {
                page.text(&result.harm.words(), score_style(result.harm.score()));
            }
            let presses: Vec<_> = result.presses.iter().map(u32::to_string).collect();
            if !presses.is_empty() {
                page.text(&format!("Space on frame {}", presses.join(" and ")), Style::new());
            }
        }
        if try_.seed.is_some() {
            page.text("It has a seed of its own.", ColourRole::Muted);
        }
        if let Some(Some(odds)) = self.odds.get() {
            let times = 100.0 * odds.hit();
            page.text(
                &format!("The same timing would hit in {times:.0} of 100 games."),
                Style::new(),
            );
        }
        if stage.document().tries().len() == 1 {
            page.text("Every try is kept here.", ColourRole::Muted);
            page.buttons([Hint::new(Edit::TryAgain, "Try again")]);
        } else if is_main {
            page.text("The main try: the replay opens on it.", ColourRole::Muted);
        }
    }
}

impl Selectable for TryPanel {
    fn place(&mut self, stage: &Stage) -> CommandResult<(Option<usize>, usize)> {
        Ok((Some(self.row(stage)), stage.document().tries().len()))
    }

    fn select(&mut self, _: &Stage, index: usize) -> Step {
        self.selected = index;
        Step::Stay
    }

    fn on_click(&self) -> RowClick {
        RowClick::Runs(TryList::Switch.into())
    }
}

impl Mode for TryPanel {
    fn name(&self) -> &'static str {
        "takes"
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::TryList, Context::Rows, Context::Pages])
    }

    fn list(&mut self) -> Option<&mut dyn Selectable> {
        Some(self)
    }

    fn edited(&mut self, stage: &Stage, change: &Change) {
        if let Change::Rename { to: name, .. } | Change::MakeMain(name) | Change::Show(name) =
            change
        {
            self.select_named(stage, name);
        }
    }

    fn update(&mut self, stage: &Stage) -> Step {
        let has_enemy = stage.replay().worms.iter().any(|worm| !worm.side.is_own());
        let has_odds = has_enemy && !stage.hides_future();
        let (id, document, try_) =
            (stage.document_id(), stage.document(), self.selected_try(stage));
        self.frames.take_if(|frames| !has_odds || !frames.still_plays(id, document, try_));
        if has_odds && self.frames.is_none() {
            self.frames = Some(TryFrames::new(id, document, try_));
        }
        self.odds.ask(self.frames.clone().map(|it| OddsOf(it.frames)), stage.asker());
        Step::Stay
    }

    fn focus(&self, _: &Stage) -> Focus {
        Focus { lists_tries: true, ..Focus::default() }
    }

    fn hints(&self, _: &Stage) -> Vec<Hint> {
        vec![
            Hint::new(TryList::Switch, "Show").primary(),
            Hint::new(TryList::Ghost, "Ghost"),
            Hint::new(TryList::Delete, "Delete"),
            Hint::new(Always::Save, "Save"),
            Hint::new(TryList::Close, "Done"),
            Hint::new(TryList::Rename, "Name"),
            Hint::new(TryList::Main, "Make it the main try"),
            Hint::new(Edit::Undo, "Undo"),
        ]
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("TRIES", ColourRole::Ghost)
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        let has_room = page.height() > DETAIL_ROWS + 3;
        let rows = page.height() - if has_room { DETAIL_ROWS } else { 0 };
        self.draw_list(stage, &mut page.take(rows.min(stage.document().tries().len())));
        self.draw_details(stage, page);
    }
}

//! Practice on the open replay: its latest release again and again, each time with new luck.

use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::trying::{Trying, steering_hints, verdict_line};
use super::{REPEAT_DELAY, marks_line, write_ruling};
use crate::document::Change;
use crate::file::printable;
use crate::puzzle::Judge;
use crate::replay::random_seed;
use crate::scene::{ColourRole, Pen, overlay};
use crate::sim::{Action, FRAMES_PER_SECOND};
use crate::tui::keys::{Context, Edit, Hint, Look, Luck, Tries};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::watch::step_hint;
use crate::tui::modes::{Mode, badge, over_the_viewer};
use crate::tui::stage::{Focus, Plays, Released, Stage, ViewChange};
use crate::tui::widgets::page::Page;

pub struct LuckRun {
    trying: Trying,
    released: Released,
    /// The try that was on show before, which comes back afterwards.
    earlier_try: String,
    /// Whether each of the earlier tries worked.
    results: Vec<bool>,
    /// Whether the user has gone on to something that isn't this practice.
    has_ended: bool,
    /// The frame on which Try again has left it, until Space starts it.
    waits_on: Option<u32>,
}

impl LuckRun {
    /// Starts a try. It belongs with the `earlier` ones, if those were at the same release.
    pub fn start(earlier: Option<&Self>, stage: &Stage) -> CommandResult<(Self, Step)> {
        let earlier = earlier.filter(|earlier| !earlier.has_ended);
        let released =
            earlier.map(|earlier| earlier.released).or(stage.release_near(stage.frame()));
        let released = released.ok_or("No animal has been released yet.")?;
        let mut run = Self {
            trying: Trying::on_open_document(Judge::Practice { release: released.index }),
            released,
            earlier_try: stage.document().shown_try().name.clone(),
            results: Vec::new(),
            has_ended: false,
            waits_on: None,
        };
        if let Some(earlier) = earlier {
            run.earlier_try.clone_from(&earlier.earlier_try);
            run.results.clone_from(&earlier.results);
            run.results.extend(earlier.result(stage));
        }
        let change = Change::TryAgain { at: released.index + 1, seed: Some(random_seed()) };
        let step = Step::All(vec![
            Step::edit(change, "Practice: the same release, with new luck."),
            Step::View(ViewChange::Select(None)),
            Step::Play(released.frame),
        ]);
        Ok((run, step))
    }

    /// Whether this try has worked, once it has been played out.
    fn result(&self, stage: &Stage) -> Option<bool> {
        let ruling = self.trying.ruling().filter(|_| self.trying.is_over(stage));
        ruling.map(|ruling| ruling.is_solved)
    }

    fn is_waiting(&self, stage: &Stage) -> bool {
        self.waits_on == Some(stage.frame()) && !stage.playback.seen().playing
    }

    pub fn press_space(&mut self, stage: &Stage) -> CommandResult {
        if self.is_waiting(stage) {
            return Ok(Step::Play(stage.frame()));
        }
        if !self.trying.is_over(stage) {
            return self.trying.press(stage);
        }
        let is_held = stage.playback.since_press.is_under(REPEAT_DELAY);
        Ok(if is_held { Step::Stay } else { Step::run(Edit::Retry) })
    }

    /// Goes back to a second before the last Space, without it, and waits.
    pub fn with_the_same_luck(&mut self, stage: &Stage) -> CommandResult {
        let inputs = &stage.replay().inputs;
        let mut later = (self.released.index..inputs.len()).rev();
        let Some(at) = later.find(|&index| inputs[index].action == Action::Space) else {
            self.waits_on = Some(self.released.frame);
            return Ok(Step::Go(self.released.frame));
        };
        let frame = inputs[at].frame.saturating_sub(FRAMES_PER_SECOND).max(self.released.frame);
        let keep = Step::edit(Change::TryAgain { at, seed: None }, "Back before the last Space.");
        self.waits_on = Some(frame);
        Ok(keep.then(Step::Go(frame)))
    }

    pub fn leave(&mut self, stage: &Stage) -> CommandResult {
        let said = format!("Practice is over. {} lists its tries.", Tries::Panel);
        let back = match stage.document().try_named(&self.earlier_try) {
            Some(try_) => Step::edit(Change::Show(try_.name.clone()), said),
            None => Step::Say(said),
        };
        Ok(Step::All(vec![Step::Pause, Step::Back, back]))
    }

    fn verdict_or_prompt(&self, stage: &Stage) -> Line<'static> {
        let is_past = |pressed: u32| pressed <= stage.world().frame();
        match (self.trying.ruling(), stage.world().space_goes_to()) {
            _ if self.is_waiting(stage) => Line::from(format!("{} plays.", Luck::Space)).bold(),
            (Some(ruling), _) if self.trying.is_over(stage) => {
                verdict_line(ruling.is_solved, &format!("{} {}", ruling.verdict, ruling.result))
            }
            (Some(ruling), _) if ruling.pressed.is_some_and(is_past) => {
                Line::from(printable(&ruling.verdict).into_owned()).bold()
            }
            (_, Some(animal)) => {
                Line::from(format!("{} goes to the {}.", Luck::Space, animal.kind.name())).bold()
            }
            (_, None) => Line::default(),
        }
    }
}

impl Mode for LuckRun {
    fn name(&self) -> &'static str {
        "luck"
    }

    fn badge(&self) -> Option<Span<'static>> {
        badge("PRACTICE", ColourRole::Ghost)
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        over_the_viewer(&[Context::Luck])
    }

    fn plays(&self, _: &Stage) -> Plays {
        Plays { is_open_ended: true, ..Plays::default() }
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        Some(self.verdict_or_prompt(stage))
    }

    fn draw_tools(&self, stage: &Stage, pen: &mut Pen) {
        overlay::worm_arrows(pen, stage.world());
    }

    fn edited(&mut self, _: &Stage, change: &Change) {
        self.has_ended |=
            matches!(change, Change::Show(_) | Change::MakeMain(_) | Change::Add { .. });
    }

    fn update(&mut self, stage: &Stage) -> Step {
        // Undo, or another mode, may have taken the try or its release away.
        let release = stage.replay().inputs.get(self.released.index);
        let has_its_release = release.is_some_and(|input| {
            input.frame == self.released.frame && matches!(input.action, Action::Release(_))
        });
        if self.has_ended || !has_its_release || stage.document().shown_try().seed.is_none() {
            return Step::Back;
        }
        self.trying.ask_the_judge(stage);
        Step::Stay
    }

    fn focus(&self, stage: &Stage) -> Focus {
        let from = if self.trying.is_over(stage) { 0 } else { stage.world().frame() };
        Focus { imagined: stage.space_if_paused(), route_from: Some(from), ..Focus::default() }
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        let again = Hint::new(Luck::TryAgain, "Try again");
        let done = Hint::new(Luck::Leave, "Done");
        if self.trying.is_over(stage) {
            let tries = Hint::new(Tries::Panel, "Tries");
            return vec![tries, Hint::new(Edit::Retry, "New luck").primary(), again, done];
        }
        let mut hints = if self.is_waiting(stage) {
            vec![Hint::new(Luck::Space, "Play    ").primary()]
        } else {
            steering_hints(stage, Luck::Space)
        };
        hints.extend([Hint::new(Edit::Retry, "New luck"), done, step_hint(), again]);
        hints
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        let kind = self.released.release.kind;
        page.text(
            &format!("The {} again, with new luck each time", kind.name()),
            Style::new().bold(),
        );
        let results: Vec<_> = self.results.iter().copied().chain(self.result(stage)).collect();
        if !results.is_empty() {
            let worked = results.iter().filter(|&&has_worked| has_worked).count();
            page.text(&format!("{worked} of {} worked", results.len()), ColourRole::Muted);
            page.line(marks_line(&results, page.width()));
        }
        if let Some(ruling) = self.trying.ruling().filter(|_| self.trying.is_over(stage)) {
            page.rule(&stage.replay().try_);
            write_ruling(ruling, page);
        } else if !stage.hides_future() {
            page.skip(1);
            page.text("For a real test, hide what is to come.", ColourRole::Muted);
            page.buttons([Hint::new(Look::Hide, "Hide the future")]);
        }
    }
}

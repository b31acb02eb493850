//! A puzzle under way. Until it is solved or given up, only its scene is on the stage.

mod aim;
mod landmarks;
mod panel;
mod setting;

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ratatui::text::{Line, Span};

pub use setting::{check_goal, set_goal};

use super::trying::Trying;
use super::{CourseList, REPEAT_DELAY, go_on_with_the_course};
use crate::analysis::Reach;
use crate::document::Change;
use crate::job::{Answering, Pace, Query, Question};
use crate::puzzle::{
    Achievement, Judge, Puzzle, Report, Ruling, Standing, is_in_course, stars_for,
};
use crate::replay::{Mark, Origin, Source, Try};
use crate::scene::{CloseUpOf, ColourRole, Pen, View, draw_landmarks, overlay};
use crate::sim::{Action, Animal, Rect, Release};
use crate::tui::keys::{self, Always, Answer, Command, Context, Files, Hint, Look, Play};
use crate::tui::layers::question::QuestionBox;
use crate::tui::layers::{CommandResult, SharedRecord, Step};
use crate::tui::modes::{Mode, Pointer, badge};
use crate::tui::stage::{DocumentId, Focus, Plays, Stage, ViewChange};
use crate::tui::widgets::layout::{CloseUp, Panel};
use crate::tui::widgets::page::Page;

/// A Space this soon after the animal's end was meant for the animal.
const LATE_PRESS: Duration = Duration::from_millis(700);
/// The answer stands still this long before it plays.
const BEAT: Duration = Duration::from_millis(900);
/// A map up to this size is shown whole. On a larger one, the view holds the aim and the worms
/// that the puzzle is about, with [`MARGIN_PX`] round them.
const LARGEST_HELD: Rect = Rect::of_size(640, 400);
const MARGIN_PX: i32 = 80;

pub struct PuzzleRun {
    record: SharedRecord,
    puzzle: Arc<Puzzle>,
    /// The reading of the open document that the puzzle is from.
    document: DocumentId,
    course_name: Option<&'static str>,
    trying: Trying,
    help: Query<HelpFor>,
    phase: PuzzlePhase,
    aim: Release,
    /// The tries that have ended.
    tried: Vec<Tried>,
    /// How many animals have been released.
    tries: usize,
    standing: Standing,
    shows_hint: bool,
    /// When the latest try's animal had no more use for Space.
    spent_at: Option<Instant>,
    /// A drill or the results have taken the stage, so the try starts again on the way back.
    was_put_off: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum PuzzlePhase {
    Aiming,
    Steering,
    Missed,
    /// The try has solved it. The open document is on show.
    Solved,
    /// The answer is on show.
    Shown,
}

struct Tried {
    number: usize,
    try_: Try,
    /// A try that was broken off has none.
    ruling: Option<Ruling>,
}

#[derive(Clone)]
struct HelpFor(Arc<Puzzle>);

/// All that takes a run of the scene or the answer to know.
struct PuzzleHelp {
    key: String,
    hint: String,
    reasons: Vec<Mark>,
    /// Where the player may stand, if the goal leaves that open.
    reach: Option<Reach>,
    /// Where the worms are that the answer hurts.
    victims: Option<Rect>,
}

impl PartialEq for HelpFor {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Question for HelpFor {
    type Answer = PuzzleHelp;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<PuzzleHelp>) -> PuzzleHelp {
        PuzzleHelp {
            key: self.0.key(),
            hint: self.0.hint(job.progress),
            reasons: self.0.reasons(job.progress),
            reach: self.0.reach(job.progress),
            victims: self.0.area_of_victims(job.progress),
        }
    }
}

impl PuzzleRun {
    /// Starts on the open document.
    pub fn start(record: SharedRecord, stage: &Stage) -> CommandResult<(Self, Step)> {
        let open = stage.open_document();
        let puzzle = Puzzle::of(&open.to_save()).ok_or("This replay is no puzzle.")?;
        let course_name = match open.provenance().source() {
            Some(&Source::Replay(Origin::Bundled(name))) if is_in_course(name) => Some(name),
            _ => None,
        };
        let scene = open.covered_by(puzzle.scene());
        let mut run = Self {
            record,
            trying: Trying::on_scene(scene, Judge::Goal(puzzle.clone().into())),
            aim: puzzle.first_aim(),
            puzzle: Arc::new(puzzle),
            document: stage.open_id(),
            course_name,
            help: Query::default(),
            phase: PuzzlePhase::Aiming,
            tried: Vec::new(),
            tries: 0,
            standing: Standing::Trying,
            shows_hint: false,
            spent_at: None,
            was_put_off: false,
        };
        run.ask_for_help(stage);
        let step = Step::View(ViewChange::Reset).then(run.resume());
        Ok((run, step))
    }

    /// Goes back to the start of a try.
    fn resume(&mut self) -> Step {
        self.trying.start_afresh();
        self.phase = PuzzlePhase::Aiming;
        Step::Go(self.puzzle.start_frame())
    }

    fn ask_for_help(&mut self, stage: &Stage) {
        self.help.ask(Some(HelpFor(Arc::clone(&self.puzzle))), stage.asker());
        self.help.wait(stage.asker());
    }

    fn hides_the_answer(&self) -> bool {
        !matches!(self.phase, PuzzlePhase::Solved | PuzzlePhase::Shown)
    }

    fn has_choices(&self) -> bool {
        self.puzzle.animals().len() > 1 || self.puzzle.goal().anywhere
    }

    pub fn leave(&mut self, _: &Stage) -> CommandResult {
        Ok(match self.course_name {
            Some(name) => Step::open(CourseList::new(Rc::clone(&self.record), Some(name))),
            // Going back to watching would give the answer away.
            None if self.hides_the_answer() => Step::run(Always::Open(None)),
            None => Step::Back,
        })
    }

    pub fn show_hint(&mut self, _: &Stage) -> CommandResult {
        self.shows_hint = true;
        Ok(Step::Stay)
    }

    pub fn go_on(&mut self, stage: &Stage) -> CommandResult {
        if self.hides_the_answer() { self.space(stage, false) } else { self.next(stage) }
    }

    pub fn press_space(&mut self, stage: &Stage) -> CommandResult {
        self.space(stage, stage.playback.since_press.is_under(REPEAT_DELAY))
    }

    fn space(&mut self, stage: &Stage, is_held: bool) -> CommandResult {
        let is_late = self.spent_at.is_some_and(|then| stage.playback.now() < then + LATE_PRESS);
        match self.phase {
            PuzzlePhase::Aiming => self.release(stage),
            PuzzlePhase::Steering => self.trying.press(stage),
            PuzzlePhase::Missed | PuzzlePhase::Solved if is_held || is_late => Ok(Step::Stay),
            PuzzlePhase::Missed => Ok(self.resume()),
            PuzzlePhase::Solved => self.next(stage),
            PuzzlePhase::Shown => Ok(Step::run(Play::Toggle)),
        }
    }

    fn release(&mut self, stage: &Stage) -> CommandResult {
        // The answer is a try too.
        if self.tried.len() + 1 >= stage.open_document().limits().tries {
            let text = format!("It can't keep more than these {} tries.", self.tried.len());
            let question = QuestionBox::new("The replay is full", text);
            let afresh = Step::run(keys::Puzzle::Afresh);
            return Ok(Step::open(question.or(&[Answer::Yes], "Forget them", afresh)));
        }
        let frame = self.puzzle.start_frame();
        let entered = self.trying.enter(stage, frame, Action::Release(self.aim))?;
        self.phase = PuzzlePhase::Steering;
        self.spent_at = None;
        self.tries += 1;
        Ok(Step::All(vec![entered, Step::View(ViewChange::Select(None)), Step::Play(frame)]))
    }

    pub fn try_again(&mut self, stage: &Stage) -> CommandResult {
        self.break_off(stage);
        Ok(self.resume())
    }

    pub fn forget_tries(&mut self, _: &Stage) -> CommandResult {
        self.tried.clear();
        Ok(Step::Stay)
    }

    /// Keeps a try that is still in the air.
    fn break_off(&mut self, stage: &Stage) {
        if self.phase == PuzzlePhase::Steering {
            self.keep_try(stage, None);
        }
    }

    fn keep_try(&mut self, stage: &Stage, ruling: Option<Ruling>) {
        let replay = self.trying.replay(stage);
        let try_ = Try {
            name: format!("try {}", self.tries),
            seed: None,
            inputs: replay.inputs.clone(),
            marks: replay.marks.clone(),
        };
        self.tried.push(Tried { number: self.tries, try_, ruling });
    }

    pub fn next(&mut self, _: &Stage) -> CommandResult {
        Ok(match self.course_name {
            Some(name) => go_on_with_the_course(&self.record, Some(name)),
            None => Step::run(Files::Next),
        })
    }

    /// Puts the player's tries beside the answer in the open document, and shows the last of them.
    fn hand_over_the_tries(&self) -> Step {
        let tries = self.tried.iter().map(|tried| tried.try_.clone()).collect();
        Step::edit(Change::Beside(tries), "")
    }

    /// Shows the answer, but asks first if that would cost stars.
    pub fn offer_the_answer(&mut self, stage: &Stage) -> CommandResult {
        let is_unsolved = self.course_name.is_some_and(|it| !self.record.borrow().has_solved(it));
        if !is_unsolved
            || self.standing != Standing::Trying
            || stars_for(self.tries as u32 + 1) == 1
        {
            return self.show_the_answer(stage);
        }
        let text = "Once you have seen it, solving this puzzle earns one star.";
        let show = Step::run(keys::Puzzle::Answer);
        let question = QuestionBox::new("See the answer?", text);
        Ok(Step::open(question.or(&[Answer::Accept, Answer::Yes], "Show me", show)))
    }

    pub fn show_the_answer(&mut self, stage: &Stage) -> CommandResult {
        self.break_off(stage);
        let mut steps = Vec::new();
        if self.hides_the_answer() {
            steps.push(self.hand_over_the_tries());
        }
        self.phase = PuzzlePhase::Shown;
        self.aim = Release { at: self.aim.at, facing: self.aim.facing, ..self.puzzle.release() };
        if self.standing == Standing::Trying {
            self.standing = Standing::Shown;
            steps.push(self.report());
        }
        let answer = stage.open_document().main_try().name.clone();
        steps.extend([
            Step::edit(Change::Show(answer), ""),
            Step::View(ViewChange::Select(None)),
            Step::Play(self.puzzle.start_frame()),
            Step::Hold(BEAT),
        ]);
        Ok(Step::All(steps))
    }

    fn report(&self) -> Step {
        let title = &self.puzzle.answer().title;
        let last = self.tried.last();
        let ruling = last.and_then(|tried| tried.ruling.as_ref());
        Step::Report(Report {
            puzzle: if title.is_empty() { self.puzzle.goal().text.clone() } else { title.clone() },
            tries: self.tries,
            standing: self.standing,
            verdict: ruling.map(|ruling| ruling.verdict.clone()).unwrap_or_default(),
            last_try: last.map(|tried| tried.try_.clone()),
        })
    }

    /// The puzzle's file has been reloaded.
    fn start_over(&mut self, stage: &Stage) -> Step {
        match Self::start(Rc::clone(&self.record), stage) {
            Ok((run, step)) if self.hides_the_answer() => {
                *self = run;
                step
            }
            _ => Step::Back,
        }
    }

    fn end_try(&mut self, stage: &Stage, ruling: Ruling, key: String) -> Step {
        let is_solved = ruling.is_solved;
        self.keep_try(stage, Some(ruling));
        if !is_solved {
            self.phase = PuzzlePhase::Missed;
            return self.report();
        }
        self.phase = PuzzlePhase::Solved;
        if self.standing == Standing::Trying {
            self.standing = Standing::Solved;
        }
        let key = self.course_name.map_or(key, String::from);
        let saw_the_answer = self.standing == Standing::Shown;
        Step::All(vec![
            Step::Note(Achievement::Solved { key, tries: self.tries as u32, saw_the_answer }),
            self.report(),
            self.hand_over_the_tries(),
            Step::Play(stage.world().frame()),
        ])
    }

    /// What the camera holds still. With none, it follows the animal.
    fn area(&self, stage: &Stage) -> Option<Rect> {
        if stage.viewport.shows_probes() {
            return None;
        }
        let map = View::stage(&self.puzzle.answer().terrain);
        if map.width() <= LARGEST_HELD.width() && map.height() <= LARGEST_HELD.height() {
            return Some(map);
        }
        let area = self.help.get()?.victims?.union(Rect::around(self.aim.at, 0)).grown(MARGIN_PX);
        let is_in_view = |animal: &Animal| area.contains(animal.at());
        stage.subject().is_none_or(is_in_view).then_some(area)
    }

    /// The timeline grows in large steps, whatever the try's own length. It is the whole one for
    /// someone who looks back at the scene.
    fn frames_of_a_try(&self, stage: &Stage) -> Option<(u32, u32)> {
        const STEP_FRAMES: u32 = 300;
        let start = self.puzzle.start_frame();
        let played = stage.playback.clock().frame().checked_sub(start)?;
        Some((start, start + (played + 1).next_multiple_of(STEP_FRAMES)))
    }
}

impl Mode for PuzzleRun {
    fn name(&self) -> &'static str {
        "puzzle"
    }

    fn badge(&self) -> Option<Span<'static>> {
        badge("PUZZLE", ColourRole::Ghost)
    }

    fn covered(&mut self, stage: &Stage) {
        self.was_put_off = self.hides_the_answer();
        self.break_off(stage);
    }

    fn objection(&self, command: &Command) -> Option<String> {
        let objection = match command {
            Command::Look(Look::Hide) => "That would give the answer away.",
            Command::Always(Always::Save | Always::SaveAs(_)) => {
                "Once it is solved or shown, it can be saved with your tries."
            }
            _ => return None,
        };
        self.hides_the_answer().then(|| objection.into())
    }

    fn point(&mut self, stage: &Stage, pointer: Pointer) -> Option<CommandResult> {
        match pointer {
            Pointer::Press { pixel, secondary: false } | Pointer::Drag(pixel)
                if self.contexts(stage).contains(&Context::Walk) =>
            {
                Some(self.stand_near(stage, pixel))
            }
            // Someone who clicks on a moving animal means its Space.
            Pointer::Press { secondary: false, .. }
                if self.phase == PuzzlePhase::Steering && stage.playback.seen().playing =>
            {
                Some(self.trying.press(stage))
            }
            _ => None,
        }
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        self.buttons(stage)
    }

    fn toolbar(&self, _: &Stage) -> Vec<Hint> {
        self.animal_buttons()
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        self.status_line(stage)
    }

    fn panel(&self, _: &Stage) -> Panel {
        Panel::Needed
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        self.write_panel(stage, page);
    }

    fn contexts(&self, _: &Stage) -> Vec<Context> {
        let mut contexts = vec![Context::Puzzle];
        if self.puzzle.goal().anywhere
            && matches!(self.phase, PuzzlePhase::Aiming | PuzzlePhase::Missed)
        {
            contexts.push(Context::Walk);
        }
        if self.hides_the_answer() {
            contexts.extend([Context::Play, Context::Look, Context::Files, Context::Always]);
        } else {
            contexts.extend(Context::VIEWER);
        }
        contexts
    }

    fn update(&mut self, stage: &Stage) -> Step {
        if self.document != stage.open_id() {
            return self.start_over(stage);
        }
        if std::mem::take(&mut self.was_put_off) {
            return Step::All(vec![Step::View(ViewChange::Reset), Step::Speed(0), self.resume()]);
        }
        self.ask_for_help(stage);
        if self.phase != PuzzlePhase::Steering {
            return Step::Stay;
        }
        let is_spent = stage.world().space_goes_to().is_none();
        self.spent_at = is_spent.then(|| self.spent_at.unwrap_or(stage.playback.now()));
        if !self.trying.is_over(stage) {
            return Step::Stay;
        }
        self.trying.ask_the_judge(stage);
        match (self.trying.ruling().cloned(), self.help.get().map(|help| help.key.clone())) {
            (Some(ruling), Some(key)) => self.end_try(stage, ruling, key),
            _ => Step::Stay,
        }
    }

    fn plays(&self, _: &Stage) -> Plays {
        Plays {
            scratch: self.trying.scratch().filter(|_| self.hides_the_answer()).cloned(),
            hides_future: self.hides_the_answer(),
            is_open_ended: self.phase != PuzzlePhase::Shown,
            ..Plays::default()
        }
    }

    fn focus(&self, stage: &Stage) -> Focus {
        let area = self.area(stage);
        let frames = self.frames_of_a_try(stage);
        match self.phase {
            PuzzlePhase::Aiming if stage.world().frame() == self.puzzle.start_frame() => {
                Focus { area, frames, ..Focus::aiming(self.aim) }
            }
            PuzzlePhase::Solved | PuzzlePhase::Shown => {
                Focus { area, route_from: Some(0), ..Focus::default() }
            }
            _ => Focus { area, frames, ..Focus::default() },
        }
    }

    fn close_up(&self) -> CloseUp {
        CloseUp::AfterWords
    }

    fn sight(&self, stage: &Stage) -> Option<CloseUpOf> {
        let has_one_place = !self.puzzle.goal().anywhere && stage.pointer.is_none();
        has_one_place.then(|| landmarks::crux(stage)).flatten()
    }

    fn draw_tools(&self, stage: &Stage, pen: &mut Pen) {
        draw_landmarks(pen, &landmarks::ahead(stage));
        if let Some(reach) = self.reach().filter(|_| self.phase == PuzzlePhase::Aiming) {
            overlay::reach(pen, reach, None);
        }
        overlay::worm_arrows(pen, stage.world());
    }
}

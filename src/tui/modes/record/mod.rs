//! Recording a try: aiming an animal, and then the game's one key.

mod again;
mod aim;
mod forecast;
mod old_try;
mod panel;
mod space;
mod turn;

use ratatui::text::{Line, Span};

use super::panels::{write_events, write_inspector, write_outcome};
use super::placing::worms;
use super::shaping::{self, Shaping};
use super::watch::{next_turn_hint, play_hint, step_hint};
use super::{Mode, Pointer, advice, over_the_viewer};
use crate::analysis::{footing, words};
use crate::document::Change;
use crate::file::count;
use crate::job::Query;
use crate::replay::List;
use crate::scene::{ColourRole, Pen, overlay};
use crate::sim::{Action, Animal, Input, Kind, Release, Vector, World};
use crate::tui::keys::argument::{AimAt, Animals, Releasing};
use crate::tui::keys::input::REPEAT_DELAY;
use crate::tui::keys::{Aim, Always, Context, Edit, Hint, Record, Tries};
use crate::tui::layers::{CommandResult, Step};
use crate::tui::stage::{Focus, Moment, Plays, Stage, ViewChange};
use crate::tui::widgets::layout::Panel;
use crate::tui::widgets::page::Page;
use again::{Again, TryStart};
pub use aim::tell_of_reversal;
use old_try::OldTry;
use panel::Phase;
pub use panel::space_label;
use turn::TurnNear;
pub use turn::can_turn;

#[derive(Default)]
pub struct Recording {
    intent: Intent,
    aim: Option<Release>,
    take_over: Option<TakeOver>,
    /// Where this try started, if it is a second one.
    try_start: Option<TryStart>,
    old_try: OldTry,
    reach: Query<aim::ReachAt>,
    turn: Query<TurnNear>,
    /// The frame on which the picture has been paused for a reversal.
    suggested_frame: Option<u32>,
    /// The number of undo steps just after Try again took a release away.
    steps_when_emptied: Option<usize>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Intent {
    /// Aim whenever no animal is out.
    #[default]
    AimWhenFree,
    /// Aim, though one may be.
    AimNow,
    /// See the released animal through, and then its result.
    Steer,
}

/// The inputs after `frame` don't play, so that the screen shows what a new input would act on.
/// That holds for as long as the try has these inputs.
struct TakeOver {
    frame: u32,
    inputs: List<Input>,
}

impl Recording {
    fn phase(&self, world: &World) -> Phase {
        match (self.intent, world.has_animals()) {
            (Intent::AimNow, _) | (Intent::AimWhenFree, false) => Phase::Aiming,
            (_, true) => Phase::Steering,
            (Intent::Steer, false) if world.released() == 0 => Phase::Aiming,
            (Intent::Steer, false) => Phase::Finished,
        }
    }

    fn aimed(&self, stage: &Stage) -> Release {
        self.aim.unwrap_or_else(|| stage.aim())
    }

    fn taken_over_at(&self, stage: &Stage) -> Option<u32> {
        let take_over = self.take_over.as_ref()?;
        take_over.inputs.is(&stage.replay().inputs).then_some(take_over.frame)
    }

    fn take_over(&mut self, stage: &Stage) -> Step {
        let frame = stage.frame();
        let inputs = stage.replay().inputs.clone();
        let later = inputs.len() - stage.document().timeline().inputs_up_to(frame);
        self.take_over = Some(TakeOver { frame, inputs });
        self.old_try.remember(stage, frame);
        let mut said = Vec::new();
        if stage.world().has_animals() && !self.waits_to_play(stage) {
            said.push(format!("{} is the animal's now, and p plays.", Record::Space));
        }
        if later > 0 {
            said.push(format!("A new input replaces {}.", count(later, "later one")));
        }
        let say = if said.is_empty() { Step::Stay } else { Step::Say(said.join(" ")) };
        Step::Pause.then(say)
    }

    /// Records from the frame on show.
    pub fn start(&mut self, stage: &Stage) -> CommandResult {
        self.aim = Some(self.aimed(stage));
        self.intent = Intent::AimWhenFree;
        self.try_start = None;
        Ok(self.take_over(stage).then(Step::View(ViewChange::Follow)))
    }

    /// Aims as `:aim` or the plan asks.
    pub fn aim_as_asked(&mut self, stage: &Stage, asked: AimAt) -> CommandResult {
        let aim = aim::as_asked(stage, self.aimed(stage), asked)?;
        let is_new = self.aim.replace(aim).is_none();
        self.intent = Intent::AimNow;
        let step = if is_new { self.take_over(stage) } else { Step::Pause };
        Ok(step.then(Step::View(ViewChange::Follow)))
    }

    pub fn try_again(&mut self, stage: &Stage) -> CommandResult {
        let Again { step, start } = again::with_same_luck(stage, self.try_start)?;
        self.old_try.remember(stage, start.frame);
        self.intent = if start.aims_again { Intent::AimNow } else { Intent::Steer };
        self.aim = Some(start.release);
        self.try_start = Some(start);
        self.suggested_frame = None;
        self.steps_when_emptied = start.aims_again.then(|| stage.document().undo_steps() + 1);
        self.take_over = None;
        Ok(step.then(Step::View(ViewChange::Follow)))
    }

    /// Acts on the frame that the user saw, and by what that frame showed.
    pub fn press_space(&mut self, stage: &Stage) -> CommandResult {
        stage.check_caught_up()?;
        let space = Record::Space;
        let step = match self.phase(stage.world()) {
            Phase::Steering if self.waits_to_play(stage) => {
                let said = format!("Playing. The next {space} is the animal's.");
                return Ok(Step::Play(stage.frame()).then(Step::Say(said)));
            }
            Phase::Steering if self.suggested_frame.take() == Some(stage.frame()) => {
                space::press_as_suggested(stage)
            }
            Phase::Steering => space::press(stage)?,
            _ if stage.playback.since_press.is_under(REPEAT_DELAY) => {
                return Ok(Step::Say(format!(
                    "A held {space} releases nothing: let go, and press it again."
                )));
            }
            _ => space::release(stage, self.aimed(stage))?,
        };
        if !stage.playback.is_fork() {
            self.old_try.remember(stage, stage.frame());
        }
        Ok(step)
    }

    /// Whether Space plays, though an animal is out. It does where Try again has just left it, and
    /// on a release that has just been taken over: nobody means to set it off in their own hands.
    fn waits_to_play(&self, stage: &Stage) -> bool {
        let frame = stage.frame();
        let is_unplayed =
            |start: TryStart| start.frame == frame && start.inputs == stage.replay().inputs.len();
        let is_in_hand =
            self.taken_over_at(stage) == Some(frame) && space::release_on_show(stage).is_some();
        !stage.playback.seen().playing && (self.try_start.is_some_and(is_unplayed) || is_in_hand)
    }

    pub fn shape(&mut self, stage: &Stage, shaping: Shaping) -> CommandResult {
        let aim = shaping.apply(self.aimed(stage), stage.world().terrain())?;
        let step = self.aim_at(stage, aim);
        let has_moved = matches!(shaping, Shaping::Move(..));
        Ok(if has_moved { step.then(Step::View(ViewChange::Follow)) } else { step })
    }

    fn aim_at(&mut self, stage: &Stage, aim: Release) -> Step {
        self.aim = Some(aim);
        match self.phase(stage.world()) {
            Phase::Aiming => {}
            Phase::Finished => self.intent = Intent::AimWhenFree,
            Phase::Steering => {
                self.intent = Intent::AimNow;
                // Just after Try again, another animal is meant in place of this one, not beside it.
                let tried = stage.release_near(u32::MAX).filter(|_| self.waits_to_play(stage));
                let tried = tried.filter(|released| released.frame <= stage.frame());
                return tried.map_or(Step::Pause, |released| Step::Go(released.frame));
            }
        }
        Step::Stay
    }

    pub fn release(&mut self, stage: &Stage, releasing: Releasing) -> CommandResult {
        stage.check_caught_up()?;
        Ok(space::release_as_told(stage, self.aimed(stage), releasing))
    }

    pub fn aim_another(&mut self, _: &Stage) -> CommandResult {
        self.intent = Intent::AimNow;
        Ok(Step::Pause)
    }

    pub fn set_velocity(&mut self, stage: &Stage, velocity: Option<Vector>) -> CommandResult {
        match velocity {
            Some(velocity) => self.shape(stage, Shaping::Velocity(velocity)),
            None => Ok(shaping::ask_for_velocity(Aim::Velocity)),
        }
    }

    pub fn next_ground(&mut self, stage: &Stage) -> CommandResult {
        Ok(self.aim_at(stage, aim::on_next_ground(stage, self.aimed(stage))?))
    }

    pub fn play_advice(&mut self, stage: &Stage) -> CommandResult {
        aim::play_advice(stage, self.aimed(stage))
    }

    pub fn play_best(&mut self, stage: &Stage) -> CommandResult {
        aim::play_best(stage, self.aimed(stage))
    }

    pub fn release_until(&mut self, stage: &Stage, frame: u32) -> CommandResult {
        let aim = self.aimed(stage);
        aim::release_until(stage, aim, frame, format!("Released the {}.", aim.kind.name()))
    }

    pub fn toggle_worm(&mut self, stage: &Stage) -> CommandResult {
        worms::toggle(stage, self.aimed(stage).at)
    }

    pub fn look_for_a_turn(&mut self, stage: &Stage) -> CommandResult {
        if !can_turn(self.aimed(stage).kind) {
            return Err("Space turns only a skunk or a mole round.".into());
        }
        stage.check_caught_up()?;
        self.turn.ask(Some(self.turn_near(stage)), stage.asker());
        self.turn.wait(stage.asker());
        Ok(Step::Pause.then(Step::say("Looking for a turn…")))
    }

    fn turn_near(&self, stage: &Stage) -> TurnNear {
        TurnNear { moment: Moment::of(stage.playback.playhead()), aim: self.aimed(stage) }
    }

    /// Acts on the search for a turn once it ends, unless the user has moved on.
    fn go_to_the_turn(&mut self, stage: &Stage) -> Step {
        let wanted = self.turn.question().filter(|asked| **asked == self.turn_near(stage));
        self.turn.ask(wanted.cloned(), stage.asker());
        let Some(&found) = self.turn.get() else {
            return Step::Stay;
        };
        self.turn = Query::default();
        let name = self.aimed(stage).kind.name();
        let Some(turn) = found else {
            return Step::Warn(format!(
                "No {name} turns near here. It needs a wall to bounce off."
            ));
        };
        let aim = self.aimed(stage);
        let said = if turn.release == aim {
            format!("Released the {name}.")
        } else if turn.release.at.steps_to(aim.at) < Animal::mask_at(aim.at).width() {
            format!("Released the {name}, facing {}.", turn.release.facing.name())
        } else {
            format!("The {name} starts from a spot nearby, where it is easier to turn.")
        };
        self.aim = Some(turn.release);
        self.suggested_frame = Some(turn.frame);
        aim::release_until(stage, turn.release, turn.frame, said).unwrap_or_else(Step::Warn)
    }

    pub fn stop(&mut self, stage: &Stage) -> CommandResult {
        if self.phase(stage.world()) == Phase::Aiming && stage.world().has_animals() {
            self.intent = Intent::Steer;
            return Ok(Step::Stay);
        }
        let said =
            format!("Stopped recording. {} takes over again from the frame on show.", Edit::Record);
        // A try in which nothing was released isn't worth keeping, nor showing.
        let is_empty = self.steps_when_emptied == Some(stage.document().undo_steps());
        let take_back = if is_empty { Step::run(Edit::Undo) } else { Step::Stay };
        Ok(Step::All(vec![Step::Pause, Step::Back, take_back, Step::Say(said)]))
    }
}

impl Mode for Recording {
    fn name(&self) -> &'static str {
        "record"
    }

    fn contexts(&self, stage: &Stage) -> Vec<Context> {
        match self.phase(stage.world()) {
            Phase::Steering => over_the_viewer(&[Context::Record]),
            Phase::Aiming | Phase::Finished => over_the_viewer(&[Context::Aim, Context::Record]),
        }
    }

    fn point(&mut self, stage: &Stage, pointer: Pointer) -> Option<CommandResult> {
        match pointer {
            Pointer::Press { pixel, secondary: false } | Pointer::Drag(pixel)
                if self.phase(stage.world()) != Phase::Steering =>
            {
                Some(Ok(self.aim_at(stage, aim::near(stage, self.aimed(stage), pixel))))
            }
            _ => None,
        }
    }

    fn edited(&mut self, stage: &Stage, change: &Change) {
        if let Change::Worms(worms) = change {
            self.aim = self.aim.map(|aim| footing::aim_of_me(stage.world().terrain(), worms, aim));
        }
        let is_release = |input: &Input| matches!(input.action, Action::Release(_));
        match change {
            // The solver's answer to an aim is a release too, so there is nothing left to aim.
            Change::Record { inputs, .. } if inputs.iter().any(is_release) => {
                self.intent = Intent::Steer
            }
            Change::Add { .. } | Change::Show(_) => self.intent = Intent::Steer,
            Change::Record { .. } | Change::TryAgain { seed: None, .. } => {}
            // The old paths were on other land, or under other luck.
            _ => self.old_try.forget(),
        }
    }

    fn update(&mut self, stage: &Stage) -> Step {
        self.old_try.update(stage);
        let is_aiming = self.phase(stage.world()) == Phase::Aiming;
        self.reach.ask(aim::ReachAt::of(stage).filter(|_| is_aiming), stage.asker());
        let is_set_up = is_aiming && stage.replay().inputs.is_empty();
        let wait = if is_set_up { advice::wait_for_rest(stage) } else { Step::Stay };
        wait.then(self.go_to_the_turn(stage))
    }

    fn plays(&self, stage: &Stage) -> Plays {
        Plays { up_to: self.taken_over_at(stage), is_open_ended: true, ..Plays::default() }
    }

    fn focus(&self, stage: &Stage) -> Focus {
        match self.phase(stage.world()) {
            Phase::Aiming => Focus::aiming(self.aimed(stage)),
            Phase::Steering => Focus {
                imagined: stage.space_if_paused(),
                route_from: Some(stage.world().frame()),
                lists_tries: self.try_start.is_some(),
                ..Focus::default()
            },
            Phase::Finished => Focus { route_from: Some(0), lists_tries: true, ..Focus::default() },
        }
    }

    fn aim(&self) -> Option<Release> {
        self.aim
    }

    fn hints(&self, stage: &Stage) -> Vec<Hint> {
        let again = Hint::new(Edit::TryAgain, "Try again");
        let save = Hint::new(Always::Save, "Save");
        let done = Hint::new(Record::Stop, "Done");
        match self.phase(stage.world()) {
            Phase::Aiming => vec![
                Hint::new(Record::Space, "Release ").primary(),
                Hint::new(Aim::Flip, super::shaping::flip_label(self.aimed(stage).facing)),
                Hint::new(Edit::Plan(Some(Animals::All)), "Best shot"),
                save,
                done,
                Hint::new(Edit::Pencil, "Draw land"),
            ],
            Phase::Steering if self.waits_to_play(stage) => {
                let play = Hint::new(Record::Space, "Play    ").primary();
                vec![play, step_hint(), again, save, done]
            }
            Phase::Steering => {
                let play = play_hint(stage).primary_if(!panel::is_time_for_space(stage));
                let rest = [play, step_hint(), again, save, done];
                panel::space_hint(stage).into_iter().chain(rest).collect()
            }
            // The place of the Space button goes to something harmless, for a click that comes late.
            Phase::Finished => {
                let mut hints = vec![Hint::new(Record::Another, "Aim another "), again.primary()];
                hints.extend(next_turn_hint(stage));
                hints.extend([
                    save,
                    Hint::new(Tries::Panel, "Tries"),
                    done,
                    Hint::new(Edit::Puzzle, "Try the puzzle"),
                    Hint::new(Edit::Retry, "New luck"),
                ]);
                hints
            }
        }
    }

    fn toolbar(&self, stage: &Stage) -> Vec<Hint> {
        let chosen = self.aimed(stage).kind;
        let animal = |kind: Kind| {
            Hint::new(Record::Animal(kind), words::capitalised(kind.name()))
                .primary_if(kind == chosen)
        };
        Kind::ALL.map(animal).into_iter().chain([Hint::new(Edit::Worm(None), "Worm")]).collect()
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("REC", ColourRole::Alert)
    }

    fn status(&self, stage: &Stage) -> Option<Line<'static>> {
        let phase = self.phase(stage.world());
        Some(panel::status(stage, phase, self.aimed(stage), self.waits_to_play(stage)))
    }

    fn panel(&self, stage: &Stage) -> Panel {
        if self.phase(stage.world()) == Phase::Steering { Panel::IfRoom } else { Panel::Full }
    }

    fn draw_panel(&self, stage: &Stage, page: &mut Page) {
        let phase = self.phase(stage.world());
        match phase {
            Phase::Aiming => forecast::write(stage, self.aimed(stage), page),
            Phase::Finished => {
                write_outcome(stage, page);
                forecast::write_result(stage, page);
            }
            Phase::Steering => {
                write_inspector(stage, page);
                panel::offer_reversal(stage, page);
            }
        }
        if stage.focus().lists_tries && !stage.viewport.shows_why() {
            panel::write_tries(stage, page);
        }
        if phase != Phase::Aiming || stage.viewport.shows_why() {
            write_events(stage, page);
        }
    }

    fn draw_tools(&self, stage: &Stage, pen: &mut Pen) {
        if !stage.hides_future() {
            self.old_try.draw(pen, stage.world().frame());
        }
        if let Some(Some(reach)) = self.reach.get() {
            overlay::reach(pen, reach, self.aim.map(|aim| aim.at));
        }
        overlay::worm_arrows(pen, stage.world());
    }
}

//! Recording a take: aiming an animal, and then the game's one key.

mod aim;
mod panel;
mod space;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::text::{Line, Span};

use super::panels::EventList;
use super::watch::play_hint;
use super::{Mode, Next, Pointer, over_the_viewer};
use crate::analysis::Paths;
use crate::file::count;
use crate::job::Progress;
use crate::replay::random_seed;
use crate::scene::{ColourRole, Pen, overlay};
use crate::sim::{Release, World};
use crate::tui::keys::{Action, Aim, Always, Context, Edit, Hint, Play, Record, Takes};
use crate::tui::layers::Done;
use crate::tui::player::{Focus, Imagined, Loop, Memo, Player};
use crate::tui::widgets::layout::Panel;

/// How much of the take that is being recorded over stays on show.
const OLD_TAKE_FRAMES: u32 = 3000;

#[derive(Default)]
pub struct Recording {
    intent: Intent,
    /// By the timeline's revision, and the frame that it starts on.
    old_take: Memo<(u64, u32), Paths>,
    events: EventList,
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Aiming,
    Steering,
    Finished,
}

impl Recording {
    fn stage(&self, world: &World) -> Stage {
        match (self.intent, world.has_animals()) {
            (Intent::AimNow, _) | (Intent::AimWhenFree, false) => Stage::Aiming,
            (_, true) => Stage::Steering,
            (Intent::Steer, false) if world.released() == 0 => Stage::Aiming,
            (Intent::Steer, false) => Stage::Finished,
        }
    }

    /// The later inputs stop playing, so that the screen shows what a new input would act on. They
    /// stay in the replay until one is entered.
    fn take_over(&mut self, player: &mut Player, frame: u32) {
        self.remember_old_take(player, frame);
        player.fork_at(Some(frame));
        match player.replay().inputs.len() - player.timeline().inputs().len() {
            0 => {}
            later => player.say(format!(
                "Your first new input replaces {}; {} keeps them.",
                count(later, "later input"),
                Record::Stop
            )),
        }
    }

    fn remember_old_take(&mut self, player: &mut Player, frame: u32) {
        let timeline = player.document.timeline().clone();
        if timeline.inputs_up_to(frame) < timeline.inputs().len() {
            self.old_take.ask(Some((timeline.revision(), frame)), |_| {
                move |job: &Progress| {
                    Paths::between(&timeline.for_job(job), frame, frame + OLD_TAKE_FRAMES).0
                }
            });
            self.old_take.wait(&mut player.patience);
        }
    }

    fn retry(&mut self, player: &mut Player) -> Done<()> {
        let (_, frame, release) = player
            .nearest_release()
            .ok_or("No animal has been released yet, so there is nothing to try again.")?;
        let seed = random_seed();
        (self.intent, self.old_take, player.aim, player.scene.pinned) =
            (Intent::Steer, Memo::default(), Some(release), None);
        player.practise_from(frame, seed);
        player.go(frame, true);
        player.say(format!("Practice, under seed {seed}. The replay stays as it is."));
        Ok(())
    }
}

impl Mode for Recording {
    fn name(&self) -> &'static str {
        "record"
    }

    fn contexts(&self, player: &Player) -> Vec<Context> {
        match self.stage(player.world()) {
            Stage::Steering => over_the_viewer(&[Context::Record]),
            Stage::Aiming | Stage::Finished => over_the_viewer(&[Context::Aim, Context::Record]),
        }
    }

    fn enter(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done<()> {
        let place =
            (action == Edit::Aim.into()).then(|| aim::place(player, argument)).transpose()?;
        let (frame, was_recording) = (player.pause_on_seen_frame(), player.playback.runs_past_end);
        if action == Edit::Retry.into() {
            self.retry(player)?;
        } else if let Some(at) = place {
            (self.intent, player.aim) = (Intent::AimNow, Some(Release { at, ..player.aim() }));
            if !was_recording {
                self.take_over(player, frame);
            }
        } else {
            self.intent = Intent::AimWhenFree;
            self.take_over(player, frame);
        }
        self.resume(player);
        Ok(())
    }

    fn resume(&mut self, player: &mut Player) {
        player.aim();
        let playback = &mut player.playback;
        (playback.runs_past_end, playback.backward, playback.repeat) = (true, false, Loop::Off);
        player.scene.follower.camera.follows = true;
    }

    fn leave(&mut self, player: &mut Player) {
        player.pause_on_seen_frame();
        player.playback.runs_past_end = false;
        if player.is_practising() {
            player
                .say(format!("Practice is over, and the seed is {} again.", player.replay().seed));
        }
        player.fork_at(None);
    }

    fn run(&mut self, player: &mut Player, action: Action, argument: Option<&str>) -> Done<Next> {
        let stage = self.stage(player.world());
        match action {
            Action::Record(Record::Space) => return self.press_space(player),
            Action::Record(Record::Release) => {
                return self.release_as_told(player, argument);
            }
            Action::Record(Record::Another) => {
                player.pause_on_seen_frame();
                self.intent = Intent::AimNow;
            }
            Action::Record(Record::Stop)
                if stage == Stage::Aiming && player.world().has_animals() =>
            {
                self.intent = Intent::Steer;
            }
            Action::Record(Record::Stop) => {
                player.say(format!(
                    "Stopped recording. {} records again from the frame on show.",
                    Edit::Record
                ));
                return Ok(Next::Back);
            }
            Action::Record(Record::Animal) if stage == Stage::Steering => {
                aim::shape(player, action, argument)?;
                let next = player.aim().kind.name();
                player.say(format!("The {next} is next. Press {} to aim it now.", Record::Another));
            }
            Action::Record(Record::Animal) | Action::Aim(_) => {
                if stage == Stage::Finished {
                    self.intent = Intent::AimWhenFree;
                }
                return aim::shape(player, action, argument).map(Next::Step);
            }
            Action::Play(Play::Reversal) if stage == Stage::Aiming => {
                aim::tell_of_reversal(player)?
            }
            _ => return Next::PASS,
        }
        Next::STAY
    }

    fn point(&mut self, player: &mut Player, pointer: Pointer) -> Done<Next> {
        match pointer {
            Pointer::Press { pixel, secondary: false } | Pointer::Drag(pixel)
                if self.stage(player.world()) != Stage::Steering =>
            {
                self.intent =
                    if self.intent == Intent::Steer { Intent::AimWhenFree } else { self.intent };
                aim::aim_near(player, pixel);
                Next::STAY
            }
            _ => self.events.point(player, pointer),
        }
    }

    fn update(&mut self, player: &mut Player) -> bool {
        player.needs_drawing |= self.old_take.poll();
        // The solver's answer to an aim is a release, so there is nothing left to aim.
        if std::mem::take(&mut player.aim_was_released) {
            self.intent = Intent::Steer;
        }
        self.old_take.is_busy()
    }

    fn focus(&self, player: &Player) -> Focus {
        match (self.stage(player.world()), player.aim) {
            (Stage::Aiming, Some(aim)) => {
                Focus { cursor: Some(aim.at), imagined: Imagined::Release(aim), ..Focus::default() }
            }
            (Stage::Steering, _) => Focus {
                imagined: Imagined::space_if_paused(player),
                route_from: Some(player.world().frame()),
                ..Focus::default()
            },
            _ => Focus { route_from: Some(0), ..Focus::default() },
        }
    }

    fn hints(&self, player: &Player) -> Vec<Hint> {
        let (stop, save) = ((Record::Stop.into(), 1, "stop"), (Always::Save.into(), 1, "save"));
        let retry = (Edit::Retry.into(), 1, "retry");
        match self.stage(player.world()) {
            Stage::Aiming => vec![
                (Aim::Move.into(), 4, "aim"),
                (Record::Animal.into(), 6, "animal"),
                (Aim::Flip.into(), 1, "face"),
                match player.replay().targets.is_empty() {
                    true => (Aim::Target.into(), 1, "target"),
                    false => (Edit::Plan.into(), 1, ""),
                },
                stop,
                (Edit::Solve.into(), 1, "solve"),
                (Edit::Pencil.into(), 1, "pencil"),
                save,
            ],
            Stage::Steering => {
                let reversal = (Play::Reversal.into(), 1, "reversal");
                let helps = if player.settings.hides_future { retry } else { reversal };
                vec![
                    play_hint(player),
                    (Play::Step.into(), 2, "frame"),
                    helps,
                    save,
                    stop,
                    (Play::Speed.into(), 2, "speed"),
                ]
            }
            Stage::Finished => {
                let (takes, aim) =
                    ((Takes::Panel.into(), 1, "takes"), (Record::Another.into(), 1, "aim"));
                vec![aim, retry, (Edit::Inputs.into(), 1, "retime"), save, stop, takes]
            }
        }
    }

    fn badge(&self) -> Option<Span<'static>> {
        super::badge("REC", ColourRole::Alert)
    }

    fn status(&self, player: &Player) -> Option<Line<'static>> {
        Some(panel::status(player, self.stage(player.world())))
    }

    fn panel(&self, player: &Player) -> Panel {
        if self.stage(player.world()) == Stage::Aiming { Panel::Full } else { Panel::IfRoom }
    }

    fn draw_panel(&mut self, player: &Player, mut area: Area, buffer: &mut Buffer) {
        match (self.stage(player.world()), player.aim) {
            (Stage::Aiming, Some(aim)) => panel::write_aim(player, aim, &mut area, buffer),
            (Stage::Finished, _) => super::panels::write_outcome(player, &mut area, buffer),
            _ => super::panels::write_inspector(player, &mut area, buffer),
        }
        self.events.draw(player, area, buffer);
    }

    fn draw_tools(&self, player: &Player, pen: &mut Pen) {
        let old_take = self.old_take.get().filter(|_| !player.settings.hides_future);
        old_take
            .iter()
            .flat_map(|paths| &paths.list)
            .for_each(|it| pen.path(&it.points, ColourRole::OldTake));
        overlay::target_arrows(pen, player.world());
    }
}

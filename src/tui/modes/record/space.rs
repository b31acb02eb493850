//! The game's one key: it releases an animal, and after that it is the animal's.

use super::{Intent, Recording, Stage};
use crate::analysis::words;
use crate::document::Change;
use crate::drill::Verdict;
use crate::sim::{self, Input, Release, World};
use crate::tui::keys::input::REPEAT_DELAY;
use crate::tui::keys::{Answer, Record, argument};
use crate::tui::layers::question::Question;
use crate::tui::layers::{Done, Step};
use crate::tui::modes::Next;
use crate::tui::player::{Player, Work};

impl Recording {
    /// On the frame that the user saw, and by what that frame showed.
    pub(super) fn press_space(&mut self, player: &mut Player) -> Done<Next> {
        let (seen, world) = (player.seen, player.seen_world());
        player.check_caught_up()?;
        if self.stage(&world) != Stage::Steering {
            return self.release(player, &world);
        }
        let animal = world.space_goes_to().map(|animal| animal.id).ok_or_else(|| {
            format!(
                "This animal has no use for Space, so nothing was recorded; {} aims another.",
                Record::Another
            )
        })?;
        self.record(player, Input { frame: seen.frame, action: sim::Action::Space })?;
        if seen.playing {
            player.playback.carry_on_from(seen.frame, player.now);
        }
        let timeline = player.timeline().clone();
        player.start_task(Work::Judging, move |job| {
            let verdict = Verdict::of(&timeline.for_job(job), animal, seen.frame);
            move |player: &mut Player| {
                verdict.into_iter().for_each(|it| {
                    player.add_to_notice(
                        &format!("Recorded on frame {}: Space.", seen.frame),
                        &format!("Space on frame {}: {it}.", seen.frame),
                    )
                })
            }
        });
        Next::STAY
    }

    fn release(&mut self, player: &mut Player, world: &World) -> Done<Next> {
        let (aim, frame) = (player.aim(), player.seen.frame);
        if player.since_same_key.is_some_and(|since| since < REPEAT_DELAY) {
            player.say(format!(
                "A held {} releases nothing: let go, and press it again.",
                Record::Space
            ));
            return Next::STAY;
        }
        if let Some(refusal) = world.refusal_of(&aim) {
            return Err(format!("Not released: {}.", words::refusal(refusal)));
        }
        let Some((_, there)) = release_on(player, frame) else {
            return self.start(player, frame, aim, None);
        };
        let text = format!(
            "Frame {frame} has a release already: {}.",
            words::action(&sim::Action::Release(there))
        );
        let question = Question::new("Replace that release?", text)
            .or(&[Answer::Yes, Answer::Accept], "replace it", |_| {
                Step::run(Record::Release, "replace")
            })
            .or(&[Answer::No], "release both", |_| Step::run(Record::Release, "add"));
        Ok(Next::Step(question.ask(player)))
    }

    /// With `add` or `replace`, for a frame that may have a release already.
    pub(super) fn release_as_told(
        &mut self,
        player: &mut Player,
        argument: Option<&str>,
    ) -> Done<Next> {
        player.check_caught_up()?;
        let replaces =
            argument::choice(argument.or(Some("add")), &[("add", false), ("replace", true)])?;
        let (frame, aim) = (player.pause_on_seen_frame(), player.aim());
        let replaced = release_on(player, frame).filter(|_| replaces).map(|(index, _)| index);
        self.start(player, frame, aim, replaced)
    }

    /// `replacing` is the index of the first input that gives way, if that is on this frame.
    fn start(
        &mut self,
        player: &mut Player,
        frame: u32,
        aim: Release,
        replacing: Option<usize>,
    ) -> Done<Next> {
        let input = Input { frame, action: sim::Action::Release(aim) };
        match replacing {
            Some(at) => self.record_at(player, at, input),
            None => self.record(player, input),
        }?;
        (self.intent, player.scene.pinned, player.playback.backward) = (Intent::Steer, None, false);
        player.go(frame, true);
        Next::STAY
    }

    fn record(&mut self, player: &mut Player, input: Input) -> Done<()> {
        self.record_at(player, player.timeline().inputs_up_to(input.frame), input)
    }

    fn record_at(&mut self, player: &mut Player, at: usize, input: Input) -> Done<()> {
        let frame = input.frame;
        if player.is_practising() {
            return player.practise(at, input);
        }
        if !player.is_forked() {
            self.remember_old_take(player, frame);
        }
        let said = match &input.action {
            sim::Action::Space => format!("Recorded on frame {frame}: Space."),
            action => format!("Recorded on frame {frame}: {}.", words::action(action)),
        };
        let has_later_captions = at < player.replay().inputs.len()
            && player.replay().marks.last().is_some_and(|it| it.frame > frame);
        player.change(Change::Record { at, inputs: vec![input] }, said)?;
        if let Some(notice) = player.notice.as_mut().filter(|_| has_later_captions) {
            notice.text += " Later captions stay as they were.";
        }
        Ok(())
    }
}

/// The last release on that frame, with its index.
pub(super) fn release_on(player: &Player, frame: u32) -> Option<(usize, Release)> {
    let played = player.timeline().inputs().range(0..player.timeline().inputs_up_to(frame));
    let mut on_frame = played.enumerate().rev().take_while(|(_, input)| input.frame == frame);
    on_frame.find_map(|(index, input)| match input.action {
        sim::Action::Release(release) => Some((index, release)),
        _ => None,
    })
}

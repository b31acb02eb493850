//! Moving the aim, and asking about the animal that it would release.

use crate::analysis::{Reach, SpaceWindow, footing, words};
use crate::document::Change;
use crate::job::{Answering, Pace, Question};
use crate::sim::{Action, Animal, Input, Point, Release};
use crate::tui::keys::argument::AimAt;
use crate::tui::layers::{CommandResult, Step};
use crate::tui::modes::shaping;
use crate::tui::stage::{Moment, Stage, ViewChange, release_to_replace, world_to_aim_in};
use crate::tui::task::{Task, TaskOutcome, Work};

/// The ground that `Me` can get to from where it stands.
#[derive(Clone, PartialEq)]
pub struct ReachAt(Moment);

impl ReachAt {
    /// `None` unless there is a `Me` and the world on screen holds still.
    pub fn of(stage: &Stage) -> Option<Self> {
        let is_at_rest = !stage.playback.is_playing() && !stage.playback.is_catching_up();
        (is_at_rest && stage.world().me().is_some())
            .then(|| Self(Moment::of(stage.playback.playhead())))
    }
}

impl Question for ReachAt {
    type Answer = Option<Reach>;
    const PACE: Pace = Pace::Screen;

    fn answer(&self, job: &Answering<Self::Answer>) -> Self::Answer {
        Reach::in_a_turn(&world_to_aim_in(&self.0, job.progress), job.progress)
    }
}

/// Records `aim` with the Spaces of someone who follows the panel's advice exactly, and plays it.
pub fn play_advice(stage: &Stage, aim: Release) -> CommandResult {
    stage.check_caught_up()?;
    let forecast = stage.answers.forecast();
    let forecast = forecast.ok_or("The advice isn't ready yet; try again in a moment.")?;
    if !forecast.advice.helps() {
        return play_best(stage, aim);
    }
    let said = format!("Recorded: {}.", forecast.advice.words);
    Ok(record(stage, aim, &forecast.advised_presses, said).then(Step::Play(stage.world().frame())))
}

/// Records `aim` with the Spaces that the panel shows as its best, and plays it.
pub fn play_best(stage: &Stage, aim: Release) -> CommandResult {
    stage.check_caught_up()?;
    let best = match stage.answers.forecast().and_then(|forecast| forecast.best.as_ref()) {
        Some(Some(best)) if best.release == aim => best,
        Some(None) => {
            return Err("No Space makes this aim score. Try another spot or animal.".into());
        }
        _ => return Err("Its best Space isn't known yet; try again in a moment.".into()),
    };
    let presses: Vec<_> = best.presses.iter().map(|press| press.frame).collect();
    let record = record(stage, aim, &presses, format!("Recorded: {}.", best.words()));
    Ok(record.then(Step::Play(stage.world().frame())))
}

/// Releases `aim`, and pauses on a later frame.
pub fn release_until(stage: &Stage, aim: Release, frame: u32, said: String) -> CommandResult {
    stage.check_caught_up()?;
    if let Some(refusal) = stage.world().refusal_of(&aim) {
        return Err(format!("Not released: {}.", words::refusal(refusal)));
    }
    Ok(record(stage, aim, &[], said).then(Step::Go(frame.max(stage.world().frame()))))
}

/// Records `aim` as the panel foresees it, with Space on those frames.
fn record(stage: &Stage, aim: Release, presses: &[u32], said: String) -> Step {
    let frame = stage.world().frame();
    let timeline = stage.timeline();
    let at = release_to_replace(timeline, stage.world()).unwrap_or(timeline.inputs_up_to(frame));
    let mut inputs = vec![Input { frame, action: Action::Release(stage.world().by_me(aim)) }];
    inputs.extend(presses.iter().map(|&frame| Input { frame, action: Action::Space }));
    Step::edit(Change::Record { at, inputs }, said).then(Step::View(ViewChange::Select(None)))
}

/// The aim that `:aim` or the plan asks for.
pub fn as_asked(stage: &Stage, aim: Release, asked: AimAt) -> CommandResult<Release> {
    let terrain = stage.world().terrain();
    match asked {
        AimAt::Release(release) => Ok(release),
        AimAt::Pixel(at) if shaping::reach(terrain).contains(at) => Ok(Release { at, ..aim }),
        AimAt::Pixel(at) => Err(shaping::off_the_map(at, terrain)),
    }
}

/// From the lowest ground, it goes round to the highest.
pub fn on_next_ground(stage: &Stage, aim: Release) -> CommandResult<Release> {
    let terrain = stage.world().terrain();
    let from_the_top = || footing::below(terrain, Point::new(aim.at.x, -2));
    let ground = footing::below(terrain, aim.at).or_else(from_the_top);
    let at = ground.filter(|&at| at != aim.at).ok_or("There is no other ground in this column.")?;
    Ok(Release { at, ..aim })
}

/// The mouse's cells are coarse, so ground within a cell or two is what was meant.
pub fn near(stage: &Stage, aim: Release, pixel: Point) -> Release {
    let reach_px = stage.viewport.view().zoom.px_in(8);
    let terrain = stage.world().terrain();
    let pixel = shaping::within(shaping::reach(terrain), pixel);
    let is_buried = !Animal::fits_at(terrain, pixel);
    let is_meant = |ground: &Point| is_buried || ground.steps_to(pixel) <= reach_px;
    Release { at: footing::nearest(terrain, pixel).filter(is_meant).unwrap_or(pixel), ..aim }
}

pub fn tell_of_reversal(stage: &Stage, aim: Release) -> Step {
    let moment = Moment::of(stage.playback.playhead());
    let task = Task::new(Work::Searching, move |_| {
        let name = aim.kind.name();
        let reversals = SpaceWindow::reversals_of(moment.world(), aim);
        TaskOutcome::Say(match reversals.first() {
            Some(frames) => format!(
                "Released now, this {name} can be reversed from frame {} to {}, {} later.",
                frames.start(),
                frames.end(),
                words::clock(frames.start() - moment.frame())
            ),
            None => format!(
                "Released now, this {name} can't be reversed: that takes a skunk or a mole flying \
                 back from a bounce."
            ),
        })
    });
    Step::Start(task.sized_by(stage))
}

//! One release, set apart so that it can be tried again with other presses and other luck.

mod attempt;
pub(super) mod burrow;
mod course;
mod outcome;

#[cfg(test)]
pub(super) mod tests;

pub(super) use attempt::Attempt;
pub use course::{Course, WormCourse};
pub use outcome::ShotOutcome;

use crate::job::Progress;
use crate::replay::{List, MAX_FRAME, Replay, Run};
use crate::sim::{Action, Animal, Event, FRAMES_PER_SECOND, Input, Refusal, Release, World};
use crate::timeline::Timeline;

/// With more animals than this about, a [sketch](Shot::sketch) leaves the others out.
const CROWD: usize = 16;
/// With more inputs than this after the release, a shot is as slow to run as in a crowd.
const MANY_INPUTS: usize = 200;
/// No animal lives longer than this, nor does anything that it leaves in the air.
const HORIZON_FRAMES: u32 = 30 * FRAMES_PER_SECOND;

/// An animal or a herd, the world that it comes into, and the inputs up to the next turn.
///
/// Its score is what all the worms lose from the release until everything has come to rest.
#[derive(Clone, Debug)]
pub struct Shot {
    before: World,
    release: Release,
    /// A later cow of a herd has no input of its own, so it is in `before` already.
    herd_member: Option<u32>,
    inputs: List<Input>,
    /// Which of `inputs` follow the release and belong to the shot.
    later: std::ops::Range<usize>,
    /// Which of those are this animal's Spaces, or nobody's.
    own: Vec<usize>,
    /// The inputs of `later`; and those of them that aren't `own`.
    recorded: List<Input>,
    others: List<Input>,
    /// The frame of the first release that is no part of the shot, or `u32::MAX`.
    next_turn: u32,
    is_isolated: bool,
}

impl Shot {
    /// A release into `world`, with no input after it.
    pub fn aimed(world: &World, release: Release) -> Result<Self, Refusal> {
        world.refusal_of(&release).map_or_else(|| Ok(Self::new(world.clone(), release)), Err)
    }

    fn new(before: World, release: Release) -> Self {
        Self {
            before,
            release,
            herd_member: None,
            inputs: List::default(),
            later: 0..0,
            own: Vec::new(),
            recorded: List::default(),
            others: List::default(),
            next_turn: u32::MAX,
            is_isolated: false,
        }
    }

    /// The animal with this number, living or not.
    pub fn of(timeline: &Timeline, id: u32, progress: &Progress) -> Option<Self> {
        let timeline = &timeline.for_job(progress);
        let is_out = |frame| timeline.peek(frame).released() > id;
        // Doubling first, so that an early animal doesn't wait for the whole replay.
        let mut bounds = (0..=MAX_FRAME.ilog2() + 1).map(|power| 1 << power);
        let mut high = bounds.find(|&frame| is_out(frame))?;
        let mut low = 0;
        while low < high {
            let middle = low.midpoint(high);
            if is_out(middle) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        Some(Self::numbered(timeline, id, low)?.with_its_inputs(progress))
    }

    /// The release at this index of the inputs; `None` if it is something else, or is ignored.
    pub fn of_input(timeline: &Timeline, index: usize, progress: &Progress) -> Option<Self> {
        let frame = timeline.inputs().get(index)?.frame;
        let timeline = timeline.for_job(progress);
        Some(Self::first_in(&timeline, frame, |at, _| at == index)?.with_its_inputs(progress))
    }

    /// The last release that isn't ignored.
    pub fn last(timeline: &Timeline, progress: &Progress) -> Option<Self> {
        let timeline = &timeline.for_job(progress);
        let mut tried_frame = None;
        for input in timeline.inputs().iter().rev().filter(|input| is_release(input)) {
            if progress.is_cancelled() {
                break;
            }
            if tried_frame.replace(input.frame) == Some(input.frame) {
                continue;
            }
            let mut last = None;
            Self::first_in(timeline, input.frame, |index, _| {
                last = Some(index);
                false
            });
            if let Some(index) = last {
                return Self::of_input(timeline, index, progress);
            }
        }
        None
    }

    /// Quick whatever the replay: in a crowd, the animal is taken to be alone.
    pub fn sketch(timeline: &Timeline, animal: &Animal) -> Option<Self> {
        let shot = Self::numbered(timeline, animal.id, animal.released_at)?;
        Some(match shot.is_in_a_crowd() {
            true => shot.out_of_the_crowd(),
            false => shot.with_its_inputs(timeline.progress()).out_of_the_crowd(),
        })
    }

    fn numbered(timeline: &Timeline, id: u32, frame: u32) -> Option<Self> {
        Self::first_in(timeline, frame, |_, world| world.released() == id).or_else(|| {
            let (before, next) = before_inputs(timeline, frame);
            let cow = before.animal(id)?.actor();
            Some(Self {
                herd_member: Some(id),
                inputs: timeline.inputs().clone(),
                later: next..timeline.inputs().len(),
                ..Self::new(before, Release::new(cow.kind, cow.at, cow.facing))
            })
        })
    }

    /// Offers `wanted` each release of `frame` that isn't ignored, with the world just before it.
    fn first_in(
        timeline: &Timeline,
        frame: u32,
        mut wanted: impl FnMut(usize, &World) -> bool,
    ) -> Option<Self> {
        let (mut world, first) = before_inputs(timeline, frame);
        let inputs = timeline.inputs();
        for index in first..timeline.inputs_up_to(frame) {
            if let Action::Release(release) = inputs[index].action
                && world.refusal_of(&release).is_none()
                && wanted(index, &world)
            {
                return Some(Self {
                    inputs: timeline.inputs().clone(),
                    later: index + 1..inputs.len(),
                    ..Self::new(world, release)
                });
            }
            if timeline.is_cancelled() {
                break;
            }
            world.apply(&inputs[index].action, &mut Vec::new());
        }
        None
    }

    /// Sorts the later inputs. The next turn starts with a release that finds all at rest, or that
    /// comes after the horizon. A Space that nobody takes counts as this animal's up to the next
    /// release, since under other luck it would be.
    fn with_its_inputs(mut self, progress: &Progress) -> Self {
        let id = self.id();
        let mut world = self.before.clone();
        let mut events = Vec::new();
        self.let_go(&mut world, &mut events);
        let inputs = self.inputs.clone();
        let none = List::default();
        let later = inputs.range(self.later.clone());
        let is_key = |input: &Input| !matches!(input.action, Action::Paint(_));
        let count = later.clone().rposition(is_key).map_or(0, |at| at + 1);
        let mut run = Run::resume(world, &none, &mut events);
        let mut is_latest = true;
        for (index, input) in self.later.clone().zip(later.take(count)) {
            while run.frame() < input.frame.min(self.horizon()) && !progress.is_cancelled() {
                events.clear();
                run.step(&none, input.frame.min(self.horizon()), &mut events);
            }
            let is_over = input.frame > self.horizon() || run.world.is_still();
            match &input.action {
                _ if progress.is_cancelled() => break,
                Action::Release(release) if run.world.refusal_of(release).is_some() => {}
                Action::Release(_) if is_over => {
                    self.later.end = index;
                    self.next_turn = input.frame;
                    break;
                }
                Action::Release(_) => is_latest = false,
                Action::Space if run.world.space_goes_to().map_or(is_latest, |to| to.id == id) => {
                    self.own.push(index)
                }
                _ => {}
            }
            events.clear();
            run.world.apply(&input.action, &mut events);
        }
        self.recorded = inputs.range(self.later.clone()).cloned().collect();
        let others = self.later.clone().filter(|&index| !self.is_own(index));
        self.others = others.map(|index| inputs[index].clone()).collect();
        self
    }

    /// The inputs after the release that can come in the animal's life.
    fn inputs_in_its_life(&self) -> impl Iterator<Item = &Input> {
        self.inputs.range(self.later.clone()).take_while(|input| input.frame <= self.horizon())
    }

    /// Whether so many animals or inputs come with it that each run is slow.
    pub fn is_in_a_crowd(&self) -> bool {
        let coming = self.inputs_in_its_life().filter(|input| is_release(input));
        self.before.animals().len() + coming.take(CROWD + 1).count() > CROWD
            || self.others.len() > MANY_INPUTS
    }

    /// Whether another animal or another input acts before all is at rest.
    pub fn has_company(&self) -> bool {
        self.before.has_others_than(self.id()) || !self.others.is_empty()
    }

    /// In a crowd, leaves out the other animals, and the inputs from the next release on.
    pub fn out_of_the_crowd(mut self) -> Self {
        if self.is_in_a_crowd() {
            let kept = self.inputs_in_its_life().take_while(|input| !is_release(input)).count();
            self.later.end = self.later.start + kept;
            self.before = self.before.alone_with(self.id());
            self.is_isolated = true;
            self.own.clear();
            return self.with_its_inputs(&Progress::default());
        }
        self
    }

    /// Whether a crowd has been left out.
    pub fn is_isolated(&self) -> bool {
        self.is_isolated
    }

    /// Changes the world at the release, to ask what the shot would then do.
    pub(super) fn in_world(&self, change: impl FnOnce(&World) -> World) -> Self {
        Self { before: change(&self.before), ..self.clone() }
    }

    /// Keeps the world at the release, and gives all that is still to come this seed's luck.
    pub fn with_seed(&self, seed: u64) -> Self {
        self.in_world(|world| world.with_seed(seed))
    }

    /// The shot as it would come about if `replay`, which it is part of, had this seed throughout.
    pub fn replayed(&self, replay: &Replay, seed: u64, progress: &Progress) -> Self {
        match self.input() {
            Some(index) if self.before.released() > 0 => {
                let earlier = &self.inputs.continued(index, None);
                let mut run = Run::start_with(replay, seed, earlier, &mut Vec::new());
                let mut events = Vec::new();
                while run.frame() < self.frame() && !progress.is_cancelled() {
                    events.clear();
                    run.step(earlier, self.frame(), &mut events);
                }
                Self { before: run.world, ..self.clone() }
            }
            _ => self.with_seed(seed),
        }
    }

    pub(super) fn with_release(&self, release: Release) -> Self {
        Self { release, ..self.clone() }
    }

    /// The number of the animal, or of a herd's first.
    pub fn id(&self) -> u32 {
        self.herd_member.unwrap_or(self.before.released())
    }

    pub fn frame(&self) -> u32 {
        self.before.frame()
    }

    /// The last frame in which an input can matter to the animal.
    pub fn horizon(&self) -> u32 {
        self.frame() + HORIZON_FRAMES
    }

    /// The frame from which Space belongs to a later shot, or `u32::MAX`.
    pub fn next_turn(&self) -> u32 {
        self.next_turn
    }

    pub fn release(&self) -> Release {
        self.release
    }

    /// The world just before the release.
    pub fn before(&self) -> &World {
        &self.before
    }

    /// Where the release is among its replay's inputs, if it has an input.
    pub fn input(&self) -> Option<usize> {
        self.later.start.checked_sub(1).filter(|_| self.herd_member.is_none())
    }

    /// All of the replay's inputs, with this animal's Spaces at `frames` in place of its own.
    pub fn inputs_with(&self, frames: impl IntoIterator<Item = u32>) -> List<Input> {
        let kept = self.input().unwrap_or(self.later.start);
        let release = Input { frame: self.frame(), action: Action::Release(self.release) };
        let mut rest = Vec::from_iter(self.input().map(|_| release));
        let others = (self.later.start..self.inputs.len()).filter(|&index| !self.is_own(index));
        rest.extend(others.map(|index| self.inputs[index].clone()));
        rest.extend(frames.into_iter().map(|frame| Input { frame, action: Action::Space }));
        rest.sort_by_key(|input| input.frame);
        self.inputs.continued(kept, rest)
    }

    /// The shot's later inputs, with this animal's Spaces at `frames` in place of its own.
    fn later_inputs_with(&self, frames: &[u32]) -> List<Input> {
        let mut inputs: Vec<_> = self.others.iter().cloned().collect();
        inputs.extend(frames.iter().map(|&frame| Input { frame, action: Action::Space }));
        inputs.sort_by_key(|input| input.frame);
        inputs.into()
    }

    /// The frames of its recorded presses.
    pub fn recorded_presses(&self) -> Vec<u32> {
        self.own.iter().map(|&index| self.inputs[index].frame).collect()
    }

    fn is_own(&self, input: usize) -> bool {
        self.own.binary_search(&input).is_ok()
    }

    fn let_go(&self, world: &mut World, events: &mut Vec<Event>) {
        if self.herd_member.is_none() {
            world.apply(&Action::Release(self.release), events);
        }
    }
}

fn is_release(input: &Input) -> bool {
    matches!(input.action, Action::Release(_))
}

/// `frame` after its tick, and the index of its first input, which has yet to act.
fn before_inputs(timeline: &Timeline, frame: u32) -> (World, usize) {
    let Some(previous) = frame.checked_sub(1) else {
        let replay = timeline.replay();
        return (Run::start_with(replay, replay.seed, &List::default(), &mut Vec::new()).world, 0);
    };
    let mut world = timeline.peek(previous);
    world.tick(&mut Vec::new());
    (world, timeline.inputs_up_to(previous))
}

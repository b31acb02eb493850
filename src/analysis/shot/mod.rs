//! One release, set apart so that it can be tried again with other presses and other luck.

mod attempt;
pub(super) mod burrow;
mod notes;
mod outcome;

#[cfg(test)]
pub(super) mod tests;

pub(super) use attempt::Attempt;
pub use notes::Note;
pub use outcome::ShotOutcome;

use super::Score;
use crate::job::Progress;
use crate::replay::{List, MAX_FRAME, Replay, Run};
use crate::sim::{Action, Animal, Event, FRAMES_PER_SECOND, Input, Refusal, Release, World, Worm};
use crate::timeline::Timeline;

/// With more animals than this about, a [sketch](Shot::sketch) leaves the others out.
const CROWD: usize = 16;
/// No animal lives longer than this, nor does anything that it leaves in the air.
const HORIZON_FRAMES: u32 = 30 * FRAMES_PER_SECOND;

/// An animal or a herd, the world that it comes into, and the inputs that follow.
#[derive(Clone, Debug)]
pub struct Shot {
    before: World,
    release: Release,
    /// A later cow of a herd has no input of its own, so it is in `before` already.
    herd_member: Option<u32>,
    inputs: List<Input>,
    /// Which of `inputs` follow the release.
    later: std::ops::Range<usize>,
    /// Which of those are this animal's Spaces, or nobody's.
    own: Vec<usize>,
    /// The one target whose damage counts. With none, the score does.
    worm: Option<usize>,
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
            worm: None,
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
        Some(Self::numbered(timeline, id, low)?.with_own_presses(progress))
    }

    /// The release at this index of the inputs; `None` if it is something else, or is ignored.
    pub fn of_input(timeline: &Timeline, index: usize, progress: &Progress) -> Option<Self> {
        let frame = timeline.inputs().get(index)?.frame;
        let timeline = timeline.for_job(progress);
        Some(Self::first_in(&timeline, frame, |at, _| at == index)?.with_own_presses(progress))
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
        Some(shot.out_of_the_crowd().with_own_presses(timeline.progress()))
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

    /// A Space that nobody takes counts as this animal's up to the next release, since under
    /// other luck it would be.
    fn with_own_presses(mut self, progress: &Progress) -> Self {
        let id = self.id();
        let mut world = self.before.clone();
        let mut events = Vec::new();
        self.let_go(&mut world, &mut events);
        let inputs = self.inputs.clone();
        let none = List::default();
        let later = inputs.range(self.later.clone());
        let count = later.clone().rposition(|it| it.action == Action::Space).map_or(0, |at| at + 1);
        let mut run = Run::resume(world, &none, &mut events);
        let mut is_latest = true;
        for (index, input) in self.later.clone().zip(later.take(count)) {
            let is_over = |run: &Run| {
                progress.is_cancelled() || (!is_latest && run.world.animal(id).is_none())
            };
            while run.frame() < input.frame && !is_over(&run) {
                events.clear();
                run.step(&none, input.frame, &mut events);
            }
            if is_over(&run) {
                break;
            }
            match &input.action {
                Action::Release(release) => is_latest &= run.world.refusal_of(release).is_some(),
                Action::Space if run.world.space_goes_to().map_or(is_latest, |to| to.id == id) => {
                    self.own.push(index)
                }
                _ => {}
            }
            events.clear();
            run.world.apply(&input.action, &mut events);
        }
        self
    }

    /// The inputs after the release that can come in the animal's life, with their indices.
    fn inputs_in_its_life(&self) -> impl Iterator<Item = (usize, &Input)> {
        let later = self.later.clone().zip(self.inputs.range(self.later.clone()));
        later.take_while(|(_, input)| input.frame <= self.horizon())
    }

    /// Whether so many animals are about in its life that each run is slow.
    pub fn is_in_a_crowd(&self) -> bool {
        let coming = self.inputs_in_its_life().filter(|(_, input)| is_release(input));
        self.before.animals().len() + coming.take(CROWD + 1).count() > CROWD
    }

    /// Whether another animal or another input acts in its life. Then a press that is best for
    /// this animal may not be best for the take.
    pub fn has_company(&self) -> bool {
        self.before.has_others_than(self.id())
            || self.inputs_in_its_life().any(|(index, _)| !self.is_own(index))
    }

    /// In a crowd, leaves out the other animals, and the inputs from the next release on.
    pub fn out_of_the_crowd(mut self) -> Self {
        if self.is_in_a_crowd() {
            let kept = self.inputs_in_its_life().take_while(|(_, input)| !is_release(input));
            self.later.end = self.later.start + kept.count();
            self.before = self.before.alone_with(self.id());
            self.is_isolated = true;
        }
        self
    }

    /// Whether a crowd has been left out.
    pub fn is_isolated(&self) -> bool {
        self.is_isolated
    }

    /// Counts only this target's damage; with `None`, as at first, the score.
    pub fn on(self, worm: Option<usize>) -> Self {
        Self { worm, ..self }
    }

    pub fn worm(&self) -> Option<usize> {
        self.worm
    }

    /// Whether it is worth hitting `worm`, if that is a target whose losses count.
    pub(super) fn is_victim(&self, worm: &Worm) -> bool {
        worm.is_alive() && (self.worm.is_some() || !worm.side.is_own())
    }

    /// The same shot with its hop speeds scaled: see [`World::with_hop_percent`].
    pub fn with_hop_percent(&self, percent: u8) -> Self {
        Self { before: self.before.with_hop_percent(percent), ..self.clone() }
    }

    /// The same shot with these presses for the recorded ones. It is for running, and no longer knows
    /// its place in a replay.
    pub fn with_presses(&self, frames: &[u32], progress: &Progress) -> Self {
        let inputs = List::from(self.inputs_in_life_with(frames));
        Self { later: 0..inputs.len(), inputs, own: Vec::new(), ..self.clone() }
            .with_own_presses(progress)
    }

    /// The same world at the release, with this seed's luck for the animals still to come.
    pub fn with_seed(&self, seed: u64) -> Self {
        Self { before: self.before.with_seed(seed), ..self.clone() }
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

    fn inputs_in_life_with(&self, frames: &[u32]) -> Vec<Input> {
        let others = self.inputs_in_its_life().filter(|&(index, _)| !self.is_own(index));
        let mut inputs: Vec<_> = others.map(|(_, input)| input.clone()).collect();
        inputs.extend(frames.iter().map(|&frame| Input { frame, action: Action::Space }));
        inputs.sort_by_key(|input| input.frame);
        inputs
    }

    /// The frames of its recorded presses.
    pub fn recorded_presses(&self) -> Vec<u32> {
        self.own.iter().map(|&index| self.inputs[index].frame).collect()
    }

    /// A run with the recorded presses.
    pub(super) fn recorded<'a>(&'a self, progress: &'a Progress) -> Attempt<'a> {
        Attempt::start(self, progress, true)
    }

    /// A run with no presses, until [`Attempt::press`] is called.
    pub(super) fn unpressed<'a>(&'a self, progress: &'a Progress) -> Attempt<'a> {
        Attempt::start(self, progress, false)
    }

    /// What comes of the recorded inputs. `None` if the job is cancelled.
    pub fn outcome(&self, progress: &Progress) -> Option<ShotOutcome> {
        ShotOutcome::of(self.recorded(progress))
    }

    /// What all the animals together score from the release on, with this one's presses at
    /// `frames`. It is a plain run, with no short cut, until all is still.
    pub fn score_of_all(&self, frames: &[u32], progress: &Progress) -> Score {
        let inputs = List::from(self.inputs_in_life_with(frames));
        let mut world = self.before.clone();
        let mut events = Vec::new();
        self.let_go(&mut world, &mut events);
        let mut run = Run::resume(world, &inputs, &mut events);
        while !run.is_over(&inputs) && !progress.is_cancelled() {
            events.clear();
            run.step(&inputs, u32::MAX, &mut events);
        }
        self.judge(self.before.worms(), run.world.worms())
    }

    /// What counts, of the difference between these worms.
    pub fn judge(&self, before: &[Worm], after: &[Worm]) -> Score {
        let Some(worm) = self.worm else { return Score::between(before, after) };
        let worm = before.get(worm).zip(after.get(worm));
        attempt::damage(worm.map_or(0, |(before, after)| before.hp - after.hp))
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

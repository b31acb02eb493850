//! The decision that `--why` explains. A picture can't be stepped back, so it may be long past.

use std::ops::ControlFlow;

use crate::analysis::why::{self, Reason};
use crate::analysis::words::Names;
use crate::sim::{Action, Actor, Animal};
use crate::timeline::{Playhead, Timeline};

/// With no animal about, the last release is looked for among this many inputs.
const RECENT_INPUTS: usize = 500;

#[derive(Clone)]
pub struct Explanation {
    /// The frame that it is about.
    pub frame: u32,
    pub reason: Reason,
    /// The animal as it was then.
    pub actor: Actor,
}

#[derive(Default)]
pub struct Explainer {
    /// The last look into the past, which holds until an animal decides something.
    past: Option<(Life, Option<Explanation>)>,
}

/// Where to look for a decision.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Life {
    /// `None` for any animal.
    animal: Option<u32>,
    released_at: u32,
}

impl Explainer {
    /// The latest decision of `animal`; without one, the latest since the last release.
    pub fn latest(&mut self, playhead: &Playhead, animal: Option<&Animal>) -> Option<Explanation> {
        if let Some(recent) = animal.and_then(|animal| recent(playhead, animal)) {
            self.past = None;
            return Some(recent);
        }
        let life = Life {
            animal: animal.map(|animal| animal.id),
            released_at: animal.map(|it| it.released_at).or_else(|| last_release(playhead))?,
        };
        let past = self.past.take().filter(|(known, _)| *known == life);
        let past = past.unwrap_or_else(|| (life, last_decision(playhead, life)));
        self.past.insert(past).1.clone()
    }
}

/// What the viewer's Why? says.
fn recent(playhead: &Playhead, animal: &Animal) -> Option<Explanation> {
    let (frame, reason) = why::latest(playhead.timeline(), playhead.world(), animal)?;
    let actor = actor_at(playhead.timeline(), frame, animal.id, &reason).unwrap_or(animal.actor());
    Some(Explanation { frame, reason, actor })
}

/// Where an animal was when it met `reason`, in `frame`.
fn actor_at(timeline: &Timeline, frame: u32, id: u32, reason: &Reason) -> Option<Actor> {
    let mut actor = None;
    timeline.visit(frame, |world, events| {
        let mut own = events.iter().filter(|event| event.animal() == Some(id));
        let deciding = own.rfind(|event| event.pixel() == reason.pixel);
        actor = deciding.and_then(|event| event.actor).or(world.animal(id).map(Animal::actor));
        ControlFlow::Break(())
    });
    actor
}

fn last_release(playhead: &Playhead) -> Option<u32> {
    let timeline = playhead.timeline();
    let end = timeline.inputs_up_to(playhead.frame());
    let inputs = timeline.inputs().range(end.saturating_sub(RECENT_INPUTS)..end);
    let releases = inputs.filter(|input| matches!(input.action, Action::Release(_)));
    releases.map(|input| input.frame).max()
}

fn last_decision(playhead: &Playhead, life: Life) -> Option<Explanation> {
    let names = Names::of(playhead.world().worms());
    let mut last = None;
    playhead.timeline().visit(life.released_at, |world, events| {
        if world.frame() > playhead.frame() {
            return ControlFlow::Break(());
        }
        let own = events.iter().filter(|it| life.animal.is_none() || it.animal() == life.animal);
        last = why::explain_frame(own, names).or(last.take());
        ControlFlow::Continue(())
    });
    let (event, reason) = last?;
    Some(Explanation { frame: event.frame, reason, actor: event.actor? })
}

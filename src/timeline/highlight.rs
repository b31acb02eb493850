//! The frames that stand out, noted while indexing.

use crate::sim::{Animal, Event, EventKind, SpaceEffect, World};

/// The kinds of frame that stand out, the weightiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    Reversal,
    Blast,
    Release,
    Space,
    Drowning,
    /// A turn, or something as small: a step through land, a mine lit, or a fall that hurts.
    Turn,
    /// The first frame of a stretch in which Space would reverse an animal, or a recorded one does.
    CanReverse,
}

impl Highlight {
    const OF_EVENTS: [Self; 6] =
        [Self::Reversal, Self::Blast, Self::Release, Self::Space, Self::Drowning, Self::Turn];

    pub fn of(event: &Event) -> Option<Self> {
        match event.what {
            _ if event.is_reversal() => Some(Self::Reversal),
            EventKind::Explode { .. } | EventKind::HazardExplodes { .. } => Some(Self::Blast),
            EventKind::Release => Some(Self::Release),
            EventKind::Gas { .. } | EventKind::Leap { .. } => Some(Self::Space),
            EventKind::Drown | EventKind::WormDrowns { .. } => Some(Self::Drowning),
            EventKind::Turn { .. }
            | EventKind::Through { .. }
            | EventKind::MineLit { .. }
            | EventKind::FallDamage { .. } => Some(Self::Turn),
            _ => None,
        }
    }
}

/// For each [`Highlight`], the frames that have one, in order.
#[derive(Default)]
pub struct Highlights {
    frames: [Vec<u32>; Highlight::CanReverse as usize + 1],
    /// The frames at which a thrown worm rests or drowns.
    throw_ends: Vec<u32>,
}

pub fn can_reverse(world: &World) -> bool {
    world.space_goes_to().and_then(Animal::space_effect).is_some_and(SpaceEffect::reverses)
}

fn ends_a_throw(event: &Event) -> bool {
    match event.what {
        EventKind::Rest { thrown_from, .. } | EventKind::WormDrowns { thrown_from, .. } => {
            thrown_from.is_some()
        }
        _ => false,
    }
}

impl Highlights {
    /// `could_reverse` is about the frame before, and becomes about this one.
    pub fn note(&mut self, world: &World, events: &[Event], could_reverse: &mut bool) {
        for highlight in events.iter().filter_map(Highlight::of) {
            self.push(highlight, world.frame());
        }
        if events.iter().any(ends_a_throw) {
            self.throw_ends.push(world.frame());
        }
        let can = can_reverse(world);
        if !*could_reverse && (can || events.iter().any(Event::is_reversal)) {
            self.push(Highlight::CanReverse, world.frame());
        }
        *could_reverse = can;
    }

    fn push(&mut self, highlight: Highlight, frame: u32) {
        // A trapped animal turns in every frame, and nobody needs to see each of those.
        let apart = if highlight == Highlight::Turn { 10 } else { 1 };
        let frames = &mut self.frames[highlight as usize];
        if frames.last().is_none_or(|last| frame - last >= apart) {
            frames.push(frame);
        }
    }

    pub fn append(&mut self, later: Self) {
        self.throw_ends.extend(later.throw_ends);
        for (frames, later) in self.frames.iter_mut().zip(later.frames) {
            frames.extend(later);
        }
    }

    pub fn bytes(&self) -> usize {
        self.frames.iter().chain([&self.throw_ends]).map(|frames| size_of_val(&frames[..])).sum()
    }

    pub fn up_to(&self, frame: u32) -> Self {
        let cut = |all: &Vec<u32>| all[..all.partition_point(|&at| at <= frame)].to_vec();
        Self { frames: self.frames.each_ref().map(cut), throw_ends: cut(&self.throw_ends) }
    }

    pub fn last_throw_end(&self) -> Option<u32> {
        self.throw_ends.last().copied()
    }

    pub fn next(&self, highlight: Highlight, frame: u32) -> Option<u32> {
        let frames = &self.frames[highlight as usize];
        frames.get(frames.partition_point(|&at| at < frame)).copied()
    }

    pub fn weightiest(&self, first: u32, last: u32) -> Option<Highlight> {
        let is_there = |&kind: &Highlight| self.next(kind, first).is_some_and(|at| at <= last);
        Highlight::OF_EVENTS.into_iter().find(is_there)
    }
}

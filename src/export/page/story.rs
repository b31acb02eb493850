//! A page's words: its captions, its events with their reasons, and the marks on its timeline.

use std::ops::ControlFlow;

use serde::Serialize;

use crate::analysis::EventCoalescer;
use crate::analysis::why;
use crate::analysis::words::{self, Names};
use crate::export::span::Span;
use crate::sim::{Event, EventKind};
use crate::timeline::{Highlight, Timeline};

/// A browser is slow to lay out a longer list.
const MOST_EVENTS: usize = 2000;
/// A timeline has no room for more marks of one kind.
const MOST_MARKS: u32 = 200;
/// With their names in page.js and page.css.
const MARKED: [(Highlight, &str); 4] = [
    (Highlight::Release, "release"),
    (Highlight::Drowning, "drowning"),
    (Highlight::Blast, "blast"),
    (Highlight::Reversal, "reversal"),
];

/// Texts that each stay until the next.
#[derive(Default, Serialize)]
pub struct Subtitles(Vec<Subtitle>);

#[derive(Serialize)]
struct Subtitle {
    frame: u32,
    text: String,
}

impl Subtitles {
    pub fn show(&mut self, frame: u32, text: String) {
        if self.0.last().map_or("", |last| &last.text) != text {
            self.0.push(Subtitle { frame, text });
        }
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PageStory {
    events: Vec<ToldEvent>,
    has_more_events: bool,
    marks: Vec<TimelineMark>,
}

#[derive(Serialize)]
struct ToldEvent {
    frame: u32,
    text: String,
    reason: Option<String>,
    mark: Option<&'static str>,
}

#[derive(Serialize)]
struct TimelineMark {
    frame: u32,
    kind: &'static str,
}

impl PageStory {
    pub fn of(timeline: &Timeline, span: Span) -> Self {
        let mut events = tell(timeline, span);
        let has_more_events = events.len() > MOST_EVENTS;
        events.truncate(MOST_EVENTS);
        Self { events, has_more_events, marks: marks(timeline, span) }
    }
}

/// An animal is named when it takes over from another. It stops soon after [`MOST_EVENTS`].
fn tell(timeline: &Timeline, span: Span) -> Vec<ToldEvent> {
    let mut coalescer = EventCoalescer::default();
    let mut folded = Vec::new();
    timeline.visit(span.from, |world, events| {
        if world.frame() > span.to || folded.len() > MOST_EVENTS {
            return ControlFlow::Break(());
        }
        for &event in events {
            coalescer.push(event);
        }
        folded.extend(std::iter::from_fn(|| coalescer.pop_finished(world.frame())));
        ControlFlow::Continue(())
    });
    folded.extend(std::iter::from_fn(|| coalescer.pop_finished(u32::MAX)));

    let names = Names::of(&timeline.replay().worms);
    let mut last_named = None;
    let told = folded.iter().map(|it| {
        let deed = it.words(names);
        let text = match (it.event.what, it.event.actor) {
            (EventKind::Damage { .. }, _) => deed,
            (EventKind::Thrown { .. }, _) => format!("The blast {deed}"),
            (_, Some(actor)) if last_named.replace(actor.id) != Some(actor.id) => {
                format!("{}: {deed}", words::capitalised(actor.kind.name()))
            }
            _ => words::capitalised(&deed),
        };
        ToldEvent::new(&it.event, text, names)
    });
    told.take(MOST_EVENTS + 1).collect()
}

impl ToldEvent {
    fn new(event: &Event, text: String, names: Names) -> Self {
        let reason = why::explain(event, names).map(|it| format!("{} {}", it.sentence, it.chance));
        let marked = MARKED.iter().find(|(highlight, _)| Some(*highlight) == Highlight::of(event));
        Self { frame: event.frame, text, reason, mark: marked.map(|&(_, kind)| kind) }
    }
}

fn marks(timeline: &Timeline, span: Span) -> Vec<TimelineMark> {
    let apart = 1 + (span.to - span.from) / MOST_MARKS;
    let mut marks = Vec::new();
    for (highlight, kind) in MARKED {
        let next = |from: u32| timeline.next(highlight, from).filter(|&frame| frame <= span.to);
        let frames = std::iter::successors(next(span.from), |frame| next(frame + apart));
        marks.extend(frames.map(|frame| TimelineMark { frame, kind }));
    }
    marks
}

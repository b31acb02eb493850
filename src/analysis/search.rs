//! Looking for words in the events and captions of a whole replay.

use std::ops::{ControlFlow, RangeInclusive};

use super::words::{self, Names};
use crate::replay::{List, Mark};
use crate::sim::Event;
use crate::timeline::Timeline;

/// The nearest frame after `frame`, or before it, whose event or caption has every word of `text`
/// in any letter case; and that event or caption.
pub fn search(
    timeline: &Timeline,
    marks: &List<Mark>,
    text: &str,
    frame: u32,
    onward: bool,
) -> Option<(u32, String)> {
    let wanted: Vec<_> = text.split_whitespace().map(str::to_lowercase).collect();
    let matches = |said: &str| {
        let said = said.to_lowercase();
        // Files and flags call a worm a target, so that word finds one too.
        let has =
            |word: &String| said.contains(word) || (word == "target" && said.contains("worm"));
        wanted.iter().all(has)
    };
    let caption = |mark: &Mark| matches(&mark.text).then(|| (mark.frame, mark.text.clone()));
    let events_in = |frames: RangeInclusive<u32>| {
        let mut found = None;
        timeline.visit(*frames.start(), |world, events| {
            if world.frame() > *frames.end() || (onward && found.is_some()) {
                return ControlFlow::Break(());
            }
            let names = Names::of(world.worms());
            let mut sentences = events.iter().map(|event| sentence(event, names));
            let said = sentences.find(|said| matches(said));
            found = said.map(|said| (world.frame(), said)).or(found.take());
            ControlFlow::Continue(())
        });
        found
    };

    if onward {
        let caption = marks
            .range(marks.partition_point(|it| it.frame <= frame)..marks.len())
            .find_map(caption);
        let last = caption.as_ref().map_or(u32::MAX, |(frame, _)| frame - 1);
        return events_in(frame + 1..=last).or(caption);
    }
    let caption =
        marks.range(0..marks.partition_point(|it| it.frame < frame)).rev().find_map(caption);
    let earliest = caption.as_ref().map_or(0, |(frame, _)| frame + 1);
    // Back a stretch at a time, since the simulation only runs forward.
    let mut end = frame;
    while end > earliest {
        let first = timeline.work_before(end - 1, 16).max(earliest);
        if let Some(found) = events_in(first..=end - 1) {
            return Some(found);
        }
        end = first;
    }
    caption
}

fn sentence(event: &Event, names: Names) -> String {
    let name = event.actor.map(|actor| words::who(actor) + ": ").unwrap_or_default();
    name + &names.event(event)
}

//! The sizes of gaps, drops, ceilings and roofs, written where they are.

use super::canvas::Pen;
use super::label::Placement;
use crate::analysis::landmarks::{Feature, Landmark};
use crate::scene::colour::ColourRole;
use crate::sim::Point;

const COLOUR: ColourRole = ColourRole::Probe;

pub fn draw_landmarks(pen: &mut Pen, landmarks: &[Landmark]) {
    // A gap's words have only one good place, so they go first.
    let (gaps, others): (Vec<&Landmark>, Vec<_>) =
        landmarks.iter().partition(|landmark| landmark.feature == Feature::Gap);
    let mut has_named_a_ceiling = false;
    for landmark in gaps.into_iter().chain(others) {
        if landmark.feature == Feature::ThinCeiling {
            landmark.span.points().for_each(|pixel| pen.pixel(pixel, COLOUR));
            if std::mem::replace(&mut has_named_a_ceiling, true) {
                continue;
            }
        }
        let span = pen.view.dots_of(landmark.span);
        let middle = span.centre();
        let words = landmark.words();
        match landmark.feature {
            Feature::Gap | Feature::Drop | Feature::Pebble => {
                let above = Point::new(middle.x, span.top - 4);
                pen.canvas.text(above, "↓", COLOUR, Placement::Exact);
                pen.canvas.text(above, &words, COLOUR, Placement::Near);
            }
            // The words go in the ground, where they hide nothing that matters.
            Feature::Headroom | Feature::ThinCeiling => {
                let floor = pen.view.dot(landmark.stance).y.max(span.bottom);
                let below = Point::new(middle.x, floor + 5);
                if landmark.feature == Feature::Headroom {
                    pen.canvas.text(below, "↑", COLOUR, Placement::Exact);
                }
                pen.canvas.text(below.moved(0, 4), &words, COLOUR, Placement::Below);
            }
            Feature::Roof => {
                for y in (span.top..=span.bottom).step_by(2) {
                    pen.canvas.dot(Point::new(middle.x, y), COLOUR);
                }
                pen.canvas.text(
                    middle,
                    &words,
                    COLOUR,
                    Placement::Aside(landmark.facing.reversed()),
                );
            }
        }
    }
}

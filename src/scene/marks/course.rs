//! A planned shot: where to stand, where the animal goes, and where each worm ends up.

use super::{Pen, Placement};
use crate::analysis::{Course, WormCourse};
use crate::scene::colour::ColourRole;
use crate::sim::{Point, Side, Worm};

/// With more worms than this on the move, only their deaths are put into words.
const MOST_LABELS: usize = 6;

/// The places to release from, by number. The `chosen` one has the first choice of room.
pub fn spots(pen: &mut Pen, spots: &[Point], chosen: Option<usize>) {
    const ABOVE_DOTS: i32 = 4;
    let chosen_spot = chosen.and_then(|rank| spots.get(rank));
    let elsewhere = (0..spots.len()).filter(|&rank| spots.get(rank) != chosen_spot);
    let order = chosen.into_iter().chain(elsewhere);
    for (rank, &foot) in order.filter_map(|rank| Some((rank, spots.get(rank)?))) {
        let (text, colour) = match Some(rank) == chosen {
            true => (format!("[▼{}]", rank + 1), ColourRole::Accent),
            false => (format!("▼{}", rank + 1), ColourRole::Muted),
        };
        let over = pen.view.dot(foot.moved(0, 1)).moved(0, -ABOVE_DOTS);
        pen.canvas.text(over, &text, colour, Placement::Near);
    }
}

/// `worms` are as the shot finds them.
pub fn draw(pen: &mut Pen, course: &Course, worms: &[Worm]) {
    for moved in &course.worms {
        let Some(start) = worms.get(moved.index) else { continue };
        draw_worm(pen, moved, start, course.worms.len() <= MOST_LABELS);
    }
    pen.path(&course.animal, ColourRole::Accent);
    if let Some(at) = course.first_press {
        pen.ring(at, 2.0, 12, 0.0, ColourRole::Accent);
    }
    if let Some(&end) = course.animal.last() {
        pen.cross(end, ColourRole::Fire);
        pen.ring(end, 4.0, 16, 0.0, ColourRole::Fire);
    }
}

fn draw_worm(pen: &mut Pen, course: &WormCourse, start: &Worm, says_damage: bool) {
    let end = &course.end;
    let colour = ColourRole::of_side(end.side);
    let lost_hp = start.hp_lost_by(end);
    if end.side == Side::Me && lost_hp == 0 {
        // Its retreat is along the ground, where a line would only be clutter.
        return pen.outline(end.mask(), colour);
    }
    pen.path(&course.points, colour);
    let words = match end.drowned {
        true => "drowns".into(),
        false if end.is_killed() => "dies".into(),
        false if lost_hp > 0 && says_damage => format!("-{lost_hp}"),
        false => String::new(),
    };
    if !end.drowned {
        pen.outline(end.mask(), colour);
    }
    if !words.is_empty() {
        let colour = if end.side.is_own() { ColourRole::Alert } else { ColourRole::Success };
        let head = Point { y: end.mask().top, ..end.at() };
        pen.canvas.text(pen.view.dot(head), &words, colour, Placement::Near);
    }
}

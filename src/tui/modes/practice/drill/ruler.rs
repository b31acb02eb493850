//! Help in reading a still scene: scales that count as its question does, and pointers to specks.

use crate::drill::Prediction;
use crate::scene::{ColourRole, Pen, Placement};
use crate::sim::{Action, Animal, Facing, Point, Rect};

const STEP_PX: i32 = 10;

pub fn draw(question: &Prediction, pen: &mut Pen) {
    point_at_specks(question, pen);
    draw_scales(question, pen);
}

/// A single dot is easily missed.
fn point_at_specks(question: &Prediction, pen: &mut Pen) {
    let terrain = &question.replay.terrain;
    let is_speck = |&pixel: &Point| {
        Rect::around(pixel, 1).points().all(|near| terrain.is_land(near) == (near == pixel))
    };
    for pixel in question.area.points().filter(is_speck) {
        let above = pen.view.dot(pixel.moved(0, -1));
        pen.canvas.label(above, "▼", ColourRole::Probe);
    }
}

fn draw_scales(question: &Prediction, pen: &mut Pen) {
    let Some(Action::Release(release)) = question.replay.inputs.first().map(|it| &it.action) else {
        return;
    };
    let mask = Animal::mask_at(release.at);
    let view = pen.view;
    let sign = release.facing.sign();
    let front = if release.facing == Facing::Right { mask.right } else { mask.left };
    let place =
        |ahead: i32, height: i32| Point::new(front + sign * ahead, mask.bottom + 1 - height);
    let area = question.area;
    let seen = view.area();
    let mut number = |at: Point, number: i32| {
        if view.dot_bounds().contains(at) {
            pen.canvas.text(at, &number.to_string(), ColourRole::Probe, Placement::Apart);
        }
    };

    // Under all that the question is about, so that it hides none of it.
    let row = view.dot(Point::new(front, (area.bottom + 2).min(seen.bottom))).y;
    let step = (STEP_PX * view.zoom.px) as usize;
    for ahead in (0..).step_by(step).take_while(|&ahead| area.contains(place(ahead, 0))) {
        number(Point::new(view.dot(place(ahead, 0)).x, row), ahead);
    }
    for height in (0..).step_by(step).skip(1).take_while(|&it| area.contains(place(0, it))) {
        let Point { x, y } = view.dot(place(-12, height));
        number(Point::new(x.clamp(2, (view.size.width - 3).max(2)), y), height);
    }
}

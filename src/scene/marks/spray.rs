//! What flies up where something hits the water or the ground.

use super::canvas::Pen;
use crate::analysis::Bump;
use crate::scene::camera::View;
use crate::scene::colour::ColourRole;
use crate::sim::{Point, mix};

pub const DUST_FRAMES: u32 = 24;
pub const WORMS_SPLASH_PX: f32 = 40.0;
pub const SMALL_SPLASH_PX: f32 = 16.0;
const SPLASH_FRAMES: f32 = 36.0;

/// From 0 to 1, and always the same for one drop of a spray.
fn luck(drop: u64, draw: u64) -> f32 {
    (mix(drop << 8 | draw) % 1024) as f32 / 1023.0
}

/// Dots to a pixel. Zoomed far out, a spray is drawn larger than life.
fn scale(view: View) -> f32 {
    view.zoom.dots as f32 / view.zoom.px.min(3) as f32
}

/// How high a worm's splash goes.
pub fn worms_splash_dots(view: View) -> i32 {
    (WORMS_SPLASH_PX * scale(view)) as i32
}

/// A crown of drops that rise to `height_px` and fall back, from `at` on the water's surface.
pub fn splash(pen: &mut Pen, at: Point, height_px: f32, age: u32) {
    let centre = pen.view.dot(at);
    let height = height_px * scale(pen.view);
    let drops = (height * 3.5) as u64;
    for drop in 0..drops {
        // The drops in the middle go highest, and stay up longest.
        let aside = 2.0 * drop as f32 / (drops - 1).max(1) as f32 - 1.0;
        let rise = (1.0 - 0.7 * aside.abs()) * (0.25 + 0.75 * luck(drop, 0));
        let time = (age + 2) as f32 / (SPLASH_FRAMES * rise.sqrt());
        if time < 1.0 {
            let dx = aside * height * (0.12 + 0.55 * time);
            let dy = -4.0 * height * rise * time * (1.0 - time);
            let dot = centre.moved(dx.round() as i32, dy.round() as i32);
            pen.canvas.dot(dot, ColourRole::Spray);
            pen.canvas.dot(dot.moved(0, -1), ColourRole::Spray);
        }
    }
}

/// Dust that spreads to both sides of a bump, and thins out.
pub fn dust(pen: &mut Pen, bump: &Bump, age: u32) {
    let centre = pen.view.dot(bump.at);
    let reach = (10.0 + 2.0 * bump.speed_px.min(10) as f32) * scale(pen.view);
    let spent = (age + 1) as f32 / DUST_FRAMES as f32;
    for grain in 0..(3.0 * reach * (1.0 - spent)) as u64 {
        let side = if grain % 2 == 0 { 1.0 } else { -1.0 };
        let out = reach * spent.sqrt() * (0.3 + 0.7 * luck(grain, 0));
        let up = 1.0 + out * 0.6 * luck(grain, 1);
        pen.canvas.dot(centre.moved((side * out) as i32, -up as i32), ColourRole::Dust);
    }
}

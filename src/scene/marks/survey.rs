//! The survey on cells. Every deed has a sign of its own, so that it can be read without colour.

use std::collections::BTreeMap;

use super::arrows::arrow;
use super::canvas::Pen;
use super::label::Placement;
use crate::analysis::survey::{Deed, Fates, SurveyedGround};
use crate::analysis::why::Reason;
use crate::scene::camera::View;
use crate::scene::colour::ColourRole;
use crate::sim::{Actor, Animal, Facing, Point, Rect, Terrain};

/// A line of a survey's legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sign {
    pub glyph: &'static str,
    pub colour: ColourRole,
    pub words: &'static str,
}

impl Sign {
    pub const DROWNS: Self =
        Self { glyph: "×", colour: ColourRole::Friend, words: "mostly drowns from here" };
    pub const TRAP: Self = Self { glyph: "○", colour: ColourRole::Worm, words: "gets stuck" };

    /// The sign for what an animal does while `facing` that way.
    pub fn of(deed: Deed, facing: Facing) -> Self {
        let (glyph, colour) = match deed {
            Deed::Walks => ("─", ColourRole::Success),
            Deed::WalksUnderRoof => ("═", ColourRole::Prevented),
            Deed::Hops => ("▲", ColourRole::Accent),
            Deed::Drops => ("▼", ColourRole::Probe),
            Deed::Turns if facing == Facing::Right => ("◄", ColourRole::Alert),
            Deed::Turns => ("►", ColourRole::Alert),
            Deed::PassesThrough => ("◆", ColourRole::Worm),
            Deed::Explodes => ("✶", ColourRole::Alert),
        };
        Self { glyph, colour, words: deed.words() }
    }
}

/// The layers of a survey, as far as they are known.
#[derive(Clone, Copy)]
pub struct SurveyMarks<'a> {
    pub terrain: &'a Terrain,
    pub facing: Facing,
    pub ground: Option<&'a SurveyedGround>,
    pub fates: Option<&'a Fates>,
}

impl SurveyMarks<'_> {
    pub fn draw(&self, pen: &mut Pen) {
        let area = pen.view.area();
        let mut deeds = BTreeMap::new();
        for (at, deed) in self.ground.iter().flat_map(|ground| ground.within(area)) {
            let shown = deeds.entry(ground_cell(pen.view, at)).or_insert(deed);
            *shown = deed.max(*shown);
        }
        // The rarer deeds have the first choice of place.
        let mut deeds = Vec::from_iter(deeds);
        deeds.sort_by_key(|&(_, deed)| std::cmp::Reverse(deed));
        for ((column, row), deed) in deeds {
            // A sign hides its cell, and a speck in the air may be what decides.
            let has_room_above = !self.terrain.touches(pixels_of(pen.view, (column, row - 1)));
            let row = if has_room_above { row - 1 } else { row + 1 };
            put(pen, (column, row), Sign::of(deed, self.facing));
        }
        if let Some(fates) = self.fates {
            draw_fates(pen, fates);
        }
    }

    /// The signs that it has used.
    pub fn legend(&self) -> Vec<Sign> {
        let is_done = |&deed: &Deed| self.ground.is_some_and(|ground| ground.count(deed) > 0);
        let deeds = Deed::ALL.into_iter().filter(is_done);
        let mut signs: Vec<_> = deeds.map(|deed| Sign::of(deed, self.facing)).collect();
        if let Some(fates) = self.fates {
            let drowns = fates.stretches.iter().any(|stretch| stretch.mostly_drowns());
            signs.extend(drowns.then_some(Sign::DROWNS));
            signs.extend(fates.traps.first().map(|_| Sign::TRAP));
        }
        signs
    }
}

/// The place that is pointed at, with the animal's flight from it and a line to the deciding pixel.
pub fn draw_finding(pen: &mut Pen, actor: Actor, flight: &[Point], reason: &Reason) {
    pen.dotted(flight, 2, ColourRole::WhatIf);
    pen.dotted(&reason.prevented, 3, ColourRole::Prevented);
    // A figure would hide the signs that it stood on.
    let (column, row) = ground_cell(pen.view, actor.at);
    let over_its_sign = Point::new(2 * column, 4 * (row - 2));
    pen.canvas.text(over_its_sign, "↓", ColourRole::Sky, Placement::Exact);
    pen.canvas.label(over_its_sign, "here", ColourRole::Sky);
    let Some(pixel) = reason.pixel else { return };
    let middle = pen.view.dot(Animal::mask_at(actor.at).centre());
    let dot = pen.view.dot(pixel);
    for dot in middle.line_to(dot) {
        pen.canvas.dot(dot, ColourRole::Probe);
    }
    pen.light(pixel);
    // The words make it stand out without colour too.
    let (text, side) = match dot.x < middle.x {
        true => ("this pixel →", Facing::Left),
        false => ("← this pixel", Facing::Right),
    };
    pen.canvas.text(dot, text, ColourRole::Alert, Placement::Aside(side));
    arrow(pen, pixel, "this pixel", ColourRole::Alert);
}

fn draw_fates(pen: &mut Pen, fates: &Fates) {
    let view = pen.view;
    let area = view.area();
    for trap in fates.traps.iter().filter(|trap| area.overlaps(trap.ground)) {
        let foot = Point::new(trap.ground.centre().x, trap.ground.top);
        let text = format!("{} {}", Sign::TRAP.glyph, trap.percent());
        pen.canvas.text(view.dot(foot).moved(0, -4), &text, Sign::TRAP.colour, Placement::Near);
    }
    let drowning = fates.stretches.iter().filter(|stretch| stretch.mostly_drowns());
    let places = drowning.flat_map(|stretch| &stretch.places).filter(|&&at| area.contains(at));
    let mut cells: Vec<_> = places.map(|&at| ground_cell(view, at)).collect();
    cells.sort_unstable();
    cells.dedup();
    for (column, row) in cells {
        put(pen, (column, row + 1), Sign::DROWNS);
    }
}

/// The column and the row of the cell that has the ground under `foot`.
fn ground_cell(view: View, foot: Point) -> (i32, i32) {
    let x = view.dot(foot).x;
    let y = view.dots_of(Rect::around(foot.moved(0, 1), 0)).top;
    (x.div_euclid(2), y.div_euclid(4))
}

fn pixels_of(view: View, (column, row): (i32, i32)) -> Rect {
    let first = Point::new(2 * column, 4 * row);
    view.pixels_at(first).union(view.pixels_at(first.moved(1, 3)))
}

fn put(pen: &mut Pen, (column, row): (i32, i32), sign: Sign) {
    pen.canvas.text(Point::new(2 * column, 4 * row), sign.glyph, sign.colour, Placement::Exact);
}

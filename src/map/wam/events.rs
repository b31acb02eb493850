//! The events of a mission that put down mines and drums.

use super::places::{landing, note_left_out};
use crate::file::{Error, Result};
use crate::map::MAX_COORDINATE;
use crate::map::ini::Ini;
use crate::sim::{HazardKind, Point, Terrain};

/// A replay holds as many mines, and as many drums.
const MOST_OF_A_KIND: usize = 1000;

/// The events of one kind.
pub struct Placings {
    kind: HazardKind,
    /// The points of those that are there from the start.
    points: Vec<Point>,
    /// How many come in a later turn.
    later: usize,
    /// How many have no position.
    unplaced: usize,
}

impl Placings {
    pub fn read(ini: &Ini, kind: HazardKind) -> Result<Self> {
        let (event_type, prefix) = match kind {
            HazardKind::Mine => (13, "PlaceMine"),
            HazardKind::Drum => (14, "PlaceDrum"),
        };
        let mut placings = Self { kind, points: Vec::new(), later: 0, unplaced: 0 };
        for event in ini.sections() {
            if event.any_number("TypeOfEvent") != Some(event_type) {
                continue;
            }
            if event.is_on("Turn")? {
                placings.later += 1;
                continue;
            }
            let coordinate = |axis| {
                event.number(&format!("{prefix}_{axis}Position"), -MAX_COORDINATE, MAX_COORDINATE)
            };
            match (coordinate('X')?, coordinate('Y')?) {
                (Some(x), Some(y)) => placings.points.push(Point::new(x, y)),
                _ => placings.unplaced += 1,
            }
        }
        let limit = MOST_OF_A_KIND;
        if placings.points.len() > limit {
            let count = placings.points.len();
            let noun = kind.name();
            return Err(Error::new(format!(
                "this mission has {count} {noun}s: the limit is {limit}"
            )));
        }
        Ok(placings)
    }

    /// Drops each to the ground.
    pub fn on(&self, terrain: &Terrain, notes: &mut Vec<String>) -> Vec<Point> {
        let land = |&from: &Point| landing(terrain, from, |at| self.kind.mask_at(at));
        let landed: Vec<Point> = self.points.iter().filter_map(land).collect();
        let noun = self.kind.name();
        note_left_out(notes, self.unplaced, noun, "that the game places at random");
        note_left_out(notes, self.later, noun, "for later turns");
        note_left_out(notes, self.points.len() - landed.len(), noun, "with no ground to lie on");
        landed
    }
}

//! What a host knows of the visitors, and of their work on the puzzle that the host has set.

use std::sync::Arc;

use crate::document::Document;
use crate::file::count;
use crate::puzzle::{Report, Standing};

#[derive(Clone, Default)]
pub struct Class {
    /// The puzzle that was set last, with its answer and no other try.
    pub puzzle: Option<Arc<Document>>,
    /// The pupils are in the order in which they came.
    pub pupils: Vec<Pupil>,
    /// This goes up with every change.
    pub revision: u64,
}

#[derive(Clone)]
pub struct Pupil {
    pub id: u64,
    /// No two pupils have the same name, and it is fit to print.
    pub name: String,
    pub is_here: bool,
    pub report: Option<Report>,
    /// The class's revision when the report came.
    pub reported_at: u64,
}

impl Class {
    pub fn here(&self) -> usize {
        self.pupils.iter().filter(|pupil| pupil.is_here).count()
    }

    pub fn solved(&self) -> usize {
        self.pupils.iter().filter(|pupil| pupil.standing() == Some(Standing::Solved)).count()
    }
}

impl Pupil {
    pub fn standing(&self) -> Option<Standing> {
        self.report.as_ref().map(|report| report.standing)
    }

    /// How far they have got, as in "solved in 3 tries".
    pub fn progress(&self) -> String {
        let Some(report) = &self.report else {
            return "no try yet".into();
        };
        let tries = count(report.tries, "try");
        match report.standing {
            Standing::Trying => format!("{tries} so far"),
            Standing::Solved => format!("solved in {tries}"),
            Standing::Shown => format!("gave up, {tries}"),
        }
    }
}

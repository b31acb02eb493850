//! The fuzzer's account of tries: whatever was in the file, or was called kept on the screen, must
//! end up in the saved file or a draft, unless the user deletes it or changes it in place.

use crate::document::Document;
use crate::replay::{List, Replay};
use crate::sim::Input;

/// Tries are told apart by their inputs, since one may go by another name later.
pub struct Owed(Vec<List<Input>>);

impl Owed {
    pub fn of(opened: &Document) -> Self {
        let inputs = opened.tries().iter().map(|try_| try_.inputs.clone());
        Self(inputs.filter(|inputs| !inputs.is_empty()).collect())
    }

    /// Follows one step of the user's. `said` is its notice, or `None` if several acted together.
    pub fn follow(&mut self, before: &Document, after: &Document, said: Option<&str>) {
        let is_listed = |inputs: &List<Input>| after.tries().iter().any(|it| it.inputs == *inputs);
        let Some(said) = said.filter(|said| !is_a_deletion(said)) else {
            return self.0.retain(is_listed);
        };
        let is_recorded_over = said.contains("It replaced") || said.contains("kept as");
        if !is_recorded_over {
            self.0.retain(|inputs| is_listed(inputs) || *inputs != before.shown_try().inputs);
        }
        let is_called_kept = |name: &str| {
            said.contains(&format!("kept as {name};"))
                || said.contains(&format!("copy as `{name}`"))
        };
        let kept = after.tries().iter().filter(|try_| is_called_kept(&try_.name));
        self.0.extend(kept.map(|try_| try_.inputs.clone()).filter(|inputs| !inputs.is_empty()));
    }

    pub fn check_all_are_in(&self, file: &Replay) -> Result<(), String> {
        let is_lost = |owed: &&List<Input>| !file.all_tries().any(|try_| try_.inputs == **owed);
        self.0.iter().find(is_lost).map_or(Ok(()), |lost| Err(format!("a try is lost: {lost:?}")))
    }
}

fn is_a_deletion(said: &str) -> bool {
    ["Deleted `", "Redid the deletion of a try", "was not kept"].iter().any(|it| said.contains(it))
}

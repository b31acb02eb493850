//! Background work: checking checksums, fanning out other seeds, and solving.

use super::prompt::Purpose;
use super::{App, Popup};
use crate::analysis::Spot;
use crate::analysis::odds::Odds;
use crate::analysis::solve::{Goal, Solution, solve};
use crate::file::{Result, count};
use crate::job::Job;
use crate::replay::{Replay, Verdict};
use crate::tui::editable::Change;

/// The fan tries this many seeds, and fewer on a long replay, since each is a run from frame 0.
const FAN_SEEDS: std::ops::RangeInclusive<usize> = 12..=300;
const FAN_INPUTS: usize = 20_000;

#[derive(Default)]
pub struct Tasks {
    /// Only if there is something to tell.
    pub verdict: Option<Verdict>,
    pub fan: Option<Fan>,
    verifying: Option<Job<Verdict>>,
    solving: Option<Job<Result<Option<Solution>>>>,
    /// The target, and the timeline's revision.
    solving_for: (usize, u64),
}

#[derive(Default)]
pub struct Fan {
    pub spots: Vec<Spot>,
    /// It also gives a summary.
    job: Option<Job<(Vec<Spot>, String)>>,
    /// The timeline's revision, and the animal.
    made_for: Option<(u64, u32)>,
}

impl Tasks {
    pub fn are_running(&self) -> bool {
        self.verifying.is_some() || self.status().is_some()
    }

    /// What is under way, and its percentage.
    pub fn status(&self) -> Option<(&'static str, u64)> {
        let fanning = self
            .fan
            .as_ref()
            .and_then(|fan| fan.job.as_ref())
            .map(|job| ("other seeds", job.percent()));
        self.solving.as_ref().map(|job| ("solving", job.percent())).or(fanning)
    }
}

impl App {
    /// With only the inputs that are being played.
    fn played_replay(&self) -> Replay {
        Replay {
            inputs: self.timeline().inputs().to_vec().into(),
            ..Replay::clone(self.timeline().replay())
        }
    }

    pub(super) fn start_verifying(&mut self) {
        let replay = self.timeline().replay().clone();
        self.tasks.verifying = self
            .document
            .checksums
            .take()
            .map(|checksums| Job::start(move |_| checksums.verify(&replay)));
    }

    pub(super) fn toggle_fan(&mut self) {
        self.tasks.fan = self.tasks.fan.is_none().then(Fan::default);
        if self.tasks.fan.is_some() && self.subject().is_none() {
            self.say("The other seeds' paths will show when an animal is out.");
        }
    }

    /// Starts again whenever the replay or the selected animal has changed.
    pub(super) fn update_fan(&mut self) {
        let (revision, made_for) =
            (self.timeline().revision(), self.tasks.fan.as_ref().map(|fan| fan.made_for));
        let id = self.subject().map(|animal| animal.id).or(made_for.flatten().map(|(_, id)| id));
        let Some(id) =
            id.filter(|&id| made_for.is_some_and(|made_for| made_for != Some((revision, id))))
        else {
            return;
        };
        let replay = self.played_replay();
        let job = Job::start(move |progress| {
            let seeds = (FAN_INPUTS / replay.inputs.len().max(1))
                .clamp(*FAN_SEEDS.start(), *FAN_SEEDS.end());
            let odds = Odds::of(&replay, seeds as u64, |animal| animal.id == id, progress);
            let hits = odds.targets.iter().enumerate().take(6).map(|(index, target)| {
                format!(
                    "{} {index} hit {:.0}%",
                    if index == 0 { "; target" } else { "," },
                    100.0 * odds.per_seed(target.hits)
                )
            });
            (
                odds.heat.spots(odds.seeds),
                format!(
                    "{seeds} seeds: most go where it is red, this one is purple{}.",
                    hits.collect::<String>()
                ),
            )
        });
        self.tasks.fan =
            Some(Fan { spots: Vec::new(), job: Some(job), made_for: Some((revision, id)) });
    }

    pub(super) fn start_solving(&mut self) {
        match self.timeline().replay().targets.len() {
            _ if self.tasks.solving.take().is_some() => self.say("Stopped solving."),
            0 => self
                .warn("There is no target to solve for. While recording, t places one at the aim."),
            1 => self.solve_for(0),
            _ => self.ask(Purpose::SolveFor),
        }
    }

    pub(super) fn solve_for(&mut self, target: usize) {
        self.hold();
        let replay = self.played_replay();
        self.tasks.solving_for = (target, self.timeline().revision());
        self.tasks.solving = Some(Job::start(move |progress| {
            solve(&replay, Goal { target, seeds: None, nearby: false }, progress)
        }));
    }

    pub(super) fn poll_tasks(&mut self) {
        self.stale |= self.tasks.status().is_some();
        if let Some(Popup::Browser(browser)) = &mut self.popup {
            self.stale |= browser.poll(&self.disk.access);
        }
        if let Some(verdict) = Job::finish(&mut self.tasks.verifying)
            .filter(|verdict| !matches!(verdict, Verdict::Same { .. }))
        {
            self.tasks.verdict = Some(verdict);
            if verdict.passes() {
                self.say(format!("Note: {verdict}."))
            } else {
                self.warn(format!("Warning: {verdict}."))
            }
        }
        if let Some(fan) = &mut self.tasks.fan
            && let Some((spots, summary)) = Job::finish(&mut fan.job)
        {
            fan.spots = spots;
            self.say(summary);
        }
        if let Some(result) = Job::finish(&mut self.tasks.solving) {
            self.apply_solution(result);
        }
    }

    fn apply_solution(&mut self, result: Result<Option<Solution>>) {
        let (target, revision) = self.tasks.solving_for;
        match result {
            _ if revision != self.timeline().revision() => {
                self.warn("The replay changed while solving; S tries again.")
            }
            Err(error) => self.warn(format!("Not solved: {}.", error.summary())),
            Ok(None) => self.warn(format!(
                "Nothing reaches target {target}, whenever the last animal's Space is pressed."
            )),
            Ok(Some(Solution { inputs, presses, hp, .. })) => {
                let presses: Vec<_> = presses
                    .iter()
                    .map(|press| {
                        format!("{} ({} wide)", press.frame, count(press.width(), "frame"))
                    })
                    .collect();
                let how = if presses.is_empty() {
                    "no Space".into()
                } else {
                    format!("Space at {}", presses.join(" and "))
                };
                if inputs == *self.timeline().replay().inputs {
                    self.say(format!("Already the best: {hp} hp with {how}."));
                } else if self.change(Change::Inputs(inputs)) {
                    self.say(format!("Solved: {hp} hp with {how}. u undoes it."));
                }
            }
        }
    }
}

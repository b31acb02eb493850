//! `odds --event`: how often something in the log happens.

use std::io::Write;

use serde_json::{Value, json};

use super::log::names;
use crate::analysis::luck::Frequency;
use crate::file::{Result, count, misspelt};
use crate::job::Progress;
use crate::replay::Replay;
use crate::sim::TURN_ODDS;

/// Each `event` of the log, with its causes.
const EVENTS: &[(&str, &[&str])] = &[
    ("bounce", &[]),
    ("damage", &[]),
    ("dig", &[]),
    ("drown", &[]),
    ("explode", &["space", "fuse", "wall", "target", "mine", "drum"]),
    ("fall", &[]),
    ("fall_damage", &[]),
    ("gas", &[]),
    ("hop", &["near", "far", "edge", "climb", "wall", "slope"]),
    ("ignored", &[]),
    ("land", &[]),
    ("leap", &["fuse"]),
    ("mine_lit", &[]),
    ("paint", &[]),
    ("poison", &[]),
    ("release", &[]),
    ("rest", &[]),
    ("sink", &[]),
    ("through", &[]),
    ("thrown", &[]),
    ("turn", &["wall", "bounce", "landing", "space", "fuse"]),
    ("walk_mode", &[]),
];

/// A kind of event, as `log --json` names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EventName {
    event: &'static str,
    cause: Option<&'static str>,
}

impl std::str::FromStr for EventName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let (typed, cause) = text.split_once(':').map_or((&*text, None), |(a, b)| (a, Some(b)));
        let Some(&(event, causes)) = EVENTS.iter().find(|(event, _)| *event == typed) else {
            let events: Vec<_> = EVENTS.iter().map(|(event, _)| *event).collect();
            return Err(match misspelt(typed, events.iter().copied()) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => format!("the events are {}", events.join(", ")),
            });
        };
        let Some(typed) = cause else { return Ok(Self { event, cause: None }) };
        match causes.iter().find(|cause| **cause == typed) {
            Some(cause) => Ok(Self { event, cause: Some(cause) }),
            None if causes.is_empty() => Err(format!("`{event}` has no causes")),
            None => Err(format!("the causes of `{event}` are {}", causes.join(", "))),
        }
    }
}

impl EventName {
    pub fn count_in(self, replay: &Replay, seeds: u64, progress: &Progress) -> EventOdds {
        let is_wanted = |what| {
            let (event, cause) = names(what);
            event == self.event && (self.cause.is_none() || cause == self.cause)
        };
        EventOdds {
            name: self,
            seeds,
            frequency: Frequency::of(replay, seeds, is_wanted, progress),
        }
    }
}

pub struct EventOdds {
    name: EventName,
    seeds: u64,
    frequency: Frequency,
}

impl EventOdds {
    fn share(&self) -> f64 {
        self.frequency.seeds as f64 / self.seeds as f64
    }

    pub fn as_json(&self) -> Value {
        let Frequency { first_seeds, tosses, turns, .. } = &self.frequency;
        json!({ "share": self.share(), "seeds": first_seeds, "chances": tosses, "turns": turns })
    }

    pub fn write(&self, out: &mut impl Write) -> Result<()> {
        let Frequency { seeds, first_seeds, tosses, turns } = &self.frequency;
        let cause = self.name.cause.map(|cause| format!(":{cause}")).unwrap_or_default();
        let all = count(self.seeds as usize, "seed");
        let percent = 100.0 * self.share();
        writeln!(out, "{}{cause} comes in {seeds} of {all}: {percent:.2}%", self.name.event)?;
        if !first_seeds.is_empty() {
            let listed: Vec<_> = first_seeds.iter().map(u64::to_string).collect();
            writeln!(out, "the first seeds with it: {}", listed.join(", "))?;
        }
        if *tosses > 0 {
            let percent = 100.0 * *turns as f64 / *tosses as f64;
            let chances = count(*tosses as usize, "chance");
            let ruled = 100.0 / f64::from(TURN_ODDS);
            writeln!(
                out,
                "luck turned an animal at {turns} of {chances}: {percent:.2}%, against {ruled}%"
            )?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::tests::bundled;
    use crate::replay::{Run, bundled_names};

    #[test]
    fn every_event_of_the_bundled_replays_can_be_named() {
        for replay in bundled_names().map(bundled) {
            Run::watch(&replay, replay.seed, |_, events| {
                for (event, cause) in events.iter().map(|event| names(event.what)) {
                    let typed = cause.map_or(event.into(), |cause| format!("{event}:{cause}"));
                    assert_eq!(typed.parse(), Ok(EventName { event, cause }));
                }
            });
        }
        assert_eq!("trun".parse::<EventName>().unwrap_err(), "did you mean `turn`?");
        assert!("turn:near".parse::<EventName>().unwrap_err().contains("wall, bounce"));
    }
}

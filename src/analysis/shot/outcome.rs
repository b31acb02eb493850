//! How a shot ends, and what it has done by then.

use std::collections::BTreeMap;

use super::Attempt;
use super::notes::{Lookout, Note};
use crate::analysis::Harm;
use crate::sim::{BlastCause, Event, EventKind, Point, Worm};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Drowns,
    Explodes(BlastCause),
}

/// For a herd, the harm is that of all, and the ending that of the last to go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShotOutcome {
    /// What this animal does to the worms. What other animals do meanwhile is left out.
    pub harm: Harm,
    /// Where the game would differ from the model in this run.
    pub notes: Vec<Note>,
    pub ending: Ending,
    pub last_frame: u32,
    pub last_at: Point,
    /// The frames at which it takes a Space.
    pub presses: Vec<u32>,
    /// Whether one of them turns it round.
    pub reverses: bool,
}

impl ShotOutcome {
    /// Plays `attempt` to its end. `None` if its job is cancelled.
    pub(super) fn of(mut attempt: Attempt) -> Option<Self> {
        let worms = attempt.world.shared_worms();
        let mut lookout = Lookout::default();
        let mut ledger = Ledger::default();
        let mut presses = Vec::new();
        let mut reverses = false;
        let mut end = None;
        attempt.play_out(|attempt| {
            lookout.look(attempt);
            ledger.note(attempt);
            for event in attempt.own_events() {
                reverses |= event.is_reversal();
                if let Some(ending) = Ending::of(event) {
                    end = Some((ending, *event));
                }
            }
            presses.extend(attempt.recorded_presses());
            true
        });
        let (ending, last) = end?;
        let harm = ledger.harm(&worms);
        Some(Self {
            notes: lookout.notes(&attempt, &harm),
            harm,
            ending,
            last_frame: last.frame,
            last_at: last.actor?.at,
            presses,
            reverses,
        })
    }

    /// "drowns at 412"
    pub fn ending_words(&self) -> String {
        let how = match self.ending {
            Ending::Drowns => "drowns",
            Ending::Explodes(BlastCause::Space) => "is detonated",
            Ending::Explodes(BlastCause::Fuse) => "runs out of fuse",
            Ending::Explodes(BlastCause::Wall) => "hits a wall",
            Ending::Explodes(BlastCause::Worm) => "hits a worm",
        };
        format!("{how} at frame {}", self.last_frame)
    }
}

/// The worms that an animal has harmed, by index.
#[derive(Default)]
struct Ledger(BTreeMap<usize, Account>);

struct Account {
    /// The worm as the animal last left it.
    after: Worm,
    damage_hp: u32,
}

impl Ledger {
    fn note(&mut self, attempt: &Attempt) {
        let damage = attempt.own_events().filter_map(Event::harm);
        let undermined = attempt.newly_doomed.iter().map(|&index| (index, 0));
        for (index, hp) in damage.chain(undermined).filter(|&(index, _)| !attempt.is_doomed(index))
        {
            let mut after = attempt.world.worms()[index].clone();
            after.drowned = attempt.newly_doomed.contains(&index);
            let damage_hp = hp + self.0.get(&index).map_or(0, |account| account.damage_hp);
            self.0.insert(index, Account { after, damage_hp });
        }
    }

    fn harm(self, worms: &[Worm]) -> Harm {
        let mut before = worms.to_vec();
        let mut after = worms.to_vec();
        for (index, account) in self.0 {
            before[index].hp = account.after.hp + account.damage_hp;
            after[index] = account.after;
        }
        Harm::between(&before, &after)
    }
}

impl Ending {
    fn of(event: &Event) -> Option<Self> {
        match event.what {
            EventKind::Drown => Some(Self::Drowns),
            EventKind::Explode { cause, tambourine: None } => Some(Self::Explodes(cause)),
            _ => None,
        }
    }
}

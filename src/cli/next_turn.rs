use std::path::PathBuf;

use super::args::{Force, ReplayName};
use super::console;
use crate::analysis::words::Names;
use crate::analysis::{end_of, next_turn};
use crate::file::{Error, Result, count};
use crate::replay::Replay;
use crate::sim::Worm;

/// Write the position at a replay's end as a new replay, with no inputs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ruminate next-turn first.ron second.ron --swap")]
pub struct Args {
    #[command(flatten)]
    replay: ReplayName,
    /// The file to write, or - for standard output
    #[arg(value_name = "OUT.ron")]
    output: PathBuf,
    /// The worm that shoots next, by its index in REPLAY, from 0. An enemy brings its team
    #[arg(long, value_name = "K")]
    me: Option<usize>,
    /// Give the turn to the other team
    #[arg(long)]
    swap: bool,
    #[command(flatten)]
    force: Force,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let played = self.replay.load()?;
        self.force.check(&self.output)?;
        let end = console::with_progress("playing", |job| end_of(&played, job));
        let end = end.ok_or_else(|| Error::new("the next turn was called off"))?;
        let mut next = next_turn::after(&played, &end);
        self.choose_sides(&mut next, end.worms())
            .map_err(|error| error.in_file(self.replay.name.display()))?;
        self.force.save(&next, &self.output)
    }

    /// `old_worms` are the replay's at its end, with the dead.
    fn choose_sides(&self, next: &mut Replay, old_worms: &[Worm]) -> Result<()> {
        let me = self.me.map(|old_index| new_index(old_worms, old_index)).transpose()?;
        let is_me_an_enemy = me.map(|me| !next.worms[me].side.is_own());
        if self.swap && is_me_an_enemy == Some(false) {
            return Err(Error::new("--me names a worm of the team that has just played")
                .help("with --swap, name one of its enemies"));
        }
        if self.swap && next.worms.iter().all(|worm| worm.side.is_own()) {
            return Err(Error::new("no enemy is left to take the turn"));
        }
        let has_teams = next_turn::are_sides_settled(old_worms);
        if self.swap || (has_teams && is_me_an_enemy == Some(true)) {
            next_turn::hand_over(next);
        }
        if let Some(me) = me {
            next_turn::make_me(&mut next.worms, me);
        }
        Ok(())
    }
}

/// The index that a worm has once the dead are left out.
fn new_index(old_worms: &[Worm], old_index: usize) -> Result<usize> {
    let Some(worm) = old_worms.get(old_index) else {
        let all = count(old_worms.len(), "worm");
        return Err(Error::new(format!("there is no worm {old_index}: it has {all}, from 0")));
    };
    if !next_turn::survives(worm) {
        let name = Names::of(old_worms).worm(old_index);
        return Err(Error::new(format!("worm {old_index}, {name}, is dead by the end")));
    }
    Ok(old_worms[..old_index].iter().filter(|worm| next_turn::survives(worm)).count())
}

//! Giving a replay of the older physics today's.

use super::shooters::with_shooters;
use super::{List, Replay, Try};
use crate::sim::Input;

impl Replay {
    /// This replay as version 4, with the same inputs. `Me` makes each release, as it did before.
    pub fn upgraded(&self) -> Self {
        let upgrade_try =
            |try_: &Try| Try { inputs: self.upgraded_inputs(&try_.inputs), ..try_.clone() };
        Self {
            rules: self.rules.upgraded(),
            inputs: self.upgraded_inputs(&self.inputs),
            tries: self.tries.iter().map(upgrade_try).collect(),
            ..self.clone()
        }
    }

    /// The inputs of one of its tries, as [`Self::upgraded`] has them.
    pub fn upgraded_inputs(&self, inputs: &List<Input>) -> List<Input> {
        let me = self.me().and_then(|me| u16::try_from(me).ok());
        with_shooters(inputs, |by| if self.rules.is_older() { me } else { by })
    }
}

//! The one figure that ranks every shot, and what lies behind it in a player's words.

use std::cmp::{Ordering, Reverse};
use std::iter::Sum;
use std::ops::{Add, AddAssign};

use super::words::Names;
use crate::file::count;
use crate::sim::{Side, Worm};
use crate::timeline::Timeline;

/// The long words name up to this many worms of a group, and count a larger group.
const MOST_NAMED: usize = 3;

/// Scores are ordered by their points. Ties go to more kills, and then to less harm to one's own
/// side. They add up, so the sum over many seeds is a score too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    /// The hp that enemies lose, less the hp that `Me` and friends lose. A worm that drowns loses
    /// all that it had.
    pub points: i64,
    /// The enemies that die.
    pub kills: u32,
    /// The hp that `Me` and friends lose, which the points alone would hide.
    pub own_hp: u32,
}

impl Score {
    pub const ZERO: Self = Self { points: 0, kills: 0, own_hp: 0 };

    /// The score of whatever turned the worms `before` into the same worms `after`.
    pub fn between(before: &[Worm], after: &[Worm]) -> Self {
        let of_worm = |(before, after): (&Worm, &Worm)| {
            Self::of_loss(before, before.hp_lost_by(after), WormFate::of(after) != WormFate::Hurt)
        };
        before.iter().zip(after).map(of_worm).sum()
    }

    /// The score of `worm` losing `hp`, of which it `dies` or not.
    pub(super) fn of_loss(worm: &Worm, hp: u32, dies: bool) -> Self {
        match worm.side {
            Side::Enemy => Self { points: hp.into(), kills: (dies && hp > 0).into(), own_hp: 0 },
            Side::Friend | Side::Me => Self { points: -i64::from(hp), kills: 0, own_hp: hp },
        }
    }

    /// The hp that enemies lose.
    pub fn enemy_hp(self) -> u64 {
        (self.points + i64::from(self.own_hp)).max(0) as u64
    }

    pub fn hurts_own(self) -> bool {
        self.own_hp > 0
    }

    /// "27 damage", "140 damage, 1 kill" or "30 to us, 140 damage, 1 kill". [`Harm`] has the names.
    pub fn words(self) -> String {
        let mut parts = Vec::new();
        // This comes first, so that a narrow panel never cuts it off.
        if self.hurts_own() {
            parts.push(format!("{} to us", self.own_hp));
        }
        if self.enemy_hp() > 0 {
            parts.push(format!("{} damage", self.enemy_hp()));
        }
        if self.kills > 0 {
            parts.push(count(self.kills as usize, "kill"));
        }
        if parts.is_empty() { "no damage".into() } else { parts.join(", ") }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |score: &Self| (score.points, score.kills, Reverse(score.own_hp));
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for Score {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            points: self.points + other.points,
            kills: self.kills.saturating_add(other.kills),
            own_hp: self.own_hp.saturating_add(other.own_hp),
        }
    }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        scores.fold(Self::ZERO, Add::add)
    }
}

/// What one worm loses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The worm's index among the worms.
    pub worm: usize,
    pub name: String,
    pub side: Side,
    pub hp: u32,
    pub fate: WormFate,
    /// False if it is forecast to die, and that depends on one of the model's guesses.
    pub is_sure: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WormFate {
    Hurt,
    Killed,
    Drowned,
}

impl WormFate {
    /// What has become of a worm that lost hp. If its hp is unknown, only the water is sure to kill.
    fn of(worm: &Worm) -> Self {
        if worm.is_killed() {
            Self::Killed
        } else if worm.drowned {
            Self::Drowned
        } else {
            Self::Hurt
        }
    }
}

/// Who loses what: a [`Score`], with the worms' names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Harm {
    losses: Vec<Loss>,
    score: Score,
    /// Whether there was a `Me` or a friend to spare.
    has_own_side: bool,
    /// Whether there was only one worm, and it has no name. Then words needn't say which.
    has_one_nameless_worm: bool,
}

impl Harm {
    /// The harm of whatever turned the worms `before` into the same worms `after`.
    pub fn between(before: &[Worm], after: &[Worm]) -> Self {
        let names = Names::of(before);
        let mut losses = Vec::new();
        for (worm, (before, after)) in before.iter().zip(after).enumerate() {
            let hp = before.hp_lost_by(after);
            if hp == 0 {
                continue;
            }
            let name = names.worm(worm);
            let fate = WormFate::of(after);
            losses.push(Loss { worm, name, side: before.side, hp, fate, is_sure: true });
        }
        Self {
            losses,
            score: Score::between(before, after),
            has_own_side: before.iter().any(|worm| worm.side.is_own() && worm.is_alive()),
            has_one_nameless_worm: matches!(before, [only] if only.name.is_none()),
        }
    }

    /// The harm of a whole try, once [`Timeline::end`] is known.
    pub fn of_try(timeline: &Timeline) -> Option<Self> {
        Some(Self::between(&timeline.replay().worms, timeline.end()?.worms()))
    }

    pub fn score(&self) -> Score {
        self.score
    }

    /// The worms that lose anything, in the order of the worms.
    pub fn losses(&self) -> &[Loss] {
        &self.losses
    }

    /// Whether the worm with this index dies of it.
    pub fn kills(&self, worm: usize) -> bool {
        self.losses.iter().any(|loss| loss.worm == worm && loss.fate != WormFate::Hurt)
    }

    /// Words each death as one that may happen, unless `is_sure` holds for that worm's index.
    pub(super) fn doubted(mut self, is_sure: impl Fn(usize) -> bool) -> Self {
        for loss in &mut self.losses {
            loss.is_sure = loss.fate == WormFate::Hurt || is_sure(loss.worm);
        }
        self
    }

    /// "kills Boggy, 15 to Spadge, none to us"
    pub fn words(&self) -> String {
        match &self.losses[..] {
            [] => return "no damage".into(),
            [only] if self.has_one_nameless_worm && only.fate == WormFate::Hurt => {
                return self.score.words();
            }
            _ => {}
        }
        let mut parts = self.words_for_side(false);
        let own = self.words_for_side(true);
        if own.is_empty() && self.has_own_side {
            parts.push("none to us".into());
        }
        match (parts.is_empty(), own.is_empty()) {
            (_, true) => parts.join(", "),
            (true, false) => own.join(", "),
            (false, false) => format!("{}, but {}", parts.join(", "), own.join(", ")),
        }
    }

    /// "30 to us, 140 damage, 1 kill"
    pub fn short_words(&self) -> String {
        self.score.words()
    }

    fn words_for_side(&self, is_own: bool) -> Vec<String> {
        let mut parts = Vec::new();
        let group = |fate: WormFate, is_sure: bool| -> Vec<_> {
            let of_side = self.losses.iter().filter(|loss| loss.side.is_own() == is_own);
            of_side.filter(|loss| loss.fate == fate && loss.is_sure == is_sure).collect()
        };
        for (verb, fate, is_sure) in [
            ("kills", WormFate::Killed, true),
            ("drowns", WormFate::Drowned, true),
            ("may kill", WormFate::Killed, false),
            ("may drown", WormFate::Drowned, false),
        ] {
            let dead = group(fate, is_sure);
            if !dead.is_empty() {
                parts.push(format!("{verb} {}", group_name(&dead)));
            }
        }
        let hurt = group(WormFate::Hurt, true);
        if hurt.len() > MOST_NAMED {
            let hp: u64 = hurt.iter().map(|loss| u64::from(loss.hp)).sum();
            parts.push(format!("{hp} to {}", group_name(&hurt)));
        } else {
            parts.extend(hurt.iter().map(|loss| format!("{} to {}", loss.hp, group_name(&[loss]))));
        }
        parts
    }
}

/// "Boggy and Spadge", "our Clagnut", "5 worms" or "4 of ours", for worms of one side.
fn group_name(group: &[&Loss]) -> String {
    let name = |loss: &Loss| match loss.side {
        Side::Friend => format!("our {}", loss.name),
        Side::Me if loss.name != Names::ME => format!("our {}", loss.name),
        Side::Me | Side::Enemy => loss.name.clone(),
    };
    match group {
        [] => String::new(),
        [only] => name(only),
        [first, ..] if group.len() > MOST_NAMED && first.side.is_own() => {
            format!("{} of ours", group.len())
        }
        _ if group.len() > MOST_NAMED => count(group.len(), "worm"),
        [others @ .., last] => {
            let others: Vec<_> = others.iter().map(|loss| name(loss)).collect();
            format!("{} and {}", others.join(", "), name(last))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replay::tests::bundled;
    use crate::sim::Point;

    const DROWNS: u32 = u32::MAX;

    /// The harm when worms of 100 hp, with these names and sides, lose this much.
    fn harm(worms: &[(&str, Side, u32)]) -> Harm {
        let mut before = Vec::new();
        let mut after = Vec::new();
        for &(name, side, hp) in worms {
            let mut worm = Worm::new(Point::default(), 100);
            worm.side = side;
            worm.name = (!name.is_empty()).then(|| name.into());
            before.push(worm.clone());
            match hp {
                DROWNS => worm.drowned = true,
                _ => worm.hp -= hp,
            }
            after.push(worm);
        }
        Harm::between(&before, &after)
    }

    #[test]
    fn harm_is_told_by_name_and_never_hides_ones_own() {
        let spared =
            harm(&[("Boggy", Side::Enemy, 100), ("Spadge", Side::Enemy, 15), ("", Side::Me, 0)]);
        assert_eq!(spared.words(), "kills Boggy, 15 to Spadge, none to us");
        assert_eq!(spared.short_words(), "115 damage, 1 kill");

        let costly =
            harm(&[("", Side::Enemy, 100), ("Nobby", Side::Friend, DROWNS), ("", Side::Me, 7)]);
        assert_eq!(costly.words(), "kills Alfie, but drowns our Nobby, 7 to Me");
        assert_eq!(costly.short_words(), "107 to us, 100 damage, 1 kill");
        assert_eq!(costly.score(), Score { points: -7, kills: 1, own_hp: 107 });

        assert_eq!(harm(&[("", Side::Enemy, 27)]).words(), "27 damage");
        assert_eq!(harm(&[("", Side::Enemy, DROWNS)]).words(), "drowns Alfie");
        assert_eq!(harm(&[("", Side::Enemy, 0), ("", Side::Me, 0)]).words(), "no damage");
        assert_eq!(harm(&[("", Side::Enemy, 5); 4]).words(), "20 to 4 worms");
        assert_eq!(harm(&[("", Side::Friend, 100); 4]).words(), "kills 4 of ours");
    }

    #[test]
    fn a_worm_whose_hp_is_unknown_is_killed_only_by_the_water() {
        let mut before = Worm::new(Point::default(), 100);
        before.hp_is_unknown = true;
        let mut after = before.clone();
        after.hp = 0;
        let harm = |after: &Worm| Harm::between(&[before.clone()], std::slice::from_ref(after));
        assert_eq!(harm(&after).short_words(), "100 damage");
        after.drowned = true;
        assert_eq!(harm(&after).short_words(), "100 damage, 1 kill");
        assert_eq!(harm(&after).losses()[0].fate, WormFate::Drowned);
    }

    #[test]
    fn a_drowning_beats_a_dent_and_a_tie_goes_to_the_kill() {
        let score =
            |first, second| harm(&[("", Side::Enemy, first), ("", Side::Enemy, second)]).score();
        assert!(score(DROWNS, 0) > score(30, 0));
        assert!(score(100, 0) > score(50, 50));
        assert!(score(51, 50) > score(100, 0));
    }

    #[test]
    fn a_tries_harm_is_known_once_its_end_is_indexed() {
        let timeline = Timeline::new(bundled("only-way"));
        assert_eq!(Harm::of_try(&timeline), None);
        timeline.index_all();
        assert_eq!(Harm::of_try(&timeline).unwrap().score().points, 26);
    }
}

//! Sums over seeds. Whole numbers only, so that none depends on how threads shared the work.

/// How a way of pressing did, over some tries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    pub tries: u64,
    pub hits: u64,
    pub total_hp: u64,
}

impl Results {
    pub(super) fn of(hp: u32) -> Self {
        Self { tries: 1, hits: (hp > 0).into(), total_hp: hp.into() }
    }

    /// The share of the tries that do any damage, from 0 to 1.
    pub fn hit(self) -> f64 {
        self.hits as f64 / self.tries.max(1) as f64
    }

    pub fn mean_hp(self) -> f64 {
        self.total_hp as f64 / self.tries.max(1) as f64
    }

    /// "hits 82%, 39 hp on average"
    pub fn words(self) -> String {
        match self.hits {
            0 => "never hits".into(),
            _ => format!("hits {}, {:.0} hp on average", percent(self.hit()), self.mean_hp()),
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            tries: self.tries + other.tries,
            hits: self.hits + other.hits,
            total_hp: self.total_hp + other.total_hp,
        }
    }
}

/// In whole percent. Only never is 0%, and only always is 100%.
pub fn percent(share: f64) -> String {
    let margin = f64::from(share > 0.0 && share < 1.0);
    format!("{:.0}%", (100.0 * share).clamp(margin, 100.0 - margin))
}

/// A score, and what advice needs to know of the peaks that were gone for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub score: Results,
    /// The seeds in which a peak was gone for.
    pub peaks: u64,
    pub leaps: u64,
    pub backward_leaps: u64,
    /// The leaps that then needed a blast.
    pub blasts_after_leaps: u64,
    pub window_frames: u64,
    /// By how many hops came before the peak. The last also counts any more.
    pub by_hops: [u32; 24],
}

impl Tally {
    pub fn plus(&self, other: &Self) -> Self {
        Self {
            score: self.score.plus(other.score),
            peaks: self.peaks + other.peaks,
            leaps: self.leaps + other.leaps,
            backward_leaps: self.backward_leaps + other.backward_leaps,
            blasts_after_leaps: self.blasts_after_leaps + other.blasts_after_leaps,
            window_frames: self.window_frames + other.window_frames,
            by_hops: std::array::from_fn(|hops| self.by_hops[hops] + other.by_hops[hops]),
        }
    }
}

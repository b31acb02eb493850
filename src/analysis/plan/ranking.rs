//! Which of many releases are worth going on with, and in what order to list them.

use super::Sample;

/// Releases closer than this are at the same place.
const PLACE_PX: i32 = 32;
/// Two means are equal if they differ by less than this many standard errors, or than one point.
const NOISE_ERRORS: f64 = 2.0;
/// However noisy they are, a mean that is lower by this share is worse.
const MOST_NOISE_SHARE: f64 = 0.2;
/// A shot that hurts one's own side in no more than this share of its tries spares them.
const RARELY: f64 = 0.05;
/// The best clean shots at so many places go on, however low they rank.
const CLEAN_PLACES: usize = 3;
/// The best within each of these walks goes on too, since it may turn out as good as the best.
const SHORT_WALKS_SECONDS: [f64; 4] = [1.5, 4.0, 8.0, 15.0];

impl Sample {
    pub(super) fn mean(&self) -> f64 {
        self.results.mean_score()
    }

    pub(super) fn scores(&self) -> bool {
        self.mean() > 0.0
    }

    /// Whether it scores, and all but never hurts one's own side.
    pub(super) fn is_clean(&self) -> bool {
        self.scores() && self.results.hurts_own() <= RARELY
    }

    pub(super) fn stays_put(&self) -> bool {
        self.walk_seconds == Some(0.0)
    }

    /// Ground that can't be reached is the furthest. Without a `Me`, all is equally far.
    fn distance(&self) -> f64 {
        self.walk_seconds.unwrap_or(f64::INFINITY)
    }

    fn is_as_good_as(&self, best: &Self) -> bool {
        let noise = self.results.noise(self.seeds).hypot(best.results.noise(best.seeds));
        best.mean() - self.mean()
            < (NOISE_ERRORS * noise).min(MOST_NOISE_SHARE * best.mean()).max(1.0)
    }

    /// An animal that walks to the same hop from further back is the same shot, as its results show.
    fn is_same_shot(&self, other: &Self) -> bool {
        self.release.kind == other.release.kind
            && self.release.facing == other.release.facing
            && self.results == other.results
    }

    pub(super) fn is_at_same_place(&self, other: &Self) -> bool {
        self.release.at.steps_to(other.release.at) < PLACE_PX
    }
}

/// Best first; of equals the nearest, and then the first given.
pub fn by_mean(samples: &[Sample]) -> Vec<Sample> {
    let mut samples = samples.to_vec();
    samples
        .sort_by(|a, b| b.mean().total_cmp(&a.mean()).then(a.distance().total_cmp(&b.distance())));
    samples
}

/// The order in which to list them: each is the nearest of those that are as good as the best one
/// left, within the noise.
pub fn for_listing(samples: &[Sample]) -> Vec<Sample> {
    let mut left = by_mean(samples);
    let mut listed = Vec::new();
    while let Some(&best) = left.first() {
        // A shot that gains nothing, or hurts one's own side more often, is never as good.
        let is_rival = |it: &Sample| {
            it.is_as_good_as(&best)
                && it.scores()
                && it.results.hurts_own() <= best.results.hurts_own() + RARELY
        };
        let rivals = left.iter().enumerate().filter(|(_, it)| is_rival(it));
        let nearest = rivals.min_by(|(_, a), (_, b)| a.distance().total_cmp(&b.distance()));
        listed.push(left.remove(nearest.map_or(0, |(index, _)| index)));
    }
    listed
}

/// The first `each` different shots at each of the first `places` places, of those that score.
pub fn apart(ordered: &[Sample], places: usize, each: usize) -> Vec<Sample> {
    let mut groups: Vec<Vec<Sample>> = Vec::new();
    for &sample in ordered.iter().filter(|sample| sample.scores()) {
        if groups.iter().flatten().any(|chosen| chosen.is_same_shot(&sample)) {
            continue;
        }
        match groups.iter().position(|group| group[0].is_at_same_place(&sample)) {
            Some(place) if groups[place].len() < each => groups[place].push(sample),
            None if groups.len() < places => groups.push(vec![sample]),
            _ => {}
        }
    }
    groups.concat()
}

/// The best at different places, the best that are a short walk away, and the best clean ones.
pub fn leaders(samples: &[Sample], places: usize, each: usize) -> Vec<Sample> {
    let ordered = by_mean(samples);
    let mut leaders = apart(&ordered, places, each);
    let near = |seconds| ordered.iter().find(|it| it.scores() && it.distance() <= seconds).copied();
    let clean: Vec<_> = ordered.iter().copied().filter(Sample::is_clean).collect();
    let others =
        SHORT_WALKS_SECONDS.into_iter().filter_map(near).chain(apart(&clean, CLEAN_PLACES, 1));
    for other in others {
        if !leaders.contains(&other) {
            leaders.push(other);
        }
    }
    leaders
}

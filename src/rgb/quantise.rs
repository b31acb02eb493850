//! Fewer colours for the same picture: the group that varies most is cut in two, again and again.

use super::Rgb;

/// A colour, and how many samples have it.
#[derive(Clone, Copy)]
pub struct Swatch {
    pub rgb: Rgb,
    pub count: u64,
}

/// Colours on their way to a weighted mean.
#[derive(Clone, Copy, Default)]
pub struct ColourSum {
    channels: [u64; 3],
    weight: u64,
}

impl ColourSum {
    #[inline]
    pub fn add(&mut self, rgb: Rgb, weight: u64) {
        for (sum, value) in self.channels.iter_mut().zip(rgb.0) {
            *sum += u64::from(value) * weight;
        }
        self.weight += weight;
    }

    pub fn mean(&self) -> Option<Rgb> {
        let rounded = |sum: u64| ((sum + self.weight / 2) / self.weight) as u8;
        (self.weight > 0).then(|| Rgb(self.channels.map(rounded)))
    }
}

pub struct Reduced {
    pub palette: Vec<Swatch>,
    /// The place in `palette` of each of the original colours.
    pub places: Vec<usize>,
}

/// Reduces to `most` colours. If there are no more than that, each is kept exactly. A colour
/// whose count is zero gets no entry, and its place means nothing.
pub fn reduce(colours: &[Swatch], most: usize) -> Reduced {
    let used: Vec<usize> = (0..colours.len()).filter(|&i| colours[i].count > 0).collect();
    let mut groups = Vec::from_iter((!used.is_empty()).then(|| Cluster::new(used, colours)));
    while groups.len() < most {
        let widest = groups.iter_mut().max_by(|a, b| a.spread.total_cmp(&b.spread));
        let Some(widest) = widest.filter(|group| group.spread > 0.0) else {
            break;
        };
        let is_low = |&i: &usize| f64::from(colours[i].rgb.0[widest.channel]) <= widest.middle;
        let (low, high) = widest.members.iter().copied().partition(is_low);
        *widest = Cluster::new(low, colours);
        groups.push(Cluster::new(high, colours));
    }
    // In the order in which they came, so that a palette that is kept stays as it was.
    groups.sort_by_key(|group| group.members[0]);

    let mut places = vec![0; colours.len()];
    for (place, group) in groups.iter().enumerate() {
        for &member in &group.members {
            places[member] = place;
        }
    }
    Reduced { palette: groups.iter().map(|group| group.swatch).collect(), places }
}

/// The place in `palette` of the colour that is most like `rgb`.
pub fn nearest(palette: impl IntoIterator<Item = Rgb>, rgb: Rgb) -> usize {
    // The distance is rounded, so a colour beside `rgb` can tie with `rgb` itself.
    let unlikeness = |&(_, own): &(usize, Rgb)| (own.distance(rgb), own != rgb);
    palette.into_iter().enumerate().min_by_key(unlikeness).map_or(0, |(place, _)| place)
}

struct Cluster {
    members: Vec<usize>,
    swatch: Swatch,
    /// The channel that varies most, with its mean and its sum of squared differences.
    channel: usize,
    middle: f64,
    spread: f64,
}

impl Cluster {
    fn new(members: Vec<usize>, colours: &[Swatch]) -> Self {
        let swatches = || members.iter().map(|&i| colours[i]);
        let count: u64 = swatches().map(|swatch| swatch.count).sum();
        let mut sum = ColourSum::default();
        for swatch in swatches() {
            sum.add(swatch.rgb, swatch.count);
        }
        let weighted_sum = |of: &dyn Fn(Rgb) -> f64| -> f64 {
            swatches().map(|swatch| of(swatch.rgb) * swatch.count as f64).sum()
        };
        let middles = [0, 1, 2].map(|c| weighted_sum(&|rgb| rgb.0[c].into()) / count as f64);
        let spreads =
            [0, 1, 2].map(|c| weighted_sum(&|rgb| (f64::from(rgb.0[c]) - middles[c]).powi(2)));
        let channel = (0..3).max_by(|&a, &b| spreads[a].total_cmp(&spreads[b])).unwrap_or(0);
        Self {
            swatch: Swatch { rgb: sum.mean().unwrap_or_default(), count },
            channel,
            middle: middles[channel],
            spread: spreads[channel],
            members,
        }
    }
}

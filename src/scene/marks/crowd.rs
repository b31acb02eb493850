//! Thinning a crowd, so that drawing it costs no more than the cells that it covers.

use fnv::FnvHashSet;

use crate::sim::Point;

/// Up to this many figures are all drawn.
const MOST_UNTHINNED: usize = 100;
/// The dots that the smallest figure covers, and those of a short label.
const FIGURE_DOTS: [i32; 2] = [4, 4];
const LABEL_DOTS: [i32; 2] = [16, 4];

/// In a crowd, lets one member through for each patch of dots. The rest would hide each other.
pub(super) struct Crowd {
    patch_dots: [i32; 2],
    /// `None` if there is no crowd.
    taken: Option<FnvHashSet<(i32, i32)>>,
}

impl Crowd {
    pub fn of_figures(count: usize) -> Self {
        Self::new(count, FIGURE_DOTS)
    }

    pub fn of_labels(count: usize) -> Self {
        Self::new(count, LABEL_DOTS)
    }

    fn new(count: usize, patch_dots: [i32; 2]) -> Self {
        Self { patch_dots, taken: (count > MOST_UNTHINNED).then(FnvHashSet::default) }
    }

    pub fn has_room_at(&mut self, dot: Point) -> bool {
        let [width, height] = self.patch_dots;
        let patch = (dot.x.div_euclid(width), dot.y.div_euclid(height));
        self.taken.as_mut().is_none_or(|taken| taken.insert(patch))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_crowd_is_thinned_and_only_where_it_overlaps() {
        let drawn = |count: i32, gap: i32| {
            let mut crowd = Crowd::of_figures(count as usize);
            (0..count).filter(|place| crowd.has_room_at(Point::new(place * gap, 0))).count()
        };
        assert_eq!([drawn(100, 0), drawn(400, 1), drawn(400, 4)], [100, 100, 400]);
    }
}

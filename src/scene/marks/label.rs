//! Text over a scene, and where it goes when its first place is taken.

use crate::file::printable;
use crate::scene::colour::ColourRole;
use crate::sim::{Facing, Point, Rect};

const LONGEST_NAME_COLUMNS: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The dot that it labels.
    pub at: Point,
    pub text: String,
    pub colour: ColourRole,
    pub placement: Placement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// It goes just above its point, and is left out in a crowd.
    Above,
    /// It goes just above its point, or else anywhere round it.
    Near,
    /// It names a figure, so some part of it is always straight above or below its point.
    Tied,
    /// It goes to the right of its point, or else to the left.
    Beside,
    /// It goes to that side of its point.
    Aside(Facing),
    /// It goes on its point, or in one of the next lines.
    Below,
    /// It goes on its point, or in a line above or below.
    Level,
    /// It goes on its point or nowhere, and never over a figure.
    Exact,
    /// It goes on its point or nowhere, and never touches a figure or another label.
    Apart,
}

/// A canvas as it lays out its labels, in its own units: cells or pixels.
pub trait LabelSheet {
    fn bounds(&self) -> Rect;
    fn has_label_in(&self, area: Rect) -> bool;
    fn has_figure_in(&self, area: Rect) -> bool;

    /// Whether `area` is just over a figure whose label is still to come.
    fn is_wanted_by_another(&self, _area: Rect) -> bool {
        false
    }
}

impl Placement {
    /// Sides and lines, in order of choice.
    fn offsets(self) -> &'static [(i32, i32)] {
        match self {
            Self::Above => &[(0, -1), (0, -2)],
            Self::Near => &[
                (0, -1),
                (0, -2),
                (1, -1),
                (-1, -1),
                (1, 0),
                (-1, 0),
                (0, -3),
                (1, -2),
                (-1, -2),
                (0, -4),
                (1, 1),
                (-1, 1),
                (0, 2),
            ],
            #[rustfmt::skip]
            Self::Tied => &[
                (0, -1), (1, -1), (-1, -1), (0, -2), (1, -2), (-1, -2), (0, -3), (1, -3), (-1, -3),
                (0, -4), (1, -4), (-1, -4), (0, 3), (1, 3), (-1, 3), (0, 4), (1, 4), (-1, 4),
            ],
            Self::Beside => &[(1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)],
            Self::Aside(Facing::Left) => &[(-1, 0), (-1, -1), (-1, 1), (-1, -2)],
            Self::Aside(Facing::Right) => &[(1, 0), (1, -1), (1, 1), (1, -2)],
            Self::Below => &[(0, 0), (0, 1), (0, 2)],
            Self::Level => &[(0, 0), (0, -1), (0, 1), (0, -2), (0, 2), (0, -3), (0, 3)],
            Self::Exact | Self::Apart => &[(0, 0)],
        }
    }

    /// The place for a label of this size at `at`. It covers a figure only if it must.
    pub fn find(self, page: &impl LabelSheet, at: Point, width: i32, height: i32) -> Option<Rect> {
        let bounds = page.bounds();
        if width < 1 || width > bounds.width() || height > bounds.height() {
            return None;
        }
        let is_tied = self == Self::Tied;
        let beside = if is_tied { (width - height) / 2 } else { width / 2 + height + 2 };
        let above = matches!(self, Self::Above | Self::Near | Self::Tied);
        let gap = i32::from(self != Self::Exact);
        let free = (self.offsets().iter())
            .map(|&(side, line)| {
                let left = at.x - width / 2 + side * beside;
                let top = at.y + line * height - if above { 0 } else { height / 2 };
                Rect::of_size(width, height).moved(
                    left.clamp(0, bounds.width() - width),
                    top.clamp(0, bounds.height() - height),
                )
            })
            .filter(|&place| {
                !page.has_label_in(Rect {
                    left: place.left - gap,
                    right: place.right + gap,
                    ..place
                })
            });
        let mut clear = free.clone().filter(|&place| !page.has_figure_in(place));
        let is_plainly_tied = |&place: &Rect| {
            !page.has_label_in(stem(place, at)) && !page.is_wanted_by_another(place)
        };
        let best = is_tied.then(|| clear.clone().find(is_plainly_tied)).flatten();
        let may_cover = !matches!(self, Self::Exact | Self::Apart);
        best.or_else(|| clear.next()).or_else(|| free.clone().find(|_| may_cover))
    }
}

/// The line from the point `at` to its label's `place`.
pub fn stem(place: Rect, at: Point) -> Rect {
    let end = Point { y: at.y.clamp(place.top, place.bottom), ..at };
    Rect::around(at, 0).union(Rect::around(end, 0))
}

/// A try's or a worm's name, fit for a label.
pub fn short_name(name: &str) -> String {
    let name = printable(name);
    match unicode_truncate::UnicodeTruncateStr::unicode_truncate(&*name, LONGEST_NAME_COLUMNS) {
        (start, _) if start.len() < name.len() => format!("{start}…"),
        _ => name.into_owned(),
    }
}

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
        let beside = width / 2 + height + 2;
        let above = matches!(self, Self::Above | Self::Near);
        let gap = i32::from(self != Self::Exact);
        let mut free = (self.offsets().iter())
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
        let first = free.next()?;
        let clear = [first].into_iter().chain(free).find(|&place| !page.has_figure_in(place));
        clear.or((!matches!(self, Self::Exact | Self::Apart)).then_some(first))
    }
}

/// A try's or a worm's name, fit for a label.
pub fn short_name(name: &str) -> String {
    let name = printable(name);
    match unicode_truncate::UnicodeTruncateStr::unicode_truncate(&*name, LONGEST_NAME_COLUMNS) {
        (start, _) if start.len() < name.len() => format!("{start}…"),
        _ => name.into_owned(),
    }
}

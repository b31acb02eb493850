//! Whole pixels: x grows to the right and y downwards.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub const fn moved(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The length of a line to `other`, in steps that may be diagonal.
    pub fn steps_to(self, other: Self) -> i32 {
        (other.x - self.x).abs().max((other.y - self.y).abs())
    }

    /// Every point of that line, both ends included.
    pub fn line_to(self, other: Self) -> impl Iterator<Item = Self> {
        (0..=self.steps_to(other)).map(move |step| self.towards(other, step))
    }

    /// The first and the last point of that line in each of its rows.
    pub(super) fn runs_to(self, other: Self) -> impl Iterator<Item = (Self, Self)> {
        let steps = self.steps_to(other);
        let rows = (other.y - self.y).abs();
        let first_step = move |row: i32| match row {
            0 => 0,
            _ if row > rows => steps + 1,
            _ => ((2 * row as u64 - 1) * steps as u64).div_ceil(2 * rows as u64) as i32,
        };
        (0..=rows).map(move |row| {
            (self.towards(other, first_step(row)), self.towards(other, first_step(row + 1) - 1))
        })
    }

    fn towards(self, other: Self, step: i32) -> Self {
        let steps = i64::from(self.steps_to(other).max(1));
        let along = |delta: i32| {
            let delta = i64::from(delta);
            ((2 * delta * i64::from(step) + delta.signum() * steps) / (2 * steps)) as i32
        };
        self.moved(along(other.x - self.x), along(other.y - self.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", self.x, self.y)
    }
}

/// All four edges are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    /// Far larger than any world, yet small enough to grow and move.
    pub const EVERYWHERE: Self = Self::around(Point::new(0, 0), i32::MAX / 4);

    /// A rectangle with its top left at 0, 0.
    pub const fn of_size(width: i32, height: i32) -> Self {
        Self { left: 0, top: 0, right: width - 1, bottom: height - 1 }
    }

    pub const fn around(centre: Point, radius: i32) -> Self {
        Self::standing(centre, 1, 1).grown(radius)
    }

    /// A body of odd width whose bottom centre is `foot`.
    pub const fn standing(foot: Point, width: i32, height: i32) -> Self {
        Self {
            left: foot.x - width / 2,
            top: foot.y - height + 1,
            right: foot.x + width / 2,
            bottom: foot.y,
        }
    }

    pub fn enclosing(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|p| Self::around(p, 0)).reduce(Self::union)
    }

    pub const fn width(self) -> i32 {
        self.right - self.left + 1
    }

    pub const fn height(self) -> i32 {
        self.bottom - self.top + 1
    }

    pub const fn centre(self) -> Point {
        Point::new(self.left + self.width() / 2, self.top + self.height() / 2)
    }

    pub const fn moved(self, dx: i32, dy: i32) -> Self {
        Self {
            left: self.left + dx,
            top: self.top + dy,
            right: self.right + dx,
            bottom: self.bottom + dy,
        }
    }

    pub const fn grown(self, by: i32) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn intersection(self, other: Self) -> Option<Self> {
        let shared = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (shared.left <= shared.right && shared.top <= shared.bottom).then_some(shared)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.intersection(other).is_some()
    }

    pub fn contains(self, point: Point) -> bool {
        self.overlaps(Self::around(point, 0))
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        (self.top..=self.bottom)
            .flat_map(move |y| (self.left..=self.right).map(move |x| Point::new(x, y)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Left,
    Right,
}

impl Facing {
    pub const fn sign(self) -> i32 {
        match self {
            Self::Left => -1,
            Self::Right => 1,
        }
    }

    pub const fn reversed(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }
}

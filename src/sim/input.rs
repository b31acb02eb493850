//! What a player can do.

use super::{Digest, Facing, Kind, Point, Rules, Stroke, Vector, Worm};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub frame: u32,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    Release(Release),
    Space,
    Paint(Stroke),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Release {
    pub kind: Kind,
    pub at: Point,
    pub facing: Facing,
    /// How many come, one after another; at most [`Kind::largest_herd`].
    pub herd: u8,
    pub velocity: Vector,
    /// The index of the worm that makes it, which is put there and retreats. The older physics
    /// ignores this, and moves `Me`.
    pub by: Option<u16>,
}

impl Release {
    /// One animal, put down at rest.
    pub const fn new(kind: Kind, at: Point, facing: Facing) -> Self {
        Self { kind, at, facing, herd: 1, velocity: Vector::ZERO, by: None }
    }

    /// This release, as made by the living `Me` of `worms`, or by nobody if there is none.
    pub fn by_me(self, worms: &[Worm], rules: Rules) -> Self {
        let me = Worm::index_of_living_me(worms);
        let by = me.filter(|_| !rules.is_older()).and_then(|index| index.try_into().ok());
        Self { by, ..self }
    }

    /// Leaves `by` out, as the older versions must.
    pub(super) fn hash_into(&self, digest: &mut Digest) {
        digest.words(
            &[self.kind as i32, self.at.x, self.at.y, self.facing.sign(), self.herd.into()]
                .map(i64::from),
        );
        digest.words(&[self.velocity.x.0, self.velocity.y.0]);
    }
}

impl Input {
    pub fn hash_into(&self, digest: &mut Digest) {
        digest.words(&[self.frame.into()]);
        match &self.action {
            Action::Space => digest.words(&[0]),
            Action::Release(release) => {
                digest.words(&[1]);
                release.hash_into(digest);
            }
            Action::Paint(Stroke { land, size_px, path }) => {
                digest.words(&[2, (*land).into(), (*size_px).into(), path.len() as i64]);
                for point in path {
                    digest.words(&[point.x.into(), point.y.into()]);
                }
            }
        }
    }
}

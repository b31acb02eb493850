//! A list of worms, mines or drums that can be searched by place, and in which only those that are
//! awake cost anything in a tick.

use std::sync::Arc;

use super::{Point, Rect};

pub(super) trait Placed: Clone {
    /// No mask reaches further than this to either side of its foot.
    const REACH_PX: i32;

    fn foot(&self) -> Point;
    fn bounds(&self) -> Rect;
}

/// Snapshots share the list until one of its members changes.
#[derive(Clone, Debug)]
pub(super) struct Roster<T> {
    list: Arc<[T]>,
    /// The x and the index of each, from left to right.
    columns: Arc<[(i32, usize)]>,
    /// The indices of those that need the next tick, in order.
    awake: Vec<usize>,
}

impl<T: Placed> Roster<T> {
    /// All start asleep.
    pub fn new(list: Arc<[T]>) -> Self {
        let mut columns: Vec<_> = list.iter().map(|member| member.foot().x).zip(0..).collect();
        columns.sort_unstable();
        Self { list, columns: columns.into(), awake: Vec::new() }
    }

    pub fn list(&self) -> &Arc<[T]> {
        &self.list
    }

    pub fn awake(&self) -> &[usize] {
        &self.awake
    }

    pub fn wake(&mut self, index: usize) {
        if let Err(place) = self.awake.binary_search(&index) {
            self.awake.insert(place, index);
        }
    }

    pub fn put_to_sleep(&mut self, index: usize) {
        self.awake.retain(|&awake| awake != index);
    }

    /// Takes the list of those that are awake, for a tick to go through and [`Self::keep_awake`].
    pub fn take_awake(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.awake)
    }

    /// Gives back what [`Self::take_awake`] took, less those that have settled.
    pub fn keep_awake(&mut self, awake: Vec<usize>) {
        debug_assert!(self.awake.is_empty());
        self.awake = awake;
    }

    /// Those whose masks overlap `rect`, with their indices, from left to right.
    #[inline]
    pub fn all_in(&self, rect: Rect) -> impl Iterator<Item = (usize, &T)> {
        let Rect { left, right, .. } = rect.grown(T::REACH_PX);
        self.columns[self.columns.partition_point(|&(x, _)| x < left)..]
            .iter()
            .take_while(move |&&(x, _)| x <= right)
            .map(|&(_, index)| (index, &self.list[index]))
            .filter(move |(_, member)| member.bounds().overlaps(rect))
    }

    /// The indices of those whose masks overlap `rect`, in the order of the list.
    pub fn indices_in(&self, rect: Rect) -> Vec<usize> {
        let mut indices: Vec<_> = self.all_in(rect).map(|(index, _)| index).collect();
        indices.sort_unstable();
        indices
    }

    /// The only way to change a member, since its column must follow it.
    pub fn update<R>(&mut self, index: usize, change: impl FnOnce(&mut T) -> R) -> R {
        let member = &mut Arc::make_mut(&mut self.list)[index];
        let old = (member.foot().x, index);
        let result = change(member);
        let new = (member.foot().x, index);
        if new != old {
            let columns = Arc::make_mut(&mut self.columns);
            let from = columns.partition_point(|&column| column < old);
            let to = columns.partition_point(|&column| column < new);
            columns[from] = new;
            if to > from {
                columns[from..to].rotate_left(1);
            } else {
                columns[to..=from].rotate_right(1);
            }
        }
        result
    }

    /// About how much memory this holds on top of `earlier`.
    pub fn unshared_bytes(&self, earlier: &Self) -> usize {
        let shares_list = Arc::ptr_eq(&self.list, &earlier.list);
        let shares_columns = Arc::ptr_eq(&self.columns, &earlier.columns);
        size_of_val(self.awake())
            + if shares_list { 0 } else { size_of_val(&*self.list) }
            + if shares_columns { 0 } else { size_of_val(&*self.columns) }
    }
}

impl<T> std::ops::Index<usize> for Roster<T> {
    type Output = T;

    fn index(&self, index: usize) -> &T {
        &self.list[index]
    }
}

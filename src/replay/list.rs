//! A try's inputs or marks. An edited copy shares all but a few of them with the original.

use std::cmp::Ordering;
use std::ops::{Deref, Range};
use std::sync::Arc;

use imbl::Vector;

/// Cloning copies no item, and no edit costs more than the items that it brings.
#[derive(Clone, Debug, Eq)]
pub struct List<T: Clone>(Arc<Vector<T>>);

impl<T: Clone> List<T> {
    /// Whether one is an unedited clone of the other.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The index of the first item for which `is_before` is false, as for a slice.
    pub fn partition_point(&self, is_before: impl Fn(&T) -> bool) -> usize {
        let side = |item: &T| if is_before(item) { Ordering::Less } else { Ordering::Greater };
        self.binary_search_by(side).unwrap_or_else(|index| index)
    }

    /// The last item before the partition point.
    pub fn last_of(&self, is_before: impl Fn(&T) -> bool) -> Option<&T> {
        self.get(self.partition_point(is_before).checked_sub(1)?)
    }

    /// The items in `range`. Reaching the first doesn't pass over those before it.
    pub fn range(
        &self,
        range: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        range.map(|index| &self[index])
    }

    pub fn first(&self) -> Option<&T> {
        self.front()
    }

    pub fn push(&mut self, item: T) {
        Arc::make_mut(&mut self.0).push_back(item);
    }

    /// The first `kept` items, and then `more`.
    pub fn continued(&self, kept: usize, more: impl IntoIterator<Item = T>) -> Self {
        let mut items = self.0.take(kept);
        items.extend(more);
        Self(Arc::new(items))
    }

    /// Puts `new` in the place of `range`, and returns what was there.
    pub fn splice(&mut self, range: Range<usize>, new: Vec<T>) -> Vec<T> {
        let old = self.range(range.clone()).cloned().collect();
        let items = Arc::make_mut(&mut self.0);
        let end = range.start + new.len();
        for (index, item) in (range.start..).zip(new) {
            if index < range.end { items[index] = item } else { items.insert(index, item) }
        }
        for _ in end..range.end {
            items.remove(end);
        }
        old
    }
}

impl<T: Clone + PartialEq> List<T> {
    /// How many items the two start with alike. What they share isn't read.
    pub fn common_start(&self, other: &Self) -> usize {
        if self.is(other) {
            return self.len();
        }
        let shared = self.leaves().zip(other.leaves()).take_while(|&(a, b)| std::ptr::eq(a, b));
        let shared = shared.map(|(leaf, _)| leaf.len()).sum();
        let rest = self.skip(shared);
        let other_rest = other.skip(shared);
        shared + rest.iter().zip(&other_rest).take_while(|(a, b)| a == b).count()
    }
}

impl<T: Clone + PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.common_start(other) == self.len()
    }
}

impl<T: Clone> Deref for List<T> {
    type Target = Vector<T>;

    fn deref(&self) -> &Vector<T> {
        &self.0
    }
}

impl<T: Clone> Default for List<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: Clone> Extend<T> for List<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, items: I) {
        Arc::make_mut(&mut self.0).extend(items);
    }
}

impl<T: Clone> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self(Arc::new(items.into_iter().collect()))
    }
}

impl<T: Clone> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        items.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::Index;

    use super::List;
    use crate::sim::tests::seeded;

    proptest! {
        #![proptest_config(seeded(32))]

        #[test]
        fn an_edited_copy_equals_an_edited_vec_and_leaves_the_original_alone(
            length in prop_oneof![0..70_u32, 0..9000_u32],
            edits in prop::collection::vec(
                (any::<Index>(), 0..3_usize, prop::collection::vec(any::<u32>(), 0..3), 0..8),
                1..20,
            ),
        ) {
            let mut plain = Vec::from_iter(0..length);
            let mut list = List::from(plain.clone());
            for (start, removed, new, kind) in edits {
                let old_plain = plain.clone();
                let old_list = list.clone();
                let start = start.index(plain.len() + 1);
                if kind == 0 {
                    plain.splice(start.., new.clone());
                    list = list.continued(start, new);
                } else {
                    let range = start..plain.len().min(start + removed);
                    let gone: Vec<_> = plain.splice(range.clone(), new.clone()).collect();
                    prop_assert_eq!(list.splice(range, new), gone);
                }
                prop_assert!(list.iter().eq(&plain) && old_list.iter().eq(&old_plain));
                let alike = plain.iter().zip(&old_plain).take_while(|(a, b)| a == b).count();
                prop_assert_eq!(list.common_start(&old_list), alike);
                prop_assert_eq!(list == old_list, plain == old_plain);
            }
        }
    }
}

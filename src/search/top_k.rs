//! A bounded set of the highest-valued leaves of a search.

use std::cmp::Reverse;

use crate::engine::Bitboard;

/// Up to this capacity, an insertion sort is faster than a buffer.
const MAX_SORTED_CAPACITY: usize = 16;

/// The final board of a plan with its value. `path` identifies the moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScoredLeaf<Path> {
    pub value: i64,
    pub board: Bitboard,
    pub path: Path,
}

/// A small set is always sorted. A large one buffers up to twice `capacity` leaves, and then discards the worse half.
#[derive(Debug)]
pub(super) struct TopK<Path> {
    leaves: Vec<ScoredLeaf<Path>>,
    capacity: usize,
    deduplicates_boards: bool,
    lower_bound: i64,
}

impl<Path: Ord + Copy> TopK<Path> {
    /// Keeps the best `capacity` leaves, which may have equal boards. `capacity` must be positive.
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self { leaves: Vec::with_capacity(2 * capacity), capacity, deduplicates_boards: false, lower_bound: i64::MIN }
    }

    /// Keeps the best `capacity` leaves with distinct boards, which is slower.
    pub(super) fn with_deduplication(capacity: usize) -> Self {
        Self { deduplicates_boards: true, ..Self::with_capacity(capacity) }
    }

    /// Returns the value that a leaf must exceed to be inserted.
    #[inline(always)]
    pub(super) fn lower_bound(&self) -> i64 {
        self.lower_bound
    }

    pub(super) fn is_empty(&self) -> bool {
        self.leaves.is_empty()
    }

    #[inline(always)]
    pub(super) fn insert_leaf(&mut self, leaf: ScoredLeaf<Path>) {
        if leaf.value <= self.lower_bound {
            return;
        }
        if self.capacity <= MAX_SORTED_CAPACITY {
            return self.insert_in_order(leaf);
        }
        self.leaves.push(leaf);
        if self.leaves.len() == 2 * self.capacity {
            self.truncate_to_capacity();
        }
    }

    /// Keeps `leaves` sorted and within `capacity`, so that the lower bound rises with each leaf.
    fn insert_in_order(&mut self, leaf: ScoredLeaf<Path>) {
        if self.deduplicates_boards
            && let Some(index) = self.leaves.iter().position(|other| other.board == leaf.board)
        {
            if Self::make_sort_key(&self.leaves[index]) < Self::make_sort_key(&leaf) {
                return;
            }
            self.leaves.remove(index);
        }
        self.leaves.truncate(self.capacity - 1);
        let mut index = self.leaves.len();
        self.leaves.push(leaf);
        while index > 0 && self.leaves[index - 1].value < leaf.value {
            self.leaves[index] = self.leaves[index - 1];
            index -= 1;
        }
        self.leaves[index] = leaf;
        if let Some(last) = self.leaves.get(self.capacity - 1) {
            self.lower_bound = last.value;
        }
    }

    /// Returns the leaves, best first.
    pub(super) fn into_sorted_vec(mut self) -> Vec<ScoredLeaf<Path>> {
        if self.capacity > MAX_SORTED_CAPACITY {
            self.truncate_to_capacity();
            self.leaves.sort_unstable_by_key(Self::make_sort_key);
        }
        self.leaves
    }

    /// The key is a total order, so the result does not depend on the sorting algorithm.
    fn make_sort_key(leaf: &ScoredLeaf<Path>) -> (Reverse<i64>, Path) {
        (Reverse(leaf.value), leaf.path)
    }

    fn truncate_to_capacity(&mut self) {
        if self.deduplicates_boards {
            self.leaves.sort_unstable_by_key(|leaf| (leaf.board, Self::make_sort_key(leaf)));
            self.leaves.dedup_by_key(|leaf| leaf.board);
        }
        if self.leaves.len() >= self.capacity {
            self.lower_bound = self.leaves.select_nth_unstable_by_key(self.capacity - 1, Self::make_sort_key).1.value;
            self.leaves.truncate(self.capacity);
        }
    }
}

//! A symmetric set of triples of shapes.

use super::shape_set::ShapeSet;

/// The trays that are not yet shown to be solvable.
pub(super) struct UnresolvedTrays<Set: ShapeSet> {
    /// The third shapes for each pair. A triple is unresolved while both `[i][j]` and `[j][i]` have it, so removing it
    /// from one suffices.
    matrix: Vec<Set::Row>,
    /// For each shape, a superset of the shapes that share an unresolved tray with it.
    partners: Set::Row,
}

impl<Set: ShapeSet> UnresolvedTrays<Set> {
    /// Creates the set of the trays that hold one of the first `blocked_count` shapes.
    #[inline(always)]
    pub(super) fn new(shape_count: usize, blocked_count: usize) -> Self {
        let mut matrix: Vec<Set::Row> = bytemuck::zeroed_vec(shape_count);
        for (first, row) in matrix.iter_mut().enumerate() {
            let full_set_count = if first < blocked_count { shape_count } else { blocked_count };
            let (full_sets, others) = row.as_mut()[..shape_count].split_at_mut(full_set_count);
            full_sets.fill(Set::from_count(shape_count));
            others.fill(Set::from_count(blocked_count));
        }
        Self { matrix, partners: bytemuck::Zeroable::zeroed() }
    }

    #[inline(always)]
    pub(super) fn third_shapes(&self, first: usize, second: usize) -> Set {
        self.matrix[first][second] & self.matrix[second][first]
    }

    /// Returns a superset of the result of [`Self::update_partners`].
    #[inline(always)]
    pub(super) fn partners(&self, first: usize) -> Set {
        self.partners[first]
    }

    /// Returns the shapes that share an unresolved tray with `first`.
    #[inline(always)]
    pub(super) fn update_partners(&mut self, first: usize) -> Set {
        let mut partners = Set::zero();
        for second in self.partners[first].iter_indices() {
            partners |= self.third_shapes(first, second);
        }
        self.partners[first] = partners;
        partners
    }

    /// Inserts the triples on one side of the diagonal, so `first <= second <= thirds`. [`Self::symmetrize_matrix`]
    /// must follow.
    #[inline(always)]
    pub(super) fn insert_trays(&mut self, first: usize, second: usize, thirds: Set) {
        self.update_trays::<true>(first, second, thirds);
    }

    #[inline(always)]
    pub(super) fn remove_trays(&mut self, first: usize, second: usize, thirds: Set) {
        self.update_trays::<false>(first, second, thirds);
    }

    #[inline(always)]
    fn update_trays<const IS_INSERTION: bool>(&mut self, first: usize, second: usize, thirds: Set) {
        let update_set = |set: &mut Set, bits: Set| *set = if IS_INSERTION { *set | bits } else { *set & !bits };
        update_set(&mut self.matrix[first][second], thirds);
        let (first_bit, second_bit) = (Set::one() << first, Set::one() << second);
        for third in thirds.iter_indices() {
            update_set(&mut self.matrix[first][third], second_bit);
            update_set(&mut self.matrix[second][third], first_bit);
        }
    }

    /// Copies the upper triangle to the lower one.
    #[inline(always)]
    pub(super) fn symmetrize_matrix(&mut self) {
        let shape_count = self.matrix.len();
        for row in 0..shape_count {
            let sets = &self.matrix[row].as_mut()[..shape_count];
            self.partners[row] = sets.iter().fold(Set::zero(), |union, &set| union | set);
            for column in self.partners[row].remove_below(row).iter_indices() {
                self.matrix[column][row] = self.matrix[row][column];
            }
        }
    }
}

//! Sets of shapes, with one bit for each index in a list of shapes.

use std::ops::{BitAndAssign, BitOrAssign, IndexMut};

use bytemuck::Zeroable;
use num_traits::PrimInt;

/// `u128` holds the shapes of any rules. `u64` is faster, and holds those of the built-in rules.
pub(super) trait ShapeSet: PrimInt + BitAndAssign + BitOrAssign + From<u64> {
    /// One set for each index. The compiler omits the bounds check for an index that comes from a set. The extra
    /// element keeps the columns of a matrix out of the same cache sets.
    type Row: IndexMut<usize, Output = Self> + AsMut<[Self]> + Zeroable;

    #[inline(always)]
    fn from_word(bits: u64) -> Self {
        bits.into()
    }

    /// Returns the set of the indices below `shape_count`.
    #[inline(always)]
    fn from_count(shape_count: usize) -> Self {
        if shape_count == 0 { Self::zero() } else { Self::max_value() >> (8 * size_of::<Self>() - shape_count) }
    }

    /// Returns the set without the indices below `index`.
    #[inline(always)]
    fn remove_below(self, index: usize) -> Self {
        self >> index << index
    }

    #[inline(always)]
    fn contains(self, index: usize) -> bool {
        !(self >> index & Self::one()).is_zero()
    }

    /// Iterates over the indices in ascending order.
    #[inline(always)]
    fn iter_indices(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let index = (!self.is_zero()).then_some(self.trailing_zeros() as usize)?;
            self &= self - Self::one();
            Some(index)
        })
    }
}

impl ShapeSet for u64 {
    type Row = [Self; 65];
}

impl ShapeSet for u128 {
    type Row = [Self; 129];
}

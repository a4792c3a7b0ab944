//! A vector of eight bitboards.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, i64x8, mask64x8, u64x8};

use crate::engine::{Bitboard, CellSet};

/// The number of bitboards in one AVX-512 register. Narrower instruction sets use several registers.
pub(crate) const LANE_COUNT: usize = 8;
pub(crate) type Lanes<T> = [T; LANE_COUNT];
pub(crate) type IntegerBatch<S> = i64x8<S>;

#[derive(Clone, Copy)]
pub(crate) struct BitboardBatch<S: Simd>(u64x8<S>);

impl<S: Simd> BitboardBatch<S> {
    #[inline(always)]
    pub(crate) fn splat(simd: S, board: Bitboard) -> Self {
        Self(u64x8::splat(simd, board.0))
    }

    /// Loads the first [`LANE_COUNT`] elements of `boards`.
    #[inline(always)]
    pub(crate) fn from_slice(simd: S, boards: &[Bitboard]) -> Self {
        Self(u64x8::from_slice(simd, bytemuck::cast_slice(&boards[..LANE_COUNT])))
    }

    /// Overwrites the first [`LANE_COUNT`] elements of `boards`.
    #[inline(always)]
    pub(crate) fn store_slice(self, boards: &mut [Bitboard]) {
        self.0.store_slice(bytemuck::cast_slice_mut(&mut boards[..LANE_COUNT]));
    }

    #[inline(always)]
    pub(crate) fn to_array(self) -> Lanes<Bitboard> {
        bytemuck::cast(self.0.to_array())
    }

    /// Reinterprets each bitboard as an integer.
    #[inline(always)]
    pub(crate) fn to_integers(self) -> IntegerBatch<S> {
        self.0.bitcast()
    }

    #[inline(always)]
    pub(crate) fn test_empty(self) -> mask64x8<S> {
        self.0.simd_eq(0)
    }

    /// Returns one bit for each lane that has a cell.
    #[inline(always)]
    pub(crate) fn to_nonempty_bits(self) -> u8 {
        !self.test_empty().to_bitmask() as u8
    }

    /// Like [`Self::to_nonempty_bits`], with lane `i` in bit `2 × (i % 4) + i / 4`. This has less latency, because no
    /// value crosses the middle of a register.
    #[inline(always)]
    pub(crate) fn to_interleaved_nonempty_bits(self) -> u8 {
        let (low_lanes, high_lanes) = Self::from_mask(self.test_empty()).0.split();
        let merged: i32x8<S> = (low_lanes & u64::from(u32::MAX) | high_lanes & !u64::from(u32::MAX)).bitcast();
        !merged.simd_lt(0).to_bitmask() as u8
    }

    /// Iterates over the indices of the lanes that have a cell.
    #[inline(always)]
    pub(crate) fn iter_nonempty_lanes(self) -> impl Iterator<Item = usize> + use<S> {
        Bitboard(self.to_nonempty_bits().into()).iter_cells().map(|bit| bit.index() as usize % LANE_COUNT)
    }

    /// Returns all cells in the lanes that `mask` selects, and none in the others.
    #[inline(always)]
    pub(crate) fn from_mask(mask: mask64x8<S>) -> Self {
        Self(mask.to_vector().bitcast())
    }

    /// Returns a full board in each of the first `lane_count` lanes, and an empty one in the others.
    #[inline(always)]
    pub(crate) fn from_first_lanes(simd: S, lane_count: usize) -> Self {
        Self::from_mask(IntegerBatch::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(lane_count as i64))
    }

    /// Returns the first cell of each lane in row-major order.
    #[inline(always)]
    pub(crate) fn isolate_first_cells(self) -> Self {
        Self(self.0 & !(self.0 - 1))
    }

    /// Shifts each lane by its own element of `bit_counts`, which must be less than 64.
    #[inline(always)]
    pub(crate) fn shift_lanes_right(self, bit_counts: &Lanes<u64>) -> Self {
        Self(self.0 >> u64x8::from_slice(self.0.token(), bit_counts))
    }
}

impl<S: Simd> CellSet for BitboardBatch<S> {
    type Integer = IntegerBatch<S>;

    #[inline(always)]
    fn splat_cells(self, cells: Bitboard) -> Self {
        Self::splat(self.0.token(), cells)
    }

    #[inline(always)]
    fn shift_bits_left(self, bit_count: u32) -> Self {
        Self(self.0 << bit_count)
    }

    #[inline(always)]
    fn shift_bits_right(self, bit_count: u32) -> Self {
        Self(self.0 >> bit_count)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline(always)]
    fn flip_rows(self) -> Self {
        Self(self.0.swap_bytes())
    }

    #[inline(always)]
    fn count_bits(self) -> Self::Integer {
        self.0.count_ones().bitcast()
    }

    #[inline(always)]
    fn weigh_nonempty(self, weight: i64) -> Self::Integer {
        !self.test_empty().to_vector() & weight
    }

    #[inline(always)]
    fn limit_integer(value: Self::Integer, limit: i64) -> Self::Integer {
        value.min(limit)
    }

    #[inline(always)]
    fn map_lanes<const N: usize>(
        self,
        arguments: [Self::Integer; N],
        function: impl Fn(Bitboard, [i64; N]) -> i64,
    ) -> Self::Integer {
        let mut results = [0; LANE_COUNT];
        for (lane, board) in self.to_array().into_iter().enumerate() {
            results[lane] = function(board, arguments.map(|argument| argument[lane]));
        }
        results.simd_into(self.0.token())
    }
}

impl<S: Simd> Not for BitboardBatch<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

macro_rules! implement_operator {
    ($operator:ident, $method:ident) => {
        impl<S: Simd> $operator for BitboardBatch<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}

implement_operator!(BitAnd, bitand);
implement_operator!(BitOr, bitor);
implement_operator!(BitXor, bitxor);

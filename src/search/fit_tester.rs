//! Tests which of many shapes fit on one board.

use super::shape_set::ShapeSet;
use crate::engine::{Bitboard, Cell};
use crate::simd::{BitboardBatch, COMMON_CELL_COUNT, LANE_COUNT, Lanes, ShapeLayout, Simd};

/// The bits of a [`ShapeSet`] follow the order of the constructor's argument.
pub(super) struct FitTester(Vec<ShapeBatch>);

impl FitTester {
    #[inline(always)]
    pub(super) fn new(layouts: &[&ShapeLayout]) -> Self {
        Self(layouts.chunks(LANE_COUNT).map(ShapeBatch::new).collect())
    }

    /// Returns the subset of `candidates` that has a legal origin on `board`.
    #[inline(always)]
    pub(super) fn filter_fitting_shapes<S: Simd, Set: ShapeSet>(
        &self,
        simd: S,
        board: Bitboard,
        candidates: Set,
    ) -> Set {
        let board = BitboardBatch::splat(simd, board);
        let (mut fitting, mut untested) = (Set::zero(), candidates);
        while !untested.is_zero() {
            let first_index = untested.trailing_zeros() as usize / LANE_COUNT * LANE_COUNT;
            let lane_bits =
                self.0[first_index / LANE_COUNT].find_legal_origins(simd, board).to_interleaved_nonempty_bits();
            fitting |= Set::from_word(lane_bits.into()) << first_index;
            untested &= !(Set::from_count(LANE_COUNT) << first_index);
        }
        fitting & candidates
    }
}

/// Up to eight shapes, one per lane. Each vector is aligned to a cache line.
#[repr(C, align(64))]
struct ShapeBatch {
    in_bounds_origins: Lanes<Bitboard>,
    /// The bit offsets of the first cells of each shape. A smaller shape repeats its offsets to fill the array.
    cell_offsets: [Lanes<u64>; COMMON_CELL_COUNT],
    /// Those of the other cells, two at a time.
    extra_cell_offsets: Vec<[Lanes<u64>; 2]>,
}

impl ShapeBatch {
    #[inline(always)]
    fn new(layouts: &[&ShapeLayout]) -> Self {
        let extra_cell_count =
            layouts.iter().map(|layout| layout.extra_cells.count_cells()).max().unwrap_or(0) as usize;
        let mut batch = Self {
            in_bounds_origins: [Bitboard::EMPTY; LANE_COUNT],
            cell_offsets: Default::default(),
            extra_cell_offsets: vec![Default::default(); extra_cell_count.div_ceil(2)],
        };
        for (index, layout) in layouts.iter().enumerate() {
            // The inverse of the order of `to_interleaved_nonempty_bits`.
            let lane = index / 2 + index % 2 * (LANE_COUNT / 2);
            batch.in_bounds_origins[lane] = layout.in_bounds_origins;
            for (offsets, offset) in batch.cell_offsets.iter_mut().zip(layout.cell_offsets) {
                offsets[lane] = offset.into();
            }
            let mut extra_cells = layout.extra_cells.iter_cells();
            for offsets in batch.extra_cell_offsets.as_flattened_mut() {
                offsets[lane] = extra_cells.next().map_or(layout.cell_offsets[0], Cell::index).into();
            }
        }
        batch
    }

    #[inline(always)]
    fn find_legal_origins<S: Simd>(&self, simd: S, board: BitboardBatch<S>) -> BitboardBatch<S> {
        let mut origins = BitboardBatch::from_slice(simd, &self.in_bounds_origins);
        for offsets in &self.cell_offsets {
            origins = origins & !board.shift_lanes_right(offsets);
        }
        for [first, second] in &self.extra_cell_offsets {
            origins = origins & !(board.shift_lanes_right(first) | board.shift_lanes_right(second));
        }
        origins
    }
}

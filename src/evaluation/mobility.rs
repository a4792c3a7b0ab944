//! The mobility (number of legal origins) of the large shapes. Most unsolvable trays hold two of them.

use crate::engine::{Bitboard, CellSet, Shape};
use crate::simd::prelude::*;
use crate::simd::{BitboardBatch, EdgeRunMasks, IntegerBatch, ShapeLayout};

pub(super) const LARGE_SHAPE_COUNT: usize = 5;
/// The square, two horizontal shapes, and their transposes.
pub(super) const LARGE_SHAPES: [Shape; LARGE_SHAPE_COUNT] = [
    Shape::from_rectangle(3, 3),
    Shape::from_rectangle(2, 3),
    Shape::from_rectangle(1, 5),
    Shape::from_rectangle(3, 2),
    Shape::from_rectangle(5, 1),
];

/// Returns, for each of [`LARGE_SHAPES`], 1 plus its maximum mobility after a placement of the rectangle `first`,
/// or 0 if `first` has no legal origin.
///
/// Only the origins that complete a line or are corners of the set of origins are tried. Another one rarely leaves
/// more room, and there are several times as many.
#[inline(always)]
pub(super) fn compute_pair_mobility<S: Simd>(
    first: &ShapeLayout,
    boards: BitboardBatch<S>,
    edge_runs: &EdgeRunMasks<BitboardBatch<S>>,
) -> [IntegerBatch<S>; LARGE_SHAPE_COUNT] {
    let origins = first.find_legal_origins(boards);
    let [completing] = edge_runs.find_completing_origins(first, origins);
    let inner = origins.shift_left(1) & origins.shift_right(1) | origins.shift_up(1) & origins.shift_down(1);
    let mut remaining = completing | origins & !inner;
    let mut max_mobility = [boards.splat_cells(Bitboard::EMPTY).to_integers(); LARGE_SHAPE_COUNT];
    while remaining.to_nonempty_bits() != 0 {
        let origin = remaining.isolate_first_cells();
        remaining = remaining ^ origin;
        let mut cells = origin.shift_bits_left(first.shape.width().into()).wrapping_sub(origin);
        for _ in 1..first.shape.height() {
            cells = cells | cells.shift_down(1);
        }
        let children = (boards | cells).clear_and_count_lines().0 | BitboardBatch::from_mask(origin.test_empty());
        for (maximum, origins) in max_mobility.iter_mut().zip(find_large_shape_origins(children)) {
            *maximum = maximum.max(origins.count_bits());
        }
    }
    for maximum in &mut max_mobility {
        *maximum += origins.weigh_nonempty(1);
    }
    max_mobility
}

/// Computes [`Shape::find_legal_origins`] for each of [`LARGE_SHAPES`], sharing common subexpressions.
#[inline(always)]
pub(super) fn find_large_shape_origins<C: CellSet>(board: C) -> [C; LARGE_SHAPE_COUNT] {
    let empty = !board;
    let three_wide = empty & empty.shift_left(1) & empty.shift_left(2);
    let three_high = empty & empty.shift_up(1) & empty.shift_up(2);
    let two_by_three = three_wide & three_wide.shift_up(1);
    [
        two_by_three & two_by_three.shift_up(1),
        two_by_three,
        three_wide & three_wide.shift_left(2),
        three_high & three_high.shift_left(1),
        three_high & three_high.shift_up(2),
    ]
}

/// Returns the cells that a 3×3 square covers from one of `origins`.
#[inline(always)]
pub(super) fn find_square_coverage<C: CellSet>(origins: C) -> C {
    let top_rows = origins | origins.shift_bits_left(1) | origins.shift_bits_left(2);
    top_rows | top_rows.shift_down(1) | top_rows.shift_down(2)
}

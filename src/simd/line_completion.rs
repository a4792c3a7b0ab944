//! Finds the origins at which a shape completes lines, for all 64 origins at once.
//!
//! A row of a shape completes a board row if all cells to its left and right are filled. Given the cells that a
//! run of filled cells joins to each edge, that test is one shift and mask per row. Gaps within a row of the
//! shape count as filled, so the result is a superset of the completing origins.

use super::ShapeLayout;
use crate::engine::{Bitboard, CellSet, Shape};

/// For each board of a batch, the cells that have no empty cell between them and an edge.
pub(crate) struct EdgeRunMasks<C> {
    /// Indexed `[[left, right], [top, bottom]]`.
    masks: [[C; 2]; 2],
}

impl<C: CellSet> EdgeRunMasks<C> {
    #[inline(always)]
    pub(crate) fn new(boards: C) -> Self {
        // Adding 1 to the seven low bits of a row flips them up to its first empty cell.
        let low_bits = boards.mask_cells(Bitboard::from_rectangle(8, 7));
        let left_run = low_bits ^ low_bits.wrapping_add(boards.splat_cells(Bitboard::from_column(0)));
        // A Kogge-Stone fill spreads the empty cells away from each other edge.
        let empty = !boards;
        let [mut right, mut top, mut bottom] = [empty.shift_left(1), empty.shift_down(1), empty.shift_up(1)];
        for distance in [1, 2, 4] {
            right = right | right.shift_left(distance);
            top = top | top.shift_down(distance);
            bottom = bottom | bottom.shift_up(distance);
        }
        Self { masks: [[left_run, !right], [!top, !bottom]] }
    }

    /// Element `i` of the result is the subset of `origins` at which the shape may complete more than `i` lines.
    #[inline(always)]
    pub(crate) fn find_completing_origins<const N: usize>(&self, layout: &ShapeLayout, origins: C) -> [C; N] {
        let mut by_line_count = [origins.splat_cells(Bitboard::EMPTY); N];
        for (spans, &[before, after]) in layout.spans.iter().zip(&self.masks) {
            // The constant limit unrolls the loop.
            for &(first, last) in spans.iter().take(Shape::MAX_SIZE.into()) {
                let completing = before.shift_bits_right(first) & after.shift_bits_right(last);
                for index in (1..N).rev() {
                    by_line_count[index] = by_line_count[index] | by_line_count[index - 1] & completing;
                }
                by_line_count[0] = by_line_count[0] | completing;
            }
        }
        for completing in &mut by_line_count {
            *completing = *completing & origins;
        }
        by_line_count
    }
}

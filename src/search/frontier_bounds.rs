//! Upper bounds on the values that the last piece can reach from frontier nodes.

use super::frontier::FrontierNodes;
use super::packed_path::PackedPath;
use crate::engine::{Bitboard, CellSet};
use crate::evaluation::Heuristic;
use crate::simd::prelude::*;
use crate::simd::{BitboardBatch, EdgeRunMasks, IntegerBatch, Lanes, ShapeLayout};

/// The unexpanded last moves of one batch of frontier nodes. Index 0 is for quiet moves, 1 for clearing moves.
#[derive(bytemuck::Zeroable)]
pub(super) struct FrontierBounds {
    origins: [Lanes<Bitboard>; 2],
    /// The second bound is never below the first.
    upper_bounds: [Lanes<i64>; 2],
}

impl FrontierBounds {
    /// Clears the lines of the batch of `frontier` that starts at `index`, and bounds its last move.
    #[inline(always)]
    pub(super) fn new<S: Simd, H: Heuristic>(
        simd: S,
        frontier: &mut FrontierNodes,
        index: usize,
        last: &ShapeLayout,
        heuristic: &H,
    ) -> Self {
        let (boards, new_line_counts) = frontier.clear_batch_lines(simd, index);
        // Every move is searched after a clear.
        let allowed_origins = BitboardBatch::from_slice(simd, &frontier.allowed_origins[index..])
            | BitboardBatch::from_mask(new_line_counts.simd_gt(0));
        let line_counts = PackedPath::load_line_counts(simd, &frontier.paths[index..]);
        let origins = last.find_legal_origins(boards);
        let [one_line, two_lines, three_lines, four_lines] =
            EdgeRunMasks::new(boards).find_completing_origins(last, origins);
        let (origins, one_line) = (origins & allowed_origins, one_line & allowed_origins | two_lines);
        let max_new_line_counts = two_lines.weigh_nonempty(1)
            + three_lines.weigh_nonempty(1)
            + four_lines.weigh_nonempty(last.count_lines() as i64 - 3)
            + 1;
        let quiet_bounds = heuristic.bound_quiet_lanes(boards, line_counts, last.shape);
        // `one_line` is a superset of the clearing origins, so its bound must cover quiet moves too.
        let clearing_bounds =
            heuristic.bound_clearing_lanes(boards, line_counts, last.shape, max_new_line_counts).max(quiet_bounds);
        let (quiet_origins, no_bound) = (origins & !one_line, IntegerBatch::splat(simd, i64::MIN));
        let quiet_bounds = quiet_origins.test_empty().select(no_bound, quiet_bounds);
        let clearing_bounds = one_line.test_empty().select(quiet_bounds, clearing_bounds);
        Self {
            origins: [quiet_origins.to_array(), one_line.to_array()],
            upper_bounds: [quiet_bounds.to_array(), clearing_bounds.to_array()],
        }
    }

    /// Returns the highest bound of each node.
    #[inline(always)]
    pub(super) fn load_max_bounds<S: Simd>(&self, simd: S) -> IntegerBatch<S> {
        IntegerBatch::from_slice(simd, &self.upper_bounds[1])
    }

    /// Removes and returns the origins whose upper bound exceeds `threshold`.
    #[inline(always)]
    pub(super) fn take_origins<S: Simd>(&mut self, simd: S, threshold: i64) -> BitboardBatch<S> {
        let mut selected = BitboardBatch::splat(simd, Bitboard::EMPTY);
        for (origins, upper_bounds) in self.origins.iter_mut().zip(&self.upper_bounds) {
            let is_selected = IntegerBatch::from_slice(simd, upper_bounds).simd_gt(threshold);
            let unexpanded = BitboardBatch::from_slice(simd, origins);
            selected = selected | unexpanded & BitboardBatch::from_mask(is_selected);
            (unexpanded & !selected).store_slice(origins);
        }
        selected
    }
}

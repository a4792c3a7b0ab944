//! The nodes of one depth of the exact search, as a struct of arrays.

use super::OrientedPiece;
use super::packed_path::PackedPath;
use crate::engine::{Bitboard, CellSet};
use crate::simd::prelude::*;
use crate::simd::{BitboardBatch, IntegerBatch, LANE_COUNT};

/// A piece has at most one origin for each cell.
pub(super) const MAX_CHILD_COUNT: usize = 64;
/// The capacity beyond the last node, for the excess writes of an unrolled loop and the padding of the last batch.
pub(super) const SLACK_COUNT: usize = 2 * LANE_COUNT;
/// The number of children written per loop iteration.
const UNROLL_FACTOR: usize = 4;

/// `CAPACITY` includes [`SLACK_COUNT`]. A constant capacity makes the bounds checks cheap.
#[derive(bytemuck::Zeroable)]
pub(super) struct NodeBuffer<const CAPACITY: usize> {
    pub boards: [Bitboard; CAPACITY],
    pub paths: [PackedPath; CAPACITY],
    /// The origins of the next piece that no transposition of the same moves covers.
    pub allowed_origins: [Bitboard; CAPACITY],
    pub len: usize,
    /// No move leads to the root, so it has no lines to clear.
    is_root: bool,
}

impl<const CAPACITY: usize> NodeBuffer<CAPACITY> {
    #[inline(always)]
    pub(super) fn clear_nodes(&mut self) {
        (self.len, self.is_root) = (0, false);
    }

    /// Replaces the content with one node for `board`.
    #[inline(always)]
    pub(super) fn reset_to_root(&mut self, board: Bitboard) {
        (self.boards[0], self.paths[0], self.allowed_origins[0]) = (board, PackedPath::default(), Bitboard::FULL);
        (self.len, self.is_root) = (1, true);
    }

    /// Appends one node for `piece` at each of `origins`. Full lines remain until [`Self::clear_batch_lines`].
    #[inline(always)]
    pub(super) fn push_children(
        &mut self,
        board: Bitboard,
        path: PackedPath,
        piece: OrientedPiece,
        origins: Bitboard,
        allowed_origins: Option<Bitboard>,
    ) {
        let path = path.push_piece(piece);
        let mut remaining = origins.0;
        let mut index = self.len;
        self.len += origins.count_cells() as usize;
        // Writing past the last child is cheaper than a mispredicted loop exit.
        while remaining != 0 {
            let boards = &mut self.boards[index..index + UNROLL_FACTOR];
            let paths = &mut self.paths[index..index + UNROLL_FACTOR];
            for offset in 0..UNROLL_FACTOR {
                let origin_index = remaining.trailing_zeros();
                remaining &= remaining.wrapping_sub(1);
                boards[offset] = board | Bitboard(piece.shape.mask().0.wrapping_shl(origin_index));
                paths[offset] = path.set_origin(origin_index);
            }
            if let Some(allowed_origins) = allowed_origins {
                self.allowed_origins[index..index + UNROLL_FACTOR].fill(allowed_origins);
            }
            index += UNROLL_FACTOR;
        }
    }

    /// Fills the last batch with nodes that have no allowed origin.
    #[inline(always)]
    pub(super) fn pad_to_lanes(&mut self) {
        self.boards[self.len..][..LANE_COUNT].fill(Bitboard::EMPTY);
        self.allowed_origins[self.len..][..LANE_COUNT].fill(Bitboard::EMPTY);
        self.len = self.len.next_multiple_of(LANE_COUNT);
    }

    /// Clears the full lines of the batch that starts at `index`. Returns its boards, and its new lines.
    #[inline(always)]
    pub(super) fn clear_batch_lines<S: Simd>(&mut self, simd: S, index: usize) -> (BitboardBatch<S>, IntegerBatch<S>) {
        let boards = BitboardBatch::from_slice(simd, &self.boards[index..]);
        if self.is_root {
            return (boards, IntegerBatch::splat(simd, 0));
        }
        let (boards, line_counts) = boards.clear_and_count_lines();
        boards.store_slice(&mut self.boards[index..]);
        PackedPath::add_cleared_lines(&mut self.paths[index..], line_counts);
        (boards, line_counts)
    }
}

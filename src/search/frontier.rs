//! The frontier of the exact search: the nodes that have only one piece left.

use arrayvec::ArrayVec;

use super::move_order::{PieceMoves, RankedPiece};
use super::node_buffer::{MAX_CHILD_COUNT, NodeBuffer, SLACK_COUNT};
use super::packed_path::PackedPath;
use crate::engine::{Bitboard, CellSet, TRAY_SIZE};
use crate::simd::prelude::*;
use crate::simd::{BitboardBatch, EdgeRunMasks, LANE_COUNT, Simd};

/// For each of three pieces, the indices of the other two.
const OTHER_INDICES: [[usize; 2]; TRAY_SIZE] = [[1, 2], [0, 2], [0, 1]];

/// Two orders of two moves leave the same piece.
pub(super) const MAX_FRONTIER_SIZE: usize = 2 * MAX_CHILD_COUNT * MAX_CHILD_COUNT;

pub(super) type FrontierNodes = NodeBuffer<{ MAX_FRONTIER_SIZE + SLACK_COUNT }>;
type ParentNodes = NodeBuffer<{ MAX_CHILD_COUNT + SLACK_COUNT }>;

#[derive(bytemuck::Zeroable)]
pub(super) struct Frontier {
    /// Indexed by the piece that is left. Their full lines are not cleared yet.
    pub nodes: [FrontierNodes; TRAY_SIZE],
    /// The nodes that have two pieces left.
    parents: ParentNodes,
}

impl Frontier {
    /// Replaces the nodes with those that result from placing all of `pieces` but one on `board`.
    #[inline(always)]
    pub(super) fn generate_nodes<S: Simd>(
        &mut self,
        simd: S,
        board: Bitboard,
        pieces: &[RankedPiece],
        is_order_fixed: bool,
    ) {
        self.nodes.iter_mut().for_each(NodeBuffer::clear_nodes);
        if pieces.len() == 1 {
            return self.nodes[0].reset_to_root(board);
        }
        let (edge_runs, mut root_moves) = (EdgeRunMasks::new(board), ArrayVec::<_, TRAY_SIZE>::new());
        for piece in pieces {
            root_moves.push(PieceMoves::new(piece, board, &edge_runs));
        }
        let first_piece_count = if is_order_fixed || pieces.len() < TRAY_SIZE { 1 } else { TRAY_SIZE };
        for first in 0..first_piece_count {
            if pieces[..first].iter().any(|earlier| earlier.rank == pieces[first].rank) {
                continue;
            }
            let (indices, allowed_origins) = if pieces.len() == TRAY_SIZE {
                (OTHER_INDICES[first], self.generate_parents(board, &root_moves, first))
            } else {
                self.parents.reset_to_root(board);
                ([0, 1], [Bitboard::FULL; 2])
            };
            self.expand_parents(simd, pieces, indices, allowed_origins, is_order_fixed);
        }
    }

    /// Replaces the parents with the moves of piece `first`. Returns the origins of each other piece that are searched
    /// after a quiet one of those moves.
    #[inline(always)]
    fn generate_parents(
        &mut self,
        board: Bitboard,
        root_moves: &[PieceMoves<Bitboard>],
        first: usize,
    ) -> [Bitboard; 2] {
        let (moves, others) = (&root_moves[first], OTHER_INDICES[first].map(|index| &root_moves[index]));
        let origins = if moves.piece.rank == TRAY_SIZE - 1 {
            moves.find_origins_before_lower_rank(
                board | others[0].find_clearing_cells() | others[1].find_clearing_cells(),
            )
        } else {
            moves.origins
        };
        self.parents.clear_nodes();
        self.parents.push_children(board, PackedPath::default(), moves.piece.piece, origins, Some(Bitboard::FULL));
        others.map(|other| other.find_origins_after_quiet_move(moves.piece))
    }

    /// Places either of the two pieces at `indices` on each parent. `allowed_origins` has an element for each.
    #[inline(always)]
    fn expand_parents<S: Simd>(
        &mut self,
        simd: S,
        pieces: &[RankedPiece],
        mut indices: [usize; 2],
        mut allowed_origins: [Bitboard; 2],
        is_order_fixed: bool,
    ) {
        if pieces[indices[1]].rank < pieces[indices[0]].rank {
            indices.reverse();
            allowed_origins.reverse();
        }
        let (lower, higher, parents) = (&pieces[indices[0]], &pieces[indices[1]], &mut self.parents);
        parents.pad_to_lanes();
        for index in (0..parents.len).step_by(LANE_COUNT) {
            let (boards, line_counts) = parents.clear_batch_lines(simd, index);
            let has_cleared = BitboardBatch::from_mask(line_counts.simd_gt(0));
            let is_node = BitboardBatch::from_slice(simd, &parents.allowed_origins[index..]);
            let edge_runs = EdgeRunMasks::new(boards);
            let lower_moves = PieceMoves::new(lower, boards, &edge_runs);
            let higher_moves = PieceMoves::new(higher, boards, &edge_runs);
            let batch = ParentBatch { parents, index, has_cleared, is_node };
            let children = &mut self.nodes[indices[1]];
            batch.push_moves(&lower_moves, lower_moves.origins, allowed_origins[0], &higher_moves, children);
            if !is_order_fixed && lower.rank != higher.rank {
                let origins = higher_moves.find_origins_before_lower_rank(boards | lower_moves.find_clearing_cells());
                batch.push_moves(&higher_moves, origins, allowed_origins[1], &lower_moves, &mut self.nodes[indices[0]]);
            }
        }
    }
}

/// The parents that start at `index`, with their lines cleared.
struct ParentBatch<'a, S: Simd> {
    parents: &'a ParentNodes,
    index: usize,
    /// Full in the lanes whose move has cleared a line.
    has_cleared: BitboardBatch<S>,
    /// Full in the lanes that are not padding.
    is_node: BitboardBatch<S>,
}

impl<S: Simd> ParentBatch<'_, S> {
    /// Appends to `children` the `moves` at `origins`, after which only the piece of `last_moves` is left.
    /// `allowed_origins` restricts them where the parent has cleared no line.
    #[inline(always)]
    fn push_moves(
        &self,
        moves: &PieceMoves<BitboardBatch<S>>,
        origins: BitboardBatch<S>,
        allowed_origins: Bitboard,
        last_moves: &PieceMoves<BitboardBatch<S>>,
        children: &mut FrontierNodes,
    ) {
        let allowed = origins.splat_cells(allowed_origins) | self.has_cleared | moves.clearing_origins[1];
        let origins = origins & allowed & self.is_node;
        let (lane_origins, last_origins) =
            (origins.to_array(), last_moves.find_origins_after_quiet_move(moves.piece).to_array());
        for lane in origins.iter_nonempty_lanes() {
            let (board, path) = (self.parents.boards[self.index + lane], self.parents.paths[self.index + lane]);
            children.push_children(board, path, moves.piece.piece, lane_origins[lane], Some(last_origins[lane]));
        }
    }
}

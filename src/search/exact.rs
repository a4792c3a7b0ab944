//! Branch-and-bound search over every order and origin of up to three pieces.
//!
//! The search is breadth first, so that each step is a vectorized loop over boards:
//!
//! 1. For each order, place all pieces but the last. The resulting nodes are the *frontier*.
//! 2. Compute an upper bound on the value that the last piece can reach from each frontier node.
//! 3. Expand the frontier nodes whose bound exceeds the lower bound of the top-k set, highest bounds first.
//!
//! [`move_order`](super::move_order) removes most transpositions.

use std::cell::RefCell;

use arrayvec::ArrayVec;
use itertools::izip;

use super::OrientedPiece;
use super::frontier::{Frontier, MAX_FRONTIER_SIZE};
use super::frontier_bounds::FrontierBounds;
use super::move_order::{RankedPiece, rank_pieces};
use super::node_buffer::{MAX_CHILD_COUNT, NodeBuffer, SLACK_COUNT};
use super::packed_path::PackedPath;
use super::top_k::{ScoredLeaf, TopK};
use crate::engine::{Bitboard, TRAY_SIZE};
use crate::evaluation::Heuristic;
use crate::simd::prelude::*;
use crate::simd::{BitboardBatch, IntegerBatch, LANE_COUNT, dispatch_simd};

/// Queued leaves are evaluated at this count. A larger batch fills more lanes; a smaller one raises the lower bound
/// sooner.
const LEAF_BATCH_SIZE: usize = 48;
/// The first pass expands the nodes with the highest bound, the second those within this margin, the third the rest.
const SECOND_PASS_MARGIN: i64 = 64;

thread_local! {
    /// A thread needs more than one element only if a heuristic itself runs a search.
    static BUFFER_POOL: RefCell<Vec<Box<SearchBuffers>>> = const { RefCell::new(vec![]) };
}

/// Inserts into `top_leaves` each plan that places all of one to three `pieces` and can exceed its lower bound.
pub(super) fn search_all_orders<H: Heuristic>(
    board: Bitboard,
    pieces: &[OrientedPiece],
    is_order_fixed: bool,
    heuristic: &H,
    top_leaves: &mut TopK<PackedPath>,
) {
    let mut buffers = BUFFER_POOL.with_borrow_mut(Vec::pop).unwrap_or_else(bytemuck::zeroed_box);
    dispatch_simd!(simd => buffers.search_all_orders(simd, board, pieces, is_order_fixed, heuristic, top_leaves));
    BUFFER_POOL.with_borrow_mut(|pool| pool.push(buffers));
}

type LeafBuffer = NodeBuffer<{ LEAF_BATCH_SIZE + MAX_CHILD_COUNT + SLACK_COUNT }>;

/// These take 1.4 MB of address space, of which a search usually touches a few pages.
#[derive(bytemuck::Zeroable)]
struct SearchBuffers {
    frontier: Frontier,
    /// One element for each batch of the frontier's nodes.
    bounds: [[FrontierBounds; MAX_FRONTIER_SIZE / LANE_COUNT]; TRAY_SIZE],
    leaves: LeafBuffer,
}

impl SearchBuffers {
    #[inline(always)]
    fn search_all_orders<S: Simd, H: Heuristic>(
        &mut self,
        simd: S,
        board: Bitboard,
        unranked_pieces: &[OrientedPiece],
        is_order_fixed: bool,
        heuristic: &H,
        top_leaves: &mut TopK<PackedPath>,
    ) {
        let mut pieces = ArrayVec::new();
        rank_pieces(board, unranked_pieces, is_order_fixed, &mut pieces);
        self.frontier.generate_nodes(simd, board, &pieces, is_order_fixed);
        let max_bound = self.compute_bounds(simd, &pieces, heuristic);
        self.leaves.clear_nodes();
        for threshold in [max_bound.saturating_sub(1), max_bound.saturating_sub(SECOND_PASS_MARGIN + 1), i64::MIN] {
            self.expand_frontier(simd, &pieces, threshold, heuristic, top_leaves);
            if top_leaves.lower_bound() >= threshold {
                break;
            }
        }
    }

    /// Bounds every frontier node, and returns the highest bound.
    #[inline(always)]
    fn compute_bounds<S: Simd>(&mut self, simd: S, pieces: &[RankedPiece], heuristic: &impl Heuristic) -> i64 {
        let mut max_bounds = IntegerBatch::splat(simd, i64::MIN);
        for (piece, nodes, bounds) in izip!(pieces, &mut self.frontier.nodes, &mut self.bounds) {
            nodes.pad_to_lanes();
            for (batch_index, batch_bounds) in bounds[..nodes.len / LANE_COUNT].iter_mut().enumerate() {
                *batch_bounds = FrontierBounds::new(simd, nodes, batch_index * LANE_COUNT, &piece.layout, heuristic);
                max_bounds = max_bounds.max(batch_bounds.load_max_bounds(simd));
            }
        }
        max_bounds.reduce_max()
    }

    /// Evaluates the unexpanded last moves whose bound exceeds both `threshold` and the lower bound of `top_leaves`.
    #[inline(always)]
    fn expand_frontier<S: Simd>(
        &mut self,
        simd: S,
        pieces: &[RankedPiece],
        threshold: i64,
        heuristic: &impl Heuristic,
        top_leaves: &mut TopK<PackedPath>,
    ) {
        for (piece, nodes, bounds) in izip!(pieces, &self.frontier.nodes, &mut self.bounds) {
            for (batch_index, batch_bounds) in bounds[..nodes.len / LANE_COUNT].iter_mut().enumerate() {
                let threshold = threshold.max(top_leaves.lower_bound());
                if !batch_bounds.load_max_bounds(simd).simd_gt(threshold).any_true() {
                    continue;
                }
                let origins = batch_bounds.take_origins(simd, threshold);
                let lane_origins = origins.to_array();
                for lane in origins.iter_nonempty_lanes() {
                    let index = batch_index * LANE_COUNT + lane;
                    self.leaves.push_children(
                        nodes.boards[index],
                        nodes.paths[index],
                        piece.piece,
                        lane_origins[lane],
                        None,
                    );
                    if self.leaves.len >= LEAF_BATCH_SIZE {
                        evaluate_leaves(simd, &mut self.leaves, heuristic, top_leaves);
                    }
                }
            }
        }
        evaluate_leaves(simd, &mut self.leaves, heuristic, top_leaves);
    }
}

/// Evaluates and removes the queued `leaves`.
#[inline(always)]
fn evaluate_leaves<S: Simd, H: Heuristic>(
    simd: S,
    leaves: &mut LeafBuffer,
    heuristic: &H,
    top_leaves: &mut TopK<PackedPath>,
) {
    let leaf_count = std::mem::take(&mut leaves.len);
    for index in (0..leaf_count).step_by(LANE_COUNT) {
        let (boards, _) = leaves.clear_batch_lines(simd, index);
        let values = heuristic.evaluate_lanes(boards, PackedPath::load_line_counts(simd, &leaves.paths[index..]));
        let improving_lanes = BitboardBatch::from_mask(values.simd_gt(top_leaves.lower_bound()));
        for lane in improving_lanes.iter_nonempty_lanes().filter(|lane| index + lane < leaf_count) {
            let (board, path) = (leaves.boards[index + lane], leaves.paths[index + lane]);
            top_leaves.insert_leaf(ScoredLeaf { value: values[lane], board, path });
        }
    }
}

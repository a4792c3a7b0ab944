//! Beam search, for positions that are too large for the exact search.
//!
//! Heuristics favor boards with fewer filled cells, so a plain beam would postpone large pieces until they no longer
//! fit. Nodes are therefore bucketed by the number of cells placed, and compete only within a bucket.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::top_k::{ScoredLeaf, TopK};
use super::{OrientedPiece, Plan, SearchOptions};
use crate::engine::{Bitboard, Cell, Piece, Position};
use crate::evaluation::Heuristic;
use crate::simd::dispatch_simd;

/// The approximate number of nodes that one search evaluates.
const NODE_BUDGET: usize = 24_000_000;
const MAX_BEAM_WIDTH: usize = 12_000;
/// The typical number of legal origins of one piece.
const MEAN_BRANCHING_FACTOR: usize = 24;

struct Node {
    plan: Plan,
    /// One bit for each placed slot.
    used_slots: u16,
    placed_cell_count: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BackPointer {
    parent_index: usize,
    piece_index: usize,
    origin: Cell,
}

/// Returns up to `options.plan_count` plans, best first. `position` must have a piece.
pub(super) fn search_beam<H: Heuristic>(position: &Position, options: SearchOptions, heuristic: &H) -> Vec<Plan> {
    let rotations =
        position.pieces().iter().map(|&piece| OrientedPiece::list_rotations(piece, options.allows_rotation));
    let pieces = rotations.flatten().collect_vec();
    let depth = options.target_depth(position);
    let mean_piece_count = pieces.len() / if options.is_order_fixed { position.pieces().len() } else { 2 };
    let width = (NODE_BUDGET / H::RELATIVE_COST.max(1) / (depth * mean_piece_count * MEAN_BRANCHING_FACTOR))
        .clamp(options.plan_count, MAX_BEAM_WIDTH);
    let expander = BeamExpander { position, options, heuristic, pieces: &pieces, width };
    let mut beam = vec![Node { plan: Plan::from_board(position.board), used_slots: 0, placed_cell_count: 0 }];
    for remaining_depth in (0..depth).rev() {
        // The best final boards may all be in one bucket.
        let min_bucket_capacity = if remaining_depth == 0 { options.plan_count } else { 1 };
        let children = dispatch_simd!(_ => expander.expand_beam(&beam, min_bucket_capacity));
        if children.is_empty() {
            break;
        }
        beam = children;
    }
    let mut plans = beam.into_iter().map(|node| node.plan).collect_vec();
    plans.sort_by_cached_key(|plan| Reverse(heuristic.evaluate_board(plan.board, plan.line_count)));
    plans.into_iter().unique_by(|plan| plan.board).take(options.plan_count).collect()
}

struct BeamExpander<'a, H> {
    position: &'a Position,
    options: SearchOptions,
    heuristic: &'a H,
    pieces: &'a [OrientedPiece],
    width: usize,
}

impl<H: Heuristic> BeamExpander<'_, H> {
    #[inline(always)]
    fn expand_beam(&self, beam: &[Node], min_bucket_capacity: usize) -> Vec<Node> {
        let bucket_keys = beam.iter().flat_map(|node| {
            self.iter_available_pieces(node).map(|(_, piece)| node.placed_cell_count + piece.shape.count_cells())
        });
        let mut buckets: BTreeMap<u32, Option<TopK<BackPointer>>> = BTreeMap::new();
        buckets.extend(bucket_keys.map(|key| (key, None)));
        let bucket_capacity = (self.width / buckets.len().max(1)).max(min_bucket_capacity);
        let mut transpositions: FxHashMap<(Bitboard, u16), i64> = FxHashMap::default();
        for (parent_index, node) in beam.iter().enumerate() {
            for (piece_index, piece) in self.iter_available_pieces(node) {
                let bucket = buckets.entry(node.placed_cell_count + piece.shape.count_cells()).or_default();
                let bucket = bucket.get_or_insert_with(|| TopK::with_capacity(bucket_capacity));
                for origin in piece.shape.find_legal_origins(node.plan.board).iter_cells() {
                    let (board, lines) = piece.shape.place_and_clear(node.plan.board, origin);
                    let value = self.heuristic.evaluate_board(board, node.plan.line_count + lines.count_lines());
                    // Ties go to the shorter perimeter, which leaves more legal origins for later pieces.
                    let value = value.saturating_mul(256).saturating_sub((!board).compute_perimeter().into());
                    if value > bucket.lower_bound() {
                        let best_value =
                            transpositions.entry((board, node.used_slots | 1 << piece.slot)).or_insert(i64::MIN);
                        if value > *best_value {
                            *best_value = value;
                            let path = BackPointer { parent_index, piece_index, origin };
                            bucket.insert_leaf(ScoredLeaf { value, board, path });
                        }
                    }
                }
            }
        }
        let leaves = buckets.into_values().flatten().flat_map(TopK::into_sorted_vec);
        leaves.map(|leaf| self.build_child(beam, leaf.path)).collect()
    }

    /// Iterates over the pieces that may be placed next, with their indices. Of equal pieces, only the first unused
    /// one qualifies.
    fn iter_available_pieces(&self, node: &Node) -> impl Iterator<Item = (usize, OrientedPiece)> {
        let is_unused = |slot: u8| node.used_slots >> slot & 1 == 0;
        self.pieces.iter().copied().enumerate().filter(move |&(_, OrientedPiece { slot, .. })| {
            let has_priority = |earlier: &Piece| {
                is_unused(earlier.slot)
                    && (self.options.is_order_fixed || Some(earlier.shape) == self.position.find_shape(slot))
            };
            is_unused(slot)
                && !self.position.pieces().iter().take_while(|earlier| earlier.slot < slot).any(has_priority)
        })
    }

    fn build_child(&self, beam: &[Node], pointer: BackPointer) -> Node {
        let (parent, piece) = (&beam[pointer.parent_index], self.pieces[pointer.piece_index]);
        let mut plan = parent.plan.clone();
        plan.push_legal_move(piece.to_move(pointer.origin));
        Node {
            plan,
            used_slots: parent.used_slots | 1 << piece.slot,
            placed_cell_count: parent.placed_cell_count + piece.shape.count_cells(),
        }
    }
}

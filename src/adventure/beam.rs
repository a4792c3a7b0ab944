//! Beam search over the tray of a stage. The exact search cannot be used, because it models neither gems nor ice.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use itertools::Itertools;

use super::heuristic::evaluate_position;
use crate::engine::{Bitboard, Move, Piece, ScoreState, TRAY_SIZE, Tray};
use crate::game::GameState;
use crate::game::stage::StageState;

/// The beam width at which the search is exhaustive.
pub(super) const UNLIMITED_WIDTH: usize = usize::MAX;
/// A layer sorts this many children for each node that it keeps, since transpositions are among them.
const TRANSPOSITION_FACTOR: usize = 3;

/// A sequence of moves and the position that it leads to.
#[derive(Clone)]
pub(super) struct Node {
    pub moves: ArrayVec<Move, TRAY_SIZE>,
    pub board: Bitboard,
    pub stage: StageState,
    pub line_count: u32,
    pub value: i64,
    tray: Tray,
    score_state: ScoreState,
}

/// The fields of a [`Node`] that a move changes, other than its moves and its tray.
struct Transition {
    board: Bitboard,
    stage: StageState,
    score_state: ScoreState,
    line_count: u32,
    value: i64,
}

/// A child that is not yet materialized.
struct Edge {
    /// Whether it wins, and its value.
    rank: (bool, i64),
    parent_index: u32,
    placement: Move,
}

impl Node {
    /// Returns `None` unless `state` is that of a stage.
    pub(super) fn from_state(state: &GameState) -> Option<Self> {
        let GameState { board, tray, score_state, stage, .. } = *state;
        Some(Self { moves: ArrayVec::new(), board, stage: stage?, line_count: 0, value: 0, tray, score_state })
    }

    /// Returns whether the tray is placed or the stage has ended.
    pub(super) fn is_complete(&self) -> bool {
        self.tray == Tray::default() || self.stage.has_ended()
    }

    #[inline]
    fn simulate_move(&self, placement: Move, is_last_piece: bool) -> Transition {
        let (mut stage, mut score_state) = (self.stage, self.score_state);
        let result = stage.apply_move(placement, self.board, &mut score_state);
        if is_last_piece {
            score_state.finish_tray();
        }
        let line_count = self.line_count + result.lines.count_lines();
        let value = evaluate_position(result.board_after, &stage, &score_state, line_count);
        Transition { board: result.board_after, stage, score_state, line_count, value }
    }

    fn has_one_piece(&self) -> bool {
        self.tray.iter().flatten().count() == 1
    }

    fn create_child(&self, placement: Move) -> Self {
        let Transition { board, stage, score_state, line_count, value } =
            self.simulate_move(placement, self.has_one_piece());
        let (mut moves, mut tray) = (self.moves.clone(), self.tray);
        moves.push(placement);
        tray[usize::from(placement.slot)] = None;
        Self { moves, board, stage, line_count, value, tray, score_state }
    }
}

/// Returns the best `width` distinct children of `parents`, best first. A win precedes any other child.
fn expand_layer(parents: &[Node], width: usize) -> Vec<Node> {
    let mut edges = Vec::with_capacity(64 * parents.len());
    for (parent_index, parent) in (0..).zip(parents) {
        let is_last_piece = parent.has_one_piece();
        for (slot, shape) in (0..).zip(parent.tray) {
            let Some(shape) = shape else { continue };
            for placement in (Piece { slot, shape }).iter_legal_moves(parent.board) {
                let Transition { stage, value, .. } = parent.simulate_move(placement, is_last_piece);
                edges.push(Edge { rank: (stage.is_won, value), parent_index, placement });
            }
        }
    }
    // The key is a total order, so the result does not depend on the sorting algorithm.
    let to_key = |edge: &Edge| (Reverse(edge.rank), edge.parent_index, edge.placement.slot, edge.placement.origin);
    let sorted_count = width.saturating_mul(TRANSPOSITION_FACTOR);
    if sorted_count < edges.len() {
        edges.select_nth_unstable_by_key(sorted_count, to_key);
        edges.truncate(sorted_count);
    }
    edges.sort_unstable_by_key(to_key);
    let children = edges.iter().map(|edge| parents[edge.parent_index as usize].create_child(edge.placement));
    let distinct = children.unique_by(|child| {
        let slots = child.tray.map(|shape| shape.is_some());
        (child.board, child.stage.gems, child.stage.ice, child.value, slots)
    });
    distinct.take(width).collect()
}

/// Returns the child of `node` with the highest value, or `None` if no piece fits.
pub(super) fn find_best_child(node: &Node) -> Option<Node> {
    expand_layer(std::slice::from_ref(node), 1).pop()
}

/// Returns up to `leaf_count` of the longest plans, best first, or a single plan if it wins. The result is never empty.
///
/// If the beam finds no complete plan, the search is repeated without a width limit.
pub(super) fn search_tray(root: &Node, width: usize, leaf_count: usize) -> Vec<Node> {
    let mut layer = vec![root.clone()];
    while !layer[0].is_complete() {
        let is_last_layer = layer[0].has_one_piece() || layer[0].stage.remaining_move_count == Some(1);
        let children = expand_layer(&layer, if is_last_layer { leaf_count } else { width });
        if children.is_empty() {
            if width != UNLIMITED_WIDTH {
                return search_tray(root, UNLIMITED_WIDTH, leaf_count);
            }
            break;
        }
        layer = children;
    }
    layer.truncate(if layer[0].stage.is_won { 1 } else { leaf_count });
    layer
}

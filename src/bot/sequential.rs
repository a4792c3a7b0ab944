//! Building blocks of the bots that choose one move at a time.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::engine::{Bitboard, Move, Position, StableRng};
use crate::evaluation::Heuristic;
use crate::search::{OrientedPiece, Plan, SearchOptions};

/// Seeds a generator from the board and the shapes, so that equal positions get equal answers.
pub(super) fn seed_rng_from_position(position: &Position) -> StableRng {
    let shape_hash = position.iter_shapes().fold(0_u64, |hash, shape| hash.rotate_left(21) ^ shape.mask().0);
    StableRng::new(position.board.0, shape_hash)
}

/// Returns the value of `placement` on its own.
fn evaluate_move(board: Bitboard, placement: Move, heuristic: &impl Heuristic) -> i64 {
    let (board_after, lines) = placement.shape.place_and_clear(board, placement.origin);
    heuristic.evaluate_board(board_after, lines.count_lines())
}

/// Sorts `moves` by value, best first. Ties keep their order.
pub(super) fn rank_moves(board: Bitboard, moves: &[Move], heuristic: &impl Heuristic) -> impl Iterator<Item = Move> {
    moves.iter().copied().sorted_by_cached_key(|&placement| Reverse(evaluate_move(board, placement, heuristic)))
}

/// Returns the first of [`rank_moves`].
pub(super) fn select_best_move(board: Bitboard, moves: &[Move], heuristic: &impl Heuristic) -> Option<Move> {
    moves.iter().copied().min_by_key(|&placement| Reverse(evaluate_move(board, placement, heuristic)))
}

/// Calls `select_move` with the board and its legal moves in slot order, until it returns `None` or the plan is
/// complete.
pub(super) fn build_plan_sequentially(
    position: &Position,
    options: SearchOptions,
    mut select_move: impl FnMut(Bitboard, &[Move]) -> Option<Move>,
) -> Plan {
    let mut plan = Plan::from_board(position.board);
    let mut remaining = position.pieces().to_vec();
    while plan.moves.len() < options.target_depth(position) {
        let available = if options.is_order_fixed { &remaining[..1] } else { &remaining };
        let pieces = available.iter().flat_map(|&piece| OrientedPiece::list_rotations(piece, options.allows_rotation));
        let moves = pieces.flat_map(|piece| {
            piece.shape.find_legal_origins(plan.board).iter_cells().map(move |origin| piece.to_move(origin))
        });
        let Some(placement) = select_move(plan.board, &moves.collect_vec()) else { break };
        remaining.retain(|piece| piece.slot != placement.slot);
        plan.push_legal_move(placement);
    }
    plan
}

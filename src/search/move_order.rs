//! Skips the orders of moves that reach the same board with the same clears as another order.
//!
//! A move that follows a quiet move can be swapped with it, unless it clears two or more lines:
//!
//! - If it clears its line without the quiet move too, only the order that starts with the clear is searched.
//! - Otherwise only the order of ascending rank is searched.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::OrientedPiece;
use crate::engine::{Bitboard, CellSet, TRAY_SIZE};
use crate::simd::{EdgeRunMasks, ShapeLayout};

pub(super) struct RankedPiece {
    pub piece: OrientedPiece,
    pub layout: ShapeLayout,
    /// The index in the canonical order. Equal shapes share a rank.
    pub rank: usize,
    /// Whether a clearing move of this piece is known exactly and may be swapped with the move before it.
    can_clear_earlier: bool,
}

/// Appends `pieces` to `ranked`. Unless `is_order_fixed`, the ranks follow ascending mobility, which minimizes the size
/// of the frontier.
#[inline(always)]
pub(super) fn rank_pieces(
    board: Bitboard,
    pieces: &[OrientedPiece],
    is_order_fixed: bool,
    ranked: &mut ArrayVec<RankedPiece, TRAY_SIZE>,
) {
    for (rank, &piece) in pieces.iter().enumerate() {
        let layout = ShapeLayout::new(piece.shape);
        ranked.push(RankedPiece { piece, rank, can_clear_earlier: !is_order_fixed && !layout.has_gaps(), layout });
    }
    if !is_order_fixed {
        let mut sort_keys = [(u32::MAX, Reverse(0)); TRAY_SIZE];
        for (sort_key, RankedPiece { layout, .. }) in sort_keys.iter_mut().zip(&*ranked) {
            *sort_key = (layout.find_legal_origins(board).count_cells(), Reverse(layout.shape.mask().0));
        }
        for (piece, sort_key) in ranked.iter_mut().zip(sort_keys) {
            piece.rank = sort_keys.iter().filter(|&&other| other < sort_key).count();
        }
    }
}

/// The moves of one piece on one board, or on a batch of boards.
#[derive(Clone, Copy)]
pub(super) struct PieceMoves<'a, C> {
    pub piece: &'a RankedPiece,
    pub origins: C,
    /// Supersets of the origins that clear at least one line and at least two lines.
    pub clearing_origins: [C; 2],
}

impl<'a, C: CellSet> PieceMoves<'a, C> {
    #[inline(always)]
    pub(super) fn new(piece: &'a RankedPiece, boards: C, edge_runs: &EdgeRunMasks<C>) -> Self {
        let origins = piece.layout.find_legal_origins(boards);
        Self { piece, origins, clearing_origins: edge_runs.find_completing_origins(&piece.layout, origins) }
    }

    /// Returns the origins that are searched after a quiet move of `previous`, besides those that then clear two lines.
    #[inline(always)]
    pub(super) fn find_origins_after_quiet_move(&self, previous: &RankedPiece) -> C {
        if self.piece.rank < previous.rank {
            self.origins.splat_cells(Bitboard::EMPTY)
        } else if self.piece.can_clear_earlier {
            !self.clearing_origins[0]
        } else {
            self.origins.splat_cells(Bitboard::FULL)
        }
    }

    /// Returns the cells that a clearing move of this piece can fill.
    #[inline(always)]
    pub(super) fn find_clearing_cells(&self) -> C {
        self.piece.layout.find_covered_cells(self.clearing_origins[0])
    }

    /// Returns the origins that are searched before a piece of lower rank: those that clear a line, and those that add
    /// a line to its clear. `extended_boards` has that piece's [`Self::find_clearing_cells`] filled.
    #[inline(always)]
    pub(super) fn find_origins_before_lower_rank(&self, extended_boards: C) -> C {
        let [origins] = EdgeRunMasks::new(extended_boards).find_completing_origins(&self.piece.layout, self.origins);
        origins
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use rustc_hash::FxHashMap;

    use crate::engine::{Bitboard, Position, Rules, Shape, StableRng, TRAY_SIZE};
    use crate::evaluation::LinesHeuristic;
    use crate::search::{Plan, collect_top_plans};

    fn list_complete_plans(plan: Plan, position: &Position) -> Vec<Plan> {
        if plan.is_complete(position) {
            return vec![plan];
        }
        let moves = position.pieces().iter().flat_map(|piece| piece.iter_legal_moves(plan.board));
        let children = moves.filter_map(|placement| {
            let mut child = plan.clone();
            child.push_move(placement).is_ok().then_some(child)
        });
        children.flat_map(|child| list_complete_plans(child, position)).collect()
    }

    fn find_max_points(plans: &[Plan], position: &Position) -> FxHashMap<(Bitboard, u32), u64> {
        let sum_points = |plan: &Plan| plan.iter_move_results(position).map(|result| result.points).sum();
        let entries = plans.iter().map(|plan| ((plan.board, plan.line_count), sum_points(plan)));
        entries.sorted_by_key(|&(_, points)| points).collect()
    }

    #[test]
    fn skipped_orders_lose_no_board_and_no_points() {
        let shapes_with_gaps = ["x.x/xxx", "xx/x./xx", "x.x"].map(|text| text.parse::<Shape>().unwrap());
        let shapes = Rules::blind().iter_shapes().chain(shapes_with_gaps).collect_vec();
        let (mut rng, mut searched_count, mut total_count) = (StableRng::new(1, 0), 0, 0);
        for index in 0..1500 {
            // Filled rows and columns with a few gaps make many moves clear lines.
            let lines = (0..7).map(|_| rng.sample_below(16) as u8);
            let lines: Bitboard = lines
                .map(|line| if line < 8 { Bitboard::from_row(line) } else { Bitboard::from_column(line - 8) })
                .collect();
            let gaps: Bitboard =
                (0..3).map(|_| Bitboard(rng.sample_item(&shapes).unwrap().mask().0 << rng.sample_below(56))).collect();
            let board = (lines & !gaps | Bitboard(rng.next_u64() & rng.next_u64()) & !gaps).clear_lines().0;
            let tray = (0..TRAY_SIZE - usize::from(index % 5 == 0)).map(|_| rng.sample_item(&shapes).unwrap());
            let position = Position::new(board, tray).unwrap().with_combo(5, false);
            let expected = list_complete_plans(Plan::from_board(board), &position);
            if !expected.is_empty() {
                let actual = collect_top_plans(&position, expected.len(), &LinesHeuristic).collect_vec();
                assert_eq!(find_max_points(&actual, &position), find_max_points(&expected, &position), "{position}");
                (searched_count, total_count) = (searched_count + actual.len(), total_count + expected.len());
            }
        }
        assert!(4 * searched_count < total_count, "searched {searched_count} of {total_count} sequences");
    }
}

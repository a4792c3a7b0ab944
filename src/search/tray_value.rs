//! The order in which an adversarial dealer ranks trays.

use super::find_best_plan;
use crate::engine::{Bitboard, Position, Shape, TRAY_SIZE};
use crate::evaluation::{Heuristic, RoomHeuristic};

/// The result of the planner's best plan for a tray, ordered lexicographically.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TrayValue {
    pub placed_count: usize,
    pub heuristic_value: i64,
}

impl TrayValue {
    pub(crate) fn from_tray(board: Bitboard, tray: [Shape; TRAY_SIZE]) -> Self {
        let plan = find_best_plan(&Position::from_tray(board, tray.map(Some)));
        Self {
            placed_count: plan.moves.len(),
            heuristic_value: RoomHeuristic.evaluate_board(plan.board, plan.line_count),
        }
    }
}

//! A plan with the figures that hints, reviews and the solver report.

use crate::engine::{Bitboard, MoveResult, Rules};
use crate::search::{Observation, Plan};

/// A plan that has been played out and scored.
#[derive(Clone, Debug, PartialEq)]
pub struct EvaluatedPlan {
    /// The result of each move.
    pub moves: Vec<MoveResult>,
    /// The board after the last move.
    pub board: Bitboard,
    /// Whether the plan places every piece of the position.
    pub is_complete: bool,
    /// The exact risk of `board`, if it was requested.
    pub risk: Option<f64>,
}

impl EvaluatedPlan {
    /// Returns the points of all moves.
    pub fn sum_points(&self) -> u64 {
        self.moves.iter().map(|result| result.points).fold(0, u64::saturating_add)
    }

    /// Returns the number of lines that all moves clear.
    pub fn count_lines(&self) -> u32 {
        self.moves.iter().map(|result| result.lines.count_lines()).sum()
    }
}

/// Plays `plan` from `observation`. Computes the risk under `risk_rules` if they are given.
pub fn evaluate_plan(plan: &Plan, observation: &Observation, risk_rules: Option<&Rules>) -> EvaluatedPlan {
    EvaluatedPlan {
        moves: plan.iter_move_results(&observation.position).collect(),
        board: plan.board,
        is_complete: plan.is_complete(&observation.position),
        risk: risk_rules.map(|rules| observation.next_tray.compute_risk(rules, plan.board)),
    }
}

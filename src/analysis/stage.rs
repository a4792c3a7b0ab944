//! Hints and grades in a stage, where the goal replaces survival as the measure of a plan.

use super::{EvaluatedPlan, Hint, TrayEvaluation};
use crate::adventure::{StageBot, compare_win_chances};
use crate::bot::BotKind;
use crate::engine::{Move, Rules};
use crate::evaluation::WeightsSource;
use crate::game::GameState;

/// What a plan achieves in a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StagePlanEffect {
    /// Whether it meets the goal.
    pub is_win: bool,
    /// Whether it leaves pieces that do not fit.
    pub is_blocked: bool,
    /// The increase of the quantity that the goal counts, or 0 if that decreases.
    pub progress_gain: u32,
    /// The number of ice cells that become plain blocks.
    pub cracked_ice_count: u32,
    /// The number of filled cells after it.
    pub filled_count: u32,
}

impl StagePlanEffect {
    /// Plays `moves` from `state`. Returns `None` outside a stage.
    pub fn from_moves(state: &GameState, moves: &[Move]) -> Option<Self> {
        let end = state.apply_moves(moves).0;
        let (before, after) = (state.stage?, end.stage?);
        let initial_progress = before.measure_progress(&state.score_state);
        Some(Self {
            is_win: after.is_won,
            is_blocked: end.has_no_legal_move(),
            progress_gain: after.measure_progress(&end.score_state).saturating_sub(initial_progress),
            cracked_ice_count: (before.ice & !after.ice).count_cells(),
            filled_count: end.board.count_cells(),
        })
    }
}

impl Hint {
    /// Asks `bot` for a plan toward the goal of the stage. [`StagePlanEffect`] takes the place of its reasons.
    pub fn from_stage(bot: &StageBot, state: &GameState, rules: &Rules) -> Self {
        let (end, moves) = state.apply_moves(&bot.select_moves(state, rules));
        Self {
            plan: EvaluatedPlan { moves, board: end.board, is_complete: end.is_tray_empty(), risk: None },
            reasons: vec![],
            alternative: Default::default(),
        }
    }
}

/// Compares the tray that led from `start` to `end` with the `master` bot's plan. The risks are the probabilities of
/// losing the stage, and the regret is the part of their difference that is statistically significant.
pub(super) fn evaluate_stage_tray(
    start: &GameState,
    end: &GameState,
    rules: &Rules,
    weights: &WeightsSource,
) -> TrayEvaluation {
    let master = StageBot { kind: BotKind::Master, weights: weights.clone() };
    let (best_end, best_moves) = start.apply_moves(&master.select_moves(start, rules));
    let comparison = compare_win_chances([best_end, *end], rules);
    let [best_risk, risk] = comparison.win_rates.map(|rate| 1.0 - rate as f32);
    let is_unsolvable = !best_end.is_tray_empty();
    let regret = if !is_unsolvable && !end.is_tray_empty() { 1.0 } else { comparison.significant_gap as f32 };
    TrayEvaluation { regret, risk, best_risk, best_moves, is_unsolvable, survival_loss: regret, ..Default::default() }
}

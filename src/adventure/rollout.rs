//! Estimates the probability of winning a stage by rollouts on random trays.

use super::beam::{Node, search_tray};
use super::bot::play_to_end;
use crate::engine::{Rules, StableRng};
use crate::game::{GameState, deal_tray};
use crate::statistics::SummaryStatistics;

const ROLLOUT_COUNT: u64 = 128;
/// The beam width of the rollout policy, whose strength is between `greedy` and `planner`.
const ROLLOUT_WIDTH: usize = 3;
/// A rollout of a stage without a move limit counts as a win if it survives this many moves.
const MAX_ROLLOUT_LENGTH: u32 = 60;

/// The estimates for two states that follow the same tray.
pub(crate) struct WinComparison {
    /// The fraction of rollouts that win from each state.
    pub win_rates: [f64; 2],
    /// The lower 95% confidence bound of the first rate minus the second, or 0 if that is negative.
    pub significant_gap: f64,
}

/// Plays the same random trays from both `states`.
pub(crate) fn compare_win_chances(states: [GameState; 2], rules: &Rules) -> WinComparison {
    let play_rollouts =
        |state| Vec::from_iter((0..ROLLOUT_COUNT).map(|index| f64::from(is_rollout_won(state, rules, index))));
    let first = play_rollouts(states[0]);
    let is_same_position = (states[0].board, states[0].stage) == (states[1].board, states[1].stage)
        && states[0].score_state == states[1].score_state;
    let second = if is_same_position { first.clone() } else { play_rollouts(states[1]) };
    let gap = SummaryStatistics::from_sample(first.iter().zip(&second).map(|(first, second)| first - second));
    WinComparison {
        win_rates: [first, second].map(|wins| wins.iter().sum::<f64>() / ROLLOUT_COUNT as f64),
        significant_gap: gap.map_or(0.0, |gap| gap.ci95[0].max(0.0)),
    }
}

fn is_rollout_won(mut state: GameState, rules: &Rules, rollout_index: u64) -> bool {
    let is_unlimited = state.stage.is_some_and(|stage| stage.remaining_move_count.is_none());
    if let Some(stage) = &mut state.stage {
        stage.remaining_move_count.get_or_insert(MAX_ROLLOUT_LENGTH);
    }
    let seed = StableRng::new(u64::MAX, rollout_index).next_u64();
    let select_moves = |state: &GameState| {
        Node::from_state(state).map_or_default(|root| search_tray(&root, ROLLOUT_WIDTH, 1)[0].moves.to_vec())
    };
    let end = play_to_end(state, |state| deal_tray(rules, seed, state).deal, select_moves);
    end.stage.is_some_and(|stage| stage.is_won || is_unlimited && stage.has_ended())
}

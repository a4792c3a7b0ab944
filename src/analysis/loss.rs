//! Determines whether the last tray of a lost game could have been placed.

use itertools::Itertools;

use crate::bot::{Agent, Bot, Effort};
use crate::engine::MoveResult;
use crate::evaluation::Objective;
use crate::game::{ActionLog, GameConfig, GameState};
use crate::search::{NextTrayContext, Plan, is_tray_solvable};

/// The number of moves before the last tray that are searched for the critical move.
const LOOKBACK_MOVE_COUNT: usize = 9;

/// The recent move with the largest risk increase. The serialized field names are JSON keys of `review`.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct CriticalMove {
    /// The one-based number of the move.
    #[serde(rename = "move")]
    pub move_number: u32,
    /// The risk of the board before it.
    pub risk_before: f64,
    /// The risk of the board after it.
    pub risk_after: f64,
}

/// The cause of a loss.
#[derive(Clone, Debug, PartialEq)]
pub enum LossAnalysis {
    /// The last tray was solvable.
    Avoidable {
        /// The latest state from which the remaining pieces could be placed.
        last_solvable_state: Box<GameState>,
        /// Moves that place them.
        solution: Vec<MoveResult>,
    },
    /// The last tray was unsolvable when it was dealt.
    Unavoidable {
        /// The probability of such a tray on that board.
        risk: f64,
        /// The move that contributed most to `risk`.
        critical_move: Option<CriticalMove>,
    },
}

impl LossAnalysis {
    /// Returns `None` unless the current state of `log` has no legal move.
    pub fn from_log(log: &ActionLog) -> Option<Self> {
        let (final_state, rules) = (Some(log.state()).filter(|state| state.has_no_legal_move())?, &log.config().rules);
        let recent_states = log.iter_states_from(log.actions().len().saturating_sub(LOOKBACK_MOVE_COUNT + 2));
        let since_revive = recent_states.filter(|state| state.revive_count == final_state.revive_count);
        let (last_tray_states, earlier_states): (Vec<GameState>, Vec<GameState>) =
            since_revive.partition(|state| state.tray_count == final_state.tray_count);
        // The exact search does not model ice.
        if last_tray_states
            .iter()
            .chain(&earlier_states)
            .any(|state| state.stage.is_some_and(|stage| !stage.ice.is_empty()))
        {
            return None;
        }
        if let Some((state, plan)) = find_last_solution(log.config(), last_tray_states.iter().copied()) {
            let solution = plan.iter_move_results(&state.to_position()).collect();
            return Some(Self::Avoidable { last_solvable_state: Box::new(state), solution });
        }
        // Every board is evaluated in the context of the last tray. That was unsolvable, so it was no opening tray.
        let context = NextTrayContext {
            tray_count: u32::MAX,
            ..earlier_states.last().unwrap_or(final_state).next_tray_context()
        };
        let states = earlier_states.iter().chain(last_tray_states.first());
        let risks = states.map(|state| (state.move_count, context.compute_risk(rules, state.board))).collect_vec();
        let (_, risk) = *risks.last()?;
        // Increases before the last low-risk board were reverted, and are excluded.
        let start_index = risks.iter().rposition(|&(_, earlier_risk)| earlier_risk <= risk / 10.0).unwrap_or(0);
        let moves =
            risks[start_index..].iter().tuple_windows().map(|(&(_, risk_before), &(move_number, risk_after))| {
                CriticalMove { move_number, risk_before, risk_after }
            });
        let compute_increase = |candidate: &CriticalMove| candidate.risk_after - candidate.risk_before;
        let critical_move = moves
            .filter(|candidate| compute_increase(candidate) > 0.0)
            .max_by(|first, second| compute_increase(first).total_cmp(&compute_increase(second)));
        Some(Self::Unavoidable { risk, critical_move })
    }
}

/// Returns the last of the `states` of one tray whose pieces can all be placed, with the `master` bot's plan for it.
pub(super) fn find_last_solution(
    config: &GameConfig,
    mut states: impl DoubleEndedIterator<Item = GameState>,
) -> Option<(GameState, Plan)> {
    let state = states.rfind(|state| is_tray_solvable(state.board, state.tray))?;
    let bot = Bot { objective: Objective::Score, effort: Effort::Fast, ..Bot::default() };
    Some((state, bot.select_plan(&config.observe_state(&state), &config.rules)))
}

//! Moves the opponent's cursor in versus.

use std::collections::VecDeque;
use std::time::Duration;

use blockwise::bot::{Agent, Opponent};
use blockwise::engine::Move;
use blockwise::game::{GameState, PieceCursor, SoloGame};
use blockwise::search::Plan;

use crate::tui::context::AppContext;
use crate::tui::job::{JobHandle, JobResult};
use crate::tui::timeline::Timeline;

/// The interval between inputs, which is equal at every difficulty.
const INPUT_INTERVAL: Duration = Duration::from_millis(110);
/// The interval after the player's board has ended.
const FAST_INPUT_INTERVAL: Duration = Duration::from_millis(25);

#[derive(Default)]
pub struct OpponentController {
    pub cursor: Option<PieceCursor>,
    pub timeline: Timeline,
    /// The state from which `planned_moves` or `job` starts.
    state: Option<GameState>,
    planned_moves: VecDeque<Move>,
    job: Option<JobHandle<Plan>>,
    next_input_time: Duration,
}

impl OpponentController {
    /// Follows a change of the opponent's board, and requests a plan if none is left.
    pub fn sync_with_game(&mut self, game: &SoloGame, context: &mut AppContext) {
        let config = game.header().config.clone();
        let Some((log, difficulty)) = game.opponent_log().zip(config.mode.opponent_difficulty()) else { return };
        let state = *log.state();
        let previous_state = self.state.replace(state);
        if previous_state == self.state {
            return;
        }
        let is_plan_followed = previous_state.is_some_and(|previous| {
            previous.tray_count == state.tray_count && previous.move_count + 1 == state.move_count
        });
        self.planned_moves.pop_front();
        self.planned_moves.retain(|_| is_plan_followed);
        self.cursor = self.cursor.map_or(PieceCursor::from_tray(state.board, state.tray), |cursor| {
            cursor.select_next_piece(state.board, state.tray)
        });
        self.job = (self.planned_moves.is_empty() && self.cursor.is_some()).then(|| {
            context.effects.submit_job(move |job| {
                Opponent { difficulty, weights: job.weights.clone() }
                    .select_plan(&config.observe_state(&state), &config.rules)
            })
        });
    }

    pub fn handle_job_result(&mut self, result: &mut JobResult) {
        if let Some(plan) = result.take_output(&mut self.job) {
            self.planned_moves = plan.moves.into_iter().collect();
        }
    }

    pub fn deadline(&self, game: &SoloGame) -> Option<Duration> {
        (game.can_opponent_move() && !self.planned_moves.is_empty()).then_some(self.next_input_time)
    }

    /// Makes one input if it is due. Returns the move if that input places the piece.
    pub fn make_input(&mut self, game: &SoloGame, now: Duration) -> Option<Move> {
        self.deadline(game).filter(|&deadline| deadline <= now)?;
        self.next_input_time = now + if game.player_log().is_over() { FAST_INPUT_INTERVAL } else { INPUT_INTERVAL };
        let (state, target) = (self.state?, *self.planned_moves.front()?);
        self.cursor.as_mut()?.step_toward_target(target, state.board, state.tray).then_some(target)
    }
}

//! The game loop for bots.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use crate::bot::Agent;
use crate::engine::{Move, Position, Rules, TRAY_SIZE};
use crate::game::{DealResult, GameEvent, GameState, IllegalActionError, PlayerAction, Side, deal_tray};

/// An agent violated the contract of [`Agent::select_plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SimulationError {
    /// The plan has an illegal move.
    #[error("the agent played an illegal move")]
    IllegalMove(#[from] IllegalActionError),
    /// The plan is empty although a legal move exists.
    #[error("the agent returned an empty plan although a legal move exists")]
    EmptyPlan,
}

/// One event of a simulated game.
#[derive(Clone, Copy, Debug)]
pub struct SimulationStep<'a> {
    /// A deal, a placement or a revive.
    pub event: GameEvent,
    /// The state after the event.
    pub state: &'a GameState,
    /// For a deal: the dealer's result and the time that it took.
    pub deal: Option<(DealResult, Duration)>,
}

/// The totals of one simulated game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameMetrics {
    /// The number of pieces placed.
    pub move_count: u32,
    /// The final score.
    pub score: u64,
    /// The number of trays dealt.
    pub tray_count: u32,
    /// The number of deals for which [`DealResult::is_fallback`] is true.
    pub fallback_count: u32,
    /// Whether the game ended at [`Simulator::move_limit`] instead of in a loss.
    pub has_reached_limit: bool,
    /// The sum of the exact risk before each deal, or 0 unless [`Simulator::sums_risk`] applies.
    pub summed_risk: f64,
}

/// Plays games from the empty board. A seed and an agent determine a game.
#[derive(Clone, Copy, Debug)]
pub struct Simulator<'a> {
    /// The rules. Their revives are replaced by `revive_count`.
    pub rules: &'a Rules,
    /// The maximum number of moves in a game. The agent is told how many trays remain.
    pub move_limit: u32,
    /// The number of revives, each of which is used when no piece fits.
    pub revive_count: u8,
    /// Whether to compute [`GameMetrics::summed_risk`]. It is the expected number of losses of an agent that places
    /// every solvable tray, so it is left out with revives or an adversarial dealer.
    pub sums_risk: bool,
}

impl<'a> Simulator<'a> {
    /// Creates a simulator with a limit of 3,000 moves and no revives.
    pub fn new(rules: &'a Rules) -> Self {
        Self { rules, move_limit: 3000, revive_count: 0, sums_risk: false }
    }

    /// Plays one game.
    ///
    /// # Errors
    /// Fails if `agent` returns an illegal or empty plan.
    pub fn play_game(&self, agent: &impl Agent, seed: u64) -> Result<GameMetrics, SimulationError> {
        self.trace_game(agent, seed, |_| ())
    }

    /// Plays one game for each of `seeds` in parallel. The results are in the order of `seeds`.
    ///
    /// # Errors
    /// Fails if `agent` returns an illegal or empty plan.
    pub fn play_games(
        &self,
        agent: &(impl Agent + Sync),
        seeds: impl IntoIterator<Item = u64>,
    ) -> Result<Vec<GameMetrics>, SimulationError> {
        Vec::from_iter(seeds).into_par_iter().with_max_len(1).map(|seed| self.play_game(agent, seed)).collect()
    }

    /// Plays one game, and passes each event with the resulting state to `on_step`.
    ///
    /// # Errors
    /// Fails if `agent` returns an illegal or empty plan.
    pub fn trace_game(
        &self,
        agent: &impl Agent,
        seed: u64,
        mut on_step: impl FnMut(SimulationStep),
    ) -> Result<GameMetrics, SimulationError> {
        let mut state = GameState::new(&Position::default(), self.revive_count);
        let (mut fallback_count, mut summed_risk) = (0, 0.0);
        let sums_risk = self.sums_risk && self.revive_count == 0 && !self.rules.supply.dealer.is_adversarial();
        // A revive discards pieces, so the number of trays is known only without revives.
        let tray_limit = (self.revive_count == 0).then(|| self.move_limit.div_ceil(TRAY_SIZE as u32));
        while state.move_count < self.move_limit {
            if state.is_tray_empty() {
                if sums_risk {
                    summed_risk += state.next_tray_context().compute_risk(self.rules, state.board);
                }
                let start_time = Instant::now();
                let result = deal_tray(self.rules, seed, &state);
                let deal = Some((result, start_time.elapsed()));
                fallback_count += u32::from(result.is_fallback);
                state.apply_deal(result.deal);
                on_step(SimulationStep { event: GameEvent::Deal(Side::Player, result.deal), state: &state, deal });
                continue;
            }
            let actions: Vec<PlayerAction> = if !state.has_no_legal_move() {
                let observation = state.to_observation().with_tray_limit(tray_limit);
                let plan = agent.select_plan(&observation, self.rules);
                // An action has no shape, so a move with another shape would be played as the one in its slot.
                let is_missing =
                    |placement: &&Move| observation.position.find_shape(placement.slot) != Some(placement.shape);
                if let Some(placement) = plan.moves.iter().find(is_missing) {
                    return Err(IllegalActionError::MissingPiece(placement.slot).into());
                }
                plan.moves.into_iter().take((self.move_limit - state.move_count) as usize).map(Into::into).collect()
            } else if state.revive_count > 0 {
                vec![PlayerAction::Revive]
            } else {
                break;
            };
            if actions.is_empty() {
                return Err(SimulationError::EmptyPlan);
            }
            for action in actions {
                state.apply_action(action)?;
                on_step(SimulationStep { event: GameEvent::Action(Side::Player, action), state: &state, deal: None });
            }
        }
        let GameState { move_count, tray_count, score_state, .. } = state;
        let has_reached_limit = move_count >= self.move_limit;
        Ok(GameMetrics {
            move_count,
            score: score_state.score,
            tray_count,
            fallback_count,
            has_reached_limit,
            summed_risk,
        })
    }
}

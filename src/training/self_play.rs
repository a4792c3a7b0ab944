//! Generates training boards by self-play.

use super::example::{SUCCESSOR_COUNT, TrainingExample};
use crate::bot::policy::{OnePlyPolicy, Outcome};
use crate::bot::sampler::TraySampler;
use crate::engine::{Bitboard, Rules, StableRng};
use crate::evaluation::{Objective, ValueEstimate};
use crate::search::{ClearTable, NextTrayContext};

/// Probability of continuing from the highest-cost successor. On-policy play undersamples high-risk boards.
const WORST_SUCCESSOR_RATE: f32 = 0.07;
/// Probability of continuing from a random candidate, so that the network also learns the boards that it rejects.
const EXPLORATION_RATE: f32 = 0.08;

/// Plays one game on oversampled hard trays. It restarts from the empty board after a loss.
pub(super) struct SelfPlayActor {
    board: Bitboard,
    rng: StableRng,
}

impl SelfPlayActor {
    pub(super) fn new(rng: StableRng) -> Self {
        Self { board: Bitboard::EMPTY, rng }
    }

    /// Returns the example for the current board, without the future terms of its target, and advances by one tray.
    pub(super) fn generate_example(&mut self, policy: &OnePlyPolicy, rules: &Rules) -> TrainingExample {
        let (board, context) = (self.board, NextTrayContext::STEADY_STATE);
        let sampler = TraySampler::new(board, context, rules);
        let clear_table = (policy.objective == Objective::Score).then(|| ClearTable::new(board, &sampler.distribution));
        let target = ValueEstimate {
            next_tray_risk: context.compute_risk(rules, board) as f32,
            next_tray_break: clear_table.as_ref().map_or_default(|table| table.break_probability),
            ..ValueEstimate::default()
        };
        let mut example = TrainingExample { board, target, ..TrainingExample::default() };
        let (mut best_outcomes, mut last_outcomes) = (vec![], vec![]);
        for (index, tray) in sampler.iter_trays(&mut self.rng).take(SUCCESSOR_COUNT).enumerate() {
            let weight = tray.weight / SUCCESSOR_COUNT as f32;
            example.mean_weight += weight;
            let outcomes = policy.list_outcomes(board, tray.shapes);
            let Some(best) = outcomes.iter().copied().min_by(Outcome::compare_costs) else { continue };
            if !best.has_cleared_line && clear_table.as_ref().is_some_and(|table| table.can_clear(tray.indices)) {
                example.unforced_break_probability += weight;
            }
            (example.successors[index], example.successor_weights[index]) = (best.board, weight);
            best_outcomes.push(best);
            last_outcomes = outcomes;
        }
        self.board = self.select_next_outcome(&best_outcomes, &last_outcomes).map_or_default(|outcome| outcome.board);
        example
    }

    /// `best_outcomes` has one element for each tray that fits, and `last_outcomes` all candidates of the last such tray.
    fn select_next_outcome(&mut self, best_outcomes: &[Outcome], last_outcomes: &[Outcome]) -> Option<Outcome> {
        match self.rng.sample_f32() {
            ..EXPLORATION_RATE => self.rng.sample_item(last_outcomes),
            sample if sample < EXPLORATION_RATE + WORST_SUCCESSOR_RATE => {
                best_outcomes.iter().copied().max_by(Outcome::compare_costs)
            }
            _ => best_outcomes.last().copied(),
        }
    }
}

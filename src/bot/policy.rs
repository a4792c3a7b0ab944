//! The one-ply policy: search the tray, prefilter the final boards, and rank them with the value network.

use std::cmp::Ordering;

use itertools::izip;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::cost_model::CostModel;
use crate::engine::{Bitboard, Position, Shape, TRAY_SIZE};
use crate::evaluation::{Objective, PrefilterHeuristic, ValueEstimate, ValueNetwork};
use crate::search::{Plan, collect_top_outcomes, collect_top_plans};

/// The number of plans for a pair of pieces that pass the prefilter.
const PAIR_CANDIDATE_LIMIT: usize = 2;
/// Stands for the board after sampled pieces that do not fit. It is not a loss, which the exact risk already counts.
const BLOCKED_ESTIMATE: ValueEstimate =
    ValueEstimate { next_tray_risk: 0.2, future_risk: 0.1, next_tray_break: 0.2, future_breaks: 0.1 };

/// The final board of a plan, with its costs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub board: Bitboard,
    pub has_cleared_line: bool,
    /// The cost of the plan's own moves.
    pub immediate_cost: f32,
    /// The expected cost of a loss or a forced combo break in the next tray.
    pub next_tray_cost: f32,
    /// The expected cost of everything after that.
    pub later_cost: f32,
}

impl Outcome {
    pub(crate) fn future_cost(&self) -> f32 {
        self.next_tray_cost + self.later_cost
    }

    pub(crate) fn total_cost(&self) -> f32 {
        self.immediate_cost + self.future_cost()
    }

    /// Returns the highest cost that exceeds the total cost by at most `margin` times the future cost.
    pub(crate) fn compute_threshold(&self, margin: f32) -> f32 {
        self.total_cost() + margin * self.future_cost()
    }

    /// Orders by ascending total cost, then by board.
    pub(crate) fn compare_costs(&self, other: &Self) -> Ordering {
        self.total_cost().total_cmp(&other.total_cost()).then(self.board.cmp(&other.board))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct OnePlyPolicy<'a> {
    pub network: &'a ValueNetwork,
    pub objective: Objective,
    pub cost_model: CostModel,
    /// The number of plans that pass the prefilter.
    pub candidate_limit: usize,
}

impl OnePlyPolicy<'_> {
    /// Returns the plans that pass the prefilter, for a position of at most three pieces. Each places as many pieces
    /// as possible.
    pub(crate) fn generate_plans(&self, position: &Position) -> Vec<Plan> {
        let prefilter = PrefilterHeuristic::new(self.objective, position.has_cleared_line);
        collect_top_plans(position, self.candidate_limit, &prefilter).collect()
    }

    /// Returns the outcome of each of `plans`.
    pub(crate) fn evaluate_plans(&self, position: &Position, plans: &[Plan]) -> Vec<Outcome> {
        // Transpositions reach the same board, which is evaluated once.
        let (mut boards, mut indices_by_board) =
            (vec![], FxHashMap::with_capacity_and_hasher(plans.len(), FxBuildHasher));
        let intern_board = |plan: &Plan| {
            *indices_by_board.entry(plan.board).or_insert_with(|| {
                boards.push(plan.board);
                boards.len() - 1
            })
        };
        let board_indices: Vec<usize> = plans.iter().map(intern_board).collect();
        let estimates = self.network.evaluate_boards(&boards);
        let outcomes = plans.iter().zip(board_indices).map(|(plan, index)| {
            let immediate_cost = self.cost_model.compute_immediate_cost(plan, position);
            self.build_outcome(plan.board, plan.line_count, estimates[index], immediate_cost)
        });
        outcomes.collect()
    }

    /// Returns the outcomes of a sampled `tray` that pass the prefilter, or none if no plan places every piece.
    /// Their immediate cost is only that of a broken combo.
    pub(crate) fn list_outcomes(&self, board: Bitboard, tray: [Shape; TRAY_SIZE]) -> Vec<Outcome> {
        let prefilter = PrefilterHeuristic::new(self.objective, false);
        let (boards, line_counts) = collect_top_outcomes(board, &tray, self.candidate_limit, &prefilter);
        let outcomes = izip!(&boards, line_counts, self.network.evaluate_boards(&boards));
        let outcomes = outcomes.map(|(&board, line_count, estimate)| {
            let immediate_cost = if line_count == 0 { self.cost_model.combo_break_cost() } else { 0.0 };
            self.build_outcome(board, line_count, estimate, immediate_cost)
        });
        outcomes.collect()
    }

    /// Returns, for each of `pairs`, the lowest future cost after both pieces are placed on `board`.
    pub(crate) fn estimate_pair_costs(
        &self,
        board: Bitboard,
        pairs: impl ExactSizeIterator<Item = [Shape; 2]>,
    ) -> Vec<f32> {
        // A third piece could still clear a line, so the pair does not have to.
        let prefilter = PrefilterHeuristic::new(self.objective, true);
        let mut costs = vec![self.compute_blocked_cost(); pairs.len()];
        let (mut boards, mut pair_indices) = (vec![], vec![]);
        for (pair_index, pair) in pairs.enumerate() {
            boards.append(&mut collect_top_outcomes(board, &pair, PAIR_CANDIDATE_LIMIT, &prefilter).0);
            pair_indices.resize(boards.len(), pair_index);
        }
        for (pair_index, estimate) in pair_indices.into_iter().zip(self.network.evaluate_boards(&boards)) {
            costs[pair_index] = costs[pair_index].min(self.cost_model.compute_future_costs(estimate).iter().sum());
        }
        costs
    }

    /// Returns the cost of sampled pieces that do not fit.
    pub(crate) fn compute_blocked_cost(&self) -> f32 {
        self.cost_model.compute_future_costs(BLOCKED_ESTIMATE).iter().sum()
    }

    /// Returns the best of [`Self::list_outcomes`].
    pub(crate) fn select_outcome(&self, board: Bitboard, tray: [Shape; TRAY_SIZE]) -> Option<Outcome> {
        self.list_outcomes(board, tray).into_iter().min_by(Outcome::compare_costs)
    }

    fn build_outcome(&self, board: Bitboard, line_count: u32, estimate: ValueEstimate, immediate_cost: f32) -> Outcome {
        let [next_tray_cost, later_cost] = self.cost_model.compute_future_costs(estimate);
        Outcome { board, has_cleared_line: line_count > 0, immediate_cost, next_tray_cost, later_cost }
    }
}

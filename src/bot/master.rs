//! Ranks plans with the value network, replaces the leaders' estimates for the next tray with exact values, and
//! plays sampled pieces on them while their costs are within the error margin.

use itertools::Itertools;

use super::cost_model::CostModel;
use super::effort::{Effort, SearchParams};
use super::elimination::{Candidate, sort_candidates};
use super::look_ahead::LookAhead;
use super::policy::{OnePlyPolicy, Outcome};
use crate::engine::{Position, Rules, TRAY_SIZE};
use crate::evaluation::{LinesHeuristic, Objective, PrefilterHeuristic, ValueNetwork};
use crate::search::{ClearTable, Observation, Plan, SearchOptions, SearchResult, collect_top_plans, run_search};

const LAST_TRAY_CANDIDATE_LIMIT: usize = 4096;
/// A plan gets its exact costs if its estimate exceeds the best cost by at most this fraction of the future cost.
const REFINEMENT_MARGIN: f32 = 0.33;
/// The network does not predict an adversarial dealer, so its error is larger.
const ADVERSARIAL_REFINEMENT_MARGIN: f32 = 1.0;
/// An estimate for the next tray that is below this fraction of the later cost is not worth the exact value.
const NEGLIGIBLE_COST_FRACTION: f32 = 0.005;

/// The `master` bot for one decision.
pub(super) struct MasterBot<'a> {
    policy: OnePlyPolicy<'a>,
    params: SearchParams,
    observation: &'a Observation,
    rules: &'a Rules,
}

impl<'a> MasterBot<'a> {
    pub(super) fn new(
        network: &'a ValueNetwork,
        objective: Objective,
        effort: Effort,
        observation: &'a Observation,
        rules: &'a Rules,
    ) -> Self {
        let params = SearchParams::from(effort);
        let cost_model = CostModel::new(objective, observation.position.combo, observation.next_tray, rules);
        let policy = OnePlyPolicy { network, objective, cost_model, candidate_limit: params.candidate_limit };
        Self { policy, params, observation, rules }
    }

    /// Only the first plan is refined. The others are ordered by the network's estimate.
    pub(super) fn search_plans(&self, options: SearchOptions) -> SearchResult {
        let position = &self.observation.position;
        let search_with_options = |plan_count: usize| {
            let prefilter = PrefilterHeuristic::new(self.policy.objective, position.has_cleared_line);
            run_search(position, SearchOptions { plan_count, ..options }, &prefilter)
        };
        let is_standard_tray = position.pieces().len() <= TRAY_SIZE.min(options.max_depth)
            && !options.is_order_fixed
            && !options.allows_rotation;
        let is_last_tray = self.observation.next_tray.remaining_tray_count == 0;
        let SearchResult { plans: candidates, is_exhaustive } = if is_standard_tray && is_last_tray {
            SearchResult { plans: Vec::from_iter(find_highest_scoring_plan(position)), is_exhaustive: true }
        } else if is_standard_tray {
            SearchResult { plans: self.policy.generate_plans(position), is_exhaustive: true }
        } else {
            search_with_options(self.params.candidate_limit)
        };
        let best = self.select_plan_index(&candidates).map(|index| candidates[index].clone());
        let mut plans = vec![best.unwrap_or(Plan::from_board(position.board))];
        if options.plan_count > 1 {
            let alternatives = search_with_options(options.plan_count.max(self.params.candidate_limit)).plans;
            let evaluated = self.policy.evaluate_plans(position, &alternatives).into_iter().zip(alternatives);
            plans.extend(evaluated.sorted_by(|first, second| first.0.compare_costs(&second.0)).map(|(_, plan)| plan));
            plans = plans.into_iter().unique_by(|plan| plan.board).take(options.plan_count).collect();
        }
        SearchResult { plans, is_exhaustive }
    }

    fn select_plan_index(&self, plans: &[Plan]) -> Option<usize> {
        let mut candidates = self.apply_exact_costs(self.policy.evaluate_plans(&self.observation.position, plans));
        if candidates.len() > 1 {
            let look_ahead = LookAhead::new(self.policy, self.params, self.observation, self.rules, &candidates[0]);
            look_ahead.refine_candidates(&mut candidates);
        }
        candidates.first().map(|best| best.plan_index)
    }

    /// Computes the exact cost of the next tray for `outcomes` in order of cost, up to the refinement margin.
    /// Returns those candidates, best first.
    fn apply_exact_costs(&self, outcomes: Vec<Outcome>) -> Vec<Candidate> {
        let (limit, next_tray) = (self.params.refinement_limit, self.observation.next_tray);
        // The factor 3 allows for transpositions, which `unique_by` removes.
        let ranked = outcomes
            .into_iter()
            .enumerate()
            .k_smallest_by(3 * limit, |first, second| first.1.compare_costs(&second.1).then(first.0.cmp(&second.0)));
        let is_adversarial = self.rules.supply.dealer.is_adversarial();
        let margin = if is_adversarial { ADVERSARIAL_REFINEMENT_MARGIN } else { REFINEMENT_MARGIN };
        // The network estimates the risk of `blind`, and misjudges the chance of a clear.
        let is_estimate_reliable = self.policy.objective == Objective::Survive && self.rules == Rules::blind();
        let mut candidates: Vec<Candidate> = vec![];
        for (plan_index, mut outcome) in ranked.unique_by(|(_, outcome)| outcome.board).take(limit) {
            if let Some(best) = candidates.first()
                && outcome.total_cost() > best.outcome.compute_threshold(margin)
            {
                break;
            }
            let clear_table = (self.policy.objective == Objective::Score)
                .then(|| ClearTable::new(outcome.board, &next_tray.compute_distribution(self.rules, outcome.board)));
            if !is_estimate_reliable || outcome.next_tray_cost > NEGLIGIBLE_COST_FRACTION * outcome.later_cost {
                let risk = next_tray.compute_risk(self.rules, outcome.board) as f32;
                let break_probability = clear_table.as_ref().map_or_default(|table| table.break_probability);
                outcome.next_tray_cost = self.policy.cost_model.compute_hazard_cost(risk, break_probability);
            }
            let prior_later_cost = outcome.later_cost;
            candidates.push(Candidate { plan_index, outcome, clear_table, prior_later_cost, sample_sum: 0.0 });
            sort_candidates(&mut candidates);
        }
        candidates
    }
}

/// The final board is irrelevant, so the plans are prefiltered by their lines instead.
fn find_highest_scoring_plan(position: &Position) -> Option<Plan> {
    let plans = collect_top_plans(position, LAST_TRAY_CANDIDATE_LIMIT, &LinesHeuristic);
    plans.max_by_key(|plan| plan.iter_move_results(position).map(|result| result.points).sum::<u64>())
}

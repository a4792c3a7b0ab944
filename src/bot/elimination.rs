//! Successive elimination: every remaining candidate plays the same samples, and those that fall behind are dropped.

use super::policy::Outcome;
use crate::search::ClearTable;

/// The error margin stops growing at this cost, in units, which bounds the latency on dangerous boards.
const MAX_MARGIN_COST: f32 = 40.0;

/// A plan that is still in contention.
pub(super) struct Candidate {
    pub plan_index: usize,
    pub outcome: Outcome,
    /// Only under [`Objective::Score`](crate::evaluation::Objective::Score).
    pub clear_table: Option<ClearTable>,
    /// The later cost at the start of the current stage.
    pub prior_later_cost: f32,
    /// The sum of the transformed costs of that stage's samples.
    pub sample_sum: f32,
}

/// A mean of powers of sampled costs. Rare samples with a high cost dominate a plain mean, so a power below 1 trades
/// their noise for some bias.
#[derive(Clone, Copy)]
pub(super) struct PowerMean {
    pub cost_exponent: f32,
    /// For the importance weight of a sample.
    pub weight_exponent: f32,
    /// Inverts `cost_exponent`, and any compression of the differences between boards.
    pub sum_exponent: f32,
}

impl PowerMean {
    /// Returns what samples with these `costs` add to [`Candidate::sample_sum`]. `weights` are from
    /// [`Self::transform_weight`].
    pub(super) fn sum_samples(self, costs: &[f32], weights: &[f32]) -> f32 {
        costs.iter().zip(weights).map(|(&cost, weight)| weight * libm::powf(cost, self.cost_exponent)).sum()
    }

    pub(super) fn transform_weight(self, importance_weight: f32) -> f32 {
        libm::powf(importance_weight, self.weight_exponent)
    }
}

/// The budget and the statistics of one stage of sampling. The weights are from a regression of the mean cost after
/// independent trays.
#[derive(Clone, Copy)]
pub(super) struct EliminationParams {
    pub mean: PowerMean,
    /// The assumed error at the start of the stage, as a fraction of the best candidate's future cost, if that is one
    /// unit. The network's relative error grows with the cube root of that cost.
    pub error_margin: f32,
    /// The weight of endlessly many samples against the estimate at the start of the stage.
    pub max_sample_weight: f32,
    /// The number of samples that have half of that weight.
    pub prior_sample_count: f32,
    /// The number of samples between two eliminations.
    pub samples_per_round: usize,
    /// The number of samples if the best candidate's future cost is one unit.
    pub base_sample_count: f32,
    /// Bounds the latency on dangerous boards.
    pub max_sample_count: f32,
}

impl EliminationParams {
    /// The number of rounds grows with `relative_cost`, the best candidate's future cost in units, as does the price
    /// of a wrong choice.
    pub(super) fn count_rounds(&self, relative_cost: f32) -> usize {
        let sample_count = (self.base_sample_count * relative_cost).min(self.max_sample_count);
        sample_count as usize / self.samples_per_round
    }

    /// Removes those of the sorted `candidates` that exceed the error margin after `sample_count` samples. Returns
    /// whether a choice remains.
    pub(super) fn eliminate_candidates(
        &self,
        candidates: &mut Vec<Candidate>,
        relative_cost: f32,
        sample_count: f32,
    ) -> bool {
        let error_fraction = (self.prior_sample_count / (self.prior_sample_count + sample_count)).sqrt();
        let margin = self.error_margin * libm::cbrtf(relative_cost.min(MAX_MARGIN_COST)) * error_fraction;
        let threshold = candidates[0].outcome.compute_threshold(margin);
        candidates.truncate(1 + candidates[1..].partition_point(|other| other.outcome.total_cost() <= threshold));
        candidates.len() > 1
    }

    /// Moves the later costs of `candidates` toward the power means of their `sample_count` samples, and sorts them.
    pub(super) fn update_costs(&self, candidates: &mut [Candidate], sample_count: f32) {
        let compute_log_ratio = |candidate: &Candidate| {
            self.mean.sum_exponent * libm::logf(candidate.sample_sum) - libm::logf(candidate.prior_later_cost)
        };
        // A power mean has a scale of its own, so only the differences between the candidates count.
        let mean_log_ratio = candidates.iter().map(compute_log_ratio).sum::<f32>() / candidates.len() as f32;
        let weight = self.max_sample_weight * sample_count / (self.prior_sample_count + sample_count);
        for candidate in candidates.iter_mut() {
            let factor = libm::expf(weight * (compute_log_ratio(candidate) - mean_log_ratio));
            debug_assert!(factor.is_finite(), "the costs of the samples and the prior cost must be positive");
            candidate.outcome.later_cost = factor * candidate.prior_later_cost;
        }
        sort_candidates(candidates);
    }
}

/// Sorts by ascending cost.
pub(super) fn sort_candidates(candidates: &mut [Candidate]) {
    candidates.sort_by(|first, second| first.outcome.compare_costs(&second.outcome));
}

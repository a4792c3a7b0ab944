//! Refines the later costs of a few boards by playing the same sampled pieces on each.
//!
//! A pair of pieces costs a quarter of a tray and has less noise, so pairs make the first selection. They are only a
//! proxy for the later cost, so whole trays decide between the boards that remain.

use itertools::Itertools;

use super::cost_model::CostModel;
use super::effort::SearchParams;
use super::elimination::{Candidate, EliminationParams, sort_candidates};
use super::policy::{OnePlyPolicy, Outcome};
use super::sampler::{TraySampler, WeightedTray};
use super::sequential::seed_rng_from_position;
use crate::engine::{Bitboard, DealerKind, Rules, TRAY_SIZE};
use crate::search::{Observation, TrayValue};

/// The exact risk already counts a tray that does not fit, so it adds only this fraction of the cost of a blocked pair.
const BLOCKED_TRAY_FRACTION: f32 = 0.1;
/// The weight of the look-ahead against the network's estimate under an adversarial dealer.
const ADVERSARIAL_WEIGHT: f32 = 0.7;
/// A tray that an adversarial dealer picks less often than this is not played.
const MIN_DEAL_PROBABILITY: f32 = 0.01;

pub(super) struct LookAhead<'a> {
    /// Plays the samples. Its cost model is that of the tray after them.
    policy: OnePlyPolicy<'a>,
    /// The cost model of the current decision.
    cost_model: CostModel,
    params: SearchParams,
    sampler: TraySampler,
    observation: &'a Observation,
    rules: &'a Rules,
    /// The empty board's risk, so that the budget is independent of the scale of the estimates.
    unit_cost: f32,
}

impl<'a> LookAhead<'a> {
    /// `root_policy` is that of the current decision. The samples are weighted for the board of `best`.
    pub(super) fn new(
        root_policy: OnePlyPolicy<'a>,
        params: SearchParams,
        observation: &'a Observation,
        rules: &'a Rules,
        best: &Candidate,
    ) -> Self {
        let Observation { position, next_tray } = observation;
        let cost_model = CostModel::new(root_policy.objective, position.combo, next_tray.advance_tray(), rules);
        Self {
            policy: OnePlyPolicy { candidate_limit: params.sample_candidate_limit, cost_model, ..root_policy },
            cost_model: root_policy.cost_model,
            params,
            sampler: TraySampler::new(best.outcome.board, *next_tray, rules),
            observation,
            rules,
            unit_cost: root_policy.network.evaluate_boards(&[Bitboard::EMPTY])[0].total_risk(),
        }
    }

    /// Updates and sorts `candidates`, and may drop any but the best. The later cost is 0 for all of them if the
    /// later trays are guaranteed or never dealt.
    pub(super) fn refine_candidates(&self, candidates: &mut Vec<Candidate>) {
        let mut trays = self.sampler.iter_trays(&mut seed_rng_from_position(&self.observation.position));
        if self.rules.supply.dealer.is_adversarial() {
            self.compare_by_worst_trays(candidates, &trays.take(self.params.adversarial_sample_count).collect_vec());
        } else if candidates[0].outcome.later_cost > 0.0 {
            self.run_stage(self.params.pairs, candidates, &mut trays, |candidate, trays| {
                let pairs = trays.iter().map(|tray| [tray.shapes[0], tray.shapes[1]]);
                self.policy.estimate_pair_costs(candidate.outcome.board, pairs)
            });
            self.run_stage(self.params.trays, candidates, &mut trays, |candidate, trays| {
                trays.iter().map(|tray| self.sample_later_cost(candidate, tray)).collect()
            });
        }
    }

    /// Eliminates `candidates` by rounds of `trays`. `sample_costs` returns a candidate's cost after each of a round.
    fn run_stage(
        &self,
        params: EliminationParams,
        candidates: &mut Vec<Candidate>,
        trays: &mut impl Iterator<Item = WeightedTray>,
        sample_costs: impl Fn(&Candidate, &[WeightedTray]) -> Vec<f32>,
    ) {
        for candidate in candidates.iter_mut() {
            (candidate.prior_later_cost, candidate.sample_sum) = (candidate.outcome.later_cost, 0.0);
        }
        let (relative_cost, mut sample_count) = (candidates[0].outcome.future_cost() / self.unit_cost, 0.0);
        for _ in 0..params.count_rounds(relative_cost) {
            if !params.eliminate_candidates(candidates, relative_cost, sample_count) {
                return;
            }
            let trays = trays.take(params.samples_per_round).collect_vec();
            let weights = trays.iter().map(|tray| params.mean.transform_weight(tray.weight)).collect_vec();
            for candidate in candidates.iter_mut() {
                candidate.sample_sum += params.mean.sum_samples(&sample_costs(candidate, &trays), &weights);
            }
            sample_count += trays.len() as f32;
            params.update_costs(candidates, sample_count);
        }
    }

    fn compare_by_worst_trays(&self, candidates: &mut [Candidate], trays: &[WeightedTray]) {
        for candidate in candidates.iter_mut() {
            if let Some(cost) = self.estimate_adversarial_cost(candidate, trays) {
                let Outcome { next_tray_cost, later_cost, .. } = &mut candidate.outcome;
                *later_cost += ADVERSARIAL_WEIGHT * (cost * (1.0 - *next_tray_cost).max(0.0) - *later_cost);
            }
        }
        sort_candidates(candidates);
    }

    /// Returns the later cost of `candidate` if `tray` is dealt next.
    fn sample_later_cost(&self, candidate: &Candidate, tray: &WeightedTray) -> f32 {
        let Some(outcome) = self.policy.select_outcome(candidate.outcome.board, tray.shapes) else {
            return BLOCKED_TRAY_FRACTION * self.policy.compute_blocked_cost();
        };
        let is_unforced_break = !outcome.has_cleared_line
            && candidate.clear_table.as_ref().is_some_and(|table| table.can_clear(tray.indices));
        self.cost_model.compute_hazard_cost(0.0, is_unforced_break.into()) + outcome.future_cost()
    }

    /// Returns the later cost of `candidate` under an adversarial dealer, given that its tray is solvable.
    ///
    /// That dealer deals the worst of its candidates, so the probability of each of `trays` follows from its rank.
    fn estimate_adversarial_cost(&self, candidate: &Candidate, trays: &[WeightedTray]) -> Option<f32> {
        let values = trays.iter().map(|tray| (TrayValue::from_tray(candidate.outcome.board, tray.shapes), tray));
        let solvable = values.filter(|(value, _)| value.placed_count == TRAY_SIZE).sorted_by_key(|&(value, _)| value);
        let total_weight: f32 = solvable.as_slice().iter().map(|(_, tray)| tray.weight).sum();
        let (mut cost_sum, mut probability_sum) = (0.0, 0.0);
        // The probability that one candidate, and that every candidate, is better than the trays so far.
        let (mut better_fraction, mut undealt_probability) = (1.0, 1.0);
        for (_, tray) in solvable {
            better_fraction -= tray.weight / total_weight;
            let remaining = libm::powf(better_fraction.max(0.0), DealerKind::CANDIDATE_TRAY_COUNT as f32);
            let probability = undealt_probability - remaining;
            cost_sum += probability * self.sample_later_cost(candidate, tray);
            probability_sum += probability;
            undealt_probability = remaining;
            if undealt_probability < MIN_DEAL_PROBABILITY {
                break;
            }
        }
        (probability_sum > 0.0).then(|| cost_sum / probability_sum)
    }
}

//! Computes the future terms of the training targets by relative value iteration.
//!
//! A board affects the risk of about 30 trays, so the targets have no discount. To keep them finite, each tray
//! subtracts a baseline instead. That shifts the values of all boards alike, and so changes no choice between them.

use itertools::{Itertools, izip};

use super::example::{SUCCESSOR_COUNT, TrainingExample};
use crate::evaluation::{ValueEstimate, ValueNetwork};

/// The baseline as a fraction of the lowest value of any board. The values converge where the baseline equals the mean
/// cost of a tray, so the lowest one stays positive, as the logarithmic outputs require.
const BASELINE_FRACTION: f32 = 0.45;

pub(super) struct TargetEstimator<'a> {
    network: &'a ValueNetwork,
    baseline_risk: f32,
    baseline_breaks: f32,
}

impl<'a> TargetEstimator<'a> {
    /// Takes the baselines from the boards of `reference_examples`, which must not be empty.
    pub(super) fn new(network: &'a ValueNetwork, reference_examples: &[TrainingExample]) -> Self {
        let estimates = network.evaluate_boards(&reference_examples.iter().map(|example| example.board).collect_vec());
        let compute_baseline = |get_value: fn(ValueEstimate) -> f32| {
            BASELINE_FRACTION * estimates.iter().copied().map(get_value).fold(f32::INFINITY, f32::min)
        };
        Self {
            network,
            baseline_risk: compute_baseline(ValueEstimate::total_risk),
            baseline_breaks: compute_baseline(ValueEstimate::total_breaks),
        }
    }

    /// Replaces the future terms of the targets of `examples`.
    pub(super) fn update_targets(&self, examples: &mut [TrainingExample]) {
        let successors = examples.iter().flat_map(|example| example.successors).collect_vec();
        let estimates = self.network.evaluate_boards(&successors);
        for (example, estimates) in izip!(examples, estimates.as_chunks::<SUCCESSOR_COUNT>().0) {
            let target = &mut example.target;
            (target.future_risk, target.future_breaks) = (0.0, example.unforced_break_probability);
            for (weight, estimate) in izip!(example.successor_weights, estimates) {
                target.future_risk += weight * (estimate.total_risk().min(1.0) - self.baseline_risk);
                target.future_breaks += weight * (estimate.total_breaks() - self.baseline_breaks);
            }
        }
    }
}

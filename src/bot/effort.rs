//! The search budgets of the `master` bot.

use super::elimination::{EliminationParams, PowerMean};

/// The search budget of the `master` bot. It counts work instead of time, so results are reproducible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Effort {
    /// Looks ahead only on dangerous boards.
    Fast,
    /// For simulations of many trays.
    #[default]
    Standard,
    /// For a hint.
    Deep,
}

#[derive(Clone, Copy)]
pub(super) struct SearchParams {
    /// The number of plans that the network evaluates.
    pub candidate_limit: usize,
    /// The maximum number of candidates that get the exact risk and the look-ahead.
    pub refinement_limit: usize,
    /// For the look-ahead by two pieces.
    pub pairs: EliminationParams,
    /// For the look-ahead by whole trays, which follows.
    pub trays: EliminationParams,
    /// `candidate_limit` for a sampled tray.
    pub sample_candidate_limit: usize,
    /// The number of trays from which an adversarial dealer's choice is estimated.
    pub adversarial_sample_count: usize,
}

const PAIR_PARAMS: EliminationParams = EliminationParams {
    mean: PowerMean { cost_exponent: 0.25, weight_exponent: 0.5, sum_exponent: 4.6 },
    error_margin: 0.073,
    max_sample_weight: 0.45,
    prior_sample_count: 31.0,
    samples_per_round: 8,
    base_sample_count: 28.0,
    max_sample_count: 96.0,
};
const TRAY_PARAMS: EliminationParams = EliminationParams {
    mean: PowerMean { cost_exponent: 0.75, weight_exponent: 1.0, sum_exponent: 1.33 },
    error_margin: 0.036,
    max_sample_weight: 0.95,
    prior_sample_count: 70.0,
    samples_per_round: 4,
    base_sample_count: 8.0,
    max_sample_count: 288.0,
};

impl From<Effort> for SearchParams {
    fn from(effort: Effort) -> Self {
        match effort {
            Effort::Fast => Self {
                candidate_limit: 64,
                refinement_limit: 5,
                pairs: EliminationParams {
                    error_margin: 0.042,
                    base_sample_count: 6.0,
                    max_sample_count: 64.0,
                    ..PAIR_PARAMS
                },
                trays: EliminationParams {
                    error_margin: 0.02,
                    base_sample_count: 0.8,
                    max_sample_count: 96.0,
                    ..TRAY_PARAMS
                },
                sample_candidate_limit: 4,
                adversarial_sample_count: 24,
            },
            Effort::Standard => Self {
                candidate_limit: 112,
                refinement_limit: 7,
                pairs: PAIR_PARAMS,
                trays: TRAY_PARAMS,
                sample_candidate_limit: 6,
                adversarial_sample_count: 96,
            },
            Effort::Deep => Self {
                candidate_limit: 256,
                refinement_limit: 10,
                pairs: EliminationParams {
                    error_margin: 0.11,
                    base_sample_count: 150.0,
                    max_sample_count: 128.0,
                    ..PAIR_PARAMS
                },
                trays: EliminationParams {
                    error_margin: 0.07,
                    base_sample_count: 100.0,
                    max_sample_count: 800.0,
                    ..TRAY_PARAMS
                },
                sample_candidate_limit: 10,
                adversarial_sample_count: 256,
            },
        }
    }
}

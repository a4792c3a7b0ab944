//! The AdamW optimizer, with decay toward the initial weights.

use itertools::izip;

use crate::simd::prelude::*;
use crate::simd::{FloatBatch, dispatch_simd};

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.999;
/// Large, which keeps the updates of rarely active embedding rows small.
const EPSILON: f32 = 0.2;
/// Added to both moments, so that those of inactive rows do not decay into slow subnormal numbers.
const MOMENT_OFFSET: f32 = 1e-18;

/// The settings of one update.
#[derive(Clone, Copy)]
pub(super) struct AdamConfig {
    pub learning_rate: f32,
    pub weight_decay: f32,
    /// The maximum absolute value of a weight.
    pub weight_limit: f32,
}

pub(super) struct Adam {
    /// What a trained network has learned is a better prior than zero.
    initial_weights: Vec<f32>,
    first_moments: Vec<f32>,
    second_moments: Vec<f32>,
}

impl Adam {
    pub(super) fn new(initial_weights: &[f32]) -> Self {
        Self {
            initial_weights: initial_weights.to_vec(),
            first_moments: vec![0.0; initial_weights.len()],
            // A positive initial second moment damps the first updates, which replaces a warm-up.
            second_moments: vec![0.1; initial_weights.len()],
        }
    }

    /// Updates `weights`, and zeroes `gradients`. The length must be a multiple of 16.
    pub(super) fn apply_gradients(&mut self, weights: &mut [f32], gradients: &mut [f32], config: AdamConfig) {
        let AdamConfig { learning_rate, weight_decay, weight_limit } = config;
        let parameters = izip!(
            weights.as_chunks_mut().0,
            gradients.as_chunks_mut().0,
            self.initial_weights.as_chunks().0,
            self.first_moments.as_chunks_mut().0,
            self.second_moments.as_chunks_mut().0
        );
        dispatch_simd!(simd => {
            for (weights, gradients, initial_weights, first_moments, second_moments) in parameters {
                let gradient = FloatBatch::load_array(simd, std::mem::take(gradients));
                let first = FloatBatch::load_array(simd, *first_moments) * BETA_1
                    + gradient * (1.0 - BETA_1)
                    + MOMENT_OFFSET;
                let second = FloatBatch::load_array(simd, *second_moments) * BETA_2
                    + gradient * gradient * (1.0 - BETA_2)
                    + MOMENT_OFFSET;
                let weight = FloatBatch::load_array(simd, *weights);
                let decay = (weight - FloatBatch::load_array(simd, *initial_weights)) * weight_decay;
                let weight = weight - (first / (second.sqrt() + EPSILON) + decay) * learning_rate;
                *weights = weight.min(weight_limit).max(-weight_limit).to_array();
                (*first_moments, *second_moments) = (first.to_array(), second.to_array());
            }
        });
    }
}

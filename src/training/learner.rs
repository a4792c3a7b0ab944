//! Fits the value network to examples by minibatch gradient descent.

use std::collections::VecDeque;

use itertools::{Itertools, izip};

use super::adam::{Adam, AdamConfig};
use super::example::TrainingExample;
use super::float_network::FloatNetwork;
use crate::engine::StableRng;
use crate::evaluation::network::QUANTIZATION_SCALE;
use crate::evaluation::{Objective, ValueNetwork};

const BATCH_SIZE: usize = 8192;
/// The number of batches in the first and in the last iteration. It grows, so that late examples are replayed too.
const BATCH_COUNT_RANGE: [f32; 2] = [1.5, 6.0];
/// Keeps the decay of one update far below the whole weight.
const MAX_WEIGHT_DECAY: f32 = 300.0;
/// The average of the weights covers about this fraction of the updates so far.
const AVERAGING_FRACTION: f32 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct LearnerConfig {
    /// The factor on the learning rates.
    pub learning_rate_scale: f32,
    /// The embedding's weight decay times the number of examples, so that a small set is not overfitted.
    pub prior_strength: f32,
}

impl LearnerConfig {
    /// Returns the settings for the embedding and for the dense layers. The learning rates halve linearly as `progress`
    /// goes from 0 to 1. The average of the weights removes the remaining noise.
    fn list_optimizer_configs(self, example_count: usize, progress: f32) -> [AdamConfig; 2] {
        let scale = self.learning_rate_scale * (1.01 - 0.5 * progress);
        [
            AdamConfig {
                learning_rate: 7e-4 * scale,
                weight_decay: (self.prior_strength / example_count as f32).min(MAX_WEIGHT_DECAY),
                weight_limit: f32::from(i8::MAX) / QUANTIZATION_SCALE,
            },
            AdamConfig { learning_rate: 2.5e-3 * scale, weight_decay: 0.01, weight_limit: f32::MAX },
        ]
    }
}

pub(super) struct Learner {
    config: LearnerConfig,
    objective: Objective,
    float_network: Box<FloatNetwork>,
    /// The quantized copy of `float_network`.
    network: ValueNetwork,
    /// The moving average of `float_network`, which has less noise from the minibatches.
    average_network: Box<FloatNetwork>,
    average_update_count: u32,
    gradients: Box<FloatNetwork>,
    /// For the embedding and for the dense layers.
    optimizers: [Adam; 2],
    rng: StableRng,
}

impl Learner {
    /// Starts from `initial_network`, or from random weights if that is `None`.
    pub(super) fn new(
        objective: Objective,
        initial_network: Option<&ValueNetwork>,
        config: LearnerConfig,
        mut rng: StableRng,
    ) -> Self {
        let mut float_network = FloatNetwork::new(initial_network, &mut rng);
        let mut average_network: Box<FloatNetwork> = bytemuck::zeroed_box();
        average_network.interpolate_parameters(&float_network, 1.0);
        Self {
            config,
            objective,
            optimizers: float_network.parameters_mut().map(|parameters| Adam::new(parameters)),
            network: float_network.quantize_parameters(),
            float_network,
            average_network,
            average_update_count: 0,
            gradients: bytemuck::zeroed_box(),
            rng,
        }
    }

    /// Returns the moving average of the weights.
    pub(super) fn export_network(&self) -> ValueNetwork {
        self.average_network.quantize_parameters()
    }

    /// Takes a step for each of a few random batches of `examples`, and then updates the average. `progress` is in
    /// `0.0..=1.0`.
    pub(super) fn run_iteration(&mut self, examples: &VecDeque<TrainingExample>, progress: f32) {
        let [first_count, last_count] = BATCH_COUNT_RANGE;
        let configs = self.config.list_optimizer_configs(examples.len(), progress);
        for _ in 0..(first_count + progress * (last_count - first_count)) as usize {
            let indices = (0..BATCH_SIZE).map(|_| self.rng.sample_below(examples.len() as u64) as usize);
            let batch = indices.map(|index| examples[index]).collect_vec();
            self.gradients.accumulate_gradients(&self.network, &batch, self.objective);
            for (optimizer, weights, gradients, config) in izip!(
                &mut self.optimizers,
                self.float_network.parameters_mut(),
                self.gradients.parameters_mut(),
                configs
            ) {
                optimizer.apply_gradients(weights, gradients, config);
            }
            self.network = self.float_network.quantize_parameters();
        }
        self.average_update_count += 1;
        let fraction = 1.0 / (1.0 + AVERAGING_FRACTION * self.average_update_count as f32);
        self.average_network.interpolate_parameters(&self.float_network, fraction);
    }
}

//! The value network in full precision, with backpropagation.
//!
//! The forward pass uses the quantized network, so that training sees the rounding that play does.

use bytemuck::{Pod, Zeroable};

use super::example::TrainingExample;
use crate::engine::StableRng;
use crate::evaluation::features::{FEATURE_COUNT, Features};
use crate::evaluation::network::{
    ACCUMULATOR_SIZE, Activations, DenseLayers, HIDDEN_SIZE, OUTPUT_COUNT, QUANTIZATION_SCALE,
};
use crate::evaluation::{Objective, ValueEstimate, ValueNetwork};
use crate::simd::{ByteRow, LANE_COUNT, Simd, add_scaled, compute_dot_product, dispatch_simd, quantize_row};

/// Added to a prediction before its error is scaled, which bounds the gradient near zero.
const ERROR_SCALE_OFFSET: f32 = 5e-5;
/// The control variate of the importance-weighted targets, as a fraction of the prediction.
const BASELINE_FRACTION: f32 = 0.35;

/// The parameters of the network, or their gradients.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FloatNetwork {
    embedding: [[f32; ACCUMULATOR_SIZE]; FEATURE_COUNT],
    dense_layers: DenseLayers,
    /// Rounds the number of parameters up to whole vectors.
    padding: [f32; 16 - OUTPUT_COUNT],
}

impl FloatNetwork {
    /// Copies `quantized`, if it is given. Each unit and output whose weights are then all zero gets random ones.
    pub(super) fn new(quantized: Option<&ValueNetwork>, rng: &mut StableRng) -> Box<Self> {
        let mut network: Box<Self> = bytemuck::zeroed_box();
        let Self { embedding, dense_layers: layers, .. } = &mut *network;
        layers.hidden_bias.fill(0.1);
        if let Some(quantized) = quantized {
            for (row, quantized_row) in embedding.iter_mut().zip(quantized.embedding.iter()) {
                *row = quantized_row.0.map(|byte| (f32::from(byte) - f32::from(ByteRow::OFFSET)) / QUANTIZATION_SCALE);
            }
            *layers = *quantized.dense_layers;
        }
        // Small weights and outputs keep the function of a trained network.
        let (scale, output_bias) = if quantized.is_some() { (0.2, -6.0) } else { (1.0, -4.0) };
        let mut sample_weight = |bound: f32| bound * (2.0 * rng.sample_f32() - 1.0);
        for (unit, weights) in layers.hidden_weights.iter_mut().enumerate() {
            if *weights == [0.0; HIDDEN_SIZE] {
                weights.fill_with(|| sample_weight(0.15 * scale));
                layers.accumulator_bias[unit] = 0.3;
                embedding.iter_mut().for_each(|row| row[unit] = sample_weight(0.0005));
            }
        }
        for (weights, bias) in layers.output_weights.iter_mut().zip(&mut layers.output_bias) {
            if *weights == [0.0; HIDDEN_SIZE] {
                weights.fill_with(|| sample_weight(0.2 * scale));
                *bias = output_bias;
            }
        }
        network
    }

    pub(super) fn quantize_parameters(&self) -> ValueNetwork {
        let mut rows = Vec::with_capacity(FEATURE_COUNT);
        dispatch_simd!(simd => {
            for row in &self.embedding {
                rows.push(quantize_row(simd, row, QUANTIZATION_SCALE));
            }
        });
        ValueNetwork { embedding: rows.into(), dense_layers: Box::new(self.dense_layers) }
    }

    /// Moves each parameter toward that of `target`, by `fraction` of the difference.
    pub(super) fn interpolate_parameters(&mut self, target: &Self, fraction: f32) {
        let target_parameters: &[f32] = bytemuck::cast_slice(std::slice::from_ref(target));
        let parameters: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(self));
        for (parameter, target_parameter) in parameters.iter_mut().zip(target_parameters) {
            *parameter += fraction * (target_parameter - *parameter);
        }
    }

    /// Returns the parameters of the embedding and those of the dense layers.
    pub(super) fn parameters_mut(&mut self) -> [&mut [f32]; 2] {
        let parameters: &mut [f32] = bytemuck::cast_slice_mut(std::slice::from_mut(self));
        parameters.split_at_mut(FEATURE_COUNT * ACCUMULATOR_SIZE).into()
    }

    /// Adds the gradient of the loss of `network` on `examples` to these gradients.
    pub(super) fn accumulate_gradients(
        &mut self,
        network: &ValueNetwork,
        examples: &[TrainingExample],
        objective: Objective,
    ) {
        let mut features = Features::new();
        dispatch_simd!(simd => {
            for chunk in examples.as_chunks::<LANE_COUNT>().0 {
                features.extract_features(simd, &chunk.each_ref().map(|example| example.board));
                for (lane, example) in chunk.iter().enumerate() {
                    let activations = network.run_forward_pass(simd, &features, lane);
                    let output_gradients = compute_output_gradients(activations.estimate, example, objective);
                    let gradient =
                        self.backpropagate_dense(simd, &network.dense_layers, &activations, output_gradients);
                    for index in features.iter_indices(lane) {
                        add_scaled(simd, &mut self.embedding[index], &gradient, 1.0);
                    }
                }
            }
        });
    }

    /// Returns the gradient of the accumulator.
    #[inline(always)]
    fn backpropagate_dense<S: Simd>(
        &mut self,
        simd: S,
        layers: &DenseLayers,
        Activations { rectified, hidden, .. }: &Activations,
        output_gradients: [f32; OUTPUT_COUNT],
    ) -> [f32; ACCUMULATOR_SIZE] {
        let gradients = &mut self.dense_layers;
        let mut hidden_gradient = [0.0; HIDDEN_SIZE];
        for (output_index, gradient) in output_gradients.into_iter().enumerate() {
            gradients.output_bias[output_index] += gradient;
            add_scaled(simd, &mut gradients.output_weights[output_index], hidden, gradient);
            add_scaled(simd, &mut hidden_gradient, &layers.output_weights[output_index], gradient);
        }
        for (gradient, &activation) in hidden_gradient.iter_mut().zip(hidden) {
            *gradient = if activation > 0.0 { *gradient } else { 0.0 };
        }
        add_scaled(simd, &mut gradients.hidden_bias, &hidden_gradient, 1.0);

        let mut accumulator_gradient = [0.0; ACCUMULATOR_SIZE];
        for (unit, &activation) in rectified.iter().enumerate() {
            add_scaled(simd, &mut gradients.hidden_weights[unit], &hidden_gradient, activation * activation);
            accumulator_gradient[unit] =
                2.0 * activation * compute_dot_product(simd, &hidden_gradient, &layers.hidden_weights[unit]);
        }
        add_scaled(simd, &mut gradients.accumulator_bias, &accumulator_gradient, 1.0);
        accumulator_gradient
    }
}

/// Returns the gradient of a Tweedie loss with respect to each log output. Its minimizer is the mean, although the
/// targets span five orders of magnitude.
#[inline(always)]
fn compute_output_gradients(
    prediction: ValueEstimate,
    example: &TrainingExample,
    objective: Objective,
) -> [f32; OUTPUT_COUNT] {
    let break_weight = if objective == Objective::Score { 0.5 } else { 0.0 };
    let scale = compute_error_scale(prediction.total_risk() + break_weight * prediction.total_breaks());
    let retained_fraction = 1.0 - BASELINE_FRACTION * (1.0 - example.mean_weight);
    let target = example.target;
    [
        (prediction.next_tray_risk - target.next_tray_risk) / scale,
        (retained_fraction * prediction.future_risk - target.future_risk) / scale,
        break_weight * (prediction.next_tray_break - target.next_tray_break) / scale,
        break_weight * (retained_fraction * prediction.future_breaks - target.future_breaks) / scale,
    ]
}

/// Returns `3 × (prediction + ERROR_SCALE_OFFSET)^0.75`.
#[inline(always)]
fn compute_error_scale(prediction: f32) -> f32 {
    let square_root = (prediction + ERROR_SCALE_OFFSET).sqrt();
    3.0 * square_root * square_root.sqrt()
}

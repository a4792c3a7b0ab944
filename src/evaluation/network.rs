//! The quantized value network: a sum of embedding rows, one hidden layer, and four outputs.

use std::borrow::Cow;
use std::fmt;

use bytemuck::{Pod, Zeroable};

use super::ValueEstimate;
use super::features::Features;
use crate::engine::Bitboard;
use crate::simd::{
    ByteRow, LANE_COUNT, Simd, compute_dot_product, dispatch_simd, multiply_matrix, rectify_sum, sum_rows,
};

pub(crate) const ACCUMULATOR_SIZE: usize = size_of::<ByteRow>();
pub(crate) const HIDDEN_SIZE: usize = 32;
pub(crate) const OUTPUT_COUNT: usize = 4;
/// The integer that represents 1.0 in the embedding table.
pub(crate) const QUANTIZATION_SCALE: f32 = 2048.0;

/// The parameters after the embedding. The field order is the layout in the weights file.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct DenseLayers {
    pub accumulator_bias: [f32; ACCUMULATOR_SIZE],
    pub hidden_weights: [[f32; HIDDEN_SIZE]; ACCUMULATOR_SIZE],
    pub hidden_bias: [f32; HIDDEN_SIZE],
    pub output_weights: [[f32; HIDDEN_SIZE]; OUTPUT_COUNT],
    pub output_bias: [f32; OUTPUT_COUNT],
}

impl DenseLayers {
    /// Returns all parameters in the order of the weights file.
    pub(crate) fn parameters_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

/// The values of all layers for one board.
pub(crate) struct Activations {
    #[cfg_attr(not(feature = "training"), expect(dead_code, reason = "only backpropagation reads it"))]
    pub rectified: [f32; ACCUMULATOR_SIZE],
    #[cfg_attr(not(feature = "training"), expect(dead_code, reason = "only backpropagation reads it"))]
    pub hidden: [f32; HIDDEN_SIZE],
    pub estimate: ValueEstimate,
}

/// A learned function from a board to a [`ValueEstimate`]. Get one from [`Weights`](super::Weights).
#[derive(Clone)]
pub struct ValueNetwork {
    /// One row for each feature.
    pub(crate) embedding: Cow<'static, [ByteRow]>,
    pub(crate) dense_layers: Box<DenseLayers>,
}

impl ValueNetwork {
    /// Returns the estimate for each of `boards`. Batches of eight boards are the most efficient.
    pub fn evaluate_boards(&self, boards: &[Bitboard]) -> Vec<ValueEstimate> {
        let (mut estimates, mut features) = (Vec::with_capacity(boards.len()), Features::new());
        dispatch_simd!(simd => {
            for chunk in boards.chunks(LANE_COUNT) {
                features.extract_features(simd, chunk);
                for lane in 0..chunk.len() {
                    estimates.push(self.run_forward_pass(simd, &features, lane).estimate);
                }
            }
        });
        estimates
    }

    /// The hidden layer takes the squares of the rectified accumulator, which models products of features.
    #[inline(always)]
    pub(crate) fn run_forward_pass<S: Simd>(&self, simd: S, features: &Features, lane: usize) -> Activations {
        let (embedding, layers) = (&*self.embedding, &*self.dense_layers);
        let rows = features.iter_indices(lane).map(|index| &embedding[index]);
        let rectified = rectify_sum(simd, &sum_rows(simd, rows, QUANTIZATION_SCALE.recip()), &layers.accumulator_bias);
        let mut squares = rectified;
        for square in &mut squares {
            *square *= *square;
        }
        let hidden = rectify_sum(simd, &multiply_matrix(simd, &squares, &layers.hidden_weights), &layers.hidden_bias);
        let mut outputs = layers.output_bias;
        for (output, weights) in outputs.iter_mut().zip(&layers.output_weights) {
            *output += compute_dot_product(simd, &hidden, weights);
        }
        Activations { rectified, hidden, estimate: ValueEstimate::from_log_outputs(outputs) }
    }
}

impl fmt::Debug for ValueNetwork {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("ValueNetwork").finish_non_exhaustive()
    }
}

//! The probability distribution of one dealt piece.

use super::{Shape, StableRng, TRAY_SIZE};

/// The shapes that can be dealt, each with a positive integer weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShapeDistribution {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) weights: Vec<u64>,
}

impl ShapeDistribution {
    /// Samples one shape with a probability proportional to its weight.
    pub fn sample_shape(&self, rng: &mut StableRng) -> Shape {
        self.shapes[rng.sample_weighted_index(&self.weights)]
    }

    /// Samples three independent shapes.
    pub fn sample_tray(&self, rng: &mut StableRng) -> [Shape; TRAY_SIZE] {
        std::array::from_fn(|_| self.sample_shape(rng))
    }

    /// Returns the weight of `shape`, which is 0 if it is never dealt.
    pub fn weight(&self, shape: Shape) -> u64 {
        self.shapes.iter().position(|&dealable| dealable == shape).map_or(0, |index| self.weights[index])
    }

    /// Returns the probability that one sample is `shape`.
    pub fn probability(&self, shape: Shape) -> f64 {
        self.weight(shape) as f64 / self.weights.iter().sum::<u64>() as f64
    }
}

/// Replaces the first shape of a sampled tray with `preview`, if that is given.
pub(crate) fn insert_preview(preview: Option<Shape>, [first, second, third]: [Shape; TRAY_SIZE]) -> [Shape; TRAY_SIZE] {
    [preview.unwrap_or(first), second, third]
}

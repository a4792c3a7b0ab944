//! A random number generator whose output is fixed across platforms and releases.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A seeded generator. It uses only `next_u64` of `rand`, whose sampling helpers may change between releases.
#[derive(Clone, Debug)]
pub struct StableRng(Xoshiro256PlusPlus);

impl StableRng {
    /// Creates the generator for one of the independent streams of `seed`.
    pub fn new(seed: u64, stream_index: u64) -> Self {
        let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(base.wrapping_add(stream_index)))
    }

    /// Returns 64 uniform bits.
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a uniform integer in `0..bound`, or 0 if `bound` is 0.
    pub fn sample_below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.next_u64()) * u128::from(bound)) >> 64) as u64
    }

    /// Returns a uniform number in `0.0..1.0`.
    pub fn sample_f32(&mut self) -> f32 {
        self.sample_below(1 << 24) as f32 / (1 << 24) as f32
    }

    /// Returns a uniformly chosen element of `items`, or `None` if `items` is empty.
    pub fn sample_item<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.sample_below(items.len() as u64) as usize).cloned()
    }

    /// Returns an index with a probability proportional to its weight. The sum of `weights` must be positive.
    pub(crate) fn sample_weighted_index(&mut self, weights: &[u64]) -> usize {
        find_weighted_index(weights, self.sample_below(weights.iter().sum()))
    }
}

/// Returns the first index at which the cumulative sum of `weights` exceeds `quantile`.
pub(crate) fn find_weighted_index(weights: &[u64], quantile: u64) -> usize {
    let mut cumulative_weight = 0;
    let preceding = weights.iter().take_while(|&&weight| {
        cumulative_weight += weight;
        cumulative_weight <= quantile
    });
    preceding.count()
}

//! Samples next trays for look-ahead, for play-outs and for training.

use crate::engine::{Bitboard, Rules, Shape, ShapeDistribution, StableRng, TRAY_SIZE, find_weighted_index};
use crate::search::NextTrayContext;
use crate::simd::{EdgeRunMasks, ShapeLayout};

/// The fractional parts of the golden, silver and bronze ratios, as fractions of 2^32.
const SEQUENCE_INCREMENTS: [u32; TRAY_SIZE] = [0x9e37_79b9, 0x6a09_e667, 0x4d82_b446];

/// A tray, and the ratio of its probability under the rules to its probability under the sampler.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WeightedTray {
    pub shapes: [Shape; TRAY_SIZE],
    /// The index of each shape in [`TraySampler::distribution`].
    pub indices: [usize; TRAY_SIZE],
    pub weight: f32,
}

/// Importance sampling of the three independent draws of a tray.
///
/// Most of a board's future cost comes from rare trays of shapes that have low mobility or cannot clear a line, so
/// those shapes are oversampled.
pub(crate) struct TraySampler {
    pub distribution: ShapeDistribution,
    proposal_weights: Vec<u64>,
    /// The sum of `proposal_weights` divided by that of the distribution's weights.
    total_weight_ratio: f32,
    preview_index: Option<usize>,
}

impl TraySampler {
    pub(crate) fn new(board: Bitboard, next_tray: NextTrayContext, rules: &Rules) -> Self {
        let (distribution, edge_runs) = (next_tray.compute_distribution(rules, board), EdgeRunMasks::new(board));
        let weights = distribution.shapes.iter().zip(&distribution.weights).map(|(&shape, weight)| {
            let origins = shape.find_legal_origins(board);
            let [completing] = edge_runs.find_completing_origins(&ShapeLayout::new(shape), origins);
            weight * u64::from(1000 / (10 + origins.count_cells())) * if completing.is_empty() { 3 } else { 2 }
        });
        let proposal_weights: Vec<u64> = weights.collect();
        Self {
            total_weight_ratio: proposal_weights.iter().sum::<u64>() as f32
                / distribution.weights.iter().sum::<u64>() as f32,
            preview_index: distribution.shapes.iter().position(|&shape| Some(shape) == next_tray.preview),
            distribution,
            proposal_weights,
        }
    }

    /// Iterates endlessly over a low-discrepancy sequence of trays. Each one follows the proposal distribution, and
    /// together they cover the shapes more evenly than independent samples do.
    pub(crate) fn iter_trays(&self, rng: &mut StableRng) -> impl Iterator<Item = WeightedTray> + use<'_> {
        let mut points = SEQUENCE_INCREMENTS.map(|_| rng.next_u64() as u32);
        std::iter::repeat_with(move || {
            points = std::array::from_fn(|slot| points[slot].wrapping_add(SEQUENCE_INCREMENTS[slot]));
            self.select_tray(points)
        })
    }

    pub(crate) fn sample_tray(&self, rng: &mut StableRng) -> WeightedTray {
        self.select_tray(std::array::from_fn(|_| rng.next_u64() as u32))
    }

    /// Maps each of `points`, a fraction of 2^32, to a shape. The previewed shape, if there is one, is in the first
    /// slot.
    fn select_tray(&self, points: [u32; TRAY_SIZE]) -> WeightedTray {
        let total_weight: u64 = self.proposal_weights.iter().sum();
        let mut weight = 1.0;
        let indices = std::array::from_fn(|slot| {
            self.preview_index.filter(|_| slot == 0).unwrap_or_else(|| {
                let quantile = (u128::from(total_weight) * u128::from(points[slot])) >> u32::BITS;
                let index = find_weighted_index(&self.proposal_weights, quantile as u64);
                weight *= self.total_weight_ratio * self.distribution.weights[index] as f32
                    / self.proposal_weights[index] as f32;
                index
            })
        });
        WeightedTray { shapes: indices.map(|index| self.distribution.shapes[index]), indices, weight }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weighted_sequence_reproduces_the_probability_of_a_repeated_shape() {
        let (rules, square) = (Rules::blind(), Shape::from_rectangle(3, 3));
        let sampler = TraySampler::new(Bitboard::from_rectangle(5, 4), NextTrayContext::STEADY_STATE, rules);
        let trays = sampler.iter_trays(&mut StableRng::new(1, 0)).take(20_000);
        let matching_trays = trays.filter(|tray| tray.shapes[0] == square && tray.shapes[2] == square);
        let actual = matching_trays.map(|tray| f64::from(tray.weight)).sum::<f64>() / 20_000.0;
        let expected = sampler.distribution.probability(square).powi(2);
        assert!((actual / expected - 1.0).abs() < 0.05, "{actual} != {expected}");
    }
}

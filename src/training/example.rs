//! The unit of training data.

use crate::engine::Bitboard;
use crate::evaluation::ValueEstimate;

/// The number of trays that are sampled for each board.
pub(super) const SUCCESSOR_COUNT: usize = 12;

/// A board with the values that the network is to predict for it.
#[derive(Clone, Copy, Default)]
pub(super) struct TrainingExample {
    pub board: Bitboard,
    /// The terms for the next tray are exact. The two future terms are importance-weighted means over the successors.
    pub target: ValueEstimate,
    /// The board after the best plan for each sampled tray.
    pub successors: [Bitboard; SUCCESSOR_COUNT],
    /// The share of each successor in a mean. It is 0 for a tray that does not fit, which the exact risk counts.
    pub successor_weights: [f32; SUCCESSOR_COUNT],
    /// The mean importance weight of the sampled trays. Its expectation is 1.
    pub mean_weight: f32,
    /// The part of the future breaks that is due to the next tray.
    pub unforced_break_probability: f32,
}

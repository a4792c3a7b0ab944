//! The parameters of a search.

use crate::engine::{MAX_PIECE_COUNT, Position};

/// A field of [`SearchOptions`] is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchOptionsError {
    /// `plan_count` has this invalid value.
    #[error("`plan_count` must be in 1..={max}, got {0}", max = SearchOptions::MAX_PLAN_COUNT)]
    InvalidPlanCount(usize),
    /// `max_depth` is 0.
    #[error("`max_depth` must be at least 1")]
    ZeroDepth,
}

/// What a search may do and how many plans it returns. The default is one plan under the rules of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchOptions {
    /// The number of plans with distinct final boards to return.
    pub plan_count: usize,
    /// Whether the pieces must be placed in slot order.
    pub is_order_fixed: bool,
    /// Whether pieces may be rotated.
    pub allows_rotation: bool,
    /// The maximum number of pieces to place.
    pub max_depth: usize,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self { plan_count: 1, is_order_fixed: false, allows_rotation: false, max_depth: MAX_PIECE_COUNT }
    }
}

impl SearchOptions {
    /// The upper limit of `plan_count`.
    pub const MAX_PLAN_COUNT: usize = 10_000;

    /// Returns the number of pieces that a complete plan for `position` places.
    pub fn target_depth(self, position: &Position) -> usize {
        position.pieces().len().min(self.max_depth)
    }

    pub(crate) fn validate_ranges(self) -> Result<Self, SearchOptionsError> {
        if !(1..=Self::MAX_PLAN_COUNT).contains(&self.plan_count) {
            Err(SearchOptionsError::InvalidPlanCount(self.plan_count))
        } else if self.max_depth == 0 {
            Err(SearchOptionsError::ZeroDepth)
        } else {
            Ok(self)
        }
    }
}

//! The quantity that the `master` bot optimizes.

use serde::{Deserialize, Serialize};

/// What the `master` bot maximizes. The weights file stores one network per variant, in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Objective {
    /// The number of moves until the game is lost.
    #[default]
    Survive,
    /// The score.
    Score,
}

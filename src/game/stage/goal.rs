//! The condition that wins a stage.

use serde::{Deserialize, Serialize};

/// What the player must achieve. A stage is won by the first move that meets its goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Collect this many gems, by clearing the lines that hold them.
    Gems(u32),
    /// Reach this score.
    Score(u32),
    /// Reach this combo.
    Combo(u32),
    /// Clear this many lines in total.
    Lines(u32),
    /// Place this many pieces.
    Pieces(u32),
    /// Leave no filled cell.
    EmptyBoard,
}

impl Goal {
    /// Returns the value of [`StageState::measure_progress`](super::StageState::measure_progress) that wins.
    pub fn target(self) -> u32 {
        match self {
            Self::Gems(count) | Self::Score(count) | Self::Combo(count) | Self::Lines(count) | Self::Pieces(count) => {
                count
            }
            Self::EmptyBoard => 1,
        }
    }
}

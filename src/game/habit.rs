//! The kinds of mistake by which a player's games are summarized.

use serde::{Deserialize, Serialize};

/// The main fault of a tray's moves. The serialized names are stored in the history and in practice files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Habit {
    /// The pieces did not all fit, although another order or origin would have placed them.
    DeadEnd,
    /// The combo ended, although a clear would have kept it.
    DroppedCombo,
    /// More lines could have been cleared.
    MissedClear,
    /// A shape lost its last legal origin.
    NoRoom,
    /// An empty cell was isolated.
    Hole,
    /// The blocks are scattered, or no line is set up.
    Scatter,
}

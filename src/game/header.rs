//! The identity of a game, and who plays it.

use std::sync::Arc;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::GameConfig;

/// Who makes the moves. A game can change only to a later variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum PlayerKind {
    /// A person without assistance.
    #[default]
    Unassisted,
    /// A person who has used a hint, undo, autoplay, analysis or the risk meter.
    Assisted,
    /// A bot.
    Bot,
}

/// The identity and configuration of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameHeader {
    /// The start time, which is also the game's unique identifier.
    #[serde(rename = "started")]
    pub started_at: Timestamp,
    /// Who makes the moves.
    pub player: PlayerKind,
    /// The configuration.
    #[serde(rename = "setup")]
    pub config: Arc<GameConfig>,
}

impl GameHeader {
    /// Creates a header.
    pub fn new(config: GameConfig, player: PlayerKind, started_at: Timestamp) -> Self {
        Self { started_at, player, config: Arc::new(config) }
    }

    /// Returns whether this is a person's game whose config equals `requested` except for the seed. The seed of a stage
    /// must be equal too.
    pub fn is_resumable_as(&self, requested: &GameConfig) -> bool {
        let seed = if requested.stage.is_some() { requested.seed } else { self.config.seed };
        self.player != PlayerKind::Bot && *self.config == GameConfig { seed, ..requested.clone() }
    }

    pub(super) fn mark_assisted(&mut self) {
        self.player = self.player.max(PlayerKind::Assisted);
    }
}

//! The phases of a turn.
//!
//! ```text
//! Dealing ──▶ Placing ──▶ GameOver     (after AwaitingOpponent in versus)
//!    ▲         │   │         ▲
//!    ├─────────┘   ▼         │
//!    └──────── RevivePrompt ─┘
//! ```

use blockwise::analysis::LossAnalysis;
use blockwise::game::{GameStatus, SoloGame};

#[derive(Clone, Debug, PartialEq)]
pub enum TurnPhase {
    /// An adversarial dealer is computing the tray.
    Dealing,
    /// The player has a legal move.
    Placing,
    /// No piece fits, and a revive is available.
    RevivePrompt,
    /// The player's board has ended, and the opponent's has not.
    AwaitingOpponent,
    /// The analysis is `None` unless the game ended without a legal move.
    GameOver(Option<LossAnalysis>),
}

impl TurnPhase {
    pub fn from_game(game: &SoloGame) -> Self {
        let log = game.player_log();
        if game.status() != GameStatus::InProgress {
            Self::GameOver(LossAnalysis::from_log(log))
        } else if log.is_over() {
            Self::AwaitingOpponent
        } else if log.is_deal_pending() {
            Self::Dealing
        } else if log.state().has_no_legal_move() {
            Self::RevivePrompt
        } else {
            Self::Placing
        }
    }
}

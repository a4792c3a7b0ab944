//! The result of a game, as the history stores it.

use std::collections::BTreeMap;

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::mode::WinCondition;
use super::{CategoryKey, Game, GameStatus, Habit, PlayerKind};

/// The totals of one game. `Key` is `Option<CategoryKey>` only while a history file is migrated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameSummary<Key = CategoryKey> {
    /// The game's identifier.
    #[serde(rename = "started")]
    pub started_at: Timestamp,
    /// The display name of the category.
    #[serde(rename = "category")]
    pub category_name: String,
    /// The key of the records that the game competes for.
    pub category_key: Key,
    /// Who made the moves.
    pub player: PlayerKind,
    /// The player's score.
    pub score: u64,
    /// The number of pieces that the player placed.
    #[serde(rename = "moves")]
    pub move_count: u32,
    /// The number of moves before the first revive.
    #[serde(rename = "first_life")]
    pub move_count_before_revive: u32,
    /// Whether the player won, for a finished game of a mode that has a win condition.
    #[serde(rename = "won", default, skip_serializing_if = "Option::is_none")]
    pub is_won: Option<bool>,
    /// False for a game that was abandoned.
    #[serde(rename = "finished")]
    pub is_finished: bool,
    /// The review's accuracy in `0.0..=100.0`, once the game is reviewed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<f32>,
    /// The review's total regret for each kind of mistake that occurred.
    #[serde(rename = "habits", default, skip_serializing_if = "BTreeMap::is_empty")]
    pub regret_by_habit: BTreeMap<Habit, f32>,
    /// For a continuation of a game that the history already counts: the number of moves that the two share.
    #[serde(rename = "forked_at", default, skip_serializing_if = "Option::is_none")]
    pub fork_move_count: Option<u32>,
    /// The number of a built-in stage or lesson.
    #[serde(rename = "stage", default, skip_serializing_if = "Option::is_none")]
    pub stage_number: Option<u32>,
    /// The date of a daily game's seed, which precedes `started_at` if the game continues an older one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<Date>,
}

impl GameSummary {
    /// Summarizes `game` in its current state.
    pub fn from_game(game: &Game) -> Self {
        let (score, move_count, move_count_before_revive) = match game {
            Game::Solo(game) => {
                let log = game.player_log();
                (log.state().score_state.score, log.state().move_count, log.count_moves_before_revive())
            }
            Game::Shared(game) => {
                let seat = game.state().seats()[0];
                (seat.score, seat.move_count, seat.move_count)
            }
        };
        let (header, status) = (game.header(), game.status());
        let is_finished = status != GameStatus::InProgress;
        let has_winner = is_finished && header.config.mode.definition().win_condition != WinCondition::None;
        Self {
            started_at: header.started_at,
            category_name: header.config.to_category_name(),
            category_key: header.config.to_category_key(),
            player: header.player,
            score,
            move_count,
            move_count_before_revive,
            is_won: has_winner.then_some(status == GameStatus::Won),
            is_finished,
            accuracy: None,
            regret_by_habit: BTreeMap::new(),
            fork_move_count: None,
            stage_number: header.config.mode.stage_number(),
            date: header.config.mode.date(),
        }
    }

    /// Returns whether the game adds to the number of finished games. A continuation or a stage does not.
    pub fn is_counted(&self) -> bool {
        self.is_finished && self.fork_move_count.is_none() && !self.category_key.is_stage()
    }

    /// Returns false for a game that was abandoned before its first move.
    pub fn should_persist(&self) -> bool {
        self.is_finished || self.move_count > 0
    }
}

//! The records from which the progress is derived.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{DailyResult, StageResult, to_utc_date};
use crate::game::mode::{DAILY, TUTORIAL};
use crate::game::{GameConfig, GameSummary, PlayerKind};

/// A result that counts toward the progress.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ProgressEvent {
    /// A stage of the adventure was won.
    Stage(StageResult),
    /// A lesson of the tutorial was won.
    Lesson(StageResult),
    /// The daily game of the record's UTC date was finished.
    Daily(DailyResult),
    /// A rated puzzle was attempted.
    Puzzle {
        /// The notation of its position, which identifies it.
        position: String,
        /// Its rating.
        rating: u32,
        /// Whether the first attempt solved it without a hint.
        #[serde(rename = "solved")]
        is_solved: bool,
    },
    /// One of the player's own mistakes was retried.
    Mistake {
        /// The notation of its position, which identifies it.
        position: String,
        /// Whether the first attempt solved it without a hint.
        #[serde(rename = "solved")]
        is_solved: bool,
    },
}

/// An event with its time. Records are ordered by time.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProgressRecord {
    /// The start of the game, or the time of the attempt.
    pub time: Timestamp,
    /// The event.
    #[serde(flatten)]
    pub event: ProgressEvent,
}

impl ProgressRecord {
    /// Returns the record for the game of `config` and `summary`, if a human player won its stage or finished it as the
    /// daily game.
    pub fn from_game(config: &GameConfig, summary: &GameSummary) -> Option<Self> {
        let Some(stage) = &config.stage else { return Self::from_daily_summary(summary) };
        let result = StageResult {
            stage_number: summary.stage_number?,
            star_count: stage.count_stars(summary.move_count).unwrap_or(0),
            move_count: summary.move_count,
            is_assisted: summary.player == PlayerKind::Assisted,
        };
        let is_lesson = config.mode.definition() == &TUTORIAL;
        let event = if is_lesson { ProgressEvent::Lesson(result) } else { ProgressEvent::Stage(result) };
        let is_eligible = summary.is_won == Some(true) && summary.player != PlayerKind::Bot;
        is_eligible.then_some(Self { time: summary.started_at, event })
    }

    /// Returns the record of a line of the history, if it is a daily game that a human player finished on its date.
    pub fn from_daily_summary(summary: &GameSummary) -> Option<Self> {
        let GameSummary { score, move_count, player, started_at, .. } = *summary;
        let event =
            ProgressEvent::Daily(DailyResult { score, move_count, is_assisted: player == PlayerKind::Assisted });
        let is_eligible = summary.category_key.mode == DAILY.name && summary.is_counted() && player != PlayerKind::Bot;
        let is_played_on_its_date = summary.date.is_none_or(|date| date == to_utc_date(started_at));
        (is_eligible && is_played_on_its_date).then_some(Self { time: started_at, event })
    }
}

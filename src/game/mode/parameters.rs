//! The per-game parameters of a mode.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::engine::quote_truncated;

const MAX_TICK_LIMIT: u32 = 10_000;

/// The strength of the opponent in versus, in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    /// Places the pieces in slot order, and makes a suboptimal move a third of the time.
    Rookie,
    /// The `greedy` bot.
    Greedy,
    /// The `planner` bot.
    Planner,
    /// The `master` bot, maximizing the score.
    Nightmare,
}

/// An invalid mode or parameter.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ModeError {
    /// No registered mode has this name.
    #[error("unknown mode {}", quote_truncated(.0))]
    UnknownMode(String),
    /// The parameters are not of the kind that this mode has.
    #[error("invalid parameters for mode `{0}`")]
    InvalidParameters(&'static str),
    /// [`ModeOptions::difficulty`] is set for this mode, which has no opponent board.
    #[error("mode `{0}` has no opponent level")]
    UnusedDifficulty(&'static str),
    /// [`ModeOptions::bot_count`] is set for this mode, which has no shared board.
    #[error("mode `{0}` has no number of bots")]
    UnusedBotCount(&'static str),
    /// The number of bots is out of range.
    #[error("the number of bots must be in 1..={max}, got {0}", max = ModeParameters::MAX_BOT_COUNT)]
    InvalidBotCount(u8),
    /// The number of ticks is out of range.
    #[error("the number of ticks must be at most {MAX_TICK_LIMIT}, got {0}")]
    InvalidTickLimit(u32),
}

/// The player's choices for a new game. `None` selects the mode's default.
#[derive(Clone, Copy, Debug, Default)]
pub struct ModeOptions {
    /// The current UTC date. Modes without a date ignore it.
    pub today: Date,
    /// The opponent's difficulty.
    pub difficulty: Option<Difficulty>,
    /// The number of bots on the shared board.
    pub bot_count: Option<u8>,
}

/// The values that are fixed for one game of a mode. The variant selects the game mechanics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "invalid mode parameters")]
pub enum ModeParameters {
    /// One player with any seed.
    None,
    /// One player with the seed of this UTC date.
    Date(Date),
    /// An opponent plays the same trays on a separate board.
    Opponent {
        /// The opponent's strength.
        #[serde(rename = "level")]
        difficulty: Difficulty,
        /// The number of trays in the match.
        #[serde(rename = "trays")]
        tray_limit: u32,
    },
    /// Bots play on the player's board at the same time.
    SharedBoard {
        /// The number of bots.
        #[serde(rename = "bots")]
        bot_count: u8,
        /// The number of ticks in the match.
        #[serde(rename = "ticks")]
        tick_limit: u32,
    },
    /// One player plays the stage of the game's configuration.
    Stage {
        /// The one-based number of a built-in stage, or `None` for a user's own.
        #[serde(rename = "stage")]
        number: Option<u32>,
    },
}

impl ModeParameters {
    /// The maximum number of bots on a shared board.
    pub const MAX_BOT_COUNT: u8 = 5;

    pub(super) fn apply_options(
        mut self,
        mode_name: &'static str,
        mut options: ModeOptions,
    ) -> Result<Self, ModeError> {
        match &mut self {
            Self::None | Self::Stage { .. } => {}
            Self::Date(date) => *date = options.today,
            Self::Opponent { difficulty, .. } => *difficulty = options.difficulty.take().unwrap_or(*difficulty),
            Self::SharedBoard { bot_count, .. } => *bot_count = options.bot_count.take().unwrap_or(*bot_count),
        }
        match options {
            ModeOptions { difficulty: Some(_), .. } => Err(ModeError::UnusedDifficulty(mode_name)),
            ModeOptions { bot_count: Some(_), .. } => Err(ModeError::UnusedBotCount(mode_name)),
            _ => Ok(self),
        }
    }

    pub(super) fn validate_ranges(self) -> Result<Self, ModeError> {
        match self {
            Self::SharedBoard { bot_count, .. } if !(1..=Self::MAX_BOT_COUNT).contains(&bot_count) => {
                Err(ModeError::InvalidBotCount(bot_count))
            }
            Self::SharedBoard { tick_limit, .. } if tick_limit > MAX_TICK_LIMIT => {
                Err(ModeError::InvalidTickLimit(tick_limit))
            }
            _ => Ok(self),
        }
    }
}

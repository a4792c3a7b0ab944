//! The values that are fixed before the first move of a game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use super::dealer::add_gems;
use super::mode::ModeParameters;
use super::stage::{Stage, StageError};
use super::{Deal, GameState, Mode, deal_tray};
use crate::engine::{Position, Rules, Shape, TRAY_SIZE};
use crate::search::Observation;

/// A combination of fields of [`GameConfig`] that cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ConfigError {
    /// The starting position has this number of pieces, which exceeds a tray.
    #[error("a game starts with at most {TRAY_SIZE} pieces, got {0}")]
    TooManyPieces(usize),
    /// The starting position has a full line or a combo above the maximum, so its save could not be read.
    #[error("the starting position has a full row or column, or a combo above {}", Position::MAX_COMBO)]
    InvalidStartPosition,
    /// A shared board has a starting position.
    #[error("a shared board starts empty and takes no position")]
    SharedStartPosition,
    /// The rules have revives, and this mode allows none.
    #[error("mode `{0}` has no revives")]
    RevivesNotAllowed(&'static str),
    /// This mode is played in stages, and the config has no stage or also a starting position.
    #[error("mode `{0}` takes a stage and no position")]
    MissingStage(&'static str),
    /// The config has a stage, and this mode is not played in stages.
    #[error("mode `{0}` has no stages")]
    UnusedStage(&'static str),
    /// The stage violates a constraint.
    #[error(transparent)]
    InvalidStage(#[from] StageError),
}

/// The mode, the seed, the rules and the starting position.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameConfig {
    /// The mode.
    pub mode: Mode,
    /// The dealer's seed. It is stored as a string, because many JSON parsers round large integers.
    #[serde_as(as = "DisplayFromStr")]
    pub seed: u64,
    /// The rules.
    pub rules: Rules,
    /// The starting position, if it is not the empty board.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<Position>,
    /// The starting board and the goal, in a mode that is played in stages.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stage: Option<Arc<Stage>>,
}

impl GameConfig {
    /// The exclusive upper bound of randomly chosen seeds, which keeps them at nine digits.
    pub const RANDOM_SEED_LIMIT: u64 = 1_000_000_000;

    /// Creates a config with the mode's default rules. [`Mode::fixed_seed`] takes precedence over `seed`.
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self { mode, seed: mode.fixed_seed().unwrap_or(seed), rules: mode.default_rules(), start: None, stage: None }
    }

    /// Returns the state before the first deal.
    pub fn create_initial_state(&self) -> GameState {
        match &self.stage {
            Some(stage) => stage.create_initial_state(self.rules.revive_count),
            None => GameState::new(&self.start.clone().unwrap_or_default(), self.rules.revive_count),
        }
    }

    /// Returns what the player sees in `state`, including the number of trays that remain.
    pub fn observe_state(&self, state: &GameState) -> Observation {
        state.to_observation().with_tray_limit(self.mode.tray_limit())
    }

    /// Returns the tray that follows `state`: the stage's scripted one, or else that of [`deal_tray`].
    pub fn deal_next_tray(&self, state: &GameState) -> Deal {
        match self.find_scripted_tray(state) {
            Some(shapes) => add_gems(shapes.into(), self.seed, state),
            None => deal_tray(&self.rules, self.seed, state).deal,
        }
    }

    pub(super) fn find_scripted_tray(&self, state: &GameState) -> Option<[Shape; TRAY_SIZE]> {
        Some(self.stage.as_ref()?.scripted_trays.get(state.tray_count as usize)?.0)
    }

    /// Checks the constraints between the fields.
    ///
    /// # Errors
    /// Returns the first violated constraint.
    pub fn validate_config(&self) -> Result<(), ConfigError> {
        let mode_name = self.mode.definition().name;
        match (&self.stage, self.mode.parameters()) {
            (Some(stage), ModeParameters::Stage { .. }) if self.start.is_none() => stage.validate_stage(&self.rules)?,
            (_, ModeParameters::Stage { .. }) => return Err(ConfigError::MissingStage(mode_name)),
            (Some(_), _) => return Err(ConfigError::UnusedStage(mode_name)),
            (None, _) => {}
        }
        match &self.start {
            Some(start) if start.pieces().len() > TRAY_SIZE => Err(ConfigError::TooManyPieces(start.pieces().len())),
            Some(start) if start.board.validate_board().is_err() || start.combo > Position::MAX_COMBO => {
                Err(ConfigError::InvalidStartPosition)
            }
            Some(_) if self.mode.has_shared_board() => Err(ConfigError::SharedStartPosition),
            _ if self.rules.revive_count > 0 && !self.mode.definition().allows_revives => {
                Err(ConfigError::RevivesNotAllowed(mode_name))
            }
            _ => Ok(()),
        }
    }
}

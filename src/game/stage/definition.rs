//! The values that a stage adds to a game's configuration.

use serde::{Deserialize, Serialize};

use super::{Goal, ScriptedTray, StageLayout, StageState};
use crate::engine::{Position, Rules};
use crate::game::GameState;

/// The number of stars for the best result.
pub const MAX_STAR_COUNT: u8 = 3;
const MAX_NAME_LENGTH: usize = 24;
const MAX_TEXT_LENGTH: usize = 240;
const MAX_TARGET: u32 = 1_000_000;
const MAX_MOVE_LIMIT: u32 = 1000;

/// A constraint that a stage violates. The message names the key of the stage file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StageError {
    /// The name is empty, too long, or has a control character.
    #[error("`name` must have 1 to {MAX_NAME_LENGTH} characters and no control character")]
    InvalidName,
    /// The text is too long, or has a control character other than white space.
    #[error("`text` must have at most {MAX_TEXT_LENGTH} characters and no control character")]
    InvalidText,
    /// The goal has this number, which is out of range.
    #[error("the number in `goal` must be in 1..={MAX_TARGET}, got {0}")]
    InvalidTarget(u32),
    /// The goal needs more gems than the board has, and pieces bring none.
    #[error("`goal` needs {required} gems, but `board` has {available} and `gem_percent` is 0")]
    TooFewGems {
        /// The goal's number of gems.
        required: u32,
        /// The board's number of gems.
        available: u32,
    },
    /// The move limit is out of range.
    #[error("`moves` must be in 1..={MAX_MOVE_LIMIT}, got {0}")]
    InvalidMoveLimit(u32),
    /// The par is out of range.
    #[error("`par` must be at least 1, and at most `moves` or {MAX_MOVE_LIMIT}, got {0}")]
    InvalidPar(u32),
    /// The probability of a gem exceeds 100%.
    #[error("`gem_percent` must be at most 100, got {0}")]
    InvalidGemPercent(u8),
    /// The rules have an adversarial dealer, which does not model gems or ice.
    #[error("`rules` of a stage must have a random dealer")]
    AdversarialDealer,
}

/// A starting board with a goal. The seed and the rules are those of the [`GameConfig`](crate::game::GameConfig).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// The display name.
    pub name: String,
    /// The advice that is shown beside the board.
    pub text: String,
    /// The starting board.
    #[serde(rename = "board")]
    pub layout: StageLayout,
    /// The condition that wins.
    pub goal: Goal,
    /// The number of moves within which the goal must be met.
    #[serde(rename = "moves")]
    pub move_limit: Option<u32>,
    /// The number of moves in which the `master` bot wins.
    pub par: Option<u32>,
    /// The probability in percent that a dealt piece holds a gem.
    pub gem_percent: u8,
    /// The first trays. Later ones are random.
    #[serde(rename = "trays")]
    pub scripted_trays: Vec<ScriptedTray>,
}

impl Stage {
    /// Returns the largest number of moves that earns `star_count` stars, or `None` if every win does.
    ///
    /// The spare moves are those between par and the move limit, or twice par if there is no limit. Three stars allow
    /// a quarter of them, and two stars allow half.
    pub fn compute_star_limit(&self, star_count: u8) -> Option<u32> {
        let par = self.par?;
        let spare_move_count = self.move_limit.map_or(par.saturating_mul(2), |limit| limit.saturating_sub(par));
        match star_count {
            ..2 => None,
            2 => Some(par.saturating_add(spare_move_count.div_ceil(2))),
            _ => Some(par.saturating_add(spare_move_count / 4)),
        }
    }

    /// Returns the stars for a win in `move_count` moves, or `None` if the stage has no par.
    pub fn count_stars(&self, move_count: u32) -> Option<u8> {
        self.par?;
        (1..=MAX_STAR_COUNT).rfind(|&count| self.compute_star_limit(count).is_none_or(|limit| move_count <= limit))
    }

    pub(crate) fn create_initial_state(&self, revive_count: u8) -> GameState {
        let StageLayout { board, gems, ice, colors } = self.layout;
        let stage = StageState {
            goal: self.goal,
            remaining_move_count: self.move_limit,
            gems,
            ice,
            tray_gems: Default::default(),
            gem_percent: self.gem_percent,
            is_won: false,
            accumulated_count: 0,
        };
        GameState { board, colors, stage: Some(stage), ..GameState::new(&Position::default(), revive_count) }
    }

    pub(crate) fn validate_stage(&self, rules: &Rules) -> Result<(), StageError> {
        let (required, available) = (self.goal.target(), self.layout.gems.count_cells());
        let is_unprintable = |character: char| character.is_control() && !character.is_ascii_whitespace();
        if !(1..=MAX_NAME_LENGTH).contains(&self.name.chars().count()) || self.name.contains(char::is_control) {
            Err(StageError::InvalidName)
        } else if self.text.chars().count() > MAX_TEXT_LENGTH || self.text.contains(is_unprintable) {
            Err(StageError::InvalidText)
        } else if !(1..=MAX_TARGET).contains(&required) {
            Err(StageError::InvalidTarget(required))
        } else if matches!(self.goal, Goal::Gems(_)) && self.gem_percent == 0 && required > available {
            Err(StageError::TooFewGems { required, available })
        } else if let Some(limit) = self.move_limit.filter(|limit| !(1..=MAX_MOVE_LIMIT).contains(limit)) {
            Err(StageError::InvalidMoveLimit(limit))
        } else if let Some(par) = self.par.filter(|par| !(1..=self.move_limit.unwrap_or(MAX_MOVE_LIMIT)).contains(par))
        {
            Err(StageError::InvalidPar(par))
        } else if self.gem_percent > 100 {
            Err(StageError::InvalidGemPercent(self.gem_percent))
        } else if rules.supply.dealer.is_adversarial() {
            Err(StageError::AdversarialDealer)
        } else {
            Ok(())
        }
    }
}

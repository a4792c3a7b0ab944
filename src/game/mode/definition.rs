//! The constant properties of a mode.

use std::cmp::Ordering;

use super::ModeParameters;

/// Where a mode's trays come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraySource {
    /// The dealer of the rules in play.
    Random,
    /// An adversarial dealer, even if the rules have a random one.
    Adversarial,
}

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WinCondition {
    /// The game continues until it is lost.
    None,
    /// The player ends with a higher score than every opponent.
    HighestScore,
    /// The player meets the [`Goal`](crate::game::stage::Goal) of a stage.
    StageGoal,
}

/// Whether a game has ended, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStatus {
    /// The game continues.
    InProgress,
    /// The player has met the [`WinCondition`].
    Won,
    /// The player has tied for the highest score.
    Drawn,
    /// The game has ended without a win or a draw.
    Lost,
}

impl WinCondition {
    /// Returns the status of a game that has ended.
    pub(crate) fn compute_final_status(self, score: u64, best_opponent_score: Option<u64>) -> GameStatus {
        match (self, Some(score).cmp(&best_opponent_score)) {
            (Self::HighestScore, Ordering::Greater) => GameStatus::Won,
            (Self::HighestScore, Ordering::Equal) => GameStatus::Drawn,
            _ => GameStatus::Lost,
        }
    }
}

/// The description of a mode.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModeDefinition {
    /// The identifier in saved games and on the command line.
    pub name: &'static str,
    /// The display name.
    pub title: &'static str,
    /// A description in a few words.
    pub summary: &'static str,
    /// How the mode differs from classic, in one or two sentences.
    pub description: Option<&'static str>,
    /// The kind of parameters that the mode has, with their defaults.
    pub default_parameters: ModeParameters,
    /// Where the trays come from.
    pub tray_source: TraySource,
    /// How the game is won.
    pub win_condition: WinCondition,
    /// Whether the revives of the rules apply.
    pub allows_revives: bool,
}

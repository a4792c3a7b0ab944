//! A game of any mode.

use itertools::Either;
use jiff::Timestamp;

use super::mode::ModeParameters;
use super::shared::SharedGame;
use super::{ConfigError, GameEvent, GameHeader, GameStatus, IllegalActionError, Side, SoloGame};

/// A header and the events that have followed it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Game {
    /// The player has a board of their own.
    Solo(Box<SoloGame>),
    /// The player shares the board with bots.
    Shared(Box<SharedGame>),
}

impl Game {
    /// Creates a game with no events.
    ///
    /// # Errors
    /// Fails if the header's config is invalid.
    pub fn new(header: GameHeader) -> Result<Self, ConfigError> {
        header.config.validate_config()?;
        Ok(match header.config.mode.parameters() {
            ModeParameters::SharedBoard { bot_count, tick_limit } => {
                SharedGame::new(header, bot_count, tick_limit).into()
            }
            _ => SoloGame::new(header).into(),
        })
    }

    /// Returns the header.
    pub fn header(&self) -> &GameHeader {
        match self {
            Self::Solo(game) => game.header(),
            Self::Shared(game) => game.header(),
        }
    }

    /// Returns whether the game has ended, and how.
    pub fn status(&self) -> GameStatus {
        match self {
            Self::Solo(game) => game.status(),
            Self::Shared(game) => game.status(),
        }
    }

    /// Returns whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.status() != GameStatus::InProgress
    }

    /// Appends `event`.
    ///
    /// # Errors
    /// Fails, and leaves the game unchanged, if `event` is illegal.
    pub fn apply_event(&mut self, event: GameEvent) -> Result<(), IllegalActionError> {
        match self {
            Self::Solo(game) => game.apply_event(event).map(drop),
            Self::Shared(game) => game.apply_event(event).map(drop),
        }
    }

    /// Iterates over events that reproduce the current state from the header.
    pub fn iter_events(&self) -> impl Iterator<Item = GameEvent> {
        match self {
            Self::Solo(game) => Either::Left(game.iter_events()),
            Self::Shared(game) => Either::Right(game.iter_events()),
        }
    }

    /// Returns the number of pieces that `side` has placed. On a shared board it counts all seats.
    pub fn count_moves(&self, side: Side) -> u32 {
        match self {
            Self::Solo(game) => {
                game.opponent_log().filter(|_| side == Side::Opponent).unwrap_or(game.player_log()).state().move_count
            }
            Self::Shared(game) => game.state().seats().iter().map(|seat| seat.move_count).sum(),
        }
    }

    /// Returns the number of replay steps: the player's actions, or the ticks of a shared board.
    pub fn count_steps(&self) -> usize {
        match self {
            Self::Solo(game) => game.player_log().actions().len(),
            Self::Shared(game) => game.state().tick() as usize,
        }
    }

    /// Returns an assisted game with the identifier `started_at` that continues after `step_count` steps.
    #[must_use]
    pub fn fork_at(&self, step_count: usize, started_at: Timestamp) -> Self {
        let step_count = step_count.min(self.count_steps());
        match self {
            Self::Solo(game) => game.fork_at(step_count, started_at).into(),
            Self::Shared(game) => game.fork_at(step_count as u32, started_at).into(),
        }
    }
}

impl From<SoloGame> for Game {
    fn from(game: SoloGame) -> Self {
        Self::Solo(Box::new(game))
    }
}

impl From<SharedGame> for Game {
    fn from(game: SharedGame) -> Self {
        Self::Shared(Box::new(game))
    }
}

//! Whole games: modes, dealing, the state between moves, and the event log.
//!
//! A game is a [`GameHeader`] and a sequence of [`GameEvent`]s. Saving, undo, replay and review all read that log.
//!
//! ```
//! use blockwise::game::{GameConfig, GameState, Mode, deal_tray};
//!
//! let config = GameConfig::new(Mode::default(), 7);
//! let mut state = GameState::new(&Default::default(), config.rules.revive_count);
//! state.apply_deal(deal_tray(&config.rules, config.seed, &state).deal);
//!
//! let placement = state.to_position().iter_legal_moves().next().expect("the board is empty");
//! state.apply_action(placement.into())?;
//! assert_eq!(state.score_state.score, u64::from(placement.shape.count_cells()));
//! # Ok::<(), blockwise::game::IllegalActionError>(())
//! ```

mod action_log;
mod category;
mod color_map;
mod config;
mod cursor;
mod dealer;
mod event;
mod habit;
mod header;
mod log;
pub mod mode;
pub mod shared;
mod solo;
pub mod stage;
mod state;
mod summary;

pub use action_log::ActionLog;
pub use category::CategoryKey;
pub use color_map::ColorMap;
pub use config::{ConfigError, GameConfig};
pub use cursor::{CursorInput, Direction, PieceCursor};
pub use dealer::{DealResult, deal_tray};
pub use event::{EventParseError, GameEvent, SeatMove, Side};
pub use habit::Habit;
pub use header::{GameHeader, PlayerKind};
pub use log::Game;
pub use mode::{Difficulty, GameStatus, Mode};
pub use solo::SoloGame;
pub use state::{Deal, GameState, IllegalActionError, PlayerAction};
pub use summary::GameSummary;

//! The shared board: several seats place pieces on one board, at most one each per tick.

mod board;
mod log;
mod state;

pub use board::{LineClear, OwnershipBoard};
pub use log::SharedGame;
pub use state::{SeatState, SharedState};

use super::mode::ModeParameters;

/// The player and the maximum number of bots.
pub const MAX_SEAT_COUNT: usize = 1 + ModeParameters::MAX_BOT_COUNT as usize;

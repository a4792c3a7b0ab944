//! The rules of the board: bitboards, shapes, positions, scoring, rule sets and their notation.

mod bitboard;
mod cell;
mod cell_set;
mod distribution;
mod grid;
mod notation;
mod placement;
mod position;
mod rng;
mod rules;
mod score;
mod shape;
mod supply;

pub use bitboard::{Bitboard, CellIter, LineSet};
pub use cell::Cell;
pub(crate) use cell_set::CellSet;
pub use distribution::ShapeDistribution;
pub(crate) use distribution::insert_preview;
pub use grid::Grid;
pub(crate) use grid::is_cell_character;
pub(crate) use notation::BOARD_TEXT_LENGTH;
pub use notation::{GridError, NotationError, quote_truncated};
pub use placement::{Move, MoveResult};
pub use position::{MAX_PIECE_COUNT, Piece, Position, TooManyPiecesError, Tray};
pub use rng::StableRng;
pub(crate) use rng::find_weighted_index;
pub use rules::{MAX_SHAPE_COUNT, Rules, RulesError};
pub use score::ScoreState;
pub use shape::Shape;
pub use supply::{DealerKind, DifficultyRamp, Guarantee, SmallPieceBoost, Supply, UnknownSupplyError};

/// The number of rows of the board, and of columns.
pub const BOARD_SIZE: u8 = 8;
/// The number of pieces in a newly dealt tray.
pub const TRAY_SIZE: usize = 3;

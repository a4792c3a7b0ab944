//! The errors of the position reader.

use crate::engine::NotationError;
use crate::formats::LineError;
use crate::formats::json_error::format_json_error;

/// The maximum number of lines under one board: 12 grids of 8 rows, and a few lines of settings.
pub(super) const MAX_PIECE_LINE_COUNT: usize = 100;

/// The input does not hold a valid position. Each `usize` is a one-based line number.
#[derive(Debug, thiserror::Error)]
pub enum PositionError {
    /// The board, piece or setting on this line is invalid.
    #[error("line {0}: {1}")]
    Notation(usize, NotationError),
    /// The text that starts on this line has more than one interpretation.
    #[error("line {0}: {1}")]
    Ambiguous(usize, Ambiguity),
    /// The JSON on this line is malformed or does not describe a position.
    #[error("line {0}: invalid JSON position: {message}", message = format_json_error(.1))]
    Json(usize, serde_json::Error),
    /// The JSON that starts on this line exceeds [`MAX_LINE_SIZE`](crate::formats::MAX_LINE_SIZE).
    #[error("line {0}: the JSON position is longer than the limit of 64 KiB")]
    JsonTooLong(usize),
    /// This line exceeds the limit on the number of lines under one board.
    #[error("line {0}: more than {MAX_PIECE_LINE_COUNT} lines of pieces follow the board")]
    TooManyLines(usize),
    /// This line is a ninth row.
    #[error("line {0}: the board has more than 8 rows; put a blank line between two boards")]
    ExtraRow(usize),
    /// This line has pieces or settings, and follows a one-line position that has pieces.
    #[error("line {0}: pieces or settings follow a one-line position; write them on the line of its board")]
    ContinuedLine(usize),
    /// The board that starts on this line has no piece.
    #[error("line {0}: no pieces follow the board")]
    MissingPieces(usize),
    /// [`parse_single_position`](super::parse_single_position) found no position.
    #[error("there is no position")]
    NoPosition,
    /// [`parse_single_position`](super::parse_single_position) found several positions.
    #[error("there is more than one position")]
    MultiplePositions,
    /// A line cannot be read.
    #[error(transparent)]
    Line(#[from] LineError),
}

/// The reason why a text has more than one interpretation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ambiguity {
    /// A space can separate two cells or two pieces.
    #[error("ambiguous pieces: a space can separate cells or pieces; write pieces without spaces, as in xxx xx/xx")]
    Spaces,
    /// Consecutive lines can be separate pieces or the rows of a grid.
    #[error(
        "ambiguous pieces: the lines can be separate pieces or the rows of a grid; join the rows of each piece \
         with /, and put a blank line or a space between pieces"
    )]
    LinesOrGrid,
    /// The rows of a grid have different lengths, or the columns of adjacent grids are not aligned.
    #[error("ambiguous pieces: the rows of the grid are not aligned; write . for each empty cell")]
    UnalignedGrid,
    /// The position is valid with either of the black and white squares as the filled cell.
    #[error("ambiguous cells: either ⬛ or ⬜ can be the filled cell; write x or a colored square for it")]
    SquareColor,
}

//! Parsing and formatting of cells, shapes, boards and one-line positions.

use std::fmt::{self, Debug, Display};
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::grid::{Grid, is_cell_character};
use super::{BOARD_SIZE, Bitboard, Cell, Position, Shape, TooManyPiecesError};

/// The length of the notation of a board.
pub(crate) const BOARD_TEXT_LENGTH: usize = (BOARD_SIZE * (BOARD_SIZE + 1) - 1) as usize;

/// A syntax or range error in the rows of a board or a shape. Row numbers start at 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    /// A row has a character that denotes no cell.
    #[error("row {row_number} has {character:?}; write x for a filled cell and . for an empty one")]
    InvalidCharacter {
        /// The row that has the character.
        row_number: usize,
        /// The first invalid character.
        character: char,
    },
    /// A row has the wrong number of cells.
    #[error("row {row_number} has {actual} cells, expected {expected}")]
    InvalidRowLength {
        /// The row of the wrong length.
        row_number: usize,
        /// Its number of cells.
        actual: usize,
        /// The required number of cells.
        expected: usize,
    },
    /// A board has this number of rows instead of 8.
    #[error("found {0} rows, expected 8")]
    InvalidRowCount(usize),
    /// A board has a full row, which no game can reach.
    #[error("row {0} is already full")]
    FullRow(u8),
    /// A board has a full column, which no game can reach.
    #[error("column {0} is already full")]
    FullColumn(char),
    /// A shape has no filled cell.
    #[error("shape has no filled cell")]
    EmptyShape,
    /// A shape does not fit within 5×5.
    #[error("shape size {height}×{width} exceeds the maximum of 5×5")]
    ShapeTooLarge {
        /// The number of rows.
        height: usize,
        /// The number of columns.
        width: usize,
    },
}

/// An error in the notation of a position or a cell.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotationError {
    /// The board is invalid.
    #[error("board: {0}")]
    InvalidBoard(GridError),
    /// The piece with this one-based number is invalid.
    #[error("piece {0}: {1}")]
    InvalidPiece(usize, GridError),
    /// The position has more than [`MAX_PIECE_COUNT`](super::MAX_PIECE_COUNT) pieces.
    #[error(transparent)]
    TooManyPieces(#[from] TooManyPiecesError),
    /// This text is not the name of a cell.
    #[error("{} is not a cell from a1 to h8", quote_truncated(.0))]
    InvalidCell(String),
    /// This `key=value` word has an unknown key or an invalid value.
    #[error(
        "{} is neither combo=N, with N up to {}, nor kept=yes or kept=no",
        quote_truncated(.0),
        Position::MAX_COMBO
    )]
    InvalidSetting(String),
}

/// Quotes untrusted `text` for an error message: escapes control characters and keeps at most 40 characters.
pub fn quote_truncated(text: &str) -> String {
    const MAX_CHARACTER_COUNT: usize = 40;
    let prefix: String = text.chars().take(MAX_CHARACTER_COUNT).collect();
    format!("{prefix:?}{}", if prefix.len() < text.len() { "…" } else { "" })
}

/// Returns the height and the width of `text`, or the first error in its rows. Without `expected_width`, each row must
/// be as long as the first.
#[cold]
fn measure_rows(text: &str, mut expected_width: Option<usize>) -> Result<(usize, usize), GridError> {
    for (row_number, row) in (1..).zip(text.split('/')) {
        if let Some(character) = row.chars().find(|&character| !u8::try_from(character).is_ok_and(is_cell_character)) {
            return Err(GridError::InvalidCharacter { row_number, character });
        }
        let expected = *expected_width.get_or_insert(row.len());
        if row.len() != expected {
            return Err(GridError::InvalidRowLength { row_number, actual: row.len(), expected });
        }
    }
    Ok((text.split('/').count(), expected_width.unwrap_or_default()))
}

impl FromStr for Cell {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let offset = |byte: u8, first: u8| i32::from(byte.to_ascii_lowercase()) - i32::from(first);
        let cell = match *text.as_bytes() {
            [column, row] => Self::from_coordinates(offset(row, b'1'), offset(column, b'a')),
            _ => None,
        };
        cell.ok_or_else(|| NotationError::InvalidCell(text.into()))
    }
}

impl Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}{}", self.column_letter(), self.row() + 1)
    }
}

impl Bitboard {
    /// Checks that a game can reach this board.
    ///
    /// # Errors
    /// Returns the first full row or column.
    pub fn validate_board(self) -> Result<Self, GridError> {
        let lines = self.find_full_lines();
        match (lines.iter_rows().next(), lines.iter_columns().next()) {
            (Some(row), _) => Err(GridError::FullRow(row + 1)),
            (_, Some(column)) => Err(GridError::FullColumn(Cell::from_index(column.into()).column_letter())),
            _ => Ok(self),
        }
    }
}

impl FromStr for Bitboard {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Grid::parse_rows(text) {
            Some(Grid { cells, height: BOARD_SIZE, width: BOARD_SIZE }) => cells.validate_board(),
            _ => Err(GridError::InvalidRowCount(measure_rows(text, Some(BOARD_SIZE.into()))?.0)),
        }
    }
}

impl From<Bitboard> for Grid {
    fn from(cells: Bitboard) -> Self {
        Self { cells, height: BOARD_SIZE, width: BOARD_SIZE }
    }
}

impl Display for Bitboard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Grid::from(*self).write_rows(|text| formatter.pad(text))
    }
}

impl Serialize for Bitboard {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Grid::from(*self).write_rows(|text| serializer.serialize_str(text))
    }
}

impl Debug for Bitboard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

impl FromStr for Shape {
    type Err = GridError;

    /// Empty rows and columns around the shape are ignored.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let cells = Grid::parse_rows(text).map(|grid| grid.cells);
        match cells.and_then(Self::from_cells) {
            Some(shape) => Ok(shape),
            None if cells == Some(Bitboard::EMPTY) => Err(GridError::EmptyShape),
            None => {
                measure_rows(text, None).and_then(|(height, width)| Err(GridError::ShapeTooLarge { height, width }))
            }
        }
    }
}

impl From<Shape> for Grid {
    fn from(shape: Shape) -> Self {
        Self { cells: shape.mask(), height: shape.height(), width: shape.width() }
    }
}

impl Display for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Grid::from(*self).write_rows(|text| formatter.pad(text))
    }
}

impl Serialize for Shape {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Grid::from(*self).write_rows(|text| serializer.serialize_str(text))
    }
}

impl Debug for Shape {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        Display::fmt(self, formatter)
    }
}

/// Returns `None` if `key` is unknown or `value` is invalid.
fn apply_setting(position: &mut Position, key: &str, value: &str) -> Option<()> {
    match (key.to_ascii_lowercase().as_str(), value.to_ascii_lowercase().as_str()) {
        ("combo", number) => position.combo = number.parse().ok().filter(|&combo| combo <= Position::MAX_COMBO)?,
        ("kept", "yes" | "true" | "1") => position.has_cleared_line = true,
        ("kept", "no" | "false" | "0") => position.has_cleared_line = false,
        _ => return None,
    }
    Some(())
}

impl Position {
    /// Parses `word` as a piece and appends it, or else as a `key=value` setting and applies it.
    #[inline]
    pub(crate) fn parse_word(&mut self, word: &str) -> Result<(), NotationError> {
        // A setting is never a valid piece, and is much rarer.
        self.parse_piece(word).or_else(|error| {
            let (key, value) = word.split_once('=').ok_or(error)?;
            apply_setting(self, key, value).ok_or_else(|| NotationError::InvalidSetting(word.into()))
        })
    }

    /// Parses `notation` as a shape and appends it.
    #[inline]
    pub(crate) fn parse_piece(&mut self, notation: &str) -> Result<(), NotationError> {
        let piece_number = self.pieces().len() + 1;
        Ok(self.push_piece(notation.parse().map_err(|error| NotationError::InvalidPiece(piece_number, error))?)?)
    }
}

impl FromStr for Position {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // The first case spares the bytewise search for the end of a valid board.
        let (board, mut words) = if let Some((board, rest)) = text.split_at_checked(BOARD_TEXT_LENGTH)
            && rest.starts_with(' ')
            && let Ok(board) = board.parse()
        {
            (board, rest.split_ascii_whitespace())
        } else {
            let mut words = text.split_ascii_whitespace();
            (words.next().unwrap_or_default().parse().map_err(NotationError::InvalidBoard)?, words)
        };
        let mut position = Self::from_tray(board, Default::default());
        words.try_for_each(|word| position.parse_word(word))?;
        Ok(position)
    }
}

/// The notation has no empty slots, so parsing the output numbers the pieces consecutively.
impl Display for Position {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}", self.board)?;
        self.iter_shapes().try_for_each(|shape| write!(formatter, " {shape}"))?;
        if self.combo > 0 {
            write!(formatter, " combo={}", self.combo)?;
        }
        if self.has_cleared_line {
            write!(formatter, " kept=yes")?;
        }
        Ok(())
    }
}

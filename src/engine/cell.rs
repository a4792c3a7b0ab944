//! The coordinates of one cell.

use super::BOARD_SIZE;

/// A cell of the board, ordered row by row from `a1` (top left) to `h8`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// `d4`, the top left of the four central cells.
    pub const CENTER: Self = Self(27);

    /// Returns the cell at zero-based `row` and `column`, or `None` if that is outside the board.
    pub fn from_coordinates(row: i32, column: i32) -> Option<Self> {
        let range = 0..i32::from(BOARD_SIZE);
        (range.contains(&row) && range.contains(&column)).then(|| Self((8 * row + column) as u8))
    }

    /// Returns the cell whose bit index is `index` modulo 64.
    #[inline(always)]
    pub const fn from_index(index: u32) -> Self {
        Self((index & 63) as u8)
    }

    /// Returns the bit index in a [`Bitboard`](super::Bitboard), in `0..64`.
    #[inline(always)]
    pub const fn index(self) -> u32 {
        self.0 as u32
    }

    /// Returns the zero-based row, counted from the top.
    pub const fn row(self) -> u8 {
        self.0 / BOARD_SIZE
    }

    /// Returns the zero-based column, counted from the left.
    pub const fn column(self) -> u8 {
        self.0 % BOARD_SIZE
    }

    /// Returns the column's letter in the notation, in `'a'..='h'`.
    pub const fn column_letter(self) -> char {
        (b'a' + self.column()) as char
    }

    /// Returns the row distance plus the column distance to `other`.
    pub fn manhattan_distance(self, other: Self) -> u8 {
        self.row().abs_diff(other.row()) + self.column().abs_diff(other.column())
    }
}

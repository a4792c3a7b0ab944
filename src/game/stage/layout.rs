//! The starting board of a stage, and its notation.

use std::fmt::{self, Display};
use std::str::FromStr;

use itertools::Itertools;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::engine::{BOARD_SIZE, Bitboard, Cell, GridError};
use crate::game::ColorMap;

/// The symbol of a plain block for each color index.
const BLOCK_SYMBOLS: [char; 8] = ['x', 'o', 'c', 'g', 'b', 'v', 'y', 'p'];
const EMPTY_SYMBOL: char = '.';
const GEM_SYMBOL: char = '*';
const ICE_SYMBOL: char = '2';
const FROZEN_GEM_SYMBOL: char = '@';

/// An error in the notation of a [`StageLayout`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    /// The row with this one-based number has a character that denotes no cell.
    #[error("row {0} has {1:?}; write . (empty), x o c g b v y p (blocks), * (gem), 2 (ice) or @ (gem in ice)")]
    InvalidCharacter(usize, char),
    /// The board has the wrong size or a full line.
    #[error(transparent)]
    Grid(#[from] GridError),
}

/// A starting board. Rows are separated by line breaks or `/`, and spaces are ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
#[non_exhaustive]
pub struct StageLayout {
    /// The filled cells.
    pub board: Bitboard,
    /// The filled cells that hold a gem.
    pub gems: Bitboard,
    /// The filled cells that take two clears.
    pub ice: Bitboard,
    /// The display color of each plain block.
    pub colors: ColorMap,
}

impl FromStr for StageLayout {
    type Err = LayoutError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let rows = text.split(['\n', '/']).map(|row| row.split_whitespace().flat_map(str::chars).collect_vec());
        let rows = rows.filter(|row| !row.is_empty()).collect_vec();
        let expected = usize::from(BOARD_SIZE);
        if rows.len() != expected {
            return Err(GridError::InvalidRowCount(rows.len()).into());
        }
        let (mut layout, mut cells) = (Self::default(), Bitboard::FULL.iter_cells());
        for (row_number, row) in (1..).zip(rows) {
            if row.len() != expected {
                return Err(GridError::InvalidRowLength { row_number, actual: row.len(), expected }.into());
            }
            for (symbol, cell) in row.into_iter().zip(&mut cells) {
                layout.set_cell(cell, symbol).ok_or(LayoutError::InvalidCharacter(row_number, symbol))?;
            }
        }
        layout.board.validate_board()?;
        Ok(layout)
    }
}

impl StageLayout {
    /// Returns `None` if `symbol` denotes no cell.
    fn set_cell(&mut self, cell: Cell, symbol: char) -> Option<()> {
        let mask = Bitboard::from(cell);
        match symbol.to_ascii_lowercase() {
            EMPTY_SYMBOL => return Some(()),
            GEM_SYMBOL => self.gems |= mask,
            ICE_SYMBOL => self.ice |= mask,
            FROZEN_GEM_SYMBOL => (self.gems, self.ice) = (self.gems | mask, self.ice | mask),
            symbol => self.colors.paint_cells(mask, BLOCK_SYMBOLS.iter().position(|&known| known == symbol)?),
        }
        self.board |= mask;
        Some(())
    }

    fn get_symbol(&self, cell: Cell) -> char {
        match [self.board, self.gems, self.ice].map(|cells| cells.contains(cell)) {
            [false, ..] => EMPTY_SYMBOL,
            [_, true, true] => FROZEN_GEM_SYMBOL,
            [_, true, false] => GEM_SYMBOL,
            [_, false, true] => ICE_SYMBOL,
            _ => BLOCK_SYMBOLS[self.colors.color_index(cell)],
        }
    }
}

impl Display for StageLayout {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let format_row =
            |row| String::from_iter(Bitboard::from_row(row).iter_cells().map(|cell| self.get_symbol(cell)));
        write!(formatter, "{}", (0..BOARD_SIZE).map(format_row).format("/"))
    }
}

//! The lines of one position, and their conversion to a [`Position`].

use itertools::{Itertools, chain};

use super::glyph::{MONOCHROME_SQUARES, resolve_squares};
use super::pieces::{BoardLayout, PieceText, split_pieces};
use super::text_line::TextLine;
use super::{Ambiguity, PositionError};
use crate::engine::{Bitboard, GridError, NotationError, Position};

pub(super) struct TextPosition {
    /// One line for each row, or one line that starts with the whole board. It is never empty.
    pub board_lines: Vec<TextLine>,
    pub piece_lines: Vec<TextLine>,
}

impl TextPosition {
    pub(super) fn from_first_line(line: TextLine) -> Self {
        Self { board_lines: vec![line], piece_lines: vec![] }
    }

    pub(super) fn has_one_line_board(&self) -> bool {
        self.board_lines[0].cells.contains('/')
    }

    /// Returns whether `line` directly follows the last line of the board.
    pub(super) fn is_under_board(&self, line: &TextLine) -> bool {
        self.board_lines.last().is_some_and(|row| row.line_number + 1 == line.line_number)
    }

    /// Returns whether the lines so far end a position without the need for a following line.
    pub(super) fn is_self_delimiting(&self) -> bool {
        let has_piece = self.piece_lines.iter().any(|line| !line.cells.is_empty());
        match &self.piece_lines[..] {
            [] => self.has_one_line_board(),
            [.., last] if has_piece && !last.settings.is_empty() => true,
            [line] => {
                let can_be_grid_row =
                    !self.is_under_board(line) || line.cells.contains('.') || line.cells.contains("  ");
                line.count_words() > 1
                    && (line.cells.contains('/') || !can_be_grid_row)
                    && !(self.find_cell_gap().is_some() && line.has_only_separate_cells())
            }
            _ => false,
        }
    }

    /// Parses the lines. A monochrome square is the opposite of the only other glyph beside it. Otherwise exactly one
    /// choice of the filled square must be valid.
    pub(super) fn parse_position(&self) -> Result<Position, PositionError> {
        let is_in_board = |glyph: char| self.board_lines.iter().any(|line| line.cells.contains(glyph));
        let is_in_pieces = |glyph: char| self.piece_lines.iter().any(|line| line.cells.contains(glyph));
        let [black, white] = MONOCHROME_SQUARES;
        if !self.iter_lines().any(|line| line.cells.contains(MONOCHROME_SQUARES)) {
            return self.parse_with_filled_square(black);
        } else if is_in_board('.') && !is_in_board('x') && is_in_board(black) != is_in_board(white) {
            return self.parse_with_filled_square(if is_in_board(black) { black } else { white });
        } else if !is_in_board(black)
            && !is_in_board(white)
            && is_in_pieces('x')
            && !is_in_pieces('.')
            && is_in_pieces(black) != is_in_pieces(white)
        {
            return self.parse_with_filled_square(if is_in_pieces(black) { white } else { black });
        }
        match MONOCHROME_SQUARES.map(|square| self.parse_with_filled_square(square)) {
            [Ok(position), Err(error)] | [Err(error), Ok(position)] if is_inversion_error(&error) => Ok(position),
            [Ok(_), _] | [_, Ok(_)] => {
                Err(PositionError::Ambiguous(self.board_lines[0].line_number, Ambiguity::SquareColor))
            }
            [Err(error), other] if is_inversion_error(&error) => other,
            [error, _] => error,
        }
    }

    fn iter_lines(&self) -> impl Iterator<Item = &TextLine> {
        chain(&self.board_lines, &self.piece_lines)
    }

    fn find_cell_gap(&self) -> Option<&str> {
        self.board_lines.iter().flat_map(TextLine::iter_gaps).next().filter(|_| !self.has_one_line_board())
    }

    fn parse_with_filled_square(&self, filled_square: char) -> Result<Position, PositionError> {
        let resolve_line =
            |line: &TextLine| TextLine { cells: resolve_squares(&line.cells, filled_square), ..line.clone() };
        let board_lines = self.board_lines.iter().map(resolve_line).collect_vec();
        let (board, mut pieces) = if self.has_one_line_board() {
            let TextLine { line_number, ref cells, .. } = board_lines[0];
            let mut words = cells.split_whitespace().map(String::from);
            let board = words.next().unwrap_or_default();
            (board, words.map(|notation| PieceText { line_number, notation }).collect())
        } else {
            (board_lines.iter().map(|row| row.cells.split_whitespace().collect::<String>()).join("/"), vec![])
        };
        let mut position = Position::from_tray(self.parse_board(&board)?, Default::default());

        let mut row_distances = board_lines.array_windows().map(|[above, below]| below.line_number - above.line_number);
        let is_double_spaced = board_lines.len() > 1 && row_distances.all(|distance| distance > 1);
        let piece_lines = self.piece_lines.iter().filter(|line| !line.cells.is_empty()).map(resolve_line).collect();
        pieces.extend(split_pieces(piece_lines, &BoardLayout { cell_gap: self.find_cell_gap(), is_double_spaced })?);
        for PieceText { line_number, notation } in pieces {
            position.parse_piece(&notation).map_err(|error| PositionError::Notation(line_number, error))?;
        }
        for line in self.iter_lines() {
            let mut words = line.settings.iter();
            words
                .try_for_each(|word| position.parse_word(word))
                .map_err(|error| PositionError::Notation(line.line_number, error))?;
        }
        Ok(position)
    }

    fn parse_board(&self, notation: &str) -> Result<Bitboard, PositionError> {
        notation.parse().map_err(|error| {
            let row_number = match error {
                GridError::InvalidCharacter { row_number, .. } | GridError::InvalidRowLength { row_number, .. } => {
                    row_number
                }
                GridError::FullRow(row_number) => row_number.into(),
                _ => 1,
            };
            let line = self.board_lines.get(row_number - 1).unwrap_or(&self.board_lines[0]);
            PositionError::Notation(line.line_number, NotationError::InvalidBoard(error))
        })
    }
}

/// Returns whether `error` is one that exchanging filled and empty cells causes.
fn is_inversion_error(error: &PositionError) -> bool {
    matches!(
        error,
        PositionError::Notation(
            _,
            NotationError::InvalidBoard(GridError::FullRow(_) | GridError::FullColumn(_))
                | NotationError::InvalidPiece(_, GridError::EmptyShape)
        )
    )
}

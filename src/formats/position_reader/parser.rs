//! Determines which lines belong to the next position.

use super::PositionError;
use super::error::MAX_PIECE_LINE_COUNT;
use super::json::read_json_position;
use super::text_line::{TextLine, is_json};
use super::text_position::TextPosition;
use crate::engine::{BOARD_SIZE, BOARD_TEXT_LENGTH, Position, is_cell_character};
use crate::formats::line_reader::{BufferedInput, LineReader};

const ROW_LENGTH: usize = BOARD_SIZE as usize;

pub(super) struct PositionParser<'a, I> {
    pub lines: &'a mut LineReader<I>,
    /// See [`PositionReader::reads_ahead`](super::PositionReader::reads_ahead).
    pub reads_ahead: bool,
    /// Whether a board without pieces is an error.
    pub requires_pieces: bool,
}

impl<I: BufferedInput> PositionParser<'_, I> {
    /// Returns `None` at the end of the input.
    #[inline]
    pub(super) fn read_position(&mut self) -> Result<Option<Position>, PositionError> {
        let Some(line) = self.lines.read_line()? else { return Ok(None) };
        let line_number = line.line_number;
        let position = match line.text.parse::<Position>() {
            Ok(position) if !position.pieces().is_empty() => {
                self.reject_continuation()?;
                return Ok(Some(position));
            }
            _ if is_json(line.text) => read_json_position(line.text.into(), line_number, self.lines)?,
            _ => {
                let first_line = TextLine::new(line_number, line.raw_text);
                self.read_text_position(first_line)?
            }
        };
        let is_incomplete = self.requires_pieces && position.pieces().is_empty();
        if is_incomplete { Err(PositionError::MissingPieces(line_number)) } else { Ok(Some(position)) }
    }

    /// Fails if pieces or settings are known to follow a one-line position. Blocks only if `reads_ahead` is set.
    fn reject_continuation(&mut self) -> Result<(), PositionError> {
        if starts_with_board(self.lines.buffered_bytes()) {
            return Ok(());
        } else if self.reads_ahead && self.lines.read_line()?.is_some() {
            self.lines.unread_line();
        }
        let Some(next) = self.lines.peek_buffered_line() else { return Ok(()) };
        // Without one of these characters, the text may be an incomplete row of the next board.
        let is_decidable = self.reads_ahead || next.raw_text.contains(['\n', '/', '=']);
        if is_decidable && TextLine::new(next.line_number, &next.raw_text).is_continuation() {
            return Err(PositionError::ContinuedLine(next.line_number));
        }
        Ok(())
    }

    fn read_text_position(&mut self, first_line: TextLine) -> Result<Position, PositionError> {
        let mut text = TextPosition::from_first_line(first_line);
        if text.has_one_line_board() && text.board_lines[0].count_words() > 1 {
            let position = text.parse_position()?;
            return self.reject_continuation().map(|()| position);
        }
        while !text.has_one_line_board()
            && text.board_lines.len() < ROW_LENGTH
            && text.board_lines.last().is_some_and(|row| row.count_cells() == ROW_LENGTH)
            && let Some(row) = self.read_text_line()?
        {
            text.board_lines.push(row);
        }
        let is_board_complete =
            text.board_lines.len() == ROW_LENGTH && text.board_lines.iter().all(|row| row.count_cells() == ROW_LENGTH);
        if is_board_complete || text.has_one_line_board() {
            self.read_piece_lines(&mut text)?;
        }
        text.parse_position()
    }

    fn read_piece_lines(&mut self, text: &mut TextPosition) -> Result<(), PositionError> {
        while !self.is_end_buffered(text)
            && let Some(line) = self.read_text_line()?
        {
            if starts_next_position(&line, text)? {
                self.lines.unread_line();
                break;
            } else if text.piece_lines.len() == MAX_PIECE_LINE_COUNT {
                return Err(PositionError::TooManyLines(line.line_number));
            }
            text.piece_lines.push(line);
        }
        Ok(())
    }

    /// Returns whether `text` is known to be complete without reading another line.
    fn is_end_buffered(&self, text: &TextPosition) -> bool {
        match self.lines.peek_buffered_line() {
            Some(next) => {
                let line = TextLine::new(next.line_number, &next.raw_text);
                line.starts_position() && (text.has_one_line_board() || !text.piece_lines.is_empty())
            }
            None => !self.reads_ahead && text.is_self_delimiting(),
        }
    }

    fn read_text_line(&mut self) -> Result<Option<TextLine>, PositionError> {
        Ok(self.lines.read_line()?.map(|line| TextLine::new(line.line_number, line.raw_text)))
    }
}

/// Returns whether `line`, which follows `text`, is the first line of another position.
fn starts_next_position(line: &TextLine, text: &TextPosition) -> Result<bool, PositionError> {
    let first_row = &text.board_lines[0];
    if !text.piece_lines.is_empty() {
        return Ok(line.starts_position() || line.is_board_row(first_row));
    }
    // The first line can be a tray of eight cells, such as `xxxx xxxx` or eight single cells.
    let is_spaced_row = line.count_words() == ROW_LENGTH && line.has_same_spacing(first_row);
    let is_row = line.is_board_row(first_row) && (line.count_words() == 1 || is_spaced_row);
    if is_row && text.is_under_board(line) && !text.has_one_line_board() {
        return Err(PositionError::ExtraRow(line.line_number));
    }
    Ok(is_row || line.starts_position() && !line.starts_with_padded_piece())
}

/// Returns whether `bytes` starts with a row of a board in the one-line notation.
fn starts_with_board(bytes: &[u8]) -> bool {
    bytes.split_first_chunk::<ROW_LENGTH>().is_some_and(|(row, rest)| {
        rest.first() == Some(&b'/') && row.iter().fold(true, |is_valid, &byte| is_valid & is_cell_character(byte))
    })
}

/// Returns whether `bytes` starts with a complete one-line position that has a piece. That is a fast sufficient
/// condition for [`PositionParser::read_position`] not to block, unless it reads ahead.
pub(super) fn starts_with_one_line_position(bytes: &[u8]) -> bool {
    let Some((board, [b' ', first_cell, rest @ ..])) = bytes.split_first_chunk::<BOARD_TEXT_LENGTH>() else {
        return false;
    };
    starts_with_board(board) && is_cell_character(*first_cell) && !board.contains(&b'\n') && rest.contains(&b'\n')
}

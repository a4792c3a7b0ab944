//! Reads positions as one line, as rows with pieces under them, or as JSON. docs/SOLVER.md specifies the forms.

mod error;
mod glyph;
mod grid;
mod json;
mod parser;
mod pieces;
mod text_line;
mod text_position;

use std::fmt;
use std::io::Read;

pub use error::{Ambiguity, PositionError};
use parser::{PositionParser, starts_with_one_line_position};

use super::line_reader::{DecodedInput, LineError, LineReader};
use crate::engine::Position;

/// An iterator over the positions of a text. It ends after the first error.
///
/// ```
/// use blockwise::formats::PositionReader;
///
/// let text = format!("{}\n##\n#.\n\n###\n", "........\n".repeat(8));
/// let positions = PositionReader::new(text.as_bytes()).collect::<Result<Vec<_>, _>>()?;
/// assert!(positions[0].to_string().ends_with(" xx/x. xxx"));
/// # Ok::<(), blockwise::formats::PositionError>(())
/// ```
pub struct PositionReader<R> {
    lines: LineReader<DecodedInput<R>>,
    has_failed: bool,
    /// Whether a board without pieces is an error.
    pub requires_pieces: bool,
    /// Whether every position is held until the next one starts or the input ends. Set it for a file. If it is false,
    /// a position that can end at its last line is checked only against the input that has already arrived.
    pub reads_ahead: bool,
}

impl<R: Read> PositionReader<R> {
    /// Creates a reader that accepts a board without pieces, and does not read ahead.
    pub fn new(input: R) -> Self {
        Self { lines: LineReader::new(input), has_failed: false, requires_pieces: false, reads_ahead: false }
    }

    /// Returns whether there is a next item and it can be read without blocking.
    pub fn has_buffered_position(&self) -> bool {
        if self.has_failed {
            return false;
        }
        !self.reads_ahead && starts_with_one_line_position(self.lines.buffered_bytes()) || {
            let Self { reads_ahead, requires_pieces, .. } = *self;
            let mut parser = PositionParser { lines: &mut self.lines.to_non_blocking(), reads_ahead, requires_pieces };
            !matches!(parser.read_position(), Ok(None) | Err(PositionError::Line(LineError::Io(_))))
        }
    }
}

impl<R: Read> Iterator for PositionReader<R> {
    type Item = Result<Position, PositionError>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let Self { reads_ahead, requires_pieces, .. } = *self;
        let result = PositionParser { lines: &mut self.lines, reads_ahead, requires_pieces }.read_position();
        self.has_failed = result.is_err();
        result.transpose()
    }
}

impl<R> fmt::Debug for PositionReader<R> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("PositionReader").finish_non_exhaustive()
    }
}

/// Parses `text` that holds exactly one position.
///
/// # Errors
/// Fails if `text` holds no position, an invalid one, or several.
pub fn parse_single_position(text: &str) -> Result<Position, PositionError> {
    let mut reader = PositionReader { reads_ahead: true, ..PositionReader::new(text.as_bytes()) };
    let position = reader.next().ok_or(PositionError::NoPosition)??;
    reader.next().transpose()?.map_or(Ok(position), |_| Err(PositionError::MultiplePositions))
}

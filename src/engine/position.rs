//! A board with the pieces to place on it.

use arrayvec::ArrayVec;
use serde_with::{DeserializeFromStr, SerializeDisplay};

use super::{Bitboard, Cell, Move, ScoreState, Shape, TRAY_SIZE};

/// The maximum number of pieces in a [`Position`].
pub const MAX_PIECE_COUNT: usize = 12;

/// The three slots of a tray. A slot is `None` once its piece is placed.
pub type Tray = [Option<Shape>; TRAY_SIZE];

/// A position would exceed [`MAX_PIECE_COUNT`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("position has more than {MAX_PIECE_COUNT} pieces")]
pub struct TooManyPiecesError;

/// A shape in a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The zero-based slot, which [`Move::slot`] refers to.
    pub slot: u8,
    /// The shape.
    pub shape: Shape,
}

impl Piece {
    /// Returns the move that places this piece at `origin`.
    pub fn to_move(self, origin: Cell) -> Move {
        Move { slot: self.slot, shape: self.shape, origin }
    }

    /// Iterates over the legal moves of this piece on `board`, in row-major order of their origins.
    pub fn iter_legal_moves(self, board: Bitboard) -> impl Iterator<Item = Move> {
        self.shape.find_legal_origins(board).iter_cells().map(move |origin| self.to_move(origin))
    }
}

/// A board, up to [`MAX_PIECE_COUNT`] pieces, and the combo state.
///
/// The notation is the board's rows joined by `/`, then the pieces, then optional `combo=N` and `kept=yes`.
///
/// ```
/// use blockwise::Position;
///
/// let text = "xxxxxx../......../......../......../......../......../......../........ xx x./xx combo=7";
/// let position: Position = text.parse()?;
/// assert_eq!((position.board.count_cells(), position.pieces().len(), position.combo), (6, 2, 7));
/// assert_eq!(position.to_string(), text);
/// # Ok::<(), blockwise::engine::NotationError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, SerializeDisplay, DeserializeFromStr)]
pub struct Position {
    /// The filled cells.
    pub board: Bitboard,
    /// The current combo.
    pub combo: u32,
    /// See [`ScoreState::has_cleared_line`].
    pub has_cleared_line: bool,
    /// In ascending order of slots, all of which are less than [`MAX_PIECE_COUNT`].
    pieces: ArrayVec<Piece, MAX_PIECE_COUNT>,
}

impl Position {
    /// The largest combo that the notation accepts.
    pub const MAX_COMBO: u32 = 1_000_000;

    /// Creates a position with `shapes` in consecutive slots and no combo.
    ///
    /// # Errors
    /// Fails if there are more than [`MAX_PIECE_COUNT`] shapes.
    pub fn new(board: Bitboard, shapes: impl IntoIterator<Item = Shape>) -> Result<Self, TooManyPiecesError> {
        let mut position = Self { board, ..Self::default() };
        shapes.into_iter().try_for_each(|shape| position.push_piece(shape))?;
        Ok(position)
    }

    /// Creates a position with no combo whose pieces keep their slots in `tray`.
    pub fn from_tray(board: Bitboard, tray: Tray) -> Self {
        let pieces = (0..).zip(tray).filter_map(|(slot, shape)| Some(Piece { slot, shape: shape? }));
        Self { board, pieces: pieces.collect(), ..Self::default() }
    }

    /// Returns this position with the given combo state.
    #[must_use]
    pub fn with_combo(self, combo: u32, has_cleared_line: bool) -> Self {
        Self { combo, has_cleared_line, ..self }
    }

    /// Returns the pieces in slot order.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Iterates over the shapes of the pieces in slot order.
    pub fn iter_shapes(&self) -> impl Iterator<Item = Shape> + Clone {
        self.pieces.iter().map(|piece| piece.shape)
    }

    /// Iterates over the legal moves of all pieces.
    pub fn iter_legal_moves(&self) -> impl Iterator<Item = Move> {
        self.pieces.iter().flat_map(|piece| piece.iter_legal_moves(self.board))
    }

    /// Returns the shape in `slot`, or `None` if that slot is empty.
    pub fn find_shape(&self, slot: u8) -> Option<Shape> {
        self.pieces.iter().find(|piece| piece.slot == slot).map(|piece| piece.shape)
    }

    /// Returns the first three slots.
    pub fn to_tray(&self) -> Tray {
        std::array::from_fn(|slot| self.find_shape(slot as u8))
    }

    /// Returns the combo state with a score of 0.
    pub fn to_score_state(&self) -> ScoreState {
        ScoreState { score: 0, combo: self.combo, has_cleared_line: self.has_cleared_line }
    }

    /// Appends a piece to a position whose slots are consecutive.
    pub(super) fn push_piece(&mut self, shape: Shape) -> Result<(), TooManyPiecesError> {
        let slot = self.pieces.len() as u8;
        self.pieces.try_push(Piece { slot, shape }).map_err(|_| TooManyPiecesError)
    }
}

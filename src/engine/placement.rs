//! One move and its result.

use super::{Bitboard, Cell, LineSet, ScoreState, Shape};

/// The placement of one piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The piece's slot in the tray or the position.
    pub slot: u8,
    /// The shape as placed, which differs from the piece's only if a search may rotate it.
    pub shape: Shape,
    /// The cell under the top left of the shape's bounding box.
    pub origin: Cell,
}

impl Move {
    /// Returns the cells that the piece covers.
    pub fn to_mask(self) -> Bitboard {
        self.shape.mask_at(self.origin)
    }

    /// Returns whether the piece is within the board and covers only empty cells of `board`.
    pub fn is_legal_on(self, board: Bitboard) -> bool {
        self.shape.find_legal_origins(board).contains(self.origin)
    }

    /// Plays the move on `board` and adds its points to `score_state`. The caller checks [`Self::is_legal_on`].
    pub fn apply_to_board(self, board: Bitboard, score_state: &mut ScoreState) -> MoveResult {
        let (board_after, lines) = self.shape.place_and_clear(board, self.origin);
        let points = score_state.score_move(self.shape.count_cells(), lines.count_lines(), board_after.is_empty());
        MoveResult { placement: self, board_before: board, board_after, lines, points, combo: score_state.combo }
    }
}

/// A move with its effect on the board and the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveResult {
    /// The move.
    pub placement: Move,
    /// The board on which the piece was placed.
    pub board_before: Bitboard,
    /// The board after full lines were cleared.
    pub board_after: Bitboard,
    /// The lines that the move cleared.
    pub lines: LineSet,
    /// The points that the move scored.
    pub points: u64,
    /// The combo after the move.
    pub combo: u32,
}

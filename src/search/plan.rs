//! A sequence of moves and the board that it leads to.

use arrayvec::ArrayVec;

use crate::engine::{Bitboard, MAX_PIECE_COUNT, Move, MoveResult, Position, TRAY_SIZE};

/// This move cannot be appended to a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} does not fit at {}, or slot {} is unavailable", .0.shape, .0.origin, .0.slot)]
pub struct IllegalMoveError(pub Move);

/// A sequence of legal moves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The moves in the order of play.
    pub moves: ArrayVec<Move, MAX_PIECE_COUNT>,
    /// The board after the last move.
    pub board: Bitboard,
    /// The number of lines that all moves clear.
    pub line_count: u32,
}

impl Plan {
    /// Creates the plan with no move.
    pub fn from_board(board: Bitboard) -> Self {
        Self { moves: ArrayVec::new(), board, line_count: 0 }
    }

    /// Creates the plan of `moves`, which must be legal in this order.
    pub(crate) fn from_moves(board: Bitboard, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut plan = Self::from_board(board);
        moves.into_iter().for_each(|placement| plan.push_legal_move(placement));
        plan
    }

    /// Appends `placement`.
    ///
    /// # Errors
    /// Fails if `placement` is not legal on [`Self::board`], or its slot is already used or out of range.
    pub fn push_move(&mut self, placement: Move) -> Result<(), IllegalMoveError> {
        let is_slot_available = usize::from(placement.slot) < MAX_PIECE_COUNT
            && !self.moves.is_full()
            && self.moves.iter().all(|earlier| earlier.slot != placement.slot);
        let is_legal = is_slot_available && placement.is_legal_on(self.board);
        is_legal.then(|| self.push_legal_move(placement)).ok_or(IllegalMoveError(placement))
    }

    #[inline(always)]
    pub(crate) fn push_legal_move(&mut self, placement: Move) {
        let (board, lines) = placement.shape.place_and_clear(self.board, placement.origin);
        self.moves.push(placement);
        self.board = board;
        self.line_count = self.line_count.saturating_add(lines.count_lines());
    }

    /// Returns whether the plan places every piece of `position`.
    pub fn is_complete(&self, position: &Position) -> bool {
        self.moves.len() == position.pieces().len()
    }

    /// Plays and scores the moves from `start`. Every three moves count as one tray.
    pub fn iter_move_results(&self, start: &Position) -> impl Iterator<Item = MoveResult> {
        let (mut board, mut score_state) = (start.board, start.to_score_state());
        (1..).zip(&self.moves).map(move |(move_number, placement)| {
            let result = placement.apply_to_board(board, &mut score_state);
            board = result.board_after;
            if move_number % TRAY_SIZE == 0 {
                score_state.finish_tray();
            }
            result
        })
    }
}

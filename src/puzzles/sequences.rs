//! Enumerates every move sequence of a tray.

use std::ops::ControlFlow;

use arrayvec::ArrayVec;

use crate::engine::{Bitboard, Move, Piece, Position, TRAY_SIZE, Tray};

/// Moves from the start of a tray, and the position that they lead to.
#[derive(Clone)]
pub(super) struct Sequence {
    pub moves: ArrayVec<Move, TRAY_SIZE>,
    pub board: Bitboard,
    pub line_count: u32,
    /// Whether the first move clears a line.
    pub starts_with_clear: bool,
    /// Whether the board was empty before one of the moves.
    pub has_intermediate_empty_board: bool,
    tray: Tray,
}

impl Sequence {
    pub(super) fn from_position(position: &Position) -> Self {
        Self {
            moves: ArrayVec::new(),
            board: position.board,
            line_count: 0,
            starts_with_clear: false,
            has_intermediate_empty_board: false,
            tray: position.to_tray(),
        }
    }

    #[inline]
    pub(super) fn is_complete(&self) -> bool {
        self.tray == Tray::default()
    }

    /// Returns `None` if `placement` is illegal.
    pub(super) fn try_append(&self, placement: Move) -> Option<Self> {
        let has_piece = self.tray.get(usize::from(placement.slot)) == Some(&Some(placement.shape));
        (has_piece && placement.is_legal_on(self.board)).then(|| self.append_legal_move(placement))
    }

    #[inline]
    fn append_legal_move(&self, placement: Move) -> Self {
        let (mut next, (board, lines)) = (self.clone(), placement.shape.place_and_clear(self.board, placement.origin));
        next.starts_with_clear |= self.moves.is_empty() && !lines.is_empty();
        next.has_intermediate_empty_board |= self.board.is_empty();
        next.moves.push(placement);
        next.tray[usize::from(placement.slot)] = None;
        (next.board, next.line_count) = (board, self.line_count + lines.count_lines());
        next
    }
}

/// Calls `visit` for each extension of `prefix` after which no move is legal.
pub(super) fn visit_sequences<T>(
    prefix: &Sequence,
    visit: &mut impl FnMut(&Sequence) -> ControlFlow<T>,
) -> ControlFlow<T> {
    let mut has_move = false;
    for (slot, shape) in (0..).zip(prefix.tray) {
        let Some(shape) = shape else { continue };
        for placement in (Piece { slot, shape }).iter_legal_moves(prefix.board) {
            let next = prefix.append_legal_move(placement);
            has_move = true;
            if next.is_complete() { visit(&next)? } else { visit_sequences(&next, visit)? }
        }
    }
    if has_move { ControlFlow::Continue(()) } else { visit(prefix) }
}

/// Calls `visit` for every sequence of `position`.
pub(super) fn visit_all_sequences(position: &Position, mut visit: impl FnMut(&Sequence)) {
    let ControlFlow::Continue(()) = visit_sequences(&Sequence::from_position(position), &mut |sequence| {
        visit(sequence);
        ControlFlow::<std::convert::Infallible>::Continue(())
    });
}

//! The part of a game's state that only a stage has, and the rules of gems and ice.

use super::Goal;
use crate::engine::{Bitboard, Cell, LineSet, Move, MoveResult, Position, ScoreState, TRAY_SIZE, Tray};

/// For each slot: the cell of its shape that holds a gem, with the shape's origin at `a1`.
pub type TrayGems = [Option<Cell>; TRAY_SIZE];

/// The goal, the progress toward it, and the special cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StageState {
    /// The goal.
    pub goal: Goal,
    /// The number of moves that remain, if the stage has a limit.
    pub remaining_move_count: Option<u32>,
    /// The filled cells that hold a gem.
    pub gems: Bitboard,
    /// The filled cells that a clear turns into plain blocks instead of removing them.
    pub ice: Bitboard,
    /// The gems in the pieces of the tray.
    pub tray_gems: TrayGems,
    /// The probability in percent that a dealt piece holds a gem.
    pub gem_percent: u8,
    /// Whether a move has met the goal.
    pub is_won: bool,
    /// The total of the quantity that the goal counts, unless the score state holds it.
    pub(super) accumulated_count: u32,
}

impl StageState {
    /// Returns the current value of the quantity that the goal counts.
    #[inline]
    pub fn measure_progress(&self, score_state: &ScoreState) -> u32 {
        match self.goal {
            Goal::Score(_) => score_state.score.try_into().unwrap_or(u32::MAX),
            Goal::Combo(_) => score_state.combo,
            _ => self.accumulated_count,
        }
    }

    /// Returns whether the stage is won or has no move left.
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.is_won || self.remaining_move_count == Some(0)
    }

    /// Returns the cell that holds a gem if the piece of `placement` is placed, or the empty set.
    #[inline]
    pub fn locate_piece_gem(&self, placement: Move) -> Bitboard {
        let offset = self.tray_gems.get(usize::from(placement.slot)).copied().flatten();
        offset.map_or_default(|offset| Cell::from_index(placement.origin.index() + offset.index()).into())
    }

    /// Like [`Move::apply_to_board`], with gems and ice.
    #[inline]
    pub(crate) fn apply_move(&mut self, placement: Move, board: Bitboard, score_state: &mut ScoreState) -> MoveResult {
        let (board_after, lines) = place_over_ice(placement, board, &mut self.ice);
        let gems = self.gems | self.locate_piece_gem(placement);
        self.gems = gems & board_after;
        let points = score_state.score_move(placement.shape.count_cells(), lines.count_lines(), board_after.is_empty());
        self.accumulated_count = self.accumulated_count.saturating_add(match self.goal {
            Goal::Gems(_) => (gems & !board_after).count_cells(),
            Goal::Lines(_) => lines.count_lines(),
            Goal::Pieces(_) => 1,
            Goal::EmptyBoard => board_after.is_empty().into(),
            Goal::Score(_) | Goal::Combo(_) => 0,
        });
        self.remaining_move_count = self.remaining_move_count.map(|count| count.saturating_sub(1));
        self.is_won = self.measure_progress(score_state) >= self.goal.target();
        MoveResult { placement, board_before: board, board_after, lines, points, combo: score_state.combo }
    }

    /// Returns whether some order of moves places all pieces of `tray` on `board`, given the ice.
    pub(crate) fn is_tray_solvable(&self, board: Bitboard, tray: Tray) -> bool {
        Position::from_tray(board, tray).iter_legal_moves().any(|placement| {
            let (mut stage, mut remaining) = (*self, tray);
            remaining[usize::from(placement.slot)] = None;
            let (board_after, _) = place_over_ice(placement, board, &mut stage.ice);
            remaining == Tray::default() || stage.is_tray_solvable(board_after, remaining)
        })
    }
}

/// Places a piece and clears the full lines, in which each cell of `ice` remains as a plain block.
#[inline]
fn place_over_ice(placement: Move, board: Bitboard, ice: &mut Bitboard) -> (Bitboard, LineSet) {
    let (cleared_board, lines) = placement.shape.place_and_clear(board, placement.origin);
    let board_after = cleared_board | *ice;
    *ice &= cleared_board;
    (board_after, lines)
}

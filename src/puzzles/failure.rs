//! Diagnoses a failed attempt at a puzzle.

use super::puzzle::find_completion;
use super::sequences::Sequence;
use super::{RatedPuzzle, Task, Theme};
use crate::analysis::{HintReason, Puzzle, TrayEvaluation};
use crate::engine::{Bitboard, MoveResult, Piece, Position};

/// The condition that the final position of an attempt violates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FailureCause {
    /// A piece does not fit.
    PieceBlocked {
        /// The piece.
        piece: Piece,
        /// The one-based number of the move since which it does not fit, or `None` if it never did.
        since_move_number: Option<usize>,
    },
    /// No move cleared a line, so a combo of this length ended.
    ComboEnded(u32),
    /// The moves cleared too few lines.
    TooFewLines {
        /// The number of lines cleared.
        cleared_count: u32,
        /// The number of lines that the task requires.
        required_count: u32,
    },
    /// These cells remain on a board that had to be emptied.
    CellsRemain(Bitboard),
    /// The best plan is better than the attempt for this reason.
    WorseThanBest(HintReason),
    /// The attempt leaves a higher risk than the best plan, for no simpler reason.
    HigherRisk,
}

/// The diagnosis of a failed attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The violated condition.
    pub cause: FailureCause,
    /// The one-based number of the first move after which no solution remained, if the search can determine it.
    pub decisive_move_number: Option<usize>,
}

impl RatedPuzzle {
    /// Returns `None` if `moves` solve the puzzle. They must end with the tray placed or no piece fitting.
    pub fn diagnose_failure(&self, moves: &[MoveResult]) -> Option<Failure> {
        let cleared_count = moves.iter().map(|step| step.lines.count_lines()).sum();
        let board = moves.last().map_or(self.position.board, |step| step.board_after);
        let cause = find_blocked_piece(&self.position, moves).or(match self.task {
            Task { theme: Theme::KeepCombo, .. } if cleared_count == 0 => {
                Some(FailureCause::ComboEnded(self.position.combo))
            }
            Task { min_line_count, .. } if cleared_count < min_line_count => {
                Some(FailureCause::TooFewLines { cleared_count, required_count: min_line_count })
            }
            Task { theme: Theme::EmptyBoard, .. } if !board.is_empty() => Some(FailureCause::CellsRemain(board)),
            _ => None,
        })?;
        Some(Failure { cause, decisive_move_number: find_decisive_move(&self.position, self.task, moves) })
    }
}

/// Diagnoses the `moves` of a retry of a past tray. Returns `None` if `evaluation` accepts them.
pub fn diagnose_retry(puzzle: &Puzzle, moves: &[MoveResult], evaluation: &TrayEvaluation) -> Option<Failure> {
    if evaluation.is_acceptable() {
        return None;
    }
    let (position, is_stage) = (&puzzle.position, puzzle.stage_start.is_some());
    let end = puzzle.to_state().apply_moves(&Vec::from_iter(moves.iter().map(|step| step.placement))).0;
    if let Some(cause) = find_blocked_piece(position, moves).filter(|_| end.has_no_legal_move()) {
        // The search does not model the ice of a stage.
        let task = (!is_stage).then_some(Task { theme: Theme::FitAll, min_line_count: 0 });
        return Some(Failure {
            cause,
            decisive_move_number: task.and_then(|task| find_decisive_move(position, task, moves)),
        });
    }
    let cause = evaluation.reasons.first().copied().map_or(FailureCause::HigherRisk, FailureCause::WorseThanBest);
    Some(Failure { cause, decisive_move_number: None })
}

/// Returns the first piece of `position` that `moves` do not place.
fn find_blocked_piece(position: &Position, moves: &[MoveResult]) -> Option<FailureCause> {
    let &piece = position.pieces().iter().find(|piece| moves.iter().all(|step| step.placement.slot != piece.slot))?;
    let last_fitting_index = moves.iter().rposition(|step| piece.shape.has_legal_origin(step.board_before));
    Some(FailureCause::PieceBlocked { piece, since_move_number: last_fitting_index.map(|index| index + 1) })
}

fn find_decisive_move(position: &Position, task: Task, moves: &[MoveResult]) -> Option<usize> {
    let mut sequence = Sequence::from_position(position);
    for (move_number, step) in (1..).zip(moves) {
        sequence = sequence.try_append(step.placement)?;
        if find_completion(&sequence, task).is_none() {
            return Some(move_number);
        }
    }
    None
}

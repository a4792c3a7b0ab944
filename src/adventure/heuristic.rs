//! The value of a position in a stage: the `planner` bot's formula plus a term for the goal, in tenths.

use crate::engine::{Bitboard, CellSet, ScoreState, Shape};
use crate::evaluation::{Heuristic, RoomHeuristic};
use crate::game::stage::{Goal, StageState};

/// Per gem that is collected, and per gem that is freed from ice.
const GEM_WEIGHT: i64 = 220;
/// Per squared number of filled cells in the fuller line through a gem.
const GEM_SETUP_WEIGHT: i64 = 2;
/// Per unit of combo under [`Goal::Combo`].
const COMBO_WEIGHT: i64 = 260;
/// Per unit of combo under [`Goal::Score`], for the points that it will multiply.
const SCORE_COMBO_WEIGHT: i64 = 120;
const POINT_WEIGHT: i64 = 2;
/// Per cell of [`estimate_cover_cost`] under [`Goal::EmptyBoard`].
const COVER_WEIGHT: i64 = 30;
/// A smaller gap is no easier to fill, because fewer shapes fit it.
const MIN_COVER_COST: u32 = 3;
/// Under [`Goal::EmptyBoard`], where it keeps the gaps of a line contiguous.
const PERIMETER_WEIGHT: i64 = 8;
/// Under [`Goal::Pieces`], which requires only survival: the weight of a legal origin for [`LARGE_SQUARE`]. It
/// dominates.
const SQUARE_ROOM_WEIGHT: i64 = 3000;
const LARGE_SQUARE: Shape = Shape::from_rectangle(3, 3);
/// The value of a line by its number of filled cells, for the goals that any clear advances.
const LINE_SETUP_VALUES: [i64; 9] = [0, 0, 0, 2, 7, 15, 26, 34, 0];

/// Returns the value of `board` after moves that have cleared `line_count` lines.
#[inline]
pub(super) fn evaluate_position(board: Bitboard, stage: &StageState, score_state: &ScoreState, line_count: u32) -> i64 {
    let progress = i64::from(stage.measure_progress(score_state).min(stage.goal.target()));
    let evaluate_board = |line_count| RoomHeuristic.evaluate_board(board, line_count);
    match stage.goal {
        Goal::Gems(_) => {
            let iced_gem_count = i64::from((stage.gems & stage.ice).count_cells());
            evaluate_board(line_count)
                + GEM_WEIGHT * (progress - iced_gem_count)
                + evaluate_gem_setup(board, stage.gems)
        }
        Goal::Score(_) => {
            let combo_value = SCORE_COMBO_WEIGHT * i64::from(score_state.combo);
            evaluate_board(0) + POINT_WEIGHT * progress + combo_value + evaluate_line_setup(board)
        }
        Goal::Combo(_) => evaluate_board(0) + COMBO_WEIGHT * progress + evaluate_line_setup(board),
        Goal::Lines(_) => evaluate_board(line_count) + evaluate_line_setup(board),
        Goal::Pieces(_) => evaluate_board(0) + SQUARE_ROOM_WEIGHT * i64::from(LARGE_SQUARE.has_legal_origin(board)),
        Goal::EmptyBoard => {
            let cover_cost = estimate_cover_cost(board).max(MIN_COVER_COST) + 8 * stage.ice.count_cells();
            evaluate_board(0)
                - COVER_WEIGHT * i64::from(cover_cost)
                - PERIMETER_WEIGHT * i64::from(board.compute_perimeter())
        }
    }
}

/// Returns the number of filled cells in each row.
#[inline]
fn count_cells_by_row(board: Bitboard) -> [u8; 8] {
    let pairs = board.0 - (board.0 >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    ((nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f).to_le_bytes()
}

#[inline]
fn evaluate_gem_setup(board: Bitboard, gems: Bitboard) -> i64 {
    let (rows, columns) = (count_cells_by_row(board), count_cells_by_row(board.transpose_cells()));
    let mut value = 0;
    for cell in gems.iter_cells() {
        let filled_count = i64::from(rows[usize::from(cell.row())].max(columns[usize::from(cell.column())]));
        value += GEM_SETUP_WEIGHT * filled_count * filled_count;
    }
    value
}

#[inline]
fn evaluate_line_setup(board: Bitboard) -> i64 {
    let (rows, columns) = (count_cells_by_row(board), count_cells_by_row(board.transpose_cells()));
    let mut value = 0;
    for index in 0..8 {
        value += LINE_SETUP_VALUES[usize::from(rows[index])] + LINE_SETUP_VALUES[usize::from(columns[index])];
    }
    value
}

/// Estimates the number of cells that must be placed to empty `board`: the fuller rows are completed, and then the
/// columns of the remaining cells, or the reverse.
#[inline]
pub(crate) fn estimate_cover_cost(board: Bitboard) -> u32 {
    let mut min_cost = u32::MAX;
    for board in [board, board.transpose_cells()] {
        let (rows, counts) = (board.0.to_le_bytes(), count_cells_by_row(board));
        for min_row_count in [1, 4] {
            let (mut line_count, mut columns) = (0, 0_u8);
            for index in 0..8 {
                let is_completed = counts[index] >= min_row_count;
                line_count += u32::from(is_completed);
                columns |= if is_completed { 0 } else { rows[index] };
            }
            min_cost = min_cost.min(8 * (line_count + columns.count_ones()) - board.count_cells());
        }
    }
    min_cost
}

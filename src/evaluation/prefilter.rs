//! The cheap heuristic that selects the boards for the value network to evaluate.
//!
//! Its weights are from a coordinate search that minimizes the network's cost of the best of six selected boards.

use super::mobility::{find_large_shape_origins, find_square_coverage};
use super::{Heuristic, Objective};
use crate::engine::{Bitboard, CellSet, Shape};

/// Per cell that a 3×3 can cover. The negative mobility weights offset it, so that two gaps that just fit the shape
/// outrank one large gap.
const SQUARE_COVERAGE_WEIGHT: i64 = 10;
const SQUARE_MOBILITY_WEIGHT: i64 = -8;
const RECT_2X3_MOBILITY_WEIGHT: i64 = -8;
/// Per orientation of the 1×5 bar that fits.
const BAR_FIT_WEIGHT: i64 = 66;
const BAR_MOBILITY_WEIGHT: i64 = 4;
const COMPLETABLE_LINE_WEIGHT: i64 = 30;
const PERIMETER_WEIGHT: i64 = -15;
/// Per corner of the boundary between filled and empty cells.
const CORNER_WEIGHT: i64 = -14;
const FILLED_BOARD_CORNER_WEIGHT: i64 = -36;
/// For a plan that keeps the combo. It exceeds any difference in the other terms.
const COMBO_BONUS: i64 = 2000;
/// The last move rarely gains more than these margins. They are inadmissible: admissible bounds would prune almost
/// nothing, and the prefilter tolerates an occasional missed plan.
const QUIET_FUTILITY_MARGIN: i64 = 100;
const LINE_FUTILITY_MARGIN: i64 = 170;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PrefilterHeuristic {
    /// Positive for [`Objective::Score`], which needs nearly full lines to keep the combo.
    target_filled_count: i32,
    /// Per squared deviation from `target_filled_count`, in sixteenths.
    fill_penalty: i32,
    clear_bonus: i64,
}

impl PrefilterHeuristic {
    pub(crate) fn new(objective: Objective, has_cleared_line: bool) -> Self {
        let clear_bonus = if has_cleared_line { 0 } else { COMBO_BONUS };
        match objective {
            Objective::Survive => Self { target_filled_count: 0, fill_penalty: 6, clear_bonus: 0 },
            Objective::Score => Self { target_filled_count: 14, fill_penalty: 18, clear_bonus },
        }
    }

    /// Evaluates `boards` as if each had `added_cell_count` more filled cells.
    #[inline(always)]
    fn evaluate_with_added_cells<C: CellSet>(&self, boards: C, added_cell_count: i64) -> C::Integer {
        let deviation = boards.count_bits() + (added_cell_count - i64::from(self.target_filled_count));
        let board_corners =
            (Bitboard::from_row(0) | Bitboard::from_row(7)) & (Bitboard::from_column(0) | Bitboard::from_column(7));
        evaluate_mobility(boards) - ((deviation * deviation * i64::from(self.fill_penalty)) >> 4)
            + (count_completable_rows(boards) + count_completable_rows(boards.transpose_cells()))
                * COMPLETABLE_LINE_WEIGHT
            - (!boards).compute_semiperimeter() * (-2 * PERIMETER_WEIGHT)
            - count_boundary_corners(boards) * -CORNER_WEIGHT
            - boards.mask_cells(board_corners).count_bits() * -FILLED_BOARD_CORNER_WEIGHT
    }
}

#[inline(always)]
fn evaluate_mobility<C: CellSet>(board: C) -> C::Integer {
    let [square, rect_2x3, horizontal_bar, rect_3x2, vertical_bar] = find_large_shape_origins(board);
    find_square_coverage(square).count_bits() * SQUARE_COVERAGE_WEIGHT
        - square.count_bits() * -SQUARE_MOBILITY_WEIGHT
        - (rect_2x3.count_bits() + rect_3x2.count_bits()) * -RECT_2X3_MOBILITY_WEIGHT
        + (horizontal_bar.count_bits() + vertical_bar.count_bits()) * BAR_MOBILITY_WEIGHT
        + horizontal_bar.weigh_nonempty(BAR_FIT_WEIGHT)
        + vertical_bar.weigh_nonempty(BAR_FIT_WEIGHT)
}

/// Returns the number of rows whose empty cells all lie within three adjacent columns.
#[inline(always)]
fn count_completable_rows<C: CellSet>(board: C) -> C::Integer {
    let empty = !board;
    let distant = empty.shift_left(3);
    let distant = distant | distant.shift_left(1);
    let distant = distant | distant.shift_left(2) | empty.shift_left(7);
    // Adding 127 to the seven low bits of a row carries into bit 7 unless they are all zero.
    let has_distant_pair = (empty & distant).wrapping_add(board.splat_cells(Bitboard::from_rectangle(8, 7)));
    (!has_distant_pair).mask_cells(Bitboard::from_column(7)).count_bits()
}

/// Returns the number of 2×2 squares with an odd number of filled cells.
#[inline(always)]
fn count_boundary_corners<C: CellSet>(board: C) -> C::Integer {
    let transitions = board ^ board.shift_bits_right(1);
    (transitions ^ transitions.shift_up(1)).mask_cells(Bitboard::from_rectangle(7, 7)).count_bits()
}

impl Heuristic for PrefilterHeuristic {
    const RELATIVE_COST: usize = 3;

    #[inline(always)]
    fn evaluate_board(&self, board: Bitboard, line_count: u32) -> i64 {
        self.evaluate_lanes(board, line_count.into())
    }

    #[inline(always)]
    fn evaluate_lanes<C: CellSet>(&self, boards: C, line_counts: C::Integer) -> C::Integer {
        self.evaluate_with_added_cells(boards, 0) + C::limit_integer(line_counts, 1) * self.clear_bonus
    }

    #[inline(always)]
    fn bound_quiet_lanes<C: CellSet>(&self, boards: C, line_counts: C::Integer, last_shape: Shape) -> C::Integer {
        self.evaluate_with_added_cells(boards, last_shape.mask().count_bits())
            + C::limit_integer(line_counts, 1) * self.clear_bonus
            + QUIET_FUTILITY_MARGIN
    }

    #[inline(always)]
    fn bound_clearing_lanes<C: CellSet>(
        &self,
        boards: C,
        _line_counts: C::Integer,
        last_shape: Shape,
        max_new_line_counts: C::Integer,
    ) -> C::Integer {
        self.evaluate_with_added_cells(boards, last_shape.mask().count_bits())
            + max_new_line_counts * LINE_FUTILITY_MARGIN
            + (self.clear_bonus + QUIET_FUTILITY_MARGIN)
    }
}

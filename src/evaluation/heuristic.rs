//! The evaluation function of a search, and its two built-in implementations.

use crate::engine::{Bitboard, CellSet, Shape};

/// Evaluates the final board of a plan. The search maximizes the value.
///
/// The two upper bounds let the search prune origins of the last piece. A bound that is too low can lose the best
/// plan, but the search still finds a plan whenever one exists.
///
/// ```
/// use blockwise::evaluation::Heuristic;
/// use blockwise::engine::Bitboard;
///
/// struct FewestCells;
///
/// impl Heuristic for FewestCells {
///     fn evaluate_board(&self, board: Bitboard, _line_count: u32) -> i64 {
///         -i64::from(board.count_cells())
///     }
/// }
///
/// let position = "xxxxxx../......../......../......../......../......../......../........ xx".parse()?;
/// let result = blockwise::search::search_plans(&position, Default::default(), &FewestCells)?;
/// assert!(result.plans[0].board.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Heuristic {
    /// The fixed-point scale: a value is reported divided by this.
    const SCALE: f64 = 1.0;
    /// The approximate evaluation time relative to [`RoomHeuristic`]. The beam width is divided by this.
    const RELATIVE_COST: usize = 1;

    /// Returns the value of a plan that ends on `board` and clears `line_count` lines in total.
    fn evaluate_board(&self, board: Bitboard, line_count: u32) -> i64;

    /// Returns an upper bound on the value if `last_shape` is placed on `board` and clears no line.
    #[inline(always)]
    fn bound_quiet_move(&self, _board: Bitboard, _line_count: u32, _last_shape: Shape) -> i64 {
        i64::MAX
    }

    /// Returns an upper bound on the value if `last_shape` is placed on `board` and clears at most
    /// `max_new_line_count` lines.
    #[inline(always)]
    fn bound_clearing_move(
        &self,
        _board: Bitboard,
        _line_count: u32,
        _last_shape: Shape,
        _max_new_line_count: u32,
    ) -> i64 {
        i64::MAX
    }

    /// [`Self::evaluate_board`] for each lane. The built-in heuristics replace these three with vector code.
    #[doc(hidden)]
    #[inline(always)]
    fn evaluate_lanes<C: CellSet>(&self, boards: C, line_counts: C::Integer) -> C::Integer {
        boards.map_lanes(
            [line_counts],
            #[inline(always)]
            |board, [line_count]| self.evaluate_board(board, line_count as u32),
        )
    }

    /// [`Self::bound_quiet_move`] for each lane.
    #[doc(hidden)]
    #[inline(always)]
    fn bound_quiet_lanes<C: CellSet>(&self, boards: C, line_counts: C::Integer, last_shape: Shape) -> C::Integer {
        boards
            .map_lanes([line_counts], |board, [line_count]| self.bound_quiet_move(board, line_count as u32, last_shape))
    }

    /// [`Self::bound_clearing_move`] for each lane.
    #[doc(hidden)]
    #[inline(always)]
    fn bound_clearing_lanes<C: CellSet>(
        &self,
        boards: C,
        line_counts: C::Integer,
        last_shape: Shape,
        max_new_line_counts: C::Integer,
    ) -> C::Integer {
        boards.map_lanes([line_counts, max_new_line_counts], |board, [line_count, max_new_line_count]| {
            self.bound_clearing_move(board, line_count as u32, last_shape, max_new_line_count as u32)
        })
    }
}

/// `10 × lines − 3 × holes − 0.3 × filled cells + 2 × room`, in tenths.
///
/// Room is the number of the shapes 3×3, 1×4 and 4×1 that fit.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoomHeuristic;

impl RoomHeuristic {
    const LINE_WEIGHT: i64 = 100;
    const HOLE_PENALTY: i64 = 30;
    const FILLED_CELL_PENALTY: i64 = 3;
    const PROBE_WEIGHT: i64 = 20;
    const PROBE_COUNT: i64 = 3;

    /// Returns `weight` times the number of the probe shapes 3×3, 1×4 and 4×1 that fit on `board`.
    #[inline(always)]
    pub(super) fn weigh_fitting_probes<C: CellSet>(board: C, weight: i64) -> C::Integer {
        let empty = !board;
        let two_wide = empty & empty.shift_left(1);
        let three_wide = two_wide & empty.shift_left(2);
        let two_high = empty & empty.shift_up(1);
        (three_wide & three_wide.shift_up(1) & three_wide.shift_up(2)).weigh_nonempty(weight)
            + (two_wide & two_wide.shift_left(2)).weigh_nonempty(weight)
            + (two_high & two_high.shift_up(2)).weigh_nonempty(weight)
    }
}

impl Heuristic for RoomHeuristic {
    const SCALE: f64 = 10.0;

    #[inline(always)]
    fn evaluate_board(&self, board: Bitboard, line_count: u32) -> i64 {
        self.evaluate_lanes(board, line_count.into())
    }

    #[inline(always)]
    fn evaluate_lanes<C: CellSet>(&self, boards: C, line_counts: C::Integer) -> C::Integer {
        line_counts * Self::LINE_WEIGHT + Self::weigh_fitting_probes(boards, Self::PROBE_WEIGHT)
            - (!boards).find_isolated_cells().count_bits() * Self::HOLE_PENALTY
            - boards.count_bits() * Self::FILLED_CELL_PENALTY
    }

    /// Assumes no holes and all the room. A tighter bound costs more time than it saves.
    #[inline(always)]
    fn bound_quiet_lanes<C: CellSet>(&self, boards: C, line_counts: C::Integer, last_shape: Shape) -> C::Integer {
        line_counts * Self::LINE_WEIGHT - boards.count_bits() * Self::FILLED_CELL_PENALTY
            + (Self::PROBE_COUNT * Self::PROBE_WEIGHT - Self::FILLED_CELL_PENALTY * last_shape.mask().count_bits())
    }

    #[inline(always)]
    fn bound_clearing_lanes<C: CellSet>(
        &self,
        boards: C,
        line_counts: C::Integer,
        last_shape: Shape,
        max_new_line_counts: C::Integer,
    ) -> C::Integer {
        self.bound_quiet_lanes(boards, line_counts, last_shape)
            + max_new_line_counts * (Self::LINE_WEIGHT + 8 * Self::FILLED_CELL_PENALTY)
    }
}

/// `100 × lines + empty cells + 5 × lines with exactly one empty cell`.
#[derive(Clone, Copy, Debug, Default)]
pub struct LinesHeuristic;

impl LinesHeuristic {
    /// Returns the number of rows and columns with exactly one empty cell.
    #[inline(always)]
    pub(super) fn count_nearly_full_lines<C: CellSet>(board: C) -> C::Integer {
        Self::count_nearly_full_columns(board) + Self::count_nearly_full_columns(board.transpose_cells())
    }

    #[inline(always)]
    fn count_nearly_full_columns<C: CellSet>(board: C) -> C::Integer {
        // Each step merges the lower half of the remaining rows into the upper half.
        let (mut at_least_one, mut at_least_two) = (!board, board.splat_cells(Bitboard::EMPTY));
        for distance in [4, 2, 1] {
            at_least_two =
                at_least_two | at_least_two.shift_up(distance) | at_least_one & at_least_one.shift_up(distance);
            at_least_one = at_least_one | at_least_one.shift_up(distance);
        }
        (at_least_one & !at_least_two).mask_cells(Bitboard::from_row(0)).count_bits()
    }
}

impl Heuristic for LinesHeuristic {
    #[inline(always)]
    fn evaluate_board(&self, board: Bitboard, line_count: u32) -> i64 {
        self.evaluate_lanes(board, line_count.into())
    }

    #[inline(always)]
    fn evaluate_lanes<C: CellSet>(&self, boards: C, line_counts: C::Integer) -> C::Integer {
        line_counts * 100 + (!boards).count_bits() + Self::count_nearly_full_lines(boards) * 5
    }
}

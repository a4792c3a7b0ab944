//! Board geometry that is written once for one bitboard and for a vector of bitboards.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shr, Sub};

use super::{BOARD_SIZE, Bitboard};

/// A [`Bitboard`], or a vector with one in each lane. Every operation is branch-free and lane-wise.
///
/// The methods are always inlined, so that they are compiled for the instruction set of their caller.
pub trait CellSet:
    Copy + Not<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// An `i64` for each lane.
    type Integer: Copy
        + Add<Output = Self::Integer>
        + Sub<Output = Self::Integer>
        + Mul<Output = Self::Integer>
        + Add<i64, Output = Self::Integer>
        + Mul<i64, Output = Self::Integer>
        + Shr<u32, Output = Self::Integer>;

    /// Returns `cells` in every lane.
    fn splat_cells(self, cells: Bitboard) -> Self;
    /// `bit_count` must be less than 64.
    fn shift_bits_left(self, bit_count: u32) -> Self;
    /// `bit_count` must be less than 64.
    fn shift_bits_right(self, bit_count: u32) -> Self;
    /// Adds the sets as unsigned integers.
    fn wrapping_add(self, other: Self) -> Self;
    /// Subtracts the sets as unsigned integers.
    fn wrapping_sub(self, other: Self) -> Self;
    /// Reverses the order of the rows.
    fn flip_rows(self) -> Self;
    /// Returns the number of cells.
    fn count_bits(self) -> Self::Integer;
    /// Returns `weight` where the set has a cell, and 0 elsewhere.
    fn weigh_nonempty(self, weight: i64) -> Self::Integer;
    /// Returns the lesser of `value` and `limit`.
    fn limit_integer(value: Self::Integer, limit: i64) -> Self::Integer;
    /// Calls `function` with each lane of `self` and `arguments`.
    fn map_lanes<const N: usize>(
        self,
        arguments: [Self::Integer; N],
        function: impl Fn(Bitboard, [i64; N]) -> i64,
    ) -> Self::Integer;

    /// Returns the cells that are also in `mask`.
    #[inline(always)]
    fn mask_cells(self, mask: Bitboard) -> Self {
        self & self.splat_cells(mask)
    }

    /// Moves each cell up by `distance` rows. Cells that leave the board are dropped, as in the other directions.
    #[inline(always)]
    fn shift_up(self, distance: u8) -> Self {
        let kept = self.mask_cells(if distance < BOARD_SIZE { Bitboard::FULL } else { Bitboard::EMPTY });
        kept.shift_bits_right(8 * u32::from(distance % BOARD_SIZE))
    }

    /// Moves each cell down by `distance` rows.
    #[inline(always)]
    fn shift_down(self, distance: u8) -> Self {
        let kept = self.mask_cells(if distance < BOARD_SIZE { Bitboard::FULL } else { Bitboard::EMPTY });
        kept.shift_bits_left(8 * u32::from(distance % BOARD_SIZE))
    }

    /// Moves each cell left by `distance` columns.
    #[inline(always)]
    fn shift_left(self, distance: u8) -> Self {
        let mask = Bitboard::from_rectangle(BOARD_SIZE, BOARD_SIZE.saturating_sub(distance));
        self.shift_bits_right((distance % BOARD_SIZE).into()).mask_cells(mask)
    }

    /// Moves each cell right by `distance` columns.
    #[inline(always)]
    fn shift_right(self, distance: u8) -> Self {
        let mask = Bitboard::from_rectangle(BOARD_SIZE, BOARD_SIZE.saturating_sub(distance));
        self.mask_cells(mask).shift_bits_left((distance % BOARD_SIZE).into())
    }

    /// Returns the leftmost cell of each full row, and the top cell of each full column.
    #[inline(always)]
    fn find_full_line_starts(self) -> [Self; 2] {
        let rows = self & self.shift_bits_right(4);
        let rows = rows & rows.shift_bits_right(2);
        let columns = self & self.shift_up(4);
        let columns = columns & columns.shift_up(2);
        [(rows & rows.shift_bits_right(1)).mask_cells(Bitboard::from_column(0)), columns & columns.shift_up(1)]
    }

    /// Returns all cells of the lines that start at `rows` and `columns`.
    #[inline(always)]
    fn expand_line_starts([rows, columns]: [Self; 2]) -> Self {
        let columns = columns | columns.shift_down(1);
        let columns = columns | columns.shift_down(2);
        rows.shift_down(1).wrapping_sub(rows) | columns | columns.shift_down(4)
    }

    /// Removes all full rows and columns. Returns the result and the number of lines.
    #[inline(always)]
    fn clear_and_count_lines(self) -> (Self, Self::Integer) {
        let [rows, columns] = self.find_full_line_starts();
        // The shifts move the column bits between the row bits, so that one population count suffices.
        let column_bits = (columns.shift_bits_left(1) | columns.shift_bits_left(5)).mask_cells(Bitboard(0x1e | 0x1e00));
        (self & !Self::expand_line_starts([rows, columns]), (rows | column_bits).count_bits())
    }

    /// Returns the cells that share a side with a cell of the set.
    #[inline(always)]
    fn find_neighbors(self) -> Self {
        self.shift_up(1) | self.shift_down(1) | self.shift_left(1) | self.shift_right(1)
    }

    /// Returns the cells of the set that have no neighbor in the set.
    #[inline(always)]
    fn find_isolated_cells(self) -> Self {
        self & !self.find_neighbors()
    }

    /// Returns half the length of the set's boundary, including sides on the edge of the board.
    #[inline(always)]
    fn compute_semiperimeter(self) -> Self::Integer {
        (self & !self.shift_left(1)).count_bits() + (self & !self.shift_up(1)).count_bits()
    }

    /// Reflects the set in the diagonal from `a1` to `h8`, by three delta swaps.
    #[inline(always)]
    fn transpose_cells(mut self) -> Self {
        for (mask, delta) in [(0x0f0f_0f0f_0000_0000, 28), (0x3333_0000_3333_0000, 14), (0x5500_5500_5500_5500, 7)] {
            let difference = (self ^ self.shift_bits_left(delta)).mask_cells(Bitboard(mask));
            self = self ^ difference ^ difference.shift_bits_right(delta);
        }
        self
    }
}

impl CellSet for Bitboard {
    type Integer = i64;

    #[inline(always)]
    fn splat_cells(self, cells: Bitboard) -> Self {
        cells
    }

    #[inline(always)]
    fn shift_bits_left(self, bit_count: u32) -> Self {
        Self(self.0 << bit_count)
    }

    #[inline(always)]
    fn shift_bits_right(self, bit_count: u32) -> Self {
        Self(self.0 >> bit_count)
    }

    #[inline(always)]
    fn wrapping_add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }

    #[inline(always)]
    fn wrapping_sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }

    #[inline(always)]
    fn flip_rows(self) -> Self {
        Self(self.0.swap_bytes())
    }

    #[inline(always)]
    fn count_bits(self) -> i64 {
        self.count_cells().into()
    }

    #[inline(always)]
    fn weigh_nonempty(self, weight: i64) -> i64 {
        if self.is_empty() { 0 } else { weight }
    }

    #[inline(always)]
    fn limit_integer(value: i64, limit: i64) -> i64 {
        value.min(limit)
    }

    #[inline(always)]
    fn map_lanes<const N: usize>(self, arguments: [i64; N], function: impl Fn(Bitboard, [i64; N]) -> i64) -> i64 {
        function(self, arguments)
    }
}

//! A set of cells as one `u64`.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not};

use serde_with::DeserializeFromStr;

use super::{BOARD_SIZE, Cell, CellSet};

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const TOP_ROW: u64 = 0xff;

/// A set of cells: the occupancy of a board, the mask of a placed piece, or a set of origins.
///
/// ```text
///     a  b  c  d  e  f  g  h
/// 1   0  1  2  3  4  5  6  7     bit indices
/// 2   8  9 10 11 12 13 14 15
/// …
/// 8  56 57 58 59 60 61 62 63
/// ```
///
/// ```
/// use blockwise::engine::Bitboard;
///
/// let cross = Bitboard::from_row(0) | Bitboard::from_column(0);
/// let (board, lines) = cross.clear_lines();
/// assert_eq!((board, lines.count_lines()), (Bitboard::EMPTY, 2));
/// ```
#[derive(
    Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, DeserializeFromStr, bytemuck::Pod, bytemuck::Zeroable,
)]
#[repr(transparent)]
pub struct Bitboard(pub u64);

/// A set of rows and columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LineSet {
    /// The leftmost cell of each row in the set.
    rows: u64,
    /// The top cell of each column in the set.
    columns: u64,
}

impl LineSet {
    /// Returns the number of rows plus the number of columns.
    #[inline(always)]
    pub fn count_lines(self) -> u32 {
        // The product sums the rows in its top byte. Without a population count instruction, that is much faster.
        (self.rows.wrapping_mul(Bitboard::from_column(0).0) >> 56) as u32 + (self.columns as u8).count_ones()
    }

    /// Returns whether the set has no line.
    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.rows | self.columns == 0
    }

    /// Returns the cells of all lines in the set.
    #[inline(always)]
    pub fn to_mask(self) -> Bitboard {
        Bitboard::expand_line_starts([Bitboard(self.rows), Bitboard(self.columns)])
    }

    /// Iterates over the row indices in ascending order.
    pub fn iter_rows(self) -> impl Iterator<Item = u8> {
        Bitboard(self.rows).iter_cells().map(Cell::row)
    }

    /// Iterates over the column indices in ascending order.
    pub fn iter_columns(self) -> impl Iterator<Item = u8> {
        Bitboard(self.columns).iter_cells().map(Cell::column)
    }

    pub(crate) fn iter_line_masks(self) -> impl Iterator<Item = Bitboard> {
        self.iter_rows().map(Bitboard::from_row).chain(self.iter_columns().map(Bitboard::from_column))
    }
}

impl Bitboard {
    /// The empty set.
    pub const EMPTY: Self = Self(0);
    /// All 64 cells.
    pub const FULL: Self = Self(u64::MAX);

    /// Returns the cells of row `index`, or the empty set if `index` is 8 or more.
    #[inline(always)]
    pub const fn from_row(index: u8) -> Self {
        Self(TOP_ROW.unbounded_shl(8 * index as u32))
    }

    /// Returns the cells of column `index`, or the empty set if `index` is 8 or more.
    #[inline(always)]
    pub const fn from_column(index: u8) -> Self {
        Self(if index < BOARD_SIZE { LEFT_COLUMN << index } else { 0 })
    }

    /// Iterates over the masks of all rows and columns.
    pub(crate) fn iter_lines() -> impl Iterator<Item = Self> {
        (0..BOARD_SIZE).flat_map(|index| [Self::from_row(index), Self::from_column(index)])
    }

    /// Returns the top left `height` × `width` cells, clipped to the board.
    #[inline(always)]
    pub const fn from_rectangle(height: u8, width: u8) -> Self {
        let column = LEFT_COLUMN.unbounded_shr(8 * BOARD_SIZE.saturating_sub(height) as u32);
        Self(column * (TOP_ROW >> BOARD_SIZE.saturating_sub(width)))
    }

    /// Returns whether the set has no cell.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Returns the number of cells in the set.
    #[inline(always)]
    pub const fn count_cells(self) -> u32 {
        self.0.count_ones()
    }

    /// Returns whether `cell` is in the set.
    #[inline(always)]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    /// Returns whether a cell is in both sets.
    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Iterates over the cells in row-major order.
    #[inline(always)]
    pub fn iter_cells(self) -> CellIter {
        CellIter(self.0)
    }

    /// Returns the rows and columns whose eight cells are all in the set.
    #[inline(always)]
    pub fn find_full_lines(self) -> LineSet {
        let [rows, columns] = self.find_full_line_starts();
        LineSet { rows: rows.0, columns: columns.0 }
    }

    /// Removes all full rows and columns simultaneously. Returns the result and the removed lines.
    #[inline(always)]
    pub fn clear_lines(self) -> (Self, LineSet) {
        let lines = self.find_full_lines();
        (self & !lines.to_mask(), lines)
    }

    /// Returns the row and the column with the most cells in the set. Ties go to the lowest index.
    pub fn find_fullest_row_and_column(self) -> LineSet {
        let find_fullest = |make_line: fn(u8) -> Self| {
            (0..BOARD_SIZE).min_by_key(|&index| (!self & make_line(index)).count_cells()).unwrap_or(0)
        };
        LineSet { rows: 1 << (8 * find_fullest(Self::from_row)), columns: 1 << find_fullest(Self::from_column) }
    }

    /// Moves each cell up by `distance` rows. Cells that leave the board are dropped.
    #[inline(always)]
    pub fn shift_up(self, distance: u8) -> Self {
        CellSet::shift_up(self, distance)
    }

    /// Moves each cell down by `distance` rows. Cells that leave the board are dropped.
    #[inline(always)]
    pub fn shift_down(self, distance: u8) -> Self {
        CellSet::shift_down(self, distance)
    }

    /// Moves each cell left by `distance` columns. Cells that leave the board are dropped.
    #[inline(always)]
    pub fn shift_left(self, distance: u8) -> Self {
        CellSet::shift_left(self, distance)
    }

    /// Moves each cell right by `distance` columns. Cells that leave the board are dropped.
    #[inline(always)]
    pub fn shift_right(self, distance: u8) -> Self {
        CellSet::shift_right(self, distance)
    }

    /// Returns the cells that share a side with a cell of the set.
    #[inline(always)]
    pub fn find_neighbors(self) -> Self {
        CellSet::find_neighbors(self)
    }

    /// Returns the empty cells that have no empty neighbor.
    #[inline(always)]
    pub fn find_holes(self) -> Self {
        (!self).find_isolated_cells()
    }

    /// Returns the length of the set's boundary, including sides on the edge of the board.
    #[inline(always)]
    pub fn compute_perimeter(self) -> u32 {
        2 * self.compute_semiperimeter() as u32
    }

    /// Iterates over the 4-connected components of the set.
    pub(crate) fn iter_connected_components(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let mut component = Self::from(self.iter_cells().next()?);
            while component.find_neighbors().intersects(self & !component) {
                component |= component.find_neighbors() & self;
            }
            self &= !component;
            Some(component)
        })
    }

    /// Returns the four clockwise rotations, starting with `self`, and then their reflections.
    pub fn list_symmetries(self) -> [Self; 8] {
        let rotate_180 = |board: Self| Self(board.0.reverse_bits());
        let rotated_90 = self.flip_rows().transpose_cells();
        let rotations = [self, rotated_90, rotate_180(self), rotate_180(rotated_90)];
        std::array::from_fn(|index| if index < 4 { rotations[index] } else { rotations[index - 4].flip_rows() })
    }
}

/// An iterator over the cells of a [`Bitboard`] in row-major order.
#[derive(Clone, Debug)]
pub struct CellIter(u64);

impl Iterator for CellIter {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let index = self.0.lowest_one()?;
        self.0 &= self.0 - 1;
        Some(Cell::from_index(index))
    }
}

impl From<Cell> for Bitboard {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        Self(1 << cell.index())
    }
}

impl<T: Into<Bitboard>> FromIterator<T> for Bitboard {
    fn from_iter<I: IntoIterator<Item = T>>(subsets: I) -> Self {
        subsets.into_iter().fold(Self::EMPTY, |union, subset| union | subset.into())
    }
}

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitAnd for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitXor for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl BitAndAssign for Bitboard {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Bitboard {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

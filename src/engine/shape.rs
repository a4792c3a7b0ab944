//! Shapes and move generation.

use std::num::NonZeroU64;

use serde_with::DeserializeFromStr;

use super::{BOARD_SIZE, Bitboard, Cell, CellSet, LineSet};

/// A nonempty set of cells within 5×5, normalized to the top left corner.
///
/// The *origin* of a placed shape is the cell under the top left of its bounding box.
///
/// ```
/// use blockwise::engine::{Bitboard, Shape};
///
/// let corner: Shape = "x./xx".parse()?;
/// assert_eq!(corner.find_legal_origins(Bitboard::EMPTY).count_cells(), 49);
/// assert_eq!(corner.list_rotations().len(), 4);
/// # Ok::<(), blockwise::engine::GridError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, DeserializeFromStr)]
pub struct Shape(NonZeroU64);

impl Shape {
    /// The maximum height and width.
    pub const MAX_SIZE: u8 = 5;
    /// The shape with one cell.
    pub const SINGLE: Self = Self(NonZeroU64::MIN);

    /// Normalizes `cells`. Returns `None` if `cells` is empty or exceeds 5×5.
    pub fn from_cells(cells: Bitboard) -> Option<Self> {
        let top = cells.iter_cells().next()?.row();
        let left = find_occupied_columns(cells).trailing_zeros() as u8;
        let shape = Self(NonZeroU64::new(cells.shift_up(top).shift_left(left).0)?);
        (shape.height().max(shape.width()) <= Self::MAX_SIZE).then_some(shape)
    }

    /// Returns a filled rectangle. `height` and `width` must be in `1..=5`.
    pub(crate) const fn from_rectangle(height: u8, width: u8) -> Self {
        Self(NonZeroU64::new(Bitboard::from_rectangle(height, width).0).expect("height and width are positive"))
    }

    /// Returns the cells with the origin at `a1`.
    #[inline(always)]
    pub const fn mask(self) -> Bitboard {
        Bitboard(self.0.get())
    }

    /// Returns the number of cells.
    #[inline(always)]
    pub const fn count_cells(self) -> u32 {
        self.mask().count_cells()
    }

    /// Returns the number of rows of the bounding box.
    #[inline(always)]
    pub const fn height(self) -> u8 {
        self.0.ilog2() as u8 / BOARD_SIZE + 1
    }

    /// Returns the number of columns of the bounding box.
    #[inline(always)]
    pub const fn width(self) -> u8 {
        find_occupied_columns(self.mask()).bit_width() as u8
    }

    /// Returns the covered cells for an `origin` that keeps the shape within the board.
    #[inline(always)]
    pub const fn mask_at(self, origin: Cell) -> Bitboard {
        Bitboard(self.0.get() << origin.index())
    }

    /// Returns the origins that keep the shape within the board.
    #[inline(always)]
    pub(crate) const fn in_bounds_origins(self) -> Bitboard {
        Bitboard::from_rectangle(BOARD_SIZE + 1 - self.height(), BOARD_SIZE + 1 - self.width())
    }

    /// Returns the origins at which the shape covers only empty cells of `board`.
    #[inline(always)]
    pub fn find_legal_origins(self, board: Bitboard) -> Bitboard {
        self.find_legal_origins_in(board)
    }

    /// Computes [`Self::find_legal_origins`] for each lane of `boards`.
    #[inline(always)]
    pub(crate) fn find_legal_origins_in<C: CellSet>(self, boards: C) -> C {
        let mut illegal_origins = boards.splat_cells(!self.in_bounds_origins());
        for cell in self.mask().iter_cells() {
            illegal_origins = illegal_origins | boards.shift_bits_right(cell.index());
        }
        !illegal_origins
    }

    /// Returns whether the shape fits anywhere on `board`.
    #[inline(always)]
    pub fn has_legal_origin(self, board: Bitboard) -> bool {
        !self.find_legal_origins(board).is_empty()
    }

    /// Places the shape at a legal `origin`. Returns the board after the clear, and the cleared lines.
    #[inline(always)]
    pub fn place_and_clear(self, board: Bitboard, origin: Cell) -> (Bitboard, LineSet) {
        (board | self.mask_at(origin)).clear_lines()
    }

    /// Returns the distinct clockwise rotations, starting with `self`.
    pub fn list_rotations(self) -> Vec<Self> {
        collect_distinct_shapes(&self.mask().list_symmetries()[..4])
    }

    /// Returns the distinct rotations and reflections. The deals of a seed depend on this order.
    pub fn list_orientations(self) -> Vec<Self> {
        collect_distinct_shapes(&self.mask().list_symmetries())
    }
}

fn collect_distinct_shapes(masks: &[Bitboard]) -> Vec<Shape> {
    let mut shapes = vec![];
    for shape in masks.iter().copied().filter_map(Shape::from_cells) {
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    shapes
}

/// Returns one bit for each column that has a cell of `cells`.
#[inline(always)]
const fn find_occupied_columns(cells: Bitboard) -> u8 {
    let folded = cells.0 | cells.0 >> 32;
    let folded = folded | folded >> 16;
    (folded | folded >> 8) as u8
}

//! A shape with the precomputed offsets that the vector kernels read.

use arrayvec::ArrayVec;

use crate::engine::{Bitboard, CellSet, Shape};

/// The first and last cell of one row or column of a shape, as bit offsets from the origin.
pub(crate) type Span = (u32, u32);

/// Few shapes have more cells than this.
pub(crate) const COMMON_CELL_COUNT: usize = 5;

#[derive(Clone, Debug)]
pub(crate) struct ShapeLayout {
    pub shape: Shape,
    pub in_bounds_origins: Bitboard,
    /// The bit offsets of the first cells. A smaller shape repeats one, so that the loop over them has no branch.
    pub cell_offsets: [u32; COMMON_CELL_COUNT],
    /// The cells beyond those.
    pub extra_cells: Bitboard,
    /// The row spans, then the column spans.
    pub spans: [ArrayVec<Span, { Shape::MAX_SIZE as usize }>; 2],
}

impl ShapeLayout {
    #[inline(always)]
    pub(crate) fn new(shape: Shape) -> Self {
        let mut spans = [ArrayVec::new(), ArrayVec::new()];
        let mut push_span = |axis: usize, line: Bitboard| {
            let bits = (shape.mask() & line).0;
            if let (Some(first), Some(last)) = (bits.lowest_one(), bits.highest_one()) {
                spans[axis].push((first, last));
            }
        };
        (0..shape.height()).for_each(|row| push_span(0, Bitboard::from_row(row)));
        (0..shape.width()).for_each(|column| push_span(1, Bitboard::from_column(column)));
        let (mut extra_cells, first_offset) = (shape.mask(), shape.mask().0.trailing_zeros());
        let cell_offsets = std::array::from_fn(|_| {
            let offset = extra_cells.0.lowest_one().unwrap_or(first_offset);
            extra_cells.0 &= !(1 << offset);
            offset
        });
        Self { shape, in_bounds_origins: shape.in_bounds_origins(), cell_offsets, extra_cells, spans }
    }

    /// Computes [`Shape::find_legal_origins`] for each lane of `boards`.
    #[inline(always)]
    pub(crate) fn find_legal_origins<C: CellSet>(&self, boards: C) -> C {
        let mut illegal_origins = boards.splat_cells(!self.in_bounds_origins);
        for offset in self.cell_offsets {
            illegal_origins = illegal_origins | boards.shift_bits_right(offset);
        }
        for cell in self.extra_cells.iter_cells() {
            illegal_origins = illegal_origins | boards.shift_bits_right(cell.index());
        }
        !illegal_origins
    }

    /// Returns the cells that the shape covers from at least one of the legal `origins`.
    #[inline(always)]
    pub(crate) fn find_covered_cells<C: CellSet>(&self, origins: C) -> C {
        let mut cells = origins.splat_cells(Bitboard::EMPTY);
        for offset in self.cell_offsets {
            cells = cells | origins.shift_bits_left(offset);
        }
        for cell in self.extra_cells.iter_cells() {
            cells = cells | origins.shift_bits_left(cell.index());
        }
        cells
    }

    /// Returns whether a row or a column of the shape has an empty cell between two filled ones.
    #[inline(always)]
    pub(crate) fn has_gaps(&self) -> bool {
        // Without gaps, each line has one run of cells.
        self.shape.mask().compute_semiperimeter() as usize != self.count_lines()
    }

    /// Returns the number of rows and columns that the shape occupies.
    #[inline(always)]
    pub(crate) fn count_lines(&self) -> usize {
        self.spans[0].len() + self.spans[1].len()
    }
}

//! Features that pair the pattern of a line with one property of the cells around it.
//!
//! The pattern tells which cells a clear still needs. The property tells whether pieces can reach those cells, or
//! what the clear leaves behind. Each cell of the line is then in one of three states, so a feature has 3^8 values.

use std::sync::LazyLock;

use super::mobility::{find_large_shape_origins, find_square_coverage};
use crate::engine::{Bitboard, CellSet};

pub(super) const LINE_CONTEXT_COUNT: usize = 10;
/// The number of patterns of eight ternary cells, counting mirror images once.
pub(super) const LINE_PATTERN_COUNT: usize = (3_usize.pow(8) + 3_usize.pow(4)) / 2;

/// Maps a row of [`LineContext::cells`] and the same row of [`LineContext::marked_cells`] to the index of their
/// pattern.
pub(super) static LINE_PATTERN_INDICES: LazyLock<Box<[[u16; 256]; 256]>> = LazyLock::new(|| {
    let (mut indices, mut pattern_count): (Box<[[u16; 256]; 256]>, u16) = (bytemuck::zeroed_box(), 0);
    for cells in 0..=u8::MAX {
        for marked_cells in (0..=cells).filter(|marked_cells| marked_cells & !cells == 0) {
            let mirrored = (cells.reverse_bits(), marked_cells.reverse_bits());
            if (cells, marked_cells) <= mirrored {
                for (row, column) in [(cells, marked_cells), mirrored] {
                    indices[usize::from(row)][usize::from(column)] = pattern_count;
                }
                pattern_count += 1;
            }
        }
    }
    indices
});

/// One property for all eight rows.
pub(super) struct LineContext<C> {
    /// Either the empty or the filled cells.
    pub cells: C,
    /// The subset of `cells` that has the property.
    pub marked_cells: C,
}

/// Returns the contexts of the rows of `board`. Those of its columns follow from its transpose.
#[inline(always)]
pub(super) fn list_row_contexts<C: CellSet>(board: C) -> [LineContext<C>; LINE_CONTEXT_COUNT] {
    let empty = !board;
    let [outer_empty, inner_empty] = find_vertical_neighbors(empty, 1);
    let [second_outer_empty, second_inner_empty] = find_vertical_neighbors(empty, 2);
    let [outer_filled, inner_filled] = find_vertical_neighbors(board, 1);
    let half_full_columns = find_half_full_rows(board.transpose_cells()).transpose_cells();
    let [square_origins, ..] = find_large_shape_origins(board);
    [
        LineContext::new(empty, outer_empty),
        LineContext::new(empty, inner_empty),
        LineContext::new(empty, outer_empty & inner_empty),
        LineContext::new(empty, outer_empty & second_outer_empty),
        LineContext::new(empty, inner_empty & second_inner_empty),
        LineContext::new(empty, half_full_columns),
        LineContext::new(empty, find_square_coverage(square_origins)),
        LineContext::new(board, outer_filled),
        LineContext::new(board, inner_filled),
        LineContext::new(board, half_full_columns),
    ]
}

impl<C: CellSet> LineContext<C> {
    #[inline(always)]
    fn new(cells: C, property: C) -> Self {
        Self { cells, marked_cells: cells & property }
    }
}

/// Returns the cells that have one of `cells` at `distance` rows toward the nearer edge, and those that have one at
/// `distance` rows away from it.
#[inline(always)]
fn find_vertical_neighbors<C: CellSet>(cells: C, distance: u8) -> [C; 2] {
    let top_half = Bitboard::from_rectangle(4, 8);
    let (below, above) = (cells.shift_down(distance), cells.shift_up(distance));
    [below.mask_cells(top_half) | above.mask_cells(!top_half), above.mask_cells(top_half) | below.mask_cells(!top_half)]
}

/// Returns all cells of the rows that have at least four filled cells.
#[inline(always)]
fn find_half_full_rows<C: CellSet>(board: C) -> C {
    let mut counts = board;
    for (bit_count, mask) in [(1, 0x55), (2, 0x33), (4, 0x0f)] {
        let mask = Bitboard(u64::from_le_bytes([mask; 8]));
        counts = counts.mask_cells(mask).wrapping_add(counts.shift_bits_right(bit_count).mask_cells(mask));
    }
    // A count of 4 to 7 has bit 2 set. No row of a board is full.
    let row_starts = counts.shift_bits_right(2).mask_cells(Bitboard::from_column(0));
    row_starts.shift_down(1).wrapping_sub(row_starts)
}

#[cfg(test)]
mod tests {
    use itertools::{Itertools, iproduct};

    use super::*;
    use crate::engine::StableRng;

    #[test]
    fn patterns_fill_the_index_range() {
        let patterns = iproduct!(0..256, 0..256).filter(|(cells, marked_cells)| marked_cells & !cells == 0);
        let indices = patterns.map(|(cells, marked_cells): (usize, usize)| LINE_PATTERN_INDICES[cells][marked_cells]);
        itertools::assert_equal(indices.sorted().dedup(), 0..LINE_PATTERN_COUNT as u16);
    }

    #[test]
    fn half_full_rows_match_cell_counts() {
        let mut rng = StableRng::new(1, 0);
        for board in (0..200).map(|_| Bitboard(rng.next_u64()).clear_lines().0) {
            let expected = (0..8).map(Bitboard::from_row).filter(|&row| (row & board).count_cells() >= 4).collect();
            assert_eq!(find_half_full_rows(board), expected, "{board}");
        }
    }
}

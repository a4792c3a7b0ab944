//! Detects a piece that is being dragged over the board, at any distance from the grid.

use itertools::iproduct;

use super::alignment::find_misaligned_blocks;
use super::cells::CellClassification;
use super::displacement::{DragEvidence, find_displacement};
use super::samples::{BOARD_SAMPLE_SIZE, BORDER_WIDTH, BoardSamples, CELL_SIZE, LINE_INSET, locate_cell};
use super::skin::EmptyStyle;
use crate::engine::{Bitboard, Cell};
use crate::screenshot::color::{Color, compute_distance};
use crate::screenshot::grid::Grid;
use crate::screenshot::raster::Raster;

/// The minimum distance between adjacent samples at the side of a block.
const MIN_SIDE_STEP: u8 = 12;
/// The offset from the grid, in samples, from which a block is certainly being dragged.
const MIN_DRAG_OFFSET: isize = 3;
/// The number of misaligned blocks from which a piece is certainly being dragged.
const MIN_MISALIGNED_BLOCK_COUNT: u32 = 2;

pub(super) struct DragDetector<'a> {
    pub(super) samples: &'a BoardSamples,
    pub(super) empty_style: &'a EmptyStyle,
    pub(super) cells: &'a CellClassification,
    pub(super) is_tray_full: bool,
    /// Whether blocks extend into the rows above and below them.
    pub(super) has_raised_blocks: bool,
}

impl DragDetector<'_> {
    pub(super) fn find_drag_evidence(&self, image: &Raster, grid: &Grid) -> DragEvidence {
        // A dragged piece leaves its slot empty, so a full tray calls for the stronger evidence of an edge.
        if self.is_tray_full {
            return DragEvidence { cells: Bitboard::EMPTY, is_certain: self.has_displaced_edge() };
        }
        let CellClassification { filled, obstructed, ref block_style, .. } = *self.cells;
        // The outline of a raised block depends on its neighbors, which can pass for an offset of one sample.
        let min_offset = if self.has_raised_blocks { 2 } else { 1 };
        let displacement = block_style
            .as_ref()
            .map_or_default(|style| find_displacement(self.samples, style, filled | obstructed, min_offset));
        let misaligned = find_misaligned_blocks(image, grid, filled);
        DragEvidence {
            cells: displacement.cells | misaligned,
            is_certain: displacement.is_certain
                || misaligned.count_cells() >= MIN_MISALIGNED_BLOCK_COUNT
                || self.has_displaced_edge()
                || self.has_displaced_block(),
        }
    }

    /// Returns whether a cell-sized solid square borders the empty color with a straight edge away from any grid line.
    fn has_displaced_edge(&self) -> bool {
        const EDGE_LENGTH: usize = CELL_SIZE - 2 * LINE_INSET;
        let positions = (LINE_INSET..BOARD_SAMPLE_SIZE - LINE_INSET).filter(|position| position % CELL_SIZE != 0);
        iproduct!([false, true], [1isize, -1], positions).any(|(is_transposed, direction, across)| {
            // The square starts at `across` and extends in `direction`. The edge is blurred over one sample.
            let depth_in_cell = if direction > 0 { across % CELL_SIZE } else { CELL_SIZE - 1 - across % CELL_SIZE };
            // A stroke of a pop-up along the side of a block looks like a small displacement, as does an overhang.
            let has_wide_margin = self.is_tray_full || self.has_raised_blocks && is_transposed;
            let max_depth = CELL_SIZE - if has_wide_margin { BORDER_WIDTH } else { LINE_INSET };
            if !(BORDER_WIDTH + 1..=max_depth).contains(&depth_in_cell) {
                return false;
            }
            let read_at_depth = |depth: isize, along| {
                self.samples.read_sample(is_transposed, across.saturating_add_signed(direction * depth), along)
            };
            let mut run_length = 0;
            (0..BOARD_SAMPLE_SIZE).any(|along| {
                // The edge of a glow is not sharp.
                let face_contrast =
                    compute_distance(read_at_depth(BORDER_WIDTH as isize, along), self.empty_style.color);
                let is_edge = self.empty_style.matches_color(read_at_depth(-2, along))
                    && compute_distance(read_at_depth(0, along), read_at_depth(-2, along)) > face_contrast / 3
                    && compute_distance(read_at_depth(0, along), read_at_depth(-2, along)) > self.empty_style.tolerance
                    && (0..EDGE_LENGTH as isize)
                        .all(|depth| !self.empty_style.matches_color(read_at_depth(depth, along)));
                run_length = if is_edge { run_length + 1 } else { 0 };
                // The run ends at `along`, so the square ends a little after it.
                let square_start = (along + LINE_INSET).saturating_sub(CELL_SIZE - 1);
                let square_across = if direction > 0 { across - 1 } else { (across + 2).saturating_sub(CELL_SIZE) };
                let origin = if is_transposed { (square_start, square_across) } else { (square_across, square_start) };
                run_length >= EDGE_LENGTH
                    && self.is_block_face(origin)
                    && (!self.is_tray_full || self.has_block_sides(origin))
            })
        })
    }

    /// Returns whether an irregular cell matches a block much better at an offset of [`MIN_DRAG_OFFSET`] or more.
    fn has_displaced_block(&self) -> bool {
        let Some(style) = &self.cells.block_style else { return false };
        let offsets = -(CELL_SIZE as isize / 2)..=CELL_SIZE as isize / 2;
        let is_displaced = |cell: Cell| {
            let (x, y) = locate_cell(cell);
            let threshold = (style.compute_correlation(self.samples, (x, y)) + 0.15)
                .max(0.92 * style.typical_correlation)
                .max(0.85);
            iproduct!(offsets.clone(), offsets.clone()).any(|(x_offset, y_offset)| {
                let Some(origin) = x.checked_add_signed(x_offset).zip(y.checked_add_signed(y_offset)) else {
                    return false;
                };
                let is_on_grid = |offset: isize| offset.abs() < MIN_DRAG_OFFSET;
                !(is_on_grid(x_offset) && is_on_grid(y_offset))
                    && self.is_block_face(origin)
                    && self.has_block_sides(origin)
                    && style.compute_correlation(self.samples, origin) > threshold
            })
        };
        self.cells.irregular.iter_cells().any(is_displaced)
    }

    /// Returns whether the cell-sized square at `origin` has an edge on each side, with no empty color inside it.
    fn has_block_sides(&self, origin: (usize, usize)) -> bool {
        let crosses_block_side = |ray: &[Color]| {
            !self.empty_style.matches_color(ray[LINE_INSET + 1])
                && ray[..4].array_windows().any(|&[first, second]| compute_distance(first, second) > MIN_SIDE_STEP)
        };
        self.samples.all_sides_match(origin, crosses_block_side)
    }

    /// Returns whether the middle of the cell-sized square at `origin` is plain and not empty.
    fn is_block_face(&self, (x, y): (usize, usize)) -> bool {
        let read_at_offset = |offset: usize| self.samples.raster.pixel(x + offset, y + offset);
        let [first, center, last] = [BORDER_WIDTH + 1, CELL_SIZE / 2, CELL_SIZE - BORDER_WIDTH - 2].map(read_at_offset);
        // The first two conditions reject most squares quickly.
        !self.empty_style.matches_color(center)
            && compute_distance(first, last) < 50
            && self.samples.has_plain_face((x, y))
    }
}

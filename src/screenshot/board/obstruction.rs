//! Detects the states in which the board shows no position: a dialog, a dragged piece, a clear.

use itertools::iproduct;

use super::cells::{CellClassification, MAX_SHADE_DISTANCE};
use super::displacement::DragEvidence;
use super::samples::{BORDER_WIDTH, BoardSamples, CELL_SIZE, locate_cell};
use super::skin::EmptyStyle;
use crate::engine::{BOARD_SIZE, Bitboard, Cell};
use crate::screenshot::ScreenshotError;
use crate::screenshot::aggregate::{compute_fraction, compute_quantile};
use crate::screenshot::color::{Color, compute_distance};

/// The number of cells under one flat surface from which it is a dialog.
const MIN_DIALOG_CELL_COUNT: u32 = 5;
/// The number of cells in the empty color and without grid lines from which they may be a dialog.
const MIN_BLANK_CELL_COUNT: u32 = 3;
/// The number of obstructed cells above which a pop-up hides too much of the board.
const MAX_OBSTRUCTED_CELL_COUNT: u32 = 16;
/// The number of obstructed cells in a line from which the line is being cleared.
const MIN_ANIMATED_CELL_COUNT: u32 = 7;
/// An empty cell holds a remnant of a block if its share of the empty color is this far below the typical one.
const MIN_REMNANT_FRACTION: f32 = 0.06;
/// The number of remnants and obstructed cells from which a line with no plainly empty cell is being cleared.
const MIN_VANISHING_CELL_COUNT: u32 = 4;
/// The maximum distance between adjacent samples of a flat surface.
const MAX_FLAT_STEP: u8 = 4;

pub(super) struct ObstructionDetector<'a> {
    pub(super) samples: &'a BoardSamples,
    pub(super) empty_style: &'a EmptyStyle,
    pub(super) cells: &'a CellClassification,
    pub(super) drag: DragEvidence,
    /// Whether blocks extend into the rows above and below them.
    pub(super) has_raised_blocks: bool,
    /// The cells that have almost no grid line.
    pub(super) unlined_cells: Bitboard,
}

impl ObstructionDetector<'_> {
    /// Fails with the cause if the board shows no position. Otherwise returns further uncertain cells.
    pub(super) fn check_board(&self) -> Result<Bitboard, ScreenshotError> {
        let CellClassification { filled, obstructed, .. } = *self.cells;
        let (seamless, outlined) = (self.find_seamless_cells(), self.find_outlined_cells());
        let full_lines = (filled | self.cells.solid).find_full_lines();
        let is_flash = (1..=2).contains(&full_lines.count_lines()) && (seamless & !full_lines.to_mask()).is_empty();
        let has_animated_line = self.has_animated_line();
        // A dialog can pass for the empty cells, which makes the lines around it full.
        let is_mostly_full =
            full_lines.iter_rows().count().min(full_lines.iter_columns().count()) >= 2 && full_lines.count_lines() >= 5;
        if seamless.count_cells() >= MIN_DIALOG_CELL_COUNT && !is_flash || is_mostly_full {
            Err(ScreenshotError::BoardCovered)
        } else if !has_animated_line && !is_flash && self.drag.is_certain {
            Err(ScreenshotError::DragInProgress)
        } else if !full_lines.is_empty() || has_animated_line {
            Err(ScreenshotError::ClearInProgress)
        } else if outlined.count_cells() >= 2 {
            Err(ScreenshotError::DragInProgress)
        } else if self.has_obstructed_column() || self.has_vanishing_line() {
            Err(ScreenshotError::ClearInProgress)
        } else if obstructed.count_cells() > MAX_OBSTRUCTED_CELL_COUNT || self.has_blank_panel() {
            Err(ScreenshotError::BoardCovered)
        } else {
            Ok(seamless | outlined | self.drag.cells)
        }
    }

    /// A pop-up can be almost as wide as the board, but a clear leaves no cell of its line plainly empty.
    fn has_animated_line(&self) -> bool {
        let CellClassification { filled, unrecognized, .. } = *self.cells;
        Bitboard::iter_lines().any(|line| {
            (line & unrecognized).count_cells() >= MIN_ANIMATED_CELL_COUNT
                && (line & !unrecognized & !filled).is_empty()
        })
    }

    /// No pop-up is almost as tall as the board, unlike the fading animation of a clear.
    fn has_obstructed_column(&self) -> bool {
        let mut columns = (0..BOARD_SIZE).map(Bitboard::from_column);
        columns.any(|column| (column & self.cells.obstructed).count_cells() >= MIN_ANIMATED_CELL_COUNT)
    }

    /// Returns whether the blocks of a line vanish one after another, so that its empty cells still hold remnants.
    fn has_vanishing_line(&self) -> bool {
        let CellClassification { filled, obstructed, .. } = *self.cells;
        let empty_fractions = self.empty_style.measure_empty_fractions(self.samples, 1);
        let read_fraction = |cell: Cell| empty_fractions[cell.index() as usize];
        let empty = !filled & !obstructed;
        let threshold = compute_quantile(empty.iter_cells().map(read_fraction), 0.25) - MIN_REMNANT_FRACTION;
        let remnants: Bitboard = empty.iter_cells().filter(|&cell| read_fraction(cell) < threshold).collect();
        // The fringe of a pop-up looks like a remnant.
        let isolated_remnants = remnants & !obstructed.find_neighbors();
        Bitboard::iter_lines().any(|line| {
            !line.intersects(empty & !remnants)
                && line.intersects(isolated_remnants)
                && line.intersects(obstructed)
                && (line & (remnants | obstructed)).count_cells() >= MIN_VANISHING_CELL_COUNT
        })
    }

    /// Returns whether a dialog in the empty color erases the grid lines around its content.
    fn has_blank_panel(&self) -> bool {
        let blank_cells = self.unlined_cells & !self.cells.filled & !self.cells.obstructed;
        blank_cells.count_cells() >= MIN_BLANK_CELL_COUNT
            && blank_cells.find_neighbors().intersects(self.cells.obstructed)
    }

    /// Returns the adjacent cells between whose centers lies a flat surface, other than the empty color, with no seam.
    fn find_seamless_cells(&self) -> Bitboard {
        let mut seamless = Bitboard::EMPTY;
        for (cell, is_transposed) in iproduct!(Bitboard::FULL.iter_cells(), [false, true]) {
            let (row, column) = (i32::from(cell.row()), i32::from(cell.column()));
            let (x, y) = locate_cell(cell);
            let (neighbor, across, along) = match is_transposed {
                false => (Cell::from_coordinates(row, column + 1), x, y),
                true => (Cell::from_coordinates(row + 1, column), y, x),
            };
            let tolerance =
                if self.cells.uncertain.contains(cell) { MAX_SHADE_DISTANCE } else { self.empty_style.tolerance };
            let is_flat = |along: usize| {
                (across + CELL_SIZE / 2 - 1..=across + 3 * CELL_SIZE / 2).all(|across| {
                    let [color, next] =
                        [across, across + 1].map(|across| self.samples.read_sample(is_transposed, across, along));
                    compute_distance(color, self.empty_style.color) > tolerance
                        && compute_distance(color, next) <= MAX_FLAT_STEP
                })
            };
            let scanlines = along + BORDER_WIDTH - 1..=along + CELL_SIZE - BORDER_WIDTH;
            if let Some(neighbor) = neighbor
                && compute_fraction(scanlines.map(is_flat)) >= 0.5
            {
                seamless |= Bitboard::from(cell) | Bitboard::from(neighbor);
            }
        }
        seamless
    }

    /// Returns the cells with an empty center inside a closed outline, which previews a placement.
    fn find_outlined_cells(&self) -> Bitboard {
        let is_outlined = |&cell: &Cell| {
            // The outline may darken or tint the center.
            let tolerance = self.empty_style.tolerance + self.empty_style.tolerance / 2;
            let matches_empty = |color| compute_distance(color, self.empty_style.color) <= tolerance;
            let crosses_outline = |ray: &[Color]| !ray[1..].iter().copied().all(matches_empty);
            compute_fraction(self.samples.iter_colors(cell, BORDER_WIDTH + 1).map(matches_empty)) > 0.8
                && self.samples.all_sides_match(locate_cell(cell), crosses_outline)
        };
        self.cells.obstructed.iter_cells().filter(|cell| !self.has_raised_blocks && is_outlined(cell)).collect()
    }
}

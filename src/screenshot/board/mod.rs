//! Reads the cells of a located board.

mod alignment;
mod cells;
mod displacement;
mod drag;
mod obstruction;
mod overhang;
mod samples;
mod skin;

use super::ScreenshotError;
use super::color::Color;
use super::grid::Grid;
use super::raster::Raster;
use crate::engine::{Bitboard, TRAY_SIZE};
use drag::DragDetector;
use obstruction::ObstructionDetector;
use samples::BoardSamples;
use skin::EmptyStyle;

pub(super) struct BoardReading {
    pub(super) filled: Bitboard,
    pub(super) uncertain: Bitboard,
}

/// Reads the cells of `grid`. `piece_colors` are those of the tray, which are unlikely to be the empty color.
pub(super) fn read_board(image: &Raster, grid: &Grid, piece_colors: &[Color]) -> Result<BoardReading, ScreenshotError> {
    let classify_board = |grid: &Grid, has_raised_blocks| {
        let samples = BoardSamples::new(image, grid);
        let empty_style = EmptyStyle::from_samples(&samples, piece_colors);
        let cells = cells::classify_cells(&samples, &empty_style, has_raised_blocks);
        (samples, empty_style, cells)
    };
    let (mut samples, mut empty_style, mut cells) = classify_board(grid, false);
    let raised_offset = overhang::measure_raised_offset(&samples, &empty_style, cells.solid);
    if let Some(offset) = raised_offset {
        // Centering the rows on the blocks splits the overhang between both margins of a cell.
        let [horizontal, vertical] = grid.axes;
        let axes = [horizontal, vertical.shift_origin(offset).scale_about_center(horizontal.pitch)];
        (samples, empty_style, cells) = classify_board(&Grid { axes, ..*grid }, true);
    }
    let (samples, empty_style, cells) = (&samples, &empty_style, &cells);
    let (is_tray_full, has_raised_blocks) = (piece_colors.len() == TRAY_SIZE, raised_offset.is_some());
    let drag =
        DragDetector { samples, empty_style, cells, is_tray_full, has_raised_blocks }.find_drag_evidence(image, grid);
    let detector =
        ObstructionDetector { samples, empty_style, cells, drag, has_raised_blocks, unlined_cells: grid.unlined_cells };
    Ok(BoardReading { filled: cells.filled, uncertain: cells.uncertain | detector.check_board()? })
}

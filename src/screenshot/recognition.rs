//! Combines the board and the tray of the best grid into a reading.

use super::board::read_board;
use super::grid::{Grid, find_grids};
use super::raster::Raster;
use super::tray::read_tray;
use super::{ScreenshotError, ScreenshotReading};
use crate::engine::{BOARD_SIZE, Bitboard, Position};

/// The number of pixels at which the first search for a grid runs.
const SEARCH_PIXEL_COUNT: usize = 600_000;
/// The same for an image in the proportions of a phone, in which the board takes most of the width.
const PHONE_SEARCH_PIXEL_COUNT: usize = 250_000;
/// The minimum [`Grid::score`] of a board.
const MIN_GRID_SCORE: f32 = 0.3;
/// A grid with a lower score is a board only if it has a certain piece below it.
const MIN_CLEAR_GRID_SCORE: f32 = 0.6;
/// The number of cells without grid lines from which an outer row of a grid is background.
const MIN_BACKGROUND_CELL_COUNT: u32 = 3;
/// In the proportions of a phone, a grid with less than this fraction of the width needs a certain piece too.
const MIN_PHONE_BOARD_FRACTION: f32 = 0.5;
/// The maximum ratio of the longer side of a cell to its shorter side.
const MAX_ASPECT_RATIO: f32 = 1.06;
/// The error of a measured cell size, in pixels, which matters in a small image.
const PITCH_TOLERANCE: f32 = 0.25;

pub(super) fn read_raster(image: &Raster) -> Result<ScreenshotReading, ScreenshotError> {
    if has_phone_proportions(image) {
        return read_best_grid(image, PHONE_SEARCH_PIXEL_COUNT);
    }
    let is_large_desktop = image.width > image.height && image.pixels.len() > 2 * SEARCH_PIXEL_COUNT;
    match read_best_grid(image, SEARCH_PIXEL_COUNT) {
        // A small window on a large desktop needs a finer, slower search.
        Err(ScreenshotError::NoBoard) if is_large_desktop => read_best_grid(image, 4 * SEARCH_PIXEL_COUNT),
        result => result,
    }
}

fn has_phone_proportions(image: &Raster) -> bool {
    2 * image.height >= 3 * image.width
}

/// Returns the reading of the best grid that has pieces, or else the result for the best grid.
///
/// A desktop may show other grids than the board, such as a spreadsheet.
fn read_best_grid(image: &Raster, search_pixel_count: usize) -> Result<ScreenshotReading, ScreenshotError> {
    let mut first_result = None;
    let grids = find_grids(image, search_pixel_count);
    for grid in grids.iter().filter(|grid| is_plausible(grid)) {
        match read_grid(image, grid) {
            Ok(reading) if !reading.position.pieces().is_empty() => return Ok(reading),
            result => first_result.get_or_insert(result),
        };
    }
    first_result.unwrap_or(Err(ScreenshotError::NoBoard))
}

fn is_plausible(grid: &Grid) -> bool {
    let [width, height] = grid.axes.map(|axis| axis.pitch);
    grid.score >= MIN_GRID_SCORE && width.max(height) <= MAX_ASPECT_RATIO * width.min(height) + PITCH_TOLERANCE
}

fn read_grid(image: &Raster, grid: &Grid) -> Result<ScreenshotReading, ScreenshotError> {
    let tray = read_tray(image, grid);
    let has_certain_piece =
        tray.tray.iter().zip(tray.uncertain_slots).any(|(shape, is_uncertain)| shape.is_some() && !is_uncertain);
    // A dialog can show a picture of a board.
    let board_width = grid.axes[0].pitch * f32::from(BOARD_SIZE);
    let is_miniature = has_phone_proportions(image) && board_width < MIN_PHONE_BOARD_FRACTION * image.width as f32;
    if is_miniature && !has_certain_piece {
        return Err(ScreenshotError::NoBoard);
    }
    // The buttons of a menu can form a weak grid. The glow of a clear weakens the grid of a board.
    let is_weak_grid =
        grid.score < MIN_CLEAR_GRID_SCORE && (!has_certain_piece || grid.extent != [usize::from(BOARD_SIZE); 2]);
    let [column_count, row_count] = grid.extent;
    let board = match read_board(image, grid, &tray.piece_colors) {
        _ if grid.extent != [usize::from(BOARD_SIZE); 2] => {
            Err(ScreenshotError::UnsupportedBoardSize { row_count, column_count })
        }
        // The grid of a cropped board includes background, which looks like an obstruction.
        Err(_) if may_be_cropped(image, grid) => Err(ScreenshotError::BoardCropped),
        Ok(_) if tray.has_dragged_piece => Err(ScreenshotError::DragInProgress),
        result => result,
    };
    if is_weak_grid && !matches!(board, Err(ScreenshotError::ClearInProgress)) {
        return Err(ScreenshotError::NoBoard);
    }
    let board = board?;
    Ok(ScreenshotReading {
        position: Position::from_tray(board.filled, tray.tray),
        uncertain_cells: board.uncertain,
        uncertain_slots: tray.uncertain_slots,
    })
}

/// Returns whether `grid` is within a cell of either the top or the bottom of `image`, and its other end has no lines.
fn may_be_cropped(image: &Raster, grid: &Grid) -> bool {
    let axis = grid.axes[1];
    let (is_at_top, is_at_bottom) =
        (axis.locate_offset(-1.0) < 0.0, axis.locate_offset(f32::from(BOARD_SIZE + 1)) > image.height as f32);
    let opposite_row = Bitboard::from_row(if is_at_top { BOARD_SIZE - 1 } else { 0 });
    let has_background_row = (grid.unlined_cells & opposite_row).count_cells() >= MIN_BACKGROUND_CELL_COUNT;
    is_at_top != is_at_bottom && has_background_row
}

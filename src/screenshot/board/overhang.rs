//! Measures how far blocks extend into the rows above and below, as they do in a skin that draws them raised.

use super::samples::{BOARD_SAMPLE_SIZE, BORDER_WIDTH, BoardSamples, CELL_SIZE, locate_cell};
use super::skin::EmptyStyle;
use crate::engine::{Bitboard, Cell};
use crate::screenshot::aggregate::{compute_mean, compute_quantile, find_best};
use crate::screenshot::color::compute_distance;

/// The number of samples on each side of a grid line in which the side of a block is searched.
const SEARCH_RADIUS: isize = BORDER_WIDTH as isize + 1;
/// The minimum excess of a raised block's height over its width, in samples.
const MIN_EXTRA_HEIGHT: f32 = 2.0;

/// Returns the distance in cells from the center of a cell down to the center of its block, if blocks are raised.
///
/// A raised block is taller than it is wide, unlike a dragged one, and its top is above the line of the board.
pub(super) fn measure_raised_offset(samples: &BoardSamples, empty_style: &EmptyStyle, solid: Bitboard) -> Option<f32> {
    let [top, bottom, left, right] =
        [(0, -1), (0, 1), (-1, 0), (1, 0)].map(|direction| measure_overhang(samples, empty_style, solid, direction));
    let is_raised = top + bottom - (left + right).max(0.0) >= MIN_EXTRA_HEIGHT
        && top + measure_line_offset(samples, empty_style, solid) >= MIN_EXTRA_HEIGHT;
    is_raised.then_some((bottom - top) / (2 * CELL_SIZE) as f32)
}

/// Returns the number of samples from the top of a row down to the horizontal line that the empty cells show.
fn measure_line_offset(samples: &BoardSamples, empty_style: &EmptyStyle, solid: Bitboard) -> f32 {
    let cells = !solid & !solid.shift_down(1) & !Bitboard::from_row(0);
    let measure_contrast = |&offset: &isize| {
        let colors = cells.iter_cells().map(locate_cell);
        let colors = colors.map(|(x, y)| samples.raster.pixel(x + CELL_SIZE / 2, y.saturating_add_signed(offset)));
        compute_mean(colors.map(|color| compute_distance(color, empty_style.color).min(empty_style.tolerance).into()))
    };
    find_best(-SEARCH_RADIUS..SEARCH_RADIUS, measure_contrast).unwrap_or(0) as f32 + 0.5
}

/// Returns the number of samples by which most `solid` cells extend past their exposed sides in a direction.
///
/// Sides on the border of the board count only if there are no others, since nothing is sampled beyond them.
fn measure_overhang(
    samples: &BoardSamples,
    empty_style: &EmptyStyle,
    solid: Bitboard,
    (x_sign, y_sign): (isize, isize),
) -> f32 {
    let find_neighbor = |cell: Cell| {
        Cell::from_coordinates(i32::from(cell.row()) + y_sign as i32, i32::from(cell.column()) + x_sign as i32)
    };
    let measure_side = |cell: Cell| {
        let (x, y) = locate_cell(cell);
        let is_covered = |offset: &isize| {
            let [x, y] = [(x, x_sign), (y, y_sign)].map(|(start, sign)| {
                let center = start + CELL_SIZE / 2 - usize::from(sign < 0);
                center.wrapping_add_signed(sign * (CELL_SIZE as isize / 2 + offset))
            });
            x.max(y) < BOARD_SAMPLE_SIZE && !empty_style.matches_color(samples.raster.pixel(x, y))
        };
        (-SEARCH_RADIUS..SEARCH_RADIUS).filter(is_covered).count() as f32 - SEARCH_RADIUS as f32
    };
    let exposed = solid.iter_cells().filter(|&cell| find_neighbor(cell).is_none_or(|other| !solid.contains(other)));
    let (inner, outer): (Vec<_>, Vec<_>) = exposed.partition(|&cell| find_neighbor(cell).is_some());
    compute_quantile(if inner.is_empty() { outer } else { inner }.into_iter().map(measure_side), 0.2)
}

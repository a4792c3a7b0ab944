//! Detects a piece that is being dragged below the board, where it has the scale of the board.

use itertools::iproduct;

use super::candidate::Candidate;
use super::shape_fit::ShapeFit;
use super::{CELL_SIZE, MAX_TRAY_PITCH, MAX_TYPICAL_CENTER_Y, SIDE_MARGIN};
use crate::screenshot::color::compute_distance;
use crate::screenshot::raster::Raster;

/// Half the size of the plain face of a block, in samples.
const FACE_RADIUS: isize = CELL_SIZE as isize / 4;
/// The range of distances from the center of a block at which its side or its bevel is, in samples.
const SIDE_DISTANCES: std::ops::Range<isize> = CELL_SIZE as isize / 3..CELL_SIZE as isize * 9 / 16;
/// The maximum distance of a sample of a face from the color at its center.
const MAX_FACE_DEVIATION: u8 = 18;
/// The maximum distance below the board of the center of a block, which excludes the logo of an advertisement.
const MAX_BLOCK_Y: usize = 5 * CELL_SIZE / 2;
/// The minimum distance of a block that crosses the bottom of the board from the background color.
const MIN_PROTRUSION_CONTRAST: u8 = 24;
/// The number of samples below the board that such a block covers, which exceeds the width of the frame.
const MIN_PROTRUSION_LENGTH: usize = CELL_SIZE / 4;

/// Without `has_tray_pieces`, a single square is more likely an icon than a piece.
pub(super) fn is_dragged_piece(candidate: &Candidate, has_tray_pieces: bool) -> bool {
    let has_board_pitch = |fit: &ShapeFit| {
        // A round button has the size of one block too.
        fit.pitch >= MAX_TRAY_PITCH
            && fit.is_standard
            && fit.error < 0.2
            && (fit.shape.count_cells() > 1 || has_tray_pieces && candidate.density > 0.9)
    };
    candidate.center().1 < MAX_TYPICAL_CENTER_Y && candidate.select_fit(None).is_some_and(has_board_pitch)
}

/// Returns whether an object of a whole number of board cells in width crosses the bottom side of the board.
pub(super) fn has_protruding_blocks(raster: &Raster) -> bool {
    let margin = ((SIDE_MARGIN - 0.2) * CELL_SIZE as f32) as usize;
    let is_foreground = |x: usize, y: usize| {
        let backgrounds = [margin, raster.width - margin].map(|x| raster.pixel(x, y));
        backgrounds.iter().all(|&color| compute_distance(raster.pixel(x, y), color) > MIN_PROTRUSION_CONTRAST)
    };
    let is_covered = |x: usize| (0..MIN_PROTRUSION_LENGTH).all(|y| is_foreground(x, y));
    let columns: Vec<bool> = (margin..raster.width - margin).map(is_covered).collect();
    columns.chunk_by(|first, second| first == second).filter(|run| run[0]).any(|run| {
        let width = run.len() as f32 / CELL_SIZE as f32;
        (0.8..5.2).contains(&width) && (width - width.round()).abs() < 0.2
    })
}

/// Returns whether a plain square of the size of a board cell lies outside `pieces`.
///
/// This finds a dragged piece that touches the board or another piece, and so has no silhouette of its own.
pub(super) fn has_board_sized_block(raster: &Raster, pieces: &[&Candidate]) -> bool {
    let mut centers = iproduct!((CELL_SIZE / 2..raster.width).step_by(3), (CELL_SIZE / 2..MAX_BLOCK_Y).step_by(3));
    centers.any(|(x, y)| {
        let differs_from_center = |x_offset: isize, y_offset: isize| {
            let color = raster.pixel(x.saturating_add_signed(x_offset), y.saturating_add_signed(y_offset));
            compute_distance(color, raster.pixel(x, y)) > MAX_FACE_DEVIATION
        };
        let offsets = (-FACE_RADIUS..=FACE_RADIUS).step_by(3);
        let has_sides = |(along, sign): (isize, isize)| {
            SIDE_DISTANCES.into_iter().any(|distance| differs_from_center(sign * distance, along))
                && SIDE_DISTANCES.into_iter().any(|distance| differs_from_center(along, sign * distance))
        };
        iproduct!([-FACE_RADIUS, 0, FACE_RADIUS], [-1, 1]).all(has_sides)
            && !iproduct!(offsets.clone(), offsets).any(|(x_offset, y_offset)| differs_from_center(x_offset, y_offset))
            && !pieces.iter().any(|piece| piece.bounds.contains(x, y))
    })
}

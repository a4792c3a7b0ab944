//! Fits a lattice of blocks to a silhouette.

use itertools::{Itertools, iproduct};

use super::CELL_SIZE;
use super::silhouette::Silhouette;
use crate::engine::{Bitboard, Cell, Rules, Shape};
use crate::screenshot::aggregate::{compute_fraction, compute_mean, compute_quantile};
use crate::screenshot::color::compute_spread;
use crate::screenshot::raster::Raster;

/// The range of the size of a block, as a fraction of a board cell.
const MIN_PITCH: f32 = 0.14;
const MAX_PITCH: f32 = 1.25;
/// The maximum ratio of the longer side of a block to its shorter side.
const MAX_ASPECT_RATIO: f32 = 1.33;
/// The error that is added if holes were filled, since a frame around a piece encloses background too.
const FILLED_HOLES_ERROR: f32 = 0.08;
const MIN_CLEAR_SEAM_SCORE: f32 = 0.4;
/// The number of probes on each side of a block.
const PROBE_COUNT: usize = 10;
/// The number of probes on each side of a block that may lie on a gap, a rounded corner or a shadow.
const PROBE_INSET: usize = 2;

/// One way to divide a silhouette into blocks.
#[derive(Clone, Copy, Debug)]
pub(super) struct ShapeFit {
    pub(super) shape: Shape,
    /// The size of a block, as a fraction of a board cell.
    pub(super) pitch: f32,
    /// The deviation of the silhouette from equal square blocks, which is 0 for a perfect fit.
    pub(super) error: f32,
    /// From -1 to 1: positive if edges run between the blocks, and negative if they run through them.
    pub(super) seam_score: f32,
    /// Whether the phone game deals this shape.
    pub(super) is_standard: bool,
}

impl ShapeFit {
    /// Returns whether strong edges run between its blocks, which an icon or a letter lacks.
    pub(super) fn has_clear_seams(&self) -> bool {
        self.shape.count_cells() > 1 && self.seam_score > MIN_CLEAR_SEAM_SCORE
    }
}

/// Returns a fit for each number of rows and columns that gives about square blocks.
pub(super) fn list_fits(raster: &Raster, silhouette: &Silhouette) -> Vec<ShapeFit> {
    let counts = 1..=usize::from(Shape::MAX_SIZE);
    let lattices = iproduct!(counts.clone(), counts).map(|(column_count, row_count)| Lattice {
        raster,
        silhouette,
        column_count,
        row_count,
    });
    lattices.filter_map(|lattice| lattice.fit_shape()).collect()
}

struct Lattice<'a> {
    raster: &'a Raster,
    silhouette: &'a Silhouette,
    column_count: usize,
    row_count: usize,
}

impl Lattice<'_> {
    fn fit_shape(&self) -> Option<ShapeFit> {
        let (block_width, block_height) = self.block_size();
        let aspect_ratio = block_width.max(block_height) / block_width.min(block_height);
        // The longer side of the piece gives the more accurate pitch.
        let pitch = if self.column_count > self.row_count { block_width } else { block_height } / CELL_SIZE as f32;
        if aspect_ratio > MAX_ASPECT_RATIO || !(MIN_PITCH..MAX_PITCH).contains(&pitch) {
            return None;
        }
        let (mut cells, mut block_masks, mut occupancy_error) = (Bitboard::EMPTY, vec![], 0.0f32);
        for (row, column) in iproduct!(0..self.row_count, 0..self.column_count) {
            let occupancy = compute_fraction(self.probe_block(row, column, PROBE_INSET));
            occupancy_error = occupancy_error.max(occupancy.min(1.0 - occupancy));
            if occupancy > 0.5 {
                cells |= Bitboard::from(Cell::from_coordinates(row as i32, column as i32)?);
                block_masks.push(self.probe_block(row, column, 0));
            }
        }
        let shape = Shape::from_cells(cells)?;
        if (usize::from(shape.width()), usize::from(shape.height())) != (self.column_count, self.row_count) {
            return None;
        }
        // The blocks of a piece have the same outline, unlike the quadrants of a round button.
        let outline_variance = compute_mean((0..PROBE_COUNT * PROBE_COUNT).map(|index| {
            let fraction = compute_fraction(block_masks.iter().map(|mask| mask[index]));
            2.0 * fraction * (1.0 - fraction)
        }));
        let coverage = compute_fraction(block_masks.into_iter().flatten());
        Some(ShapeFit {
            shape,
            pitch,
            error: 0.7 * occupancy_error
                + outline_variance
                + 0.6 * (aspect_ratio - 1.0)
                + 0.2 * (1.0 - coverage)
                + FILLED_HOLES_ERROR * f32::from(self.silhouette.has_filled_holes),
            seam_score: self.score_seams(cells),
            is_standard: Rules::phone().iter_shapes().contains(&shape),
        })
    }

    fn block_size(&self) -> (f32, f32) {
        let bounds = &self.silhouette.bounds;
        (bounds.width() as f32 / self.column_count as f32, bounds.height() as f32 / self.row_count as f32)
    }

    /// Converts a position in blocks to the `(x, y)` of a sample.
    fn locate_point(&self, row: f32, column: f32) -> (usize, usize) {
        let ((block_width, block_height), bounds) = (self.block_size(), &self.silhouette.bounds);
        (bounds.columns.start + (column * block_width) as usize, bounds.rows.start + (row * block_height) as usize)
    }

    /// Returns whether each probe of a block that is at least `inset` from its sides is foreground.
    fn probe_block(&self, row: usize, column: usize, inset: usize) -> Vec<bool> {
        let offsets = (inset..PROBE_COUNT - inset).map(|index| (index as f32 + 0.5) / PROBE_COUNT as f32);
        let points =
            iproduct!(offsets.clone(), offsets).map(|(y, x)| self.locate_point(row as f32 + y, column as f32 + x));
        points.map(|(x, y)| self.silhouette.contains(x, y)).collect()
    }

    /// Compares the edges between adjacent `cells` with the edges through their centers.
    fn score_seams(&self, cells: Bitboard) -> f32 {
        let (mut seams, mut centers) = (vec![], vec![]);
        for (cell, is_vertical) in iproduct!(cells.iter_cells(), [false, true]) {
            // Returns the range of colors over most scanlines that cross `position`. A gem leaves some scanlines flat.
            let measure_edge = |position: f32| {
                let measure_scanline = |along: f32| {
                    let colors = [-0.15, -0.1, -0.05, 0.0, 0.05, 0.1, 0.15].map(|offset| {
                        let (row, column) =
                            if is_vertical { (position + offset, along) } else { (along, position + offset) };
                        let (x, y) = self.locate_point(f32::from(cell.row()) + row, f32::from(cell.column()) + column);
                        self.raster.pixel(x, y)
                    });
                    f32::from(compute_spread(&colors))
                };
                compute_quantile([0.15, 0.25, 0.4, 0.6, 0.75, 0.85].map(measure_scanline), 0.2)
            };
            centers.push(measure_edge(0.5));
            let previous_cells = if is_vertical { cells.shift_up(1) } else { cells.shift_left(1) };
            if previous_cells.contains(cell) {
                seams.push(measure_edge(1.0));
            }
        }
        // A single block or a diagonal has no seam, and is compared with a seam of moderate strength.
        let seam = if seams.is_empty() { 25.0 } else { compute_quantile(seams, 0.25) };
        let center = compute_quantile(centers, 0.4);
        (seam - center) / (seam + center + 8.0)
    }
}

//! The board's pixels, resampled to a fixed size for each cell.

use itertools::iproduct;

use crate::engine::{BOARD_SIZE, Cell};
use crate::screenshot::aggregate::compute_fraction;
use crate::screenshot::color::{Color, compute_distance, compute_luma, compute_median_color};
use crate::screenshot::grid::Grid;
use crate::screenshot::raster::{Raster, Rectangle};

/// The number of samples on each side of a cell.
pub(super) const CELL_SIZE: usize = 16;
/// The number of samples on each side of the board.
pub(super) const BOARD_SAMPLE_SIZE: usize = CELL_SIZE * BOARD_SIZE as usize;
/// The number of samples on each side of a cell that may belong to a grid line or a gap.
pub(super) const LINE_INSET: usize = 2;
/// The number of samples on each side of a cell that a gem leaves visible.
pub(super) const BORDER_WIDTH: usize = 4;
/// The maximum distance of a sample from the color of a plain face, which may have a gradient.
const MAX_FACE_DEVIATION: u8 = 26;

pub(super) struct BoardSamples {
    pub(super) raster: Raster,
}

impl BoardSamples {
    pub(super) fn new(image: &Raster, grid: &Grid) -> Self {
        let [horizontal, vertical] = grid.axes.map(|axis| axis.to_sampling(0.0, CELL_SIZE, BOARD_SAMPLE_SIZE));
        Self { raster: image.resample_area(horizontal, vertical) }
    }

    /// Iterates over the samples of `cell` that are at least `inset` from its sides.
    pub(super) fn iter_colors(&self, cell: Cell, inset: usize) -> impl Iterator<Item = Color> {
        select_square(locate_cell(cell), inset).iter_points().map(|(x, y)| self.raster.pixel(x, y))
    }

    /// Returns the sample at `(across, along)`, which is `(x, y)` unless `is_transposed`.
    pub(super) fn read_sample(&self, is_transposed: bool, across: usize, along: usize) -> Color {
        if is_transposed { self.raster.pixel(along, across) } else { self.raster.pixel(across, along) }
    }

    /// Returns the median color of `cell`, without its grid lines.
    pub(super) fn compute_cell_color(&self, cell: Cell) -> Color {
        compute_median_color(self.iter_colors(cell, LINE_INSET))
    }

    /// Iterates over the samples of the cell-sized square at `origin` from `start_inset` to before `end_inset`.
    pub(super) fn iter_ring(
        &self,
        origin: (usize, usize),
        start_inset: usize,
        end_inset: usize,
    ) -> impl Iterator<Item = Color> {
        let hole = select_square(origin, end_inset);
        let points = select_square(origin, start_inset).iter_points().filter(move |&(x, y)| !hole.contains(x, y));
        points.map(|(x, y)| self.raster.pixel(x, y))
    }

    /// Returns the color of the face of `cell` on its side toward the adjacent cell `neighbor`.
    pub(super) fn read_side_color(&self, cell: Cell, neighbor: Cell) -> Color {
        let ((x, y), (neighbor_x, neighbor_y)) = (locate_cell(cell), locate_cell(neighbor));
        self.raster.pixel((3 * x + neighbor_x) / 4 + CELL_SIZE / 2, (3 * y + neighbor_y) / 4 + CELL_SIZE / 2)
    }

    /// Returns whether `predicate` holds for most rays that enter the cell-sized square at `origin` through each side.
    ///
    /// A ray is the colors at depths from -1 to [`BORDER_WIDTH`]. A side beyond the board is skipped.
    pub(super) fn all_sides_match(&self, (x, y): (usize, usize), predicate: impl Fn(&[Color]) -> bool) -> bool {
        iproduct!([false, true], [false, true]).all(|(is_transposed, is_far_side)| {
            let (across, along) = if is_transposed { (y, x) } else { (x, y) };
            let read_ray = |along: usize| -> [Color; BORDER_WIDTH + 2] {
                std::array::from_fn(|index| {
                    let across =
                        if is_far_side { across + CELL_SIZE - index } else { (across + index).saturating_sub(1) };
                    self.read_sample(is_transposed, across, along)
                })
            };
            let rays = (along + BORDER_WIDTH..along + CELL_SIZE - BORDER_WIDTH).map(read_ray);
            is_far_side && across + CELL_SIZE > BOARD_SAMPLE_SIZE
                || compute_fraction(rays.map(|ray| predicate(&ray))) > 0.8
        })
    }

    /// Returns whether the middle of the cell-sized square at `origin` has one color, unlike text or a gem.
    pub(super) fn has_plain_face(&self, origin: (usize, usize)) -> bool {
        let colors = select_square(origin, BORDER_WIDTH).iter_points().map(|(x, y)| self.raster.pixel(x, y));
        let face_color = compute_median_color(colors.clone());
        compute_fraction(colors.map(|color| compute_distance(color, face_color) <= MAX_FACE_DEVIATION)) >= 0.9
    }

    /// Returns the lumas near the sides of the cell-sized square at `origin`, where a block has its bevel.
    pub(super) fn list_border_lumas(&self, origin: (usize, usize)) -> Vec<f32> {
        self.iter_ring(origin, 0, BORDER_WIDTH).map(compute_luma).map(f32::from).collect()
    }
}

/// Returns the `(x, y)` of the top left sample of `cell`.
pub(super) fn locate_cell(cell: Cell) -> (usize, usize) {
    (usize::from(cell.column()) * CELL_SIZE, usize::from(cell.row()) * CELL_SIZE)
}

fn select_square((x, y): (usize, usize), inset: usize) -> Rectangle {
    Rectangle { columns: x + inset..x + CELL_SIZE - inset, rows: y + inset..y + CELL_SIZE - inset }
}

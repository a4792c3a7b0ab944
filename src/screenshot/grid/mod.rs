//! Locates the board: nine evenly spaced lines in each direction, with no edges midway between them.

mod edge_map;
mod scoring;
mod search;

use super::raster::{Raster, Sampling};
use crate::engine::{BOARD_SIZE, Bitboard};
use edge_map::EdgeMap;
use scoring::GridScorer;
use search::GridSearch;

/// The number of cells on each axis.
const CELL_COUNT: i32 = BOARD_SIZE as i32;
/// The minimum width and height of an image, in pixels.
const MIN_IMAGE_SIZE: usize = 64;
/// An image whose shorter side is below this is scaled up for the search.
const MIN_SEARCH_SIZE: f32 = 240.0;
/// The repeated pixels around the scaled image, which admit a board that is cropped at its outer lines.
const PADDING: usize = 8;

/// The evenly spaced lines of a grid on one axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    /// The position of the first line.
    pub(super) origin: f32,
    /// The distance between lines.
    pub(super) pitch: f32,
}

/// An 8×8 grid in the pixel coordinates of the image.
#[derive(Clone, Copy, Debug)]
pub(super) struct Grid {
    /// The horizontal axis, then the vertical one.
    pub(super) axes: [Axis; 2],
    /// The evidence for the grid's lines, from 0 to 1.
    pub(super) score: f32,
    /// The numbers of columns and of rows over which the lines run.
    pub(super) extent: [usize; 2],
    /// The cells that have a visible line on at most one side.
    pub(super) unlined_cells: Bitboard,
}

impl Axis {
    /// Returns the position that is `cell_offset` cells past the first line.
    pub(super) fn locate_offset(self, cell_offset: f32) -> f32 {
        self.origin + cell_offset * self.pitch
    }

    /// Returns `count` samples at `samples_per_cell`, starting `cell_offset` cells past the first line.
    pub(super) fn to_sampling(self, cell_offset: f32, samples_per_cell: usize, count: usize) -> Sampling {
        Sampling { start: self.locate_offset(cell_offset), step: self.pitch / samples_per_cell as f32, count }
    }

    pub(super) fn shift_origin(self, cell_offset: f32) -> Self {
        Self { origin: self.locate_offset(cell_offset), ..self }
    }

    /// Returns the axis with `pitch` that has the same middle line.
    pub(super) fn scale_about_center(self, pitch: f32) -> Self {
        Self { origin: self.origin + (self.pitch - pitch) * CELL_COUNT as f32 / 2.0, pitch }
    }

    fn overlaps_axis(self, other: Self) -> bool {
        self.origin < other.locate_end() && other.origin < self.locate_end()
    }

    fn locate_end(self) -> f32 {
        self.locate_offset(CELL_COUNT as f32)
    }
}

/// Returns the grids of `image` that do not overlap a better one, best first.
///
/// The search scales a larger image down to `search_pixel_count` pixels.
pub(super) fn find_grids(image: &Raster, search_pixel_count: usize) -> Vec<Grid> {
    let shorter_side = image.width.min(image.height);
    if shorter_side < MIN_IMAGE_SIZE {
        return vec![];
    }
    let step = (image.pixels.len() as f32 / search_pixel_count as f32).sqrt();
    let step = step.max((shorter_side as f32 / MIN_SEARCH_SIZE).min(1.0));
    let start = -(PADDING as f32) * step;
    let make_sampling = |length: usize| Sampling { start, step, count: (length as f32 / step) as usize + 2 * PADDING };
    let maps = EdgeMap::from_raster(&image.resample_area(make_sampling(image.width), make_sampling(image.height)));
    let scorer = GridScorer { maps };
    let grids = GridSearch { scorer: &scorer, scale: step }.find_disjoint_grids();
    let to_grid = |axes: [Axis; 2]| Grid {
        axes: axes.map(|axis| Axis { origin: start + axis.origin * step, pitch: axis.pitch * step }),
        score: scorer.score_lines(axes, GridScorer::score_segment),
        extent: [0, 1].map(|dimension| scorer.measure_extent(axes, dimension)),
        unlined_cells: scorer.find_unlined_cells(axes),
    };
    grids.into_iter().map(to_grid).collect()
}

//! Finds objects below the board as connected components of edges, which needs no model of the background.

use itertools::{Itertools, izip};

use super::CELL_SIZE;
use crate::screenshot::color::Color;
use crate::screenshot::raster::{Raster, Rectangle};

/// The distance on each side of a sample over which the gradient is measured. It also joins the blocks of a piece.
pub(super) const GRADIENT_RADIUS: usize = 2;
/// A longer straight edge belongs to a panel or a frame, and is removed so that it does not join pieces.
const MAX_EDGE_LENGTH: usize = 7 * CELL_SIZE / 2;
/// The minimum width and height of an object.
const MIN_OBJECT_SIZE: usize = CELL_SIZE / 6;

/// The color differences across each sample of a raster.
pub(super) struct Gradients {
    width: usize,
    horizontal: Vec<u8>,
    vertical: Vec<u8>,
}

impl Gradients {
    pub(super) fn new(raster: &Raster) -> Self {
        let Raster { width, height, .. } = *raster;
        let select_row = |y: usize| &raster.pixels[y.min(height - 1) * width..][..width];
        let (mut horizontal, mut vertical) = (vec![], vec![]);
        for y in 0..height {
            let row = select_row(y);
            let padded = [&[row[0]; GRADIENT_RADIUS], row, &[row[width - 1]; GRADIENT_RADIUS]].concat();
            horizontal.extend(compute_gradients([&padded, row, &padded[2 * GRADIENT_RADIUS..]]));
            vertical
                .extend(compute_gradients([y.saturating_sub(GRADIENT_RADIUS), y, y + GRADIENT_RADIUS].map(select_row)));
        }
        Self { width, horizontal, vertical }
    }

    /// Returns the bounding boxes of the components of the samples whose gradient exceeds `threshold`.
    pub(super) fn find_objects(&self, threshold: u8) -> Vec<Rectangle> {
        let width = self.width;
        let mut is_edge: Vec<bool> = self.vertical.iter().map(|&gradient| gradient > threshold).collect();
        for run in is_edge.chunks_mut(width).flat_map(|row| row.chunk_by_mut(|first, second| first == second)) {
            if run.len() > MAX_EDGE_LENGTH {
                run.fill(false);
            }
        }
        for (is_edge, &gradient) in is_edge.iter_mut().zip(&self.horizontal) {
            *is_edge |= gradient > threshold;
        }
        let mut objects = vec![];
        for index in 0..is_edge.len() {
            if is_edge[index] {
                objects.push(remove_component(&mut is_edge, width, index));
            }
        }
        objects.retain(|bounds| bounds.width().min(bounds.height()) >= MIN_OBJECT_SIZE);
        merge_adjacent_objects(objects)
    }
}

/// Returns the gradient at each sample of the middle one of `rows`, whose neighbors are in the other two.
fn compute_gradients(rows: [&[Color]; 3]) -> Vec<u8> {
    let [before, center, after] = rows.map(<[Color]>::as_flattened);
    // On a thin seam, `before` and `after` are equal.
    let differences = izip!(before, center, after)
        .map(|(before, &center, &after)| before.abs_diff(after).max(before.abs_diff(center)));
    differences.collect_vec().as_chunks().0.iter().map(|&[red, green, blue]| red.max(green).max(blue)).collect()
}

/// Joins small objects whose bounding boxes touch, such as the rounded blocks of a diagonal piece.
fn merge_adjacent_objects(objects: Vec<Rectangle>) -> Vec<Rectangle> {
    let is_small = |bounds: &Rectangle| bounds.width().max(bounds.height()) < 3 * CELL_SIZE / 2;
    let mut merged: Vec<Rectangle> = vec![];
    for mut bounds in objects {
        while is_small(&bounds)
            && let Some(index) =
                merged.iter().position(|other| is_small(other) && other.intersects(&bounds.add_margin(1)))
        {
            bounds = bounds.compute_union(&merged.swap_remove(index));
        }
        merged.push(bounds);
    }
    merged
}

/// Clears the 8-connected component of `mask` at `start_index`, and returns its bounding box.
fn remove_component(mask: &mut [bool], width: usize, start_index: usize) -> Rectangle {
    let height = mask.len() / width;
    let (x, y) = (start_index % width, start_index / width);
    let mut bounds = Rectangle { columns: x..x + 1, rows: y..y + 1 };
    let mut stack = vec![(x, y)];
    mask[start_index] = false;
    while let Some((x, y)) = stack.pop() {
        bounds.columns = bounds.columns.start.min(x)..bounds.columns.end.max(x + 1);
        bounds.rows = bounds.rows.start.min(y)..bounds.rows.end.max(y + 1);
        for y in y.saturating_sub(1)..(y + 2).min(height) {
            for x in x.saturating_sub(1)..(x + 2).min(width) {
                if std::mem::take(&mut mask[y * width + x]) {
                    stack.push((x, y));
                }
            }
        }
    }
    bounds
}

//! Draws a cell as a sprite of any size. Each state has its own shape, so that none is distinguished by color alone.

use blockwise::engine::{Bitboard, Cell};
use itertools::iproduct;
use ratatui::style::Style;

use super::RenderContext;
use super::grid::{CellState, Grid};
use super::pixels::PixelRect;
use crate::config::{Rgb, SurfaceColors};

/// From this size in pixels, cells have a grid line between them.
const MIN_DETAILED_SIZE: i32 = 8;
/// From this size in pixels, a cell has room for an outline or a mark.
const MIN_OUTLINED_SIZE: i32 = 3;

/// Returns the color of the pixel at `x` and `y` of a beveled block, or `None` in the gap around the block.
pub fn shade_block(color: Rgb, size: i32, x: i32, y: i32) -> Option<Rgb> {
    let distances = compute_edge_distances(size, x, y)?;
    let nearest = distances.into_iter().min()?;
    let edge_brightness = if size <= 3 { [0.17, 0.17, -0.15, -0.15] } else { [0.3, 0.13, -0.17, -0.33] };
    let brightness = match nearest < (size / 6).max(1) {
        true => (0..4).filter(|&edge| distances[edge] == nearest).map(|edge| edge_brightness[edge]).sum(),
        false if size >= MIN_DETAILED_SIZE => 0.1 - 0.2 * y as f32 / size as f32,
        false => 0.0,
    };
    Some(color.adjust_brightness(brightness))
}

/// Returns the width of the grid line to the right of and below a cell of this `size`.
pub(super) fn compute_gap_width(size: i32) -> i32 {
    (size >= MIN_DETAILED_SIZE).into()
}

/// Returns the distances to the top, left, right and bottom edge of a block, or `None` in the gap around it.
fn compute_edge_distances(size: i32, x: i32, y: i32) -> Option<[i32; 4]> {
    let gap = compute_gap_width(size);
    let (right, bottom) = (size - gap - 1 - x, size - gap - 1 - y);
    (right >= 0 && bottom >= 0).then_some([y, x, right, bottom])
}

fn get_empty_color(surface: &SurfaceColors, cell: Cell) -> Rgb {
    surface.empty[usize::from((cell.row() + cell.column()) % 2)]
}

#[inline]
fn shade_cell(surface: &SurfaceColors, state: CellState, cell: Cell, size: i32, x: i32, y: i32) -> Option<Rgb> {
    let parity = usize::from((cell.row() + cell.column()) % 2);
    let [top, left, right, bottom] = compute_edge_distances(size, x, y)?;
    let (empty, stroke_width) = (get_empty_color(surface, cell), (size / 6).max(1));
    let shade = |color| shade_block(color, size, x, y);
    let tint = |color, weight| Some(empty.mix_with(color, weight));
    match state {
        CellState::Empty => Some(empty),
        // A single pixel has no bevel, so a checkerboard keeps the cells countable.
        CellState::Filled(index) if size == 1 => Some(surface.blocks[index].adjust_brightness([0.2, -0.2][parity])),
        CellState::Filled(index) | CellState::Labeled(index, _) | CellState::Held(index) => {
            shade(surface.blocks[index])
        }
        CellState::Inactive => shade(surface.inactive_block),
        CellState::Backdrop => Some(surface.inactive_block),
        CellState::PendingClear(index) if size <= MIN_OUTLINED_SIZE => {
            Some(surface.blocks[index].adjust_brightness(0.6))
        }
        CellState::PendingClear(index) => shade(surface.blocks[index].adjust_brightness(0.55)),
        CellState::Ghost(index, _) => tint(surface.blocks[index], 0.25),
        CellState::InvalidPreview => tint(surface.invalid, 0.3),
        CellState::Collision if (left - top).abs().min((right - top).abs()) < stroke_width => Some(surface.foreground),
        CellState::Collision => shade(surface.invalid),
        CellState::Clearing(index, progress) => {
            let is_inside = top.min(left).min(right).min(bottom) as f32 >= (progress - 0.3) * 0.7 * size as f32;
            let color = surface.blocks[index].adjust_brightness((0.95 - 1.1 * progress).max(0.0));
            Some(if is_inside { color } else { empty })
        }
        CellState::EditorCursor { is_filled } if size < MIN_OUTLINED_SIZE => {
            tint(surface.foreground, if is_filled || x == y { 1.0 } else { 0.3 })
        }
        CellState::EditorCursor { .. } if top.min(left).min(right).min(bottom) < stroke_width => {
            Some(surface.foreground)
        }
        CellState::EditorCursor { is_filled: true } => shade(surface.blocks[0]),
        CellState::EditorCursor { is_filled: false } => Some(empty),
    }
}

impl RenderContext<'_> {
    pub(super) fn draw_sprite_cell(&mut self, surface: &SurfaceColors, grid: Grid, cell: Cell, state: CellState) {
        let (area, size) = (grid.cell_area(cell), grid.cell_size);
        if state == CellState::Empty {
            // Most cells are empty, and one color is much faster than a shader.
            let length = size - compute_gap_width(size);
            return self
                .fill_pixels(PixelRect { width: length, height: length, ..area }, get_empty_color(surface, cell));
        }
        self.paint_pixels(area, |x, y, current| shade_cell(surface, state, cell, size, x, y).unwrap_or(current));
        let (label, foreground, background) = match state {
            CellState::Labeled(index, label) => (label, Rgb::BLACK, surface.blocks[index]),
            CellState::Ghost(index, Some(label)) => {
                (label, surface.foreground, surface.empty[0].mix_with(surface.blocks[index], 0.25))
            }
            _ => return,
        };
        let style = Style::new().fg(foreground.ensure_contrast(background, 4.5).into()).bg(background.into());
        self.set_cell(area.center_position(), label, style.bold());
    }

    /// Draws a line inside the perimeter of `cells`. It has no effect on cells that are characters or too small.
    pub fn draw_outline(&mut self, grid: Grid, cells: Bitboard, color: Rgb) {
        let size = grid.cell_size;
        let width = (size / 7).max(1);
        for cell in cells.iter_cells().filter(|_| size >= MIN_OUTLINED_SIZE) {
            let is_inside = |x: i32, y: i32| {
                let (row, column) = (i32::from(cell.row()), i32::from(cell.column()));
                Cell::from_coordinates(row + y.div_euclid(size), column + x.div_euclid(size))
                    .is_some_and(|neighbor| cells.contains(neighbor))
            };
            self.paint_pixels(grid.cell_area(cell), |x, y, current| {
                let is_interior =
                    iproduct!([x - width, x + width], [y - width, y + width]).all(|(x, y)| is_inside(x, y));
                if is_interior { current } else { color }
            });
        }
    }
}

//! Shapes outside a board or a tray.

use blockwise::engine::{Cell, Shape};
use blockwise::game::ColorMap;
use ratatui::layout::Rect;

use super::RenderContext;
use super::grid::{CellState, Grid};

/// The size of a thumbnail at cell size 1, including the gap to the next one.
pub const THUMBNAIL_WIDTH: u16 = 6;
pub const THUMBNAIL_HEIGHT: u16 = 3;

impl RenderContext<'_> {
    /// Draws `shapes` side by side at cell size 1. `color_index` overrides their own colors.
    pub fn draw_thumbnails(&mut self, area: Rect, shapes: &[Option<Shape>], color_index: Option<usize>) {
        for (x, &shape) in (area.x..).step_by(THUMBNAIL_WIDTH.into()).zip(shapes) {
            let area = Rect::new(x, area.y, THUMBNAIL_WIDTH - 1, THUMBNAIL_HEIGHT).intersection(area);
            shape
                .inspect(|&shape| self.draw_shape(area, shape, color_index.unwrap_or(ColorMap::shape_color(shape)), 1));
        }
    }

    /// Draws a decorative piece that depends on `index`. It is at most three cells wide and two cells high.
    pub fn draw_icon(&mut self, area: Rect, index: usize, cell_size: u16) {
        const ICONS: [&str; 8] = ["xxx/.x.", "xx/xx", "x../xxx", ".xx/xx.", "xx/x.", "xxx/xxx", "..x/xxx", "xx./.xx"];
        let Ok(shape) = ICONS[index % ICONS.len()].parse::<Shape>() else { return };
        let grid = Grid::from_center(Rect { height: cell_size, ..area }, shape.width(), shape.height(), cell_size);
        let state = CellState::Held(ColorMap::cycle_color(index));
        shape.mask().iter_cells().for_each(|cell| self.draw_grid_cell(grid, cell, state));
    }

    /// Draws `shape` at the center of `area`.
    pub fn draw_shape(&mut self, area: Rect, shape: Shape, color_index: usize, cell_size: u16) {
        let grid = Grid::from_center(area, shape.width(), shape.height(), cell_size);
        self.draw_clipped(area, |render| match render.surface {
            None if cell_size == 1 => render.draw_bitmap(grid.area, render.palette.blocks[color_index], |x, y| {
                Cell::from_coordinates(y, x).is_some_and(|cell| shape.mask().contains(cell))
            }),
            _ => shape
                .mask()
                .iter_cells()
                .for_each(|cell| render.draw_grid_cell(grid, cell, CellState::Filled(color_index))),
        });
    }
}

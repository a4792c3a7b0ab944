//! The geometry of a grid of square cells, and the states in which a cell is drawn.

use blockwise::engine::{Bitboard, Cell};
use ratatui::layout::Position;
use ratatui::style::Style;

use super::RenderContext;
use super::pixels::PixelRect;
use super::sprite::compute_gap_width;

/// A `usize` is an index into the palette's block colors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CellState {
    Empty,
    Filled(usize),
    /// Filled, with the initial of its owner.
    Labeled(usize, char),
    /// Filled and out of play: on a finished board, or in a piece that does not fit.
    Inactive,
    /// Filled before the step that a thumbnail shows.
    Backdrop,
    /// Part of the held piece at a legal origin.
    Held(usize),
    /// Part of the held piece at an illegal origin, over an empty cell.
    InvalidPreview,
    /// Part of the held piece, over a filled cell.
    Collision,
    /// In a line that a move would clear.
    PendingClear(usize),
    /// Part of a piece that is planned, or that another seat holds.
    Ghost(usize, Option<char>),
    /// Just cleared, with the progress of its fade in `0.0..1.0`.
    Clearing(usize, f32),
    EditorCursor {
        is_filled: bool,
    },
}

/// `area` and `cell_size` are in pixels. Cells that are drawn as characters have an even size.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub area: PixelRect,
    pub cell_size: i32,
}

impl Grid {
    /// Centers `column_count` × `row_count` cells in `area`.
    pub fn from_center(area: impl Into<PixelRect>, column_count: u8, row_count: u8, cell_size: u16) -> Self {
        let cell_size = i32::from(cell_size);
        let area = area.into().resize_centered(cell_size * i32::from(column_count), cell_size * i32::from(row_count));
        Self { area, cell_size }
    }

    pub fn translate_by(self, x_offset: i32, y_offset: i32) -> Self {
        Self { area: self.area.translate_by(x_offset, y_offset), ..self }
    }

    pub fn cell_area(self, cell: Cell) -> PixelRect {
        let size = self.cell_size;
        PixelRect { width: size, height: size, ..self.area }
            .translate_by(size * i32::from(cell.column()), size * i32::from(cell.row()))
    }

    /// Returns [`Self::cell_area`] without the grid line.
    pub fn block_area(self, cell: Cell) -> PixelRect {
        let size = self.cell_size - compute_gap_width(self.cell_size);
        PixelRect { width: size, height: size, ..self.cell_area(cell) }
    }

    /// Returns the fractional row and column of the center of the character at `position`.
    pub fn to_coordinates(self, position: Position) -> (f32, f32) {
        let to_cells = |pixel: f32, start: i32| (pixel - start as f32) / self.cell_size as f32;
        (to_cells(2.0 * f32::from(position.y) + 1.0, self.area.y), to_cells(f32::from(position.x) + 0.5, self.area.x))
    }
}

impl RenderContext<'_> {
    pub fn draw_grid_cell(&mut self, grid: Grid, cell: Cell, state: CellState) {
        match self.surface {
            Some(surface) => self.draw_sprite_cell(surface, grid, cell, state),
            None => self.draw_glyph_cell(grid, cell, state),
        }
    }

    /// Draws `symbol` at the center of each of `cells`, over whatever is there.
    pub fn draw_marks(&mut self, grid: Grid, cells: Bitboard, symbol: char) {
        let style = Style::from(self.palette.warning).bold();
        let style = self.surface.map_or(style, |surface| style.bg(surface.inset.into()));
        cells.iter_cells().for_each(|cell| self.set_cell(grid.cell_area(cell).center_position(), symbol, style));
    }

    /// Returns the largest cell size up to `max_size` that the cells can have. It may be zero.
    pub fn fit_cell_size(&self, max_size: u16) -> u16 {
        if self.surface.is_some() { max_size } else { max_size / 2 * 2 }
    }
}

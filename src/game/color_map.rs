//! The display color of each filled cell. The rules do not depend on it.

use crate::engine::{Bitboard, Cell, Move, Shape};

/// A color index in `0..8` for each cell, stored as three bit planes. Index 0 marks cells of the starting board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ColorMap([Bitboard; 3]);

impl ColorMap {
    /// Returns the color index of `shape`, in `1..8` and equal for all its orientations.
    pub fn shape_color(shape: Shape) -> usize {
        Self::cycle_color(2 * shape.count_cells() as usize + usize::from(shape.height().max(shape.width())))
    }

    /// Returns the color index at `index` in the endless sequence of the shapes' colors.
    pub fn cycle_color(index: usize) -> usize {
        1 + index % 7
    }

    /// Gives the cells of `placement` the color of its shape.
    pub fn paint_move(&mut self, placement: Move) {
        self.paint_cells(placement.to_mask(), Self::shape_color(placement.shape));
    }

    pub(super) fn paint_cells(&mut self, cells: Bitboard, color_index: usize) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane = if color_index >> bit & 1 == 1 { *plane | cells } else { *plane & !cells };
        }
    }

    /// Returns the color index of `cell`.
    pub fn color_index(&self, cell: Cell) -> usize {
        self.0.iter().enumerate().map(|(bit, plane)| usize::from(plane.contains(cell)) << bit).sum()
    }
}

//! Splits consecutive lines into the grids that are drawn side by side in them.

use std::ops::Range;

use itertools::Itertools;

use super::text_line::TextLine;
use crate::engine::{Rules, Shape};

/// The rows of one drawn piece. All have the same length, and a space is a cell that was left out.
pub(super) struct Grid(Vec<String>);

impl Grid {
    /// Returns the piece in the one-line notation.
    pub(super) fn to_notation(&self) -> String {
        self.0.join("/").replace(' ', ".")
    }

    /// Returns whether every cell of the bounding box is written.
    pub(super) fn is_rectangular(&self) -> bool {
        self.0.iter().all(|row| !row.contains(' '))
    }

    /// Returns whether the grid is one of the 41 shapes of the `blind` rules.
    pub(super) fn is_standard_shape(&self) -> bool {
        self.to_notation().parse().is_ok_and(|shape: Shape| Rules::blind().iter_shapes().contains(&shape))
    }
}

/// Returns the grids from left to right, or `None` if they are not aligned.
///
/// `cell_stride` is the number of characters from one cell to the next. At least that many blank columns separate
/// two grids.
pub(super) fn split_grids(lines: &[TextLine], cell_stride: usize) -> Option<Vec<Grid>> {
    let rows = lines.iter().map(|line| line.cells.replace('\t', " ").chars().collect_vec()).collect_vec();
    // Where the display width is unknown, each row must repeat the whitespace of the first.
    let has_same_whitespace = |row: &Vec<char>| {
        row.len() <= rows[0].len() && row.iter().zip(&rows[0]).all(|(&cell, &above)| (cell == ' ') == (above == ' '))
    };
    let is_left_aligned = || rows.iter().all(|row| !row.contains(&' '));
    if !(lines.iter().all(|line| line.is_monospaced) || is_left_aligned() || rows.iter().all(has_same_whitespace)) {
        return None;
    }
    let column_ranges = find_column_ranges(&rows, cell_stride);
    let spans_all_grids =
        |row: &Vec<char>| column_ranges.iter().all(|range| range.clone().any(|column| read_cell(row, column) != ' '));
    if !rows.iter().any(spans_all_grids) {
        return None;
    }
    column_ranges.iter().map(|range| extract_grid(&rows, range, cell_stride)).collect()
}

fn read_cell(row: &[char], column: usize) -> char {
    row.get(column).copied().unwrap_or(' ')
}

fn find_column_ranges(rows: &[Vec<char>], cell_stride: usize) -> Vec<Range<usize>> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let columns = (0..width).filter(|&column| rows.iter().any(|row| read_cell(row, column) != ' ')).collect_vec();
    columns.chunk_by(|left, right| right - left <= cell_stride).map(|run| run[0]..run[run.len() - 1] + 1).collect()
}

/// Returns `None` if a character is between two cell columns.
fn extract_grid(rows: &[Vec<char>], columns: &Range<usize>, cell_stride: usize) -> Option<Grid> {
    let mut grid_rows: Vec<String> = vec![];
    for row in rows {
        let cells = columns.clone().map(|column| read_cell(row, column));
        if cells.clone().enumerate().any(|(offset, cell)| offset % cell_stride != 0 && cell != ' ') {
            return None;
        }
        grid_rows.push(cells.step_by(cell_stride).collect());
    }
    let has_cell = |row: &String| !row.trim().is_empty();
    let (top, bottom) = (grid_rows.iter().position(has_cell)?, grid_rows.iter().rposition(has_cell)?);
    Some(Grid(grid_rows.drain(top..=bottom).collect()))
}

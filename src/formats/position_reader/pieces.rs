//! Interprets the lines under a board as pieces. docs/SOLVER.md specifies the layouts.

use itertools::Itertools;

use super::grid::{Grid, split_grids};
use super::text_line::TextLine;
use super::{Ambiguity, PositionError};
use crate::engine::{Shape, TRAY_SIZE};

/// A piece in the one-line notation, with the line on which it starts.
pub(super) struct PieceText {
    pub line_number: usize,
    pub notation: String,
}

/// The whitespace of a board, which determines the meaning of whitespace in its pieces.
pub(super) struct BoardLayout<'a> {
    /// The whitespace between two cells.
    pub cell_gap: Option<&'a str>,
    /// Whether a blank line follows every row.
    pub is_double_spaced: bool,
}

/// Returns the pieces of `lines` in reading order. Each line must have a cell.
pub(super) fn split_pieces(mut lines: Vec<TextLine>, layout: &BoardLayout) -> Result<Vec<PieceText>, PositionError> {
    let Some(first_line_number) = lines.first().map(|line| line.line_number) else { return Ok(vec![]) };
    if let Some(cell_gap) = layout.cell_gap.filter(|_| lines.iter().all(TextLine::has_only_separate_cells)) {
        lines.iter_mut().for_each(|line| line.cells = line.cells.replace(cell_gap, " ").replace(" / ", "/"));
    }
    let cell_stride = find_cell_stride(&lines, layout)?;
    let has_notation = lines.iter().any(|line| line.cells.contains('/'));
    if layout.is_double_spaced && lines.len() > 1 && !has_notation {
        return Err(PositionError::Ambiguous(first_line_number, Ambiguity::LinesOrGrid));
    }
    let blocks = lines.chunk_by(|above, below| above.line_number + 1 == below.line_number).collect_vec();
    let is_stacked = blocks.len() > 1 && !has_notation;
    let pieces = blocks.into_iter().map(|block| {
        split_block(block, cell_stride, is_stacked)
            .map_err(|ambiguity| PositionError::Ambiguous(block[0].line_number, ambiguity))
    });
    pieces.flatten_ok().collect()
}

/// Returns 2 if single spaces separate the cells of a piece, and 1 if they separate pieces.
fn find_cell_stride(lines: &[TextLine], layout: &BoardLayout) -> Result<usize, PositionError> {
    let has_spaced_cells = |line: &&TextLine| line.has_only_separate_cells() && line.iter_gaps().contains(" ");
    let Some(line) = lines.iter().find(has_spaced_cells) else { return Ok(1) };
    let is_consistent = lines.iter().all(TextLine::has_only_separate_cells);
    let has_other_separator = lines.len() > 1 || line.iter_gaps().any(|gap| gap != " ");
    let is_single_piece = || line.cells.replace(' ', "").parse::<Shape>().is_ok();
    match (layout.cell_gap.is_some(), has_other_separator) {
        (true, true) if is_consistent => Ok(2),
        (true, false) if line.count_words() <= TRAY_SIZE && !is_single_piece() => Ok(1),
        (false, false) => Ok(1),
        (false, true) if !is_consistent && lines.iter().all(|line| !line.cells.contains('/')) => Ok(1),
        _ => Err(PositionError::Ambiguous(line.line_number, Ambiguity::Spaces)),
    }
}

/// Splits consecutive lines. `is_stacked` is whether blank lines are known to separate grids.
fn split_block(block: &[TextLine], cell_stride: usize, is_stacked: bool) -> Result<Vec<PieceText>, Ambiguity> {
    let split_lines = || block.iter().flat_map(|line| split_words(line, cell_stride)).collect();
    let is_grid_row = |line: &TextLine| line.cells.contains('.') && !line.cells.contains('/');
    let has_grid_row = block.iter().any(is_grid_row);
    if block.len() == 1 {
        return Ok(split_lines());
    } else if block.iter().any(|line| line.cells.contains('/')) {
        return if has_grid_row { Err(Ambiguity::LinesOrGrid) } else { Ok(split_lines()) };
    }
    let grids = split_grids(block, cell_stride).ok_or(Ambiguity::UnalignedGrid)?;
    if !is_stacked && !has_grid_row {
        let has_equal_indentation =
            block.iter().map(|line| line.cells.len() - line.cells.trim_start().len()).all_equal();
        let is_padded = !has_equal_indentation || block.iter().flat_map(TextLine::iter_gaps).any(|gap| gap.len() > 1);
        let has_one_word_per_line = block.iter().all(|line| split_words(line, cell_stride).count() == 1);
        let can_be_grid =
            |grid: &Grid| block.len() <= Shape::MAX_SIZE.into() && (grid.is_rectangular() || grid.is_standard_shape());
        match &grids[..] {
            [grid] if has_one_word_per_line && has_equal_indentation && !can_be_grid(grid) => return Ok(split_lines()),
            [_, _, ..] if is_padded => {}
            _ => return Err(Ambiguity::LinesOrGrid),
        }
    }
    if !grids.iter().all(|grid| grid.is_rectangular() || grid.is_standard_shape()) {
        return Err(Ambiguity::UnalignedGrid);
    }
    Ok(grids.iter().map(|grid| PieceText { line_number: block[0].line_number, notation: grid.to_notation() }).collect())
}

/// Splits `line` at each tab and at each run of at least `cell_stride` spaces.
fn split_words(line: &TextLine, cell_stride: usize) -> impl Iterator<Item = PieceText> {
    let words = line.cells.split('\t').flat_map(move |text| text.split(&"  "[..cell_stride]));
    let notations = words.map(|word| word.replace(' ', "")).filter(|notation| !notation.is_empty());
    notations.map(|notation| PieceText { line_number: line.line_number, notation })
}

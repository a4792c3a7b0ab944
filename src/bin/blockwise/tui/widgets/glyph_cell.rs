//! Draws a cell in characters. Each state has its own pattern, so that none is distinguished by color alone.

use blockwise::engine::Cell;
use itertools::iproduct;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::RenderContext;
use super::grid::{CellState, Grid};

#[derive(Clone, Copy)]
enum CellPattern {
    /// A square with a gap to its neighbors.
    Solid,
    /// One character over the whole cell.
    Fill(char),
    Outline,
    Blank,
}

impl RenderContext<'_> {
    pub(super) fn draw_glyph_cell(&mut self, grid: Grid, cell: Cell, state: CellState) {
        let (Position { x, y }, scale) = (grid.cell_area(cell).to_rect().as_position(), grid.cell_size as u16 / 2);
        let (pattern, label, style) = self.resolve_cell_style(state);
        let (last_column, last_row) = (2 * scale - 2, scale - 1);
        for (row, column) in iproduct!(0..scale, 0..2 * scale) {
            let symbol = match pattern {
                CellPattern::Fill(symbol) => symbol,
                CellPattern::Solid if scale == 1 && self.is_ascii => ['[', ']'][usize::from(column)],
                CellPattern::Solid if scale == 1 => '█',
                CellPattern::Outline if scale == 1 => [' ', '·'][usize::from(column)],
                _ if column > last_column => ' ',
                CellPattern::Solid if row == last_row && !self.is_ascii => '▀',
                CellPattern::Solid => '█',
                CellPattern::Outline => {
                    select_outline_symbol([row == 0, row == last_row, column == 0, column == last_column])
                }
                CellPattern::Blank => ' ',
            };
            self.set_cell(Position::new(x + column, y + row), symbol, style);
        }
        if let Some(label) = label {
            let is_on_solid = matches!(pattern, CellPattern::Solid | CellPattern::Fill('▓')) && !self.is_ascii;
            self.set_cell(
                Position::new(x + scale - 1, y + (scale - 1) / 2),
                label,
                if is_on_solid { style.reversed().bold() } else { style },
            );
        }
    }

    fn resolve_cell_style(&self, state: CellState) -> (CellPattern, Option<char>, Style) {
        use CellPattern::{Blank, Outline, Solid};
        let get_block_style = |color_index: usize| Style::from(self.palette.blocks[color_index]);
        let fill = |unicode: char, ascii: char| CellPattern::Fill(if self.is_ascii { ascii } else { unicode });
        match state {
            CellState::Empty => (Blank, Some('·'), Style::new().dim()),
            CellState::Filled(color_index) => (Solid, None, get_block_style(color_index)),
            CellState::Labeled(color_index, label) => (Solid, Some(label), get_block_style(color_index)),
            CellState::Held(color_index) => (fill('▓', '@'), None, get_block_style(color_index).bold()),
            CellState::InvalidPreview => (fill('░', ':'), None, self.palette.bad.into()),
            CellState::Collision => (fill('▓', 'X'), Some('X'), Style::from(self.palette.bad).bold()),
            CellState::PendingClear(color_index) if self.is_ascii => {
                (CellPattern::Fill('='), None, get_block_style(color_index).bold())
            }
            CellState::PendingClear(color_index) => (Solid, Some('*'), get_block_style(color_index)),
            CellState::Ghost(color_index, label) => (Outline, label.or(Some('o')), get_block_style(color_index).bold()),
            CellState::Clearing(_, ..0.25) => (Solid, None, Style::new().bold()),
            CellState::Clearing(color_index, ..0.5) => (fill('▒', '*'), None, get_block_style(color_index)),
            CellState::Clearing(color_index, ..0.75) => (fill('░', '+'), None, get_block_style(color_index)),
            CellState::Clearing(color_index, _) => (Blank, Some('+'), get_block_style(color_index)),
            CellState::Inactive | CellState::Backdrop => (fill('▒', '%'), None, Style::new()),
            CellState::EditorCursor { is_filled: true } => (fill('▓', '@'), Some('+'), self.palette.accent.into()),
            CellState::EditorCursor { is_filled: false } => {
                (Outline, Some('+'), Style::from(self.palette.accent).bold())
            }
        }
    }
}

/// `edges` tells whether the character is on the top, bottom, left and right edge.
fn select_outline_symbol(edges: [bool; 4]) -> char {
    match edges {
        [true, _, true, _] => '╭',
        [true, _, _, true] => '╮',
        [_, true, true, _] => '╰',
        [_, true, _, true] => '╯',
        [true, ..] | [_, true, ..] => '─',
        [.., true, _] | [.., true] => '│',
        _ => ' ',
    }
}

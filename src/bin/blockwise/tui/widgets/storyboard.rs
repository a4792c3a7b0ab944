//! A plan as one thumbnail for each step, on the board before that step.

use blockwise::engine::{BOARD_SIZE, Bitboard, MoveResult, TRAY_SIZE};
use blockwise::game::ColorMap;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::board::BoardWidget;
use super::grid::{CellState, Grid};
use super::layout::{split_evenly, take_rows};
use super::{HitRegion, RenderContext};
use crate::text::format::{format_abbreviated, format_lines};

/// The label above a thumbnail, and the two rows below it.
const TEXT_ROW_COUNT: u16 = 3;

#[derive(Default)]
pub struct StoryboardWidget<'a> {
    pub moves: &'a [MoveResult],
    /// The step that the board shows. If there is one, a click selects a step.
    pub selected_index: Option<usize>,
    /// The board on which the pieces after `moves` do not fit.
    pub blocked_board: Option<Bitboard>,
    /// Whether a clear is shown with its combo instead of its points.
    pub hides_points: bool,
}

impl<'a> StoryboardWidget<'a> {
    pub fn new(moves: &'a [MoveResult], selected_index: usize) -> Self {
        Self { moves, selected_index: Some(selected_index), ..Self::default() }
    }

    /// Draws at the top of `area`, and removes those rows. It leaves `reserved_row_count` rows if it can.
    /// If no thumbnail fits, each step is a line of text.
    pub fn draw_storyboard(&self, render: &mut RenderContext, area: &mut Rect, reserved_row_count: u16) {
        let compute_size =
            |height: u16| (area.width.saturating_sub(2) / 24).min(height.saturating_sub(TEXT_ROW_COUNT) / 4);
        let max_size =
            compute_size(area.height.saturating_sub(reserved_row_count)).max(compute_size(area.height).min(1));
        let cell_size = render.fit_cell_size(max_size);
        if cell_size == 0 {
            let lines: Vec<_> = (0..self.moves.len()).map(|index| self.format_step(render, index)).collect();
            return render.draw_rows(take_rows(area, lines.len() as u16), lines);
        }
        let columns = split_evenly::<TRAY_SIZE>(take_rows(area, 4 * cell_size + TEXT_ROW_COUNT), 1);
        for (index, mut column) in columns.into_iter().enumerate() {
            let (label, board, captions) = match (self.moves.get(index), self.blocked_board) {
                (Some(step), _) => (self.get_label(index), build_thumbnail(step), self.format_captions(render, step)),
                (None, Some(board)) if index == self.moves.len() => {
                    let captions = ["no room".fg(render.palette.bad), "".into()];
                    ("Stuck", BoardWidget::new(board, |_| CellState::Backdrop), captions)
                }
                _ => return,
            };
            let is_selected = self.selected_index == Some(index);
            if is_selected {
                render.fill_background(column, |surface| surface.selection);
            }
            if self.selected_index.is_some() && index < self.moves.len() {
                render.register_hit_region(column, HitRegion::Step(index));
            }
            let label = if is_selected { format!("▶ {label}").bold() } else { label.dim() };
            render.draw_line(Line::from(label).centered(), take_rows(&mut column, 1));
            let grid = Grid::from_center(take_rows(&mut column, 4 * cell_size), BOARD_SIZE, BOARD_SIZE, cell_size);
            board.draw_grid(render, grid);
            render.draw_rows(column, captions.map(|caption| Line::from(caption).centered()).into());
        }
    }

    fn get_label(&self, index: usize) -> &'static str {
        let is_last = index + 1 == self.moves.len() && self.blocked_board.is_none();
        match index {
            _ if is_last => "Last",
            0 => "First",
            _ => "Then",
        }
    }

    /// Returns the origin with the gain, and the cleared lines.
    fn format_captions(&self, render: &RenderContext, step: &MoveResult) -> [Span<'static>; 2] {
        let gain = match (self.hides_points, step.lines.is_empty()) {
            (false, _) => format!(" +{}", format_abbreviated(step.points, 6)),
            (true, false) => format!(" ×{}", step.combo),
            (true, true) => String::new(),
        };
        let style = if step.lines.is_empty() { Style::new() } else { Style::from(render.palette.warning).bold() };
        [format!("{}{gain}", step.placement.origin), format_lines(step.lines)].map(|text| Span::styled(text, style))
    }

    fn format_step(&self, render: &RenderContext, index: usize) -> Line<'static> {
        let step = &self.moves[index];
        let marker = if self.selected_index == Some(index) { "▶" } else { " " };
        let [target, lines] = self.format_captions(render, step);
        let label = format!("{marker}{:<6}", self.get_label(index)).bold();
        Line::from(vec![label, format!("piece {} → ", step.placement.slot + 1).into(), target, " ".into(), lines])
    }
}

fn build_thumbnail(step: &MoveResult) -> BoardWidget<'static> {
    let (mut board, color_index) =
        (BoardWidget::new(step.board_before, |_| CellState::Backdrop), ColorMap::shape_color(step.placement.shape));
    board.set_cells(step.lines.to_mask(), CellState::PendingClear(color_index));
    board.set_cells(step.placement.to_mask(), CellState::Held(color_index));
    board
}

//! Draws the first page of the review: the costliest trays, each with the reason for the better plan on its board.

use blockwise::analysis::{HintReason, Review, TrayEvaluation, TrayReplay};
use blockwise::engine::BOARD_SIZE;
use blockwise::game::ColorMap;
use itertools::{Itertools, chain};
use ratatui::layout::{Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;

use crate::text::analysis::format_best_plan_reason;
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::board::BoardWidget;
use crate::tui::widgets::grid::{CellState, Grid};
use crate::tui::widgets::layout::{GUTTER_WIDTH, ScreenLayout, split_evenly, take_rows};

pub const TOP_MISTAKE_COUNT: usize = 3;
/// The heading, the caption and the sentences of one mistake.
const TEXT_ROW_COUNT: u16 = 8;

/// `tray_indices` are in descending order of regret.
pub fn draw_top_mistakes(
    render: &mut RenderContext,
    layout: &ScreenLayout,
    area: Rect,
    review: &Review,
    tray_indices: &[usize],
    selected_rank: usize,
) {
    let columns = split_evenly::<TOP_MISTAKE_COUNT>(area, GUTTER_WIDTH);
    for (rank, (&tray_index, mut column)) in tray_indices.iter().zip(columns).enumerate() {
        let Some((tray, evaluation)) = review.replay_tray(tray_index).zip(review.evaluation(tray_index)) else {
            continue;
        };
        let mut explanation = render.format_grade(evaluation, &tray.end).into_iter();
        let badge = explanation.next().unwrap_or_default();
        render.draw_item_background(column, rank, rank == selected_rank);
        let heading = take_rows(&mut column, 1).inner(Margin::new(2, 0));
        render.draw_justified(heading, format!("Tray {}", tray_index + 1).bold(), badge);
        take_rows(&mut column, layout.spacing);

        let cell_size = render
            .fit_cell_size((column.width.saturating_sub(2) / 8).min(column.height.saturating_sub(TEXT_ROW_COUNT) / 4));
        let grid = Grid::from_center(take_rows(&mut column, 4 * cell_size), BOARD_SIZE, BOARD_SIZE, cell_size);
        let reason = evaluation.reasons.first().copied();
        let caption = (cell_size > 0).then(|| draw_reason(render, grid, &tray, evaluation, reason));
        render.draw_line(Line::from(caption.unwrap_or_default().dim()).centered(), take_rows(&mut column, 1));
        take_rows(&mut column, layout.spacing);
        let sentences = chain(explanation, reason.map(|reason| format_best_plan_reason(reason).bold().into()));
        render.draw_paragraph(column.inner(Margin::new(1, 0)), sentences.collect_vec());
    }
}

/// Draws the step that shows `reason` best, and marks the cells concerned. Returns the caption.
fn draw_reason(
    render: &mut RenderContext,
    grid: Grid,
    tray: &TrayReplay,
    evaluation: &TrayEvaluation,
    reason: Option<HintReason>,
) -> &'static str {
    let (played, best) = (&tray.moves, &evaluation.best_moves);
    let (moves, step_index, caption) = match reason {
        Some(HintReason::AvoidsDeadEnd(cells)) => {
            (played, played.iter().position(|step| step.placement.to_mask() == cells), "your move, a dead end")
        }
        Some(HintReason::AvoidsHole(_)) => (played, None, "after your moves"),
        Some(HintReason::KeepsCombo(_) | HintReason::MoreClears(_) | HintReason::MorePoints(..)) => {
            (best, best.iter().rposition(|step| !step.lines.is_empty()), "the better clear")
        }
        _ => (best, None, "after the better plan"),
    };
    let shown_moves = &moves[..step_index.map_or(moves.len(), |index| index + 1)];
    let Some(last_step) = shown_moves.last() else { return "" };
    let occupancy = if step_index.is_some() { last_step.board_before } else { last_step.board_after };
    let mut board = BoardWidget::new(occupancy, |_| CellState::Inactive);
    for (index, step) in shown_moves.iter().enumerate() {
        let (cells, color_index) = (step.placement.to_mask(), ColorMap::shape_color(step.placement.shape));
        if step_index == Some(index) {
            board.set_cells(step.lines.to_mask(), CellState::PendingClear(color_index));
            board.set_cells(cells, CellState::Held(color_index));
        } else {
            board.set_cells(cells & occupancy, CellState::Filled(color_index));
        }
    }
    board.draw_grid(render, grid);
    if step_index.is_none() || matches!(reason, Some(HintReason::AvoidsDeadEnd(_))) {
        render.draw_marks(grid, reason.map_or_default(HintReason::cells), '◆');
    }
    caption
}

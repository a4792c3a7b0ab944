//! Draws the analysis board.

use blockwise::engine::{Bitboard, Shape};
use blockwise::game::{ColorMap, PieceCursor};
use itertools::{Itertools, chain};
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::{AnalysisScreen, Focus, PLAN_COUNT, Purpose};
use crate::config::KeyAction;
use crate::text::format::{format_moves, replace_control_characters};
use crate::tui::widgets::RenderContext;
use crate::tui::widgets::board::BoardWidget;
use crate::tui::widgets::grid::CellState;
use crate::tui::widgets::layout::{ScreenLayout, take_last_rows, take_rows};
use crate::tui::widgets::storyboard::StoryboardWidget;
use crate::tui::widgets::text::count_wrapped_rows;
use crate::tui::widgets::tray::TrayWidget;

impl AnalysisScreen {
    pub(super) fn draw_analysis(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let is_companion = self.purpose == Purpose::Companion;
        let status = match self.imports.watched_directory() {
            _ if self.is_palette_open() => "Next pieces: type each one's number".bold(),
            Some(path) => replace_control_characters(&format!(
                "watching {}",
                path.file_name().unwrap_or(path.as_os_str()).display()
            ))
            .dim(),
            None if is_companion => "".into(),
            None => format!("master, to {}", render.context.settings.objective).dim(),
        };
        render.draw_title(layout, if is_companion { "Companion" } else { "Analysis" }, vec![status]);
        if self.is_palette_open() {
            return self.palette.draw_palette(render, layout, self.editor.to_state().tray);
        }
        self.draw_board(render, layout);
        let mut area = render.draw_panel(layout, layout.sidebar);
        let combo = render.format_combo(&self.editor.to_state(), None, area.width);
        render.draw_line(combo, take_rows(&mut area, 1 + layout.spacing));
        self.draw_pieces(render, layout, &mut area);
        take_rows(&mut area, layout.spacing);
        let note = self.format_note(render, layout);
        let row_count = count_wrapped_rows(&note, area.width);
        render.draw_paragraph(take_last_rows(&mut area, row_count), note);
        if !self.is_position_searchable() {
            take_rows(&mut area, 1);
            return render.draw_paragraph(area, self.format_instructions(render));
        }
        self.draw_plans(render, layout, area);
    }

    /// Returns the index of the shown step, if a plan is shown.
    fn find_step_index(&self) -> Option<usize> {
        match self.focus {
            Focus::Plan { step_index, .. } if !self.planned_moves().is_empty() => Some(step_index),
            _ => None,
        }
    }

    fn draw_board(&self, render: &mut RenderContext, layout: &ScreenLayout) {
        let (occupancy, step_index) = (self.editor.content.grids[0], self.find_step_index());
        let moves = if step_index.is_some() { self.planned_moves() } else { &[] };
        let mut board = BoardWidget::from_plan(occupancy, ColorMap::default(), moves, step_index.unwrap_or(0));
        let has_cursor = matches!(self.focus, Focus::Grid) && self.editor.grid_index == 0;
        if has_cursor {
            let state = CellState::EditorCursor { is_filled: self.editor.is_cursor_filled() };
            board.set_cells(self.editor.cursor.into(), state);
        }
        let caption = match (&self.focus, step_index) {
            (Focus::Placement(controller), _) => {
                board = board.with_cursor(controller.cursor);
                if self.purpose == Purpose::Companion { "Where did you put it?" } else { "" }.into()
            }
            (_, index) => index.map_or_default(|index| format!("Step {} of {}", index + 1, moves.len())),
        };
        let grid = board.draw_panel(render, layout, caption.into());
        render.draw_marks(grid, self.editor.content.uncertain_cells, '?');
        if has_cursor {
            render.metadata.cursor_position = Some(grid.cell_area(self.editor.cursor).center_position());
        }
    }

    /// Draws the slots as grids while they can be painted or are uncertain, and otherwise as a tray.
    fn draw_pieces(&self, render: &mut RenderContext, layout: &ScreenLayout, area: &mut Rect) {
        let cursor = match (&self.focus, self.find_step_index()) {
            (Focus::Placement(controller), _) => controller.cursor,
            (_, index) => index.map(|index| PieceCursor(self.planned_moves()[index].placement)),
        };
        if cursor.is_some() && !self.editor.content.uncertain_slots.contains(&true) {
            let tray = self.editor.to_state().tray;
            return TrayWidget { tray, cursor, ..Default::default() }.draw_tray(render, layout, area);
        }
        let (slot_areas, cell_size) = render.take_slot_areas(layout, area);
        for ((slot, &grid), slot_area) in (0..).zip(&self.editor.content.grids[1..]).zip(slot_areas) {
            let has_cursor = matches!(self.focus, Focus::Grid) && self.editor.grid_index == usize::from(slot) + 1;
            let warning = if self.editor.content.uncertain_slots[usize::from(slot)] { "check ?" } else { "" };
            let slot_grid = render.draw_slot(slot_area, cell_size, slot, has_cursor, warning);
            if has_cursor {
                render.metadata.cursor_position = Some(slot_grid.cell_area(self.editor.cursor).center_position());
            }
            for cell in Bitboard::from_rectangle(Shape::MAX_SIZE, Shape::MAX_SIZE).iter_cells() {
                let state = match grid.contains(cell) {
                    is_filled if has_cursor && cell == self.editor.cursor => CellState::EditorCursor { is_filled },
                    true => CellState::Filled(Shape::from_cells(grid).map_or(0, ColorMap::shape_color)),
                    false => CellState::Empty,
                };
                render.draw_grid_cell(slot_grid, cell, state);
            }
        }
    }

    /// Returns the text at the bottom of the sidebar.
    fn format_note(&self, render: &RenderContext, layout: &ScreenLayout) -> Vec<Line<'static>> {
        match &self.focus {
            Focus::TextInput(input) => {
                let (before, after) =
                    (input.value().chars().take(input.cursor()), input.value().chars().skip(input.cursor()));
                let text = String::from_iter(chain!(before, ['_'], after));
                vec!["Type a position, a path or a combo".bold().into(), text.into()]
            }
            _ if self.editor.content.has_uncertainty() => {
                vec![
                    "Compare what is marked ? with your phone. An arrow key or a click edits."
                        .fg(render.palette.warning)
                        .bold()
                        .into(),
                ]
            }
            Focus::Plan { .. } if self.purpose == Purpose::Companion && self.find_step_index().is_some() => {
                let template =
                    "Play these on your phone, then press {}. If the board is wrong, an arrow key or a click edits it.";
                vec![render.format_with_keys(template, &[KeyAction::Place])]
            }
            Focus::Plan { .. } if layout.spacing == 0 => vec![],
            _ => vec!["This position".dim().into(), self.editor.to_position().to_string().into()],
        }
    }

    fn format_instructions(&self, render: &RenderContext) -> Vec<Line<'static>> {
        use KeyAction::{Resign, Review};
        match (self.editor.content.grids[0].validate_board(), self.purpose) {
            (Err(_), _) => vec!["A row or column is full. Empty one of its cells.".into()],
            (_, Purpose::Analysis) => {
                vec![render.format_with_keys("Draw a piece, choose pieces with {}, or paste a position.", &[Resign])]
            }
            (_, Purpose::Companion) => vec![
                "Drop a screenshot of your phone on this window.".bold().into(),
                render.format_with_keys("Or copy one and press {}.", &[Review]),
                render.format_with_keys("Or click the filled cells, and choose the pieces with {}.", &[Resign]),
            ],
        }
    }

    fn draw_plans(&self, render: &mut RenderContext, layout: &ScreenLayout, mut area: Rect) {
        let Some(plans) = self.solution.as_ref().map(|solution| &solution.plans) else { return };
        let is_companion = self.purpose == Purpose::Companion;
        let plan_index = if let Focus::Plan { plan_index, .. } = self.focus { Some(plan_index) } else { None };
        let plan = plans.get(plan_index.unwrap_or(0));
        let blocked_board = plan.filter(|plan| !plan.is_complete).map(|plan| plan.board);
        let (title, note) = match plan_index.unwrap_or(0) {
            _ if blocked_board.is_some() => ("No order places all the pieces", String::new()),
            _ if !is_companion => ("Best plans", "next tray's risk".into()),
            0 => ("Best plan", String::new()),
            index => ("Another plan", format!("{} of {}", index + 1, plans.len())),
        };
        render.draw_heading(&mut area, title, note.dim());
        if !is_companion {
            let list_area = take_rows(&mut area, PLAN_COUNT as u16);
            for ((index, plan), row) in plans.iter().enumerate().zip(list_area.rows()) {
                let text = format!("{:<14} +{}", format_moves(&plan.moves), plan.sum_points());
                let risk = plan.risk.filter(|_| plan.is_complete).map_or_default(|risk| render.format_risk_bar(risk));
                let text_area = render.draw_item_background(row, index, plan_index == Some(index));
                // A narrow row has room for the percentage but not for the bar.
                render.draw_justified(
                    text_area,
                    text,
                    Line::from_iter(risk.into_iter().tail(if row.width < 40 { 1 } else { 3 })),
                );
            }
        }
        take_rows(&mut area, layout.spacing);
        if is_companion || plan_index.is_some() {
            let (moves, selected_index) = (self.planned_moves(), self.find_step_index());
            let storyboard = StoryboardWidget { moves, selected_index, blocked_board, hides_points: is_companion };
            storyboard.draw_storyboard(render, &mut area, 0);
        }
    }
}

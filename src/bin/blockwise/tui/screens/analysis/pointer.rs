//! The mouse on the analysis board.

use super::{AnalysisScreen, Focus};
use crate::terminal::MouseAction;
use crate::tui::input::{HitTarget, MouseEvent, PlacementInput};

impl AnalysisScreen {
    pub(super) fn handle_mouse(&mut self, event: MouseEvent) {
        if matches!(event.action, MouseAction::Press | MouseAction::Release) {
            self.is_drag_filling = None;
        }
        let has_plan = !self.planned_moves().is_empty();
        let is_palette_open = self.is_palette_open();
        match (event.action, event.target, &mut self.focus) {
            (MouseAction::Press, HitTarget::Item(index), _) if is_palette_open => {
                let shape = self.palette.select_shape(index);
                self.editor.begin_edit().add_piece(shape);
            }
            (.., Focus::Placement(_)) => self.handle_placement(PlacementInput::Mouse(event)),
            (MouseAction::Press, HitTarget::Slot { .. }, Focus::Plan { .. }) if has_plan => {
                self.handle_placement(PlacementInput::Mouse(event))
            }
            (MouseAction::Press, HitTarget::Item(plan_index), focus) => {
                *focus = Focus::Plan { plan_index, step_index: 0 }
            }
            (MouseAction::Press, HitTarget::Step(index), Focus::Plan { step_index, .. }) => *step_index = index,
            (MouseAction::Hover | MouseAction::Release, ..) => {}
            (action, HitTarget::Board { row, column }, _) => self.edit_at_pointer(action, 0, row, column),
            (action, HitTarget::Slot { slot, row, column }, _) => {
                self.edit_at_pointer(action, usize::from(slot) + 1, row, column)
            }
            _ => {}
        }
    }

    fn edit_at_pointer(&mut self, action: MouseAction, grid_index: usize, row: f32, column: f32) {
        let (previous_cursor, editor) = (self.editor.cursor, &mut self.editor);
        if action == MouseAction::Drag && (self.is_drag_filling.is_none() || grid_index != editor.grid_index) {
            return;
        }
        self.focus = Focus::Grid;
        editor.move_cursor(grid_index, row as i32, column as i32);
        match (action, self.is_drag_filling) {
            (MouseAction::WheelUp, _) => self.cycle_shape(-1),
            (MouseAction::WheelDown, _) => self.cycle_shape(1),
            (MouseAction::Drag, Some(is_filled)) => editor.paint_line(previous_cursor, is_filled),
            _ => {
                let (cursor, is_filled) = (editor.cursor, action == MouseAction::Press && !editor.is_cursor_filled());
                self.is_drag_filling = Some(is_filled);
                editor.begin_edit().paint_line(cursor, is_filled);
            }
        }
    }
}

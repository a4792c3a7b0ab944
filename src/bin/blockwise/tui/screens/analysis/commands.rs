//! The key commands of the analysis board.

use blockwise::engine::{BOARD_SIZE, Bitboard, Shape};
use blockwise::game::{CursorInput, Direction, GameConfig, Mode, PlayerKind};
use itertools::Itertools;
use tui_input::Input;

use super::{AnalysisScreen, Focus, Purpose};
use crate::config::KeyAction;
use crate::storage::GRID_COUNT;
use crate::tui::context::AppContext;
use crate::tui::input::{ARROW_ACTIONS, CommandList, PlacementController, PlacementInput, bind_directions};
use crate::tui::screens::list_cursor::cycle_index;
use crate::tui::screens::plan_cursor::make_step_bindings;
use crate::tui::screens::{CommandHandler, ScreenCommand};

#[derive(Clone, Copy)]
pub enum AnalysisCommand {
    MoveCursor(Direction, u8),
    CycleGrid(isize),
    SelectGrid(usize),
    ToggleCell,
    CycleShape(isize),
    ClearGrid,
    ShowBestPlan,
    ShowNextPlan,
    CycleStep(isize),
    ApplyPlan,
    Placement(PlacementInput),
    OpenPalette,
    MoveInPalette(Direction),
    AddSelectedShape,
    ClosePalette,
    ChangeCombo(i32),
    Undo,
    ReadClipboard,
    ToggleObjective,
    StartTextInput,
    StartGame,
}

fn bind_slots(to_command: impl Fn(u8) -> AnalysisCommand) -> [(KeyAction, AnalysisCommand); 3] {
    [(KeyAction::Piece1, to_command(0)), (KeyAction::Piece2, to_command(1)), (KeyAction::Piece3, to_command(2))]
}

const EDGE_ACTIONS: [KeyAction; 4] = [KeyAction::FarLeft, KeyAction::Top, KeyAction::Bottom, KeyAction::FarRight];

impl AnalysisScreen {
    fn list_editing_commands(&self) -> CommandList<AnalysisCommand> {
        use AnalysisCommand::*;
        let commands = CommandList::new();
        let (apply_label, placement_label, short_placement_label) = match self.purpose {
            Purpose::Analysis => ("play it", "place a piece yourself", "piece"),
            Purpose::Companion => ("I played that", "I put it elsewhere", "elsewhere"),
        };
        let commands = match self.focus {
            Focus::Plan { .. } if self.is_position_searchable() => commands
                .bind_and_show(&[(KeyAction::Place, ApplyPlan)], apply_label)
                .bind_and_show(&make_step_bindings(CycleStep), "step")
                .bind_keys(
                    &bind_slots(|slot| Placement(PlacementInput::Cursor(CursorInput::SelectSlot(slot)))),
                    placement_label,
                )
                .show_in_footer(&[(KeyAction::Piece1, short_placement_label)])
                .bind_keys(&[(KeyAction::Hint, ShowNextPlan)], "next plan")
                .bind_keys(&bind_directions(ARROW_ACTIONS, |direction| MoveCursor(direction, 0)), "edit the board"),
            Focus::Plan { .. } => commands
                .bind_and_show(&[(KeyAction::Place, OpenPalette)], "choose pieces")
                .bind_and_show(&bind_directions(ARROW_ACTIONS, |direction| MoveCursor(direction, 0)), "edit the board"),
            _ => commands
                .bind_and_show(&bind_directions(ARROW_ACTIONS, |direction| MoveCursor(direction, 1)), "move")
                .bind_and_show(&[(KeyAction::Place, ToggleCell)], "paint")
                .bind_and_show(&[(KeyAction::Hint, ShowBestPlan)], "plans")
                .bind_keys(&bind_slots(|slot| SelectGrid(usize::from(slot) + 1)), "a piece"),
        };
        let shape_keys = [(KeyAction::PreviousOrigin, CycleShape(-1)), (KeyAction::NextOrigin, CycleShape(1))];
        let mut commands = commands
            .bind_keys(&bind_directions(EDGE_ACTIONS, |direction| MoveCursor(direction, BOARD_SIZE)), "edges")
            .bind_and_show(&[(KeyAction::Resign, OpenPalette)], "pieces")
            .bind_and_show(&[(KeyAction::Undo, Undo)], "undo")
            .bind_and_show(&[(KeyAction::Slower, ChangeCombo(-1)), (KeyAction::Faster, ChangeCombo(1))], "combo")
            .bind_and_show(&[(KeyAction::Review, ReadClipboard)], "clipboard")
            .bind_and_show(&[(KeyAction::NextPiece, CycleGrid(1))], "board or piece")
            .bind_keys(&[(KeyAction::PreviousPiece, CycleGrid(-1))], "previous grid")
            .bind_and_show(&shape_keys, "choose shape")
            .bind_and_show(&[(KeyAction::Analyze, StartTextInput)], "type")
            .bind_and_show(&[(KeyAction::Autoplay, StartGame)], "play on")
            .bind_and_show(&[(KeyAction::NewGame, ClearGrid)], "wipe");
        match (self.purpose, &self.focus) {
            (Purpose::Analysis, _) => {
                commands = commands.bind_and_show(&[(KeyAction::Objective, ToggleObjective)], "goal")
            }
            (_, Focus::Grid) => commands = commands.bind_and_show(&[(KeyAction::Back, ShowBestPlan)], "done"),
            _ => {}
        }
        commands
    }

    fn execute_edit(&mut self, command: AnalysisCommand, context: &mut AppContext) {
        use AnalysisCommand::*;
        if matches!(command, MoveCursor(..) | CycleGrid(_) | SelectGrid(_) | CycleShape(_) | ClearGrid) {
            self.focus = Focus::Grid;
        }
        let moves = self.planned_moves().iter().map(|step| step.placement).collect_vec();
        let plan_count = self.solution.as_ref().map_or(0, |solution| solution.plans.len());
        let editor = &mut self.editor;
        match (command, &mut self.focus) {
            (MoveCursor(direction, distance), _) => {
                let ((row_offset, column_offset), distance) = (direction.to_offset(), i32::from(distance));
                let row = i32::from(editor.cursor.row()) + distance * row_offset;
                let column = i32::from(editor.cursor.column()) + distance * column_offset;
                editor.move_cursor(editor.grid_index, row, column);
            }
            (CycleGrid(offset), _) => editor.move_cursor(cycle_index(editor.grid_index, offset, GRID_COUNT), 0, 0),
            (SelectGrid(grid_index), _) => editor.move_cursor(grid_index, 0, 0),
            (ToggleCell, _) => {
                let (cursor, is_filled) = (editor.cursor, editor.is_cursor_filled());
                editor.begin_edit().paint_line(cursor, !is_filled);
            }
            (CycleShape(offset), _) => self.cycle_shape(offset),
            (ClearGrid, _) => editor.begin_edit().replace_grid(Bitboard::EMPTY),
            (ShowNextPlan, &mut Focus::Plan { plan_index, .. }) if plan_index + 1 < plan_count => {
                self.focus = Focus::Plan { plan_index: plan_index + 1, step_index: 0 };
            }
            (ShowNextPlan, _) => self.focus = self.get_default_focus(),
            (ShowBestPlan, _) => self.focus = Focus::BEST_PLAN,
            (CycleStep(offset), Focus::Plan { step_index, .. }) => {
                *step_index = cycle_index(*step_index, offset, moves.len())
            }
            (ApplyPlan, _) if !moves.is_empty() => editor.begin_edit().apply_moves(moves),
            (Placement(input), _) => self.handle_placement(input),
            (OpenPalette, _) => {
                editor.begin_edit().start_tray();
                self.focus = Focus::BEST_PLAN;
            }
            (MoveInPalette(direction), _) => self.palette.move_selection(direction),
            (AddSelectedShape, _) => {
                editor.begin_edit().add_piece(self.palette.select_shape(self.palette.selected_index()))
            }
            (ClosePalette | Undo, _) if self.palette.cancel_digit() => {}
            (ClosePalette, _) => editor.content.is_tray_pending = false,
            (ChangeCombo(offset), _) => {
                editor.begin_edit().content.combo = editor.content.combo.saturating_add_signed(offset)
            }
            (Undo, _) if editor.undo_edit() => {}
            (Undo, _) => context.show_notification("There is no edit to undo."),
            (ReadClipboard, _) => self.imports.request_clipboard(context),
            (ToggleObjective, _) => {
                context.toggle_objective();
                self.request_solution(context);
            }
            (StartTextInput, _) => self.focus = Focus::TextInput(Input::default()),
            (CycleStep(_) | ApplyPlan | StartGame, _) => {}
        }
    }

    /// Replaces the piece under the cursor with the next or the previous shape of the rules.
    pub(super) fn cycle_shape(&mut self, offset: isize) {
        if self.editor.grid_index == 0 {
            self.editor.move_cursor(1, 0, 0);
        }
        let shapes = self.config.rules.iter_shapes().collect_vec();
        let current_shape = Shape::from_cells(self.editor.content.grids[self.editor.grid_index]);
        let index = match shapes.iter().position(|&shape| Some(shape) == current_shape) {
            Some(index) => cycle_index(index, offset, shapes.len()),
            None => cycle_index(0, offset.min(0), shapes.len()),
        };
        self.editor.begin_edit().replace_grid(shapes[index].mask());
    }
}

impl CommandHandler for AnalysisScreen {
    type Command = AnalysisCommand;

    fn list_commands(&self, _: &AppContext) -> CommandList<AnalysisCommand> {
        use AnalysisCommand::*;
        match self.focus {
            _ if self.is_palette_open() => CommandList::new()
                .bind_and_show(&bind_directions(ARROW_ACTIONS, MoveInPalette), "move")
                .bind_and_show(&[(KeyAction::Place, AddSelectedShape)], "choose")
                .bind_and_show(&[(KeyAction::Undo, Undo)], "undo")
                .bind_and_show(&[(KeyAction::Review, ReadClipboard)], "clipboard")
                .bind_and_show(&[(KeyAction::Back, ClosePalette)], "no more"),
            Focus::Placement(_) => PlacementController::bind_placement_keys(CommandList::new(), Placement)
                .show_in_footer(&[
                    (KeyAction::Left, "move"),
                    (KeyAction::Place, if self.purpose == Purpose::Companion { "it is here" } else { "place" }),
                    (KeyAction::Piece1, "piece"),
                ])
                .bind_and_show(&[(KeyAction::Back, ShowBestPlan)], "cancel"),
            _ => self.list_editing_commands(),
        }
    }

    fn execute_command(&mut self, command: AnalysisCommand, context: &mut AppContext) -> ScreenCommand {
        let position = self.editor.to_position();
        if matches!(command, AnalysisCommand::StartGame) && position.board.validate_board().is_ok() {
            // A game file stores the position in the notation, which has no empty slots.
            let start = position.to_string().parse().ok();
            let (seed, rules) = (context.generate_seed(), self.config.rules.clone());
            return ScreenCommand::StartGame(
                GameConfig { mode: Mode::default(), seed, rules, start, stage: None },
                PlayerKind::Assisted,
            );
        }
        self.apply_edit(context, |screen, context| screen.execute_edit(command, context));
        ScreenCommand::None
    }
}

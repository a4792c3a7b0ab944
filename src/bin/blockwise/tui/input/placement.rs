//! The state machine that turns keys and mouse drags into moves.

use blockwise::engine::{BOARD_SIZE, Bitboard, Cell, Move, Tray};
use blockwise::game::{CursorInput, Direction, PieceCursor};

use super::{ARROW_ACTIONS, CommandList, HitTarget, MouseEvent, bind_directions};
use crate::config::KeyAction;
use crate::terminal::MouseAction;

/// In cells. It includes the diagonal neighbors.
const MAX_SNAP_DISTANCE: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PlacementInput {
    Cursor(CursorInput),
    Confirm,
    Mouse(MouseEvent),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacementOutcome {
    /// The cursor moved or was deselected, or the move to confirm is illegal.
    CursorChanged,
    /// The player confirmed this legal move.
    Confirmed(Move),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum DragState {
    /// Pointer motion is ignored, so that it cannot disturb keyboard play.
    #[default]
    Idle,
    /// A first click on the board has positioned the piece. It does not place it, because it may only be meant to
    /// focus the window.
    Armed,
    /// The piece follows the pointer, and a release on the board places it.
    Dragging,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct PlacementController {
    /// `None` if no piece is selected.
    pub cursor: Option<PieceCursor>,
    drag_state: DragState,
    /// Whether the button went down on the board or on a piece. Any other drag or release is ignored.
    is_press_accepted: bool,
}

impl PlacementController {
    /// Creates a controller with an idle mouse.
    pub fn new(cursor: Option<PieceCursor>) -> Self {
        Self { cursor, ..Self::default() }
    }

    /// Binds the placement keys. `to_command` wraps an input in the screen's command type.
    pub fn bind_placement_keys<C: Copy>(
        commands: CommandList<C>,
        to_command: fn(PlacementInput) -> C,
    ) -> CommandList<C> {
        use Direction::{Down, Left, Right, Up};
        let to_cursor_command = |input| to_command(PlacementInput::Cursor(input));
        let to_step_command = |direction| to_cursor_command(CursorInput::Step(direction));
        let to_edge_command = |direction| to_cursor_command(CursorInput::MoveToEdge(direction));
        let to_slot_command = |slot| to_cursor_command(CursorInput::SelectSlot(slot));

        commands
            .bind_keys(&bind_directions(ARROW_ACTIONS, to_step_command), "move the piece")
            .bind_keys(
                &[(KeyAction::FarLeft, to_edge_command(Left)), (KeyAction::FarRight, to_edge_command(Right))],
                "left, right edge",
            )
            .bind_keys(
                &[(KeyAction::Top, to_edge_command(Up)), (KeyAction::Bottom, to_edge_command(Down))],
                "top, bottom edge",
            )
            .bind_keys(
                &[
                    (KeyAction::PreviousOrigin, to_cursor_command(CursorInput::PreviousOrigin)),
                    (KeyAction::NextOrigin, to_cursor_command(CursorInput::NextOrigin)),
                ],
                "previous, next spot",
            )
            .bind_keys(
                &[
                    (KeyAction::Piece1, to_slot_command(0)),
                    (KeyAction::Piece2, to_slot_command(1)),
                    (KeyAction::Piece3, to_slot_command(2)),
                ],
                "choose a piece",
            )
            .bind_keys(&[(KeyAction::NextPiece, to_cursor_command(CursorInput::NextPiece))], "next piece")
            .bind_keys(&[(KeyAction::PreviousPiece, to_cursor_command(CursorInput::PreviousPiece))], "previous piece")
            .bind_keys(&[(KeyAction::Place, to_command(PlacementInput::Confirm))], "place it")
    }

    /// Returns `None` if `input` has no effect on the cursor.
    pub fn handle_input(&mut self, input: PlacementInput, board: Bitboard, tray: Tray) -> Option<PlacementOutcome> {
        let cursor = match (input, self.cursor) {
            (PlacementInput::Mouse(event), _) => return self.handle_mouse(event, board, tray),
            (PlacementInput::Confirm, Some(cursor)) => {
                *self = Self::new(Some(cursor));
                return Some(confirm_if_legal(cursor, board));
            }
            (PlacementInput::Cursor(CursorInput::SelectSlot(slot)), Some(cursor)) => {
                PieceCursor::select_slot(board, tray, slot, cursor.0.origin).unwrap_or(cursor)
            }
            (PlacementInput::Cursor(input), Some(cursor)) => cursor.apply_input(input, board, tray),
            (PlacementInput::Cursor(CursorInput::SelectSlot(slot)), None) => {
                PieceCursor::select_slot(board, tray, slot, Cell::CENTER)?
            }
            (_, None) => PieceCursor::from_tray(board, tray)?,
        };
        *self = Self::new(Some(cursor));
        Some(PlacementOutcome::CursorChanged)
    }

    fn handle_mouse(
        &mut self,
        MouseEvent { action, target }: MouseEvent,
        board: Bitboard,
        tray: Tray,
    ) -> Option<PlacementOutcome> {
        match action {
            MouseAction::Press => {
                self.is_press_accepted = match target {
                    HitTarget::Slot { slot, .. } => tray[usize::from(slot)].is_some(),
                    target => matches!(target, HitTarget::Board { .. }),
                };
            }
            MouseAction::Release if !std::mem::take(&mut self.is_press_accepted) => return None,
            MouseAction::Drag if !self.is_press_accepted => return None,
            _ => {}
        }
        let (drag_state, cursor) = match (action, target, self.drag_state) {
            (MouseAction::Press, ..) if !self.is_press_accepted => {
                self.drag_state = DragState::Idle;
                return None;
            }
            (MouseAction::Press, HitTarget::Slot { slot, .. }, _) => {
                let origin = self.cursor.map_or(Cell::CENTER, |cursor| cursor.0.origin);
                (DragState::Dragging, PieceCursor::select_slot(board, tray, slot, origin))
            }
            (MouseAction::RightPress, ..)
            | (MouseAction::Release, HitTarget::None | HitTarget::KeyHint(_), DragState::Dragging) => {
                (DragState::Idle, None)
            }
            (MouseAction::WheelUp, _, state) => {
                (state, Some(self.cursor?.apply_input(CursorInput::PreviousPiece, board, tray)))
            }
            (MouseAction::WheelDown, _, state) => {
                (state, Some(self.cursor?.apply_input(CursorInput::NextPiece, board, tray)))
            }
            (_, HitTarget::Board { row, column }, state) => {
                let cursor = snap_to_pointer(self.cursor?, row, column, board);
                match (action, state) {
                    (MouseAction::Press, DragState::Idle) => (DragState::Armed, Some(cursor)),
                    (_, DragState::Idle) => return None,
                    (MouseAction::Release, DragState::Dragging) if cursor.is_legal_on(board) => {
                        *self = Self::new(Some(cursor));
                        return Some(PlacementOutcome::Confirmed(cursor.0));
                    }
                    _ => (DragState::Dragging, Some(cursor)),
                }
            }
            _ => return None,
        };
        (self.drag_state, self.cursor) = (drag_state, cursor);
        Some(PlacementOutcome::CursorChanged)
    }
}

fn confirm_if_legal(cursor: PieceCursor, board: Bitboard) -> PlacementOutcome {
    if cursor.is_legal_on(board) { PlacementOutcome::Confirmed(cursor.0) } else { PlacementOutcome::CursorChanged }
}

/// Centers the piece on the pointer. If that origin is illegal, moves it to the nearest legal one within
/// [`MAX_SNAP_DISTANCE`].
fn snap_to_pointer(cursor: PieceCursor, row: f32, column: f32, board: Bitboard) -> PieceCursor {
    let piece = cursor.piece();
    let (top, left) = (row - f32::from(piece.shape.height()) / 2.0, column - f32::from(piece.shape.width()) / 2.0);
    let centered = PieceCursor::from_clamped_coordinates(piece, top.round() as i32, left.round() as i32);
    if centered.is_legal_on(board) {
        return centered;
    }
    // The distance is measured from the part of the pointer's offset that keeps the piece within the board.
    let top = top.clamp(0.0, (BOARD_SIZE - piece.shape.height()).into());
    let left = left.clamp(0.0, (BOARD_SIZE - piece.shape.width()).into());
    let compute_distance =
        |placement: &Move| (f32::from(placement.origin.row()) - top).hypot(f32::from(placement.origin.column()) - left);
    let neighbors = piece.iter_legal_moves(board).filter(|placement| compute_distance(placement) <= MAX_SNAP_DISTANCE);
    neighbors
        .min_by(|first, second| compute_distance(first).total_cmp(&compute_distance(second)))
        .map_or(centered, PieceCursor)
}

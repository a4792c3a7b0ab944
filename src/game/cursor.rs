//! The selected piece and the inputs that move it. Players and on-screen bots use the same inputs.

use std::collections::VecDeque;

use itertools::{Itertools, chain};
use rustc_hash::FxHashSet;

use super::state::validate_move;
use crate::engine::{BOARD_SIZE, Bitboard, Cell, Move, Piece, TRAY_SIZE, Tray};

/// A direction on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Toward row 1.
    Up,
    /// Toward row 8.
    Down,
    /// Toward column a.
    Left,
    /// Toward column h.
    Right,
}

impl Direction {
    const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// Returns the row offset and the column offset of one step.
    pub fn to_offset(self) -> (i32, i32) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
        }
    }
}

/// An input that changes a [`PieceCursor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CursorInput {
    /// Selects the piece in this slot.
    SelectSlot(u8),
    /// Selects the next piece, preferring one that fits.
    NextPiece,
    /// Selects the previous piece, preferring one that fits.
    PreviousPiece,
    /// Moves by one cell.
    Step(Direction),
    /// Moves to the edge of the board.
    MoveToEdge(Direction),
    /// Moves to the next legal origin in row-major order.
    NextOrigin,
    /// Moves to the previous legal origin in row-major order.
    PreviousOrigin,
}

/// A selected piece at an origin. It is within the board, but may overlap filled cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PieceCursor(pub Move);

impl PieceCursor {
    /// Returns the initial cursor, or `None` if no piece fits.
    pub fn from_tray(board: Bitboard, tray: Tray) -> Option<Self> {
        Self::select_first_fitting(board, tray, 0, Cell::CENTER)
    }

    /// Returns the cursor at `row` and `column`, clamped so that `piece` is within the board.
    pub fn from_clamped_coordinates(piece: Piece, row: i32, column: i32) -> Self {
        let row = row.clamp(0, (BOARD_SIZE - piece.shape.height()).into());
        let column = column.clamp(0, (BOARD_SIZE - piece.shape.width()).into());
        Self(piece.to_move(Cell::from_index((8 * row + column) as u32)))
    }

    /// Selects the piece in `slot` at the legal origin nearest to `target`, or at `target` if it has no legal origin.
    /// Returns `None` if `slot` is empty.
    pub fn select_slot(board: Bitboard, tray: Tray, slot: u8, target: Cell) -> Option<Self> {
        let piece = Piece { slot, shape: (*tray.get(usize::from(slot))?)? };
        let clamped = Self::from_clamped_coordinates(piece, target.row().into(), target.column().into());
        let nearest =
            piece.iter_legal_moves(board).min_by_key(|placement| placement.origin.manhattan_distance(clamped.0.origin));
        Some(nearest.map_or(clamped, Self))
    }

    /// Returns the cursor that follows the placement of this one, or `None` if no piece of `tray` fits.
    pub fn select_next_piece(self, board: Bitboard, tray: Tray) -> Option<Self> {
        let is_new_tray = tray.iter().all(Option::is_some);
        Self::select_first_fitting(board, tray, if is_new_tray { 0 } else { self.0.slot }, self.0.origin)
    }

    /// Returns the selected piece.
    pub fn piece(self) -> Piece {
        Piece { slot: self.0.slot, shape: self.0.shape }
    }

    /// Returns whether the piece can be placed here.
    pub fn is_legal_on(self, board: Bitboard) -> bool {
        self.0.is_legal_on(board)
    }

    /// Returns the cursor after `input`. An input that has no effect returns `self`.
    #[must_use]
    pub fn apply_input(self, input: CursorInput, board: Bitboard, tray: Tray) -> Self {
        let Move { slot, origin, .. } = self.0;
        let translate = |direction: Direction, distance: i32| {
            let (row_offset, column_offset) = direction.to_offset();
            let row = i32::from(origin.row()) + distance * row_offset;
            Self::from_clamped_coordinates(self.piece(), row, i32::from(origin.column()) + distance * column_offset)
        };
        let select_other = |offsets: [u8; 2]| {
            let cursors = offsets.map(|offset| Self::select_slot(board, tray, offset_slot(slot, offset), origin));
            cursors.into_iter().flatten().find_or_first(|cursor| cursor.is_legal_on(board))
        };
        let iter_moves = || self.piece().iter_legal_moves(board);
        let cursor = match input {
            CursorInput::SelectSlot(requested) if requested == slot => None,
            CursorInput::SelectSlot(requested) => Self::select_slot(board, tray, requested, origin),
            CursorInput::NextPiece => select_other([1, 2]),
            CursorInput::PreviousPiece => select_other([2, 1]),
            CursorInput::Step(direction) => Some(translate(direction, 1)),
            CursorInput::MoveToEdge(direction) => Some(translate(direction, BOARD_SIZE.into())),
            CursorInput::NextOrigin => iter_moves().find_or_first(|other| other.origin > origin).map(Self),
            CursorInput::PreviousOrigin => {
                iter_moves().filter(|other| other.origin < origin).last().or_else(|| iter_moves().last()).map(Self)
            }
        };
        cursor.unwrap_or(self)
    }

    /// Applies the first input of a shortest sequence to `target`. Returns true, and applies none, if the cursor is
    /// already there or `target` is illegal.
    pub fn step_toward_target(&mut self, target: Move, board: Bitboard, tray: Tray) -> bool {
        let input = self.find_next_input(target, board, tray);
        *self = input.map_or(*self, |input| self.apply_input(input, board, tray));
        input.is_none()
    }

    /// Tries the slots in cyclic order from `first_slot`.
    fn select_first_fitting(board: Bitboard, tray: Tray, first_slot: u8, target: Cell) -> Option<Self> {
        let slots = (0..TRAY_SIZE as u8).map(|offset| offset_slot(first_slot, offset));
        slots.filter_map(|slot| Self::select_slot(board, tray, slot, target)).find(|cursor| cursor.is_legal_on(board))
    }

    /// Runs a breadth-first search over inputs.
    fn find_next_input(self, target: Move, board: Bitboard, tray: Tray) -> Option<CursorInput> {
        validate_move(board, tray, target.slot, target.origin).ok()?;
        let inputs = chain!(
            [CursorInput::SelectSlot(target.slot)],
            Direction::ALL.map(CursorInput::Step),
            Direction::ALL.map(CursorInput::MoveToEdge)
        );
        let mut visited = FxHashSet::from_iter([self]);
        let mut queue = VecDeque::from([(self, None)]);
        while let Some((cursor, first_input)) = queue.pop_front() {
            if cursor.0 == target {
                return first_input;
            }
            for input in inputs.clone() {
                let neighbor = cursor.apply_input(input, board, tray);
                if visited.insert(neighbor) {
                    queue.push_back((neighbor, first_input.or(Some(input))));
                }
            }
        }
        None
    }
}

fn offset_slot(slot: u8, offset: u8) -> u8 {
    slot.wrapping_add(offset) % TRAY_SIZE as u8
}

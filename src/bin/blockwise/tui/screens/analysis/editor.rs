//! The editable position of the analysis board, with its undo history.

use blockwise::engine::{BOARD_SIZE, Bitboard, Cell, Move, Position, Shape};
use blockwise::game::GameState;

use crate::storage::DraftPosition;

pub struct PositionEditor {
    pub content: DraftPosition,
    /// The index of the grid that has the cursor.
    pub grid_index: usize,
    pub cursor: Cell,
    undo_stack: Vec<DraftPosition>,
}

impl PositionEditor {
    pub fn new(content: DraftPosition) -> Self {
        Self { content, grid_index: 0, cursor: Cell::default(), undo_stack: vec![] }
    }

    pub fn to_position(&self) -> Position {
        self.content.to_position()
    }

    pub fn to_state(&self) -> GameState {
        GameState::new(&self.to_position(), 0)
    }

    pub fn is_cursor_filled(&self) -> bool {
        self.content.grids[self.grid_index].contains(self.cursor)
    }

    /// Starts an undo step. Later changes belong to it until the next call.
    pub fn begin_edit(&mut self) -> &mut Self {
        if self.undo_stack.last() != Some(&self.content) {
            self.undo_stack.push(self.content);
        }
        self
    }

    /// Returns false if there is nothing to undo.
    pub fn undo_edit(&mut self) -> bool {
        self.undo_stack.pop_if(|content| *content == self.content);
        self.undo_stack.pop().map(|content| self.content = content).is_some()
    }

    /// Clamps `row` and `column` to the grid.
    pub fn move_cursor(&mut self, grid_index: usize, row: i32, column: i32) {
        let max_index = i32::from(if grid_index == 0 { BOARD_SIZE } else { Shape::MAX_SIZE }) - 1;
        self.grid_index = grid_index;
        self.cursor = Cell::from_coordinates(row.clamp(0, max_index), column.clamp(0, max_index)).unwrap_or_default();
    }

    /// Sets each cell on the line segment from `start` to the cursor.
    pub fn paint_line(&mut self, start: Cell, is_filled: bool) {
        let to_vector = |cell: Cell| [cell.row(), cell.column()].map(f32::from);
        let (from, to) = (to_vector(start), to_vector(self.cursor));
        let step_count = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()).max(1.0);
        let cells = (0..=step_count as u8).filter_map(|step| {
            let [row, column] =
                [0, 1].map(|axis| (from[axis] + (to[axis] - from[axis]) * f32::from(step) / step_count).round() as i32);
            Cell::from_coordinates(row, column)
        });
        let (grid, line) = (&mut self.content.grids[self.grid_index], Bitboard::from_iter(cells));
        *grid = if is_filled { *grid | line } else { *grid & !line };
    }

    pub fn replace_grid(&mut self, cells: Bitboard) {
        self.content.grids[self.grid_index] = cells;
    }

    /// Plays `moves` under the game's rules. If that empties the tray, the next one is pending.
    pub fn apply_moves(&mut self, moves: impl IntoIterator<Item = Move>) {
        let mut state = self.to_state();
        for placement in moves {
            state.apply_action(placement.into()).ok();
        }
        self.content = DraftPosition { is_tray_pending: state.is_tray_empty(), ..(&state.to_position()).into() };
    }

    /// Empties the slots, to be filled by [`Self::add_piece`].
    pub fn start_tray(&mut self) {
        self.content.grids[1..].fill(Bitboard::EMPTY);
        (self.content.is_tray_pending, self.content.uncertain_slots) = (true, Default::default());
    }

    /// Fills the first empty slot. The tray stays pending while there is another.
    pub fn add_piece(&mut self, shape: Shape) {
        let mut empty_grids = self.content.grids[1..].iter_mut().filter(|grid| grid.is_empty());
        if let Some(grid) = empty_grids.next() {
            *grid = shape.mask();
        }
        self.content.is_tray_pending = empty_grids.next().is_some();
    }
}

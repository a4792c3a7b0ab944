//! The test oracle: the rules on a two-dimensional array, and a brute-force search.

use blockwise::engine::{Bitboard, Cell, Shape};

#[derive(Clone, Copy)]
pub struct ReferenceBoard([[bool; 8]; 8]);

impl ReferenceBoard {
    pub fn new(board: Bitboard) -> Self {
        Self(std::array::from_fn(|row| std::array::from_fn(|column| board.0 >> (8 * row + column) & 1 == 1)))
    }

    pub fn to_bitboard(self) -> Bitboard {
        Bitboard((0..64).filter(|index| self.0[index / 8][index % 8]).map(|index| 1 << index).sum())
    }

    /// Returns the board after the move and the number of cleared lines, or `None` if the move is illegal.
    pub fn place_shape(mut self, shape: Shape, origin: Cell) -> Option<(Self, u32)> {
        for cell in shape.mask().iter_cells() {
            let row = self.0.get_mut(usize::from(origin.row() + cell.row()))?;
            if std::mem::replace(row.get_mut(usize::from(origin.column() + cell.column()))?, true) {
                return None;
            }
        }
        let full_rows: Vec<usize> = (0..8).filter(|&row| (0..8).all(|column| self.0[row][column])).collect();
        let full_columns: Vec<usize> = (0..8).filter(|&column| (0..8).all(|row| self.0[row][column])).collect();
        for index in 0..8 {
            full_rows.iter().for_each(|&row| self.0[row][index] = false);
            full_columns.iter().for_each(|&column| self.0[index][column] = false);
        }
        Some((self, (full_rows.len() + full_columns.len()) as u32))
    }
}

/// The result of a sequence of moves.
#[derive(Clone, Copy)]
pub struct SequenceResult {
    pub move_count: usize,
    pub board: Bitboard,
    pub line_count: u32,
}

/// Calls `on_sequence` for every sequence of legal moves, including the empty one.
pub fn visit_all_sequences(
    board: Bitboard,
    shapes: &[Shape],
    is_order_fixed: bool,
    on_sequence: &mut impl FnMut(SequenceResult),
) {
    visit_subtree(SequenceResult { move_count: 0, board, line_count: 0 }, shapes, is_order_fixed, on_sequence);
}

fn visit_subtree(
    node: SequenceResult,
    shapes: &[Shape],
    is_order_fixed: bool,
    on_sequence: &mut impl FnMut(SequenceResult),
) {
    on_sequence(node);
    for (index, shape) in shapes.iter().enumerate().take(if is_order_fixed { 1 } else { shapes.len() }) {
        let remaining = [&shapes[..index], &shapes[index + 1..]].concat();
        for origin in shape.find_legal_origins(node.board).iter_cells() {
            let (board, lines) = shape.place_and_clear(node.board, origin);
            let line_count = node.line_count + lines.count_lines();
            let child = SequenceResult { move_count: node.move_count + 1, board, line_count };
            visit_subtree(child, &remaining, is_order_fixed, on_sequence);
        }
    }
}

pub fn is_solvable_brute_force(board: Bitboard, shapes: impl IntoIterator<Item = Shape>) -> bool {
    let (shapes, mut is_solvable) = (Vec::from_iter(shapes), false);
    visit_all_sequences(board, &shapes, false, &mut |result| is_solvable |= result.move_count == shapes.len());
    is_solvable
}

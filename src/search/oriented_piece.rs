//! A piece in one of its rotations.

use crate::engine::{Cell, Move, Piece, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct OrientedPiece {
    pub slot: u8,
    /// The index of `shape` in the piece's [`Shape::list_rotations`].
    pub rotation: u8,
    pub shape: Shape,
}

impl OrientedPiece {
    /// Returns the distinct rotations of `piece`, or only `piece` itself unless `allows_rotation`.
    pub(crate) fn list_rotations(piece: Piece, allows_rotation: bool) -> Vec<Self> {
        let shapes = if allows_rotation { piece.shape.list_rotations() } else { vec![piece.shape] };
        (0..).zip(shapes).map(|(rotation, shape)| Self { slot: piece.slot, rotation, shape }).collect()
    }

    pub(crate) fn to_move(self, origin: Cell) -> Move {
        Move { slot: self.slot, shape: self.shape, origin }
    }
}

impl From<Piece> for OrientedPiece {
    fn from(Piece { slot, shape }: Piece) -> Self {
        Self { slot, rotation: 0, shape }
    }
}

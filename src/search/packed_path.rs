//! Up to three moves in one `u64`, so that a path fits in a vector lane.

use super::{OrientedPiece, Plan};
use crate::engine::{Bitboard, Cell, Move, Position};
use crate::simd::prelude::*;
use crate::simd::{IntegerBatch, LANE_COUNT};

/// Bits 0..16 hold the number of cleared lines. Each higher 16-bit field holds a move, the latest one lowest:
/// the origin in bits 0..6, the rotation in 6..8, the slot in 8..12, and a presence flag in bit 12.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct PackedPath(u64);

impl PackedPath {
    const FIELD_MASK: u64 = 0xffff;
    const PRESENCE_FLAG: u64 = 1 << 12;

    /// Appends a move of `piece` whose origin is still to be set by [`Self::set_origin`].
    #[inline(always)]
    pub(super) fn push_piece(self, piece: OrientedPiece) -> Self {
        let field = Self::PRESENCE_FLAG | u64::from(piece.slot) << 8 | u64::from(piece.rotation) << 6;
        Self((self.0 & !Self::FIELD_MASK | field) << 16 | self.0 & Self::FIELD_MASK)
    }

    #[inline(always)]
    pub(super) fn set_origin(self, origin_index: u32) -> Self {
        Self(self.0 | u64::from(origin_index) << 16)
    }

    /// Adds `line_counts` to the first [`LANE_COUNT`] of `paths`.
    #[inline(always)]
    pub(super) fn add_cleared_lines<S: Simd>(paths: &mut [Self], line_counts: IntegerBatch<S>) {
        let paths: &mut [i64] = bytemuck::cast_slice_mut(&mut paths[..LANE_COUNT]);
        (IntegerBatch::from_slice(line_counts.token(), paths) + line_counts).store_slice(paths);
    }

    /// Returns the number of cleared lines of the first [`LANE_COUNT`] of `paths`.
    #[inline(always)]
    pub(super) fn load_line_counts<S: Simd>(simd: S, paths: &[Self]) -> IntegerBatch<S> {
        IntegerBatch::from_slice(simd, bytemuck::cast_slice(&paths[..LANE_COUNT])) & Self::FIELD_MASK as i64
    }

    #[inline(always)]
    pub(super) fn line_count(self) -> u32 {
        (self.0 & Self::FIELD_MASK) as u32
    }

    /// `root` is the position that was searched, and `board` the one that the path leads to.
    #[inline]
    pub(super) fn decode_plan(self, root: &Position, board: Bitboard) -> Plan {
        let mut plan = Plan { line_count: self.line_count(), ..Plan::from_board(board) };
        for field in [48, 32, 16].map(|shift| self.0 >> shift) {
            if field & Self::PRESENCE_FLAG != 0 {
                let (slot, rotation) = ((field >> 8 & 15) as u8, (field >> 6 & 3) as usize);
                let shape = root.find_shape(slot).expect("the search uses only slots of the root position");
                let shape = if rotation == 0 { shape } else { shape.list_rotations()[rotation] };
                plan.moves.push(Move { slot, shape, origin: Cell::from_index(field as u32) });
            }
        }
        plan
    }
}

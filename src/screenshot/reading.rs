//! The result of reading a screenshot.

use crate::engine::{Bitboard, Position, TRAY_SIZE};

/// The position in a screenshot, and the parts of it that the user should check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ScreenshotReading {
    /// The board and the pieces, with no combo. Pieces keep their left-to-right slots, so a slot may be empty.
    pub position: Position,
    /// The cells that may be misread.
    pub uncertain_cells: Bitboard,
    /// Whether each slot may be misread. A slot that was read as empty can be uncertain too.
    pub uncertain_slots: [bool; TRAY_SIZE],
}

impl ScreenshotReading {
    /// Returns the position with its pieces in consecutive slots, as its notation lists them.
    pub fn to_compact_position(&self) -> Position {
        let mut shapes = self.position.iter_shapes();
        Position::from_tray(self.position.board, std::array::from_fn(|_| shapes.next()))
    }

    /// Returns the names of the uncertain cells, then `piece N` for each uncertain piece.
    ///
    /// `N` counts from 1 in [`Self::to_compact_position`]. The numbers after its last piece stand for uncertain
    /// empty slots, in which a piece may have been missed.
    pub fn list_uncertain_parts(&self) -> Vec<String> {
        let tray = self.position.to_tray();
        let filled_slots = (0..TRAY_SIZE).filter(|&slot| tray[slot].is_some());
        let uncertain_empty_slots = (0..TRAY_SIZE).filter(|&slot| tray[slot].is_none() && self.uncertain_slots[slot]);
        let pieces =
            (1..).zip(filled_slots.chain(uncertain_empty_slots)).filter(|&(_, slot)| self.uncertain_slots[slot]);
        let cell_names = self.uncertain_cells.iter_cells().map(|cell| cell.to_string());
        cell_names.chain(pieces.map(|(number, _)| format!("piece {number}"))).collect()
    }
}

//! The position of the companion, which is kept between launches.

use std::{fs, io};

use blockwise::engine::{Bitboard, Position, Shape, TRAY_SIZE};
use blockwise::formats::MAX_LINE_SIZE;
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::files::{FileError, read_text, write_without_sync};

/// The board, and a 5×5 grid for each slot.
pub const GRID_COUNT: usize = 1 + TRAY_SIZE;

/// A position as it is edited. Unlike a [`Position`], it can have full lines, and its pieces keep their offsets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DraftPosition {
    #[serde(with = "serde_with::As::<[serde_with::FromInto<GridBits>; GRID_COUNT]>")]
    pub grids: [Bitboard; GRID_COUNT],
    pub combo: u32,
    pub has_cleared_line: bool,
    /// Whether the pieces of a new tray are being chosen.
    pub is_tray_pending: bool,
    /// The parts that the screenshot reader may have misread.
    #[serde(with = "serde_with::As::<serde_with::FromInto<GridBits>>")]
    pub uncertain_cells: Bitboard,
    pub uncertain_slots: [bool; TRAY_SIZE],
}

#[derive(Serialize, Deserialize)]
struct GridBits(u64);

impl From<Bitboard> for GridBits {
    fn from(grid: Bitboard) -> Self {
        Self(grid.0)
    }
}

impl From<GridBits> for Bitboard {
    fn from(bits: GridBits) -> Self {
        Self(bits.0)
    }
}

impl From<&Position> for DraftPosition {
    fn from(position: &Position) -> Self {
        let [first, second, third] = position.to_tray().map(|shape| shape.map_or(Bitboard::EMPTY, Shape::mask));
        let &Position { board, combo, has_cleared_line, .. } = position;
        Self { grids: [board, first, second, third], combo, has_cleared_line, ..Self::default() }
    }
}

impl DraftPosition {
    pub fn has_uncertainty(&self) -> bool {
        !self.uncertain_cells.is_empty() || self.uncertain_slots.contains(&true)
    }

    pub fn to_position(self) -> Position {
        let [board, piece_grids @ ..] = self.grids;
        Position::from_tray(board, piece_grids.map(Shape::from_cells)).with_combo(self.combo, self.has_cleared_line)
    }
}

impl Storage {
    /// Returns `None` if no position is stored. An invalid file is renamed, so that it is not overwritten.
    pub fn load_companion_position(&self) -> Result<Option<DraftPosition>, FileError> {
        let Some(path) = self.paths().map(|paths| paths.companion_file()).filter(|path| path.is_file()) else {
            return Ok(None);
        };
        serde_json::from_str(&read_text(&path, MAX_LINE_SIZE)?).map(Some).map_err(|error| {
            let backup_path = path.with_extension("unreadable");
            let is_renamed = fs::rename(&path, &backup_path).is_ok();
            FileError::from_content_error(if is_renamed { &backup_path } else { &path }, error)
        })
    }

    /// Has no effect without a home directory.
    pub fn save_companion_position(&mut self, draft: DraftPosition) -> Result<(), FileError> {
        let Some(path) = self.paths().map(|paths| paths.companion_file()) else { return Ok(()) };
        write_without_sync(&path, |output| serde_json::to_writer(output, &draft).map_err(io::Error::from))?;
        self.sync.schedule_new_file(&path);
        Ok(())
    }
}

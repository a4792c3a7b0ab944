//! Imports and exports game files outside the data directory.

use std::io;
use std::path::{Path, PathBuf};

use blockwise::formats::journal;
use blockwise::game::Game;
use jiff::Timestamp;

use super::sync::sync_path;
use crate::files::{FileError, FileErrorKind, create_atomically, open_for_streaming};

/// Reads a game file, every line of which must be legal.
pub fn import_game(path: &Path) -> Result<Game, FileError> {
    journal::read_game(open_for_streaming(path)?).map_err(|error| FileError::from_content_error(path, error))
}

/// Writes `text` to a new file in `directory`, and returns its absolute path.
pub(super) fn export_text(directory: &Path, started_at: Timestamp, text: &[u8]) -> Result<PathBuf, FileError> {
    let stem = started_at.strftime("blockwise-%Y%m%d-%H%M%S").to_string();
    let mut path = directory.join(format!("{stem}.game"));
    let mut copy_number = 1;
    while let Err(error) = create_atomically(&path, |output| output.write_all(text)) {
        let is_conflict =
            matches!(&error.kind, FileErrorKind::Io(cause) if cause.kind() == io::ErrorKind::AlreadyExists);
        if !is_conflict || path.symlink_metadata().is_err() {
            return Err(error);
        }
        copy_number += 1;
        path = directory.join(format!("{stem}-{copy_number}.game"));
    }
    sync_path(&path).and_then(|()| std::path::absolute(&path)).map_err(|error| FileError::new(&path, error))
}

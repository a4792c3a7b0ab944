//! The errors and warnings of the storage.

use std::fmt;
use std::path::PathBuf;

use blockwise::formats::journal::JournalError;

use crate::files::FileError;

#[derive(Debug, thiserror::Error)]
pub enum StorageError {
    #[error("there is no home directory; set BLOCKWISE_HOME")]
    NoHomeDirectory,
    #[error(transparent)]
    File(#[from] FileError),
}

/// A saved game that cannot be resumed.
#[derive(Debug, thiserror::Error)]
pub enum ResumeWarning {
    #[error("A saved game cannot be read ({}): {}", .0.kind, .0.path.display())]
    Unreadable(FileError),
    #[error("A saved game is left as it is: {cause}: {}", path.display())]
    UnsupportedVersion { path: PathBuf, cause: JournalError },
    /// The file is now at `path`.
    #[error("A saved game is damaged ({cause}). It is kept as {}", path.display())]
    Corrupt { path: PathBuf, cause: JournalError },
}

/// A part of the history that cannot be read. The file retains it.
#[derive(Debug, thiserror::Error)]
pub enum HistoryWarning {
    #[error(transparent)]
    Unreadable(FileError),
    #[error("{line_count} damaged line(s) skipped in {}", path.display())]
    InvalidLines { path: PathBuf, line_count: usize },
}

/// A problem with one copy of the progress.
#[derive(Debug, thiserror::Error)]
pub enum ProgressWarning {
    #[error("Cannot use a progress file: {0}")]
    Inaccessible(FileError),
    #[error("A newer version of Blockwise wrote a part of {0}, which is left as it is.")]
    UnsupportedVersion(PathBuf),
    #[error("A progress file was damaged, and is rebuilt from what both copies hold. The old one is kept as {0}")]
    Repaired(PathBuf),
}

/// Data that is not in the data directory when the storage closes.
#[derive(Debug, thiserror::Error)]
pub enum UnsavedData {
    #[error("a game was written to {0} instead; `blockwise replay` opens that file")]
    ExportedGame(PathBuf),
    #[error("the unsaved moves of a game of {move_count} move(s) are lost")]
    LostGame { move_count: u32 },
    #[error("a game's moves are saved, but its result is not in the history yet")]
    GameResult,
    #[error("the changes to reviews and practice puzzles are lost")]
    Reviews,
    #[error("the latest stars, streak or puzzle results are lost")]
    Progress,
}

#[derive(Debug, thiserror::Error)]
pub struct UnsavedGamesError {
    /// The first failure of the last flush.
    pub cause: StorageError,
    pub unsaved: Vec<UnsavedData>,
}

impl fmt::Display for UnsavedGamesError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "cannot save: {}", self.cause)?;
        self.unsaved.iter().try_for_each(|data| write!(formatter, "\n  {data}"))
    }
}

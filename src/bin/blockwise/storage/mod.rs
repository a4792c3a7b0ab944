//! Saved games, the history, the progress and the practice queue. docs/FORMATS.md specifies the files.

mod companion;
mod error;
mod exposure;
mod game_writer;
mod history;
mod journal_file;
mod line_log;
mod marker;
mod paths;
mod practice;
mod progress;
mod reader;
mod store;
mod suspended;
mod sync;
#[cfg(test)]
mod tests;
mod transfer;

pub use companion::{DraftPosition, GRID_COUNT};
pub use error::{HistoryWarning, ResumeWarning, StorageError, UnsavedGamesError};
pub use history::{History, load_statistics};
pub use paths::AppPaths;
pub use progress::LoadedProgress;
pub use reader::{OpenSave, StorageReader};
pub use store::{ResumeResult, ResumedGame, SerializedGame, Storage};
pub use transfer::import_game;

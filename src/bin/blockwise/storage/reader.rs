//! The operations whose time grows with the stored data. They can run on any thread.

use std::path::PathBuf;

use blockwise::analysis::Puzzle;
use blockwise::formats::journal;
use blockwise::game::{Game, GameHeader};
use jiff::Timestamp;

use super::journal_file::JournalFile;
use super::marker::Marker;
use super::sync::{BackgroundSync, sync_path};
use super::transfer::{export_text, import_game};
use super::{AppPaths, History, LoadedProgress, ResumeWarning, StorageError, history, practice, progress, suspended};

/// A suspended game that this process has locked and read.
pub struct OpenSave {
    pub(super) game: Game,
    pub(super) journal: JournalFile,
    pub(super) marker: Marker,
}

/// The data directory, with a snapshot of the writes that a [`Storage`](super::Storage) has queued.
#[derive(Default)]
pub struct StorageReader {
    pub(super) paths: Option<AppPaths>,
    pub(super) export_directory: PathBuf,
    pub(super) owned_marker_files: Vec<PathBuf>,
    /// The ID and the text of each game whose file lacks moves.
    pub(super) unsaved_games: Vec<(Timestamp, Vec<u8>)>,
    pub(super) unsaved_puzzles: Vec<Puzzle>,
    pub(super) removed_puzzles: Vec<Puzzle>,
}

impl From<AppPaths> for StorageReader {
    fn from(paths: AppPaths) -> Self {
        Self { paths: Some(paths), ..Self::default() }
    }
}

impl StorageReader {
    /// Locks and reads the most recently played suspended game whose header satisfies `predicate`. Returns it with a
    /// warning for each more recent one that cannot be read.
    pub fn open_save(&self, predicate: impl Fn(&GameHeader) -> bool) -> (Option<OpenSave>, Vec<ResumeWarning>) {
        let mut warnings = vec![];
        let save = self.list_unowned_marker_files().iter().find_map(|path| {
            let marker = Marker::try_lock(path)?;
            let result = suspended::open_save(self.paths.as_ref()?, &marker, &predicate);
            let (game, journal) = result.map_err(|warning| warnings.push(warning)).ok()??;
            Some(OpenSave { game, journal, marker })
        });
        (save, warnings)
    }

    pub fn load_game(&self, started_at: Timestamp) -> Result<Game, StorageError> {
        let unsaved_game = self.unsaved_games.iter().find(|&&(id, _)| id == started_at);
        match unsaved_game.and_then(|(_, text)| journal::read_game(&text[..]).ok()) {
            Some(game) => Ok(game),
            None => Ok(import_game(&self.paths.as_ref().ok_or(StorageError::NoHomeDirectory)?.game_file(started_at))?),
        }
    }

    pub fn load_history(&self) -> History {
        self.paths.as_ref().map_or_default(history::load_history)
    }

    /// Returns the stored records, and repairs a corrupt copy of them.
    pub fn load_progress(&self) -> LoadedProgress {
        self.paths.as_ref().map_or_default(|paths| progress::load_progress(paths, &mut BackgroundSync::new(sync_path)))
    }

    /// Returns one batch of the practice puzzles that satisfy `predicate`, the latest first.
    pub fn load_puzzles(&self, predicate: impl Fn(&Puzzle) -> bool) -> Vec<Puzzle> {
        let is_included = |puzzle: &Puzzle| predicate(puzzle) && !self.removed_puzzles.contains(puzzle);
        let stored = self.paths.as_ref().map_or_default(|paths| practice::load_batch(paths, is_included));
        let unsaved = self.unsaved_puzzles.iter().filter(|puzzle| is_included(puzzle) && !stored.contains(puzzle));
        [unsaved.cloned().collect(), stored].concat()
    }

    /// Writes `game` to a new file in the export directory, and returns its absolute path.
    pub fn export_game(&self, game: &Game) -> Result<PathBuf, StorageError> {
        Ok(export_text(&self.export_directory, game.header().started_at, JournalFile::from_game(game).text())?)
    }

    /// Omits this process's own games, which a file system without locks would report as free.
    pub(super) fn list_unowned_marker_files(&self) -> Vec<PathBuf> {
        let mut marker_files = self.paths.as_ref().map_or_default(suspended::list_marker_files);
        marker_files.retain(|path| !self.owned_marker_files.contains(path));
        marker_files
    }
}

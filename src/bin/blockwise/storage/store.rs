//! The games that this process has open, and the queue of its writes.

use std::path::PathBuf;

use blockwise::analysis::Puzzle;
use blockwise::game::{Game, GameEvent, GameHeader, GameSummary};
use blockwise::progress::ProgressRecord;
use jiff::Timestamp;

use super::error::UnsavedData;
use super::exposure::ExposureLog;
use super::game_writer::GameWriter;
use super::journal_file::JournalFile;
use super::marker::Marker;
use super::progress::ProgressWriter;
use super::sync::{BackgroundSync, sync_path};
use super::transfer::export_text;
use super::{
    AppPaths, OpenSave, ResumeWarning, StorageError, StorageReader, UnsavedGamesError, history, practice, suspended,
};

#[derive(Debug)]
pub struct ResumedGame {
    pub game: Game,
    /// The value that was given to [`Storage::create_save`].
    pub fork_move_count: Option<u32>,
}

#[derive(Debug, Default)]
pub struct ResumeResult {
    pub resumed: Option<ResumedGame>,
    pub warnings: Vec<ResumeWarning>,
}

/// The text of a game that has no file yet.
pub struct SerializedGame {
    started_at: Timestamp,
    journal: JournalFile,
}

impl From<&Game> for SerializedGame {
    fn from(game: &Game) -> Self {
        Self { started_at: game.header().started_at, journal: JournalFile::from_game(game) }
    }
}

struct PendingReview {
    summary: GameSummary,
    puzzles: Vec<Puzzle>,
}

/// Writes are queued until [`Self::flush_writes`], and stay queued until they succeed.
pub struct Storage {
    paths: Option<AppPaths>,
    export_directory: PathBuf,
    /// In the order in which the games were opened.
    writers: Vec<GameWriter>,
    pending_reviews: Vec<PendingReview>,
    pending_removals: Vec<Puzzle>,
    progress_writer: ProgressWriter,
    exposure_log: ExposureLog,
    pub(super) sync: BackgroundSync,
}

impl Storage {
    /// Without `paths`, reads are empty and writes fail, but exports work.
    pub fn new(paths: Option<AppPaths>, export_directory: PathBuf) -> Self {
        Self {
            paths,
            export_directory,
            writers: vec![],
            pending_reviews: vec![],
            pending_removals: vec![],
            progress_writer: ProgressWriter::default(),
            exposure_log: ExposureLog::default(),
            sync: BackgroundSync::new(sync_path),
        }
    }

    pub fn paths(&self) -> Option<&AppPaths> {
        self.paths.as_ref()
    }

    /// Returns a reader that sees the stored data with the writes that are queued now.
    pub fn create_reader(&self) -> StorageReader {
        let unsaved_writers = self.writers.iter().filter(|writer| writer.journal().is_dirty());
        StorageReader {
            paths: self.paths.clone(),
            export_directory: self.export_directory.clone(),
            owned_marker_files: self.writers.iter().filter_map(GameWriter::marker_file).map(PathBuf::from).collect(),
            unsaved_games: unsaved_writers
                .map(|writer| (writer.started_at(), writer.journal().text().into()))
                .collect(),
            unsaved_puzzles: self.pending_reviews.iter().flat_map(|review| review.puzzles.clone()).collect(),
            removed_puzzles: self.pending_removals.clone(),
        }
    }

    /// Locks and returns the most recently played suspended game whose header satisfies `predicate`.
    pub fn resume_game(&mut self, predicate: impl Fn(&GameHeader) -> bool) -> ResumeResult {
        if let Some(resumed) = self.reopen_released_game(&predicate) {
            return ResumeResult { resumed: Some(resumed), warnings: vec![] };
        }
        let (save, warnings) = self.create_reader().open_save(predicate);
        ResumeResult { resumed: save.map(|save| self.attach_save(save)), warnings }
    }

    /// Resumes a released game with queued writes, which is more recent in memory than on the disk.
    pub fn reopen_released_game(&mut self, predicate: impl Fn(&GameHeader) -> bool) -> Option<ResumedGame> {
        let is_match =
            |writer: &&mut GameWriter| writer.read_suspended_header().is_some_and(|header| predicate(&header));
        self.writers.iter_mut().rev().filter(is_match).find_map(GameWriter::reopen_game)
    }

    /// Takes over the lock and the file of `save`, so that events can be appended to it.
    pub fn attach_save(&mut self, OpenSave { game, journal, marker }: OpenSave) -> ResumedGame {
        let fork_move_count = marker.read_fork_move_count();
        self.writers.push(GameWriter::new(game.header().started_at, fork_move_count, journal, Some(marker)));
        ResumedGame { game, fork_move_count }
    }

    /// Returns the unfinished games that no process is playing, the most recently played first.
    pub fn list_suspended_games(&self) -> Vec<GameHeader> {
        let unlocked_files = self
            .create_reader()
            .list_unowned_marker_files()
            .into_iter()
            .filter(|path| Marker::try_lock(path).is_some());
        let saved_headers =
            unlocked_files.filter_map(|path| suspended::read_header(&self.paths()?.game_file_for_marker(&path)).ok());
        self.writers.iter().rev().filter_map(GameWriter::read_suspended_header).chain(saved_headers).collect()
    }

    /// Returns whether any game is suspended or being played, in any process.
    pub fn has_unfinished_game(&self) -> bool {
        self.writers.iter().any(|writer| !writer.is_finished())
            || !self.create_reader().list_unowned_marker_files().is_empty()
    }

    /// Queues the first save of `game`, which stays locked until it is finished or released.
    pub fn create_save(&mut self, game: impl Into<SerializedGame>, fork_move_count: Option<u32>) {
        let SerializedGame { started_at, journal } = game.into();
        self.writers.retain(|writer| writer.started_at() != started_at);
        self.writers.push(GameWriter::new(started_at, fork_move_count, journal, None));
    }

    /// Queues `events` for a game that was created or resumed.
    pub fn append_events(&mut self, started_at: Timestamp, events: &[GameEvent]) {
        if let Some(writer) = self.find_writer(started_at) {
            writer.append_events(events);
        }
    }

    /// Queues the game's history line, which follows its last move, and the removal of its marker.
    pub fn finish_game(&mut self, summary: GameSummary) {
        match self.find_writer(summary.started_at) {
            Some(writer) => writer.finish_game(summary),
            None if summary.should_persist() => self.save_review(summary, vec![]),
            None => {}
        }
    }

    /// Suspends the game. It is unlocked once its writes are done.
    pub fn release_game(&mut self, started_at: Timestamp) {
        if let Some(writer) = self.find_writer(started_at) {
            writer.release_game();
        }
    }

    /// Queues a history line and practice puzzles, which follow the game's earlier writes.
    pub fn save_review(&mut self, summary: GameSummary, puzzles: Vec<Puzzle>) {
        self.pending_removals.retain(|puzzle| !puzzles.contains(puzzle));
        self.pending_reviews.push(PendingReview { summary, puzzles });
    }

    /// Queues a record, which precedes the writes of games.
    pub fn save_progress(&mut self, record: &ProgressRecord) {
        self.progress_writer.queue_record(record);
    }

    /// Queues the removal of a practice puzzle.
    pub fn remove_puzzle(&mut self, puzzle: Puzzle) {
        self.pending_reviews.iter_mut().for_each(|review| review.puzzles.retain(|pending| *pending != puzzle));
        self.pending_removals.push(puzzle);
    }

    /// Performs every queued write, and returns the first failure. What fails stays queued.
    pub fn flush_writes(&mut self) -> Result<(), StorageError> {
        let Self { paths, writers, pending_reviews, pending_removals, progress_writer, sync, .. } = self;
        let require_paths = || paths.as_ref().ok_or(StorageError::NoHomeDirectory);
        let mut first_error = None;
        let mut is_success =
            |result: Result<(), StorageError>| result.map_err(|error| _ = first_error.get_or_insert(error)).is_ok();

        // A kill after this write leaves the game resumable, and so loses nothing.
        is_success(progress_writer.flush_writes(paths.as_ref(), sync));
        let failed_paths = sync.take_failed_paths();
        for writer in writers.iter_mut() {
            if let Some(paths) = paths.as_ref().filter(|_| !failed_paths.is_empty()) {
                writer.handle_sync_failures(paths, &failed_paths);
            }
            is_success(writer.flush_writes(paths.as_ref(), sync));
        }
        writers.retain(|writer| !writer.is_finalized());

        let mut blocked_games: Vec<Timestamp> =
            writers.iter().filter(|writer| writer.has_unsaved_data()).map(GameWriter::started_at).collect();
        pending_reviews.retain(|PendingReview { summary, puzzles }| {
            let mut write_review = || {
                practice::add_puzzles(require_paths()?, summary.started_at, puzzles, sync)?;
                Ok(history::append_summary(require_paths()?, summary, sync)?)
            };
            let is_written = !blocked_games.contains(&summary.started_at) && is_success(write_review());
            blocked_games.extend((!is_written).then_some(summary.started_at));
            !is_written
        });
        pending_removals.retain(|puzzle| {
            !is_success(require_paths().and_then(|paths| Ok(practice::remove_puzzle(paths, puzzle)?)))
        });
        first_error.map_or(Ok(()), Err)
    }

    /// Flushes and syncs everything. A game with moves that cannot be saved is exported instead.
    pub fn close_storage(mut self) -> Result<(), UnsavedGamesError> {
        self.flush_writes().ok();
        self.sync.wait_until_synced();
        // This flush also rewrites each game file whose sync has failed.
        let Err(cause) = self.flush_writes() else { return Ok(()) };
        let mut unsaved: Vec<UnsavedData> =
            self.writers.iter().filter_map(|writer| self.export_unsaved_game(writer)).collect();
        if !self.pending_removals.is_empty() || self.pending_reviews.iter().any(|review| review.summary.move_count > 0)
        {
            unsaved.push(UnsavedData::Reviews);
        }
        unsaved.extend(self.progress_writer.has_unsaved_records().then_some(UnsavedData::Progress));
        if unsaved.is_empty() { Ok(()) } else { Err(UnsavedGamesError { cause, unsaved }) }
    }

    /// Records that the game `started_at` has shown `tray_count` trays of the daily `seed`.
    pub fn record_exposure(&self, seed: u64, started_at: Timestamp, tray_count: u32) {
        self.exposure_log.record_exposure(self.paths(), seed, started_at, tray_count);
    }

    /// Returns whether another game, in any process, has shown at least `tray_count` trays of the daily `seed`.
    pub fn is_exposed_elsewhere(&self, seed: u64, started_at: Timestamp, tray_count: u32) -> bool {
        self.exposure_log.is_exposed_elsewhere(self.paths(), seed, started_at, tray_count)
    }

    fn find_writer(&mut self, started_at: Timestamp) -> Option<&mut GameWriter> {
        self.writers.iter_mut().find(|writer| writer.started_at() == started_at)
    }

    /// Returns `None` if the game is saved or has no moves.
    fn export_unsaved_game(&self, writer: &GameWriter) -> Option<UnsavedData> {
        let move_count = writer.read_game().map(|game| GameSummary::from_game(&game).move_count);
        if !writer.has_unsaved_data() || move_count == Some(0) {
            return None;
        } else if !writer.journal().is_dirty() {
            return Some(UnsavedData::GameResult);
        }
        let exported_path = [self.export_directory.clone(), std::env::temp_dir()]
            .iter()
            .find_map(|directory| export_text(directory, writer.started_at(), writer.journal().text()).ok());
        Some(
            exported_path
                .map_or(UnsavedData::LostGame { move_count: move_count.unwrap_or(0) }, UnsavedData::ExportedGame),
        )
    }
}

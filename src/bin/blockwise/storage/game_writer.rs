//! The queued writes of one game, which are performed in order: marker, game file, history, marker removal.

use std::path::{Path, PathBuf};

use blockwise::formats::journal;
use blockwise::game::{Game, GameEvent, GameHeader, GameSummary};
use jiff::Timestamp;

use super::journal_file::JournalFile;
use super::marker::Marker;
use super::sync::{BackgroundSync, sync_path};
use super::{AppPaths, ResumedGame, StorageError, history};
use crate::files::FileError;

enum WriterState {
    /// The game is being played.
    Open,
    /// The game becomes suspended once its file is complete.
    Released,
    /// The game has ended. The summary is present until it is in the history.
    Finished(Option<GameSummary>),
}

pub(super) struct GameWriter {
    started_at: Timestamp,
    fork_move_count: Option<u32>,
    journal: JournalFile,
    marker: Option<Marker>,
    state: WriterState,
}

impl GameWriter {
    pub fn new(
        started_at: Timestamp,
        fork_move_count: Option<u32>,
        journal: JournalFile,
        marker: Option<Marker>,
    ) -> Self {
        Self { started_at, fork_move_count, journal, marker, state: WriterState::Open }
    }

    pub fn started_at(&self) -> Timestamp {
        self.started_at
    }

    pub fn journal(&self) -> &JournalFile {
        &self.journal
    }

    pub fn is_finished(&self) -> bool {
        matches!(self.state, WriterState::Finished(_))
    }

    /// Returns whether the game file or the history has a queued write.
    pub fn has_unsaved_data(&self) -> bool {
        self.journal.is_dirty() || matches!(self.state, WriterState::Finished(Some(_)))
    }

    /// Returns whether the writer can be dropped, which unlocks the game.
    pub fn is_finalized(&self) -> bool {
        match self.state {
            WriterState::Open => false,
            WriterState::Released => !self.has_unsaved_data(),
            WriterState::Finished(_) => !self.has_unsaved_data() && self.marker.is_none(),
        }
    }

    pub fn marker_file(&self) -> Option<&Path> {
        self.marker.as_ref().map(Marker::path)
    }

    /// Returns the header if the game is released, and so can be resumed from memory.
    pub fn read_suspended_header(&self) -> Option<GameHeader> {
        matches!(self.state, WriterState::Released).then(|| journal::read_header(self.journal.text()).ok())?
    }

    pub fn read_game(&self) -> Option<Game> {
        journal::read_game(self.journal.text()).ok()
    }

    pub fn reopen_game(&mut self) -> Option<ResumedGame> {
        let game = self.read_game()?;
        self.state = WriterState::Open;
        Some(ResumedGame { game, fork_move_count: self.fork_move_count })
    }

    pub fn append_events(&mut self, events: &[GameEvent]) {
        self.journal.append_events(events);
    }

    pub fn release_game(&mut self) {
        if !self.is_finished() {
            self.state = WriterState::Released;
        }
    }

    pub fn finish_game(&mut self, summary: GameSummary) {
        // Detects a change to the file since the last move.
        self.journal.append_events(&[]);
        self.state = WriterState::Finished(Some(summary).filter(GameSummary::should_persist));
    }

    /// Queues a rewrite if the game file is among `failed_paths`, whose content may not have reached the disk.
    pub fn handle_sync_failures(&mut self, paths: &AppPaths, failed_paths: &[PathBuf]) {
        let file_name = self.locate_game_file(paths).file_name().map(ToOwned::to_owned);
        if failed_paths.iter().any(|path| path.file_name() == file_name.as_deref()) {
            self.journal.invalidate_file();
        }
    }

    /// Performs the queued writes up to the first failure.
    pub fn flush_writes(&mut self, paths: Option<&AppPaths>, sync: &mut BackgroundSync) -> Result<(), StorageError> {
        if !self.has_unsaved_data() && !self.is_finished() {
            return Ok(());
        }
        let paths = paths.ok_or(StorageError::NoHomeDirectory)?;
        if self.journal.is_dirty() {
            if self.marker.as_ref().is_none_or(|marker| !marker.path().exists()) {
                let marker = Marker::create(&paths.marker_file(self.started_at), self.fork_move_count)?;
                sync.schedule_new_file(self.marker.insert(marker).path());
            }
            self.journal.write_to_path(&self.locate_game_file(paths), sync)?;
        }
        if let WriterState::Finished(Some(summary)) = &self.state {
            // Without this sync, a power cut could leave a history line whose moves are missing.
            let game_file = self.locate_game_file(paths);
            sync_path(&game_file)
                .inspect_err(|_| self.journal.invalidate_file())
                .map_err(|error| FileError::new(&game_file, error))?;
            history::append_summary(paths, summary, sync)?;
            self.state = WriterState::Finished(None);
        }
        // The marker is removed last: after a kill before this point, the next launch ends the game again.
        if let Some(marker) = self.marker.as_ref().filter(|_| self.is_finished()) {
            marker.remove_file()?;
            sync.schedule_file(&paths.marker_directory());
            self.marker = None;
        }
        Ok(())
    }

    /// A renamed save is written under its marker's name while it is in progress. The history finds it by its ID.
    fn locate_game_file(&self, paths: &AppPaths) -> PathBuf {
        match &self.marker {
            Some(marker) if !self.is_finished() => paths.game_file_for_marker(marker.path()),
            _ => paths.game_file(self.started_at),
        }
    }
}

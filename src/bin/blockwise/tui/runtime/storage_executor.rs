//! Executes storage effects. A failure becomes a result, and play continues.

use itertools::{Itertools, chain};

use crate::config::write_setting;
use crate::storage::Storage;
use crate::tui::effect::{Exposure, StorageEffect, StorageResult, StorageTask};

/// Executes `effects` in order, and then flushes the writes that they queued. Tasks start after that flush.
pub fn execute_storage_effects(storage: &mut Storage, effects: Vec<StorageEffect>) -> Vec<StorageResult> {
    let mut executor = StorageExecutor { storage, tasks: vec![], needs_flush: false };
    let results = effects.into_iter().filter_map(|effect| executor.execute_effect(effect)).collect_vec();
    let StorageExecutor { storage, tasks, needs_flush } = executor;
    // This result comes first, so that it is not attributed to a write that another result causes.
    let flush_result =
        needs_flush.then(|| StorageResult::WritesFlushed(storage.flush_writes().map_err(|error| error.to_string())));
    let tasks = tasks.into_iter().map(|task| StorageResult::TaskPrepared(task, storage.create_reader()));
    chain!(flush_result, results, tasks).collect()
}

struct StorageExecutor<'a> {
    storage: &'a mut Storage,
    tasks: Vec<StorageTask>,
    needs_flush: bool,
}

impl StorageExecutor<'_> {
    /// Returns the storage for queuing a write, and requests a flush.
    fn begin_write(&mut self) -> &mut Storage {
        self.needs_flush = true;
        self.storage
    }

    fn execute_effect(&mut self, effect: StorageEffect) -> Option<StorageResult> {
        use StorageEffect::*;
        match effect {
            CreateSave { game, fork_move_count } => self.begin_write().create_save(game, fork_move_count),
            AppendEvents(started_at, events) => self.begin_write().append_events(started_at, &events),
            FinishGame(summary) => self.begin_write().finish_game(summary),
            ReleaseLock(started_at) => self.begin_write().release_game(started_at),
            SaveReview(summary, puzzles) => self.begin_write().save_review(summary, puzzles),
            RemovePuzzle(puzzle) => self.begin_write().remove_puzzle(*puzzle),
            SaveProgress(record) => self.begin_write().save_progress(&record),
            RetryWrites => self.needs_flush = true,
            RunTask(task) => self.tasks.push(task),
            RecordExposure(Exposure { seed, started_at, tray_count }) => {
                self.storage.record_exposure(seed, started_at, tray_count);
            }
            CheckExposure(Exposure { seed, started_at, tray_count }) => {
                let is_exposed = self.storage.is_exposed_elsewhere(seed, started_at, tray_count);
                return is_exposed.then_some(StorageResult::ExposedElsewhere(started_at));
            }
            ResumeGame(started_at) => match self.storage.reopen_released_game(|header| header.started_at == started_at)
            {
                Some(resumed) => return Some(StorageResult::GameResumed(resumed)),
                None => self.tasks.push(StorageTask::OpenSave(started_at)),
            },
            AttachSave(save) => return Some(StorageResult::GameResumed(self.storage.attach_save(*save))),
            ListSuspendedGames => {
                return Some(StorageResult::SuspendedGamesListed(self.storage.list_suspended_games()));
            }
            SaveCompanionPosition(draft) => {
                let error = self.storage.save_companion_position(draft).err()?;
                return Some(StorageResult::Notification(format!("Cannot save the position: {error}")));
            }
            WriteSetting(setting) => {
                let error = match self.storage.paths() {
                    Some(paths) => write_setting(&paths.config_file, &setting).err()?.to_string(),
                    None => "there is no home directory".into(),
                };
                return Some(StorageResult::Notification(format!("Cannot save the setting: {error}")));
            }
        }
        None
    }
}

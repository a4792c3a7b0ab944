//! Runs each [`StorageTask`] as a job. They share one worker thread, and so finish in the order of their requests.

use blockwise::analysis::PlayerStatistics;
use itertools::chain;

use super::effect::{EffectQueue, StorageResult, StorageTask};
use super::job::{JobHandle, JobResult};
use crate::storage::{History, LoadedProgress, StorageReader};

/// What must not happen before a job has finished.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Barrier {
    /// The handling of any input, because it applies to the game that the job loads or saves.
    Input,
    /// The handling of input by a screen above the game, which may depend on the loaded data.
    UpperScreenInput,
    /// The exit of the process.
    Exit,
}

struct StorageJob {
    handle: Option<JobHandle<Vec<StorageResult>>>,
    barrier: Option<Barrier>,
}

#[derive(Default)]
pub struct StorageJobs {
    jobs: Vec<StorageJob>,
    has_requested_history: bool,
}

impl StorageJobs {
    pub fn submit_task(&mut self, task: StorageTask, reader: StorageReader, effects: &mut EffectQueue) {
        let barrier = match task {
            StorageTask::OpenSave(_) | StorageTask::LoadGame(..) | StorageTask::SerializeGame(_) => {
                Some(Barrier::Input)
            }
            StorageTask::LoadDueMistakes(_) => Some(Barrier::UpperScreenInput),
            // The first load of the progress precedes this one. Later loads only add the data of other processes.
            StorageTask::LoadHistory if !std::mem::replace(&mut self.has_requested_history, true) => {
                Some(Barrier::UpperScreenInput)
            }
            StorageTask::LoadHistory | StorageTask::LoadProgress => None,
            StorageTask::ExportGame(_) => Some(Barrier::Exit),
        };
        self.jobs.push(StorageJob { handle: Some(effects.submit_job(move |_| run_task(task, &reader))), barrier });
    }

    pub fn has_barrier(&self, barrier: Barrier) -> bool {
        self.jobs.iter().any(|job| job.barrier == Some(barrier))
    }

    /// Returns no results if `result` belongs to another kind of job.
    pub fn take_results(&mut self, result: &mut JobResult) -> Vec<StorageResult> {
        let results = self.jobs.iter_mut().find_map(|job| result.take_output(&mut job.handle));
        self.jobs.retain(|job| job.handle.is_some());
        results.unwrap_or_default()
    }
}

fn run_task(task: StorageTask, reader: &StorageReader) -> Vec<StorageResult> {
    use StorageResult::*;
    let (result, warning) = match task {
        StorageTask::OpenSave(started_at) => match reader.open_save(|header| header.started_at == started_at) {
            (Some(save), _) => (SaveOpened(save.into()), None),
            (None, warnings) => {
                let cause = warnings.last().map_or("That game is open in another window.".into(), ToString::to_string);
                (ResumeFailed(cause), None)
            }
        },
        StorageTask::LoadGame(started_at, purpose) => match reader.load_game(started_at) {
            Ok(game) => (GameLoaded(game, purpose), None),
            Err(error) => (Notification(error.to_string()), None),
        },
        StorageTask::LoadHistory => {
            let History { games, warning } = reader.load_history();
            let statistics = PlayerStatistics::from_history(&games);
            (HistoryLoaded(games, statistics), warning.map(|warning| warning.to_string()))
        }
        StorageTask::LoadProgress => {
            let LoadedProgress { records, warning } = reader.load_progress();
            (ProgressLoaded(records), warning.map(|warning| warning.to_string()))
        }
        StorageTask::LoadDueMistakes(postponed) => {
            (DueMistakesLoaded(reader.load_puzzles(|puzzle| !postponed.contains(&puzzle.position.to_string()))), None)
        }
        StorageTask::SerializeGame(game) => (GameSerialized((&game).into()), None),
        StorageTask::ExportGame(game) => match reader.export_game(&game) {
            Ok(path) => (Notification(format!("Exported to {}", path.display())), None),
            Err(error) => (Notification(format!("Cannot export: {error}")), None),
        },
    };
    chain([result], warning.map(Notification)).collect()
}

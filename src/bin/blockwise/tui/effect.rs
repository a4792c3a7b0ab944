//! The I/O that the state machine requests, and the results that it gets back.

use std::collections::BTreeSet;

use blockwise::analysis::{PlayerStatistics, Puzzle};
use blockwise::game::{Game, GameEvent, GameHeader, GameSummary};
use blockwise::progress::ProgressRecord;
use jiff::Timestamp;

use super::job::{Job, JobContext, JobHandle, JobId};
use crate::config::Setting;
use crate::storage::{DraftPosition, OpenSave, ResumedGame, SerializedGame, StorageReader};

pub enum Effect {
    Storage(StorageEffect),
    Job(Job),
    Terminal(TerminalEffect),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TerminalEffect {
    CopyText(String),
    Suspend,
    Quit,
}

/// What to do with a game once it is loaded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoadPurpose {
    Replay,
    Review,
    Export,
}

/// The number of trays of a daily seed that a game has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exposure {
    pub seed: u64,
    pub started_at: Timestamp,
    pub tray_count: u32,
}

/// Storage work whose time grows with the data, and which therefore runs as a job.
pub enum StorageTask {
    OpenSave(Timestamp),
    LoadGame(Timestamp, LoadPurpose),
    LoadHistory,
    LoadProgress,
    /// Loads the practice puzzles, except those with these positions.
    LoadDueMistakes(BTreeSet<String>),
    ExportGame(Game),
    SerializeGame(Game),
}

pub enum StorageEffect {
    CreateSave {
        game: SerializedGame,
        fork_move_count: Option<u32>,
    },
    AppendEvents(Timestamp, Vec<GameEvent>),
    FinishGame(GameSummary),
    /// Unlocks a game, which stays resumable.
    ReleaseLock(Timestamp),
    SaveReview(GameSummary, Vec<Puzzle>),
    RemovePuzzle(Box<Puzzle>),
    SaveProgress(ProgressRecord),
    SaveCompanionPosition(DraftPosition),
    /// Repeats the writes that have failed.
    RetryWrites,
    RecordExposure(Exposure),
    CheckExposure(Exposure),
    ResumeGame(Timestamp),
    /// Completes a [`Self::ResumeGame`].
    AttachSave(Box<OpenSave>),
    ListSuspendedGames,
    RunTask(StorageTask),
    WriteSetting(Setting),
}

pub enum StorageResult {
    /// The outcome of all writes so far, with the error as text for the user.
    WritesFlushed(Result<(), String>),
    GameResumed(ResumedGame),
    GameLoaded(Game, LoadPurpose),
    /// The reader with which the task is to run.
    TaskPrepared(StorageTask, StorageReader),
    SaveOpened(Box<OpenSave>),
    GameSerialized(SerializedGame),
    /// The game cannot be resumed, for this reason.
    ResumeFailed(String),
    HistoryLoaded(Vec<GameSummary>, PlayerStatistics),
    ProgressLoaded(BTreeSet<ProgressRecord>),
    DueMistakesLoaded(Vec<Puzzle>),
    SuspendedGamesListed(Vec<GameHeader>),
    /// Another game has shown the trays of the game with this identifier.
    ExposedElsewhere(Timestamp),
    Notification(String),
}

#[derive(Default)]
pub struct EffectQueue {
    effects: Vec<Effect>,
    last_job_id: JobId,
}

impl EffectQueue {
    pub fn request_storage(&mut self, effect: StorageEffect) {
        self.effects.push(Effect::Storage(effect));
    }

    pub fn request_task(&mut self, task: StorageTask) {
        self.request_storage(StorageEffect::RunTask(task));
    }

    pub fn request_terminal(&mut self, effect: TerminalEffect) {
        self.effects.push(Effect::Terminal(effect));
    }

    #[must_use = "dropping the handle cancels the job"]
    pub fn submit_job<T: Send + 'static>(
        &mut self,
        function: impl FnOnce(&JobContext) -> T + Send + 'static,
    ) -> JobHandle<T> {
        let (job, handle) = Job::new(self.last_job_id.allocate_next(), function);
        self.effects.push(Effect::Job(job));
        handle
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}

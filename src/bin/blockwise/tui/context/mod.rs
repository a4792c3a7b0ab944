//! The state that all screens share.

mod review_scheduler;

use std::collections::BTreeSet;
use std::time::Duration;

use blockwise::analysis::{PlayerStatistics, Puzzle};
use blockwise::engine::{Position, StableRng};
use blockwise::game::mode::ModeOptions;
use blockwise::game::{GameConfig, GameHeader, GameSummary};
use blockwise::progress::{PlayerProgress, ProgressRecord, to_utc_date};
use jiff::Timestamp;
use jiff::civil::Date;
pub use review_scheduler::{ReviewScheduler, ReviewSubscription};

use super::effect::{EffectQueue, StorageEffect, StorageTask};
use crate::config::{Setting, Settings};
use crate::storage::DraftPosition;

#[derive(Clone, Copy, Debug, Default)]
pub struct ClockSnapshot {
    /// The monotonic time since launch, on which all deadlines are based.
    pub elapsed: Duration,
    pub wall_time: Timestamp,
}

impl ClockSnapshot {
    /// Returns the default options of a mode that starts now.
    pub fn to_mode_options(self) -> ModeOptions {
        ModeOptions { today: self.compute_date(), ..ModeOptions::default() }
    }

    /// Returns the UTC date.
    pub fn compute_date(self) -> Date {
        to_utc_date(self.wall_time)
    }
}

pub struct AppContext {
    pub settings: Settings,
    pub clock: ClockSnapshot,
    /// A message that is shown until the next key press or click.
    pub notification: Option<String>,
    /// Why the last write failed, while it has not been repeated successfully.
    pub save_error: Option<String>,
    pub statistics: PlayerStatistics,
    pub suspended_games: Vec<GameHeader>,
    pub progress: PlayerProgress,
    /// The latest of the player's own mistakes that are due for practice.
    pub due_mistakes: Vec<Puzzle>,
    /// The position that was last edited on the analysis board.
    pub analysis_position: Position,
    pub companion_position: DraftPosition,
    pub reviews: ReviewScheduler,
    pub effects: EffectQueue,
    history: Vec<GameSummary>,
    /// The entries that this process has changed, until a load of the history has them.
    unconfirmed_summaries: Vec<GameSummary>,
    seed_rng: StableRng,
}

impl AppContext {
    /// `entropy` determines the seeds of new games.
    pub fn new(settings: Settings, clock: ClockSnapshot, entropy: u64) -> Self {
        Self {
            settings,
            clock,
            notification: None,
            save_error: None,
            statistics: PlayerStatistics::default(),
            suspended_games: vec![],
            progress: PlayerProgress::default(),
            due_mistakes: vec![],
            analysis_position: Position::default(),
            companion_position: DraftPosition::default(),
            reviews: ReviewScheduler::default(),
            effects: EffectQueue::default(),
            history: vec![],
            unconfirmed_summaries: vec![],
            seed_rng: StableRng::new(entropy, 0),
        }
    }

    pub fn now(&self) -> Duration {
        self.clock.elapsed
    }

    /// Returns the past games, oldest first.
    pub fn history(&self) -> &[GameSummary] {
        &self.history
    }

    pub fn find_summary(&self, started_at: Timestamp) -> Option<&GameSummary> {
        self.history.iter().rfind(|summary| summary.started_at == started_at)
    }

    /// `statistics` are those of `history`.
    pub fn set_history(&mut self, history: Vec<GameSummary>, statistics: PlayerStatistics) {
        // The history also has the daily games that precede the progress file.
        self.progress.merge_records(history.iter().filter_map(ProgressRecord::from_daily_summary));
        (self.history, self.statistics) = (history, statistics);
        for summary in std::mem::take(&mut self.unconfirmed_summaries) {
            if self.find_summary(summary.started_at) != Some(&summary) {
                self.upsert_history(summary);
            }
        }
    }

    /// Replaces the entry of the same game, or appends `summary`.
    pub fn upsert_history(&mut self, summary: GameSummary) {
        self.unconfirmed_summaries.retain(|entry| entry.started_at != summary.started_at);
        self.unconfirmed_summaries.push(summary.clone());
        match self.history.iter_mut().rfind(|entry| entry.started_at == summary.started_at) {
            Some(entry) => *entry = summary,
            None => self.history.push(summary),
        }
        self.statistics = PlayerStatistics::from_history(&self.history);
    }

    pub fn record_progress(&mut self, record: ProgressRecord) {
        self.progress.merge_records([record.clone()]);
        self.effects.request_storage(StorageEffect::SaveProgress(record));
        self.refresh_progress();
    }

    /// Requests the progress and the suspended games, which another process may have changed.
    pub fn refresh_progress(&mut self) {
        self.effects.request_task(StorageTask::LoadProgress);
        self.effects.request_storage(StorageEffect::ListSuspendedGames);
    }

    pub fn refresh_due_mistakes(&mut self) {
        let postponed = self.progress.mistakes.iter_positions(self.clock.wall_time, false);
        self.effects.request_task(StorageTask::LoadDueMistakes(BTreeSet::from_iter(postponed.map(String::from))));
    }

    pub fn show_notification(&mut self, text: impl Into<String>) {
        self.notification = Some(text.into());
    }

    /// Returns the time of a bot's next input at the current speed.
    pub fn next_input_time(&self) -> Duration {
        self.now() + self.settings.speed.interval()
    }

    pub fn change_speed(&mut self, level_offset: i8) {
        self.settings.speed = self.settings.speed.add_levels(level_offset);
    }

    pub fn toggle_objective(&mut self) {
        use blockwise::evaluation::Objective::{Score, Survive};
        self.settings.objective = if self.settings.objective == Survive { Score } else { Survive };
        self.effects.request_storage(StorageEffect::WriteSetting(Setting::Objective(self.settings.objective)));
    }

    pub fn generate_seed(&mut self) -> u64 {
        self.seed_rng.sample_below(GameConfig::RANDOM_SEED_LIMIT)
    }
}

//! Loads the settings and the saved game, and runs the terminal interface.

use std::io::{IsTerminal, Write, stdin, stdout};
use std::time::Duration;

use anyhow::{Result, ensure};
use blockwise::evaluation::WeightsSource;
use blockwise::game::{Game, GameConfig, GameHeader, Mode, PlayerKind};
use blockwise::progress::{PlayerProgress, ProgressRecord};
use jiff::Timestamp;
use jiff::civil::Date;

use super::UsageError;
use crate::config::Settings;
use crate::storage::{AppPaths, LoadedProgress, ResumeResult, Storage};
use crate::terminal::TerminalCapabilities;
use crate::text::game::format_share_text;
use crate::tui::{App, AppContext, ClockSnapshot, SaveState, run_event_loop};

pub fn read_clock() -> ClockSnapshot {
    ClockSnapshot { elapsed: Duration::ZERO, wall_time: Timestamp::now() }
}

pub fn generate_seed() -> u64 {
    rand::random_range(0..GameConfig::RANDOM_SEED_LIMIT)
}

/// Opens the replay of `game` above the latest saved game.
pub fn launch_replay(game: Game, weights: WeightsSource, output: &mut dyn Write) -> Result<()> {
    let mut launcher = TuiLauncher::new(weights)?;
    let mut app = launcher.resume_latest_game()?;
    app.open_replay(game);
    launcher.run_app(app, output)
}

pub struct TuiLauncher {
    pub settings: Settings,
    storage: Storage,
    weights: WeightsSource,
    /// Empty unless [`Self::load_progress`] is called. The app loads it after its first frame.
    progress: PlayerProgress,
    progress_warning: Option<String>,
}

impl TuiLauncher {
    pub fn new(weights: WeightsSource) -> Result<Self> {
        let paths = AppPaths::from_environment();
        let config_file = paths.as_ref().map(|paths| paths.config_file.as_path());
        let settings = Settings::load_settings(config_file, TerminalCapabilities::from_environment())?;
        ensure!(stdin().is_terminal() && stdout().is_terminal(), UsageError::NoTerminal);
        Ok(Self {
            settings,
            storage: Storage::new(paths, ".".into()),
            weights,
            progress: PlayerProgress::default(),
            progress_warning: None,
        })
    }

    /// Loads the progress before the first frame, for a mode whose first screen depends on it.
    pub fn load_progress(&mut self) -> &PlayerProgress {
        let LoadedProgress { records, warning } = self.storage.create_reader().load_progress();
        self.progress.merge_records(records);
        self.progress_warning = warning.map(|warning| warning.to_string());
        &self.progress
    }

    /// Returns whether a daily game of `date` is finished.
    pub fn has_daily_result(&mut self, date: Date) -> bool {
        // The history has the daily games that precede the progress file.
        if self.load_progress().daily.count_days() == 0 {
            let history = self.storage.create_reader().load_history();
            self.progress.merge_records(history.games.iter().filter_map(ProgressRecord::from_daily_summary));
        }
        self.progress.daily.find_result(date).is_some()
    }

    pub fn has_suspended_game(&self, predicate: impl Fn(&GameHeader) -> bool) -> bool {
        self.storage.list_suspended_games().iter().any(predicate)
    }

    pub fn resume_latest_game(&mut self) -> Result<App> {
        self.resume_or_start(|_| true, GameConfig::new(Mode::default(), generate_seed()))
    }

    /// Resumes the latest game that satisfies `predicate`, or starts one with `config`.
    pub fn resume_or_start(&mut self, predicate: impl Fn(&GameHeader) -> bool, config: GameConfig) -> Result<App> {
        let ResumeResult { resumed, warnings } = self.storage.resume_game(predicate);
        let mut context = self.create_context();
        context.notification = warnings.first().map(ToString::to_string).or(context.notification);
        if let Some(resumed) = resumed {
            return Ok(App::new(context, resumed.game, SaveState::Active { fork_move_count: resumed.fork_move_count }));
        }
        let save_state = if self.storage.has_unfinished_game() { SaveState::Deferred } else { SaveState::Pending };
        Ok(App::new(context, Game::new(GameHeader::new(config, PlayerKind::Unassisted, Timestamp::now()))?, save_state))
    }

    pub fn start_bot_game(&mut self, config: GameConfig) -> Result<App> {
        let game = Game::new(GameHeader::new(config, PlayerKind::Bot, Timestamp::now()))?;
        Ok(App::new(self.create_context(), game, SaveState::Deferred))
    }

    pub fn run_app(mut self, mut app: App, output: &mut dyn Write) -> Result<()> {
        let loop_result = run_event_loop(&mut app, &mut self.storage, self.weights);
        self.storage.close_storage()?;
        loop_result?;
        // The text is printed after exit, because mouse capture prevents selecting it in the game.
        if let Game::Solo(game) = app.to_game()
            && let Some(text) = format_share_text(&game)
        {
            writeln!(output, "{text}")?;
        }
        Ok(())
    }

    fn create_context(&mut self) -> AppContext {
        let mut context = AppContext::new(self.settings.clone(), read_clock(), rand::random());
        (context.progress, context.notification) = (std::mem::take(&mut self.progress), self.progress_warning.take());
        match self.storage.load_companion_position() {
            Ok(draft) => context.companion_position = draft.unwrap_or_default(),
            Err(error) => context.show_notification(format!("Cannot read the companion's position: {error}")),
        }
        context
    }
}

//! The state machine: messages go in, effects come out. It reads no clock, and performs I/O only in jobs.

mod drawing;
mod input;
mod lifecycle;
mod save_guard;

use std::collections::VecDeque;
use std::time::Duration;

use blockwise::game::Game;
use blockwise::screenshot::ScreenshotReading;
use ratatui::layout::Size;

pub use self::input::InputEvent;
use self::lifecycle::GameSession;
pub use self::lifecycle::SaveState;
use self::save_guard::{SaveGuard, Transition};
use super::context::{AppContext, ClockSnapshot};
use super::effect::{Effect, LoadPurpose, StorageEffect, StorageResult, StorageTask, TerminalEffect};
use super::input::HintLocation;
use super::job::JobResult;
use super::screens::{
    AnalysisScreen, DailyScreen, HelpScreen, MapScreen, PuzzleScreen, ReplayScreen, ReviewScreen, Screen,
    ScreenCommand, ScreenEvent,
};
use super::storage_jobs::{Barrier, StorageJobs};
use super::widgets::layout::is_window_usable;
use crate::import::DirectoryWatch;
use crate::terminal::Key;

pub enum Message {
    Input(InputEvent),
    Resize(Size),
    /// The deadline has passed.
    Tick,
    Job(JobResult),
    Storage(StorageResult),
}

impl From<Key> for Message {
    fn from(key: Key) -> Self {
        Self::Input(InputEvent::Key { key, is_repeat: false })
    }
}

pub struct App {
    pub(super) context: AppContext,
    session: GameSession,
    /// The screens above the game. The last one is visible.
    screen_stack: Vec<Box<dyn Screen>>,
    save_guard: SaveGuard,
    storage_jobs: StorageJobs,
    /// Input that arrived while [`Self::is_input_deferred`]. It is replayed in order.
    input_queue: VecDeque<InputEvent>,
    is_window_usable: bool,
}

impl App {
    pub fn new(mut context: AppContext, game: Game, save_state: SaveState) -> Self {
        context.refresh_progress();
        context.effects.request_task(StorageTask::LoadHistory);
        let session = GameSession::new(game, save_state, &mut context);
        Self {
            context,
            session,
            screen_stack: vec![],
            save_guard: SaveGuard::default(),
            storage_jobs: StorageJobs::default(),
            input_queue: VecDeque::new(),
            is_window_usable: true,
        }
    }

    pub fn context(&self) -> &AppContext {
        &self.context
    }

    /// Returns a copy of the game in play.
    pub fn to_game(&self) -> Game {
        self.session.screen.to_game()
    }

    pub fn open_replay(&mut self, game: Game) {
        self.execute_screen_command(ScreenCommand::Replay { game, step_count: 0 });
    }

    pub fn open_map(&mut self) {
        let screen = MapScreen::new(None, &mut self.context);
        self.push_screen(Box::new(screen));
    }

    pub fn open_daily_summary(&mut self) {
        let screen = DailyScreen::new(&mut self.context);
        self.push_screen(Box::new(screen));
    }

    pub fn open_puzzles(&mut self) {
        if let Some(screen) = PuzzleScreen::create_rated(&mut self.context) {
            self.push_screen(Box::new(screen));
        }
    }

    pub fn open_companion(&mut self, reading: Option<ScreenshotReading>, watch: Option<DirectoryWatch>) {
        let screen = AnalysisScreen::create_companion(reading, watch, &mut self.context);
        self.push_screen(Box::new(screen));
    }

    /// Returns when [`Message::Tick`] is due, or `None` while the app is idle.
    pub fn deadline(&self) -> Option<Duration> {
        let screen_deadline = if !self.input_queue.is_empty() && !self.is_input_deferred() {
            Some(Duration::ZERO)
        } else {
            self.top_screen().deadline(&self.context).filter(|_| self.is_window_usable)
        };
        screen_deadline.into_iter().chain(self.save_guard.retry_time()).min()
    }

    /// Returns whether a job is writing a file, which an exit would lose.
    pub fn has_pending_export(&self) -> bool {
        self.storage_jobs.has_barrier(Barrier::Exit)
    }

    pub fn handle_message(&mut self, message: Message, clock: ClockSnapshot) -> Vec<Effect> {
        self.context.clock = clock;
        let is_input_deferred = self.is_input_deferred();
        match message {
            Message::Input(InputEvent::Key { key: Key::INTERRUPT, .. }) => {
                self.context.effects.request_terminal(TerminalEffect::Quit)
            }
            Message::Input(InputEvent::Key { key: Key::SUSPEND, .. }) => {
                self.session.screen.pause_clock();
                self.context.effects.request_terminal(TerminalEffect::Suspend);
            }
            Message::Input(event) if is_input_deferred || !self.input_queue.is_empty() => {
                self.input_queue.push_back(event)
            }
            Message::Input(event) => self.handle_input(event),
            Message::Resize(size) => {
                self.is_window_usable = is_window_usable(size);
                if !self.is_window_usable {
                    self.session.screen.pause_clock();
                }
            }
            Message::Tick => {
                self.save_guard.retry_if_due(&mut self.context);
                match self.input_queue.pop_front_if(|_| !is_input_deferred) {
                    Some(event) => self.handle_input(event),
                    None if self.is_window_usable => self.send_screen_event(ScreenEvent::Tick),
                    None => {}
                }
            }
            Message::Job(result) => self.handle_job_result(result),
            Message::Storage(result) => self.handle_storage_result(result),
        }
        self.flush_events();
        self.context.reviews.schedule_next_batch(&mut self.context.effects);
        self.context.effects.take_effects()
    }

    /// Returns whether input depends on the result of a running job.
    fn is_input_deferred(&self) -> bool {
        let is_data_pending =
            self.storage_jobs.has_barrier(Barrier::UpperScreenInput) || self.context.reviews.is_indexing();
        self.session.screen.is_waiting_for_job()
            || self.storage_jobs.has_barrier(Barrier::Input)
            || is_data_pending && !self.screen_stack.is_empty()
    }

    fn top_screen(&self) -> &dyn Screen {
        self.screen_stack.last().map_or(&*self.session.screen, |screen| &**screen)
    }

    fn split_top_screen(&mut self) -> (&mut dyn Screen, &mut AppContext) {
        let screen: &mut dyn Screen = match self.screen_stack.last_mut() {
            Some(screen) => &mut **screen,
            None => &mut *self.session.screen,
        };
        (screen, &mut self.context)
    }

    fn send_screen_event(&mut self, event: ScreenEvent) {
        let (screen, context) = self.split_top_screen();
        let command = screen.handle_event(event, context);
        self.execute_screen_command(command);
    }

    fn handle_job_result(&mut self, mut result: JobResult) {
        self.session.screen.handle_job_result(&mut result, &mut self.context);
        self.screen_stack.iter_mut().for_each(|screen| screen.handle_job_result(&mut result, &mut self.context));
        if self.context.reviews.handle_job_result(&mut result) {
            self.save_completed_review();
        }
        self.storage_jobs.take_results(&mut result).into_iter().for_each(|result| self.handle_storage_result(result));
    }

    fn handle_storage_result(&mut self, result: StorageResult) {
        match result {
            StorageResult::WritesFlushed(result) => self.handle_flush_result(result),
            StorageResult::GameResumed(resumed) => {
                self.replace_game(resumed.game, SaveState::Active { fork_move_count: resumed.fork_move_count });
            }
            StorageResult::GameLoaded(game, purpose) => self.execute_screen_command(match purpose {
                LoadPurpose::Replay => ScreenCommand::Replay { game, step_count: 0 },
                LoadPurpose::Review => ScreenCommand::Review(game),
                LoadPurpose::Export => ScreenCommand::Export(game),
            }),
            StorageResult::TaskPrepared(task, reader) => {
                self.storage_jobs.submit_task(task, reader, &mut self.context.effects)
            }
            StorageResult::GameSerialized(game) => self.create_save(game),
            StorageResult::SaveOpened(save) => self.context.effects.request_storage(StorageEffect::AttachSave(save)),
            StorageResult::ResumeFailed(cause) => {
                self.context.show_notification(cause);
                self.context.effects.request_storage(StorageEffect::ListSuspendedGames);
            }
            StorageResult::HistoryLoaded(history, statistics) => self.context.set_history(history, statistics),
            StorageResult::ProgressLoaded(records) => self.context.progress.merge_records(records),
            StorageResult::DueMistakesLoaded(puzzles) => self.context.due_mistakes = puzzles,
            StorageResult::SuspendedGamesListed(headers) => self.context.suspended_games = headers,
            StorageResult::ExposedElsewhere(started_at) if started_at == self.session.screen.header().started_at => {
                self.session.screen.mark_assisted();
                self.context.show_notification("Today's pieces were already shown, so this run is assisted.");
            }
            StorageResult::ExposedElsewhere(_) => {}
            StorageResult::Notification(text) => self.context.show_notification(text),
        }
    }

    fn execute_screen_command(&mut self, command: ScreenCommand) {
        match command {
            ScreenCommand::None => {}
            ScreenCommand::Close => drop(self.screen_stack.pop()),
            ScreenCommand::Open(screen) => self.push_screen(screen),
            ScreenCommand::OpenForGame(create_screen) => {
                let screen = create_screen(&*self.session.screen, &mut self.context);
                self.push_screen(screen);
            }
            ScreenCommand::ShowHelp => {
                self.push_screen(Box::new(HelpScreen::new(self.list_key_hints(HintLocation::Help))))
            }
            ScreenCommand::ForwardToParent(action) => {
                self.screen_stack.pop();
                self.handle_action(action);
            }
            ScreenCommand::ForwardToGame(action) => {
                self.screen_stack.clear();
                self.handle_action(action);
            }
            ScreenCommand::ResumeOrStart(config) => self.resume_or_start(config),
            ScreenCommand::Resume(started_at) => self.request_transition(Transition::Resume(started_at)),
            ScreenCommand::StartGame(config, player) => {
                self.request_transition(Transition::Start(config.into(), player))
            }
            ScreenCommand::Restart => self.request_transition(Transition::Restart),
            ScreenCommand::Fork { game, step_count } => self.request_transition(Transition::Fork { game, step_count }),
            ScreenCommand::Quit => self.request_transition(Transition::Quit),
            ScreenCommand::ResolveSaveFailure(choice) => self.resolve_save_failure(choice),
            ScreenCommand::Review(Game::Shared(_)) => {
                self.context.show_notification("A shared game has no review, but it has a replay.")
            }
            ScreenCommand::Review(Game::Solo(game)) => {
                self.record_viewed_game(&game);
                let subscription = self.context.reviews.start_review(*game, &mut self.context.effects);
                self.push_screen(Box::new(ReviewScreen::new(subscription)));
            }
            ScreenCommand::Replay { game, step_count } => {
                if let Game::Solo(game) = &game {
                    self.record_viewed_game(game);
                }
                self.push_screen(Box::new(ReplayScreen::new(game, step_count)));
            }
            ScreenCommand::Export(game) => self.context.effects.request_task(StorageTask::ExportGame(game)),
        }
    }

    fn push_screen(&mut self, screen: Box<dyn Screen>) {
        self.session.screen.pause_clock();
        self.screen_stack.push(screen);
    }
}

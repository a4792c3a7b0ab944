//! Starts, replaces, saves and finishes the game in play.

use blockwise::game::mode::compute_daily_seed;
use blockwise::game::{Game, GameConfig, GameEvent, GameHeader, GameSummary, Mode, PlayerKind, Side, SoloGame};
use blockwise::progress::ProgressRecord;

use super::App;
use super::save_guard::Transition;
use crate::storage::SerializedGame;
use crate::tui::context::AppContext;
use crate::tui::effect::{Exposure, StorageEffect, StorageTask, TerminalEffect};
use crate::tui::screens::{GameScreen, create_game_screen};

/// The relation of the game in play to its file. `fork_move_count` is that of [`GameSummary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveState {
    /// The file is created at the first move by a person, so that an unplayed game displaces no other.
    Deferred,
    /// The file is created at once.
    Pending,
    /// The file is created once a job has serialized the moves that this fork inherits. Input waits for that job.
    Serializing { fork_move_count: Option<u32> },
    /// The file exists, and events are appended to it.
    Active { fork_move_count: Option<u32> },
    /// The game is in the history.
    Closed,
}

pub struct GameSession {
    pub screen: Box<dyn GameScreen>,
    save_state: SaveState,
    /// False until the first call of [`App::flush_events`].
    is_initialized: bool,
}

impl GameSession {
    pub fn new(game: Game, save_state: SaveState, context: &mut AppContext) -> Self {
        Self { screen: create_game_screen(game, context), save_state, is_initialized: false }
    }
}

impl App {
    /// Continues an unfinished game with this `config` on any seed, or starts one.
    pub(super) fn resume_or_start(&mut self, config: GameConfig) {
        if !self.session.screen.is_over() && self.session.screen.header().is_resumable_as(&config) {
            self.screen_stack.clear();
        } else if let Some(header) = self.context.suspended_games.iter().find(|header| header.is_resumable_as(&config))
        {
            self.request_transition(Transition::Resume(header.started_at));
        } else {
            self.request_transition(Transition::Start(config.into(), PlayerKind::Unassisted));
        }
    }

    pub(super) fn perform_transition(&mut self, transition: Transition) {
        match transition {
            Transition::Start(config, player) => {
                match Game::new(GameHeader::new(*config, player, self.context.clock.wall_time)) {
                    Ok(game) if player == PlayerKind::Bot => self.replace_game(game, SaveState::Deferred),
                    Ok(game) => self.replace_game(game, SaveState::Pending),
                    Err(error) => self.context.show_notification(format!("Cannot start the game: {error}")),
                }
            }
            Transition::Resume(started_at) => {
                self.context.effects.request_storage(StorageEffect::ResumeGame(started_at))
            }
            Transition::Fork { game, step_count } => {
                let fork = game.fork_at(step_count, self.context.clock.wall_time);
                let is_counted =
                    self.context.find_summary(game.header().started_at).is_some_and(|summary| summary.is_finished);
                let fork_move_count = is_counted.then(|| fork.count_moves(Side::Player));
                if fork.header().player == PlayerKind::Bot {
                    return self.replace_game(fork, SaveState::Deferred);
                }
                self.context.effects.request_task(StorageTask::SerializeGame(fork.clone()));
                self.replace_game(fork, SaveState::Serializing { fork_move_count });
            }
            Transition::Restart => self.restart_game(),
            Transition::Quit => self.context.effects.request_terminal(TerminalEffect::Quit),
        }
    }

    pub(super) fn replace_game(&mut self, game: Game, save_state: SaveState) {
        self.context.effects.request_storage(StorageEffect::ReleaseLock(self.session.screen.header().started_at));
        self.screen_stack.clear();
        self.context.suspended_games.retain(|header| header.started_at != game.header().started_at);
        self.session = GameSession::new(game, save_state, &mut self.context);
    }

    /// Requests the first save of the game in play, whose text is `game`.
    pub(super) fn create_save(&mut self, game: SerializedGame) {
        let fork_move_count = match self.session.save_state {
            SaveState::Serializing { fork_move_count } => fork_move_count,
            _ => None,
        };
        self.context.effects.request_storage(StorageEffect::CreateSave { game, fork_move_count });
        self.session.save_state = SaveState::Active { fork_move_count };
    }

    /// Saves the events since the last call, and finishes the game if it is over.
    pub(super) fn flush_events(&mut self) {
        if let SaveState::Serializing { .. } = self.session.save_state {
            return;
        }
        let screen = &mut self.session.screen;
        if self
            .screen_stack
            .iter()
            .any(|upper| upper.analyzed_position().is_some_and(|position| screen.is_current_position(&position)))
        {
            screen.mark_assisted();
        }
        let events = screen.recorder_mut().take_unsaved_events();
        let has_progress = events.iter().any(|event| !matches!(event, GameEvent::Deal(..)));
        let is_human_game = screen.header().player != PlayerKind::Bot || screen.recorder_mut().has_human_move;
        if self.session.save_state == SaveState::Deferred && has_progress && is_human_game {
            self.session.save_state = SaveState::Pending;
        }
        if !std::mem::replace(&mut self.session.is_initialized, true) || !events.is_empty() {
            self.sync_exposure();
        }
        match self.session.save_state {
            SaveState::Pending => self.create_save((&self.to_game()).into()),
            SaveState::Active { .. } if !events.is_empty() => {
                self.context
                    .effects
                    .request_storage(StorageEffect::AppendEvents(self.session.screen.header().started_at, events));
            }
            SaveState::Active { .. } => {}
            SaveState::Deferred | SaveState::Serializing { .. } | SaveState::Closed => return,
        }
        self.save_guard.has_unsaved_moves |= has_progress;
        if self.session.screen.is_over()
            && let Some(Game::Solo(game)) = self.finish_game()
            && game.header().config.stage.is_none()
        {
            self.context.reviews.start_review(*game, &mut self.context.effects);
        }
    }

    /// Stores the accuracy, the habits and the puzzles of a person's game that is in the history without them.
    pub(super) fn save_completed_review(&mut self) {
        // The trays of a stage are graded by another measure, and their goal does not apply in practice.
        let review = self.context.reviews.review().filter(|review| review.game().header().config.stage.is_none());
        let Some(review) = review else { return };
        let summary = self.context.find_summary(review.game().header().started_at);
        if let Some(summary) = summary.filter(|summary| summary.accuracy.is_none() && summary.player != PlayerKind::Bot)
        {
            // The review of the original game has covered the trays that start at or before the fork.
            let puzzles = review.select_puzzles(summary.fork_move_count.map_or(0, |move_count| move_count + 1));
            let summary = GameSummary {
                accuracy: review.compute_accuracy(),
                regret_by_habit: review.sum_regret_by_habit(),
                ..summary.clone()
            };
            self.context.upsert_history(summary.clone());
            self.context.effects.request_storage(StorageEffect::SaveReview(summary, puzzles));
            self.context.refresh_due_mistakes();
        }
    }

    /// Records that a replay or a review shows the trays of `game`.
    pub(super) fn record_viewed_game(&mut self, game: &SoloGame) {
        if let Some(exposure) = self.compute_exposure(game.header(), game.player_log().state().tray_count) {
            self.context.effects.request_storage(StorageEffect::RecordExposure(exposure));
        }
    }

    /// Publishes how many daily trays the game in play has shown, and checks whether another game showed them first.
    fn sync_exposure(&mut self) {
        let (header, Some(state)) = (self.session.screen.header(), self.session.screen.player_state()) else { return };
        let Some(exposure) = self.compute_exposure(header, state.tray_count) else { return };
        if state.move_count > 0 {
            self.context.effects.request_storage(StorageEffect::RecordExposure(exposure));
        }
        if header.config.mode.date().is_some()
            && header.player == PlayerKind::Unassisted
            && !self.session.screen.is_over()
        {
            self.context.effects.request_storage(StorageEffect::CheckExposure(exposure));
        }
    }

    /// Returns `None` unless the game is a daily one or has today's daily seed.
    fn compute_exposure(&self, header: &GameHeader, tray_count: u32) -> Option<Exposure> {
        let seed = header.config.seed;
        let is_daily_seed =
            header.config.mode.date().is_some() || seed == compute_daily_seed(self.context.clock.compute_date());
        is_daily_seed.then_some(Exposure { seed, started_at: header.started_at, tray_count })
    }

    /// Abandons the game in play, and starts one with the same mode and rules on a new seed, or the same stage.
    fn restart_game(&mut self) {
        let GameHeader { player, config, .. } = self.session.screen.header().clone();
        let is_spectating = player == PlayerKind::Bot && self.session.save_state == SaveState::Deferred;
        self.finish_game();
        let mode = if config.mode.fixed_seed().is_some() { Mode::default() } else { config.mode };
        let seed = if config.stage.is_some() { config.seed } else { self.context.generate_seed() };
        let config = GameConfig { mode, seed, start: None, ..GameConfig::clone(&config) };
        self.perform_transition(Transition::Start(
            config.into(),
            if is_spectating { PlayerKind::Bot } else { PlayerKind::Unassisted },
        ));
    }

    /// Moves a saved game to the history, and returns it.
    fn finish_game(&mut self) -> Option<Game> {
        let SaveState::Active { fork_move_count } = self.session.save_state else { return None };
        self.session.save_state = SaveState::Closed;
        let game = self.to_game();
        let summary = GameSummary { fork_move_count, ..GameSummary::from_game(&game) };
        if summary.should_persist() {
            self.context.upsert_history(summary.clone());
        }
        if let Some(record) = ProgressRecord::from_game(&game.header().config, &summary) {
            self.context.record_progress(record);
        }
        self.context.effects.request_storage(StorageEffect::FinishGame(summary));
        Some(game)
    }
}

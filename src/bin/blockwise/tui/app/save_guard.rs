//! Retries failed writes, and asks the player before a game with unsaved moves is left.

use std::time::Duration;

use blockwise::game::{Game, GameConfig, PlayerKind};
use jiff::Timestamp;

use super::App;
use crate::tui::context::AppContext;
use crate::tui::effect::{StorageEffect, StorageTask};
use crate::tui::screens::{SaveFailureChoice, create_save_failure_dialog};

const MIN_RETRY_INTERVAL: Duration = Duration::from_millis(500);
const MAX_RETRY_INTERVAL: Duration = Duration::from_secs(8);

/// A change that leaves the game in play.
pub enum Transition {
    Start(Box<GameConfig>, PlayerKind),
    Resume(Timestamp),
    Fork { game: Game, step_count: usize },
    Restart,
    Quit,
}

#[derive(Default)]
pub struct SaveGuard {
    /// Whether a move was queued since the last successful flush.
    pub has_unsaved_moves: bool,
    /// The transition that waits for a flush.
    pending_transition: Option<Transition>,
    /// The transition that waits for the player's choice.
    blocked_transition: Option<Transition>,
    retry_time: Option<Duration>,
    /// Doubles with each failed retry.
    retry_interval: Duration,
}

impl SaveGuard {
    pub fn retry_time(&self) -> Option<Duration> {
        self.retry_time
    }

    pub fn retry_if_due(&mut self, context: &mut AppContext) {
        if self.retry_time.take_if(|time| *time <= context.now()).is_some() {
            context.effects.request_storage(StorageEffect::RetryWrites);
        }
    }
}

impl App {
    pub(super) fn request_transition(&mut self, transition: Transition) {
        if self.save_guard.has_unsaved_moves {
            self.save_guard.pending_transition = Some(transition);
            self.context.effects.request_storage(StorageEffect::RetryWrites);
        } else {
            self.perform_transition(transition);
        }
    }

    pub(super) fn handle_flush_result(&mut self, result: Result<(), String>) {
        let (guard, is_saved) = (&mut self.save_guard, result.is_ok());
        self.context.save_error = result.err();
        if is_saved {
            (guard.has_unsaved_moves, guard.retry_time, guard.retry_interval) = (false, None, Duration::ZERO);
        } else if guard.retry_time.is_none() {
            guard.retry_interval = (2 * guard.retry_interval).clamp(MIN_RETRY_INTERVAL, MAX_RETRY_INTERVAL);
            guard.retry_time = Some(self.context.now() + guard.retry_interval);
        }
        match guard.pending_transition.take() {
            Some(transition) if is_saved => self.perform_transition(transition),
            Some(transition) => {
                let cause = self.context.save_error.as_deref().unwrap_or_default();
                let dialog = create_save_failure_dialog(matches!(transition, Transition::Quit), cause);
                guard.blocked_transition = Some(transition);
                self.push_screen(Box::new(dialog));
            }
            None => {}
        }
    }

    pub(super) fn resolve_save_failure(&mut self, choice: SaveFailureChoice) {
        self.screen_stack.pop();
        match (choice, self.save_guard.blocked_transition.take()) {
            (SaveFailureChoice::Retry, Some(transition)) => self.request_transition(transition),
            (SaveFailureChoice::Proceed, Some(transition)) => self.perform_transition(transition),
            (SaveFailureChoice::Export, _) => {
                self.context.effects.request_task(StorageTask::ExportGame(self.to_game()))
            }
            _ => {}
        }
    }
}

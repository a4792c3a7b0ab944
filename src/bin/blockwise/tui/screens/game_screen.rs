//! The interface between the game in play and the app.

use blockwise::engine::{Position, ShapeDistribution};
use blockwise::game::{Game, GameEvent, GameHeader, GameState};
use itertools::Itertools;

use super::Screen;

/// The events of the game in play that are not yet passed to storage.
#[derive(Default)]
pub struct EventRecorder {
    unsaved_events: Vec<GameEvent>,
    /// Whether a person has placed a piece since the game was opened.
    pub has_human_move: bool,
}

impl EventRecorder {
    pub fn record_event(&mut self, event: GameEvent) {
        self.unsaved_events.push(event);
    }

    pub fn take_unsaved_events(&mut self) -> Vec<GameEvent> {
        std::mem::take(&mut self.unsaved_events)
    }
}

/// The bottom screen, which owns the game in play.
pub trait GameScreen: Screen {
    fn header(&self) -> &GameHeader;

    fn to_game(&self) -> Game;

    fn is_over(&self) -> bool;

    fn recorder_mut(&mut self) -> &mut EventRecorder;

    /// Has no effect on a game that is over or a bot's.
    fn mark_assisted(&mut self);

    /// Returns the distribution of the player's next pieces.
    fn compute_next_distribution(&self) -> ShapeDistribution;

    /// Returns the state of the player's own board, or `None` on a shared board.
    fn player_state(&self) -> Option<&GameState> {
        None
    }

    /// Returns whether input must be queued until a job finishes.
    fn is_waiting_for_job(&self) -> bool {
        false
    }

    /// Stops a real-time clock until the player's next input.
    fn pause_clock(&mut self) {}

    /// Returns whether `position` has the board and the shapes of the player's state, in any order.
    fn is_current_position(&self, position: &Position) -> bool {
        self.player_state().is_some_and(|state| {
            state.board == position.board
                && state.tray.into_iter().flatten().sorted().eq(position.iter_shapes().sorted())
        })
    }
}

//! A game in which the player, and an optional opponent, each have a board.

use itertools::chain;
use jiff::Timestamp;

use super::{ActionLog, GameEvent, GameHeader, GameStatus, IllegalActionError, Side};
use crate::engine::MoveResult;

/// The variant of [`Game`](super::Game) for every mode without a shared board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoloGame {
    header: GameHeader,
    player_log: ActionLog,
    opponent_log: Option<ActionLog>,
}

impl SoloGame {
    pub(crate) fn new(header: GameHeader) -> Self {
        let player_log = ActionLog::new(header.config.clone());
        Self { opponent_log: header.config.mode.opponent_difficulty().map(|_| player_log.clone()), player_log, header }
    }

    /// Returns the header.
    pub fn header(&self) -> &GameHeader {
        &self.header
    }

    /// Returns the history of the player's board.
    pub fn player_log(&self) -> &ActionLog {
        &self.player_log
    }

    /// Returns the history of the opponent's board, if the mode has one.
    pub fn opponent_log(&self) -> Option<&ActionLog> {
        self.opponent_log.as_ref()
    }

    /// Returns whether the game has ended, and how. It ends when both boards have.
    pub fn status(&self) -> GameStatus {
        let read_score = |log: &ActionLog| log.state().score_state.score;
        if self.player_log.state().has_won_stage() {
            GameStatus::Won
        } else if self.player_log.is_over() && self.opponent_log().is_none_or(ActionLog::is_over) {
            let win_condition = self.header.config.mode.definition().win_condition;
            win_condition.compute_final_status(read_score(&self.player_log), self.opponent_log().map(read_score))
        } else {
            GameStatus::InProgress
        }
    }

    /// Returns whether the opponent may move. It never leads the player, because its trays would reveal future deals.
    pub fn can_opponent_move(&self) -> bool {
        self.opponent_log().is_some_and(|log| {
            !log.is_over() && (self.player_log.is_over() || log.actions().len() < self.player_log.actions().len())
        })
    }

    /// Appends `event`. Returns the result if it places a piece.
    ///
    /// # Errors
    /// Fails, and leaves the game unchanged, if `event` is illegal.
    pub fn apply_event(&mut self, event: GameEvent) -> Result<Option<MoveResult>, IllegalActionError> {
        match event {
            GameEvent::Action(side, action) => return self.log_mut(side)?.apply_action(action),
            GameEvent::Deal(side, deal) => self.log_mut(side)?.apply_deal(deal)?,
            GameEvent::Undo => {
                let action_count = self.player_log.actions().len().checked_sub(1);
                self.truncate_actions(action_count.ok_or(IllegalActionError::NothingToUndo)?);
            }
            GameEvent::Assisted => self.header.mark_assisted(),
            GameEvent::Resign => self.player_log.mark_resigned(),
            GameEvent::Tick(_) | GameEvent::SeatMove(_) => return Err(IllegalActionError::WrongMode),
        }
        Ok(None)
    }

    /// Iterates over events that reproduce the current state from the header.
    pub fn iter_events(&self) -> impl Iterator<Item = GameEvent> {
        chain!(
            self.player_log.iter_events(Side::Player),
            self.player_log.has_resigned().then_some(GameEvent::Resign),
            self.opponent_log.iter().flat_map(|log| log.iter_events(Side::Opponent)),
        )
    }

    pub(super) fn fork_at(&self, action_count: usize, started_at: Timestamp) -> Self {
        let mut fork = self.clone();
        fork.truncate_actions(action_count);
        fork.header.started_at = started_at;
        fork
    }

    fn truncate_actions(&mut self, action_count: usize) {
        self.header.mark_assisted();
        self.player_log.truncate_actions(action_count);
        if let Some(log) = &mut self.opponent_log {
            log.truncate_actions(action_count.min(log.actions().len()));
        }
    }

    fn log_mut(&mut self, side: Side) -> Result<&mut ActionLog, IllegalActionError> {
        match side {
            Side::Player => Ok(&mut self.player_log),
            Side::Opponent => self.opponent_log.as_mut().ok_or(IllegalActionError::WrongMode),
        }
    }
}

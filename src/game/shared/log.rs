//! The event log of a shared board.

use itertools::chain;
use jiff::Timestamp;

use super::{LineClear, SharedState};
use crate::game::{GameEvent, GameHeader, GameStatus, IllegalActionError, SeatMove};

/// The variant of [`Game`](crate::game::Game) for a shared board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedGame {
    header: GameHeader,
    state: SharedState,
    tick_limit: u32,
    /// Each move with its tick, in the order of play.
    moves: Vec<(u32, SeatMove)>,
}

impl SharedGame {
    pub(in crate::game) fn new(header: GameHeader, bot_count: u8, tick_limit: u32) -> Self {
        Self { state: SharedState::new(&header.config, usize::from(bot_count) + 1), header, tick_limit, moves: vec![] }
    }

    /// Returns the header.
    pub fn header(&self) -> &GameHeader {
        &self.header
    }

    /// Returns the current state.
    pub fn state(&self) -> &SharedState {
        &self.state
    }

    /// Returns the number of ticks until the game ends.
    pub fn count_remaining_ticks(&self) -> u32 {
        self.tick_limit - self.state.tick()
    }

    /// Returns whether the tick limit is reached.
    pub fn is_over(&self) -> bool {
        self.count_remaining_ticks() == 0
    }

    /// Returns whether the game has ended, and how it ended for seat 0.
    pub fn status(&self) -> GameStatus {
        if !self.is_over() {
            return GameStatus::InProgress;
        }
        let seats = self.state.seats();
        let best_bot_score = seats[1..].iter().map(|seat| seat.score).max();
        self.header.config.mode.definition().win_condition.compute_final_status(seats[0].score, best_bot_score)
    }

    /// Appends `event`. Returns the clears if it places a piece.
    ///
    /// # Errors
    /// Fails, and leaves the game unchanged, if `event` is illegal.
    pub fn apply_event(&mut self, event: GameEvent) -> Result<Vec<LineClear>, IllegalActionError> {
        match event {
            GameEvent::Tick(tick) if !(self.state.tick()..=self.tick_limit).contains(&tick) => {
                return Err(IllegalActionError::OutOfTurn);
            }
            GameEvent::Tick(tick) => {
                (self.state.tick()..tick).for_each(|_| self.state.advance_tick(&self.header.config))
            }
            GameEvent::SeatMove(_) if self.is_over() => return Err(IllegalActionError::GameOver),
            GameEvent::SeatMove(seat_move) => {
                let clears = self.state.apply_move(&self.header.config, seat_move)?;
                self.moves.push((self.state.tick(), seat_move));
                return Ok(clears);
            }
            GameEvent::Assisted => self.header.mark_assisted(),
            _ => return Err(IllegalActionError::WrongMode),
        }
        Ok(vec![])
    }

    /// Iterates over events that reproduce the current state from the header.
    pub fn iter_events(&self) -> impl Iterator<Item = GameEvent> {
        self.iter_event_prefix(self.state.tick(), self.moves.len())
    }

    /// Returns the game as it was at the start of `tick`, or of the current tick if that is earlier.
    #[must_use]
    pub fn replay_until(&self, tick: u32) -> Self {
        let tick = tick.min(self.state.tick());
        let mut game = Self::new(self.header.clone(), self.state.seats().len() as u8 - 1, self.tick_limit);
        for event in self.iter_event_prefix(tick, self.moves.partition_point(|&(move_tick, _)| move_tick < tick)) {
            game.apply_event(event).expect("a prefix of a valid log is valid");
        }
        game
    }

    pub(in crate::game) fn fork_at(&self, tick: u32, started_at: Timestamp) -> Self {
        let mut fork = self.replay_until(tick);
        fork.header.started_at = started_at;
        fork.header.mark_assisted();
        fork
    }

    /// Iterates over the first `move_count` moves with their ticks, and ends with `final_tick`.
    fn iter_event_prefix(&self, final_tick: u32, move_count: usize) -> impl Iterator<Item = GameEvent> {
        let events = self.moves[..move_count].chunk_by(|first, second| first.0 == second.0).flat_map(|moves| {
            chain([GameEvent::Tick(moves[0].0)], moves.iter().map(|&(_, seat_move)| GameEvent::SeatMove(seat_move)))
        });
        events.chain([GameEvent::Tick(final_tick)])
    }
}

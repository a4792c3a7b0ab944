//! The state of a shared board at one tick, and its transitions.

use super::{LineClear, MAX_SEAT_COUNT, OwnershipBoard};
use crate::engine::{Bitboard, StableRng, Tray};
use crate::game::state::{has_legal_move, validate_move};
use crate::game::{GameConfig, IllegalActionError, SeatMove};

/// A seat that has had no legal move for this many ticks gets a new tray.
const REDEAL_TIMEOUT_TICKS: u32 = 6;

/// The tray and counters of one seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SeatState {
    /// The remaining pieces.
    pub tray: Tray,
    /// The total of points.
    pub score: u64,
    /// The number of pieces placed.
    pub move_count: u32,
    tray_count: u32,
    blocked_tick_count: u32,
    last_move_tick: Option<u32>,
}

impl SeatState {
    /// Returns whether no piece of the tray fits on `board`.
    pub fn has_no_legal_move(&self, board: Bitboard) -> bool {
        !has_legal_move(board, self.tray)
    }

    /// Returns the number of ticks after which the seat gets a new tray if it has no legal move until then.
    pub fn ticks_until_redeal(&self) -> u32 {
        REDEAL_TIMEOUT_TICKS - self.blocked_tick_count
    }
}

/// The board, the seats and the clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SharedState {
    board: OwnershipBoard,
    seats: Vec<SeatState>,
    tick: u32,
}

impl SharedState {
    pub(super) fn new(config: &GameConfig, seat_count: usize) -> Self {
        let mut state =
            Self { board: OwnershipBoard::default(), seats: vec![SeatState::default(); seat_count], tick: 0 };
        (0..seat_count).for_each(|seat_index| state.deal_tray(config, seat_index));
        state
    }

    /// Returns the board.
    pub fn board(&self) -> &OwnershipBoard {
        &self.board
    }

    /// Returns two or more seats. The player has seat 0.
    pub fn seats(&self) -> &[SeatState] {
        &self.seats
    }

    /// Returns the number of elapsed ticks.
    pub fn tick(&self) -> u32 {
        self.tick
    }

    /// Returns the seats in the order in which their moves of this tick apply. Each tick has a new random order.
    pub fn compute_seat_order(&self, config: &GameConfig) -> Vec<u8> {
        let mut rng = StableRng::new(!config.seed, self.tick.into());
        let mut order: Vec<u8> = (0..self.seats.len() as u8).collect();
        order.sort_by_cached_key(|_| rng.next_u64());
        order
    }

    /// Increments `tick`. Redeals each seat that has had no legal move for [`REDEAL_TIMEOUT_TICKS`].
    pub(super) fn advance_tick(&mut self, config: &GameConfig) {
        self.tick += 1;
        let occupancy = self.board.to_bitboard();
        if self.seats.iter().all(|seat| seat.has_no_legal_move(occupancy)) {
            self.board.resolve_deadlock();
        }
        let occupancy = self.board.to_bitboard();
        for seat_index in 0..self.seats.len() {
            let seat = &mut self.seats[seat_index];
            seat.blocked_tick_count = if seat.has_no_legal_move(occupancy) { seat.blocked_tick_count + 1 } else { 0 };
            if seat.blocked_tick_count == REDEAL_TIMEOUT_TICKS {
                self.deal_tray(config, seat_index);
            }
        }
    }

    pub(super) fn apply_move(
        &mut self,
        config: &GameConfig,
        seat_move: SeatMove,
    ) -> Result<Vec<LineClear>, IllegalActionError> {
        let (seat_index, placement) = (usize::from(seat_move.seat), seat_move.placement);
        let seat = self.seats.get_mut(seat_index).filter(|seat| seat.last_move_tick != Some(self.tick));
        let seat = seat.ok_or(IllegalActionError::OutOfTurn)?;
        if validate_move(self.board.to_bitboard(), seat.tray, placement.slot, placement.origin)? != placement {
            return Err(IllegalActionError::MissingPiece(placement.slot));
        }
        let clears = self.board.place_cells(placement.to_mask(), seat_move.seat);
        seat.score += LineClear::sum_points(&clears);
        seat.move_count += 1;
        seat.last_move_tick = Some(self.tick);
        seat.tray[usize::from(placement.slot)] = None;
        if seat.tray == Tray::default() {
            self.deal_tray(config, seat_index);
        }
        Ok(clears)
    }

    /// Other seats can invalidate any guarantee, so the tray is sampled without one.
    fn deal_tray(&mut self, config: &GameConfig, seat_index: usize) {
        let seat = &mut self.seats[seat_index];
        let mut rng =
            StableRng::new(config.seed, u64::from(seat.tray_count) * MAX_SEAT_COUNT as u64 + seat_index as u64);
        let distribution = config.rules.compute_distribution(self.board.to_bitboard(), seat.move_count);
        seat.tray = distribution.sample_tray(&mut rng).map(Some);
        seat.tray_count += 1;
        seat.blocked_tick_count = 0;
    }
}

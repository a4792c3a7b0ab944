//! The bots of the shared board. Each makes one cursor input per tick.

use crate::engine::{Bitboard, Move, Position};
use crate::evaluation::{Heuristic, RoomHeuristic};
use crate::game::shared::{LineClear, SharedGame, SharedState};
use crate::game::{GameEvent, PieceCursor, SeatMove};

/// How a bot on the shared board ranks moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SharedStrategy {
    /// By points, which depend on the owners of the cleared cells, then by [`RoomHeuristic`].
    OwnerAware,
    /// By [`RoomHeuristic`] alone. It is the baseline for [`Self::OwnerAware`].
    ShapeOnly,
}

/// Ordered lexicographically.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct MoveScore {
    reward: MoveReward,
    heuristic_value: i64,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct MoveReward {
    /// Positive if and only if the move clears a line.
    direct_points: u64,
    cascade_points: u64,
}

/// Returns the reward of `placement` and the board after it. `occupancy` is that of the board of `state`.
fn simulate_move(
    state: &SharedState,
    occupancy: Bitboard,
    seat: u8,
    strategy: SharedStrategy,
    placement: Move,
) -> (MoveReward, Bitboard) {
    let (board, lines) = placement.shape.place_and_clear(occupancy, placement.origin);
    match strategy {
        SharedStrategy::OwnerAware if !lines.is_empty() => {
            let (clears, board) = state.board().simulate_placement(placement.to_mask(), seat);
            let mut points = clears.iter().map(|clear| clear.points);
            (MoveReward { direct_points: points.next().unwrap_or(0), cascade_points: points.sum() }, board)
        }
        _ => (MoveReward::default(), board),
    }
}

/// Returns the best move for `seat`, or `None` if it has none. Ties go to the move nearest to `cursor`.
pub fn select_shared_move(
    state: &SharedState,
    seat: u8,
    strategy: SharedStrategy,
    cursor: PieceCursor,
) -> Option<Move> {
    let position = Position::from_tray(state.board().to_bitboard(), state.seats().get(usize::from(seat))?.tray);
    position.iter_legal_moves().max_by_key(|&placement| {
        let distance = placement.origin.manhattan_distance(cursor.0.origin) + u8::from(placement.slot != cursor.0.slot);
        let (reward, board) = simulate_move(state, position.board, seat, strategy, placement);
        (MoveScore { reward, heuristic_value: RoomHeuristic.evaluate_board(board, 0) }, -i32::from(distance))
    })
}

#[derive(Clone, Debug, Default)]
struct SeatController {
    /// `None` if a person controls the seat.
    strategy: Option<SharedStrategy>,
    cursor: Option<PieceCursor>,
    target: Option<Move>,
}

impl SeatController {
    /// Makes one input. Returns the move if that input places the piece.
    fn make_input(&mut self, state: &SharedState, seat: u8) -> Option<Move> {
        let strategy = self.strategy?;
        let (board, tray) = (state.board().to_bitboard(), state.seats().get(usize::from(seat))?.tray);
        let compute_reward = |placement| simulate_move(state, board, seat, strategy, placement).0;
        // The target changes only for a higher reward. Following the heuristic would make the cursor oscillate.
        let is_still_valid = |&target: &Move| {
            tray[usize::from(target.slot)] == Some(target.shape)
                && target.is_legal_on(board)
                && Position::from_tray(board, tray).iter_legal_moves().map(compute_reward).max()
                    <= Some(compute_reward(target))
        };
        let cursor = self.cursor?;
        let target =
            self.target.filter(is_still_valid).or_else(|| select_shared_move(state, seat, strategy, cursor))?;
        self.target = Some(target);
        let has_arrived = self.cursor.as_mut()?.step_toward_target(target, board, tray);
        self.target.take_if(|_| has_arrived)
    }
}

/// The cursor of every seat of a shared board, and the strategy of each seat that a bot controls.
#[derive(Clone, Debug)]
pub struct SeatControllers(Vec<SeatController>);

impl SeatControllers {
    /// `select_strategy` maps a seat to its strategy, or to `None` for a person.
    pub fn new(state: &SharedState, select_strategy: impl Fn(u8) -> Option<SharedStrategy>) -> Self {
        let seats = 0..state.seats().len() as u8;
        let mut controllers =
            Self(seats.map(|seat| SeatController { strategy: select_strategy(seat), ..Default::default() }).collect());
        controllers.update_cursors(state, &[]);
        controllers
    }

    /// Returns the cursor of `seat`, or `None` if none of its pieces fits.
    pub fn cursor(&self, seat: u8) -> Option<PieceCursor> {
        self.0.get(usize::from(seat))?.cursor
    }

    /// Sets the cursor of seat 0.
    pub fn set_player_cursor(&mut self, cursor: PieceCursor) {
        self.0[0].cursor = Some(cursor);
    }

    /// Gives seat 0 to a bot, or back to the player.
    pub fn set_player_strategy(&mut self, strategy: Option<SharedStrategy>) {
        (self.0[0].strategy, self.0[0].target) = (strategy, None);
    }

    /// Plays one tick, in which seat 0 plays `player_move` if that is given. Returns the applied events, each with
    /// its clears.
    ///
    /// All seats decide on the same board. A move that an earlier seat's move has blocked is dropped.
    pub fn play_tick(&mut self, game: &mut SharedGame, player_move: Option<Move>) -> Vec<(GameEvent, Vec<LineClear>)> {
        let state = game.state();
        let mut requested_moves: Vec<Option<Move>> =
            (0..).zip(&mut self.0).map(|(seat, controller)| controller.make_input(state, seat)).collect();
        requested_moves[0] = player_move.or(requested_moves[0]);
        let moves = state.compute_seat_order(&game.header().config).into_iter().filter_map(|seat| {
            Some(GameEvent::SeatMove(SeatMove { seat, placement: (*requested_moves.get(usize::from(seat))?)? }))
        });
        let events = moves.chain([GameEvent::Tick(state.tick() + 1)]);
        let applied: Vec<_> = events.filter_map(|event| Some((event, game.apply_event(event).ok()?))).collect();
        self.update_cursors(game.state(), &applied);
        applied
    }

    fn update_cursors(&mut self, state: &SharedState, applied: &[(GameEvent, Vec<LineClear>)]) {
        let board = state.board().to_bitboard();
        for (seat, (controller, seat_state)) in (0..).zip(self.0.iter_mut().zip(state.seats())) {
            let has_moved =
                applied.iter().any(|(event, _)| matches!(event, GameEvent::SeatMove(moved) if moved.seat == seat));
            let is_in_tray =
                |cursor: PieceCursor| seat_state.tray.get(usize::from(cursor.0.slot)) == Some(&Some(cursor.0.shape));
            controller.cursor = match controller.cursor {
                Some(cursor) if !has_moved && is_in_tray(cursor) => Some(cursor),
                Some(cursor) => cursor.select_next_piece(board, seat_state.tray),
                None => PieceCursor::from_tray(board, seat_state.tray),
            };
        }
    }
}

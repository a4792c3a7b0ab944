//! One player's state between two moves, and its transitions.

use super::ColorMap;
use super::stage::{StageState, TrayGems};
use crate::engine::{Bitboard, Cell, Move, MoveResult, Position, ScoreState, Shape, TRAY_SIZE, Tray};
use crate::search::{NextTrayContext, Observation};

/// A newly dealt tray.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Deal {
    /// The shape in each slot.
    pub shapes: [Shape; TRAY_SIZE],
    /// A piece of the next tray, if the dealer shows one.
    pub preview: Option<Shape>,
    /// The gems in the pieces, which only a stage has.
    pub gems: TrayGems,
}

impl From<[Shape; TRAY_SIZE]> for Deal {
    fn from(shapes: [Shape; TRAY_SIZE]) -> Self {
        Self { shapes, preview: None, gems: TrayGems::default() }
    }
}

/// A player's action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PlayerAction {
    /// Places a piece.
    Place {
        /// The zero-based slot of the piece.
        slot: u8,
        /// The cell under the top left of its bounding box.
        origin: Cell,
    },
    /// Uses a revive.
    Revive,
}

impl From<Move> for PlayerAction {
    fn from(Move { slot, origin, .. }: Move) -> Self {
        Self::Place { slot, origin }
    }
}

/// The reason why an action or an event cannot be applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalActionError {
    /// This zero-based slot is empty or holds another shape.
    #[error("the tray has no such piece in slot {}", u16::from(*.0) + 1)]
    MissingPiece(u8),
    /// The shape would cover a filled cell or leave the board.
    #[error("{0} does not fit at {1}")]
    Collision(Shape, Cell),
    /// The player has a legal move or no revive left.
    #[error("no revive is available")]
    ReviveUnavailable,
    /// The tray is not empty, or the tray limit is reached.
    #[error("no deal is pending")]
    UnexpectedDeal,
    /// The rules cannot deal this shape.
    #[error("shape {0} is not in the rules of this game")]
    UnknownShape(Shape),
    /// A gem is outside its piece, or the game has no gems in pieces.
    #[error("the deal cannot have a gem at {0}")]
    MisplacedGem(Cell),
    /// No action has been played.
    #[error("there is no move to undo")]
    NothingToUndo,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The game's mode has no such event.
    #[error("the event is not valid in this mode")]
    WrongMode,
    /// The tick is out of range, or the seat does not exist or has already moved in this tick.
    #[error("the event is out of turn")]
    OutOfTurn,
}

/// One player's board, tray and counters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameState {
    /// The filled cells.
    pub board: Bitboard,
    /// The remaining pieces.
    pub tray: Tray,
    /// The score and the combo.
    pub score_state: ScoreState,
    /// The number of pieces placed.
    pub move_count: u32,
    /// The number of trays dealt.
    pub tray_count: u32,
    /// The number of revives that remain.
    pub revive_count: u8,
    /// True from a revive until the next deal.
    pub is_reviving: bool,
    /// The most recent deal.
    pub last_deal: Option<Deal>,
    /// The display color of each filled cell.
    pub colors: ColorMap,
    /// The goal and the special cells, in a stage. The move that ends a stage also empties the tray.
    pub stage: Option<StageState>,
}

impl GameState {
    /// Creates the initial state. Pieces of `start` beyond the third slot are ignored.
    pub fn new(start: &Position, revive_count: u8) -> Self {
        Self {
            board: start.board,
            tray: start.to_tray(),
            score_state: start.to_score_state(),
            revive_count,
            ..Self::default()
        }
    }

    /// Returns whether all pieces are placed.
    pub fn is_tray_empty(&self) -> bool {
        self.tray == Tray::default()
    }

    /// Returns whether pieces remain and none of them fits.
    pub fn has_no_legal_move(&self) -> bool {
        !self.is_tray_empty() && !has_legal_move(self.board, self.tray)
    }

    /// Returns whether the goal of a stage is met.
    pub fn has_won_stage(&self) -> bool {
        self.stage.is_some_and(|stage| stage.is_won)
    }

    /// Returns the number of moves within which a line must be cleared for the combo to continue.
    pub fn count_moves_to_keep_combo(&self) -> u32 {
        let is_combo_kept = self.score_state.has_cleared_line || self.is_tray_empty();
        (self.tray.iter().flatten().count() + if is_combo_kept { TRAY_SIZE } else { 0 }) as u32
    }

    /// Returns the piece of the next tray that the dealer shows.
    pub fn preview(&self) -> Option<Shape> {
        self.last_deal?.preview
    }

    /// Returns the board, the remaining pieces and the combo.
    pub fn to_position(&self) -> Position {
        Position::from_tray(self.board, self.tray).with_combo(self.score_state.combo, self.score_state.has_cleared_line)
    }

    /// Returns the public inputs of the deal that follows the current tray.
    pub fn next_tray_context(&self) -> NextTrayContext {
        let move_count = self.move_count.saturating_add(self.tray.iter().flatten().count() as u32);
        NextTrayContext {
            tray_count: self.tray_count,
            move_count,
            preview: self.preview(),
            ..NextTrayContext::STEADY_STATE
        }
    }

    /// Returns what the player sees.
    pub fn to_observation(&self) -> Observation {
        Observation { position: self.to_position(), next_tray: self.next_tray_context() }
    }

    /// Replaces the tray with `deal`.
    pub fn apply_deal(&mut self, deal: Deal) {
        self.tray = deal.shapes.map(Some);
        self.tray_count = self.tray_count.saturating_add(1);
        self.is_reviving = false;
        self.last_deal = Some(deal);
        if let Some(stage) = &mut self.stage {
            stage.tray_gems = deal.gems;
        }
    }

    /// Plays `moves` up to the first illegal one. Returns the resulting state, and the result of each move played.
    pub fn apply_moves(mut self, moves: &[Move]) -> (Self, Vec<MoveResult>) {
        let results = moves.iter().map_while(|placement| self.place_piece(placement.slot, placement.origin).ok());
        let results = results.collect();
        (self, results)
    }

    /// Applies `action`. Returns the result of a placement, or `None` for a revive.
    ///
    /// # Errors
    /// Fails, and leaves the state unchanged, if `action` is illegal.
    pub fn apply_action(&mut self, action: PlayerAction) -> Result<Option<MoveResult>, IllegalActionError> {
        match action {
            PlayerAction::Place { slot, origin } => self.place_piece(slot, origin).map(Some),
            PlayerAction::Revive => self.apply_revive().map(|()| None),
        }
    }

    /// Places the piece in `slot` at `origin`.
    ///
    /// # Errors
    /// Fails, and leaves the state unchanged, if `slot` is empty or the piece does not fit.
    pub fn place_piece(&mut self, slot: u8, origin: Cell) -> Result<MoveResult, IllegalActionError> {
        let placement = validate_move(self.board, self.tray, slot, origin)?;
        let result = match &mut self.stage {
            Some(stage) => stage.apply_move(placement, self.board, &mut self.score_state),
            None => placement.apply_to_board(self.board, &mut self.score_state),
        };
        self.board = result.board_after;
        self.colors.paint_move(placement);
        self.tray[usize::from(slot)] = None;
        self.move_count = self.move_count.saturating_add(1);
        if self.is_tray_empty() {
            self.score_state.finish_tray();
        } else if self.stage.is_some_and(|stage| stage.has_ended()) {
            self.tray = Tray::default();
        }
        Ok(result)
    }

    fn apply_revive(&mut self) -> Result<(), IllegalActionError> {
        if self.revive_count == 0 || !self.has_no_legal_move() {
            return Err(IllegalActionError::ReviveUnavailable);
        }
        // In a stage, gems and ice remain, so that a revive neither collects nor destroys a gem.
        let special_cells = self.stage.map_or_default(|stage| stage.gems | stage.ice);
        self.board &= !self.board.find_fullest_row_and_column().to_mask() | special_cells;
        self.score_state.reset_combo();
        self.tray = Tray::default();
        self.revive_count -= 1;
        self.is_reviving = true;
        Ok(())
    }
}

pub(super) fn has_legal_move(board: Bitboard, tray: Tray) -> bool {
    tray.iter().flatten().any(|shape| shape.has_legal_origin(board))
}

pub(super) fn validate_move(board: Bitboard, tray: Tray, slot: u8, origin: Cell) -> Result<Move, IllegalActionError> {
    let shape = tray.get(usize::from(slot)).copied().flatten().ok_or(IllegalActionError::MissingPiece(slot))?;
    let placement = Move { slot, shape, origin };
    placement.is_legal_on(board).then_some(placement).ok_or(IllegalActionError::Collision(shape, origin))
}

//! One player's actions and deals, with snapshots for seeking.

use std::sync::Arc;

use super::{Deal, GameConfig, GameEvent, GameState, IllegalActionError, PlayerAction, Side};
use crate::engine::{MoveResult, Shape, TRAY_SIZE};

/// The number of actions between snapshots, which bounds the replay work of a seek.
const SNAPSHOT_INTERVAL: usize = 128;

/// The history of one board, with random access to every earlier state.
///
/// A clone takes constant time: the history is copied on write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ActionLog {
    config: Arc<GameConfig>,
    actions: Arc<Vec<PlayerAction>>,
    deals: Arc<Vec<Deal>>,
    /// Element `i` is the state after `i × SNAPSHOT_INTERVAL` actions, before any pending deal.
    snapshots: Arc<Vec<GameState>>,
    state: GameState,
    has_resigned: bool,
}

impl ActionLog {
    pub(super) fn new(config: Arc<GameConfig>) -> Self {
        let state = config.create_initial_state();
        Self {
            config,
            actions: Arc::default(),
            deals: Arc::default(),
            snapshots: Arc::new(vec![state]),
            state,
            has_resigned: false,
        }
    }

    /// Returns the game's configuration.
    pub fn config(&self) -> &GameConfig {
        &self.config
    }

    /// Returns the current state.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// Returns the actions in the order of play, without undone ones.
    pub fn actions(&self) -> &[PlayerAction] {
        &self.actions
    }

    /// Returns the deals in the order of play.
    pub fn deals(&self) -> &[Deal] {
        &self.deals
    }

    /// Returns whether the player has resigned, placed the last tray, ended a stage, or has neither a move nor a
    /// revive.
    pub fn is_over(&self) -> bool {
        let has_reached_tray_limit = self.state.is_tray_empty() && !self.is_deal_pending();
        self.has_resigned || has_reached_tray_limit || self.state.has_no_legal_move() && self.state.revive_count == 0
    }

    /// Returns whether the tray is empty and the mode allows another one.
    pub fn is_deal_pending(&self) -> bool {
        self.state.is_tray_empty()
            && self.state.stage.is_none_or(|stage| !stage.has_ended())
            && self.config.mode.tray_limit().is_none_or(|limit| self.state.tray_count < limit)
    }

    /// Runs the dealer if a deal is pending. The result is not applied.
    pub fn compute_pending_deal(&self) -> Option<Deal> {
        (self.is_deal_pending() && !self.has_resigned).then(|| self.config.deal_next_tray(&self.state))
    }

    /// Returns the state after `action_count` actions and any deal that followed, or the current state if there are
    /// fewer actions.
    pub fn state_at(&self, action_count: usize) -> GameState {
        self.iter_states_from(action_count).next().unwrap_or(self.state)
    }

    /// Iterates over [`Self::state_at`] for `action_count` and each later count.
    pub fn iter_states_from(&self, action_count: usize) -> impl Iterator<Item = GameState> {
        let snapshot_index = action_count.min(self.actions.len()) / SNAPSHOT_INTERVAL;
        let mut actions = self.actions[snapshot_index * SNAPSHOT_INTERVAL..].iter();
        let apply_pending_deal = |mut state: GameState| {
            if let Some(&deal) = self.deals.get(state.tray_count as usize).filter(|_| state.is_tray_empty()) {
                state.apply_deal(deal);
            }
            state
        };
        let states =
            std::iter::successors(Some(apply_pending_deal(self.snapshots[snapshot_index])), move |&(mut state)| {
                state.apply_action(*actions.next()?).ok()?;
                Some(apply_pending_deal(state))
            });
        states.skip(action_count - snapshot_index * SNAPSHOT_INTERVAL)
    }

    /// Iterates over the deals and the actions in the order of play, as events of `side`.
    pub(super) fn iter_events(&self, side: Side) -> impl Iterator<Item = GameEvent> {
        let (mut actions, mut deals) = (self.actions.iter(), self.deals.iter());
        let mut piece_count = self.snapshots[0].tray.iter().flatten().count();
        std::iter::from_fn(move || {
            if piece_count == 0 {
                piece_count = TRAY_SIZE;
                return deals.next().map(|&deal| GameEvent::Deal(side, deal));
            }
            let &action = actions.next()?;
            piece_count = if action == PlayerAction::Revive { 0 } else { piece_count - 1 };
            Some(GameEvent::Action(side, action))
        })
    }

    pub(super) fn has_resigned(&self) -> bool {
        self.has_resigned
    }

    pub(super) fn apply_deal(&mut self, deal: Deal) -> Result<(), IllegalActionError> {
        if !self.is_deal_pending() {
            return Err(IllegalActionError::UnexpectedDeal);
        }
        // The dealer's fallback is three single cells under any rules.
        let is_fallback = deal.shapes.iter().all(|&shape| shape == Shape::SINGLE);
        let is_scripted = self.config.find_scripted_tray(&self.state) == Some(deal.shapes);
        let mut sampled_shapes = deal.shapes.into_iter().filter(|_| !is_fallback && !is_scripted).chain(deal.preview);
        if let Some(shape) = sampled_shapes.find(|&shape| self.config.rules.iter_shapes().all(|known| known != shape)) {
            return Err(IllegalActionError::UnknownShape(shape));
        }
        let allows_gems = self.state.stage.is_some_and(|stage| stage.gem_percent > 0);
        for (shape, gem) in deal.shapes.into_iter().zip(deal.gems) {
            if let Some(cell) = gem.filter(|&cell| !allows_gems || !shape.mask().contains(cell)) {
                return Err(IllegalActionError::MisplacedGem(cell));
            }
        }
        Arc::make_mut(&mut self.deals).push(deal);
        self.state.apply_deal(deal);
        Ok(())
    }

    pub(super) fn apply_action(&mut self, action: PlayerAction) -> Result<Option<MoveResult>, IllegalActionError> {
        if self.has_resigned {
            return Err(IllegalActionError::GameOver);
        }
        let result = self.state.apply_action(action)?;
        Arc::make_mut(&mut self.actions).push(action);
        if self.actions.len().is_multiple_of(SNAPSHOT_INTERVAL) {
            Arc::make_mut(&mut self.snapshots).push(self.state);
        }
        Ok(result)
    }

    pub(super) fn mark_resigned(&mut self) {
        self.has_resigned = true;
    }

    /// Discards everything after the first `action_count` actions and the deal that followed them.
    pub(super) fn truncate_actions(&mut self, action_count: usize) {
        self.state = self.state_at(action_count);
        Arc::make_mut(&mut self.actions).truncate(action_count);
        Arc::make_mut(&mut self.deals).truncate(self.state.tray_count as usize);
        Arc::make_mut(&mut self.snapshots).truncate(1 + action_count / SNAPSHOT_INTERVAL);
        self.has_resigned = false;
    }

    /// Returns the number of moves before the first revive, or of all moves if there was none.
    pub(super) fn count_moves_before_revive(&self) -> u32 {
        self.actions.iter().take_while(|&&action| action != PlayerAction::Revive).count() as u32
    }
}

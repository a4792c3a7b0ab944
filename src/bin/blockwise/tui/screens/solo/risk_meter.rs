//! The risk of the board, and of the board after the selected move.

use blockwise::game::{GameConfig, GameState, PieceCursor};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RiskMeter {
    pub current_risk: f64,
    /// `None` unless the cursor is at a legal origin.
    pub risk_after_move: Option<f64>,
    cache_key: Option<(GameState, Option<PieceCursor>)>,
}

impl RiskMeter {
    /// Recomputes only the values whose inputs have changed.
    pub fn update_risk(&mut self, config: &GameConfig, state: &GameState, cursor: Option<PieceCursor>) {
        let previous_key = self.cache_key.replace((*state, cursor));
        let compute_risk = |board| config.observe_state(state).next_tray.compute_risk(&config.rules, board);
        if previous_key.is_none_or(|(previous_state, _)| previous_state != *state) {
            self.current_risk = compute_risk(state.board);
        }
        if previous_key != self.cache_key {
            let legal_cursor = cursor.filter(|cursor| cursor.is_legal_on(state.board));
            self.risk_after_move = legal_cursor.map(|PieceCursor(placement)| {
                compute_risk(placement.shape.place_and_clear(state.board, placement.origin).0)
            });
        }
    }
}

//! A tray of a past game that can be played again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::{Position, Shape};
use crate::game::{GameConfig, GameState, Habit};
use crate::search::Observation;

/// The state at the start of a tray. Its serialized form is a practice file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Puzzle {
    /// The configuration of the game.
    #[serde(rename = "setup")]
    pub config: Arc<GameConfig>,
    /// The board, the pieces and the combo.
    pub position: Position,
    /// The number of trays dealt, including this one.
    #[serde(rename = "trays_dealt")]
    pub tray_count: u32,
    /// The number of moves before this tray.
    #[serde(rename = "moves_before")]
    pub move_count: u32,
    /// The piece of the next tray that the dealer showed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub preview: Option<Shape>,
    /// The kind of the player's mistake in this tray, if it is known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub habit: Option<Habit>,
    /// The whole state, for a tray of a stage. Such a tray is never stored.
    #[serde(skip)]
    pub stage_start: Option<Box<GameState>>,
}

impl Puzzle {
    pub(super) fn from_state(state: &GameState, config: &Arc<GameConfig>) -> Self {
        let GameState { tray_count, move_count, .. } = *state;
        let (position, stage_start) = (state.to_position(), state.stage.map(|_| Box::new(*state)));
        Self {
            config: config.clone(),
            position,
            tray_count,
            move_count,
            preview: state.preview(),
            habit: None,
            stage_start,
        }
    }

    /// Returns a state in which the tray can be played. Outside a stage it has no revives.
    pub fn to_state(&self) -> GameState {
        if let Some(state) = &self.stage_start {
            return **state;
        }
        GameState { tray_count: self.tray_count, move_count: self.move_count, ..GameState::new(&self.position, 0) }
    }

    /// Returns what the player saw.
    pub fn to_observation(&self) -> Observation {
        let mut observation = self.config.observe_state(&self.to_state());
        observation.next_tray.preview = self.preview;
        observation
    }
}

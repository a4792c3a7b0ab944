//! A puzzle and its task.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::Difficulty;
use super::sequences::{Sequence, visit_sequences};
use crate::engine::{Move, MoveResult, Position};
use crate::game::GameState;

/// The kind of a [`Task`]. In every theme all three pieces must be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Theme {
    /// There is no other condition.
    FitAll,
    /// A move must clear a line, so that the combo continues.
    KeepCombo,
    /// The moves must clear [`Task::min_line_count`] lines in total.
    ClearLines,
    /// The board must be empty after the last move.
    EmptyBoard,
}

/// The condition that a solution meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// The theme.
    pub theme: Theme,
    /// The number of lines that the moves must clear in total.
    #[serde(rename = "lines")]
    pub min_line_count: u32,
}

impl Task {
    #[inline]
    pub(super) fn is_met_by(self, sequence: &Sequence) -> bool {
        sequence.is_complete()
            && sequence.line_count >= self.min_line_count
            && (self.theme != Theme::EmptyBoard || sequence.board.is_empty())
    }
}

/// A move in the JSON of a [`RatedPuzzle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SolutionStep {
    /// The zero-based slot.
    #[serde(rename = "piece")]
    pub slot: u8,
    /// The zero-based row of the origin.
    pub row: u8,
    /// The zero-based column of the origin.
    #[serde(rename = "col")]
    pub column: u8,
}

impl From<Move> for SolutionStep {
    fn from(Move { slot, origin, .. }: Move) -> Self {
        Self { slot, row: origin.row(), column: origin.column() }
    }
}

/// A position with a task. Its serialized form is a line of `lab --study puzzles --json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RatedPuzzle {
    /// The board and the tray.
    pub position: Position,
    /// The task.
    #[serde(flatten)]
    pub task: Task,
    /// [`Difficulty::estimate_rating`].
    pub rating: u32,
    /// One of the solutions.
    pub solution: Vec<SolutionStep>,
    /// The features from which `rating` is estimated.
    #[serde(flatten)]
    pub difficulty: Difficulty,
}

impl RatedPuzzle {
    /// Searches `position` exhaustively. Returns `None` if no sequence of moves meets `task`.
    pub fn from_search(position: Position, task: Task) -> Option<Self> {
        let solution =
            find_completion(&Sequence::from_position(&position), task)?.into_iter().map(Into::into).collect();
        let difficulty = Difficulty::measure_difficulty(&position, task);
        Some(Self { position, task, rating: difficulty.estimate_rating(), solution, difficulty })
    }

    /// Returns a state in which the tray can be played.
    pub fn to_state(&self) -> GameState {
        GameState::new(&self.position, 0)
    }

    /// Returns moves that solve the puzzle after `played_moves`, or `None` if none do.
    pub fn find_solution(&self, played_moves: &[MoveResult]) -> Option<Vec<Move>> {
        let start = Sequence::from_position(&self.position);
        let sequence = played_moves.iter().try_fold(start, |sequence, step| sequence.try_append(step.placement))?;
        Some(find_completion(&sequence, self.task)?.split_off(played_moves.len()))
    }
}

/// Returns all moves of the first extension of `prefix` that meets `task`.
pub(super) fn find_completion(prefix: &Sequence, task: Task) -> Option<Vec<Move>> {
    let mut visit = |sequence: &Sequence| match task.is_met_by(sequence) {
        true => ControlFlow::Break(sequence.moves.to_vec()),
        false => ControlFlow::Continue(()),
    };
    visit_sequences(prefix, &mut visit).break_value()
}

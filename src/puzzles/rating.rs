//! Estimates a puzzle's rating from the search. It is not fitted to results of human players.

use serde::{Deserialize, Serialize};

use super::Task;
use super::sequences::{Sequence, visit_all_sequences};
use crate::bot::{Agent, Bot, BotKind};
use crate::engine::{Position, Rules};

const BASE_RATING: f64 = 600.0;
/// Per halving of the fraction of sequences that are solutions, if `greedy` solves the puzzle and if it fails.
const GREEDY_HALVING_WEIGHT: f64 = 40.0;
const HALVING_WEIGHT: f64 = 90.0;
/// For each of [`Difficulty::does_greedy_fail`] and [`Difficulty::has_trap`].
const FEATURE_WEIGHT: f64 = 200.0;

/// The features from which a rating is estimated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difficulty {
    /// The number of move sequences that solve the puzzle.
    #[serde(rename = "solutions")]
    pub solution_count: u32,
    /// The number of move sequences that end with the tray placed or no piece fitting.
    #[serde(rename = "sequences")]
    pub sequence_count: u32,
    /// Whether the `greedy` bot's moves fail.
    #[serde(rename = "natural_moves_fail")]
    pub does_greedy_fail: bool,
    /// Whether the first move can clear a line, and every such move fails.
    #[serde(rename = "trap")]
    pub has_trap: bool,
}

impl Difficulty {
    pub(super) fn measure_difficulty(position: &Position, task: Task) -> Self {
        let (mut solution_count, mut sequence_count) = (0, 0);
        let (mut can_start_with_clear, mut can_solve_after_clear) = (false, false);
        visit_all_sequences(position, |sequence| {
            let is_solution = task.is_met_by(sequence);
            solution_count += u32::from(is_solution);
            sequence_count += 1;
            can_start_with_clear |= sequence.starts_with_clear;
            can_solve_after_clear |= sequence.starts_with_clear && is_solution;
        });
        let greedy_plan = Bot::from(BotKind::Greedy).select_plan(&position.clone().into(), Rules::classic());
        let greedy_sequence = (greedy_plan.moves.into_iter())
            .try_fold(Sequence::from_position(position), |sequence, placement| sequence.try_append(placement));
        Self {
            solution_count,
            sequence_count,
            does_greedy_fail: !greedy_sequence.is_some_and(|sequence| task.is_met_by(&sequence)),
            has_trap: can_start_with_clear && !can_solve_after_clear,
        }
    }

    /// Returns the estimated rating, rounded to a multiple of 10.
    pub fn estimate_rating(self) -> u32 {
        let halving_count = libm::log2(f64::from(self.sequence_count.max(1)) / f64::from(self.solution_count.max(1)));
        let halving_weight = if self.does_greedy_fail { HALVING_WEIGHT } else { GREEDY_HALVING_WEIGHT };
        let feature_count = f64::from(self.does_greedy_fail) + f64::from(self.has_trap);
        10 * ((BASE_RATING + halving_weight * halving_count + FEATURE_WEIGHT * feature_count) / 10.0).round() as u32
    }
}

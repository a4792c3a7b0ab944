//! The player's Glicko-2 rating, and the choice of the next puzzle.

use std::collections::BTreeMap;

use jiff::Timestamp;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use strum::VariantArray;

use super::RepetitionSchedule;
use crate::puzzles::{RatedPuzzle, Theme};

const INITIAL_RATING: Glicko2Rating = Glicko2Rating { rating: 1000.0, deviation: 350.0, volatility: 0.06 };
/// The deviation of a puzzle's rating, which is an estimate.
const PUZZLE_DEVIATION: f64 = 150.0;
/// Bounds the value of an edited record, at which the update would not converge.
const MAX_PUZZLE_RATING: u32 = 4000;
/// The penalty, in rating points, of a puzzle that does not have the preferred theme.
const THEME_PENALTY: u32 = 150;

/// A Glicko-2 rating, rounded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerRating {
    /// The rating.
    pub value: u32,
    /// The rating deviation.
    pub deviation: u32,
}

impl From<Glicko2Rating> for PlayerRating {
    fn from(rating: Glicko2Rating) -> Self {
        Self { value: rating.rating.round() as u32, deviation: rating.deviation.round() as u32 }
    }
}

/// The player's attempts at rated puzzles. Only the first attempt at each puzzle changes the rating.
#[derive(Clone, Debug, Default)]
pub struct PuzzleProgress {
    /// The schedule of the missed puzzles.
    pub missed: RepetitionSchedule,
    /// The rating after each rated attempt.
    ratings: Vec<Glicko2Rating>,
    solved_count: usize,
    attempt_counts: BTreeMap<String, u32>,
}

impl PuzzleProgress {
    /// Returns the current rating.
    pub fn rating(&self) -> PlayerRating {
        self.current_rating().into()
    }

    /// Returns the initial rating, and the rating after each rated attempt.
    pub fn list_rating_history(&self) -> Vec<u32> {
        [INITIAL_RATING].iter().chain(&self.ratings).map(|&rating| PlayerRating::from(rating).value).collect()
    }

    /// Returns the number of puzzles attempted.
    pub fn attempted_count(&self) -> usize {
        self.ratings.len()
    }

    /// Returns the number of puzzles solved at the first attempt.
    pub fn solved_count(&self) -> usize {
        self.solved_count
    }

    /// Returns the least attempted of `puzzles` that is nearest to the player's rating. Themes are preferred round-
    /// robin.
    pub fn select_puzzle<'a>(&self, puzzles: &'a [RatedPuzzle]) -> Option<&'a RatedPuzzle> {
        let (rating, theme) = (self.rating().value, Theme::VARIANTS[self.attempted_count() % Theme::VARIANTS.len()]);
        puzzles.iter().min_by_key(|puzzle| {
            let theme_cost = if puzzle.task.theme == theme { 0 } else { THEME_PENALTY };
            (
                self.attempt_counts.get(&puzzle.position.to_string()),
                puzzle.rating.abs_diff(rating).saturating_add(theme_cost),
            )
        })
    }

    /// Returns those of `puzzles` that were missed and are due at `now`.
    pub fn list_due_puzzles<'a>(&self, puzzles: &'a [RatedPuzzle], now: Timestamp) -> Vec<&'a RatedPuzzle> {
        puzzles.iter().filter(|puzzle| self.missed.is_due(&puzzle.position.to_string(), now)).collect()
    }

    fn current_rating(&self) -> Glicko2Rating {
        self.ratings.last().copied().unwrap_or(INITIAL_RATING)
    }

    pub(super) fn add_attempt(&mut self, position: &str, puzzle_rating: u32, is_solved: bool, time: Timestamp) {
        if !self.attempt_counts.contains_key(position) {
            let puzzle = Glicko2Rating {
                rating: puzzle_rating.min(MAX_PUZZLE_RATING).into(),
                deviation: PUZZLE_DEVIATION,
                ..INITIAL_RATING
            };
            let outcome = if is_solved { Outcomes::WIN } else { Outcomes::LOSS };
            self.ratings.push(glicko2(&self.current_rating(), &puzzle, &outcome, &Glicko2Config::new()).0);
            self.solved_count += usize::from(is_solved);
        }
        *self.attempt_counts.entry(position.into()).or_default() += 1;
        if !is_solved || self.missed.find_due_time(position).is_some() {
            self.missed.add_attempt(position, is_solved, time);
        }
    }
}

//! The best result in each stage of a course.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeBounds;

use serde::{Deserialize, Serialize};

use crate::adventure::Course;
use crate::game::stage::MAX_STAR_COUNT;

/// A win of a built-in stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct StageResult {
    /// The one-based number of the stage.
    #[serde(rename = "number")]
    pub stage_number: u32,
    /// The stars earned. A lesson has none.
    #[serde(rename = "stars")]
    pub star_count: u8,
    /// The number of moves.
    #[serde(rename = "moves")]
    pub move_count: u32,
    /// Whether the player used a hint, undo or autoplay.
    #[serde(rename = "assisted")]
    pub is_assisted: bool,
}

/// The best win of each stage.
#[derive(Clone, Debug, Default)]
pub struct CourseProgress(BTreeMap<u32, StageResult>);

impl CourseProgress {
    /// Returns the best win of a stage: the most stars, then unassisted, then the fewest moves.
    pub fn find_best_result(&self, stage_number: u32) -> Option<StageResult> {
        self.0.get(&stage_number).copied()
    }

    /// Returns the number of stages won.
    pub fn count_wins(&self) -> usize {
        self.0.len()
    }

    /// Returns the total of stars in the stages with these `numbers`.
    pub fn count_stars(&self, numbers: impl RangeBounds<u32>) -> u32 {
        self.0
            .iter()
            .filter(|(number, _)| numbers.contains(number))
            .map(|(_, result)| u32::from(result.star_count))
            .sum()
    }

    /// Returns whether a stage is the first, is won, or follows one that is won.
    pub fn is_unlocked(&self, stage_number: u32) -> bool {
        stage_number <= 1 || self.0.contains_key(&stage_number) || self.0.contains_key(&(stage_number - 1))
    }

    /// Returns the number of the first stage of `course` that is not won, or 1 if all are.
    pub fn find_next_stage(&self, course: &Course) -> u32 {
        (1..=course.stage_count()).find(|number| !self.0.contains_key(number)).unwrap_or(1)
    }

    pub(super) fn add_result(&mut self, result: StageResult) {
        let result = StageResult { star_count: result.star_count.min(MAX_STAR_COUNT), ..result };
        let best = self.0.entry(result.stage_number).or_insert(result);
        *best = std::cmp::max_by_key(result, *best, |result| {
            (result.star_count, !result.is_assisted, Reverse(result.move_count))
        });
    }
}

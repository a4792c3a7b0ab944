//! The player's records, and the views that are derived from them.

use std::collections::BTreeSet;

use super::{CourseProgress, DailyCalendar, ProgressEvent, ProgressRecord, PuzzleProgress, RepetitionSchedule};
use crate::adventure::Course;
use crate::game::mode::TUTORIAL;

/// The results of the player in every mode that keeps progress.
#[derive(Clone, Debug, Default)]
pub struct PlayerProgress {
    /// The adventure's stages.
    pub adventure: CourseProgress,
    /// The tutorial's lessons.
    pub tutorial: CourseProgress,
    /// The daily games.
    pub daily: DailyCalendar,
    /// The rated puzzles.
    pub puzzles: PuzzleProgress,
    /// The schedule of the player's own mistakes. One that it does not contain has not been retried yet.
    pub mistakes: RepetitionSchedule,
    records: BTreeSet<ProgressRecord>,
}

impl PlayerProgress {
    /// Adds the `records` that are not present yet, and updates the views.
    pub fn merge_records(&mut self, records: impl IntoIterator<Item = ProgressRecord>) {
        let initial_count = self.records.len();
        self.records.extend(records);
        if self.records.len() > initial_count {
            let records = std::mem::take(self).records;
            records.iter().for_each(|record| self.apply_record(record));
            self.records = records;
        }
    }

    /// Returns the progress in `course`.
    pub fn course(&self, course: &Course) -> &CourseProgress {
        if course.mode() == &TUTORIAL { &self.tutorial } else { &self.adventure }
    }

    fn apply_record(&mut self, &ProgressRecord { time, ref event }: &ProgressRecord) {
        match *event {
            ProgressEvent::Stage(result) => self.adventure.add_result(result),
            ProgressEvent::Lesson(result) => self.tutorial.add_result(result),
            ProgressEvent::Daily(result) => self.daily.add_result(time, result),
            ProgressEvent::Puzzle { ref position, rating, is_solved } => {
                self.puzzles.add_attempt(position, rating, is_solved, time);
            }
            ProgressEvent::Mistake { ref position, is_solved } => self.mistakes.add_attempt(position, is_solved, time),
        }
    }
}
